"""Changing the resolved tree, and the small changes that are made to it before types are inferred."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator

from gmlike.gml import kinds, resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import Writer, expression_rules, lower
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime.control import as_real
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.porting.inference.facts import AsFloat, HexLiteral

LOOPS = (tree.Loop, tree.DoUntil, tree.Repeat, tree.With)
CALLS = (resolved.DirectCall, tree.Call, tree.New, resolved.Inherit)
# The fields of nodes that hold statements.
_SUITES = ("body", "otherwise", "handler", "final_body")
_HEX = re.compile(r"\$|0[xX]|#")
_COLOUR = re.compile(r"col|^c[1-4]?$|blend", re.IGNORECASE)


def rewrite(signature: Signature, change: Callable[[Node], Node], *, outer_first: bool = False) -> None:
    """Put every node of a function through `change`."""

    def visit(node: Node) -> Node:
        node = change(node) if outer_first else node
        fields = vars(node)
        for name, inner in fields.items():
            if isinstance(inner, Node):
                fields[name] = visit(inner)
            elif isinstance(inner, list) and not isinstance(node, (tree.Literal, resolved.Constant)):
                fields[name] = [visit(item) for item in inner]
        return node if outer_first else change(node)

    visit(signature.node)
    for static in signature.statics:
        visit(static)


def suites_of(node: Node) -> list[list[Node]]:
    """The lists of statements that are directly in a node."""
    return [suite for name in _SUITES if isinstance(suite := getattr(node, name, None), list)]


def in_sequence(body: list[Node]) -> Iterator[Node]:
    """The statements that run one after another, out of any blocks that only group them."""
    for node in body:
        yield from in_sequence(node.body) if isinstance(node, tree.Block) else [node]


def walk_all(nodes: Iterable[Node]) -> list[Node]:
    """These nodes and all inside them."""
    return [inner for node in nodes for inner in node.walk()]


def inside_with(signature: Signature) -> set[Node]:
    """The nodes of a function whose `self` is that of a `with`."""
    return {inner for node in signature.node.walk() if isinstance(node, tree.With) for inner in walk_all(node.body)}


def built_in_name(node: Node | None) -> str:
    """The name of the built-in that a node calls; empty for any other node."""
    match node:
        case resolved.DirectCall(function=Builtin(name=name)):
            return name
    return ""


def arguments_of(node: Node) -> list[Node]:
    """The arguments of a call; none for any other node."""
    return node.arguments if isinstance(node, (resolved.DirectCall, tree.Call, tree.New)) else []


def variable_name(node: Node | None) -> str:
    """The name of the variable that a node is; empty for any other node."""
    return node.name if isinstance(node, (resolved.Local, resolved.Static, tree.Member, tree.Field)) else ""


def targets_in(nodes: Iterable[Node]) -> list[Node]:
    """What the assignments and increments among these nodes write to."""
    return [node.target for node in nodes if isinstance(node, (tree.Assign, tree.Increment))]


def may_return(code: list[Node]) -> bool:
    """Whether some statements have a `return` or an `exit`."""
    return any(isinstance(node, tree.Return) for node in walk_all(code))


@expression_rules.register
def _as_float(node: AsFloat, out: Writer) -> ast.expr:
    if isinstance(node.operand, tree.Literal):
        return python.constant(node.operand.value)
    expression, kind = lower(node.operand, out), out.kind(node.operand)
    if not kind & kinds.INT:
        return expression
    return out.call(float if kinds.only(kind, kinds.NUMERIC & ~kinds.INT64) else as_real, expression)


class _Hex(int):
    def __repr__(self) -> str:
        return f"0x{self:0{6 if self > 0xFF else 2}X}"


@expression_rules.register
def _hex_literal(node: HexLiteral, out: Writer) -> ast.expr:
    python.info(literal := python.constant(_Hex(node.value))).is_real = True
    return literal


def keep_hexadecimal(signature: Signature) -> None:
    """Write a number in hexadecimal if the GML does, or if it is a colour."""
    text, colours = signature.unit.code.text, set[Node]()

    def change(node: Node) -> Node:
        match node:
            case resolved.DirectCall(function=Builtin() as entry):
                pairs = zip(entry.parameters, node.arguments, strict=False)
                colours.update(argument for parameter, argument in pairs if _COLOUR.search(parameter.name))
            case tree.Assign(target=tree.Member(name=name) | resolved.Local(name=name)) if _COLOUR.search(name):
                colours.add(node.value)
            case tree.Literal(value=float(number)) if 0 <= number < 2**32 and number % 1 == 0:
                if _HEX.match(text, node.at) or (node in colours and 0xFFFF < number <= 0xFFFFFF):
                    return HexLiteral(node.at, number)
        return node

    rewrite(signature, change, outer_first=True)


def call_scripts_directly(signature: Signature) -> None:
    """`script_execute(scr_move, 2)` is `scr_move(2)`."""

    def change(node: Node) -> Node:
        match node:
            case resolved.DirectCall(arguments=[resolved.FunctionValue(function=Signature() as script), *arguments]):
                if built_in_name(node) == "script_execute" and not script.node.is_constructor:
                    signature.callees[script] = None
                    return resolved.DirectCall(node.at, script, arguments)
        return node

    rewrite(signature, change)


def use_own_methods(signature: Signature, ported: Callable[[Signature], bool]) -> None:
    """A function declared in an event is a variable of every instance of that object, and can be used as one."""

    def change(node: Node) -> Node:
        if not isinstance(node, resolved.DeclaredMethod):
            return node
        declarer, user = node.function.unit.owner, signature.unit.owner
        is_own = declarer and user and issubclass(user, declarer) and node.function.is_top_level
        if (is_own and runs_in_instance and node not in in_with) or not ported(node.function):
            return tree.Member(node.at, resolved.Keyword(node.at, "self"), node.function.name)
        return node

    function = signature.node
    runs_in_instance = signature.is_root or (
        signature.is_top_level and function.is_declaration and not function.is_constructor
    )
    in_with = inside_with(signature)
    rewrite(signature, change)
