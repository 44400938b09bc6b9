"""What can be known of an expression without running it: its type, and whether it has effects.

Where types are known, Python's own operators agree with GML's and no helper is needed.
"""

from __future__ import annotations

from enum import Flag, auto

from gmlike.engine.instance import DEFAULTS
from gmlike.gml import resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.values import Value


class Kind(Flag):
    """The types that a value may have. `a in b` reads "a is certainly one of b"."""

    NOTHING = 0
    BOOL = auto()
    NUMBER = auto()
    STRING = auto()
    ARRAY = auto()
    SCOPE = auto()
    OTHER = auto()
    NUMERIC = BOOL | NUMBER
    ANY = BOOL | NUMBER | STRING | ARRAY | SCOPE | OTHER


_BY_ANNOTATION = {"float": Kind.NUMBER, "int": Kind.NUMBER, "bool": Kind.BOOL, "str": Kind.STRING}
_BY_NODE: dict[type[Node], Kind] = {
    tree.Template: Kind.STRING,
    tree.ArrayLiteral: Kind.ARRAY,
    tree.StructLiteral: Kind.SCOPE,
    tree.New: Kind.SCOPE,
    resolved.Keyword: Kind.SCOPE,
    resolved.ArgumentCount: Kind.NUMBER,
}
_LOGICAL = ("==", "!=", "<", "<=", ">", ">=", "&&", "||", "^^")
_BOX_EDGES = ("bbox_left", "bbox_top", "bbox_right", "bbox_bottom")


def _kind_of_value(value: Value) -> Kind:
    if isinstance(value, (int, float)):
        return Kind.BOOL if isinstance(value, bool) else Kind.NUMBER
    return Kind.STRING if isinstance(value, str) else Kind.OTHER


def _kind_of_result(operator: str, left: Kind, right: Kind) -> Kind:
    if operator in _LOGICAL:
        return Kind.BOOL
    if operator in ("", "??"):
        return right if operator == "" else left | right
    if operator == "+":
        result = Kind.NUMBER if left & ~Kind.STRING and right & ~Kind.STRING else Kind.NOTHING
        return result | (left & right & Kind.STRING)
    return Kind.NUMBER | (Kind.STRING if operator == "*" and right & Kind.STRING else Kind.NOTHING)


class Kinds:
    """The kinds of one function's expressions. A local's is that of everything ever assigned to it."""

    def __init__(self, signature: Signature) -> None:
        self._locals = dict.fromkeys(signature.locals, Kind.NOTHING)
        self._locals |= {parameter.name: Kind.ANY for parameter in signature.node.parameters}
        self._known: dict[Node, Kind] = {}
        writes: list[tuple[str, Node]] = []
        for node in signature.node.walk():
            target = node.target if isinstance(node, (tree.Assign, tree.Increment)) else None
            if isinstance(target, resolved.Local):
                writes.append((target.name, node))
            elif isinstance(node, tree.Try) and isinstance(node.caught, resolved.Local):
                self._locals[node.caught.name] = Kind.ANY
            elif array := written_array(target):
                self._locals[array.name] |= Kind.ARRAY | Kind.OTHER
        settled = False
        while not settled:
            settled = True
            self._known.clear()
            for name, write in writes:
                if (kind := self.of(write)) not in self._locals[name]:
                    self._locals[name] |= kind
                    settled = False
        self._locals = {name: kind or Kind.ANY for name, kind in self._locals.items()}
        self._known.clear()

    def of(self, node: Node) -> Kind:
        """An expression's kind, or for an assignment that of the value stored."""
        if (kind := self._known.get(node)) is None:
            kind = self._known[node] = self._find(node)
        return kind

    def _find(self, node: Node) -> Kind:
        match node:
            case resolved.Local():
                return self._locals[node.name]
            case tree.Literal() | resolved.Constant():
                return _kind_of_value(node.value)
            case tree.Binary():
                return _kind_of_result(node.operator, self.of(node.left), self.of(node.right))
            case tree.Assign():
                return _kind_of_result(node.operator, self.of(node.target), self.of(node.value))
            case resolved.InstanceVariable(name=name):
                default = DEFAULTS.get(name)
                if name in _BOX_EDGES or isinstance(default, float):
                    return Kind.NUMBER
                return Kind.BOOL if isinstance(default, bool) else Kind.ANY
            case resolved.DirectCall(function=Builtin() as entry):
                return _BY_ANNOTATION.get(entry.returns, Kind.ANY)
            case tree.Unary():
                return Kind.BOOL if node.operator == "!" else Kind.NUMBER
            case tree.Increment():
                return Kind.NUMBER | (self.of(node.target) if node.gives_old_value else Kind.NOTHING)
            case tree.Conditional():
                return self.of(node.if_true) | self.of(node.if_false)
        return _BY_NODE.get(type(node), Kind.ANY)


def written_array(target: Node | None) -> resolved.Local | None:
    """The local that an assignment such as `a[i][j] = v` may turn into an array."""
    if not isinstance(target, tree.Index):
        return None
    while isinstance(target, tree.Index) and target.accessor in ("", "@"):
        target = target.container
    return target if isinstance(target, resolved.Local) else None


def has_effects(node: Node) -> bool:
    """Whether evaluating an expression may change anything, so that the order of evaluation shows."""
    for inner in node.walk():
        if isinstance(inner, resolved.DirectCall):
            if not isinstance(inner.function, Builtin) or inner.function.effect != "reads":
                return True
        elif isinstance(inner, (tree.Call, tree.New, tree.Increment, resolved.Inherit)):
            return True
    return False
