"""The bar that a terminal shows while a large game loads."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gmlike import progress

if TYPE_CHECKING:
    from rich.progress import Progress

# A game that loads sooner than this shows no bar.
QUIET_SECONDS = 1.0
SECONDS_BETWEEN_REDRAWS = 0.1


class _Bar:
    def __init__(self) -> None:
        self._quiet_until = time.monotonic() + QUIET_SECONDS
        self._due = 0.0
        self._shown: Progress | None = None

    def report(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if done in (0, total):
            self.clear()
            self._due = max(now + SECONDS_BETWEEN_REDRAWS, self._quiet_until)
        elif now >= self._due:
            self._due = now + SECONDS_BETWEEN_REDRAWS
            self._shown = self._shown or _opened(stage, total)
            self._shown.update(self._shown.task_ids[0], completed=done, refresh=True)

    def clear(self) -> None:
        if self._shown:
            self._shown.stop()
            self._shown = None


def _opened(stage: str, total: int) -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (stage, BarColumn(), MofNCompleteColumn())
    shown = Progress(*columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False)
    shown.add_task(stage, total=total)
    shown.start()
    return shown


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
