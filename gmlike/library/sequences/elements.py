"""The `layer_sequence_*` functions."""

from __future__ import annotations

from gmlike.engine.scenery.room import targeted_layers
from gmlike.engine.scenery.sequences import LiveSequence
from gmlike.engine.world import World
from gmlike.library.accessors import Field, define, real
from gmlike.library.layers.elements import place, register_element
from gmlike.library.registry import builtin
from gmlike.library.sequences.definitions import find_sequence
from gmlike.library.sequences.playback import Playback, SequenceInstance
from gmlike.library.sequences.player import Player
from gmlike.library.sequences.structs import NOTHING
from gmlike.values import Handle, Value

# The parameter of the instances on its tracks that each of an element's settings affects.
_PARAMETERS = {"x": "position", "y": "position", "xscale": "scale", "yscale": "scale", "angle": "rotation"}


def _element(world: World, element_id: Value) -> LiveSequence | None:
    return targeted_layers(world).element(LiveSequence, element_id)


def _playback(world: World, element_id: Value) -> Playback | None:
    return element.playback if (element := _element(world, element_id)) else None


def _struct(world: World, element_id: Value) -> SequenceInstance | None:
    return playback.struct if (playback := _playback(world, element_id)) else None


def _register_setter(attribute: str, parameter: str) -> None:
    def write(world: World, element_id: Value, value: Value) -> None:
        if element := _element(world, element_id):
            setattr(element, attribute, real(world, value))
            element.changed |= {parameter}

    define(f"layer_sequence_{attribute}", write, f"sequence_element_id {attribute}", f"Set a sequence's {attribute}.")


_ELEMENT = register_element(LiveSequence, destroys=False)
for _name, _parameter in _PARAMETERS.items():
    _register_setter(_name, _parameter)
    _ELEMENT.getter(f"layer_sequence_get_{_name}", Field(_name, missing=NOTHING))


@builtin
def layer_sequence_create(world: World, layer_id: Value, x: float, y: float, sequence_id: Value) -> Handle | float:
    """Put a sequence on a layer, and run its Create event. Returns -1 if there is no such layer or sequence."""
    if (sequence := find_sequence(world, sequence_id)) is None:
        return NOTHING
    # Before the element, since the engine looks for sequences in another room only if there is a player.
    player = world.part(Player)
    element = LiveSequence(sequence=sequence, x=world.narrow(x), y=world.narrow(y))
    handle = place(world, layer_id, element)
    if isinstance(handle, Handle) and targeted_layers(world) is world.layers:
        player.start(element)
    return handle


@builtin
def layer_sequence_destroy(world: World, sequence_element_id: Value) -> None:
    """Run a sequence's Destroy and Clean Up events, and remove it with the instances that it created."""
    layers = targeted_layers(world)
    if element := _element(world, sequence_element_id):
        if element.playback:
            element.playback.destroy()
        layers.remove(element)


@builtin
def layer_sequence_headpos(world: World, sequence_element_id: Value, position: float) -> None:
    """Move a sequence's playhead to a frame, which is clamped to its length. Nothing in between is passed."""
    if playback := _playback(world, sequence_element_id):
        playback.seek(position)


@builtin
def layer_sequence_headdir(world: World, sequence_element_id: Value, direction: float) -> None:
    """Make a sequence play forwards or backwards. 0 changes nothing."""
    if struct := _struct(world, sequence_element_id):
        struct.headDirection = direction


@builtin
def layer_sequence_speedscale(world: World, sequence_element_id: Value, speedscale: float) -> None:
    """Set the factor by which an element plays faster than its sequence's own speed."""
    if struct := _struct(world, sequence_element_id):
        struct.speedScale = speedscale


@builtin(effect="reads")
def layer_sequence_get_headpos(world: World, sequence_element_id: Value) -> float:
    """The frame that a sequence's playhead is at, or -1."""
    return struct.headPosition if (struct := _struct(world, sequence_element_id)) else NOTHING


@builtin(effect="reads")
def layer_sequence_get_headdir(world: World, sequence_element_id: Value) -> float:
    """A sequence's direction: `seqdir_right` or `seqdir_left`."""
    return struct.headDirection if (struct := _struct(world, sequence_element_id)) else NOTHING


@builtin(effect="reads")
def layer_sequence_get_speedscale(world: World, sequence_element_id: Value) -> float:
    """A sequence's speed scale; -1 if there is no such element."""
    return struct.speedScale if (struct := _struct(world, sequence_element_id)) else NOTHING


@builtin
def layer_sequence_pause(world: World, sequence_element_id: Value) -> None:
    """Pause a sequence and its sounds."""
    if playback := _playback(world, sequence_element_id):
        playback.pause()


@builtin
def layer_sequence_play(world: World, sequence_element_id: Value) -> None:
    """Resume a paused sequence, or start a finished one again."""
    if playback := _playback(world, sequence_element_id):
        playback.play()


@builtin(effect="reads")
def layer_sequence_is_paused(world: World, sequence_element_id: Value) -> bool | float:
    """Whether a sequence is paused; -1 if there is no such element."""
    return struct.paused if (struct := _struct(world, sequence_element_id)) else NOTHING


@builtin(effect="reads")
def layer_sequence_is_finished(world: World, sequence_element_id: Value) -> bool | float:
    """Whether a sequence that plays once has ended; -1 if there is no such element."""
    return struct.finished if (struct := _struct(world, sequence_element_id)) else NOTHING


@builtin(effect="reads")
def layer_sequence_get_instance(world: World, sequence_element_id: Value) -> Value:
    """An element's sequence instance struct, or -1."""
    return _struct(world, sequence_element_id) or NOTHING


@builtin(effect="reads")
def layer_sequence_get_sequence(world: World, sequence_element_id: Value) -> Value:
    """The struct of the sequence that an element plays, or -1."""
    return ((playback := _playback(world, sequence_element_id)) and playback.sequence) or NOTHING


@builtin(effect="reads")
def layer_sequence_get_length(world: World, sequence_element_id: Value) -> float:
    """The length in frames of the sequence that an element plays, or -1."""
    playback = _playback(world, sequence_element_id)
    return playback.sequence.length if playback and playback.sequence else NOTHING
