"""The types of literals, constants and operators' results."""

from __future__ import annotations

from collections.abc import Container

from gmlike.assets import Asset
from gmlike.engine.instance import Instance
from gmlike.gml import kinds, resolved
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import registry
from gmlike.porting.inference.access import ANY_NUMBER, Access
from gmlike.porting.inference.lattice import (
    ANY_OBJECT,
    ANY_SCRIPT,
    UNKNOWN,
    UNSEEN,
    UNTRACKED,
    Name,
    ObjectOf,
    Type,
    of_kind,
)
from gmlike.values import Value


def _names_to_track(symbols: Symbols) -> set[str] | None:
    """The names of a game's variables; None if it never reaches one through a string."""
    nodes = [node for signature in symbols.signatures.values() for node in signature.walk_with_statics()]
    has_accessor = any(isinstance(node, tree.Index) and node.accessor == "$" for node in nodes)
    if not has_accessor and not any(name.startswith(("variable_", "struct_")) for name in symbols.called):
        return None
    dotted = {node.name for node in nodes if isinstance(node, tree.Member)}
    return dotted | symbols.assigned | symbols.methods.keys() | symbols.functions.keys() | Instance.__built_in__


def _divides_grid(divisor: Node | None) -> bool:
    """Whether dividing a whole number by this constant gives a multiple of the grid's step."""
    value: Value = divisor.value if isinstance(divisor, (tree.Literal, resolved.Constant)) else None
    return isinstance(value, (int, float)) and value >= 1 and (1 / kinds.GRID_STEP) % value == 0 and value % 1 == 0


class Scalars:
    """`enums` are those that the port writes as an IntEnum."""

    def __init__(self, access: Access, enums: Container[str]) -> None:
        self.heap, self.facts, self.solver = access.heap, access.facts, access.solver
        self._enums = enums
        self._names = _names_to_track(self.heap.symbols)

    def literal(self, value: Value) -> Type:
        if isinstance(value, str) and self._names is not None:
            return Type(kinds.STRING, (Name(value if value in self._names else ""),))
        return of_kind(kinds.of_value(value))

    def constant(self, node: resolved.Constant) -> Type:
        name, value = node.name, node.value
        if isinstance(value, type) and issubclass(value, Instance):
            return Type(kinds.ASSET, (ObjectOf(self.heap.objects[value.__asset_name__]),))
        if isinstance(value, Asset):
            return Type(kinds.ASSET, (type(value),))
        kind = kinds.of_constant(name, value)
        if name == "global":
            return Type(UNKNOWN, (self.heap.globals,))
        if kind == kinds.OTHER:
            return Type(UNKNOWN)
        if name == "all":
            return Type(kinds.WHOLE, (ObjectOf(ANY_OBJECT),))
        if name == "other":
            self.facts.activities[node].reads_other = True
        if not kinds.only(kind, kinds.INT):
            return self.literal(value) if kind == kinds.STRING else Type(kind)
        if "." in name:
            return Type(kinds.ENUM, (enum,) if (enum := name.partition(".")[0]) in self._enums else ("",))
        if type(registry().constants.get(name)) is float:
            return Type(kinds.WHOLE)
        return Type(kinds.MINUS_ONE if value == -1 else kind)

    def operation(self, operator: str, left: Type, right: Type, right_node: Node | None = None) -> Type:
        if operator == "??":
            return self.solver.join(Type(left.kind & ~kinds.UNDEFINED, left.atoms), right)
        left_kind, right_kind = (
            kinds.ANY if side.kind & UNTRACKED else side.kind & kinds.ANY for side in (left, right)
        )
        if operator == "*" and right.kind & UNTRACKED:
            right_kind = kinds.NUMERIC | right.kind & kinds.STRING
        kind = kinds.of_operation(operator, left_kind, right_kind)
        if kind == kinds.BOOL:
            return Type(kind)
        # As a number, a function or a data structure can no longer be tracked.
        for side in (each for each in (left, right) if not each.kind & ANY_NUMBER):
            self.heap.escape_structures(side)
            kind |= ANY_SCRIPT if kind and side.kind == kinds.FUNCTION else 0
        if operator == "/" and kind and kinds.only(left_kind, kinds.INTEGRAL) and _divides_grid(right_node):
            kind = kinds.WHOLE | kinds.DYADIC | kind & kinds.INT64
        is_open = kind & kinds.STRING and kind & kinds.NUMERIC and (left.kind | right.kind) & UNSEEN
        return of_kind(UNSEEN if is_open else kind)
