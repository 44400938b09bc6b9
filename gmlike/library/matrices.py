"""4x4 matrices: arrays of 16 numbers, rounded to 32-bit floats, with the translation at indices 12 to 14."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Sequence

from gmlike.engine.drawing.render_state import IDENTITY
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.exact_maths import add_up
from gmlike.library.registry import builtin
from gmlike.library.shared import reals
from gmlike.library.trigonometry import cos, sin, tan
from gmlike.values import Array, Value, divide

_MAX_STACK_DEPTH = 50

Vector = Sequence[float]


def _read(matrix: Array) -> list[float]:
    if len(matrix) < 16:
        raise ArgumentError(matrix, "a matrix, which is an array of 16 numbers")
    return reals(matrix[:16])


def _to_float32(numbers: Iterable[float]) -> list[float]:
    return array("f", numbers).tolist()


def _output(numbers: Iterable[float], result: Array | None) -> Array:
    if result is None:
        return _to_float32(numbers)
    result[:16] = _to_float32(numbers)
    return result


def _dot(a: Vector, b: Vector) -> float:
    return add_up(left * right for left, right in zip(a, b, strict=True))


def _cross(a: Vector, b: Vector) -> Vector:
    return [a[axis - 2] * b[axis - 1] - a[axis - 1] * b[axis - 2] for axis in range(3)]


def _unit(vector: Vector) -> Vector:
    length = math.sqrt(_dot(vector, vector))
    return [part / length for part in vector] if length else vector


def _transformed(x: float, y: float, z: float, w: float, m: Vector) -> list[float]:
    # Each sum starts from 0, as `_dot` does, so that it is never -0.
    return [
        0.0 + x * m[0] + y * m[4] + z * m[8] + w * m[12],
        0.0 + x * m[1] + y * m[5] + z * m[9] + w * m[13],
        0.0 + x * m[2] + y * m[6] + z * m[10] + w * m[14],
        0.0 + x * m[3] + y * m[7] + z * m[11] + w * m[15],
    ]


def _product(first: Vector, second: Vector) -> list[float]:
    product = []
    for row in (0, 4, 8, 12):
        product += _transformed(first[row], first[row + 1], first[row + 2], first[row + 3], second)
    return product


def _rotation(degrees: float, from_axis: int, to_axis: int) -> Vector:
    """The rotation that moves one axis toward another."""
    matrix, angle = list(IDENTITY), math.pi / 180 * degrees
    matrix[from_axis * 5] = matrix[to_axis * 5] = cos(angle)
    matrix[from_axis * 4 + to_axis], matrix[to_axis * 4 + from_axis] = sin(angle), -sin(angle)
    return matrix


@builtin(effect="reads")
def matrix_build_identity() -> list[float]:
    """The identity matrix."""
    return list(IDENTITY)


@builtin
def matrix_build(
    x: float, y: float, z: float,
    xrotation: float, yrotation: float, zrotation: float,
    xscale: float, yscale: float, zscale: float,
    result_matrix: Array | None = None,
) -> Array:  # fmt: skip
    """The matrix that rotates about y, x and z (in degrees), then scales, then translates."""
    rotation = _product(_product(_rotation(yrotation, 0, 2), _rotation(xrotation, 2, 1)), _rotation(zrotation, 1, 0))
    scales = (xscale, yscale, zscale, 0.0)
    return _output([*(rotation[index] * scales[index % 4] for index in range(12)), x, y, z, 1], result_matrix)


@builtin
def matrix_build_lookat(
    xfrom: float, yfrom: float, zfrom: float,
    xto: float, yto: float, zto: float,
    xup: float, yup: float, zup: float,
    result_matrix: Array | None = None,
) -> Array:  # fmt: skip
    """The view matrix of a camera at one point that looks at another."""
    forward = _unit((xto - xfrom, yto - yfrom, zto - zfrom))
    right = _unit(_cross(_unit((xup, yup, zup)), forward))
    axes = (right, _unit(_cross(forward, right)), forward)
    columns: list[Vector] = [*([*axis, -_dot((xfrom, yfrom, zfrom), axis)] for axis in axes), [0, 0, 0, 1]]
    return _output([column[row] for row in range(4) for column in columns], result_matrix)


@builtin
def matrix_build_projection_ortho(
    width: float, height: float, znear: float, zfar: float, result_matrix: Array | None = None
) -> Array:
    """An orthographic projection matrix; the identity if its width, height or depth range is 0."""
    matrix = list(IDENTITY)
    if width and height and znear != zfar:
        matrix[0], matrix[5], matrix[10], matrix[14] = 2 / width, 2 / height, 1 / (zfar - znear), znear / (znear - zfar)
    return _output(matrix, result_matrix)


def _perspective(xscale: float, yscale: float, znear: float, zfar: float) -> Vector:
    depth = zfar - znear
    return [xscale, 0, 0, 0, 0, yscale, 0, 0, 0, 0, zfar / depth, 1, 0, 0, -znear * zfar / depth, 0]


@builtin
def matrix_build_projection_perspective(
    width: float, height: float, znear: float, zfar: float, result_matrix: Array | None = None
) -> Array:
    """A perspective projection matrix from the near plane's size; the identity if that size or the depth range is 0."""
    if not width or not height or znear == zfar:
        return _output(IDENTITY, result_matrix)
    return _output(_perspective(2 * znear / width, 2 * znear / height, znear, zfar), result_matrix)


@builtin
def matrix_build_projection_perspective_fov(
    fov_y: float, aspect: float, znear: float, zfar: float, result_matrix: Array | None = None
) -> Array:
    """A perspective projection (`fov_y` in degrees); the identity if `fov_y`, `aspect` or the depth range is 0."""
    if not fov_y or not aspect or znear == zfar:
        return _output(IDENTITY, result_matrix)
    yscale = divide(1.0, tan(fov_y * math.pi / 180 / 2))
    return _output(_perspective(yscale / aspect, yscale, znear, zfar), result_matrix)


@builtin
def matrix_multiply(matrix1: Array, matrix2: Array, result_matrix: Array | None = None) -> Array:
    """The product of two matrices, which applies `matrix1` and then `matrix2`."""
    return _output(_product(_to_float32(_read(matrix1)), _to_float32(_read(matrix2))), result_matrix)


def _cofactor(matrix: Vector, row: int, column: int) -> float:
    a, b, c = ([matrix[r * 4 + c] for c in range(4) if c != column] for r in range(4) if r != row)
    return _dot(a, _cross(b, c)) * (-1 if (row + column) % 2 else 1)


@builtin
def matrix_inverse(matrix: Array, result_matrix: Array | None = None) -> Value:
    """The inverse of a matrix; undefined if it has none."""
    numbers = _to_float32(_read(matrix))
    adjugate = [_cofactor(numbers, column, row) for row in range(4) for column in range(4)]
    determinant = _dot(numbers[:4], adjugate[::4])
    return _output([element / determinant for element in adjugate], result_matrix) if determinant else None


@builtin
def matrix_transform_vertex(
    matrix: Array, x: float, y: float, z: float, w: float | None = None, result_array: Array | None = None
) -> Array:
    """Transform a point by a matrix. Returns three numbers, or four if `w` or `result_array` is given."""
    moved = _transformed(x, y, z, 1.0 if w is None else w, _read(matrix))
    if result_array is None:
        return moved[:3] if w is None else moved
    result_array[:4] = moved
    return result_array


class MatrixStack:
    """The matrix stack. Its bottom entry is never removed, and does not count towards its size."""

    def __init__(self, world: World) -> None:
        self.matrices: list[Vector] = [IDENTITY]


@builtin
def matrix_stack_push(world: World, matrix: Array | None = None) -> None:
    """Push the product of a matrix and the top of the stack. Does nothing if the stack already holds 50."""
    stack = world.part(MatrixStack).matrices
    if len(stack) <= _MAX_STACK_DEPTH:
        stack.append(stack[-1] if matrix is None else matrix_multiply(matrix, list(stack[-1])))


@builtin
def matrix_stack_pop(world: World) -> None:
    """Remove the top matrix from the matrix stack."""
    stack = world.part(MatrixStack)
    stack.matrices = stack.matrices[:-1] or [IDENTITY]


@builtin
def matrix_stack_set(world: World, matrix: Array) -> None:
    """Replace the top matrix of the matrix stack."""
    world.part(MatrixStack).matrices[-1] = _to_float32(_read(matrix))


@builtin
def matrix_stack_clear(world: World) -> None:
    """Empty the matrix stack."""
    world.part(MatrixStack).matrices = [IDENTITY]


@builtin(effect="reads")
def matrix_stack_top(world: World) -> Array:
    """A copy of the top matrix of the matrix stack."""
    return list(world.part(MatrixStack).matrices[-1])


@builtin(effect="reads")
def matrix_stack_is_empty(world: World) -> bool:
    """Whether the matrix stack is empty."""
    return len(world.part(MatrixStack).matrices) == 1
