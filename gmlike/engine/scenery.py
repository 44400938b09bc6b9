"""Everything in a room but its instances: setting it out, and moving it on each step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import Room
from gmlike.engine.cameras import Views
from gmlike.engine.elements import Animated, starting_elements
from gmlike.engine.layers import Layers

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Scenery:
    """The scenery of one visit to a room. A persistent room keeps this object while the game is elsewhere."""

    def __init__(self, world: World, room: Room, before: Scenery | None = None) -> None:
        self.world = world
        self.views = Views(world, room)
        self.layers: Layers = Layers(before.layers.next_number if before else 0)
        for layer in room.layers:
            live = self.layers.add(layer)
            for element in starting_elements(layer):
                self.layers.place(live, element)
            if layer.effect:
                world.console.notice("layer filters and effects are not drawn")
        # Listed apart, so that tiles cost nothing a step. Any element that comes or goes changes the stamp.
        self._animated: list[Animated] = []
        self._animated_stamp = (-1, -1)

    def scroll(self) -> None:
        """Move layers by their speeds and animate what is on them. This happens after Step, before instances move."""
        layers = self.layers
        for layer in layers.by_number.values():
            layer.x += layer.hspeed
            layer.y += layer.vspeed
        if self._animated_stamp != (stamp := (layers.next_number, len(layers.elements))):
            self._animated = [element for element in layers.elements.values() if isinstance(element, Animated)]
            self._animated_stamp = stamp
        for element in self._animated:
            element.animate(self.world.clock.speed)

    def update_views(self) -> None:
        """Let cameras follow their targets. This happens after End Step, before drawing."""
        self.views.update()

    def window_to_room(self, x: float, y: float) -> tuple[float, float]:
        """The room position under a point of the game's window."""
        return self.views.window_to_room(x, y)

    def view_box(self, view: int) -> tuple[float, float, float, float] | None:
        """Left, top, right and bottom of what a view shows; None if it is off."""
        return self.views.box(view)
