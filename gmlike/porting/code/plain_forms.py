"""Python's own calls and subscripts in place of the helpers, wherever the types show that they do the same."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from gmlike.gml import kinds, resolved
from gmlike.gml.effects import Effect, Effects
from gmlike.gml.lowering import python
from gmlike.gml.lowering.calls import callee_and_arguments
from gmlike.gml.lowering.writer import Writer, expression_rules, lower, lower_all, lower_arguments
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.classes import Classes
from gmlike.porting.code.first_writes import is_set_before
from gmlike.porting.code.rewrites import built_in_name, rewrite
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.facts import IndexInRange, constant_index
from gmlike.porting.inference.lattice import UNTRACKED, Code, Owner

# What a variable holds when it holds nothing. Using it stops the game, in GML as in Python.
ABSENT = kinds.UNDEFINED | kinds.NO_INSTANCE


@dataclass(eq=False)
class Item(Node):
    """`container[index]` on a list, to read or to write."""

    container: Node
    keys: list[Node]


@dataclass(eq=False)
class PlainCall(tree.Call):
    """A call of something that Python can call."""


@dataclass(eq=False)
class ClassName(Node):
    """A constructor that is a class."""

    function: Signature


@dataclass(eq=False)
class SuperInit(tree.Call):
    """The call of a parent constructor."""


@expression_rules.register
def _item(node: Item, out: Writer) -> ast.expr:
    container, *indices = lower_all([node.container, *node.keys], out)
    for key, index in zip(node.keys, indices, strict=True):
        is_int = kinds.only(out.kind(key), kinds.INT) or (isinstance(key, resolved.Constant) and "." in key.name)
        container = ast.Subscript(
            container, index if is_int or out.kind(key) == kinds.STRING else out.call(int, index), ast.Load()
        )
    return container


@expression_rules.register
def _plain_call(node: PlainCall, out: Writer) -> ast.expr:
    return python.call(*callee_and_arguments(lower(node.callee, out), node.arguments, out))


@expression_rules.register
def _class_name(node: ClassName, out: Writer) -> ast.expr:
    return out.module.function(node.function)


@expression_rules.register
def _super_init(node: SuperInit, out: Writer) -> ast.expr:
    return python.call(python.attribute(out.call(super), "__init__"), *lower_arguments(node.arguments, out))


class PlainForms:
    """Rewrites one function. Unless it is `lenient`, the port must also fail wherever the GML does."""

    def __init__(
        self, signature: Signature, types: GameTypes, classes: Classes, effects: Effects, lenient: bool
    ) -> None:
        self._signature, self._types, self._classes, self._effects = signature, types, classes, effects
        self._lenient, self._profile = lenient, types.heap.symbols.profile
        self._targets: set[Node] = set()

    def rewrite(self) -> None:
        """Change the function in place."""
        function = self._signature.node
        if self._signature in self._classes.constructors:
            if parent := function.parent:
                call = self._types.replace(
                    parent, SuperInit(parent.at, tree.Literal(parent.at, None), parent.arguments)
                )
                function.body.insert(0, tree.Evaluate(parent.at, call))
            function.parent, function.is_constructor, self._signature.statics = None, False, []
        rewrite(self._signature, lambda node: self._types.replace(node, self._change(node)), outer_first=True)

    def _change(self, node: Node) -> Node:
        classes, at = self._classes, node.at
        match node:
            case tree.Assign() if node in classes.dropped:
                return tree.Block(at, [])
            case tree.Assign(target=tree.Index() as target) | tree.Increment(target=tree.Index() as target):
                self._change_target(node, target)
            case tree.Index(accessor="" | "@") if node not in self._targets and self._is_plain_read(node):
                return Item(at, node.container, node.keys)
            case resolved.MethodValue(function=function) if function in classes.methods:
                return self._own(node, classes.methods[function].name)
            case resolved.DeclaredMethod(function=function) if self._has_method(node):
                return self._own(node, function.name)
            case resolved.Static() if self._signature in classes.constructors:
                return self._own(node, node.name)
            case tree.New() if made_by := self._class_of(node.callee):
                return PlainCall(at, ClassName(at, made_by), node.arguments)
            case resolved.DirectCall(arguments=[_, made]) if built_in_name(node) == "is_instanceof":
                node.arguments[1] = ClassName(at, made_by) if (made_by := self._class_of(made)) else made
            case tree.Call() if type(node) is tree.Call and node is not self._signature.node.parent:
                if self._is_plain_call(node):
                    return PlainCall(at, node.callee, node.arguments)
        return node

    def _own(self, node: Node, name: str) -> Node:
        self._types.facts.types[scope := resolved.Keyword(node.at, "self")] = self._types.self_at(node)
        return tree.Member(node.at, scope, name)

    def _class_of(self, node: Node) -> Signature | None:
        functions = (code.signature for code in self._types.type_of(node).each(Code))
        return next(filter(self._classes.constructors.__contains__, functions), None)

    def _has_method(self, node: resolved.DeclaredMethod) -> bool:
        """Whether `self` is sure to have a declared function as its method."""
        scope, home = self._types.self_at(node), self._classes.methods.get(node.function)
        if not (home and self._classes.is_public(node.function)) or scope.kind & UNTRACKED:
            return False
        return all(home.owner in owner.ancestors() for owner in scope.each(Owner))

    def _is_plain_call(self, node: tree.Call) -> bool:
        callee = node.callee
        if isinstance(callee, resolved.DeclaredMethod):
            return self._has_method(callee) and not self._types.calls.of_function(callee.function).reads_other
        value = self._types.type_of(callee)
        if not value.kind & kinds.METHOD or not kinds.only(value.plain_kind, kinds.METHOD | ABSENT * self._lenient):
            return False
        if self._may_replace_callee(node):
            return False
        # A plain call does not make the caller `other`.
        return all(
            (code.is_bound or self._classes.is_public(code.signature))
            and not self._types.calls.of_function(code.signature).reads_other
            for code in value.each(Code)
        )

    def _may_replace_callee(self, node: tree.Call) -> bool:
        """Whether the arguments of `a.f(...)` may assign `f`, which GML reads after them and Python before."""
        types, callee = self._types, node.callee
        if not isinstance(callee, tree.Member) or resolved.is_keyword(callee.owner, "self"):
            return False
        if all(self._classes.is_public(code.signature) for code in types.type_of(callee).each(Code)):
            return False
        reached, contexts = types.calls.reached_from(node.arguments), types.facts.contexts
        writes = (write for cell in types.cells_of(callee) for write in types.writes_to(cell))
        return any(isinstance(write, tree.Assign) and contexts[write].signature in reached for write in writes)

    def _has_number_keys(self, node: tree.Index) -> bool:
        is_number = all(kinds.only(self._types.of(key, self._signature), kinds.NUMERIC) for key in node.keys)
        return is_number and self._lenient and not any(isinstance(key, tree.Unary) for key in node.keys)

    def _is_plain_read(self, node: tree.Index) -> bool:
        value = self._types.type_of(node.container)
        if not self._has_number_keys(node) or not value.plain_kind & kinds.ARRAY:
            return False
        if self._profile.dialect == "2.3":
            return True
        array, rows, flat = value.collection(), self._types.with_rows, self._types.flat
        if value.plain_kind == kinds.ANY or array is None:
            return len(node.keys) == 1 and not self._types.has_rows
        return array.group not in rows if len(node.keys) == 1 else array.group in rows and array.group not in flat

    def _change_target(self, node: tree.Assign | tree.Increment, target: tree.Index) -> None:
        if self._is_plain_write(node, target):
            node.target = self._types.replace(target, Item(target.at, target.container, target.keys))
            return
        # The arrays on the way to it are made if need be, so they are not read.
        inner: Node = target
        while isinstance(inner, tree.Index) and inner.accessor in ("", "@"):
            self._targets.add(inner)
            inner = inner.container

    def _is_plain_write(self, node: tree.Assign | tree.Increment, target: tree.Index) -> bool:
        types, container = self._types, target.container
        array = types.type_of(container).collection()
        is_update = isinstance(node, tree.Increment) or node.operator not in ("", "??")
        if target.accessor not in ("", "@") or array is None or not self._is_single(container):
            return False
        # Python would evaluate the parts of the target after the value, and in an update perhaps twice.
        if self._effects.of([target]) > Effect.READS or any(isinstance(n, tree.Increment) for n in target.walk()):
            return False
        has_effects = isinstance(node, tree.Assign) and self._effects.of([node.value]) is Effect.CHANGES
        if has_effects and not (types.is_alarms(array) and constant_index(target.keys[0]) is not None):
            return False
        if types.is_alarms(array):
            return len(target.keys) == 1 and self._has_number_keys(target)
        if types.type_of(container).kind & UNTRACKED or not self._is_plain_read(target):
            return False
        may_copy = self._profile.copy_on_write and target.accessor != "@"
        if may_copy and (array.group in types.shared or isinstance(container, tree.Index)):
            return False
        # An update reads the entry first, so GML would stop too if there were none.
        return is_update or isinstance(target, IndexInRange) or self._is_in_range(target)

    def _is_single(self, container: Node) -> bool:
        """Whether a variable is that of one scope, and not of all an object's instances."""
        while isinstance(container, tree.Index) and container.accessor in ("", "@"):
            container = container.container
        if isinstance(container, tree.Member) and not isinstance(container.owner, resolved.Keyword):
            return kinds.only(self._types.of(container.owner, self._signature), kinds.SCOPE | ABSENT)
        return isinstance(container, (tree.Member, resolved.Local, resolved.Static))

    def _is_in_range(self, target: tree.Index) -> bool:
        """Whether the variable holds an array by now, and every array that it may hold has this entry."""
        types, variable, index = self._types, target.container, constant_index(target.keys[0])
        value = types.type_of(variable)
        array = value.collection()
        if not array or value.plain_kind != kinds.ARRAY or len(target.keys) > 1:
            return False
        if index is None or index >= types.least_length(array) or isinstance(variable, tree.Index):
            return False
        return is_set_before(variable, self._signature, types)
