"""Python files: what each defines, and the imports that follow from the names that it uses."""

from __future__ import annotations

import ast
import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, TypeGuard

from gmlike import runtime
from gmlike.engine.instance import Instance
from gmlike.gml.lowering import Module, python
from gmlike.gml.lowering.writer import identifier
from gmlike.library.registry import Builtin, registry
from gmlike.porting.code.printing import unparse
from gmlike.porting.code.tidying import with_underscores
from gmlike.values import python_name

# Names that Windows keeps for devices, whatever the extension.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_KEYWORD_NUMBERS = ("self", "other", "global", "all", "noone")


class Origin(NamedTuple):
    """Where a name is defined: a module of the port as a tuple of names, or any other by its dotted name."""

    module: tuple[str, ...] | str
    name: str


@dataclass(eq=False)
class PythonFile:
    """One module of the port. `path` is inside the package, without ".py"."""

    path: tuple[str, ...]
    docstring: str
    body: list[ast.stmt] = field(default_factory=list)

    @property
    def file(self) -> Path:
        """Its path in the ported folder."""
        return Path("game", *self.path).with_suffix(".py")


def module_name(name: str, taken: set[str]) -> str:
    """A module name that is valid on any file system and not yet in `taken`. It is added to `taken`."""
    wanted = identifier(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name)).lower().strip("_")[:80] or "unnamed"
    if keyword.iskeyword(wanted) or _DEVICES.fullmatch(wanted) or wanted[0].isdigit():
        wanted = f"the_{wanted}"
    return free_name(wanted, taken)


def free_name(wanted: str, taken: set[str]) -> str:
    """`wanted`, with a numeric suffix if it is in `taken`. The result is added to `taken`."""
    candidates = (f"{wanted}_{number}" if number > 1 else wanted for number in range(1, len(taken) + 2))
    taken.add(name := next(candidate for candidate in candidates if candidate not in taken))
    return name


def library_origin(key: Hashable) -> Origin | None:
    """Where to import a global of the lowered code from; None if the game itself defines it."""
    if isinstance(key, Builtin):
        return Origin("gmlike.builtins", key.name)
    if isinstance(key, str):
        if key in _KEYWORD_NUMBERS:
            return Origin("gmlike.runtime", key.upper())
        return Origin("gmlike.builtins", key) if key in registry().constants else None
    special: dict[Hashable, Origin] = {
        Exception: Origin("gmlike.runtime", "Catchable"),
        Instance: Origin("gmlike", "Instance"),
        IntEnum: Origin("enum", "IntEnum"),
        Path: Origin("pathlib", "Path"),
    }
    if key in special or not callable(key):
        return special.get(key)
    name = getattr(key, "__name__", "")
    if getattr(builtins, name, None) is key:
        return Origin("builtins", name)
    return Origin("gmlike.runtime", next(name for name in runtime.__all__ if getattr(runtime, name) is key))


def class_attribute(name: str, value: ast.expr) -> ast.stmt:
    """An assignment in a class's body, whose name has nothing to do with the module's."""
    assignment = python.assign(python.name(python_name(name)), value)
    python.info(assignment.targets[0]).is_class_attribute = True
    return assignment


def _is_variable(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and not python.info(node).is_class_attribute


def _bound_names(file: PythonFile) -> set[str]:
    names = set()
    for node in (node for statement in file.body for node in ast.walk(statement)):
        if _is_variable(node) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names


def _import_path(source: tuple[str, ...] | str, importer: tuple[str, ...]) -> tuple[str, int]:
    if isinstance(source, str):
        return source, 0
    shared = next((n for n, (a, b) in enumerate(zip(source, importer, strict=False)) if a != b), 0)
    return ".".join(source[shared:]), len(importer) - shared


def render(file: PythonFile, module: Module, origin_of: Callable[[str], Origin]) -> str:
    """A file's text. A global that lowering renamed to avoid a clash gets its original name if that is free here."""
    uses = [n for s in file.body for n in ast.walk(s) if _is_variable(n) and n.id in module.global_names]
    origins = {name: origin_of(name) for name in dict.fromkeys(use.id for use in uses)}
    local_names = {n.id for s in file.body for n in ast.walk(s) if _is_variable(n)} - module.global_names
    defined = {s.name for s in file.body if isinstance(s, (ast.FunctionDef, ast.ClassDef))}
    taken = _bound_names(file) | local_names | defined
    spelled: dict[Origin, str] = {origin: origin.name for origin in origins.values() if origin.module == file.path}
    imports: defaultdict[tuple[str, int], list[ast.alias]] = defaultdict(list)
    for origin in origins.values():
        if origin not in spelled:
            name = with_underscores(origin.name, taken)
            taken.add(name)
            spelled[origin] = name
            if origin.module != "builtins" or name != origin.name:
                alias = ast.alias(origin.name, None if name == origin.name else name)
                imports[_import_path(origin.module, file.path)].append(alias)
    # The same node may appear in several places, so all are looked up before any is changed.
    for use, name in [(use, spelled[origins[use.id]]) for use in uses]:
        use.id = name
    # The docstring also keeps any comment off the first two lines, where it could name an encoding.
    docstring = "".join(c if c.isprintable() and c not in '"\\' else "_" for c in file.docstring)
    header = [ast.ImportFrom(source, names, level) for (source, level), names in imports.items()]
    return unparse([ast.Expr(python.constant(docstring)), *header, *file.body])
