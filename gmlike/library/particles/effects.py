"""The twelve ready-made effects."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

from gmlike.assets.particles import ParticleType, Quantity, Shape
from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import LiveType, System
from gmlike.engine.world import World
from gmlike.library import accessors
from gmlike.library.particles.finding import named
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Value, to_int, to_real

_ANY_ANGLE = Quantity(0, 360)
# The figures below are for this many steps a second. A faster game gets slower particles that live longer.
_BASE_SPEED = 30


class _Part(NamedTuple):
    """The particles of one type in an effect."""

    shape: Shape
    number: int
    life: tuple[float, float]
    size: Quantity
    alphas: tuple[float, float, float] = (1, 1, 1)
    speed: Quantity = Quantity()
    direction: Quantity = Quantity()
    orientation: Quantity = Quantity()
    gravity: float = 0
    yscale: float = 1
    # The side of the square around the effect's position in which they start.
    spread: float = 0
    is_black: bool = False
    # For weather, the left end of the strip above the room in which they start. `life` is then in room heights.
    sky: float | None = None


def _fading(start: float, end: float = 0) -> tuple[float, float, float]:
    return start, (start + end) / 2, end


def _explosion(life: int, size: float, growth: float, speed: float, braking: float) -> list[_Part]:
    flames = _Part(
        "explosion", 20, (life - 5, life), Quantity(size, size, growth), _fading(0.6), Quantity(speed, speed, -braking),
        _ANY_ANGLE, _ANY_ANGLE,
    )  # fmt: skip
    core = _Part("explosion", 1, (life, life), Quantity(size, size, 2 * growth), _fading(0.8), orientation=_ANY_ANGLE)
    return [flames, core._replace(is_black=True)]


def _ring(life: int, growth: float, yscale: float = 1) -> list[_Part]:
    return [_Part("ring", 1, (life - 2, life), Quantity(0, 0, growth), _fading(1), yscale=yscale)]


def _firework(number: int, life: int, speed: float, gravity: float) -> list[_Part]:
    motion = Quantity(0.5, speed), _ANY_ANGLE
    return [_Part("flare", number, (life - 10, life), Quantity(0.1, 0.2), _fading(1, 0.4), *motion, gravity=gravity)]


def _smoke(number: int, life: int, low: float, high: float, spread: float, rise: float = 0) -> list[_Part]:
    motion = Quantity(rise, rise and rise + 1), Quantity(90, 90)
    return [_Part("explosion", number, (life, life), Quantity(low, high, -0.01), _fading(0.4), *motion, spread=spread)]


def _glints(shape: Shape) -> list[list[_Part]]:
    sizes = ((20, 0.4), (25, 0.75), (30, 1.2))
    return [[_Part(shape, 1, (n, n), Quantity(size, size, -size / n), orientation=_ANY_ANGLE)] for n, size in sizes]


_EXPLOSIONS = ((15, 0.1, 0.05, 2, 0.1), (17, 0.3, 0.1, 4, 0.18), (20, 0.4, 0.2, 7, 0.2))
_SMOKES = ((6, 25, 0.2, 0.4, 10), (11, 30, 0.4, 0.7, 30), (16, 50, 0.4, 1.0, 60))
_RAIN = _Part(
    "line", 0, (0.2, 0.2), Quantity(0.2, 0.3), (0.4, 0.4, 0.4), Quantity(7, 7), Quantity(260, 260), Quantity(260, 260),
    sky=0,
)  # fmt: skip
_SNOW = _Part(
    "snow", 0, (0.5, 0.5), Quantity(0.1, 0.25), (0.6, 0.6, 0.6), Quantity(2.5, 3), Quantity(240, 300, 0, 20),
    _ANY_ANGLE, sky=-60,
)  # fmt: skip
# In the order of the constants, each effect's parts when it is small, medium and large.
_EFFECTS = {
    "explosion": [_explosion(*figures) for figures in _EXPLOSIONS],
    "ring": [_ring(12, 0.15), _ring(15, 0.25), _ring(20, 0.4)],
    "ellipse": [_ring(12, 0.2, 0.5), _ring(15, 0.35, 0.5), _ring(20, 0.6, 0.5)],
    "firework": [_firework(75, 25, 3, 0.1), _firework(150, 30, 6, 0.15), _firework(250, 40, 8, 0.17)],
    "smoke": [_smoke(*figures) for figures in _SMOKES],
    "smokeup": [_smoke(*figures, rise) for figures, rise in zip(_SMOKES, (3, 5, 6), strict=True)],
    "star": _glints("star"),
    "spark": _glints("spark"),
    "flare": _glints("flare"),
    "cloud": [[_Part("explosion", 1, (100, 100), Quantity(size, size), (0, 0.3, 0), yscale=0.5)] for size in (2, 4, 8)],
    "rain": [[_RAIN._replace(number=number)] for number in (2, 5, 9)],
    "snow": [[_SNOW._replace(number=number)] for number in (1, 3, 7)],
}  # fmt: skip
constants(numbered("ef_", " ".join(_EFFECTS)))


class EffectTypes:
    """The particle type of each part that has been used, with the pace and the unit of life that it is set for."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._types: dict[_Part, tuple[tuple[float, float], LiveType]] = {}

    def of(self, part: _Part) -> LiveType:
        """A part's type, for the game's speed and room."""
        world = self._world
        pace, unit = min(_BASE_SPEED / world.clock.speed, 1), 1 if part.sky is None else world.rooms.height
        if part not in self._types or self._types[part][0] != (pace, unit):
            size = part.size._replace(increase=part.size.increase * pace)
            shortest, longest = (round(min(life * unit / pace, 2**31), 0) for life in part.life)
            settings = ParticleType(
                shape=part.shape, life=(shortest, longest), size_x=size, size_y=size, scale=(1, part.yscale),
                speed=Quantity(*(value * pace for value in part.speed)), direction=part.direction,
                orientation=part.orientation, gravity=(part.gravity * pace, 270), alphas=part.alphas,
            )  # fmt: skip
            self._types[part] = (pace, unit), LiveType(settings)
        return self._types[part][1]


def _system(world: World, place: Hashable, depth: float, *, persistent: bool) -> System:
    particles = world.part(Particles)
    if (system := particles.effects.get(place)) is None or system.is_destroyed:
        system = particles.effects[place] = particles.start()
        system.depth, system.persistent = depth, persistent
    return system


def _create(system: System, kind: Value, x: Value, y: Value, size: Value, colour: Value) -> None:
    world, chance = system.world, system.chance
    x, y, tint = to_real(x), to_real(y), accessors.colour(world, colour)
    sizes: list[list[_Part]] = named([*_EFFECTS.values()], kind, [[], [], []])
    for part in named(sizes, size, sizes[1]):
        live, own = world.part(EffectTypes).of(part), 0 if part.is_black else tint
        if part.sky is not None:
            for _ in range(part.number):
                system.create(live, part.sky + chance() * 1.2 * world.rooms.width, chance() * 20 - 30, 1, own)
        elif part.spread:
            for _ in range(part.number):
                system.create(live, x + (chance() - 0.5) * part.spread, y + (chance() - 0.5) * part.spread, 1, own)
        else:
            system.create(live, x, y, part.number, own)


@builtin(effect="isolated", cost=10)
def effect_create_above(world: World, kind: Value, x: Value, y: Value, size: Value, colour: Value) -> None:
    """Show an effect of size 0, 1 or 2 at depth -15000, or in 1.x at -100000."""
    depth = -100_000 if world.profile.dialect == "1.x" else -15_000
    _create(_system(world, "above", depth, persistent=True), kind, x, y, size, colour)


@builtin(effect="isolated", cost=10)
def effect_create_below(world: World, kind: Value, x: Value, y: Value, size: Value, colour: Value) -> None:
    """Show an effect of size 0, 1 or 2 at depth 50, or in 1.x at 100000."""
    depth = 100_000 if world.profile.dialect == "1.x" else 50
    _create(_system(world, "below", depth, persistent=True), kind, x, y, size, colour)


@builtin(effect="isolated", cost=10)
def effect_create_depth(
    world: World, depth: Value, kind: Value, x: Value, y: Value, size: Value, colour: Value
) -> None:
    """Show an effect of size 0, 1 or 2 at a depth."""
    _create(_system(world, to_int(depth), to_int(depth), persistent=False), kind, x, y, size, colour)


@builtin(effect="isolated", cost=10)
def effect_create_layer(
    world: World, layer_id: Value, kind: Value, x: Value, y: Value, size: Value, colour: Value
) -> None:
    """Show an effect of size 0, 1 or 2 on a layer."""
    if (layer := world.layers.find(layer_id)) is None:
        world.console.notice("an effect is made on a layer that this room lacks, and is not shown")
        return
    system = _system(world, layer, layer.depth, persistent=False)
    system.layer = layer
    _create(system, kind, x, y, size, colour)


@builtin(effect="isolated")
def effect_clear(world: World) -> None:
    """Remove the particles of all effects."""
    for system in world.part(Particles).effects.values():
        system.clear()
