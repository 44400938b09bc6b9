"""Draw commands: what a game asked to have drawn, as plain records that are cheap to create.

Turning them into triangles is the window's work. y points down, angles are degrees counter-clockwise, and a colour
is GML's number, with red in the lowest byte.
"""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gmlike.assets import Sprite, TileSet
from gmlike.engine.drawing.render_state import RenderState, Texture
from gmlike.engine.drawing.typefaces import Typeface
from gmlike.engine.particles.commands import ParticleBatch
from gmlike.engine.scenery.tilemaps import Tilemap

if TYPE_CHECKING:
    from gmlike.engine.drawing.surfaces import Contents
    from gmlike.engine.world import World

Point: TypeAlias = tuple[float, float]
# Clockwise from the top left.
CornerColours: TypeAlias = tuple[int, int, int, int]
# The values of GML's `vertex_type_*` constants, and of the first four `vertex_usage_*`.
FLOAT1, FLOAT2, FLOAT3, FLOAT4, RGBA, UBYTE4 = range(1, 7)
POSITION, COLOUR, NORMAL_VECTOR, TEXCOORD = range(1, 5)
# `record(Fill, (colour, alpha))` is `Fill(colour, alpha)` in half the time. Give it every field.
record = tuple.__new__


class Fill(NamedTuple):
    """A colour over all that is in view."""

    colour: int
    alpha: float = 1


class Clear(NamedTuple):
    """A colour in place of all that is in view, whatever the blend mode."""

    colour: int
    alpha: float = 1


class WholeSprite(NamedTuple):
    """A sprite with its origin at `x` and `y`."""

    sprite: Sprite
    frame: float
    x: float
    y: float
    xscale: float
    yscale: float
    angle: float
    colour: int
    alpha: float


class SpritePart(NamedTuple):
    """A rectangle of a sprite, with its top-left corner at `x` and `y`."""

    sprite: Sprite | Contents
    frame: float
    left: float
    top: float
    width: float
    height: float
    x: float
    y: float
    xscale: float
    yscale: float
    angle: float
    colours: CornerColours
    alpha: float


class SkewedSprite(NamedTuple):
    """A sprite stretched between four corners, clockwise from its top left."""

    sprite: Sprite
    frame: float
    corners: tuple[Point, Point, Point, Point]
    alpha: float


class RepeatedSprite(NamedTuple):
    """A sprite with its top-left corner at `x` and `y`, repeated across the view, down it, or both."""

    sprite: Sprite | Contents
    frame: float
    x: float
    y: float
    xscale: float
    yscale: float
    colour: int
    alpha: float
    across: bool = True
    down: bool = True


class SurfacePart(SpritePart):
    """A rectangle of a surface's contents."""


class RepeatedSurface(RepeatedSprite):
    """A surface's contents, repeated."""


class Tile(NamedTuple):
    """One tile, given as tile data, at a frame of its animation."""

    tileset: TileSet
    data: int
    frame: int
    x: float
    y: float


class Tiles(NamedTuple):
    """A tile map with its top-left corner at `x` and `y`."""

    tilemap: Tilemap
    x: float
    y: float
    # The game's time and the bits of tile data that counted when it was drawn. It may be painted later.
    then: tuple[float, int]

    @classmethod
    def now(cls, world: World, tilemap: Tilemap, x: float, y: float) -> Tiles:
        """The command at the present frame of the animation, with the present tile mask."""
        return cls(tilemap, x, y, (world.clock.microseconds, tilemap.used_bits(world)))


class Rectangle(NamedTuple):
    """The pixels from one corner to the other, both included."""

    x1: float
    y1: float
    x2: float
    y2: float
    colours: CornerColours
    alpha: float
    outline: bool


class Rounded(NamedTuple):
    """A rectangle with round corners, shaded from the middle out. With large enough radii it is an ellipse."""

    x1: float
    y1: float
    x2: float
    y2: float
    xradius: float
    yradius: float
    inner: int
    outer: int
    alpha: float
    outline: bool
    sides: int


class Vertex(NamedTuple):
    """A corner of a primitive. `u` and `v` are its position on a texture, from 0 to 1."""

    x: float
    y: float
    colour: int
    alpha: float
    u: float = 0
    v: float = 0


class PrimitiveType(IntEnum):
    """The values of GML's `pr_*` constants."""

    POINTLIST = 1
    LINELIST = 2
    LINESTRIP = 3
    TRIANGLELIST = 4
    TRIANGLESTRIP = 5
    TRIANGLEFAN = 6


class Primitive(NamedTuple):
    """Points, lines or triangles. `width` is that of the lines."""

    primitive_type: PrimitiveType
    vertices: tuple[Vertex, ...]
    width: float = 1


# One line, shaded from end to end: (x1, y1, x2, y2, width, first colour, last colour, alpha). Games draw thousands in a
# frame, and the garbage collector stops tracking a bare tuple of numbers, which it never does for a NamedTuple.
Line: TypeAlias = tuple[float, float, float, float, float, int, int, float]


class Element(NamedTuple):
    """One attribute of a vertex: a `vertex_type_*`, a `vertex_usage_*`, and where its bytes start."""

    type: int
    usage: int
    offset: int


class Mesh(NamedTuple):
    """Points, lines or triangles, as the bytes of a vertex buffer."""

    primitive_type: PrimitiveType
    data: bytes
    stride: int
    elements: tuple[Element, ...]
    texture: Texture | None


class Text(NamedTuple):
    """Text. An alignment is the fraction of its size that lies left of `x` or above `y`: 0, 0.5 or 1."""

    face: Typeface
    text: str
    x: float
    y: float
    colours: CornerColours
    alpha: float = 1
    halign: float = 0
    valign: float = 0
    # The line spacing and the wrapping width. A negative value means the font's own spacing, or no wrapping.
    separation: float = -1
    width: float = -1
    xscale: float = 1
    yscale: float = 1
    angle: float = 0


class IsolateLayer(NamedTuple):
    """What follows is drawn apart, on a transparent picture, until an `ApplyFilter` for a single layer."""

    name: str


class ApplyFilter(NamedTuple):
    """A layer filter, over the isolated layer or over all that has been drawn. `seconds` is the game's time."""

    name: str
    uniforms: tuple[tuple[str, tuple[float, ...]], ...]
    is_single_layer: bool
    seconds: float


FilterCommand: TypeAlias = IsolateLayer | ApplyFilter
Command: TypeAlias = (
    RenderState | Fill | Clear | WholeSprite | SpritePart | SkewedSprite | RepeatedSprite | Tile | Tiles
    | Rectangle | Rounded | Line | Primitive | Mesh | Text | ParticleBatch | FilterCommand
)  # fmt: skip
