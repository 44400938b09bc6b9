"""The sprite that follows the mouse pointer. It is on top of the GUI layer, so only a window ever draws it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import Sprite
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.canvas import DrawResult, Pass
from gmlike.engine.drawing.commands import WholeSprite
from gmlike.engine.host.display import Display
from gmlike.engine.scenery.cameras import Projection
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.world import World


class Cursor:
    """GML's `cursor_sprite`. Its animation goes on by one frame in each drawn step, whatever the sprite's own speed."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.value: Value = -1.0
        # The count of frames begun at which the animation is at its first frame.
        self._first_frame = 0

    def choose(self, value: Value) -> None:
        """Set the sprite. Games do so in every step, so the animation starts again only if there was none."""
        if self._sprite() is None:
            canvas = self._world.canvas
            self._first_frame = canvas.frames_begun + (canvas.projection is None)
        self.value = value

    def _sprite(self) -> Sprite | None:
        return self._world.catalog.find(Sprite, self.value)

    def passes(self) -> list[Pass]:
        """What draws it at the pointer, unscaled in the game's window; nothing if there is no such sprite."""
        if (sprite := self._sprite()) is None:
            return []
        world = self._world
        frame, picture = max(world.canvas.frames_begun - self._first_frame, 0), world.part(Display).picture
        command = WholeSprite(sprite, frame % (sprite.frames or 1), world.mouse.x, world.mouse.y, 1, 1, 0, WHITE, 1)
        return [Pass(Projection(picture, picture), [DrawResult([command])])]
