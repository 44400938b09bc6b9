"""Studio 1.x's global variables: arrays such as `view_xview` and `background_x`, and the window caption's settings."""

from __future__ import annotations

from functools import partial

from gmlike.assets import Background, Layer
from gmlike.engine.scenery.elements import LiveBackground
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import Field, colour, flag, unchanged, whole
from gmlike.library.cameras import Owner, array_variable, view_at, view_number
from gmlike.library.registry import register_variable, setter, variable, whole_variable
from gmlike.values import Value, truthy

SLOTS = 8
# Greater than the depth of any instance.
_MAX_DEPTH = 2**31 - 1


def background_or_none(world: World, value: Value) -> Background | None:
    """A background, or None for anything that is not one."""
    return world.catalog.find(Background, value)


def slot_depth(index: int | None, foreground: bool = False) -> int:
    """The depth of one of a room's eight backgrounds, or of its background colour if `index` is None."""
    if index is None:
        return _MAX_DEPTH
    if not 0 <= index < SLOTS:
        raise ArgumentError(index, "a background's number, from 0 to 7")
    return (SLOTS - _MAX_DEPTH if foreground else _MAX_DEPTH - 1) - index


def _camera(world: World, index: int) -> object:
    if world.profile.dialect != "1.x":
        return world.scenery.views.obsolete_settings[view_number(index)]
    return world.scenery.views.camera(view_at(world, index).camera)


def _slot(world: World, index: int | None) -> LiveBackground:
    """One of the room's eight backgrounds, or its background colour if `index` is None. It is created if missing."""
    layers, depth = world.layers, slot_depth(index)
    for layer in layers.by_number.values():
        if layer.elements and isinstance(first := layer.elements[0], LiveBackground) and first.slot == index:
            return first
    return layers.place(layers.add(Layer(name="", depth=depth, visible=False)), LiveBackground(slot=index))


def _slot_layer(world: World, index: int) -> object:
    return _slot(world, index).layer


def _register_background(owner: Owner, **fields: Field) -> None:
    for name, field in fields.items():
        array_variable(f"background_{name}", owner, field, "1.x")


for _name, _field in {
    "xview": Field("x"), "yview": Field("y"), "wview": Field("width"), "hview": Field("height"),
    "angle": Field("angle"), "hborder": Field("hborder", whole), "vborder": Field("vborder", whole),
    "hspeed": Field("hspeed", whole), "vspeed": Field("vspeed", whole), "object": Field("target", unchanged),
}.items():  # fmt: skip
    array_variable(f"view_{_name}", _camera, _field, obsolete=True)
_register_background(
    _slot, index=Field("sprite", background_or_none), htiled=Field("htiled", flag),
    vtiled=Field("vtiled", flag), xscale=Field("xscale"), yscale=Field("yscale"), blend=Field("colour", colour),
    alpha=Field("alpha"),
)  # fmt: skip
_register_background(
    _slot_layer, x=Field("x"), y=Field("y"), hspeed=Field("hspeed"), vspeed=Field("vspeed"),
    visible=Field("visible", flag),
)  # fmt: skip


def _size(side: str, world: World, index: int) -> float:
    """The width or height of the image in one of the room's backgrounds; 0 if it has no image."""
    return float(getattr(_slot(world, index).sprite, side, 0))


_legacy_variable = partial(variable, dialect="1.x")


@_legacy_variable
def background_width(world: World, index: int) -> float:
    """1.x: the width of the image in one of the room's backgrounds."""
    return _size("width", world, index)


@_legacy_variable
def background_height(world: World, index: int) -> float:
    """1.x: the height of the image in one of the room's backgrounds."""
    return _size("height", world, index)


@_legacy_variable
def background_foreground(world: World, index: int) -> bool:
    """1.x: whether one of the room's backgrounds is drawn in front of everything."""
    return _slot(world, index).foreground


@setter
def set_background_foreground(world: World, index: int, value: Value) -> None:
    background = _slot(world, index)
    if background.foreground != truthy(value):
        background.foreground = truthy(value)
        background.layer.depth = slot_depth(index, background.foreground)


@partial(whole_variable, dialect="1.x")
def background_colour(world: World) -> float:
    """1.x: the room's background colour."""
    return float(_slot(world, None).colour)


@setter
def set_background_colour(world: World, value: Value) -> None:
    _slot(world, None).colour = colour(world, value)


@_legacy_variable
def background_showcolour(world: World) -> bool:
    """1.x: whether the room's background colour is drawn."""
    return _slot(world, None).layer.visible


@setter
def set_background_showcolour(world: World, value: Value) -> None:
    _slot(world, None).layer.visible = truthy(value)


_CAPTION_DEFAULTS: dict[str, Value] = {
    "show_score": False, "show_lives": False, "show_health": False,
    "caption_score": "score", "caption_lives": "lives", "caption_health": "health",
}  # fmt: skip


class Captions:
    """The values of `show_score`, `caption_score` and the other caption variables."""

    def __init__(self, world: World) -> None:
        self.values = dict(_CAPTION_DEFAULTS)


def _register_caption(name: str) -> None:
    def read(world: World) -> Value:
        """1.x: a setting for the score, lives or health in the window caption. It is stored but not shown."""
        return world.part(Captions).values[name]

    def write(world: World, value: Value) -> None:
        world.part(Captions).values[name] = value

    register_variable(name, read, write, dialect="1.x")


for _name in _CAPTION_DEFAULTS:
    _register_caption(_name)
