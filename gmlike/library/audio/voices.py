"""What the mixer holds: playing sounds (voices), gains, emitters and sync groups."""

from __future__ import annotations

from dataclasses import dataclass, field

from gmlike import exact_maths
from gmlike.assets import Sound
from gmlike.values import Value

# A tolerance for comparing times, since steps of 1/60 s do not add up exactly in floating point.
ROUNDING_SECONDS = 1e-7


@dataclass
class Gain:
    """A volume with an optional linear fade. Times are game time, in microseconds."""

    end: float = 1.0
    start: float = 1.0
    start_time: float = 0.0
    duration: float = 0.0

    def at(self, now: float) -> float:
        """The volume at a time."""
        if now - self.start_time >= self.duration - ROUNDING_SECONDS * 1e6:
            return self.end
        return self.start + (self.end - self.start) * (now - self.start_time) / self.duration

    def fade(self, now: float, level: float, milliseconds: float) -> None:
        """Start fading from the current volume to a new level."""
        self.start, self.end = self.at(now), level if level > 0 else 0.0
        self.start_time, self.duration = now, milliseconds * 1000 if milliseconds > 0 else 0.0


@dataclass(eq=False, kw_only=True)
class Settings:
    """The settings that both a sound asset and a playing voice have."""

    sound: Sound
    gain: Gain
    pitch: float = 1.0
    # In seconds. On an asset, this is where new voices start.
    position: float = 0.0
    loop_start: float = 0.0
    # 0 means the end of the sound.
    loop_end: float = 0.0
    listener_mask: int = 1


@dataclass(eq=False, kw_only=True)
class Emitter:
    """A source of sound in 3D space."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    gain: Gain = field(default_factory=Gain)
    pitch: float = 1.0
    falloff_reference: float = 100.0
    falloff_maximum: float = 100000.0
    falloff_factor: float = 1.0
    listener_mask: int = 1
    bus: Value = None


@dataclass(eq=False, kw_only=True)
class Voice(Settings):
    """One playing instance of a sound. Its `number` is GML's sound instance ID."""

    number: int
    priority: float = 0.0
    loop: bool = False
    paused: bool = False
    emitter: Emitter | None = None
    # Incremented whenever the position jumps, so that the window's audio player knows to seek.
    seek_count: int = 0


@dataclass
class SyncGroup:
    """Sounds that start, pause and stop together."""

    loop: bool
    members: list[Voice] = field(default_factory=list)


def falloff(model: str, emitter: Emitter, distance: float) -> float:
    """The fraction of an emitter's volume that is heard at a distance.

    The "scaled" models are approximated: they follow the plain curve, and are silent from the maximum distance on.
    """
    near, far, factor = emitter.falloff_reference, emitter.falloff_maximum, emitter.falloff_factor
    if model == "none" or not 0 < near < far or not factor > 0 or not distance > near:
        return 1.0
    if model.endswith("scaled") and distance >= far:
        return 0.0
    if model.endswith("clamped") or model.startswith("linear"):
        distance = min(distance, far)
    if model.startswith("linear"):
        return max(1 - factor * (distance - near) / (far - near), 0.0)
    if model.startswith("inverse"):
        return near / (near + factor * (distance - near))
    return exact_maths.pow(near / distance, factor)
