"""Importing a game's Python files.

Each load gets its own modules, which are in `sys.modules` only while it imports one. So Worlds share no module state,
and two games may both be called `game`. The exception is a game that the host program imports too, as a test does,
before or after a load: both then have the same modules, for as long as the files stay as they were.
"""

from __future__ import annotations

import builtins
import importlib
import importlib.util
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from gmlike.assets import Asset, PythonName
from gmlike.assets.base import outermost_package
from gmlike.engine.host.module_state import ModuleState
from gmlike.engine.instance import ObjectType
from gmlike.errors import InputError, did_you_mean
from gmlike.values import Value, identity

# An import temporarily changes `sys.path` and `sys.modules`, so only one thread may import at a time.
_IMPORT_LOCK = threading.RLock()
_NEVER_A_GAMES = frozenset({"gmlike", "__main__", *sys.stdlib_module_names})
# For each game module, the text of its files when it was imported or first seen.
_sources: weakref.WeakKeyDictionary[ModuleType, dict[Path, bytes]] = weakref.WeakKeyDictionary()


@lru_cache(maxsize=4096)
def _compile(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


class _CachingLoader(SourceFileLoader):
    """Compiles a file again only if its text has changed. Code objects hold no state, so loads can share them."""

    def __init__(self, name: str, path: str, built_ins: dict[str, Value]) -> None:
        super().__init__(name, path)
        self._built_ins = built_ins

    def exec_module(self, module: ModuleType) -> None:
        _sources[module] = {Path(self.path): (source := self.get_data(self.path))}
        vars(module)["__builtins__"] = self._built_ins
        exec(_compile(source, self.path), vars(module))


def _top(name: str) -> str:
    return name.partition(".")[0]


def _file_of(module: object) -> Path | None:
    file = getattr(module, "__file__", None)
    return Path(file).resolve() if isinstance(file, str) else None


def _file_in(folder: Path, top: str) -> Path | None:
    return next((file for file in (folder / top / "__init__.py", folder / f"{top}.py") if file.is_file()), None)


def _is_unedited(module: ModuleType) -> bool:
    if module in _sources:
        return all(file.is_file() and file.read_bytes() == source for file, source in _sources[module].items())
    # The host has imported it. A package stands for its other files too, which a method may import unseen.
    files = [_file_of(module), *(it for folder in vars(module).get("__path__", ()) for it in Path(folder).glob("*.py"))]
    _sources[module] = {file: file.read_bytes() for file in files if file and file.is_file()}
    return True


def _has_old_numbers(module: ModuleType, numbers: Mapping[str, int | None]) -> bool:
    """Whether a module has looked up an asset or an object that has since been given another number."""
    found = (identity(value) for value in vars(module).values() if issubclass(type(value), (Asset, ObjectType)))
    return any(number is not None and numbers.get(name, number) != number for _, number, name in found)


def _modules_of_host(folders: list[Path], numbers: Mapping[str, int | None]) -> dict[str, ModuleType]:
    """The modules that the host has imported from these folders; none if any of them is out of date."""
    tops = {
        top
        for folder in folders
        for top in ({entry.stem for entry in folder.iterdir()} & sys.modules.keys()) - _NEVER_A_GAMES
        if (file := _file_in(folder, top)) and _file_of(sys.modules[top]) == file.resolve()
        if not getattr(sys.modules[top].__spec__, "_initializing", False)
    }
    found = {name: module for name, module in list(sys.modules.items()) if _top(name) in tops} if tops else {}
    is_current = all(_is_unedited(module) and not _has_old_numbers(module, numbers) for module in found.values())
    return found if is_current else {}


def _state_of(top: ModuleType) -> ModuleState:
    state: ModuleState = vars(top).setdefault("__module_state__", ModuleState())
    return state


class _Importer:
    """One load's modules. They keep it alive, since their `import` statements call it."""

    def __init__(self, folders: list[Path], numbers: Mapping[str, int | None]) -> None:
        self._folders = folders
        self.modules = _modules_of_host(folders, numbers)
        # By top-level name, whether it is the game's.
        self._is_own = {_top(name): True for name in self.modules}
        self._built_ins = vars(builtins) | {"__import__": self._import}
        # While this load's modules are in `sys.modules`, those that they have displaced.
        self._displaced: dict[str, ModuleType] | None = None

    def _claims(self, top: str) -> bool:
        """Whether a top-level name is in one of the game's folders, and not, say, in a virtual environment there."""
        if top not in self._is_own:
            with _IMPORT_LOCK:
                self._is_own[top] = top not in _NEVER_A_GAMES and any(self._holds(it, top) for it in self._folders)
                if self._is_own[top] and self._displaced is not None:
                    self._displace({top})
        return self._is_own[top]

    @staticmethod
    def _holds(folder: Path, top: str) -> bool:
        if _file_in(folder, top):
            return True
        # A folder with no `__init__.py` is a package only if nothing else has its name.
        if not (folder / top).is_dir() or _file_of(sys.modules.get(top)):
            return False
        return (spec := PathFinder.find_spec(top)) is None or spec.origin is None

    def _displace(self, tops: set[str]) -> None:
        assert self._displaced is not None
        self._displaced |= {name: sys.modules.pop(name) for name in list(sys.modules) if _top(name) in tops}

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Make Python's own import machinery see this load's modules, and no others of the same names."""
        with _IMPORT_LOCK:
            if self._displaced is not None:
                yield
                return
            shared = {top for top, module in self.modules.items() if sys.modules.get(top) is module and "." not in top}
            self._displaced = {}
            self._displace({top for top, is_own in self._is_own.items() if is_own} - shared)
            sys.modules.update(self.modules)
            path, sys.path[:] = list(sys.path), [*map(str, self._folders), *sys.path]
            importlib.invalidate_caches()
            sys.meta_path.insert(0, self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)
                sys.path[:] = path
                for name in [name for name in list(sys.modules) if self._is_own.get(_top(name))]:
                    self.modules[name] = sys.modules[name] if _top(name) in shared else sys.modules.pop(name)
                sys.modules.update(self._displaced)
                self._displaced = None

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """The import hook, which gives the game's modules a `_CachingLoader`."""
        spec = PathFinder.find_spec(name, path, target) if self._claims(_top(name)) else None
        if spec and type(spec.loader) is SourceFileLoader:
            spec.loader = _CachingLoader(name, spec.loader.path, self._built_ins)
        return spec

    def _import(
        self,
        name: str,
        globals: Mapping[str, Value] | None = None,
        locals: Mapping[str, Value] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """The `import` statement in the game's modules, which may run long after the load."""
        if not level and not self._claims(_top(name)):
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        whole = importlib.util.resolve_name("." * level + name, (globals or {}).get("__package__"))
        if whole in self.modules and all(hasattr(self.modules[whole], each) for each in fromlist or ()):
            return self.modules[whole if fromlist else _top(whole)]
        with self.installed():
            return builtins.__import__(name, globals, locals, fromlist or (), level)

    def _load_top(self, top: Path) -> ModuleType:
        name, file = top.stem, top / "__init__.py" if top.is_dir() else top
        # The name may be Python's own, or belong to a file in another of the game's folders.
        while not self._claims(name) or (name in sys.modules and _file_of(sys.modules[name]) != file):
            self._is_own[name := f"{name}_of_game"] = True
        if name not in sys.modules:
            loader = _CachingLoader(name, str(file), self._built_ins)
            spec = importlib.util.spec_from_file_location(name, file, loader=loader)
            assert spec is not None
            sys.modules[name] = importlib.util.module_from_spec(spec)
            loader.exec_module(sys.modules[name])
        return sys.modules[name]

    def find(self, reference: PythonName) -> Value:
        """Import a class or a function. The modules must be `installed`."""
        file = reference.file.resolve()
        if file.suffix != ".py" or not file.is_file():
            raise InputError(f"there is no Python file {reference.file}", reference.named_at)
        module = self._load_top(top := outermost_package(file))
        if top != file:
            parts = file.with_suffix("").relative_to(top).parts
            module = importlib.import_module(".".join([module.__name__, *parts]).removesuffix(".__init__"))
        if not callable(found := vars(module).get(reference.name)):
            names = [name for name, value in vars(module).items() if callable(value)]
            message = f"{reference.file.name} has no class or function '{reference.name}'."
            raise InputError(message + did_you_mean(reference.name, names), reference.named_at)
        return found

    def module_states(self, used: Iterable[Value]) -> tuple[ModuleState, ...]:
        """The states of the modules that these classes and functions lead to. The host's tests are not among them."""
        tops: dict[str, list[ModuleType]] = {}
        pending = [getattr(value, "__module__", "") for value in used]
        while pending:
            if (top := _top(str(pending.pop()))) in self.modules and top not in tops:
                tops[top] = [module for name, module in self.modules.items() if _top(name) == top]
                for value in (value for module in tops[top] for value in vars(module).values()):
                    is_module = type(value) is ModuleType
                    pending.append(value.__name__ if is_module else getattr(value, "__module__", ""))
        for top, modules in tops.items():
            if sys.modules.get(top) is self.modules[top]:
                _state_of(self.modules[top]).share()
            _state_of(self.modules[top]).cover(modules)
        return tuple(_state_of(self.modules[top]) for top in sorted(tops))


class _LoadedGames:
    """An import hook that gives the host a loaded game's modules, in place of a second copy of them."""

    def __init__(self) -> None:
        # The latest load of each top-level module, by its name and by its file.
        self._latest: weakref.WeakValueDictionary[str | Path | None, _Importer] = weakref.WeakValueDictionary()

    def add(self, importer: _Importer) -> None:
        """Offer a load's modules to the host."""
        for name, module in importer.modules.items():
            if "." not in name:
                self._latest[name] = self._latest[_file_of(module)] = importer
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if target is not None or (importer := self._latest.get(name)) is None:
            return None
        # Of two games with one name, the host means the one that it can reach.
        if (reachable := PathFinder.find_spec(name, path)) and reachable.origin:
            importer = self._latest.get(Path(reachable.origin).resolve())
        if importer is None or name not in importer.modules or not all(map(_is_unedited, importer.modules.values())):
            return None
        spec = importer.modules[name].__spec__
        assert spec is not None
        offered = ModuleSpec(name, self, origin=spec.origin, loader_state=importer)  # type: ignore[arg-type]
        offered.submodule_search_locations = spec.submodule_search_locations
        return offered

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make a module, which `exec_module` replaces."""

    def exec_module(self, module: ModuleType) -> None:
        """Put the load's modules into `sys.modules`, which is where `import` takes its result from."""
        assert module.__spec__ is not None
        modules = module.__spec__.loader_state.modules
        del sys.modules[module.__name__]
        free = {top for top in map(_top, modules) if top not in sys.modules}
        sys.modules.update({name: each for name, each in modules.items() if _top(name) in free})
        for top in free:
            _state_of(modules[top]).share()


_loaded_games = _LoadedGames()


class Imports(dict[PythonName, Value]):
    """The classes and functions that a game's files refer to."""

    module_states: tuple[ModuleState, ...] = ()


def import_names(references: Iterable[PythonName], assets: Iterable[Asset] = ()) -> Imports:
    """Import the classes and functions that a game's files refer to. `assets` are the game's."""
    wanted = list(dict.fromkeys(references))
    if not wanted:
        return Imports()
    tops = (outermost_package(reference.file.resolve()) for reference in wanted)
    folders = [folder for folder in dict.fromkeys(top.parent for top in tops) if folder.is_dir()]
    with _IMPORT_LOCK:
        importer = _Importer(folders, {asset.name: asset.index for asset in assets})
        with importer.installed():
            imports = Imports({reference: importer.find(reference) for reference in wanted})
        _loaded_games.add(importer)
    imports.module_states = importer.module_states(imports.values())
    return imports
