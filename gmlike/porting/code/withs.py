"""Writing `with` as a plain loop, an `if`, or nothing at all, wherever that means the same."""

from __future__ import annotations

import ast
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from gmlike.gml import kinds, resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.expressions import built_in_call
from gmlike.gml.lowering.statements import loop_body, scopes_visited
from gmlike.gml.lowering.writer import Writer, emit_statements, instance_name, lower, lower_block, statement_rules
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.rewrites import LOOPS, arguments_of, built_in_name, rewrite, targets_in, walk_all
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import ANY_OBJECT, ObjectOf, Owner, Type


class Names:
    """The locals that a port adds to one function. One is used again for a value of the same type."""

    def __init__(self) -> None:
        self._known: dict[Hashable, str] = {}

    def get(self, wanted: str, key: Hashable, out: Writer) -> str:
        """A name that is not that of any enclosing `with`."""
        if (name := self._known.get((wanted, key))) is None or name in out.scopes:
            name = out.fresh_name(wanted)
            self._known.setdefault((wanted, key), name)
        return name


@dataclass(eq=False)
class Visit(tree.With):
    """A `with`, and how it is written.

    `within` is the helper, which also sets `other` and skips instances that go meanwhile. `each` is a plain loop.
    `if` is for one instance that may not exist, and `once` for one that does.
    """

    form: Literal["within", "each", "if", "once"]
    scope: Type
    names: Names


def name_for(scope: Type, otherwise: str) -> str:
    """What to call a value of a type."""
    match scope.each(Owner):
        case [owner] if owner.name and owner is not ANY_OBJECT:
            return instance_name(owner.name)
    return otherwise


@statement_rules.register
def _visit(node: Visit, out: Writer) -> None:
    items = scopes_visited(node, out) if node.form == "within" else lower(node.target, out)
    is_named = node.form in ("if", "once") and not _reassigns_target(node)
    if is_named and isinstance(items, ast.Name):
        name = items.id
    else:
        name = node.names.get(name_for(node.scope, "each"), node.scope, out)
        if node.form in ("if", "once"):
            out.emit(python.assign(python.name(name), items))
    test = built_in_call("instance_exists", [python.name(name)], out) if node.form == "if" else None
    if node.form == "each":
        items = python.call(python.attribute(out.world, "each"), items)
    out.scopes.append(name)
    if node.form in ("within", "each"):
        out.emit(loop := python.for_each(name, items, loop_body(node.body, out)))
        python.info(loop).source = node
    elif test:
        out.emit(python.if_(test, lower_block(node.body, out)))
    else:
        emit_statements(node.body, out)
    out.scopes.pop()


def _reassigns_target(node: Visit) -> bool:
    written = (each.name for each in targets_in(walk_all(node.body)) if isinstance(each, resolved.Local))
    return isinstance(node.target, resolved.Local) and node.target.name in written


def _jumps_out(node: Node, keywords: tuple[str, ...] = ("break", "continue")) -> bool:
    if isinstance(node, tree.Jump):
        return node.keyword in keywords
    inner = tuple(word for word in keywords if word != "break") if isinstance(node, tree.Switch) else keywords
    return not isinstance(node, LOOPS) and any(_jumps_out(child, inner) for child in node.children())


def _may_read_space(node: Node) -> bool:
    """Whether a node may depend on the collision space, which only `within` sets to the visited instance's."""
    if isinstance(node, resolved.WorldVariable):
        return node.variable.reader.name in ("mouse_x", "mouse_y")
    if name := built_in_name(node):
        return "mouse_get_" in name or name.startswith(("script_execute", "method_call"))
    return isinstance(node, (tree.Call, tree.New, resolved.DirectCall))


class Withs:
    """Rewrites one function's `with` statements."""

    def __init__(self, signature: Signature, types: GameTypes, names: Names) -> None:
        self._signature, self._types, self._names = signature, types, names

    def rewrite(self) -> None:
        """Change the function in place."""
        rewrite(self._signature, self._change, outer_first=True)

    def _change(self, node: Node) -> Node:
        if not isinstance(node, tree.With):
            return node
        scope = self._types.facts.visited[node].type
        return Visit(node.at, node.target, node.body, self._form(node, scope), scope, self._names)

    def _form(self, node: tree.With, scope: Type) -> Literal["within", "each", "if", "once"]:
        types, target = self._types, node.target
        if types.calls.of(node.body).reads_other:
            return "within"
        if types.heap.has_ui_layers and any(map(_may_read_space, walk_all(node.body))):
            return "within"
        value = types.type_of(target)
        if value.plain_kind == kinds.ASSET and len(value.each(ObjectOf)) == len(value.atoms):
            return "within" if any(self._may_remove_another(node, each) for each in scope.each(Owner)) else "each"
        if any(map(_jumps_out, node.body)):
            return "within"
        if isinstance(target, resolved.Keyword) or value.plain_kind == kinds.STRUCT:
            return "once"
        if not kinds.only(value.plain_kind, kinds.INSTANCE | kinds.NO_INSTANCE):
            return "within"
        is_new = built_in_name(target).startswith("instance_create")
        if is_new and "layer_set_target_room" in types.heap.symbols.mentioned:
            return "within"
        return "once" if is_new and not any(map(types.calls.of_call(target).may_remove, scope.each(Owner))) else "if"

    def _may_remove_another(self, node: tree.With, owner: Owner) -> bool:
        """Whether the body may remove an instance whose turn is yet to come. It may destroy the current one."""
        calls, contexts = self._types.calls, self._types.facts.contexts
        for inner in walk_all(node.body):
            is_own = built_in_name(inner) in ("instance_destroy", "action_kill_object") and not arguments_of(inner)
            is_own = is_own and contexts[inner].self is self._types.facts.visited[node]
            if (calls.of_callees(inner) if is_own else calls.of_call(inner)).may_remove(owner):
                return True
        return False
