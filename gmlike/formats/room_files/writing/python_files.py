"""Finds and copies a game's Python files."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

from gmlike.assets import File
from gmlike.assets.base import outermost_package
from gmlike.errors import InputError, Place
from gmlike.formats.room_files.writing.folder import Folder, numbered_names


def copy_python(file: Path, folder: Folder, copies: dict[Path, str]) -> None:
    """Copy a Python file and the local modules that it imports to the top of a folder. Records each in `copies`."""
    root, first = top_module(file)
    modules = with_imports(root, first)
    # A package's `__main__.py` is no part of play. It imports the package by name, so a renamed copy goes without it.
    played = [each for files in modules.values() for each in files if each.name != "__main__.py"]
    imported_names = {name for each in played for name in _imported(each)}
    for module, files in modules.items():
        if not files or files[0] in copies:
            continue
        taken = {path.partition("/")[0].removesuffix(".py").lower() for path in copies.values()}
        # On a name clash, rename a module that nothing imports by name, such as the package of an earlier port.
        name = next(candidate for candidate in numbered_names(module) if candidate.lower() not in taken)
        if name != module and module in imported_names:
            problem = f"cannot be copied: the game has another module called '{module}'. Rename this one"
            raise InputError(problem, Place(str(root / module)))
        for each in files:
            if name == module or each.name != "__main__.py":
                copies[each] = name + each.relative_to(root).as_posix().removeprefix(module)
                folder.add(copies[each], File(each).read())


def top_module(file: Path) -> tuple[Path, str]:
    """The folder that a file is imported from, and the name there of its module or outermost package."""
    top = outermost_package(file)
    return top.parent, top.name.removesuffix(".py")


def with_imports(root: Path, first: str) -> dict[str, list[Path]]:
    """The files in `root` of a top-level module or package and of all that it imports, by module name."""
    modules: dict[str, list[Path]] = {"gmlike": []}
    pending = [first]
    while pending:
        if (name := pending.pop()) not in modules:
            paths = sorted([*(root / name).glob("**/*.py"), root / f"{name}.py"])
            modules[name] = [path for path in paths if path.is_file()]
            pending += [imported for path in modules[name] for imported in _imported(path)]
    return modules


def _imported(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(File(file).read())
    except (SyntaxError, ValueError):
        # Running the copy reports the syntax error, with its line.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
