"""Placeholders for sprites with no image: the shape of the mask, in a colour chosen for that sprite."""

from __future__ import annotations

import zlib
from collections.abc import Iterable

from PIL import Image, ImageChops, ImageDraw, ImageOps

from gmlike.assets import Sprite
from gmlike.painting.quads import mix

# Okabe and Ito's palette, which is distinguishable under all common colour blindness. Red is the lowest byte.
PALETTE = (0xE9B456, 0x009FE6, 0x739E00, 0xA779CC, 0x42E4F0, 0xB27200, 0x005ED5)
TILE_COLOUR = 0x8C7C70
_MAX_SIDE = 1024


def edge_of(colour: int) -> int:
    """The colour of a shape's edge: darker, unless the shape is dark already."""
    dark = max(colour & 255, colour >> 8 & 255, colour >> 16 & 255) < 96
    return mix(colour, 0xFFFFFF if dark else 0, 0.45)


class Palette:
    """Picks a colour by hashing the sprite's name, then moving on to the first of the least used colours."""

    def __init__(self, sprites: Iterable[Sprite]) -> None:
        self._chosen: dict[str | Sprite, int] = {}
        for sprite in sprites:
            if not any(sprite.images):
                self.colour(sprite)

    def colour(self, sprite: Sprite) -> int:
        """The sprite's own colour if it has one, or else the one picked for it."""
        if sprite.colour is not None:
            red, green, blue = sprite.colour
            return red | green << 8 | blue << 16
        if (key := sprite.name or sprite) not in self._chosen:
            first = zlib.crc32(sprite.name.encode(errors="replace")) % len(PALETTE)
            taken = list(self._chosen.values())
            self._chosen[key] = min(PALETTE[first:] + PALETTE[:first], key=taken.count)
        return self._chosen[key]


def is_box(sprite: Sprite) -> bool:
    """Whether the shape is a plain rectangle."""
    return sprite.pixels is None and sprite.mask not in ("ellipse", "diamond")


def shape_image(sprite: Sprite, colour: int) -> tuple[Image.Image, float]:
    """An outlined image of a sprite's mask, and its density in texels per sprite pixel."""
    density = min(_MAX_SIDE / max(sprite.width, sprite.height, 1), 1)
    solid = Image.new("L", (max(round(sprite.width * density), 1), max(round(sprite.height * density), 1)))
    left, top, right, bottom = box = [edge * density for edge in sprite.bounds]
    pen = ImageDraw.Draw(solid)
    if sprite.pixels is not None:
        for line, row in enumerate(sprite.pixels):
            pen.point([(x * density, line * density) for x, mark in enumerate(row) if mark == "#"], 255)
    elif right >= left and bottom >= top:
        if sprite.mask == "diamond":
            x, y = (left + right) / 2, (top + bottom) / 2
            pen.polygon([(x, top), (right, y), (x, bottom), (left, y)], 255)
        else:
            (pen.ellipse if sprite.mask == "ellipse" else pen.rectangle)(box, 255)
    inside = framed = ImageOps.expand(solid, 1)
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        inside = ImageChops.darker(inside, ImageChops.offset(framed, across, down))
    image = Image.new("RGBA", solid.size)
    image.paste(_opaque(edge_of(colour)), mask=solid)
    image.paste(_opaque(colour), mask=ImageOps.crop(inside, 1))
    return image, density


def _opaque(colour: int) -> tuple[int, int, int, int]:
    return colour & 255, colour >> 8 & 255, colour >> 16 & 255, 255
