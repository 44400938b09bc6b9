"""What is certain at one point in a function."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass
class Facts:
    """Facts hold on every way to the point."""

    # Locals that hold a value whose class is exactly `float`.
    floats: set[str] = field(default_factory=set)
    # Temporaries that still hold what a dot or a box would give, each with the names that it was found from.
    remembered: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def copy(self) -> Facts:
        """The same facts, for a branch."""
        return Facts(set(self.floats), dict(self.remembered))

    def meet(self, others: Facts) -> None:
        """Keep only what also holds on another way here."""
        self.floats &= others.floats
        self.remembered = {name: names for name, names in self.remembered.items() if name in others.remembered}

    def assign(self, local: str, *, is_float: bool) -> None:
        """Note a local's new value."""
        (self.floats.add if is_float else self.floats.discard)(local)
        if any(local in names for names in self.remembered.values()):
            self.remembered.clear()

    def lasting(self, statement: ast.stmt) -> Facts:
        """What holds all through a statement whose parts may run again, or stop anywhere."""
        return Facts(self.floats.difference(_assigned(statement)) if self.floats else set())


def _assigned(statement: ast.AST) -> Iterator[str]:
    """The locals that may stop being floats. Arithmetic in place on a float gives a float or fails."""
    parts = vars(statement)
    if not isinstance(statement, ast.AugAssign):
        targets = [*parts.get("targets", ()), parts.get("target")]
        yield from (target.id for target in targets if isinstance(target, ast.Name))
    for block in ("body", "orelse", "handlers", "finalbody"):
        for inner in parts.get(block, ()):
            yield from _assigned(inner)
