"""Drawing surfaces, and copying one onto another."""

from __future__ import annotations

from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import RepeatedSurface, SurfacePart
from gmlike.engine.drawing.render_state import COPYING
from gmlike.engine.drawing.targets import Surfaces
from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.library.surfaces.management import surface_get_height, surface_get_width
from gmlike.values import Value

_draws = builtin(effect="isolated")


def _size(world: World, surface: Value) -> tuple[int, int]:
    return surface_get_width(world, surface), surface_get_height(world, surface)


@_draws
def draw_surface_general(
    world: World, surface: Value, left: float, top: float, w: float, h: float, x: float, y: float,
    xscale: float, yscale: float, rot: float, c1: int, c2: int, c3: int, c4: int, alpha: float,
) -> None:  # fmt: skip
    """Draw part of a surface with a scale, rotation and alpha, and a tint for each corner."""
    if contents := world.part(Surfaces).source(surface):
        part = SurfacePart(contents, 0, left, top, w, h, x, y, xscale, yscale, rot, (c1, c2, c3, c4), alpha)
        world.canvas.add(part)


@_draws
def draw_surface_ext(
    world: World, surface: Value, x: float, y: float, xscale: float, yscale: float, rot: float, col: int, alpha: float
) -> None:
    """Draw a surface with a scale, rotation, tint and alpha."""
    width, height = _size(world, surface)
    draw_surface_general(world, surface, 0, 0, width, height, x, y, xscale, yscale, rot, col, col, col, col, alpha)


@_draws
def draw_surface(world: World, surface: Value, x: float, y: float) -> None:
    """Draw a surface with its top-left corner at a position."""
    draw_surface_ext(world, surface, x, y, 1, 1, 0, WHITE, world.canvas.alpha)


@_draws
def draw_surface_part_ext(
    world: World, surface: Value, left: float, top: float, w: float, h: float, x: float, y: float,
    xscale: float, yscale: float, col: int, alpha: float,
) -> None:  # fmt: skip
    """Draw part of a surface with a scale, tint and alpha."""
    draw_surface_general(world, surface, left, top, w, h, x, y, xscale, yscale, 0, col, col, col, col, alpha)


@_draws
def draw_surface_part(
    world: World, surface: Value, left: float, top: float, w: float, h: float, x: float, y: float
) -> None:
    """Draw part of a surface."""
    draw_surface_part_ext(world, surface, left, top, w, h, x, y, 1, 1, WHITE, world.canvas.alpha)


@_draws
def draw_surface_stretched_ext(
    world: World, surface: Value, x: float, y: float, w: float, h: float, col: int, alpha: float
) -> None:
    """Draw a surface so that it fills a rectangle, with a tint and alpha."""
    width, height = _size(world, surface)
    draw_surface_ext(world, surface, x, y, w / width, h / height, 0, col, alpha)


@_draws
def draw_surface_stretched(world: World, surface: Value, x: float, y: float, w: float, h: float) -> None:
    """Draw a surface so that it fills a rectangle."""
    draw_surface_stretched_ext(world, surface, x, y, w, h, WHITE, world.canvas.alpha)


@_draws
def draw_surface_tiled_ext(
    world: World, surface: Value, x: float, y: float, xscale: float, yscale: float, col: int, alpha: float
) -> None:
    """Repeat a surface over the whole view, with a scale, tint and alpha."""
    if contents := world.part(Surfaces).source(surface):
        world.canvas.add(RepeatedSurface(contents, 0, x, y, xscale, yscale, col, alpha))


@_draws
def draw_surface_tiled(world: World, surface: Value, x: float, y: float) -> None:
    """Repeat a surface over the whole view."""
    draw_surface_tiled_ext(world, surface, x, y, 1, 1, WHITE, world.canvas.alpha)


@builtin
def surface_copy_part(
    world: World, destination: Value, x: int, y: int, source: Value, xs: int, ys: int, ws: int, hs: int
) -> None:
    """Replace part of a surface with part of another, alpha included."""
    surfaces = world.part(Surfaces)
    if (target := surfaces.find(destination)) and (original := surfaces.find(source)):
        if original is target:
            target.note_lack("what a GPU makes of copying a surface onto itself")
            return
        contents, size = original.contents, original.size
        is_alike = (target.size, target.format) == (size, original.format)
        if (x, y, xs, ys, ws, hs) == (0, 0, 0, 0, *size) and is_alike:
            # Nothing of the old picture is left, so its history can go.
            target.clear()
            target.contents = contents
        else:
            part = SurfacePart(contents, 0, xs, ys, ws, hs, x, y, 1, 1, 0, (WHITE,) * 4, 1)
            surfaces.histories.count(target.add(part, COPYING))
        surfaces.room.note_written(target)


@builtin
def surface_copy(world: World, destination: Value, x: int, y: int, source: Value) -> None:
    """Replace part of a surface with the whole of another, alpha included."""
    surface_copy_part(world, destination, x, y, source, 0, 0, *_size(world, source))
