"""A World's particle systems and types: their handles, their turn in a step, and what a room change does to them."""

from __future__ import annotations

import sys
from collections.abc import Hashable, Iterator
from random import Random
from typing import TYPE_CHECKING

from gmlike.assets import ParticleSystem
from gmlike.assets.particles import Emitter, ParticleType
from gmlike.engine.particles.commands import ParticleBatch
from gmlike.engine.particles.systems import LiveEmitter, LiveType, System
from gmlike.engine.scenery.elements import LiveParticles
from gmlike.engine.scenery.layers import LiveLayer
from gmlike.engine.tables.structures import Table
from gmlike.values import Handle, Value
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

# Stored traces hold handles. So what gmlike makes for itself takes no number, or one from a range of its own.
_FIRST_ASSET_TYPE, _FIRST_CARRIED_LAYER = 1_000_000, 2**29
# Among what is at one depth: over the elements and instances, and under what the layer's end script draws.
_ON_TOP = sys.float_info.max


class Particles:
    """Get it with `world.part(Particles)`. From then on it is also `world.hooks.particles`."""

    def __init__(self, world: World) -> None:
        self.world = world
        # Python promises the same numbers from `random()` in every version.
        self.chance = Random(world.seed % 2**64).random
        # An ordered set of the systems that a step updates and draws. The tables hold only what has a handle.
        self.running: dict[System, None] = {}
        self.systems: Table[System] = Table("particle_system_instance")
        self.types: Table[LiveType] = Table("particle_type")
        self.asset_types: Table[LiveType] = Table("particle_type", first=_FIRST_ASSET_TYPE)
        # The systems of `effect_create_*`, by where they are. Each lasts while it has particles.
        self.effects: dict[Hashable, System] = {}
        self._templates: dict[int | None, list[LiveEmitter]] = {}
        self._placed: dict[LiveParticles, System] = {}
        self._layers_carried = 0
        self._scenery = world.scenery
        world.hooks.particles = self

    def template(self, asset: ParticleSystem) -> list[LiveEmitter]:
        """An asset's emitters, topmost first. All systems that are made from it share their types."""
        if asset.index not in self._templates:
            emitters = asset.emitters
            if emitters is None:
                self.world.console.notice(f"the particle system {asset.name} has only a name, and shows nothing")
                # Games take the first emitter's type from `particle_get_info`.
                emitters = (Emitter(particle=ParticleType(shape=None)),)
            self._templates[asset.index] = [LiveEmitter(each, LiveType.of(each.particle)) for each in emitters]
        return self._templates[asset.index]

    def build(self, system: System, asset: ParticleSystem) -> None:
        """Give a system an asset's settings and emitters, and start them."""
        system.name, system.origin = asset.name, asset.origin
        system.old_to_new, system.global_space = asset.old_to_new, asset.global_space
        template = self.template(asset)
        for emitter in reversed([] if asset.emitters is None else template):
            system.add_emitter(LiveEmitter(emitter.settings, emitter.kind))
        system.start_emitters()

    def start(self) -> System:
        """A new, empty system, with no handle."""
        self.running[system := System(self.world, self.chance)] = None
        return system

    def destroy(self, system: System) -> None:
        """End a system. Its number stays taken until the game itself destroys it."""
        self.running.pop(system, None)
        system.reset()
        system.is_destroyed = True

    def handle_of(self, system: System) -> Handle:
        """A system's handle, which it gets when first asked."""
        if system.handle is None:
            system.handle = self.systems.add(system)
        return system.handle

    def find_system(self, value: Value) -> System | None:
        """The system with this handle or number."""
        system = self.systems.find(value)
        return None if system is None or system.is_destroyed else system

    def find_type(self, value: Value) -> LiveType | None:
        """The type with this handle or number."""
        return self.types.find(value) or self.asset_types.find(value)

    def destroy_type(self, kind: LiveType) -> None:
        """End a type, and so its particles."""
        if kind.handle is not None and not kind.is_destroyed:
            (self.types if self.types.find(kind.handle) else self.asset_types).remove(kind.handle)
        kind.is_destroyed = True

    def system_of(self, element: LiveParticles) -> System:
        """The system of an element of the current room, which is started if need be."""
        if element not in self._placed:
            system = self._placed[element] = self.start()
            system.element, system.persistent = element, False
            if isinstance(asset := self.world.catalog.by_name.get(element.system), ParticleSystem):
                self.build(system, asset)
        return self._placed[element]

    def enter_room(self) -> None:
        """End the systems that are not persistent, find layers for the rest, and start those that the room places."""
        layers = self.world.layers
        if self._scenery is not self.world.scenery:
            self._scenery, self._placed = self.world.scenery, {}
            for system in list(self.running):
                if not system.persistent:
                    self.destroy(system)
                elif system.layer:
                    system.layer = layers.find(system.layer.name) or self._carry(system.layer)
        for element in list(layers.elements.values()):
            if isinstance(element, LiveParticles):
                self.system_of(element)

    def _carry(self, old: LiveLayer) -> LiveLayer:
        self._layers_carried += 1
        handle = Handle("layer", _FIRST_CARRIED_LAYER + self._layers_carried)
        layer = self.world.layers.by_number[handle.number] = LiveLayer(handle=handle, name=old.name, depth=old.depth)
        return layer

    def update(self) -> None:
        """Play one step of the systems that update automatically. This happens after End Step."""
        # `game_load` changes the room without starting it.
        if self._scenery is not self.world.scenery:
            self.enter_room()
        spend(len(self.running), PROCESS)
        for system in self.running:
            if system.automatic_update:
                system.update()
        for place in [place for place, system in self.effects.items() if not system.count]:
            self.destroy(self.effects.pop(place))

    def layer_of(self, system: System) -> LiveLayer | None:
        """The layer of the current room that a system is on."""
        layers, element = self.world.layers, system.element
        if element:
            return element.layer if layers.elements.get(element.handle.number) is element else None
        return system.layer if system.layer and layers.find(system.layer.handle) is system.layer else None

    def _automatic(self) -> Iterator[tuple[System, LiveLayer | None]]:
        for system in self.running:
            layer = self.layer_of(system)
            if system.automatic_draw and (layer.visible if layer else not (system.layer or system.element)):
                yield system, layer

    def drawn_in_room(self) -> Iterator[tuple[tuple[float, float], ParticleBatch]]:
        """What is drawn automatically, with its rank in the drawing order."""
        for system, layer in self._automatic():
            if not (layer and layer.space) and (command := system.drawn()):
                yield (-(layer or system).depth, _ON_TOP), command

    def drawn_on(self, ui_layer: LiveLayer) -> list[ParticleBatch]:
        """What is drawn automatically on a UI layer."""
        return [command for system, layer in self._automatic() if layer is ui_layer and (command := system.drawn())]


def start_particles(world: World) -> None:
    """Tell the particles that a room is starting. A game that has none gets no state for them."""
    may_place = world.game.particle_systems
    if world.hooks.particles or (may_place and LiveParticles in map(type, world.layers.elements.values())):
        world.part(Particles).enter_room()
