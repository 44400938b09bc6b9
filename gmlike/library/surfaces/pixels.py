"""Reading a surface's pixels, and writing them from a buffer."""

from __future__ import annotations

from gmlike.engine.drawing.histories import GpuPixels
from gmlike.engine.drawing.surfaces import Contents, Surface
from gmlike.engine.drawing.targets import Surfaces
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError
from gmlike.library.buffers.memory import GROW, get_buffer
from gmlike.library.registry import builtin
from gmlike.library.surfaces.flattening import flatten
from gmlike.library.surfaces.management import FORMATS
from gmlike.values import Int64, Value

WHEN_INEXACT = "gmlike does not draw all that is on the surface as GameMaker does"
_reads_pixels = builtin(stands_in_when=WHEN_INEXACT)


def _channels(surface: Surface) -> int:
    if surface.is_approximate:
        name = next((name for name, number in FORMATS.items() if number == surface.format), surface.format)
        raise FatalError(f"gmlike does not have the pixels of a surface whose format is {name}")
    return surface.channels


def note_inexact(world: World, lacks: str) -> None:
    """Note that the game was given pixels that lack something."""
    world.console.stand_in("reading pixels", f"The picture lacks {lacks}.")


def read(world: World, surface_id: Value) -> tuple[Surface, bytes]:
    """A surface and its RGBA bytes, noting a stand-in if they may not be GameMaker's."""
    surface = world.part(Surfaces).get(surface_id)
    return surface, _pixels_of(world, surface)


def _pixels_of(world: World, surface: Surface) -> bytes:
    _channels(surface)
    if not isinstance((contents := surface.contents).under, bytes):
        pixels = flatten(world, contents)
        # The window has drawn what these pixels lack, and must go on showing it.
        contents = world.part(GpuPixels).keep(contents, pixels) if contents.lacks else pixels
        world.part(Surfaces).replace(surface, contents)
    if contents.lacks:
        note_inexact(world, contents.lacks)
    assert isinstance(contents.under, bytes)
    return contents.under


def _pixel(world: World, surface: Surface, x: int, y: int) -> Value:
    pixels, (width, height) = _pixels_of(world, surface), surface.size
    start = 4 * (y * width + x)
    pixel = pixels[start : start + surface.channels] if 0 <= x < width and 0 <= y < height else b""
    number = int.from_bytes(pixel, "little")
    return Int64(number) if world.profile.windows else float(number)


@_reads_pixels
def surface_getpixel_ext(world: World, surface_id: Value, x: int, y: int) -> Value:
    """A pixel's colour, with its alpha in the highest byte. Outside the surface it is 0."""
    return _pixel(world, world.part(Surfaces).get(surface_id), x, y)


@_reads_pixels
def surface_getpixel(world: World, surface_id: Value, x: int, y: int) -> int:
    """A pixel's colour. Outside the surface it is 0."""
    return int(surface_getpixel_ext(world, surface_id, x, y)) & 0xFFFFFF


@_reads_pixels
def draw_getpixel_ext(world: World, x: int, y: int) -> Value:
    """`surface_getpixel_ext` for the surface that is being drawn on."""
    return _pixel(world, world.part(Surfaces).current(), x, y)


@_reads_pixels
def draw_getpixel(world: World, x: int, y: int) -> int:
    """`surface_getpixel` for the surface that is being drawn on."""
    return int(draw_getpixel_ext(world, x, y)) & 0xFFFFFF


def _layout(world: World, surface: Surface, numbers: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """The offset in a buffer, and which channel each byte of a pixel holds there."""
    order = tuple(range(_channels(surface)))
    if len(numbers) == 1:
        return numbers[0], order
    # Before 2.3.1 the arguments were a mode, an offset and a gap between rows, and Windows put blue first.
    if len(numbers) != 3 or numbers[2]:
        raise ArgumentError(list(numbers), "an offset, or else a mode, an offset and a modulo of 0")
    return numbers[1], (2, 1, 0, 3) if world.profile.windows and len(order) == 4 else order


@_reads_pixels
def buffer_get_surface(world: World, buffer: Value, surface: Value, offset: int, *older: int) -> None:
    """Write a surface's pixels into a buffer, row by row. A buffer that is too small and cannot grow is left alone."""
    target, (source, pixels) = get_buffer(world, buffer), read(world, surface)
    offset, order = _layout(world, source, (offset, *older))
    data = bytearray(len(pixels) // 4 * len(order))
    for place, channel in enumerate(order):
        data[place :: len(order)] = pixels[channel::4]
    if target.kind == GROW or target.fits(offset, len(data)):
        target.put(offset, bytes(data))


@builtin
def buffer_set_surface(world: World, buffer: Value, surface: Value, offset: int, *older: int) -> None:
    """Replace a surface's pixels with a buffer's bytes. A buffer that is too small does nothing."""
    source, target = get_buffer(world, buffer), world.part(Surfaces).get(surface)
    offset, order = _layout(world, target, (offset, *older))
    count = target.size[0] * target.size[1]
    if source.fits(offset, count * len(order)):
        data, pixels = source.get(offset, count * len(order)), bytearray(b"\0\0\0\xff" * count)
        for place, channel in enumerate(order):
            pixels[channel::4] = data[place :: len(order)]
        target.contents = Contents.of_pixels(*target.size, bytes(pixels))
        world.part(Surfaces).histories.count(target.contents.weight)
        world.part(Surfaces).room.note_written(target)
