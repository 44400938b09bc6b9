"""Timelines: code that an instance runs at given steps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import Code, PythonName
from gmlike.assets.objects import Timeline
from gmlike.engine.tables.functions import call
from gmlike.engine.targets import event_order_of
from gmlike.engine.variables import Flag, Real, Variable
from gmlike.values import Reference, Value

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

NO_TIMELINE = -1


class Timelines:
    """The current moments of each timeline, which the game may edit, and the instances that follow one."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.followers: dict[Instance, None] = {}
        self.added = 0
        self._moments: dict[Timeline, dict[int, list[Value]]] = {}

    def moments(self, timeline: Timeline) -> dict[int, list[Value]]:
        """By step, the code and the functions to run. Changing the result changes the timeline."""
        if timeline not in self._moments:
            self._moments[timeline] = {step: [code] for step, code in timeline.moments.items()}
        return self._moments[timeline]

    def advance(self) -> None:
        """Move each running timeline on, and run the moments that it passes."""
        for instance in sorted(self.followers, key=event_order_of):
            if instance.__destroyed__ or not instance.timeline_running:
                del self.followers[instance]
            elif instance.__active__ and (timeline := self.world.catalog.find(Timeline, instance.timeline_index)):
                self._advance(instance, timeline)

    def _advance(self, instance: Instance, timeline: Timeline) -> None:
        moments, start, forwards = self.moments(timeline), instance.timeline_position, instance.timeline_speed > 0
        instance.timeline_position += instance.timeline_speed
        end = instance.timeline_position
        for step in sorted((s for s in moments if start <= s < end or end < s <= start), reverse=not forwards):
            for action in list(moments.get(step, ())):
                if instance.__active__ and not self.world.events.halted:
                    self._run(instance, action, f"moment {step} of {timeline.name}")
        if instance.timeline_loop and moments:
            if forwards and instance.timeline_position > max(moments):
                instance.timeline_position = 0
            elif not forwards and instance.timeline_position < 0:
                instance.timeline_position = max(moments)

    def _run(self, instance: Instance, action: Value, what: str) -> None:
        written = isinstance(action, (Code, PythonName))
        routine = self.world.program.routines[action] if written else lambda scope: call(scope, action)
        self.world.events.run_code(instance, routine, what)


class TimelineSlot(Variable[Timeline | int]):
    """`timeline_index`: a timeline, or -1."""

    def __set__(self, instance: Instance, value: Timeline | float) -> None:
        none = isinstance(value, (int, float)) and value < 0
        instance.__dict__[self.name] = NO_TIMELINE if none else instance.world.catalog.get(Timeline, value)


class TimelineSwitch(Flag):
    """`timeline_running`."""

    def __set__(self, instance: Instance, value: float | Reference) -> None:
        super().__set__(instance, value)
        instance.world.timelines.followers[instance] = None


class TimelineVariables:
    """GML's timeline variables, as members of Instance."""

    timeline_index = TimelineSlot(NO_TIMELINE)
    timeline_position = Real(0.0)
    timeline_speed = Real(1.0)
    timeline_running = TimelineSwitch(False)
    timeline_loop = Flag(False)
