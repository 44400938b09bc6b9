"""Checking a trace that was recorded with its system's own maths library, before gmlike's maths was exact.

Such a trace passes if the whole run agrees under one library or the other. No tolerance is added.
"""

from __future__ import annotations

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path

from gmlike.errors import InputError
from gmlike.exact_maths import Maths, using_maths
from gmlike.formats.text import MAX_TRACE_BYTES, read_text
from gmlike.regression.reader import Trace
from gmlike.regression.replay import Replay
from gmlike.regression.setups import Loader
from gmlike.regression.verdicts import SYSTEM_MATHS, Verdict, verify


def has_system_maths(path: Path) -> bool:
    """Whether a file is a trace that was recorded with system maths. Only its header is parsed."""
    try:
        return Trace(read_text(path, MAX_TRACE_BYTES).lstrip().partition("\n")[0], path).maths == "system"
    except InputError:
        return False


def verify_with_either_maths(trace: Trace, replay: Replay, *, tolerance: float = 0) -> Verdict:
    """Compare a trace with a replay. An older trace that differs is tried with this system's library too."""
    exact = verify(trace, replay, tolerance=tolerance)
    if trace.maths == "exact" or not exact.comparison.differences:
        return exact
    with replaying_silently("system"):
        # A new Loader reads the game again, so that no value computed with the other library is reused.
        setup = replace(replay.setup, loader=Loader())
        system = verify(trace, replace(replay, setup=setup), tolerance=tolerance)
    if system.passed:
        advice = "; record it again" if trace.watches is not None else ""
        system.notes.append(f"it passes only with this system's own maths library, and may fail elsewhere{advice}")
        return system
    return _latest_failure(trace, system, exact)


def verify_played(golden: Trace, played: Trace, replay: Replay, *, tolerance: float = 0) -> Verdict:
    """Compare a golden trace with the run that a test has `played`. `replay` repeats only the test's input."""
    verdict = verify(golden, replay, tolerance=tolerance, played=played.lines())
    if golden.maths == played.maths == "exact" or not verdict.comparison.differences:
        return verdict
    # The golden trace may be from another system. Retrying with the other maths library needs a replay, which
    # is valid only if it reproduces the test, so not if the test changed the World directly.
    with replaying_silently(played.maths):
        repeats = verify(played, replay).passed
    if not repeats:
        return _latest_failure(golden, verdict)
    with replaying_silently("system" if played.maths == "exact" else "exact"):
        other = verify(golden, replay, tolerance=tolerance, played=replay.lines())
    return other if other.passed else _latest_failure(golden, verdict, other)


@contextmanager
def replaying_silently(maths: Maths) -> Iterator[None]:
    """For a further replay, since the game has already printed its messages once."""
    with using_maths(maths), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        yield


def _latest_failure(trace: Trace, *failures: Verdict) -> Verdict:
    """The failure of the run that matched for longest, since the wrong maths library causes a false early one."""
    verdict = max(failures, key=lambda it: (it.comparison.step, -len(it.comparison.differences)))
    if trace.maths == "system" and trace.watches is not None and _is_rounding_difference(verdict):
        verdict.notes.append(f"the trace {SYSTEM_MATHS}; record it again where it passes")
    return verdict


def _is_rounding_difference(verdict: Verdict) -> bool:
    """Whether a value is off by no more than the last digit of a 32-bit float. This only chooses a note."""
    pairs = [(difference.expected, difference.actual) for difference in verdict.comparison.differences]
    numbers = [pair for pair in pairs if all(isinstance(value, (int, float)) and abs(value) < 1e308 for value in pair)]
    return any(math.isclose(*pair, rel_tol=1e-6, abs_tol=1e-9) for pair in numbers)
