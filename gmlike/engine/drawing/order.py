"""Which instances are drawn, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World


def draw_rank(world: World) -> Callable[[Instance], tuple[float, int]]:
    """The key that sorts instances from the bottom up: by falling depth, and then by age."""
    return lambda instance: (-instance.depth, instance.__order__)


def shown(world: World, instances: Iterable[Instance]) -> Iterator[Instance]:
    """Those that are visible, on a layer that is."""
    return (instance for instance in instances if instance.visible)
