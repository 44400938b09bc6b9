"""Which game a trace is replayed in."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from gmlike.profile import play_settings
from gmlike.regression.reader import Trace
from gmlike.regression.setups import Loader, Setup


def setup_of(trace: Trace, loader: Loader, against: Path | None = None) -> Setup:
    """How to start a trace's run again: in the game that it names, or `against` another."""
    if trace.last_step < 0:
        trace.require_end()
    if against:
        # The other game keeps its own language settings, such as its dialect.
        return replace(trace.setup, source=against, profile=play_settings(trace.setup.profile), loader=loader)
    return replace(trace.setup, source=_recorded_source(trace), loader=loader)


def _recorded_source(trace: Trace) -> Path:
    node, advice = trace.header.get("source"), "Name the game with --against SOURCE"
    if trace.setup.source is None:
        raise node.error(f"the trace has no source. {advice}")
    # In a trace that was written to standard output, the source is relative to the working folder.
    for source in (trace.setup.source, Path(node.value)):
        if source.exists():
            normalised = Path(os.path.normpath(source))
            return normalised if normalised.resolve() == source.resolve() else source
    raise node.error(f"the trace's source has moved: there is no {os.path.normpath(trace.setup.source)}. {advice}")
