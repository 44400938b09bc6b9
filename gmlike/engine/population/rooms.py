"""The current room, going from one room to another, and the start and end of the game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gmlike.assets import EVENTS, Layer, Room
from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import destroy
from gmlike.engine.particles.state import start_particles
from gmlike.engine.population.placements import PlacedIds, game_value, place_instances
from gmlike.engine.population.roster import NO_ID
from gmlike.engine.scenery.depth import put_on_layer
from gmlike.engine.scenery.room import Scenery
from gmlike.engine.scenery.sequences import end_sequences, start_sequences
from gmlike.engine.targets import event_order_of
from gmlike.errors import FatalError, GameError, did_you_mean
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.checkpoints import Checkpoint
    from gmlike.engine.population.ui_layers import UiLayers
    from gmlike.engine.world import World

__all__ = ["Rooms", "game_value"]


class RoomScope(Instance, name="room"):
    """`self` in a room's creation code: a dummy instance that is never active."""


@dataclass
class SuspendedRoom:
    """The saved state of a persistent room while the game is in another."""

    width: float
    height: float
    speed: float
    scenery: Scenery
    active: list[Instance]
    deactivated: dict[Instance, None]


class Rooms:
    """Starts and ends rooms. `goto`, `restart`, `restart_game` and `end_game` take effect at the end of the step."""

    def __init__(self, world: World, room: Room) -> None:
        self.world = world
        self.current = room
        self.width, self.height = room.width, room.height
        self.persistent = room.persistent
        self.scenery = Scenery(world, room)
        self.ids = PlacedIds(world)
        # The cameras that `room_set_camera` has chosen, by room index and view.
        self.chosen_cameras: dict[tuple[int | None, int], Value] = {}
        self._pending: Room | Checkpoint | Literal["restart", "end"] | None = None
        self._suspended: dict[int | None, SuspendedRoom] = {}
        self._newest_scenery = self.scenery
        self.ui: UiLayers | None = None
        if world.game.ui_layers:
            # Only now, since most games have none and flex layout takes time to import.
            from gmlike.engine.population import ui_layers

            self.ui = ui_layers.UiLayers(world)

    @property
    def width(self) -> float:
        """The room's width. `right` is the same as a float, which compares faster with a position."""
        return self._width

    @width.setter
    def width(self, width: float) -> None:
        self._width, self.right = width, float(width)

    @property
    def height(self) -> float:
        """The room's height. `bottom` is the same as a float."""
        return self._height

    @height.setter
    def height(self, height: float) -> None:
        self._height, self.bottom = height, float(height)

    def goto(self, room: Room | str) -> None:
        """Ask to go to a room, given as an asset or by name."""
        if isinstance(room, str):
            rooms = {asset.name: asset for asset in self.world.catalog.all(Room)}
            if room not in rooms:
                raise GameError(f"the game has no room '{room}'.{did_you_mean(room, rooms)}")
            room = rooms[room]
        self._request(room)

    def restart(self) -> None:
        """Ask to enter the current room again."""
        self._request(self.current)

    def restart_game(self) -> None:
        """Ask to start the game again. Global variables stay."""
        self._request("restart")

    def end_game(self) -> None:
        """Ask to end the game."""
        self._request("end")

    def load(self, checkpoint: Checkpoint) -> None:
        """Ask to go back to a saved game."""
        self._request(checkpoint)

    def is_live(self, room: Room) -> bool:
        """Whether a room is the current one, or a suspended persistent one."""
        return room.index == self.current.index or room.index in self._suspended

    def _request(self, change: Room | Checkpoint | Literal["restart", "end"] | None) -> None:
        self._pending = change
        self.world.events.halted = change is not None

    def apply_request(self) -> None:
        """Make the change that was last asked for, if any."""
        pending = self._pending
        if isinstance(pending, Room):
            self.enter(pending)
        elif isinstance(pending, str):
            self._finish_game()
            if pending == "end":
                self.world.ended = True
            else:
                self._restart_game()
        elif pending is not None:
            pending.restore()
            self._request(None)

    def start_game(self) -> None:
        """Run the scripts' top level, then start the first room."""
        world = self.world
        for routine in world.program.startup:
            world.events.run_code(world.globals, routine, "the game's start")
        self._request(None)
        room = world.catalog.get(Room, self.current)
        self._open(room, self.scenery if room is self.current else None)
        self._populate({}, starting=True)

    def enter(self, room: Room) -> None:
        """End the current room and start this one, now."""
        world = self.world
        self._request(None)
        world.events.broadcast(EVENTS["room_end"])
        self._request(None)
        carried, left = self._leave(), self.scenery
        if visit := self._suspended.pop(room.index, None):
            self._resume(room, visit)
        else:
            self._open(world.catalog.get(Room, room))
        if self.ui:
            self.ui.move(left, self.scenery)
        if visit:
            self._add_carried(carried)
            start_particles(world)
            start_sequences(world)
            world.events.broadcast(EVENTS["room_start"])
        else:
            self._populate(carried, starting=False)

    def _leave(self) -> dict[Instance, str | None]:
        """Empty the room, and return the persistent instances, each with its layer's name.

        The instances on UI layers all stay, active or not.
        """
        roster = self.world.roster
        # As in GameMaker, a persistent room keeps its sequence elements, but they start afresh on each visit.
        if self.persistent:
            end_sequences(self.world)
        instances = [instance for instance in roster.active if not instance.__space__]
        layers = {instance: self.scenery.layers.find(instance.layer) for instance in instances if instance.persistent}
        staying = [instance for instance in instances if not instance.persistent]
        if self.persistent:
            for instance in reversed(staying):
                roster.remove_from_lists(instance)
            sleeping = {instance: None for instance in roster.deactivated if not instance.__space__}
            roster.deactivated = {instance: None for instance in roster.deactivated if instance.__space__}
            visit = SuspendedRoom(self.width, self.height, self.world.clock.speed, self.scenery, staying, sleeping)
            self._suspended[self.current.index] = visit
        else:
            self._clean_up(staying)
            end_sequences(self.world)
            # The rest, such as any that a Clean Up event created, are removed without events.
            for instance in [*roster.active, *roster.deactivated]:
                if not ((instance.persistent and instance.__active__) or instance.__space__):
                    roster.remove(instance)
        roster.purge()
        return {instance: layer.name if (layer := layers.get(instance)) else None for instance in roster.active}

    def _clean_up(self, active: list[Instance], *, is_game_end: bool = False) -> None:
        """Run Clean Up once for these and for the deactivated instances, whatever the events activate meanwhile."""
        world = self.world
        cleans_deactivated = world.rules.deactivated_instances_clean_up
        sleeping = dict(world.roster.deactivated) if cleans_deactivated else {}
        cleaned: list[Instance] = []
        for instance in [*active, *sleeping]:
            if instance.__destroyed__ or not (instance.__active__ or cleans_deactivated):
                continue
            # A persistent instance that an event has activated goes on to the next room.
            goes_on = (instance in sleeping and instance.__active__ and instance.persistent) or instance.__space__
            if goes_on and not is_game_end:
                continue
            if is_game_end or world.rules.clean_up_sees_whole_room:
                instance.__destroying__ = True
                world.events.perform(instance, EVENTS["cleanup"])
                cleaned.append(instance)
            else:
                destroy(instance, destroy_event=False)
        for instance in () if is_game_end else cleaned:
            instance.__destroying__ = False
            world.roster.remove(instance)

    def _open(self, room: Room, scenery: Scenery | None = None) -> None:
        self.current, self.persistent = room, room.persistent
        self.width, self.height = room.width, room.height
        self.world.clock.speed = room.speed or self.world.clock.speed
        self.scenery = self._newest_scenery = scenery or Scenery(self.world, room, self._newest_scenery)
        for number, view in enumerate(self.scenery.views.slots):
            view.camera = self.chosen_cameras.get((room.index, number), view.camera)

    def _resume(self, room: Room, visit: SuspendedRoom) -> None:
        world = self.world
        self.current, self.persistent = room, True
        self.width, self.height = visit.width, visit.height
        if room.speed:
            world.clock.speed = visit.speed
        visit.scenery.layers.next_number = self._newest_scenery.layers.next_number
        self.scenery = self._newest_scenery = visit.scenery
        world.roster.deactivated = visit.deactivated | world.roster.deactivated
        # Take the ids back: while this room was suspended, another may have placed a new instance under one of them.
        world.roster.by_id.update({instance.id: instance for instance in (*visit.active, *visit.deactivated)})
        for instance in visit.active:
            world.roster.add_to_lists(instance)

    def _populate(self, carried: dict[Instance, str | None], *, starting: bool) -> None:
        world, room = self.world, self.current
        if room.physics:
            raise FatalError(f"the room {room.name} has a physics world, and gmlike has no Box2D physics")
        if self.ui and starting:
            self.ui.build()
        self._assign_layers(carried)
        start_particles(world)
        start_sequences(world)
        place_instances(world, room, carried, starting=starting)
        self._move_to_end(carried)
        if starting:
            world.events.broadcast(EVENTS["game_start"])
        if room.creation_code is not None:
            scope = world.roster.add(RoomScope, 0, 0, number=NO_ID)
            world.roster.remove(scope)
            world.events.run_code(scope, world.program.routines[room.creation_code], f"{room.name}'s creation code")
        world.events.broadcast(EVENTS["room_start"])

    def _add_carried(self, carried: dict[Instance, str | None]) -> None:
        self._assign_layers(carried)
        self._move_to_end(carried)

    def _assign_layers(self, carried: dict[Instance, str | None]) -> None:
        """Put each persistent instance on the layer with its old layer's name, creating that layer if needed."""
        layers = self.scenery.layers
        for instance, name in carried.items():
            if name is not None:
                put_on_layer(instance, layers.find(name) or layers.add(Layer(name=name, depth=instance.depth)))

    def _move_to_end(self, carried: dict[Instance, str | None]) -> None:
        """Persistent instances come after the room's own in event order. HTML5 also reverses their order."""
        roster = self.world.roster
        for instance in sorted(carried, key=event_order_of, reverse=not self.world.profile.windows):
            if instance.__active__:
                roster.remove_from_lists(instance)
                instance.__event_order__ = roster.next_order()
                roster.add_to_lists(instance)

    def _finish_game(self) -> None:
        """Run the last events. The instances are kept, so that an ended game can be inspected."""
        world = self.world
        for name in ("room_end", "game_end"):
            self._request(None)
            world.events.broadcast(EVENTS[name])
        self._clean_up(list(world.roster.listeners[EVENTS["cleanup"]]), is_game_end=True)
        if sequences := world.hooks.sequences:
            sequences.end_game()
        self._request(None)

    def _restart_game(self) -> None:
        world = self.world
        for instance in reversed(list(world.roster.by_id.values())):
            world.roster.remove(instance)
        world.roster.purge()
        self._suspended.clear()
        for hook in world.hooks.before_restart:
            hook()
        self._open(world.catalog.get(Room, world.game.rooms[0]))
        self._populate({}, starting=True)
