"""What `--input` reads: a JSON file of controls by step, or a trace."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from gmlike.assets.keys import ANY_KEY, NO_KEY, key_code
from gmlike.engine.inputs import MOUSE_BUTTONS
from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.text import read_text
from gmlike.regression.players import Controls, ScriptedPlayer
from gmlike.regression.reader import Trace, is_trace, parse_trace

_KEYS = ("keys", "mouse", "buttons", "wheel", "typed")


def read_input(path: Path) -> ScriptedPlayer:
    """The player that a file scripts. From a reference case, it takes the `input`."""
    text = read_text(path)
    if is_trace(text):
        return _from_trace(parse_trace(text, path))
    root = Node.root(Document(text, path))
    if not isinstance(root.value, dict):
        raise root.mismatch('a table of keys by step, such as {"1": ["vk_left"], "30": []}')
    changes: dict[int, Node] = {}
    for key, node in (root.get("input") if root.get("input").given else root).entries().items():
        if not re.fullmatch(r"0*[1-9][0-9]{0,11}", key.strip()):
            raise node.key_error(f"a key here is a step's number, and the first step is 1; not '{key}'")
        if changes.setdefault(int(key), node) is not node:
            raise node.key_error(f"step {int(key)} is given twice")
    script, controls = {}, Controls()
    for step in sorted(changes):
        controls = script[step] = _changed(controls, changes[step])
    return ScriptedPlayer(script)


def _from_trace(trace: Trace) -> ScriptedPlayer:
    header = trace.header
    settings: dict[str, object] = {"seed": header.get("seed", 0).integer(-(2**31), 2**32 - 1)}
    settings |= {key: header.get(key).text() for key in ("room", "collision", "target") if header.get(key).given}
    script, controls, step = {}, Controls(), 0
    for step, line in enumerate(trace.steps):
        if line.get("input").given:
            controls = script[max(step, 1)] = _changed(controls, line.get("input"))
    return ScriptedPlayer(script, settings, length=step)


def _changed(controls: Controls, node: Node) -> Controls:
    controls = controls.continued()
    if not isinstance(node.value, dict):
        return replace(controls, keys=_read_keys(node))
    keys, mouse, buttons, wheel, typed = map(node.table(_KEYS).get, _KEYS)
    if keys.given:
        controls = replace(controls, keys=_read_keys(keys))
    if mouse.given:
        x, y = (item.number() for item in mouse.items("[x, y]", [2]))
        controls = replace(controls, mouse=(x, y))
    if buttons.given:
        held = {MOUSE_BUTTONS[item.choice(MOUSE_BUTTONS)] for item in buttons.items()}
        controls = replace(controls, buttons=tuple(sorted(held)))
    return replace(controls, wheel=wheel.number() if wheel.given else 0, typed=typed.text() if typed.given else "")


def _read_keys(node: Node) -> tuple[int, ...]:
    codes = set()
    for item in node.items('a list of keys, such as ["vk_left", "A"]'):
        try:
            code = key_code(item.text("a key's name").strip())
        except ValueError as error:
            raise item.error(str(error)) from None
        if code in (NO_KEY, ANY_KEY):
            raise item.error(f"'{item.value}' is not a key that can be held; [] holds none")
        codes.add(code)
    return tuple(sorted(codes))
