"""What the mouse does in the debugger. Positions are in the real window's pixels, from its top left."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

from gmlike.engine.drawing.commands import Point
from gmlike.engine.instance import Instance
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.hotspots import Column, Heading, Track, targets_at
from gmlike.window.debugger.lens import scale_of
from gmlike.window.debugger.marks import PIXEL_SCALE
from gmlike.window.debugger.selection import instance_at
from gmlike.window.debugger.view import View

Button = Literal["left", "middle", "right"]
# A press that moves less than this is a click.
_SLACK = 4
_LINES_A_NOTCH = 3


@dataclass
class _Grip:
    """A button that is down."""

    button: Button
    start: Point
    track: Track | None = None
    instance: Instance | None = None
    # Where the instance stood.
    position: Point = (0, 0)
    has_moved: bool = False


class Gestures:
    """Turns presses, moves and the wheel into changes of a view and its debugger."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._grip: _Grip | None = None

    def claims(self, pointer: Point) -> bool:
        """Whether the mouse is the debugger's here. Over the stage, a running game that has a use for it keeps it."""
        debugger = self._view.debugger
        is_wanted = debugger.bindings.game_uses_mouse and debugger.session.player is None and not debugger.paused
        return debugger.is_open and (self._grip is not None or not is_wanted or not self._view.stage.contains(*pointer))

    def press(self, pointer: Point, button: Button) -> None:
        """Put a button down."""
        view, debugger = self._view, self._view.debugger
        view.pointer = pointer
        match targets_at(view.hotspots, *pointer):
            case [Action() as action, *_] if button == "left":
                view.act(action)
            case _ if view.shows_keys:
                view.shows_keys = False
            case [Track() as track, *_] if button == "left":
                self._grip = _Grip(button, pointer, track=track)
                self._scrub(track, pointer)
            case [Heading(title), *_] if button == "left":
                view.folded ^= {title}
            case [] if view.stage.contains(*pointer):
                slack = _SLACK / scale_of(view.shown)
                instance = instance_at(debugger.session.world, *view.shown.from_window(*pointer), slack)
                position = (instance.x, instance.y) if instance else (0, 0)
                self._grip = _Grip(button, pointer, instance=instance, position=position)

    def move(self, pointer: Point) -> None:
        """Move the pointer, with or without a button down."""
        view, grip = self._view, self._grip
        last, view.pointer = view.pointer, pointer
        if grip is None:
            return
        if grip.track:
            self._scrub(grip.track, pointer)
        elif grip.has_moved or math.dist(grip.start, pointer) >= _SLACK:
            last, grip.has_moved = last if grip.has_moved else grip.start, True
            if grip.button == "left" and grip.instance and view.debugger.paused:
                self._drag(grip, grip.instance, pointer)
            else:
                view.lens.pan(view.shown, view.stage, last, pointer)

    def release(self) -> None:
        """Let the button up."""
        grip, self._grip, selection = self._grip, None, self._view.debugger.selection
        if grip and not grip.track and not grip.has_moved:
            if grip.button == "right":
                is_pinned = grip.instance is selection.pinned(self._view.debugger.session.world)
                selection.pin(None if is_pinned else grip.instance)
            elif grip.button == "left" and grip.instance:
                selection.choose(grip.instance)

    def scroll(self, pointer: Point, notches: float) -> None:
        """Turn the wheel, up if positive."""
        view = self._view
        match targets_at(view.hotspots, *pointer):
            case [*_, Column(number)]:
                view.scrolls[number] = max(view.scrolls[number] - notches * _LINES_A_NOTCH * view.type.line, 0)
            case [Track(), *_] if notches:
                view.debugger.step_by(-1 if notches > 0 else 1)
            case [] if view.stage.contains(*pointer) and notches:
                view.lens.zoom(view.shown, view.stage, pointer, notches)

    def _scrub(self, track: Track, pointer: Point) -> None:
        debugger = self._view.debugger
        debugger.go_to(min(track.step_at(pointer[0]), debugger.last_step))

    def _drag(self, grip: _Grip, instance: Instance, pointer: Point) -> None:
        view = self._view
        scale = scale_of(view.shown) / view.type.stroke
        unit = 0.5 if scale >= PIXEL_SCALE else 1
        start, now = view.shown.from_window(*grip.start), view.shown.from_window(*pointer)
        x, y = (round((at + b - a) / unit) * unit for at, a, b in zip(grip.position, start, now, strict=True))
        selection = view.debugger.selection
        # Dragging B leaves A as it is.
        if (first := selection.first(instance.world)) is None or instance is not selection.second(first):
            selection.choose(instance)
        view.debugger.drag(instance, x, y)
