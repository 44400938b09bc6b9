"""From the painter's positions to OpenGL's."""

from __future__ import annotations

import math
from operator import mul
from typing import NamedTuple

from pyglet import gl

from gmlike.engine.drawing.commands import Point
from gmlike.engine.drawing.render_state import CAMERA_DISTANCE, IDENTITY, Z_FAR, Z_NEAR, Matrix
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.painting.projections import pixel_edges

Row = tuple[float, float, float]


class PixelRect(NamedTuple):
    """A rectangle of a framebuffer, in its pixels."""

    left: int
    bottom: int
    width: int
    height: int
    # A surface is drawn upside down, so that its first row is its top, as in an image.
    is_surface: bool = False

    @property
    def up(self) -> int:
        """The direction of the picture's top, along OpenGL's y."""
        return -1 if self.is_surface else 1


def pixel_box(port: Area, frame: PixelRect) -> tuple[int, int, int, int]:
    """OpenGL's x, y, width and height for a port, which is measured from the frame's top left."""
    left, top, right, bottom = pixel_edges(port, frame.width, frame.height)
    y = top if frame.is_surface else frame.height - bottom
    return frame.left + left, frame.bottom + y, max(right - left, 0), max(bottom - top, 0)


def clip(port: Area, frame: PixelRect) -> None:
    """Limit drawing to a port."""
    gl.glScissor(*pixel_box(port, frame))


def port_transform(port: Area, frame: PixelRect) -> tuple[float, float, float, float]:
    """The scale and the offset that take -1 to 1, rightward and upward in a port, to the same in the frame."""
    middle = (2 * port.x + port.width) / frame.width - 1, 1 - (2 * port.y + port.height) / frame.height
    return port.width / frame.width, frame.up * port.height / frame.height, middle[0], frame.up * middle[1]


def to_device(projection: Projection, offset: Point, frame: PixelRect, world: Matrix | None = None) -> list[Row]:
    """The two matrix rows that map (x, y, 1) to normalised device coordinates: -1 to 1, rightward and upward."""
    area, port, angle = projection
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    width, height, middle_x, middle_y = port_transform(port, frame)
    across, upward = 2 * width / area.width, -2 * height / area.height
    m = world or IDENTITY
    x = m[0] * offset[0] + m[4] * offset[1] + m[12] - area.x - area.width / 2
    y = m[1] * offset[0] + m[5] * offset[1] + m[13] - area.y - area.height / 2
    rows = (across * cos, across * sin, middle_x), (-upward * sin, upward * cos, middle_y)
    return [(a * m[0] + b * m[1], a * m[4] + b * m[5], a * x + b * y + c) for a, b, c in rows]


def _product(first: Matrix, second: Matrix) -> Matrix:
    rows, columns = [first[at : at + 4] for at in (0, 4, 8, 12)], [second[at::4] for at in range(4)]
    return tuple(sum(map(mul, row, column)) for row in rows for column in columns)


def game_matrices(area: Area, angle: float, offset: Point, world: Matrix | None) -> Matrix:
    """The five matrices of `gm_Matrices`, one after the other."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    x, y, depth = area.x + area.width / 2, area.y + area.height / 2, Z_FAR - Z_NEAR
    view = (cos, -sin, 0, 0, sin, cos, 0, 0, 0, 0, 1, 0, -x * cos - y * sin, x * sin - y * cos, CAMERA_DISTANCE, 1)
    projection = (2 / area.width, 0, 0, 0, 0, -2 / area.height, 0, 0, 0, 0, 1 / depth, 0, 0, 0, -Z_NEAR / depth, 1)
    world = _product((*IDENTITY[:12], *offset, 0, 1), world or IDENTITY)
    world_view = _product(world, view)
    return (*view, *projection, *world, *world_view, *_product(world_view, projection))


def pixel_transform(pixels: Projection, frame: PixelRect) -> tuple[float, float, float, float]:
    """The scale and the offset that take OpenGL's `gl_FragCoord` to the pixels of the game's target, top row first."""
    area, port, _ = pixels
    across, down = area.width / port.width, area.height / port.height
    top = frame.bottom + (port.y if frame.is_surface else frame.height - port.y)
    return across, -frame.up * down, area.x - (frame.left + port.x) * across, area.y + frame.up * top * down
