"""The bar under the viewport: the buttons, the step number and the timeline."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from gmlike.engine.host.display import Area
from gmlike.engine.instance import Instance
from gmlike.window.debugger import theme
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.commands import Commands
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.hotspots import Hotspots, Track
from gmlike.window.debugger.pen import Pen
from gmlike.window.debugger.search import Sought
from gmlike.window.debugger.theme import Style, shortened, width_of

# The timeline's minimum and maximum span, in seconds of game time. A recording is always shown whole.
MIN_SPAN = 5
MAX_SPAN = 120
# Pixels per sample in the strip that shows held input.
_INPUT_SAMPLE_WIDTH = 3


def bar_height(style: Style) -> int:
    """The bar's height in pixels."""
    return 3 * style.line + 6 * style.gap


class _Button(NamedTuple):
    target: Action | Sought
    label: str
    is_lit: bool = False
    # Its longest label. It is that wide, so that no button moves from under the pointer.
    widest: str = ""


def draw_time_bar(pen: Pen, hotspots: Hotspots, debugger: Debugger, commands: Commands, a: Instance | None) -> None:
    """Fill a pen's area with the bar."""
    style, (x, y, width, _), session = pen.style, pen.area, debugger.session
    pen.fill(pen.area, theme.PANEL)
    pen.fill(Area(x, y, width, 1), theme.BORDER)
    left, right, top = x + style.size, x + width - style.size, y + style.gap + style.gap // 2
    position = f"step {session.played}" + f" of {debugger.last_step}" * (debugger.last_step > session.played)
    pen.text(right, top, position, theme.TEXT, style.bold, 1)
    end = right - max(width_of(style.bold, position), width_of(style.bold, "step 0000 of 0000")) - style.gap
    start = _draw_buttons(pen, hotspots, debugger.bindings, _playing_buttons(debugger), (left, end, top))
    held = " + ".join(name.removeprefix("vk_") for name in session.input_log.at(session.played).held())
    if held and end - start > 7 * style.size:
        pen.text(start + style.gap, top, shortened(style.plain, f"holding {held}", end - start - style.gap), theme.DIM)
    top += style.line + style.gap + style.gap // 2
    start = _draw_buttons(pen, hotspots, debugger.bindings, _search_buttons(commands), (left, right, top))
    if commands.sought is Sought.CONDITION and right - start > 5 * style.size:
        pen.text(
            start + style.gap, top, shortened(style.mono, commands.condition, right - start), theme.DIM, style.mono
        )
    track = _track(debugger, left, right)
    top += style.line + style.gap
    hotspots.append((Area(x, top, width, y + pen.area.height - top), track))
    _draw_track(pen, debugger, track, middle := top + style.line // 2 + style.gap // 2)
    _draw_marks(pen, debugger, track, middle, a)
    pen.dot((track.x_of(session.played), middle), style.size // 2, theme.WHITE)


def _playing_buttons(debugger: Debugger) -> list[_Button]:
    is_slow = debugger.slowdown > 1
    return [
        _Button(Action.BACK, "Back"),
        _Button(Action.PAUSE, "Play" if debugger.paused else "Pause", debugger.paused, "Pause"),
        _Button(Action.FORWARD, "Step"),
        _Button(Action.SLOW, f"1/{debugger.slowdown} speed" if is_slow else "Full speed", is_slow, "1/10 speed"),
        _Button(Action.SAVE, "Save trace"),
        _Button(Action.HELP, "Keys"),
    ]


def _search_buttons(commands: Commands) -> list[_Button]:
    kinds = (_Button(sought, sought.value, sought is commands.sought) for sought in Sought)
    return [_Button(Action.FIND_BACK, "Find last"), _Button(Action.FIND_NEXT, "Find next"), *kinds]


def _draw_buttons(
    pen: Pen, hotspots: Hotspots, bindings: Bindings, buttons: list[_Button], space: tuple[float, float, float]
) -> float:
    """Draw those that fit between a left and a right x, at a y. Their keys are shown if all fit with them."""
    style, (x, end, top) = pen.style, space
    keys = [f"{bindings.names[each.target]}  " if isinstance(each.target, Action) else "" for each in buttons]
    labels = [each.widest or each.label for each in buttons]
    if (
        sum(width_of(style.plain, key + label) + 3 * style.gap for key, label in zip(keys, labels, strict=True))
        > end - x
    ):
        keys = [""] * len(buttons)
    for (target, label, is_lit, widest), key in zip(buttons, keys, strict=True):
        width = width_of(style.plain, key + (widest or label)) + 2 * style.gap
        area = Area(x, top - style.gap // 2, width, style.line + style.gap)
        if x + width > end:
            break
        hotspots.append((area, target))
        pen.rounded_rect(area, theme.YES if is_lit else theme.RAISED, 4)
        start = x + (width - width_of(style.plain, key + label)) // 2
        start += pen.text(start, top, key, theme.PANEL if is_lit else theme.DIM)
        pen.text(start, top, label, theme.PANEL if is_lit else theme.TEXT)
        x += width + style.gap // 2
    return x


def _track(debugger: Debugger, left: float, right: float) -> Track:
    speed, last = debugger.session.world.clock.speed, debugger.last_step
    first = 0 if debugger.script_end else max(last - round(MAX_SPAN * speed), 0)
    return Track(left, right, first, max(last, first + round(MIN_SPAN * speed), first + 1))


def _draw_track(pen: Pen, debugger: Debugger, track: Track, y: float) -> None:
    """Draw the steps played, the later steps whose input is known, and a strip for held input."""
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


def _draw_marks(pen: Pen, debugger: Debugger, track: Track, y: float, a: Instance | None) -> None:
    """A tick for each of A's new contacts, a taller bar for each change of room, and a triangle for each edit."""
    history, unit = debugger.timeline.history, pen.style.stroke

    def places(steps: Iterable[int]) -> set[int]:
        return {track.x_of(step) for step in steps if step >= track.first}

    for x in places(step for step, ids in history.new_contacts.by_step.items() if a and a.__id__ in ids):
        pen.fill(Area(x - unit, y - 10 * unit, 2 * unit, 6 * unit), theme.HIT)
    for x in places(history.rooms.by_step):
        pen.fill(Area(x - unit, y - 10 * unit, 2 * unit, 19 * unit), theme.MASK)
    for x in places(debugger.timeline.edits):
        pen.polygon([(x - 5 * unit, y - 12 * unit), (x + 5 * unit, y - 12 * unit), (x, y - 5 * unit)], theme.FIRST)
