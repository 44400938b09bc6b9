"""The whole window while the debugger is open: the stage, the inspector beside it, and the time bar below."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.drawing.commands import Point
from gmlike.engine.host.display import Area
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.cameras import Projection
from gmlike.window.composer import Composer
from gmlike.window.debugger import cards, pair_marks, sections, theme
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.hotspots import Column, Hotspots
from gmlike.window.debugger.inspector import InspectorColumn
from gmlike.window.debugger.lens import Lens
from gmlike.window.debugger.marks import MOST_DETAILED, ROOM_FOR_NUMBERS, Marks, Sketches
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.query_log import Query
from gmlike.window.debugger.theme import Type, type_for
from gmlike.window.debugger.time_bar import bar_height, draw_time_bar
from gmlike.window.debugger.wording import brief, point

# In sizes of the type: the inspector's two columns, and the least that must be left for the stage to have both.
_COLUMN_WIDTHS = (28, 20)
_STAGE_BESIDE_TWO = 56
# The room's own line of help is left out where it would take more than this part of the stage.
_STAGE_PER_HELP = 10
_MARKINGS = ("every instance", "only A", "nothing")


class View:
    """Draws a debugger, and keeps what is only a matter of looking: the lens, folds and scrolling."""

    def __init__(self, debugger: Debugger) -> None:
        self.debugger = debugger
        self.lens = Lens()
        self.shows_keys = False
        self.folded: set[str] = set()
        self.scrolls = [0.0, 0.0]
        self.pointer: Point = (-1, -1)
        self._marking = 0
        # As of the last frame.
        self.type = type_for(1, 1)
        self.stage = Area(0, 0, 1, 1)
        self.shown = Projection(self.stage, self.stage)
        self.hotspots: Hotspots = []
        self.pens: list[Pen] = []
        self._sketches: Sketches = {}
        self._followed: tuple[int, int] | None = None

    def act(self, action: Action) -> None:
        """Do what a key or a button asks. Any but the one that closes the debugger opens it."""
        debugger = self.debugger
        if action is Action.TOGGLE and debugger.is_open:
            self.shows_keys = False
            debugger.shut()
            return
        debugger.is_open = True
        match action:
            case Action.HELP:
                self.shows_keys = not self.shows_keys
            case Action.MARKS:
                self._marking = (self._marking + 1) % len(_MARKINGS)
                debugger.say(f"Marking {_MARKINGS[self._marking]}.")
            case Action.FIT:
                self.lens.centre = None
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

    def compose(self, composer: Composer, width: int, height: int) -> None:
        """Paint a window of this size."""
        debugger, world = self.debugger, self.debugger.session.world
        kind = self.type = type_for(width, height, composer.density)
        above = max(height - bar_height(kind), 1)
        columns = _columns(kind, width, above)
        a = debugger.selection.first(world)
        b = debugger.selection.second(a) if a and outline_of(a) else None
        composer.hint = ""
        composer.shows_help = composer.help_height(int(columns[0].x)) * _STAGE_PER_HELP <= above
        self.stage = composer.stage(int(columns[0].x), above)
        self._follow(a)
        composer.compose(int(columns[0].x), above, self.lens.projection(self.stage))
        self.shown, self.hotspots = composer.view, []
        marks, over = Pen(self.shown.port, kind), Pen(self.stage, kind)
        bar, top = Pen(Area(0, above, width, height - above), kind), Pen(Area(0, 0, width, height), kind)
        panels = [Pen(area, kind) for area in columns]
        picked = self._inspect(panels, a, b)
        self._mark(Marks(marks, self.shown, world.profile.legacy), a, b, picked)
        self._caption(over)
        draw_time_bar(bar, self.hotspots, debugger)
        if debugger.fault:
            cards.draw_fault(over if self.stage.width > 40 * kind.size else top, debugger.fault)
        if self.shows_keys:
            cards.draw_keys(top, self.stage, debugger.bindings)
        self.pens = [marks, over, *panels, bar, top]
        for pen in self.pens:
            composer.painter.paint(pen.projection, [*pen.commands, *pen.on_top])

    def _follow(self, a: Instance | None) -> None:
        """Bring A back to the middle when a step takes it out of the lens."""
        before, self._followed = self._followed, None
        if a and (lens := self.lens.projection(self.stage)):
            left, top, right, bottom = box_of(a)
            x1, y1, x2, y2 = lens.bounds
            now = a.__id__, self.debugger.session.played
            if left <= x2 and x1 <= right and top <= y2 and y1 <= bottom:
                self._followed = now
            elif before and before[0] == now[0] and before != now and abs(left + top + right + bottom) < 1e9:
                self.lens.centre, self._followed = ((left + right) / 2, (top + bottom) / 2), now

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
        return columns[0].picked

    def _mark(self, marks: Marks, a: Instance | None, b: Instance | None, picked: Sequence[Query]) -> None:
        debugger, marking = self.debugger, _MARKINGS[self._marking]
        queries = debugger.timeline.log.queries if debugger.timeline.log else []
        own = picked or [query for query in queries if query.asker is a]
        marks.grid()
        if self.lens.centre is not None:
            marks.room_edge(debugger.session.world.rooms.width, debugger.session.world.rooms.height)
        if marking == "every instance":
            others = (each for each in debugger.session.world.roster.active if each is not a)
            self._sketches = marks.instances(others, self._sketches)
            if not picked and len(queries) - len(own) <= MOST_DETAILED:
                marks.queries([query for query in queries if query.asker is not a], strong=False)
        if a is None or marking == "nothing":
            marks.ghosts(debugger.ghosts())
            return
        if b:
            pair_marks.draw_box(marks, b, theme.SECOND)
        pair_marks.draw_box(marks, a, theme.FIRST)
        if picked or sections.QUERIES not in self.folded:
            marks.queries(own, strong=True)
        marks.velocity(a)
        marks.keep_clear(a)
        if b and not picked and math.isfinite(sum(box_of(a)) + sum(box_of(b))):
            if sections.CONDITIONS not in self.folded:
                pair_marks.draw_conditions(marks, a, b)
            pair_marks.draw_name(marks, a, "A", theme.FIRST)
            pair_marks.draw_name(marks, b, "B", theme.SECOND)
            if sections.PUSH_OUT not in self.folded:
                pair_marks.draw_push_out(marks, a, b)
        marks.ghosts(debugger.ghosts())
        if picked:
            marks.query_labels(picked)
        elif debugger.paused and sections.QUERIES not in self.folded:
            # Around a small box, labels would hide more than they tell.
            marks.query_labels([query for query in own if query.body is None or marks.size_of(a) >= ROOM_FOR_NUMBERS])

    def _caption(self, pen: Pen) -> None:
        debugger = self.debugger
        if self.lens.centre is not None and not debugger.fault:
            text = f"zoom {brief(round(self.stage.width / self.shown.area.width, 2))}"
            if self.stage.contains(*self.pointer):
                x, y = self.shown.from_window(*self.pointer)
                text += f"   {point(round(x, 2), round(y, 2))}"
            pen.label((0, 0), f"{text}   {debugger.bindings.names[Action.FIT]} resets", theme.TEXT, (1, 1))
        if notice := debugger.progress or debugger.notice:
            cards.draw_notice(pen, notice)


def _columns(kind: Type, width: int, height: int) -> list[Area]:
    """The inspector's columns, from left to right. A wide window gives the variables one of their own."""
    first, second = (size * kind.size for size in _COLUMN_WIDTHS)
    if width - first - second >= _STAGE_BESIDE_TWO * kind.size:
        return [Area(width - first - second, 0, first, height), Area(width - second, 0, second, height)]
    first = min(first, width // 2)
    return [Area(width - first, 0, first, height)]


def window_around(picture: tuple[int, int], screen: tuple[int, int], density: float) -> tuple[int, int]:
    """A window that leaves the stage as large as a plain window of this size, if the screen has room."""
    size, least = picture, (round(900 * density), round(640 * density))
    # The type grows with the window, and the window with the type.
    for _ in range(3):
        kind = type_for(*size, density)
        wanted = picture[0] + _COLUMN_WIDTHS[0] * kind.size, max(picture[1] + bar_height(kind), least[1])
        size = min(max(wanted[0], least[0]), int(screen[0] * 0.95)), min(wanted[1], int(screen[1] * 0.92))
    return size
