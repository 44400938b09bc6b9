"""The uniforms of a linked program, and conversion of a game's numbers to their types."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pyglet import gl

from gmlike.window.shaders.names import PREFIX

_INT_LIMIT = 2**31 - 1
_FLOAT_LIMIT = 3.4028234e38


class _Type(NamedTuple):
    # "float", "int", "uint" or "bool".
    scalar: str
    width: int
    # The name of the function that sends it.
    function: str


def _types() -> Iterator[tuple[int, _Type]]:
    scalars = ("float", "FLOAT", "f"), ("int", "INT", "i"), ("uint", "UNSIGNED_INT", "ui"), ("bool", "BOOL", "i")
    for scalar, name, letter in scalars:
        for width in range(1, 5):
            constant = f"GL_{name}_VEC{width}" if width > 1 else f"GL_{name}"
            yield getattr(gl, constant), _Type(scalar, width, f"glUniform{width}{letter}v")
    for columns in range(2, 5):
        for rows in range(2, 5):
            shape = str(columns) if columns == rows else f"{columns}x{rows}"
            yield getattr(gl, f"GL_FLOAT_MAT{shape}"), _Type("float", columns * rows, f"glUniformMatrix{shape}fv")


_TYPES = dict(_types())
_SAMPLER = _Type("int", 1, "glUniform1iv")
_C_TYPES: dict[str, Any] = {"float": gl.GLfloat, "int": gl.GLint, "uint": gl.GLuint, "bool": gl.GLint}


class Uniform:
    """An active uniform, with a copy of its value. An array is one uniform of `length` elements."""

    def __init__(self, program: int, index: int) -> None:
        buffer, length, type_ = ctypes.create_string_buffer(1024), gl.GLint(), gl.GLenum()
        gl.glGetActiveUniform(program, index, len(buffer), None, length, type_, buffer)
        name = buffer.value.decode().replace(PREFIX, "")
        self.name = name.removesuffix("[0]")
        self.is_array = name != self.name
        self.length = length.value
        self.is_sampler = type_.value not in _TYPES
        self._program = program
        self._location = gl.glGetUniformLocation(program, buffer)
        self._type = _TYPES.get(type_.value, _SAMPLER)
        self._values = (_C_TYPES[self._type.scalar] * (self.length * self._type.width))()
        self._last: tuple[int | None, tuple[float, ...]] = None, ()

    def set(self, values: Sequence[float], element: int | None = None) -> None:
        """Replace the whole value or, from `element` on, as many elements as the values reach."""
        if (request := (element, tuple(values))) == self._last:
            return
        self._last = request
        scalar, width, function = self._type
        start = (element or 0) * width
        count = len(self._values) - start
        if element is not None:
            count = min(count, max(math.ceil(len(values) / width), 1) * width)
        given = [_convert(value, scalar) for value in request[1][:count]]
        before = bytes(self._values)
        self._values[start : start + count] = given + [0] * (count - len(given))
        if bytes(self._values) != before:
            gl.glUseProgram(self._program)
            transposed = (gl.GL_FALSE,) if "Matrix" in function else ()
            getattr(gl, function)(self._location, self.length, *transposed, self._values)


def _convert(value: float, scalar: str) -> float:
    if scalar == "bool":
        return int(value != 0)
    if scalar == "float":
        return value if isinstance(value, float) else min(max(value, -_FLOAT_LIMIT), _FLOAT_LIMIT)
    clamped = min(max(value, -_INT_LIMIT - 1), _INT_LIMIT)
    return 0 if math.isnan(clamped) else int(clamped)
