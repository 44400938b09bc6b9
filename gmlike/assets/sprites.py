"""Sprites, and the tile sets cut from them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, get_args

from gmlike.assets.base import Asset, File, check_numbers
from gmlike.errors import FatalError

MaskKind = Literal["rectangle", "rotated_rectangle", "ellipse", "diamond", "precise", "precise_per_frame"]
ImageType = Literal["bitmap", "swf", "spine", "svg"]
# In the order of GameMaker's numbers for them.
IMAGE_TYPES: dict[ImageType, str] = {"bitmap": "a bitmap", "swf": "a SWF", "spine": "a Spine", "svg": "an SVG"}


@dataclass(frozen=True, kw_only=True)
class NineSlice:
    """The margins of a sprite that keep their size when it is scaled."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0
    # How the left, top, right, bottom and centre slices fill: 0 stretch, 1 repeat, 2 mirror, 3 blank repeat, 4 hide.
    tile_modes: tuple[int, ...] = (0, 0, 0, 0, 0)


@dataclass(frozen=True, eq=False)
class Sprite(Asset):
    """An instance's picture and collision mask. With no `images` it is drawn as a coloured shape."""

    kind: ClassVar[str] = "sprite"
    width: int
    height: int
    origin: tuple[float, float] = (0, 0)
    # Left, top, right and bottom pixel of the mask, inclusive as in GameMaker's editor. None is the whole sprite.
    bbox: tuple[int, int, int, int] | None = None
    mask: MaskKind = "rectangle"
    # A precise mask as full-size rows in which "#" is solid. Without it the mask comes from the images' alpha.
    pixels: tuple[str, ...] | None = None
    # Alpha at or below this is not solid.
    tolerance: int = 0
    frames: int = 1
    # Frames per second. If None, `frames_per_step` sets the animation speed, whatever the room's speed.
    fps: float | None = None
    frames_per_step: float = 1
    # One for each frame; None for a missing image.
    images: tuple[File | None, ...] = ()
    # Red, green and blue of the shape drawn in place of an image. None picks one from the name.
    colour: tuple[int, int, int] | None = None
    # Set only where nine-slicing is on.
    nine_slice: NineSlice | None = None
    # How long each frame lasts, in frames, where the editor stretched some. Empty when each lasts one.
    frame_lengths: tuple[float, ...] = ()
    # Broadcast messages, each with the frame that sends it.
    messages: tuple[tuple[float, str], ...] = ()
    # Whether `bbox` was computed from the pixels rather than set by hand.
    automatic_bbox: bool = False
    # For any type but a bitmap, `images` are the editor's previews, which are drawn but never used for a mask.
    image_type: ImageType = "bitmap"
    # The `removeback` and `smooth` arguments with which a game loaded it.
    transparent: bool = False
    smooth: bool = False

    def __post_init__(self) -> None:
        check_numbers("a sprite's size", (self.width, self.height), "width", "height")
        check_numbers("a sprite's origin", self.origin, "x", "y")
        if self.bbox:
            check_numbers("a sprite's bbox", self.bbox, "left", "top", "right", "bottom")
        if self.colour:
            check_numbers("a sprite's colour", self.colour, "red", "green", "blue")
        if not (0 <= self.width < math.inf and 0 <= self.height < math.inf):
            raise ValueError(f"a sprite's size cannot be negative or endless, got {self.width} x {self.height}")
        if self.frames < 0:
            raise ValueError(f"a sprite cannot have {self.frames} frames")
        if self.mask not in get_args(MaskKind):
            raise ValueError(f"mask must be one of {', '.join(get_args(MaskKind))}, not {self.mask!r}")

    def __repr__(self) -> str:
        return f"<Sprite {self.name or 'of'} {self.width} x {self.height}>"

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """`bbox`, with its default filled in."""
        return self.bbox or (0, 0, self.width - 1, self.height - 1)

    def unsupported(self, what: str) -> FatalError:
        """The error for a game that needs `what`, which only the sprite's vectors or skeleton could give."""
        kind = IMAGE_TYPES[self.image_type]
        return FatalError(f"{self.name or 'this'} is {kind} sprite, so gmlike does not know its {what}")

    @property
    def known_frames(self) -> int:
        """`frames`, for a game that depends on the number. A SWF or Spine sprite keeps its own in another file."""
        if self.image_type in ("swf", "spine"):
            raise self.unsupported("frames")
        return self.frames

    @property
    def known_bounds(self) -> tuple[int, int, int, int]:
        """`bounds`, for a game that depends on them. Those of a precise Spine sprite follow its skeleton."""
        if self.image_type == "spine" and self.mask.startswith("precise"):
            raise self.unsupported("collision mesh")
        return self.bounds


@dataclass(frozen=True, eq=False, repr=False)
class Background(Sprite):
    """A 1.x background: a sprite of one frame, indexed separately from the sprites."""

    kind: ClassVar[str] = "background"


@dataclass(frozen=True, eq=False, kw_only=True)
class TileSet(Asset):
    """A grid of tiles in a sprite. With no sprite, every tile but 0 is a full, solid rectangle."""

    kind: ClassVar[str] = "tileset"
    tile_width: int
    tile_height: int
    sprite: Sprite | None = None
    # Without its sprite in the game, a tile set is still drawn, but the collision functions find none of its tiles.
    sprite_is_exported: bool = True
    offset: tuple[int, int] = (0, 0)
    separation: tuple[int, int] = (0, 0)
    columns: int = 4
    count: int = 16
    # For each animated tile, the tiles that it cycles through at `fps` frames per second.
    animation: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    fps: float = 15
