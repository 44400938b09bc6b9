"""Particle types, emitters and systems in a running game."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from gmlike import exact_maths
from gmlike.assets import Sprite
from gmlike.assets.particles import Emitter, ParticleType
from gmlike.assets.rooms import WHITE
from gmlike.engine.particles import births
from gmlike.engine.particles.births import Chance, Field, Row
from gmlike.engine.particles.commands import ParticleBatch
from gmlike.engine.tables.structures import Table
from gmlike.geometry.transforms import Transform, placement
from gmlike.values import Handle
from gmlike.values.colours import tinted
from gmlike.values.work import SCAN, VISIT, spend

if TYPE_CHECKING:
    from gmlike.engine.particles.swarms import Swarm
    from gmlike.engine.scenery.elements import LiveParticles
    from gmlike.engine.scenery.layers import LiveLayer
    from gmlike.engine.world import World

# In one system. A type that spawns itself would otherwise fill the memory.
MAX_PARTICLES = 100_000
# Work, in nominal microseconds: for a new particle, and for updating a system besides its particles.
_BIRTH_COST, _UPDATE_COST = 4, 20
# Sixty sixtieths of a second do not add up to exactly one.
_NO_TIME = 1e-9
# An emitter's lane is its number plus a multiple of this, so that no later emitter with that number shares it.
_LANE_STEP = 2**-32
_UNMOVED = Transform()


@dataclass(eq=False)
class LiveType:
    """A particle type. Changing it affects its particles, apart from what was chosen at their birth."""

    settings: ParticleType = field(default_factory=ParticleType)
    step_type: LiveType | None = None
    death_type: LiveType | None = None
    # None until the game has been given one.
    handle: Handle | None = None
    is_destroyed: bool = False

    @classmethod
    def of(cls, settings: ParticleType) -> LiveType:
        """An asset's type, with those that it spawns."""
        step, death = (cls.of(each) if each else None for each in (settings.step_type, settings.death_type))
        return cls(settings, step, death)

    def change(self, **settings: Any) -> None:
        """Set some of its settings."""
        self.settings = replace(self.settings, **settings)

    def offspring(self, *, at_death: bool) -> tuple[LiveType, int] | None:
        """The type and number that a particle spawns when it dies, or in any other step."""
        kind = self.death_type if at_death else self.step_type
        number = self.settings.death_number if at_death else self.settings.step_number
        return (kind, number) if kind and number and not kind.is_destroyed else None


@dataclass(eq=False)
class LiveEmitter:
    """An emitter, and the type that it streams."""

    settings: Emitter = field(default_factory=Emitter)
    kind: LiveType | None = None
    lane: float = 0
    # What is left of its delay and of its interval.
    delay: float = 0
    interval: float = 0
    # Its particles, while it is disabled.
    paused: list[tuple[LiveType, Row]] = field(default_factory=list)

    def change(self, **settings: Any) -> None:
        """Set some of its settings."""
        self.settings = replace(self.settings, **settings)


class System:
    """Emitters and particles."""

    def __init__(self, world: World, chance: Chance) -> None:
        self.world = world
        self.chance = chance
        self.handle: Handle | None = None
        self.is_destroyed = False
        # Those of the asset that it was made from.
        self.name = ""
        self.origin = (0.0, 0.0)
        self.persistent = True
        # The room's element that it belongs to, if any; and the transform of the sequence track, if any.
        self.element: LiveParticles | None = None
        self.outer = _UNMOVED
        self.reset()

    def reset(self) -> None:
        """Remove the emitters and particles, and go back to the default settings."""
        self.emitters: Table[LiveEmitter] = Table("particle_emitter")
        self._emitters_made = 0
        # With neither a layer nor an element, it is drawn at its depth.
        self.layer: LiveLayer | None = None
        self.depth = self.x = self.y = self.angle = 0.0
        self.colour, self.alpha = WHITE, 1.0
        self.old_to_new = self.automatic_update = self.automatic_draw = True
        self.global_space = False
        self.clear()

    def clear(self) -> None:
        """Remove the particles."""
        self._swarm: Swarm | None = None
        # New particles wait here, since adding to an array costs as much for one as for many.
        self._born: list[Row] = []
        self._slots: dict[LiveType, int] = {}
        for emitter in self.emitters.items.values():
            emitter.paused = []

    @property
    def count(self) -> int:
        """How many particles it has."""
        self._drop_destroyed()
        spend(len(self.emitters.items) + len(self._slots), VISIT)
        paused = (kind for emitter in self.emitters.items.values() for kind, _ in emitter.paused)
        return self._active_count + sum(not kind.is_destroyed for kind in paused)

    @property
    def _active_count(self) -> int:
        return len(self._swarm or ()) + len(self._born)

    def add_emitter(self, emitter: LiveEmitter) -> Handle:
        """Add an emitter, and start its timers."""
        handle = self.emitters.add(emitter)
        self._emitters_made += 1
        emitter.lane = handle.number + self._emitters_made * _LANE_STEP
        emitter.interval = births.waiting_time(emitter.settings.interval, self.chance)
        return handle

    def start_emitters(self) -> None:
        """Start every emitter's delay. One in burst mode that has none bursts now."""
        for emitter in self.emitters.items.values():
            emitter.delay = births.waiting_time(emitter.settings.delay, self.chance)
            if emitter.settings.mode == "burst" and emitter.delay <= 0:
                self.burst(emitter.settings, emitter.kind, emitter.settings.number, emitter.lane)

    def enable(self, emitter: LiveEmitter, *, enabled: bool) -> None:
        """Enable or disable an emitter. A disabled one's particles are neither updated nor drawn."""
        if enabled == emitter.settings.enabled:
            return
        emitter.change(enabled=enabled)
        if enabled:
            for kind, row in emitter.paused:
                self._born.append([self._slot(kind), *row[1:]])
            emitter.paused = []
        elif swarm := self._gathered():
            (own, self._swarm), kinds = swarm.split(emitter.lane), list(self._slots)
            emitter.paused = [(kinds[int(row[Field.TYPE])], row) for row in own.rows()]
        spend(self._active_count + len(emitter.paused), 50 * SCAN)

    def lane(self, position: int) -> float:
        """The lane for particles with no emitter of their own: that of an enabled emitter, if there are enough."""
        spend(len(self.emitters.items), 2 * VISIT)
        lanes = sorted(emitter.lane for emitter in self.emitters.items.values() if emitter.settings.enabled)
        return lanes[position] if position < len(lanes) else self.emitters.most + position - len(lanes)

    def transform(self) -> Transform:
        """From the system's own space to the room."""
        x, y, angle, xscale, yscale = self.x, self.y, self.angle, 1.0, 1.0
        if it := self.element:
            x, y, angle, xscale, yscale = x + it.x, y + it.y, angle + it.angle, it.xscale, it.yscale
        own = placement(x, y, xscale, yscale, angle, (0, 0)) if angle else Transform(xscale, 0, 0, yscale, x, y)
        return own if self.outer == _UNMOVED else own.then(self.outer)

    def create(self, kind: LiveType, x: float, y: float, number: int, colour: int | None = None) -> None:
        """Make particles at a point."""
        self._place(kind, [(x, y)] * self._allowed(number), self.lane(0), colour)

    def burst(
        self, emitter: Emitter, kind: LiveType | None, number: float, lane: float, x: float = 0, y: float = 0
    ) -> None:
        """Make particles in an emitter's region, moved by `x` and `y`."""
        if number and emitter.enabled and kind and not kind.is_destroyed:
            count = self._allowed(births.burst_size(emitter, number, self.chance))
            points = (births.point_in(emitter, self.chance) for _ in range(count))
            self._place(kind, [(x + across, y + down) for across, down in points], lane)

    def _allowed(self, count: int) -> int:
        if count + self._active_count > MAX_PARTICLES:
            # A window may or may not have done this already.
            self._drop_destroyed()
        if count > (room := max(MAX_PARTICLES - self._active_count, 0)):
            behaviour = f"A particle system holds at most {MAX_PARTICLES:,} particles, and more are not made."
            self.world.console.stand_in("a full particle system", behaviour)
        spend(count := max(min(count, room), 0), _BIRTH_COST)
        return count

    def _place(self, kind: LiveType, points: list[tuple[float, float]], lane: float, colour: int | None = None) -> None:
        if self.global_space:
            transform = self.transform()
            points = [transform.point(*point) for point in points]
        self._add(kind, points, lane, self._turn(), colour)

    def _turn(self) -> float:
        """How far the system's rotation turns a new particle's direction."""
        if not self.global_space:
            return 0.0
        transform = self.transform()
        return math.degrees(exact_maths.atan2(transform.yx, transform.xx))

    def _add(
        self, kind: LiveType, points: list[tuple[float, float]], lane: float, turn: float, colour: int | None = None
    ) -> None:
        if points:
            settings, slot, chance = kind.settings, self._slot(kind), self.chance
            self._born += [births.new_row(settings, slot, lane, x, y, turn, colour, chance) for x, y in points]

    def _slot(self, kind: LiveType) -> int:
        return self._slots.setdefault(kind, len(self._slots))

    def _gathered(self) -> Swarm | None:
        """All of the active particles. This changes nothing that a game can see, so a window may call it."""
        if self._born:
            from gmlike.engine.particles.swarms import joined

            self._swarm, self._born = joined(self._swarm, self._born), []
        return self._swarm

    def _keep_types(self, kept: list[LiveType]) -> None:
        slots = {kind: slot for slot, kind in enumerate(kept)}
        if len(slots) < len(self._slots) and (swarm := self._gathered()):
            self._swarm = swarm.with_types([slots.get(kind, -1) for kind in self._slots])
        self._slots = slots

    def _drop_destroyed(self) -> None:
        if any(kind.is_destroyed for kind in self._slots):
            self._keep_types([kind for kind in self._slots if not kind.is_destroyed])

    def update(self) -> None:
        """Play one step: particles age, spawn and move, and then emitters stream."""
        self._drop_destroyed()
        if swarm := self._gathered():
            spend(1, _UPDATE_COST + 3 * SCAN * len(swarm) + len(self._slots))
            self._spawn(swarm)
            kinds, before = list(self._slots), self._gathered() or swarm
            self._swarm = before.after_step([kind.settings for kind in kinds])
            if len(self._swarm) < len(before) and (len(kinds) > 1 or not self._swarm):
                self._keep_types([kinds[slot] for slot in self._swarm.used_types()])
        if emitters := self.emitters.items:
            spend(len(emitters), 0.5)
            for emitter in emitters.values():
                if emitter.settings.enabled:
                    self._stream(emitter)

    def _spawn(self, swarm: Swarm) -> None:
        """Make what the particles spawn in this step. The new ones live through it too, so they may spawn in turn."""
        kinds = list(self._slots)
        at_step, at_death = ([bool(kind.offspring(at_death=dies)) for kind in kinds] for dies in (False, True))
        parents = swarm.parents(at_step, at_death) if any(at_step) or any(at_death) else []
        turn = self._turn() if parents else 0.0
        while parents:
            spend(len(parents), 1)
            kinds, first = list(self._slots), len(self._born)
            for slot, lane, age, life, x, y, *_ in parents:
                if offspring := kinds[int(slot)].offspring(at_death=age + 1 >= life):
                    count = self._allowed(births.how_many(offspring[1], self.chance))
                    self._add(offspring[0], [(x, y)] * count, lane, turn)
            parents = self._born[first:]

    def _stream(self, emitter: LiveEmitter) -> None:
        settings = emitter.settings
        if emitter.delay > _NO_TIME:
            emitter.delay -= 1 if settings.delay.unit == "frames" else 1 / self.world.clock.speed
            if emitter.delay > _NO_TIME:
                return
        elif settings.mode == "burst":
            return
        elif emitter.interval or settings.interval.low or settings.interval.high:
            emitter.interval -= 1 if settings.interval.unit == "frames" else 1 / self.world.clock.speed
            if emitter.interval > _NO_TIME:
                return
            emitter.interval = births.waiting_time(settings.interval, self.chance)
        self.burst(settings, emitter.kind, settings.number, emitter.lane)

    def drawn(self, colour: int = WHITE, alpha: float = 1) -> ParticleBatch | None:
        """The command that draws it, with a further tint; None if it has nothing to show."""
        self._drop_destroyed()
        if not (swarm := self._gathered()):
            return None
        types, world = tuple(kind.settings for kind in self._slots), self.world
        if self.element:
            colour, alpha = tinted(colour, self.element.colour), alpha * self.element.alpha
        return ParticleBatch(
            swarm, types, tuple(world.catalog.find(Sprite, kind.sprite) for kind in types),
            _UNMOVED if self.global_space else self.transform(), tinted(colour, self.colour), alpha * self.alpha,
            self.old_to_new, world.rules.particles_are_drawn_by_emitter,
        )  # fmt: skip
