"""Ghosts: the positions that a trace recorded, compared with those of the live instances."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.regression.encoding import Json
from gmlike.regression.recording import Line
from gmlike.window.debugger.formatting import exact, point
from gmlike.window.debugger.selection import of_object


class Recorded(NamedTuple):
    """An instance in a trace. A coordinate that the trace does not hold is None."""

    object: str
    x: float | None = None
    y: float | None = None


class Ghost(NamedTuple):
    """A recorded instance and the matching live one. Either may be missing."""

    recorded: Recorded | None
    live: Instance | None

    @property
    def position(self) -> tuple[float, float] | None:
        """The recorded position. A coordinate that was not recorded is taken from the live instance."""
        if self.recorded is None:
            return None
        _, x, y = self.recorded
        if self.live:
            x, y = self.live.x if x is None else x, self.live.y if y is None else y
        return None if x is None or y is None else (x, y)

    @property
    def has_diverged(self) -> bool:
        """Whether the positions differ, or either instance is missing."""
        if self.live is None or (position := self.position) is None:
            return True
        live = self.live.x, self.live.y
        # Comparing the text too makes NaN equal to NaN.
        return position != live and point(*position, exact) != point(*live, exact)

    def __str__(self) -> str:
        if self.live is None:
            return f"the recording has one more {self.recorded and self.recorded.object}"
        live = f"{self.live.__asset_name__} is at {point(self.live.x, self.live.y, exact)}"
        return f"{live}, recorded at {point(*self.position, exact)}" if self.position else f"{live}, and not recorded"


class Ghosts:
    """A trace's positions at any step. Instances are paired by object and age, since an edit may shift their ids."""

    def __init__(self, lines: Iterable[Line]) -> None:
        # For each step, (id, before, after) for every instance that changes, so that steps can be applied or undone.
        self._changes: list[list[tuple[int, Recorded | None, Recorded | None]]] = []
        self._present: dict[int, Recorded] = {}
        self._objects: dict[str, None] = {}
        for line in lines:
            self._changes.append(list(self._take(line)))
        self._step = self.last_step = len(self._changes) - 1

    def _take(self, line: Line) -> Iterator[tuple[int, Recorded | None, Recorded | None]]:
        for number in line.get("gone") or ():
            yield number, self._present.pop(number), None
        for entry in line.get("instances") or ():
            before, values = self._present.get(entry["id"]), entry.get("vars") or {}
            known = {axis: number for axis in "xy" if (number := _number(values.get(axis))) is not None}
            _, x, y = last = before or Recorded("")
            after = Recorded(entry.get("object") or last.object, known.get("x", x), known.get("y", y))
            if after[1:] != (None, None):
                self._objects[after.object] = None
            if after != before:
                self._present[entry["id"]] = after
                yield entry["id"], before, after

    def at(self, step: int, world: World) -> list[Ghost]:
        """The ghosts of a step, paired with a World that has just played it. There are none past the trace's end."""
        if step > self.last_step:
            return []
        while self._step < step:
            self._step += 1
            self._apply((number, after) for number, _, after in self._changes[self._step])
        while self._step > step:
            self._apply((number, before) for number, before, _ in reversed(self._changes[self._step]))
            self._step -= 1
        by_object = defaultdict(list)
        for _, recorded in sorted(self._present.items()):
            by_object[recorded.object].append(recorded)
        return [Ghost(*pair) for name in self._objects for pair in zip_longest(by_object[name], of_object(world, name))]

    def _apply(self, changes: Iterable[tuple[int, Recorded | None]]) -> None:
        for number, recorded in changes:
            if recorded is None:
                del self._present[number]
            else:
                self._present[number] = recorded


def _number(value: Json) -> float | None:
    if isinstance(value, dict) and value.get("real") in ("inf", "-inf", "nan"):
        return float(value["real"])
    return float(value) if isinstance(value, (int, float)) and abs(value) < 1e308 else None
