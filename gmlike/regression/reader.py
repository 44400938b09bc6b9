"""Reading and validating a trace."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import get_args

from gmlike.errors import InputError, Place
from gmlike.formats.room_files.documents import Document, normalize_spaces
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.text import MAX_TRACE_BYTES, read_text
from gmlike.regression.compaction import COMPACT, Expander
from gmlike.regression.controls import read_controls
from gmlike.regression.encoding import MAX_DEPTH, Json
from gmlike.regression.headers import read_detail, read_maths, read_sampled, read_setup, read_watches
from gmlike.regression.players import Controls, ScriptedPlayer
from gmlike.regression.recording import Ending, Line
from gmlike.regression.watching import GLOBALS
from gmlike.terminal import to_standard_error

_MAX_ID = 2**63
# The header's `recorder`. The first release's recorder wrote none.
_RECORDER_VERSION = 2
_SAMPLED_KEYS = frozenset({"instances", "gone", "globals"})


def is_trace(text: str) -> bool:
    """Whether text begins with a trace's header."""
    return re.match(r'\s*\{[^\n]*"gmlike_trace"', text) is not None


def read_trace(path: Path) -> Trace:
    """The trace in a file."""
    return Trace(read_text(path, MAX_TRACE_BYTES), path)


class Trace:
    """A trace. Every line is validated when it is created."""

    def __init__(self, text: str, path: Path) -> None:
        if not is_trace(text):
            raise InputError('is not a trace: one begins with {"gmlike_trace": 1, ...}', Place(str(path), 1))
        self.path = path
        self._text = text
        lines = self._numbered_lines()
        self.header = self._parse(*next(lines))
        self.setup = read_setup(self.header, path.parent)
        self.maths = read_maths(self.header)
        # None for a trace from another tool. Then only what the trace holds is known to have been watched.
        self.watches = read_watches(self.header)
        # The steps at which values were recorded. None means every step.
        self.sampled = read_sampled(self.header)
        self.detail = read_detail(self.header)
        # The key goes, since the header then describes the lines as `lines` gives them.
        self._is_compact = self.header.get(COMPACT, False).flag()
        self.header.value.pop(COMPACT, None)
        self._expander = self._new_expander()
        # An ordered set of the variables that were too large to record whole, as "object.variable".
        self.cut: dict[str, None] = {}
        # Whether the GML recorder wrote it, from inside the game.
        self.from_recorder = self.header.get("recorder", 0).integer(0, _RECORDER_VERSION) > 0
        # The controls, keyed by the steps at which they change.
        self.script: dict[int, Controls] = {}
        # The names of the variables that appear anywhere in the trace, by object. Each is an ordered set.
        self.variables: dict[str, dict[str, None]] = {}
        self.keys: set[str] = set()
        self.last_step = -1
        # None if it was cut short.
        self.end: Ending | None = None
        self._controls = Controls()
        self._objects: dict[int, str] = {}
        for number, line in lines:
            self._last_line = number
            if not self.end and line == _empty_line(self.last_step + 1):
                self.last_step += 1
                if self._expander:
                    self._expander.expand({"step": self.last_step})
                continue
            try:
                node = self._parse(number, line)
            except InputError:
                if self.end or number <= text.count("\n"):
                    raise
                to_standard_error(f"gmlike: {path}:{number}: the trace breaks off here, so this line is left out")
                return
            self._read_step(node)
            for note in node.get("notes", []).items():
                to_standard_error(f"gmlike: {path}:{number}: the recorder says: {note.text()}")
        # The recorder saves each step as it goes, because a game can keep it from seeing Game End.
        if self.from_recorder and self.end is None and self.last_step > 0:
            self.end = "closed"
            to_standard_error(f"gmlike: {path}: the recorder saw no Game End, so it ends at step {self.last_step}")

    def lines(self) -> Iterator[Line]:
        """The steps, from 0."""
        steps = islice(self._numbered_lines(), 1, self.last_step + 2)
        expander = self._new_expander()
        for step, (_, text) in enumerate(steps):
            line: Line = {"step": step} if text == _empty_line(step) else json.loads(normalize_spaces(text))
            if self.from_recorder:
                line["end"] = self.end if step == self.last_step else None
            yield expander.expand(line) if expander else line

    def _new_expander(self) -> Expander | None:
        return Expander(self.header.value) if self._is_compact else None

    def player(self) -> ScriptedPlayer:
        """A new player who repeats the recorded input."""
        return ScriptedPlayer(self.script, self.setup, max(self.last_step, 0), pins_mouse=self.watches is not None)

    def require_end(self) -> None:
        """Raise InputError if the trace was cut short."""
        if self.last_step < 0:
            raise InputError("the trace was cut short before step 0", Place(str(self.path), 1))
        if self.end is None:
            message = f"the trace was cut short after step {self.last_step}: its last line has no 'end'"
            raise InputError(message, Place(str(self.path), self._last_line))

    def _numbered_lines(self) -> Iterator[tuple[int, str]]:
        matches = re.finditer(r"^.*", self._text, re.MULTILINE)
        return ((number, match[0]) for number, match in enumerate(matches, 1) if match[0].strip())

    def _parse(self, number: int, text: str) -> Node:
        line = Node.root(Document(text, self.path, first_line=number))
        if not isinstance(line.value, dict):
            raise line.error("each line of a trace is a JSON object")
        return line

    def _read_step(self, line: Node) -> None:
        # `game_restart` runs Game End, so the recorder finds out only afterwards that the game goes on.
        if self.from_recorder and line.get("restarted", False).flag():
            self.end = None
        if self.end:
            raise line.error(f"the trace ended at step {self.last_step}, but more lines follow")
        step = self.last_step = self.last_step + 1
        if line.get("step").integer(0) != step:
            raise line.get("step").error(f"step {step} should come here, so the trace is damaged")
        self.keys.update(line.value)
        if line.get("unobserved", False).flag() and line.value.keys() & {"instances", "gone", "globals", "probes"}:
            raise line.error("an unobserved step holds no values, so the trace is damaged")
        if self.sampled is not None and step not in self.sampled and line.value.keys() & _SAMPLED_KEYS:
            raise line.error(f"step {step} holds values but is not in the header's 'sampled', so the trace is damaged")
        if (node := line.get("input")).given:
            self._controls = read_controls(self._controls, node)
            if step == 0:
                self.setup = replace(self.setup, answers=self._controls.answers)
                self._controls = replace(self._controls, answers=())
            self.script[max(step, 1)] = self._controls
        for node in line.get("gone", []).items():
            if self._objects.pop(node.integer(-_MAX_ID, _MAX_ID), None) is None:
                raise node.error(f"instance {node.value} is gone, but was not there, so the trace is damaged")
        for entry in line.get("instances", []).items():
            entry.entries()
            number = entry.get("id").integer(-_MAX_ID, _MAX_ID)
            name = self._objects[number] = entry.get("object", self._objects.get(number)).text("an object's name")
            self._read_variables(name, entry)
        if (node := line.get("globals")).given:
            node.entries()
            self._read_variables(GLOBALS, node)
        for probe in line.get("probes", []).items():
            for node in probe.items():
                _check_value(node)
        if True in [_check_value(node) for node in line.get("sounds", []).items()]:
            self.cut["the sounds"] = None
        if self._expander:
            self._expand(self._expander, line)
        line.get("room", "").text()
        line.get("error", "").text()
        if (node := line.get("end")).given:
            self.end = node.choice(get_args(Ending))

    def _expand(self, expander: Expander, line: Node) -> None:
        try:
            full = expander.expand(line.value)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise line.error("the edits or copies do not fit the earlier values, so the trace is damaged") from None
        for entry in full.get("instances") or ():
            self.variables[self._objects[entry["id"]]].update(dict.fromkeys(entry["vars"]))
        if entry := full.get("globals"):
            self.variables[GLOBALS].update(dict.fromkeys(entry["vars"]))

    def _read_variables(self, name: str, entry: Node) -> None:
        values = entry.get("vars", {})
        values.check_table()
        self.variables.setdefault(name, {}).update(dict.fromkeys(values.value))
        for variable, value in values.value.items():
            if not _is_plain(value) and _check_value(values.get(variable)):
                self.cut[f"{name}.{variable}"] = None
        for variable, edits in entry.get("edits", {}).entries().items() if "edits" in entry else ():
            for edit in edits.items():
                path, *change = edit.items("a path and a change", (1, 2, 4))
                depth = len(path.items())
                if [node for node in change if _check_value(node, depth)]:
                    self.cut[f"{name}.{variable}"] = None
        for node in entry.get("unset", []).items():
            node.text()


def _empty_line(step: int) -> str:
    """A line with nothing in it. Most of a sampled trace's are, so they skip the parser."""
    return f'{{"step": {step}}}'


def _is_plain(value: Json) -> bool:
    return value is None or type(value) in (int, str, bool) or (type(value) is float and math.isfinite(value))


def _check_value(node: Node, depth: int = 0) -> bool:
    """Validate a value, and return whether part of it was left out for its size."""
    value = node.value
    if type(value) is float and not math.isfinite(value):
        raise node.error('a number that is not finite is written {"real": "inf"}, or "-inf" or "nan"')
    if depth > MAX_DEPTH:
        raise node.error("this value nests too deeply")
    if isinstance(value, dict):
        if "struct" in value:
            (node := node.get("struct")).check_table()
        elif "instance" in value:
            node.get("instance").integer(-_MAX_ID, _MAX_ID)
        elif "int64" in value and not re.fullmatch("-?[0-9]{1,19}", node.get("int64").text()):
            raise node.get("int64").mismatch("a whole number's digits")
        elif "cut" in value:
            return True
    elif not isinstance(value, list):
        return False
    parts = node.value.items() if node.is_table else enumerate(value)
    inner = [Node(node.document, part, node, key) for key, part in parts if not _is_plain(part)]
    return True in [_check_value(part, depth + 1) for part in inner]
