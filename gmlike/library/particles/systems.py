"""Particle systems, and making particles in them."""

from __future__ import annotations

from gmlike.assets import ParticleSystem
from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import System
from gmlike.engine.world import World
from gmlike.library import accessors
from gmlike.library.particles.finding import system_at, type_at
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value, to_int, to_real, truthy


def _create(world: World, partsys: Value) -> System:
    particles = world.part(Particles)
    asset = None if partsys is None else world.catalog.get(ParticleSystem, partsys)
    system = particles.start()
    if asset:
        particles.build(system, asset)
    return system


def _put_on_layer(world: World, system: System, layer: Value) -> None:
    if (found := world.layers.find(layer)) is None:
        world.console.notice("a particle system is put on a layer that this room lacks, and so stays at its depth")
    elif system.element and world.part(Particles).layer_of(system):
        world.layers.move(system.element, found)
    else:
        system.layer, system.element = found, None


@builtin(cost=10)
def part_system_create(world: World, partsys: Value = None) -> Handle:
    """Create a persistent particle system at depth 0: an empty one, or one with an asset's emitters."""
    return world.part(Particles).handle_of(_create(world, partsys))


@builtin(cost=10)
def part_system_create_layer(world: World, layer: Value, persistent: bool, partsys: Value = None) -> Handle:
    """Create a particle system on a layer. Unless it is persistent, it ends with the room."""
    system = _create(world, partsys)
    system.persistent = persistent
    _put_on_layer(world, system, layer)
    return world.part(Particles).handle_of(system)


@builtin(effect="reads")
def part_system_exists(world: World, ind: Value) -> bool:
    """Whether a particle system exists."""
    return world.part(Particles).find_system(ind) is not None


@builtin
def part_system_destroy(world: World, ind: Value) -> None:
    """Destroy a particle system, with its emitters and particles."""
    if (particles := world.part(Particles)).systems.find(ind):
        particles.destroy(particles.systems.remove(ind))


@builtin
def part_system_clear(world: World, ps: Value) -> None:
    """Remove a system's emitters and particles, and give it the default settings, with depth 0."""
    if system := world.part(Particles).find_system(ps):
        system.reset()
        system.element = None


@builtin
def part_system_layer(world: World, ps: Value, layer: Value) -> None:
    """Move a particle system to a layer."""
    if system := system_at(world, ps):
        _put_on_layer(world, system, layer)


@builtin(effect="reads")
def part_system_get_layer(world: World, ind: Value) -> Value:
    """A particle system's layer; 0 if it has only a depth, and -1 if it or its layer is gone."""
    particles = world.part(Particles)
    if (system := particles.find_system(ind)) and not (system.layer or system.element):
        return 0.0
    return layer.handle if system and (layer := particles.layer_of(system)) else -1.0


@builtin
def part_system_depth(world: World, ind: Value, depth: Value) -> None:
    """Take a particle system off its layer, and draw it at a depth."""
    if system := system_at(world, ind):
        system.depth, system.layer, system.element = float(to_int(depth)), None, None


@builtin(effect="isolated")
def part_system_position(world: World, ind: Value, x: Value, y: Value) -> None:
    """Move a particle system, and its particles too unless they are in global space."""
    if system := system_at(world, ind):
        system.x, system.y = to_real(x), to_real(y)


@builtin(effect="isolated")
def part_system_angle(world: World, ind: Value, angle: Value) -> None:
    """Turn a particle system about its position."""
    if system := system_at(world, ind):
        system.angle = to_real(angle)


@builtin(effect="isolated")
def part_system_colour(world: World, ind: Value, colour: Value, alpha: Value) -> None:
    """Set the colour and alpha that all of a system's particles are multiplied by."""
    if system := system_at(world, ind):
        system.colour, system.alpha = accessors.colour(world, colour), to_real(alpha)


@builtin(effect="isolated")
def part_system_global_space(world: World, ind: Value, enable: Value) -> None:
    """Set whether a system's particles stay where they are in the room when the system moves or turns."""
    if system := system_at(world, ind):
        system.global_space = truthy(enable)


@builtin(effect="isolated")
def part_system_draw_order(world: World, ind: Value, oldtonew: Value) -> None:
    """Set whether newer particles are drawn over older ones."""
    if system := system_at(world, ind):
        system.old_to_new = truthy(oldtonew)


@builtin(effect="isolated")
def part_system_automatic_draw(world: World, ind: Value, automatic: Value) -> None:
    """Set whether a particle system is drawn with the room."""
    if system := system_at(world, ind):
        system.automatic_draw = truthy(automatic)


@builtin
def part_system_automatic_update(world: World, ind: Value, automatic: Value) -> None:
    """Set whether a particle system is updated after each End Step."""
    if system := system_at(world, ind):
        system.automatic_update = truthy(automatic)


@builtin
def part_system_update(world: World, ind: Value) -> None:
    """Play one step of a particle system."""
    if system := system_at(world, ind):
        system.update()


@builtin(effect="isolated", cost=10)
def part_system_drawit(world: World, ind: Value) -> None:
    """Draw a particle system as it is now."""
    if (system := system_at(world, ind)) and (command := system.drawn()):
        world.canvas.add(command)


@builtin(cost=5)
def part_particles_create(world: World, ind: Value, x: Value, y: Value, parttype: Value, number: Value) -> None:
    """Make particles at a point of a system."""
    if (system := system_at(world, ind)) and (kind := type_at(world, parttype)):
        system.create(kind, to_real(x), to_real(y), to_int(number))


@builtin(cost=5)
def part_particles_create_colour(
    world: World, ind: Value, x: Value, y: Value, parttype: Value, colour: Value, number: Value
) -> None:
    """Make particles that have one colour in place of their type's."""
    if (system := system_at(world, ind)) and (kind := type_at(world, parttype)):
        system.create(kind, to_real(x), to_real(y), to_int(number), accessors.colour(world, colour))


@builtin(cost=5)
def part_particles_burst(world: World, ind: Value, x: Value, y: Value, partsys: Value) -> None:
    """Burst each enabled emitter of an asset once, at a point of a system."""
    if system := system_at(world, ind):
        template = world.part(Particles).template(world.catalog.get(ParticleSystem, partsys))
        for position, emitter in enumerate(reversed(template)):
            settings = emitter.settings
            system.burst(settings, emitter.kind, settings.number, system.lane(position), to_real(x), to_real(y))


@builtin
def part_particles_clear(world: World, ind: Value) -> None:
    """Remove a system's particles."""
    if system := system_at(world, ind):
        system.clear()


@builtin(effect="reads")
def part_particles_count(world: World, ind: Value) -> int:
    """How many particles a system has. Those with random lives or numbers depend on the run's seed."""
    return system.count if (system := system_at(world, ind)) else 0
