"""The collision queries that a game makes: where, what they asked about and hit, and from which line."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, Literal, NamedTuple, TypeAlias

from gmlike.engine.collisions import search
from gmlike.engine.collisions.boxes import body_at, box_at, outline_of
from gmlike.engine.instance import Instance
from gmlike.engine.push_out import CentreDistanceTest, push_out, separate
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.targets import find_instance, find_object, object_by_name
from gmlike.errors import GameError, Place
from gmlike.geometry import shapes
from gmlike.geometry.bodies import Body
from gmlike.geometry.boxes import Box
from gmlike.geometry.tiles import INDEX_BITS, tile_meets_body
from gmlike.library.registry import registry
from gmlike.library.tilemaps.maps import find_tilemap
from gmlike.values import ALL, Handle, Value
from gmlike.window.debugger.call_sites import CallSites
from gmlike.window.debugger.colliders import EVERYTHING, SOLIDS, Collider, Target

Shape = Literal["mask", "point", "line", "rectangle", "ellipse"]
# Takes a frame as it is entered or left, "call" or "return", and the result.
Observer: TypeAlias = Callable[[FrameType, str, Value], None]
# Further queries from the same instance in one step are counted, but not stored. Twice as many are, if they hit.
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
    **dict.fromkeys(("position_meeting", "position_empty"), "point"),
}
TILE_LOOKUPS = ("tilemap_get", "tilemap_get_at_pixel")
PUSHES = ("push_out", "separate")
_SEARCHES = (search.first_collision, search.first_hit, search.shape_hits, search.all_collisions)
_SHAPE_CLASSES = (shapes.Point, shapes.Line, shapes.Rectangle, shapes.Ellipse)


@functools.cache
def _query_names() -> dict[int, str]:
    """Each query's name, by the `id` of its function's code object."""
    functions = {name: registry().functions[name].function for name in (*_SHAPES, *TILE_LOOKUPS)}
    functions |= {"push_out": push_out, "separate": separate}
    return {id(function.__code__): name for name, function in functions.items()}


class Query(NamedTuple):
    """One call. `corners` holds a line's two ends, a point repeated, or the bounding box of any other shape."""

    function: str
    shape: Shape
    corners: Box
    instance: Instance | None
    place: Place | None
    targets: tuple[Target, ...]
    found: tuple[Collider, ...]
    # For a mask query: the instance's mask at the position that was tested, and how far that is from its own.
    body: Body | None = None
    offset: tuple[float, float] = (0, 0)
    # For a `push_out` that hit: the numbers that it worked with.
    test: CentreDistanceTest | None = None
    # For any that hit: the instance that asked, where it was then.
    asker: Collider | None = None

    @property
    def hit(self) -> bool:
        """Whether it found anything."""
        return bool(self.found)


class QueryLog:
    """The queries of one step, in order. A query called from inside another query is not listed."""

    def __init__(self, sites: CallSites) -> None:
        self.queries: list[Query] = []
        self.counts = Counter[Instance | None]()
        self._kept = Counter[Instance | None]()
        self._sites = sites
        # The query that is running, its arguments by name, and what it has found.
        self._running: FrameType | None = None
        self._arguments: dict[str, Value] = {}
        self._found: list[Collider] = []

    def observers(self) -> dict[int, Observer]:
        """What to call for each function of interest, by the `id` of its code."""
        tile_tests = [tile_meets_body, *(shape.meets_tile for shape in _SHAPE_CLASSES)]
        return {
            **dict.fromkeys(_query_names(), self._on_query),
            **{id(function.__code__): self._on_search for function in _SEARCHES},
            **{id(function.__code__): self._on_tile_test for function in tile_tests},
            id(search.append_hits.__code__): self._on_list,
        }

    def _on_query(self, frame: FrameType, event: str, result: Value) -> None:
        if self._running is None and event == "call":
            self._running, self._arguments, self._found = frame, dict(frame.f_locals), []
            # These move their instance, so note where it starts.
            if _query_names()[id(frame.f_code)] in PUSHES and isinstance(it := self._arguments["instance"], Instance):
                self._arguments |= {"self": it, "x": it.x, "y": it.y}
        elif frame is self._running:
            self._running = None
            # The hook gets None if the query raised an exception.
            if result is not None:
                self._add(frame, result)

    def _note(self, found: Collider) -> None:
        if len(self._found) < MAX_PER_INSTANCE and not any(map(found.is_same, self._found)):
            self._found.append(found)

    def _on_search(self, frame: FrameType, event: str, result: Value) -> None:
        if self._running and isinstance(result, Instance):
            self._note(Collider.of(result))

    def _on_list(self, frame: FrameType, event: str, result: Value) -> None:
        for hit in frame.f_locals["hits"] if event == "return" else ():
            self._on_search(frame, event, hit)

    def _on_tile_test(self, frame: FrameType, event: str, result: Value) -> None:
        # A query returns only the tile map, so the tile is taken from the test that succeeded.
        if self._running and result:
            tilemap = next(filter(None, (each.f_locals.get("tilemap") for each in self._sites.frames(frame))))
            left, top, right, bottom = frame.f_locals["tile"].box
            self._note(Collider.tile(tilemap, *tilemap.cell_at((left + right) / 2, (top + bottom) / 2)))

    def _add(self, frame: FrameType, result: Value) -> None:
        function, caller, given = _query_names()[id(frame.f_code)], self._sites.game_frame(frame), self._arguments
        # A tile lookup takes the World, and not its caller.
        scope = (caller and caller.f_locals.get("self")) if function in TILE_LOOKUPS else given["self"]
        instance = scope if isinstance(scope, Instance) else None
        self.counts[instance] += 1
        if function in PUSHES and result:
            self._note(Collider.of(frame.f_locals["other"]))
        # Tile data is 0 for an empty cell, and -1 off the map.
        is_hit = result > 0 and bool(result & INDEX_BITS) if function in TILE_LOOKUPS else bool(self._found)
        # A query on a UI layer is not in the room's coordinates, in which the overlay is drawn.
        if self._kept[instance] >= MAX_PER_INSTANCE * (1 + is_hit) or (instance and instance.__space__):
            return
        query = Query(function, "point", (0, 0, 0, 0), instance, caller and self._sites.place(caller), (), ())
        try:
            if function in TILE_LOOKUPS:
                query = _tile_lookup(query, given, is_hit=is_hit)
            else:
                query = _shaped(query, given)._replace(targets=(*_targets(function, given),), found=(*self._found,))
        except (GameError, ArithmeticError, TypeError, ValueError):
            return
        if instance and is_hit:
            test = frame.f_locals["test"] if function == "push_out" else None
            query = query._replace(test=test, asker=Collider.of(instance))
        self._kept[instance] += 1
        self.queries.append(query)


def _tile_lookup(query: Query, given: dict[str, Value], *, is_hit: bool) -> Query:
    tilemap = find_tilemap(given["world"], given["tilemap_element_id"])
    if "x" in given:
        x, y = float(given["x"]), float(given["y"])
        query, cell = query._replace(corners=(x, y, x, y)), tilemap and tilemap.cell_at(x, y)
    elif tilemap and tilemap.tileset:
        cell = given["cell_x"], given["cell_y"]
        query = query._replace(shape="rectangle", corners=Collider.tile(tilemap, *cell).area)
    else:
        raise ValueError("a cell of no tile map has no place in the room")
    found = (Collider.tile(tilemap, *cell),) if is_hit and tilemap and cell else ()
    return query._replace(targets=(tilemap,) if tilemap else (), found=found)


def _shaped(query: Query, given: dict[str, Value]) -> Query:
    """A query with the shape that its arguments describe."""
    shape, instance = _SHAPES.get(query.function, "mask"), query.instance
    x, y = (float(given[axis] if axis in given else given[f"{axis}1"]) for axis in "xy")
    if shape == "mask" and instance and (outline := outline_of(instance)):
        box = box_at(instance, x, y)
        body = body_at(instance, outline, box, x, y, exact=not outline.plain)
        offset = (0, 0) if query.function in PUSHES else (x - instance.x, y - instance.y)
        return query._replace(shape=shape, corners=box, body=body, offset=offset)
    if shape in ("mask", "point"):
        return query._replace(corners=(x, y, x, y))
    if shape == "circle":
        radius = given["rad"]
        return query._replace(shape="ellipse", corners=(x - radius, y - radius, x + radius, y + radius))
    return query._replace(shape=shape, corners=(x, y, float(given["x2"]), float(given["y2"])))


def _targets(function: str, given: dict[str, Value]) -> Iterator[Target]:
    scope = given["self"]
    target = next((given[name] for name in ("obj", "object_id", "target") if given.get(name) is not None), ALL)
    for part in search.target_parts(target):
        found: Target | None
        if isinstance(part, Handle):
            found = scope.world.layers.element(Tilemap, part)
        elif cls := find_object(scope.world, part) or object_by_name(scope.world, part):
            found = cls.__asset_name__
        elif isinstance(part, (int, float)) and part == ALL:
            found = SOLIDS if function == "place_free" else EVERYTHING
        else:
            found = find_instance(scope, part)
        if found is not None:
            yield found
