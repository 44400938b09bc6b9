"""Helpers for all actions: the Relative tick box, the comparison menu, and calling other built-ins by name."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.library.arguments import as_routine
from gmlike.library.registry import BuiltinVariable, builtin, registry, variable
from gmlike.values import Value, at_least, at_most, equal, greater, less


@dataclass
class ActionState:
    """Whether the running action has Relative ticked."""

    world: World
    relative: bool = False


@builtin
def action_set_relative(world: World, relative: bool) -> None:
    """Set the Relative tick box for the actions that follow, so that they add to a value instead of replacing it."""
    world.part(ActionState).relative = relative


@variable
def argument_relative(world: World) -> bool:
    """Whether the running action has Relative ticked."""
    return world.part(ActionState).relative


@contextmanager
def without_relative(world: World) -> Iterator[None]:
    """Turn Relative off for a while, so that events triggered by an action do not inherit it."""
    state = world.part(ActionState)
    before, state.relative = state.relative, False
    try:
        yield
    finally:
        state.relative = before


def apply_relative(world: World, current: float, value: float) -> float:
    """The value, added to the current one if the action is relative."""
    return current + value if argument_relative(world) else value


def relative_point(self: Instance, x: float, y: float) -> tuple[float, float]:
    """A position in the room, measured from the instance if the action is relative."""
    return apply_relative(self.world, self.x, x), apply_relative(self.world, self.y, y)


def round_even(number: float) -> float:
    """Round to the nearest whole number, with halves going to the even one. Infinity and NaN are unchanged."""
    return float(round(number)) if math.isfinite(number) else number


def apply_comparison(a: Value, b: Value, operation: int, epsilon: float = 0) -> bool:
    """Apply the comparison chosen in an action's menu: 0 equal, 1 less, 2 greater, 3 at most, 4 at least."""
    return {1: less, 2: greater, 3: at_most, 4: at_least}.get(operation, equal)(a, b, epsilon)


def call_builtin(self: Scope, name: str, *arguments: Value) -> Value:
    """Call a built-in function by its GML name."""
    if (entry := registry().functions.get(name)) is None:
        raise FatalError(f"this action needs {name}, which gmlike does not have")
    return as_routine(entry)(self, *arguments)


def _global(name: str) -> BuiltinVariable:
    if (entry := registry().variables.get(name)) is None:
        raise FatalError(f"this action needs {name}, which gmlike does not have")
    return entry


def read_global(world: World, name: str) -> Value:
    """The value of a built-in global variable."""
    return _global(name).reader.function(world)


def write_global(world: World, name: str, value: Value) -> None:
    """Assign to a built-in global variable."""
    if (write := _global(name).writer) is None:
        raise FatalError(f"this action needs to change {name}, which gmlike cannot do")
    with without_relative(world):
        write.function(world, value)
