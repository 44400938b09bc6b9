"""The particle and effect actions. They share one system, and number their types and emitters themselves."""

from __future__ import annotations

from collections import defaultdict

from gmlike.assets import Sprite
from gmlike.assets.particles import REGION_SHAPES, SHAPES, Quantity
from gmlike.engine.instance import Instance
from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import LiveEmitter, LiveType, System
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.library import accessors
from gmlike.library.actions.common import argument_relative, relative_point
from gmlike.library.particles.effects import effect_create_above, effect_create_below
from gmlike.library.particles.finding import named
from gmlike.library.registry import builtin
from gmlike.values import Value, to_int, to_real, truthy

_action = builtin(cost=5, self_is_optional=True)


class ActionParticles:
    """The actions' system, types and emitters."""

    def __init__(self, world: World) -> None:
        self.system: System = world.part(Particles).start()
        self.types: defaultdict[int, LiveType] = defaultdict(LiveType)
        self.emitters: dict[int, LiveEmitter] = {}


def _type(self: Scope, number: Value) -> LiveType:
    return self.world.part(ActionParticles).types[to_int(number)]


def _emitter(self: Scope, number: Value) -> LiveEmitter | None:
    if (emitter := self.world.part(ActionParticles).emitters.get(to_int(number))) is None:
        self.world.console.notice("an action uses a particle emitter that has not been created, and does nothing")
    return emitter


def _colours(self: Scope, *colours: Value) -> tuple[int, ...]:
    return tuple(accessors.colour(self.world, each) for each in colours)


@_action
def action_effect(self: Scope, kind: Value, x: Value, y: Value, size: Value, colour: Value, below: Value) -> None:
    """Show an effect below the instances, or above them."""
    if isinstance(self, Instance):
        x, y = relative_point(self, to_real(x), to_real(y))
    elif argument_relative(self.world):
        self.world.console.notice("action_effect is relative but has no instance, and is skipped; port the game again")
        return
    (effect_create_below if truthy(below) else effect_create_above)(self.world, kind, x, y, size, colour)


@_action
def action_partsyst_create(self: Scope, depth: Value) -> None:
    """Start the actions' particle system afresh, at a depth."""
    action_partsyst_destroy(self)
    self.world.part(ActionParticles).system.depth = to_int(depth)


@_action
def action_partsyst_destroy(self: Scope) -> None:
    """Remove the actions' particles, types and emitters."""
    state = self.world.part(ActionParticles)
    state.system.reset()
    state.types.clear()
    state.emitters.clear()


@_action
def action_partsyst_clear(self: Scope) -> None:
    """Remove the actions' particles."""
    self.world.part(ActionParticles).system.clear()


@_action
def action_parttype_create(
    self: Scope, type_: Value, shape: Value, sprite: Value, min_size: Value, max_size: Value, size_increment: Value
) -> None:
    """Set a type's shape or sprite, and its size."""
    size = Quantity(*map(to_real, (min_size, max_size, size_increment)))
    picture = self.world.catalog.find(Sprite, sprite)
    _type(self, type_).change(shape=named(SHAPES, shape, None), sprite=picture, size_x=size, size_y=size)


@_action
def action_parttype_create_old(
    self: Scope, type_: Value, shape: Value, min_size: Value, max_size: Value, start_colour: Value, end_colour: Value
) -> None:
    """Set a type's shape, size and two colours."""
    action_parttype_create(self, type_, shape, -1, min_size, max_size, 0)
    _type(self, type_).change(colour_mode="gradient", colours=_colours(self, start_colour, end_colour))


@_action
def action_parttype_colour(
    self: Scope, type_: Value, changing: Value, colour1: Value, colour2: Value, start_alpha: Value, end_alpha: Value
) -> None:
    """Make a type mix two colours or change from one to the other, and set how it fades."""
    start, end = to_real(start_alpha), to_real(end_alpha)
    _type(self, type_).change(
        colour_mode="gradient" if truthy(changing) else "mix",
        colours=_colours(self, colour1, colour2),
        alphas=(start, (start + end) / 2, end),
    )


@_action
def action_parttype_life(self: Scope, type_: Value, min_life: Value, max_life: Value) -> None:
    """Set the range of a type's lifetime."""
    _type(self, type_).change(life=(to_int(min_life), to_int(max_life)))


@_action
def action_parttype_speed(
    self: Scope, type_: Value, min_speed: Value, max_speed: Value, min_dir: Value, max_dir: Value, friction: Value
) -> None:
    """Set the ranges of a type's speed and direction, and its friction."""
    speed = Quantity(to_real(min_speed), to_real(max_speed), -to_real(friction))
    _type(self, type_).change(speed=speed, direction=Quantity(to_real(min_dir), to_real(max_dir)))


@_action
def action_parttype_gravity(self: Scope, type_: Value, amount: Value, direction: Value) -> None:
    """Set a type's gravity."""
    _type(self, type_).change(gravity=(to_real(amount), to_real(direction)))


@_action
def action_parttype_secondary(
    self: Scope, type_: Value, step_type: Value, step_count: Value, death_type: Value, death_count: Value
) -> None:
    """Set what a type's particles spawn in each step, and when they die."""
    kind = _type(self, type_)
    kind.change(step_number=to_int(step_count), death_number=to_int(death_count))
    kind.step_type, kind.death_type = _type(self, step_type), _type(self, death_type)


@_action
def action_partemit_create(
    self: Scope, emitter: Value, shape: Value, xmin: Value, xmax: Value, ymin: Value, ymax: Value
) -> None:
    """Create an emitter if need be, and set its region."""
    state, number = self.world.part(ActionParticles), to_int(emitter)
    if number not in state.emitters:
        state.system.add_emitter(state.emitters.setdefault(number, LiveEmitter()))
    region = tuple(map(to_real, (xmin, xmax, ymin, ymax)))
    state.emitters[number].change(region=region, shape=named(REGION_SHAPES, shape, "rectangle"))


@_action
def action_partemit_destroy(self: Scope, emitter: Value) -> None:
    """Destroy an emitter. Its particles live on."""
    state = self.world.part(ActionParticles)
    if found := state.emitters.pop(to_int(emitter), None):
        table = state.system.emitters
        table.remove(next(number for number, each in table.items.items() if each is found))


@_action
def action_partemit_burst(self: Scope, emitter: Value, type_: Value, number: Value) -> None:
    """Make particles in an emitter's region now."""
    if found := _emitter(self, emitter):
        self.world.part(ActionParticles).system.burst(found.settings, _type(self, type_), to_real(number), found.lane)


@_action
def action_partemit_stream(self: Scope, emitter: Value, type_: Value, number: Value) -> None:
    """Make an emitter burst in every step."""
    if found := _emitter(self, emitter):
        found.change(number=to_real(number))
        found.kind = _type(self, type_)
