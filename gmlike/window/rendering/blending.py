"""Blend factors, equations and colour masks, in OpenGL's terms."""

from __future__ import annotations

from pyglet import gl

from gmlike.engine.drawing.render_state import Equation, Factor, RenderState

_FACTORS: dict[int, int] = {
    Factor.ZERO: gl.GL_ZERO,
    Factor.ONE: gl.GL_ONE,
    Factor.SRC_COLOUR: gl.GL_SRC_COLOR,
    Factor.INV_SRC_COLOUR: gl.GL_ONE_MINUS_SRC_COLOR,
    Factor.SRC_ALPHA: gl.GL_SRC_ALPHA,
    Factor.INV_SRC_ALPHA: gl.GL_ONE_MINUS_SRC_ALPHA,
    Factor.DEST_ALPHA: gl.GL_DST_ALPHA,
    Factor.INV_DEST_ALPHA: gl.GL_ONE_MINUS_DST_ALPHA,
    Factor.DEST_COLOUR: gl.GL_DST_COLOR,
    Factor.INV_DEST_COLOUR: gl.GL_ONE_MINUS_DST_COLOR,
    Factor.SRC_ALPHA_SAT: gl.GL_SRC_ALPHA_SATURATE,
}
# GameMaker's two kinds of subtraction have the opposite names to OpenGL's.
_EQUATIONS: dict[int, int] = {
    Equation.ADD: gl.GL_FUNC_ADD,
    Equation.MAX: gl.GL_MAX,
    Equation.MIN: gl.GL_MIN,
    Equation.SUBTRACT: gl.GL_FUNC_REVERSE_SUBTRACT,
    Equation.REVERSE_SUBTRACT: gl.GL_FUNC_SUBTRACT,
}
_READ_ALPHA = frozenset((Factor.DEST_ALPHA, Factor.INV_DEST_ALPHA, Factor.SRC_ALPHA_SAT))


def reads_alpha(state: RenderState) -> bool:
    """Whether the colour that is drawn depends on the alpha that is already there."""
    return state.blend.source in _READ_ALPHA or state.blend.destination in _READ_ALPHA


def set_blending(state: RenderState, *, keeps_alpha: bool) -> None:
    """Set OpenGL's state. Unless it `keeps_alpha`, alpha never falls, since the desktop would show through."""
    colour, alpha = state.blends
    if keeps_alpha:
        for_alpha, equation = (_FACTORS[alpha.source], _FACTORS[alpha.destination]), _EQUATIONS[alpha.equation]
    else:
        for_alpha, equation = (gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_ONE), gl.GL_FUNC_ADD
    gl.glBlendFuncSeparate(_FACTORS[colour.source], _FACTORS[colour.destination], *for_alpha)
    gl.glBlendEquationSeparate(_EQUATIONS[colour.equation], equation)
    gl.glColorMask(*state.channels)
