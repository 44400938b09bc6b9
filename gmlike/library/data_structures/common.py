"""Helpers for all data structures: existence, precision, sorting, and marked lists and maps.

A list or map is "marked" when another list or map owns it, as after `ds_map_add_list`. It is stored as an
`OwnedHandle`, and is destroyed and encoded as JSON along with its owner.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any

from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.engine.tables.structures import OwnedHandle, Structures, Table
from gmlike.engine.tables.tolerance import Tolerance
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.registry import builtin, constants
from gmlike.values import Handle, Value, compare, equal, to_int
from gmlike.values.sizes import allowed_size
from gmlike.values.work import PROCESS, VISIT, metered, spend

# A mistyped size should give an error instead of exhausting memory.
MAX_CELLS = 2**26

_KINDS = ("map", "list", "stack", "queue", "grid", "priority")
constants({f"ds_type_{kind}": float(number) for number, kind in enumerate(_KINDS, 1)})


@builtin(effect="reads")
def ds_exists(world: World, ind: Value, type_: int) -> bool:
    """Whether a data structure of this type exists."""
    ds = world.structures
    tables: tuple[Table[Any], ...] = (ds.maps, ds.lists, ds.stacks, ds.queues, ds.grids, ds.priorities)
    return 1 <= type_ <= len(tables) and tables[type_ - 1].find(ind) is not None


@builtin
def ds_set_precision(world: World, prec: float) -> None:
    """Set how close two numbers must be for the data structure functions to treat them as equal."""
    world.structures.precision = prec


def check_cell_count(count: int) -> None:
    """Raise an error for a size that would exhaust memory."""
    allowed_size(count, MAX_CELLS, "a data structure", "values")


def discard(table: Table[Any], handle: Value) -> None:
    """Destroy a data structure of a type that cannot own others."""
    if table.get_lenient(handle) is not None:
        table.remove(handle)


def values_match(a: Value, b: Value, precision: float) -> bool:
    """Whether two values are equal for a search. A string never matches a number."""
    return isinstance(a, str) == isinstance(b, str) and equal(a, b, precision)


def sort_key(world: World, ascending: bool) -> Callable[[Value], Any]:
    """A sort key for values of mixed types. Undefined comes last in both directions."""
    tolerance = world.structures.precision if world.profile.windows else world.part(Tolerance).epsilon

    def order(a: Value, b: Value) -> int:
        if a is None or b is None:
            return (a is None) - (b is None)
        try:
            result = int(compare(a, b, tolerance))
        except GameError:
            result = isinstance(a, str) - isinstance(b, str)
        return result if ascending else -result

    return functools.cmp_to_key(order)


def mark(kind: str, value: Value) -> OwnedHandle:
    """The handle that an owner stores for a list or map."""
    return OwnedHandle(kind, to_int(value))


def unmarked(value: Value) -> Value:
    """A stored value as the game sees it, with an `OwnedHandle` turned into an ordinary handle."""
    return Handle(value.kind, value.number) if value.__class__ is OwnedHandle else value


def is_marked(value: Value, kind: str) -> bool:
    """Whether a stored value is an owned structure of this kind."""
    return isinstance(value, OwnedHandle) and value.kind == kind


def destroy_marked(structures: Structures, values: Iterable[Value]) -> None:
    """Destroy the marked lists and maps among the values, and all that they own, children first."""
    pending = [(value, False) for value in metered(values, 2 * VISIT) if value.__class__ is OwnedHandle][::-1]
    seen: set[OwnedHandle] = set()
    while pending:
        owned, children_done = pending.pop()
        table: Table[Any] = structures.lists if owned.kind == "ds_list" else structures.maps
        if children_done:
            table.remove(owned)
        elif owned not in seen and (content := table.find(owned)) is not None:
            seen.add(owned)
            inner = content if isinstance(content, list) else [value for _, value in content.entries.values()]
            spend(len(inner), VISIT)
            pending.append((owned, True))
            pending += [(value, False) for value in reversed(inner) if value.__class__ is OwnedHandle]


def shuffle(world: World, values: list[Value]) -> None:
    """Shuffle in place (Fisher-Yates), with the World's random generator."""
    spend(len(values), PROCESS)
    generator = world.part(RandomGenerator)
    # HTML5 shuffles with the browser's random numbers, so the game's own random sequence must not advance.
    below = generator.below if world.profile.windows else generator.below_without_draw
    for last in range(len(values) - 1, 0, -1):
        chosen = below(last + 1)
        values[last], values[chosen] = values[chosen], values[last]
