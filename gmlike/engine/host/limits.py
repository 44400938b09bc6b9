"""How much a game may do before it is taken for a runaway and stopped."""

from __future__ import annotations

from dataclasses import dataclass, fields

# The most that `Limits.depth` counts for. Every few hundred calls take a thread.
MAX_DEPTH = 100_000


@dataclass(frozen=True)
class Limits:
    """The bounds on one World. Each is counted in the game itself, so no verdict depends on the machine or its load."""

    # The work in one step, as the seconds that a typical machine would take over it.
    seconds: float = 60
    # Calls inside each other: of recursive functions, methods, constructors and events.
    depth: int = 48_000
    # The memory that the World's own data may take.
    megabytes: float = 4096

    def __post_init__(self) -> None:
        for field in fields(self):
            if not isinstance(value := getattr(self, field.name), (int, float)):
                raise TypeError(f"Limits: {field.name} must be a number, not {value!r}")
            if not value >= 0:
                raise ValueError(f"Limits: {field.name} must be 0 or more, not {value!r}")
