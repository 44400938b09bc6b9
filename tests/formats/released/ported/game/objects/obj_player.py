"""The object obj_player."""

from gmlike import Instance
from gmlike.builtins import keyboard_check, room_goto, vk_right

from ..assets import rm_second
from ..constants import PACE
from ..scripts.walking import walk


class ObjPlayer(Instance, name="obj_player"):
    def on_step(self) -> None:
        if keyboard_check(self.world, vk_right):
            walk(self, PACE)

    def on_collision_obj_door(self, other) -> None:
        room_goto(self.world, rm_second)
