"""An instance's twelve alarms, and counting them down."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.errors import ArgumentError
from gmlike.values import Value, to_int, to_real
from gmlike.values.aliases import AsInt

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

SLOTS = 12
_EVENTS = [EVENTS[f"alarm_{slot}"] for slot in range(SLOTS)]


def _slot(value: Value) -> int:
    if not 0 <= (slot := to_int(value)) < SLOTS:
        raise ArgumentError(value, f"an alarm from 0 to {SLOTS - 1}")
    return slot


class Alarms(list[float]):
    """Countdowns in steps; -1 is off. Windows drops a fraction on assignment, and HTML5 at the next countdown."""

    def __init__(self, *, whole: bool = False) -> None:
        super().__init__([-1.0] * SLOTS)
        self.whole = whole

    def __setitem__(self, slot: Value, steps: Value) -> None:
        super().__setitem__(_slot(slot), float(to_int(steps)) if self.whole else to_real(steps))

    def __reduce__(self) -> tuple[Value, ...]:
        return _restore, (list(self), self.whole)


def _restore(counts: list[float], whole: bool) -> Alarms:
    alarms = Alarms(whole=whole)
    for slot, steps in enumerate(counts):
        alarms[slot] = steps
    return alarms


def alarm_get(self: Instance, index: AsInt) -> float:
    """The steps left on an alarm."""
    return self.alarm[_slot(index)]


def alarm_set(self: Instance, index: AsInt, value: float) -> None:
    """Set an alarm to go off after `value` steps, rounded toward zero. -1 stops it."""
    self.alarm[index] = to_int(value)


def _count_down(instance: Instance, slot: int) -> None:
    alarms = instance.__alarms__
    if alarms is not None and alarms[slot] > -1 and instance.__active__ and slot in instance.__blueprint__.alarms:
        alarms[slot] = steps = to_int(alarms[slot]) - 1
        if steps == 0:
            instance.world.events.perform(instance, _EVENTS[slot])


def run_alarms(world: World) -> None:
    """The alarm phase of a step. An alarm counts down only if the object has an event for it."""
    instances, order = world.roster.phases["alarms"], world.events.order
    if not instances:
        return
    if world.profile.windows:
        present = set(instances)
        for slot, event in enumerate(_EVENTS):
            if listeners := world.roster.listeners.get(event):
                for instance in order.arrange(filter(present.__contains__, listeners), event):
                    _count_down(instance, slot)
    else:
        for instance in order.arrange(instances, _EVENTS[0]):
            blueprint = instance.__blueprint__
            for slot in blueprint.alarms:
                _count_down(instance, slot)
                if instance.__blueprint__ is not blueprint:
                    # After `instance_change`, the new object's higher alarms count in the same step.
                    for higher in range(slot + 1, SLOTS):
                        _count_down(instance, higher)
                    break
