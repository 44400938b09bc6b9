"""Blank images, which replace captures of a surface or the screen. A mask must never be computed from one."""

from __future__ import annotations

import io
from dataclasses import dataclass
from pathlib import Path

from gmlike.assets import Sprite
from gmlike.assets.base import File
from gmlike.errors import ArgumentError, FatalError
from gmlike.library.shared import MemoryFile

# Written into the PNG, so that a blank image is still recognised after it is saved and loaded again.
_BLANK_MARKER = "gmlike does not draw on surfaces, so this picture is blank"
_MAX_PIXELS = 2**26
# Sentinel for an automatic bounding box that cannot be computed because the pixels are missing.
UNKNOWN_BOX = (0, 0, -(2**40), -(2**40))


def blank(width: int, height: int) -> MemoryFile:
    """A transparent placeholder image, marked so that `has_blank` recognises it."""
    import PIL.Image
    import PIL.PngImagePlugin

    if min(width, height) <= 0 or width * height > _MAX_PIXELS:
        raise ArgumentError(min(width, height), f"a size above 0, of at most {_MAX_PIXELS:,} pixels in all")
    stream, metadata = io.BytesIO(), PIL.PngImagePlugin.PngInfo()
    metadata.add_text("Comment", _BLANK_MARKER)
    PIL.Image.new("1", (width, height)).save(stream, "PNG", pnginfo=metadata, transparency=0)
    return MemoryFile(Path("a picture from a surface"), content=stream.getvalue())


def has_blank(*images: File | None) -> bool:
    """Whether any of these images came from `blank`."""
    return any(isinstance(image, MemoryFile) and _BLANK_MARKER.encode() in image.content[:256] for image in images)


@dataclass(frozen=True, eq=False, repr=False)
class BlankSprite(Sprite):
    """A sprite that has, or once had, a blank image among its frames."""

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The bounding box. Raises an error if the box or the mask depends on the missing pixels."""
        if self.bbox == UNKNOWN_BOX or (self.mask.startswith("precise") and has_blank(*self.images)):
            raise FatalError(
                f"the mask of {self.name} depends on pixels that sprite_create_from_surface or its kin would have "
                "copied, and gmlike does not draw on surfaces"
            )
        return super().bounds


def wrap_if_blank(sprite: Sprite) -> Sprite:
    """The sprite as a BlankSprite if any of its frames is blank, and otherwise unchanged."""
    return BlankSprite(**vars(sprite)) if type(sprite) is Sprite and has_blank(*sprite.images) else sprite
