"""Type inference: the kind of each expression, which shows where Python's own operators agree with GML's.

The analysis is flow-insensitive: a variable has one kind, the union of everything ever assigned to it. Every variable
starts at `NOTHING`, and the assignments are re-evaluated until no kind grows (a fixed point). Kinds only gain bits, so
this ends. Whatever is not tracked, or is never assigned, has the kind `ANY`.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable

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


class Inference:
    """Tracks only locals. Nothing outside a function can change them, so the results always hold."""

    def __init__(self, signatures: Iterable[Signature]) -> None:
        # A variable is any key. In this class it is a function and the name of one of its locals.
        self.variable_kinds: dict[Hashable, Kind] = {}
        # Each flow is a variable, an expression whose value it receives, and the function containing the expression.
        self.flows: list[tuple[Hashable, Node, Signature]] = []
        self._cache: dict[Node, Kind] = {}
        self._is_solved = False
        for signature in signatures:
            self.gather_parameters(signature)
            for node in signature.node.walk():
                self.gather(node, signature)
        self.solve()

    def widen(self, variable: Hashable, kind: Kind) -> bool:
        """Add a kind to a variable's, and return whether that changed it."""
        before = self.variable_kinds.get(variable, NOTHING)
        self.variable_kinds[variable] = before | kind
        return not kinds.only(kind, before)

    def gather_parameters(self, signature: Signature) -> None:
        """Record the kinds of a function's parameters."""
        for parameter in signature.node.parameters:
            self.widen((signature, parameter.name), ANY)

    def variable_of(self, target: Node | None, signature: Signature) -> Hashable | None:
        """The variable that an assignment to this target writes, if it is tracked."""
        return (signature, target.name) if isinstance(target, resolved.Local) else None

    def gather(self, node: Node, signature: Signature) -> None:
        """Record any assignment that a node makes."""
        if isinstance(node, (tree.Assign, tree.Increment)):
            if variable := self.variable_of(node.target, signature):
                self.flows.append((variable, node, signature))
            elif variable := self.variable_of(written_array(node.target), signature):
                self.widen(variable, kinds.ARRAY | kinds.UNDEFINED)
        elif isinstance(node, tree.Try) and (variable := self.variable_of(node.caught, signature)):
            self.widen(variable, ANY)

    def solve(self) -> None:
        """Propagate kinds along the flows until nothing changes."""
        changed = True
        while changed:
            self._cache.clear()
            changes = [self.widen(variable, self.of(node, signature)) for variable, node, signature in self.flows]
            changed = any(changes)
        self._cache.clear()
        self._is_solved = True

    def variable_kind(self, variable: Hashable) -> Kind:
        """A variable's kind so far. Once solved, a variable that received nothing has the kind ANY."""
        return self.variable_kinds.get(variable) or (ANY if self._is_solved else NOTHING)

    def of(self, node: Node, signature: Signature) -> Kind:
        """An expression's kind, or for an assignment that of the value stored."""
        if (kind := self._cache.get(node)) is None:
            kind = self.compute(node, signature)
            kind = self._cache[node] = kind or (ANY if self._is_solved else NOTHING)
        return kind

    def compute(self, node: Node, signature: Signature) -> Kind:
        """Like `of`, without the cache."""
        match node:
            case resolved.Local():
                return self.variable_kind((signature, node.name))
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
