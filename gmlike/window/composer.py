"""Everything in the real window: the game's picture, the bars beside it, and the line of help."""

from __future__ import annotations

import functools

from gmlike.assets import BackgroundLayer
from gmlike.engine.cameras import Projection
from gmlike.engine.display import Area, Display
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Clear, Text
from gmlike.engine.drawing.text import text_height
from gmlike.engine.drawing.typefaces import FileFace
from gmlike.engine.world import World
from gmlike.window.layout import carry, fit
from gmlike.window.lettering import bundled_font
from gmlike.window.painter import Painter
from gmlike.window.scene import contents

# Behind a room that has no background, so that it stands out from the black bars.
BACKDROP = 0x302822
HELP_BACKDROP = 0x1A1614
HELP_COLOUR = 0xDCD8D4
_HELP_PIXELS = 14
_HELP_MARGIN = 6
_text_height = functools.lru_cache(maxsize=8)(text_height)


class Composer:
    """Lays the window out and paints it. Sizes are in real pixels, of which `density` make one of the desktop's."""

    def __init__(self, world: World, density: float = 1) -> None:
        self.world = world
        self.painter = Painter(world)
        self._face = FileFace(bundled_font("Sans_Regular"), round(_HELP_PIXELS * density))
        self._margin = round(_HELP_MARGIN * density)
        # Where the game's picture was last put.
        self.picture = Area(0, 0, *world.part(Display).surface_size)

    @property
    def help(self) -> str:
        """The line of help."""
        return f"{self.world.rooms.current.about}   Esc quits.".strip()

    def help_height(self, width: int) -> int:
        """The height of the strip under the picture. The help takes more lines in a narrow window."""
        return round(_text_height(self._face, self.help, width=max(width - 2 * self._margin, 0))) + 2 * self._margin

    def compose(self, width: int, height: int) -> None:
        """Paint a window of this size."""
        strip = min(self.help_height(width), height // 2)
        self.picture = fit(self.world.part(Display).surface_size, width, max(height - strip, 1))
        self.painter.begin_frame()
        self._paint_game()
        inks = (HELP_COLOUR, HELP_COLOUR, HELP_COLOUR, HELP_COLOUR)
        text = Text(self._face, self.help, self._margin, self._margin, inks, width=max(width - 2 * self._margin, 0))
        if strip:
            below = Projection(Area(0, 0, width, strip), Area(0, height - strip, width, strip))
            self.painter.paint(below, [Clear(HELP_BACKDROP), text])

    def _paint_game(self) -> None:
        world, display = self.world, self.world.part(Display)
        bare = not any(isinstance(layer, BackgroundLayer) for layer in world.rooms.current.layers)
        self.painter.paint(Projection(self.picture, self.picture), [Clear(display.colour or BACKDROP * bare)])
        frame = current_frame(world)
        self.painter.cast.refresh(events_ran=frame is world.part(Canvas).frame)
        for shot in frame.passes:
            projection = shot.projection._replace(port=carry(shot.projection.port, display.picture, self.picture))
            self.painter.paint(projection, contents(world, shot, self.painter.cast), shot.blend)

    def to_game_window(self, x: float, y: float) -> tuple[float, float]:
        """The point of the game's own window that is shown at a real pixel."""
        point = carry(Area(x, y, 0, 0), self.picture, self.world.part(Display).picture)
        return point.x, point.y
