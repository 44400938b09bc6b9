"""What the debugger remembers of each step: positions for the trail, marks for the timeline, and the graph's values."""

from __future__ import annotations

from collections.abc import Sized
from typing import Generic, TypeVar

from gmlike.engine.drawing.commands import Point
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.window.debugger.contacts import Contacts, begun, contacts_in
from gmlike.window.debugger.step_log import StepLog
from gmlike.window.debugger.variables import Variable

# The most entries in each record, for all instances and steps together.
MAX_ENTRIES = 100_000
TRAIL_STEPS = 90
GRAPH_STEPS = 120
T = TypeVar("T", bound=Sized)


class Record(Generic[T]):
    """Collections by step. Over the limit, it forgets the steps furthest from the one last added."""

    def __init__(self, limit: int = MAX_ENTRIES) -> None:
        self.by_step: dict[int, T] = {}
        self._limit = limit
        self._size = 0

    def put(self, step: int, entries: T) -> None:
        """Set a step's entries."""
        self._remove(step)
        self.by_step[step] = entries
        self._size += len(entries) + 1
        if self._size > self._limit:
            nearest_first = sorted(self.by_step, key=lambda each: abs(each - step))
            # With some to spare, so that the sort is rare.
            while self._size > 0.9 * self._limit:
                self._remove(nearest_first.pop())

    def _remove(self, step: int) -> None:
        if step in self.by_step:
            self._size -= len(self.by_step.pop(step)) + 1

    def forget_after(self, step: int) -> None:
        """Discard the later steps."""
        for later in [each for each in self.by_step if each > step]:
            self._remove(later)


class History:
    """Covers the steps that were played or replayed while the debugger was open."""

    def __init__(self, graphed: Variable | None = None) -> None:
        self.graphed = graphed
        # By instance id, for those that moved: the position before the step and after it.
        self.moves = Record[dict[int, tuple[Point, Point]]]()
        # The ids of the instances that began a contact. A step is here only if it and the one before were logged.
        self.new_contacts = Record[tuple[int, ...]]()
        # The name of the room that was entered.
        self.rooms = Record[str]()
        # The graphed variable, if it was a number.
        self.values = Record[tuple[float, ...]]()
        self._contacts: tuple[int, dict[int, Contacts]] = 0, {}

    def add(self, step: int, world: World, log: StepLog | None, *, has_entered_room: bool) -> None:
        """Note the step that a World has just played."""
        self.moves.put(step, {it.__id__: ((it.xprevious, it.yprevious), (it.x, it.y)) for it in world.moved})
        if has_entered_room:
            self.rooms.put(step, world.rooms.current.name)
        self.sample(step, world)
        if log:
            (last, before), now = self._contacts if step > 1 else (0, {}), contacts_in(log)
            if last == step - 1:
                self.new_contacts.put(step, tuple(each for each in now if begun(before.get(each, ()), now[each])))
            self._contacts = step, now

    def sample(self, step: int, world: World) -> None:
        """Note the graphed variable's value."""
        if self.graphed:
            value = self.graphed.read(world)
            self.values.put(step, (float(value),) if isinstance(value, (int, float)) and abs(value) < 1e300 else ())

    def graph(self, variable: Variable | None) -> None:
        """Choose the variable to graph."""
        self.graphed, self.values = variable, Record()

    def trail(self, instance: Instance, step: int) -> list[Point]:
        """An instance's recent positions in this room, up to a step."""
        points: list[Point] = []
        for each in range(step, step - TRAIL_STEPS, -1):
            if each not in self.moves.by_step or each in self.rooms.by_step:
                break
            if move := self.moves.by_step[each].get(instance.__id__):
                points[-1:] = move[::-1]
        return points[::-1]

    def forget_after(self, step: int) -> None:
        """Discard the later steps."""
        for record in (self.moves, self.new_contacts, self.rooms, self.values):
            record.forget_after(step)
