"""An instance's `depth` and `layer`, each of which changes the other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.scenery.layers import ROOM, LiveLayer
from gmlike.engine.variables import Real, Variable, mark_for_redraw
from gmlike.values import Handle, to_int
from gmlike.values.work import VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

# What `layer` holds for an instance that has only a depth.
NO_LAYER = -1


def put_on_layer(instance: Instance, layer: LiveLayer) -> None:
    """Move an instance to a layer, and so to that layer's depth."""
    instance.__dict__.update(layer=layer.handle, depth=instance.world.narrow(float(layer.depth)))
    instance.world.roster.by_depth.clear()
    if layer.space != instance.__space__:
        instance.__space__ = layer.space
    mark_for_redraw(instance)


def instances_on(world: World, layer: LiveLayer) -> list[Instance]:
    """A layer's instances, active or not."""
    spend(len(world.roster.by_id), 2 * VISIT)
    return [
        instance for instance in (*world.roster.active, *world.roster.deactivated) if instance.layer == layer.handle
    ]


class Depth(Real):
    """`depth`. Changing it takes the instance off its layer, unless that is a UI layer."""

    def __set__(self, instance: Instance, value: float) -> None:
        state, depth = instance.__dict__, self.stored(instance, value)
        if isinstance(state["layer"], Handle) and to_int(depth) != to_int(state["depth"]):
            if instance.__space__:
                behaviour = "The instance stays on its layer, where it is drawn over what has a higher elementOrder."
                instance.world.console.stand_in("setting depth on a UI layer", behaviour)
            else:
                state["layer"] = NO_LAYER
        if depth != state["depth"]:
            instance.world.roster.by_depth.clear()
        state["depth"] = depth
        mark_for_redraw(instance)


class LayerSlot(Variable[Handle | int]):
    """`layer`: a layer's handle, or -1."""

    def __set__(self, instance: Instance, value: Handle | float | str) -> None:
        if value == NO_LAYER:
            instance.__dict__[self.name] = NO_LAYER
            if instance.__space__:
                instance.__space__ = ROOM
            mark_for_redraw(instance)
        else:
            put_on_layer(instance, instance.world.layers.get(value))
