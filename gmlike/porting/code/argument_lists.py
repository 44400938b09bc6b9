"""A function that counts its arguments, and so takes them as `*arguments`."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from gmlike.gml import kinds, resolved
from gmlike.gml.inference import written_array
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import Writer, expression_rules, lower
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.loops import CountedLoop
from gmlike.porting.code.rewrites import in_sequence, rewrite, targets_in, walk_all
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.facts import constant_index


@dataclass(eq=False)
class _Given(resolved.Argument):
    """An argument that is known to have been passed."""


@expression_rules.register
def _given(node: _Given, out: Writer) -> ast.expr:
    index = lower(node.index, out)
    is_int = kinds.only(out.kind(node.index), kinds.INT)
    return ast.Subscript(python.name(out.arguments), index if is_int else out.call(int, index), ast.Load())


def written_arguments(signature: Signature) -> set[Node]:
    """The entries of a function's argument list that it assigns to."""
    targets = (written_array(target) or target for target in targets_in(signature.walk_with_statics()))
    return {target for target in targets if isinstance(target, resolved.Argument)}


def restore_parameters(signature: Signature) -> None:
    """Resolving makes a parameter an entry of the list. Copy it to a local of its name, if it is never written."""
    function, written = signature.node, written_arguments(signature)
    indices = {constant_index(node.index) for node in written if isinstance(node, resolved.Argument)}
    if not signature.has_argument_list or None in indices:
        return
    names = {number: each.name for number, each in enumerate(function.parameters) if number not in indices}
    reads = {
        node: constant_index(node.index) for node in walk_all(function.body) if isinstance(node, resolved.Argument)
    }
    locals_: dict[Node, Node] = {node: resolved.Local(node.at, names[n]) for node, n in reads.items() if n in names}
    rewrite(signature, lambda node: locals_.get(node, node))
    at = function.at
    function.body[:0] = [
        tree.Assign(at, resolved.Local(at, name), "", resolved.Argument(at, tree.Literal(at, float(number))))
        for number, name in names.items()
        if number in reads.values()
    ]


def _least_count(test: Node) -> int:
    """How many arguments there are at least, if a condition holds."""
    match test:
        case tree.Binary(operator="&&"):
            return max(_least_count(test.left), _least_count(test.right))
        case tree.Binary(left=resolved.ArgumentCount(), operator=">" | ">=" | "=="):
            count = constant_index(test.right)
            return 0 if count is None else count + (test.operator == ">")
    return 0


def _least_in_case(case: tree.Case, switch: tree.Switch) -> int:
    """The same in a case of `switch (argument_count)`, which earlier cases may fall into."""
    counts: list[int] = []
    for each in switch.cases[: switch.cases.index(case) + 1]:
        counts.append((each.label and constant_index(each.label)) or 0)
        if each is not case and any(isinstance(node, (tree.Jump, tree.Return)) for node in in_sequence(each.body)):
            counts.clear()
    return min(counts)


def subscript_arguments(signature: Signature, types: GameTypes) -> None:
    """Use Python's subscript for an argument that is sure to be there. GML gives undefined for one that is not."""
    frame, written, given = types.heap.frames[signature], written_arguments(signature), set[Node]()

    def visit(node: Node, least: int, counters: set[str]) -> None:
        if isinstance(node, resolved.Argument) and node not in written:
            index = constant_index(node.index)
            is_counter = isinstance(node.index, resolved.Local) and node.index.name in counters
            given.update([node] if is_counter or (index is not None and index < least) else ())
        for child in node.children():
            match node:
                case tree.If(condition=test, body=guarded) if child in guarded:
                    visit(child, max(least, _least_count(test)), counters)
                case (
                    tree.Conditional(condition=test, if_true=sure) | tree.Binary(left=test, operator="&&", right=sure)
                ) if child is sure:
                    visit(child, max(least, _least_count(test)), counters)
                case tree.Switch(value=resolved.ArgumentCount()) if isinstance(child, tree.Case):
                    visit(child, max(least, _least_in_case(child, node)), counters)
                case CountedLoop(limit=resolved.ArgumentCount(), past_limit=0) if child in node.body and node.step > 0:
                    is_from_start = constant_index(node.start) is not None
                    visit(child, least, counters | {node.counter.name} if is_from_start else counters)
                case _:
                    visit(child, least, counters)

    if signature.has_argument_list:
        is_known = not frame.has_escaped and signature not in types.uncalled
        visit(signature.node, min(frame.argument_counts, default=0) if is_known else 0, set())
        rewrite(signature, lambda node: types.replace(node, _Given(**vars(node))) if node in given else node)
