"""A class for each of a game's objects."""

from __future__ import annotations

import importlib.util
import sys
import types
from collections import Counter
from pathlib import Path

from gmlike.assets import Game, ObjectAsset, PythonName
from gmlike.engine.instance import Instance
from gmlike.errors import InputError, did_you_mean
from gmlike.values import Value

_DEFAULTS: dict[str, Value] = {
    "sprite": None, "mask": None, "solid": False, "visible": True, "persistent": False, "depth": 0,
}  # fmt: skip


class _Importer:
    """Runs a game's Python files. Each load gets its own copies, so that Worlds share no module's state."""

    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders
        self._modules: dict[Path, types.ModuleType] = {}
        self._path = list(sys.path)
        self._known = dict(sys.modules)

    def __enter__(self) -> _Importer:
        # So that the files can import each other.
        sys.path[:0] = map(str, self._folders)
        return self

    def __exit__(self, *exception: object) -> None:
        sys.path[:] = self._path
        for name in sys.modules.keys() - self._known.keys():
            if (file := self._file_of(name)) and any(self._is_own(name, file, folder) for folder in self._folders):
                del sys.modules[name]

    @staticmethod
    def _file_of(name: str) -> Path | None:
        file = getattr(sys.modules.get(name), "__file__", None)
        return Path(file).resolve() if isinstance(file, str) else None

    @staticmethod
    def _is_own(name: str, file: Path, folder: Path) -> bool:
        """Whether a module was found in the folder, and not in a virtual environment that happens to lie there."""
        return file.parent == folder or file.is_relative_to(folder / name.partition(".")[0])

    def _module(self, reference: PythonName) -> types.ModuleType:
        file = reference.file.resolve()
        name = file.stem
        if file in self._modules:
            return self._modules[file]
        if name not in self._known and self._file_of(name) == file:
            return sys.modules[name]
        spec = importlib.util.spec_from_file_location(f"{name}_of_game" if name in sys.modules else name, file)
        if spec is None or spec.loader is None or not file.is_file():
            raise InputError(f"there is no Python file {reference.file}", reference.named_at)
        module = self._modules[file] = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def find(self, reference: PythonName) -> type[Instance]:
        """The class that a room file names."""
        names = vars(self._module(reference))
        classes = {name: value for name, value in names.items() if isinstance(value, type(Instance))}
        if (cls := classes.get(reference.name)) is None or not issubclass(cls, Instance):
            message = f"{reference.file.name} has no subclass of gmlike.Instance called '{reference.name}'."
            raise InputError(message + did_you_mean(reference.name, classes), reference.named_at)
        return cls


def _make_class(asset: ObjectAsset, written: type[Instance] | None, parent: type[Instance] | None) -> type[Instance]:
    # In GameMaker an object takes none of its parent's settings.
    settings = _DEFAULTS | (dict(written.__settings__) if written else {})
    settings |= {name: value for name in _DEFAULTS if (value := getattr(asset, name)) is not None}
    bases = tuple(base for base in (written, parent) if base) or (Instance,)
    if written and parent and issubclass(parent, written):
        bases = (parent,)
    try:
        cls = types.new_class(written.__name__ if written else asset.name, bases, {"name": asset.name, **settings})
    except TypeError as error:
        place = asset.python.named_at if asset.python else None
        raise InputError(
            f"the class of {asset.name} cannot have {asset.parent} as its parent: {error}", place
        ) from None
    assert issubclass(cls, Instance)
    cls.__number__ = asset.index
    return cls


def build_classes(game: Game) -> tuple[dict[str, type[Instance]], dict[str, type[Instance]]]:
    """The objects' classes by asset name in index order, and by the name of a Python class that stands for one."""
    references = {asset.name: asset.python for asset in game.objects if asset.python}
    written: dict[str, type[Instance]] = {}
    if references:
        with _Importer(list(dict.fromkeys(r.file.resolve().parent for r in references.values()))) as importer:
            written = {name: importer.find(reference) for name, reference in references.items()}
    assets = {asset.name: asset for asset in game.objects}
    classes: dict[str, type[Instance]] = {}
    for asset in game.objects:
        lineage = [asset]
        while (parent := assets.get(lineage[-1].parent or "")) and parent.name not in classes:
            if parent in lineage:
                raise InputError(f"the object {parent.name} is its own ancestor")
            lineage.append(parent)
        for each in reversed(lineage):
            if each.name not in classes:
                classes[each.name] = _make_class(each, written.get(each.name), classes.get(each.parent or ""))
    uses = Counter(cls.__asset_name__ for cls in written.values())
    aliases = {cls.__asset_name__: classes[name] for name, cls in written.items() if uses[cls.__asset_name__] == 1}
    return {name: classes[name] for name in assets}, aliases
