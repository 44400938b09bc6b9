"""Meshes as quads, as GameMaker's default shader draws them. Depth is ignored."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from gmlike.engine.drawing.commands import COLOUR, FLOAT2, FLOAT4, POSITION, RGBA, TEXCOORD, Mesh, Primitive, Vertex
from gmlike.painting import shapes
from gmlike.painting.pictures import Pictures
from gmlike.painting.quads import Chunk, packed, rgba

_PAIRS = range(FLOAT2, FLOAT4 + 1)


def _column(mesh: Mesh, usage: int, types: range, code: str, default: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Each vertex's first attribute of this usage."""
    element = next((each for each in mesh.elements if each.usage == usage and each.type in types), None)
    if element is None:
        return iter([default] * (len(mesh.data) // mesh.stride))
    after = mesh.stride - element.offset - struct.calcsize(code)
    return struct.iter_unpack(f"<{element.offset}x{code}{after}x", mesh.data)


def mesh(pictures: Pictures, command: Mesh) -> Chunk:
    """Textured triangles. Points and lines are drawn in their vertices' colours alone."""
    columns = zip(
        _column(command, POSITION, _PAIRS, "2f", (0, 0)),
        _column(command, COLOUR, range(RGBA, RGBA + 1), "I", (0xFFFFFFFF,)),
        _column(command, TEXCOORD, _PAIRS, "2f", (0, 0)),
        strict=True,
    )
    vertices = tuple(Vertex(x, y, tint & 0xFFFFFF, (tint >> 24) / 255, u, v) for (x, y), (tint,), (u, v) in columns)
    triangles = shapes.triangles(command.primitive_type, vertices)
    if command.texture is None or not triangles:
        return None, shapes.primitive(Primitive(command.primitive_type, vertices))
    page = pictures.texture(command.texture)
    quads = []
    for triangle in triangles:
        a, b, c = ((it.x, it.y, it.u * page.width, it.v * page.height, rgba(it.colour, it.alpha)) for it in triangle)
        quads.append(packed(a, b, c, c))
    return page, b"".join(quads)
