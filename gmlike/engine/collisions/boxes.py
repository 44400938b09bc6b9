"""An instance's bounding box, and the body that it collides with."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias, cast

from gmlike.assets import Sprite
from gmlike.geometry.bodies import Body, Outline
from gmlike.geometry.boxes import ROUNDER, Box

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.population.blueprints import Blueprint

# All that a bounding box depends on besides x and y, cached on the instance:
#     (outline, is_upright, legacy, left, top, width, height)
# The last four are the mask's rectangle at the instance's scale. They are used only if `is_upright`, which means no
# rotation and no nine-slicing. It is a bare tuple because every query unpacks it, and a NamedTuple unpacks more slowly.
Extent: TypeAlias = tuple[Outline | None, bool, bool, float, float, float, float]


def measure_extent(instance: Instance) -> Extent:
    """Compute and cache an instance's `__extent__`."""
    spatial_index, xscale, yscale = instance.world.spatial_index, instance.image_xscale, instance.image_yscale
    sprite = instance.mask_index if isinstance(instance.mask_index, Sprite) else instance.sprite_index
    outline = spatial_index.outlines.of(sprite) if isinstance(sprite, Sprite) else None
    if outline is None or outline.sliced or outline.short or instance.image_angle:
        extent: Extent = outline, False, spatial_index.legacy, 0.0, 0.0, 0.0, 0.0
    else:
        corner = xscale * outline.left, yscale * outline.top
        extent = outline, True, spatial_index.legacy, *corner, xscale * outline.width, yscale * outline.height
        if xscale == yscale == 1.0:
            extent = spatial_index.unscaled_extents.setdefault(id(sprite), extent)
    instance.__extent__ = extent
    return extent


def outline_of(instance: Instance) -> Outline | None:
    """The outline of an instance's mask, or else of its sprite; None if it has neither."""
    return (instance.__extent__ or measure_extent(instance))[0]


def box_at(instance: Instance, x: float, y: float) -> Box:
    """The box that an instance would have at a position. It is `Outline.box`, sped up by the cached extent."""
    outline, is_upright, legacy, left, top, width, height = instance.__extent__ or measure_extent(instance)
    if not is_upright:
        if outline is None:
            return x, y, x, y
        return outline.box(x, y, instance.image_xscale, instance.image_yscale, instance.image_angle, legacy)
    left, top = x + left, y + top
    if legacy:
        # `geometry.boxes.nearest`, inlined.
        left, top = left + ROUNDER - ROUNDER, top + ROUNDER - ROUNDER
        right, bottom = left + width + ROUNDER - ROUNDER, top + height + ROUNDER - ROUNDER
    else:
        right, bottom = left + width, top + height
    if right < left:
        left, right = right, left
    if bottom < top:
        top, bottom = bottom, top
    return (left, top, right - 1.0, bottom - 1.0) if legacy else (left, top, right, bottom)


def box_of(instance: Instance) -> Box:
    """Left, top, right and bottom of an instance's box, as `bbox_left` and the rest give them."""
    if (box := instance.__box__) is None:
        box = instance.__box__ = box_at(instance, instance.x, instance.y)
    return box


def body_at(instance: Instance, outline: Outline, box: Box, x: float, y: float, exact: bool = True) -> Body:
    """An instance's body at (x, y), where `box` is its box there. Without `exact`, a precise mask is left out."""
    precise = exact and not (outline.plain or outline.rotates)
    # Each box is a new tuple, so this very one means that nothing has changed but the frame.
    if (body := instance.__body__) is not None and body.box is box and (body.mask is not None) is precise:
        return body
    mask = instance.world.spatial_index.masks.get(outline.sprite, instance.image_index) if precise else None
    body = Body(outline, mask, box, x, y, instance.image_xscale, instance.image_yscale, instance.image_angle)
    if not (precise and outline.sprite.mask == "precise_per_frame"):
        instance.__body__ = body
    return body


def body_of(instance: Instance, exact: bool = True) -> Body | None:
    """An instance's body where it stands; None if it has no mask."""
    outline = outline_of(instance)
    return body_at(instance, outline, box_of(instance), instance.x, instance.y, exact) if outline else None


def _scaled_sprite(variables: BoxVariables) -> tuple[float, float, float, float]:
    """The sprite's width, height and origin, at the instance's scale."""
    instance = cast("Instance", variables)
    if not isinstance(sprite := instance.sprite_index, Sprite):
        return 0.0, 0.0, 0.0, 0.0
    xscale, yscale = instance.image_xscale, instance.image_yscale
    return sprite.width * xscale, sprite.height * yscale, sprite.origin[0] * xscale, sprite.origin[1] * yscale


class BoxVariables:
    """The read-only variables that follow from an instance's mask, position, scale and angle."""

    # Caches. Writing a variable that one of them depends on resets it to None.
    __box__: Box | None = None
    __extent__: Extent | None = None
    # The last result of `body_at`.
    __body__: Body | None = None
    # The object that it is indexed under, which lags behind `instance_change`. None if it is in no spatial index.
    __indexed_as__: Blueprint | None = None
    # How much further it may `drift` before the index must hear of it. 0 if it never has, and is indexed exactly.
    __leeway__ = 0.0

    @property
    def bbox_left(self) -> float:
        """The left edge of the bounding box."""
        return (self.__box__ or box_of(cast("Instance", self)))[0]

    @property
    def bbox_top(self) -> float:
        """The top edge of the bounding box."""
        return (self.__box__ or box_of(cast("Instance", self)))[1]

    @property
    def bbox_right(self) -> float:
        """The right edge of the bounding box; in legacy mode, its last column of pixels."""
        return (self.__box__ or box_of(cast("Instance", self)))[2]

    @property
    def bbox_bottom(self) -> float:
        """The bottom edge of the bounding box; in legacy mode, its last row of pixels."""
        return (self.__box__ or box_of(cast("Instance", self)))[3]

    @property
    def sprite_width(self) -> float:
        """The sprite's width times `image_xscale`, so negative when flipped."""
        return _scaled_sprite(self)[0]

    @property
    def sprite_height(self) -> float:
        """The sprite's height times `image_yscale`, so negative when flipped."""
        return _scaled_sprite(self)[1]

    @property
    def sprite_xoffset(self) -> float:
        """The x of the sprite's origin times `image_xscale`."""
        return _scaled_sprite(self)[2]

    @property
    def sprite_yoffset(self) -> float:
        """The y of the sprite's origin times `image_yscale`."""
        return _scaled_sprite(self)[3]
