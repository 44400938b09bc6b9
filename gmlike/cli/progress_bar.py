"""The bar that a terminal shows while a large game loads, and the status of a search."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gmlike import progress

if TYPE_CHECKING:
    from rich.progress import Progress

# A game that loads faster than this shows no bar.
DELAY_SECONDS = 1.0
SECONDS_BETWEEN_REDRAWS = 0.1
SECONDS_BETWEEN_LOG_LINES = 5.0


class _Bar:
    def __init__(self) -> None:
        self._hidden_until = time.monotonic() + DELAY_SECONDS
        self._due = 0.0
        self._progress: Progress | None = None

    def report(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if done in (0, total):
            self.clear()
            self._due = max(now + SECONDS_BETWEEN_REDRAWS, self._hidden_until)
        elif now >= self._due:
            self._due = now + SECONDS_BETWEEN_REDRAWS
            self._progress = self._progress or _start_bar(stage, total)
            self._progress.update(self._progress.task_ids[0], completed=done, refresh=True)

    def clear(self) -> None:
        if self._progress:
            self._progress.stop()
            self._progress = None


def _start_bar(stage: str, total: int) -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (stage, BarColumn(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False)
    bar.add_task(stage, total=total)
    bar.start()
    return bar


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the long stages of loading on standard error, if that is a terminal."""
    bar = _Bar()
    token = progress.listener.set(bar.report if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        progress.listener.reset(token)
        bar.clear()


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A function that shows a status: on one line that is rewritten on a terminal, and now and then in a log."""
    stream, width = sys.stderr, 0
    is_live = stream.isatty()
    due = time.monotonic() + DELAY_SECONDS

    def show(text: str) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            due = time.monotonic() + (SECONDS_BETWEEN_REDRAWS if is_live else SECONDS_BETWEEN_LOG_LINES)
            stream.write(text.ljust(width) + ("\r" if is_live else "\n"))
            stream.flush()
            width = len(text) * is_live

    try:
        yield show
    finally:
        if width:
            stream.write(" " * width + "\r")
            stream.flush()
