"""Looking up assets of any kind by name, type and tag."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.registry import builtin, constants
from gmlike.values import Array, Reference, Value, identity, to_int, to_text
from gmlike.values.work import metered

_TYPES = {
    "object": 0, "sprite": 1, "sound": 2, "room": 3, "path": 4, "script": 5, "font": 6, "timeline": 7, "shader": 8,
    "sequence": 9, "animcurve": 10, "particlesystem": 11, "background": 12, "tileset": 13,
}  # fmt: skip
_SPELLINGS = {"animcurve": "animationcurve", "tileset": "tiles"}
UNKNOWN = -1
constants({f"asset_{_SPELLINGS.get(kind, kind)}": float(number) for kind, number in _TYPES.items()})
constants({"asset_unknown": float(UNKNOWN)})


class Tags:
    """Each asset's tags, keyed by the asset's name."""

    def __init__(self, world: World) -> None:
        self.by_name = {asset.name: list(asset.tags) for asset in world.game.assets() if asset.tags}


def _of_type(world: World, asset_type: int) -> Array:
    if asset_type == _TYPES["object"]:
        return list(world.program.by_name.values())
    if asset_type == _TYPES["script"]:
        return [world.functions.of(routine) for routine in world.program.functions.values()]
    tables = (table for kind, table in world.catalog.tables.items() if _TYPES.get(kind) == asset_type)
    return list(next(tables, {}).values())


def _tags(world: World, name_or_index: Value, asset_type: int | None) -> list[str] | None:
    """An asset's stored list of tags (not a copy); None if there is no such asset."""
    if isinstance(name_or_index, str):
        name = name_or_index if asset_get_type(world, name_or_index) != UNKNOWN else ""
    elif isinstance(name_or_index, Reference):
        name = identity(name_or_index).name
    else:
        known = map(identity, _of_type(world, UNKNOWN if asset_type is None else asset_type))
        name = next((each.name for each in known if each.number == to_int(name_or_index)), "")
    return world.part(Tags).by_name.setdefault(name, []) if name else None


def _tag_list(tags: Value) -> list[str]:
    return [to_text(tag) for tag in metered(tags if isinstance(tags, list) else [tags])]


@builtin(effect="reads")
def asset_get_index(world: World, name: str) -> Value:
    """The asset or script function with this name, or -1."""
    if cls := world.program.by_name.get(name):
        return cls
    if routine := world.program.functions.get(name):
        return world.functions.of(routine)
    asset = world.catalog.by_name.get(name)
    return asset if asset and asset.kind in _TYPES and asset.kind != "script" else -1.0


@builtin(effect="reads")
def asset_get_type(world: World, name_or_ref: Value) -> int:
    """An asset's type, as an `asset_*` constant. On HTML5 the asset must be given by name."""
    if isinstance(name_or_ref, str):
        asset = world.catalog.by_name.get(name_or_ref) or asset_get_index(world, name_or_ref)
    else:
        asset = name_or_ref if world.profile.windows else None
    return _TYPES.get(identity(asset).kind, UNKNOWN) if isinstance(asset, Reference) else UNKNOWN


@builtin(effect="reads")
def asset_get_ids(world: World, asset_type: int) -> Array:
    """All assets of a type."""
    return _of_type(world, asset_type)


@builtin(effect="reads")
def asset_get_tags(world: World, name_or_index: Value, asset_type: int | None = None) -> list[str]:
    """An asset's tags."""
    return list(_tags(world, name_or_index, asset_type) or ())


@builtin
def asset_add_tags(world: World, name_or_index: Value, tags: Value, asset_type: int | None = None) -> bool:
    """Add a tag, or an array of tags, to an asset. Returns whether any was new."""
    if (current := _tags(world, name_or_index, asset_type)) is None:
        return False
    new = [tag for tag in dict.fromkeys(_tag_list(tags)) if tag not in current]
    current += new
    return bool(new)


@builtin
def asset_remove_tags(world: World, name_or_index: Value, tags: Value, asset_type: int | None = None) -> bool:
    """Remove a tag, or an array of tags, from an asset. Returns whether any was removed."""
    current, unwanted = _tags(world, name_or_index, asset_type) or [], _tag_list(tags)
    count = len(current)
    current[:] = [tag for tag in current if tag not in unwanted]
    return len(current) < count


@builtin
def asset_clear_tags(world: World, name_or_index: Value, asset_type: int | None = None) -> bool:
    """Remove all tags from an asset. Returns whether it had any."""
    return asset_remove_tags(world, name_or_index, asset_get_tags(world, name_or_index, asset_type), asset_type)


@builtin(effect="reads")
def asset_has_tags(world: World, name_or_index: Value, tags: Value, asset_type: int | None = None) -> bool:
    """Whether an asset has all of these tags."""
    current = _tags(world, name_or_index, asset_type)
    return current is not None and all(tag in current for tag in _tag_list(tags))


@builtin(effect="reads")
def asset_has_any_tag(world: World, name_or_index: Value, tags: Value, asset_type: int | None = None) -> bool:
    """Whether an asset has any of these tags."""
    current = _tags(world, name_or_index, asset_type) or []
    return any(tag in current for tag in _tag_list(tags))


@builtin(effect="reads")
def tag_get_asset_ids(world: World, tags: Value, asset_type: int) -> Array:
    """The assets of a type that have any of these tags."""
    return [asset for asset in _of_type(world, asset_type) if asset_has_any_tag(world, asset, tags)]


@builtin(effect="reads")
def tag_get_assets(world: World, tags: Value) -> list[str]:
    """The names of the assets that have any of these tags."""
    return [identity(asset).name for type_ in _TYPES.values() for asset in tag_get_asset_ids(world, tags, type_)]
