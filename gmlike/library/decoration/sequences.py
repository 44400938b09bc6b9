"""Sequence elements, which never play. Functions that read playback progress are left unregistered."""

from __future__ import annotations

from dataclasses import dataclass

from gmlike.assets import SequenceAsset
from gmlike.engine.scenery.layers import Element
from gmlike.engine.scenery.room import targeted_layers
from gmlike.engine.world import World
from gmlike.library.accessors import Field, flag, whole
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.layers.elements import POSITION, SCALE, place, register_element
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Handle, Value

SEQUENCES = Skipped("sequences (with the instances, moments and messages in them)")

constants({"seqdir_right": 1.0, "seqdir_left": -1.0} | numbered("seqplay_", "oneshot loop pingpong"))


@dataclass(eq=False, kw_only=True)
class LiveSequence(Element):
    """A sequence element's position and settings."""

    kind = "sequence"
    x: float
    y: float
    xscale: float = 1
    yscale: float = 1
    angle: float = 0
    head_position: float = 0
    head_direction: int = 1
    speed_scale: float = 1
    paused: bool = False


_SEQUENCE = register_element(LiveSequence)._replace(effect="decorates")
_SEQUENCE.pairs("layer_sequence", **POSITION, **SCALE, angle=Field("angle"), speedscale=Field("speed_scale"))
_SEQUENCE.setter("layer_sequence_headpos", Field("head_position"))
_SEQUENCE.setter("layer_sequence_headdir", Field("head_direction", whole))
_SEQUENCE.getter("layer_sequence_is_paused", Field("paused", flag, False))


@builtin(effect="decorates")
def layer_sequence_create(world: World, layer_id: Value, x: float, y: float, sequence_id: Value) -> Handle | float:
    """Create a sequence element on a layer. It never plays."""
    SEQUENCES.warn(world)
    return place(world, layer_id, LiveSequence(x=x, y=y))


@builtin(effect="decorates")
def layer_sequence_pause(world: World, sequence_element_id: Value) -> None:
    """Mark a sequence as paused."""
    if sequence := targeted_layers(world).element(LiveSequence, sequence_element_id):
        sequence.paused = True


@builtin(effect="decorates")
def layer_sequence_play(world: World, sequence_element_id: Value) -> None:
    """Mark a sequence as not paused."""
    if sequence := targeted_layers(world).element(LiveSequence, sequence_element_id):
        sequence.paused = False


@builtin(effect="reads")
def sequence_exists(world: World, sequence_struct_or_id: Value) -> bool:
    """Whether a value is a sequence asset."""
    return world.catalog.find(SequenceAsset, sequence_struct_or_id) is not None
