"""Type inference: the kind of each expression, which shows where Python's own operators agree with GML's.

The analysis is flow-insensitive: a variable has one kind, the union of everything ever assigned to it. Every variable
starts at `NOTHING`, and the assignments are re-evaluated until no kind grows (a fixed point). Kinds only gain bits, so
this ends. Whatever is not tracked, or is never assigned, has the kind `ANY`.
"""

from __future__ import annotations

from typing import Protocol

from gmlike.gml import kinds, resolved
from gmlike.gml.kinds import ANY, NOTHING, Kind
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin

_BY_NODE: dict[type[Node], Kind] = {
    tree.Template: kinds.STRING,
    tree.ArrayLiteral: kinds.ARRAY,
    tree.StructLiteral: kinds.STRUCT,
    tree.New: kinds.STRUCT,
    resolved.ArgumentCount: kinds.WHOLE,
}
# For a unary operator, the binary operator whose result has the same kind.
_AS_BINARY = {"-": "-", "~": "^"}


class KindSource(Protocol):
    """What lowering needs from an inference."""

    def of(self, node: Node, signature: Signature) -> Kind:
        """An expression's kind, or for an assignment that of the value stored."""


class Inference:
    """Tracks one function's locals. Nothing outside the function can change them, so the results always hold."""

    def __init__(self, signature: Signature) -> None:
        self._locals = {parameter.name: ANY for parameter in signature.node.parameters}
        self._cache: dict[Node, Kind] = {}
        self._is_solved = False
        flows: list[tuple[str, Node]] = []
        for node in signature.node.walk():
            if isinstance(node, (tree.Assign, tree.Increment)):
                if isinstance(node.target, resolved.Local):
                    flows.append((node.target.name, node))
                elif isinstance(array := written_array(node.target), resolved.Local):
                    self._widen(array.name, kinds.ARRAY | kinds.UNDEFINED)
            elif isinstance(node, tree.Try) and isinstance(node.caught, resolved.Local):
                self._widen(node.caught.name, ANY)
        while not self._is_solved:
            changes = [self._widen(name, self.of(node, signature)) for name, node in flows]
            self._cache.clear()
            self._is_solved = not any(changes)

    def _widen(self, name: str, kind: Kind) -> bool:
        before = self._locals.get(name, NOTHING)
        self._locals[name] = before | kind
        return not kinds.only(kind, before)

    def of(self, node: Node, signature: Signature) -> Kind:
        """An expression's kind, or for an assignment that of the value stored."""
        if (kind := self._cache.get(node)) is None:
            kind = self._compute(node, signature)
            kind = self._cache[node] = kind or (ANY if self._is_solved else NOTHING)
        return kind

    def _compute(self, node: Node, signature: Signature) -> Kind:
        match node:
            case resolved.Local():
                return self._locals.get(node.name, NOTHING)
            case tree.Literal():
                return kinds.of_value(node.value)
            case tree.Binary():
                return kinds.of_operation(node.operator, self.of(node.left, signature), self.of(node.right, signature))
            case tree.Assign():
                before = self.of(node.target, signature) if node.operator else NOTHING
                return kinds.of_operation(node.operator, before, self.of(node.value, signature))
            case resolved.InstanceVariable():
                return kinds.of_instance_variable(node.name) or ANY
            case resolved.Constant():
                return kinds.of_constant(node.name, node.value)
            case resolved.DirectCall(function=Builtin() as entry):
                return kinds.of_result(entry, [self.of(argument, signature) for argument in node.arguments])
            case resolved.WorldVariable():
                return kinds.of_result(node.variable.reader, [])
            case resolved.Keyword():
                return kinds.INSTANCE if node.is_instance else kinds.SCOPE
            case tree.Unary(operator="!"):
                return kinds.BOOL
            case tree.Unary():
                operand = self.of(node.operand, signature)
                return kinds.of_operation(_AS_BINARY[node.operator], operand, operand)
            case tree.Increment():
                before = self.of(node.target, signature)
                return kinds.of_operation("-", before, kinds.BIT) | (before if node.gives_old_value else NOTHING)
            case tree.Conditional():
                return self.of(node.if_true, signature) | self.of(node.if_false, signature)
        return _BY_NODE.get(type(node), ANY)


def written_array(target: Node | None) -> Node | None:
    """The variable that an assignment such as `a[i][j] = v` may turn into an array."""
    if not isinstance(target, tree.Index):
        return None
    while isinstance(target, tree.Index) and target.accessor in ("", "@"):
        target = target.container
    return target
