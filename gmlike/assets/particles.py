"""Particle types, emitters, and the particle systems that the particle editor makes of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, get_args

from gmlike.assets.base import Asset
from gmlike.assets.rooms import WHITE
from gmlike.assets.sprites import Sprite

Shape = Literal[
    "pixel", "disk", "square", "line", "star", "circle", "ring", "sphere", "flare", "spark", "explosion", "cloud",
    "smoke", "snow",
]  # fmt: skip
RegionShape = Literal["rectangle", "ellipse", "diamond", "line"]
Distribution = Literal["linear", "gaussian", "invgaussian"]
Mode = Literal["stream", "burst"]
TimeUnit = Literal["seconds", "frames"]
# Each is in the order of GML's constants.
SHAPES: tuple[Shape, ...] = get_args(Shape)
REGION_SHAPES: tuple[RegionShape, ...] = get_args(RegionShape)
DISTRIBUTIONS: tuple[Distribution, ...] = get_args(Distribution)
MODES: tuple[Mode, ...] = get_args(Mode)
TIME_UNITS: tuple[TimeUnit, ...] = get_args(TimeUnit)
# Types that spawn types are read and written recursively, and each may spawn two.
MAX_SPAWN_DEPTH = 6


class Quantity(NamedTuple):
    """A property that starts between `low` and `high`, grows by `increase` each step, and swings by `wiggle`."""

    low: float = 0.0
    high: float = 0.0
    increase: float = 0.0
    wiggle: float = 0.0


class Wait(NamedTuple):
    """A time between `low` and `high`."""

    low: float = 0.0
    high: float = 0.0
    unit: TimeUnit = "frames"


_ZERO, _ONE, _NO_WAIT = Quantity(), Quantity(1.0, 1.0), Wait()


@dataclass(frozen=True, kw_only=True)
class ParticleType:
    """How particles look and move."""

    # What is drawn if there is no sprite. None draws nothing.
    shape: Shape | None = "pixel"
    sprite: Sprite | None = None
    frame: float = 0
    animate: bool = True
    stretch: bool = False
    random_frame: bool = False
    size_x: Quantity = _ONE
    size_y: Quantity = _ONE
    scale: tuple[float, float] = (1.0, 1.0)
    life: tuple[float, float] = (100.0, 100.0)
    speed: Quantity = _ZERO
    direction: Quantity = _ZERO
    orientation: Quantity = _ZERO
    follows_direction: bool = False
    # The amount and the direction.
    gravity: tuple[float, float] = (0.0, 270.0)
    # A gradient of one to three colours; or two to mix; or the lowest and highest of each of three components.
    colour_mode: Literal["gradient", "mix", "rgb", "hsv"] = "gradient"
    colours: tuple[int, ...] = (WHITE,)
    alphas: tuple[float, float, float] = (1.0, 1.0, 1.0)
    additive: bool = False
    # What each particle spawns. The types are an asset's: a running game links its own in `LiveType`.
    step_number: int = 0
    step_type: ParticleType | None = None
    death_number: int = 0
    death_type: ParticleType | None = None


@dataclass(frozen=True, kw_only=True)
class Emitter:
    """Where, when and how many particles are made."""

    name: str = ""
    enabled: bool = True
    mode: Mode = "stream"
    # A negative number is one chance in so many of a single particle.
    number: float = 0
    relative: bool = False
    # xmin, xmax, ymin and ymax.
    region: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    shape: RegionShape = "rectangle"
    distribution: Distribution = "linear"
    delay: Wait = _NO_WAIT
    interval: Wait = _NO_WAIT
    # An asset's, as above.
    particle: ParticleType = ParticleType()


@dataclass(frozen=True, eq=False, kw_only=True)
class ParticleSystem(Asset):
    """A set of emitters, topmost first."""

    kind: ClassVar[str] = "particlesystem"
    # None if only its name is known, as in a port that an earlier release wrote.
    emitters: tuple[Emitter, ...] | None = None
    # Only for the game to read: the emitters' regions are already measured from it.
    origin: tuple[float, float] = (0.0, 0.0)
    old_to_new: bool = True
    global_space: bool = False
