"""The collision queries that a game makes: where, with what result, and from which line.

Calls are intercepted with `sys.setprofile`, so the query functions need no logging code and cost nothing extra while
the debugger is closed.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from gmlike.engine.collisions.boxes import body_at, box_at, outline_of
from gmlike.engine.host.error_reports import is_game_code, locate
from gmlike.engine.instance import Instance
from gmlike.errors import GameError, Place
from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import Box
from gmlike.library.registry import registry
from gmlike.values import NOONE, Value

Shape = Literal["mask", "point", "line", "rectangle", "ellipse"]
# Further queries from the same instance in one step are counted, but not stored.
MAX_PER_INSTANCE = 200

# These also have a `_list` form.
_LISTABLE = {
    "instance_place": "mask", "instance_position": "point", "collision_point": "point", "collision_line": "line",
    "collision_rectangle": "rectangle", "collision_ellipse": "ellipse", "collision_circle": "circle",
}  # fmt: skip
# The shape that each query tests, by the built-in's GML name.
_SHAPES: dict[str, Any] = {
    **_LISTABLE,
    **{f"{name}_list": shape for name, shape in _LISTABLE.items()},
    **dict.fromkeys(("place_meeting", "place_empty", "place_free"), "mask"),
    **dict.fromkeys(("position_meeting", "position_empty", "tilemap_get_at_pixel"), "point"),
}
_TRUE_FOR_A_MISS = ("place_empty", "place_free", "position_empty")


@functools.cache
def logged_functions() -> dict[int, str]:
    """Each query's GML name, by the `id` of its function's code object.

    The key is the id because code objects compare by content, and are slow to hash in a hook that sees every call.
    """
    return {id(registry().functions[name].function.__code__): name for name in _SHAPES}


class Query(NamedTuple):
    """One call. `corners` holds a line's two ends, a point repeated, or the bounding box of any other shape."""

    function: str
    shape: Shape
    corners: Box
    hit: bool
    instance: Instance | None
    place: Place | None
    # For a mask query: the instance's mask at the position that was tested.
    body: Body | None = None


class QueryLog:
    """The queries of one step, in order. A query called from inside another query is not listed."""

    def __init__(self) -> None:
        self.queries: list[Query] = []
        self.counts: dict[Instance | None, int] = {}
        self._functions = logged_functions()
        # The frame and the arguments of the query that is running.
        self._running: tuple[FrameType, list[Value]] | None = None
        self._outermost: FrameType | None = None
        self._places: dict[tuple[CodeType, int], Place | None] = {}

    def watch(self, play: Callable[[], object]) -> None:
        """Call `play`, and log the queries that it makes."""
        other_profiler = sys.getprofile()
        self._outermost = sys._getframe()
        sys.setprofile(self._on_profile_event)
        try:
            play()
        finally:
            sys.setprofile(other_profiler if callable(other_profiler) else None)
            self._running = self._outermost = None

    def _on_profile_event(self, frame: FrameType, event: str, result: Value) -> None:
        if self._running is None:
            if event == "call" and id(frame.f_code) in self._functions:
                code, values = frame.f_code, frame.f_locals
                self._running = frame, [values[name] for name in code.co_varnames[: code.co_argcount]]
        elif frame is self._running[0] and event == "return":
            arguments, self._running = self._running[1], None
            # The hook gets None if the query raised an exception.
            if result is not None:
                self._add(frame, arguments, result)

    def _add(self, frame: FrameType, arguments: list[Value], result: Value) -> None:
        function, caller = self._functions[id(frame.f_code)], self._caller(frame)
        scope, *numbers = arguments
        if function == "tilemap_get_at_pixel":
            # It takes the World and a tile map before the position, and returns tile data: 0 if empty, -1 off the map.
            scope, numbers, result = caller and caller.f_locals.get("self"), numbers[1:], result > 0
        instance = scope if isinstance(scope, Instance) else None
        self.counts[instance] = self.counts.get(instance, 0) + 1
        # A query on a UI layer is not in the room's coordinates, in which the overlay is drawn.
        if self.counts[instance] > MAX_PER_INSTANCE or (instance and instance.__space__):
            return
        found = result not in (0, NOONE) if isinstance(result, (int, float)) else True
        try:
            shape, corners, body = _shape(_SHAPES[function], instance, numbers)
        except (GameError, ArithmeticError, TypeError, ValueError):
            return
        hit = found != (function in _TRUE_FOR_A_MISS)
        self.queries.append(Query(function, shape, corners, hit, instance, caller and self._place(caller), body))

    def _caller(self, frame: FrameType | None) -> FrameType | None:
        while frame is not None and frame is not self._outermost:
            if is_game_code(frame):
                return frame
            frame = frame.f_back
        return None

    def _place(self, frame: FrameType) -> Place | None:
        if (key := (frame.f_code, frame.f_lasti)) not in self._places:
            found = locate(frame, frame.f_lasti, frame.f_lineno)
            self._places[key] = found[1] if found else None
        return self._places[key]


def _shape(
    shape: Shape | Literal["circle"], instance: Instance | None, numbers: list[Value]
) -> tuple[Shape, Box, Body | None]:
    x, y = float(numbers[0]), float(numbers[1])
    if shape == "mask" and instance and (outline := outline_of(instance)):
        box = box_at(instance, x, y)
        return shape, box, body_at(instance, outline, box, x, y, exact=not outline.plain)
    if shape in ("mask", "point"):
        return "point", (x, y, x, y), None
    if shape == "circle":
        return "ellipse", (x - numbers[2], y - numbers[2], x + numbers[2], y + numbers[2]), None
    return shape, (x, y, float(numbers[2]), float(numbers[3])), None
