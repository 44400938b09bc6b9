"""gmlike's own shaders for layer filters, written from the manual's descriptions and pictures.

Each is the body of a function of `p`, a position on the application surface in its pixels. Colours are multiplied by
their alpha, both those that `at` reads and the one returned. A filter's parameters are uniforms of the same names.
"""

from __future__ import annotations

from gmlike.assets import Code, Shader
from gmlike.engine.scenery.filter_types import DEFAULTS

# One triangle that covers the viewport.
_VERTEX = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }"

_COMMON = """
// The picture in gm_BaseTexture: the position of its first texel's corner, and then its extent, which may be negative.
uniform vec4 source;
uniform vec2 size, camera;
uniform float seconds;
uniform bool opaque;
const float TURN = 6.2831853;

// The mean of an area about `width` pixels across.
vec4 mean_at(vec2 p, float width) {
    float texels = width * float(textureSize(gm_BaseTexture, 0).x) / abs(source.z);
    vec4 colour = textureLod(gm_BaseTexture, (p - source.xy) / source.zw, log2(max(texels, 1.0)));
    return opaque ? vec4(colour.rgb, 1.0) : colour;
}
vec4 at(vec2 p) { return mean_at(p, 0.0); }
float alpha_at(vec2 p) {
    vec2 uv = (p - source.xy) / source.zw;
    return uv == clamp(uv, 0.0, 1.0) ? at(p).a : 0.0;
}
vec4 over(vec4 top, vec4 bottom) { return top + bottom * (1.0 - top.a); }
float luma(vec3 colour) { return dot(colour, vec3(0.299, 0.587, 0.114)); }
float ramp(float from, float to, float x) { return clamp((x - from) / max(to - from, 1e-5), 0.0, 1.0); }

// A spiral of samples, closer together in the middle.
vec4 blurred(vec2 p, float radius) {
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < 12.0; i++) {
        vec2 offset = vec2(cos(i * 2.4), sin(i * 2.4)) * radius * pow(i / 12.0, 0.75);
        sum += mean_at(p + offset, radius / 3.0) + mean_at(p - offset, radius / 3.0);
    }
    return sum / 24.0;
}
vec4 smeared(vec2 from, vec2 to) {
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < 24.0; i++) sum += mean_at(mix(from, to, i / 24.0), distance(from, to) / 24.0);
    return sum / 24.0;
}

vec2 scatter(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell));
    uint mixed = bits.x * 0x9E3779B1u + bits.y * 0x7FEB352Du + 1u;
    mixed = (mixed ^ (mixed >> 15)) * 0x846CA68Bu;
    mixed = (mixed ^ (mixed >> 13)) * 0x9E3779B1u;
    return vec2(mixed >> 24, (mixed >> 16) & 255u) / 127.5 - 1.0;
}
// Two smooth noises from -1 to 1.
vec2 noise(vec2 p) {
    vec2 cell = floor(p), part = smoothstep(0.0, 1.0, p - cell);
    vec2 upper = mix(scatter(cell), scatter(cell + vec2(1, 0)), part.x);
    return mix(upper, mix(scatter(cell + vec2(0, 1)), scatter(cell + vec2(1, 1)), part.x), part.y);
}
vec2 waves(vec2 p, vec2 scale, float speed) {
    return noise(p / max(scale * 4.0, 0.01) + vec2(0.0, mod(seconds * speed * 64.0, 4096.0)));
}
"""

_DISTORT = """
vec2 place = p + camera * g_CamOffsetScale;
vec2 first = waves(place, g_Distort1Scale, g_Distort1Speed), second = waves(place, g_Distort2Scale, g_Distort2Speed);
vec2 shift = (first * g_Distort1Amount + second * g_Distort2Amount) * 0.5, spread = shift * g_ChromaSpreadAmount * 0.25;
vec4 red = at(p + shift - spread), green = at(p + shift), blue = at(p + shift + spread);
vec4 colour = vec4(red.r, green.g, blue.b, max(red.a, max(green.a, blue.a)));
"""


def _recoloured(statements: str) -> str:
    """A filter whose statements change `c`, a pixel's colour without its alpha."""
    start = "vec4 pixel = at(p); vec3 c = pixel.rgb / max(pixel.a, 1e-5);"
    return f"{start}\n{statements}\nreturn vec4(clamp(c, 0.0, 1.0), 1.0) * pixel.a;"


_BODIES = {
    "_filter_tintfilter": "return at(p) * vec4(g_TintCol.rgb, 1.0) * (opaque ? 1.0 : g_TintCol.a);",
    "_filter_colourise": _recoloured(
        """
        float brightness = luma(g_TintCol.rgb);
        c = mix(c, luma(c) * (brightness > 0.0 ? g_TintCol.rgb / brightness : vec3(1.0)), g_Intensity);
        """
    ),
    "_filter_greyscale": _recoloured("c = mix(c, vec3(luma(c)), g_Intensity);"),
    "_filter_contrast": _recoloured("c = ((c - 0.5) * g_ContrastIntensity + 0.5) * g_ContrastBrightness;"),
    "_filter_hue": _recoloured(
        """
        vec3 turned = c * cos(g_HueShift * TURN) + cross(vec3(inversesqrt(3.0)), c) * sin(g_HueShift * TURN);
        c = luma(c) + (turned - luma(turned)) * g_HueSaturation;
        """
    ),
    "_filter_posterise": _recoloured("float levels = max(g_ColourLevels, 1.0); c = floor(c * levels + 0.5) / levels;"),
    "_filter_vignette": _recoloured(
        """
        float power = clamp(g_VignetteSharpness, 0.1, 32.0);
        vec2 terms = pow(abs(p / size * 2.0 - 1.0) + 1e-6, vec2(power));
        c *= 1.0 - ramp(g_VignetteEdges.x, g_VignetteEdges.y, pow(terms.x + terms.y, 1.0 / power));
        """
    ),
    "_filter_gradient": _recoloured(
        """
        vec2 axis = g_GradientPosition2 - g_GradientPosition1, offset = p / size - g_GradientPosition1;
        // The start is (0, 0) and the end (1, 0).
        vec2 q = vec2(dot(offset, axis), dot(offset, vec2(-axis.y, axis.x))) / max(dot(axis, axis), 1e-9);
        vec2 box = abs(offset) / max(abs(axis), 1e-5);
        float angle = atan(q.y, q.x) / TURN;
        float modes[6] = float[](
            q.x, length(q), max(box.x, box.y), abs(q.x) + abs(q.y), abs(angle) * 2.0, fract(angle)
        );
        float along = clamp(modes[clamp(int(g_GradientMode), 0, 5)], 0.0, 1.0);
        vec4 paint = mix(g_GradientColour1, g_GradientColour2, along);
        c = mix(c, paint.rgb, paint.a);
        """
    ),
    "_filter_pixelate": """
        float cell = max(g_CellSize, 1.0);
        return at(floor((floor(p / cell) + 0.5) * cell) + 0.5);
    """,
    "_filter_edgedetect": _recoloured(
        """
        c = abs(at(p + vec2(1, 0)).rgb - pixel.rgb) + abs(at(p + vec2(0, 1)).rgb - pixel.rgb);
        c *= step(g_Threshold, c);
        """
    ),
    "_filter_outline": """
        float near = 0.0;
        for (float y = -3.0; y <= 3.0; y++)
            for (float x = -3.0; x <= 3.0; x++)
                if (length(vec2(x, y)) <= g_OutlineRadius + 1e-3)
                    near = max(near, alpha_at(p + vec2(x, y) * g_OutlinePixelScale));
        return over(at(p), vec4(g_OutlineColour.rgb, 1.0) * g_OutlineColour.a * step(0.5, near));
    """,
    "_filter_hard_drop_shadow": """
        float shadow = alpha_at(p - vec2(g_DisplacementX, g_DisplacementY)) * g_Opacity;
        return over(at(p), vec4(g_Colour.rgb, 1.0) * shadow);
    """,
    "_filter_large_blur": "return blurred(p, g_Radius);",
    "_filter_linear_blur": "return smeared(p - g_LinearBlurVector * 0.5, p + g_LinearBlurVector * 0.5);",
    "_filter_zoom_blur": """
        vec2 inward = g_ZoomBlurCenter * size - p;
        float outside = max(length(inward) - g_ZoomBlurFocusRadius, 0.0) / max(length(inward), 1e-5);
        return smeared(p, p + inward * outside * g_ZoomBlurIntensity);
    """,
    "_filter_screenshake": """
        return at(p + noise(vec2(mod(seconds * g_ShakeSpeed * 64.0, 4096.0), 0.0)) * g_Magnitude * 0.5);
    """,
    "_filter_heathaze": f"{_DISTORT} return colour;",
    "_filter_underwater": f"""{_DISTORT}
        vec3 light = g_AddCol.rgb + g_GlintCol.rgb * smoothstep(-0.5, 1.5, first.x + second.x);
        return vec4(min(colour.rgb * g_TintCol.rgb + light * colour.a, colour.a), colour.a);
    """,
    "_effect_gaussian_blur": """
        return blurred(p, exp2(clamp(g_numDownsamples, 0.0, 8.0)) * sqrt(max(g_numPasses, 0.0)) * 2.0 * g_intensity);
    """,
    "_effect_recursive_blur": "return blurred(p, g_RecursiveBlurRadius);",
    "_effect_glow": """
        vec4 pixel = at(p), halo = (blurred(p, g_GlowRadius) + blurred(p, g_GlowRadius * 0.25)) * 0.5;
        return vec4(pixel.rgb + halo.rgb * g_GlowIntensity * g_GlowAlpha, pixel.a);
    """,
    # Its mode is the GPU's blend.
    "_effect_blend": "return at(p);",
}


def averages(name: str) -> bool:
    """Whether a filter reads the means of areas, for which its texture needs mipmaps."""
    return "blurred(" in _BODIES[name] or "smeared(" in _BODIES[name]


def filter_shader(name: str) -> Shader:
    """The shader that draws a filter."""
    uniforms = "".join(
        f"uniform {f'vec{len(default)}' if isinstance(default, tuple) else 'float'} {parameter};\n"
        for parameter, default in DEFAULTS[name].items()
        if not isinstance(default, str)
    )
    main = "void main() { gl_FragColor = filtered(gl_FragCoord.xy); }"
    fragment = f"{uniforms}{_COMMON}vec4 filtered(vec2 p) {{\n{_BODIES[name]}\n}}\n{main}"
    return Shader(name=name, language="GLSL", vertex=Code(_VERTEX, name), fragment=Code(fragment, name))
