"""Deactivating and activating instances."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.collisions.spaces import ALL_SPACES, chosen_space
from gmlike.engine.scenery.depth import instances_on
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import Target, find_instance, find_object, object_by_name, select
from gmlike.values import ALL, Handle
from gmlike.values.aliases import AsBool
from gmlike.values.work import VISIT, metered, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance


def _in_space(scope: Scope, instances: Iterable[Instance], space: float | None) -> list[Instance]:
    number = chosen_space(scope, space)
    return [instance for instance in instances if number == ALL_SPACES or instance.__space__ == number]


def _activate(scope: Scope, instances: Iterable[Instance], space: float | None = None) -> None:
    for instance in _in_space(scope, instances, space):
        scope.world.roster.activate(instance)


def _deactivate(
    scope: Scope, instances: Iterable[Instance], space: float | None = None, *, notme: AsBool = False
) -> None:
    for instance in _in_space(scope, instances, space):
        if not (notme and instance is scope):
            scope.world.roster.deactivate(instance)


def _touches(instance: Instance, left: float, top: float, width: float, height: float) -> bool:
    """Whether the instance's box overlaps or touches a region, whose last pixel is at `left + width - 1`."""
    x1, y1, x2, y2 = instance.__box__ or box_of(instance)
    return not (x2 < left or x1 > left + width - 1.0 or y2 < top or y1 > top + height - 1.0)


def instance_activate_all(self: Scope, collision_space: float | None = None) -> None:
    """Activate every deactivated instance."""
    _activate(self, self.world.roster.deactivated, collision_space)


def instance_activate_object(self: Scope, obj: Target, collision_space: float | None = None) -> None:
    """Activate an instance, or those of an object and its children."""
    deactivated = self.world.roster.deactivated
    if (cls := find_object(self.world, obj) or object_by_name(self.world, obj)) is not None:
        spend(len(deactivated), VISIT)
        name = cls.__asset_name__
        chosen = [instance for instance in deactivated if name in instance.__blueprint__.names]
        _activate(self, chosen, collision_space)
    elif obj == ALL:
        _activate(self, deactivated, collision_space)
    else:
        instance = find_instance(self, obj)
        _activate(self, select(self, obj) if instance is None else [instance], collision_space)


def instance_activate_region(
    self: Scope,
    left: float,
    top: float,
    width: float,
    height: float,
    inside: AsBool,
    collision_space: float | None = None,
) -> None:
    """Activate the instances whose boxes touch a region, or those whose boxes do not."""
    _activate(
        self,
        (i for i in metered(self.world.roster.deactivated) if _touches(i, left, top, width, height) == bool(inside)),
        collision_space,
    )


def instance_activate_layer(self: Scope, layer_id: str | Handle | float) -> None:
    """Activate a layer's instances."""
    if layer := self.world.layers.find(layer_id):
        _activate(self, instances_on(self.world, layer), ALL_SPACES)


def instance_deactivate_all(self: Scope, notme: AsBool, collision_space: float | None = None) -> None:
    """Deactivate every instance; with `notme`, all but this one."""
    _deactivate(self, self.world.roster.active, collision_space, notme=notme)


def instance_deactivate_object(self: Scope, obj: Target, collision_space: float | None = None) -> None:
    """Deactivate an instance, or those of an object and its children."""
    _deactivate(self, select(self, obj), collision_space)


def instance_deactivate_region(
    self: Scope, left: float, top: float, width: float, height: float, inside: AsBool, notme: AsBool,
    collision_space: float | None = None,
) -> None:  # fmt: skip
    """Deactivate the instances whose boxes touch a region, or those whose boxes do not."""
    chosen = (i for i in metered(self.world.roster.active) if _touches(i, left, top, width, height) == bool(inside))
    _deactivate(self, chosen, collision_space, notme=notme)


def instance_deactivate_layer(self: Scope, layer: str | Handle | float) -> None:
    """Deactivate a layer's instances."""
    if found := self.world.layers.find(layer):
        _deactivate(self, instances_on(self.world, found), ALL_SPACES)
