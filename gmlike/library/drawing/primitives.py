"""Primitives: shapes that are built one vertex at a time."""

from __future__ import annotations

from array import array

from gmlike.engine.drawing.commands import Mesh, Primitive, PrimitiveType, Vertex, record
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants
from gmlike.library.textures import image_of
from gmlike.painting.quads import CORNER_BYTES, CORNER_ELEMENTS, rgba
from gmlike.values import Value

constants({f"pr_{kind.name.lower()}": float(kind) for kind in PrimitiveType})
_TYPES = {int(kind): kind for kind in PrimitiveType}


def primitive_type(kind: int) -> PrimitiveType:
    """A checked `pr_*` constant."""
    if (found := _TYPES.get(kind)) is None:
        raise ArgumentError(kind, "a kind of primitive, such as pr_trianglelist")
    return found


@builtin(effect="isolated")
def draw_primitive_begin(world: World, kind: int) -> None:
    """Begin a primitive: a list of points, lines or triangles."""
    canvas = world.canvas
    canvas.primitive_type, canvas.primitive_texture, canvas.vertices = primitive_type(kind), None, []


@builtin(effect="isolated")
def draw_primitive_begin_texture(world: World, kind: int, tex: Value) -> None:
    """Begin a primitive that is drawn with a texture, or with none for -1."""
    draw_primitive_begin(world, kind)
    world.canvas.primitive_texture = tex


@builtin(effect="isolated")
def draw_vertex(world: World, x: float, y: float) -> None:
    """Add a vertex to the primitive."""
    canvas = world.canvas
    if canvas.primitive_type is not None:
        canvas.vertices.append(record(Vertex, (x, y, canvas.colour, canvas.alpha, 0, 0)))


@builtin(effect="isolated")
def draw_vertex_colour(world: World, x: float, y: float, col: int, alpha: float) -> None:
    """Add a vertex with its own colour and alpha."""
    draw_vertex_texture_colour(world, x, y, 0, 0, col, alpha)


@builtin(effect="isolated")
def draw_vertex_texture(world: World, x: float, y: float, xtex: float, ytex: float) -> None:
    """Add a vertex with a position on the texture."""
    canvas = world.canvas
    draw_vertex_texture_colour(world, x, y, xtex, ytex, canvas.colour, canvas.alpha)


@builtin(effect="isolated")
def draw_vertex_texture_colour(
    world: World, x: float, y: float, xtex: float, ytex: float, col: int, alpha: float
) -> None:
    """Add a vertex with a position on the texture, and its own colour and alpha."""
    canvas = world.canvas
    if canvas.primitive_type is not None:
        canvas.vertices.append(record(Vertex, (x, y, col, alpha, xtex, ytex)))


def _packed(vertex: Vertex) -> bytes:
    x, y, colour, alpha, u, v = vertex
    return array("f", (x, y, u, v)).tobytes() + rgba(colour, alpha).to_bytes(4, "little")


@builtin(effect="isolated")
def draw_primitive_end(world: World) -> None:
    """Finish the primitive and draw it."""
    canvas = world.canvas
    if (kind := canvas.primitive_type) is not None and canvas.vertices:
        texture = image_of(world, canvas.primitive_texture)
        if texture or (canvas.state.shading and any(vertex.u or vertex.v for vertex in canvas.vertices)):
            canvas.add(Mesh(kind, b"".join(map(_packed, canvas.vertices)), CORNER_BYTES, CORNER_ELEMENTS, texture))
        else:
            canvas.add(Primitive(kind, tuple(canvas.vertices)))
    canvas.primitive_type, canvas.vertices = None, []
