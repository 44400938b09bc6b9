"""The object obj_player."""

from gmlike.runtime import Tolerance, call_member, construct, equal, greater, one

from ..assets import ObjCoin
from ..scripts.items import Elixir, Item, next_ticket, worth_of_other
from .obj_actor import ObjActor


class ObjPlayer(ObjActor, name="obj_player"):
    def on_create(self) -> None:
        super().on_create()
        self.pace = 1
        self.purse = 0
        self.near = 0
        self.bag = [construct(self, Elixir, 2), construct(self, Item, 1)]
        self.label = call_member(self, one(self, self.bag[0]), "describe")
        self.last_serial = one(self, self.bag[1]).serial
        self.alarm[0] = 10

    def on_alarm_0(self) -> None:
        self.hp = call_member(self, one(self, self.bag[0]), "use", self.hp)
        self.alarm[0] = 10

    def on_step(self) -> None:
        self.x += self.pace
        self.ticket = next_ticket(self)
        # True only under the room's epsilon of 0.25.
        if equal(self.x + 0.2, self.x, self.world.part(Tolerance).epsilon):
            self.near += 1
        self.coins_ahead = 0
        for coin in self.world.instances(ObjCoin):
            if greater(coin.x, self.x, self.world.part(Tolerance).epsilon):
                self.coins_ahead += coin.worth

    def on_collision_obj_coin(self, other) -> None:
        self.purse += worth_of_other(self)
        other.instance_destroy()
