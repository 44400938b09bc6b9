"""Rooms and their initial contents."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from gmlike.assets.base import Asset, Code, PythonName
from gmlike.assets.sprites import Sprite, TileSet
from gmlike.values import Value

# Colours are GML's numbers: red in the lowest byte, then green, then blue.
WHITE = 0xFFFFFF
# The limit on instances that exist at one time. Each takes over a kilobyte.
MAX_INSTANCES = 250_000
# Bare numbers from here up are instance ids, and those below are object indices.
LOWEST_ID = 100000
# The total for all of a game's rooms. A few numbers in a file can expand to any number of tiles.
MAX_TILES = 2**26
# The bits of a tile map's cell that hold tile data. The editor sets the top bit in a cell never painted in that room.
TILE_DATA_BITS = 0x7FFFFFFF


@dataclass(frozen=True, kw_only=True)
class Placement:
    """An instance placed in a room."""

    object: str
    x: float
    y: float
    # `x` and `y` give the top-left corner of the object's sprite, not its origin. Loading resolves this.
    by_corner: bool = False
    # The editor's name for the instance, which GML can use as a constant.
    name: str = ""
    # GML's id, or None for the next free one. A layer draws its placed instances in the order of their ids.
    id: int | None = None
    layer: str | None = None
    # Built-in variables (scale, angle, blend) that are set as soon as the instance exists.
    settings: Mapping[str, Value] = field(default_factory=dict)
    # By GML name, assigned in this order just before Create. Lists are arrays and dicts are structs.
    variables: Mapping[str, Value] = field(default_factory=dict)
    # Overridden variable definitions: they run after the object's own and before Create.
    overrides: Code | PythonName | None = None
    creation_code: Code | PythonName | None = None


@dataclass(frozen=True, kw_only=True)
class Layer:
    """A layer. This base class is an instance layer."""

    name: str
    depth: float = 0
    visible: bool = True
    x: float = 0
    y: float = 0
    hspeed: float = 0
    vspeed: float = 0
    # The name of a filter or effect.
    effect: str | None = None
    # The name of a vector or a colour is repeated for each component. A string is the name of a sprite.
    effect_parameters: tuple[tuple[str, float | str], ...] = ()
    effect_enabled: bool = True


@dataclass(frozen=True, kw_only=True)
class EffectLayer(Layer):
    """A layer whose effect applies to all that is below it. That of any other kind applies to the layer alone."""


@dataclass(frozen=True, kw_only=True)
class TileLayer(Layer):
    """A layer with a tile map at its `x` and `y`. `cells` runs row by row, in GameMaker's tile data bits."""

    tileset: TileSet | None
    columns: int
    rows: int
    cells: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class BackgroundLayer(Layer):
    """A layer with a picture at its `x` and `y`, tinted by `colour`. With no sprite, the colour fills the room.

    A 1.x room has one for its colour, with no `slot`, and one for each of its eight backgrounds. There, a slot with no
    sprite draws nothing.
    """

    sprite: Sprite | None = None
    colour: int = WHITE
    alpha: float = 1
    htiled: bool = False
    vtiled: bool = False
    stretch: bool = False
    # 1.x: drawn in front of the instances. `depth` already reflects this.
    foreground: bool = False
    # 1.x: the index into `background_index` and the other `background_*` arrays, 0 to 7.
    slot: int | None = None
    # The animation speed, if the room overrides the sprite's. As on `Sprite`, at most one of these is set.
    fps: float | None = None
    frames_per_step: float | None = None


@dataclass(frozen=True, kw_only=True)
class SpriteElement:
    """A sprite that a room places on an asset layer."""

    sprite: Sprite | None
    x: float
    y: float
    name: str = ""
    xscale: float = 1
    yscale: float = 1
    angle: float = 0
    colour: int = WHITE
    alpha: float = 1
    image_index: float = 0
    image_speed: float = 1


@dataclass(frozen=True, kw_only=True)
class PlacedElement:
    """What the sequences, particle systems and text on an asset layer have in common."""

    x: float
    y: float
    name: str = ""
    xscale: float = 1
    yscale: float = 1
    angle: float = 0
    colour: int = WHITE
    alpha: float = 1


@dataclass(frozen=True, kw_only=True)
class SequenceElement(PlacedElement):
    """A sequence, by its asset's name."""

    sequence: str
    head_position: float = 0
    speed_scale: float = 1


@dataclass(frozen=True, kw_only=True)
class ParticleElement(PlacedElement):
    """A particle system, by its asset's name."""

    system: str = ""


@dataclass(frozen=True, kw_only=True)
class TextElement(PlacedElement):
    """A piece of text, laid out in a frame."""

    text: str = ""
    font_name: str = ""
    halign: int = 0
    valign: int = 0
    # The point of the frame that is at `x` and `y`, from 0 to 8, row by row. The next two are added to it.
    origin: int = 0
    xorigin: float = 0
    yorigin: float = 0
    frame_width: float = 0
    frame_height: float = 0
    character_spacing: float = 0
    line_spacing: float = 0
    paragraph_spacing: float = 0
    wrap: bool = False
    # 1 if a line may end in the middle of a word.
    wrap_mode: int = 0


@dataclass(frozen=True, kw_only=True)
class FreeTile:
    """A 1.x tile: the rectangle at `left` and `top` of a background, drawn at `x` and `y`."""

    sprite: Sprite | None
    x: float
    y: float
    left: float
    top: float
    width: float
    height: float
    xscale: float = 1
    yscale: float = 1
    colour: int = WHITE
    alpha: float = 1
    # The number that the editor gave the tile.
    id: int | None = None
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class AssetLayer(Layer):
    """A layer of sprites and free tiles. A 1.x room has one for each depth at which it has tiles."""

    sprites: tuple[SpriteElement, ...] = ()
    tiles: tuple[FreeTile, ...] = ()
    particles: tuple[ParticleElement, ...] = ()
    texts: tuple[TextElement, ...] = ()
    sequences: tuple[SequenceElement, ...] = ()


@dataclass(frozen=True, kw_only=True)
class View:
    """A rectangle of the room, shown in a port of the window."""

    visible: bool = False
    x: float = 0
    y: float = 0
    width: float = 1024
    height: float = 768
    port_x: float = 0
    port_y: float = 0
    port_width: float = 1024
    port_height: float = 768
    # The object to follow, its minimum distance from each edge, and the view's maximum speed (-1: unlimited).
    follows: str | None = None
    hborder: float = 32
    vborder: float = 32
    hspeed: float = -1
    vspeed: float = -1


@dataclass(frozen=True, eq=False, kw_only=True)
class Room(Asset):
    """A room. `instances` are in creation order."""

    kind: ClassVar[str] = "room"
    width: int
    height: int
    # Steps per second. None keeps the game's speed.
    speed: float | None = None
    persistent: bool = False
    layers: tuple[Layer, ...] = ()
    instances: tuple[Placement, ...] = ()
    # Until a project is exported: how many instances the editor has here that are left out. Each still uses up an id.
    unused_ids: int = 0
    # Up to eight. Missing ones default to `View()`.
    views: tuple[View, ...] = ()
    views_enabled: bool = False
    # Whether GameMaker would run Box2D here. The game stops on entering such a room.
    physics: bool = False
    creation_code: Code | PythonName | None = None
    # One sentence for the window's help line.
    about: str = ""
