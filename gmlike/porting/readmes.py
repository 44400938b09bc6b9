"""A port's README."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gmlike.assets import Game
from gmlike.errors import Problem
from gmlike.porting.launchers import program_name

README_FILE = "README.md"

_TEMPLATE = """# {title}

A game in Python, on the gmlike engine. Run these commands in this folder, with gmlike installed.

| To | Run |
|---|---|
| Play | `python -m game` |
| Debug | `gmlike run . --debug` |
| Test | `pytest` |
| Type-check | `mypy --check-untyped-defs game`, after `pip install mypy` |
| Build `dist/{program}/`, which needs no Python | `pyinstaller game.spec`, after `pip install pyinstaller` |

The code is in `game/`, with the global variables declared in `game/state.py`. `game.toml` lists the assets, and
`rooms/` has a file for each room. `python -m game --help` says where the saves are.

## Adding an object

1. Write its class in `game/objects/{name}.py`:

   ```python
   from gmlike import Instance


   class {cls}(Instance, name="{name}"):
       def on_create(self) -> None:
           self.age = 0

       def on_step(self) -> None:
           self.age += 1
   ```

2. Export it from `game/objects/__init__.py`:

   ```python
   from .{name} import {cls} as {cls}
   ```

3. Add it to the end of `game.toml`, where it can also have a `sprite` and a `parent`:

   ```toml
   [objects.{name}]
   python = "game/objects/{name}.py:{cls}"
   ```

4. Add `{{ object = "{name}", x = 32, y = 32 }}` to the `instances` of a file in `rooms/`. Or create one from an event,
   with `self.world.create({cls}, 32, 32)`.

Another object imports it with `from .{name} import {cls}`. Where that would make a cycle, and in scripts, write
`from .. import objects` and then `objects.{cls}`.

## When a test fails

{testing}
"""
_WITH_TRACES = """\
`pytest` replays the recordings in `traces/`, and shows the first step at which the game now differs. If you meant the
change, run `pytest --gmlike-update` to record them again with the same input, and commit them with it.

A recording watches only the objects that it was made with. To test a new object, record yourself playing with
`gmlike run . --record traces/mine.jsonl`."""
_WITHOUT_TRACES = """\
The original gave nothing to record, so there are no tests yet. Once the game plays, `gmlike cover . -o traces` writes
some. After a change that you meant, `pytest --gmlike-update` records them again."""
_NOTES = """
## What the original lacked

These were missing or skipped when the game was ported. The paths are the original project's.

"""


def readme_text(game: Game, notices: Sequence[Problem], *, has_traces: bool) -> str:
    """The text of README.md. `notices` are those of the original that still bear on the port."""
    taken = {asset.name.lower().replace("_", "") for asset in game.assets()}
    number = next(suffix for suffix in ("", *range(2, len(taken) + 3)) if f"objspark{suffix}" not in taken)
    text = _TEMPLATE.format(
        title=_as_text(game.name) or "A game",
        program=program_name(game),
        name=f"obj_spark{number}",
        cls=f"ObjSpark{number}",
        testing=_WITH_TRACES if has_traces else _WITHOUT_TRACES,
    )
    notes = "".join(f"- {_as_text(f'{notice.place}: {notice.message}')}\n" for notice in notices)
    return text + (notes and _NOTES + notes)


def _as_text(text: str) -> str:
    """One line of Markdown that shows as this text, with no links, tags or emphasis."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return re.sub(r"[\\`*\[\]<>&#|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)
