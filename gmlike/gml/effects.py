"""Side-effect analysis, which decides whether the order of evaluating some operands can be observed."""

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
    """In increasing strength. Each level includes the weaker ones."""

    NONE = 0
    READS = 1
    DRAWS_RANDOM = 2
    CHANGES = 3


class Effects:
    """The effects of one game's code. Assigning to a local counts only in the function that owns it."""

    def __init__(self, *, has_to_string: bool, known: dict[Signature, Effect] | None = None) -> None:
        self._has_to_string = has_to_string
        # A port adds its own nodes.
        self.reading_nodes: tuple[type[Node], ...] = _READS_STATE
        self._of_functions: dict[Signature, Effect] = known or {}

    def of(self, nodes: Iterable[Node], *, count_locals: bool = True) -> Effect:
        """The strongest effect that evaluating these nodes may have."""
        strongest = Effect.NONE
        for node in nodes:
            for inner in node.walk():
                strongest = max(strongest, self._own(inner, count_locals))
                if strongest is Effect.CHANGES:
                    return strongest
        return strongest

    def _own(self, node: Node, count_locals: bool) -> Effect:
        if isinstance(node, self.reading_nodes):
            return Effect.READS
        if isinstance(node, resolved.DirectCall):
            return self.of_call(node.function)
        if isinstance(node, (tree.Assign, tree.Increment)):
            return Effect.CHANGES if count_locals or not isinstance(node.target, resolved.Local) else Effect.NONE
        if isinstance(node, tree.Template) and self._has_to_string:
            return Effect.CHANGES
        return Effect.CHANGES if isinstance(node, _RUNS_UNKNOWN_CODE) else Effect.NONE

    def of_call(self, function: object) -> Effect:
        """The strongest effect that a call may have, not counting its arguments."""
        if isinstance(function, Builtin):
            if function.effect == "reads" or (function.name in _MAKES_TEXT and not self._has_to_string):
                return Effect.NONE if function.is_pure else Effect.READS
            return Effect.DRAWS_RANDOM if function.effect == "random" else Effect.CHANGES
        if not isinstance(function, Signature) or function.statics:
            return Effect.CHANGES
        if function not in self._of_functions:
            # Assume the worst for a recursive call, and for a chain of calls too deep to analyse.
            self._of_functions[function] = Effect.CHANGES
            with suppress(RecursionError):
                self._of_functions[function] = self.of([function.node], count_locals=False)
        return self._of_functions[function]

    def order_matters(self, nodes: list[Node]) -> list[bool]:
        """For each operand, whether it must be evaluated in order. The others have the same value at any point."""
        effects = [self.of([node]) for node in nodes]
        if Effect.CHANGES not in effects:
            matters = [effect is Effect.DRAWS_RANDOM for effect in effects]
        elif any(isinstance(inner, tree.Increment) for node in nodes for inner in node.walk()):
            matters = [True] * len(nodes)
        else:
            matters = [effect > Effect.NONE for effect in effects]
        return matters if sum(matters) > 1 else [False] * len(nodes)
