"""Everything in the real window: the game's picture, the bars beside it, and the line of help."""

from __future__ import annotations

import functools

from gmlike.assets import BackgroundLayer
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Clear, Text
from gmlike.engine.drawing.text import text_height
from gmlike.engine.drawing.typefaces import FileFace
from gmlike.engine.host.display import Area, Display
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.world import World
from gmlike.window.layout import carry, fit, to_port
from gmlike.window.lettering import bundled_font
from gmlike.window.painter import Painter
from gmlike.window.scene import contents

# Behind a room that has no background, so that it stands out from the black bars.
BACKDROP = 0x302822
HELP_BACKDROP = 0x1A1614
HELP_COLOUR = 0xDCD8D4
QUIT_HINT = "Esc quits."
_HELP_PIXELS = 14
_HELP_MARGIN = 6
_text_height = functools.lru_cache(maxsize=8)(text_height)


class Composer:
    """Lays the window out and paints it. Sizes are in real pixels, of which `density` make one of the desktop's."""

    def __init__(self, world: World, density: float = 1) -> None:
        self.world = world
        self.density = density
        self.shows_help = True
        # What follows the room's own words in the help.
        self.hint = QUIT_HINT
        self.painter = Painter(world)
        self._face = FileFace(bundled_font("Sans_Regular"), round(_HELP_PIXELS * density))
        self._margin = round(_HELP_MARGIN * density)
        # Where the game's picture was last put.
        self.picture = Area(0, 0, *world.part(Display).surface_size)
        # How the room was last shown in the real window; with several views, the first.
        self.view = Projection(self.picture, self.picture)
        self._is_lensed = False

    @property
    def help(self) -> str:
        """The line of help."""
        return f"{self.world.rooms.current.about}   {self.hint}".strip()

    def help_height(self, width: int) -> int:
        """The height of the strip under the picture. The help takes more lines in a narrow window."""
        return round(_text_height(self._face, self.help, width=max(width - 2 * self._margin, 0))) + 2 * self._margin

    def stage(self, width: int, height: int) -> Area:
        """What the help leaves of a window."""
        strip = min(self.help_height(width), height // 2) if self.shows_help and self.help else 0
        return Area(0, 0, width, max(height - strip, 1))

    def compose(self, width: int, height: int, lens: Projection | None = None) -> None:
        """Paint a window of this size. A lens shows the room in place of the game's views, and without its GUI."""
        above = int(self.stage(width, height).height)
        strip = height - above
        self.picture = fit(self.world.part(Display).surface_size, width, above)
        self.painter.begin_frame()
        self._paint_game(lens)
        inks = (HELP_COLOUR, HELP_COLOUR, HELP_COLOUR, HELP_COLOUR)
        text = Text(self._face, self.help, self._margin, self._margin, inks, width=max(width - 2 * self._margin, 0))
        if strip:
            below = Projection(Area(0, 0, width, strip), Area(0, height - strip, width, strip))
            self.painter.paint(below, [Clear(HELP_BACKDROP), text])

    def _paint_game(self, lens: Projection | None) -> None:
        world, display, frame = self.world, self.world.part(Display), current_frame(self.world)
        bare = not any(isinstance(layer, BackgroundLayer) for layer in world.rooms.current.layers)
        port = lens.port if lens else self.picture
        self.painter.paint(Projection(port, port), [Clear(display.colour or BACKDROP * bare)])
        self.painter.cast.refresh(events_ran=frame is world.part(Canvas).frame)
        first = next((shot.projection for shot in frame.passes if shot.shows_room), None)
        self._is_lensed = lens is not None
        for shot in frame.passes:
            projection = lens or shot.projection._replace(port=carry(shot.projection.port, display.picture, port))
            if shot.projection is first:
                self.view = projection
            if shot.projection is first or not lens:
                self.painter.paint(projection, contents(world, shot, self.painter.cast), shot.blend)

    def to_game_window(self, x: float, y: float) -> tuple[float, float]:
        """The point of the game's own window that is shown at a real pixel."""
        if self._is_lensed:
            views = self.world.scenery.views
            return to_port(views.projection(views.showing()[0]), *self.view.from_window(x, y))
        point = carry(Area(x, y, 0, 0), self.picture, self.world.part(Display).picture)
        return point.x, point.y
