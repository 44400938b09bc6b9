"""The bar under the viewport: the buttons, the step number and the timeline."""

from __future__ import annotations

from itertools import groupby

from gmlike.engine.host.display import Area
from gmlike.window.debugger import theme
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.hotspots import Hotspots, Track
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.theme import Style, shortened, width_of

# The timeline's minimum and maximum span, in seconds of game time. A recording is always shown whole.
MIN_SPAN = 5
MAX_SPAN = 120
# Pixels per sample in the strip that shows held input.
_INPUT_SAMPLE_WIDTH = 3


def bar_height(style: Style) -> int:
    """The bar's height in pixels."""
    return 2 * style.line + 4 * style.gap


def draw_time_bar(pen: Pen, hotspots: Hotspots, debugger: Debugger) -> None:
    """Fill a pen's area with the bar."""
    style, (x, y, width, _), session = pen.style, pen.area, debugger.session
    pen.fill(pen.area, theme.PANEL)
    pen.fill(Area(x, y, width, 1), theme.BORDER)
    left, right, top = x + style.size, x + width - style.size, y + style.gap + style.gap // 2
    position = f"step {session.played}" + f" of {debugger.last_step}" * (debugger.last_step > session.played)
    pen.text(right, top, position, theme.TEXT, style.bold, 1)
    end = right - max(width_of(style.bold, position), width_of(style.bold, "step 0000 of 0000")) - style.gap
    start = _draw_buttons(pen, hotspots, debugger, left, end, top)
    held = " + ".join(name.removeprefix("vk_") for name in session.input_log.at(session.played).held())
    if held and end - start > 7 * style.size:
        pen.text(start + style.gap, top, shortened(style.plain, f"holding {held}", end - start - style.gap), theme.DIM)
    track = _track(debugger, left, right)
    top += style.line + style.gap
    hotspots.append((Area(x, top, width, y + pen.area.height - top), track))
    _draw_track(pen, debugger, track, top + style.line // 2)


def _draw_buttons(pen: Pen, hotspots: Hotspots, debugger: Debugger, x: float, end: float, top: float) -> float:
    style = pen.style
    buttons = {
        Action.BACK: "Back",
        Action.PAUSE: "Play" if debugger.paused else "Pause",
        Action.FORWARD: "Step",
        Action.SLOW: f"1/{debugger.slowdown} speed" if debugger.slowdown > 1 else "Full speed",
        Action.SAVE: "Save trace",
        Action.HELP: "Keys",
    }
    lit = {Action.PAUSE: debugger.paused, Action.SLOW: debugger.slowdown > 1}
    # Each button is as wide as its longest label, so that none moves from under the pointer.
    widest = buttons | {Action.PAUSE: "Pause", Action.SLOW: "1/10 speed"}
    keys = {action: f"{debugger.bindings.names[action]}  " for action in buttons}
    if sum(width_of(style.plain, keys[each] + widest[each]) + 3 * style.gap for each in buttons) > end - x:
        keys = dict.fromkeys(buttons, "")
    for action, label in buttons.items():
        width = width_of(style.plain, keys[action] + widest[action]) + 2 * style.gap
        area = Area(x, top - style.gap // 2, width, style.line + style.gap)
        if x + width > end:
            break
        hotspots.append((area, action))
        pen.rounded_rect(area, theme.YES if lit.get(action) else theme.RAISED, 4)
        start = x + (width - width_of(style.plain, keys[action] + label)) // 2
        start += pen.text(start, top, keys[action], theme.PANEL if lit.get(action) else theme.DIM)
        pen.text(start, top, label, theme.PANEL if lit.get(action) else theme.TEXT)
        x += width + style.gap // 2
    return x


def _track(debugger: Debugger, left: float, right: float) -> Track:
    speed, last = debugger.session.world.clock.speed, debugger.last_step
    first = 0 if debugger.script_end else max(last - round(MAX_SPAN * speed), 0)
    return Track(left, right, first, max(last, first + round(MIN_SPAN * speed), first + 1))


def _draw_track(pen: Pen, debugger: Debugger, track: Track, y: float) -> None:
    """Draw the steps played, the later steps whose input is known, a strip for held input, and each drag's mark."""
    session, stroke = debugger.session, pen.style.stroke
    now, known = track.x_of(session.played), track.x_of(debugger.last_step)
    for end, colour in ((track.right, theme.RAISED), (known, theme.BORDER), (now, theme.YES)):
        pen.fill(Area(track.left, y - 3 * stroke, end - track.left + 1, 6 * stroke), colour)

    def is_held(x: int) -> bool:
        controls = session.input_log.at(track.step_at(x))
        return bool(controls.keys or controls.buttons or any(pad.buttons for pad in controls.gamepads))

    samples = range(int(track.left), track.x_of(session.input_log.length), _INPUT_SAMPLE_WIDTH)
    for held, run in groupby(samples, is_held):
        if held and (xs := list(run)):
            pen.fill(Area(xs[0], y + 5 * stroke, xs[-1] - xs[0] + _INPUT_SAMPLE_WIDTH, 2 * stroke), theme.DIM)
    for step in debugger.timeline.drags:
        x, arm = track.x_of(step), 5 * stroke
        pen.polygon([(x - arm, y - 2.4 * arm), (x + arm, y - 2.4 * arm), (x, y - arm)], theme.FIRST)
    pen.disc((now, y), pen.style.size // 2, theme.WHITE)
