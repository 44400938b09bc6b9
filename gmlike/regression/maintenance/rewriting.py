"""An edited copy of a trace, in memory."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from gmlike.regression.output import as_text
from gmlike.regression.reader import Trace
from gmlike.regression.recording import Line


def trace_of(original: Trace, header: Line, lines: Iterable[Line]) -> Trace:
    """A trace that stands in for another."""
    # `as_text` needs "step" to come first. The recorder's notes were printed when the original was read.
    steps = ({"step": line["step"]} | {key: line[key] for key in line if key != "notes"} for line in lines)
    return Trace(as_text(chain([header], steps)), original.path)
