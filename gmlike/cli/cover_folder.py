"""The folder that `cover` writes. It replaces only files that an earlier `cover` wrote and that are unchanged."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from gmlike.errors import InputError, Place
from gmlike.formats.room_files.writing.folder import numbered_names, safe_name
from gmlike.porting.manifests import hash_of, is_plain_file, read_manifest, write_hashes
from gmlike.regression.covering.jobs import Recording
from gmlike.regression.pytest_files import cover_test
from gmlike.regression.reader import Trace, read_trace
from gmlike.writing import replacing

MANIFEST = ".gmlike-cover.json"
# The traces of the user's own input. One is replaced only by a new recording of the same input.
_USERS = "input-"


def _listed(folder: Path) -> dict[str, str]:
    listed = read_manifest(folder / MANIFEST) or {}
    return {name: digest for name, digest in listed.items() if is_plain_file(folder.resolve(), name)}


def _unchanged(folder: Path) -> list[str]:
    return [name for name, digest in _listed(folder).items() if hash_of(folder / name) == digest]


def check_same_game(folder: Path, source: Path) -> None:
    """Refuse a folder that holds another game's traces, which would be replaced."""
    name = next((name for name in _unchanged(folder) if name.endswith(".jsonl")), None)
    other = read_trace(folder / name).setup.source if name else None
    if other and other.exists() and not other.samefile(source):
        problem = f"holds the traces of {os.path.normpath(other)}. Name that source, or another folder"
        raise InputError(problem, Place(str(folder)))


class CoverFolder:
    """Adds one run's files, and then removes what is left of the run before. `inputs` are never removed."""

    def __init__(self, folder: Path, source: Path, inputs: Sequence[Path]) -> None:
        self._folder, self._source = folder, source
        self._hashes, self._unchanged = _listed(folder), _unchanged(folder)
        self.edited = sorted(self._hashes.keys() - self._unchanged)
        kept = [path.resolve() for path in inputs]
        self._stale = {
            it for it in self._unchanged if not it.startswith(_USERS) and (folder / it).resolve() not in kept
        }
        self._taken: set[str] = set()

    def add(self, stem: str, suffix: str, content: bytes) -> Path:
        """Write a file under the first free name."""
        names = (name + suffix for name in numbered_names(stem))
        name = next(it for it in names if it.lower() not in self._taken and (it in self._stale or self._is_free(it)))
        with replacing(path := self._folder / name) as stream:
            stream.write(content)
        self._hashes[name] = hash_of(path)
        self._taken.add(name.lower())
        self._stale.discard(name)
        return path

    def _is_free(self, name: str) -> bool:
        return not os.path.lexists(self._folder / name)

    def add_users(self, stem: str, recording: Recording) -> Path:
        """Write the trace of some input of the user's, in place of any earlier recording of it."""
        run = _run_of(Trace(recording.text, self._folder / "new"))
        for name in self._unchanged:
            if (
                name.startswith(_USERS)
                and name.lower() not in self._taken
                and _run_of(read_trace(self._folder / name)) == run
            ):
                self._stale.add(name)
        return self.add(_USERS + safe_name(stem).removeprefix(_USERS), ".jsonl", recording.text.encode())

    def add_test(self) -> None:
        """Write the pytest file, unless it has been edited. pytest refuses two of one name, so it has the game's."""
        stem = f"test_{safe_name(self._source.resolve().stem).lower()}_traces"
        if f"{stem}.py" in self._stale or self._is_free(f"{stem}.py"):
            self.add(stem, ".py", cover_test().encode())

    def finish(self) -> None:
        """Remove the earlier run's other files, and write the manifest."""
        for name in self._stale:
            (self._folder / name).unlink()
        write_hashes(
            self._folder / MANIFEST, {it: self._hashes[it] for it in sorted(self._hashes.keys() - self._stale)}
        )


def _run_of(trace: Trace) -> tuple[object, ...]:
    return trace.script, trace.last_step, trace.setup.seed, trace.setup.room, trace.setup.saves, trace.setup.answers
