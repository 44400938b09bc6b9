"""Things that are drawn from several shapes: arrows, buttons, health bars and paths."""

from __future__ import annotations

from gmlike import exact_maths
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import Primitive, PrimitiveType, Rectangle, Vertex
from gmlike.engine.motion.paths import Paths
from gmlike.engine.world import World
from gmlike.library.colours import merge_colour
from gmlike.library.drawing.shapes import draw_line, draw_line_width_colour, draw_rectangle, draw_triangle
from gmlike.library.registry import builtin
from gmlike.values import Value

_BLACK, _GREY = 0, 0x808080


@builtin(effect="isolated")
def draw_arrow(world: World, x1: float, y1: float, x2: float, y2: float, size: float) -> None:
    """Draw an arrow that points at (x2, y2), with a head `size` pixels long."""
    if length := exact_maths.hypot(x2 - x1, y2 - y1):
        dx, dy = (x2 - x1) * min(size, length) / length, (y2 - y1) * min(size, length) / length
        draw_line(world, x1, y1, x2, y2)
        draw_triangle(world, x2, y2, x2 - dx - dy / 3, y2 - dy + dx / 3, x2 - dx + dy / 3, y2 - dy - dx / 3, False)


@builtin(effect="isolated")
def draw_button(world: World, x1: float, y1: float, x2: float, y2: float, up: bool) -> None:
    """Draw a rectangle with an edge that makes it look raised or pressed."""
    left, top, right, bottom = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
    lit, shaded = (WHITE, _GREY) if up else (_GREY, WHITE)
    draw_rectangle(world, left, top, right, bottom, False)
    for x, y, colour in ((left, top, lit), (right, bottom, shaded)):
        draw_line_width_colour(world, left, y, right, y, 2, colour, colour)
        draw_line_width_colour(world, x, top, x, bottom, 2, colour, colour)


@builtin(effect="isolated")
def draw_healthbar(
    world: World, x1: float, y1: float, x2: float, y2: float, amount: float,
    backcol: int, mincol: int, maxcol: int, direction: int, showback: bool, showborder: bool,
) -> None:  # fmt: skip
    """Draw a bar that is `amount` per cent full, from the left (0), right (1), top (2) or bottom (3)."""
    canvas, fraction = world.canvas, min(amount, 100) / 100 if amount > 0 else 0
    width, height = (x2 - x1) * fraction, (y2 - y1) * fraction
    anchored = {1: (x2 - width, y1, x2, y2), 2: (x1, y1, x2, y1 + height), 3: (x1, y2 - height, x2, y2)}
    boxes = [((x1, y1, x2, y2), backcol)] if showback else []
    if fraction:
        boxes.append((anchored.get(direction, (x1, y1, x1 + width, y2)), merge_colour(world, mincol, maxcol, fraction)))
    for box, colour in boxes:
        canvas.add(Rectangle(*box, (colour, colour, colour, colour), canvas.alpha, False))
        if showborder:
            canvas.add(Rectangle(*box, (_BLACK, _BLACK, _BLACK, _BLACK), canvas.alpha, True))


@builtin(effect="isolated")
def draw_path(world: World, path: Value, x: float, y: float, absolute: bool) -> None:
    """Draw a path as a line: at its own position if `absolute` is true, or else starting at (x, y)."""
    canvas, paths = world.canvas, world.part(Paths)
    if found := paths.find(path):
        points = paths.track(found).points
        dx, dy = (0, 0) if absolute else (x - points[0][0], y - points[0][1])
        vertices = tuple(Vertex(px + dx, py + dy, canvas.colour, canvas.alpha) for px, py, _ in points)
        canvas.add(Primitive(PrimitiveType.LINESTRIP, vertices))
