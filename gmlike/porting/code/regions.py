"""Finding a unit's functions, enums and macros by their tokens alone, since its text may not parse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gmlike.assets import Code
from gmlike.gml.syntax.lexer import Token, lex
from gmlike.profile import Dialect

_BRACES = {"{": 1, "}": -1}
_BRACKETS = {"(": 1, ")": -1}
# The rest of a line, and of each line that a backslash joins to it, even if more text follows the backslash.
_MACRO_LINES = re.compile(r'(?:(?:"(?:[^"\\\n]|\\.)*"|(?!//)[^\n"\\])*\\.*\n)*.*')


@dataclass(frozen=True)
class Region:
    """A stretch of a unit's text. A `body` is the inside of a function's braces, and `owner` is that function."""

    kind: Literal["unit", "function", "body", "enum", "macro", "globalvar"]
    name: str
    start: int
    end: int
    owner: Region | None = None
    # Whether it is a named function outside all braces.
    is_top_level: bool = False
    is_constructor: bool = False

    def holds(self, other: Region) -> bool:
        """Whether another region lies inside this one."""
        return other != self and self.start <= other.start and other.end <= self.end


def end_of_macro(text: str, start: int) -> int:
    """The offset at which the last line of a macro ends."""
    lines = _MACRO_LINES.match(text, start)
    assert lines is not None
    return lines.end()


def regions_of(code: Code, dialect: Dialect) -> list[Region]:
    """The regions whose extent is certain. The last is the whole text."""
    lexed, text = lex(code, dialect), code.text
    tokens = lexed.tokens
    regions = list(_declarations(tokens))
    for macro in lexed.macros:
        start = text.rfind("#macro", 0, macro.at)
        regions.append(Region("macro", macro.name, start, end_of_macro(text, start)))
    if dialect == "2.3":
        regions += _functions(tokens) if _is_balanced(tokens) else _functions_by_indentation(tokens, text)
    return [*regions, Region("unit", "", 0, len(text) + 1)]


def _end(token: Token) -> int:
    return token.at + len(token.value)


def _is_balanced(tokens: list[Token]) -> bool:
    depth = 0
    for token in tokens:
        if (depth := depth + _BRACES.get(token.kind, 0)) < 0:
            return False
    return depth == 0


def _closer(tokens: list[Token], opener: int) -> int | None:
    depth = 0
    for index in range(opener, len(tokens)):
        if (depth := depth + _BRACES.get(tokens[index].kind, 0)) == 0:
            return index
    return None


def _declarations(tokens: list[Token]) -> Iterator[Region]:
    for index, token in enumerate(tokens):
        following = [each.kind for each in tokens[index + 1 : index + 3]] if token.kind == "enum" else ()
        if following == ["name", "{"] and (closer := _closer(tokens, index + 2)):
            yield Region("enum", tokens[index + 1].value, token.at, _end(tokens[closer]))
        elif token.kind == "globalvar" and tokens[last := index + 1].kind == "name":
            while tokens[last + 1].kind == "," and tokens[last + 2].kind == "name":
                last += 2
            if tokens[last + 1].kind == ";":
                yield Region("globalvar", "", token.at, _end(tokens[last + 1]))


def _starts_function(tokens: list[Token], index: int) -> bool:
    return tokens[index][:2] == ("name", "function") and tokens[index + 1].kind in ("name", "(")


def _opener(tokens: list[Token], function: int) -> int | None:
    """The brace that opens a function's body. One inside the parameters' brackets starts a struct."""
    brackets = 0
    for index in range(function, len(tokens)):
        kind = tokens[index].kind
        brackets += _BRACKETS.get(kind, 0)
        if kind == "{" and (brackets <= 0 or tokens[index - 1].kind not in ("=", "(", ",", ":", "[")):
            return index
        if kind == ";" or (index > function and brackets <= 0 and _starts_function(tokens, index)):
            break
    return None


def _function(tokens: list[Token], first: int, last: int, *, is_outermost: bool) -> Region:
    name = tokens[first + 1].value if tokens[first + 1].kind == "name" else ""
    opener = _opener(tokens, first)
    is_declaration = bool(name) and (first == 0 or tokens[first - 1].kind not in ("=", "(", ",", ":", "[", "return"))
    return Region(
        "function",
        name or (tokens[first - 2].value if first > 1 and tokens[first - 1].kind in ("=", ":") else ""),
        tokens[first].at,
        _end(tokens[last]),
        is_top_level=is_outermost and is_declaration,
        is_constructor=opener is not None and tokens[opener - 1][:2] == ("name", "constructor"),
    )


def _functions(tokens: list[Token]) -> Iterator[Region]:
    depth = 0
    for index, token in enumerate(tokens):
        depth += _BRACES.get(token.kind, 0)
        opener = _opener(tokens, index) if _starts_function(tokens, index) else None
        if opener and (closer := _closer(tokens, opener)):
            yield (function := _function(tokens, index, closer, is_outermost=depth == 0))
            yield Region("body", function.name, _end(tokens[opener]), tokens[closer].at, function)


def _functions_by_indentation(tokens: list[Token], text: str) -> Iterator[Region]:
    """With a brace too many or too few, go by the functions that start at the margin and have an indented body."""
    at_margin = [index for index, token in enumerate(tokens) if text[token.at - 1 : token.at] in ("", "\n")]
    for position, first in enumerate(at_margin):
        if not _starts_function(tokens, first):
            continue
        # The function ends before the next thing at the margin that is not a brace.
        limit = next((i for i in at_margin[position + 1 :] if tokens[i].kind not in _BRACES), len(tokens) - 1)
        if _is_balanced(tokens[first:limit]):
            yield from _functions([*tokens[first:limit], tokens[-1]])
        elif tokens[limit - 1].kind in ("}", ";") and (limit - 1 in at_margin or _cannot_continue(tokens, limit)):
            yield _function(tokens, first, limit - 1, is_outermost=True)


def _cannot_continue(tokens: list[Token], index: int) -> bool:
    return tokens[index].kind == "eof" or _starts_function(tokens, index)
