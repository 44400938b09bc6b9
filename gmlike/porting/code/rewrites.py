"""Changes to the resolved tree that make the port read better, or keep it exact, before kinds are inferred."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeGuard

from gmlike.gml import kinds, resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import Writer, expression_rules, lower
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime.control import as_real
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin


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


@dataclass(eq=False)
class AsFloat(Node):
    """A factor of a product that may grow without bound. Python's ints would stay exact where GML's reals round."""

    operand: Node


@expression_rules.register
def _as_float(node: AsFloat, out: Writer) -> ast.expr:
    if isinstance(node.operand, tree.Literal):
        return python.constant(node.operand.value)
    expression = lower(node.operand, out)
    return out.call(as_real, expression) if out.kind(node.operand) & kinds.INT else expression


def _is_small(factor: Node) -> bool:
    """Whether multiplying by this cannot make an int larger."""
    if isinstance(factor, tree.Unary):
        return factor.operator == "!" or _is_small(factor.operand)
    if isinstance(factor, (tree.Literal, resolved.Constant)):
        return kinds.of_value(factor.value) != kinds.SMALL_INT
    return (
        isinstance(factor, resolved.DirectCall)
        and isinstance(factor.function, Builtin)
        and factor.function.returns is not int
    )


def _variable_name(node: Node) -> str | None:
    while isinstance(node, tree.Index):
        node = node.container
    is_followed = isinstance(node, (resolved.Local, resolved.Static, tree.Member))
    return vars(node)["name"] if is_followed and not isinstance(node, resolved.InstanceVariable) else None


def keep_products_float(signature: Signature) -> None:
    """Wrap a factor in AsFloat where a product uses its own earlier result: in `n = n * k`, or through recursion."""

    def mark(product: tree.Binary) -> None:
        if not (_is_small(product.left) or _is_small(product.right)):
            side = "left" if isinstance(product.left, tree.Literal) else "right"
            if not isinstance(factor := vars(product)[side], AsFloat):
                vars(product)[side] = AsFloat(factor.at, factor)

    for node in list(signature.node.walk()):
        if isinstance(node, tree.Assign) and (name := _variable_name(node.target)):
            if node.operator == "*" and not _is_small(node.value):
                node.value = AsFloat(node.value.at, node.value)
            for product in list(node.value.walk()):
                if _is_product(product) and any(_variable_name(part) == name for part in product.walk()):
                    mark(product)
        elif _is_product(node) and any(
            isinstance(part, resolved.DirectCall) and part.function is signature for part in node.walk()
        ):
            mark(node)


def _is_product(node: Node) -> TypeGuard[tree.Binary]:
    return isinstance(node, tree.Binary) and node.operator == "*"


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
    in_with = {inner for node in signature.node.walk() if isinstance(node, tree.With) for inner in node.walk()}
    rewrite(signature, change)
