"""The built-in table of ten high scores. It lasts as long as the run."""

from __future__ import annotations

from gmlike.engine.generator import low_32
from gmlike.engine.world import World
from gmlike.library.registry import builtin

PLACES = 10


class Highscores:
    """Names and scores, best first."""

    def __init__(self, world: World) -> None:
        self.blank = ("Unknown" if world.profile.windows else "<Nobody>", 0.0)
        self.entries = [self.blank] * PLACES


def _entry(world: World, place: int) -> tuple[str, float]:
    return world.part(Highscores).entries[place - 1] if 1 <= place <= PLACES else ("", -1.0)


@builtin
def highscore_add(world: World, str_: str, numb: int) -> None:
    """Enter a score below all that are at least as high, unless that is past the tenth place."""
    entries, score = world.part(Highscores).entries, float(low_32(numb))
    entries.insert(sum(other >= score for _, other in entries), (str_, score))
    del entries[PLACES:]


@builtin
def highscore_clear(world: World) -> None:
    """Empty the table of high scores."""
    table = world.part(Highscores)
    table.entries = [table.blank] * PLACES


@builtin(effect="reads")
def highscore_name(world: World, place: int) -> str:
    """The name at a place from 1 to 10; "" at any other."""
    return _entry(world, place)[0]


@builtin(effect="reads")
def highscore_value(world: World, place: int) -> float:
    """The score at a place from 1 to 10; -1 at any other."""
    return _entry(world, place)[1]
