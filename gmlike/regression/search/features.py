"""What a step has reached. A state is worth playing on from if it shows a feature that no earlier one has."""

from __future__ import annotations

import math
from collections import Counter as Tally
from collections.abc import Iterator
from typing import TypeAlias

from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.world import World
from gmlike.gml.counters import Counters
from gmlike.gml.syntax import tree
from gmlike.regression.scenes import SceneLog
from gmlike.regression.search.hints import Hints
from gmlike.values import own_variables

# A counter's number, or one of:
#   ("boundary", counter)       a comparison had this outcome with its operands at most 1 apart
#   ("sign", counter, sign)     an assignment gave or added a number above 0, or below
#   ("room", room)              a whole step was played in the room
#   ("region", room, x, y)      the player was in this cell of the room
#   ("column", room, x)         likewise for a column of cells, and ("row", room, y) for a row
#   ("touch", room, object)     the player's box met that of an instance
#   ("fewer", room, object, n)  only n are left of the instances that the room placed
#   ("global", name, value)     a global had this small value
Feature: TypeAlias = int | tuple[str | float, ...]

# A step that is estimated to take longer than this counts as more than one.
STEP_MICROSECONDS = 500
_ORDERINGS = ("<", "<=", ">", ">=")
_CELLS_ACROSS = 24
_MIN_CELL, _MAX_CELL = 24, 128
_STEPS_BETWEEN_CENSUSES = 8
_SMALL_VALUES = range(8)


def kind_of(feature: Feature) -> str:
    """The first word of a feature, or "code" for a counter."""
    return "code" if isinstance(feature, int) else str(feature[0])


def is_ordering(node: tree.Node) -> bool:
    """Whether a condition has a boundary."""
    return isinstance(node, tree.Binary) and node.operator in _ORDERINGS


class Observer:
    """Finds the features of each step, for any number of runs of one game."""

    def __init__(self, counters: Counters, hints: Hints) -> None:
        self._counters, self._hints = counters, hints
        nodes = ((number, counter.node) for number, counter in enumerate(counters.all) if counter.outcome is not None)
        self._orderings = {n for n, node in nodes if is_ordering(node)}
        statements = ((number, it.node) for number, it in enumerate(counters.all) if it.outcome is None)
        self._assignments = {n for n, node in statements if isinstance(node, (tree.Assign, tree.Declaration))}
        self._placed: dict[str, Tally[str]] = {}
        self.begin_run()

    def begin_run(self) -> None:
        """Forget the last run."""
        self._seen: set[Feature] = set()
        self._open_boundaries = set(self._orderings)
        self._open_signs = {1: set(self._assignments), -1: set(self._assignments)}

    def new_features(self, world: World, room_before: str | None) -> list[Feature]:
        """The features of the step just played that this run has not had yet."""
        hits = self._counters.hits
        found: list[Feature] = [number for number in hits if number not in self._seen]
        for number in sorted(self._open_boundaries.intersection(hits)):
            _, left, right = hits[number]
            if type(left) is type(right) is float and abs(left - right) <= 1:
                self._open_boundaries.remove(number)
                found.append(("boundary", number))
        for sign, numbers in self._open_signs.items():
            for number in sorted(numbers.intersection(hits)):
                if not hits[number] or type(value := hits[number][0]) not in (float, bool, int):
                    # Only for speed: it will hardly give a number later.
                    numbers.remove(number)
                elif value * sign > 0:
                    numbers.remove(number)
                    found.append(("sign", number, sign))
        if room_before is not None:
            found += (feature for feature in self._of_state(world, room_before) if feature not in self._seen)
        self._seen.update(found)
        return found

    def _of_state(self, world: World, room_before: str) -> Iterator[Feature]:
        # A step that a scene cuts short to change the room runs none of its events.
        if all(change.verb != "room" for change in world.part(SceneLog).latest):
            yield "room", room_before
        rooms = world.rooms
        room = rooms.current.name
        if (player := self._hints.player(world)) and math.isfinite(player.x + player.y):
            cell = min(max(max(rooms.width, rooms.height) / _CELLS_ACROSS, _MIN_CELL), _MAX_CELL)
            if -cell < player.x < rooms.width + cell and -cell < player.y < rooms.height + cell:
                yield "region", room, player.x // cell, player.y // cell
                yield "column", room, player.x // cell
                yield "row", room, player.y // cell
            left, top, right, bottom = box = box_of(player)
            for other in world.spatial_index.near(None, box):
                if other is not player and ("touch", room, other.__asset_name__) not in self._seen:
                    its = box_of(other)
                    if its[0] <= right + 1 and left - 1 <= its[2] and its[1] <= bottom + 1 and top - 1 <= its[3]:
                        yield "touch", room, other.__asset_name__
        if world.clock.step % _STEPS_BETWEEN_CENSUSES == 0:
            yield from self._census(world, room)

    def _census(self, world: World, room: str) -> Iterator[Feature]:
        if room not in self._placed:
            self._placed[room] = Tally(placed.object for placed in world.rooms.current.instances)
        for name, placed in self._placed[room].items():
            if (count := len(world.roster.members.get(name, ()))) < placed:
                yield "fewer", room, name, count
        for name, value in own_variables(world.globals).items():
            if type(value) in (bool, float, int) and value in _SMALL_VALUES:
                yield "global", name, value


def cost_of_step(world: World, counters: Counters) -> float:
    """How much of the budget the step just played uses: 1, or more if it was heavy. It is the same on any machine."""
    frame = world.canvas.frame
    drawn = sum(len(result.commands) for each in frame.passes for result in each.drawn) if frame else 0
    # Fitted to the public projects. Counted work is a low estimate, and leaves out the engine's own.
    microseconds = 100 + 2 * len(counters.hits) + 3 * world.watchdog.exact_work + len(world.roster.active) + 5 * drawn
    return max(microseconds / STEP_MICROSECONDS, 1)
