"""Watches one step, to log its queries and what moved each instance.

Calls are intercepted with `sys.setprofile` and assignments with `__setattr__`, so the engine needs no logging code, and
costs nothing extra while the debugger is closed.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterator
from types import FrameType
from typing import Any

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.values import Value
from gmlike.window.debugger.call_sites import CallSites
from gmlike.window.debugger.cause_log import Cause, CauseLog
from gmlike.window.debugger.query_log import Query, QueryLog


class StepLog:
    """What happened in one step."""

    def __init__(self, sites: CallSites | None = None, speeds: Collection[str] = ()) -> None:
        self._sites = sites or CallSites()
        self.query_log, self.cause_log = QueryLog(self._sites), CauseLog(self._sites, speeds)

    @property
    def queries(self) -> list[Query]:
        """Every instance's queries."""
        return self.query_log.queries

    def instances(self) -> Iterator[Instance]:
        """Those that moved, collided, asked or were hit, whether or not they still exist. Some come more than once."""
        yield from self.cause_log.causes
        for query in self.queries:
            yield from filter(None, (query.instance, *(found.instance for found in query.found)))

    def queries_of(self, instance: Instance) -> list[Query]:
        """One instance's queries."""
        return [query for query in self.queries if query.instance is instance]

    def causes_of(self, instance: Instance) -> list[Cause]:
        """One instance's writes and collision events."""
        return self.cause_log.causes.get(instance, [])

    def watch(self, play: Callable[[], object]) -> None:
        """Call `play`, and log the calls that it makes."""
        observer_of = (self.query_log.observers() | self.cause_log.observers()).get

        def on_event(frame: FrameType, event: str, result: Value) -> None:
            if (event == "call" or event == "return") and (observer := observer_of(id(frame.f_code))):
                observer(frame, event, result)

        other_profiler = sys.getprofile()
        self._sites.outermost = sys._getframe()
        sys.setprofile(on_event)
        try:
            play()
        finally:
            sys.setprofile(other_profiler if callable(other_profiler) else None)
            self._sites.outermost = None


class AssignmentHook:
    """Passes a game's assignments to `log`, if there is one.

    It stays installed between steps, because Python 3.13 stops caching a class's attributes after 1,000 changes to it.
    """

    def __init__(self) -> None:
        self.log: CauseLog | None = None
        # Each class's own `__setattr__`, if it had one.
        self._replaced: dict[Any, object] = {}

    def install(self, world: World) -> None:
        """Hook the classes of a World that are not hooked yet."""
        for cls in (*world.program.objects, *(blueprint.cls for blueprint in world.roster.blueprints.values())):
            if cls not in self._replaced and getattr(cls.__setattr__, "hook", None) is not self:
                self._replaced[cls] = vars(cls).get("__setattr__")
                cls.__setattr__ = self._wrapped(cls.__setattr__)  # type: ignore[method-assign, assignment]

    def _wrapped(self, store: Any) -> Callable[[Instance, str, Value], None]:
        def assign(instance: Instance, name: str, value: Value) -> None:
            if (log := self.log) is not None and name in log.attributes:
                log.assign(store, instance, name, value)
            else:
                store(instance, name, value)

        vars(assign)["hook"] = self
        return assign

    def remove(self) -> None:
        """Leave the classes as they were."""
        for cls, own in self._replaced.items():
            if own:
                cls.__setattr__ = own
            else:
                del cls.__setattr__
        self._replaced.clear()
