"""Emitters, which make particles over a region of their system."""

from __future__ import annotations

from gmlike.assets.particles import DISTRIBUTIONS, MODES, REGION_SHAPES, TIME_UNITS, Emitter, Wait
from gmlike.engine.particles.births import waiting_time
from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import LiveEmitter
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.particles.finding import emitter_at, named, system_at, type_at
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Handle, Value, to_real, truthy

constants(numbered("ps_shape_", " ".join(REGION_SHAPES)) | numbered("ps_mode_", " ".join(MODES)))
constants(numbered("ps_distr_", " ".join(DISTRIBUTIONS)))


def wait_of(low: Value, high: Value, unit: Value) -> Wait:
    """A delay or an interval, from GML's values."""
    if (name := named(TIME_UNITS, unit, None)) is None:
        raise ArgumentError(unit, "time_source_units_seconds or time_source_units_frames")
    return Wait(to_real(low), to_real(high), name)


@builtin(cost=5)
def part_emitter_create(world: World, ps: Value) -> Handle | float:
    """Make an emitter in a particle system; -1 if there is no such system."""
    return system.add_emitter(LiveEmitter()) if (system := system_at(world, ps)) else -1.0


@builtin(effect="reads")
def part_emitter_exists(world: World, ps: Value, ind: Value) -> bool:
    """Whether an emitter exists in a particle system."""
    system = world.part(Particles).find_system(ps)
    return bool(system and system.emitters.find(ind))


@builtin
def part_emitter_destroy(world: World, ps: Value, ind: Value) -> None:
    """Destroy an emitter. Its particles live on, unless it is disabled."""
    if (system := world.part(Particles).find_system(ps)) and system.emitters.find(ind):
        system.emitters.remove(ind)


@builtin
def part_emitter_destroy_all(world: World, ps: Value) -> None:
    """Destroy all of a particle system's emitters."""
    if system := world.part(Particles).find_system(ps):
        for number in list(system.emitters.items):
            system.emitters.remove(number)


@builtin(cost=5)
def part_emitter_clear(world: World, ps: Value, ind: Value) -> None:
    """Give an emitter its default settings, which stops its stream."""
    system, emitter = emitter_at(world, ps, ind)
    if system and emitter:
        system.enable(emitter, enabled=True)
        emitter.settings, emitter.kind, emitter.delay, emitter.interval = Emitter(), None, 0, 0


@builtin
def part_emitter_enable(world: World, ps: Value, ind: Value, enable: Value) -> None:
    """Enable or disable an emitter. A disabled one makes no particles, and those that it made are paused and hidden."""
    system, emitter = emitter_at(world, ps, ind)
    if system and emitter:
        system.enable(emitter, enabled=truthy(enable))


@builtin(cost=5)
def part_emitter_region(
    world: World, ps: Value, ind: Value, xmin: Value, xmax: Value, ymin: Value, ymax: Value, shape: Value,
    distribution: Value,
) -> None:  # fmt: skip
    """Set where an emitter makes particles, and how they are spread."""
    if emitter := emitter_at(world, ps, ind)[1]:
        emitter.change(
            region=tuple(map(to_real, (xmin, xmax, ymin, ymax))),
            shape=named(REGION_SHAPES, shape, "rectangle"),
            distribution=named(DISTRIBUTIONS, distribution, "linear"),
        )


@builtin(cost=5)
def part_emitter_relative(world: World, ps: Value, ind: Value, enable: Value) -> None:
    """Set whether an emitter's number of particles is a density, which its region's area multiplies."""
    if emitter := emitter_at(world, ps, ind)[1]:
        emitter.change(relative=truthy(enable))


@builtin(cost=5)
def part_emitter_burst(world: World, ps: Value, ind: Value, parttype: Value, number: Value) -> None:
    """Make particles in an emitter's region now. A negative number is one chance in so many of a single particle."""
    system, emitter = emitter_at(world, ps, ind)
    if system and emitter:
        system.burst(emitter.settings, type_at(world, parttype), to_real(number), emitter.lane)


@builtin(cost=5)
def part_emitter_stream(world: World, ps: Value, ind: Value, parttype: Value, number: Value) -> None:
    """Make an emitter burst in every step, or at its interval."""
    if emitter := emitter_at(world, ps, ind)[1]:
        emitter.change(mode="stream", number=to_real(number))
        emitter.kind = type_at(world, parttype)


@builtin(cost=5)
def part_emitter_delay(
    world: World, ps: Value, ind: Value, delay_min: Value, delay_max: Value, delay_unit: Value
) -> None:
    """Make an emitter's stream wait, from now, for a random time in a range."""
    if emitter := emitter_at(world, ps, ind)[1]:
        emitter.change(delay=wait_of(delay_min, delay_max, delay_unit))
        emitter.delay = waiting_time(emitter.settings.delay, world.part(Particles).chance)


@builtin(cost=5)
def part_emitter_interval(
    world: World, ps: Value, ind: Value, interval_min: Value, interval_max: Value, interval_unit: Value
) -> None:
    """Set the range of the time between the bursts of an emitter's stream."""
    if emitter := emitter_at(world, ps, ind)[1]:
        emitter.change(interval=wait_of(interval_min, interval_max, interval_unit))
        emitter.interval = waiting_time(emitter.settings.interval, world.part(Particles).chance)
