"""Reading image files. Pillow is imported only when one is opened."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gmlike.assets.base import File
from gmlike.errors import InputError, Place

if TYPE_CHECKING:
    from PIL.Image import Image

_LFS_POINTER = b"version https://git-lfs"
_FORMATS = ("PNG", "GIF", "JPEG", "BMP")


def open_image(file: File) -> Image:
    """A file's picture, in RGBA."""
    import PIL.Image

    content, place = file.read(), Place(str(file))
    if content.startswith(_LFS_POINTER):
        raise InputError("is a Git LFS pointer, not an image: run `git lfs pull` in the project", place)
    try:
        with warnings.catch_warnings(action="error", category=PIL.Image.DecompressionBombWarning):
            return PIL.Image.open(io.BytesIO(content), formats=_FORMATS).convert("RGBA")
    except PIL.UnidentifiedImageError:
        raise InputError("is damaged, or is not a PNG, GIF, JPEG or BMP image", place) from None
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning):
        raise InputError("is too large an image", place) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"is a damaged image: {error}", place) from None


def _opaque(files: Iterable[File | None], tolerance: int) -> Image:
    """A picture that is 1 wherever any of the images has alpha above the tolerance, and 0 elsewhere."""
    import PIL.Image

    alphas = [open_image(file).getchannel("A") for file in files if file is not None]
    size = max((alpha.width for alpha in alphas), default=0), max((alpha.height for alpha in alphas), default=0)
    union = PIL.Image.new("L", size)
    for alpha in alphas:
        union.paste(1, (0, 0, *alpha.size), alpha.point([255 * (level > tolerance) for level in range(256)]))
    return union


def opaque_bounds(files: Iterable[File | None], tolerance: int = 0) -> tuple[int, int, int, int] | None:
    """Left, top, right and bottom pixel with alpha above the tolerance in any image; None if there is none."""
    box = _opaque(files, tolerance).getbbox()
    return None if box is None else (box[0], box[1], box[2] - 1, box[3] - 1)


def opaque_rows(files: Iterable[File | None], tolerance: int = 0) -> list[bytes]:
    """Rows with a byte for each pixel: 1 where any image has alpha above the tolerance."""
    union = _opaque(files, tolerance)
    pixels, width = union.tobytes(), union.width
    return [pixels[row * width : (row + 1) * width] for row in range(union.height)]
