"""Lays out the real window: the game's picture, the black bars around it, and the help line."""

from __future__ import annotations

import functools

from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.canvas import Destination, Pass
from gmlike.engine.drawing.commands import Clear, Text
from gmlike.engine.drawing.text import text_height
from gmlike.engine.drawing.typefaces import FileFace
from gmlike.engine.host.display import Area, Display, map_area
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.world import World
from gmlike.painting.batches import Placement
from gmlike.painting.painter import Painter
from gmlike.painting.projections import crop, to_port
from gmlike.painting.still import Still, is_drawn
from gmlike.painting.text import bundled_font
from gmlike.window.layout import fit

# Behind a room that has no background, so that it stands out from the black bars.
BACKDROP = 0x302822
HELP_BACKDROP = 0x1A1614
HELP_COLOUR = 0xDCD8D4
QUIT_HINT = "Esc quits."
_HELP_PIXELS = 14
_HELP_MARGIN = 6
_text_height = functools.lru_cache(maxsize=8)(text_height)


class Compositor:
    """Lays out and paints the window. Sizes are in physical pixels; `density` is the display's scale factor."""

    def __init__(self, world: World, density: float = 1) -> None:
        self.world = world
        self.density = density
        self.shows_help = True
        # Shown after the room's `about` text in the help line.
        self.hint = QUIT_HINT
        self.painter = Painter(world)
        self._face = FileFace(bundled_font("Sans_Regular"), round(_HELP_PIXELS * density))
        self._margin = round(_HELP_MARGIN * density)
        # Where the game's picture was in the last frame.
        self.picture = Area(0, 0, *world.part(Display).surface_size)
        # The room's projection onto the real window in the last frame. With several views, this is the first view's.
        self.view = Projection(self.picture, self.picture)
        self._has_camera = False
        self._last_drawn: Still | None = None

    @property
    def help(self) -> str:
        """The line of help."""
        return f"{self.world.rooms.current.about}   {self.hint}".strip()

    def help_height(self, width: int) -> int:
        """The height of the strip under the picture. The help takes more lines in a narrow window."""
        return round(_text_height(self._face, self.help, width=max(width - 2 * self._margin, 0))) + 2 * self._margin

    def viewport(self, width: int, height: int) -> Area:
        """The area of the window above the help line."""
        strip = min(self.help_height(width), height // 2) if self.shows_help and self.help else 0
        return Area(0, 0, width, max(height - strip, 1))

    def keep_picture(self) -> None:
        """Call before a step, in case that step draws nothing and this one's picture is never composed."""
        if is_drawn(self.world) and not (self._last_drawn and self._last_drawn.step == self.world.clock.step):
            self._last_drawn = Still(self.world, self.painter.sprite_cache)

    def forget_picture(self) -> None:
        """Show the World as it is, even if its last step drew nothing."""
        self._last_drawn = None

    @property
    def _earlier_picture(self) -> Still | None:
        """The last picture that was drawn, if the World's last step drew none and it has not been rewound since."""
        kept = self._last_drawn
        return kept if kept and kept.step <= self.world.clock.step and not is_drawn(self.world) else None

    @property
    def has_new_picture(self) -> bool:
        """Whether the steps since `compose` may have changed the picture."""
        return self._earlier_picture is None or self._earlier_picture is not self.painter.still

    def arrange(self, width: int, height: int, camera: Projection | None = None) -> None:
        """Set `picture` and `view` for a window of this size."""
        if still := self._earlier_picture:
            self._place(still.display, still.passes, width, height, camera)
        else:
            self._place(self.world.part(Display), current_frame(self.world).passes, width, height, camera)

    def _place(
        self, display: Display, passes: list[Pass], width: int, height: int, camera: Projection | None
    ) -> list[tuple[Placement, Pass]]:
        """Set `picture` and `view`, and return the passes that show, each in its place."""
        self.picture = fit(display.surface_size, width, int(self.viewport(width, height).height))
        port = camera.port if camera else self.picture
        first = next((each.projection for each in passes if each.shows_room), None)
        self._has_camera = camera is not None
        placed = []
        for each in passes:
            projection = camera or each.projection._replace(port=map_area(each.projection.port, display.picture, port))
            # A room or a view port may reach beyond the application surface. A maximised GUI layer is not on it.
            shown = projection if each.projection.port == display.gui_port else crop(projection, port)
            if shown is None:
                continue
            if each.projection is first:
                self.view = shown
            if camera and each.projection is first:
                placed.append((Placement(camera, port), each))
            elif each.is_shown and not camera:
                area = display.picture if each.destination is Destination.WINDOW else Area(0, 0, *display.surface_size)
                # A view may draw outside its own port, by making the application surface the target.
                clip = shown.port if each.destination is Destination.WINDOW else port
                placed.append((Placement(projection, clip, Projection(area, port)), each))
        return placed

    def compose(self, width: int, height: int, camera: Projection | None = None, *, backdrop: bool = True) -> None:
        """Paint a window of this size. A `camera` replaces the game's views, and hides its GUI."""
        painter = self.painter
        painter.begin_frame()
        still = painter.still = self._earlier_picture or Still(self.world, painter.sprite_cache)
        if is_drawn(self.world):
            self._last_drawn = still
        placed = self._place(still.display, still.passes, width, height, camera)
        if backdrop:
            port = camera.port if camera else self.picture
            painter.paint(
                Projection(port, port), [Clear(still.display.colour or BACKDROP * (not still.has_background))]
            )
        for placement, each in placed:
            painter.paint_pass(placement, each)
        if strip := height - int(self.viewport(width, height).height):
            wrap_width = max(width - 2 * self._margin, 0)
            text = Text(self._face, self.help, self._margin, self._margin, (HELP_COLOUR,) * 4, width=wrap_width)
            below = Projection(Area(0, 0, width, strip), Area(0, height - strip, width, strip))
            painter.paint(below, [Clear(HELP_BACKDROP), text])

    def to_game_window(self, x: float, y: float) -> tuple[float, float]:
        """Convert a pixel of the real window to a position in the game's virtual window."""
        if self._has_camera:
            views = self.world.scenery.views
            return to_port(views.projection(views.showing()[0]), *self.view.from_window(x, y))
        point = map_area(Area(x, y, 0, 0), self.picture, self.world.part(Display).picture)
        return point.x, point.y
