"""Built-in instance variables whose writes have effects.

These descriptors have no `__get__`, so a read goes straight to the instance's dictionary at the speed of a plain
attribute, and only a write runs code.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

from gmlike.assets import Sprite
from gmlike.errors import GameError
from gmlike.values import Reference, Value, describe, to_real, truthy

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance

T = TypeVar("T")

# What `sprite_index` and `mask_index` hold when there is no sprite.
NO_SPRITE = -1


def number_for(name: str, value: Value) -> float:
    """A value that is given to a built-in variable, as a number."""
    try:
        return to_real(value)
    except GameError:
        raise GameError(f"{name} must be a number, not {describe(value)}") from None


class Variable(Generic[T]):
    """A built-in variable that every instance starts with."""

    def __init__(self, default: T) -> None:
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, instance: Instance, value: T) -> None:
        instance.__dict__[self.name] = value

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type | None = None) -> T: ...


class Real(Variable[float]):
    """A number, which the Windows runner keeps in 32 bits."""

    def __set__(self, instance: Instance, value: float) -> None:
        instance.__dict__[self.name] = self.stored(instance, value)

    def stored(self, instance: Instance, value: Value) -> float:
        """A value converted as this variable stores it."""
        number = value if value.__class__ is float else number_for(self.name, value)
        world = instance.world
        return world.narrow(number) if world.single_precision else number


class Previous(Real):
    """`xprevious` or `yprevious`. A step updates these only for instances in `world.moved`."""

    def __set__(self, instance: Instance, value: float) -> None:
        instance.__dict__[self.name] = self.stored(instance, value)
        instance.world.moved[instance] = None


class Position(Real):
    """`x` or `y`."""

    def __set__(self, instance: Instance, value: float) -> None:
        world = instance.world
        if value.__class__ is not float:
            value = number_for(self.name, value)
        if world.single_precision:
            # `World.narrow`, without the call.
            single = world.single
            single[0] = value
            value = single[0]
        state = instance.__dict__
        # 0.0 == -0.0, so always store a zero to keep its sign.
        if value != state[self.name] or not value:
            state[self.name] = value
            state["__box__"] = world.moved[instance] = None
            if instance.__indexed_as__:
                world.stale_boxes[instance] = None


def mark_for_redraw(instance: Instance) -> None:
    """Tell the window, if there is one, that an instance may look different."""
    if (needs_redraw := instance.world.needs_redraw) is not None:
        needs_redraw[instance] = None


class Tint(Real):
    """`image_alpha` or `image_blend`."""

    def __set__(self, instance: Instance, value: float) -> None:
        instance.__dict__[self.name] = self.stored(instance, value)
        mark_for_redraw(instance)


def _invalidate_box(instance: Instance) -> None:
    mark_for_redraw(instance)
    instance.__box__ = instance.__extent__ = None
    if instance.__indexed_as__:
        instance.world.stale_boxes[instance] = None


class Transform(Real):
    """`image_xscale`, `image_yscale` or `image_angle`, which change the bounding box."""

    def __set__(self, instance: Instance, value: float) -> None:
        value, state = self.stored(instance, value), instance.__dict__
        before, state[self.name] = state[self.name], value
        if value != before or not value:
            _invalidate_box(instance)


class SpriteSlot(Variable[Sprite | int]):
    """A sprite, or -1 for none. It may be set by number."""

    def __set__(self, instance: Instance, value: Sprite | float | None) -> None:
        none = value is None or (isinstance(value, (int, float)) and value < 0)
        sprite = NO_SPRITE if none else instance.world.catalog.get(Sprite, value)
        if sprite is not instance.__dict__[self.name]:
            instance.__dict__[self.name] = sprite
            _invalidate_box(instance)


class Flag(Variable[bool]):
    """True or false, by GML's rule."""

    def __set__(self, instance: Instance, value: float | Reference) -> None:
        instance.__dict__[self.name] = truthy(value)


class Visibility(Flag):
    """`visible`."""

    def __set__(self, instance: Instance, value: float | Reference) -> None:
        instance.__dict__[self.name] = truthy(value)
        mark_for_redraw(instance)
