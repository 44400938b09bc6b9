"""`for` as `range`, and `with` as a plain loop or no loop at all, wherever that means the same."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from gmlike.gml import kinds, resolved
from gmlike.gml.effects import Effect
from gmlike.gml.inference import Inference, written_array
from gmlike.gml.lowering import Module, python
from gmlike.gml.lowering.statements import loop_body, visit_each
from gmlike.gml.lowering.writer import Writer, execute, run, value, values
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin, registry
from gmlike.porting.code.rewrites import rewrite
from gmlike.values import python_name

# How far a limit is from the first number that `range` must not reach.
_PAST_LIMIT = {"<": 0, "<=": 1, ">": 0, ">=": -1}


@dataclass(eq=False)
class CountedLoop(Node):
    counter: resolved.Local
    start: Node
    limit: Node
    past_limit: int
    step: int
    body: list[Node]


@dataclass(eq=False)
class EachInstance(tree.With):
    """A `with` over an object whose body neither removes instances nor lets other code see `other`."""


@dataclass(eq=False)
class AsOther(tree.With):
    """`with (other)`, which only changes whose variables the names mean."""


@execute.register
def _counted(node: CountedLoop, out: Writer) -> None:
    start, limit = [
        bound if kinds.only(python.kind_of(bound), kinds.INT) else out.use(int, bound)
        for bound in values([node.start, node.limit], out)
    ]
    bounds = [start, _plus(limit, node.past_limit), python.real(node.step)]
    if node.step == 1:
        bounds = bounds[1:2] if isinstance(start, ast.Constant) and start.value == 0 else bounds[:2]
    out.emit(python.for_each(python_name(node.counter.name), out.use(range, *bounds), loop_body(node.body, out)))


def _plus(bound: ast.expr, amount: int) -> ast.expr:
    if isinstance(bound, ast.Constant) and isinstance(bound.value, int):
        return python.real(bound.value + amount)
    if amount == 0:
        return bound
    match bound:
        case ast.BinOp(op=ast.Sub(), right=ast.Constant(value=1)) if amount == 1:
            return bound.left
    return ast.BinOp(bound, ast.Add() if amount > 0 else ast.Sub(), python.real(1))


@execute.register
def _each_instance(node: EachInstance, out: Writer) -> None:
    visit_each(node, python.call(python.attribute(out.world, "instances"), value(node.target, out)), out)


@execute.register
def _as_other(node: AsOther, out: Writer) -> None:
    scope = value(node.target, out)
    assert isinstance(scope, ast.Name)
    out.scopes.append(scope.id)
    run(node.body, out)
    out.scopes.pop()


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


def _all(nodes: list[Node]) -> list[Node]:
    return [inner for node in nodes for inner in node.walk()]


def _assigned(nodes: list[Node]) -> list[Node]:
    targets = [node.target for node in nodes if isinstance(node, (tree.Assign, tree.Increment))]
    targets += [node.counter for node in nodes if isinstance(node, CountedLoop)]
    targets += [node.caught for node in nodes if isinstance(node, tree.Try) and node.caught]
    return targets + [array for target in targets if (array := written_array(target))]


class Loops:
    """Rewrites one function's loops."""

    def __init__(self, signature: Signature, module: Module, inference: Inference) -> None:
        self.signature, self.module, self.inference = signature, module, inference
        self._fresh_uses = self._uses_after_a_fresh_start()

    def rewrite(self) -> None:
        """Change the function in place."""
        rewrite(self.signature, self._change)

    def _change(self, node: Node) -> Node:
        if type(node) is tree.With:
            return self._with(node)
        return ((loop := self._for_loop(node)) and self._counted(*loop)) or node

    @staticmethod
    def _for_loop(node: Node) -> tuple[tree.Assign, tree.Loop] | None:
        match node:
            case tree.Block(
                body=[tree.Block(body=[tree.Assign() as first]) | (tree.Assign() as first), tree.Loop() as loop]
            ):
                if isinstance(first.target, resolved.Local) and not first.operator:
                    return first, loop
        return None

    def _uses_after_a_fresh_start(self) -> set[str]:
        """The locals that are used only as counters of loops that are not inside each other, so never after one."""
        counters: dict[str, list[Node]] = {}
        for node in self.signature.node.walk():
            if loop := self._for_loop(node):
                counters.setdefault(vars(loop[0].target)["name"], []).extend([loop[0].target, *loop[1].walk()])
        uses = [node for node in self.signature.node.walk() if isinstance(node, resolved.Local)]
        inside = {name: set(nodes) for name, nodes in counters.items() if len(nodes) == len(set(nodes))}
        return set(inside) - {use.name for use in uses if use not in inside.get(use.name, ())}

    def _counted(self, first: tree.Assign, loop: tree.Loop) -> Node | None:
        counter, test = first.target, loop.condition
        assert isinstance(counter, resolved.Local)
        if not (
            isinstance(test, tree.Binary) and test.operator in _PAST_LIMIT and isinstance(test.left, resolved.Local)
        ):
            return None
        step = _step(loop.advance, counter.name)
        if test.left.name != counter.name or step == 0 or (step > 0) != (test.operator[0] == "<"):
            return None
        bounds = self.inference.of(first.value, self.signature) | self.inference.of(test.right, self.signature)
        if counter.name not in self._fresh_uses or not kinds.only(bounds, kinds.INT | kinds.WHOLE):
            return None
        if self.module.sets_tolerance or not self._is_steady(test.right, counter, _all(loop.body)):
            return None
        return CountedLoop(loop.at, counter, first.value, test.right, _PAST_LIMIT[test.operator], step, loop.body)

    def _is_steady(self, limit: Node, counter: resolved.Local, body: list[Node]) -> bool:
        """Whether the body leaves the counter alone, and the limit the same on every turn."""
        assigned, effect = _assigned(body), self.module.effects.of([limit])
        written = {vars(target).get("name") for target in assigned}
        read = {
            vars(part).get("name")
            for part in limit.walk()
            if isinstance(part, (resolved.Local, resolved.Static, tree.Member))
        }
        if counter.name in written | read or read & written or effect > Effect.READS:
            return False
        if effect is Effect.NONE:
            return True
        if isinstance(limit, resolved.DirectCall) and limit.function is registry().functions["instance_number"]:
            return self.module.effects.of(limit.arguments) is Effect.NONE and self._is_quiet(body)
        # What a built-in or a built-in variable gives may follow from any write but one to a local.
        is_derived = any(
            not isinstance(part, _PLAIN_PARTS) or isinstance(part, resolved.InstanceVariable) for part in limit.walk()
        )
        writes_state = any(
            isinstance(t, (tree.Index, resolved.WorldVariable, resolved.Argument)) or _is_built_in(t) for t in assigned
        )
        return not (is_derived and writes_state) and self._is_quiet(body)

    def _is_quiet(self, body: list[Node]) -> bool:
        """Whether every call in the body is of something that changes nothing of note."""
        for node in body:
            if isinstance(node, (tree.Call, tree.New, resolved.Inherit)):
                return False
            if isinstance(node, resolved.DirectCall):
                is_isolated = isinstance(node.function, Builtin) and node.function.effect == "isolated"
                if not is_isolated and self.module.effects.of_call(node.function) is Effect.CHANGES:
                    return False
        return True

    def _with(self, node: tree.With) -> Node:
        body, target = _all(node.body), node.target
        if any(map(_lets_other_be_seen, body)):
            return node
        if isinstance(target, resolved.Constant) and isinstance(target.value, type) and self._is_quiet(body):
            return EachInstance(node.at, target, node.body)
        if (
            isinstance(target, resolved.Keyword)
            and target.word == "other"
            and not any(isinstance(n, tree.Jump) for n in body)
        ):
            return AsOther(node.at, target, node.body)
        return node


_PLAIN_PARTS = (
    resolved.Local,
    resolved.Static,
    resolved.Keyword,
    resolved.Constant,
    tree.Member,
    tree.Literal,
    tree.Binary,
    tree.Unary,
)


def _is_built_in(target: Node) -> bool:
    return isinstance(target, tree.Member) and kinds.of_instance_variable(target.name) is not None


def _lets_other_be_seen(node: Node) -> bool:
    """Whether something may read `other` from the World, and not from the loop that it stands in."""
    if isinstance(node, resolved.DirectCall):
        entry = node.function
        if not isinstance(entry, Builtin):
            return True
        return entry.name.startswith("event_") or (entry.context == "self" and not entry.is_method)
    return isinstance(node, (tree.Call, tree.New, resolved.Inherit)) or (
        isinstance(node, resolved.Constant) and node.name == "other"
    )
