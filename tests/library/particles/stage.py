"""Reading what particles draw."""

from typing import NamedTuple

from gmlike.painting.painter import Painter
from gmlike.painting.particles import ParticleQuads
from gmlike.painting.quads import unpacked
from tests.library.scenes import Scene, constant


class Drawn(NamedTuple):
    """One particle's quad."""

    corners: list[tuple[float, float]]
    colour: int
    alpha: int
    is_additive: bool

    @property
    def centre(self):
        (left, top), _, (right, bottom), _ = self.corners
        return round((left + right) / 2, 3), round((top + bottom) / 2, 3)

    @property
    def size(self):
        (left, top), _, (right, bottom), _ = self.corners
        return round(right - left, 3), round(bottom - top, 3)


def quads_of(world, commands):
    builder = ParticleQuads(Painter(world).pictures)
    return [
        Drawn([quad[at : at + 2] for at in (0, 5, 10, 15)], quad[4] & 0xFFFFFF, quad[4] >> 24, is_additive)
        for command in commands
        for (_, data), is_additive in builder.chunks(command)
        for quad in unpacked(data)
    ]


def drawn(world):
    """The particles that are drawn with the room, bottom first."""
    ranked = sorted(world.hooks.particles.drawn_in_room(), key=lambda pair: pair[0])
    return quads_of(world, [command for _, command in ranked])


class Stage(Scene):
    """`ps` is a system, and `pt` a type of white squares, whose quads are 64 pixels wide."""

    def __init__(self, **profile):
        super().__init__(**profile)
        self.ps, self.pt = self.part_system_create(), self.new_type()

    def new_type(self, **settings):
        self.part_type_shape(kind := self.part_type_create(), constant("pt_shape_square"))
        self.set(kind, **settings)
        return kind

    def set(self, kind=None, /, **settings):
        for name, values in settings.items():
            getattr(self, f"part_type_{name}")(self.pt if kind is None else kind, *values)

    def make(self, number=1, x=0, y=0, **settings):
        self.set(**settings)
        self.part_particles_create(self.ps, x, y, self.pt, number)

    def emitter(self, *region):
        emitter = self.part_emitter_create(self.ps)
        if region:
            self.part_emitter_region(self.ps, emitter, *region)
        return emitter

    def count(self):
        return self.part_particles_count(self.ps)

    def drawn(self):
        return drawn(self.world)

    def centres(self):
        return [each.centre for each in self.drawn()]

    def follow(self, read, steps):
        """What `read` gives after each of some steps."""
        return [self.world.step() or read() for _ in range(steps)]
