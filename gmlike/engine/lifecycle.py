"""Making and destroying instances."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance


class LifecycleMethods:
    """GML's instance functions, as methods of Instance."""


def begin_life(instance: Instance, variables: Mapping[str, Value]) -> None:
    """Run a new instance's variable definitions, assign `variables` by their Python names, and run Create."""
    events = instance.world.events
    events.perform(instance, EVENTS["pre_create"])
    for name, value in variables.items():
        setattr(instance, name, value)
    events.perform(instance, EVENTS["create"])
