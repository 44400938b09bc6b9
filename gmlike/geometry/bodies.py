"""Outline, a sprite's collision rectangle; and Body, an outline at a position, scale and angle in the room."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gmlike.assets import Sprite
from gmlike.geometry.boxes import Box, box_from_corners, legacy_box, rotated_box
from gmlike.geometry.masks import Mask

if TYPE_CHECKING:
    from gmlike.geometry.upright import UprightBody


@dataclass(frozen=True, slots=True)
class Outline:
    """What collisions need to know about a sprite, computed once."""

    sprite: Sprite
    # The mask's rectangle, measured from the sprite's origin.
    left: float
    top: float
    width: float
    height: float
    # `plain`: the mask is the axis-aligned bounding box, even when the instance is rotated. `rotates`: it is a rotated
    # rectangle. With neither, it is a pixel mask. `sliced`: nine-slicing decides how it scales.
    plain: bool
    rotates: bool
    sliced: bool
    # Whether its bounding box follows the rule `nine_slice_box_is_short`.
    short: bool

    @classmethod
    def of(cls, sprite: Sprite, nine_slice_box_is_short: bool = False) -> Outline:
        """The outline of a sprite."""
        left, top, right, bottom = map(float, sprite.bounds)
        return cls(
            sprite, left - sprite.origin[0], top - sprite.origin[1], right + 1 - left, bottom + 1 - top,
            plain=sprite.mask == "rectangle", rotates=sprite.mask == "rotated_rectangle",
            sliced=sprite.nine_slice is not None and sprite.bounds != (0, 0, sprite.width - 1, sprite.height - 1),
            short=nine_slice_box_is_short and sprite.nine_slice is not None,
        )  # fmt: skip

    def scaled(self, xscale: float, yscale: float) -> Box:
        """The scaled rectangle's top-left and bottom-right corners from the origin, not reordered after a flip."""
        sprite, slices = self.sprite, self.sprite.nine_slice
        if self.sliced and slices:
            first_u, first_v, last_u, last_v = sprite.bounds
            across = sprite.width, slices.left, slices.right, sprite.origin[0], xscale
            down = sprite.height, slices.top, slices.bottom, sprite.origin[1], yscale
            return (
                _sliced(first_u, *across), _sliced(first_v, *down),
                _sliced(last_u + 1, *across), _sliced(last_v + 1, *down),
            )  # fmt: skip
        if self.short:
            # The same rectangle as below, but the origin is scaled apart, which can change the last bit.
            u, v = xscale * sprite.origin[0], yscale * sprite.origin[1]
            return 0.0 - u, 0.0 - v, xscale * self.width - u, yscale * self.height - v
        left, top = self.left, self.top
        return xscale * left, yscale * top, xscale * (left + self.width), yscale * (top + self.height)

    def box(self, x: float, y: float, xscale: float, yscale: float, angle: float, legacy: bool) -> Box:
        """The bounding box of an instance with this mask."""
        if self.short and not (legacy and angle):
            # The pixel comes off after a flip and before a rotation. Legacy mode does not round such a box.
            x1, y1, x2, y2 = box_from_corners(*self.scaled(xscale, yscale))
            x2, y2 = x2 - 1, y2 - 1
            return rotated_box(x, y, (x1, y1, x2, y2), angle, legacy) if angle else (x + x1, y + y1, x + x2, y + y2)
        if angle:
            return rotated_box(x, y, self.scaled(xscale, yscale), angle, legacy)
        if self.sliced:
            x1, y1, x2, y2 = self.scaled(xscale, yscale)
            return (
                legacy_box(x + x1, y + y1, x2 - x1, y2 - y1)
                if legacy
                else box_from_corners(x + x1, y + y1, x + x2, y + y2)
            )
        left, top = x + xscale * self.left, y + yscale * self.top
        if legacy:
            return legacy_box(left, top, xscale * self.width, yscale * self.height)
        right, bottom = left + xscale * self.width, top + yscale * self.height
        if right < left:
            left, right = right, left
        return (left, bottom, right, top) if bottom < top else (left, top, right, bottom)


def _sliced(edge: float, size: float, before: float, after: float, origin: float, scale: float) -> float:
    """Where an edge of a nine-sliced sprite lies from the origin. Only the part between the two margins stretches."""
    full = size * abs(scale)
    middle = max(full - before - after, 0)
    if edge >= size - after and edge > before:
        edge = before + middle + (edge - (size - after))
    elif edge > before:
        edge = before + middle * ((edge - before) / (size - after - before))
    offset = min(edge, full) - origin * abs(scale)
    return -offset if scale < 0 else offset


@dataclass(slots=True)
class Body:
    """An outline at a position, scale and angle, which never change. Only a precise one has a `mask`."""

    outline: Outline
    mask: Mask | None
    box: Box
    x: float
    y: float
    xscale: float
    yscale: float
    angle: float
    # Made on first use. It depends on the options, which are the same throughout a World.
    upright: UprightBody | None = field(default=None, compare=False, repr=False)
