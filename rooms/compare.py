"""Two boxes on the same keys, each with its own way of leaving a wall."""

from gmlike import Instance, push_out, separate

SPEED = 5
# The codes of the arrow keys.
LEFT, UP, RIGHT, DOWN = 37, 38, 39, 40


def walk(box: Instance) -> None:
    keys = box.world.keyboard.down
    box.hv = ((RIGHT in keys) - (LEFT in keys)) * SPEED
    box.vv = ((DOWN in keys) - (UP in keys)) * SPEED
    box.x += box.hv
    box.y += box.vv


class Pushed(Instance):
    """Stays one step's travel inside a wall for as long as a key is held."""

    def on_step(self) -> None:
        walk(self)
        for wall in self.world.instances("obj_wall"):
            push_out(self, wall)


class Separated(Instance):
    """Rests flush."""

    def on_step(self) -> None:
        walk(self)
        for wall in self.world.instances("obj_wall"):
            separate(self, wall)
