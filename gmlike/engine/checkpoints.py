"""What `game_save` keeps: instances, rooms and global variables. As in GameMaker, a load leaves the rest alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gmlike.assets import Sprite
from gmlike.engine.collisions.pairings import Pairings
from gmlike.engine.instance import Instance
from gmlike.engine.motion.speeds import Movers
from gmlike.engine.scenery.cameras import Cameras
from gmlike.engine.snapshots import SavedObjects
from gmlike.values import Function, Struct

if TYPE_CHECKING:
    from gmlike.engine.world import World


def _play_state(world: World) -> Iterator[object]:
    yield from (world.globals, world.roster, world.rooms, world.animator, world.timelines, world.spatial_index)
    yield from (world.stale_boxes, world.moved, world.part(Movers), world.part(Pairings), world.part(Cameras))


class Checkpoint(SavedObjects):
    """The game at one moment, which may be in the middle of an event. `also` is the library's state to save."""

    def __init__(self, world: World, also: Iterable[object] = ()) -> None:
        def is_left_alone(target: object) -> bool:
            is_static = isinstance(target, Function) or (isinstance(target, Struct) and target.__function__ is not None)
            # The placed instances' ids belong with the room assets, which are not saved either.
            return is_static or target is world or target is world.rooms.ids

        self._speed = world.clock.speed
        super().__init__(world, [*_play_state(world), *also], is_left_alone)

    def restore(self) -> None:
        """Go back to that moment, running no events."""
        world, roster = self.world, self.world.roster
        # Keep the id counters: an id issued since the save may be in a data structure or a trace.
        counters = {name: value for name, value in vars(roster).items() if type(value) is int}
        self.refill()
        vars(roster).update(counters)
        world.clock.speed = self._speed
        # None tells the window to redraw every instance.
        world.needs_redraw = None
        world.scenery.refresh_sprites()
        for instance in roster.by_id.values():
            self._fix_up(instance)

    def _fix_up(self, instance: Instance) -> None:
        # It may have saved the game from its own Destroy event.
        instance.__destroying__ = False
        for slot in ("sprite_index", "mask_index"):
            if isinstance(saved := getattr(instance, slot), Sprite):
                setattr(instance, slot, self.world.catalog.find(Sprite, saved))
