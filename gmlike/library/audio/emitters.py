"""Audio emitters, the buses that they are linked to, and the single listener."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import Accessors, Field, struct_of, whole
from gmlike.library.audio.mixer import mixer
from gmlike.library.audio.properties import PITCH
from gmlike.library.audio.voices import Emitter
from gmlike.library.data_structures.maps import ds_map_create, ds_map_set
from gmlike.library.registry import builtin, constants, variable
from gmlike.values import Handle, Struct, Value

_MODELS = (
    *("none", "inverse_distance", "inverse_distance_clamped", "linear_distance", "linear_distance_clamped"),
    *("exponent_distance", "exponent_distance_clamped", "inverse_distance_scaled", "exponent_distance_scaled"),
)
constants({f"audio_falloff_{model}": float(number) for number, model in enumerate(_MODELS)})
_EFFECT_SLOTS = 8


def find_emitter(world: World, value: Value) -> Emitter | None:
    """The emitter with this ID; None if there is none."""
    return mixer(world).emitters.find(value)


def _map_of(world: World, entries: dict[str, Value]) -> Value:
    map_ = ds_map_create(world)
    for key, value in entries.items():
        ds_map_set(world, map_, key, value)
    return map_


_EMITTER = Accessors("sound emitter", "emitter", find_emitter, "isolated")
_EMITTER.pairs("audio_emitter", pitch=PITCH)
_EMITTER.setter("audio_emitter_position", Field("x"), Field("y"), Field("z"))
_EMITTER.setter("audio_emitter_velocity", Field("vx"), Field("vy"), Field("vz"))
_EMITTER.setter("audio_emitter_falloff", Field("falloff_reference"), Field("falloff_maximum"), Field("falloff_factor"))
_EMITTER.setter("audio_emitter_set_listener_mask", Field("listener_mask", whole))
for _name in ("x", "y", "z", "vx", "vy", "vz", "listener_mask"):
    _EMITTER.getter(f"audio_emitter_get_{_name}", Field(_name))


@builtin(effect="isolated")
def audio_emitter_create(world: World) -> Handle:
    """Create an audio emitter."""
    return mixer(world).emitters.add(Emitter())


@builtin(effect="reads")
def audio_emitter_exists(world: World, index: Value) -> bool:
    """Whether a value is an emitter."""
    return find_emitter(world, index) is not None


@builtin(effect="isolated")
def audio_emitter_free(world: World, emitter: Value) -> None:
    """Destroy an emitter and stop its sounds."""
    if found := find_emitter(world, emitter):
        audio = mixer(world)
        audio.emitters.remove(emitter)
        for voice in [voice for voice in audio.voices.values() if voice.emitter is found]:
            audio.finish(voice)


@builtin(effect="isolated")
def audio_emitter_gain(world: World, emitter: Value, gain: float, time: float = 0) -> None:
    """Set an emitter's volume, fading to it over `time` milliseconds."""
    if found := find_emitter(world, emitter):
        found.gain.fade(world.clock.microseconds, gain, time)


@builtin(effect="reads")
def audio_emitter_get_gain(world: World, emitter: Value) -> float:
    """An emitter's current volume."""
    return world.narrow(found.gain.at(world.clock.microseconds)) if (found := find_emitter(world, emitter)) else 0.0


@builtin(effect="isolated")
def audio_falloff_set_model(world: World, model: int) -> None:
    """Choose how sounds fade with distance."""
    if not 0 <= model < len(_MODELS):
        raise ArgumentError(model, "one of the audio_falloff_* constants")
    mixer(world).falloff_model = _MODELS[model]


@builtin(effect="isolated")
def audio_listener_position(world: World, x: float, y: float, z: float) -> None:
    """Move the listener."""
    mixer(world).listener_position = x, y, z


@builtin(effect="isolated")
def audio_listener_velocity(world: World, vx: float, vy: float, vz: float) -> None:
    """Set the listener's velocity. It is stored, but does not change the sound."""
    mixer(world).listener_velocity = vx, vy, vz


@builtin(effect="isolated")
def audio_listener_orientation(
    world: World, lookat_x: float, lookat_y: float, lookat_z: float, up_x: float, up_y: float, up_z: float
) -> None:
    """Set the listener's orientation. It is stored, but does not change the sound."""
    mixer(world).listener_orientation = lookat_x, lookat_y, lookat_z, up_x, up_y, up_z


@builtin(effect="isolated")
def audio_listener_set_position(world: World, index: int, x: float, y: float, z: float) -> None:
    """Move a listener. There is only listener 0."""
    if index == 0:
        audio_listener_position(world, x, y, z)


@builtin(effect="isolated")
def audio_listener_set_velocity(world: World, index: int, x: float, y: float, z: float) -> None:
    """Set a listener's velocity."""
    if index == 0:
        audio_listener_velocity(world, x, y, z)


@builtin(effect="isolated")
def audio_listener_set_orientation(
    world: World, index: int, lookat_x: float, lookat_y: float, lookat_z: float, up_x: float, up_y: float, up_z: float
) -> None:
    """Set a listener's orientation."""
    if index == 0:
        audio_listener_orientation(world, lookat_x, lookat_y, lookat_z, up_x, up_y, up_z)


@builtin(effect="isolated")
def audio_listener_get_data(world: World, index: int) -> Handle | float:
    """A new ds_map of a listener's position, velocity and orientation; -1 if there is no such listener."""
    audio = mixer(world)
    keys = [f"{prefix}{axis}" for prefix in ("", "v", "lookat_", "up_") for axis in "xyz"]
    numbers = (*audio.listener_position, *audio.listener_velocity, *audio.listener_orientation)
    return _map_of(world, dict(zip(keys, numbers, strict=True))) if index == 0 else -1.0


@builtin
def audio_get_listener_count() -> int:
    """Always 1, since gmlike has a single listener."""
    return 1


@builtin(effect="isolated")
def audio_get_listener_info(world: World, num: int) -> Handle | float:
    """A new ds_map of a listener's name, mask and index; -1 if there is no such listener."""
    return _map_of(world, {"name": "default", "mask": 1.0, "index": 0.0}) if num == 0 else -1.0


@builtin(effect="reads")
def audio_get_listener_mask(world: World) -> int:
    """The bit mask of the listeners for which new sounds play."""
    return mixer(world).listener_mask


@builtin(effect="isolated")
def audio_set_listener_mask(world: World, mask: int) -> None:
    """Set the bit mask of the listeners for which new sounds play."""
    mixer(world).listener_mask = mask


class MainBus:
    """Holds a World's main audio bus."""

    def __init__(self, world: World) -> None:
        self.struct = audio_bus_create(world)


@variable
def audio_bus_main(world: World) -> Value:
    """The main audio bus, to which new emitters are linked."""
    return world.part(MainBus).struct


@builtin(effect="decorates")
def audio_bus_create(world: World) -> Value:
    """Create an audio bus. Its gain and effects are stored, but do not change the sound."""
    world.console.notice("audio buses are skipped")
    return struct_of(world, bypass=False, gain=1, effects=[None] * _EFFECT_SLOTS)


@builtin(effect="decorates")
def audio_emitter_bus(world: World, emitter: Value, bus: Struct) -> None:
    """Link an emitter to an audio bus."""
    if found := find_emitter(world, emitter):
        found.bus = bus


@builtin(effect="decorates")
def audio_emitter_get_bus(world: World, emitter: Value) -> Value:
    """An emitter's bus; undefined if there is no such emitter."""
    return (found.bus or audio_bus_main(world)) if (found := find_emitter(world, emitter)) else None


@builtin(effect="decorates")
def audio_bus_get_emitters(world: World, bus: Struct) -> list[Handle]:
    """An array of the emitters linked to an audio bus."""
    table = mixer(world).emitters
    return [Handle(table.kind, n) for n in sorted(table.items) if audio_emitter_get_bus(world, n) is bus]


@builtin(effect="decorates")
def audio_bus_clear_emitters(world: World, bus: Struct) -> None:
    """Link an audio bus's emitters to the main bus again."""
    for emitter in audio_bus_get_emitters(world, bus):
        audio_emitter_bus(world, emitter, audio_bus_main(world))
