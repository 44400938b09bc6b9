"""Finding the system, type or emitter that an argument names. As in GameMaker, one that is gone stops nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import LiveEmitter, LiveType, System
from gmlike.engine.tables.untyped import untyped
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.values import Reference, Value, to_int

T = TypeVar("T")


def _found(world: World, find: Callable[[Value], T | None], value: Value, kind: str, noun: str) -> T | None:
    if (item := find(value)) is None and (item := find(untyped(value, kind))) is None:
        if not isinstance(value, (Reference, float, int)):
            raise ArgumentError(value, f"a {noun}")
        world.console.notice(f"the game uses a {noun} that does not exist, and such calls do nothing")
    return item


def system_at(world: World, value: Value) -> System | None:
    """The system with a handle or number; None, with a notice, if there is none."""
    return _found(world, world.part(Particles).find_system, value, "particle_system_instance", "particle system")


def type_at(world: World, value: Value) -> LiveType | None:
    """Likewise a type."""
    return _found(world, world.part(Particles).find_type, value, "particle_type", "particle type")


def emitter_at(world: World, ps: Value, value: Value) -> tuple[System, LiveEmitter] | tuple[None, None]:
    """Likewise an emitter, with its system."""
    system = system_at(world, ps)
    if system and (emitter := _found(world, system.emitters.find, value, "particle_emitter", "particle emitter")):
        return system, emitter
    return None, None


def named(names: Sequence[T], constant: Value, default: T) -> T:
    """The name that one of GML's constants stands for."""
    return names[number] if 0 <= (number := to_int(constant)) < len(names) else default
