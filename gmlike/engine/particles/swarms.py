"""A system's particles as one array, and a step of their lives.

Only +, -, *, /, remainders and square roots are used, each in a call of its own, so every machine gets the same bits.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gmlike.assets.particles import ParticleType
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.particles import angles
from gmlike.engine.particles.births import Field, Row

Numbers: TypeAlias = NDArray[np.float64]

# For each wiggle, its period in steps and a multiplier that keeps it out of step with the others.
SIZE_WIGGLE, ANGLE_WIGGLE, _DIRECTION_WIGGLE, _SPEED_WIGGLE = (16, 1), (16, 2), (24, 3), (20, 4)


@not_game_state
class Swarm:
    """Particles, oldest first. `fields` has a row for each `Field`.

    It never changes, so snapshots and draw commands share it.
    """

    __slots__ = ("fields",)

    def __init__(self, fields: Numbers) -> None:
        fields.flags.writeable = False
        self.fields = fields

    def __len__(self) -> int:
        return int(self.fields.shape[1])

    def rows(self) -> list[Row]:
        """The particles as lists."""
        return list(self.fields.T.tolist())

    def with_types(self, slots: Sequence[int]) -> Swarm:
        """With each type's position replaced by its entry in `slots`. The particles of a type with -1 are removed."""
        new = np.array(slots)[self.fields[Field.TYPE].astype(np.intp)]
        fields = self.fields.compress(new >= 0, axis=1)
        fields[Field.TYPE] = new[new >= 0]
        return Swarm(fields)

    def used_types(self) -> list[int]:
        """The positions of the types that have particles, in order."""
        return list(np.flatnonzero(np.bincount(self.fields[Field.TYPE].astype(np.intp))).tolist())

    def split(self, lane: float) -> tuple[Swarm, Swarm]:
        """The particles in a lane, and the rest."""
        inside = self.fields[Field.LANE] == lane
        return Swarm(self.fields.compress(inside, axis=1)), Swarm(self.fields.compress(~inside, axis=1))

    def parents(self, at_step: Sequence[bool], at_death: Sequence[bool]) -> list[Row]:
        """The TYPE, LANE, AGE, LIFE, X and Y of those that spawn in the next step, given which types do."""
        fields = self.fields
        slots, dies = fields[Field.TYPE].astype(np.intp), fields[Field.AGE] + 1 >= fields[Field.LIFE]
        spawns = np.where(dies, np.array(at_death)[slots], np.array(at_step)[slots])
        return list(fields[: Field.Y + 1, spawns].T.tolist())

    def after_step(self, types: Sequence[ParticleType]) -> Swarm:
        """The survivors, one step later."""
        lives = self.fields[Field.AGE] + 1 < self.fields[Field.LIFE]
        fields = self.fields.copy() if lives.all() else self.fields.compress(lives, axis=1)
        fields[Field.AGE] += 1
        with np.errstate(all="ignore"):
            _move(fields, types)
        return Swarm(fields)


def joined(swarm: Swarm | None, rows: Sequence[Row]) -> Swarm:
    """A swarm with more particles."""
    added = np.array(rows, np.float64).reshape(-1, len(Field)).T
    return Swarm(np.concatenate((swarm.fields, added), axis=1) if swarm else added.copy())


class PerType:
    """Turns a value for each type into one for each particle."""

    def __init__(self, fields: Numbers) -> None:
        self._types = fields[Field.TYPE]

    @functools.cached_property
    def slots(self) -> NDArray[np.intp]:
        """The position of each particle's type."""
        return np.asarray(self._types, np.intp)

    def __call__(self, values: Sequence[float]) -> Any:
        """An array, or a single number if all types agree."""
        return values[0] if values.count(values[0]) == len(values) else np.array(values)[self.slots]


@functools.cache
def _table() -> Numbers:
    return np.array(angles.table()).T.copy()


def unit_vectors(degrees: Numbers) -> tuple[Numbers, Numbers]:
    """`angles.unit_vector` for an array."""
    steps = degrees * angles.STEPS_PER_DEGREE
    nearest = np.rint(steps)
    rest = (steps - nearest) * angles.RADIANS_PER_STEP
    cos, sin = _table().take(nearest.astype(np.int64) % angles.STEPS, axis=1)
    shrink = 1 - rest * rest / 2
    return cos * shrink - sin * rest, sin * shrink + cos * rest


def turned(cos: Numbers, sin: Numbers, by_cos: Numbers, by_sin: Numbers) -> tuple[Numbers, Numbers]:
    """The sum of two directions."""
    return cos * by_cos - sin * by_sin, sin * by_cos + cos * by_sin


def wiggle(fields: Numbers, rhythm: tuple[int, int]) -> Numbers:
    """For each particle, a number that goes steadily from -1 to 1 and back."""
    period, multiplier = rhythm
    laps = (fields[Field.AGE] + multiplier * fields[Field.PHASE]) / period
    wave: Numbers = 4 * np.abs(laps - np.rint(laps)) - 1
    return wave


def _move(fields: Numbers, types: Sequence[ParticleType]) -> None:
    each = PerType(fields)
    growth = (
        (Field.SIZE_X, [kind.size_x.increase for kind in types]),
        (Field.SIZE_Y, [kind.size_y.increase for kind in types]),
        (Field.SPEED, [kind.speed.increase for kind in types]),
        (Field.ANGLE, [kind.orientation.increase for kind in types]),
    )
    for field, increases in growth:
        if any(increases):
            fields[field] += each(increases)
    for never_negative in (fields[Field.SPEED], fields[Field.SIZE_X : Field.SIZE_Y + 1]):
        np.maximum(never_negative, 0, out=never_negative)
    if any(kind.direction.increase for kind in types):
        by_cos, by_sin = zip(*(angles.unit_vector(kind.direction.increase) for kind in types), strict=True)
        fields[Field.COS], fields[Field.SIN] = turned(fields[Field.COS], fields[Field.SIN], each(by_cos), each(by_sin))
    if any(kind.gravity[0] for kind in types):
        _pull(fields, types, each)
    speed, cos, sin = fields[Field.SPEED], fields[Field.COS], fields[Field.SIN]
    if any(amounts := [kind.speed.wiggle for kind in types]):
        speed = speed + wiggle(fields, _SPEED_WIGGLE) * each(amounts)
    if any(amounts := [kind.direction.wiggle for kind in types]):
        cos, sin = turned(cos, sin, *unit_vectors(wiggle(fields, _DIRECTION_WIGGLE) * each(amounts)))
    fields[Field.X] += speed * cos
    fields[Field.Y] -= speed * sin


def _pull(fields: Numbers, types: Sequence[ParticleType], each: PerType) -> None:
    """Add gravity to the motion. If that comes to nothing, the direction is 0."""
    pulls = [[kind.gravity[0] * part for part in angles.unit_vector(kind.gravity[1])] for kind in types]
    across = fields[Field.SPEED] * fields[Field.COS] + each([pull[0] for pull in pulls])
    up = fields[Field.SPEED] * fields[Field.SIN] + each([pull[1] for pull in pulls])
    speed = np.sqrt(across * across + up * up)
    motion = speed, np.where(speed, across / speed, 1), np.where(speed, up / speed, 0)
    np.copyto(fields[Field.SPEED : Field.SIN + 1], motion, where=each([kind.gravity[0] != 0 for kind in types]))
