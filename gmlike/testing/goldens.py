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
from gmlike.regression.output import FileOutput
from gmlike.regression.reader import Trace, read_trace
from gmlike.regression.verdicts import diff, replay_of
from gmlike.terminal import printable
from gmlike.testing import OLDER_GOLDENS
from gmlike.testing.playthroughs import Playthrough
from gmlike.writing import writing

_LONGEST_STEM = 100
_CHECKSUM = "[0-9a-f]" * 8
_VERSION = re.compile(rb'"gmlike_version": "[^"]*", ')
_ADVICE = "run pytest with --gmlike-update"


def _file_name(name: str) -> str:
    """A name that any system allows, even one that ignores case, and that no other test's comes to."""
    stem = re.sub(r"^(\w+)\[([\w-]*)\]$", r"\1.\2", name)
    if not re.fullmatch(rf"[a-z0-9_][a-z0-9_.-]{{0,{_LONGEST_STEM}}}", stem):
        stem = f"{_plain(name)}-{zlib.crc32(name.encode()):08x}"
    return f"{stem}.jsonl"


def _plain(name: str) -> str:
    return re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")[:_LONGEST_STEM]


class Goldens:
    """They lie in a folder that is named after the test's file, and is beside it."""

    def __init__(self, request: pytest.FixtureRequest, temporary: pytest.TempPathFactory) -> None:
        self._folder = request.path.with_suffix("")
        self._test = request.node.nodeid.partition("::")[2].replace("::", ".")
        self._updates = request.config.getoption("--gmlike-update")
        self._temporary = temporary
        self._used: set[Path] = set()
        self._older = request.config.stash.setdefault(OLDER_GOLDENS, [])

    def maths(self) -> Maths:
        """What the test must play with. It may change its World in ways that no replay could repeat afterwards."""
        if self._updates:
            return "exact"
        # The names that the test gives its traces are not known yet, but each file's name begins with the test's.
        own = [*self._folder.glob(_file_name(self._test)), *self._folder.glob(f"{glob.escape(self._test)}.*.jsonl")]
        paths = own or [*self._folder.glob(f"{_plain(self._test)}*-{_CHECKSUM}.jsonl")]
        # An update rewrites all that the test uses, so beside one newer trace the older ones are left over.
        return "system" if paths and all(map(has_system_maths, paths)) else "exact"

    def check(self, game: Playthrough, name: str | None = None, *, tolerance: float = 0) -> None:
        """Fail the test unless the game has done what the golden trace holds. `name` tells several of a test apart."""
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
        # Upgrading gmlike must not change every golden trace.
        with writing(path):
            if path.is_file() and _VERSION.sub(b"", path.read_bytes(), 1) == _VERSION.sub(b"", text.encode(), 1):
                return None
        output = FileOutput(path)
        written = False
        try:
            output.write([played.header.value, *played.lines()])
            written = True
        finally:
            output.close(succeeded=written)
        return None

    def _compare(self, game: Playthrough, path: Path, tolerance: float) -> str | None:
        shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        if not os.path.lexists(path):
            return f"there is no golden trace {shown}; {_ADVICE} to write it"
        golden, played = read_trace(shown), Trace(game.trace(self._folder), path)
        if golden.watches is not None and {*golden.watches} != {*(played.watches or ())}:
            return f"{shown} watches {' '.join(map(str, golden.watches))}, and the test no longer does; {_ADVICE}"
        assert played.setup.source is not None
        setup = replace(played.setup, source=_shortest(played.setup.source))
        verdict = verify_played(golden, played, replay_of(played, setup), tolerance=tolerance)
        if verdict.passed:
            if golden.maths == "system":
                self._older.append(path)
            return None
        if (step := verdict.comparison.first_other_input) is not None:
            verdict.notes.append(f"the test's input differs from the golden trace's from step {step}")
        kept = self._temporary.mktemp("gmlike") / path.name
        kept.write_text(game.trace(kept.parent), encoding="utf-8", newline="\n")
        return f"{shown}: {verdict}\n\nThis run's trace is {kept}. If the change is meant, {_ADVICE}."


def _shortest(path: Path) -> Path:
    path = path.resolve()
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
