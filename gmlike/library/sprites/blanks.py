"""Pictures taken from a surface or the screen. They have a size and no pixels, and nothing may be measured by them."""

from __future__ import annotations

import io
from dataclasses import dataclass
from pathlib import Path

from gmlike.assets import Sprite
from gmlike.assets.base import File
from gmlike.errors import ArgumentError, FatalError
from gmlike.library.shared import MadeFile

# Written into the PNG, so that a picture that is saved and loaded again is still known for a blank.
_MARK = "gmlike does not draw on surfaces, so this picture is blank"
_MOST_PIXELS = 2**26
# The box of a sprite whose box would be fitted to its pixels.
UNKNOWN_BOX = (0, 0, -(2**40), -(2**40))


def blank(width: int, height: int) -> MadeFile:
    """A clear picture that stands for one which gmlike has not drawn."""
    import PIL.Image
    import PIL.PngImagePlugin

    if min(width, height) <= 0 or width * height > _MOST_PIXELS:
        raise ArgumentError(min(width, height), f"a size above 0, of at most {_MOST_PIXELS:,} pixels in all")
    stream, notes = io.BytesIO(), PIL.PngImagePlugin.PngInfo()
    notes.add_text("Comment", _MARK)
    PIL.Image.new("1", (width, height)).save(stream, "PNG", pnginfo=notes, transparency=0)
    return MadeFile(Path("a picture from a surface"), content=stream.getvalue())


def has_blank(*images: File | None) -> bool:
    """Whether any of these pictures is a blank."""
    return any(isinstance(image, MadeFile) and _MARK.encode() in image.content[:256] for image in images)


@dataclass(frozen=True, eq=False, repr=False)
class BlankSprite(Sprite):
    """A sprite that has, or once had, a blank among its frames."""

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The mask's box, if neither it nor the mask depends on the missing pixels."""
        if self.bbox == UNKNOWN_BOX or (self.mask.startswith("precise") and has_blank(*self.images)):
            raise FatalError(
                f"the mask of {self.name} depends on pixels that sprite_create_from_surface or its kin would have "
                "copied, and gmlike does not draw on surfaces"
            )
        return super().bounds


def guarded(sprite: Sprite) -> Sprite:
    """The same sprite, as a BlankSprite if it needs to be one."""
    return BlankSprite(**vars(sprite)) if type(sprite) is Sprite and has_blank(*sprite.images) else sprite
