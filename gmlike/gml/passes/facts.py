"""The dataflow facts that the inliner tracks: what is certain at one point in a function."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

# Among what a cached row depends on: it was found for a read, so a write may replace it.
NOT_OWNED = "not owned"
# Likewise for a whole array, which only the first write to a variable may replace or give rows.
ONE_ROW = "one row"


@dataclass
class Facts:
    """A fact is kept only if it holds on every control-flow path to the current point."""

    # Locals that hold a value whose class is exactly `float`.
    floats: set[str] = field(default_factory=set)
    # Temporaries that still hold a valid lookup or bounding box, each with the locals that it depends on.
    cached: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Temporaries that still hold an array or a row of one, each with the locals and `.attributes` that it depends on.
    rows: dict[str, frozenset[str]] = field(default_factory=dict)

    def copy(self) -> Facts:
        """An independent copy, for a branch."""
        return Facts(set(self.floats), dict(self.cached), dict(self.rows))

    def meet(self, others: Facts) -> None:
        """Where two paths join, keep only the facts that hold on both."""
        self.floats &= others.floats
        self.cached = {name: names for name, names in self.cached.items() if name in others.cached}
        self.rows = {name: needs | others.rows[name] for name, needs in self.rows.items() if name in others.rows}

    def forget(self) -> None:
        """Record something that may have changed any variable."""
        self.cached.clear()
        self.rows.clear()

    def forget_rows(self, changed: str) -> None:
        """Drop the rows that depend on this."""
        if self.rows:
            self.rows = {name: needs for name, needs in self.rows.items() if changed not in needs}

    def assign(self, local: str, *, is_float: bool) -> None:
        """Record an assignment to a local. It clears the cache if a cached lookup depends on that local."""
        (self.floats.add if is_float else self.floats.discard)(local)
        self.forget_rows(local)
        if any(local in names for names in self.cached.values()):
            self.cached.clear()

    def invariant_in(self, statement: ast.stmt) -> Facts:
        """The facts that hold throughout a loop or a `try`: no cached lookups, and the floats that it never assigns."""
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
