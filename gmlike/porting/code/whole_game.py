"""Type inference over a whole game, for a port. It is valid only if all code that assigns variables is visible."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from gmlike.gml import kinds, resolved
from gmlike.gml.inference import Inference
from gmlike.gml.kinds import ANY, NOTHING, Kind
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.porting.code.rewrites import AsFloat
from gmlike.porting.code.usage import Usage
from gmlike.values import Value

_SET_BY_NAME = ("variable_instance_set", "variable_struct_set", "struct_set", "variable_global_set")
_SET_UNTRACKED = ("struct_set_from_hash", "static_set")
# These may also return a tile map, but a dot on it fails and a test of it is true with or without the helpers.
_FIND_INSTANCES = (
    "instance_place",
    "instance_position",
    *(f"collision_{shape}" for shape in ("point", "line", "rectangle", "circle", "ellipse")),
)


class WholeGameInference(Inference):
    """Also tracks instance, struct and global variables (by name alone), parameters and results."""

    def __init__(self, symbols: Symbols, usage: Usage, room_values: Iterable[tuple[str, Value]]) -> None:
        self._usage = usage
        self._room_values = [*room_values, ("hv", 0.0), ("vv", 0.0)]
        # Whether any variable at all, or any variable of a struct, may be set in a way that cannot be tracked.
        self._all_unknown = any(name in symbols.mentioned for name in _SET_UNTRACKED)
        self._structs_unknown = False
        super().__init__(symbols.signatures.values())

    def solve(self) -> None:
        for name, value in self._room_values:
            kind = kinds.of_value(value) if isinstance(value, (bool, int, float, str)) else ANY
            # A room's numbers arrive as floats.
            self.widen(name, kinds.WHOLE if kind in (kinds.BIT, kinds.SMALL_INT) else kind)
            self._structs_unknown |= kind == ANY
        super().solve()

    def gather_parameters(self, signature: Signature) -> None:
        body = [node for node in signature.node.body if not isinstance(node, tree.Comment)]
        if not body or not isinstance(body[-1], tree.Return):
            self.widen(signature, kinds.UNDEFINED | kinds.BIT)
        for static in signature.statics:
            assert static.value is not None
            self.flows.append((static.name, static.value, signature))
            for inner in static.value.walk():
                self.gather(inner, signature)
        is_unknown = self._usage.has_unknown_callers(signature) or not self._usage.calls.get(signature)
        for number, parameter in enumerate(signature.node.parameters):
            variable = signature, parameter.name
            self.widen(variable, ANY if is_unknown else NOTHING)
            if parameter.value:
                self.flows.append((variable, parameter.value, signature))
            for arguments, caller in self._usage.calls.get(signature, ()):
                if number < len(arguments):
                    self.flows.append((variable, arguments[number], caller))
                elif not parameter.value:
                    self.widen(variable, kinds.UNDEFINED)

    def variable_of(self, target: Node | None, signature: Signature) -> Hashable | None:
        if isinstance(target, (tree.Member, resolved.Static)):
            return target.name
        return super().variable_of(target, signature)

    def gather(self, node: Node, signature: Signature) -> None:
        super().gather(node, signature)
        match node:
            case tree.Field():
                self.flows.append((node.name, node.value, signature))
            case tree.Return(value=Node() as value):
                self.flows.append((signature, value, signature))
            case tree.Return():
                self.widen(signature, kinds.UNDEFINED | kinds.BIT)
            case (
                tree.Assign(target=tree.Index(accessor="$") as entry)
                | tree.Increment(target=tree.Index(accessor="$") as entry)
            ):
                self._set_by_name(entry.keys[0])
            case resolved.DirectCall(function=Builtin() as entry) if entry.name in _SET_BY_NAME:
                self._set_by_name(node.arguments[-2])
            case resolved.FunctionValue(function=Builtin() as entry) if entry.name in _SET_BY_NAME:
                self._all_unknown = True
            case resolved.DirectCall(function=Builtin() as entry):
                # Built-ins make structs of their own, for example from JSON.
                self._structs_unknown |= entry.may_make_structs
                self._all_unknown |= entry.name == "json_parse"
            case tree.Try():
                self._structs_unknown = True

    def _set_by_name(self, name: Node) -> None:
        if isinstance(name, tree.Literal) and isinstance(name.value, str):
            self.widen(name.value, ANY)
        else:
            self._all_unknown = True

    def compute(self, node: Node, signature: Signature) -> Kind:
        match node:
            case AsFloat():
                kind = self.of(node.operand, signature)
                return kind & ~kinds.INT | (kinds.WHOLE if kind & kinds.INT else NOTHING)
            case resolved.InstanceVariable():
                return super().compute(node, signature)
            case tree.Member() | resolved.Static():
                return self._variable(node, signature)
            case resolved.DirectCall(function=Signature() as function):
                return self.variable_kind(function)
            case resolved.DirectCall(function=Builtin() as entry) if entry.name in _FIND_INSTANCES:
                return kinds.INSTANCE | kinds.NO_INSTANCE
        return super().compute(node, signature)

    def _variable(self, node: tree.Member | resolved.Static, signature: Signature) -> Kind:
        if self._all_unknown:
            return ANY
        if isinstance(node, tree.Member):
            owner = node.owner
            is_own = isinstance(owner, resolved.Keyword) or resolved.is_object(owner)
            if self._structs_unknown and not is_own and self.of(owner, signature) & kinds.STRUCT:
                return ANY
        if (built_in := kinds.of_instance_variable(node.name)) is not None:
            return built_in | self.variable_kinds.get(node.name, NOTHING)
        return self.variable_kind(node.name)
