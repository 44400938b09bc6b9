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
from gmlike.formats.projects.gmx.resources import Resources
from gmlike.formats.projects.gmx.xml_tree import Node
from gmlike.formats.projects.scripts import CodeBuilder, excerpt

# Python's compiler allows about 100 levels of nesting, and each question action uses one.
MAX_NESTING = 80

_ANSWER = "action_answer__"
_ARGUMENT = re.compile(r"\bargument(\d{1,2})\b")
# Kinds of argument that are text unless they start with a quote.
_TEXT_KINDS = (1, 2, 15)
_NO_OP = 0


class ActionKind(IntEnum):
    """The values of an action's `kind` element."""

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
        self.builder = CodeBuilder(event.place.file, event.line)
        self.write = self.builder.write
        self.is_single_action = len(self.pending) == 1

    def translate(self) -> Code:
        while self.pending:
            self._statement(0)
        return self.builder.code()

    def _next_is(self, kind: ActionKind) -> bool:
        return bool(self.pending) and self.pending[0].integer("kind") == kind

    def _statement(self, depth: int) -> None:
        """Translate the next action and any actions nested under it. An unmatched end or else does nothing."""
        action = self.pending.popleft()
        if depth > MAX_NESTING:
            raise InputError(f"these actions nest more than {MAX_NESTING} deep", action.place)
        self.builder.line = action.line
        kind = action.integer("kind")
        if kind == ActionKind.BEGIN:
            while self.pending and not self._next_is(ActionKind.END):
                self._statement(depth + 1)
            if self.pending:
                self.pending.popleft()
        elif kind == ActionKind.EXIT:
            self.write("exit;\n")
        elif kind == ActionKind.REPEAT:
            self.write("repeat (", *_expression(_values(action, 1)[0]), ") ")
            self._body(depth)
        elif kind == ActionKind.VARIABLE:
            name, value = _values(action, 2)[:2]
            with self._with_target(action):
                self.write(*_expression(name), " += " if action.flag("relative") else " = ", *_expression(value), ";\n")
        elif kind == ActionKind.CODE:
            with self._with_target(action):
                self._code(_values(action, 1)[0].code())
        elif action.flag("isquestion"):
            self._question(action, depth)
        elif kind == ActionKind.NORMAL and action.integer("exetype", 1) != _NO_OP:
            with self._with_target(action), self._relative(action):
                self.write(*self._call(action), "\n")

    def _body(self, depth: int) -> None:
        self.write("{\n")
        if self.pending:
            self._statement(depth + 1)
        self.write("}\n")

    def _code(self, code: Code) -> None:
        # A block comment may run to the end of its action. "/* */" closes it, and is harmless if none is open.
        closing = "\n/* */" if code.text.rfind("/*") > code.text.rfind("*/") else ""
        self.write(*((code, closing, "\n") if self.is_single_action else ("{\n", code, closing, "\n}\n")))

    def _question(self, action: Node, depth: int) -> None:
        """Translate a question. Applied to an object, it is true if it is true for any instance."""
        test = ["!" if action.flag("isnot") else "", *self._call(action, as_value=True)]
        if _target(action) is None and not action.flag("relative"):
            self.write("if (", *test, ") ")
        else:
            self.write(f"var {_ANSWER} = false;\n")
            with self._with_target(action):
                with self._relative(action):
                    self.write(f"{_ANSWER} = ", *test, ";\n")
                if _target(action) not in (None, "other"):
                    self.write(f"if ({_ANSWER}) break;\n")
            self.write(f"if ({_ANSWER}) ")
        self._body(depth)
        if self._next_is(ActionKind.ELSE):
            self.builder.line = self.pending.popleft().line
            self.write("else ")
            self._body(depth)

    @contextmanager
    def _with_target(self, action: Node) -> Iterator[None]:
        if (target := _target(action)) not in (None, "other"):
            found = self.resources.resolve("object", action, "whoName")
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
            return _expand_template(action.child("codestring").content, arguments, as_value)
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
    """The action's "applies to" target, or None for the instance itself."""
    who = action.text("whoName")
    return None if who in ("", "self") or not action.flag("useapplyto", default=True) else who


def _value(argument: Node) -> Node:
    return next((child for child in argument.children if child.tag != "kind"), argument.child("string"))


def _values(action: Node, min_count: int) -> list[Node]:
    if len(values := list(map(_value, action.items("arguments")))) < min_count:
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


def _expand_template(template: str, arguments: list[Node], as_value: bool) -> list[str | Code]:
    """The code template of an action that has no function, with its arguments substituted."""
    if as_value:
        template = f"({template.strip().removeprefix('return').rstrip(';')})"
    pieces: list[str | Code] = []
    for position, piece in enumerate(_ARGUMENT.split(template)):
        if position % 2 == 0:
            pieces.append(piece)
        else:
            pieces += ["(", *_argument(arguments[int(piece)]), ")"] if int(piece) < len(arguments) else ["0"]
    return pieces
