"""The `particle_systems` of a room file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets.particles import (
    DISTRIBUTIONS,
    MAX_SPAWN_DEPTH,
    MODES,
    REGION_SHAPES,
    SHAPES,
    TIME_UNITS,
    Emitter,
    ParticleSystem,
    ParticleType,
    Quantity,
    Wait,
)
from gmlike.formats.room_files.fields import (
    COLOUR,
    FINITE,
    SPRITE,
    Codec,
    Schema,
    asset_schema,
    choice,
    list_of,
    number,
    tuple_of,
)

if TYPE_CHECKING:
    from gmlike.formats.room_files.names import Names
    from gmlike.formats.room_files.nodes import Node


def _read_shape(node: Node, names: Names) -> str | None:
    return None if (shape := node.choice((*SHAPES, "none"))) == "none" else shape


def _read_type(node: Node, names: Names) -> ParticleType:
    if node.path.count("step_type") + node.path.count("death_type") > MAX_SPAWN_DEPTH:
        raise node.error(f"particle types may be nested {MAX_SPAWN_DEPTH} deep, and no more")
    return _TYPE.read(node, names)


_PAIR = tuple_of("[x, y]", FINITE, FINITE)
_FOUR = tuple_of("[min, max] or [min, max, increase, wiggle]", *[FINITE] * 4, defaults=(0.0, 0.0))
_QUANTITY = Codec(lambda node, names: Quantity(*_FOUR.read(node, names)), _FOUR.write)
_TIME = tuple_of("[min, max] or [min, max, unit]", FINITE, FINITE, choice(TIME_UNITS), defaults=("frames",))
_WAIT = Codec(lambda node, names: Wait(*_TIME.read(node, names)), _TIME.write)
_NESTED_TYPE = Codec(_read_type, lambda kind, context: _TYPE.write(kind, context))
_TYPE: Schema[ParticleType] = Schema(
    ParticleType,
    {
        "shape": Codec(_read_shape, lambda shape, _: shape or "none"),
        "sprite": SPRITE,
        **dict.fromkeys(("size_x", "size_y", "speed", "direction", "orientation"), _QUANTITY),
        "scale": _PAIR,
        "life": tuple_of("[min, max]", FINITE, FINITE),
        "gravity": tuple_of("[amount, direction]", FINITE, FINITE),
        "colours": list_of(COLOUR, "a list of one to three colours", range(1, 4)),
        "alphas": tuple_of("[at birth, halfway, at death]", *[number(0, 1)] * 3),
        "step_type": _NESTED_TYPE,
        "death_type": _NESTED_TYPE,
    },
)
_EMITTER = Schema(
    Emitter,
    {
        "mode": choice(MODES),
        "region": tuple_of("[xmin, xmax, ymin, ymax]", *[FINITE] * 4),
        "shape": choice(REGION_SHAPES),
        "distribution": choice(DISTRIBUTIONS),
        "delay": _WAIT,
        "interval": _WAIT,
        "particle": _NESTED_TYPE,
    },
)
PARTICLE_SYSTEM = asset_schema(
    ParticleSystem, {"emitters": list_of(_EMITTER.codec, "a list of tables"), "origin": _PAIR}
)
