"""The collision phase of a step. Pairs are found one at a time, so each sees what earlier events did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

from gmlike.engine.collisions.boxes import Extent, box_at, box_of, outline_of
from gmlike.engine.collisions.pairings import Pairings
from gmlike.engine.collisions.search import first_collision_among
from gmlike.engine.collisions.spatial_index import MANY_CANDIDATES
from gmlike.engine.motion.following import follow_path
from gmlike.geometry.boxes import share_pixel_centre
from gmlike.geometry.cells import ROW, SMALL, SNAP, Entry, Grid
from gmlike.values.work import VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

# If an object has this many times more instances than its opponents, look only near each opponent.
_LOPSIDED_RATIO = 16
# No instance has this one.
_NO_EXTENT: Extent = None, False, False, 0.0, 0.0, 0.0, 0.0


def run_collision_events(world: World) -> None:
    """The collision phase of a step."""
    if not (pairings := world.part(Pairings).opponents()):
        return
    phase = _Phase(world)
    for name, opponents in pairings.items():
        if world.roster.members[name]:
            phase.run(name, opponents)


class _Phase:
    def __init__(self, world: World) -> None:
        self.world = world
        # The pairs that have collided. A pair's events run once, even if several pairings match it.
        self.done: set[tuple[Instance, Instance]] = set()
        # An instance with a later `__order__` was created during this object's pass, and is left out of it.
        self.newest = 0

    def run(self, name: str, opponents: list[str]) -> None:
        """Test one object's instances against its opponents."""
        members, spatial_index = self.world.roster.members, self.world.spatial_index
        self.newest = self.world.roster.last_order
        if not (count := sum(len(members[opponent]) for opponent in opponents)):
            return
        grids = dict.fromkeys(map(spatial_index.grid, opponents))
        turns: Iterable[tuple[Instance, Grid[Instance]]]
        if len(members[name]) > _LOPSIDED_RATIO * count:
            turns = ((first, grid) for first in self._near_opponents(name, opponents) for grid in grids)
        else:
            turns = product(members[name], grids)
        self._search(turns, opponents, _small_extent(members[name][0]))

    def _search(self, turns: Iterable[tuple[Instance, Grid[Instance]]], opponents: list[str], usual: Extent) -> None:
        """Collide each instance with those that it hits in a grid, oldest first. Most have the `usual` extent."""
        spatial_index, done = self.world.spatial_index, self.done
        legacy, has_spaces, (across, down, width, height) = spatial_index.legacy, spatial_index.has_spaces, usual[3:]
        for first, grid in turns:
            # The `__order__` of the last one that it overlapped. An event may move it, so each search starts afresh.
            last = 0
            while True:
                # `box_at` and `entries_at`, inlined: most instances touch nothing, and calls cost the most.
                if first.__extent__ is usual and not grid.unindexed:
                    left, top = first.x + across, first.y + down
                    right, bottom = left + width, top + height
                    entries: Sequence[Entry[Instance]] = grid.cells.get(
                        left + SNAP - SNAP + (top + SNAP - SNAP) * ROW, ()
                    )
                else:
                    if (box := first.__box__) is None:
                        box = first.__box__ = box_at(first, first.x, first.y)
                    left, top, right, bottom = box
                    if right - left <= SMALL and bottom - top <= SMALL and not grid.unindexed:
                        entries = grid.cells.get(left + SNAP - SNAP + (top + SNAP - SNAP) * ROW, ())
                    else:
                        entries = grid.near(box)
                    if legacy:
                        left, top, right, bottom = left - 1.0, top - 1.0, right + 1.0, bottom + 1.0
                if last and len(entries) > MANY_CANDIDATES:
                    spend(len(entries), VISIT)
                for entry in entries:
                    if (
                        entry.top < bottom and entry.left < right and top < entry.bottom and left < entry.right
                        and entry.rank > last and (last or entry.item is not first)
                    ):  # fmt: skip
                        break
                else:
                    break
                last = entry.rank
                if first.__extent__ is usual:
                    outline, box = usual[0], (left, top, right, bottom)
                else:
                    outline, box = outline_of(first), box_of(first)
                if not first.__active__ or last > self.newest or outline is None:
                    break
                second = entry.item
                # For two instances of the same object, the pair was already tested when the older one was `first`.
                if second.__class__ is first.__class__ and last <= first.__order__:
                    continue
                if (pair := (first, second)) in done or (second, first) in done:
                    continue
                if entry.is_plain and outline.plain and not has_spaces:
                    is_hit = legacy or share_pixel_centre(box, (entry.left, entry.top, entry.right, entry.bottom))
                else:
                    is_hit = first_collision_among(first, outline, box, first.x, first.y, (second,), True) is not None
                if is_hit:
                    done.add(pair)
                    collide(first, second)
                    for opponent in opponents:
                        spatial_index.grid(opponent)

    def _near_opponents(self, name: str, opponents: list[str]) -> Iterator[Instance]:
        """An object's instances, oldest first, skipping those that are then far from every opponent."""
        members, near = self.world.roster.members, self.world.spatial_index.near
        last, hits = 0, -1
        while hits != len(self.done):
            hits = len(self.done)
            nearby = {
                first.__order__: first
                for opponent in opponents
                for second in members[opponent]
                for first in near(name, box_of(second))
                if last < first.__order__ <= self.newest
            }
            for order in sorted(nearby):
                last = order
                yield nearby[order]
                if hits != len(self.done):
                    break


def _small_extent(instance: Instance) -> Extent:
    """An instance's extent, if its box is just that moved to its position, and a query for it reads only one cell."""
    _, is_upright, legacy, _, _, width, height = extent = instance.__extent__ or _NO_EXTENT
    return extent if is_upright and not legacy and 0 <= width < SMALL - 1 and 0 <= height < SMALL - 1 else _NO_EXTENT


def collide(first: Instance, second: Instance) -> None:
    """Run the events of two instances that overlap, and roll them back if one is solid."""
    world = first.world
    if first.solid or second.solid:
        move_back(first, second)
    for instance, other in (first, second), (second, first):
        # The event for the other's object, or else for its nearest ancestor that there is one for.
        for event in other.__blueprint__.collision_events:
            if handlers := instance.__blueprint__.handlers.get(event):
                world.events.run(instance, event, handlers[0], other)
                break
    if (world.spatial_index.legacy or world.rules.solids_move_again) and (first.solid or second.solid):
        # Both move again, at the speeds that the events left, and that move is kept if it is clear.
        for instance in (first, second):
            follow_path(instance)
            instance.x += instance.hspeed
            instance.y += instance.vspeed
        outline = outline_of(first)
        if (
            outline
            and second.__active__
            and first_collision_among(first, outline, box_of(first), first.x, first.y, [second], mover_first=True)
        ):
            move_back(first, second)


def move_back(*instances: Instance) -> None:
    """Put instances where they were when the step began."""
    for instance in instances:
        instance.x, instance.y = instance.xprevious, instance.yprevious
        instance.path_position = instance.path_positionprevious
