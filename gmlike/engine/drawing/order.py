"""Which instances are drawn, and in what order."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.scenery.layers import Layers
    from gmlike.engine.world import World
    from gmlike.values import Handle

_BELOW_EVERY_ID = -(2**62)
# The rank of an instance whose sequence does not show it.
UNDRAWN = (-math.inf, 0)


def _oldest_first(instance: Instance) -> tuple[float, int]:
    return -instance.depth, instance.__layer_order__ if instance.__placed__ else instance.__id__


def _newest_first(instance: Instance) -> tuple[float, int]:
    # A layer starts with the room's own instances in order. Each instance created later is drawn under all of them.
    return -instance.depth, instance.__layer_order__ if instance.__placed__ else -instance.__id__


def own_rank(world: World) -> Callable[[Instance], tuple[float, int]]:
    """The key that sorts instances from the bottom up: highest depth first, and then by place on the layer."""
    return _newest_first if world.rules.new_instances_draw_first else _oldest_first


def draw_rank(world: World) -> Callable[[Instance], tuple[float, int]]:
    """Like `own_rank`, but for the main Draw event, in which a sequence draws its instances in its tracks' order."""
    own, sequences = own_rank(world), world.hooks.sequences
    if sequences is None or not (ranks := sequences.ranks):
        return own
    return lambda instance: ranks.get(instance) or own(instance)


def sequence_rank(depth: float, position: int) -> tuple[float, int]:
    """The rank of a sequence's track: over the layer's other elements, and under its instances."""
    return -depth, _BELOW_EVERY_ID + position


def hidden_layers(layers: Layers) -> set[Handle]:
    """The layers whose instances are not drawn."""
    return {layer.handle for layer in layers.by_number.values() if not layer.visible}


def in_draw_order(
    instances: Sequence[Instance], rank: Callable[[Instance], tuple[float, int]]
) -> tuple[list[tuple[float, int]], list[Instance]]:
    """The ranks of those that are drawn, from the bottom up, and the instances in that order."""
    ranks = [*map(rank, instances)]
    positions = range(len(ranks)) if UNDRAWN not in ranks else [n for n, it in enumerate(ranks) if it != UNDRAWN]
    ordered = sorted(positions, key=ranks.__getitem__)
    return [ranks[n] for n in ordered], [instances[n] for n in ordered]
