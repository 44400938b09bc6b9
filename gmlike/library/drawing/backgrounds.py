"""Studio 1.x's functions for drawing a background."""

from __future__ import annotations

from gmlike.assets import Background, Sprite
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import RepeatedSprite, SpritePart, WholeSprite
from gmlike.engine.drawing.sprites import stretched
from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.values import Value


def _background(world: World, back: Value) -> Sprite:
    # Importing a game into Studio 2 turns its backgrounds into sprites.
    kind = Background if world.profile.dialect == "1.x" or isinstance(back, Background) else Sprite
    return world.catalog.get(kind, back)


@builtin(effect="isolated")
def draw_background(world: World, back: Value, x: float, y: float) -> None:
    """1.x: draw a background."""
    draw_background_ext(world, back, x, y, 1, 1, 0, WHITE, world.canvas.alpha)


@builtin(effect="isolated")
def draw_background_ext(
    world: World, back: Value, x: float, y: float, xscale: float, yscale: float, rot: float, colour: int, alpha: float
) -> None:
    """1.x: draw a background with a scale, rotation, colour and alpha."""
    world.canvas.add(WholeSprite(_background(world, back), 0, x, y, xscale, yscale, rot, colour, alpha))


@builtin(effect="isolated")
def draw_background_stretched(world: World, back: Value, x: float, y: float, w: float, h: float) -> None:
    """1.x: draw a background so that it fills a rectangle."""
    draw_background_stretched_ext(world, back, x, y, w, h, WHITE, world.canvas.alpha)


@builtin(effect="isolated")
def draw_background_stretched_ext(
    world: World, back: Value, x: float, y: float, w: float, h: float, colour: int, alpha: float
) -> None:
    """1.x: draw a background so that it fills a rectangle, with a colour and alpha."""
    world.canvas.add(stretched(_background(world, back), 0, x, y, w, h, colour, alpha))


@builtin(effect="isolated")
def draw_background_tiled(world: World, back: Value, x: float, y: float) -> None:
    """1.x: repeat a background over the whole view."""
    draw_background_tiled_ext(world, back, x, y, 1, 1, WHITE, world.canvas.alpha)


@builtin(effect="isolated")
def draw_background_tiled_ext(
    world: World, back: Value, x: float, y: float, xscale: float, yscale: float, colour: int, alpha: float
) -> None:
    """1.x: repeat a background over the whole view, with a scale, colour and alpha."""
    world.canvas.add(RepeatedSprite(_background(world, back), 0, x, y, xscale, yscale, colour, alpha))


@builtin(effect="isolated")
def draw_background_part(
    world: World, back: Value, left: float, top: float, width: float, height: float, x: float, y: float
) -> None:
    """1.x: draw part of a background."""
    draw_background_part_ext(world, back, left, top, width, height, x, y, 1, 1, WHITE, world.canvas.alpha)


@builtin(effect="isolated")
def draw_background_part_ext(
    world: World, back: Value, left: float, top: float, width: float, height: float,
    x: float, y: float, xscale: float, yscale: float, colour: int, alpha: float,
) -> None:  # fmt: skip
    """1.x: draw part of a background with a scale, colour and alpha."""
    draw_background_general(
        world, back, left, top, width, height, x, y, xscale, yscale, 0, colour, colour, colour, colour, alpha
    )


@builtin(effect="isolated")
def draw_background_general(
    world: World, back: Value, left: float, top: float, width: float, height: float,
    x: float, y: float, xscale: float, yscale: float, rot: float, c1: int, c2: int, c3: int, c4: int, alpha: float,
) -> None:  # fmt: skip
    """1.x: draw part of a background with a scale, rotation, alpha and a colour for each corner."""
    sprite, colours = _background(world, back), (c1, c2, c3, c4)
    world.canvas.add(SpritePart(sprite, 0, left, top, width, height, x, y, xscale, yscale, rot, colours, alpha))
