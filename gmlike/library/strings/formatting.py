"""Making text out of values."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.values import Value, to_text


@builtin
def string(world: World, value: Value) -> str:
    """A value as text."""
    return to_text(value, world.profile.windows)
