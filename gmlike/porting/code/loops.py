"""Rewriting `for` as a loop over `range`, wherever that means the same."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import NamedTuple

from gmlike.gml import kinds, resolved
from gmlike.gml.effects import Effect
from gmlike.gml.inference import written_array
from gmlike.gml.lowering import Module, python
from gmlike.gml.lowering.statements import loop_body
from gmlike.gml.lowering.writer import Writer, lower_all, statement_rules
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.porting.code.rewrites import built_in_name, rewrite, targets_in, variable_name, walk_all
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import Type
from gmlike.values import python_name

# What to add to a loop's limit to get the `stop` of a `range`.
_PAST_LIMIT = {"<": 0, "<=": 1, ">": 0, ">=": -1}


@dataclass(eq=False)
class CountedLoop(Node):
    counter: resolved.Local
    start: Node
    limit: Node
    past_limit: int
    step: int
    body: list[Node]


class Counting(NamedTuple):
    """`for (var counter = start; test; counter += step)`."""

    counter: resolved.Local
    start: Node
    step: int
    loop: tree.Loop

    @property
    def body(self) -> list[Node]:
        """The loop's statements."""
        return self.loop.body


def counting_loop(node: Node) -> Counting | None:
    """A `for` that starts by setting a local. Its step is 0 unless it adds a whole number to that."""
    match node:
        case tree.Block(
            body=[tree.Block(body=[tree.Assign() as first]) | (tree.Assign() as first), tree.Loop() as loop]
        ):
            if isinstance(first.target, resolved.Local) and not first.operator:
                return Counting(first.target, first.value, _step(loop.advance, first.target.name), loop)
    return None


@statement_rules.register
def _counted(node: CountedLoop, out: Writer) -> None:
    start, limit = [
        bound if kinds.only(python.kind_of(bound), kinds.INT) else out.call(int, bound)
        for bound in lower_all([node.start, node.limit], out)
    ]
    bounds = [start, _plus(limit, node.past_limit), python.real(node.step)]
    if node.step == 1:
        bounds = bounds[1:2] if isinstance(start, ast.Constant) and start.value == 0 else bounds[:2]
    out.emit(python.for_each(python_name(node.counter.name), out.call(range, *bounds), loop_body(node.body, out)))


def _plus(bound: ast.expr, amount: int) -> ast.expr:
    if isinstance(bound, ast.Constant) and isinstance(bound.value, int):
        return python.real(bound.value + amount)
    if amount == 0:
        return bound
    match bound:
        case ast.BinOp(op=ast.Sub(), right=ast.Constant(value=1)) if amount == 1:
            return bound.left
    return ast.BinOp(bound, ast.Add() if amount > 0 else ast.Sub(), python.real(1))


def _step(advance: list[Node], name: str) -> int:
    match [node for node in advance if not isinstance(node, tree.Comment)]:
        case [tree.Evaluate(value=tree.Increment(target=resolved.Local() as counter, operator=operator))]:
            size = 1.0
        case [
            tree.Assign(
                target=resolved.Local() as counter,
                operator="+" | "-" as operator,
                value=tree.Literal(value=float(size)),
            )
        ]:
            pass
        case _:
            return 0
    is_count = counter.name == name and kinds.only(kinds.of_value(size), kinds.INT)
    return int(size if operator == "+" else -size) if is_count else 0


def _assigned(nodes: list[Node]) -> list[Node]:
    targets = targets_in(nodes)
    targets += [node.counter for node in nodes if isinstance(node, CountedLoop)]
    targets += [node.caught for node in nodes if isinstance(node, tree.Try) and node.caught]
    return targets + [array for target in targets if (array := written_array(target))]


class Loops:
    """Rewrites one function's loops."""

    def __init__(self, signature: Signature, module: Module, types: GameTypes) -> None:
        self.signature, self.module, self.types = signature, module, types
        self._pure_counters = self._find_pure_counters()

    def rewrite(self) -> None:
        """Change the function in place."""
        rewrite(self.signature, lambda node: ((loop := counting_loop(node)) and self._counted(loop)) or node)

    def _find_pure_counters(self) -> set[str]:
        """The locals used only as counters of loops that do not nest, so that no code reads one after its loop."""
        counters: dict[str, list[Node]] = {}
        for node in self.signature.node.walk():
            if loop := counting_loop(node):
                counters.setdefault(loop.counter.name, []).extend([loop.counter, *loop.loop.walk()])
        uses = [node for node in self.signature.node.walk() if isinstance(node, resolved.Local)]
        inside = {name: set(nodes) for name, nodes in counters.items() if len(nodes) == len(set(nodes))}
        return set(inside) - {use.name for use in uses if use not in inside.get(use.name, ())}

    def _counted(self, counting: Counting) -> Node | None:
        counter, start, step, loop = counting
        test = loop.condition
        if not (
            isinstance(test, tree.Binary) and test.operator in _PAST_LIMIT and isinstance(test.left, resolved.Local)
        ):
            return None
        if test.left.name != counter.name or step == 0 or (step > 0) != (test.operator[0] == "<"):
            return None
        bounds = self.types.of(start, self.signature) | self.types.of(test.right, self.signature)
        if counter.name not in self._pure_counters or not kinds.only(bounds, kinds.INT | kinds.WHOLE):
            return None
        if self.module.sets_tolerance or not self._has_invariant_limit(test.right, counter, walk_all(loop.body)):
            return None
        for node in walk_all(loop.body):
            if isinstance(node, resolved.Local) and node.name == counter.name:
                self.types.facts.types[node] = Type(kinds.SMALL_INT)
        return CountedLoop(loop.at, counter, start, test.right, _PAST_LIMIT[test.operator], step, loop.body)

    def _has_invariant_limit(self, limit: Node, counter: resolved.Local, body: list[Node]) -> bool:
        """Whether the body changes neither the counter nor the value of the limit."""
        assigned, effect = _assigned(body), self.module.effects.of([limit])
        written, read = (set(map(variable_name, nodes)) - {""} for nodes in (assigned, limit.walk()))
        if counter.name in written | read or read & written or effect > Effect.READS:
            return False
        if effect is Effect.NONE or self._is_fixed_length(limit):
            return True
        if isinstance(limit, resolved.DirectCall) and built_in_name(limit) == "instance_number":
            return self.module.effects.of(limit.arguments) is Effect.NONE and self._calls_are_harmless(body)
        may_change = any(_may_depend_on(part, assigned) for part in limit.walk())
        return not may_change and self._calls_are_harmless(body)

    def _is_fixed_length(self, limit: Node) -> bool:
        match limit:
            case resolved.DirectCall(arguments=[resolved.Local() as local]) if "array_length" in built_in_name(limit):
                array = self.types.type_of(local).collection()
                if array and self.types.of(local, self.signature) == kinds.ARRAY:
                    return array.group not in self.types.resized and array.group not in self.types.written
        return False

    def _calls_are_harmless(self, body: list[Node]) -> bool:
        """Whether every call in the body changes nothing, or only what is drawn, played or printed."""
        for node in body:
            if isinstance(node, (tree.Call, tree.New, resolved.Inherit)):
                return False
            if isinstance(node, resolved.DirectCall):
                is_isolated = isinstance(node.function, Builtin) and node.function.effect == "isolated"
                if not is_isolated and self.module.effects.of_call(node.function) is Effect.CHANGES:
                    return False
        return True


_ASKS_OF_OUTPUT = ("draw_get", "gpu_get", "audio_", "sound_", "string_width", "string_height")
_ASKS_OF_VARIABLES = ("variable_", "struct_")
_SIMPLE_NODES = (
    resolved.Local,
    resolved.Static,
    resolved.Keyword,
    resolved.Constant,
    tree.Member,
    tree.Literal,
    tree.Binary,
    tree.Unary,
)


def _may_depend_on(part: Node, assigned: list[Node]) -> bool:
    """Whether a part of a limit may change with a write to a variable that it does not name, or with any output."""
    name = built_in_name(part)
    # What is drawn or played can be asked about, as by `draw_get_alpha`.
    if name.startswith(_ASKS_OF_OUTPUT):
        return True
    if isinstance(part, resolved.DirectCall) and (not name or name.startswith(_ASKS_OF_VARIABLES)):
        return not all(isinstance(target, resolved.Local) for target in assigned)
    if isinstance(part, _SIMPLE_NODES) and not isinstance(part, resolved.InstanceVariable):
        return isinstance(part, tree.Member) and any(isinstance(t, tree.Index) and t.accessor == "$" for t in assigned)
    return any(
        isinstance(t, (tree.Index, resolved.WorldVariable, resolved.Argument)) or _is_built_in(t) for t in assigned
    )


def _is_built_in(target: Node) -> bool:
    return isinstance(target, tree.Member) and kinds.of_instance_variable(target.name) is not None
