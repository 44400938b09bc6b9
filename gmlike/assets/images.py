"""Reading image files. Pillow is imported only when one is opened."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from gmlike.assets.base import LFS_POINTER, File
from gmlike.errors import InputError, Place

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "GIF", "JPEG", "BMP")
# Twice the width and height of the largest texture page in common use.
MAX_PIXELS = 2**26


def open_image(file: File) -> Image:
    """An image file, decoded to RGBA."""
    import PIL.Image

    content, place = file.read(), Place(str(file))
    if content.startswith(LFS_POINTER):
        raise InputError("is a Git LFS pointer, not an image: run `git lfs pull` in the project", place)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = PIL.Image.open(io.BytesIO(content), formats=_FORMATS)
            _check_size(image.size, place)
            return image.convert("RGBA")
    except PIL.UnidentifiedImageError:
        raise InputError("is damaged, or is not a PNG, GIF, JPEG or BMP image", place) from None
    except PIL.Image.DecompressionBombError:
        raise _too_large(place) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"is a damaged image: {error}", place) from None


def image_size(file: File) -> tuple[int, int] | None:
    """An image's width and height, without decoding it; None if it cannot be read."""
    import PIL.Image

    try:
        with warnings.catch_warnings(action="ignore"):
            return PIL.Image.open(io.BytesIO(file.read()), formats=_FORMATS).size
    except (InputError, OSError, SyntaxError, ValueError, EOFError, PIL.Image.DecompressionBombError):
        return None


def _too_large(place: Place) -> InputError:
    return InputError(f"is too large an image: the limit is {MAX_PIXELS:,} pixels", place)


def _check_size(size: tuple[int, int], place: Place) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise _too_large(place)


def _opaque_mask(files: Iterable[File | None], tolerance: int) -> Image:
    """An image that is 1 wherever any of the files has alpha above the tolerance, and 0 elsewhere."""
    import PIL.Image

    union = PIL.Image.new("L", (0, 0))
    levels = [255 * (level > tolerance) for level in range(256)]
    for file in filter(None, files):
        alpha = open_image(file).getchannel("A")
        if (size := (max(union.width, alpha.width), max(union.height, alpha.height))) != union.size:
            _check_size(size, Place(str(file)))
            previous, union = union, PIL.Image.new("L", size)
            union.paste(previous)
        union.paste(1, (0, 0, *alpha.size), alpha.point(levels))
    return union


def opaque_bounds(files: Iterable[File | None], tolerance: int = 0) -> tuple[int, int, int, int] | None:
    """Left, top, right and bottom pixel with alpha above the tolerance in any image; None if there is none."""
    box = _opaque_mask(files, tolerance).getbbox()
    return None if box is None else (box[0], box[1], box[2] - 1, box[3] - 1)


def opaque_rows(files: Iterable[File | None], tolerance: int = 0) -> list[bytes]:
    """Rows with a byte for each pixel: 1 where any image has alpha above the tolerance."""
    union = _opaque_mask(files, tolerance)
    pixels, width = union.tobytes(), union.width
    return [pixels[row * width : (row + 1) * width] for row in range(union.height)]
