"""Nine-slice structs. Writing to a struct that is attached to a sprite updates that sprite."""

from __future__ import annotations

from gmlike.assets import Sprite
from gmlike.assets.sprites import NineSlice
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.library.sprites.changes import change
from gmlike.values import Struct, Value, to_int, truthy

_SIDES = ("left", "top", "right", "bottom")
constants(numbered("nineslice_", "left top right bottom centre") | {"nineslice_center": 4.0})
constants(numbered("nineslice_", "stretch repeat mirror blank hide"))


class SliceStruct(Struct):
    """GML's nine-slice struct."""

    __slots__ = ()

    def __setattr__(self, attribute: str, value: Value) -> None:
        object.__setattr__(self, attribute, value)
        if attribute in (*_SIDES, "enabled", "tilemode"):
            self.world.part(NineSlices).apply()


class NineSlices:
    """The structs that are attached to sprites, by the sprite's index."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.structs: dict[int | None, SliceStruct] = {}
        # `__setattr__` does not see a write to an item of `tilemode`, so also update after every step.
        world.hooks.after_step.append(self.apply)

    def apply(self) -> None:
        """Update each sprite from its struct."""
        for index, struct in self.structs.items():
            if sprite := self.world.catalog.find(Sprite, index):
                change(self.world, sprite, nine_slice=_to_nine_slice(struct))


def _to_nine_slice(struct: SliceStruct) -> NineSlice | None:
    if not truthy(struct.enabled):
        return None
    if not isinstance(struct.tilemode, list) or len(struct.tilemode) != 5:
        raise ArgumentError(struct.tilemode, "an array of five tile modes")
    sides = {side: to_int(getattr(struct, side)) for side in _SIDES}
    return NineSlice(**sides, tile_modes=tuple(map(to_int, struct.tilemode)))


def _struct(world: World, record: NineSlice | None) -> SliceStruct:
    struct, shown = SliceStruct(world), record or NineSlice()
    sides = {side: float(getattr(shown, side)) for side in _SIDES}
    vars(struct).update(sides, enabled=record is not None, tilemode=[float(mode) for mode in shown.tile_modes])
    return struct


def has_nine_slice(world: World, sprite: Sprite) -> bool:
    """Whether a sprite is nine-sliced, or has been given a struct that is not enabled."""
    return sprite.nine_slice is not None or sprite.index in world.part(NineSlices).structs


@builtin
def sprite_nineslice_create(world: World) -> Value:
    """Create a nine-slice struct, with `enabled` set to false."""
    return _struct(world, None)


@builtin
def sprite_get_nineslice(world: World, ind: Value) -> Value:
    """A sprite's nine-slice struct, or -1 if there is no such sprite. Changing the struct changes the sprite."""
    if (sprite := world.catalog.find(Sprite, ind)) is None:
        return -1.0
    if sprite.index not in (structs := world.part(NineSlices).structs):
        structs[sprite.index] = _struct(world, sprite.nine_slice)
    return structs[sprite.index]


@builtin
def sprite_set_nineslice(world: World, ind: Value, nineslice: Value) -> None:
    """Attach a nine-slice struct to a sprite."""
    if not isinstance(nineslice, SliceStruct):
        raise ArgumentError(nineslice, "a nine-slice struct")
    world.part(NineSlices).structs[world.catalog.get(Sprite, ind).index] = nineslice
    world.part(NineSlices).apply()
