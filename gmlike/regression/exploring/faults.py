"""Detecting, after each step, an instance that is stuck in a solid, has passed through one, or has fallen out."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.collisions.search import all_collisions
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.engine.world import World
from gmlike.geometry.boxes import Box
from gmlike.regression.search.runs import Fault, Kind
from gmlike.values import Handle, Value

Point = tuple[float, float]

STUCK_STEPS = 10
FALLING_STEPS = 30
# A longer move in one step counts as a teleport.
MAX_MOVE = 256


@dataclass
class _Motion:
    """One instance's recent movement."""

    position: Point
    # Its last position that was clear of every solid, and its positions since.
    route: list[Point] = field(default_factory=list)
    steps_stuck: int = 0
    steps_falling: int = 0
    distance_outside: float = 0
    has_been_inside: bool = False


def _at(point: Point) -> str:
    return f"({point[0]:g}, {point[1]:g})"


def _box_at(instance: Instance, x: float, y: float) -> Box:
    left, top, right, bottom = box_of(instance)
    dx, dy = x - instance.x, y - instance.y
    return left + dx, top + dy, right + dx, bottom + dy


def _along(corners: Sequence[Point]) -> Iterator[Point]:
    """Points along a polyline, at most a pixel apart."""
    for (x1, y1), (x2, y2) in pairwise(corners):
        count = max(math.ceil(max(abs(x2 - x1), abs(y2 - y1))), 1)
        yield from ((x1 + (x2 - x1) * n / count, y1 + (y2 - y1) * n / count) for n in range(1, count + 1))


def _crosses(solid: Box, before: Box, during: Box, after: Box) -> bool:
    """Whether a box went from one side of a solid to the other through its middle, and did not just graze it."""
    for axis, cross_axis in ((0, 1), (1, 0)):
        first, last = sorted((before, after), key=lambda box: box[axis])
        shared = min(during[cross_axis + 2], solid[cross_axis + 2]) - max(during[cross_axis], solid[cross_axis])
        narrower = min(during[cross_axis + 2] - during[cross_axis], solid[cross_axis + 2] - solid[cross_axis])
        if first[axis + 2] <= solid[axis] + 0.5 and solid[axis + 2] - 0.5 <= last[axis] and shared >= narrower / 2:
            return True
    return False


class FaultDetector:
    """Follows an object's instances through one run. A solid is an object or a tile map's layer, by name."""

    def __init__(self, world: World, mover: str, solids: Sequence[str]) -> None:
        self._world = world
        self._mover = world.object_named(mover).__asset_name__
        objects = world.program.by_name
        self._objects = [objects[name] for name in solids if name in objects]
        self._layers = [name for name in solids if name not in objects]
        self._targets: list[Value] = []
        self._motions: dict[Instance, _Motion] = {}
        self._scenery = world.scenery
        # "mover" and "solid", once there has been one to inspect.
        self.saw: set[str] = set()

    def inspect(self, step: int, *, key_held: bool) -> Iterator[Fault]:
        """The faults that show after this step."""
        world = self._world
        layers = filter(None, map(world.layers.find, self._layers))
        tilemaps = [each.handle for layer in layers for each in layer.elements if isinstance(each, Tilemap)]
        self._targets = [*self._objects, *tilemaps]
        members = world.roster.members
        if any([*tilemaps, *(members[cls.__asset_name__] for cls in self._objects)]):
            self.saw.add("solid")
        before, self._motions = self._motions if world.scenery is self._scenery else {}, {}
        self._scenery = world.scenery
        for instance in members[self._mover]:
            if outline_of(instance):
                self.saw.add("mover")
                motion = self._motions[instance] = before.get(instance) or _Motion((math.nan, math.nan))
                for kind, what in self._follow(instance, motion, key_held):
                    yield Fault(kind, step, f"{instance.__asset_name__} (instance {instance.__id__}) {what}")

    def _follow(self, instance: Instance, motion: _Motion, key_held: bool) -> Iterator[tuple[Kind, str]]:
        before, now = motion.position, (instance.x, instance.y)
        motion.position = now
        hit = self._first_hit(instance, now)
        motion.steps_stuck = motion.steps_stuck + 1 if hit and key_held and now == before else 0
        if motion.steps_stuck == STUCK_STEPS:
            yield "stuck", f"overlaps {self._name(hit)} at {_at(now)} and has not moved for {STUCK_STEPS} steps"
        if now != before:
            if self._is_teleport(instance, before, now):
                motion.route = []
            if motion.route:
                motion.route.append(now)
        if not hit:
            if len(motion.route) > 1 and (solid := self._passed_through(instance, motion.route)):
                yield "through", f"went from {_at(motion.route[0])} to {_at(now)} through {self._name(solid)}"
            motion.route = [now]
        left, top, right, bottom = box_of(instance)
        distance = max(-right, -bottom, left - self._world.rooms.width, top - self._world.rooms.height, 0)
        falls = motion.has_been_inside and not key_held and distance >= motion.distance_outside + 1
        motion.steps_falling, motion.distance_outside = motion.steps_falling + 1 if falls else 0, distance
        motion.has_been_inside |= distance == 0
        if motion.steps_falling == FALLING_STEPS:
            yield "fallen", f"is outside the room at {_at(now)} and still going, with no key held"

    def _first_hit(self, instance: Instance, point: Point) -> Value:
        return next(all_collisions(instance, *point, self._targets), None)

    def _name(self, hit: Value) -> str:
        if isinstance(hit, Handle):
            return f"the tiles of {self._world.layers.elements[hit.number].layer.name}"
        return f"{hit.__asset_name__} (instance {hit.__id__})"

    def _is_teleport(self, instance: Instance, before: Point, now: Point) -> bool:
        rooms, dx, dy = self._world.rooms, abs(now[0] - before[0]), abs(now[1] - before[1])
        is_move = dx <= min(rooms.width / 2, MAX_MOVE) and dy <= min(rooms.height / 2, MAX_MOVE)
        return not is_move or now == (instance.xstart, instance.ystart)

    def _passed_through(self, instance: Instance, route: list[Point]) -> Value:
        start, end = route[0], route[-1]
        before, after = _box_at(instance, *start), box_of(instance)
        if before[0] < after[2] and after[0] < before[2] and before[1] < after[3] and after[1] < before[3]:
            return None
        # Most scripts move along one axis and then the other, which may lead round a corner.
        for corner in ((start[0], end[1]), (end[0], start[1])):
            if not any(self._first_hit(instance, point) for point in _along([start, corner, end])):
                return None
        for point in _along(route):
            during = _box_at(instance, *point)
            for hit in all_collisions(instance, *point, self._targets):
                if any(_crosses(solid, before, during, after) for solid in self._boxes(hit, during)):
                    return hit
        return None

    def _boxes(self, hit: Value, near: Box) -> list[Box]:
        if not isinstance(hit, Handle):
            return [box_of(hit)]
        tilemap = self._world.layers.element(Tilemap, hit)
        return [tile.box for tile in tilemap.tiles_in(self._world, near, exact=False)] if tilemap else []
