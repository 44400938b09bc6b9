"""Translates a shader from GLSL ES 1.00, or the old desktop GLSL that is like it, to GLSL 3.30.

Each line stays a line, so that the driver's errors can be located. The shader's `main` is called from one of ours.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from gmlike.engine.drawing.commands import TEXCOORD
from gmlike.window.shaders import names, preamble
from gmlike.window.shaders.attributes import Attribute, assign_locations
from gmlike.window.shaders.tokens import PRECISIONS, Declaration, Token, declarations, join, tokenize

# GameMaker's number of render targets.
_TARGETS = 4
# The regions are for GameMaker's editor.
_DROPPED_DIRECTIVES = ("version", "extension", "line", "region", "endregion")
_WIDTHS = {"float": 1, "vec2": 2, "vec3": 3, "vec4": 4}
_PLACE_IN_PORT = (
    "gl_Position.xy = gl_Position.xy * gmlike_port.xy + gmlike_port.zw * gl_Position.w;\n"
    "gl_Position.z = clamp(gl_Position.z, -abs(gl_Position.w), abs(gl_Position.w));\n"
)


class Stage(NamedTuple):
    """A stage's GLSL 3.30, in which `offset` lines come before the original's first."""

    text: str
    offset: int


class Translation(NamedTuple):
    """A whole shader."""

    vertex: Stage
    fragment: Stage
    attributes: tuple[Attribute, ...]


class _Output(NamedTuple):
    type: str
    name: str
    value: str


def translate(vertex: str, fragment: str, *, is_es: bool = True) -> Translation:
    """Translate both stages. What is wrong in them is left for the driver to report."""
    vertex_tokens, vertex_declared = _convert(vertex, "out", is_es)
    fragment_tokens, fragment_declared = _convert(fragment, "in", is_es)
    attributes = assign_locations(
        variable.name.text for each in vertex_declared if _is_attribute(each) for variable in each.variables
    )
    macros = ["_YY_GLSLES_", *(names.PREFIX + name for name in names.ES_MACROS)] if is_es else ["_YY_GLSL_"]
    head = preamble.COMMON + "".join(f"#define {name} 1\n" for name in macros)
    added = _match_varyings(vertex_tokens, _varyings(vertex_declared), _varyings(fragment_declared))
    return Translation(
        _vertex_stage(head, vertex_tokens, vertex_declared, attributes, added),
        _fragment_stage(head, fragment_tokens, fragment_declared),
        attributes,
    )


def _convert(source: str, varying: str, is_es: bool) -> tuple[list[Token], list[Declaration]]:
    """Make the changes that both stages need."""
    tokens = tokenize(source)
    names.rename(tokens, is_es=is_es)
    in_precision = False
    for token, following in zip(tokens, [*tokens[1:], *tokens[-1:]], strict=True):
        in_precision |= token.text == "precision" and following.text in PRECISIONS and not token.directive
        if in_precision or token.directive in _DROPPED_DIRECTIVES:
            token.output = ""
        elif token.text == "varying":
            token.output = varying
        in_precision &= token.text != ";"
    declared = list(declarations(tokens))
    for declaration in declared:
        # Variables start at zero on Windows and in browsers, and shaders rely on it: `vec4 sum; sum += ...`.
        if all(token.text in PRECISIONS for token in declaration.qualifiers):
            for name, bare in declaration.variables:
                name.output += f" = {declaration.type}(0)" * bare
    return tokens, declared


def _is_attribute(declaration: Declaration) -> bool:
    return declaration.has("attribute") or declaration.has("in")


def _varyings(declared: list[Declaration]) -> dict[str, set[str]]:
    """The types of each varying that is no array. It has several if an `#if` chooses among them."""
    types: dict[str, set[str]] = {}
    for declaration in declared:
        for name, bare in declaration.variables:
            if bare and declaration.has("varying"):
                types.setdefault(name.output, set()).add(declaration.type)
    return types


def _match_varyings(vertex: list[Token], written: dict[str, set[str]], read: dict[str, set[str]]) -> list[_Output]:
    """The outputs to add for varyings that the vertex stage lacks, or has with more components. Windows allows both."""
    outputs = []
    for name, (type_, *others) in read.items():
        uses = [token for before, token in pairwise(vertex) if token.output == name and before.text != "."]
        if not uses and not others:
            outputs.append(_Output(type_, name, "0"))
        elif (
            name in written
            and not others
            and all(_WIDTHS.get(each, 0) > _WIDTHS.get(type_, 4) for each in written[name])
        ):
            for token in uses:
                token.output = f"gmlike_wide_{name}"
            outputs.append(_Output(type_, name, f"gmlike_wide_{name}"))
    return outputs


def _vertex_stage(
    head: str,
    tokens: list[Token],
    declared: list[Declaration],
    attributes: tuple[Attribute, ...],
    added: list[_Output],
) -> Stage:
    head += preamble.VERTEX
    inputs = {}
    for location, name, usage, index in attributes:
        head += f"layout(location = {location}) in vec4 gmlike_input_{location};\n"
        scale = " * vec4(gmlike_uv_scale, 1.0, 1.0)" * (usage == TEXCOORD and index == 0)
        inputs[name] = f"gmlike_input_{location}{scale}"
    start = ""
    for number, declaration in enumerate(each for each in declared if _is_attribute(each) or each.has("varying")):
        if _is_attribute(declaration):
            for qualifier in declaration.qualifiers:
                qualifier.output = ""
        assignments = "".join(
            f"{name.output} = {declaration.type}({inputs.get(name.text, 0)}); "
            for name, bare in declaration.variables
            if bare
        )
        # An `#if` may remove the declaration, and this function with it. The call then finds the empty overload.
        declaration.semicolon.output += f" void gmlike_fill_{number}(int unused) {{ {assignments}}}"
        head += f"void gmlike_fill_{number}(float unused) {{}}\n"
        start += f"gmlike_fill_{number}(0);\n"
    head += "".join(f"out {type_} {name};\n" for type_, name, _ in added)
    end = "".join(f"{name} = {type_}({value});\n" for type_, name, value in added)
    return _stage(head, tokens, f"{start}gl_Position = vec4(0.0);\n", end + _PLACE_IN_PORT)


def _fragment_stage(head: str, tokens: list[Token], declared: list[Declaration]) -> Stage:
    head += preamble.FRAGMENT
    if any(each.has("out") for each in declared):
        return _stage(head, tokens, "", "")
    count = _TARGETS if any(token.text == "gl_FragData" for token in tokens) else 1
    head += f"layout(location = 0) out vec4 gmlike_colours[{count}];\n"
    return _stage(head, tokens, "".join(f"gmlike_colours[{at}] = vec4(0.0);\n" for at in range(count)), "")


def _stage(head: str, tokens: list[Token], before: str, after: str) -> Stage:
    return Stage(f"{head}{join(tokens)}\nvoid main() {{\n{before}gmlike_main();\n{after}}}\n", head.count("\n"))
