"""The bar under the stage: buttons, the step, and the timeline."""

from __future__ import annotations

from itertools import groupby

from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.hotspots import Hotspots, Track
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.theme import Type, shortened, width_of

# The timeline's shortest and longest span, in seconds of the game. A recording is shown whole.
SHORTEST_SPAN = 5
LONGEST_SPAN = 120
_LANE_GRAIN = 3


def bar_height(kind: Type) -> int:
    """The room that the bar needs."""
    return 2 * kind.line + 4 * kind.gap


def draw_time_bar(pen: Pen, hotspots: Hotspots, debugger: Debugger) -> None:
    """Fill a pen's area with the bar."""
    kind, (x, y, width, _), session = pen.type, pen.area, debugger.session
    pen.fill(pen.area, theme.PANEL)
    pen.fill(Area(x, y, width, 1), theme.RULE)
    left, right, top = x + kind.size, x + width - kind.size, y + kind.gap + kind.gap // 2
    position = f"step {session.played}" + f" of {debugger.last_step}" * (debugger.last_step > session.played)
    pen.text(right, top, position, theme.TEXT, kind.bold, 1)
    end = right - max(width_of(kind.bold, position), width_of(kind.bold, "step 0000 of 0000")) - kind.gap
    start = _draw_buttons(pen, hotspots, debugger, left, end, top)
    held = " + ".join(name.removeprefix("vk_") for name in session.input_log.at(session.played).held())
    if held and end - start > 7 * kind.size:
        pen.text(start + kind.gap, top, shortened(kind.plain, f"holding {held}", end - start - kind.gap), theme.DIM)
    track = _track(debugger, left, right)
    top += kind.line + kind.gap
    hotspots.append((Area(x, top, width, y + pen.area.height - top), track))
    _draw_track(pen, debugger, track, top + kind.line // 2)


def _draw_buttons(pen: Pen, hotspots: Hotspots, debugger: Debugger, x: float, end: float, top: float) -> float:
    kind = pen.type
    buttons = {
        Action.BACK: "Back",
        Action.PAUSE: "Play" if debugger.paused else "Pause",
        Action.FORWARD: "Step",
        Action.SLOW: f"1/{debugger.slowness} speed" if debugger.slowness > 1 else "Full speed",
        Action.SAVE: "Save trace",
        Action.HELP: "Keys",
    }
    lit = {Action.PAUSE: debugger.paused, Action.SLOW: debugger.slowness > 1}
    # Each is as wide as its longest wording, so that none moves from under the pointer.
    widest = buttons | {Action.PAUSE: "Pause", Action.SLOW: "1/10 speed"}
    keys = {action: f"{debugger.bindings.names[action]}  " for action in buttons}
    if sum(width_of(kind.plain, keys[each] + widest[each]) + 3 * kind.gap for each in buttons) > end - x:
        keys = dict.fromkeys(buttons, "")
    for action, label in buttons.items():
        area = Area(
            x,
            top - kind.gap // 2,
            width_of(kind.plain, keys[action] + widest[action]) + 2 * kind.gap,
            kind.line + kind.gap,
        )
        if x + area.width > end:
            break
        hotspots.append((area, action))
        pen.pill(area, theme.YES if lit.get(action) else theme.RAISED, 4)
        start = x + (area.width - width_of(kind.plain, keys[action] + label)) // 2
        start += pen.text(start, top, keys[action], theme.PANEL if lit.get(action) else theme.DIM)
        pen.text(start, top, label, theme.PANEL if lit.get(action) else theme.TEXT)
        x += area.width + kind.gap // 2
    return x


def _track(debugger: Debugger, left: float, right: float) -> Track:
    speed, last = debugger.session.world.clock.speed, debugger.last_step
    first = 0 if debugger.script_end else max(last - round(LONGEST_SPAN * speed), 0)
    return Track(left, right, first, max(last, first + round(SHORTEST_SPAN * speed), first + 1))


def _draw_track(pen: Pen, debugger: Debugger, track: Track, y: float) -> None:
    """The past, the future that is known, a lane for when anything was held, and a mark for each drag."""
    session, stroke = debugger.session, pen.type.stroke
    now, known = track.place_of(session.played), track.place_of(debugger.last_step)
    for end, colour in ((track.right, theme.RAISED), (known, theme.RULE), (now, theme.YES)):
        pen.fill(Area(track.left, y - 3 * stroke, end - track.left + 1, 6 * stroke), colour)

    def is_held(x: int) -> bool:
        controls = session.input_log.at(track.step_at(x))
        return bool(controls.keys or controls.buttons or any(pad.buttons for pad in controls.gamepads))

    for held, run in groupby(range(int(track.left), track.place_of(session.input_log.length), _LANE_GRAIN), is_held):
        if held and (xs := list(run)):
            pen.fill(Area(xs[0], y + 5 * stroke, xs[-1] - xs[0] + _LANE_GRAIN, 2 * stroke), theme.DIM)
    for step in debugger.timeline.drags:
        x, arm = track.place_of(step), 5 * stroke
        pen.polygon([(x - arm, y - 2.4 * arm), (x + arm, y - 2.4 * arm), (x, y - arm)], theme.FIRST)
    pen.disc((now, y), pen.type.size // 2, theme.WHITE)
