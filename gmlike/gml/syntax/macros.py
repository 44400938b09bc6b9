"""Macros, which GML expands token by token across a whole game."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from operator import attrgetter

from gmlike.assets import Code
from gmlike.errors import Problem
from gmlike.gml.syntax.lexer import Lexed, Token
from gmlike.values.names import FUNCTION_NAMES

# Far above what real games need, yet small enough that exponential expansion is refused quickly.
MAX_EXPANDED_TOKENS = 1_000_000
MAX_MACRO_DEPTH = 100


class _ExpansionError(Exception):
    pass


class Macros:
    """A game's macros, in its default configuration."""

    def __init__(self, sources: Iterable[tuple[Code, Lexed]]) -> None:
        self._bodies: dict[str, list[Token]] = {}
        self._tokens_left = MAX_EXPANDED_TOKENS
        overrides = {}
        for code, lexed in sources:
            for name, configuration, tokens, at in lexed.macros:
                if configuration == "Default":
                    overrides[name] = tokens
                elif configuration is None:
                    if name in self._bodies:
                        lexed.problems.append(Problem(code.place(at), f"the macro {name} is defined twice"))
                    self._bodies[name] = tokens
        self._bodies |= overrides

    @property
    def names(self) -> list[str]:
        """The macros' names."""
        return list(self._bodies)

    def expand(self, code: Code, lexed: Lexed) -> list[Token]:
        """A text's tokens with macros replaced. Every token of an expansion gets the offset of the macro's use."""
        expanded: list[Token] = []
        for token in _without_nameof(lexed.tokens):
            if token.kind != "name" or token.value not in self._bodies:
                expanded.append(token)
                continue
            start = len(expanded)
            try:
                self._expand(token.value, token.at, expanded, ())
            except _ExpansionError as error:
                lexed.problems.append(Problem(code.place(token.at), str(error)))
                return lexed.tokens[-1:]
            if len(expanded) > start:
                expanded[start] = expanded[start]._replace(starts_line=token.starts_line)
        return expanded

    def _expand(self, name: str, at: int, expanded: list[Token], enclosing: tuple[str, ...]) -> None:
        if name in enclosing:
            raise _ExpansionError(f"the macro {name} contains itself: {' -> '.join([*enclosing, name])}")
        self._tokens_left -= len(self._bodies[name]) + 1
        if self._tokens_left < 0 or len(enclosing) >= MAX_MACRO_DEPTH:
            raise _ExpansionError(
                f"macros grow past the limit of {MAX_EXPANDED_TOKENS:,} tokens or {MAX_MACRO_DEPTH} levels"
            )
        for token in _without_nameof(self._bodies[name]):
            # A built-in's name inside a macro stays the built-in, which is how games wrap one.
            if token.kind == "name" and token.value in self._bodies and token.value not in FUNCTION_NAMES:
                self._expand(token.value, at, expanded, (*enclosing, name))
            else:
                expanded.append(Token(token.kind, token.value, at))


def _without_nameof(tokens: list[Token]) -> list[Token]:
    """Replace each `nameof(a.b)` or `nameof(a.b())` by "a.b". It comes before expansion, since it can name a macro."""
    if "nameof" not in map(attrgetter("value"), tokens):
        return tokens
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token, end = tokens[index], _end_of_nameof(tokens, index)
        if end is not None:
            parts = itertools.takewhile(lambda part: part.kind in ("name", "."), tokens[index + 2 : end])
            token, index = token._replace(kind="string", value="".join(part.value for part in parts)), end
        kept.append(token)
        index += 1
    return kept


def _end_of_nameof(tokens: list[Token], start: int) -> int | None:
    """The index of the closing bracket, if `nameof(name` starts here."""
    if tokens[start][:2] != ("name", "nameof") or [each.kind for each in tokens[start + 1 : start + 3]] != [
        "(",
        "name",
    ]:
        return None
    if start and tokens[start - 1].value in ("function", "."):
        return None
    depth = 0
    for index in range(start + 1, len(tokens)):
        depth += {"(": 1, ")": -1}.get(tokens[index].kind, 0)
        if depth == 0:
            return index
    return None
