"""What a trace's lines add up to."""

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

# How many steps a report looks back over, the differing one included.
STEPS_REMEMBERED = 6
# Input arrives here already checked, so no message ever names this.
_CHECKED = Document("{}", Path())


class Subject(NamedTuple):
    """An instance in terms that two runs share whatever their ids: its object, and which of those it is, from 1."""

    object: str
    ordinal: int


THE_GLOBALS = Subject(GLOBALS, 0)


class Moment(NamedTuple):
    """A recent step, with what undoes it: the variables that each changed subject had before, if it existed."""

    step: int
    controls: Controls
    before: dict[Subject, dict[str, Json] | None]


class State:
    """Everything recorded, as of the last line taken."""

    def __init__(self) -> None:
        self.step = -1
        self.controls = Controls()
        # None until the run leaves its first room.
        self.room: str | None = None
        self.variables: dict[Subject, dict[str, Json]] = {THE_GLOBALS: {}}
        # These two keep the instances that have gone, to which a variable may still refer.
        self.subjects: dict[int, Subject] = {}
        self.ids: dict[Subject, int] = {}
        self.recent: deque[Moment] = deque(maxlen=STEPS_REMEMBERED)
        self._counts: Counter[str] = Counter()

    def take(self, line: Line) -> list[Subject]:
        """Move on by one step, and return the subjects that came, changed or went."""
        self.step += 1
        self.controls = self.controls.continued()
        if line.get("input") is not None:
            self.controls = read_controls(self.controls, Node(_CHECKED, line["input"]))
        self.room = line.get("room") or self.room
        self.recent.append(Moment(self.step, self.controls, {}))
        for number in line.get("gone") or ():
            self._remove(self.subjects[number])
        for entry in sorted(line.get("instances") or (), key=lambda entry: entry["id"]):
            self._take_instance(entry)
        if line.get("globals"):
            self._change(THE_GLOBALS, self.variables[THE_GLOBALS], line["globals"])
        return list(self.recent[-1].before)

    def _take_instance(self, entry: dict[str, Json]) -> None:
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

    def history(self, subject: Subject | None) -> list[dict[str, Json] | None]:
        """A subject's variables at each of the recent steps; None where it did not exist."""
        if subject is None:
            return [None] * len(self.recent)
        history, values = [], self.variables.get(subject)
        for moment in reversed(self.recent):
            history.append(values)
            values = moment.before.get(subject, values)
        return history[::-1]
