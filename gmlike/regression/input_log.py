"""The input of a run so far, kept so that the run can be replayed."""

from __future__ import annotations

import bisect
import functools
import pickle
import tempfile
import weakref
import zlib
from typing import IO

from gmlike.engine.world import World
from gmlike.regression.players import Controls

# Changes of input are compressed in blocks of this many.
BLOCK = 1024
# The compressed blocks move to a temporary file once they pass this size.
MAX_BYTES_IN_MEMORY = 2**20
# How many blocks stay unpacked once read. The debugger's timeline reads two minutes of input in every frame.
_CACHED_BLOCKS = 16
# The steps at which the controls changed, and what they changed to.
_Block = tuple[list[int], list[Controls]]


class InputLog:
    """The controls of steps 1 to `length`, stored only for the steps where they change, and in bounded memory."""

    def __init__(self) -> None:
        self.length = 0
        self._newest: _Block = [0], [Controls()]
        self._file: IO[bytes] | None = None
        # For each stored block, its first step and where it starts in the file. The last offset is the file's end.
        self._first_steps: list[int] = []
        self._offsets = [0]
        self._stored_block = functools.lru_cache(_CACHED_BLOCKS)(self._read)

    def add(self, controls: Controls) -> None:
        """Append the next step's controls."""
        self.length += 1
        if controls != self._newest[1][-1].continued():
            if len(self._newest[0]) == BLOCK:
                self._store()
            self._newest[0].append(self.length)
            self._newest[1].append(controls)

    def _store(self) -> None:
        if self._file is None:
            self._file = tempfile.SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        self._file.seek(self._offsets[-1])
        self._file.write(zlib.compress(pickle.dumps(self._newest)))
        self._first_steps.append(self._newest[0][0])
        self._offsets.append(self._file.tell())
        self._newest = [], []

    def _block_of(self, step: int) -> _Block:
        if step >= self._newest[0][0]:
            return self._newest
        return self._stored_block(bisect.bisect_right(self._first_steps, step) - 1)

    def _read(self, number: int) -> _Block:
        assert self._file
        self._file.seek(start := self._offsets[number])
        block: _Block = pickle.loads(zlib.decompress(self._file.read(self._offsets[number + 1] - start)))
        return block

    def at(self, step: int) -> Controls:
        """The controls during a step."""
        steps, controls = self._block_of(step)
        index = bisect.bisect_right(steps, step) - 1
        return controls[index] if steps[index] == step else controls[index].continued()

    def feed(self, world: World, step: int) -> None:
        """Set a World's input for a step. The World must have just played the previous step."""
        before, controls = self.at(step - 1), self.at(step)
        controls.apply(world, before)
        # Always restore the recorded pointer position, since the game may have just moved the pointer itself.
        world.mouse.move(*controls.mouse)

    def truncate(self, length: int) -> None:
        """Discard the steps after `length`."""
        if (block := self._block_of(length)) is not self._newest:
            stored = self._first_steps.index(block[0][0])
            del self._first_steps[stored:], self._offsets[stored + 1 :]
            self._stored_block.cache_clear()
        steps, controls = self._newest = block
        kept = bisect.bisect_right(steps, length)
        del steps[kept:], controls[kept:]
        self.length = min(self.length, length)
