"""The limits at which a runaway game is stopped."""

from __future__ import annotations

from dataclasses import dataclass, fields

# A larger `Limits.depth` is treated as this, since every few hundred nested calls need a thread.
MAX_DEPTH = 100_000


@dataclass(frozen=True)
class Limits:
    """One World's limits. They are counted, not timed, so the outcome never depends on the machine or its load."""

    # The work in one step, as the seconds that it would take on a typical machine.
    seconds: float = 60
    # The depth of nested calls: of recursive functions, methods, constructors and events.
    depth: int = 48_000
    # The memory that the World's own data may take.
    megabytes: float = 4096

    def __post_init__(self) -> None:
        for field in fields(self):
            if not isinstance(value := getattr(self, field.name), (int, float)):
                raise TypeError(f"Limits: {field.name} must be a number, not {value!r}")
            if not value >= 0:
                raise ValueError(f"Limits: {field.name} must be 0 or more, not {value!r}")
