"""The broad phase of collision queries: a grid for each object that the game queries, updated lazily."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

from gmlike.engine.collisions.boxes import Extent, box_of, measure_extent
from gmlike.engine.collisions.masks import Masks, Outlines
from gmlike.geometry.boxes import Box, CollisionOptions
from gmlike.geometry.cells import MARGIN, ROW, SMALL, SNAP, Entry, Grid
from gmlike.values.work import VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.population.blueprints import Blueprint
    from gmlike.engine.world import World

# Up to this many instances, a linear scan is faster than an index.
MAX_UNINDEXED = 8
# A query with more candidates than this is charged extra work.
MANY_CANDIDATES = 32
# An unused index is still updated once this many changes are pending, so that it frees destroyed instances.
MAX_PENDING = 50_000
# How many results of queries an index keeps. When it has that many, it starts again at the next step.
MAX_ANSWERS = 1024
# How far an instance may `drift` between two updates of its entry.
LEEWAY = 32.0


def drift(instance: Instance, x: float, y: float) -> None:
    """Move an instance that often moves a little and is seldom hit, such as a platform. `world.moved` is not told.

    From then on it is indexed with a box that is LEEWAY larger on every side, so most moves cost the index nothing.
    The position is stored as it is given, without `World.narrow`.
    """
    state = instance.__dict__
    state["__leeway__"] = leeway = instance.__leeway__ - abs(x - state["x"]) - abs(y - state["y"])
    state["x"], state["y"], state["__box__"] = x, y, None
    if not leeway > 0:
        state["__leeway__"] = LEEWAY
        if instance.__indexed_as__:
            instance.world.stale_boxes[instance] = None


def _with_leeway(box: Box) -> Box:
    # A legacy box is rounded, so it can move a pixel further than its instance.
    extra = LEEWAY + 1
    return box[0] - extra, box[1] - extra, box[2] + extra, box[3] + extra


class ObjectIndex:
    """The grid of one object's active instances; or, if `name` is None, of all active instances."""

    def __init__(self, name: str | None, members: Sequence[Instance]) -> None:
        self.name = name
        self.grid: Grid[Instance] = Grid()
        # An ordered set of the instances that changed since the grid was updated.
        self.pending = dict.fromkeys(members)
        # The results of queries, kept while the grid stays as it is. None if it has changed in this step or the last.
        self.answers: dict[Hashable, Any] | None = None
        self.has_changed = True

    def covers(self, blueprint: Blueprint) -> bool:
        """Whether instances of this kind belong here."""
        return self.name is None or self.name in blueprint.names

    def update(self) -> None:
        """Apply the pending changes to the grid."""
        grid, name = self.grid, self.name
        self.answers, self.has_changed = None, True
        # A room's walls have few different edges. Sharing those floats lets a large room's queries read less memory.
        numbers: dict[float, float] = {}
        share = None if grid.cells else numbers.setdefault
        for instance in self.pending:
            if instance.__active__ and (name is None or name in instance.__blueprint__.names):
                box = instance.__box__ or box_of(instance)
                if instance.__leeway__:
                    grid.put(instance, instance.__order__, _with_leeway(box))
                else:
                    outline = (instance.__extent__ or measure_extent(instance))[0]
                    if share:
                        left, top, right, bottom = box
                        box = share(left, left), share(top, top), share(right, right), share(bottom, bottom)
                    grid.put(instance, instance.__order__, box, outline is not None and outline.plain)
            else:
                grid.remove(instance)
        self.pending.clear()


class SpatialIndex:
    """Finds the instances near a box. Before each query it takes in the changes in `world.stale_boxes`."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.legacy = world.profile.legacy
        # Whether any instance may be outside the room's collision space. The index itself holds all spaces together.
        self.has_spaces = bool(world.game.ui_layers)
        rules = world.rules
        self.options = CollisionOptions(
            self.legacy,
            world.profile.windows,
            rules.circles_are_rounded,
            rules.transformed_masks_keep_fraction,
            rules.precise_masks_are_misread,
        )
        self.outlines = Outlines(rules)
        # Most instances share one of these, so that a large room's queries read less memory.
        self.unscaled_extents: dict[int, Extent] = {}
        self.masks = Masks(rules)
        self._indexes: dict[str | None, ObjectIndex] = {}
        self._indexes_by_blueprint: dict[Blueprint, list[ObjectIndex]] = {}

    def near(self, name: str | None, box: Box, mover: object = None) -> Sequence[Instance]:
        """An object's active instances, oldest first, leaving out some that are far from the box. None is all objects.

        The result is valid only until the game next changes anything. It may be wrong about `mover`.
        """
        world = self.world
        members = world.roster.active if name is None else world.roster.members[name]
        if len(members) <= MAX_UNINDEXED:
            return members
        index, stale = self._indexes.get(name), world.stale_boxes
        # One that moves a pixel at a time would otherwise be filed again before each of its own queries.
        if index is None or index.pending or (stale and (len(stale) > 1 or mover not in stale)):
            self.grid(name)
            index = self._indexes[name]
        # An instance at rest asks about the same walls in every step.
        if (answers := index.answers) is not None and (known := answers.get(box)) is not None:
            return known  # type: ignore[no-any-return]  # A cast would cost a call.
        if len(entries := index.grid.near(box)) >= MANY_CANDIDATES:
            # The work that is counted must not depend on what is out of date, or on what is known.
            if stale:
                return self.near(name, box)
            spend(len(entries) * (len(entries) > MANY_CANDIDATES), 2 * VISIT)
            answers = None
        left, top, right, bottom = box
        left, top, right, bottom = left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN
        found = []
        # Because of SLACK, most entries lie below or to the right.
        for entry in entries:
            if entry.top <= bottom and entry.left <= right and top <= entry.bottom and left <= entry.right:
                found.append(entry.item)
        if answers is not None and len(answers) < MAX_ANSWERS:
            answers[box] = found
        return found

    def answers_for(self, name: str) -> dict[Hashable, Any] | None:
        """The results of `near` by box, where what follows from them may be kept too. None if they are out of date."""
        if self.world.stale_boxes:
            self._distribute_changes()
        index = self._indexes.get(name)
        return index.answers if index and not index.pending else None

    def entries_at(self, name: str | None, box: Box) -> Sequence[Entry[Instance]] | None:
        """At least the entries of an object that overlap a box, oldest first; None if it has too few to index."""
        index = self._indexes.get(name)
        if index is None or index.pending or self.world.stale_boxes:
            roster = self.world.roster
            if len(roster.active if name is None else roster.members[name]) <= MAX_UNINDEXED:
                return None
            grid = self.grid(name)
        else:
            grid = index.grid
        left, top, right, bottom = box
        # The common case of `Grid.near`, without the call.
        if right - left <= SMALL and bottom - top <= SMALL and not grid.unindexed:
            entries: Sequence[Entry[Instance]] = grid.cells.get(left + SNAP - SNAP + (top + SNAP - SNAP) * ROW, ())
        else:
            entries = grid.near(box)
        if len(entries) > MANY_CANDIDATES:
            spend(len(entries), VISIT)
        return entries

    def grid(self, name: str | None) -> Grid[Instance]:
        """An object's grid, for many queries in a row. Calling this again updates the same grid."""
        if self.world.stale_boxes:
            self._distribute_changes()
        index = self._indexes.get(name) or self._add_index(name)
        if index.pending:
            index.update()
        return index.grid

    def _add_index(self, name: str | None) -> ObjectIndex:
        roster = self.world.roster
        members = roster.active if name is None else roster.members[name]
        index = self._indexes[name] = ObjectIndex(name, members)
        self._indexes_by_blueprint.clear()
        for instance in members:
            instance.__indexed_as__ = instance.__blueprint__
        return index

    def _indexes_for(self, blueprint: Blueprint) -> list[ObjectIndex]:
        if (indexes := self._indexes_by_blueprint.get(blueprint)) is None:
            indexes = self._indexes_by_blueprint[blueprint] = [
                index for index in self._indexes.values() if index.covers(blueprint)
            ]
        return indexes

    def _distribute_changes(self) -> None:
        stale = self.world.stale_boxes
        for instance in stale:
            blueprint = instance.__blueprint__
            indexes = self._indexes_by_blueprint.get(blueprint)
            if indexes is None or instance.__indexed_as__ is not blueprint:
                indexes = self._indexes_for(blueprint) + self._indexes_for(instance.__indexed_as__ or blueprint)
                instance.__indexed_as__ = blueprint if self._indexes_by_blueprint[blueprint] else None
            for index in indexes:
                index.pending[instance] = None
        stale.clear()

    def end_step(self) -> None:
        """Drop references to removed instances, which would pile up in a game that makes no queries."""
        if not self._indexes:
            self.world.stale_boxes.clear()
            return
        self._distribute_changes()
        for index in self._indexes.values():
            if len(index.pending) > MAX_PENDING:
                index.update()
            if not index.has_changed and (index.answers is None or len(index.answers) >= MAX_ANSWERS):
                index.answers = {}
            index.has_changed = False
