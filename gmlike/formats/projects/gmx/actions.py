"""An event's list of drag-and-drop actions, as one piece of GML.

Studio compiles a whole event as one function, so its code actions share their `var`s and `exit` leaves them all.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from gmlike.assets import Code
from gmlike.errors import InputError
from gmlike.formats.projects.gmx.markup import Node
from gmlike.formats.projects.gmx.resources import Resources
from gmlike.formats.projects.scripts import Composer, excerpt

# Python's own compiler allows about a hundred levels, and a question takes one of them.
MAX_NESTING = 80

_ANSWER = "action_answer__"
_ARGUMENT = re.compile(r"\bargument(\d{1,2})\b")
# Kinds of argument that are text unless they start with a quote.
_TEXT_KINDS = (1, 2, 15)
_DOES_NOTHING = 0


class Kind(IntEnum):
    """What an action is."""

    NORMAL = 0
    BEGIN = 1
    END = 2
    ELSE = 3
    EXIT = 4
    REPEAT = 5
    VARIABLE = 6
    CODE = 7


def event_code(resources: Resources, event: Node) -> Code:
    """The GML for the actions of an event or of a timeline's moment."""
    return _Translator(resources, event).translate()


class _Translator:
    def __init__(self, resources: Resources, event: Node) -> None:
        self.resources = resources
        self.pending = deque(event.descendants("action"))
        self.composer = Composer(event.place.file, event.line)
        self.write = self.composer.write
        self.alone = len(self.pending) == 1

    def translate(self) -> Code:
        while self.pending:
            self._statement(0)
        return self.composer.code()

    def _next_is(self, kind: Kind) -> bool:
        return bool(self.pending) and self.pending[0].integer("kind") == kind

    def _statement(self, depth: int) -> None:
        """The next action, with all that it governs. A stray end or else does nothing."""
        action = self.pending.popleft()
        if depth > MAX_NESTING:
            raise InputError(f"these actions nest more than {MAX_NESTING} deep", action.place)
        self.composer.line = action.line
        kind = action.integer("kind")
        if kind == Kind.BEGIN:
            while self.pending and not self._next_is(Kind.END):
                self._statement(depth + 1)
            if self.pending:
                self.pending.popleft()
        elif kind == Kind.EXIT:
            self.write("exit;\n")
        elif kind == Kind.REPEAT:
            self.write("repeat (", *_expression(_values(action, 1)[0]), ") ")
            self._body(depth)
        elif kind == Kind.VARIABLE:
            name, value = _values(action, 2)[:2]
            with self._applied(action):
                self.write(*_expression(name), " += " if action.flag("relative") else " = ", *_expression(value), ";\n")
        elif kind == Kind.CODE:
            with self._applied(action):
                self._code(_values(action, 1)[0].code())
        elif action.flag("isquestion"):
            self._question(action, depth)
        elif kind == Kind.NORMAL and action.integer("exetype", 1) != _DOES_NOTHING:
            with self._applied(action), self._relative(action):
                self.write(*self._call(action), "\n")

    def _body(self, depth: int) -> None:
        self.write("{\n")
        if self.pending:
            self._statement(depth + 1)
        self.write("}\n")

    def _code(self, code: Code) -> None:
        # A comment may be left open to the end of its action. This closes it, and is itself a comment if none is.
        closing = "\n/* */" if code.text.rfind("/*") > code.text.rfind("*/") else ""
        self.write(*((code, closing, "\n") if self.alone else ("{\n", code, closing, "\n}\n")))

    def _question(self, action: Node, depth: int) -> None:
        """A question about an object holds if it holds for any of its instances."""
        test = ["!" if action.flag("isnot") else "", *self._call(action, as_value=True)]
        if _target(action) is None and not action.flag("relative"):
            self.write("if (", *test, ") ")
        else:
            self.write(f"var {_ANSWER} = false;\n")
            with self._applied(action):
                with self._relative(action):
                    self.write(f"{_ANSWER} = ", *test, ";\n")
                if _target(action) not in (None, "other"):
                    self.write(f"if ({_ANSWER}) break;\n")
            self.write(f"if ({_ANSWER}) ")
        self._body(depth)
        if self._next_is(Kind.ELSE):
            self.composer.line = self.pending.popleft().line
            self.write("else ")
            self._body(depth)

    @contextmanager
    def _applied(self, action: Node) -> Iterator[None]:
        if (target := _target(action)) not in (None, "other"):
            found = self.resources.follow("object", action, "whoName")
            target = found.name if found else "noone"
        self.write(f"with ({target}) {{\n" if target else "")
        yield
        self.write("}\n" if target else "")

    @contextmanager
    def _relative(self, action: Node) -> Iterator[None]:
        relative = action.flag("relative") and action.flag("userelative", default=True)
        self.write("action_set_relative(true);\n" if relative else "")
        yield
        self.write("action_set_relative(false);\n" if relative else "")

    def _call(self, action: Node, as_value: bool = False) -> list[str | Code]:
        arguments = action.items("arguments")
        name, end = action.text("functionname"), "" if as_value else ";"
        if not name:
            return _filled_in(action.child("codestring").content, arguments, as_value)
        if name == "action_inherited":
            name = "event_inherited"
        elif name == "action_execute_script" and arguments:
            if (script := arguments[0].reference(_value(arguments[0]).tag)) is None:
                return ["false"] if as_value else []
            # The script is given only the arguments that were filled in.
            name, arguments = script, [argument for argument in arguments[1:] if _value(argument).content.strip()]
        listed = [piece for argument in arguments for piece in (", ", *_argument(argument))]
        return [f"{name}(", *listed[1:], f"){end}"]


def _target(action: Node) -> str | None:
    """Who the action applies to, unless that is the instance itself."""
    who = action.text("whoName")
    return None if who in ("", "self") or not action.flag("useapplyto", default=True) else who


def _value(argument: Node) -> Node:
    return next((child for child in argument.children if child.tag != "kind"), argument.child("string"))


def _values(action: Node, fewest: int) -> list[Node]:
    if len(values := list(map(_value, action.items("arguments")))) < fewest:
        raise InputError("is damaged: this action has lost its arguments", action.place)
    return values


def _expression(value: Node) -> list[str | Code]:
    if not value.content.strip():
        return ["0"]
    code = value.code()
    code = excerpt(code, 0, len(code.text.rstrip().rstrip(";")))
    return [code, "\n"] if "//" in code.text else [code]


def _argument(argument: Node) -> list[str | Code]:
    value = _value(argument)
    if value.tag != "string":
        return [argument.reference(value.tag) or ("self" if value.content == "self" else "-1")]
    if argument.integer("kind") in _TEXT_KINDS and not value.content.startswith(("'", '"')):
        # A 1.x string has no escapes, so each double quote needs a string of its own.
        return ['"' + value.content.replace('"', '" + \'"\' + "') + '"']
    return _expression(value)


def _filled_in(template: str, arguments: list[Node], as_value: bool) -> list[str | Code]:
    """The code of an action that has no function, with its arguments in their places."""
    if as_value:
        template = f"({template.strip().removeprefix('return').rstrip(';')})"
    pieces: list[str | Code] = []
    for position, piece in enumerate(_ARGUMENT.split(template)):
        if position % 2 == 0:
            pieces.append(piece)
        else:
            pieces += ["(", *_argument(arguments[int(piece)]), ")"] if int(piece) < len(arguments) else ["0"]
    return pieces
