"""The whole window while the debugger is open: the viewport, the inspector beside it, and the time bar below."""

from __future__ import annotations

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Area
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.cameras import Projection
from gmlike.geometry.overlaps import conditions
from gmlike.painting.projections import to_port
from gmlike.window.compositor import Compositor
from gmlike.window.debugger import (
    browser,
    pair_overlay,
    pair_sections,
    path_overlay,
    popups,
    step_overlay,
    step_sections,
    theme,
)
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.camera import Camera
from gmlike.window.debugger.colliders import Collider
from gmlike.window.debugger.commands import Commands
from gmlike.window.debugger.contacts import Partner, as_it_is, partner_of
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.formatting import brief, point
from gmlike.window.debugger.graph import draw_graph
from gmlike.window.debugger.hotspots import Column, Hotspots
from gmlike.window.debugger.inspector import InspectorColumn
from gmlike.window.debugger.overlay import MAX_DETAILED, Overlay, OverlayCache
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.rows import Cell, Row
from gmlike.window.debugger.theme import Style, style_for
from gmlike.window.debugger.time_bar import bar_height, draw_time_bar
from gmlike.window.debugger.variables import Variable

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
        self.commands = Commands(debugger)
        scan = debugger.timeline.scan
        self.folded = {browser.INSTANCES, browser.GLOBALS}
        self.folded |= {pair_sections.CONDITIONS} if not scan.uses_four_conditions else set()
        self.folded |= {pair_sections.PUSH_OUT} if not scan.uses_push_out else set()
        # The objects, structs and arrays whose contents are listed.
        self.opened: set[str | Variable] = set()
        self.scrolls = [0.0, 0.0]
        self.pointer: Point = (-1, -1)
        self._marking = 0
        # As of the last frame.
        self.style = style_for(1, 1)
        self.viewport = Area(0, 0, 1, 1)
        self.shown = Projection(self.viewport, self.viewport)
        self.hotspots: Hotspots = []
        self.partner: Partner | None = None
        self.pens: list[Pen] = []
        self._overlay_cache: OverlayCache = {}
        self._followed: tuple[int, int] | None = None

    def act(self, action: Action) -> None:
        """Perform a key's or a button's action. Any action opens the debugger if it is closed."""
        debugger = self.debugger
        if action is Action.TOGGLE and debugger.is_open:
            self.shows_keys, self.commands.prompt = False, None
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
                debugger.undo_edits()
            case Action.FIND_BACK | Action.FIND_NEXT:
                self.commands.find(forward=action is Action.FIND_NEXT)

    def choose(self, instance: Instance) -> None:
        """Make an instance A, and bring it into view."""
        self.debugger.selection.choose(instance)
        if not instance.__space__ and not conditions(box_of(instance), self.shown.bounds):
            self.camera.look_at(self.shown, box_of(instance))

    def compose(self, compositor: Compositor, width: int, height: int) -> None:
        """Paint a window of this size."""
        debugger, world = self.debugger, self.debugger.session.world
        style = self.style = style_for(width, height, compositor.density)
        above = max(height - bar_height(style), 1)
        columns = _columns(style, width, above)
        a = debugger.selection.first(world, debugger.timeline.log)
        self.partner = self._partner_of(a) if a and not a.__space__ else None
        b = self.partner.collider if self.partner else None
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
        is_on_right = a is not None and room.area.x + room.area.width / 2 < to_port(self.shown, a.x, a.y)[0]
        draw_graph(over, self.hotspots, debugger.timeline.history, debugger.session.played, on_left=is_on_right)
        self._caption(over)
        draw_time_bar(bar, self.hotspots, debugger, self.commands, a)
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

    def _partner_of(self, a: Instance) -> Partner | None:
        pinned = self.debugger.selection.pinned(a.world)
        if pinned and pinned is not a:
            return Partner(Collider.of(pinned), "pinned")
        found, log = self.commands.found, self.debugger.timeline.log
        partner = partner_of(a, log)
        if found and found.step == self.debugger.session.played and (met := found.collider(a, log)):
            return partner if partner and partner.collider.is_same(met) else as_it_is(Partner(met, "found"))
        return partner

    def _follow(self, a: Instance | None) -> None:
        """Centre the camera on A when a step moves A out of view."""
        before, self._followed = self._followed, None
        if a and (camera := self.camera.projection(self.viewport)):
            now = a.__id__, self.debugger.session.played
            if conditions(box_of(a), camera.bounds):
                self._followed = now
            elif before and before[0] == now[0] and before != now:
                self.camera.look_at(camera, box_of(a))
                self._followed = now

    def _inspect(self, pens: list[Pen], a: Instance | None, b: Collider | None) -> Row | None:
        """Draw the inspector, and return the row that is under the pointer."""
        timeline, world = self.debugger.timeline, self.debugger.session.world
        lists = browser.Browser(self.folded, self.opened, timeline.history.graphed)
        sections, browsing = [], [lists.instances(world, a), lists.globals(world), *([lists.variables(a)] if a else [])]
        if a:
            is_edited = self.debugger.session.played in timeline.edits
            sections = [pair_sections.verdict(a, b, timeline.log)] if b else []
            sections.append(step_sections.causes(timeline.log, a, is_edited=is_edited))
            sections.append(step_sections.queries(timeline.log, a))
        if a and b and outline_of(a):
            tests = [pair_sections.conditions(a, b)]
            tests += (
                [pair_sections.push_out(a, b.instance, pair_overlay.push_out_of(a, b.instance, timeline.unedited_log))]
                if b.instance
                else []
            )
            # Folded, they give no verdict, since it could be taken for the game's.
            sections += [each._replace(summary=Cell("")) if each.title in self.folded else each for each in tests]
        while True:
            self.hotspots = [(pen.area, Column(number)) for number, pen in enumerate(pens)]
            columns = [InspectorColumn(pen, self.hotspots, self.scrolls[n], self.pointer) for n, pen in enumerate(pens)]
            columns[0].rows(pair_sections.names(a, self.partner))
            for column, its_sections in (columns[0], sections), (columns[-1], browsing):
                for section in its_sections:
                    column.section(section, self.folded)
            limits = [column.finish() for column in columns]
            if all(scroll <= limit for scroll, limit in zip(self.scrolls, limits, strict=False)):
                return columns[0].hovered
            # A column has shrunk from under its scroll position, so lay it out again.
            self.scrolls[: len(limits)] = map(min, self.scrolls, limits)
            for pen in pens:
                pen.commands, pen.on_top = [], []

    def _draw_overlay(self, overlay: Overlay, a: Instance | None, b: Collider | None, hovered: Row | None) -> None:
        debugger, world, marking = self.debugger, self.debugger.session.world, _MARKINGS[self._marking]
        hovered = hovered if hovered and (hovered.queries or hovered.cause) else None
        overlay.grid()
        if self.camera.centre is not None:
            overlay.room_edge(world.rooms.width, world.rooms.height)
        if marking == _MARK_ALL:
            others = (each for each in world.roster.active if each is not a)
            self._overlay_cache = overlay.instances(others, self._overlay_cache)
            queries = (
                [each for each in debugger.timeline.log.queries if each.instance is not a]
                if debugger.timeline.log
                else []
            )
            if not hovered and len(queries) <= MAX_DETAILED:
                overlay.queries(queries, strong=False)
        if a and not a.__space__ and marking != _MARK_NOTHING:
            path_overlay.draw_trail(overlay, debugger.timeline.history.trail(a, debugger.session.played))
            if b:
                pair_overlay.draw_box(overlay, b, theme.SECOND)
            pair_overlay.draw_box(overlay, Collider.of(a), theme.FIRST)
            pair_overlay.keep_clear(overlay, a, b)
            if hovered:
                step_overlay.draw_row(overlay, a, hovered)
            else:
                step_overlay.draw_step(overlay, a, b, debugger, self.folded)
        overlay.ghosts(debugger.ghosts())

    def _caption(self, pen: Pen) -> None:
        debugger = self.debugger
        if self.camera.centre is not None and not debugger.failure:
            text = f"zoom {brief(round(self.viewport.width / self.shown.area.width, 2))}"
            if self.viewport.contains(*self.pointer):
                x, y = self.shown.from_window(*self.pointer)
                text += f"   {point(round(x, 2), round(y, 2))}"
            pen.label((0, 0), f"{text}   {debugger.bindings.names[Action.FIT]} resets", theme.TEXT, (1, 1))
        if self.commands.prompt:
            popups.draw_prompt(pen, self.commands.prompt)
        elif notice := debugger.progress or debugger.notice:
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
        columns = _COLUMN_WIDTHS[: 1 + (picture[0] >= _MIN_VIEWPORT_WIDTH * style.size)]
        wanted = picture[0] + sum(columns) * style.size, max(picture[1] + bar_height(style), minimum[1])
        size = min(max(wanted[0], minimum[0]), int(screen[0] * 0.95)), min(wanted[1], int(screen[1] * 0.92))
    return size
