"""GameMaker's random numbers: the WELL512 generator, seeded and scaled as each target does it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.engine.world import World

_WORD = 2**32 - 1
_LOW_31 = 2**31 - 1
_LOW_63 = 2**63 - 1
_TEMPERING = 0xDA442D24


def low_32(number: int) -> int:
    """The low 32 bits of a number, read as two's complement."""
    return (number + 2**31) % 2**32 - 2**31


def _advance(state: int) -> int:
    """One step of a 64-bit LCG, which replaces GameMaker's non-deterministic sources. Use the high bits."""
    return (state * 6364136223846793005 + 1442695040888963407) % 2**64


class RandomGenerator:
    """One World's random numbers. Each method draws exactly as often as GameMaker, or all later numbers differ."""

    def __init__(self, world: World) -> None:
        # JavaScript's right shift copies the sign bit and the Windows runner's does not.
        self._windows = world.profile.windows
        self._signed_seeding = world.rules.seeding_is_signed
        self._fresh_seeds = world.seed
        self.set_seed(world.seed)

    def set_seed(self, seed: int) -> None:
        """Start the sequence that belongs to a seed, of which the low 32 bits count."""
        self.seed = word = seed & _WORD if self._windows else low_32(seed)
        self._words: list[int] = []
        self._position = 0
        self._side_state = _advance(self.seed)
        for _ in range(16):
            word = word * 214013 + 2531011
            word = (low_32(word) >> 16) & _LOW_31 if self._signed_seeding else (word & _WORD) >> 16
            self._words.append(word)

    def randomise(self) -> int:
        """Start from a new seed and return it. The World's seed decides it, so that a run can be replayed."""
        self._fresh_seeds = _advance(self._fresh_seeds)
        self.set_seed(self._fresh_seeds >> 33)
        return self.seed

    def word(self) -> int:
        """One draw: 32 random bits."""
        words, here = self._words, self._position
        before = self._position = (here - 1) & 15
        current, far, near, last = words[here], words[here - 3], words[here - 7], words[before]
        left = (current ^ current << 16 ^ far ^ far << 15) & _WORD
        right = near ^ (near if self._windows else low_32(near)) >> 11 & _WORD
        mixed = words[here] = left ^ right
        tempered = mixed ^ (mixed << 5 & _TEMPERING)
        words[before] = (last ^ last << 2 ^ left ^ left << 18 ^ right << 28 ^ tempered) & _WORD
        return words[before]

    def random(self, n: float = 1.0) -> float:
        """A real from 0 to `n`, in one draw."""
        return (self.word() / 2**32 if self._windows else (self.word() & _LOW_31) / _LOW_31) * n

    def random_range(self, n1: float, n2: float) -> float:
        """A real between two others, given in either order."""
        if n1 == n2:
            return n1
        low, high = (n2, n1) if n1 > n2 else (n1, n2)
        result = low + self.random(high - low)
        if not self._windows:
            self.word()
        return result

    def below(self, count: int) -> int:
        """An integer from 0 to `count - 1`, in one draw."""
        return self.word() % count if self._windows else min(int(self.random(count)), count - 1)

    def below_without_draw(self, count: int) -> int:
        """Like `below`, for where HTML5 uses the browser's generator. It is seeded, but leaves the sequence alone."""
        self._side_state = _advance(self._side_state)
        return self._side_state * count >> 64

    def irandom(self, n: int) -> int:
        """A whole number from 0 to `n`, which may be negative, in two draws."""
        if self._windows:
            size = self._wide_below(abs(n) + 1)
        else:
            n = low_32(n)
            size = self.below(abs(n) + 1)
            self.word()
        return -size if n < 0 else size

    def irandom_range(self, n1: int, n2: int) -> int:
        """A whole number between two others, given in either order, both included."""
        # HTML5's own result overflows past 31 bits, and so can leave the range. That is not copied.
        below = self._wide_below if self._windows else self.below
        return min(n1, n2) + below(abs(n2 - n1) + 1)

    def _wide_below(self, count: int) -> int:
        return ((self.word() | self.word() << 32) & _LOW_63) % count
