"""Finding where a Python int could pass 2^53, from which point GML's reals round and an int does not.

Each int gets an upper bound from those that it is made of. A value that feeds itself is either a counter, which has
something else added to it, or it may grow exponentially. An operation whose bound is too high is done in floats.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from gmlike.gml import kinds, resolved
from gmlike.gml.recursion import components
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.porting.inference.facts import AsFloat, Facts
from gmlike.porting.inference.lattice import UNTRACKED, Cell
from gmlike.values.arithmetic import EXACT_LIMIT

# How often a counter is taken to be added to: 60 times a second for 12 days.
_ADDITIONS = 2**26
# The bounds taken for a length or count from a built-in, and for an int whose source is not seen.
_COUNT, _UNSEEN = kinds.SMALL_INT_LIMIT, 2**8


def _operator(vertex: Hashable) -> str:
    if isinstance(vertex, (tree.Binary, tree.Assign, tree.Increment)) and vertex.operator in ("+", "-", "*"):
        return vertex.operator
    return ""


def _operands(node: Node) -> list[Node]:
    """The expressions whose ints may become this one's."""
    match node:
        case tree.Binary(operator="+" | "-" | "*" | "??"):
            return [node.left, node.right]
        case tree.Assign():
            return [node.target, node.value] if node.operator else [node.value]
        case tree.Increment():
            return [node.target]
        case tree.Unary(operator="-"):
            return [node.operand]
        case tree.Conditional():
            return [node.if_true, node.if_false]
        case resolved.DirectCall(function=Builtin(name="choose" | "variable_clone")):
            return node.arguments
    return []


class _Bounds:
    def __init__(self, facts: Facts, cells: list[Cell]) -> None:
        nodes = [node for node, type_ in facts.types.items() if type_.kind & (kinds.INT | UNTRACKED)]
        # From each value to those that it is made of.
        self.edges: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
        for node in nodes:
            self.edges[node] = [] if isinstance(node, AsFloat) else [*_operands(node), *facts.sources.get(node, ())]
        self._ints = set(nodes)
        for key, stored in facts.stores.items():
            self.edges[key] += filter(self._ints.__contains__, stored)
        for source, carried_to in facts.carried:
            if not isinstance(source, Node) or source in self._ints:
                self.edges[carried_to].append(source)
        for cell in cells:
            for target in cell.targets:
                self.edges[target].append(cell)
        self._facts = facts
        self._bounds: dict[Hashable, float] = {}
        self.too_large: list[Node] = []
        for group in components(self.edges):
            is_cycle = len(group) > 1 or group[0] in self.edges.get(group[0], ())
            self._bounds |= dict.fromkeys(group, self._of_cycle(group) if is_cycle else self._of(group[0]))

    def bound(self, vertex: Hashable) -> float:
        return self._bounds.get(vertex, 0)

    def _of(self, vertex: Hashable) -> float:
        parts = [self.bound(each) for each in self.edges.get(vertex, ())]
        if not isinstance(vertex, Node):
            is_int = not isinstance(vertex, Cell) or vertex.type.kind & kinds.INT
            return max(parts, default=_UNSEEN if is_int else 0)
        if vertex not in self._ints or isinstance(vertex, AsFloat):
            return 0
        if isinstance(vertex, (tree.Literal, resolved.Constant)):
            return abs(vertex.value) if isinstance(vertex.value, (int, float)) else 0
        if kinds.only(self._facts.types[vertex].kind, kinds.BOOL):
            return 1
        if not (operator := _operator(vertex)):
            return max(parts, default=_COUNT)
        left, right = [*(self.bound(each) for each in _operands(vertex)), 1][:2]
        if (result := left * right if operator == "*" else left + right) <= EXACT_LIMIT:
            return result
        self.too_large.append(vertex)
        return 0

    def _of_cycle(self, group: list[Hashable]) -> float:
        inside, bound = set(group), 1.0
        for vertex in group:
            outside = [self.bound(each) for each in self.edges[vertex] if each not in inside]
            if not (operator := _operator(vertex)):
                bound = max([bound, *outside])
                continue
            assert isinstance(vertex, Node)
            step = 1 if isinstance(vertex, tree.Increment) else max(outside, default=EXACT_LIMIT)
            if step > 1 if operator == "*" else step * _ADDITIONS > EXACT_LIMIT / 2:
                self.too_large.append(vertex)
            elif operator != "*":
                bound = max(bound, step * _ADDITIONS)
        return bound


def keep_large_numbers_float(facts: Facts, cells: list[Cell]) -> bool:
    """Make an operand a float wherever an int could grow too large. Returns whether there was any such place."""
    bounds = _Bounds(facts, cells)
    changed = [node for node in bounds.too_large if isinstance(node, (tree.Assign, tree.Binary))]

    def preference(operand: Node) -> tuple[bool, bool, float]:
        is_number = kinds.only(facts.types[operand].plain_kind, kinds.NUMERIC)
        return isinstance(operand, tree.Literal), is_number, bounds.bound(operand)

    for node in changed:
        sides = ["value"] if isinstance(node, tree.Assign) else ["left", "right"]
        side = max(sides, key=lambda name: preference(getattr(node, name)))
        setattr(node, side, AsFloat(node.at, getattr(node, side)))
    return bool(changed)
