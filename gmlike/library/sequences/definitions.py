"""The `sequence_*` functions, which get and build sequences, and their constants."""

from __future__ import annotations

from gmlike.assets import SequenceAsset
from gmlike.assets.sequences import TRACK_TYPES
from gmlike.engine.targets import find_instance, get_object
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants
from gmlike.library.sequences.building import SequenceStructs
from gmlike.library.sequences.playback import SequenceInstance
from gmlike.library.sequences.structs import (
    DATA_CLASSES,
    NOTHING,
    Keyframe,
    Sequence,
    Track,
    existing,
    is_nothing,
    object_keys,
)
from gmlike.library.shared import numbered
from gmlike.values import ALL, Value

constants({f"seqtracktype_{kind}": float(number) for kind, number in TRACK_TYPES.items()})
constants({"seqdir_right": 1.0, "seqdir_left": -1.0} | numbered("seqplay_", "oneshot loop pingpong"))
constants(numbered("seqaudiokey_", "loop oneshot") | numbered("seqinterpolation_", "assign lerp"))
constants(numbered("seqtextkey_", "left center right justify") | numbered("seqtextkey_", "top middle bottom"))

_KEY_KINDS = {TRACK_TYPES[kind]: kind for kind in DATA_CLASSES}
_TRACK_TYPES = {number for kind, number in TRACK_TYPES.items() if kind not in ("empty", "message", "moment")}


def find_sequence(world: World, value: Value) -> Sequence | None:
    """The struct of a sequence, given as that or as an asset."""
    asset = world.catalog.find(SequenceAsset, value)
    return world.part(SequenceStructs).of(asset) if asset else existing(value)


def _key_kind(type_: int) -> str:
    if type_ not in _KEY_KINDS:
        raise ArgumentError(type_, f"the seqtracktype_ constant for one of {', '.join(DATA_CLASSES)}")
    return _KEY_KINDS[type_]


@builtin(effect="reads")
def sequence_exists(world: World, sequence_struct_or_id: Value) -> bool:
    """Whether a value is a sequence, as an asset or as a struct."""
    return bool(existing(sequence_struct_or_id) or world.catalog.find(SequenceAsset, sequence_struct_or_id))


@builtin
def sequence_get(world: World, sequence_index: Value) -> Value:
    """A sequence asset's struct, or -1. Changes to it affect every element that plays the sequence."""
    return find_sequence(world, sequence_index) or NOTHING


@builtin
def sequence_create(world: World) -> Value:
    """Create a sequence with no tracks."""
    return Sequence(world)


@builtin
def sequence_destroy(world: World, sequence_struct_or_id: Value) -> None:
    """Destroy a sequence that `sequence_create` made. Its elements stop."""
    if (sequence := existing(sequence_struct_or_id)) is None or sequence.__asset__:
        raise ArgumentError(sequence_struct_or_id, "a sequence that sequence_create made")
    sequence.__exists__ = False


@builtin
def sequence_track_new(world: World, type_: int) -> Value:
    """Create a track of a type."""
    if type_ not in _TRACK_TYPES:
        raise ArgumentError(type_, "the seqtracktype_ constant for an asset track or a parameter track")
    return Track(world, type=float(type_))


@builtin
def sequence_keyframe_new(world: World, type_: int) -> Value:
    """Create a keyframe for a type of track."""
    _key_kind(type_)
    return Keyframe(world)


@builtin
def sequence_keyframedata_new(world: World, type_: int) -> Value:
    """Create the data for one channel of a keyframe, for a type of track."""
    return DATA_CLASSES[_key_kind(type_)](world)


@builtin
def sequence_get_objects(world: World, sequence_struct_or_id: Value) -> Value:
    """An array of the objects on a sequence's tracks, including those of nested sequences; -1 for no sequence."""
    if (sequence := find_sequence(world, sequence_struct_or_id)) is None:
        return NOTHING
    return list(dict.fromkeys(get_object(world, obj) for _, obj in object_keys(sequence.tracks)))


@builtin
def sequence_instance_override_object(
    world: World, sequence_instance_struct: Value, object_id: Value, instance_or_object_id: Value
) -> None:
    """Make a playing sequence use another object, or an instance that exists, in place of one of its objects."""
    if not isinstance(sequence_instance_struct, SequenceInstance):
        raise ArgumentError(sequence_instance_struct, "a sequence instance, from layer_sequence_get_instance")
    playback, given = sequence_instance_struct.__playback__, instance_or_object_id
    new = None if is_nothing(given) else find_instance(world.globals, given) or get_object(world, given)
    if sequence := playback.sequence:
        playback.instances.override(sequence, None if object_id == ALL else get_object(world, object_id), new)
