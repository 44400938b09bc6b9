"""Particle systems, types and emitters. They can be created and destroyed, but never produce a particle."""

from __future__ import annotations

from dataclasses import dataclass, field

from gmlike.assets import ParticleSystem
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.library.accessors import struct_of
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Handle, Value

PARTICLES = Skipped("particles", draws=True)

constants(
    numbered("pt_shape_", "pixel disk square line star circle ring sphere flare spark explosion cloud smoke snow")
)
constants(numbered("ps_shape_", "rectangle ellipse diamond line") | numbered("ps_mode_", "stream burst"))
constants(numbered("ps_distr_", "linear gaussian invgaussian"))
constants(numbered("ef_", "explosion ring ellipse firework smoke smokeup star spark flare cloud rain snow"))

PARTICLES.functions("clear create_above create_below create_depth create_layer", prefix="effect_")
PARTICLES.functions("burst clear create create_colour", prefix="part_particles_")
PARTICLES.functions("burst clear delay enable interval region relative stream", prefix="part_emitter_")
PARTICLES.functions(
    "angle automatic_draw automatic_update colour depth draw_order drawit global_space position update",
    prefix="part_system_",
)
PARTICLES.functions(
    "alpha1 alpha2 alpha3 blend clear colour1 colour2 colour3 colour_hsv colour_mix colour_rgb death direction "
    "gravity life orientation scale shape size size_x size_y speed sprite step subimage",
    prefix="part_type_",
)


@dataclass
class System:
    """A particle system's layer and emitters."""

    layer: Value = -1.0
    emitters: Table[bool] = field(default_factory=lambda: Table("particle_emitter"))


class Particles:
    """A World's particle systems and types."""

    def __init__(self, world: World) -> None:
        self.systems: Table[System] = Table("particle_system_instance")
        self.types: Table[bool] = Table("particle_type")
        self.types_of_assets: dict[int | None, Handle] = {}


def _system(world: World, value: Value) -> System | None:
    return world.part(Particles).systems.find(value)


@builtin(effect="decorates")
def part_system_create(world: World, partsys: Value = None) -> Handle:
    """Create a particle system. It never produces particles."""
    PARTICLES.warn(world)
    return world.part(Particles).systems.add(System())


@builtin(effect="decorates")
def part_system_create_layer(world: World, layer: Value, persistent: bool, partsys: Value = None) -> Handle:
    """Create a particle system on a layer. It never produces particles."""
    system = part_system_create(world)
    part_system_layer(world, system, layer)
    return system


@builtin(effect="decorates")
def part_system_layer(world: World, ps: Value, layer: Value) -> None:
    """Move a particle system to a layer."""
    if (system := _system(world, ps)) and (found := world.layers.find(layer)):
        system.layer = found.handle


@builtin(effect="reads")
def part_system_get_layer(world: World, ind: Value) -> Value:
    """A particle system's layer, or -1."""
    return system.layer if (system := _system(world, ind)) else -1.0


@builtin(effect="reads")
def part_system_exists(world: World, ind: Value) -> bool:
    """Whether a particle system exists."""
    return _system(world, ind) is not None


@builtin(effect="decorates")
def part_system_destroy(world: World, ind: Value) -> None:
    """Destroy a particle system."""
    if _system(world, ind):
        world.part(Particles).systems.remove(ind)


@builtin(effect="decorates")
def part_type_create(world: World) -> Handle:
    """Create a particle type."""
    PARTICLES.warn(world)
    return world.part(Particles).types.add(True)


@builtin(effect="reads")
def part_type_exists(world: World, ind: Value) -> bool:
    """Whether a particle type exists."""
    return bool(world.part(Particles).types.find(ind))


@builtin(effect="decorates")
def part_type_destroy(world: World, ind: Value) -> None:
    """Destroy a particle type."""
    if part_type_exists(world, ind):
        world.part(Particles).types.remove(ind)


@builtin(effect="decorates")
def part_emitter_create(world: World, ps: Value) -> Handle | float:
    """Make an emitter in a particle system; -1 if there is no such system."""
    return system.emitters.add(True) if (system := _system(world, ps)) else -1.0


@builtin(effect="reads")
def part_emitter_exists(world: World, ps: Value, ind: Value) -> bool:
    """Whether an emitter exists in a particle system."""
    system = _system(world, ps)
    return bool(system and system.emitters.find(ind))


@builtin(effect="decorates")
def part_emitter_destroy(world: World, ps: Value, ind: Value) -> None:
    """Destroy an emitter."""
    if (system := _system(world, ps)) and system.emitters.find(ind):
        system.emitters.remove(ind)


@builtin("part_system_clear", effect="decorates")
def part_emitter_destroy_all(world: World, ps: Value) -> None:
    """Destroy all of a particle system's emitters."""
    if system := _system(world, ps):
        system.emitters = System().emitters


@builtin(effect="reads")
def particle_exists(world: World, ind: Value) -> bool:
    """Whether a value is a particle system asset."""
    return world.catalog.find(ParticleSystem, ind) is not None


@builtin(effect="decorates")
def particle_get_info(world: World, partsys: Value) -> Value:
    """A struct with a particle system asset's name and a single placeholder emitter, which holds only handles."""
    world.console.notice("a particle system asset's settings are not read: one placeholder replaces its emitters")
    asset, types = world.catalog.get(ParticleSystem, partsys), world.part(Particles).types_of_assets
    if asset.index not in types:
        types[asset.index] = part_type_create(world)
    emitter = struct_of(world, ind=Handle("particle_emitter", 0), parttype=struct_of(world, ind=types[asset.index]))
    return struct_of(world, name=asset.name, emitters=[emitter])
