"""Rebuilding a run's full state from the changes in a trace's lines."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Collection
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.nodes import Node
from gmlike.regression.controls import read_controls
from gmlike.regression.encoding import Json, Numbered
from gmlike.regression.players import Controls
from gmlike.regression.recording import Line
from gmlike.regression.watching import GLOBALS

# How many steps a report's table shows, including the one that differs.
HISTORY_STEPS = 6
# A placeholder: input is already validated by the time it gets here, so no error ever names this document.
_PLACEHOLDER = Document("{}", Path())


class Subject(NamedTuple):
    """Identifies an instance across runs whose ids differ: its object, and its creation order within it, from 1."""

    object: str
    ordinal: int


GLOBALS_SUBJECT = Subject(GLOBALS, 0)


def gml_id(record: dict[str, Json], key: str = "id") -> int:
    """The id that GML sees for an instance. A replay knows it; a trace's file has only the id under `key`."""
    return int(record.number if isinstance(record, Numbered) and record.number is not None else record[key])


class RecentStep(NamedTuple):
    """A recent step. `before` has each changed subject's previous variables, or None if it did not exist."""

    step: int
    controls: Controls
    before: dict[Subject, dict[str, Json] | None]


class State:
    """Everything recorded, as of the last line applied.

    `gaps` are the steps that this run, or the one that it is compared with, did not observe. The GML recorder always
    leaves some. It cannot tell which instances outlived a gap, nor their creation order. So in a run with gaps,
    instances are counted in the order of their GML ids, and afresh after each gap.
    """

    def __init__(self, gaps: set[int] | None = None, sampled: Collection[int] | None = None) -> None:
        self._sampled = sampled
        self.gaps = set() if gaps is None else gaps
        self.step = -1
        self.controls = Controls()
        # None until the run leaves its first room.
        self.room: str | None = None
        self.variables: dict[Subject, dict[str, Json]] = {GLOBALS_SUBJECT: {}}
        # These two keep removed instances too, since a variable may still refer to them.
        self.subjects: dict[int, Subject] = {}
        self.ids: dict[Subject, int] = {}
        # The latest subject to have each GML id. A restarted room uses its ids again.
        self.by_gml_id: dict[int, Subject] = {}
        self._gml_ids: dict[int, int] = {}
        # The latest sampled steps, and the current one.
        self.recent: deque[RecentStep] = deque(maxlen=HISTORY_STEPS)
        self._counts: Counter[str] = Counter()

    def is_sampled(self, step: int) -> bool:
        """Whether the run recorded its values at a step."""
        return self._sampled is None or step in self._sampled

    def take(self, line: Line) -> list[Subject]:
        """Apply one step's line, and return the subjects that were added, changed or removed."""
        if self.recent and not self.is_sampled(self.step):
            self.recent.pop()
        self.step += 1
        if line.get("unobserved"):
            self.gaps.add(self.step)
        self.controls = self.controls.continued()
        if line.get("input") is not None:
            self.controls = read_controls(self.controls, Node(_PLACEHOLDER, line["input"]))
        self.room = line.get("room") or self.room
        self.recent.append(RecentStep(self.step, self.controls, {}))
        if not self.is_sampled(self.step):
            return []
        for number in line.get("gone") or ():
            self._remove(self.subjects[number])
        for entry in sorted(line.get("instances") or (), key=gml_id if self.gaps else itemgetter("id")):
            self._apply_instance(entry)
        if line.get("globals"):
            self._change(GLOBALS_SUBJECT, self.variables[GLOBALS_SUBJECT], line["globals"])
        if self.step - 1 in self.gaps and self.step not in self.gaps:
            self._count_afresh()
        return list(self.recent[-1].before)

    def _count_afresh(self) -> None:
        """Forget the past, and add the instances that exist as if they were new."""
        global_values = self.variables.pop(GLOBALS_SUBJECT)
        present = [
            Numbered(id=self.ids[it], object=it.object, vars=values).with_number(self._gml_ids[self.ids[it]])
            for it, values in self.variables.items()
        ]
        self.variables = {GLOBALS_SUBJECT: global_values}
        self.subjects, self.ids, self.by_gml_id, self._gml_ids, self._counts = {}, {}, {}, {}, Counter()
        self.recent.clear()
        self.recent.append(RecentStep(self.step, self.controls, {GLOBALS_SUBJECT: None}))
        for entry in sorted(present, key=gml_id):
            self._apply_instance(entry)

    def _apply_instance(self, entry: dict[str, Json]) -> None:
        number = int(entry["id"])
        subject = self.subjects.get(number)
        values = self.variables.get(subject) if subject else None
        name = self.subjects[number].object if entry.get("object") is None else entry["object"]
        if subject is None or values is None or name != subject.object:
            # After `instance_change` it counts among its new object's instances, and keeps its variables.
            if subject is not None and values is not None:
                self._remove(subject)
            self._counts[name] += 1
            subject = self.subjects[number] = Subject(name, self._counts[name])
            self.ids[subject] = number
            self._gml_ids[number] = gml_id(entry)
            self.by_gml_id[self._gml_ids[number]] = subject
        self._change(subject, values or {}, entry)

    def _remove(self, subject: Subject) -> None:
        self.recent[-1].before.setdefault(subject, self.variables.pop(subject))

    def _change(self, subject: Subject, values: dict[str, Json], entry: dict[str, Json]) -> None:
        self.recent[-1].before.setdefault(subject, self.variables.get(subject))
        values = self.variables[subject] = values | (entry.get("vars") or {})
        for name in entry.get("unset") or ():
            values.pop(name, None)

    def history(self, subject: Subject) -> list[dict[str, Json] | None]:
        """A subject's variables at each of the recent steps; None where it did not exist."""
        history, values = [], self.variables.get(subject)
        for recent_step in reversed(self.recent):
            history.append(values)
            values = recent_step.before.get(subject, values)
        return history[::-1]
