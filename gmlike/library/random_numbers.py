"""Random numbers. The same seed gives the same sequence, but the sequence differs between targets."""

from __future__ import annotations

from typing import TypeVar, overload

from gmlike.assets import Sound, Sprite
from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.library.registry import builtin
from gmlike.values import Value

# Not just any type: a checker would take `object` for what mixed arguments have in common.
Alike = TypeVar("Alike", float, str, Sprite, Sound)
# Booleans and the members of one enum keep their type.
Whole = TypeVar("Whole", bound=int)


@builtin(cost=1, effect="random")
def random(world: World, n: float) -> float:
    """A random real from 0 to n."""
    return world.part(RandomGenerator).random(n)


@builtin(cost=1, effect="random")
def random_range(world: World, n1: float, n2: float) -> float:
    """A random real between two numbers."""
    return world.part(RandomGenerator).random_range(n1, n2)


@builtin(cost=1, effect="random", whole=True)
def irandom(world: World, n: int) -> float:
    """A random whole number from 0 to n, both included."""
    return float(world.part(RandomGenerator).irandom(n))


@builtin(cost=1, effect="random", whole=True)
def irandom_range(world: World, n1: int, n2: int) -> float:
    """A random whole number between two numbers, both included."""
    return float(world.part(RandomGenerator).irandom_range(n1, n2))


@overload
def choose(world: World, *values: Whole) -> Whole: ...
@overload
def choose(world: World, *values: Alike) -> Alike: ...
@overload
def choose(world: World, *values: object) -> Value: ...
@builtin(cost=1, effect="random")
def choose(world: World, *values: Value) -> Value:
    """One of the arguments, at random; 0 if there are none."""
    return values[world.part(RandomGenerator).below(len(values))] if values else 0.0


@builtin(effect="random")
def random_set_seed(world: World, val: int, fix_range_bug: bool | None = None) -> None:
    """Seed the random number generator. GameMaker 2026 added `fix_range_bug`, which stops the game if it is true."""
    if fix_range_bug is not None and not world.rules.has_wide_seeding:
        raise FatalError("random_set_seed(val) takes 1 argument, not 2")
    if fix_range_bug:
        raise FatalError("gmlike does not know which numbers random_set_seed gives when fix_range_bug is true")
    world.part(RandomGenerator).set_seed(val)


@builtin(effect="reads", whole=True)
def random_get_seed(world: World) -> float:
    """The seed that the random number generator was last given."""
    return float(world.part(RandomGenerator).seed)


@builtin("randomize", effect="random", whole=True)
def randomise(world: World) -> float:
    """Reseed the generator and return the new seed. It is derived from the run's seed, so a run can be replayed."""
    return float(world.part(RandomGenerator).randomise())


@builtin
def random_use_old_version(enable: bool) -> None:
    """Does nothing. In GameMaker it changes one bit of a mask in the generator, which never affects the result."""
