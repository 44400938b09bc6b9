"""What has been drawn on a surface. It is kept as commands, and becomes pixels only when it is shown or read."""

from __future__ import annotations

import copy
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import File
from gmlike.engine.drawing.commands import (
    ApplyFilter,
    Clear,
    Command,
    Fill,
    IsolateLayer,
    Mesh,
    Primitive,
    Rectangle,
    RepeatedSurface,
    Rounded,
    SpritePart,
    SurfacePart,
    Text,
    Tile,
    Tiles,
    WholeSprite,
)
from gmlike.engine.drawing.render_state import ALL_CHANNELS, NORMAL, RenderState
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.particles.commands import ParticleBatch

if TYPE_CHECKING:
    from gmlike.engine.drawing.canvas import Pass

# A command weighs 1. These keep a weight in line with memory, and limit how many contents there are to walk through.
_CONTENTS_WEIGHT = 8
_LINK_WEIGHT = 25
BYTES_PER_WEIGHT = 256
_CELLS_PER_WEIGHT = 16
# The commonest commands, which refer to nothing that has a weight or may change. A `Line` is a bare tuple.
SELF_CONTAINED = frozenset((WholeSprite, SpritePart, Rectangle, Rounded, tuple, Primitive, Text, Tile))
SHADED = "what a shader does"


class LiveRoom(NamedTuple):
    """The application surface of the frame that has just been drawn. Only that frame's own commands hold it."""

    passes: tuple[Pass, ...]


@not_game_state
@dataclass(frozen=True, eq=False)
class Contents:
    """A surface's picture at one moment. It never changes, so snapshots and other surfaces share it."""

    width: int
    height: int
    # What the commands are drawn over. Bytes are rows of red, green, blue and alpha.
    under: Contents | bytes | Clear | LiveRoom = Clear(0, 0)  # noqa: RUF009
    runs: tuple[tuple[RenderState, list[Command]], ...] = ()
    # The contents that it is made from: `under`, and the surfaces that the commands draw.
    needs: tuple[Contents, ...] = ()
    # The memory that it takes besides what it needs.
    weight: int = 0
    # Something that GameMaker's picture has and a read of this one lacks, if there is anything.
    lacks: str = ""
    # The window's own pixels, which it shows in place of `under`. A game is never given them.
    shown: bytes | None = None
    holds_floats: bool = False

    @classmethod
    def of_pixels(cls, width: int, height: int, pixels: bytes, lacks: str = "") -> Contents:
        """Contents with no history."""
        return cls(width, height, pixels, weight=len(pixels) // BYTES_PER_WEIGHT, lacks=lacks)

    def showing(self, pixels: bytes) -> Contents:
        """These contents, with other pixels for the window."""
        return replace(self, shown=pixels, weight=self.weight + len(pixels) // BYTES_PER_WEIGHT)


@dataclass(frozen=True, kw_only=True)
class Capture(File):
    """An image that was read from a surface and lacks something. The window draws `shown` in its place."""

    read_back: File
    shown: Contents

    def read(self) -> bytes:
        """The image as the game has it."""
        return self.read_back.read()


def history(*wanted: Contents, known: Container[Contents] = ()) -> list[Contents]:
    """Some contents and all that they are made from, each after what it needs. The walk stops at `known` ones."""
    ordered: dict[Contents, None] = {}
    path = [(wanted[0], iter(wanted))] if wanted else []
    while path:
        contents, needs = path[-1]
        if (need := next((each for each in needs if each not in ordered and each not in known), None)) is not None:
            path.append((need, iter(need.needs)))
            continue
        path.pop()
        if path:
            ordered[contents] = None
    return list(ordered)


def _covers_all(command: Clear | Fill, state: RenderState) -> bool:
    """Whether nothing of the old picture is left."""
    if state.scissor or (state.viewpoint and state.viewpoint.port):
        return False
    return isinstance(command, Clear) or (command.alpha >= 1 and overwrites(state))


def overwrites(state: RenderState) -> bool:
    """Whether an opaque colour is drawn as it is."""
    is_plain = state.blend == state.alpha_blend == NORMAL and state.channels == ALL_CHANNELS and state.alpha_test < 255
    return is_plain and not (state.shading or state.fog or state.skipped)


class Surface:
    """A surface's size and settings, and what is on it."""

    def __init__(
        self, size: tuple[int, int], format_: int, has_depth: bool = True, channels: int = 4, bits: int = 8
    ) -> None:
        self.size = size
        self.format = format_
        self.has_depth = has_depth
        # With fewer than four, the colours that it lacks are 0 and it is opaque.
        self.channels = channels
        self.holds_floats, self.is_approximate = bits > 8, bits != 8
        # Whether the room has been drawn on it. That goes on in every frame, and soon covers what came before.
        self.shows_room = False
        self.clear()

    def clear(self, colour: int = 0, alpha: float = 0) -> None:
        """Fill it with a colour, and drop its history."""
        self.contents = Contents(*self.size, self._kept(colour, alpha), holds_floats=self.holds_floats)
        if self.is_approximate:
            self.note_lack("the precision of a surface's format")
        self._isolated_layers = 0

    def _kept(self, colour: int, alpha: float) -> Clear:
        return Clear(colour, alpha) if self.channels == 4 else Clear(colour & (1 << 8 * self.channels) - 1, 1)

    @property
    def earlier_contents(self) -> Contents:
        """What `contents` last gave. Asking for that adds to the history, so the debugger must not."""
        return self._contents

    @property
    def contents(self) -> Contents:
        """All that has been drawn so far."""
        if self._runs:
            needs = (self._contents, *self._sources)
            lacks = self._lacks or next((each.lacks for each in needs if each.lacks), "")
            weight = self._weight + _CONTENTS_WEIGHT
            self.contents = Contents(
                *self.size, needs[0], tuple(self._runs), needs, weight, lacks, holds_floats=self.holds_floats
            )
        elif self._lacks and not self._contents.lacks:
            self.contents = replace(self._contents, lacks=self._lacks)
        return self._contents

    @contents.setter
    def contents(self, contents: Contents) -> None:
        self._contents, self._weight, self._lacks = contents, 0, ""
        self._state: RenderState | None = None
        self._runs: list[tuple[RenderState, list[Command]]] = []
        self._sources: dict[Contents, None] = {}

    def add(self, command: Command, state: RenderState) -> int:
        """Draw on it, and return the weight that this adds."""
        if state is self._state and type(command) in SELF_CONTAINED:
            self._runs[-1][1].append(command)
            self._weight += 1
            return 1
        before = self._weight
        if isinstance(command, (Clear, Fill)):
            if _covers_all(command, state) and not self._isolated_layers:
                self.clear(command.colour, min(command.alpha, 1))
                return 0
            if isinstance(command, Clear):
                command = self._kept(*command)
        elif isinstance(command, (SurfacePart, RepeatedSurface)):
            self._link(command.sprite)
        elif isinstance(command, Mesh):
            self._link(command.texture)
            self._weight += len(command.data) // BYTES_PER_WEIGHT
        elif isinstance(command, ParticleBatch):
            self._weight += command.swarm.fields.nbytes // BYTES_PER_WEIGHT
            self.note_lack("GameMaker's own particles")
        elif isinstance(command, Tiles):
            # The game may change the map before the surface is shown or read.
            command = command._replace(tilemap=copy.copy(command.tilemap))
            command.tilemap.cells = command.tilemap.cells.copy()
            self._weight += len(command.tilemap.cells) // _CELLS_PER_WEIGHT
        elif isinstance(command, IsolateLayer):
            self._isolated_layers += 1
        elif isinstance(command, ApplyFilter):
            self._isolated_layers = max(self._isolated_layers - command.is_single_layer, 0)
            self.note_lack("what a layer filter does")
        if state is not self._state:
            self._begin_run(state)
        self._runs[-1][1].append(command)
        self._weight += 1
        return self._weight - before + (0 if before else _CONTENTS_WEIGHT)

    def extend(self, commands: list[Command], state: RenderState) -> int:
        """Like `add` for each of some commands, which must all be `SELF_CONTAINED`."""
        weight, rest = self.add(commands[0], state), commands[1:]
        self._runs[-1][1].extend(rest)
        self._weight += len(rest)
        return weight + len(rest)

    def _begin_run(self, state: RenderState) -> None:
        self._state = state
        if self.channels < 4:
            state = state.changed(channels=tuple(on and n < self.channels for n, on in enumerate(state.channels)))
        if not self._runs or self._runs[-1][0] != state:
            self._runs.append((state, []))
            self._weight += 1
            skipped = state.skipped or (state.viewpoint.skipped if state.viewpoint else "")
            self.note_lack(SHADED if state.shading else skipped)
            for texture in state.textures():
                self._link(texture)

    def _link(self, source: object) -> None:
        if isinstance(source, Contents) and source not in self._sources:
            self._sources[source] = None
            self._weight += _LINK_WEIGHT

    def note_lack(self, what: str) -> None:
        """Note that a read will lack something. That holds until the surface is cleared."""
        self._lacks = self._lacks or what
