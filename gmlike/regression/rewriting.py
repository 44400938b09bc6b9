"""An edited copy of a trace, in memory."""

from __future__ import annotations

import json
from collections.abc import Iterable

from gmlike.regression.reader import Trace
from gmlike.regression.recording import Line


def trace_of(original: Trace, header: Line, lines: Iterable[Line]) -> Trace:
    """A trace that stands in for another."""
    # The recorder's notes were printed when the original was read.
    steps = ({key: value for key, value in line.items() if key != "notes"} for line in lines)
    return Trace("".join(json.dumps(line) + "\n" for line in (header, *steps)), original.path)
