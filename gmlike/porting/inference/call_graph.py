"""What code may do through everything that it calls."""

from __future__ import annotations

import functools
from collections.abc import Iterable

from gmlike.gml.recursion import components, on_cycles, reachable
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.inference.calls import Calls
from gmlike.porting.inference.facts import CREATING, Activity, Events


class CallGraph:
    """Calls of functions and methods, and the events that built-ins run. Unless it `sees_all`, they may do anything."""

    def __init__(self, calls: Calls, *, sees_all: bool) -> None:
        self._activities = calls.facts.activities
        own: dict[Signature | Events, Activity] = {
            each: self._own(each.walk_with_statics()) for each in calls.heap.frames
        }
        for events in {callee: None for each in own.values() for callee in each.callees if isinstance(callee, Events)}:
            own[events] = Activity(dict.fromkeys(calls.handlers(events), True))
            own[events].calls_unknown = own[events].reads_other = not sees_all
        self._edges = {caller: activity.callees for caller, activity in own.items()}
        self._totals: dict[Signature | Events, Activity] = {}
        for group in components(self._edges):
            total = Activity()
            for member in group:
                total.include(self._with_callees(own[member]))
            self._totals |= dict.fromkeys(group, total)
        direct = {each: [c for c in self._edges[each] if isinstance(c, Signature)] for each in calls.heap.frames}
        self.recursive = on_cycles(direct)
        # The functions in which an error may be caught, and so must happen in the port too.
        tries = [(each, node) for each in direct for node in each.node.walk() if isinstance(node, tree.Try)]
        tries = [(each, node) for each, node in tries if node.handler is not None]
        self.guarded = {each for each, _ in tries} | self.reached_from(
            inner for _, node in tries for inner in node.body
        )
        if any(self.of(node.body).calls_unknown for _, node in tries):
            self.guarded = set(direct)

    @functools.cached_property
    def at_creation(self) -> set[Signature]:
        """The functions that may run while some instance has yet to finish its Create event."""
        functions = [each for each in self._edges if isinstance(each, Signature)]
        starts = [
            each for each in functions if not each.is_function and (not each.event or each.event.type in CREATING)
        ]
        if any(self._totals[each].calls_unknown for each in starts):
            return set(functions)
        return {each for each in reachable(starts, self._edges) if isinstance(each, Signature)}

    def _own(self, nodes: Iterable[Node]) -> Activity:
        total = Activity()
        for node in nodes:
            if activity := self._activities.get(node):
                total.include(activity)
                for callee, shares_other in activity.callees.items():
                    total.callees[callee] = total.callees.get(callee, False) or shares_other
        return total

    def _with_callees(self, own: Activity) -> Activity:
        for callee, shares_other in own.callees.items():
            if callee in self._totals:
                own.include(self._totals[callee], shares_other=shares_other)
        return own

    def of(self, code: Iterable[Node]) -> Activity:
        """All that running some statements or expressions may do."""
        return self._with_callees(self._own(inner for node in code for inner in node.walk()))

    def of_call(self, node: Node) -> Activity:
        """All that a call may do once its arguments are evaluated."""
        return self._with_callees(self._own([node]))

    def of_callees(self, node: Node) -> Activity:
        """The same, without what a built-in does itself."""
        return self._with_callees(Activity(self._own([node]).callees))

    def of_function(self, signature: Signature) -> Activity:
        """All that a function may do."""
        return self._totals[signature]

    def reached_from(self, code: Iterable[Node]) -> set[Signature]:
        """The functions and events that some code may run."""
        callees = self._own(inner for node in code for inner in node.walk()).callees
        return {each for each in reachable(callees, self._edges) if isinstance(each, Signature)}
