"""Reading a trace's lines back."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gmlike.engine.console import to_standard_error
from gmlike.errors import InputError
from gmlike.formats.room_files.documents import Document
from gmlike.formats.room_files.nodes import Node
from gmlike.regression.writer import FORMAT_VERSION


class Trace(NamedTuple):
    """A trace's header, and its steps from 0, each parsed as it is reached."""

    header: Node
    steps: Iterator[Node]


def is_trace(text: str) -> bool:
    """Whether text begins with a trace's header."""
    return re.match(r'\s*\{[^\n]*"gmlike_trace"', text) is not None


def parse_trace(text: str, path: Path) -> Trace:
    """The trace in `text`, of which `is_trace` holds."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    header = _parse_line(path, *lines[0])
    version = header.get("gmlike_trace")
    if version.integer(1) > FORMAT_VERSION:
        raise version.error(
            f"this trace is in format {version.value}, from a newer gmlike; this one reads {FORMAT_VERSION}"
        )
    return Trace(header, _steps(path, lines[1:], whole=text.endswith("\n")))


def _steps(path: Path, lines: list[tuple[int, str]], *, whole: bool) -> Iterator[Node]:
    for step, (number, text) in enumerate(lines):
        try:
            line = _parse_line(path, number, text)
        except InputError:
            if whole or step < len(lines) - 1:
                raise
            to_standard_error(f"gmlike: {path}:{number}: the trace breaks off here, so this line is left out")
            return
        if line.get("step").integer(0) != step:
            raise line.get("step").error(f"step {step} should come here, so the trace is damaged")
        yield line


def _parse_line(path: Path, number: int, text: str) -> Node:
    line = Node.root(Document(text, path, first_line=number))
    if not isinstance(line.value, dict):
        raise line.error("each line of a trace is a JSON object")
    return line
