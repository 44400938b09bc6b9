"""Running a game's Python files. Each load gets its own copies, so that Worlds share no module's state."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from gmlike.assets import PythonName
from gmlike.assets.base import outermost_package
from gmlike.errors import InputError, did_you_mean
from gmlike.values import Value

# A load borrows `sys.path` and `sys.modules`, so threads take turns.
_IMPORTING = threading.RLock()


def _file_of(name: str) -> Path | None:
    file = getattr(sys.modules.get(name), "__file__", None)
    return Path(file).resolve() if isinstance(file, str) else None


class _Importer:
    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders
        self._tops: dict[Path, ModuleType] = {}
        self._path = list(sys.path)
        self._known = set(sys.modules)

    def __enter__(self) -> _Importer:
        # So that the files can import each other.
        sys.path[:0] = map(str, self._folders)
        # Bytecode is stamped to the second, so a file saved twice in one would load stale.
        self._dont_write_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        importlib.invalidate_caches()
        return self

    def __exit__(self, *exception: object) -> None:
        sys.path[:] = self._path
        sys.dont_write_bytecode = self._dont_write_bytecode
        packages = {module.__name__ for module in self._tops.values()}
        for name in sys.modules.keys() - self._known:
            if name.partition(".")[0] in packages or self._lies_beside(name):
                del sys.modules[name]

    def _lies_beside(self, name: str) -> bool:
        """Whether a module was found in a game's folder, and not in a virtual environment that happens to lie there."""
        file, first = _file_of(name), name.partition(".")[0]
        if file is None or first == "gmlike":
            return False
        return any(file.parent == folder or file.is_relative_to(folder / first) for folder in self._folders)

    def _load_top(self, top: Path) -> ModuleType:
        file, name = top / "__init__.py" if top.is_dir() else top, top.stem
        if name not in self._known and _file_of(name) == file:
            return sys.modules[name]
        while name in sys.modules or name in sys.stdlib_module_names:
            name += "_of_game"
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec is not None and spec.loader is not None
        module = self._tops[top] = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def find(self, reference: PythonName) -> Value:
        file = reference.file.resolve()
        if file.suffix != ".py" or not file.is_file():
            raise InputError(f"there is no Python file {reference.file}", reference.named_at)
        top = outermost_package(file)
        module = self._tops.get(top) or self._load_top(top)
        if top != file:
            module = importlib.import_module(".".join([module.__name__, *file.with_suffix("").relative_to(top).parts]))
        names = {name: value for name, value in vars(module).items() if callable(value)}
        if reference.name not in names:
            message = f"{reference.file.name} has no class or function '{reference.name}'."
            raise InputError(message + did_you_mean(reference.name, names), reference.named_at)
        return names[reference.name]


def import_names(references: Iterable[PythonName]) -> dict[PythonName, Value]:
    """The classes and functions that a game's files name."""
    wanted = list(dict.fromkeys(references))
    if not wanted:
        return {}
    folders = list(dict.fromkeys(outermost_package(reference.file.resolve()).parent for reference in wanted))
    with _IMPORTING, _Importer(folders) as importer:
        return {reference: importer.find(reference) for reference in wanted}
