"""What has been drawn on a surface. It is kept as commands, and becomes pixels only when a game reads them."""

from __future__ import annotations

import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

from gmlike.engine.drawing.commands import NORMAL, Blend, Clear, Command, Factor, RepeatedSurface, SurfacePart, Tiles
from gmlike.engine.host.object_graph import not_game_state

# The most that the history of one surface may weigh. A command weighs 1.
MAX_WEIGHT = 100_000
# What each stretch of drawing weighs besides its commands. It limits how many there are to walk through.
_LINK_WEIGHT = 25
_BYTES_PER_WEIGHT = 1024
_CELLS_PER_WEIGHT = 16
FORGOTTEN = "earlier drawing, of which there was too much to keep"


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
    own_weight: int = 0
    # With that of all it needs. This may be too high, since what is needed twice counts twice.
    weight: int = 0
    # Something that GameMaker's picture has and this one lacks, if there is anything.
    lacks: str = ""

    @classmethod
    def of_pixels(cls, width: int, height: int, pixels: bytes, lacks: str = "") -> Contents:
        """Contents with no history."""
        weight = min(len(pixels) // _BYTES_PER_WEIGHT, MAX_WEIGHT // 8)
        return cls(width, height, pixels, own_weight=weight, weight=weight, lacks=lacks)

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

    def __init__(self, size: tuple[int, int], format_: int, has_depth: bool = True) -> None:
        self.size = size
        self.format = format_
        self.has_depth = has_depth
        self.was_read = False
        self.contents = Contents(*size)

    @property
    def contents(self) -> Contents:
        """All that has been drawn so far."""
        if self._runs:
            needs = (self._contents, *self._sources)
            weight = self._weight + _LINK_WEIGHT
            total = weight + sum(each.weight for each in needs)
            lacks = next((each.lacks for each in needs if each.lacks), "")
            self.contents = Contents(*self.size, needs[0], tuple(self._runs), needs, weight, total, lacks)
        return self._contents

    @contents.setter
    def contents(self, contents: Contents) -> None:
        self._contents, self._weight = contents, 0
        self._runs: list[tuple[WriteState, list[Command]]] = []
        self._sources: dict[Contents, None] = {}

    def add(self, command: Command, state: WriteState) -> None:
        """Draw on it."""
        if isinstance(command, Clear):
            self.contents = Contents(*self.size, command)
            return
        if isinstance(command, (SurfacePart, RepeatedSurface)):
            assert isinstance(command.sprite, Contents)
            self._sources[command.sprite] = None
        elif isinstance(command, Tiles):
            # The game may change the map before it reads the surface.
            command = command._replace(tilemap=copy.copy(command.tilemap))
            command.tilemap.cells = command.tilemap.cells.copy()
            self._weight += len(command.tilemap.cells) // _CELLS_PER_WEIGHT
        if not self._runs or self._runs[-1][0] != state:
            self._runs.append((state, []))
        self._runs[-1][1].append(command)
        self._weight += 1

    def note_lack(self, what: str) -> None:
        """Note that something is not drawn as in GameMaker. It holds until the surface is cleared."""
        if not self._contents.lacks:
            self._contents = replace(self._contents, lacks=what)

    def is_too_heavy(self) -> bool:
        """Whether its history must be cut before more is built on it."""
        if self._contents.weight + self._weight <= MAX_WEIGHT:
            return False
        weight = sum(each.own_weight for each in self.contents.history())
        self.contents = replace(self.contents, weight=weight)
        # Half the limit, so that the next count is not needed soon.
        return weight > MAX_WEIGHT // 2
