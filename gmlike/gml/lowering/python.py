"""Short ways to build Python's tree, and the few nodes that carry more than Python's own do."""

from __future__ import annotations

import ast
from typing import TypeVar

from gmlike.gml.kinds import ANY, LARGEST_COUNT, Kind, of_value
from gmlike.library.registry import Builtin
from gmlike.values import Value

N = TypeVar("N", bound=ast.AST)
_LOAD, _STORE = ast.Load(), ast.Store()


def mark(node: N, **notes: Value) -> N:
    """Attach notes to a node for later passes, such as `at`, its offset in the GML."""
    vars(node).update(notes)
    return node


def kind_of(expression: ast.AST) -> Kind:
    """The types that a lowered expression may have."""
    kind: Kind = vars(expression).get("kind_of_value", ANY)
    return kind


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, _LOAD)


def attribute(owner: ast.expr, identifier: str) -> ast.Attribute:
    return ast.Attribute(owner, identifier, _LOAD)


def constant(value: Value) -> ast.Constant:
    return ast.Constant(value)


def real(number: float) -> ast.expr:
    """A GML number. A small whole one is written as an int, as a person would; running makes it a float again."""
    if number < 0:
        return ast.UnaryOp(ast.USub(), real(-number))
    is_small_whole = number < LARGEST_COUNT and number == int(number)
    return mark(ast.Constant(int(number) if is_small_whole else number), is_real=True, kind_of_value=of_value(number))


def call(function: ast.expr, *arguments: ast.expr, **keywords: ast.expr) -> ast.Call:
    return ast.Call(function, list(arguments), [ast.keyword(key, value) for key, value in keywords.items()])


def method_call(scope: ast.expr, entry: Builtin, arguments: list[ast.expr]) -> ast.Call:
    return mark(call(attribute(scope, entry.name), *arguments), method=entry)


def negate(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return test.operand
    return ast.UnaryOp(ast.Not(), test)


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.Compare:
    return ast.Compare(left, [operator], [right])


def stored(target: ast.expr) -> ast.Name | ast.Attribute | ast.Subscript:
    """A name, attribute or subscript as the target of an assignment."""
    if isinstance(target, ast.Name):
        return ast.Name(target.id, _STORE)
    if isinstance(target, ast.Attribute):
        return ast.Attribute(target.value, target.attr, _STORE)
    assert isinstance(target, ast.Subscript)
    return ast.Subscript(target.value, target.slice, _STORE)


def assign(target: ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([stored(target)], value, lineno=0)


def comment(text: str) -> ast.Expr:
    """A comment, disguised as a name so that `ast.unparse` prints it."""
    return ast.Expr(name(f"# {text}".rstrip()))


def is_comment(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name) and statement.value.id[0] == "#"


def suite(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Statements as the body of another, which Python does not let be empty."""
    return [*statements, ast.Pass()] if all(map(is_comment, statements)) else statements


def when(test: ast.expr, body: list[ast.stmt], otherwise: list[ast.stmt] | None = None) -> ast.If:
    return ast.If(test, suite(body), suite(otherwise) if otherwise else [])


def for_each(variable: str, items: ast.expr, body: list[ast.stmt]) -> ast.For:
    return ast.For(ast.Name(variable, _STORE), items, suite(body), [], lineno=0)


def forever(body: list[ast.stmt]) -> ast.While:
    return ast.While(constant(True), suite(body), [])


def define(identifier: str, parameters: ast.arguments, body: list[ast.stmt], decorators: list[ast.expr]) -> ast.stmt:
    # Python 3.12 added a required field that 3.11 takes as a spare attribute.
    newer: dict[str, Value] = {"type_params": []}
    return ast.FunctionDef(identifier, parameters, suite(body), decorators, lineno=0, **newer)


def define_class(identifier: str, bases: list[ast.expr], body: list[ast.stmt], **keywords: ast.expr) -> ast.stmt:
    newer: dict[str, Value] = {"type_params": []}
    return ast.ClassDef(identifier, bases, [ast.keyword(*pair) for pair in keywords.items()], suite(body), [], **newer)
