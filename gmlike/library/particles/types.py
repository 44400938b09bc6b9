"""Particle types: how particles look and move."""

from __future__ import annotations

from typing import Any

from gmlike.assets import Sprite
from gmlike.assets.particles import SHAPES, ParticleType, Quantity
from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import LiveType
from gmlike.engine.world import World
from gmlike.library.accessors import colour
from gmlike.library.particles.finding import named, type_at
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.values import Handle, Value, to_int, to_real, truthy

constants(numbered("pt_shape_", " ".join(SHAPES)))


def _change(world: World, ind: Value, **settings: Any) -> None:
    if kind := type_at(world, ind):
        kind.change(**settings)


def _quantity(*values: Value) -> Quantity:
    return Quantity(*map(to_real, values))


def _colours(world: World, ind: Value, mode: str, *colours: Value) -> None:
    _change(world, ind, colour_mode=mode, colours=tuple(colour(world, each) for each in colours))


@builtin
def part_type_create(world: World) -> Handle:
    """Create a particle type: a white pixel that stays still for 100 steps."""
    kind = LiveType()
    kind.handle = world.part(Particles).types.add(kind)
    return kind.handle


@builtin(effect="reads")
def part_type_exists(world: World, ind: Value) -> bool:
    """Whether a particle type exists."""
    return world.part(Particles).find_type(ind) is not None


@builtin
def part_type_destroy(world: World, ind: Value) -> None:
    """Destroy a particle type, and all particles of it."""
    if kind := world.part(Particles).find_type(ind):
        world.part(Particles).destroy_type(kind)


@builtin
def part_type_clear(world: World, ind: Value) -> None:
    """Give a particle type its default settings."""
    if kind := type_at(world, ind):
        kind.settings, kind.step_type, kind.death_type = ParticleType(), None, None


@builtin(effect="isolated", cost=5)
def part_type_shape(world: World, ind: Value, shape: Value) -> None:
    """Draw a type's particles as one of the built-in shapes."""
    _change(world, ind, shape=named(SHAPES, shape, None), sprite=None)


@builtin(effect="isolated", cost=5)
def part_type_sprite(world: World, ind: Value, sprite: Value, animate: Value, stretch: Value, random: Value) -> None:
    """Draw a type's particles as a sprite. It animates at a frame a step, or with `stretch` once in a lifetime."""
    _change(
        world, ind, sprite=world.catalog.find(Sprite, sprite), animate=truthy(animate), stretch=truthy(stretch),
        random_frame=truthy(random),
    )  # fmt: skip


@builtin(effect="isolated", cost=5)
def part_type_subimage(world: World, ind: Value, subimg: Value) -> None:
    """Set the frame of its sprite that a new particle starts with."""
    _change(world, ind, frame=to_int(subimg))


@builtin(effect="isolated", cost=5)
def part_type_size(
    world: World, ind: Value, size_min: Value, size_max: Value, size_incr: Value, size_wiggle: Value
) -> None:
    """Set the range of a new particle's size, and how that changes."""
    size = _quantity(size_min, size_max, size_incr, size_wiggle)
    _change(world, ind, size_x=size, size_y=size)


@builtin(effect="isolated", cost=5)
def part_type_size_x(
    world: World, ind: Value, size_min_x: Value, size_max_x: Value, size_incr_x: Value, size_wiggle_x: Value
) -> None:
    """Like `part_type_size`, for the width alone."""
    _change(world, ind, size_x=_quantity(size_min_x, size_max_x, size_incr_x, size_wiggle_x))


@builtin(effect="isolated", cost=5)
def part_type_size_y(
    world: World, ind: Value, size_min_y: Value, size_max_y: Value, size_incr_y: Value, size_wiggle_y: Value
) -> None:
    """Like `part_type_size`, for the height alone."""
    _change(world, ind, size_y=_quantity(size_min_y, size_max_y, size_incr_y, size_wiggle_y))


@builtin(effect="isolated", cost=5)
def part_type_scale(world: World, ind: Value, xscale: Value, yscale: Value) -> None:
    """Set the factors that a particle's size is multiplied by."""
    _change(world, ind, scale=(to_real(xscale), to_real(yscale)))


@builtin(effect="isolated", cost=5)
def part_type_speed(
    world: World, ind: Value, speed_min: Value, speed_max: Value, speed_incr: Value, speed_wiggle: Value
) -> None:
    """Set the range of a new particle's speed, and how that changes. It does not fall below 0."""
    _change(world, ind, speed=_quantity(speed_min, speed_max, speed_incr, speed_wiggle))


@builtin(effect="isolated", cost=5)
def part_type_direction(
    world: World, ind: Value, dir_min: Value, dir_max: Value, dir_incr: Value, dir_wiggle: Value
) -> None:
    """Set the range of a new particle's direction, and how that changes."""
    _change(world, ind, direction=_quantity(dir_min, dir_max, dir_incr, dir_wiggle))


@builtin(effect="isolated", cost=5)
def part_type_orientation(
    world: World, ind: Value, ang_min: Value, ang_max: Value, ang_incr: Value, ang_wiggle: Value, ang_relative: Value
) -> None:
    """Set the range of a new particle's angle, how that changes, and whether its direction is added."""
    orientation = _quantity(ang_min, ang_max, ang_incr, ang_wiggle)
    _change(world, ind, orientation=orientation, follows_direction=truthy(ang_relative))


@builtin(effect="isolated", cost=5)
def part_type_gravity(world: World, ind: Value, grav_amount: Value, grav_direction: Value) -> None:
    """Set what is added to a particle's motion in each step."""
    _change(world, ind, gravity=(to_real(grav_amount), to_real(grav_direction)))


@builtin(effect="isolated", cost=5)
def part_type_colour1(world: World, ind: Value, colour1: Value) -> None:
    """Give new particles one colour."""
    _colours(world, ind, "gradient", colour1)


@builtin(effect="isolated", cost=5)
def part_type_colour2(world: World, ind: Value, colour1: Value, colour2: Value) -> None:
    """Make new particles go from one colour to another over their lives."""
    _colours(world, ind, "gradient", colour1, colour2)


@builtin(effect="isolated", cost=5)
def part_type_colour3(world: World, ind: Value, colour1: Value, colour2: Value, colour3: Value) -> None:
    """Make new particles go through three colours over their lives."""
    _colours(world, ind, "gradient", colour1, colour2, colour3)


@builtin(effect="isolated", cost=5)
def part_type_colour_mix(world: World, ind: Value, colour1: Value, colour2: Value) -> None:
    """Give each new particle a random blend of two colours."""
    _colours(world, ind, "mix", colour1, colour2)


@builtin(effect="isolated", cost=5)
def part_type_colour_rgb(
    world: World, ind: Value, rmin: Value, rmax: Value, gmin: Value, gmax: Value, bmin: Value, bmax: Value
) -> None:
    """Give each new particle a colour with a random red, green and blue."""
    _change(world, ind, colour_mode="rgb", colours=tuple(map(to_int, (rmin, rmax, gmin, gmax, bmin, bmax))))


@builtin(effect="isolated", cost=5)
def part_type_colour_hsv(
    world: World, ind: Value, hmin: Value, hmax: Value, smin: Value, smax: Value, vmin: Value, vmax: Value
) -> None:
    """Give each new particle a colour with a random hue, saturation and value."""
    _change(world, ind, colour_mode="hsv", colours=tuple(map(to_int, (hmin, hmax, smin, smax, vmin, vmax))))


@builtin(effect="isolated", cost=5)
def part_type_alpha1(world: World, ind: Value, alpha1: Value) -> None:
    """Give a type's particles one alpha."""
    part_type_alpha3(world, ind, alpha1, alpha1, alpha1)


@builtin(effect="isolated", cost=5)
def part_type_alpha2(world: World, ind: Value, alpha1: Value, alpha2: Value) -> None:
    """Make a type's particles go from one alpha to another over their lives."""
    part_type_alpha3(world, ind, alpha1, (to_real(alpha1) + to_real(alpha2)) / 2, alpha2)


@builtin(effect="isolated", cost=5)
def part_type_alpha3(world: World, ind: Value, alpha1: Value, alpha2: Value, alpha3: Value) -> None:
    """Make a type's particles go through three alphas over their lives."""
    _change(world, ind, alphas=(to_real(alpha1), to_real(alpha2), to_real(alpha3)))


@builtin(effect="isolated", cost=5)
def part_type_blend(world: World, ind: Value, additive: Value) -> None:
    """Set whether new particles are drawn with `bm_add`."""
    _change(world, ind, additive=truthy(additive))


@builtin(cost=5)
def part_type_life(world: World, ind: Value, life_min: Value, life_max: Value) -> None:
    """Set the range of a new particle's lifetime, in steps."""
    _change(world, ind, life=(float(to_int(life_min)), float(to_int(life_max))))


@builtin(cost=5)
def part_type_step(world: World, ind: Value, step_number: Value, step_type: Value) -> None:
    """Make a type's particles spawn others in each step. A negative number is one chance in so many."""
    if kind := type_at(world, ind):
        kind.change(step_number=to_int(step_number))
        kind.step_type = world.part(Particles).find_type(step_type)


@builtin(cost=5)
def part_type_death(world: World, ind: Value, death_number: Value, death_type: Value) -> None:
    """Make a type's particles spawn others when they die. A negative number is one chance in so many."""
    if kind := type_at(world, ind):
        kind.change(death_number=to_int(death_number))
        kind.death_type = world.part(Particles).find_type(death_type)
