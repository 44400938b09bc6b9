"""A run as an animated GIF."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from PIL import GifImagePlugin, Image, ImageChops, ImageOps

MOST_FRAMES_A_SECOND = 20
# The index after these is transparent.
_COLOURS = 127
_EXACT_COLOURS = 12
# Of a GIF's clock. Browsers slow down a frame that is shorter than two.
_TICKS_A_SECOND = 100
_LEAVE_IN_PLACE = 1


def steps_per_frame(speed: float) -> int:
    """How many steps go by between two frames of a game with this speed."""
    return max(math.ceil(speed / MOST_FRAMES_A_SECOND), 1)


class Film:
    """Each frame is packed at once, as the pixels that differ from the last, so memory is no more than the file."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._last: Image.Image | None = None
        self._seconds = 0.0

    def add(self, picture: Image.Image, seconds: float) -> None:
        """Show an RGB picture for so long. One of another size than the first is fitted to that."""
        if self._last is None:
            patch, corner = _reduced(picture), (0, 0)
            self._parts += GifImagePlugin.getheader(patch.copy(), info={"loop": 0, "optimize": False})[0]
        else:
            picture = picture if picture.size == self._last.size else ImageOps.pad(picture, self._last.size)
            patch, corner = _changes(self._last, picture)
        start, self._seconds, self._last = self._seconds, self._seconds + seconds, picture
        ticks = min(max(round(self._seconds * _TICKS_A_SECOND) - round(start * _TICKS_A_SECOND), 2), 0xFFFF)
        self._parts += GifImagePlugin.getdata(
            patch, corner, duration=ticks * 1000 // _TICKS_A_SECOND, disposal=_LEAVE_IN_PLACE,
            include_color_table=True, transparency=_COLOURS,
        )  # fmt: skip

    def content(self) -> bytes:
        """The whole file."""
        return b"".join([*self._parts, b";"])


def _reduced(picture: Image.Image) -> Image.Image:
    reduced = picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette = reduced.getpalette() or []
    # Quantizing averages, and a flat ground that came out a shade off would leave trails.
    entries = list(zip(palette[::3], palette[1::3], palette[2::3], strict=True))[:_COLOURS]
    counts: list[tuple[int, Any]] = list(picture.getcolors(picture.width * picture.height) or ())
    for _, colour in sorted(counts)[-_EXACT_COLOURS:]:
        index = entries.index(min(entries, key=partial(math.dist, colour)))
        palette[3 * index : 3 * index + 3] = colour
    reduced.putpalette(palette + [0] * (3 * (_COLOURS + 1) - len(palette)))
    return reduced


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    red, green, blue = ImageChops.difference(before, after).split()
    difference = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    box = difference.getbbox() or (0, 0, 1, 1)
    unchanged = difference.crop(box).point(lambda level: 0 if level else 255)
    changed = after.crop(box)
    changed.paste(0, mask=unchanged)
    patch = _reduced(changed)
    patch.paste(_COLOURS, mask=unchanged)
    return patch, box[:2]
