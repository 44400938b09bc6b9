"""Primitives: shapes that are built one vertex at a time."""

from __future__ import annotations

from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Primitive, PrimitiveType, Vertex
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants
from gmlike.values import Value

constants({f"pr_{kind.name.lower()}": float(kind) for kind in PrimitiveType})


@builtin(effect="isolated")
def draw_primitive_begin(world: World, kind: int) -> None:
    """Begin a primitive: a list of points, lines or triangles."""
    if not min(PrimitiveType) <= kind <= max(PrimitiveType):
        raise ArgumentError(kind, "a kind of primitive, such as pr_trianglelist")
    canvas = world.part(Canvas)
    canvas.primitive_type, canvas.vertices = PrimitiveType(kind), []


@builtin(effect="isolated")
def draw_primitive_begin_texture(world: World, kind: int, tex: Value) -> None:
    """Begin a primitive. It is drawn only if `tex` is -1, because gmlike does not draw textured primitives."""
    draw_primitive_begin(world, kind)
    if tex != -1:
        world.console.notice("textured primitives are not drawn")
        world.part(Canvas).primitive_type = None
        world.part(Canvas).leave_out("textured primitives")


@builtin(effect="isolated")
def draw_vertex(world: World, x: float, y: float) -> None:
    """Add a vertex to the primitive."""
    canvas = world.part(Canvas)
    draw_vertex_colour(world, x, y, canvas.colour, canvas.alpha)


@builtin(effect="isolated")
def draw_vertex_colour(world: World, x: float, y: float, col: int, alpha: float) -> None:
    """Add a vertex with its own colour and alpha."""
    canvas = world.part(Canvas)
    if canvas.primitive_type is not None:
        canvas.vertices.append(Vertex(x, y, col, alpha))


@builtin(effect="isolated")
def draw_vertex_texture(world: World, x: float, y: float, xtex: float, ytex: float) -> None:
    """Add a vertex to the primitive. The texture coordinates are ignored."""
    draw_vertex(world, x, y)


@builtin(effect="isolated")
def draw_vertex_texture_colour(
    world: World, x: float, y: float, xtex: float, ytex: float, col: int, alpha: float
) -> None:
    """Add a vertex with its own colour and alpha. The texture coordinates are ignored."""
    draw_vertex_colour(world, x, y, col, alpha)


@builtin(effect="isolated")
def draw_primitive_end(world: World) -> None:
    """Finish the primitive and draw it."""
    canvas = world.part(Canvas)
    if canvas.primitive_type is not None:
        canvas.add(Primitive(canvas.primitive_type, tuple(canvas.vertices)))
    canvas.primitive_type, canvas.vertices = None, []
