"""Defining vertex formats."""

from __future__ import annotations

from gmlike.engine.drawing.commands import COLOUR, FLOAT2, FLOAT3, NORMAL_VECTOR, POSITION, RGBA, TEXCOORD
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.library.accessors import struct_of
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered
from gmlike.library.vertices.memory import (
    SIZES,
    Format,
    Vertices,
    misuse,
)
from gmlike.values import Handle, Value

_USAGES = numbered("vertex_usage_", "position colour normal texcoord blendweight blendindices psize tangent", 1)
_USAGES |= numbered("vertex_usage_", "binormal", 9) | numbered("vertex_usage_", "fog depth sample", 12)
# The runners keep a bit for each attribute in a 32-bit number.
_MAX_ELEMENTS = 32
_NOT_BEGUN = "no vertex format is being defined: call vertex_format_begin first"

constants(numbered("vertex_type_", "float1 float2 float3 float4 colour ubyte4", 1))
constants(_USAGES | {"vertex_usage_textcoord": float(TEXCOORD)})


@builtin
def vertex_format_begin(world: World) -> None:
    """Start defining a vertex format."""
    if (vertices := world.part(Vertices)).draft is None:
        vertices.draft = []
    else:
        misuse(world, "a vertex format is already being defined: call vertex_format_end first")


@builtin
def vertex_format_add_custom(world: World, type_: int, usage: int) -> None:
    """Add an attribute with a `vertex_type_*` and a `vertex_usage_*` to the format that is being defined."""
    if (draft := world.part(Vertices).draft) is None:
        misuse(world, _NOT_BEGUN)
    elif type_ not in SIZES:
        misuse(world, f"{type_} is not one of the vertex_type_ constants")
    elif not POSITION <= usage <= max(_USAGES.values()):
        misuse(world, f"{usage} is not one of the vertex_usage_ constants")
    elif len(draft) == _MAX_ELEMENTS:
        raise FatalError(f"this vertex format is past the limit of {_MAX_ELEMENTS} attributes")
    else:
        draft.append((type_, usage))


@builtin
def vertex_format_add_position(world: World) -> None:
    """Add an x and a y to the format that is being defined."""
    vertex_format_add_custom(world, FLOAT2, POSITION)


@builtin
def vertex_format_add_position_3d(world: World) -> None:
    """Add an x, a y and a z to the format that is being defined."""
    vertex_format_add_custom(world, FLOAT3, POSITION)


@builtin
def vertex_format_add_colour(world: World) -> None:
    """Add four bytes of colour to the format that is being defined."""
    vertex_format_add_custom(world, RGBA, COLOUR)


@builtin
def vertex_format_add_normal(world: World) -> None:
    """Add a normal to the format that is being defined."""
    vertex_format_add_custom(world, FLOAT3, NORMAL_VECTOR)


@builtin("vertex_format_add_textcoord")
def vertex_format_add_texcoord(world: World) -> None:
    """Add texture coordinates to the format that is being defined."""
    vertex_format_add_custom(world, FLOAT2, TEXCOORD)


@builtin
def vertex_format_end(world: World) -> Handle | float:
    """Finish the vertex format that is being defined, and return it."""
    vertices = world.part(Vertices)
    draft, vertices.draft = vertices.draft, None
    if draft is None:
        misuse(world, _NOT_BEGUN)
        return -1.0
    return vertices.formats.add(Format(draft))


@builtin(effect="reads")
def vertex_format_exists(world: World, format_: Value) -> bool:
    """Whether a vertex format exists."""
    return world.part(Vertices).formats.find(format_) is not None


@builtin
def vertex_format_delete(world: World, format_: Value) -> None:
    """Delete a vertex format."""
    world.part(Vertices).formats.remove(format_)


@builtin(effect="reads")
def vertex_format_get_info(world: World, format_: Value) -> Value:
    """A struct with a vertex format's `stride`, `num_elements` and `elements`; undefined if there is none."""
    if (found := world.part(Vertices).formats.find(format_)) is None:
        return None
    elements = [struct_of(world, **element._asdict(), size=SIZES[element.type]) for element in found.elements]
    return struct_of(world, stride=found.stride, num_elements=len(elements), elements=elements)
