"""Proving that a loop is frozen: an iteration begins with the game in exactly the state of an earlier iteration."""

from __future__ import annotations

from collections.abc import Iterable
from types import FrameType
from typing import TYPE_CHECKING, Any

from gmlike.assets import Asset
from gmlike.engine.host.object_graph import accesses_of
from gmlike.errors import GameError
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

# Watching this many iterations finds a loop that cycles through states, as well as one that changes nothing.
_MAX_ITERATIONS = 64
# Collecting the whole state is slow, so a watch gives up once it has reached both of these: comparisons, and values.
_MAX_COMPARISONS = 2
_MAX_VALUES = 50_000
_SCALARS = frozenset({float, int, bool, str, type(None)})
_LONG_LIST = 100


def own_names(variables: dict[str, Value]) -> dict[str, Value]:
    """A frame's or a module's variables, without the compiler's temporaries and Python's own."""
    return {name: value for name, value in variables.items() if not name.startswith("__")}


def _scalars(variables: dict[str, Value], world: World) -> list[object]:
    """A cheap first test: the scalars among the locals, `self`'s variables and the globals. Most loops change one."""
    own = getattr(variables.get("self"), "__dict__", {})
    values = [*variables.values(), *own.values(), *vars(world.globals).values()]
    return [value for value in values if type(value) in _SCALARS and value == value]


def _state_of(roots: Iterable[object]) -> list[object]:
    """All that some objects hold, as a flat list that is equal for equal states."""
    state: list[object] = []
    found: list[Any] = [list(roots)]
    # An object is represented by its index in `found`, so that a new array equals the one that it replaces.
    places: dict[int, int] = {}
    by_class = {list: accesses_of(list)}
    for target in found:
        for copy, held, _ in by_class[type(target)]:
            contents = copy(target)
            items = list(held(contents))
            state += type(target), len(items), list(contents) if isinstance(contents, dict) else None
            if not items and not isinstance(target, (tuple, frozenset)):
                state.append(contents.tobytes() if hasattr(contents, "tobytes") else contents)
            if len(items) > _LONG_LIST and _SCALARS.issuperset(map(type, items)):
                state.append(items)
                continue
            for item in items:
                if (accesses := by_class.get(type(item))) is None:
                    accesses = by_class[type(item)] = accesses_of(type(item))
                if isinstance(item, Asset):
                    # A changed asset equals its original.
                    state += id(item), item
                elif not accesses:
                    # NaN does not equal itself.
                    state.append(float if type(item) is float and item != item else item)
                elif (place := places.setdefault(id(item), len(found))) == len(found):
                    found.append(item)
                    state.append(())
                else:
                    state.append((place,))
    return state


class LoopWatch:
    """Compares the game's state over the next few iterations of one loop."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.is_over = False
        # How many values it has collected.
        self.values_collected = 0
        self._iterations = self._comparisons = 0
        self._frame: FrameType | None = None
        self._entry: object = None
        self._scalars: list[object] = []
        self._state: list[object] | None = None

    def is_frozen(self, frame: FrameType, entry: object) -> bool:
        """Call at the start of each iteration. `entry` is a new object each time that the loop is entered anew."""
        self._iterations += 1
        self.is_over = self._iterations >= _MAX_ITERATIONS
        variables = own_names(frame.f_locals)
        if self._frame is None:
            self._frame, self._entry, self._scalars = frame, entry, _scalars(variables, self._world)
        elif frame is self._frame:
            if entry is not self._entry:
                self.is_over = True
            elif _scalars(variables, self._world) == self._scalars:
                return self._repeats(variables)
        return False

    def _repeats(self, variables: dict[str, Value]) -> bool:
        modules = map(own_names, self._world.program.python_globals)
        try:
            state = _state_of([variables, self._world, *modules])
        except GameError:
            # The game holds a Python object whose state cannot be read.
            self.is_over = True
            return False
        self.values_collected += len(state)
        if self._state is None:
            # Restart the count of iterations, so that a long cycle has time to repeat.
            self._state, self._iterations, self.is_over = state, 1, False
            return False
        self._comparisons += 1
        self.is_over |= self._comparisons >= _MAX_COMPARISONS and self.values_collected >= _MAX_VALUES
        return state == self._state
