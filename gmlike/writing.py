"""The one way of writing a file: beside its place first, so that a failure leaves what was there."""

from __future__ import annotations

import errno
import itertools
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gmlike.errors import InputError, Place

# In characters, so that a draft's name fits in 255 bytes.
_KEPT_OF_A_NAME = 58
_START_BYTES = 2**20


@contextmanager
def writing(name: str | Path) -> Iterator[None]:
    """Report a failure to write as this file's."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", Place(str(name))) from None


def start_of(path: Path) -> bytes:
    """The first bytes of the file that writing here would replace. Empty if there is none, as for a pipe."""
    # Resolved, since "new/../file" names nothing until a draft has made the folder.
    if not (file := Path(os.path.realpath(path))).is_file():
        return b""
    with file.open("rb") as stream:
        return stream.read(_START_BYTES)


class PartialFile:
    """An open file whose name ends in `.partial` until it takes the place of `goal`.

    A pipe or a device cannot be replaced, so it is written to directly, and `path` is then `goal` itself.
    """

    def __init__(self, goal: Path) -> None:
        self.stream: BinaryIO
        if goal.exists() and not goal.is_file():
            self.goal = self.path = goal
            self.stream = goal.open("wb")
            return
        self.goal = Path(os.path.realpath(goal)) if goal.is_symlink() else goal
        # Renaming would get past a file's own protection.
        if goal.exists() and not os.access(goal, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        self.goal.parent.mkdir(parents=True, exist_ok=True)
        self.path, self.stream = _open_beside(self.goal)

    def keep(self) -> None:
        """Close the file and put it in its place."""
        self.stream.close()
        if self.path != self.goal:
            with suppress(OSError):
                self.path.chmod(stat.S_IMODE(self.goal.stat().st_mode))
            self.path.replace(self.goal)

    def discard(self) -> None:
        """Close the file and delete it."""
        with suppress(OSError):
            self.stream.close()
        if self.path != self.goal:
            self.path.unlink(missing_ok=True)


def _open_beside(goal: Path) -> tuple[Path, BinaryIO]:
    """A new file. It is never one that an earlier run left or another is writing."""
    names = (f"{goal.name[:_KEPT_OF_A_NAME]}{f'.{n}' if n > 1 else ''}.partial" for n in itertools.count(1))
    while True:
        path = goal.with_name(next(names))
        with suppress(FileExistsError):
            return path, path.open("xb")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file at `path` if the block succeeds."""
    draft = PartialFile(path)
    try:
        yield draft.stream
        draft.keep()
    except BaseException:
        draft.discard()
        raise
