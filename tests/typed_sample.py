"""What a port may write, for mypy to check. It is never run.

A line with `type: ignore` must be an error, since mypy reports an ignore that is not needed.
"""

from typing import assert_type

from gmlike import NOONE, Instance
from gmlike.builtins import c_red, choose, draw_text, ini_close, instance_create, instance_nearest, room, room_next
from gmlike.runtime import ALL, Noone, Room, Sprite, Undefined, Value, divide, every, item, one, within
from gmlike.values import Struct


class Enemy(Instance):
    hp: float


class Boss(Instance):
    hp: float


class Potion(Struct):
    def nearest(self) -> None:
        assert_type(instance_nearest(self, 0, 0, Enemy), Enemy | Noone)
        assert_type(one(self, self), Potion)


class Player(Instance):
    target: Enemy | Noone

    def queries(self, either: type[Enemy] | type[Boss], enemy: Enemy, unknown: Value) -> None:
        assert_type(self.instance_place(0, 0, Enemy), Enemy | Noone)
        assert_type(self.instance_place(0, 0, enemy), Enemy | Noone)
        assert_type(self.collision_line(0, 0, 1, 1, either, 0, 1), Enemy | Boss | Noone)
        assert_type(self.instance_position(0, 0, ALL), Value)
        assert_type(self.instance_find(Enemy, 0.0), Enemy | Noone)
        assert_type(self.instance_create_layer(0, 0, self.layer, Enemy), Enemy)
        assert_type(instance_create(self, 0, 0, Boss), Boss)
        assert_type(instance_create(self, 0, 0, unknown), Value)
        assert_type(self.instance_copy(1), Player)
        assert_type(self.object_index, type[Player])

    def helpers(self, enemies: list[Enemy], index: float, unknown: Value) -> None:
        assert_type(one(self, Enemy), Enemy)
        assert_type(every(self, self.target), Enemy | Noone)
        assert_type(one(self, unknown), Value)
        assert_type(next(within(self, Boss)), Boss)
        assert_type(item(enemies, index), Enemy)
        assert_type(item(self.alarm, index), float)
        assert_type(divide(unknown, 2), float)

    def built_ins(self) -> None:
        assert_type(room(self.world), Room)
        assert_type(room_next(self.world, 0), Room | float)
        assert_type(ini_close(self.world), str | Undefined)
        assert_type(choose(self.world, 1, 2.5), float)
        assert_type(choose(self.world, 1, "a"), Value)

    def writes(self, number: float, sprite: Sprite) -> None:
        self.target = NOONE
        self.visible = 0
        self.solid = self.instance_place(0, 0, Enemy)
        self.sprite_index = self.mask_index = self.timeline_index = self.layer = number
        self.sprite_index = None
        self.image_blend = c_red
        self.alarm[number] = number
        self.draw_sprite_ext(sprite, 0, 0, 0, 1, 1, 0, c_red, 1)
        self.instance_destroy(self.target, 0)
        draw_text(self.world, 0, room(self.world), number)

    def mistakes(self) -> None:
        self.target.hpp = 1  # type: ignore[union-attr]
        one(self, Enemy).hp = "full"  # type: ignore[assignment]
        self.sprite_index = "spr_player"  # type: ignore[assignment]
