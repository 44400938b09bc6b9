"""A summary of how two traces differ over their whole length."""

from __future__ import annotations

from collections.abc import Iterator

from gmlike.regression.comparison import Comparison, Difference
from gmlike.regression.reader import Trace
from gmlike.regression.recording import Line

_MAX_OBJECTS = 8
_MAX_VARIABLES = 6
_KINDS = {"instance": "which instances exist", "end": "how it ends"}


class Changes(Comparison):
    """A comparison that goes on past every difference. Unlike in `verify`, a new variable counts as one."""

    def __init__(self, old: Trace, new: Trace) -> None:
        self._old, self._new = old, new
        # For each object, the first step at which each thing differs. "" is for the run as a whole.
        self.first_steps: dict[str, dict[str, int]] = {}
        super().__init__(old.lines(), new.lines(), sampled=old.sampled)

    def _compare_step(self, first: Line, second: Line) -> Iterator[Difference]:
        for difference in super()._compare_step(first, second):
            steps = self.first_steps.setdefault(difference.subject.object if difference.subject else "", {})
            steps.setdefault(difference.variable or _KINDS.get(difference.kind, f"the {difference.kind}"), self.step)
        return iter(())

    def summary(self) -> Iterator[str]:
        """A line for each object, in the order in which they first differ."""
        for name, steps in list(self.first_steps.items())[:_MAX_OBJECTS]:
            listed = [f"{what} ({self._when(name, what, step)})" for what, step in steps.items()]
            more = f" and {len(listed) - _MAX_VARIABLES} more" if len(listed) > _MAX_VARIABLES else ""
            yield f"{name or 'the run'}: {', '.join(listed[:_MAX_VARIABLES])}{more}"
        if others := list(self.first_steps)[_MAX_OBJECTS:]:
            yield f"and {len(others)} more: {', '.join(name or 'the run' for name in others)}"

    def _when(self, name: str, variable: str, step: int) -> str:
        before, after = (variable in trace.variables.get(name, ()) for trace in (self._old, self._new))
        return f"from step {step}" if before == after else "no longer recorded" if before else "new"
