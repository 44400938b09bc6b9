"""The script walking."""

from gmlike.builtins import layer_tilemap_get_id, tilemap_get_at_pixel

from ..assets import ObjWall


def walk(self, distance) -> None:
    tiles = layer_tilemap_get_id(self.world, "Walls")
    for _ in range(distance):
        if (
            self.place_meeting(self.x + 1, self.y, ObjWall)
            or tilemap_get_at_pixel(self.world, tiles, self.x + 16, self.y) > 0
        ):
            break
        self.x += 1
