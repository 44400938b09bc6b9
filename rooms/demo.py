"""A box that the arrow keys move, kept out of the walls by the article's script."""

from gmlike import Instance, push_out

SPEED = 3
# The codes of the arrow keys.
LEFT, UP, RIGHT, DOWN = 37, 38, 39, 40


class Player(Instance):
    def on_step(self) -> None:
        keys = self.world.keyboard.down
        self.hv = ((RIGHT in keys) - (LEFT in keys)) * SPEED
        self.vv = ((DOWN in keys) - (UP in keys)) * SPEED
        self.x += self.hv
        self.y += self.vv
        for wall in self.world.instances("obj_wall"):
            push_out(self, wall)
