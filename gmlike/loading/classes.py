"""A class for each of a game's objects."""

from __future__ import annotations

import types
from collections import Counter
from collections.abc import Mapping
from typing import cast

from gmlike.assets import Game, ObjectAsset, PythonName
from gmlike.assets.objects import DEFAULT_SETTINGS
from gmlike.engine.instance import Instance, Settings
from gmlike.errors import InputError
from gmlike.values import Value


def _check_user_class(reference: PythonName, found: Value) -> type[Instance]:
    if not (isinstance(found, type) and issubclass(found, Instance)):
        raise InputError(f"'{reference.name}' is not a subclass of gmlike.Instance", reference.named_at)
    return found


def settings_for(asset: ObjectAsset, user_class: type[Instance] | None) -> Settings:
    """An object's settings: the room file's, or else its class's. In GameMaker it inherits none from its parent."""
    settings = DEFAULT_SETTINGS | (dict(user_class.__settings__) if user_class else {})
    settings |= {name: value for name in DEFAULT_SETTINGS if (value := getattr(asset, name)) is not None}
    return cast(Settings, settings)


def _make_class(asset: ObjectAsset, user_class: type[Instance] | None, parent: type[Instance] | None) -> type[Instance]:
    """The user's class itself if it has the object's name and parent; otherwise a subclass that has them."""
    # Another game may have given the same class a different number.
    if user_class and user_class.__asset_name__ == asset.name and user_class.__number__ in (None, asset.index):
        user_class.__number__ = asset.index
        if not asset.events and (parent is None or issubclass(user_class, parent)):
            return user_class
    settings = settings_for(asset, user_class)
    bases = tuple(base for base in (user_class, parent) if base) or (Instance,)
    if user_class and parent and issubclass(parent, user_class):
        bases = (parent,)
    try:
        cls = types.new_class(
            user_class.__name__ if user_class else asset.name, bases, {"name": asset.name, **settings}
        )
    except TypeError as error:
        place = asset.python.named_at if asset.python else None
        raise InputError(
            f"the class of {asset.name} cannot have {asset.parent} as its parent: {error}", place
        ) from None
    assert issubclass(cls, Instance)
    cls.__number__ = asset.index
    return cls


def build_classes(
    game: Game, imported: Mapping[PythonName, Value]
) -> tuple[dict[str, type[Instance]], dict[str, type[Instance]]]:
    """The objects' classes by asset name, in index order; and aliases for them, by the name of the user's class."""
    user_classes = {a.name: _check_user_class(a.python, imported[a.python]) for a in game.objects if a.python}
    assets = {asset.name: asset for asset in game.objects}
    classes: dict[str, type[Instance]] = {}
    for asset in game.objects:
        ancestry = [asset]
        while (parent := assets.get(ancestry[-1].parent or "")) and parent.name not in classes:
            if parent in ancestry:
                raise InputError(f"the object {parent.name} is its own ancestor")
            ancestry.append(parent)
        for each in reversed(ancestry):
            if each.name not in classes:
                classes[each.name] = _make_class(each, user_classes.get(each.name), classes.get(each.parent or ""))
    uses = Counter(cls.__asset_name__ for cls in user_classes.values())
    aliases = {cls.__asset_name__: classes[name] for name, cls in user_classes.items() if uses[cls.__asset_name__] == 1}
    for alias, cls in aliases.items():
        cls.__alias__ = alias
    return {name: classes[name] for name in assets}, aliases
