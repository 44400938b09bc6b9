"""Checking a trace that holds its own input, as `gmlike verify` does."""

from __future__ import annotations

from os import PathLike

import pytest

from gmlike.errors import GmlikeError
from gmlike.regression.older_traces import verify_with_either_maths
from gmlike.regression.reader import read_trace
from gmlike.regression.setups import Loader
from gmlike.regression.sources import setup_of
from gmlike.regression.verdicts import replay_of
from gmlike.terminal import printable


class StoredTraces:
    """The traces that one test file verifies. They share a Loader, so each game is read and compiled once."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._folder = request.path.parent
        self._loader = Loader()

    def verify(
        self, trace: str | PathLike[str], *, against: str | PathLike[str] | None = None, tolerance: float = 0
    ) -> None:
        """Fail the test unless the game plays as the trace says."""
        path = self._folder / trace
        try:
            recorded = read_trace(path)
            setup = setup_of(recorded, self._loader, None if against is None else self._folder / against)
            verdict = verify_with_either_maths(recorded, replay_of(recorded, setup), tolerance=tolerance)
            problem = None if verdict.passed else f"{path}: {verdict}"
        except GmlikeError as error:
            problem = str(error)
        if problem:
            pytest.fail(printable(problem), pytrace=False)
