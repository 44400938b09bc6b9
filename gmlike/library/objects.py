"""Objects: their parents, and the settings that their new instances start with."""

from __future__ import annotations

from gmlike.assets import Sprite
from gmlike.engine.instance import Instance
from gmlike.engine.population.blueprints import ancestry
from gmlike.engine.targets import find_object, get_object
from gmlike.engine.variables import NO_SPRITE
from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.values import Value

NO_PARENT = -100.0


def _settings(world: World, obj: Value) -> dict[str, Value]:
    return world.roster.blueprint(get_object(world, obj)).settings


def _sprite(world: World, spr: Value) -> Sprite | None:
    return None if isinstance(spr, (int, float)) and spr < 0 else world.catalog.get(Sprite, spr)


@builtin(effect="reads")
def object_exists(world: World, obj: Value) -> bool:
    """Whether a value is an object."""
    return find_object(world, obj) is not None


@builtin(effect="reads")
def object_get_name(world: World, obj: Value) -> str:
    """An object's name; for anything else, "" in HTML5 and "<undefined>" on Windows."""
    if (cls := find_object(world, obj)) is None:
        return "<undefined>" if world.profile.windows else ""
    return cls.__asset_name__


@builtin(effect="reads")
def object_get_parent(world: World, obj: Value) -> type[Instance] | float:
    """An object's parent; -100 if it has none, and -1 if there is no such object."""
    if (cls := find_object(world, obj)) is None:
        return -1.0
    ancestors = [found for base in ancestry(cls) if (found := get_object(world, base)) is not cls]
    # An object asset (one with a number) may also have plain Python base classes, which are not its parents.
    return next((base for base in ancestors if cls.__number__ is None or base.__number__ is not None), NO_PARENT)


@builtin(effect="reads")
def object_is_ancestor(world: World, obj: Value, par: Value) -> bool:
    """Whether the first object descends from the second."""
    child, parent = find_object(world, obj), find_object(world, par)
    return bool(child and parent and parent.__asset_name__ in world.roster.blueprint(child).names[1:])


@builtin(effect="reads")
def object_get_sprite(world: World, obj: Value) -> Sprite | float:
    """An object's sprite, or -1."""
    return world.catalog.find(Sprite, _settings(world, obj).get("sprite_index")) or NO_SPRITE


@builtin(effect="reads")
def object_get_mask(world: World, obj: Value) -> Sprite | float:
    """An object's mask, or -1."""
    return world.catalog.find(Sprite, _settings(world, obj).get("mask_index")) or NO_SPRITE


@builtin(effect="reads")
def object_get_solid(world: World, obj: Value) -> bool:
    """Whether an object's instances start solid."""
    return bool(_settings(world, obj).get("solid", False))


@builtin(effect="reads")
def object_get_visible(world: World, obj: Value) -> bool:
    """Whether an object's instances start visible."""
    return bool(_settings(world, obj).get("visible", True))


@builtin(effect="reads")
def object_get_persistent(world: World, obj: Value) -> bool:
    """Whether an object's instances start persistent."""
    return bool(_settings(world, obj).get("persistent", False))


@builtin(effect="reads")
def object_get_depth(world: World, obj: Value) -> float:
    """The depth at which an object's instances start, in Studio 1.x."""
    return float(_settings(world, obj).get("depth", 0))


@builtin(effect="stands in")
def object_get_physics(world: World, obj: Value) -> bool:
    """Always false: gmlike has no physics engine."""
    get_object(world, obj)
    return False


@builtin
def object_set_sprite(world: World, index: Value, spr: Value) -> None:
    """Set the sprite of an object's future instances."""
    _settings(world, index)["sprite_index"] = _sprite(world, spr)


@builtin
def object_set_mask(world: World, index: Value, spr: Value) -> None:
    """Set the mask of an object's future instances."""
    _settings(world, index)["mask_index"] = _sprite(world, spr)


@builtin
def object_set_solid(world: World, index: Value, solid: bool) -> None:
    """Set whether an object's future instances are solid."""
    _settings(world, index)["solid"] = solid


@builtin
def object_set_visible(world: World, index: Value, vis: bool) -> None:
    """Set whether an object's future instances are visible."""
    _settings(world, index)["visible"] = vis


@builtin
def object_set_persistent(world: World, index: Value, pers: bool) -> None:
    """Set whether an object's future instances are persistent."""
    _settings(world, index)["persistent"] = pers


@builtin
def object_set_depth(world: World, index: Value, depth: float) -> None:
    """Set the depth of an object's future instances, in Studio 1.x."""
    _settings(world, index)["depth"] = depth
