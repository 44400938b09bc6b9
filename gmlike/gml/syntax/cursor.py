"""The parser's position in the tokens, and its errors."""

from __future__ import annotations

from gmlike.gml.syntax.lexer import Token

# This counts brackets, blocks and the operators in one chain. Python's own compiler fails not far above it.
MAX_NESTING = 400


class ParseError(Exception):
    """Abandons the current statement."""

    def __init__(self, at: int, message: str) -> None:
        super().__init__(message)
        self.at = at


def describe(token: Token) -> str:
    """A token as an error message names it."""
    if token.kind.startswith("template"):
        return "a template string"
    phrases = {"eof": "the end of the code", "string": "a string", "number": "a number"}
    return phrases.get(token.kind, f"'{token.value}'")


class Cursor:
    """Moves through tokens. It stays on the final "eof"."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.index = 0
        self.token = tokens[0]
        self.depth = 0

    def advance(self) -> Token:
        """Take the current token."""
        token = self.token
        if token.kind != "eof":
            self.index += 1
            self.token = self.tokens[self.index]
        return token

    def peek(self, distance: int = 1) -> Token:
        """A later token."""
        return self.tokens[min(self.index + distance, len(self.tokens) - 1)]

    def accept(self, kind: str) -> bool:
        """Take the current token if it is of this kind."""
        if found := self.token.kind == kind:
            self.advance()
        return found

    def expect(self, kind: str, wanted: str = "") -> Token:
        """Take the current token, which must be of this kind."""
        if self.token.kind != kind:
            raise self.unexpected(wanted or f"'{kind}'")
        return self.advance()

    def unexpected(self, wanted: str) -> ParseError:
        """An "expected ..." error. If the current token starts a line, the error points at the line before."""
        token = self.token
        if mistake := self.decimal_comma(self.index) or self.decimal_comma(self.index - 1):
            return mistake
        blamed = self.tokens[self.index - 1] if token.starts_line and self.index else token
        return ParseError(blamed.at, f"expected {wanted}, but found {describe(token)}")

    def decimal_comma(self, index: int) -> ParseError | None:
        """The error for `1,5`, if the token at an index is such a comma. Call this only where no comma is valid."""
        near = self.tokens[max(index - 1, 0) : index + 2]
        if [token.kind for token in near] != ["number", ",", "number"] or near[2].at != near[1].at + 1:
            return None
        return ParseError(near[1].at, "a comma cannot stand here. Write a decimal with a point, not a comma")

    def descend(self) -> None:
        """Go one level deeper. The caller restores `depth`."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ParseError(self.token.at, f"this is nested or chained more than {MAX_NESTING} deep")
