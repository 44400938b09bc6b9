"""The types that go through a call of the game's own functions and events."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmlike.gml import kinds
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax.tree import Node
from gmlike.library.arguments import arity_problem
from gmlike.library.registry import Builtin
from gmlike.porting.inference.access import Access
from gmlike.porting.inference.facts import Context, Events
from gmlike.porting.inference.lattice import ANY_OBJECT, ANY_SCRIPT, UNKNOWN, UNTRACKED, Cell, Code, Owner, Type


class Argument(NamedTuple):
    """A value that is passed, and the expression that gives it if there is one."""

    type: Type
    node: Node | None = None


class Calls:
    """Passes arguments in and results out."""

    def __init__(self, access: Access, call_built_in: Callable[[Builtin, list[Argument], Node, Context], Type]) -> None:
        self.call_built_in = call_built_in
        self.access, self.heap, self.facts, self.solver = access, access.heap, access.facts, access.solver
        # The code of the events that an object has itself.
        self.own_handlers: defaultdict[Owner, list[Signature]] = defaultdict(list)
        for signature in self.heap.frames:
            if signature.event and signature.unit.owner:
                self.own_handlers[self.heap.objects[signature.unit.owner.__asset_name__]].append(signature)
        # `self` in a built-in that is called as a value.
        self._scopes: defaultdict[Node, Cell] = defaultdict(Cell)
        self._others: dict[Events, Cell] = {}

    def handlers(self, events: Events) -> list[Signature]:
        """The code of some events."""
        owners = self.heap.objects.values() if events.owner is ANY_OBJECT else events.owner.relatives()
        found = (handler for owner in owners for handler in self.own_handlers[owner])
        return [each for each in found if events.types is None or (each.event and each.event.type in events.types)]

    def perform(self, events: Events, node: Node, context: Context) -> None:
        """Run events with the caller's `other`."""
        self.facts.activities[node].callees[events] = True
        if events not in self._others:
            self._others[events] = Cell()
            self._pass_other(events)
        self.solver.connect(context.other, self._others[events])

    def pass_others(self) -> None:
        """Give `other` to the handlers that an instance turns out to have after `instance_change`."""
        for events in self._others:
            self._pass_other(events)

    def _pass_other(self, events: Events) -> None:
        for handler in self.handlers(events):
            self.solver.connect(self._others[events], self.heap.frames[handler].other)

    def enter(self, function: Signature, scope: Type, other: Type, arguments: Sequence[Argument], node: Node) -> Type:
        """Call a known function, and return the type of its result."""
        frame = self.heap.reach(function)
        self.facts.activities[node].callees[function] = True
        frame.argument_counts.add(len(arguments))
        self.solver.add(frame.self, scope)
        self.solver.add(frame.other, other)
        for number, argument in enumerate(arguments):
            if function.has_argument_list:
                self.access.put(frame.arguments, *argument)
            elif number < len(frame.passed):
                self.access.put(frame.passed[number], *argument)
                if argument.type.kind & (kinds.UNDEFINED | UNKNOWN):
                    frame.passed_undefined.add(number)
        for cell in frame.passed[len(arguments) :]:
            self.solver.add(cell, Type(kinds.UNDEFINED))
        return self.access.get(frame.result, node)

    def call(
        self, callee: Type, scope: Type, arguments: Sequence[Argument], node: Node, context: Context, *,
        rebinds: bool = False,
    ) -> Type:  # fmt: skip
        """Call a value. `scope` is `self` in a function that is not bound, or with `rebinds` in any."""
        results = [self._call_untracked(callee, scope, arguments, node)]
        for entry in callee.each(Builtin):
            self.solver.add(caller := self._scopes[node], scope)
            if arity_problem(entry, len(taken := list(arguments[: entry.arity[1]]))) is None:
                results.append(self.call_built_in(entry, taken, node, context._replace(self=caller)))
        for code in callee.each(Code):
            function, keeps_self = code.signature, code.is_bound and not rebinds
            other = self._other(context)
            results.append(self.enter(function, Type() if keeps_self else scope, other, arguments, node))
            if function.node.is_constructor and not keeps_self:
                # `script_execute` gives a struct the constructor's statics.
                for owner in scope.each(Owner):
                    self.heap.alias(owner, self.heap.frames[function].owner)
        return self.solver.join_all(results)

    def construct(self, callee: Type, arguments: Sequence[Argument], node: Node, context: Context) -> Type:
        """`new`."""
        results = [self._call_untracked(callee, Type(), arguments, node)]
        for code in callee.each(Code):
            made = self.heap.frames[code.signature].owner.type
            # In a constructor that is a method, `other` is whatever that is bound to.
            other = Type(UNKNOWN) if code.is_bound else self._other(context)
            self.enter(code.signature, made, other, arguments, node)
            results.append(made)
        return self.solver.join_all(results)

    def _other(self, context: Context) -> Type:
        return self.solver.join(self.solver.read(context.self), self.solver.read(context.other))

    def _call_untracked(self, callee: Type, scope: Type, arguments: Sequence[Argument], node: Node) -> Type:
        if callee.kind & ANY_SCRIPT:
            self.heap.escape_scripts()
        # A number that is read from a file may be that of a script which was written there.
        elif not callee.kind & (UNTRACKED | kinds.FRACTIONAL):
            return Type()
        activity, untracked = self.facts.activities[node], callee.kind & UNTRACKED or UNKNOWN
        activity.calls_unknown = activity.reads_other = True
        for value in (scope, *(argument.type for argument in arguments)):
            self.heap.escape_to(untracked, value)
        return Type(untracked)
