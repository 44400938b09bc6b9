"""A box that the arrow keys move, kept out of the walls by `push_out`."""

from gmlike import Instance, push_out

SPEED = 3


class Player(Instance):
    def on_step(self) -> None:
        is_down = self.world.keyboard.is_down
        self.hv = (is_down("vk_right") - is_down("vk_left")) * SPEED
        self.vv = (is_down("vk_down") - is_down("vk_up")) * SPEED
        self.x += self.hv
        self.y += self.vv
        for wall in self.world.instances("obj_wall"):
            push_out(self, wall)
