"""The golden traces of one test."""

from __future__ import annotations

import glob
import os
import re
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from gmlike.errors import GmlikeError, InputError
from gmlike.exact_maths import Maths
from gmlike.regression.older_traces import has_system_maths, verify_played
from gmlike.regression.output import check_trace_path
from gmlike.regression.reader import Trace, read_trace
from gmlike.regression.verdicts import diff, replay_of
from gmlike.terminal import printable
from gmlike.testing import OLDER_GOLDENS
from gmlike.testing.playthroughs import Playthrough
from gmlike.writing import replacing, writing

_MAX_STEM_LENGTH = 100
_CHECKSUM = "[0-9a-f]" * 8
_VERSION = re.compile(rb'"gmlike_version": "[^"]*", ')
_ADVICE = "run pytest with --gmlike-update"


def _file_name(name: str) -> str:
    """A file name that is valid on every system, and unique to the test even where case is ignored."""
    stem = re.sub(r"^(\w+)\[([\w-]*)\]$", r"\1.\2", name)
    if not re.fullmatch(rf"[a-z0-9_][a-z0-9_.-]{{0,{_MAX_STEM_LENGTH}}}", stem):
        stem = f"{_sanitised(name)}-{zlib.crc32(name.encode()):08x}"
    return f"{stem}.jsonl"


def _sanitised(name: str) -> str:
    return re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")[:_MAX_STEM_LENGTH]


class Goldens:
    """One test's golden traces. Those of `test_a.py` are in the folder `test_a/` beside it."""

    def __init__(self, request: pytest.FixtureRequest, temporary: pytest.TempPathFactory) -> None:
        self._folder = request.path.with_suffix("")
        self._test = request.node.nodeid.partition("::")[2].replace("::", ".")
        self._updates = request.config.getoption("--gmlike-update")
        self._temporary = temporary
        self._used: set[Path] = set()
        self._older = request.config.stash.setdefault(OLDER_GOLDENS, [])

    def maths(self) -> Maths:
        """The test's maths library. It is chosen up front, since a test that edits its World cannot be replayed."""
        if self._updates:
            return "exact"
        # The names that the test gives its traces are not known yet, but each file's name begins with the test's.
        own = [*self._folder.glob(_file_name(self._test)), *self._folder.glob(f"{glob.escape(self._test)}.*.jsonl")]
        paths = own or [*self._folder.glob(f"{_sanitised(self._test)}*-{_CHECKSUM}.jsonl")]
        # An update covers every trace that the test uses, so if any is exact, the older ones are unused leftovers.
        return "system" if paths and all(map(has_system_maths, paths)) else "exact"

    def check(self, game: Playthrough, name: str | None = None, *, tolerance: float = 0) -> None:
        """Fail the test unless the run matches the golden trace. `name` distinguishes several traces in one test."""
        if not isinstance(game, Playthrough):
            raise GmlikeError(f"gmlike_golden takes what gmlike_room gave, not a {type(game).__name__}")
        path = self._folder / _file_name(self._test if name is None else f"{self._test}.{name}")
        if path in self._used:
            pytest.fail("this test has already used that golden trace; give each its own name", pytrace=False)
        self._used.add(path)
        try:
            problem = self._update(game, path) if self._updates else self._compare(game, path, tolerance)
        except InputError as error:
            problem = str(error)
        if problem:
            pytest.fail(printable(problem), pytrace=False)

    def _update(self, game: Playthrough, path: Path) -> str | None:
        played = Trace(text := game.trace(self._folder), path)
        # Raises if the trace holds nothing to compare.
        diff(played, played)
        check_trace_path(path)
        # Ignore the version, or the first update after upgrading gmlike would change every golden trace.
        if not path.is_file() or _VERSION.sub(b"", path.read_bytes(), 1) != _VERSION.sub(b"", text.encode(), 1):
            with writing(path), replacing(path) as stream:
                stream.write(text.encode())
        return None

    def _compare(self, game: Playthrough, path: Path, tolerance: float) -> str | None:
        shown = _relative_to_cwd(path)
        if not os.path.lexists(path):
            return f"there is no golden trace {shown}; {_ADVICE} to write it"
        golden, played = read_trace(shown), Trace(game.trace(self._folder), path)
        if golden.watches is not None and {*golden.watches} != {*(played.watches or ())}:
            return f"{shown} watches {' '.join(map(str, golden.watches))}, and the test no longer does; {_ADVICE}"
        assert played.setup.source is not None
        setup = replace(played.setup, source=_relative_to_cwd(played.setup.source.resolve()))
        verdict = verify_played(golden, played, replay_of(played, setup), tolerance=tolerance)
        if verdict.passed:
            if golden.maths == "system":
                self._older.append(path)
            return None
        if (step := verdict.comparison.first_input_difference) is not None:
            verdict.notes.append(f"the test's input differs from the golden trace's from step {step}")
        kept = self._temporary.mktemp("gmlike") / path.name
        kept.write_text(game.trace(kept.parent), encoding="utf-8", newline="\n")
        return f"{shown}: {verdict}\n\nThis run's trace is {kept}. If the change is meant, {_ADVICE}."


def _relative_to_cwd(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
