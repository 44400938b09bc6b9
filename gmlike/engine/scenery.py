"""Everything in a room but its instances: setting it out, and moving it on each step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import Room, TileLayer
from gmlike.engine.layers import Layers
from gmlike.engine.tilemaps import Tilemap

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Scenery:
    """The scenery of one visit to a room. A persistent room keeps this object while the game is elsewhere."""

    def __init__(self, world: World, room: Room, before: Scenery | None = None) -> None:
        self.world = world
        self.layers: Layers = Layers(before.layers.next_number if before else 0)
        for layer in room.layers:
            live = self.layers.add(layer)
            if isinstance(layer, TileLayer):
                self.layers.place(live, Tilemap(layer.tileset, layer.columns, layer.rows, list(layer.cells)))

    def scroll(self) -> None:
        """Move layers by their speeds. This happens after Step, just before instances move."""
        for layer in self.layers.by_number.values():
            layer.x += layer.hspeed
            layer.y += layer.vspeed

    def update_views(self) -> None:
        """Let cameras follow their targets. This happens after End Step, before drawing."""

    def window_to_room(self, x: float, y: float) -> tuple[float, float]:
        """The room position under a point of the game's window."""
        return x, y

    def view_box(self, view: int) -> tuple[float, float, float, float] | None:
        """Left, top, right and bottom of what a view shows; None if it is off."""
        return None
