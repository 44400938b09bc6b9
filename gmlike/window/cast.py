"""The instances that have no Draw event, kept in order and as quads from one frame to the next."""

from __future__ import annotations

from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from gmlike.assets import Sprite
from gmlike.engine.drawing.commands import WholeSprite
from gmlike.engine.drawing.order import draw_rank, hidden_layers
from gmlike.engine.drawing.phase import DRAW
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.values import Handle, to_int
from gmlike.window import sprites
from gmlike.window.memo import UNDRAWABLE, Memo
from gmlike.window.pictures import Pictures
from gmlike.window.quads import Piece, moved, unpacked

# All that decides how an instance is drawn, but for its frame.
State: TypeAlias = tuple[Any, ...]
_state = itemgetter(
    "depth", "x", "y", "visible", "layer",
    "sprite_index", "image_xscale", "image_yscale", "image_angle", "image_blend", "image_alpha",
)  # fmt: skip
_SPRITE = 5
_NOTHING: Piece = None, b""


class Crowd(NamedTuple):
    """The quads of instances that are drawn one after another."""

    pieces: tuple[Piece, ...]


class Cast:
    """Only an instance that has changed is built again, and only a change of members or depths sorts them again."""

    def __init__(self, world: World, pictures: Pictures) -> None:
        self._world = world
        self._pictures = pictures
        self._models = Memo(self._build_model, spare=1024)
        self._members: tuple[list[Instance], list[Instance]] = [], []
        self._hidden: set[Handle] = set()
        self._restyled: dict[Instance, None] = {}
        self._places: dict[Instance, int] = {}
        # These run in step, bottom first.
        self.ranks: list[tuple[float, int]] = []
        self._instances: list[Instance] = []
        self._states: list[State] = []
        self._pages: list[int | None] = []
        self._quads: list[bytes] = []
        # The frame last drawn of each that has several, by its place in the order.
        self._frames: dict[int, float] = {}

    def refresh(self, *, events_ran: bool) -> None:
        """Catch up with the World. If no Draw event ran, instances that have one show their sprites."""
        world, roster = self._world, self._world.roster
        # A restored snapshot or another window leaves a different set there, and then anything may have changed.
        suspects: dict[Instance, Any] = (
            self._restyled | world.moved if world.needs_redraw is self._restyled else self._places
        )
        world.needs_redraw = self._restyled = {}
        self._models.age()
        if (hidden := hidden_layers(self._world)) != self._hidden:
            self._hidden, self._states, suspects = hidden, [()] * len(self._states), self._places
        members = roster.active, roster.listeners.get(DRAW, []) if events_ran else []
        if members != self._members:
            self._members = members[0].copy(), members[1].copy()
            suspects = suspects | self._sort()
        places, states = self._places, self._states
        changed = {
            place: state
            for each in suspects
            if (place := places.get(each)) is not None and (state := _state(each.__dict__)) != states[place]
        }
        for place, frame in self._frames.items():
            if self._instances[place].image_index // 1 != frame:
                changed.setdefault(place, self._states[place])
        in_order = True
        for place, state in changed.items():
            self._states[place] = state
            in_order &= -state[0] == self.ranks[place][0]
            self._pages[place], self._quads[place] = self._piece(place, state)
        if not in_order:
            self._sort()

    def crowd(self, start: int, end: int, alpha: float) -> Crowd:
        """The instances between two places in the order, no more opaque than `alpha`."""
        if alpha < 1:
            faded = ((*state[:-1], min(state[-1], alpha)) for state in self._states[start:end])
            return Crowd(tuple(map(self._piece, count(start), faded)))
        pieces = []
        for page, run in groupby(self._pages[start:end]):
            first, start = start, start + len(list(run))
            pieces.append((page, b"".join(self._quads[first:start])))
        return Crowd(tuple(pieces))

    def _sort(self) -> dict[Instance, None]:
        """Put the members in order, and return those that are new."""
        (active, self_drawn), rank = self._members, draw_rank(self._world)
        before, left_out = self._places, set(self_drawn)
        self._instances = sorted([each for each in active if each not in left_out], key=rank)
        self.ranks = list(map(rank, self._instances))
        self._places = dict(zip(self._instances, count(), strict=False))
        # A newcomer takes the blank at the end.
        places = [before.get(each, -1) for each in self._instances]
        self._states = list(map([*self._states, ()].__getitem__, places))
        self._pages = list(map([*self._pages, None].__getitem__, places))
        self._quads = list(map([*self._quads, b""].__getitem__, places))
        self._frames = {new: self._frames[old] for new, old in enumerate(places) if old in self._frames}
        return {each: None for each in self._instances if each not in before}

    def _piece(self, place: int, state: State) -> Piece:
        _, x, y, visible, layer = state[:_SPRITE]
        if not visible or (self._hidden and layer in self._hidden):
            self._frames.pop(place, None)
            return _NOTHING
        page, quads, is_animated = self._models[0, state[_SPRITE:]]
        if is_animated:
            frame = self._frames[place] = self._instances[place].image_index // 1
            page, quads, _ = self._models[frame, state[_SPRITE:]]
        elif self._frames:
            self._frames.pop(place, None)
        try:
            return page, moved(quads, x, y)
        except UNDRAWABLE:
            return _NOTHING

    def _build_model(self, key: tuple[float, State]) -> tuple[int | None, list[tuple[float, ...]], bool]:
        """The page and the quads of a look that stands at (0, 0), and whether its sprite has several pictures."""
        frame, (value, xscale, yscale, angle, colour, alpha) = key
        if (sprite := self._world.catalog.find(Sprite, value)) is None:
            return None, [], False
        try:
            command = WholeSprite(sprite, frame, 0, 0, xscale, yscale, angle, to_int(colour), alpha)
            page, quads = sprites.whole(self._pictures, command)
        except UNDRAWABLE:
            page, quads = _NOTHING
        return page, unpacked(quads), len(sprite.images) > 1
