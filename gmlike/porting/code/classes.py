"""Deciding which functions become methods, and which constructors become classes.

In GML a method is a variable that is assigned when its line runs. In Python it belongs to the class from the start. So
a function becomes a method, and its assignment goes, only if no code can tell the difference. Any other function that
is bound to an object's instance becomes a private method, and its assignment stays.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from gmlike.assets import EventType
from gmlike.engine.instance import Instance
from gmlike.gml import kinds, resolved
from gmlike.gml.lowering.writer import identifier
from gmlike.gml.recursion import components
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.gml.units import Unit
from gmlike.library.registry import Builtin
from gmlike.porting.code.files import free_name
from gmlike.porting.code.first_writes import is_set_once_created
from gmlike.porting.code.rewrites import arguments_of, built_in_name, in_sequence, inside_with, may_return, walk_all
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import UNKNOWN, UNTRACKED, Cell, Code, Owner
from gmlike.values import python_name


class Method(NamedTuple):
    """Where a function is in a class."""

    owner: Owner
    name: str


class _Definition(NamedTuple):
    """`name = function` on `self`, or a static."""

    owner: Owner
    name: str
    function: Signature
    # The assignment, or the static's value; and the event or constructor that it is in.
    node: Node
    inside: Signature

    @property
    def is_static(self) -> bool:
        return not isinstance(self.node, tree.Assign)


class Classes:
    """The members of a game's classes."""

    def __init__(self, types: GameTypes, is_ported: Callable[[Signature], bool]) -> None:
        self._types, self._heap, self._symbols = types, types.heap, types.heap.symbols
        self._is_ported = is_ported
        # Events are here too, and a constructor that is a class as its `__init__`.
        self.methods: dict[Signature, Method] = {}
        self.constructors: set[Signature] = set()
        # The assignments that are left out, and the methods that override or are overridden by each.
        self.dropped: set[Node] = set()
        self.overrides: dict[Signature, list[Signature]] = {}
        self._private: defaultdict[Owner, set[str]] = defaultdict(set)
        self._used_names = {
            python_name(name) for name in self._symbols.assigned | self._symbols.methods.keys() if name[0] == "_"
        }
        self._index()
        groups: defaultdict[Cell, list[_Definition]] = defaultdict(list)
        for signature in filter(is_ported, self._heap.frames):
            for definition in self._definitions(signature):
                groups[self._heap.variable(definition.owner, definition.name).group].append(definition)
        plain = [group for cell, group in groups.items() if self._is_plain(cell, group)]
        self._choose_constructors(plain)
        for group in plain:
            self._add_group(group)
        self._add_events()
        for signature in self._heap.frames:
            self._add_private_methods(signature)

    def _index(self) -> None:
        # The functions that are used other than by calling them through a dot, or by `new`.
        self._as_values: set[Signature] = set()
        self._not_only_new: set[Signature] = set()
        self._read_untracked: set[str] = set()
        self._names_used: dict[Signature, set[str]] = {}
        # By name, the function literals that may be bound to an instance.
        self._bound: defaultdict[str, list[resolved.MethodValue]] = defaultdict(list)
        self._functions_use_other = False
        for signature in self._heap.frames:
            nodes = signature.walk_with_statics()
            fields = {node.value for node in nodes if isinstance(node, tree.Field)}
            for node in nodes:
                if isinstance(node, resolved.MethodValue) and node.is_bound and node not in fields:
                    self._bound[node.function.name].append(node)
            others = {node for node in nodes if resolved.is_keyword(node, "other")}
            self._functions_use_other |= signature.is_function and not others <= inside_with(signature)
            self._names_used[signature] = _names_read(nodes)
            called = {n.callee for n in nodes if isinstance(n, tree.Call) and n is not signature.node.parent}
            made = {
                n.callee
                for n in nodes
                if isinstance(n, tree.New) or (n is signature.node.parent and isinstance(n, tree.Call))
            }
            made |= {arguments_of(n)[1] for n in nodes if built_in_name(n) == "is_instanceof"}
            for node in nodes:
                value = self._types.facts.types.get(node)
                if value is None or isinstance(node, (tree.Assign, resolved.MethodValue)):
                    continue
                if isinstance(node, tree.Member) and value.kind & UNTRACKED and node not in called:
                    self._read_untracked.add(node.name)
                functions = {code.signature for code in value.each(Code)}
                if node not in called or not isinstance(node, (tree.Member, resolved.Static)):
                    self._as_values |= functions
                if node not in made or len(functions) > 1 or value.kind & UNTRACKED or not _is_name(node):
                    self._not_only_new |= functions

    def _owner_of(self, signature: Signature) -> Owner | None:
        """The object whose event this is, or the constructor itself."""
        if signature.event and signature.unit.owner:
            return self._heap.objects[signature.unit.owner.__asset_name__]
        return self._heap.frames[signature].owner if signature.node.is_constructor else None

    def _definitions(self, signature: Signature) -> list[_Definition]:
        if (owner := self._owner_of(signature)) is None:
            return []
        found = [
            _Definition(owner, static.name, static.value.function, static.value, signature)
            for static in signature.statics
            if isinstance(static.value, resolved.MethodValue)
        ]
        is_start = signature.event is None or signature.event.type == EventType.CREATE
        for node in in_sequence(signature.node.body):
            match node:
                case tree.Assign(
                    target=tree.Member(owner=resolved.Keyword(word="self"), name=name),
                    operator="",
                    value=resolved.MethodValue(function=function),
                ) if is_start or function.node.is_declaration:
                    found.append(_Definition(owner, name, function, node, signature))
        return found

    def _is_plain(self, cell: Cell, group: list[_Definition]) -> bool:
        """Whether these definitions are all that sets a variable, and behave as Python's methods do."""
        first, nodes = group[0], {each.node for each in group}
        if len({each.owner for each in group}) < len(group) or any(each.is_static != first.is_static for each in group):
            return False
        if first.name in Instance.__built_in__ or first.name in ("hv", "vv"):
            return False
        # A method is there from the start, and so must the variable be whenever the game asks for it by name.
        owners = [each.owner for each in group]
        for asker in self._types.facts.named.get(first.name, ()):
            if not all(is_set_once_created(each.node, each.inside, asker, self._types, owners) for each in group):
                return False
        if not nodes.issuperset(self._types.writes_to(cell)):
            return False
        if not first.is_static and cell.type.kind != kinds.METHOD:
            return False
        return all(self._can_be_method(each, group) for each in group)

    def _can_be_method(self, definition: _Definition, group: list[_Definition]) -> bool:
        owner, function = definition.owner, definition.function
        if function in self._types.facts.dotted or any(each.aliases for each in owner.lineage()):
            return False
        if definition.is_static:
            # A static is not bound, so a call of it leaves `other` as the caller has it.
            if function in self._as_values or definition.name in self._read_untracked or self._needs_other(function):
                return False
        elif any(each.is_reflected for each in owner.lineage()) or self._has_namesake(definition, group):
            return False
        above = [each for each in group if each is not definition and each.owner in owner.ancestors()]
        return not above or self._overrides_in_time(definition, above)

    def _needs_other(self, function: Signature) -> bool:
        activity = self._types.calls.of_function(function)
        return activity.reads_other and (self._functions_use_other or not activity.calls_unknown)

    def _has_namesake(self, definition: _Definition, group: list[_Definition]) -> bool:
        """Whether another function of this name may be bound to the instance. `method_of` would give the method."""
        functions = {each.function for each in group}
        scopes = (self._types.self_at(node) for node in self._bound[definition.name] if node.function not in functions)
        return definition.owner.sort == "object" and any(
            scope.kind & UNTRACKED or any(map(definition.owner.is_related_to, scope.each(Owner))) for scope in scopes
        )

    def _overrides_in_time(self, definition: _Definition, overridden: list[_Definition]) -> bool:
        """Whether a child's function replaces its parent's before anything uses it, and stays."""
        inside = definition.inside
        if any(each.inside.event and each.inside.event.type != EventType.CREATE for each in (definition, *overridden)):
            return False
        body = list(in_sequence(inside.node.body))
        position = 0 if definition.is_static else body.index(definition.node)
        scripts = [each.node for each in self._types.calls.reached_from(body[position:]) if each.is_function]
        if may_return(body[:position]) or any(map(_runs_parent_event, walk_all([*body[position:], *scripts]))):
            return False
        before = [*filter(None, [inside.node.parent]), *body[:position]]
        reached = (self._names_used[each] for each in self._types.calls.reached_from(before))
        return not any(definition.name in names for names in (_names_read(walk_all(before)), *reached))

    def _choose_constructors(self, plain: list[list[_Definition]]) -> None:
        defined = {each.function: each for group in plain for each in group}
        alone = {group[0].function for group in plain if len(group) == 1 and not group[0].is_static}
        in_import_cycles = self._in_import_cycles()
        possible = {
            signature
            for signature in self._heap.frames
            if signature.node.is_constructor
            and (self._symbols.functions.get(signature.name) is signature or signature in alone)
            and (signature not in defined or defined[signature].owner.sort == "object")
            and signature not in in_import_cycles
            and self._can_be_class(signature, defined)
        }
        # A class and a function cannot inherit from each other.
        for signature, frame in self._heap.frames.items():
            if signature in possible and frame.owner.parent is None:
                family = [each.function for each in frame.owner.lineage() if each.function]
                self.constructors.update(family if possible.issuperset(family) else ())
        for signature in filter(self.constructors.__contains__, self._heap.frames):
            self.methods[signature] = Method(self._heap.frames[signature].owner, "__init__")

    def _in_import_cycles(self) -> set[Signature]:
        """The constructors that would make two modules each need a base class from the other."""
        parents = {
            signature: parent
            for signature, frame in self._heap.frames.items()
            if (parent := frame.owner.parent and frame.owner.parent.function) and parent.unit is not signature.unit
        }
        needs: dict[Unit, list[Unit]] = {signature.unit: [] for signature in self._heap.frames}
        for child, parent in parents.items():
            needs[child.unit].append(parent.unit)
        cycle_of = {unit: number for number, cycle in enumerate(components(needs)) for unit in cycle}
        return {child for child, parent in parents.items() if cycle_of[child.unit] == cycle_of[parent.unit]}

    def _can_be_class(self, signature: Signature, defined: dict[Signature, _Definition]) -> bool:
        frame, symbols, facts = self._heap.frames[signature], self._symbols, self._types.facts
        if not self._is_ported(signature) or frame.has_escaped or frame.owner.aliases:
            return False
        if signature in self._not_only_new or signature in facts.dotted or signature.name in facts.named:
            return False
        parent = frame.owner.parent and frame.owner.parent.function
        if bool(signature.node.parent) != bool(parent) or python_name(signature.name) != signature.name:
            return False
        # A base class must be defined first, and only scripts are imported as they are needed.
        if parent and parent.unit is not signature.unit and symbols.functions.get(parent.name) is not parent:
            return False
        if frame.owner.computed.type.kind & UNKNOWN and not symbols.mentioned.isdisjoint(("static_get", "static_set")):
            return False
        if self._types.calls.of_function(signature).reads_other:
            return False
        if any(isinstance(node, tree.Return) and node.value for node in signature.node.walk()):
            return False
        if any(isinstance(node, resolved.Static) for node in inside_with(signature)):
            return False
        return all(self._can_be_member(static, frame.owner, defined) for static in signature.statics)

    def _can_be_member(self, static: tree.Declarator, owner: Owner, defined: dict[Signature, _Definition]) -> bool:
        if isinstance(static.value, resolved.MethodValue):
            return static.value.function in defined and not static.value.function.node.is_constructor
        writes = list(self._types.writes_to(self._heap.variable(owner, static.name)))
        return is_constant(static.value) and len(writes) <= 1

    def _has_class(self, owner: Owner) -> bool:
        return owner.sort == "object" or owner.function in self.constructors

    def _add_group(self, group: list[_Definition]) -> None:
        if group[0].function in self.constructors:
            self.dropped.add(group[0].node)
        elif all(self._has_class(each.owner) and not each.function.node.is_constructor for each in group):
            for each in group:
                self.methods[each.function] = Method(each.owner, python_name(each.name))
                self.dropped.add(each.node)
                self.overrides[each.function] = [o.function for o in group if _root(o.owner) is _root(each.owner)]

    def _add_events(self) -> None:
        blocks: defaultdict[tuple[Owner, str], list[Signature]] = defaultdict(list)
        for signature in filter(self._is_ported, self._heap.frames):
            if signature.event and (owner := self._owner_of(signature)):
                blocks[owner, signature.event.method].append(signature)
        for (owner, method), parts in blocks.items():
            if len(parts) == 1:
                self.methods[parts[0]] = Method(owner, method)
            elif not any(each.aliases for each in owner.lineage()):
                for number, part in enumerate(parts, 1):
                    self._add_private(part, owner, f"{method.removeprefix('on_')}_part_{number}")

    def _add_private(self, signature: Signature, owner: Owner, wanted: str) -> None:
        # It must not override another by accident.
        taken = self._used_names.union(*(self._private[each] for each in owner.lineage()))
        self._private[owner].add(name := free_name(f"_{identifier(wanted).lstrip('_')}", taken))
        self.methods[signature] = Method(owner, name)

    def _add_private_methods(self, signature: Signature) -> None:
        if (home := self.methods.get(signature)) is None or any(each.aliases for each in home.owner.lineage()):
            return
        scope = self._heap.frames[signature].self.type
        if scope.kind & UNTRACKED or not all(home.owner in each.ancestors() for each in scope.each(Owner)):
            return
        nodes = list(signature.node.walk())
        elsewhere = inside_with(signature) | {
            n for each in nodes if isinstance(each, tree.StructLiteral) for n in each.walk()
        }
        for node in nodes:
            if isinstance(node, resolved.MethodValue) and node not in elsewhere and node.function not in self.methods:
                function = node.function
                if not function.node.is_constructor and function not in self._types.facts.dotted:
                    self._add_private(function, home.owner, function.name)

    def is_public(self, signature: Signature) -> bool:
        """Whether a function is a method under the name of its variable."""
        return signature in self.overrides


def name_anonymous_functions(signature: Signature) -> None:
    """Name the functions in this one that have no name, after what they are passed to or stored in."""
    outer = signature.name.strip("_").removesuffix("_callback") if signature.is_function else ""
    for node in signature.walk_with_statics():
        for number, child in enumerate(arguments_of(node) or node.children()):
            if isinstance(child, resolved.MethodValue) and child.function.name == "anon":
                child.function.name = (_role(node, number) or f"{outer}_callback").lstrip("_")


def _role(user: Node, number: int) -> str:
    match user:
        case (
            resolved.DirectCall(function=Signature() as callee)
            | tree.New(callee=resolved.FunctionValue(function=Signature() as callee))
        ) if number < len(callee.node.parameters):
            return f"{callee.name}_{callee.node.parameters[number].name.lstrip('_')}".lower()
        case resolved.DirectCall(function=Builtin() as entry):
            return f"{entry.name}_callback"
        case (
            tree.Call(callee=tree.Member(name=name)) | tree.Assign(target=tree.Index(container=tree.Member(name=name)))
        ):
            return f"{name}_callback"
    return ""


def is_constant(node: Node | None) -> bool:
    """Whether a value can be written where a function or a class is defined."""
    if isinstance(node, tree.Unary) and node.operator == "-":
        return is_constant(node.operand)
    return isinstance(node, (tree.Literal, resolved.Constant)) and not resolved.is_object(node)


def _runs_parent_event(node: Node) -> bool:
    name = built_in_name(node)
    return isinstance(node, resolved.Inherit) or "inherited" in name or name == "event_perform_object"


def _is_name(node: Node) -> bool:
    if isinstance(node, tree.Member):
        return isinstance(node.owner, resolved.Keyword)
    return isinstance(node, (resolved.FunctionValue, resolved.DeclaredMethod))


def _names_read(nodes: list[Node]) -> set[str]:
    written = {node.target for node in nodes if isinstance(node, tree.Assign) and not node.operator}
    names = {node.name for node in nodes if isinstance(node, (tree.Member, resolved.Static)) and node not in written}
    # Wherever `self` is a value, it may be made into text.
    owners = {node.owner for node in nodes if isinstance(node, tree.Member)}
    if any(resolved.is_keyword(node, "self") and node not in owners for node in nodes):
        names.add("toString")
    return names | {node.function.name for node in nodes if isinstance(node, resolved.DeclaredMethod)}


def _root(owner: Owner) -> Owner:
    return list(owner.ancestors())[-1]
