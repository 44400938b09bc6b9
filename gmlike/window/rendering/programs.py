"""The programs that draw a batch: a game's shader, or one of gmlike's two."""

from __future__ import annotations

import functools

from arcade import ArcadeContext

from gmlike.assets import Code, Shader
from gmlike.engine.drawing.render_state import Fog
from gmlike.engine.host.console import Console
from gmlike.painting.batches import Batch
from gmlike.window.rendering.coordinates import PixelRect, game_matrices, pixel_transform, port_transform, to_device
from gmlike.window.shaders import Program, Programs

_VERTEX_SHADER = """
#version 330
uniform vec3 across;
uniform vec3 upward;
uniform vec2 page_size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 rgba;
out vec2 uv;
out vec4 tint;
void main() {
    gl_Position = vec4(dot(across, vec3(position, 1.0)), dot(upward, vec3(position, 1.0)), 0.0, 1.0);
    uv = texel / page_size;
    tint = rgba;
}
"""
_FRAGMENT_SHADER = """
#version 330
uniform sampler2D page;
in vec2 uv;
in vec4 tint;
out vec4 colour;
void main() {
    colour = texture(page, uv) * tint;
}
"""
# Kept apart from the first, which is all that most games need, because `discard` slows every pixel.
_TESTING_SHADER = """
varying vec2 v_vTexcoord;
varying vec4 v_vColour;
uniform float fog_amount;
void main() {
    vec4 colour = texture2D(gm_BaseTexture, v_vTexcoord) * v_vColour;
    if (gm_AlphaTestEnabled && floor(colour.a * 255.0 + 0.5) <= floor(gm_AlphaRefValue * 255.0 + 0.5)) discard;
    gl_FragColor = vec4(mix(colour.rgb, gm_FogColour.rgb, fog_amount), colour.a);
}
"""
_TESTING = Shader(name="that gmlike uses for fog and the alpha test", fragment=Code(_TESTING_SHADER))
_NO_FOG = Fog(0, 0, 1)
_matrices = functools.lru_cache(maxsize=64)(game_matrices)


class BatchPrograms:
    """Chooses a batch's program, makes it current, and sets its uniforms."""

    def __init__(self, context: ArcadeContext, console: Console) -> None:
        self._plain = context.program(vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER)
        # What its uniforms were last set from.
        self._plain_view: object = None
        self._plain_size: object = None
        self.compiled = Programs(context, console)

    def use(self, batch: Batch, frame: PixelRect) -> Program | None:
        """Returns the program, unless it is the plain one."""
        state, page = batch.state, batch.page
        program = self.compiled.get(state.shading.shader) if state.shading else None
        if state.shading and program:
            # One that has not been set yet is 0, whatever a step that was rewound left in it.
            for name in program.uniform_names:
                program.set(name, state.shading.uniforms.get(name, ()))
            for name, values in state.shading.uniforms.items():
                if name not in program.uniform_names:
                    program.set(name, values)
        elif batch.mesh or state.fog or state.alpha_test >= 0:
            program = self.compiled.get(_TESTING)
            assert program
            program.set("fog_amount", [state.fog.amount if state.fog else 0])
        if program:
            program.use()
            _set_built_ins(program, batch, frame)
        else:
            plain = self._plain
            plain.use()  # type: ignore[no-untyped-call]
            if (view := (batch.placement.projection, batch.offset, frame, state.world)) != self._plain_view:
                plain["across"], plain["upward"] = to_device(*view)
            if (size := (page.width, page.height)) != self._plain_size:
                plain["page_size"] = size
            self._plain_view, self._plain_size = view, size
        return program


def _set_built_ins(program: Program, batch: Batch, frame: PixelRect) -> None:
    (projection, _, pixels), state, page = batch.placement, batch.state, batch.page
    program.set("gm_Matrices", _matrices(projection.area, projection.angle, batch.offset, state.world))
    program.set("gmlike_port", port_transform(projection.port, frame))
    # A quad's texture coordinates are in texels.
    program.set("gmlike_uv_scale", (1, 1) if batch.mesh else (1 / page.width, 1 / page.height))
    program.set("gmlike_frag_coord", pixel_transform(pixels or projection, frame))
    program.set("gm_AlphaTestEnabled", [state.alpha_test >= 0])
    program.set("gm_AlphaRefValue", [max(state.alpha_test, 0) / 255])
    colour, start, end = state.fog or _NO_FOG
    program.set("gm_VS_FogEnabled", [state.fog is not None])
    program.set("gm_PS_FogEnabled", [state.fog is not None])
    program.set("gm_FogColour", [*(level / 255 for level in colour.to_bytes(3, "little")), 1])
    program.set("gm_FogStart", [start])
    program.set("gm_RcpFogRange", [1 / ((end - start) or 1)])
