"""Call analysis of a whole game: the known calls of each function, and whether there may be others."""

from __future__ import annotations

from collections import defaultdict

from gmlike.gml import resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin

# With these built-ins a game can reach a function that it never names.
_FINDS_SCRIPTS = ("asset_get_index", "variable_global_get", "handle_parse")
# With built-ins that start like this it can read, move or replace a method that it never names.
_MOVES_VARIABLES = ("variable_", "struct_", "static_", "instance_copy", "json_parse")


class Usage:
    """The calls of a whole game."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        # Each call's arguments and the function that makes it.
        self.calls: defaultdict[Signature, list[tuple[list[Node], Signature]]] = defaultdict(list)
        self._calls_by_name: defaultdict[str, list[tuple[list[Node], Signature]]] = defaultdict(list)
        self._used_as_values: set[object] = set()
        self._read_as_values: set[str] = {"toString"}
        self._results_used: set[object] = set()
        # For each variable, what is assigned to it: a function literal bound to the same scope, or None for all else.
        self._assigned: defaultdict[str, list[Signature | None]] = defaultdict(list)
        self._moves_variables = any(
            name.startswith(_MOVES_VARIABLES) and not name.endswith("exists") for name in symbols.called
        )
        for signature in symbols.signatures.values():
            self._handled: set[Node] = set()
            self._statements: set[Node] = set()
            for static in signature.statics:
                self._assigned[static.name].append(None)
            for node in signature.walk_with_statics():
                self._note(node, signature)
        for name, functions in self._assigned.items():
            is_tracked = self.is_own_method(name) and name not in self._read_as_values and name not in symbols.strings
            for function in filter(None, functions):
                if is_tracked:
                    self.calls[function] += self._calls_by_name[name]
                else:
                    self._used_as_values.add(function)

    def _note(self, node: Node, caller: Signature) -> None:
        if node in self._handled:
            return
        match node:
            case tree.Evaluate():
                self._statements.add(node.value)
            case resolved.DirectCall():
                self._note_direct_call(node, caller)
            case (
                tree.New(callee=resolved.FunctionValue(function=Signature() as function))
                | tree.Call(callee=resolved.FunctionValue(function=Signature() as function))
            ):
                self._handled.add(node.callee)
                self.calls[function].append((node.arguments, caller))
            case tree.Call(callee=tree.Member(name=name)):
                self._handled.add(node.callee)
                self._calls_by_name[name].append((node.arguments, caller))
            case tree.Assign(target=tree.Member(name=name, owner=owner)):
                self._handled.add(node.target)
                self._note_value(name, node.value, is_own=resolved.is_keyword(owner, "self"))
            case tree.Field():
                self._note_value(node.name, node.value, is_own=True)
            case resolved.FunctionValue() | resolved.MethodValue() | resolved.DeclaredMethod():
                self._used_as_values.add(node.function)
            case tree.Member():
                self._read_as_values.add(node.name)
            case tree.Index(accessor="$"):
                self._moves_variables = True

    def _note_direct_call(self, node: resolved.DirectCall, caller: Signature) -> None:
        function = node.function
        if isinstance(function, Signature):
            self.calls[function].append((node.arguments, caller))
        elif isinstance(function, Builtin) and function.name.startswith("instance_create") and len(node.arguments) > 4:
            self._moves_variables |= any(isinstance(part, resolved.MethodValue) for part in node.arguments[4].walk())
        if node not in self._statements:
            self._results_used.add("any script" if "script_execute" in function.name else function)

    def _note_value(self, name: str, value: Node, *, is_own: bool) -> None:
        if is_own and isinstance(value, resolved.MethodValue) and value.is_bound:
            self._handled.add(value)
            self._assigned[name].append(value.function)
        else:
            self._assigned[name].append(None)

    def is_own_method(self, name: str) -> bool:
        """Whether a variable only ever holds a method that is bound to the scope that holds it."""
        assigned = self._assigned.get(name, [None])
        return None not in assigned and not self._moves_variables and name not in self._symbols.functions

    def has_unknown_callers(self, signature: Signature) -> bool:
        """Whether a function may be called other than by the calls listed for it."""
        symbols = self._symbols
        if symbols.functions.get(signature.name) is not signature:
            return signature in self._used_as_values
        names = (self._read_as_values, self._calls_by_name, symbols.strings)
        is_findable = any(signature.name in table for table in names) or not symbols.called.isdisjoint(_FINDS_SCRIPTS)
        return is_findable or signature in self._used_as_values

    def has_result_used(self, signature: Signature) -> bool:
        """Whether any code uses what a script from before 2.3 returns."""
        used = self._results_used
        return signature in used or ("any script" in used and self.has_unknown_callers(signature))
