"""Stopping a game whose data exceeds the memory limit. The rest of the program's memory does not count."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterable
from types import CodeType, FrameType, FunctionType, ModuleType

from gmlike.engine.host.console import Console
from gmlike.errors import FatalError

_MB = 2**20
# Through these, everything in the process could be reached.
_NOT_COUNTED = (type, ModuleType, FunctionType, CodeType, FrameType, Console)
# Tracking each number and short string would take more memory than they do, so a shared one may be counted twice.
_SCALARS = frozenset({float, int, bool, str, type(None)})
_SMALL_BYTES = 80
_CHUNK = 2**16


def _process_bytes(above: float) -> int:
    """The memory that the process holds; or 0, if it has never held more than `above`."""
    if sys.platform == "linux":
        import resource

        # The peak, in kilobytes, is much cheaper to ask for.
        if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 <= above:
            return 0
    import psutil

    return int(psutil.Process().memory_info().rss)


def size_of(roots: Iterable[object], most: float) -> int:
    """The bytes in some objects and in all that they hold. The count stops once it has passed `most`."""
    total, seen = 0, set()
    pending: list[object] = [list(roots)]
    while pending and total <= most:
        held = gc.get_referents(pending.pop())
        for start in range(0, len(held), _CHUNK):
            chunk = held[start : start + _CHUNK]
            for key, item in dict(zip(map(id, chunk), chunk, strict=True)).items():
                if key not in seen and not issubclass(type(item), _NOT_COUNTED):
                    total += (size := sys.getsizeof(item, 0))
                    if type(item) not in _SCALARS:
                        pending.append(item)
                    elif size <= _SMALL_BYTES:
                        continue
                    seen.add(key)
    return total


class MemoryGuard:
    """Measuring a game is slow, so it is done only when the process has grown enough for the game to be too large."""

    def __init__(self) -> None:
        # The process's size at which to measure again, once a measurement has found the game within its limit.
        self._next_size = 0.0
        # The bytes of large values allowed before measuring again. They may reuse freed memory, unseen in that size.
        self._spare = 0.0

    def check(self, megabytes: float, roots: Callable[[], Iterable[object]], coming: int = 0) -> None:
        """Stop the game if what `roots` gives holds too much. `coming` bytes are about to be added."""
        limit = megabytes * _MB
        process = _process_bytes(limit)
        # The host program may have freed its own data since.
        self._next_size = min(self._next_size, process + limit)
        if process > limit and (process > self._next_size or self._spare < 0):
            if (size := size_of(roots(), limit)) > limit:
                advice = "if it needs more, raise --memory-limit"
                raise FatalError(f"the game has grown past the limit of {megabytes:,.10g} MB of memory ({advice})")
            self._spare = max(limit - size, limit / 8)
            self._next_size = _process_bytes(limit) + self._spare
        self._spare -= coming
