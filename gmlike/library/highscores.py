"""The table of the ten best scores. It starts empty in each run."""

from __future__ import annotations

from gmlike.engine.tables.random_numbers import low_32
from gmlike.engine.world import World
from gmlike.library.drawing.text import draw_text
from gmlike.library.registry import builtin
from gmlike.values import to_text

PLACES = 10
_EMPTY_ENTRY = ("Unknown", 0.0)
_LEFT, _RIGHT = 0, 2


class Highscores:
    """Names and scores, best first."""

    def __init__(self, world: World) -> None:
        self.entries = [_EMPTY_ENTRY] * PLACES

    def at(self, place: int) -> tuple[str, float]:
        """The entry in a place, from 1 to 10."""
        return self.entries[place - 1] if 1 <= place <= PLACES else ("", -1.0)


@builtin
def highscore_add(world: World, str_: str, numb: int) -> None:
    """Add a score to the high score table if it beats the tenth. It goes below any equal scores."""
    table = world.part(Highscores)
    table.entries = sorted([*table.entries, (str_, float(low_32(numb)))], key=lambda entry: -entry[1])[:PLACES]


@builtin
def highscore_clear(world: World) -> None:
    """Clear the high score table."""
    world.part(Highscores).entries = [_EMPTY_ENTRY] * PLACES


@builtin(effect="reads")
def highscore_name(world: World, place: int) -> str:
    """The name at a place in the high score table, from 1 to 10."""
    return world.part(Highscores).at(place)[0]


@builtin(effect="reads")
def highscore_value(world: World, place: int) -> float:
    """The score at a place in the high score table, from 1 to 10."""
    return world.part(Highscores).at(place)[1]


@builtin
def draw_highscore(world: World, x1: float, y1: float, x2: float, y2: float) -> None:
    """Draw the high score table in a rectangle, with names on the left and scores on the right."""
    canvas = world.canvas
    before = canvas.halign
    for row, (name, score) in enumerate(world.part(Highscores).entries):
        for canvas.halign, x, text in ((_LEFT, x1, name), (_RIGHT, x2, to_text(score))):
            draw_text(world, x, y1 + row * (y2 - y1) / PLACES, text)
    canvas.halign = before
