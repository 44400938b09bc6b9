"""Debug messages and probes."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.values import Value, to_text


@builtin
def show_debug_message(world: World, value: Value) -> None:
    """Print a line."""
    world.console.output(to_text(value, world.profile.windows))


@builtin
def probe(world: World, *values: Value) -> None:
    """Put values into the trace. This one is gmlike's own, and a game's function of the same name replaces it."""
    if world.console.on_probe:
        world.console.on_probe(values)
