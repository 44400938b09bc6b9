"""What `game_save` keeps: instances, rooms and global variables. As in GameMaker, the rest goes on through a load."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from gmlike.assets import Sprite
from gmlike.engine.cameras import Cameras
from gmlike.engine.collisions.pairings import Pairings
from gmlike.engine.instance import Instance
from gmlike.engine.motion.movers import Movers
from gmlike.engine.snapshots import layers_of
from gmlike.engine.tilemaps import Tilemap
from gmlike.values import Function, Struct

if TYPE_CHECKING:
    from gmlike.engine.world import World


def _play_state(world: World) -> Iterator[object]:
    yield from (world.globals, world.roster, world.rooms, world.animator, world.timelines, world.space)
    yield from (world.stale_boxes, world.moved, world.part(Movers), world.part(Pairings), world.part(Cameras))


def _belongs_to_code(target: object) -> bool:
    return isinstance(target, Function) or (isinstance(target, Struct) and target.__function__ is not None)


class Checkpoint:
    """The game at one moment, which may be in the middle of an event. `also` is the library's share of that state."""

    def __init__(self, world: World, also: Iterable[object] = ()) -> None:
        self.world = world
        self._speed = world.clock.speed
        self._classes: dict[Instance, type[Instance]] = {}
        self._tilemaps: list[Tilemap] = []
        self._contents: list[tuple[Callable[[Any, Any], object], Any, Any]] = []
        # Placed ids go with the rooms' records, which a load leaves alone.
        seen: dict[int, object] = {id(outside): outside for outside in (world, world.rooms.ids)}
        pending, plans = [*_play_state(world), *also], {}
        while pending:
            target = pending.pop()
            if (cls := type(target)) not in plans:
                plans[cls] = layers_of(cls)
            if not plans[cls] or id(target) in seen or _belongs_to_code(target):
                continue
            seen[id(target)] = target
            if isinstance(target, Instance):
                self._classes[target] = type(target)
            elif isinstance(target, Tilemap):
                self._tilemaps.append(target)
            for copy, held, refill in plans[cls]:
                contents = copy(target)
                if refill:
                    self._contents.append((refill, target, contents))
                pending += held(contents)

    def restore(self) -> None:
        """Go back to that moment, running no events."""
        world, roster = self.world, self.world.roster
        # An id that was given out since may be in a data structure or a trace, so none is used again.
        counters = {name: value for name, value in vars(roster).items() if type(value) is int}
        revisions = [tilemap.revision + 1 for tilemap in self._tilemaps]
        for instance in roster.by_id.values():
            if instance not in self._classes:
                instance.__active__, instance.__destroyed__, instance.__gone__ = False, True, True
        for instance, cls in self._classes.items():
            instance.__class__ = cls
        for refill, target, contents in self._contents:
            refill(target, contents)
        vars(roster).update(counters)
        for tilemap, revision in zip(self._tilemaps, revisions, strict=True):
            tilemap.revision = revision
        world.clock.speed = self._speed
        # Whatever draws the room must look at every instance again.
        world.restyled = None
        world.scenery.renew_sprites()
        for instance in roster.by_id.values():
            self._revive(instance)

    def _revive(self, instance: Instance) -> None:
        # It may have saved the game from its own Destroy event.
        instance.__dying__ = instance.__destroyed__
        for slot in ("sprite_index", "mask_index"):
            if isinstance(saved := getattr(instance, slot), Sprite):
                setattr(instance, slot, self.world.catalog.find(Sprite, saved))
