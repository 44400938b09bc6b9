"""Drawing state, such as the colour, alpha and blend mode, and clearing the view."""

from __future__ import annotations

from gmlike.engine.drawing.commands import Clear
from gmlike.engine.drawing.render_state import BLEND_MODES, Blend, Factor
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants

constants({f"bm_{factor.name.lower()}": float(factor) for factor in Factor})
constants({"bm_normal": 0.0, "bm_add": 1.0, "bm_max": 2.0, "bm_subtract": 3.0})


@builtin(effect="isolated")
def draw_set_colour(world: World, col: int) -> None:
    """Set the colour of shapes and text."""
    world.canvas.colour = col & 0xFFFFFF


@builtin(effect="reads")
def draw_get_colour(world: World) -> int:
    """The colour of shapes and text."""
    return world.canvas.colour


@builtin(effect="isolated")
def draw_set_alpha(world: World, alpha: float) -> None:
    """Set the alpha (opacity) for drawing, from 0 to 1."""
    world.canvas.alpha = 1.0 if alpha > 1.0 else alpha if alpha > 0.0 else 0.0


@builtin(effect="reads")
def draw_get_alpha(world: World) -> float:
    """The alpha (opacity) for drawing."""
    return world.canvas.alpha


@builtin(effect="isolated")
def draw_set_circle_precision(world: World, precision: int) -> None:
    """Set how many sides a circle has: a multiple of 4, from 4 to 64."""
    world.canvas.circle_sides = min(max(precision, 4), 64) // 4 * 4


@builtin(effect="reads")
def draw_get_circle_precision(world: World) -> int:
    """How many sides a circle has."""
    return world.canvas.circle_sides


@builtin(effect="isolated")
def draw_set_blend_mode(world: World, mode: int) -> None:
    """1.x: set the blend mode."""
    if not 0 <= mode <= 3:
        raise ArgumentError(mode, "bm_normal, bm_add, bm_max or bm_subtract")
    world.canvas.blend = BLEND_MODES[mode]


@builtin(effect="isolated")
def draw_set_blend_mode_ext(world: World, src: int, dest: int) -> None:
    """1.x: set the source and destination blend factors."""
    for factor in (src, dest):
        if not Factor.ZERO <= factor <= Factor.SRC_ALPHA_SAT:
            raise ArgumentError(factor, "a blend factor such as bm_one")
    world.canvas.blend = Blend(src, dest)


@builtin(effect="isolated")
def draw_enable_drawevent(world: World, enable: bool) -> None:
    """Turn all Draw events on or off."""
    world.canvas.events_enabled = enable


@builtin(effect="isolated")
def draw_clear(world: World, col: int) -> None:
    """Cover the whole view with a colour."""
    world.canvas.add(Clear(col))


@builtin(effect="isolated")
def draw_clear_alpha(world: World, col: int, alpha: float) -> None:
    """Replace the whole view with a colour and an alpha. The window stays opaque."""
    world.canvas.add(Clear(col, alpha))


@builtin(effect="isolated")
def draw_clear_ext(
    world: World,
    colour: int | None = None,
    alpha: float | None = None,
    depth: float | None = None,
    stencil: int | None = None,
) -> None:
    """Cover the whole view with a colour, if one is given. There is no depth or stencil buffer to clear."""
    if colour is not None:
        draw_clear_alpha(world, colour, 1 if alpha is None else alpha)
