"""Settings of the whole Python process that gmlike must change for a while, from any number of threads."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class SharedSetting:
    """A number that is raised while anyone needs it higher, and put back when the last of them is done."""

    def __init__(self, read: Callable[[], int], write: Callable[[int], object]) -> None:
        self._read, self._write = read, write
        self._lock = threading.RLock()
        self._holders = 0
        # The host program's own value, and the one that stands in its place.
        self._original, self._raised = 0, -1

    def acquire(self, least: int) -> None:
        """Keep the setting at `least` or above until `release`."""
        with self._lock:
            self._holders += 1
            if (now := self._read()) < least:
                if now != self._raised:
                    self._original = now
                self._write(least)
                self._raised = self._read()

    def release(self) -> None:
        """Undo one `acquire`. A value that the host program has set meanwhile stays."""
        with self._lock:
            self._holders -= 1
            if not self._holders:
                if self._read() == self._raised:
                    self._write(self._original)
                self._raised = -1

    @contextmanager
    def at_least(self, least: int) -> Iterator[None]:
        """`acquire` for the length of a block."""
        self.acquire(least)
        try:
            yield
        finally:
            self.release()


def _stack_bytes() -> int:
    if sys.platform == "linux":
        import resource

        if (allowed := resource.getrlimit(resource.RLIMIT_STACK)[0]) != resource.RLIM_INFINITY:
            return allowed
    # There is no limit, or none that a running program can change.
    return sys.maxsize


def _set_stack_bytes(size: int) -> None:
    if sys.platform == "linux":
        import resource

        most = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (size if most == resource.RLIM_INFINITY else min(size, most), most))


recursion_limit = SharedSetting(sys.getrecursionlimit, sys.setrecursionlimit)
# How far the main thread's stack may grow.
stack_size = SharedSetting(_stack_bytes, _set_stack_bytes)
# 1 while the garbage collector is off.
gc_paused = SharedSetting(lambda: not gc.isenabled(), lambda paused: gc.disable() if paused else gc.enable())
