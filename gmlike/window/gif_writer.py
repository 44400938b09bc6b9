"""Encodes a run as an animated GIF."""

from __future__ import annotations

import math
from functools import partial
from typing import Any

from PIL import GifImagePlugin, Image, ImageChops, ImageOps

MAX_FRAME_RATE = 20
# The palette's size. The next index is the transparent colour.
_COLOURS = 127
_EXACT_COLOURS = 12
# A GIF counts delays in hundredths of a second. Browsers slow down a frame that is shorter than two ticks.
_TICKS_PER_SECOND = 100
_LEAVE_IN_PLACE = 1


def steps_per_frame(speed: float) -> int:
    """The number of steps between two GIF frames, for a game that runs at `speed` steps per second."""
    return max(math.ceil(speed / MAX_FRAME_RATE), 1)


class GifWriter:
    """Encodes each frame as it arrives, as a difference from the previous one, so it holds little but the file."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._last: Image.Image | None = None
        self._seconds = 0.0

    def add(self, picture: Image.Image, seconds: float) -> None:
        """Add an RGB frame that lasts `seconds`. It is scaled and padded to the first frame's size if they differ."""
        if self._last is None:
            patch, corner = _quantized(picture), (0, 0)
            self._parts += GifImagePlugin.getheader(patch.copy(), info={"loop": 0, "optimize": False})[0]
        else:
            picture = picture if picture.size == self._last.size else ImageOps.pad(picture, self._last.size)
            patch, corner = _changes(self._last, picture)
        start, self._seconds, self._last = self._seconds, self._seconds + seconds, picture
        ticks = min(max(round(self._seconds * _TICKS_PER_SECOND) - round(start * _TICKS_PER_SECOND), 2), 0xFFFF)
        self._parts += GifImagePlugin.getdata(
            patch, corner, duration=ticks * 1000 // _TICKS_PER_SECOND, disposal=_LEAVE_IN_PLACE,
            include_color_table=True, transparency=_COLOURS,
        )  # fmt: skip

    def content(self) -> bytes:
        """The whole file."""
        return b"".join([*self._parts, b";"])


def _quantized(picture: Image.Image) -> Image.Image:
    reduced = picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette = reduced.getpalette() or []
    # Quantizing averages colours, and a flat background that came out slightly wrong would leave trails. So the
    # commonest colours are put back exactly.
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
    patch = _quantized(changed)
    patch.paste(_COLOURS, mask=unchanged)
    return patch, box[:2]
