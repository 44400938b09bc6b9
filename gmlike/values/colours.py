"""Arithmetic on GML's colours, which are numbers with red in the lowest byte."""

from __future__ import annotations


def channels(colour: int) -> tuple[int, int, int]:
    """The red, the green and the blue, each from 0 to 255."""
    return colour & 255, colour >> 8 & 255, colour >> 16 & 255


def tinted(colour: int, tint: int) -> int:
    """Multiply two colours, channel by channel, rounding down."""
    if tint == 0xFFFFFF:  # Nearly always.
        return colour & 0xFFFFFF
    return sum((colour >> shift & 255) * (tint >> shift & 255) // 255 << shift for shift in (0, 8, 16))
