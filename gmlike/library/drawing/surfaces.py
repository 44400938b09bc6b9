"""Drawing and copying one surface onto another. On the screen a surface is not drawn."""

from __future__ import annotations

from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import RepeatedSurface, SurfacePart
from gmlike.engine.drawing.surfaces import COPYING, Contents
from gmlike.engine.world import World
from gmlike.library.decoration.surfaces import (
    SURFACES,
    Surfaces,
    find_surface,
    source_contents,
    surface_get_height,
    surface_get_width,
)
from gmlike.library.registry import builtin
from gmlike.values import Value

_draws = builtin(effect="decorates")


def _to_draw(world: World, surface: Value) -> Contents | None:
    if target := world.part(Canvas).target:
        return None if find_surface(world, surface) is target.surface else source_contents(world, surface)
    SURFACES.warn(world)
    return None


def _size(world: World, surface: Value) -> tuple[int, int]:
    return surface_get_width(world, surface), surface_get_height(world, surface)


@_draws
def draw_surface_general(
    world: World, surface: Value, left: float, top: float, w: float, h: float, x: float, y: float,
    xscale: float, yscale: float, rot: float, c1: int, c2: int, c3: int, c4: int, alpha: float,
) -> None:  # fmt: skip
    """On a surface: draw part of another with a scale, rotation and alpha, and a tint for each corner."""
    if contents := _to_draw(world, surface):
        part = SurfacePart(contents, 0, left, top, w, h, x, y, xscale, yscale, rot, (c1, c2, c3, c4), alpha)
        world.part(Canvas).add(part)


@_draws
def draw_surface_ext(
    world: World, surface: Value, x: float, y: float, xscale: float, yscale: float, rot: float, col: int, alpha: float
) -> None:
    """On a surface: draw another with a scale, rotation, tint and alpha."""
    width, height = _size(world, surface)
    draw_surface_general(world, surface, 0, 0, width, height, x, y, xscale, yscale, rot, col, col, col, col, alpha)


@_draws
def draw_surface(world: World, surface: Value, x: float, y: float) -> None:
    """On a surface: draw another with its top-left corner at a position."""
    draw_surface_ext(world, surface, x, y, 1, 1, 0, WHITE, world.part(Canvas).alpha)


@_draws
def draw_surface_part_ext(
    world: World, surface: Value, left: float, top: float, w: float, h: float, x: float, y: float,
    xscale: float, yscale: float, col: int, alpha: float,
) -> None:  # fmt: skip
    """On a surface: draw part of another with a scale, tint and alpha."""
    draw_surface_general(world, surface, left, top, w, h, x, y, xscale, yscale, 0, col, col, col, col, alpha)


@_draws
def draw_surface_part(
    world: World, surface: Value, left: float, top: float, w: float, h: float, x: float, y: float
) -> None:
    """On a surface: draw part of another."""
    draw_surface_part_ext(world, surface, left, top, w, h, x, y, 1, 1, WHITE, world.part(Canvas).alpha)


@_draws
def draw_surface_stretched_ext(
    world: World, surface: Value, x: float, y: float, w: float, h: float, col: int, alpha: float
) -> None:
    """On a surface: draw another so that it fills a rectangle, with a tint and alpha."""
    width, height = _size(world, surface)
    draw_surface_ext(world, surface, x, y, w / width, h / height, 0, col, alpha)


@_draws
def draw_surface_stretched(world: World, surface: Value, x: float, y: float, w: float, h: float) -> None:
    """On a surface: draw another so that it fills a rectangle."""
    draw_surface_stretched_ext(world, surface, x, y, w, h, WHITE, world.part(Canvas).alpha)


@_draws
def draw_surface_tiled_ext(
    world: World, surface: Value, x: float, y: float, xscale: float, yscale: float, col: int, alpha: float
) -> None:
    """On a surface: repeat another all over it, with a scale, tint and alpha."""
    if contents := _to_draw(world, surface):
        world.part(Canvas).add(RepeatedSurface(contents, 0, x, y, xscale, yscale, col, alpha))


@_draws
def draw_surface_tiled(world: World, surface: Value, x: float, y: float) -> None:
    """On a surface: repeat another all over it."""
    draw_surface_tiled_ext(world, surface, x, y, 1, 1, WHITE, world.part(Canvas).alpha)


@builtin
def surface_copy_part(
    world: World, destination: Value, x: int, y: int, source: Value, xs: int, ys: int, ws: int, hs: int
) -> None:
    """Replace part of a surface with part of another, alpha included."""
    surfaces = world.part(Surfaces)
    if (target := surfaces.table.find(destination)) and (contents := source_contents(world, source)):
        if surfaces.table.find(source) is target:
            target.note_lack("what a GPU makes of copying a surface onto itself")
            return
        size = contents.width, contents.height
        if (x, y, xs, ys, ws, hs) == (0, 0, 0, 0, *size) and (target.size, target.channels) == (size, 4):
            # Nothing of the old picture is left, so its history can go.
            target.contents = contents
        else:
            part = SurfacePart(contents, 0, xs, ys, ws, hs, x, y, 1, 1, 0, (WHITE,) * 4, 1)
            surfaces.note_weight(target.add(part, COPYING))


@builtin
def surface_copy(world: World, destination: Value, x: int, y: int, source: Value) -> None:
    """Replace part of a surface with the whole of another, alpha included."""
    surface_copy_part(world, destination, x, y, source, 0, 0, *_size(world, source))
