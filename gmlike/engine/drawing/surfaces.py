"""What has been drawn on a surface. It is kept as commands, and becomes pixels only when a game reads them."""

from __future__ import annotations

import copy
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from gmlike.engine.drawing.commands import NORMAL, Blend, Clear, Command, Factor, RepeatedSurface, SurfacePart, Tiles
from gmlike.engine.host.object_graph import not_game_state

# The most that a surface's history may weigh when it is weighed. A command weighs 1.
MAX_WEIGHT = 50_000
# What drawing a surface on another weighs. It limits how many contents there are to walk through.
_LINK_WEIGHT = 25
_BYTES_PER_WEIGHT = 256
_CELLS_PER_WEIGHT = 16
ROOM = "the room, or the part of it that was drawn on this surface"
_FORGOTTEN = "earlier drawing, of which there was too much to keep"


class WriteState(NamedTuple):
    """How a drawn pixel changes the one that is there."""

    colour: Blend = NORMAL
    alpha: Blend = NORMAL
    # Whether red, green, blue and alpha are written.
    channels: tuple[bool, ...] = (True,) * 4
    # A pixel is drawn only if its alpha, from 0 to 255, is above this.
    alpha_test: float = -1


OVERWRITE = Blend(Factor.ONE, Factor.ZERO)
COPYING = WriteState(OVERWRITE, OVERWRITE)


@not_game_state
@dataclass(frozen=True, eq=False)
class Contents:
    """A surface's picture at one moment. It never changes, so snapshots and other surfaces share it."""

    width: int
    height: int
    # What the commands are drawn over: earlier contents, rows of RGBA bytes, or one colour.
    under: Contents | bytes | Clear = Clear(0, 0)  # noqa: RUF009
    runs: tuple[tuple[WriteState, list[Command]], ...] = ()
    # The contents that it is made from: `under`, and the surfaces that the commands draw.
    needs: tuple[Contents, ...] = ()
    # The memory that it takes besides what it needs.
    weight: int = 0
    # Something that GameMaker's picture has and this one lacks, if there is anything.
    lacks: str = ""

    @classmethod
    def of_pixels(cls, width: int, height: int, pixels: bytes, lacks: str = "") -> Contents:
        """Contents with no history."""
        return cls(width, height, pixels, weight=len(pixels) // _BYTES_PER_WEIGHT, lacks=lacks)

    def history(self) -> list[Contents]:
        """These contents and all that they are made from, each after what it needs."""
        ordered: dict[Contents, None] = {}
        path = [(self, iter(self.needs))]
        while path:
            contents, needs = path[-1]
            if (need := next((each for each in needs if each not in ordered), None)) is None:
                ordered[contents] = None
                path.pop()
            else:
                path.append((need, iter(need.needs)))
        return list(ordered)


class Surface:
    """A surface's size and settings, and what is on it."""

    def __init__(self, size: tuple[int, int], format_: int, has_depth: bool = True, channels: int = 4) -> None:
        self.size = size
        self.format = format_
        self.has_depth = has_depth
        # With fewer than four, the colours that it lacks are 0 and it is opaque.
        self.channels = channels
        self.clear()

    def clear(self, colour: int = 0, alpha: float = 0) -> None:
        """Fill it with a colour, and drop its history."""
        if self.channels < 4:
            colour, alpha = colour & (1 << 8 * self.channels) - 1, 1
        self.contents = Contents(*self.size, Clear(colour, alpha))

    @property
    def contents(self) -> Contents:
        """All that has been drawn so far."""
        if self._runs:
            needs = (self._contents, *self._sources)
            lacks = next((each.lacks for each in needs if each.lacks), "")
            self.contents = Contents(*self.size, needs[0], tuple(self._runs), needs, self._weight, lacks)
        return self._contents

    @contents.setter
    def contents(self, contents: Contents) -> None:
        self._contents, self._weight = contents, 0
        self._runs: list[tuple[WriteState, list[Command]]] = []
        self._sources: dict[Contents, None] = {}

    def add(self, command: Command, state: WriteState) -> int:
        """Draw on it, and return the weight that this adds."""
        weight = 1
        if isinstance(command, Clear):
            self.clear(*command)
            return 0
        if isinstance(command, (SurfacePart, RepeatedSurface)):
            assert isinstance(command.sprite, Contents)
            if command.sprite not in self._sources:
                self._sources[command.sprite], weight = None, _LINK_WEIGHT
        elif isinstance(command, Tiles):
            # The game may change the map before it reads the surface.
            command = command._replace(tilemap=copy.copy(command.tilemap))
            command.tilemap.cells = command.tilemap.cells.copy()
            weight += len(command.tilemap.cells) // _CELLS_PER_WEIGHT
        if self.channels < 4:
            state = state._replace(channels=tuple(on and n < self.channels for n, on in enumerate(state.channels)))
        if not self._runs or self._runs[-1][0] != state:
            self._runs.append((state, []))
        self._runs[-1][1].append(command)
        self._weight += weight
        return weight

    def note_lack(self, what: str) -> None:
        """Note that something is not drawn as in GameMaker. It holds until the surface is cleared."""
        if not self._contents.lacks:
            self._contents = replace(self._contents, lacks=what)


def forget_heavy(surfaces: Collection[Surface]) -> None:
    """Drop each history that has grown too long. All are weighed at once, since they may hold each other's."""
    shown = {surface.contents for surface in surfaces}
    for surface in surfaces:
        history = surface.contents.history()
        # Pixels that a surface still shows, and one picture to draw on, are no more than GameMaker keeps.
        pictures = sorted(each.weight for each in history if isinstance(each.under, bytes) and each not in shown)
        if sum(each.weight for each in history if each.runs) + sum(pictures[:-1]) > MAX_WEIGHT:
            surface.clear()
            surface.note_lack(_FORGOTTEN)
