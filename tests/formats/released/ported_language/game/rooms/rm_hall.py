"""The creation code of the room rm_hall."""

from gmlike.builtins import math_set_epsilon


def creation_code(self) -> None:
    self.world.globals.toll = 3
    math_set_epsilon(self.world, 0.25)


def obj_player_creation_code(self) -> None:
    self.pace = 2


def obj_coin_creation_code(self) -> None:
    self.worth = 5
