"""The particle systems that a room places on its layers."""

from __future__ import annotations

from gmlike.assets import ParticleSystem
from gmlike.engine.particles.state import Particles
from gmlike.engine.scenery.elements import LiveParticles
from gmlike.engine.scenery.room import targeted_layers
from gmlike.engine.world import World
from gmlike.library.accessors import Accessors, Field
from gmlike.library.layers.elements import POSITION, SCALE, TINT, find_named
from gmlike.library.registry import builtin
from gmlike.values import Handle, Value


def _find(world: World, element_id: Value) -> LiveParticles | None:
    return targeted_layers(world).element(LiveParticles, element_id)


Accessors("particle system element", "particle_element_id", _find).pairs(
    "layer_particle", **POSITION, **SCALE, **TINT, angle=Field("angle")
)


@builtin(effect="reads")
def layer_particle_get_id(world: World, layer_id: Value, particle_element_name: str) -> Handle | float:
    """The particle system element with the name that the room editor gave it, or -1."""
    return find_named(world, LiveParticles, layer_id, particle_element_name)


@builtin(effect="reads")
def layer_particle_get_system(world: World, particle_element_id: Value) -> Value:
    """The particle system asset that an element was made from, or -1."""
    element = _find(world, particle_element_id)
    asset = world.catalog.by_name.get(element.system) if element else None
    return asset if isinstance(asset, ParticleSystem) else -1.0


@builtin
def layer_particle_get_instance(world: World, particle_element_id: Value) -> Handle | float:
    """The particle system instance of an element of the current room, or -1."""
    if (element := world.layers.element(LiveParticles, particle_element_id)) is None:
        return -1.0
    particles = world.part(Particles)
    system = particles.system_of(element)
    return -1.0 if system.is_destroyed else particles.handle_of(system)
