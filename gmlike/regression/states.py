"""Rebuilding a run's full state from the changes in a trace's lines."""

from __future__ import annotations

from collections import Counter, deque
from pathlib import Path
from typing import NamedTuple

from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.nodes import Node
from gmlike.regression.controls import read_controls
from gmlike.regression.encoding import Json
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


class RecentStep(NamedTuple):
    """A recent step. `before` has each changed subject's previous variables, or None if it did not exist."""

    step: int
    controls: Controls
    before: dict[Subject, dict[str, Json] | None]


class State:
    """Everything recorded, as of the last line applied."""

    def __init__(self) -> None:
        self.step = -1
        self.controls = Controls()
        # None until the run leaves its first room.
        self.room: str | None = None
        self.variables: dict[Subject, dict[str, Json]] = {GLOBALS_SUBJECT: {}}
        # These two keep removed instances too, since a variable may still refer to them.
        self.subjects: dict[int, Subject] = {}
        self.ids: dict[Subject, int] = {}
        self.recent: deque[RecentStep] = deque(maxlen=HISTORY_STEPS)
        self._counts: Counter[str] = Counter()

    def take(self, line: Line) -> list[Subject]:
        """Apply one step's line, and return the subjects that were added, changed or removed."""
        self.step += 1
        self.controls = self.controls.continued()
        if line.get("input") is not None:
            self.controls = read_controls(self.controls, Node(_PLACEHOLDER, line["input"]))
        self.room = line.get("room") or self.room
        self.recent.append(RecentStep(self.step, self.controls, {}))
        for number in line.get("gone") or ():
            self._remove(self.subjects[number])
        for entry in sorted(line.get("instances") or (), key=lambda entry: entry["id"]):
            self._apply_instance(entry)
        if line.get("globals"):
            self._change(GLOBALS_SUBJECT, self.variables[GLOBALS_SUBJECT], line["globals"])
        return list(self.recent[-1].before)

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
