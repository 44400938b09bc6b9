"""Caches the draw order and the quads of the instances that have no Draw event, from one frame to the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, groupby, repeat
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from gmlike.assets import Sprite
from gmlike.engine.drawing.commands import Command, WholeSprite
from gmlike.engine.drawing.order import UNDRAWN, draw_rank, hidden_layers
from gmlike.engine.drawing.phase import DRAW
from gmlike.engine.drawing.room import sprites_of
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.painting import sprites
from gmlike.painting.frame_cache import UNDRAWABLE, FrameCache
from gmlike.painting.pictures import Pictures
from gmlike.painting.quads import Chunk, Source, translated, unpacked
from gmlike.values import Handle, to_int

# Everything that affects how an instance is drawn, except its animation frame.
State: TypeAlias = tuple[Any, ...]
_state = itemgetter(
    "x", "y", "depth", "visible", "layer",
    "sprite_index", "image_xscale", "image_yscale", "image_angle", "image_blend", "image_alpha",
)  # fmt: skip
_LOOK, _SPRITE = 2, 5
_BLOCK = 256
# Unpacked quads.
Template: TypeAlias = list[tuple[float, ...]]
_NOTHING: Chunk = None, b""


class QuadRun(NamedTuple):
    """The quads of instances that are consecutive in the draw order."""

    chunks: tuple[Chunk, ...]
    # Gives the same instances as commands, since a shader cannot use the atlas.
    commands: Callable[[], Iterable[Command]]


class SpriteBatchCache:
    """Rebuilds only the instances that changed, and sorts only when the set of instances or a depth changes."""

    def __init__(self, world: World, pictures: Pictures) -> None:
        self._world = world
        # Not a method, since a cycle would keep the pages of a discarded atlas until a full collection.
        self._templates = FrameCache(partial(_build_template, world, pictures), slack=1024)
        self._members: tuple[list[Instance], list[Instance]] = [], []
        self._last_order = 0
        self._hidden: set[Handle] = set()
        self._dirty: dict[Instance, None] = {}
        self._indices: dict[Instance, int] = {}
        # Parallel lists in draw order, back to front.
        self.ranks: list[tuple[float, int]] = []
        self._instances: list[Instance] = []
        self._states: list[State] = []
        self._pages: list[Source | None] = []
        self._quads: list[bytes] = []
        # The last frame drawn of each animated instance, by its index in those lists.
        self._frames: dict[int, float] = {}
        # The quads at the origin of each other instance that shows, since the last sort.
        self._unanimated: dict[int, Template] = {}
        # The joined quads of each block of instances in which none has changed.
        self._blocks: dict[int, list[Chunk]] = {}

    def refresh(self, *, events_ran: bool) -> None:
        """Update the cache from the World. If no Draw events ran, instances that have one are included too."""
        world, roster = self._world, self._world.roster
        # The World adds changed instances to our `_dirty`. If a restored snapshot or another cache has replaced that
        # dict, changes were missed, so every instance is checked.
        is_tracked = world.needs_redraw is self._dirty
        candidates: dict[Instance, Any] = self._dirty | world.moved if is_tracked else self._indices
        world.needs_redraw = self._dirty = {}
        self._templates.end_frame()
        if (hidden := hidden_layers(world.layers)) != self._hidden:
            self._hidden, self._states, candidates = hidden, [()] * len(self._states), self._indices
        in_room = [each for each in roster.active if not each.__space__] if world.rooms.ui else roster.active
        members = in_room, roster.listeners.get(DRAW, []) if events_ran else []
        # A restarted room's instances equal those that it had before, but have later places in the roster's order.
        if members != self._members or not is_tracked or roster.last_order != self._last_order:
            self._last_order = roster.last_order
            self._members = members[0].copy(), members[1].copy()
            candidates = candidates | self._sort()
        indices, states = self._indices, self._states
        changed = {
            index: state
            for each in candidates
            if (index := indices.get(each)) is not None and (state := _state(each.__dict__)) != states[index]
        }
        for index, frame in self._frames.items():
            if self._instances[index].image_index // 1 != frame:
                changed.setdefault(index, states[index])
        for number in {index // _BLOCK for index in changed}:
            self._blocks.pop(number, None)
        in_order = True
        for index, state in changed.items():
            before, states[index] = states[index], state
            if before[_LOOK:] == state[_LOOK:] and (template := self._unanimated.get(index)):
                # It has only moved, which is by far the commonest change.
                try:
                    self._quads[index] = translated(template, state[0], state[1])
                except UNDRAWABLE:
                    self._quads[index] = b""
                continue
            in_order &= -state[_LOOK] == self.ranks[index][0]
            self._pages[index], self._quads[index] = self._chunk(index, state, self._unanimated)
        if not in_order:
            self._sort()

    def run(self, start: int, end: int, alpha: float) -> tuple[QuadRun]:
        """The quads of the instances from `start` to `end` in the draw order, with their alpha capped at `alpha`."""
        if alpha < 1:
            faded = ((*state[:-1], min(state[-1], alpha)) for state in self._states[start:end])
            chunks = [*map(self._chunk, count(start), faded, repeat({}))]
        else:
            chunks = []
            for first in range(start - start % _BLOCK, end, _BLOCK):
                if start <= first <= end - _BLOCK:
                    if (number := first // _BLOCK) not in self._blocks:
                        self._blocks[number] = self._joined(first, first + _BLOCK)
                    chunks += self._blocks[number]
                else:
                    chunks += self._joined(max(first, start), min(first + _BLOCK, end))
        return (QuadRun(tuple(chunks), lambda: sprites_of(self._instances[start:end], self._hidden, alpha)),)

    def _joined(self, start: int, end: int) -> list[Chunk]:
        chunks = []
        for page, run in groupby(self._pages[start:end]):
            first, start = start, start + len(list(run))
            chunks.append((page, b"".join(self._quads[first:start])))
        return chunks

    def _sort(self) -> dict[Instance, None]:
        """Sort the instances into draw order, and return the ones that are new to the cache."""
        (active, self_drawn), rank = self._members, draw_rank(self._world)
        before, excluded = self._indices, set(self_drawn)
        self._instances = sorted([each for each in active if each not in excluded and rank(each) != UNDRAWN], key=rank)
        self.ranks = list(map(rank, self._instances))
        self._indices = dict(zip(self._instances, count(), strict=False))
        # A new instance gets index -1, which selects the empty entry appended to each list.
        indices = [before.get(each, -1) for each in self._instances]
        self._states = list(map([*self._states, ()].__getitem__, indices))
        self._pages = list(map([*self._pages, None].__getitem__, indices))
        self._quads = list(map([*self._quads, b""].__getitem__, indices))
        self._unanimated, self._blocks = {}, {}
        self._frames = {new: self._frames[old] for new, old in enumerate(indices) if old in self._frames}
        return {each: None for each in self._instances if each not in before}

    def _chunk(self, index: int, state: State, unanimated: dict[int, Template]) -> Chunk:
        x, y, _, visible, layer = state[:_SPRITE]
        unanimated.pop(index, None)
        if not visible or (self._hidden and layer in self._hidden):
            self._frames.pop(index, None)
            return _NOTHING
        page, quads, is_animated = self._templates[0, state[_SPRITE:]]
        if is_animated:
            frame = self._frames[index] = self._instances[index].image_index // 1
            page, quads, _ = self._templates[frame, state[_SPRITE:]]
        else:
            unanimated[index] = quads
            if self._frames:
                self._frames.pop(index, None)
        try:
            return page, translated(quads, x, y)
        except UNDRAWABLE:
            return page, b""


def _build_template(world: World, pictures: Pictures, key: tuple[float, State]) -> tuple[Source | None, Template, bool]:
    """The page and quads of a transformed sprite at (0, 0), and whether the sprite has more than one image."""
    frame, (value, xscale, yscale, angle, colour, alpha) = key
    if (sprite := world.catalog.find(Sprite, value)) is None:
        return None, [], False
    try:
        command = WholeSprite(sprite, frame, 0, 0, xscale, yscale, angle, to_int(colour), alpha)
        page, quads = sprites.whole(pictures, command)
    except UNDRAWABLE:
        page, quads = _NOTHING
    return page, unpacked(quads), len(sprite.images) > 1
