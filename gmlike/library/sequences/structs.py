"""A sequence, its tracks, their keyframes and the keyframes' data, as structs that a game may change at any time."""

from __future__ import annotations

from collections.abc import Iterator

from gmlike.assets import SequenceAsset
from gmlike.assets.sequences import MAX_TRACK_DEPTH, TRACK_TYPES
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.accessors import flag, real, text, unchanged
from gmlike.library.curves import animcurve_get
from gmlike.library.sequences.fields import CheckedStruct, Field, array_of, checked, not_negative, one_of
from gmlike.values import Array, Struct, Value, to_int, to_real, to_text
from gmlike.values.work import PROCESS, spend

NOTHING = -1.0
# The values of `seqplay_*` and `seqaudiokey_*`.
ONESHOT, LOOP, PINGPONG = 0.0, 1.0, 2.0
SOUND_LOOPS, SOUND_PLAYS_ONCE = 0.0, 1.0
_KINDS = {float(number): kind for kind, number in TRACK_TYPES.items()}


def is_nothing(value: Value) -> bool:
    """Whether a value stands for no asset or function."""
    return value is None or (isinstance(value, (int, float)) and value < 0)


def whole(world: World, value: Value) -> float:
    """Convert to a whole number."""
    return float(to_int(value))


def argb(world: World, value: Value) -> Array:
    """Convert to an array of alpha, red, green and blue."""
    if not isinstance(value, list) or len(value) != 4:
        raise ArgumentError(value, "an array of alpha, red, green and blue")
    return [to_real(part) for part in value]


def _frames(world: World, value: Value) -> float:
    return real(world, value) if world.profile.windows else whole(world, value)


def _function(world: World, value: Value) -> Value:
    if is_nothing(value):
        return NOTHING
    world.functions.get(value)
    return value


def _curve(world: World, value: Value) -> Value:
    if is_nothing(value):
        return NOTHING
    if not isinstance(curve := value if isinstance(value, Struct) else animcurve_get(world, value), Struct):
        raise ArgumentError(value, "an animation curve")
    return curve


def _colour(world: World, value: Value) -> Array:
    if isinstance(value, list):
        return [(to_int(part * 255) & 255) / 255 for part in argb(world, value)]
    return [(to_int(value) >> bits & 255) / 255 for bits in (24, 0, 8, 16)]


def _texts(world: World, value: Value) -> Array:
    if not isinstance(value, list):
        raise ArgumentError(value, "an array of strings")
    return [to_text(each) for each in value]


def _drop_curve(data: Struct) -> None:
    vars(data)["curve"] = NOTHING


def _top_level_tracks(world: World, value: Value) -> list[Track]:
    # The Windows runner reverses them, and games that build sequences allow for that.
    return checked(value, Track)[:: -1 if world.profile.windows else 1]


def sequence_or_nothing(world: World, value: Value) -> Value:
    """Convert a sequence asset to its struct."""
    if is_nothing(value) or isinstance(value, Sequence):
        return value if isinstance(value, Sequence) else NOTHING
    # Imported here, because building a sequence's struct needs this module.
    from gmlike.library.sequences.building import SequenceStructs

    return world.part(SequenceStructs).of(world.catalog.get(SequenceAsset, value))


class KeyData(CheckedStruct):
    """What a keyframe holds for one channel."""

    __noun__ = "a keyframe's data"
    channel = Field(0.0, whole)


class GraphicData(KeyData):
    """A sprite."""

    spriteIndex = Field[Value](NOTHING, unchanged)


class InstanceData(KeyData):
    """An object."""

    objectIndex = Field[Value](NOTHING, unchanged)


class AudioData(KeyData):
    """A sound."""

    soundIndex = Field[Value](NOTHING, unchanged)
    playbackMode = Field(SOUND_PLAYS_ONCE, one_of(2))


class SequenceData(KeyData):
    """A sequence within another."""

    sequence = Field[Value](NOTHING, sequence_or_nothing)


class ParticleData(KeyData):
    """A particle system."""

    particleSystemIndex = Field[Value](NOTHING, unchanged)


class TextData(KeyData):
    """A piece of text."""

    wrap = Field(False, flag)
    alignmentH = Field(0.0, whole)
    alignmentV = Field(0.0, whole)
    fontIndex = Field[Value](NOTHING, unchanged)
    text = Field("", text)


class RealData(KeyData):
    """A number, or a curve."""

    value = Field(0.0, real, _drop_curve)
    curve = Field[Value](NOTHING, _curve)


class ColourData(KeyData):
    """A colour, or a curve with a channel for each of alpha, red, green and blue."""

    colour = Field([0.0] * 4, _colour, _drop_curve)
    color = Field([0.0] * 4, _colour, _drop_curve)
    curve = Field[Value](NOTHING, _curve)


class MessageData(KeyData):
    """Broadcast messages."""

    events = Field[Array]([], _texts)


class MomentData(KeyData):
    """A function. For a name in the asset that no function has, `event` is that name."""

    event = Field[Value](NOTHING, _function)


DATA_CLASSES: dict[str, type[KeyData]] = {
    "graphic": GraphicData, "instance": InstanceData, "audio": AudioData, "sequence": SequenceData,
    "particlesystem": ParticleData, "text": TextData, "real": RealData, "colour": ColourData,
    "message": MessageData, "moment": MomentData,
}  # fmt: skip


class Keyframe(CheckedStruct):
    """A span of a track."""

    __noun__ = "a keyframe"
    frame = Field(0.0, _frames)
    length = Field(1.0, _frames)
    stretch = Field(False, flag)
    disabled = Field(False, flag)
    channels = Field[list[KeyData]]([], array_of(lambda: KeyData))


class Track(CheckedStruct):
    """An asset track or a parameter track. `tracks` are bottom first."""

    __noun__ = "a track"
    # Whether it is a parameter that is applied only once.
    __initial__ = False
    name = Field("", text)
    type = Field(0.0)
    traits = Field(0.0, whole)
    interpolation = Field(0.0, one_of(2))
    enabled = Field(True, flag)
    visible = Field(True, flag)
    tracks: Field[list[Track]] = Field([], array_of(lambda: Track))
    keyframes = Field[list[Keyframe]]([], array_of(lambda: Keyframe))


class Sequence(CheckedStruct):
    """What GameMaker's manual calls a sequence object. `tracks` are bottom first."""

    __noun__ = "a sequence"
    # None for one that the game has made.
    __asset__: SequenceAsset | None = None
    __exists__ = True
    name = Field("", text)
    loopmode = Field(ONESHOT, one_of(3))
    playbackSpeed = Field(30.0, real)
    playbackSpeedType = Field(0.0, one_of(2))
    length = Field(0.0, not_negative)
    volume = Field(1.0, not_negative)
    xorigin = Field(0.0, real)
    yorigin = Field(0.0, real)
    tracks = Field[list[Track]]([], _top_level_tracks)
    messageEventKeyframes = Field[list[Keyframe]]([], array_of(lambda: Keyframe))
    momentKeyframes = Field[list[Keyframe]]([], array_of(lambda: Keyframe))
    event_create = Field[Value](NOTHING, _function)
    event_destroy = Field[Value](NOTHING, _function)
    event_clean_up = Field[Value](NOTHING, _function)
    event_step = Field[Value](NOTHING, _function)
    event_step_begin = Field[Value](NOTHING, _function)
    event_step_end = Field[Value](NOTHING, _function)
    event_async_system = Field[Value](NOTHING, _function)
    event_broadcast_message = Field[Value](NOTHING, _function)


def kind_of(track: Track) -> str:
    """A track's kind, as a key of `TRACK_TYPES`."""
    return _KINDS[track.type]


def existing(value: Value) -> Sequence | None:
    """A value, if it is a sequence that has not been destroyed."""
    return value if isinstance(value, Sequence) and value.__exists__ else None


def data_of(key: Keyframe, kind: str, channel: int = 0) -> Value:
    """A keyframe's data for a channel, in a track of this kind; None if it has none."""
    for data in reversed(checked(key.channels, KeyData)):
        if data.channel == channel:
            if not isinstance(data, DATA_CLASSES[kind]):
                raise GameError(f"a keyframe of type seqtracktype_{kind} has data that was made for another type")
            return data
    return None


def check_depth(depth: int) -> None:
    """Stop the game if tracks lie too deep within each other."""
    if depth > 2 * MAX_TRACK_DEPTH:
        raise GameError(f"a sequence or a track contains itself, or is nested more than {2 * MAX_TRACK_DEPTH} deep")


# The tracks and keyframes that lead to a keyframe, through any nested sequences.
KeyPath = tuple[Struct, ...]


def object_keys(tracks: Array, path: KeyPath = (), depth: int = 0) -> Iterator[tuple[KeyPath, Value]]:
    """Each key of an instance track, in these tracks and the sequences within them, with its object."""
    check_depth(depth)
    spend(len(tracks) + 1, 5 * PROCESS)
    for track in checked(tracks, Track):
        kind = kind_of(track)
        for key in checked(track.keyframes, Keyframe) if kind in ("instance", "sequence") else ():
            if (data := data_of(key, kind)) is None:
                continue
            if kind == "instance" and not is_nothing(data.objectIndex):
                yield (*path, track, key), data.objectIndex
            elif kind == "sequence" and (inner := existing(data.sequence)):
                yield from object_keys(inner.tracks, (*path, track, key), depth + 1)
        yield from object_keys(track.tracks, path, depth + 1)
