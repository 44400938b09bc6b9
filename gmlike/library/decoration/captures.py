"""Copying a surface or the screen to a sprite or a file. The copy is a blank image of the right size."""

from __future__ import annotations

from dataclasses import replace

from gmlike.assets import Background, Sprite
from gmlike.engine.host.display import Display
from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.decoration.surfaces import Surfaces
from gmlike.library.registry import builtin
from gmlike.library.shared import MemoryFile
from gmlike.library.sprites.blanks import UNKNOWN_BOX, BlankSprite, blank
from gmlike.library.sprites.changes import change
from gmlike.library.sprites.creation import add
from gmlike.values import Value

GIFS = Skipped("GIF recordings")
GIFS.functions("gif_open gif_add_surface", result=0.0)
GIFS.functions("gif_save gif_save_buffer", result=-1.0)
CAPTURES = Skipped("the pixels of screenshots, and of sprites made from surfaces,")


def _blank_copy(world: World, surface: Value, w: int, h: int) -> MemoryFile:
    CAPTURES.warn(world)
    world.part(Surfaces).table.get(surface)
    return blank(w, h)


@builtin(effect="decorates")
def sprite_create_from_surface(
    world: World, index: Value, x: int, y: int, w: int, h: int, removeback: bool, smooth: bool, xorig: int, yorig: int
) -> Sprite:
    """Create a blank sprite. Using a mask or bounding box that depends on its pixels stops the game."""
    images = (_blank_copy(world, index, w, h),)
    sprite = BlankSprite(w, h, origin=(xorig, yorig), bbox=UNKNOWN_BOX, automatic_bbox=True, images=images)
    return add(world, replace(sprite, transparent=removeback, smooth=smooth))


@builtin(effect="decorates")
def sprite_add_from_surface(
    world: World, index: Value, surface: Value, x: int, y: int, w: int, h: int, removeback: bool, smooth: bool
) -> None:
    """Add a blank frame to a sprite. Using a mask or bounding box that depends on its pixels stops the game."""
    sprite = world.catalog.get(Sprite, index)
    images = (*sprite.images, _blank_copy(world, surface, sprite.width, sprite.height))
    box = UNKNOWN_BOX if sprite.automatic_bbox else sprite.bbox
    change(world, sprite, frames=sprite.frames + 1, images=images, frame_lengths=(), bbox=box)


@builtin(effect="decorates")
def background_create_from_surface(
    world: World, index: Value, x: int, y: int, w: int, h: int, removeback: bool, smooth: bool
) -> Sprite:
    """1.x: create a blank background of the given size."""
    return add(world, Background(w, h, images=(_blank_copy(world, index, w, h),)))


@builtin(effect="decorates")
def screen_save_part(world: World, fname: str, x: int, y: int, w: int, h: int) -> None:
    """Save a blank image of the given size. On HTML5, no file is written."""
    CAPTURES.warn(world)
    if world.profile.windows:
        world.part(Files).write(fname, blank(w, h).content)


@builtin(effect="decorates")
def screen_save(world: World, fname: str) -> None:
    """Save a blank image of the window's size. On HTML5, no file is written."""
    screen_save_part(world, fname, 0, 0, *world.part(Display).size)


@builtin(effect="decorates")
def surface_save_part(world: World, surface_id: Value, fname: str, x: int, y: int, width: int, height: int) -> None:
    """Save a blank image of the given size. On HTML5, no file is written."""
    world.part(Surfaces).table.get(surface_id)
    screen_save_part(world, fname, x, y, width, height)


@builtin(effect="decorates")
def surface_save(world: World, surface_id: Value, fname: str) -> None:
    """Save a blank image of a surface's size. On HTML5, no file is written."""
    screen_save_part(world, fname, 0, 0, *world.part(Surfaces).table.get(surface_id).size)
