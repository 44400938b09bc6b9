"""A game's shaders as OpenGL programs. Arcade keeps no record of the current program, so none goes stale."""

from __future__ import annotations

import re
from collections.abc import Sequence

from arcade import ArcadeContext
from pyglet import gl

from gmlike.assets import Code, Shader
from gmlike.engine.host.console import Console
from gmlike.window.gl_state import integer
from gmlike.window.shaders.attributes import Attribute
from gmlike.window.shaders.compiling import ShaderError, link
from gmlike.window.shaders.preamble import PASS_THROUGH_FRAGMENT, PASS_THROUGH_VERTEX
from gmlike.window.shaders.translation import translate
from gmlike.window.shaders.uniforms import Uniform

_BASE_TEXTURE = "gm_BaseTexture"
# Not every name that starts with gm_: the shaders that GameMaker ships as source declare some of their own.
_BUILT_IN = re.compile(r"gm_(Matrices|Alpha(TestEnabled|RefValue)|Light\w+|AmbientColour|\w*Fog\w+)|(gmlike|gl)_.*")
# The values with which gmlike's own uniforms change nothing.
_NEUTRAL = {"gmlike_port": (1, 1, 0, 0), "gmlike_uv_scale": (1, 1), "gmlike_frag_coord": (1, 1, 0, 0)}


class Program:
    """A compiled shader. Uniforms go by the names in its source, such as `tint`, `lights[2]` or `sun.colour`."""

    def __init__(self, context: ArcadeContext, name: int, attributes: tuple[Attribute, ...]) -> None:
        self._context, self._name = context, name
        self.attributes = attributes
        # The texture unit of each sampler.
        self.samplers = {_BASE_TEXTURE: 0}
        self._uniforms: dict[str, tuple[Uniform, int | None]] = {}
        gl.glGetProgramiv(name, gl.GL_ACTIVE_UNIFORMS, count := gl.GLint())
        uniforms = sorted((Uniform(name, index) for index in range(count.value)), key=lambda each: each.name)
        # The shader's own active uniforms, without its samplers.
        self.uniform_names = tuple(
            each.name for each in uniforms if not each.is_sampler and not _BUILT_IN.fullmatch(each.name)
        )
        current = integer(gl.GL_CURRENT_PROGRAM)
        for uniform in uniforms:
            self._add(uniform)
        for own, values in _NEUTRAL.items():
            self.set(own, values)
        gl.glUseProgram(current)

    def _add(self, uniform: Uniform) -> None:
        elements = [f"{uniform.name}[{at}]" for at in range(uniform.length)] if uniform.is_array else []
        if not uniform.is_sampler:
            self._uniforms[uniform.name] = uniform, None
            self._uniforms |= {name: (uniform, at) for at, name in enumerate(elements)}
        elif uniform.name != _BASE_TEXTURE:
            first = max(self.samplers.values()) + 1
            self.samplers |= {uniform.name: first} | {name: first + at for at, name in enumerate(elements)}
            uniform.set(range(first, first + uniform.length))

    def use(self) -> None:
        """Make it the current program."""
        gl.glUseProgram(self._name)

    def has(self, name: str) -> bool:
        """Whether `set` does anything for this name. The driver drops the uniforms that are not used."""
        return name in self._uniforms

    def set(self, name: str, values: Sequence[float]) -> None:
        """Set a uniform, cutting the values or padding them with zeros. A change makes this the current program."""
        if found := self._uniforms.get(name):
            found[0].set(values, found[1])

    def delete(self) -> None:
        """Free the program."""
        gl.glDeleteProgram(self._name)
        self._name = 0

    def __del__(self) -> None:
        # As Arcade's own objects do: the context deletes it later, when it is current.
        if self._name:
            self._context.objects.append(self)


class Programs:
    """Compiles each shader on first use."""

    def __init__(self, context: ArcadeContext, console: Console) -> None:
        self._context, self._console = context, console
        # Each shader is kept, so that its id is not reused.
        self._compiled: dict[int, tuple[Shader, Program | None]] = {}

    def get(self, shader: Shader) -> Program | None:
        """The shader's program; None, after one notice, if it cannot be run."""
        if id(shader) not in self._compiled:
            self._compiled[id(shader)] = shader, self._compile(shader)
        return self._compiled[id(shader)][1]

    def _compile(self, shader: Shader) -> Program | None:
        where = ""
        if shader.language == "HLSL":
            cause = "is written in HLSL, which gmlike does not run"
        elif shader.unreadable:
            cause = f"cannot be read: {shader.unreadable}"
        elif shader.vertex is None and shader.fragment is None:
            cause = "has no source"
        else:
            vertex = shader.vertex or Code(PASS_THROUGH_VERTEX, "<pass-through vertex stage>")
            fragment = shader.fragment or Code(PASS_THROUGH_FRAGMENT, "<pass-through fragment stage>")
            translation = translate(vertex.text, fragment.text, is_es=shader.language == "GLSL ES")
            try:
                return Program(self._context, link(translation, vertex, fragment), translation.attributes)
            except ShaderError as error:
                where, cause = f"{error.place}: ", error.cause
        self._console.notice(f"{where}the shader {shader.name} {cause}. Drawing goes on without it")
        return None
