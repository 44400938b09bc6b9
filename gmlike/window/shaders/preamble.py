"""The names that GameMaker gives every shader, and the stages that stand in for one that is left out."""

# The precision words mean nothing on a desktop, where the two stages may even disagree about them.
COMMON = """\
#version 330
#define lowp
#define mediump
#define highp
#define LOWPREC
"""

VERTEX = """\
#define MATRIX_VIEW 0
#define MATRIX_PROJECTION 1
#define MATRIX_WORLD 2
#define MATRIX_WORLD_VIEW 3
#define MATRIX_WORLD_VIEW_PROJECTION 4
#define MATRICES_MAX 5
#define MAX_VS_LIGHTS 8
uniform mat4 gm_Matrices[MATRICES_MAX];
uniform bool gm_LightingEnabled, gm_VS_FogEnabled;
uniform float gm_FogStart, gm_RcpFogRange;
uniform vec4 gm_AmbientColour;
uniform vec4 gm_Lights_Direction[MAX_VS_LIGHTS], gm_Lights_PosRange[MAX_VS_LIGHTS], gm_Lights_Colour[MAX_VS_LIGHTS];
uniform vec4 gmlike_port;
uniform vec2 gmlike_uv_scale;
float CalcFogFactor(vec4 position) {
    float distance = (gm_Matrices[MATRIX_WORLD_VIEW] * position).z;
    return gm_VS_FogEnabled ? (distance - gm_FogStart) * gm_RcpFogRange : 0.0;
}
// gmlike has no lights, and this is what GameMaker gives with lighting off.
vec4 DoLighting(vec4 colour, vec4 position, vec3 normal) { return colour; }
"""

FRAGMENT = """\
uniform sampler2D gm_BaseTexture;
uniform bool gm_AlphaTestEnabled, gm_PS_FogEnabled;
uniform float gm_AlphaRefValue;
uniform vec4 gm_FogColour;
uniform vec4 gmlike_frag_coord;
void DoAlphaTest(vec4 colour) { if (gm_AlphaTestEnabled && colour.a <= gm_AlphaRefValue) discard; }
void DoFog(inout vec4 colour, float amount) {
    colour = mix(colour, gm_FogColour, gm_PS_FogEnabled ? clamp(amount, 0.0, 1.0) : 0.0);
}
vec4 gmlike_pixel() { return vec4(gl_FragCoord.xy * gmlike_frag_coord.xy + gmlike_frag_coord.zw, gl_FragCoord.zw); }
"""

PASS_THROUGH_VERTEX = """\
attribute vec3 in_Position;
attribute vec4 in_Colour;
attribute vec2 in_TextureCoord;
varying vec2 v_vTexcoord;
varying vec4 v_vColour;
void main() {
    v_vTexcoord = in_TextureCoord;
    v_vColour = in_Colour;
    gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * vec4(in_Position, 1.0);
}
"""

PASS_THROUGH_FRAGMENT = """\
varying vec2 v_vTexcoord;
varying vec4 v_vColour;
void main() { gl_FragColor = texture2D(gm_BaseTexture, v_vTexcoord) * v_vColour; }
"""
