"""Sequences: tracks of keys, which show assets and move them. Other assets and functions are referred to by name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from gmlike.assets.base import Asset
from gmlike.assets.curves import CurveChannel
from gmlike.assets.rooms import WHITE

Playback = Literal["oneshot", "loop", "pingpong"]
# One channel of a key: a number, the name of a curve, a curve of its own, or nothing.
KeyValue: TypeAlias = float | str | tuple[CurveChannel, ...] | None

# The values of GML's `seqtracktype_*` constants.
TRACK_TYPES = {
    "graphic": 1, "audio": 2, "real": 3, "colour": 4, "bool": 5, "string": 6, "sequence": 7, "clipmask": 8,
    "clipmask_mask": 9, "clipmask_subject": 10, "group": 11, "empty": 12, "spriteframes": 13, "instance": 14,
    "message": 15, "moment": 16, "text": 17, "particlesystem": 18, "audioeffect": 19,
}  # fmt: skip
# In the order in which a project numbers them.
SEQUENCE_EVENTS = (
    "create", "destroy", "clean_up", "step", "step_begin", "step_end", "async_system", "broadcast_message",
)  # fmt: skip
# How deep tracks may lie within tracks and within other sequences.
MAX_TRACK_DEPTH = 32


@dataclass(frozen=True, kw_only=True)
class Key:
    """What a track holds from a frame on. The track's kind decides which fields count."""

    frame: float = 0
    length: float = 1
    # Whether it lasts until the next key, whatever its length.
    stretch: bool = False
    disabled: bool = False
    # A sprite, object, sound, sequence, font or particle system.
    asset: str = ""
    values: tuple[KeyValue, ...] = ()
    # A colour key has these, unless `values` gives it a curve.
    colour: int = WHITE
    alpha: float = 1
    # For a sound.
    loop: bool = False
    text: str = ""
    wrap: bool = False
    halign: int = 0
    valign: int = 0


@dataclass(frozen=True, kw_only=True)
class Track:
    """An asset track, or a parameter track within one, whose name says what it sets. `tracks` are topmost first."""

    kind: str
    name: str = ""
    keys: tuple[Key, ...] = ()
    tracks: tuple[Track, ...] = ()
    visible: bool = True
    enabled: bool = True
    interpolate: bool = True
    # A parameter that the editor never animated, which is applied only when the sequence starts.
    initial: bool = False
    # Whether its children are placed from its corner rather than its origin.
    children_ignore_origin: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class SequenceAsset(Asset):
    """A sequence. `tracks` are topmost first, as in the editor."""

    kind: ClassVar[str] = "sequence"
    # In frames. None if nothing but the name is known.
    length: float | None = None
    playback: Playback = "oneshot"
    # Frames per second, or per step.
    speed: float = 60
    per_step: bool = False
    volume: float = 1
    origin: tuple[float, float] = (0, 0)
    tracks: tuple[Track, ...] = ()
    # Each is a frame, with the name of a function or the text of a message.
    moments: tuple[tuple[float, str], ...] = ()
    messages: tuple[tuple[float, str], ...] = ()
    # The name of a function for some of `SEQUENCE_EVENTS`.
    events: Mapping[str, str] = field(default_factory=dict)

    def functions(self) -> Iterator[str]:
        """The names of the functions that it calls."""
        yield from self.events.values()
        yield from (name for _, name in self.moments)
