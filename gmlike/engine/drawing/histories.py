"""Keeps the memory of surfaces bounded, when a game paints on one for ever."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from gmlike.engine.drawing.commands import Command
from gmlike.engine.drawing.render_state import RenderState
from gmlike.engine.drawing.surfaces import SELF_CONTAINED, Contents, Surface, history
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.tables.structures import Table

if TYPE_CHECKING:
    from gmlike.engine.world import World

# The weight above which a history is cut. A command weighs 1.
MAX_WEIGHT = 25_000
# A step may add this many times as much. A room's first picture is often large, and drawn before there is a window.
_STEP_ALLOWANCE = 20
FORGOTTEN = "earlier drawing, of which there was too much to keep"


@not_game_state
class GpuPixels:
    """The window's way to turn contents into RGBA bytes, while there is a window. Get it with `world.part`."""

    def __init__(self, world: World) -> None:
        self.read: Callable[[Contents], bytes | None] = lambda contents: None

    def keep(self, original: Contents, substitute: Contents) -> Contents:
        """A substitute for some contents, which the window goes on showing as the original."""
        return substitute if (pixels := self.read(original)) is None else substitute.showing(pixels)


class Histories:
    """Counts what is drawn on surfaces, and now and then cuts the histories that have grown too long."""

    def __init__(self, world: World, table: Table[Surface]) -> None:
        self._world = world
        self._table = table
        self._unweighed = 0
        # Works out the pixels of contents that are about to be cut, if the game may read them.
        self.flatten: Callable[[World, Contents], Contents | None] | None = None
        world.hooks.after_step.append(self._end_step)

    def count(self, weight: int) -> None:
        """Note that this much has been drawn."""
        self._unweighed += weight
        if self._unweighed > MAX_WEIGHT * _STEP_ALLOWANCE:
            self._cut_long()

    def draw(self, surface: Surface, commands: list[Command], state: RenderState) -> None:
        """Draw commands of one type on a surface, and count them."""
        # Near the allowance they go one by one, since a cut may come between two of them.
        if type(commands[0]) in SELF_CONTAINED and self._unweighed + len(commands) < MAX_WEIGHT * (_STEP_ALLOWANCE - 1):
            self.count(surface.extend(commands, state))
        else:
            for command in commands:
                self.count(surface.add(command, state))

    def _end_step(self) -> None:
        if self._unweighed > MAX_WEIGHT:
            self._cut_long()

    def _cut_long(self) -> None:
        """All are weighed at once, since they may hold each other's histories."""
        self._unweighed = 0
        surfaces = self._table.items.values()
        current = {surface.contents for surface in surfaces}
        for surface in surfaces:
            past = history(surface.contents)
            # Pixels that a surface still has, and one picture to draw on, are no more than GameMaker keeps.
            pictures = sorted(each.weight for each in past if not each.runs and each not in current)
            # The largest drawing is let off too, so that a level which was drawn in one go stays as it is.
            drawings = sorted(each.weight for each in past if each.runs)
            if sum(drawings[:-1]) + sum(pictures[:-1]) > MAX_WEIGHT:
                self._cut(surface)

    def _cut(self, surface: Surface) -> None:
        original = surface.contents
        pixels = self.flatten(self._world, original) if self.flatten and not surface.shows_room else None
        surface.clear()
        substitute = pixels or replace(surface.contents, lacks=FORGOTTEN)
        surface.contents = self._world.part(GpuPixels).keep(original, substitute) if substitute.lacks else substitute
