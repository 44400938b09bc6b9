"""Two boxes that the same keys move: one collides with walls by `push_out`, the other by `separate`."""

from gmlike import Instance, push_out, separate

SPEED = 5


def walk(box: Instance) -> None:
    is_down = box.world.keyboard.is_down
    box.hv = (is_down("vk_right") - is_down("vk_left")) * SPEED
    box.vv = (is_down("vk_down") - is_down("vk_up")) * SPEED
    box.x += box.hv
    box.y += box.vv


class Pushed(Instance):
    """Stays one step's travel inside a wall for as long as a key is held."""

    def on_step(self) -> None:
        walk(self)
        for wall in self.world.instances("obj_wall"):
            push_out(self, wall)


class Separated(Instance):
    """Stops exactly at the wall's edge."""

    def on_step(self) -> None:
        walk(self)
        for wall in self.world.instances("obj_wall"):
            separate(self, wall)
