"""Draw commands: what a game asked to have drawn, as plain records that are cheap to create.

Turning them into triangles is the window's work. y points down, angles are degrees counter-clockwise, and a colour
is GML's number, with red in the lowest byte.
"""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gmlike.assets import Sprite, TileSet
from gmlike.engine.drawing.typefaces import Typeface
from gmlike.engine.scenery.tilemaps import Tilemap

if TYPE_CHECKING:
    from gmlike.engine.drawing.surfaces import Contents

Point: TypeAlias = tuple[float, float]
# Clockwise from the top left.
CornerColours: TypeAlias = tuple[int, int, int, int]


class Factor(IntEnum):
    """The values of GML's blend factor constants, such as `bm_zero`."""

    ZERO = 1
    ONE = 2
    SRC_COLOUR = 3
    INV_SRC_COLOUR = 4
    SRC_ALPHA = 5
    INV_SRC_ALPHA = 6
    DEST_ALPHA = 7
    INV_DEST_ALPHA = 8
    DEST_COLOUR = 9
    INV_DEST_COLOUR = 10
    SRC_ALPHA_SAT = 11


class Blend(NamedTuple):
    """From here on, a pixel becomes the drawn colour times `source` plus its old colour times `destination`."""

    source: int
    destination: int


NORMAL = Blend(Factor.SRC_ALPHA, Factor.INV_SRC_ALPHA)
# By the number of GML's `bm_normal`, `bm_add`, `bm_max` and `bm_subtract`.
BLEND_MODES = {
    0: NORMAL,
    1: Blend(Factor.SRC_ALPHA, Factor.ONE),
    2: Blend(Factor.SRC_ALPHA, Factor.INV_SRC_COLOUR),
    3: Blend(Factor.ZERO, Factor.INV_SRC_COLOUR),
}


class Fill(NamedTuple):
    """A colour over all that is in view."""

    colour: int
    alpha: float = 1


class Clear(NamedTuple):
    """A colour in place of all that is in view, whatever the blend mode. The screen is opaque whatever `alpha` is."""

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
    # The game's time and the bits of tile data that counted when it was drawn, if that may not be the present.
    then: tuple[float, int] | None = None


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
    """A corner of a primitive."""

    x: float
    y: float
    colour: int
    alpha: float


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


Command: TypeAlias = (
    Blend | Fill | Clear | WholeSprite | SpritePart | SkewedSprite | RepeatedSprite | Tile | Tiles
    | Rectangle | Rounded | Primitive | Text
)  # fmt: skip
