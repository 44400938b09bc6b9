"""Calculating and reading the layout of flex panels."""

from __future__ import annotations

import math
from dataclasses import dataclass

from gmlike.assets.ui_layers import CHOICES
from gmlike.engine.scenery.panels.layout import calculate_layout
from gmlike.engine.scenery.panels.nodes import Panels
from gmlike.engine.scenery.panels.styles import single
from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.accessors import struct_of
from gmlike.library.panels.styles import named
from gmlike.library.panels.trees import get_node
from gmlike.library.registry import builtin
from gmlike.values import Struct, Value, to_real
from gmlike.values.python_structs import viewed
from gmlike.values.structs import own_variables

_DIRECTIONS = CHOICES["direction"][1]
_SIDES = ("Left", "Top", "Right", "Bottom")


@dataclass
class GameMeasure:
    """A game's measure function, and whoever set it."""

    scope: Scope
    function: Value

    def __call__(self, width: float, width_mode: int, height: float, height_mode: int) -> tuple[float, float]:
        result = viewed(call(self.scope, self.function, width, float(width_mode), height, float(height_mode)))
        if not isinstance(result, Struct):
            raise GameError("a measure function must return a struct with a width or a height")
        members = own_variables(result)
        return to_real(members.get("width") or 0.0), to_real(members.get("height") or 0.0)


@builtin
def flexpanel_node_set_measure_function(self: Scope, node: Value, function: Value) -> None:
    """Give a node with no children a function that measures its content. Undefined removes it."""
    if (found := get_node(self.world, node)).children:
        raise ArgumentError(node, "a node that has no children")
    if function is not None:
        self.world.functions.get(function)
    found.measure = None if function is None else GameMeasure(self, function)


@builtin(effect="reads")
def flexpanel_node_get_measure_function(world: World, node: Value) -> Value:
    """The measure function that a node was given, or undefined."""
    return measure.function if isinstance(measure := get_node(world, node).measure, GameMeasure) else None


@builtin
def flexpanel_calculate_layout(
    self: Scope, root: Value, width: float | None, height: float | None, direction: int, dirty: bool = True
) -> None:
    """Lay out a node and all below it on a canvas. A size of undefined is no limit. All is measured afresh."""
    rtl = named(direction, _DIRECTIONS, "flexpanel_direction") == "rtl"
    calculate_layout(self.world, get_node(self.world, root), width, height, rtl)


@builtin(effect="reads", cost=8)
def flexpanel_node_layout_get_position(world: World, node: Value, relative: bool = True) -> Value:
    """A struct with a node's position, size, padding and margins from the last layout."""
    found = get_node(world, node)
    layout, (x, y) = found.layout, (0.0, 0.0) if relative else found.origin()
    return struct_of(
        world, left=layout.left + x, top=layout.top + y, width=layout.width, height=layout.height,
        bottom=layout.bottom + y, right=layout.right + x, hadOverflow=layout.had_overflow,
        direction=_DIRECTIONS.index(layout.direction),
        **{f"padding{side}": size for side, size in zip(_SIDES, layout.padding, strict=True)},
        **{f"margin{side}": size for side, size in zip(_SIDES, layout.margin, strict=True)},
    )  # fmt: skip


@builtin
def flexpanel_set_rounding_scale(world: World, scale_factor: float) -> None:
    """Round later layouts to multiples of 1 divided by this, or not at all if it is 0."""
    if not 0 <= single(scale_factor) < math.inf:
        raise ArgumentError(scale_factor, "a finite number that is 0 or more")
    world.part(Panels).rounding_scale = single(scale_factor)


@builtin(effect="reads")
def flexpanel_get_rounding_scale(world: World) -> float:
    """The scale to which layouts are rounded. It starts as 1."""
    return world.part(Panels).rounding_scale
