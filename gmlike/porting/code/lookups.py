"""Giving a local to an object that a block keeps dotting: `boss = one(self, ObjBoss)`, then `boss.x`.

The local is set just before the first statement that is sure to look the object up, so it cannot fail where the GML
would not. It is used for as long as nothing may have changed which instances the dot means.
"""

from __future__ import annotations

import ast
from collections.abc import Hashable
from dataclasses import dataclass, field

from gmlike.gml import kinds, resolved
from gmlike.gml.inference import written_array
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import Writer, expression_rules, identifier, instance_name, lower, statement_rules
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import scopes
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.plain_forms import ABSENT, Item
from gmlike.porting.code.rewrites import CALLS, suites_of, targets_in, variable_name, walk_all
from gmlike.porting.code.withs import Names, name_for
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import ANY_OBJECT, ObjectOf, Owner, Type
from gmlike.values import python_name


@dataclass(eq=False)
class _Binding:
    """A local that may be added."""

    target: Node
    # The statement that it would come before, and the list that has that.
    before: Node
    suite: list[Node]
    # The objects that it may mean, and the variables that its target reads.
    owners: list[Owner]
    reads: set[str]
    uses: list[tree.Member] = field(default_factory=list)
    is_written: bool = False
    # Whether an instance may have been created since, which a write would have to reach too.
    has_grown: bool = False
    name: str = ""


@dataclass(eq=False)
class Lookup(Node):
    """The statement that sets such a local."""

    target: Node
    binding: _Binding
    wanted: str
    key: Hashable
    names: Names


@dataclass(eq=False)
class Found(Node):
    """A use of it."""

    binding: _Binding


@statement_rules.register
def _lookup(node: Lookup, out: Writer) -> None:
    found = out.call(scopes.every if node.binding.is_written else scopes.one, out.self_, lower(node.target, out))
    node.binding.name = node.names.get(node.wanted, node.key, out)
    out.emit(python.assign(python.name(node.binding.name), found))


@expression_rules.register
def _found(node: Found, out: Writer) -> ast.expr:
    return python.name(node.binding.name)


Available = dict[Hashable, _Binding]


class Lookups:
    """Rewrites one function."""

    def __init__(self, signature: Signature, types: GameTypes, names: Names, lenient: bool) -> None:
        self._signature, self._types, self._names = signature, types, names
        # The kinds whose dots need no lookup.
        self._direct = kinds.SCOPE | ABSENT if lenient else kinds.STRUCT
        self._bindings: list[tuple[Hashable, _Binding]] = []

    def rewrite(self) -> None:
        """Change the function in place."""
        self._suite(self._signature.node.body, {})
        for key, binding in self._bindings:
            if len(binding.uses) > 1:
                target = binding.target
                lookup = Lookup(binding.before.at, target, binding, self._wanted(target), key, self._names)
                binding.suite.insert(binding.suite.index(binding.before), lookup)
                for use in binding.uses:
                    use.owner = Found(use.owner.at, binding)
                    self._types.facts.types[use.owner] = Type(kinds.SCOPE, tuple(binding.owners))

    def _wanted(self, target: Node) -> str:
        if isinstance(target, resolved.Constant):
            return instance_name(target.name)
        name = python_name(identifier(variable_name(target)))
        if isinstance(target, tree.Member) and name not in self._signature.locals:
            return name
        return name_for(self._types.type_of(target), f"{name}_instance")

    def _key(self, node: Node) -> Hashable | None:
        """What a target is, if reading it again has no effect."""
        if resolved.is_object(node):
            return node.name
        if isinstance(node, resolved.Local):
            return resolved.Local, node.name
        if type(node) is tree.Member and isinstance(node.owner, resolved.Keyword):
            context = self._types.facts.contexts.get(node.owner)
            return context and (context.self, node.owner.word, node.name)
        return None

    def _suite(self, suite: list[Node], available: Available, *, is_else: bool = False) -> None:
        code = [node for node in suite if not isinstance(node, tree.Comment)]
        for node in code:
            # A statement before the `if` of an `else if` would keep it from being an `elif`.
            may_bind = not (is_else and len(code) == 1 and isinstance(node, tree.If))
            if isinstance(node, tree.Block):
                self._suite(node.body, available, is_else=is_else and len(code) == 1)
            elif isinstance(node, tree.Try):
                available.clear()
            elif not suites_of(node) and not isinstance(node, tree.Switch):
                self._head([node], node, suite, available, may_bind=True)
            else:
                self._compound(node, suite, available, may_bind=may_bind)

    def _compound(self, node: Node, suite: list[Node], available: Available, *, may_bind: bool) -> None:
        inner = [*(each for body in suites_of(node) for each in body), *getattr(node, "advance", ())]
        heads = [child for child in node.children() if child not in inner and not isinstance(child, tree.Case)]
        repeats = isinstance(node, (tree.Loop, tree.DoUntil))
        if not repeats:
            self._head(heads, node, suite, available, may_bind=may_bind)
        if not isinstance(node, tree.If):
            self._forget(available, [node] if repeats else [n for n in node.children() if n not in heads])
        if repeats:
            self._head(heads, node, suite, available, may_bind=False)
        for body in [case.body for case in node.cases] if isinstance(node, tree.Switch) else suites_of(node):
            self._suite(body, dict(available), is_else=body is getattr(node, "otherwise", None))
        self._forget(available, inner)

    def _head(
        self, heads: list[Node], before: Node, suite: list[Node], available: Available, *, may_bind: bool
    ) -> None:
        """The expressions that a statement evaluates itself."""
        nodes = walk_all(heads)
        changes: set[Node] = {n for n in nodes if isinstance(n, (tree.Assign, tree.Increment, *CALLS))}
        written = {written_array(target) or target for target in targets_in(nodes)}
        # A group of instances can only have its variables read and written.
        as_scopes = {n.callee for n in nodes if isinstance(n, tree.Call)}

        def visit(node: Node, pending: set[Node], is_sure: bool) -> None:
            # What encloses a dot takes effect after it. Anything else in the statement may come before.
            pending = pending - {node} if node in pending else pending
            if isinstance(node, tree.Member) and (key := self._key(node.owner)) and self._needs_lookup(node):
                binding = available.get(key)
                fresh = self._binding(node.owner, before, suite)
                is_write = node in written
                if not any(self._spoils(change, fresh, needs_all=True) for change in pending):
                    is_scope = node in as_scopes or node.name in ("id", "alarm")
                    if binding and ((is_write and binding.has_grown) or (is_scope and binding.is_written)):
                        binding = None
                    if binding is None and is_sure and may_bind:
                        available[key] = binding = fresh
                        self._bindings.append((key, binding))
                    if binding:
                        binding.uses.append(node)
                        binding.is_written |= is_write
                        binding.has_grown |= is_scope
            for number, child in enumerate(node.children()):
                is_optional = isinstance(node, tree.Conditional) or getattr(node, "operator", "") in ("&&", "||", "??")
                visit(child, pending, is_sure and not (is_optional and number))

        for head in heads:
            visit(head, changes, True)
        self._forget(available, heads)

    def _needs_lookup(self, node: tree.Member) -> bool:
        return not kinds.only(self._types.of(node.owner, self._signature), self._direct)

    def _binding(self, target: Node, before: Node, suite: list[Node]) -> _Binding:
        if resolved.is_object(target):
            return _Binding(
                target, before, suite, [each.owner for each in self._types.type_of(target).each(ObjectOf)], set()
            )
        return _Binding(target, before, suite, [ANY_OBJECT], {variable_name(target)})

    def _spoils(self, node: Node, binding: _Binding, *, needs_all: bool) -> bool:
        """Whether a node may change what a target means. With `needs_all`, a new instance changes it too."""
        if isinstance(node, (tree.Assign, tree.Increment)):
            target = node.target
            while isinstance(target, (tree.Index, Item)):
                target = target.container
            is_computed = isinstance(node.target, tree.Index) and node.target.accessor == "$"
            return is_computed or variable_name(target) in binding.reads
        if not isinstance(node, CALLS):
            return False
        activity = self._types.calls.of_call(node)
        if isinstance(binding.target, tree.Member) and (activity.callees or _sets_by_name(node)):
            return True
        return any(activity.may_remove(each) or (needs_all and activity.may_create(each)) for each in binding.owners)

    def _forget(self, available: Available, code: list[Node]) -> None:
        nodes = walk_all(code) if available else []
        for key, binding in list(available.items()):
            if any(self._spoils(node, binding, needs_all=False) for node in nodes):
                del available[key]
            elif any(self._spoils(node, binding, needs_all=True) for node in nodes):
                binding.has_grown = True


def _sets_by_name(node: Node) -> bool:
    return isinstance(node, resolved.DirectCall) and node.function.name.endswith("_set")
