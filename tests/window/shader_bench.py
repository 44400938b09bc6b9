"""Compiles shaders, and draws a square of 4 by 4 pixels with each. Takes the cases as JSON, and prints the results."""

import json
import sys
from array import array

import arcade
from pyglet import gl

from gmlike.assets import Code, Shader
from gmlike.engine.host.console import Console
from gmlike.window.gl_state import integer
from gmlike.window.shaders import Programs

IDENTITY = [float(row == column) for row in range(4) for column in range(4)]
# x and y; u and v; the colour; and what attribute 3 gets.
CORNERS = [[2 * u - 1, 2 * v - 1, u, v, 1, 0.5, 0.25, 1, 3, 4, 5, 6] for u in (0, 1) for v in (0, 1)]


def bind_square(context):
    buffer = context.buffer(data=array("f", [number for corner in CORNERS for number in corner]))
    gl.glGenVertexArrays(1, name := gl.GLuint())
    gl.glBindVertexArray(name)
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer.glo)
    for location, (size, offset) in enumerate([(2, 0), (2, 8), (4, 16), (4, 32)]):
        gl.glEnableVertexAttribArray(location)
        gl.glVertexAttribPointer(location, size, gl.GL_FLOAT, False, 48, offset)


def play(context, target, uniforms=(), **fields):
    stages = {key: Code(fields.pop(key), f"s.{key[0]}sh") for key in ("vertex", "fragment") if key in fields}
    shader, console = Shader(name="s", **stages, **fields), Console()
    programs, current = Programs(context, console), integer(gl.GL_CURRENT_PROGRAM)
    program = programs.get(shader)
    assert programs.get(shader) is program
    assert integer(gl.GL_CURRENT_PROGRAM) == current
    if program is None:
        return {"notices": console.notices}
    target.clear(color=(0, 0, 0, 0))
    program.use()
    for name, values in [("gm_Matrices", IDENTITY * 5), *uniforms]:
        program.set(name, values)
    gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
    numbers = array("f", target.read(components=4, dtype="f4")).tolist()
    return {
        "notices": console.notices,
        "pixels": [numbers[at : at + 4] for at in range(0, 64, 4)],
        "attributes": program.attributes,
        "samplers": program.samplers,
        "uniform_names": program.uniform_names,
        "has": [name for name, _ in uniforms if program.has(name)],
    }


if __name__ == "__main__":
    context = arcade.Window(8, 8, visible=False).ctx
    target = context.framebuffer(color_attachments=[context.texture((4, 4), dtype="f4")])
    # The texture in each unit is one pixel, whose red is the unit's number.
    textures = [context.texture((1, 1), dtype="f4", data=array("f", [unit, 1, 1, 1])) for unit in range(4)]
    for unit, texture in enumerate(textures):
        texture.use(unit)
    target.use()
    context.disable(context.BLEND)
    bind_square(context)
    json.dump({name: play(context, target, **case) for name, case in json.load(sys.stdin).items()}, sys.stdout)
