"""Mouse handling in the debugger. Positions are in the real window's pixels, from its top left."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from gmlike.engine.drawing.commands import Point
from gmlike.engine.instance import Instance
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.camera import scale_of
from gmlike.window.debugger.hotspots import Column, Editable, Fold, Graphed, Heading, Track, targets_at
from gmlike.window.debugger.overlay import PIXEL_SCALE
from gmlike.window.debugger.search import Sought
from gmlike.window.debugger.selection import instance_at
from gmlike.window.debugger.view import View

Button = Literal["left", "middle", "right"]
# A press that moves fewer pixels than this is a click. A click may also miss an instance by this much.
_CLICK_TOLERANCE = 4
_LINES_PER_NOTCH = 3


@dataclass
class _Press:
    """A mouse button that is being held, and what it was pressed on."""

    button: Button
    start: Point
    track: Track | None = None
    instance: Instance | None = None
    # The instance's position at the time of the press.
    position: Point = (0, 0)
    has_moved: bool = False
    is_partner: bool = False


class Gestures:
    """Turns presses, moves and the wheel into changes of a view and its debugger."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._press: _Press | None = None

    def captures(self, pointer: Point) -> bool:
        """Whether the debugger gets the mouse here. Over the viewport, a running game that uses the mouse keeps it."""
        debugger = self._view.debugger
        is_wanted = debugger.bindings.game_uses_mouse and debugger.session.player is None and not debugger.paused
        goes_to_game = is_wanted and self._view.viewport.contains(*pointer)
        return debugger.is_open and (self._press is not None or not goes_to_game)

    def press(self, pointer: Point, button: Button) -> None:
        """Handle a button press."""
        view, debugger = self._view, self._view.debugger
        view.pointer, view.commands.prompt = pointer, None
        match targets_at(view.hotspots, *pointer):
            case [Action() as action, *_] if button == "left":
                view.act(action)
            case _ if view.shows_keys:
                view.shows_keys = False
            case [Track() as track, *_] if button == "left":
                self._press = _Press(button, pointer, track=track)
                self._scrub(track, pointer)
            case [Heading(title), *_] if button == "left":
                view.folded ^= {title}
            case [Sought() as sought, *_] if button == "left":
                view.commands.choose(sought)
            case [Fold(subject), *_] if button == "left":
                view.opened ^= {subject}
            case [Graphed(variable), *_] if button == "left":
                view.commands.graph(None if variable == debugger.timeline.history.graphed else variable)
            case [Editable(variable), *_] if button == "left":
                view.commands.change(variable)
            case [Instance() as listed, *_] if button != "middle":
                (view.choose if button == "left" else debugger.selection.pin)(listed)
            case [] if view.viewport.contains(*pointer):
                slack = _CLICK_TOLERANCE / scale_of(view.shown)
                instance = instance_at(debugger.session.world, *view.shown.from_window(*pointer), slack)
                position = (instance.x, instance.y) if instance else (0, 0)
                self._press = _Press(button, pointer, instance=instance, position=position)
                self._press.is_partner = view.partner is not None and view.partner.collider.instance is instance

    def move(self, pointer: Point) -> None:
        """Handle pointer motion, with or without a button down."""
        view, press = self._view, self._press
        last, view.pointer = view.pointer, pointer
        if press is None:
            return
        if press.track:
            self._scrub(press.track, pointer)
        elif press.has_moved or math.dist(press.start, pointer) >= _CLICK_TOLERANCE:
            last, press.has_moved = last if press.has_moved else press.start, True
            if press.button == "left" and press.instance and view.debugger.paused:
                self._drag(press, press.instance, pointer)
            else:
                view.camera.pan(view.shown, view.viewport, last, pointer)

    def release(self) -> None:
        """Handle a button release."""
        press, self._press, selection = self._press, None, self._view.debugger.selection
        if press and not press.track and not press.has_moved:
            if press.button == "right":
                is_pinned = press.instance is selection.pinned(self._view.debugger.session.world)
                selection.pin(None if is_pinned else press.instance)
            elif press.button == "left" and press.instance:
                selection.choose(press.instance)

    def scroll(self, pointer: Point, notches: float) -> None:
        """Handle the wheel. Positive `notches` are upward."""
        view = self._view
        match targets_at(view.hotspots, *pointer):
            case [*_, Column(number)]:
                view.scrolls[number] = max(view.scrolls[number] - notches * _LINES_PER_NOTCH * view.style.line, 0)
            case [Track(), *_] if notches:
                view.debugger.step_by(-1 if notches > 0 else 1)
            case [] if view.viewport.contains(*pointer) and notches:
                view.camera.zoom(view.shown, view.viewport, pointer, notches)

    def _scrub(self, track: Track, pointer: Point) -> None:
        debugger = self._view.debugger
        debugger.go_to(min(track.step_at(pointer[0]), debugger.last_step))

    def _drag(self, press: _Press, instance: Instance, pointer: Point) -> None:
        view = self._view
        scale = scale_of(view.shown) / view.style.stroke
        unit = 0.5 if scale >= PIXEL_SCALE else 1
        start, now = view.shown.from_window(*press.start), view.shown.from_window(*pointer)
        x, y = (round((at + b - a) / unit) * unit for at, a, b in zip(press.position, start, now, strict=True))
        # Dragging B does not change which instance is A.
        if not press.is_partner:
            view.debugger.selection.choose(instance)
        view.debugger.drag(instance, x, y)
