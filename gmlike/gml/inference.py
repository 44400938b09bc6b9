"""Working out the kinds of expressions. Where they are known, Python's own operators agree with GML's."""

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


class Inference:
    """A variable's kind is that of everything ever assigned to it.

    This class follows only locals, which nothing outside a function can change, so what it finds always holds.
    """

    def __init__(self, signatures: Iterable[Signature]) -> None:
        # By whatever holds values: here, a function and the name of one of its locals.
        self.held: dict[Hashable, Kind] = {}
        self.flows: list[tuple[Hashable, Node, Signature]] = []
        self._known: dict[Node, Kind] = {}
        self._is_settled = False
        for signature in signatures:
            self.gather_parameters(signature)
            for node in signature.node.walk():
                self.gather(node, signature)
        self.settle()

    def widen(self, holder: Hashable, kind: Kind) -> bool:
        """Let a holder have this kind too, and say whether that is new."""
        before = self.held.get(holder, NOTHING)
        self.held[holder] = before | kind
        return not kinds.only(kind, before)

    def gather_parameters(self, signature: Signature) -> None:
        """Note what a function's parameters may be."""
        for parameter in signature.node.parameters:
            self.widen((signature, parameter.name), ANY)

    def holder(self, target: Node | None, signature: Signature) -> Hashable | None:
        """What an assignment to this target writes to, if it is followed."""
        return (signature, target.name) if isinstance(target, resolved.Local) else None

    def gather(self, node: Node, signature: Signature) -> None:
        """Note any value that a node stores."""
        if isinstance(node, (tree.Assign, tree.Increment)):
            if holder := self.holder(node.target, signature):
                self.flows.append((holder, node, signature))
            elif holder := self.holder(written_array(node.target), signature):
                self.widen(holder, kinds.ARRAY | kinds.UNDEFINED)
        elif isinstance(node, tree.Try) and (holder := self.holder(node.caught, signature)):
            self.widen(holder, ANY)

    def settle(self) -> None:
        """Let kinds flow until nothing changes."""
        changed = True
        while changed:
            self._known.clear()
            changes = [self.widen(holder, self.of(node, signature)) for holder, node, signature in self.flows]
            changed = any(changes)
        self._known.clear()
        self._is_settled = True

    def kind_held(self, holder: Hashable) -> Kind:
        """What has flowed into a holder. Of one that nothing reaches, nothing is known."""
        return self.held.get(holder) or (ANY if self._is_settled else NOTHING)

    def of(self, node: Node, signature: Signature) -> Kind:
        """An expression's kind, or for an assignment that of the value stored."""
        if (kind := self._known.get(node)) is None:
            kind = self.find(node, signature)
            kind = self._known[node] = kind or (ANY if self._is_settled else NOTHING)
        return kind

    def find(self, node: Node, signature: Signature) -> Kind:
        """Like `of`, afresh."""
        match node:
            case resolved.Local():
                return self.kind_held((signature, node.name))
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
            case tree.Unary():
                operand = self.of(node.operand, signature)
                return (
                    kinds.BOOL
                    if node.operator == "!"
                    else kinds.of_operation(_AS_BINARY[node.operator], operand, operand)
                )
            case tree.Increment():
                before = self.of(node.target, signature)
                return kinds.of_operation("-", before, kinds.BIT) | (before if node.gives_old_value else NOTHING)
            case tree.Conditional():
                return self.of(node.if_true, signature) | self.of(node.if_false, signature)
        return _BY_NODE.get(type(node), ANY)


_AS_BINARY = {"-": "-", "~": "^"}


def written_array(target: Node | None) -> Node | None:
    """The variable that an assignment such as `a[i][j] = v` may turn into an array."""
    if not isinstance(target, tree.Index):
        return None
    while isinstance(target, tree.Index) and target.accessor in ("", "@"):
        target = target.container
    return target
