"""The spatial index: a grid for each object that the game asks about, brought up to date when it next asks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gmlike.assets import Sprite
from gmlike.engine.collisions.boxes import Extent, box_of
from gmlike.engine.collisions.masks import Masks, Outlines
from gmlike.geometry.boxes import Box, Rules
from gmlike.geometry.cells import MARGIN, ROW, SMALL, SNAP, Entry, Grid
from gmlike.values.work import VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.population.roster import Blueprint
    from gmlike.engine.world import World

# So few instances are quicker to look through than to index.
FEW = 8
# A query among more than so many counts as more work than an ordinary one.
_CROWD = 32
# An index that nobody asks is still updated once so many changes wait, so that it lets go of destroyed instances.
MOST_WAITING = 50_000


class ObjectIndex:
    """Where the active instances of one object are, or with no name, those of all objects."""

    def __init__(self, name: str | None, members: Sequence[Instance]) -> None:
        self.name = name
        self.grid: Grid[Instance] = Grid()
        # An ordered set of the instances that changed since the grid was updated.
        self.waiting = dict.fromkeys(members)

    def covers(self, blueprint: Blueprint) -> bool:
        """Whether instances of this kind belong here."""
        return self.name is None or self.name in blueprint.names

    def update(self) -> None:
        """File the waiting instances."""
        grid, name = self.grid, self.name
        for instance in self.waiting:
            if instance.__active__ and (name is None or name in instance.__blueprint__.names):
                grid.put(instance, instance.__order__, box_of(instance))
            else:
                grid.remove(instance)
        self.waiting.clear()


class SpatialIndex:
    """Finds the instances near a box. It catches up from `world.stale_boxes` when asked."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.legacy = world.profile.legacy
        self.rules = Rules(world.profile.legacy, world.profile.windows)
        self.outlines = Outlines()
        # Most instances share one of these, so that a large room's queries read less memory.
        self.unscaled_extents: dict[Sprite, Extent] = {}
        self.masks = Masks()
        self._indexes: dict[str | None, ObjectIndex] = {}
        self._homes: dict[Blueprint, list[ObjectIndex]] = {}

    def near(self, name: str | None, box: Box) -> Sequence[Instance]:
        """An object's active instances, oldest first, less some that are clear of the box. None means all objects.

        The result is good only until the game next changes anything.
        """
        world = self.world
        members = world.roster.active if name is None else world.roster.members[name]
        if len(members) <= FEW:
            return members
        left, top, right, bottom = box[0] - MARGIN, box[1] - MARGIN, box[2] + MARGIN, box[3] + MARGIN
        found = []
        if len(entries := self.grid(name).near(box)) > _CROWD:
            spend(len(entries), 2 * VISIT)
        for _, its_left, its_top, its_right, its_bottom, instance in entries:
            if its_top <= bottom and left <= its_right and its_left <= right and top <= its_bottom:
                found.append(instance)
        return found

    def touching(self, name: str | None, box: Box) -> Sequence[Instance]:
        """Like `near` for an instance's box, but it may leave out all that this does not overlap."""
        index = self._indexes.get(name)
        if index is None or index.waiting or self.world.stale_boxes:
            roster = self.world.roster
            if len(members := roster.active if name is None else roster.members[name]) <= FEW:
                return members
            grid = self.grid(name)
        else:
            grid = index.grid
        left, top, right, bottom = box
        # The common case of `Grid.near`, without the call.
        if right - left <= SMALL and bottom - top <= SMALL and not grid.unindexed:
            entries: Sequence[Entry] = grid.cells.get(left + SNAP - SNAP + (top + SNAP - SNAP) * ROW, ())
        else:
            entries = grid.near(box)
        if self.legacy:
            left, top, right, bottom = left - 1.0, top - 1.0, right + 1.0, bottom + 1.0
        if len(entries) > _CROWD:
            spend(len(entries), VISIT)
        found = []
        # Unpacking would touch all six items of each entry, and in a large room few of them are in the cache.
        for entry in entries:
            if entry[2] < bottom and left < entry[3] and entry[1] < right and top < entry[4]:
                found.append(entry[5])
        return found

    def grid(self, name: str | None) -> Grid[Instance]:
        """An object's grid, for many questions in a row. Asking again brings the same grid up to date."""
        if self.world.stale_boxes:
            self._pass_on_changes()
        index = self._indexes.get(name) or self._add_index(name)
        if index.waiting:
            index.update()
        return index.grid

    def _add_index(self, name: str | None) -> ObjectIndex:
        roster = self.world.roster
        members = roster.active if name is None else roster.members[name]
        index = self._indexes[name] = ObjectIndex(name, members)
        self._homes.clear()
        for instance in members:
            instance.__indexed_as__ = instance.__blueprint__
        return index

    def _homes_of(self, blueprint: Blueprint) -> list[ObjectIndex]:
        if (homes := self._homes.get(blueprint)) is None:
            homes = self._homes[blueprint] = [index for index in self._indexes.values() if index.covers(blueprint)]
        return homes

    def _pass_on_changes(self) -> None:
        stale = self.world.stale_boxes
        for instance in stale:
            blueprint = instance.__blueprint__
            homes = self._homes.get(blueprint)
            if homes is None or instance.__indexed_as__ is not blueprint:
                homes = self._homes_of(blueprint) + self._homes_of(instance.__indexed_as__ or blueprint)
                instance.__indexed_as__ = blueprint if self._homes[blueprint] else None
            for index in homes:
                index.waiting[instance] = None
        stale.clear()

    def end_step(self) -> None:
        """Let go of instances that have left, so that a game that never asks does not hoard them."""
        if not self._indexes:
            self.world.stale_boxes.clear()
            return
        self._pass_on_changes()
        for index in self._indexes.values():
            if len(index.waiting) > MOST_WAITING:
                index.update()
