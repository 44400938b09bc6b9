"""Audio effects. Their parameters are clamped and stored for the game to read back, but do not change the sound."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.audio.properties import db_to_lin
from gmlike.library.registry import builtin, enums
from gmlike.library.shared import numbered
from gmlike.values import Struct, Value, own_variables, python_name, to_real, truthy


class Parameter(NamedTuple):
    """An effect parameter's default value and range."""

    default: float
    minimum: float = 0
    maximum: float = 1
    is_integer: bool = False

    def clamp(self, value: Value) -> float:
        """A value clamped to the range, and rounded down for an integer parameter."""
        number = min(to_real(value), self.maximum) if to_real(value) > self.minimum else self.minimum
        return float(math.floor(number) if self.is_integer else number)


def _hertz(default: float) -> Parameter:
    return Parameter(default, 10, 20000)


def _gain(default: float, minimum: float = 1e-6) -> Parameter:
    return Parameter(default, minimum, math.inf)


def _band(frequency: float) -> dict[str, Parameter]:
    return {"freq": _hertz(frequency), "q": Parameter(1, 1, 100), "gain": _gain(0.01)}


# In the order of `AudioEffectType`.
EFFECT_TYPES: dict[str, dict[str, Parameter]] = {
    "Bitcrusher": {
        "gain": _gain(1, 0), "factor": Parameter(20, 1, 100, True), "resolution": Parameter(8, 2, 16, True),
        "mix": Parameter(0.8),
    },
    "Delay": {"time": Parameter(0.2, 0, 5), "feedback": Parameter(0.5), "mix": Parameter(0.35)},
    "Gain": {"gain": _gain(0.5, 0)},
    "HPF2": {"cutoff": _hertz(1500), "q": Parameter(1.5, 1, 100)},
    "LPF2": {"cutoff": _hertz(500), "q": Parameter(1.5, 1, 100)},
    "Reverb1": {"size": Parameter(0.7), "damp": Parameter(0.1), "mix": Parameter(0.35)},
    "Tremolo": {
        "rate": Parameter(5, 0, 20), "intensity": Parameter(1), "offset": Parameter(0),
        "shape": Parameter(0, 0, 4, True),
    },
    "PeakEQ": _band(1500),
    "HiShelf": _band(5000),
    "LoShelf": _band(500),
    "EQ": {},
    "Compressor": {
        "ingain": _gain(1), "threshold": Parameter(0.125, 0.001), "ratio": _gain(4, 1),
        "attack": Parameter(0.05, 0.001, 0.1), "release": Parameter(0.25, 0.01), "outgain": _gain(1),
    },
}  # fmt: skip
_NAMES = list(EFFECT_TYPES)
# An equaliser's filters, each with its type and the settings under which it changes nothing.
_FILTERS: dict[str, tuple[str, dict[str, float]]] = {
    "locut": ("HPF2", {"cutoff": 10, "q": 1}),
    "loshelf": ("LoShelf", {"freq": 200, "gain": 1}),
    **{f"eq{n}": ("PeakEQ", {"freq": hertz, "gain": 1}) for n, hertz in enumerate((500, 1000, 2000, 3000), 1)},
    "hishelf": ("HiShelf", {"freq": 5000, "gain": 1}),
    "hicut": ("LPF2", {"cutoff": 20000, "q": 1}),
}
# The gains, in decibels, of an equaliser that is made with no parameters at all.
_PRESET_DECIBELS = {"loshelf": 12, "eq1": -24, "hishelf": 18}

enums({"AudioEffectType": numbered("", " ".join(_NAMES))})
enums({"AudioLFOType": numbered("", "InvSawtooth Sawtooth Sine Square Triangle")})


class AudioEffect(Struct):
    """The effect struct that GML sees. It clamps a parameter whenever one is assigned, and keeps its filters."""

    __slots__ = ()

    def __setattr__(self, attribute: str, value: Value) -> None:
        if attribute == "type":
            raise GameError("an audio effect's type is read-only")
        if attribute in _FILTERS and attribute in vars(self) and self.type == _NAMES.index("EQ"):
            return
        if attribute == "bypass":
            value = truthy(value)
        elif "type" in vars(self) and (parameter := EFFECT_TYPES[_NAMES[int(self.type)]].get(attribute)):
            value = parameter.clamp(value)
        object.__setattr__(self, attribute, value)


def _effect(world: World, type_name: str, settings: Mapping[str, Value]) -> AudioEffect:
    effect = AudioEffect(world)
    defaults = {name: float(parameter.default) for name, parameter in EFFECT_TYPES[type_name].items()}
    vars(effect).update(type=float(_NAMES.index(type_name)), bypass=False, **defaults)
    for name, value in settings.items():
        if name in (*defaults, "bypass"):
            setattr(effect, python_name(name), value)
    return effect


@builtin(effect="decorates")
def audio_effect_create(world: World, type_: int, params: Struct | None = None) -> Value:
    """Create an audio effect. gmlike stores its settings only."""
    world.console.notice("audio effects are skipped")
    if not 0 <= type_ < len(_NAMES):
        raise ArgumentError(type_, "a member of AudioEffectType")
    given = {} if params is None else own_variables(params)
    effect = _effect(world, _NAMES[type_], given)
    for name, (type_name, neutral) in _FILTERS.items() if _NAMES[type_] == "EQ" else ():
        settings = own_variables(given[name]) if isinstance(given.get(name), Struct) else neutral
        vars(effect)[name] = band = _effect(world, type_name, settings)
        if params is None and name in _PRESET_DECIBELS:
            band.gain = db_to_lin(_PRESET_DECIBELS[name])
    return effect
