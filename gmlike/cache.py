"""The user's cache folder, which keeps what is slow to work out from a large game.

Nothing depends on it: an entry that is absent, damaged or cannot be written is simply worked out again. An entry is a
file named by its key, which is replaced whole, so processes can share the folder without a lock.
"""

from __future__ import annotations

import functools
import hashlib
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from gmlike.writing import replacing

# The environment variable that names another folder, or is "off".
SETTING = "GMLIKE_CACHE"
MAX_BYTES = 256 * 2**20
# What a small file takes on disk. Counting it bounds the number of entries too.
_BLOCK_BYTES = 8192
_DIGEST_BYTES = 32
# The user may have named a folder that holds other files.
_OURS = re.compile(r"[0-9a-f]{48}\.gmlike(?:\.[0-9]+)?(?:\.partial)?")


def digest(data: bytes) -> bytes:
    """A hash that tells any two contents apart."""
    return hashlib.sha256(data).digest()


@functools.cache
def _code_digest() -> bytes | None:
    """A hash of gmlike's source and Python's version. None in a built program, which has no source."""
    if not (here := Path(__file__)).is_file() or here.suffix != ".py":
        return None
    total = hashlib.sha256(sys.version.encode())
    for folder, subfolders, names in os.walk(here.parent):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        for name in sorted(names):
            if name.endswith((".py", ".txt")):
                total.update(name.encode() + digest(Path(folder, name).read_bytes()))
    return total.digest()


class Cache:
    """Bytes by key. A key must hold all that went into its entry, besides gmlike's own source."""

    def __init__(self, folder: Path, code_digest: bytes) -> None:
        self._folder, self._code_digest = folder, code_digest
        # How much may be written before the folder's size is checked again.
        self._room = 0

    def _path(self, key: bytes) -> Path:
        return self._folder / f"{digest(self._code_digest + key).hex()[:48]}.gmlike"

    def get(self, key: bytes) -> bytes | None:
        """An entry, if it is there and whole."""
        path = self._path(key)
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        if stored[:_DIGEST_BYTES] != digest(path.name.encode() + (data := stored[_DIGEST_BYTES:])):
            return None
        # The time of last use decides what is deleted first.
        with suppress(OSError):
            os.utime(path)
        return data

    def put(self, key: bytes, data: bytes) -> None:
        """Store an entry, if that can be done."""
        if (size := len(data) + _BLOCK_BYTES) > MAX_BYTES // 2:
            return
        path = self._path(key)
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if size > self._room:
                self._room = size + MAX_BYTES // 8
                self._shrink_to(MAX_BYTES - self._room)
            self._room -= size
            with replacing(path) as stream:
                stream.write(digest(path.name.encode() + data) + data)

    def _shrink_to(self, limit: int) -> None:
        entries = []
        with os.scandir(self._folder) as listing:
            for entry in listing:
                # Another process may be deleting it too.
                with suppress(OSError):
                    if _OURS.fullmatch(entry.name):
                        entries.append((entry.stat().st_mtime, entry.stat().st_size + _BLOCK_BYTES, entry.path))
        for _, size, path in sorted(entries, reverse=True):
            if (limit := limit - size) < 0:
                with suppress(OSError):
                    Path(path).unlink()


def open_cache() -> Cache | None:
    """The user's cache; None if it is off."""
    import platformdirs

    with suppress(OSError):
        if (setting := os.environ.get(SETTING)) != "off" and (code_digest := _code_digest()):
            folder = Path(setting).absolute() if setting else platformdirs.user_cache_path("gmlike", appauthor=False)
            return Cache(folder, code_digest)
    return None
