"""Borrowing OpenGL from the program that owns the window.

Everything here is read from the driver and written straight back to it. So Arcade's own record of the state, which is
never touched, stays true, and what the program set without Arcade is kept as well.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from arcade import ArcadeContext
from pyglet import gl

# What the renderer needs to have on and off. Multisampling would blend the neighbours in an atlas into a tile's edge.
_SWITCHES = {
    gl.GL_BLEND: True, gl.GL_SCISSOR_TEST: True,
    gl.GL_DEPTH_TEST: False, gl.GL_CULL_FACE: False, gl.GL_MULTISAMPLE: False,
}  # fmt: skip
_BLEND_FACTORS = gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA
_BLEND_EQUATIONS = gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA
_ALIGNMENTS = gl.GL_PACK_ALIGNMENT, gl.GL_UNPACK_ALIGNMENT
_Integers, _Floats = gl.GLint * 4, gl.GLfloat * 4


def integer(name: int) -> int:
    """The value of a piece of state."""
    gl.glGetIntegerv(name, values := _Integers())
    return int(values[0])


@contextmanager
def keeping_viewport() -> Iterator[None]:
    """Put the viewport and the scissor box back afterwards."""
    gl.glGetIntegerv(gl.GL_VIEWPORT, viewport := _Integers())
    gl.glGetIntegerv(gl.GL_SCISSOR_BOX, scissor := _Integers())
    try:
        yield
    finally:
        gl.glViewport(*viewport)
        gl.glScissor(*scissor)


@contextmanager
def keeping_framebuffer() -> Iterator[None]:
    """Bind the same framebuffers again afterwards."""
    drawn, read = integer(gl.GL_DRAW_FRAMEBUFFER_BINDING), integer(gl.GL_READ_FRAMEBUFFER_BINDING)
    try:
        yield
    finally:
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, drawn)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, read)


@contextmanager
def keeping_units(units: Iterable[int]) -> Iterator[None]:
    """Take the sampler objects off some texture units, and afterwards put those and their textures back."""
    bound = {}
    for unit in units:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        bound[unit] = integer(gl.GL_TEXTURE_BINDING_2D), integer(gl.GL_SAMPLER_BINDING)
        gl.glBindSampler(unit, 0)
    try:
        yield
    finally:
        for unit, (texture, sampler) in bound.items():
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
            gl.glBindSampler(unit, sampler)


@contextmanager
def borrowed(context: ArcadeContext) -> Iterator[None]:
    """Set the state that the renderer relies on, and afterwards put back all that it changes."""
    switched = {name: on for name, on in _SWITCHES.items() if bool(gl.glIsEnabled(name)) != on}
    factors, equations = [*map(integer, _BLEND_FACTORS)], [*map(integer, _BLEND_EQUATIONS)]
    alignments = {name: integer(name) for name in _ALIGNMENTS}
    program, vertex_array = integer(gl.GL_CURRENT_PROGRAM), integer(gl.GL_VERTEX_ARRAY_BINDING)
    buffer, active_unit = integer(gl.GL_ARRAY_BUFFER_BINDING), integer(gl.GL_ACTIVE_TEXTURE)
    gl.glGetFloatv(gl.GL_COLOR_CLEAR_VALUE, clear_colour := _Floats())
    gl.glGetIntegerv(gl.GL_COLOR_WRITEMASK, channels := _Integers())
    # Arcade turns this on when it makes a framebuffer.
    writes_depth = integer(gl.GL_DEPTH_WRITEMASK)
    gl.glColorMask(True, True, True, True)
    gl.glBlendEquation(gl.GL_FUNC_ADD)
    for name, on in switched.items():
        (gl.glEnable if on else gl.glDisable)(name)
    try:
        # Arcade uploads through a unit of its own, and the renderer draws from the first.
        with keeping_viewport(), keeping_units((context.default_texture_unit, 0)):
            yield
    finally:
        for name, on in switched.items():
            (gl.glDisable if on else gl.glEnable)(name)
        gl.glBlendFuncSeparate(*factors)
        gl.glBlendEquationSeparate(*equations)
        for name, alignment in alignments.items():
            gl.glPixelStorei(name, alignment)
        gl.glUseProgram(program)
        gl.glBindVertexArray(vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer)
        gl.glClearColor(*clear_colour)
        gl.glColorMask(*channels)
        gl.glDepthMask(writes_depth)
        gl.glActiveTexture(active_unit)
