"""Which built-ins report their calls to a trace: those that only change what is seen or heard, and stand-ins."""

from __future__ import annotations

from pathlib import Path

from gmlike.engine.host.watchdog import Watchdog
from gmlike.values import Value
from gmlike.values.work import meter

SOUND = "sound"

_LINES = Path(__file__).with_name("traced_calls.txt").read_text(encoding="ascii").splitlines()
# By British spelling: SOUND, or a letter for each leading argument, which is "x" or "y" if it is a coordinate.
TRACED_CALLS = {name: mark for name, _, mark in (line.partition(" ") for line in _LINES) if name != "#"}


def traced_name(name: str) -> str | None:
    """The name under which a built-in's calls are recorded; None if they are not."""
    name = name.replace("color", "colour")
    return name if name in TRACED_CALLS else None


def report_call(name: str, arguments: tuple[Value, ...]) -> None:
    """Report the call of a built-in that takes no World to the one that is running."""
    if isinstance(watchdog := meter.get(), Watchdog) and (on_call := watchdog.world.console.on_call):
        on_call(name, arguments)


def report_stand_in(name: str, behaviour: str) -> None:
    """Report the call of a stand-in that takes no World to the one that is running."""
    if isinstance(watchdog := meter.get(), Watchdog):
        watchdog.world.console.stand_in(name, behaviour)
