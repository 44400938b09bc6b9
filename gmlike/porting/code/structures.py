"""Writing a `ds_list` or a `ds_map` that never leaves its function as a list or a dict.

It must be a local, made and destroyed in one block, and used only in ways for which Python has the same. Nothing in
between may make or destroy another, so that every other structure gets the number that it would have had.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass

from gmlike.gml import kinds, resolved
from gmlike.gml.effects import Effects
from gmlike.gml.lowering.writer import Writer, expression_rules, lower_all
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import registry
from gmlike.porting.code.loops import counting_loop
from gmlike.porting.code.plain_forms import Item
from gmlike.porting.code.rewrites import (
    LOOPS,
    arguments_of,
    built_in_name,
    in_sequence,
    rewrite,
    suites_of,
    targets_in,
    variable_name,
    walk_all,
)
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.facts import constant_index
from gmlike.porting.inference.lattice import Type

_MAKERS = {"ds_list_create": "list", "ds_map_create": "map"}
_ACCESSORS = {"|": "ds_list_find_value", "?": "ds_map_find_value"}


@dataclass(eq=False)
class _Python(tree.Call):
    """A Python expression, in which `_0`, `_1` and so on are the arguments. It has no callee."""

    text: str


@expression_rules.register
def _python(node: _Python, out: Writer) -> ast.expr:
    parts = {f"_{number}": part for number, part in enumerate(lower_all(node.arguments, out))}
    parts["len"] = out.module.helper(len)

    class Fill(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:
            return parts[name.id]

    filled: ast.expr = Fill().visit(ast.parse(node.text, mode="eval").body)
    return filled


def _operation(node: Node) -> tuple[str, list[Node]]:
    """The built-in that a call or an accessor stands for, and its arguments."""
    if isinstance(node, tree.Index) and node.accessor in _ACCESSORS:
        return _ACCESSORS[node.accessor], [node.container, *node.keys]
    return built_in_name(node), arguments_of(node)


def _same(one: Node, other: Node) -> bool:
    if isinstance(one, tree.Literal) and isinstance(other, tree.Literal):
        return bool(one.value == other.value)
    return isinstance(one, resolved.Local) and isinstance(other, resolved.Local) and one.name == other.name


def use_python_structures(signature: Signature, types: GameTypes, effects: Effects) -> None:
    """Change a function in place."""
    for node in list(signature.node.walk()):
        for suite in suites_of(node) if not isinstance(node, tree.Block) else ():
            statements = list(in_sequence(suite))
            for position, made in enumerate(statements):
                match made:
                    case tree.Assign(target=resolved.Local(), operator="") if built_in_name(made.value) in _MAKERS:
                        sort = _MAKERS[built_in_name(made.value)]
                        _Structure(signature, types, effects, made, sort).convert(statements[position + 1 :])


class _Structure:
    def __init__(self, signature: Signature, types: GameTypes, effects: Effects, made: tree.Assign, sort: str) -> None:
        self._signature, self._types, self._made, self._sort = signature, types, made, sort
        self._effects = effects
        self._changes: dict[Node, Callable[[], Node]] = {}

    def _is_it(self, node: Node) -> bool:
        return _same(node, self._made.target)

    def convert(self, following: list[Node]) -> None:
        statements = (node for node in following if isinstance(node, tree.Evaluate))
        ends = (node for node in statements if built_in_name(node.value) == f"ds_{self._sort}_destroy")
        if (end := next((node for node in ends if self._is_it(arguments_of(node.value)[0])), None)) is None:
            return
        between = following[: following.index(end)]
        self._nodes, activity = walk_all(between), self._types.calls.of(between)
        if activity.calls_unknown or self._sort in activity.structures or _may_leave(between):
            return
        self._parents = {child: node for node in self._nodes for child in node.children()}
        uses = [node for node in self._signature.node.walk() if self._is_it(node)]
        others = [use for use in uses if use is not self._made.target and use not in _operation(end.value)[1]]
        plan = self._plan_list if self._sort == "list" else self._plan_map
        if not all(use in self._parents and plan(self._parents[use], use) for use in others):
            return
        cell = self._types.heap.frames[self._signature].locals[variable_name(self._made.target)]
        if (collection := cell.type.collection(self._sort)) is None:
            return
        collection.sort = "array" if self._sort == "list" else "dict"
        cell.type = Type(kinds.ARRAY, (collection,))
        if any(
            self._changes_size(loop) and self._reads_size(loop) for loop in self._nodes if isinstance(loop, tree.Loop)
        ):
            self._types.resized.add(collection.group)
        self._types.facts.types.update(dict.fromkeys([*uses, self._made.value], cell.type))
        self._changes[end] = lambda: tree.Block(end.at, [])
        self._changes[self._made.value] = lambda: self._text(self._made, "[]" if self._sort == "list" else "{}", [])
        rewrite(self._signature, lambda n: self._types.replace(n, self._changes[n]()) if n in self._changes else n)

    @staticmethod
    def _text(node: Node, text: str, arguments: list[Node]) -> Node:
        return _Python(node.at, tree.Literal(node.at, None), arguments, text)

    def _call(self, node: Node, name: str, arguments: list[Node]) -> Node:
        return resolved.DirectCall(node.at, registry().functions[name], arguments)

    def _uses(self, nodes: list[Node]) -> list[tuple[Node, str]]:
        return [(node, name) for node in nodes for name, given in [_operation(node)] if any(map(self._is_it, given))]

    def _changes_size(self, code: Node) -> bool:
        return any(
            name not in ("ds_list_size", "ds_list_empty", "ds_list_find_value")
            for _, name in self._uses([*code.walk()])
        )

    def _reads_size(self, loop: tree.Loop) -> bool:
        return bool(self._uses([*loop.condition.walk()]))

    def _plan_list(self, node: Node, use: Node) -> bool:
        (name, given), parent = _operation(node), self._parents.get(node)
        if name.startswith(("instance_", "collision_")) and name.endswith("_list"):
            return use is given[-2]
        if not given or given[0] is not use or (parent and node in targets_in([parent])):
            return False
        is_statement = isinstance(parent, tree.Evaluate)
        if name == "ds_list_size" or (name == "ds_list_add" and is_statement):
            python_name = "array_length" if name == "ds_list_size" else "array_push"
            self._changes[node] = lambda: self._call(node, python_name, _operation(node)[1])
        elif name == "ds_list_empty" or (name == "ds_list_clear" and is_statement):
            self._changes[node] = lambda: self._text(node, "not _0" if name == "ds_list_empty" else "_0.clear()", [use])
        elif name == "ds_list_find_value" and self._is_in_range(node, given[1]):
            self._changes[node] = lambda: Item(node.at, use, [given[1]])
        return node in self._changes

    def _is_in_range(self, read: Node, index: Node) -> bool:
        """Whether an index is the counter of a loop over the list. Past the end, GML would give undefined."""
        for block in self._signature.node.walk():
            if not (loop := counting_loop(block)) or not _same(index, loop.counter) or read not in walk_all(loop.body):
                continue
            test, body = loop.loop.condition, walk_all(loop.body)
            if loop.step < 1 or constant_index(loop.start) is None or not isinstance(test, tree.Binary):
                return False
            if any(_same(target, index) for target in targets_in(body)):
                return False
            if test.operator != "<" or not _same(test.left, index) or self._changes_size(block):
                return False
            return self._uses([test.right]) == [(test.right, "ds_list_size")] or self._is_count(test.right)
        return False

    def _is_count(self, limit: Node) -> bool:
        """Whether a local is only ever the count from the one query that fills the list, which is then its length."""
        nodes = self._signature.node.walk()
        writes = [n for n in nodes if isinstance(n, (tree.Assign, tree.Increment)) and _same(n.target, limit)]
        fills = [node for node, name in self._uses(self._nodes) if self._changes_size(node)]
        if len(writes) != 1 or not isinstance(write := writes[0], tree.Assign) or write.operator:
            return False
        if any(isinstance(node, LOOPS) and write in node.walk() for node in self._nodes) or write.at > limit.at:
            return False
        if fills != [write.value] or not built_in_name(write.value).endswith("_list"):
            return False
        self._changes[limit] = lambda: self._call(limit, "array_length", [self._made.target])
        return True

    def _plan_map(self, node: Node, use: Node) -> bool:
        (name, given), parent = _operation(node), self._parents.get(node)
        if not given or given[0] is not use or any(self._effects.order_matters(given)):
            return False
        if any(self._types.of(key, self._signature) != kinds.STRING for key in given[1:2]):
            return False
        is_statement = isinstance(parent, tree.Evaluate)
        texts = {"ds_map_exists": "_1 in _0", "ds_map_size": "len(_0)", "ds_map_empty": "not _0"}
        texts |= {"ds_map_add": "_0.setdefault(_1, _2)", "ds_map_delete": "_0.pop(_1, None)"} if is_statement else {}
        if name in ("ds_map_set", "ds_map_replace") and parent and is_statement:
            self._changes[parent] = lambda: tree.Assign(node.at, self._entry(node), "", _operation(node)[1][2])
        elif name == "ds_map_find_value" and self._has_key(node, parent, given[1]):
            self._changes[node] = lambda: self._entry(node)
        elif name in texts and all(isinstance(each, (tree.Literal, resolved.Local)) for each in given[1:2]):
            self._changes[node] = lambda: self._text(node, texts[name], _operation(node)[1])
        return node in self._changes or parent in self._changes

    def _entry(self, node: Node) -> Node:
        container, key, *_ = _operation(node)[1]
        return Item(node.at, container, [key])

    def _has_key(self, node: Node, parent: Node | None, key: Node) -> bool:
        """Whether `map[key]` is a write, or a read of a key that is there, or one that would stop the GML if not."""
        if not isinstance(key, (tree.Literal, resolved.Local)):
            return False
        if isinstance(parent, tree.Assign) and parent.target is node and not parent.operator:
            return True
        is_operand = isinstance(parent, tree.Increment) or getattr(parent, "operator", "") in ("+", "-", "*", "/")
        if is_operand and self._types.heap.symbols.profile.dialect != "1.x":
            return True
        if any(name == "ds_map_delete" for _, name in self._uses(self._nodes)):
            return False
        for test in (each for each in self._nodes if isinstance(each, tree.If) and node in walk_all(each.body)):
            name, given = _operation(test.condition)
            is_kept = not any(isinstance(n, tree.Assign) and _same(n.target, key) for n in walk_all(test.body))
            if name == "ds_map_exists" and self._is_it(given[0]) and _same(given[1], key) and is_kept:
                return True
        return False


def _may_leave(code: list[Node]) -> bool:
    """Whether some statements may not reach the one after them."""
    nodes = walk_all(code)
    in_loops = {n for each in nodes if isinstance(each, LOOPS) for n in each.walk()}
    return any(
        isinstance(n, (tree.Return, tree.Throw)) or (isinstance(n, tree.Jump) and n not in in_loops) for n in nodes
    )
