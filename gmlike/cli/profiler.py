"""`--profile`: where the time of a game's steps goes, by the names and lines of its own code.

Another thread looks at the call stack about a thousand times a second, so the game runs as it always does.
"""

from __future__ import annotations

import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

from gmlike.engine.collisions import run_collision_events
from gmlike.engine.drawing import draw_room
from gmlike.engine.host.call_stack import frames_from
from gmlike.engine.host.error_reports import built_in_name, definition_of, is_game_code, locate
from gmlike.engine.motion import move_instances
from gmlike.engine.step import run_step
from gmlike.gml.linking import Linker
from gmlike.process import gc_paused
from gmlike.terminal import to_standard_error

_SECONDS_BETWEEN_SAMPLES = 0.001
_ROWS = 12
# With fewer samples than this, the shares are mostly chance.
_FEW_SAMPLES = 100
_COMPILING = "(compiling GML at its first call)"
# The engine's own time is put down to the innermost of these that is running.
_ENGINE = {
    move_instances.__code__: "(built-in motion)",
    run_collision_events.__code__: "(finding collisions)",
    draw_room.__code__: "(the draw phase, outside events)",
    run_step.__code__: "(the rest of the engine's work)",
}


class Profile:
    """Seconds, by what was running when each sample was taken."""

    def __init__(self) -> None:
        self.samples, self.seconds = 0, 0.0
        # `total` includes what a function calls. `own` includes only the built-ins.
        self.total: dict[str, float] = defaultdict(float)
        self.own: dict[str, float] = defaultdict(float)
        self.lines: dict[str, float] = defaultdict(float)
        self.built_ins: dict[str, float] = defaultdict(float)
        self._titles: dict[CodeType, str] = {}

    def add(self, frames: list[FrameType], seconds: float) -> None:
        """Count a call stack, given innermost first, if it is inside a step."""
        codes = [frame.f_code for frame in frames]
        if run_step.__code__ not in codes:
            return
        self.samples += 1
        self.seconds += seconds
        # Python lets another thread in as a call begins, and the time until then was the caller's.
        frames = frames[frames[0].f_lasti <= 0 : codes.index(run_step.__code__) + 1] or frames[:1]
        calls = [(position, title) for position, frame in enumerate(frames) if (title := self._title(frame))]
        if Linker.link.__code__ in codes:
            calls = [(0, _COMPILING)]
        elif not calls:
            calls = [(0, next(_ENGINE[code] for code in codes if code in _ENGINE))]
        else:
            self._add_line(frames[: calls[0][0] + 1], seconds)
        for title in dict.fromkeys(title for _, title in calls):
            self.own[title] += seconds * (title == calls[0][1])
            self.total[title] += seconds

    def _title(self, frame: FrameType) -> str:
        if frame.f_code not in self._titles:
            found = definition_of(frame) if _is_the_games_own(frame) else None
            self._titles[frame.f_code] = f"{found[0]} ({found[1].file}:{found[1].line})" if found else ""
        return self._titles[frame.f_code]

    def _add_line(self, frames: list[FrameType], seconds: float) -> None:
        *inside, frame = frames
        if found := locate(frame, frame.f_lasti, frame.f_lineno):
            place = found[1]
            self.lines[f"{place.file}:{place.line}  {' '.join(place.excerpt.split())[:60]}"] += seconds
        names = (built_in_name(each.f_code, each.f_globals) for each in reversed(inside))
        if name := next(filter(None, names), None):
            self.built_ins[name] += seconds

    def report(self) -> str:
        """The tables, costliest first."""
        if not self.samples:
            return "gmlike: the steps were too short to profile: play more of them"
        advice = ", which is too few to trust: play more steps" if self.samples < _FEW_SAMPLES else ""
        lines = [f"gmlike: the steps took {self.seconds:.2f} s, from {self.samples:,} samples{advice}"]
        for heading, columns in (
            ("   own  total  event or function", (self.own, self.total)),
            ("   own  line", (self.lines,)),
            (" total  built-in", (self.built_ins,)),
        ):
            names = sorted(columns[0], key=columns[0].__getitem__, reverse=True)[:_ROWS]
            rows = [" ".join(f"{each[name] / self.seconds:6.1%}" for each in columns) + f"  {name}" for name in names]
            lines += ["", heading, *rows] if rows else []
        return "\n".join(lines)


def _is_the_games_own(frame: FrameType) -> bool:
    """Whether a frame runs the game's code, and not a library's or what Python generates for a named tuple."""
    file = frame.f_code.co_filename
    return is_game_code(frame) and "__name__" in frame.f_globals and "site-packages" not in file


# In Python 3.11, a collection in the middle of `f_back` can let the game's thread free the frame, which may crash.
@gc_paused.at_least(1)
def _game_stack() -> list[FrameType]:
    """The frames of the main thread, after those of any threads that a deep recursion has moved on to."""
    tops, stack = sys._current_frames(), []
    for thread in reversed(threading.enumerate()):
        frames = list(frames_from(tops.get(thread.ident or 0)))
        if thread is threading.main_thread() or any("__source_map__" in frame.f_globals for frame in frames):
            stack += frames
    return stack


@contextmanager
def profiling(is_wanted: bool) -> Iterator[None]:
    """Sample the steps that are played in the block, and print the report however it ends."""
    if not is_wanted:
        yield
        return
    profile, done = Profile(), threading.Event()

    def sample() -> None:
        start = time.perf_counter()
        while not done.wait(_SECONDS_BETWEEN_SAMPLES):
            profile.add(_game_stack(), time.perf_counter() - start)
            start = time.perf_counter()

    interval, sampler = sys.getswitchinterval(), threading.Thread(target=sample, daemon=True)
    sys.setswitchinterval(_SECONDS_BETWEEN_SAMPLES / 10)
    sampler.start()
    try:
        yield
    finally:
        done.set()
        sampler.join()
        sys.setswitchinterval(interval)
        to_standard_error(profile.report())
