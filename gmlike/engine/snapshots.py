"""Saving a World's state in memory, and going back to it.

Each mutable object that the World can reach is kept with a shallow copy of its contents. Restoring refills those same
objects, so every reference to one stays valid, and so does every dictionary that is keyed by identity.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from gmlike.engine.host.files import Files
from gmlike.engine.host.object_graph import accesses_of
from gmlike.engine.host.saves import put_saves, read_saves
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.errors import GameError
from gmlike.process import gc_paused

if TYPE_CHECKING:
    from gmlike.engine.world import World


class SavedObjects:
    """The contents of every object that can be reached from `roots` without passing one that `skip` picks."""

    def __init__(self, world: World, roots: Iterable[object], skip: Callable[[object], bool] | None = None) -> None:
        self.world = world
        self._classes: dict[Instance, type[Instance]] = {}
        self._tilemaps: list[tuple[Tilemap, int]] = []
        self._contents: list[tuple[Callable[[Any, Any], object], Any, Any]] = []
        # Pause the GC: every copy stays alive, so collections only cost time.
        with gc_paused.at_least(1):
            self._save_all(list(roots), skip)

    def _save_all(self, pending: list[Any], skip: Callable[[object], bool] | None) -> None:
        by_class = {}
        stateless = {float, int, bool, str, type(None)}
        seen: dict[int, object] = {}
        while pending:
            target = pending.pop()
            if id(target) in seen or (skip and skip(target)):
                continue
            seen[id(target)] = target
            if (cls := type(target)) not in by_class:
                by_class[cls] = accesses_of(cls)
                if not by_class[cls]:
                    stateless.add(cls)
            if isinstance(target, Instance):
                self._classes[target] = cls
            elif cls is Tilemap:
                self._tilemaps.append((target, target.revision))
            for copy, held, refill in by_class[cls]:
                contents = copy(target)
                if refill:
                    self._contents.append((refill, target, contents))
                pending += [item for item in held(contents) if type(item) not in stateless and id(item) not in seen]

    def refill(self) -> None:
        """Give each object its saved contents. Instances that were created since count as destroyed."""
        for instance in self.world.roster.by_id.values():
            if instance not in self._classes:
                instance.__active__, instance.__destroyed__, instance.__purged__ = False, True, True
        # A revision number must never repeat, or the window would reuse its drawing of other cells.
        revisions = [(tilemap, tilemap.revision + (tilemap.revision != saved)) for tilemap, saved in self._tilemaps]
        for instance, cls in self._classes.items():
            if type(instance) is not cls:
                instance.__class__ = cls
        for refill, target, contents in self._contents:
            refill(target, contents)
        for tilemap, revision in revisions:
            tilemap.revision = revision


class Snapshot(SavedObjects):
    """A World's state between two steps. `World.restore` goes back, or forward, to it any number of times."""

    def __init__(self, world: World) -> None:
        _require_pause(world)
        self.step = world.clock.step
        files = world.part(Files)
        # Files in memory are saved with everything else.
        self._saves = read_saves(files) if files.folder else None
        super().__init__(world, [world])

    def restore(self, world: World) -> None:
        """Put the World as it was."""
        if world is not self.world:
            raise ValueError("this snapshot is of another World")
        _require_pause(world)
        if self._saves is not None:
            put_saves(world.part(Files), self._saves)
        self.refill()


def _require_pause(world: World) -> None:
    if world.playing.is_running:
        raise GameError("snapshots are taken and restored between steps, not while the game's code runs")
