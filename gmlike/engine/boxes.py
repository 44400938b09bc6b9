"""An instance's bounding box, and the body that it collides with."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from gmlike.assets import Sprite
from gmlike.geometry.bodies import Body, Outline
from gmlike.geometry.boxes import Box

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.roster import Blueprint


def outline_of(instance: Instance) -> Outline | None:
    """The outline of an instance's mask, or else of its sprite; None if it has neither."""
    outlines = instance.world.space.outlines
    return outlines[instance.mask_index] or outlines[instance.sprite_index]


def box_of(instance: Instance) -> Box:
    """Left, top, right and bottom of an instance's box, as `bbox_left` and the rest give them."""
    state = instance.__dict__
    box: Box | None = state["__box__"]
    if box is None:
        space, x, y = instance.world.space, state["x"], state["y"]
        if outline := space.outlines[state["mask_index"]] or space.outlines[state["sprite_index"]]:
            box = outline.box(x, y, state["image_xscale"], state["image_yscale"], state["image_angle"], space.legacy)
        else:
            box = x, y, x, y
        state["__box__"] = box
    return box


def body_at(instance: Instance, outline: Outline, box: Box, x: float, y: float, exact: bool = True) -> Body:
    """An instance's body at a position where it has this box. Only an `exact` one has a precise mask."""
    precise = exact and not (outline.plain or outline.rotates)
    mask = instance.world.space.masks.get(outline.sprite, instance.image_index) if precise else None
    return Body(outline, mask, box, x, y, instance.image_xscale, instance.image_yscale, instance.image_angle)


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

    # Left, top, right and bottom, or None since something that they depend on was written.
    __box__: Box | None
    # The object that the spatial index takes it for, which lags behind `instance_change`.
    __filed_as__: Blueprint | None = None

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
