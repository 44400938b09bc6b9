"""Points, lines, rectangles, triangles and round shapes."""

from __future__ import annotations

from gmlike.engine.drawing.commands import Primitive, PrimitiveType, Rectangle, Rounded, Vertex, record
from gmlike.engine.world import World
from gmlike.library.registry import builtin

_CORNER_SIZE = 10.0


def _draw_colour(world: World) -> int:
    return world.canvas.colour


@builtin(effect="isolated")
def draw_point(world: World, x: float, y: float) -> None:
    """Draw one pixel."""
    draw_point_colour(world, x, y, _draw_colour(world))


@builtin(effect="isolated")
def draw_point_colour(world: World, x: float, y: float, col1: int) -> None:
    """Draw one pixel in a colour."""
    canvas = world.canvas
    canvas.add(Primitive(PrimitiveType.POINTLIST, (Vertex(x, y, col1, canvas.alpha),)))


@builtin(effect="isolated")
def draw_line(world: World, x1: float, y1: float, x2: float, y2: float) -> None:
    """Draw a line one pixel wide."""
    canvas = world.canvas
    canvas.add((x1, y1, x2, y2, 1, canvas.colour, canvas.colour, canvas.alpha))


@builtin(effect="isolated")
def draw_line_colour(world: World, x1: float, y1: float, x2: float, y2: float, col1: int, col2: int) -> None:
    """Draw a line one pixel wide, with a colour gradient from end to end."""
    draw_line_width_colour(world, x1, y1, x2, y2, 1, col1, col2)


@builtin(effect="isolated")
def draw_line_width(world: World, x1: float, y1: float, x2: float, y2: float, w: float) -> None:
    """Draw a line of any width."""
    colour = _draw_colour(world)
    draw_line_width_colour(world, x1, y1, x2, y2, w, colour, colour)


@builtin(effect="isolated")
def draw_line_width_colour(
    world: World, x1: float, y1: float, x2: float, y2: float, w: float, col1: int, col2: int
) -> None:
    """Draw a line of any width, with a colour gradient from end to end."""
    canvas = world.canvas
    canvas.add((x1, y1, x2, y2, w, col1, col2, canvas.alpha))


@builtin(effect="isolated")
def draw_rectangle(world: World, x1: float, y1: float, x2: float, y2: float, outline: bool) -> None:
    """Draw a rectangle. The pixels at both corners are included."""
    colour = _draw_colour(world)
    draw_rectangle_colour(world, x1, y1, x2, y2, colour, colour, colour, colour, outline)


@builtin(effect="isolated")
def draw_rectangle_colour(
    world: World, x1: float, y1: float, x2: float, y2: float, col1: int, col2: int, col3: int, col4: int, outline: bool
) -> None:
    """Draw a rectangle with a colour for each corner, clockwise from the top left."""
    canvas = world.canvas
    canvas.add(record(Rectangle, (x1, y1, x2, y2, (col1, col2, col3, col4), canvas.alpha, outline)))


@builtin(effect="isolated")
def draw_triangle(
    world: World, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, outline: bool
) -> None:
    """Draw a triangle."""
    colour = _draw_colour(world)
    draw_triangle_colour(world, x1, y1, x2, y2, x3, y3, colour, colour, colour, outline)


@builtin(effect="isolated")
def draw_triangle_colour(
    world: World, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float,
    col1: int, col2: int, col3: int, outline: bool,
) -> None:  # fmt: skip
    """Draw a triangle with a colour for each corner."""
    canvas = world.canvas
    corners = Vertex(x1, y1, col1, canvas.alpha), Vertex(x2, y2, col2, canvas.alpha), Vertex(x3, y3, col3, canvas.alpha)
    if outline:
        canvas.add(Primitive(PrimitiveType.LINESTRIP, (*corners, corners[0])))
    else:
        canvas.add(Primitive(PrimitiveType.TRIANGLELIST, corners))


@builtin(effect="isolated")
def draw_circle(world: World, x: float, y: float, r: float, outline: bool) -> None:
    """Draw a circle."""
    draw_ellipse(world, x - r, y - r, x + r, y + r, outline)


@builtin(effect="isolated")
def draw_circle_colour(world: World, x: float, y: float, r: float, col1: int, col2: int, outline: bool) -> None:
    """Draw a circle with a colour gradient from the centre to the edge."""
    draw_ellipse_colour(world, x - r, y - r, x + r, y + r, col1, col2, outline)


@builtin(effect="isolated")
def draw_ellipse(world: World, x1: float, y1: float, x2: float, y2: float, outline: bool) -> None:
    """Draw the ellipse that fits a rectangle."""
    colour = _draw_colour(world)
    draw_ellipse_colour(world, x1, y1, x2, y2, colour, colour, outline)


@builtin(effect="isolated")
def draw_ellipse_colour(
    world: World, x1: float, y1: float, x2: float, y2: float, col1: int, col2: int, outline: bool
) -> None:
    """Draw the ellipse that fits a rectangle, with a colour gradient from the centre to the edge."""
    canvas, xradius, yradius = world.canvas, abs(x2 - x1) / 2, abs(y2 - y1) / 2
    fields = x1, y1, x2, y2, xradius, yradius, col1, col2, canvas.alpha, outline, canvas.circle_sides
    canvas.add(record(Rounded, fields))


@builtin(effect="isolated")
def draw_roundrect(world: World, x1: float, y1: float, x2: float, y2: float, outline: bool) -> None:
    """Draw a rounded rectangle."""
    draw_roundrect_ext(world, x1, y1, x2, y2, _CORNER_SIZE, _CORNER_SIZE, outline)


@builtin(effect="isolated")
def draw_roundrect_colour(
    world: World, x1: float, y1: float, x2: float, y2: float, col1: int, col2: int, outline: bool
) -> None:
    """Draw a rounded rectangle with a colour gradient from the centre to the edge."""
    draw_roundrect_colour_ext(world, x1, y1, x2, y2, _CORNER_SIZE, _CORNER_SIZE, col1, col2, outline)


@builtin(effect="isolated")
def draw_roundrect_ext(
    world: World, x1: float, y1: float, x2: float, y2: float, xrad: float, yrad: float, outline: bool
) -> None:
    """Draw a rounded rectangle with corners of the given size."""
    colour = _draw_colour(world)
    draw_roundrect_colour_ext(world, x1, y1, x2, y2, xrad, yrad, colour, colour, outline)


@builtin(effect="isolated")
def draw_roundrect_colour_ext(
    world: World, x1: float, y1: float, x2: float, y2: float, xrad: float, yrad: float,
    col1: int, col2: int, outline: bool,
) -> None:  # fmt: skip
    """Draw a rounded rectangle with corners of the given size and a colour gradient from the centre to the edge."""
    canvas = world.canvas
    # Whatever the manual calls them, GameMaker takes these as the corner's diameters.
    canvas.add(Rounded(x1, y1, x2, y2, xrad / 2, yrad / 2, col1, col2, canvas.alpha, outline, canvas.circle_sides))
