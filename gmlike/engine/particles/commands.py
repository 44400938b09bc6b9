"""The draw command for particles."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import Sprite
from gmlike.assets.particles import ParticleType
from gmlike.geometry.transforms import Transform

if TYPE_CHECKING:
    from gmlike.engine.particles.swarms import Swarm


class ParticleBatch(NamedTuple):
    """A system's particles as they were when it was drawn."""

    swarm: Swarm
    types: tuple[ParticleType, ...]
    # Each type's sprite, which the game may have changed or deleted since it set the type.
    sprites: tuple[Sprite | None, ...]
    transform: Transform
    colour: int
    alpha: float
    old_to_new: bool
    by_emitter: bool
