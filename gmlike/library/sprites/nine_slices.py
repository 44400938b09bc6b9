"""Nine-slice structs. One that belongs to a sprite changes that sprite when it is written to."""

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
    """The struct that GML sees."""

    __slots__ = ()

    def __setattr__(self, attribute: str, value: Value) -> None:
        object.__setattr__(self, attribute, value)
        if attribute in (*_SIDES, "enabled", "tilemode"):
            self.world.part(NineSlices).apply()


class NineSlices:
    """The structs that belong to sprites, by the sprite's index."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.structs: dict[int | None, SliceStruct] = {}
        # A write into the array of tile modes cannot be seen as it happens.
        world.hooks.after_step.append(self.apply)

    def apply(self) -> None:
        """Bring each sprite into line with its struct."""
        for index, struct in self.structs.items():
            if sprite := self.world.catalog.find(Sprite, index):
                change(self.world, sprite, nine_slice=_record(struct))


def _record(struct: SliceStruct) -> NineSlice | None:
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


@builtin
def sprite_nineslice_create(world: World) -> Value:
    """A nine-slice struct that is switched off."""
    return _struct(world, None)


@builtin
def sprite_get_nineslice(world: World, ind: Value) -> Value:
    """A sprite's own nine-slice struct, or -1 if there is no such sprite."""
    if (sprite := world.catalog.find(Sprite, ind)) is None:
        return -1.0
    return world.part(NineSlices).structs.setdefault(sprite.index, _struct(world, sprite.nine_slice))


@builtin
def sprite_set_nineslice(world: World, ind: Value, nineslice: Value) -> None:
    """Make a nine-slice struct a sprite's own."""
    if not isinstance(nineslice, SliceStruct):
        raise ArgumentError(nineslice, "a nine-slice struct")
    world.part(NineSlices).structs[world.catalog.get(Sprite, ind).index] = nineslice
    world.part(NineSlices).apply()
