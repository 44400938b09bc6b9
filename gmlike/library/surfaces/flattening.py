"""Turning a surface's history into pixels: for a read, or before a long history is cut in a game that may read."""

from __future__ import annotations

import re
from contextlib import suppress

from gmlike.assets import Code, Game
from gmlike.engine.drawing.histories import FORGOTTEN
from gmlike.engine.drawing.surfaces import SHADED, Contents
from gmlike.engine.world import World
from gmlike.errors import GmlikeError
from gmlike.values.work import meter

# Not those that make a sprite or a file, which many games have for a screenshot and which seldom steer play.
_READS = re.compile(r"_getpixel|buffer_get_surface")
# The work, in microseconds, that may go into pixels which the game has not asked for yet: at first, and for each
# piece of work that is counted. So many small images fit, and fades of the whole surface soon do not.
_FIRST_ALLOWANCE, _EACH_ALLOWANCE = 200_000, 100


class Reading:
    """Whether a game has code that reads pixels; None until that has been looked into."""

    def __init__(self, world: World) -> None:
        self.is_possible: bool | None = None


class _OverBudget(Exception):
    pass


class _Budget:
    def __init__(self) -> None:
        self._left: float = _FIRST_ALLOWANCE

    def spend(self, work: float) -> None:
        self._left += _EACH_ALLOWANCE - work
        if self._left < 0:
            raise _OverBudget

    def check_memory(self, coming: int = 0) -> None:
        pass


def flatten(world: World, contents: Contents) -> Contents:
    """The same picture as pixels."""
    # NumPy is slow to import, and most games never read a pixel.
    from gmlike.painting.readback import Readback

    return world.part(Readback).flattened(contents)


def _names_a_read(game: Game) -> bool:
    texts = [code.text for code in game.gml()]
    for file in {code.file for code in game.code() if not isinstance(code, Code)}:
        with suppress(OSError):
            texts.append(file.read_text(encoding="utf-8", errors="replace"))
    return any(map(_READS.search, texts))


def flatten_if_readable(world: World, contents: Contents) -> Contents | None:
    """The same picture as pixels, unless the game will never read it, or it would take too long."""
    reading = world.part(Reading)
    if reading.is_possible is None:
        reading.is_possible = _names_a_read(world.game)
    if not reading.is_possible or contents.lacks in (FORGOTTEN, SHADED):
        return None
    token = meter.set(_Budget())
    try:
        return flatten(world, contents)
    except (_OverBudget, GmlikeError):
        return None
    finally:
        meter.reset(token)
