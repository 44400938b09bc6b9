"""A room's layers and views: building them when it starts, and updating them on each step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import Background, Room, Sprite
from gmlike.engine.scenery.cameras import Views
from gmlike.engine.scenery.elements import Animated, Picture, starting_elements
from gmlike.engine.scenery.filters import name_if_undrawn
from gmlike.engine.scenery.layers import Layers
from gmlike.engine.scenery.pointer import RoomPointer
from gmlike.engine.scenery.sequences import LiveSequence

if TYPE_CHECKING:
    from gmlike.engine.world import World


# A room that is edited from another room numbers its layers and elements in its own range, so handles never clash.
_NUMBERS_PER_ROOM = 2**20
_FIRST_PREPARED_NUMBER = 2**30


def _build_layers(layers: Layers, room: Room) -> Layers:
    for layer in room.layers:
        live = layers.add(layer)
        for element in starting_elements(layer):
            layers.place(live, element)
    return layers


class RoomEdits:
    """Changes made to other rooms' layers through `layer_set_target_room`. They apply whenever those rooms start."""

    def __init__(self, world: World) -> None:
        # The room that the layer functions work on, if not the current one.
        self.target: Room | None = None
        self.layers: dict[int | None, Layers] = {}

    def layers_of(self, room: Room) -> Layers:
        """The layers that a room will start with."""
        if room.index not in self.layers:
            first = _FIRST_PREPARED_NUMBER + len(self.layers) * _NUMBERS_PER_ROOM
            self.layers[room.index] = _build_layers(Layers(first), room)
        return self.layers[room.index]


def starting_layers(world: World, room: Room) -> Layers:
    """The layers that a room would start with now. Do not modify them."""
    return world.part(RoomEdits).layers.get(room.index) or _build_layers(Layers(), room)


def targeted_layers(world: World) -> Layers:
    """The layers that GML's layer functions work on."""
    preparations = world.part(RoomEdits)
    if preparations.target is None or preparations.target.index == world.rooms.current.index:
        return world.layers
    return preparations.layers_of(preparations.target)


class Scenery:
    """The scenery of one visit to a room. A persistent room keeps this object while the game is elsewhere."""

    def __init__(self, world: World, room: Room, before: Scenery | None = None) -> None:
        self.world = world
        self.views = Views(world, room)
        # The last step whose draw phase ran here.
        self.drawn_in_step: int | None = None
        self.pointer = world.part(RoomPointer)
        self.layers: Layers = Layers(before.layers.next_number if before else 0)
        if prepared := world.part(RoomEdits).layers.get(room.index):
            self.layers.adopt(prepared)
        else:
            _build_layers(self.layers, room)
        for layer in self.layers.by_number.values():
            if layer.effect is not None:
                name_if_undrawn(world, layer.effect)
        self.refresh_sprites()
        # The sequence elements that have started, oldest first.
        self.sequences: list[LiveSequence] = []
        # A separate list, so that tiles cost nothing per step. Adding or removing any element changes the stamp.
        self._animated: list[Animated] = []
        self._animated_stamp = (-1, -1)

    def refresh_sprites(self) -> None:
        """Point each element at the current version of its sprite, which the game may have changed."""
        catalog = self.world.catalog
        for element in self.layers.elements.values():
            if isinstance(element, Picture) and element.sprite is not None:
                kind = Background if isinstance(element.sprite, Background) else Sprite
                element.sprite = catalog.find(kind, element.sprite)

    def scroll(self) -> None:
        """Move layers by their speeds and animate their elements. This happens after Step, before instances move."""
        layers = self.layers
        for layer in layers.by_number.values():
            if layer.hspeed or layer.vspeed:
                layer.x, layer.y = self.world.narrow(layer.x + layer.hspeed), self.world.narrow(layer.y + layer.vspeed)
        if self._animated_stamp != (stamp := (layers.next_number, len(layers.elements))):
            self._animated = [element for element in layers.elements.values() if isinstance(element, Animated)]
            self._animated_stamp = stamp
        speed = self.world.clock.speed
        for element in self._animated:
            element.animate(speed)

    def update_views(self) -> None:
        """Let cameras follow their targets. This happens after End Step, before drawing."""
        self.views.update()

    def window_to_room(self, x: float, y: float) -> tuple[float, float]:
        """The room position under a point of the game's window."""
        return self.pointer.through(self.views.projections(), x, y)

    def view_box(self, view: int) -> tuple[float, float, float, float] | None:
        """Left, top, right and bottom of what a view shows; None if it is off."""
        return self.views.box(view)
