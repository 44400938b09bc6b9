"""Particle system assets, and the structs that describe them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from gmlike.assets import ParticleSystem, Sprite
from gmlike.assets.particles import (
    DISTRIBUTIONS,
    MODES,
    REGION_SHAPES,
    SHAPES,
    TIME_UNITS,
    Emitter,
    ParticleType,
    Quantity,
)
from gmlike.assets.rooms import WHITE
from gmlike.engine.particles.state import Particles
from gmlike.engine.particles.systems import LiveEmitter, LiveType
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.accessors import colour, struct_of
from gmlike.library.particles.emitters import wait_of
from gmlike.library.particles.finding import named, system_at
from gmlike.library.registry import builtin
from gmlike.values import Handle, Struct, Value, describe, python_name, to_int, to_real, to_text, truthy
from gmlike.values.work import spend

T = TypeVar("T")

_PARTS = ("min", "max", "incr", "wiggle")
# The start of each quantity's keys.
_QUANTITIES = {"size_x": "size_x", "size_y": "size_y", "speed": "speed_", "direction": "dir_", "orientation": "ang_"}
_FLAGS = {
    "animate": "animate", "stretch": "stretch", "random_frame": "random", "follows_direction": "ang_relative",
    "additive": "additive",
}  # fmt: skip
_TUPLES = {
    "scale": ("xscale", "yscale"), "life": ("life_min", "life_max"), "gravity": ("grav_amount", "grav_dir"),
    "alphas": ("alpha1", "alpha2", "alpha3"),
}  # fmt: skip
_COLOURS = ("color1", "color2", "color3")
_REGION = ("xmin", "xmax", "ymin", "ymax")
_EMITTER_COST = 50


class AddedAssets:
    """The types that `particle_add` made, by the index of the asset that owns them."""

    def __init__(self, world: World) -> None:
        self.types: dict[int | None, list[LiveType]] = {}


def _handle(world: World, kind: LiveType | None) -> Value:
    if kind is None or kind.is_destroyed:
        return -1.0
    if kind.handle is None:
        kind.handle = world.part(Particles).asset_types.add(kind)
    return kind.handle


def _type_info(world: World, kind: LiveType | None) -> Struct | None:
    if kind is None or kind.is_destroyed:
        return None
    it = kind.settings
    info: dict[str, Value] = {
        "ind": _handle(world, kind), "sprite": world.catalog.find(Sprite, it.sprite) or -1, "frame": it.frame,
        "shape": SHAPES.index(it.shape) if it.shape else -1,
        "step_type": _handle(world, kind.step_type), "step_number": it.step_number,
        "death_type": _handle(world, kind.death_type), "death_number": it.death_number,
    }  # fmt: skip
    info |= {key: getattr(it, name) for name, key in _FLAGS.items()}
    for name, start in _QUANTITIES.items():
        info |= {start + part: value for part, value in zip(_PARTS, getattr(it, name), strict=True)}
    for name, keys in _TUPLES.items():
        info.update(zip(keys, getattr(it, name), strict=True))
    info.update(zip(_COLOURS, (*it.colours, WHITE, WHITE), strict=False))
    return struct_of(world, **info)


def _emitter_info(world: World, number: int, emitter: LiveEmitter) -> Struct:
    spend(1, _EMITTER_COST)
    it = emitter.settings
    info: dict[str, Value] = dict(zip(_REGION, it.region, strict=True))
    for name, (low, high, unit) in (("delay", it.delay), ("interval", it.interval)):
        info |= {f"{name}_min": low, f"{name}_max": high, f"{name}_unit": TIME_UNITS.index(unit)}
    return struct_of(
        world, ind=Handle("particle_emitter", number), name=it.name, mode=MODES.index(it.mode), enabled=it.enabled,
        number=it.number, relative=it.relative, distribution=DISTRIBUTIONS.index(it.distribution),
        shape=REGION_SHAPES.index(it.shape), parttype=_type_info(world, emitter.kind), **info,
    )  # fmt: skip


@builtin(effect="reads")
def particle_exists(world: World, ind: Value) -> bool:
    """Whether a value is a particle system asset."""
    return world.catalog.find(ParticleSystem, ind) is not None


@builtin
def part_system_get_info(world: World, partsys: Value) -> Struct | None:
    """A struct with a system's settings, and those of its emitters and their types; undefined if it is gone."""
    if (it := system_at(world, partsys)) is None:
        return None
    return struct_of(
        world, name=it.name, xorigin=it.origin[0], yorigin=it.origin[1], xdraw=it.x, ydraw=it.y, angle=it.angle,
        color=it.colour, global_space=it.global_space, oldtonew=it.old_to_new,
        emitters=[_emitter_info(world, *entry) for entry in sorted(it.emitters.items.items(), reverse=True)],
    )  # fmt: skip


@builtin
def particle_get_info(world: World, partsys: Value) -> Value:
    """Like `part_system_get_info`, for a particle system asset too."""
    particles = world.part(Particles)
    if isinstance(partsys, Handle) and partsys.kind == particles.systems.kind:
        return part_system_get_info(world, partsys)
    template = particles.template(it := world.catalog.get(ParticleSystem, partsys))
    # In stored traces, the first emitter's type has the next of the game's own numbers.
    if template and (first := template[0].kind) and first.handle is None and not first.is_destroyed:
        first.handle = particles.types.add(first)
    return struct_of(
        world, name=it.name, xorigin=it.origin[0], yorigin=it.origin[1], xdraw=0, ydraw=0, angle=0, color=WHITE,
        global_space=it.global_space, oldtonew=it.old_to_new,
        emitters=[_emitter_info(world, *entry) for entry in enumerate(template)],
    )  # fmt: skip


class _Info:
    """Reads a struct whose entries are all optional."""

    def __init__(self, struct: Value, what: str) -> None:
        if not isinstance(struct, Struct):
            raise GameError(f"particle_add needs a struct for {what}, not {describe(struct)}")
        self._struct, self._what = struct, what

    def get(self, key: str, default: T, convert: Callable[[Value], T]) -> T:
        if (value := getattr(self._struct, python_name(key), None)) is None:
            return default
        try:
            return convert(value)
        except ArgumentError as error:
            raise GameError(
                f"particle_add needs {error.need} for {self._what}'s {key}, not {describe(value)}"
            ) from None

    def raw(self, key: str, default: Value = None) -> Value:
        return self.get(key, default, lambda value: value)

    def reals(self, keys: tuple[str, ...], defaults: tuple[float, ...]) -> Any:
        return tuple(self.get(key, default, to_real) for key, default in zip(keys, defaults, strict=True))


def _read_type(world: World, struct: Value) -> LiveType:
    info, plain, find = _Info(struct, "a particle type"), ParticleType(), world.part(Particles).find_type
    values: dict[str, Any] = {name: info.get(key, getattr(plain, name), truthy) for name, key in _FLAGS.items()}
    values |= {name: info.reals(keys, getattr(plain, name)) for name, keys in _TUPLES.items()}
    for name, start in _QUANTITIES.items():
        values[name] = Quantity(*info.reals(tuple(start + part for part in _PARTS), getattr(plain, name)))
    settings = ParticleType(
        shape=named(SHAPES, info.get("shape", 0, to_int), None), sprite=world.catalog.find(Sprite, info.raw("sprite")),
        frame=info.get("frame", 0.0, to_real),
        colours=tuple(colour(world, info.get(key, WHITE, to_int)) for key in _COLOURS),
        step_number=info.get("step_number", 0, to_int), death_number=info.get("death_number", 0, to_int), **values,
    )  # fmt: skip
    return LiveType(settings, find(info.raw("step_type")), find(info.raw("death_type")))


def _read_emitter(world: World, struct: Value, owned: list[LiveType]) -> LiveEmitter:
    spend(1, _EMITTER_COST)
    info, plain = _Info(struct, "an emitter"), Emitter()
    delay, interval = (
        wait_of(*info.reals((f"{name}_min", f"{name}_max", f"{name}_unit"), (0, 0, 1)))
        for name in ("delay", "interval")
    )
    settings = Emitter(
        name=info.get("name", "", to_text), enabled=info.get("enabled", True, truthy),
        mode=named(MODES, info.get("mode", 0, to_int), "stream"), number=info.get("number", 0.0, to_real),
        relative=info.get("relative", False, truthy), region=info.reals(_REGION, plain.region),
        shape=named(REGION_SHAPES, info.get("shape", 0, to_int), "rectangle"),
        distribution=named(DISTRIBUTIONS, info.get("distribution", 0, to_int), "linear"),
        delay=delay, interval=interval,
    )  # fmt: skip
    given = info.raw("parttype")
    if given is None or isinstance(given, (Handle, float, int)):
        return LiveEmitter(settings, world.part(Particles).find_type(given))
    owned.append(_read_type(world, given))
    return LiveEmitter(settings, owned[-1])


@builtin
def particle_add(world: World, info: Struct) -> ParticleSystem:
    """Make a particle system asset from a struct like those of `particle_get_info`. Every entry is optional."""
    system, owned = _Info(info, "a particle system"), list[LiveType]()
    # The manual lets 0 stand for no emitters.
    if not isinstance(structs := system.raw("emitters") or [], list):
        raise GameError(f"particle_add needs an array for a particle system's emitters, not {describe(structs)}")
    emitters = [_read_emitter(world, struct, owned) for struct in structs]
    asset = ParticleSystem(
        emitters=(), origin=system.reals(("xorigin", "yorigin"), (0.0, 0.0)),
        old_to_new=system.get("oldtonew", True, truthy), global_space=system.get("global_space", False, truthy),
    )  # fmt: skip
    asset = world.catalog.put(asset)
    # Its emitters are kept only in their live form, since they may use the game's own types.
    world.part(Particles).template(asset).extend(emitters)
    world.part(AddedAssets).types[asset.index] = owned
    return asset


@builtin
def particle_delete(world: World, ind: Value) -> None:
    """Delete a particle system asset, and the types that `particle_add` made for it."""
    world.catalog.remove(asset := world.catalog.get(ParticleSystem, ind))
    for kind in world.part(AddedAssets).types.pop(asset.index, ()):
        world.part(Particles).destroy_type(kind)
