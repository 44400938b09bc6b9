"""Compilation units: the separate pieces of GML source that a game is made of."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gmlike.assets import Code, Event, Script
from gmlike.engine.instance import Instance
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.lexer import lex
from gmlike.profile import Dialect

_DEFINE = re.compile(r"^#define(?:[^\S\n]+([A-Za-z_]\w*)[^\n]*|[^\S\n]*$)", re.MULTILINE | re.ASCII)


@dataclass(eq=False)
class Unit:
    """One piece of GML source, and how it is run.

    A `script` runs once at the start and declares global functions. A `function` is a script file that is itself
    called by name. An `event` and a `routine` (creation code, a timeline's moment) are run by the engine.
    """

    code: Code
    role: Literal["script", "function", "event", "routine"]
    # Its name in a call stack.
    name: str
    owner: type[Instance] | None = None
    event: Event | None = None
    # The whole text as one function, once parsed.
    root: tree.Function = field(init=False)


def script_units(script: Script, dialect: Dialect) -> list[Unit]:
    """A script file's units. Old files may hold several functions, each after a `#define` line."""
    code = script.code
    role: Literal["script", "function"] = "script" if dialect == "2.3" or script.macros_only else "function"
    # A room file's scripts have no names of their own, but one from before 2.3 is called by its file's.
    name = Path(code.file).stem if is_unnamed(script.name) and code.file.endswith(".gml") else script.name
    defines = list(_DEFINE.finditer(code.text))
    if not defines:
        return [Unit(code, role, name)]
    ends = [define.start() for define in defines] + [len(code.text)]
    units = [
        Unit(code.excerpt(define.end(), end), "function", define[1] or name)
        for define, end in zip(defines, ends[1:], strict=True)
    ]
    if not any(unit.name == name for unit in units):
        units.insert(0, Unit(code.excerpt(0, ends[0]), role, name))
    return units


def pragma_units(units: list[Unit], dialect: Dialect) -> list[Unit]:
    """The code of each `gml_pragma("global", "code")`, which runs at the start wherever it is written."""
    found = []
    for unit in units:
        tokens = lex(unit.code, dialect).tokens if "gml_pragma" in unit.code.text else []
        for start, token in enumerate(tokens):
            if token.value == "gml_pragma" and [t.value for t in tokens[start + 1 : start + 4]] == ["(", "global", ","]:
                text = tokens[start + 4]
                # The parser refuses anything but a plain string here.
                if text.kind != "string":
                    continue
                place = unit.code.place(text.at + 1)
                code = Code(text.value, unit.code.file, ((0, place.line, place.column),))
                found.append(Unit(code, "script", f"a gml_pragma in {unit.name}"))
    return found


def is_unnamed(script_name: str) -> bool:
    """Whether a script has only the name that a room file gives to one without."""
    return re.fullmatch("gml_script_[0-9]+", script_name) is not None
