"""The outlines and precise masks of a World's sprites, each built on first use and then cached."""

from __future__ import annotations

from gmlike.assets import Sprite
from gmlike.assets.images import opaque_rows
from gmlike.errors import FatalError
from gmlike.geometry.bodies import Outline
from gmlike.geometry.masks import Mask, cropped_mask, diamond_mask, ellipse_mask
from gmlike.rules import Rules
from gmlike.values import to_int

# A mask takes two bytes a pixel.
MAX_PIXELS = 2**26


class Outlines(dict[int, Outline]):
    """Outlines by the `id` of their sprites, which they keep alive. A changed sprite would equal its original."""

    def __init__(self, rules: Rules) -> None:
        self.short = rules.nine_slice_box_is_short

    def of(self, sprite: Sprite) -> Outline:
        """A sprite's outline."""
        if (outline := self.get(id(sprite))) is None:
            _ = sprite.known_bounds
            outline = self[id(sprite)] = Outline.of(sprite, self.short)
        return outline


class Masks:
    """Precise masks by sprite and frame."""

    def __init__(self, rules: Rules) -> None:
        self._end_at_image = rules.masks_end_at_image
        # By the sprite's `id`. Each is kept with its sprite, so that no other gets that id.
        self._made: dict[tuple[int, int], tuple[Mask, Sprite]] = {}

    def get(self, sprite: Sprite, image_index: float) -> Mask:
        """The mask of a sprite whose kind is not a rectangle."""
        frame = to_int(image_index) % len(sprite.images) if sprite.mask == "precise_per_frame" and sprite.images else 0
        if (made := self._made.get((id(sprite), frame))) is None:
            made = self._made[id(sprite), frame] = _make(sprite, frame, self._end_at_image), sprite
        return made[0]


def _make(sprite: Sprite, frame: int, end_at_image: bool) -> Mask:
    left, top, right, bottom = bounds = sprite.bounds
    name = f"the sprite {sprite.name}" if sprite.name else "a sprite"
    if max(right - left + 1, 1) * max(bottom - top + 1, 1) > MAX_PIXELS:
        raise FatalError(f"{name} has too large a box for a mask of the kind '{sprite.mask}'")
    in_image = max(left, 0), max(top, 0), min(right, sprite.width - 1), min(bottom, sprite.height - 1)
    part = in_image if end_at_image else bounds
    if sprite.mask == "ellipse":
        return ellipse_mask(bounds, part)
    if sprite.mask == "diamond":
        return diamond_mask(bounds, part)
    if sprite.pixels is not None:
        return cropped_mask(part, [bytes([pixel == "#" for pixel in row]) for row in sprite.pixels])
    if sprite.image_type != "bitmap":
        raise sprite.unsupported("precise mask")
    files = sprite.images[frame : frame + 1] if sprite.mask == "precise_per_frame" else sprite.images
    if not files or None in files:
        raise FatalError(f"{name} has a precise mask, but an image that it is made from is missing")
    return cropped_mask(part, opaque_rows(files, sprite.tolerance))
