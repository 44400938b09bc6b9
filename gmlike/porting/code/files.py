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
from gmlike.porting.code.tidying import BLANK_LINE, with_underscores
from gmlike.values import python_name

# Names that Windows keeps for devices, whatever the extension.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
# The name that `from __future__ import` binds.
FUTURE_IMPORT = "annotations"
_KEYWORD_NUMBERS = ("self", "other", "global", "all", "noone")


class Origin(NamedTuple):
    """Where a name is defined: a module of the port as a tuple of names, or any other by its dotted name."""

    module: tuple[str, ...] | str
    name: str
    # The attributes to follow from that name, if it is a module or a package.
    path: tuple[str, ...] = ()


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
    if isinstance(key, Origin):
        return key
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


def class_attribute(name: str, value: ast.expr | None, annotation: ast.expr | None = None) -> ast.stmt:
    """An assignment or a declaration in a class's body, whose name has nothing to do with the module's."""
    python.info(target := ast.Name(python_name(name), ast.Store())).is_class_attribute = True
    if annotation:
        return ast.AnnAssign(target, annotation, value, 1)
    assert value is not None
    return ast.Assign([target], value, lineno=0)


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
    pairs = zip(source, importer[:-1], strict=False)
    shared = next((n for n, (a, b) in enumerate(pairs) if a != b), min(len(source), len(importer) - 1))
    return ".".join(source[shared:]), len(importer) - shared


def _in_annotations(nodes: list[ast.AST]) -> set[ast.AST]:
    annotations = (getattr(node, field, None) for node in nodes for field in ("annotation", "returns"))
    return {inner for annotation in annotations if annotation for inner in ast.walk(annotation)}


def globals_used(file: PythonFile, module: Module) -> tuple[list[ast.Name], set[str]]:
    """Each use of a global in a file, and the globals that are used other than in annotations."""
    nodes = [node for statement in file.body for node in ast.walk(statement)]
    uses = [node for node in nodes if _is_variable(node) and node.id in module.global_names]
    annotations = _in_annotations(nodes)
    return uses, {use.id for use in uses if use not in annotations}


def _taken_names(file: PythonFile, module: Module) -> set[str]:
    nodes = [node for statement in file.body for node in ast.walk(statement)]
    taken = {node.id for node in nodes if _is_variable(node)} - module.global_names
    taken |= {s.name for s in file.body if isinstance(s, (ast.FunctionDef, ast.ClassDef))}
    return taken | _bound_names(file) | {FUTURE_IMPORT}


def _class_members(file: PythonFile) -> set[str]:
    """The names in class bodies, which would hide a global from the annotations, decorators and defaults there."""
    bodies = [member for s in file.body if isinstance(s, ast.ClassDef) for member in s.body]
    names = {
        node.id
        for member in bodies
        for node in ast.walk(member)
        if isinstance(node, ast.Name) and not _is_variable(node)
    }
    return names | {member.name for member in bodies if isinstance(member, ast.FunctionDef)}


def _in_class_scope(file: PythonFile) -> set[ast.AST]:
    """The nodes that Python evaluates in the body of a class, outside the bodies of its methods."""
    parts: list[ast.AST] = []
    for member in (member for each in file.body if isinstance(each, ast.ClassDef) for member in each.body):
        parts += [member.args, *member.decorator_list] if isinstance(member, ast.FunctionDef) else [member]
    return {node for part in parts for node in ast.walk(part)}


def render(file: PythonFile, module: Module, origin_of: Callable[[str, bool], Origin]) -> str:
    """A file's text. `origin_of` is told of each global whether it is needed at run time.

    A global that lowering renamed to avoid a clash gets its original name if that is free here.
    """
    uses, at_run_time = globals_used(file, module)
    origins = {name: origin_of(name, name in at_run_time) for name in dict.fromkeys(use.id for use in uses)}
    needed = {origins[name][:2] for name in at_run_time}
    taken, members = _taken_names(file, module), _class_members(file)
    in_annotations = _in_annotations([node for statement in file.body for node in ast.walk(statement)])
    as_types = {origins[use.id][:2] for use in uses if use in in_annotations}
    in_classes = _in_class_scope(file)
    may_be_hidden = as_types | {origins[use.id][:2] for use in uses if use in in_classes}
    spelled = {origin[:2]: origin.name for origin in origins.values() if origin.module == file.path}
    # By whether only the type checker imports them.
    imports: dict[bool, defaultdict[tuple[str, int], list[ast.alias]]] = {
        False: defaultdict(list),
        True: defaultdict(list),
    }
    for origin in origins.values():
        if (key := origin[:2]) not in spelled:
            name = spelled[key] = with_underscores(origin.name, taken | members if key in may_be_hidden else taken)
            taken.add(name)
            if origin.module != "builtins" or name != origin.name:
                # A module of the port may be one that imports this one.
                is_deferred = key not in needed and isinstance(origin.module, tuple) and len(origin.module) > 1
                alias = ast.alias(origin.name, None if name == origin.name else name)
                imports[is_deferred][_import_path(origin.module, file.path)].append(alias)
    # The same node may appear in several places, so all are looked up before any is changed.
    for use, origin in [(use, origins[use.id]) for use in uses]:
        use.id = ".".join([spelled[origin[:2]], *origin.path])
    header, deferred = (
        [ast.ImportFrom(source, names, level) for (source, level), names in imports[each].items()]
        for each in (False, True)
    )
    statements: list[ast.stmt] = [*header]
    if any(isinstance(source, tuple) for source, _ in as_types):
        statements.insert(0, ast.ImportFrom("__future__", [ast.alias(FUTURE_IMPORT)], 0))
    if deferred:
        flag = with_underscores("TYPE_CHECKING", taken)
        statements.append(
            ast.ImportFrom("typing", [ast.alias("TYPE_CHECKING", None if flag == "TYPE_CHECKING" else flag)], 0)
        )
        statements.append(python.if_(python.name(flag), [*deferred]))
    statements.append(ast.Expr(python.name(BLANK_LINE)))
    # The docstring also keeps any comment off the first two lines, where it could name an encoding.
    docstring = "".join(c if c.isprintable() and c not in '"\\' else "_" for c in file.docstring)
    return unparse([ast.Expr(python.constant(docstring)), *statements, *file.body])
