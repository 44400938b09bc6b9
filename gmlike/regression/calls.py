"""What a game drew and played, as its calls of the built-ins in `library/traced_calls.txt`.

A call is recorded by its name and arguments, never by the draw commands that it makes. So a trace stays valid when
gmlike learns to draw more.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import attrgetter
from typing import TypeAlias

from gmlike.assets import EVENTS
from gmlike.engine.instance import Instance
from gmlike.engine.variables import NO_SPRITE
from gmlike.engine.world import World
from gmlike.library.registry import registry
from gmlike.library.traced_calls import SOUND, TRACED_CALLS
from gmlike.regression.contents import CUT, Reading, digest, encode_plain
from gmlike.regression.encoding import Json
from gmlike.values import Struct, Value, to_text

Call: TypeAlias = tuple[str, tuple[Value, ...]]
# Calls by the name of a Draw event.
Drawing: TypeAlias = dict[str, list[Call]]

# Stored traces depend on these. The first calls of a list are written out, and the rest are digested in blocks.
MAX_LISTED = 20
_MAX_BLOCKS = 12
# Further calls are left out, so that a runaway loop does not fill the memory.
MAX_CALLS = 100_000
# A position is measured from the instance, and rounded so that `x + 3` is 3 from x wherever the instance is.
_OFFSET_DECIMALS = 6

_EVENT_NAMES = {event: name for name, event in EVENTS.items()}
_IN_ROOM = ("draw_begin", "draw", "draw_end")
_SOUNDS = frozenset(name for name, mark in TRACED_CALLS.items() if mark == SOUND)
_CONTAINERS = (list, tuple, Struct)
_EACH_CONTAINER = repeat(_CONTAINERS)
_OWN_FRAME = -1
_UNCHANGED_LOOK = (1, 1, 0, 0xFFFFFF, 1)
_read_look = attrgetter(
    "sprite_index", "image_index", "x", "y", "image_xscale", "image_yscale", "image_angle", "image_blend", "image_alpha"
)


@dataclass
class _Encoded:
    """An argument that was encoded at the time of the call, since the game may change it afterwards."""

    json: Json


def look_of(instance: Instance) -> tuple[Value, ...]:
    """The arguments of `draw_sprite_ext` that `draw_self` stands for."""
    look: tuple[Value, ...] = _read_look(instance)
    # With no sprite the frame is never used, and its rise would make each step's drawing seem new.
    return (NO_SPRITE, 0, *look[2:]) if look[0] == NO_SPRITE else look


class CallLog:
    """Collects a World's calls, once `add` is its console's `on_call`."""

    def __init__(self, world: World) -> None:
        self._world, self._canvas = world, world.canvas
        self.keeps_drawing = True
        self._drawings: dict[Instance | None, Drawing] = {}
        self._drawn_in_step = -1
        self._effects: list[Call] = []
        self._sounds: list[Call] = []

    def add(self, name: str, arguments: tuple[Value, ...]) -> Call | None:
        """Keep a call and return it, unless it is part of a drawing that is not wanted, or there are too many."""
        canvas = self._canvas
        if name in _SOUNDS:
            calls = self._sounds
        elif canvas.event is None:
            calls = self._effects
        elif self.keeps_drawing:
            if (step := self._world.clock.step) != self._drawn_in_step:
                # Nothing takes the drawings once the debugger has stopped writing a trace.
                self._drawings, self._drawn_in_step = {}, step
            calls = self._drawings.setdefault(canvas.instance, {}).setdefault(_EVENT_NAMES[canvas.event], [])
        else:
            return None
        if len(calls) >= MAX_CALLS:
            return None
        if any(map(isinstance, arguments, _EACH_CONTAINER)):
            arguments = tuple(
                _Encoded(Reading(self._world, it).json) if isinstance(it, _CONTAINERS) else it for it in arguments
            )
        calls.append(call := (name, arguments))
        return call

    def take_sounds(self) -> list[Call]:
        """The calls that started or stopped a sound, since this was last asked."""
        sounds, self._sounds = self._sounds, []
        return sounds

    def take_effects(self) -> list[Call]:
        """The other calls outside Draw events, since this was last asked."""
        effects, self._effects = self._effects, []
        return effects

    def take_drawings(self) -> dict[Instance | None, Drawing]:
        """What each instance drew in the last step. Under None is what layer scripts and instances now gone drew."""
        if not (drawings := self._drawings):
            return {}
        self._drawings = {}
        for instance in [each for each in drawings if each is not None and not each.__active__]:
            for event, calls in drawings.pop(instance).items():
                drawings.setdefault(None, {}).setdefault(event, []).extend(calls)
        return drawings


def encode_drawing(drawing: Drawing, look: tuple[Value, ...] | None, *, exact: bool) -> Json:
    """An instance's drawing. What follows from its `look` is left out, so that moving does not change the result."""
    return {event: encode_calls(calls, look, event in _IN_ROOM, exact=exact) for event, calls in drawing.items()}


def encode_calls(
    calls: Sequence[Call], look: tuple[Value, ...] | None = None, in_room: bool = False, *, exact: bool
) -> list[Json]:
    """Calls as lists of a name and arguments. Unless `exact`, those after the first few are digested."""
    encoded = [_encode_call(*call, look, in_room and not exact) for call in calls]
    if exact or len(encoded) <= MAX_LISTED:
        return encoded
    size = _block_size(len(encoded))
    blocks = (encoded[start : start + size] for start in range(MAX_LISTED, len(encoded), size))
    return [*encoded[:MAX_LISTED], *map(_digested, blocks), *[CUT] * (len(calls) >= MAX_CALLS)]


def calls_at(calls: Sequence[Call], index: int, *, exact: bool) -> Sequence[Call]:
    """The calls that one item of the result of `encode_calls` stands for."""
    if exact or index < MAX_LISTED:
        return calls[index : index + 1]
    size = _block_size(len(calls))
    return calls[MAX_LISTED + (index - MAX_LISTED) * size :][:size]


def _block_size(count: int) -> int:
    """A power of two, so that a few more calls seldom move the blocks."""
    return 1 << (max(count - MAX_LISTED - 1, 0) // _MAX_BLOCKS).bit_length()


@functools.cache
def _defaults(name: str) -> list[Value]:
    entry = registry().functions.get(name)
    return [parameter.default for parameter in entry.parameters] if entry else []


def _encode_call(name: str, arguments: tuple[Value, ...], look: tuple[Value, ...] | None, in_room: bool) -> list[Json]:
    marks = TRACED_CALLS[name] if look and in_room else ""
    if look and name.startswith("draw_sprite"):
        if arguments == look and name == "draw_sprite_ext":
            return ["draw_self"]
        if arguments[1] == look[1] and arguments[0] is look[0]:
            arguments = (arguments[0], _OWN_FRAME, *arguments[2:])
    if name == "draw_sprite_ext" and arguments[4:] == _UNCHANGED_LOOK:
        name, arguments = "draw_sprite", arguments[:4]
    elif name.startswith("draw_text") and isinstance(arguments[2], (float, int)):
        arguments = (*arguments[:2], to_text(arguments[2]), *arguments[3:])
    # An optional argument that a later gmlike adds must not change the call.
    defaults = _defaults(name)
    while 0 < len(arguments) <= len(defaults) and arguments[-1] == defaults[len(arguments) - 1]:
        arguments = arguments[:-1]
    encoded = [name, *map(_encode_argument, arguments)]
    for index, axis in enumerate(marks[: len(arguments)], 1):
        if look and axis != "-" and isinstance(position := encoded[index], (int, float)):
            offset = position - look[2 if axis == "x" else 3]
            if math.isfinite(offset):
                encoded[index] = {
                    axis: int(offset) if offset.is_integer() else encode_plain(round(offset, _OFFSET_DECIMALS))
                }
    return encoded


def _encode_argument(value: Value) -> Json:
    if type(value) is float and value.is_integer() and -1e21 < value < 1e21:
        return int(value)
    return value.json if type(value) is _Encoded else encode_plain(value)


def _digested(calls: list[Json]) -> Json:
    """A block of calls. Assets are named beside the digest and not in it, so that they can be renamed."""
    assets: dict[str, int] = {}

    def anonymous(value: Json) -> Json:
        if isinstance(value, list):
            return [it if type(it) in (int, float, str) else anonymous(it) for it in value]
        if not isinstance(value, dict):
            return int(value) if isinstance(value, bool) else value
        if "asset" in value:
            return {"asset": assets.setdefault(value["asset"], len(assets))}
        if "instance" in value:
            return {"instance": 0}
        if "struct" in value:
            return {"struct": anonymous([*value["struct"].values()])}
        return {key: it if type(it) is int else anonymous(it) for key, it in value.items()}

    block = {"digest": digest(anonymous(calls)), "calls": len(calls)}
    return block | {"assets": [{"asset": name} for name in assets]} if assets else block
