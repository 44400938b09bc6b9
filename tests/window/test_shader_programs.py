"""Shaders as people write them for GameMaker, compiled by a real driver. shader_bench.py has their inputs."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

POSITION = "gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * vec4(in_Position, 1.0);"


def fragment(colour, top="", body="", **fields):
    return {"fragment": f"{top}\nvoid main() {{ {body}\ngl_FragColor = {colour}; }}", **fields}


def vertex(value, top="", body="", **fields):
    source = f"attribute vec3 in_Position; varying vec4 v;\n{top}\nvoid main(void) {{ {body} {POSITION} v = {value}; }}"
    return fragment("v", "varying vec4 v;") | {"vertex": source, **fields}


UV = "varying vec2 v_vTexcoord;"
# Each case, with the colour of its bottom left pixel.
COLOURS = {
    "pass-through fragment stage": (
        {
            "vertex": "attribute vec3 in_Position; varying vec4 v_vColour;"
            f"void main() {{ {POSITION} v_vColour.g = 2.; }}"
        },
        [0, 2, 0, 0],
    ),
    "pass-through vertex stage": (fragment("v_vColour", "varying vec4 v_vColour;"), [1, 0.5, 0.25, 1]),
    "lookups": (
        fragment(
            "texture2D(gm_BaseTexture, p.xy) + texture2DProj(gm_BaseTexture, p) + texture2DLodEXT(b, p.xy, 0.)",
            "#extension GL_EXT_shader_texture_lod : require\nuniform lowp sampler2D b; const vec3 p = vec3(1.);",
        ),
        [1, 3, 3, 3],
    ),
    "several targets": ({"fragment": "void main() { gl_FragData[0] = vec4(2.); gl_FragData[1] = vec4(3.); }"}, [2] * 4),
    "precision and version": (
        fragment("vec4(a)", "#version 100\nprecision highp float; precision lowp sampler2D; LOWPREC float a = 3.;"),
        [3] * 4,
    ),
    "derivatives": (
        fragment("vec4(dFdx(v_vTexcoord.x))", f"#extension GL_OES_standard_derivatives : enable\n{UV}"),
        [0.25] * 4,
    ),
    "macros": (
        fragment("vec4(A)", "#if defined(GL_ES) && _YY_GLSLES_ && __VERSION__ == 100\n#define A \\\n 7.\n#endif"),
        [7] * 4,
    ),
    "regions": (fragment("vec4(a)", "#region Don't touch!\nfloat a = 5.;\n  #endregion"), [5] * 4),
    "taken names": (
        fragment(
            "vec4(round(sample), smooth.flat, layout, texture2D(texture, vec2(0.)).r)",
            "uniform sampler2D texture; uniform float a, layout; struct S { float flat; };"
            "float round(float filter) { return filter * 10.; }",
            "float sample = .5; S smooth = S(6.);",
            uniforms=[("layout", [8])],
        ),
        [5, 6, 8, 1],
    ),
    "text as it is saved": (
        fragment("vec4(1.,\u00a02., 3., 4.)", "\ufeff// caf\u00e9 \\\r\n/* \u8272\r\n*/\r\n// varying */\r\n"),
        [1, 2, 3, 4],
    ),
    "variables start at zero": (
        fragment(
            "sum + total",
            "float total; struct S { float a; vec2 b; };",
            "vec4 one = vec4(1., 1., 1., 1.), sum; float row[2]; int i; for (; i < 3; i++) { sum += one; }",
        ),
        [3] * 4,
    ),
    "a varying of one stage": (
        vertex("vec4(1.)", "varying float unread;", "unread = 2.;") | fragment("v + w", "varying vec4 v, w;"),
        [1] * 4,
    ),
    "a narrower varying": (vertex("vec4(1., 2., 3., 4.)") | fragment("v.zyxx", "varying vec3 v;"), [3, 2, 1, 1]),
    "attributes": (
        vertex("vec4(in_Colour2, in_Colour.g)", "attribute vec3 in_Colour2; attribute lowp vec4 in_Colour;"),
        [3, 4, 5, 0.5],
    ),
    "an attribute under an if": (
        vertex("in_Colour", "#ifdef NO\nattribute vec3 in_Normal;\n#else\nattribute vec4 in_Colour;\n#endif"),
        [1, 0.5, 0.25, 1],
    ),
    "fog": (
        vertex("vec4(CalcFogFactor(vec4(0., 0., 30., 1.)))")
        | fragment("c", "varying vec4 v;", "vec4 c = vec4(4.); DoFog(c, v.x);")
        | {
            "uniforms": [
                *[("gm_VS_FogEnabled", [1]), ("gm_FogStart", [10]), ("gm_RcpFogRange", [1 / 80])],
                *[("gm_PS_FogEnabled", [1]), ("gm_FogColour", [8, 0, 4, 4])],
            ]
        },
        [5, 3, 4, 4],
    ),
    **{
        f"alpha test at {limit}": (
            fragment("vec4(.5)", body="DoAlphaTest(vec4(.5));")
            | {"uniforms": [("gm_AlphaTestEnabled", [1]), ("gm_AlphaRefValue", [limit])]},
            [shown] * 4,
        )
        for limit, shown in ((0.5, 0), (0.25, 0.5))
    },
    "desktop GLSL": (
        {
            "fragment": "#version 130\nin vec2 v_vTexcoord; out vec4 c;\n"
            "void main() { c = texture(gm_BaseTexture, v_vTexcoord) * round(1.7) * _YY_GLSL_; }",
            "language": "GLSL",
        },
        [0, 2, 2, 2],
    ),
    "texture coordinates are scaled": (
        fragment("v_vTexcoord.xyxy", UV, uniforms=[("gmlike_uv_scale", [8, 16])]),
        [1, 2, 1, 2],
    ),
    "pixel coordinates are mapped": (
        fragment("gl_FragCoord.xyxy", uniforms=[("gmlike_frag_coord", [2, -4, 10, 20])]),
        [11, 18, 11, 18],
    ),
    "depth is not clipped": (vertex("vec4(1.); gl_Position.z = -9."), [1] * 4),
    "uniforms of each type": (
        fragment(
            "vec4(float(i.y), b ? 1. : 2., m[1][0], s.far[1])",
            "uniform ivec2 i; uniform bool b; uniform mat2 m; struct S { float far[2]; }; uniform S s;",
            uniforms=[("i", [0, -2.9]), ("b", [0.25]), ("m", [1, 2, 3, 4]), ("s.far", [5, 6]), ("absent", [1])],
        ),
        [-2, 1, 3, 6],
    ),
    "too many and too few values": (
        fragment(
            "vec4(a, b)", "uniform vec2 a, b;", uniforms=[("a", [1, 2, 3]), ("b", [7, 7]), ("b", [4]), ("b", [4])]
        ),
        [1, 2, 4, 0],
    ),
    "elements": (
        fragment(
            "vec4(a[0].y, a[1], a[2].x)",
            "uniform vec2 a[3];",
            uniforms=[("a", [1, 2, 3, 4, 5, 6]), ("a[1]", [9])],
        ),
        [2, 9, 0, 5],
    ),
    "odd numbers": (
        fragment(
            "vec4(float(i.x), sign(float(i.y)), sign(f))",
            "uniform ivec2 i; uniform vec2 f;",
            uniforms=[("i", [math.nan, -math.inf]), ("f", [1e300, -(10**400)])],
        ),
        [0, -1, 1, -1],
    ),
}
# Each case, with how its notice starts.
FAILURES = {
    "fragment": (fragment("vec4(nope)", "/* a\nb */\n#define A \\\n1"), "s.fsh:6: the shader s does not compile: "),
    "vertex": (vertex("vec4(1.)", "float a = ;"), "s.vsh:2: the shader s does not compile: "),
    "link": (
        vertex("vec4(u)", "uniform float u;") | fragment("v + u", "varying vec4 v;\nuniform vec4 u;"),
        "s.fsh:2: the shader s does not link: ",
    ),
    "cut short": ({"fragment": "void main() {\nfloat a;\n\n"}, "s.fsh:2: the shader s does not compile: "),
    "empty": ({"fragment": ""}, "s.fsh:1: the shader s does not compile: "),
    "HLSL": ({"fragment": "float4 a;", "language": "HLSL"}, "the shader s is written in HLSL"),
    "unreadable": ({"unreadable": "s.fsh is missing"}, "the shader s cannot be read: s.fsh is missing"),
    "only a name": ({}, "the shader s has no source"),
}
OTHERS = {
    "port": vertex("vec4(1.)", uniforms=[("gmlike_port", [0.5, 0.25, 0.5, -0.75])]),
    "interface": vertex(
        "vec4(1.)",
        "attribute vec3 in_Normal; attribute vec4 in_Colour2, in_Colour, in_Weight; attribute vec2 in_TextureCoord;",
    )
    | fragment(
        "vec4(texture2D(mask[1], p).r, texture2D(filter, p).r, sample[1], p.x) + texture2D(gm_BaseTexture, p)",
        "uniform sampler2D filter, mask[2]; uniform vec2 p; uniform float unused, sample[2];",
        uniforms=[("sample", [0]), ("sample[1]", [0]), ("unused", [1]), ("filter", [1])],
    ),
}


@pytest.fixture(scope="module")
def results(desktop):
    cases = {name: case for name, (case, _) in (COLOURS | FAILURES).items()} | OTHERS
    command = [sys.executable, Path(__file__).with_name("shader_bench.py")]
    done = subprocess.run(command, input=json.dumps(cases), env=desktop, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", COLOURS)
def test_a_shader_gives_its_colour(results, name):
    assert results[name]["notices"] == []
    assert results[name]["pixels"][0] == pytest.approx(COLOURS[name][1])


@pytest.mark.parametrize("name", FAILURES)
def test_a_shader_that_cannot_run_is_named_once(results, name):
    (notice,) = results[name].pop("notices")
    assert notice.startswith(FAILURES[name][1])
    assert "gmlike_" not in notice
    assert results[name] == {}


def test_the_port_moves_and_scales_the_result(results):
    assert [at for at, pixel in enumerate(results["port"]["pixels"]) if pixel[0]] == [2, 3]


def test_a_program_lists_its_inputs(results):
    result = results["interface"]
    assert result["attributes"] == [
        [0, "in_Position", 1, 0], [3, "in_Normal", 3, 0], [4, "in_Colour2", 2, 1], [2, "in_Colour", 2, 0],
        [5, "in_Weight", 0, 0], [1, "in_TextureCoord", 4, 0],
    ]  # fmt: skip
    assert result["samplers"] == {"gm_BaseTexture": 0, "filter": 1, "mask": 2, "mask[0]": 2, "mask[1]": 3}
    assert result["pixels"][0] == [3, 2, 1, 1]
    assert (result["uniform_names"], result["has"]) == (["p", "sample"], ["sample", "sample[1]"])
