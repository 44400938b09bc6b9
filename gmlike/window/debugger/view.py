"""The whole window while the debugger is open: the viewport, the inspector beside it, and the time bar below."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Area
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.cameras import Projection
from gmlike.window.compositor import Compositor
from gmlike.window.debugger import pair_overlay, popups, sections, theme
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.camera import Camera
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.formatting import brief, point
from gmlike.window.debugger.hotspots import Column, Hotspots
from gmlike.window.debugger.inspector import InspectorColumn
from gmlike.window.debugger.overlay import MAX_DETAILED, MIN_NUMBERED_SIZE, Overlay, OverlayCache
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.query_log import Query
from gmlike.window.debugger.theme import Style, style_for
from gmlike.window.debugger.time_bar import bar_height, draw_time_bar

# In multiples of the font size: the inspector's column widths, and the viewport width needed to show both columns.
_COLUMN_WIDTHS = (28, 20)
_MIN_VIEWPORT_WIDTH = 56
# The room's help line is hidden unless the viewport is this many times as tall.
_VIEWPORT_PER_HELP = 10
_MARKINGS = _MARK_ALL, _MARK_A, _MARK_NOTHING = "every instance", "only A", "nothing"


class View:
    """Draws a debugger, and holds the state that affects only the display: the camera, folds and scrolling."""

    def __init__(self, debugger: Debugger) -> None:
        self.debugger = debugger
        self.escape_quits = True
        self.camera = Camera()
        self.shows_keys = False
        self.folded: set[str] = set()
        self.scrolls = [0.0, 0.0]
        self.pointer: Point = (-1, -1)
        self._marking = 0
        # As of the last frame.
        self.style = style_for(1, 1)
        self.viewport = Area(0, 0, 1, 1)
        self.shown = Projection(self.viewport, self.viewport)
        self.hotspots: Hotspots = []
        self.pens: list[Pen] = []
        self._overlay_cache: OverlayCache = {}
        self._followed: tuple[int, int] | None = None

    def act(self, action: Action) -> None:
        """Perform a key's or a button's action. Any action opens the debugger if it is closed."""
        debugger = self.debugger
        if action is Action.TOGGLE and debugger.is_open:
            self.shows_keys = False
            debugger.hide()
            return
        debugger.is_open = True
        match action:
            case Action.HELP:
                self.shows_keys = not self.shows_keys
            case Action.MARKS:
                self._marking = (self._marking + 1) % len(_MARKINGS)
                debugger.notify(f"Marking {_MARKINGS[self._marking]}.")
            case Action.FIT:
                self.camera.centre = None
            case Action.PAUSE:
                debugger.toggle_pause()
            case Action.BACK | Action.FORWARD:
                debugger.step_by(1 if action is Action.FORWARD else -1)
            case Action.SLOW:
                debugger.slow_down()
            case Action.SAVE:
                debugger.save()
            case Action.UNDO:
                debugger.undo_drags()

    def compose(self, compositor: Compositor, width: int, height: int) -> None:
        """Paint a window of this size."""
        debugger, world = self.debugger, self.debugger.session.world
        style = self.style = style_for(width, height, compositor.density)
        above = max(height - bar_height(style), 1)
        columns = _columns(style, width, above)
        a = debugger.selection.first(world)
        b = debugger.selection.second(a) if a and outline_of(a) else None
        compositor.hint = ""
        # The marks are those of the present instances, so the picture under them must be too.
        compositor.forget_picture()
        compositor.shows_help = compositor.help_height(int(columns[0].x)) * _VIEWPORT_PER_HELP <= above
        self.viewport = compositor.viewport(int(columns[0].x), above)
        self._follow(a)
        compositor.compose(int(columns[0].x), above, self.camera.projection(self.viewport))
        self.shown, self.hotspots = compositor.view, []
        room, over = Pen(self.shown.port, style), Pen(self.viewport, style)
        bar, top = Pen(Area(0, above, width, height - above), style), Pen(Area(0, 0, width, height), style)
        panels = [Pen(area, style) for area in columns]
        hovered = self._inspect(panels, a, b)
        self._draw_overlay(Overlay(room, self.shown, world.profile.legacy), a, b, hovered)
        self._caption(over)
        draw_time_bar(bar, self.hotspots, debugger)
        if debugger.failure:
            popups.draw_failure(over if self.viewport.width > 40 * style.size else top, debugger.failure)
        if self.shows_keys:
            popups.draw_keys(top, self.viewport, debugger.bindings, escape_quits=self.escape_quits)
        self.pens = [room, over, *panels, bar, top]
        for pen in self.pens:
            compositor.painter.paint(pen.projection, [*pen.commands, *pen.on_top])

    def compose_messages(self, compositor: Compositor, width: int, height: int) -> None:
        """Paint what the closed debugger has to say about a reload, over a frame that is otherwise the game's."""
        debugger, notice = self.debugger, self.debugger.progress or self.debugger.notice
        self.pens = []
        if debugger.failure or notice:
            pen = Pen(compositor.viewport(width, height), style_for(width, height, compositor.density))
            if debugger.failure:
                popups.draw_failure(pen, debugger.failure)
            if notice:
                popups.draw_notice(pen, notice)
            self.pens = [pen]
            compositor.painter.paint(pen.projection, [*pen.commands, *pen.on_top])

    def _follow(self, a: Instance | None) -> None:
        """Centre the camera on A when a step moves A out of view."""
        before, self._followed = self._followed, None
        if a and (camera := self.camera.projection(self.viewport)):
            left, top, right, bottom = box_of(a)
            x1, y1, x2, y2 = camera.bounds
            now = a.__id__, self.debugger.session.played
            if left <= x2 and x1 <= right and top <= y2 and y1 <= bottom:
                self._followed = now
            elif before and before[0] == now[0] and before != now and abs(left + top + right + bottom) < 1e9:
                self.camera.centre, self._followed = ((left + right) / 2, (top + bottom) / 2), now

    def _inspect(self, pens: list[Pen], a: Instance | None, b: Instance | None) -> Sequence[Query]:
        debugger = self.debugger
        self.hotspots += [(pen.area, Column(number)) for number, pen in enumerate(pens)]
        columns = [InspectorColumn(pen, self.hotspots, self.scrolls[n], self.pointer) for n, pen in enumerate(pens)]
        columns[0].rows(sections.names(a, b, is_pinned=b is debugger.selection.pinned(debugger.session.world)))
        if a:
            pair = [sections.conditions(a, b), sections.push_out(a, b)] if b else []
            for section in (*pair, sections.queries(debugger.timeline.log, a)):
                columns[0].section(section, self.folded)
            columns[-1].section(sections.variables(a), self.folded)
        limits = [column.finish() for column in columns]
        if any(scroll > limit for scroll, limit in zip(self.scrolls, limits, strict=False)):
            self.scrolls[: len(limits)] = map(min, self.scrolls, limits)
            self.hotspots.clear()
            for pen in pens:
                pen.commands, pen.on_top = [], []
            return self._inspect(pens, a, b)
        return columns[0].hovered

    def _draw_overlay(self, overlay: Overlay, a: Instance | None, b: Instance | None, hovered: Sequence[Query]) -> None:
        debugger, world, marking = self.debugger, self.debugger.session.world, _MARKINGS[self._marking]
        queries = debugger.timeline.log.queries if debugger.timeline.log else []
        own = hovered or [query for query in queries if query.instance is a]
        overlay.grid()
        if self.camera.centre is not None:
            overlay.room_edge(world.rooms.width, world.rooms.height)
        if marking == _MARK_ALL:
            others = (each for each in world.roster.active if each is not a)
            self._overlay_cache = overlay.instances(others, self._overlay_cache)
            if not hovered and len(queries) - len(own) <= MAX_DETAILED:
                overlay.queries([query for query in queries if query.instance is not a], strong=False)
        if a is None or marking == _MARK_NOTHING:
            overlay.ghosts(debugger.ghosts())
            return
        if b:
            pair_overlay.draw_box(overlay, b, theme.SECOND)
        pair_overlay.draw_box(overlay, a, theme.FIRST)
        if hovered or sections.QUERIES not in self.folded:
            overlay.queries(own, strong=True)
        overlay.velocity(a)
        overlay.keep_clear(a)
        if b and not hovered and math.isfinite(sum(box_of(a)) + sum(box_of(b))):
            if sections.CONDITIONS not in self.folded:
                pair_overlay.draw_conditions(overlay, a, b)
            pair_overlay.draw_name(overlay, a, "A", theme.FIRST)
            pair_overlay.draw_name(overlay, b, "B", theme.SECOND)
            if sections.PUSH_OUT not in self.folded:
                pair_overlay.draw_push_out(overlay, a, b)
        overlay.ghosts(debugger.ghosts())
        if hovered:
            overlay.query_labels(hovered)
        elif debugger.paused and sections.QUERIES not in self.folded:
            # Around a small box, labels would hide more than they tell.
            is_large = overlay.size_of(a) >= MIN_NUMBERED_SIZE
            overlay.query_labels([query for query in own if query.body is None or is_large])

    def _caption(self, pen: Pen) -> None:
        debugger = self.debugger
        if self.camera.centre is not None and not debugger.failure:
            text = f"zoom {brief(round(self.viewport.width / self.shown.area.width, 2))}"
            if self.viewport.contains(*self.pointer):
                x, y = self.shown.from_window(*self.pointer)
                text += f"   {point(round(x, 2), round(y, 2))}"
            pen.label((0, 0), f"{text}   {debugger.bindings.names[Action.FIT]} resets", theme.TEXT, (1, 1))
        if notice := debugger.progress or debugger.notice:
            popups.draw_notice(pen, notice)


def _columns(style: Style, width: int, height: int) -> list[Area]:
    """The inspector's columns, from left to right. A wide window gives the variables one of their own."""
    first, second = (size * style.size for size in _COLUMN_WIDTHS)
    if width - first - second >= _MIN_VIEWPORT_WIDTH * style.size:
        return [Area(width - first - second, 0, first, height), Area(width - second, 0, second, height)]
    first = min(first, width // 2)
    return [Area(width - first, 0, first, height)]


def window_around(picture: tuple[int, int], screen: tuple[int, int], density: float) -> tuple[int, int]:
    """The window size that keeps the viewport as large as `picture`, as far as the screen allows."""
    size, minimum = picture, (round(900 * density), round(640 * density))
    # The font size and the window size depend on each other, so iterate.
    for _ in range(3):
        style = style_for(*size, density)
        wanted = picture[0] + _COLUMN_WIDTHS[0] * style.size, max(picture[1] + bar_height(style), minimum[1])
        size = min(max(wanted[0], minimum[0]), int(screen[0] * 0.95)), min(wanted[1], int(screen[1] * 0.92))
    return size
