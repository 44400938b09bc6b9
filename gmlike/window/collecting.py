"""Keeps Python's garbage collector from stalling a frame, while gmlike's own window is playing.

A full collection visits every object, most of which are the game's code and assets, and takes tenths of a second.
So what has survived is frozen, which hides it from the collector, and only newer objects are searched. Frozen objects
are still freed by their reference counts. Those in a dead cycle wait for a full collection, which is made only when
memory has really grown, and at a change of room if one comes in time.
"""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from gmlike.engine.world import World
from gmlike.process import full_collection_threshold

_NEVER = 2**30
# From 3.12, Python freezes a few hundred objects of its own. A program that calls `gc.freeze` has far more.
_MAX_FROZEN_BY_PYTHON = 2000
# Counting the memory blocks takes a fraction of a millisecond, so it is not done in every frame.
CHECK_SECONDS = 0.1
# Memory is in Python's blocks, of which an object takes one or two. This many new ones are worth a search.
_SEARCH_BLOCKS = 5_000
_MAX_SECONDS_BETWEEN_SEARCHES = 5
# More than this would take too long to search.
_BURST_BLOCKS = 40_000
# The survivors of a search that takes longer than this are frozen.
_SEARCH_SECONDS = 0.003
# The least growth that a full collection waits for: about 40 MB.
MIN_GROWTH_BLOCKS = 500_000


class PacedCollector(AbstractContextManager["PacedCollector"]):
    """Takes over the collection of old objects for a `with` block, unless the program has stopped or frozen it."""

    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        self._now = now
        self._is_active = False
        self._world: World | None = None
        self._room: object = None
        self._checked_at = self._searched_at = 0.0
        # The blocks in use after the last full collection, and after the last search.
        self._blocks_needed = self._blocks_searched = 0

    def __enter__(self) -> PacedCollector:
        self._is_active = gc.isenabled() and gc.get_threshold()[0] > 0 and gc.get_freeze_count() < _MAX_FROZEN_BY_PYTHON
        if self._is_active:
            full_collection_threshold.acquire(_NEVER)
            self._collect_all()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._is_active:
            self._is_active, self._world, self._room = False, None, None
            gc.unfreeze()
            full_collection_threshold.release()

    def tick(self, world: World) -> None:
        """Do the collecting that is due. Call it between frames."""
        if not (self._is_active and gc.isenabled()):
            return
        is_new_world = self._world is not None and world is not self._world
        is_new_room = world.scenery is not self._room
        self._world, self._room = world, world.scenery
        # A reload or a change of room is a break in play already, and turns what was frozen into garbage.
        if is_new_world or (is_new_room and self._has_grown(self._blocks_searched, 0.5)):
            self._collect_all()
        elif is_new_room:
            self._freeze()
        elif self._now() - self._checked_at >= CHECK_SECONDS:
            self._check()

    def _has_grown(self, blocks: int, fraction: float) -> bool:
        return blocks - self._blocks_needed > max(self._blocks_needed * fraction, MIN_GROWTH_BLOCKS)

    def _check(self) -> None:
        blocks = sys.getallocatedblocks()
        start = self._checked_at = self._now()
        new = blocks - self._blocks_searched
        if self._has_grown(blocks, 1):
            self._collect_all()
        elif new > _BURST_BLOCKS:
            self._freeze()
        elif new > _SEARCH_BLOCKS or start - self._searched_at > _MAX_SECONDS_BETWEEN_SEARCHES:
            gc.collect()
            if self._now() - start > _SEARCH_SECONDS:
                gc.freeze()
            self._note_search()

    def _collect_all(self) -> None:
        gc.unfreeze()
        gc.collect()
        self._freeze()
        self._blocks_needed = self._blocks_searched

    def _freeze(self) -> None:
        gc.freeze()
        self._note_search()

    def _note_search(self) -> None:
        self._blocks_searched = sys.getallocatedblocks()
        self._checked_at = self._searched_at = self._now()
