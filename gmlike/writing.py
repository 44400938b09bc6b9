"""Atomic file writes: write a temporary file beside the target and rename it, so a failure keeps the old file."""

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

# How many characters of the target's name a temporary file keeps, so that its name fits in 255 bytes.
_MAX_NAME_LENGTH = 58
_START_BYTES = 2**20


@contextmanager
def writing(name: str | Path) -> Iterator[None]:
    """Turn an OSError in the block into an InputError that names this file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", Place(str(name))) from None


def start_of(path: Path) -> bytes:
    """The first bytes of the file that writing here would replace. Empty if there is none, as for a pipe."""
    # Resolved, since "new/../file" does not exist until `PartialFile` has created the folder "new".
    if not (file := Path(os.path.realpath(path))).is_file():
        return b""
    with file.open("rb") as stream:
        return stream.read(_START_BYTES)


class PartialFile:
    """An open file whose name ends in `.partial` until it replaces `target`.

    A pipe or a device cannot be replaced, so it is written to directly, and `path` is then `target` itself.
    """

    def __init__(self, target: Path) -> None:
        self.stream: BinaryIO
        if target.exists() and not target.is_file():
            self.target = self.path = target
            self.stream = target.open("wb")
            return
        self.target = Path(os.path.realpath(target)) if target.is_symlink() else target
        # A rename would replace even a read-only file.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        self.target.parent.mkdir(parents=True, exist_ok=True)
        self.path, self.stream = _open_temporary(self.target)

    def keep(self) -> None:
        """Close the file and move it into place."""
        self.stream.close()
        if self.path != self.target:
            with suppress(OSError):
                self.path.chmod(stat.S_IMODE(self.target.stat().st_mode))
            self.path.replace(self.target)

    def discard(self) -> None:
        """Close the file and delete it."""
        with suppress(OSError):
            self.stream.close()
        if self.path != self.target:
            self.path.unlink(missing_ok=True)


def _open_temporary(target: Path) -> tuple[Path, BinaryIO]:
    """Create a temporary file, never reusing one that an earlier run left or that another process is writing."""
    names = (f"{target.name[:_MAX_NAME_LENGTH]}{f'.{n}' if n > 1 else ''}.partial" for n in itertools.count(1))
    while True:
        path = target.with_name(next(names))
        with suppress(FileExistsError):
            return path, path.open("xb")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file at `path` if the block succeeds."""
    file = PartialFile(path)
    try:
        yield file.stream
        file.keep()
    except BaseException:
        file.discard()
        raise
