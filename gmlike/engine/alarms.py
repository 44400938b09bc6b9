"""An instance's twelve alarms."""

from __future__ import annotations

from gmlike.errors import ArgumentError
from gmlike.values import Value, to_int

SLOTS = 12


class Alarms(list[float]):
    """Countdowns in whole steps; -1 is off."""

    def __init__(self) -> None:
        super().__init__([-1.0] * SLOTS)

    def __setitem__(self, slot: Value, steps: Value) -> None:
        if not 0 <= to_int(slot) < SLOTS:
            raise ArgumentError(slot, f"an alarm from 0 to {SLOTS - 1}")
        super().__setitem__(to_int(slot), float(to_int(steps)))
