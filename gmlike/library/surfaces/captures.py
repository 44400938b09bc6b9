"""Copying a surface or the screen to a sprite or a file."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from gmlike.assets import Background, File, Sprite
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import SurfacePart
from gmlike.engine.drawing.render_state import COPYING
from gmlike.engine.drawing.surfaces import Capture, Contents, Surface
from gmlike.engine.drawing.targets import APPLICATION, RGBA8, Surfaces
from gmlike.engine.host.display import Display
from gmlike.engine.host.files import Files
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.world import World
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin
from gmlike.library.sprites.changes import AUTOMATIC, box_for, change
from gmlike.library.sprites.creation import add, check_size, image_file, png_bytes, sprite_with, without_background
from gmlike.library.surfaces.pixels import WHEN_INEXACT, note_inexact, read
from gmlike.values import Value

if TYPE_CHECKING:
    from PIL.Image import Image

GIFS = Skipped("GIF recordings")
GIFS.functions("gif_open gif_add_surface", result=0.0)
GIFS.functions("gif_save gif_save_buffer", result=-1.0)
_captures = builtin(stands_in_when=WHEN_INEXACT)
_MAX_KEPT_HISTORIES = 32


@not_game_state
class KeptHistories:
    """How many sprites hold a surface's history, for a window that was not open yet. Each may hold the one before."""

    def __init__(self, world: World) -> None:
        self.count = 0


def _cropped(size: tuple[int, int], pixels: bytes, x: int, y: int, w: int, h: int) -> Image:
    import PIL.Image

    check_size(w, h)
    # What lies outside is transparent. The clamping keeps the numbers within Pillow's range.
    x, y = min(max(x, -w), size[0]), min(max(y, -h), size[1])
    return PIL.Image.frombytes("RGBA", size, pixels).crop((x, y, x + w, y + h))


def _part(world: World, surface_id: Value, x: int, y: int, w: int, h: int) -> Image:
    surface, pixels = read(world, surface_id)
    return _cropped(surface.size, pixels, x, y, w, h)


def _frame(
    world: World, surface_id: Value, area: tuple[int, int, int, int], removeback: bool, smooth: bool,
    size: tuple[int, int] | None = None,
) -> File:  # fmt: skip
    """Part of a surface as a sprite's image, stretched to `size` if that is given."""
    original, image = world.part(Surfaces).get(surface_id).contents, _part(world, surface_id, *area)
    if removeback:
        image = without_background(image)
        if smooth:
            note_inexact(world, "smoothed edges")
    if size and size != image.size:
        note_inexact(world, "GameMaker's way of fitting a frame of another size")
        return image_file(image.resize(size, resample=0))
    file = image_file(image)
    shown = None if removeback or not original.lacks else _as_shown(world, surface_id, original, area)
    return Capture(file.path, read_back=file, shown=shown) if shown else file


def _as_shown(world: World, surface_id: Value, original: Contents, area: tuple[int, int, int, int]) -> Contents | None:
    """Part of a surface that has just been read, as the window draws it."""
    surface, kept = world.part(Surfaces).get(surface_id), world.part(KeptHistories)
    if pixels := surface.contents.shown:
        return Contents.of_pixels(*area[2:], _cropped(surface.size, pixels, *area).tobytes())
    if kept.count == _MAX_KEPT_HISTORIES:
        return None
    kept.count += 1
    part = Surface(area[2:], RGBA8)
    part.add(SurfacePart(original, 0, *area, 0, 0, 1, 1, 0, (WHITE,) * 4, 1), COPYING)
    return part.contents


@_captures
def sprite_create_from_surface(
    world: World, index: Value, x: int, y: int, w: int, h: int, removeback: bool, smooth: bool, xorig: int, yorig: int
) -> Sprite:
    """Create a sprite from part of a surface. Edges are not smoothed."""
    sprite = sprite_with(Sprite, (w, h), (_frame(world, index, (x, y, w, h), removeback, smooth),))
    return add(world, replace(sprite, origin=(xorig, yorig), transparent=removeback, smooth=smooth))


@_captures
def sprite_add_from_surface(
    world: World, index: Value, surface: Value, x: int, y: int, w: int, h: int, removeback: bool, smooth: bool
) -> None:
    """Add part of a surface to a sprite as a frame, stretched to the sprite's size."""
    sprite = world.catalog.get(Sprite, index)
    image = _frame(world, surface, (x, y, w, h), removeback, smooth, (max(sprite.width, 1), max(sprite.height, 1)))
    longer = replace(sprite, frames=sprite.frames + 1, images=(*sprite.images, image), frame_lengths=())
    box = box_for(longer, AUTOMATIC, 0) if sprite.automatic_bbox else sprite.bbox
    change(world, sprite, frames=longer.frames, images=longer.images, frame_lengths=(), bbox=box)


@_captures
def background_create_from_surface(
    world: World, index: Value, x: int, y: int, w: int, h: int, removeback: bool, smooth: bool
) -> Sprite:
    """1.x: create a background from part of a surface."""
    return add(world, sprite_with(Background, (w, h), (_frame(world, index, (x, y, w, h), removeback, smooth),)))


@builtin(effect="stands in")
def screen_save_part(world: World, fname: str, x: int, y: int, w: int, h: int) -> None:
    """Saves part of the room as it is drawn, without the GUI. On HTML5, no file is written."""
    if world.profile.windows:
        size, (surface, _) = world.part(Display).size, read(world, APPLICATION)
        check_size(*size)
        room = _part(world, APPLICATION, 0, 0, *surface.size).resize(size, resample=0)
        room.putalpha(255)
        image = _cropped(size, room.tobytes(), x, y, w, h)
        world.part(Files).write(fname, png_bytes(image))


@builtin(effect="stands in")
def screen_save(world: World, fname: str) -> None:
    """Saves the room as it is drawn, without the GUI. On HTML5, no file is written."""
    screen_save_part(world, fname, 0, 0, *world.part(Display).size)


@_captures
def surface_save_part(world: World, surface_id: Value, fname: str, x: int, y: int, width: int, height: int) -> None:
    """Save part of a surface as a PNG file. On HTML5, no file is written."""
    if world.profile.windows:
        world.part(Files).write(fname, png_bytes(_part(world, surface_id, x, y, width, height)))


@_captures
def surface_save(world: World, surface_id: Value, fname: str) -> None:
    """Save a surface as a PNG file. On HTML5, no file is written."""
    surface_save_part(world, surface_id, fname, 0, 0, *world.part(Surfaces).table.get(surface_id).size)
