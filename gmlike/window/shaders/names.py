"""The words that differ between GLSL ES 1.00 and GLSL 3.30."""

from __future__ import annotations

import re
from itertools import pairwise

from gmlike.window.shaders.tokens import PLAIN_TYPE, Token

# Put before a shader's own name if GLSL 3.30 has a use for it.
PREFIX = "gmlike_own_"
# What GLSL ES defines. No shader may define a macro that starts with GL_, so these get the prefix too.
ES_MACROS = (
    *("GL_ES", "GL_FRAGMENT_PRECISION_HIGH", "GL_OES_standard_derivatives"),
    *("GL_EXT_shader_texture_lod", "GL_EXT_frag_depth", "GL_EXT_draw_buffers"),
)

_LOOKUP = re.compile(r"texture(?:2D|3D|Cube)((?:Proj)?(?:Lod|Grad)?)(?:EXT|ARB)?")
_REPLACED = {
    "main": "gmlike_main",
    "gl_FragColor": "gmlike_colours[0]",
    "gl_FragData": "gmlike_colours",
    "gl_FragCoord": "gmlike_pixel()",
    "gl_FragDepthEXT": "gl_FragDepth",
    "gl_MaxVertexUniformVectors": "(gl_MaxVertexUniformComponents / 4)",
    "gl_MaxFragmentUniformVectors": "(gl_MaxFragmentUniformComponents / 4)",
    "gl_MaxVaryingVectors": "(gl_MaxVaryingComponents / 4)",
}
# Keywords, reserved words and functions. Some are from versions after 3.30, since drivers claim those as well.
_TAKEN = re.compile(
    r"""
    active|buffer|case|centroid|coherent|common|filter|flat|half|input|layout|noperspective|output|packed|partition|patch
    |precise|readonly|resource|restrict|row_major|sample|shared|smooth|subroutine|uint|writeonly|[ud]vec[234]
    |d?mat[234]x[234]|dmat[234]|[iu]?(sampler|image)(1D|2D|3D|Cube|Buffer)\w*
    |a?(sin|cos|tan)h|trunc|round|roundEven|modf|isnan|isinf|fma|frexp|ldexp|outerProduct|transpose|determinant|inverse
    |noise[1-4]|texture|texture(Size|Proj|Lod|Grad|Offset|Gather|Query)\w*|texelFetch\w*|(un)?pack(Half|[SU]norm)\dx\d+
    |floatBitsTo(Int|Uint)|u?intBitsToFloat|bitfield(Extract|Insert|Reverse)|bitCount|find[LM]SB
    """,
    re.VERBOSE,
)


def rename(tokens: list[Token], *, is_es: bool) -> None:
    """Give each word its GLSL 3.30 form, and move the shader's own names out of that language's way."""
    own = _own_names(tokens)
    for token in tokens:
        word = token.text
        if word in own or (is_es and word in ES_MACROS):
            token.output = PREFIX + word
        elif lookup := _LOOKUP.fullmatch(word):
            token.output = f"texture{lookup[1]}"
        elif word == "__VERSION__":
            token.output = "100" if is_es else "120"
        else:
            token.output = _REPLACED.get(word, word)


def _own_names(tokens: list[Token]) -> set[str]:
    """The taken words that the shader declares. One that it only calls, such as `round`, keeps its new meaning."""
    texts = ["", *(token.text for token in tokens), ""]
    structs = {name for before, name in pairwise(texts) if before == "struct"}
    introducers = {"struct", "define", "void", "sampler2D", "samplerCube", *structs}
    return {
        word
        for before, word, after in zip(texts, texts[1:], texts[2:], strict=False)
        if (_TAKEN.fullmatch(word) or _LOOKUP.fullmatch(word))
        and (before in introducers or PLAIN_TYPE.fullmatch(before) or (before == "," and after in (",", ";", "=", "[")))
    }
