"""Checking a trace that holds its own input, as `gmlike verify` does."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

import pytest

from gmlike.engine.host.error_reports import game_calls
from gmlike.errors import GmlikeError
from gmlike.regression.checks import Check, Checker
from gmlike.regression.maintenance.updating import is_own_trace, plan_update, write_updates
from gmlike.regression.reader import read_trace
from gmlike.regression.reports import describe_error
from gmlike.terminal import printable
from gmlike.testing import UPDATE_REPORTS


class StoredTraces:
    """The traces of one test file. Each of their games is read and compiled once."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._folder = request.path.parent
        self._config = request.config
        self._checker = Checker()

    def verify(
        self, trace: str | PathLike[str], *, against: str | PathLike[str] | None = None, tolerance: float = 0
    ) -> None:
        """Fail the test unless the game plays as the trace says. Paths are relative to the test's folder."""
        path = self._locate(trace)
        try:
            if not 0 <= tolerance < float("inf"):
                raise GmlikeError(f"the tolerance must be a number, 0 or above, not {tolerance}")
            check = self._checker.prepare(read_trace(path), None if against is None else self._locate(against))
            if self._config.getoption("--gmlike-update") and is_own_trace(check.trace):
                self._update(check)
                return
            if (verdict := check.verdict(tolerance)).passed:
                return
            problem = str(verdict)
            if verdict.comparison.differences and is_own_trace(check.trace):
                problem += "\n\nIf the change is meant, run pytest with --gmlike-update."
        except Exception as error:
            # An error that is neither gmlike's nor in the game's Python needs its whole traceback.
            is_games = isinstance(error, (GmlikeError, SyntaxError)) or game_calls(error)
            if self._config.getoption("fulltrace") or not is_games:
                raise
            problem = describe_error(error)
        pytest.fail(printable(problem if problem.startswith(str(path)) else f"{path}: {problem}"), pytrace=False)

    def _locate(self, name: str | PathLike[str]) -> Path:
        """A path, made relative to the working folder if it is inside, since reports show it."""
        path = self._folder / name
        return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

    def _update(self, check: Check) -> None:
        # A port that still plays as its original did keeps the original's traces.
        update = plan_update(check, may_only_move=False)
        write_updates([update])
        if update.text is not None:
            self._config.stash.setdefault(UPDATE_REPORTS, []).append(printable(f"{update.path}: {update.report}"))
