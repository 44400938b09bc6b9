"""The Python files that a game brings along."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

from gmlike.assets import File


def import_root(file: Path) -> Path:
    """The folder from which a Python file is imported: its own, or the one that holds its outermost package."""
    folder = file.parent
    while (folder / "__init__.py").is_file() and folder != folder.parent:
        folder = folder.parent
    return folder


def with_imports(file: Path) -> list[Path]:
    """A Python file, with the modules and whole packages beside it that it needs."""
    root = import_root(file)
    found = dict.fromkeys([file])
    pending, seen = [file.relative_to(root).parts[0].removesuffix(".py")], {"gmlike"}
    while pending:
        if (name := pending.pop()) in seen:
            continue
        seen.add(name)
        for each in sorted([*(root / name).glob("**/*.py"), root / f"{name}.py"]):
            if each.is_file():
                found[each] = None
                pending += _imported(each)
    return list(found)


def _imported(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(File(file).read())
    except (SyntaxError, ValueError):
        # Running the copy reports the fault at its line.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
