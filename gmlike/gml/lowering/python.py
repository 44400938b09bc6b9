"""Builders for Python `ast` nodes, and `NodeInfo`, the record that the compiler attaches to a node."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import TypeVar

from gmlike.gml.kinds import ANY, SMALL_INT_LIMIT, Kind, of_value
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.values import Value

N = TypeVar("N", bound=ast.AST)
_LOAD, _STORE = ast.Load(), ast.Store()
# Python 3.12 added this required field to definitions. Python 3.11 accepts it as an extra attribute.
_TYPE_PARAMS: dict[str, Value] = {"type_params": []}


# No `__init__`: the defaults stay on the class, which makes an empty record cheap enough to create for every node.
@dataclass(init=False)
class NodeInfo:
    """What the compiler knows about one Python `ast` node. Read and write it through `info(node)`."""

    # Set by lowering.

    # The node's offset in the GML source. A node without an offset is located at its parent.
    at: int | None = None
    # The types that an expression may have.
    kind: Kind = ANY
    # On an expression: the GML that it was lowered from.
    source: Node | None = None
    # On a constant: it is a GML number, so it must be a float at run time even if it is written as an int.
    is_real: bool = False
    # On a call `scope.name(...)`: the built-in behind that method of Instance, whose arguments are not yet checked.
    method: Builtin | None = None
    # On `a + b`: both sides may be arrays, which Python would concatenate where GML raises an error.
    may_add_arrays: bool = False
    # On `a > 0.5`: it is GML's truth test of a number, not a comparison that the source wrote.
    is_truth_test: bool = False
    # On `a = a + b`: the source wrote `a += b`, and a port may print it that way.
    is_compound_assignment: bool = False
    # On the 0 that a script from before 2.3 returns by default: the source did not write it.
    is_implicit_result: bool = False
    # On a comment: it followed code on the same line.
    is_trailing_comment: bool = False
    # On the first statement that a GML statement became: that statement.
    statement: Node | None = None
    # On a test: the GML condition behind it, and that condition's outcome when the test is true.
    condition: tuple[Node, bool] | None = None

    # Set by `passes`.

    # On a statement: metering or counting added it, so the inliner must skip it.
    is_guard: bool = False
    # On arithmetic: its operands need no further conversion (see `passes.operands`).
    is_converted: bool = False
    # On an expression: its value's class is certainly `float`.
    is_float: bool = False
    # On the lookup of `a` in `a.b`: the temporary that holds the result afterwards.
    cached_in: ast.Name | None = None

    # Set by `porting.code`.

    # On a name: it is assigned in a class body, so it is unrelated to a global of the same name.
    is_class_attribute: bool = False


def info(node: ast.AST) -> NodeInfo:
    """The node's record, created on first use."""
    record: NodeInfo | None = node.__dict__.get("gml_info")
    if record is None:
        record = node.__dict__["gml_info"] = NodeInfo()
    return record


def copy(node: N, **fields: Value) -> N:
    """A shallow copy with some fields replaced. It gets its own NodeInfo, which `copy.copy` would share."""
    result = ast.AST.__new__(type(node))
    record = NodeInfo()
    record.__dict__ = vars(info(node)).copy()
    vars(result).update(vars(node), gml_info=record, **fields)
    return result


def kind_of(expression: ast.AST) -> Kind:
    """The types that a lowered expression may have."""
    return info(expression).kind


def located(node: N, at: int | None) -> N:
    """Set a node's offset in the GML, and return the node."""
    info(node).at = at
    return node


def with_kind(expression: N, kind: Kind) -> N:
    """Set an expression's kind, and return the expression."""
    info(expression).kind = kind
    return expression


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, _LOAD)


def attribute(owner: ast.expr, identifier: str) -> ast.Attribute:
    return ast.Attribute(owner, identifier, _LOAD)


def constant(value: Value) -> ast.Constant:
    return ast.Constant(value)


def real(number: float) -> ast.expr:
    """A GML number. A small whole number is written as an int for readability; `passes` turns it back into a float."""
    if number < 0:
        return ast.UnaryOp(ast.USub(), real(-number))
    is_small_whole = number < SMALL_INT_LIMIT and number == int(number)
    info(literal := constant(int(number) if is_small_whole else number)).is_real = True
    return with_kind(literal, of_value(number))


def call(function: ast.expr, *arguments: ast.expr, **keywords: ast.expr) -> ast.Call:
    return ast.Call(function, list(arguments), [ast.keyword(key, value) for key, value in keywords.items()])


def method_call(scope: ast.expr, entry: Builtin, arguments: list[ast.expr]) -> ast.Call:
    info(result := call(attribute(scope, entry.name), *arguments)).method = entry
    return result


def negate(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return test.operand
    return ast.UnaryOp(ast.Not(), test)


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.Compare:
    return ast.Compare(left, [operator], [right])


def as_target(target: ast.expr) -> ast.Name | ast.Attribute | ast.Subscript:
    """A name, attribute or subscript as the target of an assignment."""
    if isinstance(target, ast.Name):
        return ast.Name(target.id, _STORE)
    if isinstance(target, ast.Attribute):
        return ast.Attribute(target.value, target.attr, _STORE)
    assert isinstance(target, ast.Subscript)
    return ast.Subscript(target.value, target.slice, _STORE)


def assign(target: ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([as_target(target)], value, lineno=0)


def comment(text: str) -> ast.Expr:
    """A comment, disguised as a name so that `ast.unparse` prints it."""
    return ast.Expr(name(f"# {text}".rstrip()))


def is_comment(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name) and statement.value.id[0] == "#"


def names_in(root: ast.AST) -> set[str]:
    """Every name and parameter name under a node."""
    nodes = [node for node in ast.walk(root) if isinstance(node, (ast.Name, ast.arg))]
    return {node.id if isinstance(node, ast.Name) else node.arg for node in nodes}


def assigned_names(*roots: ast.AST) -> set[str]:
    """The names that are assigned under these nodes."""
    nodes = (node for root in roots for node in ast.walk(root))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def suite(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Statements as the body of a compound statement, with `pass` added if there is nothing but comments."""
    return [*statements, ast.Pass()] if all(map(is_comment, statements)) else statements


def if_(test: ast.expr, body: list[ast.stmt], otherwise: list[ast.stmt] | None = None) -> ast.If:
    return ast.If(test, suite(body), suite(otherwise) if otherwise else [])


def for_each(variable: str, items: ast.expr, body: list[ast.stmt]) -> ast.For:
    return ast.For(ast.Name(variable, _STORE), items, suite(body), [], lineno=0)


def while_true(body: list[ast.stmt]) -> ast.While:
    return ast.While(constant(True), suite(body), [])


def define(identifier: str, parameters: ast.arguments, body: list[ast.stmt], decorators: list[ast.expr]) -> ast.stmt:
    return ast.FunctionDef(identifier, parameters, suite(body), decorators, lineno=0, **_TYPE_PARAMS)


def define_class(identifier: str, bases: list[ast.expr], body: list[ast.stmt], **keywords: ast.expr) -> ast.stmt:
    pairs = [ast.keyword(*pair) for pair in keywords.items()]
    return ast.ClassDef(identifier, bases, pairs, suite(body), [], **_TYPE_PARAMS)
