"""INI files. One is open at a time, and it is saved when it is closed.

`configparser` does not fit: GameMaker allows quoted values and a key after a section heading on the same line, has no
continuation lines, and ignores any line that it cannot read.
"""

from __future__ import annotations

import math
import re

from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.encodings.text import exact_number, to_utf8
from gmlike.library.files.system import read_text
from gmlike.library.registry import builtin
from gmlike.values import Value, leading_number, to_real, to_text
from gmlike.values.work import SCAN, spend

_Sections = dict[str, dict[str, str]]


class OpenIni:
    """The open INI file, if any. `path` is None if it was opened from a string."""

    def __init__(self, world: World) -> None:
        self.sections: _Sections | None = None
        self.path: str | None = None
        self.changed = False


def _unquoted(text: str) -> str:
    if text.startswith(("'", '"')):
        # A backslash escapes a quote, unless that quote is the last, as in "C:\saves\".
        closed = re.match(r"""(["'])((?:\\.|[^\\])*?)\1""", text)
        return closed[2] if closed else text[1:].removesuffix(text[0])
    return text if text.startswith(("[", "{")) else re.split(r"(?<!\\)[#;]", text)[0].rstrip(" \t")


def _parse(text: str) -> _Sections:
    spend(len(text), 2 * SCAN)
    sections: _Sections = {}
    keys: dict[str, str] = {}
    for raw in re.split("[\r\n]", text):
        line = raw.strip(" \t")
        if heading := re.match(r"\[([^\]]*)\][ \t]*", line):
            keys, line = sections.setdefault(heading[1], {}), line[heading.end() :]
        key, equals, value = line.partition("=")
        if equals and not line.startswith(("#", ";")):
            keys[key.rstrip(" \t")] = _unquoted(value.lstrip(" \t"))
    return sections


def _render(sections: _Sections) -> str:
    lines = []
    for section, keys in sections.items():
        lines.append(f"[{section}]\r\n")
        for key, value in keys.items():
            quote = next((mark for mark in "\"'" if mark not in value), "")
            lines.append(f"{key}={quote}{value}{quote}\r\n")
    return "".join(lines)


def _sections(world: World) -> _Sections:
    if (sections := world.part(OpenIni).sections) is None:
        raise GameError("no INI file is open: call ini_open first")
    return sections


@builtin
def ini_open(world: World, name: str) -> None:
    """Open an INI file, which need not exist. Any INI file that is already open is closed first."""
    ini_close(world)
    ini_open_from_string(world, read_text(world, name) or "")
    world.part(OpenIni).path = name


@builtin
def ini_open_from_string(world: World, string: str) -> None:
    """Open a string as an INI file that is never saved."""
    ini_close(world)
    world.part(OpenIni).sections = _parse(string)


@builtin
def ini_close(world: World) -> str | None:
    """Close the INI file, saving any changes. Returns its text, or undefined if none is open."""
    ini = world.part(OpenIni)
    if ini.sections is None:
        return None
    text = _render(ini.sections)
    if ini.changed and ini.path is not None:
        world.part(Files).write(ini.path, to_utf8(text))
    ini.sections, ini.path, ini.changed = None, None, False
    return text


@builtin(effect="reads")
def ini_read_string(world: World, section: str, key: str, default: Value) -> str:
    """A key's value as a string; the default if there is no such key."""
    return _sections(world).get(section, {}).get(key, to_text(default, world.profile.windows))


@builtin(effect="reads")
def ini_read_real(world: World, section: str, key: str, default: Value) -> float:
    """A key's value as a number, or the default. Text that is not a number gives 0 on Windows and NaN on HTML5."""
    if (text := _sections(world).get(section, {}).get(key)) is None:
        if world.profile.windows:
            return to_real(default)
        # HTML5 converts the default to a string and back, which rounds it to two decimals.
        text = to_text(default)
    if (number := leading_number(text)) is not None:
        return number
    if text.lstrip("-").lower() in ("inf", "infinity"):
        return -math.inf if text.startswith("-") else math.inf
    return 0.0 if world.profile.windows else math.nan


@builtin
def ini_write_string(world: World, section: str, key: str, value: Value) -> None:
    """Set a key to a string."""
    _sections(world).setdefault(section, {})[key] = to_text(value, world.profile.windows)
    world.part(OpenIni).changed = True


@builtin
def ini_write_real(world: World, section: str, key: str, value: float) -> None:
    """Set a key to a number. Windows keeps six decimals."""
    ini_write_string(world, section, key, f"{value:f}" if world.profile.windows else exact_number(value))


@builtin(effect="reads")
def ini_key_exists(world: World, section: str, key: str) -> bool:
    """Whether a section has a key."""
    return key in _sections(world).get(section, ())


@builtin(effect="reads")
def ini_section_exists(world: World, section: str) -> bool:
    """Whether there is such a section."""
    return section in _sections(world)


@builtin
def ini_key_delete(world: World, section: str, key: str) -> None:
    """Remove a key."""
    if _sections(world).get(section, {}).pop(key, None) is not None:
        world.part(OpenIni).changed = True


@builtin
def ini_section_delete(world: World, section: str) -> None:
    """Remove a section and its keys."""
    if _sections(world).pop(section, None) is not None:
        world.part(OpenIni).changed = True
