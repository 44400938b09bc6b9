"""Splits GLSL into tokens and finds its variable declarations. The preprocessor is left to the driver."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

PLAIN_TYPE = re.compile(r"float|int|bool|[ib]?vec[234]|mat[234]")
PRECISIONS = ("lowp", "mediump", "highp", "LOWPREC")

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_CONTINUED_LINE = re.compile(r"^(?:.*\\\n)+.*", re.MULTILINE)
_TOKEN = re.compile(r"(\s*)(\.?\d[\w.]*|\w+|\S)", re.ASCII)
_QUALIFIERS = ("attribute", "varying", "uniform", "const", "invariant", "in", "out", "flat", "centroid", *PRECISIONS)


@dataclass(eq=False)
class Token:
    """A word, number or punctuation mark. Setting `output` changes what is written for it."""

    space: str
    text: str
    # The name of the preprocessor directive that it is part of, if any.
    directive: str | None
    output: str


class Variable(NamedTuple):
    """One name in a declaration. It is `bare` if it has neither an array size nor a first value."""

    name: Token
    bare: bool


class Declaration(NamedTuple):
    """A statement such as `varying vec2 a, b;`."""

    qualifiers: list[Token]
    type: str
    variables: list[Variable]
    semicolon: Token

    def has(self, qualifier: str) -> bool:
        """Whether it has this qualifier."""
        return any(token.text == qualifier for token in self.qualifiers)


def tokenize(source: str) -> list[Token]:
    """The tokens, without comments. Written out with their spaces, each is on the line that it came from."""
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), source.replace("\r\n", "\n"))
    # GLSL 3.30 has no line continuation.
    text = _CONTINUED_LINE.sub(lambda lines: lines[0].replace("\\\n", "") + "\n" * lines[0].count("\n"), text)
    # Code that is pasted from a web page has spaces of other kinds.
    text = re.sub(r"[^\S\n]|[\ufeff\u200b]", " ", text)
    pairs = _TOKEN.findall(text)
    tokens: list[Token] = []
    directive = None
    for at, (space, word) in enumerate(pairs):
        if "\n" in space or not at:
            directive = pairs[min(at + 1, len(pairs) - 1)][1] if word == "#" else None
        tokens.append(Token(space, word, directive, word))
    return tokens


def join(tokens: list[Token]) -> str:
    """The text of the tokens' output."""
    return "".join(token.space + token.output for token in tokens)


def declarations(tokens: list[Token]) -> Iterator[Declaration]:
    """The declarations of global and local variables of the plain types. Members and parameters are left out."""
    code = [token for token in tokens if token.directive is None]
    texts = ["", "", *(token.text for token in code)]
    in_struct = False
    for at, token in enumerate(code):
        before = texts[at : at + 2]
        if token.text == "{" and "struct" in before:
            in_struct = True
        elif token.text == "}":
            in_struct = False
        elif not in_struct and before[1] in ("", ";", "{", "}") and (found := _declaration(code, at)):
            yield found


def _declaration(code: list[Token], start: int) -> Declaration | None:
    at = start
    while at < len(code) and code[at].text in _QUALIFIERS:
        at += 1
    if at + 2 >= len(code) or not PLAIN_TYPE.fullmatch(code[at].text):
        return None
    if not code[at + 1].text.isidentifier() or code[at + 2].text == "(":
        return None
    variables, depth = [], 0
    for position in range(at + 1, len(code) - 1):
        token, following = code[position], code[position + 1]
        if position == at + 1 or (depth == 0 and code[position - 1].text == ","):
            variables.append(Variable(token, following.text in (",", ";")))
        depth += (token.text in ("(", "[")) - (token.text in (")", "]"))
        if following.text == ";":
            return Declaration(code[start:at], code[at].text, variables, following)
    return None
