"""A collision mask as it stands in the room."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from gmlike.assets import Sprite
from gmlike.geometry.boxes import Box, legacy_box, turned_box
from gmlike.geometry.masks import Mask


@dataclass(frozen=True, slots=True)
class Outline:
    """What collisions need to know of a sprite, worked out once."""

    sprite: Sprite
    # The mask's rectangle, measured from the sprite's origin.
    left: float
    top: float
    width: float
    height: float
    # A plain mask is its upright box, however the instance is turned.
    plain: bool
    rotates: bool

    @classmethod
    def of(cls, sprite: Sprite) -> Outline:
        """The outline of a sprite."""
        left, top, right, bottom = map(float, sprite.bounds)
        return cls(
            sprite, left - sprite.origin[0], top - sprite.origin[1], right + 1 - left, bottom + 1 - top,
            plain=sprite.mask == "rectangle", rotates=sprite.mask == "rotated_rectangle",
        )  # fmt: skip

    def scaled(self, xscale: float, yscale: float) -> Box:
        """The rectangle's first and last corner, measured from the origin. A flip leaves them in that order."""
        left, top = self.left, self.top
        return xscale * left, yscale * top, xscale * (left + self.width), yscale * (top + self.height)

    def box(self, x: float, y: float, xscale: float, yscale: float, angle: float, legacy: bool) -> Box:
        """The bounding box of an instance with this mask."""
        if angle:
            return turned_box(x, y, self.scaled(xscale, yscale), angle, legacy)
        left, top = x + xscale * self.left, y + yscale * self.top
        if legacy:
            return legacy_box(left, top, xscale * self.width, yscale * self.height)
        right, bottom = left + xscale * self.width, top + yscale * self.height
        if right < left:
            left, right = right, left
        return (left, bottom, right, top) if bottom < top else (left, top, right, bottom)


class Body(NamedTuple):
    """An outline at a position, scale and angle. Only a precise one has a `mask`."""

    outline: Outline
    mask: Mask | None
    box: Box
    x: float
    y: float
    xscale: float
    yscale: float
    angle: float
