"""The particle editor's systems."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from gmlike.assets import Sprite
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
from gmlike.formats.projects.common import OPAQUE_WHITE, colour_and_alpha
from gmlike.formats.projects.yy.records import Record, parse
from gmlike.formats.projects.yy.resources import Resource, Resources

T = TypeVar("T")


def read_particle_system(resources: Resources, sprites: Sequence[Sprite], resource: Resource) -> ParticleSystem:
    """A particle system. One whose file is missing has only its name."""
    record = resource.record
    if not record.data:
        return ParticleSystem(**resource.base_fields)
    origin = record.number("xorigin"), record.number("yorigin")
    return ParticleSystem(
        **resource.base_fields,
        emitters=tuple(_emitter(resources, sprites, each, origin) for each in record.records("emitters")),
        origin=origin,
        old_to_new=not record.integer("drawOrder"),
        global_space=record.flag("globalSpaceParticles"),
    )


def _one_of(names: Sequence[T], record: Record, key: str) -> T:
    if not 0 <= (number := record.integer(key)) < len(names):
        raise record.damaged(f'"{key}" must be from 0 to {len(names) - 1}, not {number}')
    return names[number]


def _wait(record: Record, name: str) -> Wait:
    return Wait(record.number(f"{name}Min"), record.number(f"{name}Max"), _one_of(TIME_UNITS, record, f"{name}Units"))


def _preset(resources: Resources, record: Record, key: str) -> Record | None:
    """An emitter of the project's library, which has a file of its own."""
    if (name := record.reference(key)) is None:
        return None
    files = resources.files
    if file := files.find(f"particlelib/{name}/{name}.yy"):
        return parse(files.text(file), str(file))
    files.notice(record.place, f"the particle preset '{name}' is not in the project, so it is left out")
    return None


def _emitter(resources: Resources, sprites: Sequence[Sprite], record: Record, origin: tuple[float, float]) -> Emitter:
    x, y = record.number("regionX") - origin[0], record.number("regionY") - origin[1]
    across, down = record.number("regionW") / 2, record.number("regionH") / 2
    return Emitter(
        name=record.name,
        enabled=record.flag("enabled", default=True),
        mode=_one_of(MODES, record, "mode"),
        number=record.number("emitCount"),
        relative=record.flag("emitRelative"),
        region=(x - across, x + across, y - down, y + down),
        shape=_one_of(REGION_SHAPES, record, "shape"),
        distribution=_one_of(DISTRIBUTIONS, record, "distribution"),
        delay=_wait(record, "emitDelay"),
        interval=_wait(record, "emitInterval"),
        particle=_type(resources, sprites, _preset(resources, record, "linkedEmitter") or record, 0),
    )


def _quantity(record: Record, name: str, axis: str = "", start: float = 0) -> Quantity:
    defaults = {"Min": start, "Max": start, "Increase": 0, "Wiggle": 0}
    return Quantity(*(record.number(name + part + axis, name + part, default=it) for part, it in defaults.items()))


def _spawned(resources: Resources, sprites: Sequence[Sprite], record: Record, depth: int) -> dict[str, Any]:
    """What a type spawns."""
    fields: dict[str, Any] = {}
    for name, key in (("step", "spawnOnUpdate"), ("death", "spawnOnDeath")):
        fields[f"{name}_number"] = record.integer(f"{key}Count")
        preset = _preset(resources, record, f"{key}Id")
        if preset and depth < MAX_SPAWN_DEPTH:
            fields[f"{name}_type"] = _type(resources, sprites, preset, depth + 1)
        elif preset:
            problem = f"particles spawn others more than {MAX_SPAWN_DEPTH} deep, and the deeper ones are left out"
            resources.files.notice(record.place, problem)
        elif own := record.text(f"{key}GMPreset"):
            problem = f"{record.name} spawns the editor's own preset {own}, which is not in the project and is left out"
            resources.files.notice(record.place, problem)
    return fields


def _type(resources: Resources, sprites: Sequence[Sprite], record: Record, depth: int) -> ParticleType:
    sprite, texture = resources.resolve("GMSprite", record, "spriteId"), record.integer("texture")
    start, middle, end = (
        colour_and_alpha(record.integer(f"{stage}Colour", default=OPAQUE_WHITE)) for stage in ("start", "mid", "end")
    )
    return ParticleType(
        shape=SHAPES[texture] if 0 <= texture < len(SHAPES) else None,
        sprite=sprites[sprite.index] if sprite else None,
        frame=record.number("headPosition"),
        animate=record.flag("spriteAnimate"),
        stretch=record.flag("spriteStretch"),
        random_frame=record.flag("spriteRandom"),
        size_x=_quantity(record, "size", "X", start=1),
        size_y=_quantity(record, "size", "Y", start=1),
        scale=(record.number("scaleX", default=1), record.number("scaleY", default=1)),
        life=(record.number("lifetimeMin", default=100), record.number("lifetimeMax", default=100)),
        speed=_quantity(record, "speed"),
        direction=_quantity(record, "direction"),
        orientation=_quantity(record, "orientation"),
        follows_direction=record.flag("orientationRelative"),
        gravity=(record.number("gravityForce"), record.number("gravityDirection", default=270)),
        colours=(start[0], middle[0], end[0]),
        alphas=(start[1], middle[1], end[1]),
        additive=record.flag("additiveBlend"),
        **_spawned(resources, sprites, record, depth),
    )
