"""Audio effects. Their parameters are clamped and stored for the game to read back, but do not change the sound."""

from __future__ import annotations

import math
from typing import NamedTuple

from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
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

enums({"AudioEffectType": numbered("", " ".join(_NAMES))})
enums({"AudioLFOType": numbered("", "InvSawtooth Sawtooth Sine Square Triangle")})


class AudioEffect(Struct):
    """The effect struct that GML sees. It clamps a parameter whenever one is assigned."""

    __slots__ = ()

    def __setattr__(self, attribute: str, value: Value) -> None:
        if attribute == "type":
            raise GameError("an audio effect's type is read-only")
        if attribute == "bypass":
            value = truthy(value)
        elif "type" in vars(self) and (parameter := EFFECT_TYPES[_NAMES[int(self.type)]].get(attribute)):
            value = parameter.clamp(value)
        object.__setattr__(self, attribute, value)


@builtin(effect="decorates")
def audio_effect_create(world: World, type_: int, params: Struct | None = None) -> Value:
    """Create an audio effect. gmlike stores its settings only. An equaliser has just the filters in `params`."""
    world.console.notice("audio effects are skipped")
    if not 0 <= type_ < len(_NAMES):
        raise ArgumentError(type_, "a member of AudioEffectType")
    effect = AudioEffect(world)
    defaults = {name: float(parameter.default) for name, parameter in EFFECT_TYPES[_NAMES[type_]].items()}
    vars(effect).update(type=float(type_), bypass=False, **defaults)
    for name, value in own_variables(params).items() if params else ():
        if name in (*defaults, "bypass") or (not defaults and isinstance(value, Struct)):
            setattr(effect, python_name(name), value)
    return effect
