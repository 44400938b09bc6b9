"""Colours, which are numbers with red in the lowest byte: 0xBBGGRR."""

from __future__ import annotations

import math

from gmlike.engine.tables.random_numbers import low_32
from gmlike.engine.world import World
from gmlike.library.maths import clamp, floor, round_
from gmlike.library.registry import builtin, constants
from gmlike.values import to_int
from gmlike.values.colours import channels

_NAMED = {
    "c_aqua": 0xFFFF00, "c_black": 0x000000, "c_blue": 0xFF0000, "c_dkgray": 0x404040, "c_dkgrey": 0x404040,
    "c_fuchsia": 0xFF00FF, "c_gray": 0x808080, "c_grey": 0x808080, "c_green": 0x008000, "c_lime": 0x00FF00,
    "c_ltgray": 0xC0C0C0, "c_ltgrey": 0xC0C0C0, "c_maroon": 0x000080, "c_navy": 0x800000, "c_olive": 0x008080,
    "c_orange": 0x40A0FF, "c_purple": 0x800080, "c_red": 0x0000FF, "c_silver": 0xC0C0C0, "c_teal": 0x808000,
    "c_white": 0xFFFFFF, "c_yellow": 0x00FFFF,
}  # fmt: skip
constants({name: float(colour) for name, colour in _NAMED.items()})


@builtin("make_colour")
def make_colour_rgb(red: int, green: int, blue: int) -> int:
    """The colour with these amounts of red, green and blue, each from 0 to 255."""
    return low_32(red | green << 8 | blue << 16)


@builtin
def make_colour_hsv(hue: float, sat: float, val: float) -> int:
    """The colour with this hue, saturation and value, each from 0 to 255."""
    sixths = 0.0 if hue == 255 else hue * 360 / 255 / 60
    sector, saturation, high = floor(sixths), sat / 255, val / 255
    fraction = sixths - sector
    low, falling, rising = (high * (1 - saturation * weight) for weight in (1, fraction, 1 - fraction))
    by_sector: dict[float, tuple[float, float, float]] = {
        0: (high, rising, low),
        1: (falling, high, low),
        2: (low, high, rising),
        3: (low, falling, high),
        4: (rising, low, high),
    }
    # A hue outside 0 to 255 does not wrap around: it uses the last sector.
    channels = by_sector.get(sector, (high, low, falling))
    return make_colour_rgb(*(to_int(clamp(floor(channel * 255 + 0.5), 0, 255)) for channel in channels))


@builtin(effect="reads")
def merge_colour(world: World, col1: int, col2: int, amount: float) -> int:
    """Blend two colours: `amount` 0 gives the first and 1 the second. HTML5 truncates channels; Windows rounds them."""
    merged, rounds = 0, world.profile.windows
    for shift in (0, 8, 16):
        mixed = (col1 >> shift & 255) * (1 - amount) + (col2 >> shift & 255) * amount
        if math.isfinite(mixed):
            merged |= (int(round_(mixed) if rounds else mixed) & 255) << shift
    return merged


@builtin
def colour_get_red(col: int) -> int:
    """A colour's red, from 0 to 255."""
    return channels(col)[0]


@builtin
def colour_get_green(col: int) -> int:
    """A colour's green, from 0 to 255."""
    return channels(col)[1]


@builtin
def colour_get_blue(col: int) -> int:
    """A colour's blue, from 0 to 255."""
    return channels(col)[2]


@builtin
def colour_get_hue(col: int) -> float:
    """A colour's hue, from 0 to 255 and not rounded."""
    red, green, blue = fractions = [channel / 255 for channel in channels(col)]
    high, chroma = max(fractions), max(fractions) - min(fractions)
    if chroma == 0:
        return 0.0
    primary, offset = (0, green - blue) if red == high else (120, blue - red) if green == high else (240, red - green)
    return (primary + 60 * offset / chroma) % 360 * 255 / 360


@builtin
def colour_get_saturation(col: int) -> float:
    """A colour's saturation, from 0 to 255 and not rounded."""
    high, low = max(channels(col)) / 255, min(channels(col)) / 255
    return (high - low) / high * 255 if high else 0.0


@builtin(whole=True)
def colour_get_value(col: int) -> float:
    """A colour's brightness, from 0 to 255: its greatest channel."""
    return float(max(channels(col)))
