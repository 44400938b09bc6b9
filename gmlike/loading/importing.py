"""Importing a game's Python files. Each load gets its own modules, so that Worlds share no module state."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import threading
from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from gmlike.assets import PythonName
from gmlike.assets.base import outermost_package
from gmlike.errors import InputError, did_you_mean
from gmlike.values import Value

# A load temporarily changes `sys.path` and `sys.modules`, so only one thread may import at a time.
_IMPORT_LOCK = threading.RLock()


@lru_cache(maxsize=4096)
def _compile(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


class _CachingLoader(SourceFileLoader):
    """Compiles a file again only if its text has changed. Code objects hold no state, so loads can share them."""

    def get_code(self, fullname: str) -> CodeType:
        return _compile(self.get_data(self.path), self.path)


def _file_of(name: str) -> Path | None:
    file = getattr(sys.modules.get(name), "__file__", None)
    return Path(file).resolve() if isinstance(file, str) else None


class _Importer:
    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders
        self._top_modules: dict[Path, ModuleType] = {}
        self._saved_path = list(sys.path)
        self._preloaded = set(sys.modules)

    def __enter__(self) -> _Importer:
        # So that the files can import each other.
        sys.path[:0] = map(str, self._folders)
        # Bytecode timestamps are in whole seconds, so a file saved twice within a second would load stale code.
        self._saved_dont_write_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        importlib.invalidate_caches()
        sys.meta_path.insert(0, self)
        return self

    def __exit__(self, *exception: object) -> None:
        sys.meta_path.remove(self)
        sys.path[:] = self._saved_path
        sys.dont_write_bytecode = self._saved_dont_write_bytecode
        packages = {module.__name__ for module in self._top_modules.values()}
        for name in sys.modules.keys() - self._preloaded:
            if name.partition(".")[0] in packages or self._is_game_module(name):
                del sys.modules[name]

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """The import hook, which gives the modules of the game's packages a `_CachingLoader`."""
        if all(name.partition(".")[0] != module.__name__ for module in self._top_modules.values()):
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and type(spec.loader) is SourceFileLoader:
            spec.loader = _CachingLoader(name, spec.loader.path)
        return spec

    def _is_game_module(self, name: str) -> bool:
        """Whether a module comes from a game's folder, and not from a virtual environment inside that folder."""
        file, first = _file_of(name), name.partition(".")[0]
        if file is None or first == "gmlike":
            return False
        return any(file.parent == folder or file.is_relative_to(folder / first) for folder in self._folders)

    def _load_top(self, top: Path) -> ModuleType:
        file, name = top / "__init__.py" if top.is_dir() else top, top.stem
        if name not in self._preloaded and _file_of(name) == file:
            return sys.modules[name]
        while name in sys.modules or name in sys.stdlib_module_names:
            name += "_of_game"
        spec = importlib.util.spec_from_file_location(name, file, loader=_CachingLoader(name, str(file)))
        assert spec is not None and spec.loader is not None
        module = self._top_modules[top] = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def find(self, reference: PythonName) -> Value:
        file = reference.file.resolve()
        if file.suffix != ".py" or not file.is_file():
            raise InputError(f"there is no Python file {reference.file}", reference.named_at)
        top = outermost_package(file)
        module = self._top_modules.get(top) or self._load_top(top)
        if top != file:
            module = importlib.import_module(".".join([module.__name__, *file.with_suffix("").relative_to(top).parts]))
        names = {name: value for name, value in vars(module).items() if callable(value)}
        if reference.name not in names:
            message = f"{reference.file.name} has no class or function '{reference.name}'."
            raise InputError(message + did_you_mean(reference.name, names), reference.named_at)
        return names[reference.name]


def import_names(references: Iterable[PythonName]) -> dict[PythonName, Value]:
    """Import the classes and functions that a game's files refer to."""
    wanted = list(dict.fromkeys(references))
    if not wanted:
        return {}
    folders = list(dict.fromkeys(outermost_package(reference.file.resolve()).parent for reference in wanted))
    with _IMPORT_LOCK, _Importer(folders) as importer:
        return {reference: importer.find(reference) for reference in wanted}
