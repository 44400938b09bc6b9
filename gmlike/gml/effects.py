"""What evaluating something may do, which decides when the order of evaluation shows."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum

from gmlike.gml import resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin

_READS_STATE = (tree.Member, tree.Index, resolved.WorldVariable, resolved.Static, resolved.Argument, resolved.Placed)
_RUNS_UNKNOWN_CODE = (tree.Call, tree.New, resolved.Inherit, resolved.Failure, tree.Throw)
# These change something only through a struct's own toString.
_MAKES_TEXT = ("string", "string_concat", "string_join")


class Effect(IntEnum):
    """Each includes those before it."""

    NONE = 0
    READS = 1
    DRAWS_RANDOM = 2
    CHANGES = 3


class Effects:
    """The effects of one game's code. Assigning to a local counts only in the function that owns it."""

    def __init__(self, *, has_to_string: bool) -> None:
        self._has_to_string = has_to_string
        self._of_functions: dict[Signature, Effect] = {}

    def of(self, nodes: Iterable[Node], *, locals_count: bool = True) -> Effect:
        """The most that evaluating these may do."""
        most = Effect.NONE
        for node in nodes:
            for inner in node.walk():
                most = max(most, self._own(inner, locals_count))
                if most is Effect.CHANGES:
                    return most
        return most

    def _own(self, node: Node, locals_count: bool) -> Effect:
        if isinstance(node, _READS_STATE):
            return Effect.READS
        if isinstance(node, resolved.DirectCall):
            return self.of_call(node.function)
        if isinstance(node, (tree.Assign, tree.Increment)):
            return Effect.CHANGES if locals_count or not isinstance(node.target, resolved.Local) else Effect.NONE
        if isinstance(node, tree.Template) and self._has_to_string:
            return Effect.CHANGES
        return Effect.CHANGES if isinstance(node, _RUNS_UNKNOWN_CODE) else Effect.NONE

    def of_call(self, function: object) -> Effect:
        """The most that a function's own work may do."""
        if isinstance(function, Builtin):
            if function.effect == "reads" or (function.name in _MAKES_TEXT and not self._has_to_string):
                return Effect.NONE if function.is_pure else Effect.READS
            return Effect.DRAWS_RANDOM if function.effect == "random" else Effect.CHANGES
        if not isinstance(function, Signature) or function.statics:
            return Effect.CHANGES
        if function not in self._of_functions:
            # What a recursive call finds meanwhile. It also ends a chain of calls too long to follow.
            self._of_functions[function] = Effect.CHANGES
            with suppress(RecursionError):
                self._of_functions[function] = self.of([function.node], locals_count=False)
        return self._of_functions[function]

    def order_matters(self, nodes: list[Node]) -> list[bool]:
        """Which of these operands must be evaluated in their turn; the rest give the same at any time."""
        effects = [self.of([node]) for node in nodes]
        if Effect.CHANGES not in effects:
            matters = [effect is Effect.DRAWS_RANDOM for effect in effects]
        elif any(isinstance(inner, tree.Increment) for node in nodes for inner in node.walk()):
            matters = [True] * len(nodes)
        else:
            matters = [effect > Effect.NONE for effect in effects]
        return matters if sum(matters) > 1 else [False] * len(nodes)
