"""Process-wide Python settings that gmlike changes temporarily. Any number of threads may use them."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class SharedSetting:
    """A reference-counted setting: raised while any caller needs it higher, and restored after the last release."""

    def __init__(self, read: Callable[[], int], write: Callable[[int], object]) -> None:
        self._read, self._write = read, write
        self._lock = threading.RLock()
        self._holders = 0
        # The host program's own value, and the value that gmlike replaced it with (-1 for none).
        self._original, self._raised = 0, -1

    def acquire(self, minimum: int) -> None:
        """Keep the setting at `minimum` or above until `release`."""
        with self._lock:
            self._holders += 1
            if (now := self._read()) < minimum:
                if now != self._raised:
                    self._original = now
                self._write(minimum)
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
    def at_least(self, minimum: int) -> Iterator[None]:
        """`acquire` for the length of a block."""
        self.acquire(minimum)
        try:
            yield
        finally:
            self.release()


def _stack_bytes() -> int:
    if sys.platform == "linux":
        import resource

        if (soft := resource.getrlimit(resource.RLIMIT_STACK)[0]) != resource.RLIM_INFINITY:
            return soft
    # There is no limit, or none that a running program can change.
    return sys.maxsize


def _set_stack_bytes(size: int) -> None:
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (size if hard == resource.RLIM_INFINITY else min(size, hard), hard))


recursion_limit = SharedSetting(sys.getrecursionlimit, sys.setrecursionlimit)
# How far the main thread's stack may grow.
stack_size = SharedSetting(_stack_bytes, _set_stack_bytes)
# 1 while the garbage collector is off.
gc_paused = SharedSetting(lambda: not gc.isenabled(), lambda paused: gc.disable() if paused else gc.enable())
# How many collections of the middle generation come before Python considers a full one.
full_collection_threshold = SharedSetting(
    lambda: gc.get_threshold()[2], lambda count: gc.set_threshold(*gc.get_threshold()[:2], count)
)
