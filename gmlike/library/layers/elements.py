"""Layer elements: backgrounds, sprites, individual tiles and text."""

from __future__ import annotations

from gmlike.assets import Font, Sprite, TileSet
from gmlike.assets.rooms import WHITE
from gmlike.engine.scenery.elements import Animated, LiveBackground, LiveParticles, LiveSprite, LiveText, LiveTile
from gmlike.engine.scenery.layers import Element
from gmlike.engine.scenery.room import targeted_layers
from gmlike.engine.world import World
from gmlike.library.accessors import Accessors, Field, colour, define, flag, real, sprite_or_none, text, whole
from gmlike.library.layers.general import find_layer
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Handle, Value

_ORIGINS = [f"{row}{column}" for row in ("top", "middle", "bottom") for column in ("left", "centre", "right")]
constants({f"origin_{name}": float(number) for number, name in enumerate(_ORIGINS)})
constants(numbered("textwrap_", "default splitwords"))
constants(numbered("textalign_", "left center right justify") | numbered("textalign_", "top middle bottom"))


def _is_on(world: World, layer_id: Value, element: Element | None) -> bool:
    return element is not None and element.layer is find_layer(world, layer_id)


def register_element(kind: type[Element], *, destroys: bool = True) -> Accessors:
    """Register `layer_KIND_exists` and, if asked, `layer_KIND_destroy`. Returns the kind's `Accessors`."""

    def find(world: World, element_id: Value) -> Element | None:
        return targeted_layers(world).element(kind, element_id)

    def exists(world: World, layer_id: Value, element_id: Value) -> bool:
        return _is_on(world, layer_id, find(world, element_id))

    def destroy(world: World, element_id: Value) -> None:
        if element := find(world, element_id):
            targeted_layers(world).remove(element)

    noun, parameter = f"{kind.kind} element", f"{kind.kind}_element_id"
    doc = f"Whether a {noun} is on a layer."
    if kind is not LiveTile:
        define(f"layer_{kind.kind}_exists", exists, f"layer_id {parameter}", doc, effect="reads")
    if destroys:
        define(f"layer_{kind.kind}_destroy", destroy, parameter, f"Destroy a {noun}.")
    return Accessors(noun, parameter, find)


@builtin(effect="reads")
def layer_tile_exists(world: World, layer_id: Value, tile_element_id: Value = None) -> bool:
    """Whether a tile element is on a layer. Given only the element, as by an imported 1.x game, whether it exists."""
    if tile_element_id is None:
        return targeted_layers(world).element(LiveTile, layer_id) is not None
    return _is_on(world, layer_id, targeted_layers(world).element(LiveTile, tile_element_id))


def place(world: World, layer_id: Value, element: Element) -> Handle | float:
    """Put a new element on a layer and return its handle; -1 if there is no such layer."""
    layer = find_layer(world, layer_id)
    return targeted_layers(world).place(layer, element).handle if layer else -1.0


def _elements_on(world: World, layer_id: Value) -> list[Element]:
    return layer.elements if (layer := find_layer(world, layer_id)) else []


def find_named(
    world: World, kind: type[LiveSprite | LiveText | LiveParticles], layer_id: Value, name: str
) -> Handle | float:
    """The element of a kind that has this name on a layer, or -1."""
    elements = (each for each in _elements_on(world, layer_id) if isinstance(each, kind))
    return next((each.handle for each in elements if each.name.lower() == name.lower()), -1.0)


def _font_name(world: World, value: Value) -> str:
    return font.name if (font := world.catalog.find(Font, value)) else ""


def _wrapped_angle(world: World, value: Value) -> float:
    angle = real(world, value)
    return angle % 360 if angle > 360 and world.profile.windows else angle


def _show_frame(element: Animated | None, index: int) -> None:
    if element:
        element.image_index = index % element.sprite.frames if element.sprite and element.sprite.frames else index


POSITION = {"x": Field("x"), "y": Field("y")}
SCALE = {"xscale": Field("xscale", missing=1.0), "yscale": Field("yscale", missing=1.0)}
TINT = {"blend": Field("colour", colour, float(WHITE)), "alpha": Field("alpha")}
_SPRITE = Field("sprite", sprite_or_none, -1.0)
_FRAME = Field("image_index", whole, -1.0)
_VISIBLE = Field("visible", flag, True)
_REGION = Field("left"), Field("top"), Field("width"), Field("height")

_background = register_element(LiveBackground)
_background.pairs("layer_background", **SCALE, **TINT, sprite=_SPRITE, visible=_VISIBLE)
_background.pairs("layer_background", **{name: Field(name, flag, False) for name in ("htiled", "vtiled", "stretch")})
_background.getter("layer_background_get_index", _FRAME)
_background.setter("layer_background_change", _SPRITE)

_sprite = register_element(LiveSprite)
_sprite.pairs(
    "layer_sprite", **POSITION, **SCALE, **TINT, angle=Field("angle", _wrapped_angle), speed=Field("image_speed")
)
_sprite.getter("layer_sprite_get_index", _FRAME)
_sprite.setter("layer_sprite_change", _SPRITE)
_sprite.getter("layer_sprite_get_sprite", _SPRITE)

_tile = register_element(LiveTile)
_tile.pairs("layer_tile", **POSITION, **SCALE, **TINT, visible=_VISIBLE)
_tile.setter("layer_tile_region", *_REGION)

_text = register_element(LiveText)
_text.setter("layer_text_font", Field("font_name", _font_name))
_text.pairs(
    "layer_text", **POSITION, **SCALE, **TINT, angle=Field("angle"), text=Field("text", text, ""),
    halign=Field("halign", whole), valign=Field("valign", whole),
    origin=Field("origin", whole), xorigin=Field("xorigin"), yorigin=Field("yorigin"),
    framew=Field("frame_width"), frameh=Field("frame_height"), charspacing=Field("character_spacing"),
    linespacing=Field("line_spacing"), paragraphspacing=Field("paragraph_spacing"),
    wrap=Field("wrap", flag, False), wrapmode=Field("wrap_mode", whole),
)  # fmt: skip


@builtin
def layer_background_create(world: World, layer_id: Value, sprite: Value) -> Handle | float:
    """Put a background on a layer."""
    return place(world, layer_id, LiveBackground(sprite=world.catalog.find(Sprite, sprite)))


@builtin(effect="reads")
def layer_background_get_id(world: World, layer_id: Value) -> Handle | float:
    """The first background on a layer, or -1."""
    return next((each.handle for each in _elements_on(world, layer_id) if isinstance(each, LiveBackground)), -1.0)


@builtin
def layer_background_index(world: World, background_element_id: Value, image_index: int) -> None:
    """Set a background element's frame. An index out of range wraps around."""
    _show_frame(targeted_layers(world).element(LiveBackground, background_element_id), image_index)


@builtin
def layer_sprite_index(world: World, sprite_element_id: Value, image_index: int) -> None:
    """Set a sprite element's frame. An index out of range wraps around."""
    _show_frame(targeted_layers(world).element(LiveSprite, sprite_element_id), image_index)


@builtin
def layer_background_speed(world: World, background_element_id: Value, speed: float) -> None:
    """Set a background element's animation speed, in its sprite's unit: frames per second or frames per step."""
    if background := targeted_layers(world).element(LiveBackground, background_element_id):
        per_second = background.sprite is not None and background.sprite.fps is not None
        background.fps, background.frames_per_step = (speed, None) if per_second else (None, speed)


@builtin(effect="reads")
def layer_background_get_speed(world: World, background_element_id: Value) -> float:
    """A background element's animation speed, as set in code or in the room editor; 1 if it was never set."""
    if (background := targeted_layers(world).element(LiveBackground, background_element_id)) is None:
        return 0.0
    return float(next(speed for speed in (background.fps, background.frames_per_step, 1) if speed is not None))


@builtin
def layer_sprite_create(world: World, layer_id: Value, x: float, y: float, sprite: Value) -> Handle | float:
    """Put a sprite on a layer."""
    element = LiveSprite(sprite=world.catalog.find(Sprite, sprite), x=world.narrow(x), y=world.narrow(y))
    return place(world, layer_id, element)


@builtin(effect="reads")
def layer_sprite_get_id(world: World, layer_id: Value, sprite_element_name: str) -> Handle | float:
    """The sprite element with the name that the room editor gave it, or -1."""
    return find_named(world, LiveSprite, layer_id, sprite_element_name)


@builtin
def layer_tile_create(
    world: World, layer_id: Value, x: float, y: float, sprite: Value,
    left: float, top: float, width: float, height: float,
) -> Handle | float:  # fmt: skip
    """Put a tile, which shows part of a sprite, on a layer."""
    # Unlike other elements, a new tile's white has its alpha byte set, which a game can read back.
    tile = LiveTile(x=x, y=y, left=left, top=top, width=width, height=height, colour=0xFFFFFFFF)
    _set_picture(world, tile, sprite)
    return place(world, layer_id, tile)


def _set_picture(world: World, tile: LiveTile, picture: Value) -> None:
    tile.tileset = picture if isinstance(picture, TileSet) else None
    tile.sprite = tile.tileset.sprite if tile.tileset else world.catalog.find(Sprite, picture)


@builtin
def layer_tile_change(world: World, tile_element_id: Value, sprite: Value) -> None:
    """Set the sprite or tile set that a tile shows part of."""
    if tile := targeted_layers(world).element(LiveTile, tile_element_id):
        _set_picture(world, tile, sprite)


@builtin(effect="reads")
def layer_tile_get_sprite(world: World, tile_element_id: Value) -> Sprite | TileSet | float:
    """The sprite or tile set that a tile shows part of, or -1."""
    tile = targeted_layers(world).element(LiveTile, tile_element_id)
    return (tile and (tile.tileset or tile.sprite)) or -1.0


@builtin(effect="reads")
def layer_tile_get_region(world: World, tile_element_id: Value) -> list[float] | float:
    """Left, top, width and height of the rectangle that a tile shows, or -1."""
    if (tile := targeted_layers(world).element(LiveTile, tile_element_id)) is None:
        return -1.0
    return [float(getattr(tile, field.attribute)) for field in _REGION]


@builtin
def layer_text_create(world: World, layer_id: Value, x: float, y: float, font: Value, text: str) -> Handle | float:
    """Put text on a layer."""
    element = LiveText(x=world.narrow(x), y=world.narrow(y), font_name=_font_name(world, font), text=text)
    return place(world, layer_id, element)


@builtin(effect="reads")
def layer_text_get_id(world: World, layer_name_or_id: Value, text_element_name: str) -> Handle | float:
    """The text element with the name that the room editor gave it, or -1."""
    return find_named(world, LiveText, layer_name_or_id, text_element_name)


@builtin(effect="reads")
def layer_text_get_font(world: World, text_element_id: Value) -> Value:
    """A text element's font, or -1."""
    element = targeted_layers(world).element(LiveText, text_element_id)
    return world.catalog.by_name.get(element.font_name, -1.0) if element else -1.0
