"""From text to tokens."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from gmlike.assets import Code
from gmlike.errors import Problem
from gmlike.profile import Dialect
from gmlike.values import Int64, Value
from gmlike.values.arithmetic import EXACT_LIMIT


class Token(NamedTuple):
    """`kind` is "name", "number", "string", "eof", a piece of a template, or the keyword or operator itself."""

    kind: str
    value: Value
    at: int
    starts_line: bool = False


class Macro(NamedTuple):
    """A `#macro` line."""

    name: str
    configuration: str | None
    tokens: list[Token]
    at: int


@dataclass
class Lexed:
    """The result of lexing one text."""

    tokens: list[Token] = field(default_factory=list)
    comments: list[Token] = field(default_factory=list)
    macros: list[Macro] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


# The keywords of 2.3 are not here. Older games use them as names, so the parser recognises them by context.
KEYWORDS = frozenset({
    "if", "then", "else", "while", "do", "until", "for", "repeat", "switch", "case", "default", "with", "break",
    "continue", "return", "exit", "var", "globalvar", "enum", "div",
})  # fmt: skip
_SYNONYMS = {
    "begin": "{", "end": "}", "and": "&&", "or": "||", "xor": "^^", "not": "!", "mod": "%", "<>": "!=",
}  # fmt: skip
_WORDS = {word: word for word in KEYWORDS} | _SYNONYMS
# The commonest operators that mean the same wherever they are.
_PLAIN_OPERATORS = frozenset("(),;=.+-*")

_TOKEN = re.compile(
    r"""[^\S\n]*(?:
      (?P<name>[A-Za-z_][A-Za-z0-9_]*)
    | (?P<newline>\n)
    | (?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))
    | (?P<based>0[xX][0-9A-Fa-f][0-9A-Fa-f_]*|\$[0-9A-Fa-f][0-9A-Fa-f_]*|0[bB][01][01_]*)
    | (?P<number>(?:[0-9][0-9_]*(?:\.[0-9][0-9_]*|\.(?![A-Za-z_]))?|\.[0-9][0-9_]*)(?:[eE][+-]?[0-9]+)?)
    | (?P<operator>\?\?=?|<<=|>>=|\+\+|--|&&|\|\||\^\^|<<|>>|<>|[-+*/%&|^<>=!:]=|[-+*/%&|^<>=!~?:;,.()\[\]{}])
    | (?P<quote>[@$]?"|@?')
    | (?P<region>\#(?:end)?region\b[^\n]*)
    | (?P<macro>\#macro\b)
    | (?P<colour>\#[0-9A-Fa-f]{6}(?![0-9A-Za-z_]))
    | (?P<continuation>\\+[^\S\n]*(?://[^\n]*)?\n)
    | (?P<eof>\Z)
    | (?P<stray>.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_MACRO_HEAD = re.compile(r"[^\S\n]+(?:(\w+):)?([A-Za-z_]\w*)", re.ASCII)
_STRING_BODY = re.compile(r'(?:[^"\\\n]|\\.)*+', re.DOTALL)
_TEMPLATE_BODY = re.compile(r'(?:[^"\\\n{]|\\.)*+', re.DOTALL)
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{1,6}|x[0-9A-Fa-f]{1,2}|[0-7]{1,3}|.)", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "b": "\b", "f": "\f", "t": "\t", "v": "\v", "a": "\a", "\n": ""}
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
# How many errors are reported for one file. Later ones are mostly caused by the first.
MAX_PROBLEMS = 20
# For one text. Only generated tables of data come anywhere near.
MAX_TOKENS = 1_000_000


def _unescape(match: re.Match[str]) -> str:
    escape = match[1]
    if escape[0] in "ux" and len(escape) > 1:
        code = int(escape[1:], 16)
        return chr(code) if code < 0x110000 and not 0xD800 <= code < 0xE000 else "\ufffd"
    return chr(int(escape, 8)) if escape[0] in "01234567" else _CONTROLS.get(escape, escape)


def _decimal(text: str) -> Value:
    digits = text.replace("_", "")
    needs_int64 = digits.isdigit() and len(digits) < 20 and EXACT_LIMIT < int(digits) < 2**63
    return Int64(int(digits)) if needs_int64 else float(digits)


def _stray_message(character: str) -> str:
    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    if "quotation" in name:
        return f'{character} is a curly quote, as word processors type: use a straight "'
    if "dash" in name or "minus" in name:
        return f"{character} is not the minus sign of a keyboard: use -"
    if character == "`":
        return "` is not GML: leave out the marks that a web page puts round its code"
    if character.isalnum():
        return f"a name may hold only the letters A to Z, digits and _, not '{character}'"
    return f"unexpected character '{character}'" if character.isprintable() else f"unexpected character {name}"


class _Lexer:
    def __init__(self, code: Code, dialect: Dialect) -> None:
        self.code, self.text, self.dialect = code, code.text, dialect
        self.result = Lexed()
        # Where tokens go: the file's list, or a macro's until its line ends.
        self.tokens = self.result.tokens
        self.position = 0
        self.starts_line = True
        # For each open template string, how many braces are open in its current expression.
        self.template_braces: list[int] = []

    def run(self) -> Lexed:
        pieces = 0
        while (match := _TOKEN.match(self.text, self.position)) and (group := match.lastgroup or "eof") != "eof":
            text, (at, self.position) = match[group], match.span(group)
            pieces += 1
            if pieces > MAX_TOKENS:
                message = f"this code is past the limit of {MAX_TOKENS:,} tokens and lines: split it"
                return Lexed([Token("eof", "", 0)], problems=[Problem(self.code.place(at), message)])
            if group == "name":
                self.add(_WORDS.get(text, "name"), text, at)
            elif text in _PLAIN_OPERATORS:
                self.add(text, text, at)
            elif group == "operator":
                self.operator(text, at)
            elif group == "newline":
                self.tokens, self.starts_line = self.result.tokens, True
            elif group == "number":
                self.add("number", _decimal(text), at)
            else:
                self.other_token(group, text, at)
        self.tokens = self.result.tokens
        self.add("eof", "", len(self.text.rstrip()))
        return self.result

    def add(self, kind: str, value: Value, at: int) -> None:
        # A named tuple's own constructor is a Python function, which would take a fifth of the lexer's time.
        self.tokens.append(tuple.__new__(Token, (kind, value, at, self.starts_line)))
        self.starts_line = False

    def report(self, at: int, message: str) -> None:
        if len(self.result.problems) < MAX_PROBLEMS:
            self.result.problems.append(Problem(self.code.place(at), message))

    def operator(self, text: str, at: int) -> None:
        if text == "[" and self.opens_accessor():
            text, self.position = self.text[at : at + 2], at + 2
        elif self.template_braces and text in "{}":
            self.template_braces[-1] += 1 if text == "{" else -1
            if self.template_braces[-1] < 0:
                self.template_braces.pop()
                return self.template_text(at)
        return self.add(_SYNONYMS.get(text, text), text, at)

    def opens_accessor(self) -> bool:
        """`[#`, `[$` and the like are accessors only after a value. Elsewhere they start an array such as `[$ff]`."""
        marks = ("|", "?", "#", "@", "$") if self.dialect == "2.3" else ("|", "?", "#", "@")
        follows_value = bool(self.tokens) and self.tokens[-1].kind in ("name", ")", "]")
        return follows_value and self.text.startswith(marks, self.position)

    def other_token(self, group: str, text: str, at: int) -> None:
        if group in ("comment", "region"):
            self.result.comments.append(Token("comment", text, at, self.starts_line))
        elif group == "based":
            digits = text[1 if text[0] == "$" else 2 :].replace("_", "")
            number = int(digits, 2 if text[:2].lower() == "0b" else 16)
            if number >= 2**64:
                self.report(at, "this number does not fit in 64 bits")
            self.add("number", float(number) if number < 2**31 else Int64(number), at)
        elif group == "colour":
            self.add("number", float(int.from_bytes(bytes.fromhex(text[1:]), "little")), at)
        elif group == "quote":
            self.string(text, at)
        elif group == "macro":
            self.macro(at)
        elif text == "\\" and self.tokens is not self.result.tokens:
            # In a macro, whatever follows a backslash on its line is ignored.
            self.position = self.text.find("\n", at) + 1 or len(self.text)
        elif group == "stray" and text not in _INVISIBLE:
            self.report(at, _stray_message(text))

    def macro(self, at: int) -> None:
        self.tokens = []
        if head := _MACRO_HEAD.match(self.text, self.position):
            self.position = head.end()
            self.result.macros.append(Macro(head[2], head[1], self.tokens, head.start(2)))
        else:
            self.report(at, "#macro needs a name and then a value")

    def string(self, opening: str, at: int) -> None:
        if opening == '$"':
            self.add("template", opening, at)
            self.template_text(at)
        elif opening == '"' and self.dialect != "1.x":
            self.add("string", self.escaped_text(_STRING_BODY), at)
            self.close_string(at)
        else:
            end = self.text.find(opening[-1], self.position)
            if end < 0:
                self.report(at, "this string is never closed")
                end = len(self.text)
            self.add("string", self.text[self.position : end], at)
            self.position = min(end + 1, len(self.text))

    def escaped_text(self, body: re.Pattern[str]) -> str:
        match = body.match(self.text, self.position)
        assert match is not None
        self.position = match.end()
        return _ESCAPE.sub(_unescape, match[0])

    def close_string(self, at: int) -> None:
        if self.text.startswith('"', self.position):
            self.position += 1
        else:
            self.report(at, 'this string is not closed on its line (for several lines write @"...")')

    def template_text(self, at: int) -> None:
        """Read a template's text up to its next expression or its end."""
        text = self.escaped_text(_TEMPLATE_BODY)
        if self.text.startswith("{", self.position):
            self.position += 1
            self.template_braces.append(0)
            self.add("template_text", text, at)
        else:
            self.add("template_end", text, at)
            self.close_string(at)


def lex(code: Code, dialect: Dialect) -> Lexed:
    """A text's tokens, ending in "eof". Errors are listed, and lexing continues after them."""
    return _Lexer(code, dialect).run()
