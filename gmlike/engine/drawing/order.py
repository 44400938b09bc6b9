"""Which instances are drawn, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World
    from gmlike.values import Handle


def _oldest_first(instance: Instance) -> tuple[float, int]:
    return -instance.depth, instance.__layer_order__ if instance.__placed__ else instance.__id__


def _newest_first(instance: Instance) -> tuple[float, int]:
    # A layer starts with the room's own instances in order. Each instance created later is drawn under all of them.
    return -instance.depth, instance.__layer_order__ if instance.__placed__ else -instance.__id__


def draw_rank(world: World) -> Callable[[Instance], tuple[float, int]]:
    """The key that sorts instances from the bottom up: highest depth first, and then by place on the layer."""
    return _newest_first if world.rules.new_instances_draw_first else _oldest_first


def hidden_layers(world: World) -> set[Handle]:
    """The layers whose instances are not drawn."""
    return {layer.handle for layer in world.layers.by_number.values() if not layer.visible}


def shown(world: World, instances: Iterable[Instance]) -> Iterator[Instance]:
    """The instances that are visible and are not on a hidden layer."""
    if hidden := hidden_layers(world):
        return (instance for instance in instances if instance.visible and instance.layer not in hidden)
    return (instance for instance in instances if instance.visible)
