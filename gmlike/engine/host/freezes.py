"""Proving that a loop is frozen: it begins a turn with the game exactly as it was at an earlier turn."""

from __future__ import annotations

from collections.abc import Iterable
from types import FrameType
from typing import TYPE_CHECKING, Any

from gmlike.engine.host.object_graph import accesses_of
from gmlike.errors import GameError
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.world import World

# A loop is watched for so many turns, which finds one that goes back and forth as well as one that stands still.
_TURNS = 64
# The whole state is slow to gather, so a watch gives up once it has both compared so often and gathered so many values.
_COMPARISONS = 2
_EFFORT = 50_000
_SCALARS = frozenset({float, int, bool, str, type(None)})
_LONG = 100


def own_names(variables: dict[str, Value]) -> dict[str, Value]:
    """A frame's or a module's variables, without the compiler's temporaries and Python's own."""
    return {name: value for name, value in variables.items() if not name.startswith("__")}


def _outline(variables: dict[str, Value], world: World) -> list[object]:
    """The numbers and strings among a frame's locals, its `self`'s variables and the globals. Most loops change one."""
    own = getattr(variables.get("self"), "__dict__", {})
    values = [*variables.values(), *own.values(), *vars(world.globals).values()]
    return [value for value in values if type(value) in _SCALARS and value == value]


def _state_of(roots: Iterable[object]) -> list[object]:
    """All that some objects hold, as a flat list that is equal for equal states."""
    state: list[object] = []
    found: list[Any] = [list(roots)]
    # An object stands as its place in `found`, so that a new array equals the one that it replaces.
    places: dict[int, int] = {}
    by_class = {list: accesses_of(list)}
    for target in found:
        for copy, held, _ in by_class[type(target)]:
            contents = copy(target)
            items = list(held(contents))
            state += type(target), len(items), list(contents) if isinstance(contents, dict) else None
            if not items and not isinstance(target, (tuple, frozenset)):
                state.append(contents.tobytes() if hasattr(contents, "tobytes") else contents)
            if len(items) > _LONG and _SCALARS.issuperset(map(type, items)):
                state.append(items)
                continue
            for item in items:
                if (accesses := by_class.get(type(item))) is None:
                    accesses = by_class[type(item)] = accesses_of(type(item))
                if not accesses:
                    # NaN does not equal itself.
                    state.append(float if type(item) is float and item != item else item)
                elif (place := places.setdefault(id(item), len(found))) == len(found):
                    found.append(item)
                    state.append(())
                else:
                    state.append((place,))
    return state


class LoopWatch:
    """Looks at the next few turns of one loop."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.is_over = False
        # How many values it has had to gather.
        self.effort = 0
        self._turns = self._comparisons = 0
        self._frame: FrameType | None = None
        self._entry: object = None
        self._outline: list[object] = []
        self._state: list[object] | None = None

    def is_frozen(self, frame: FrameType, entry: object) -> bool:
        """Take a turn's start. `entry` is a new object each time that the frame comes to the loop from outside."""
        self._turns += 1
        self.is_over = self._turns >= _TURNS
        variables = own_names(frame.f_locals)
        if self._frame is None:
            self._frame, self._entry, self._outline = frame, entry, _outline(variables, self._world)
        elif frame is self._frame:
            if entry is not self._entry:
                self.is_over = True
            elif _outline(variables, self._world) == self._outline:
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
        self.effort += len(state)
        if self._state is None:
            # The turns are counted afresh from here, so that a long cycle can come round again.
            self._state, self._turns, self.is_over = state, 1, False
            return False
        self._comparisons += 1
        self.is_over |= self._comparisons >= _COMPARISONS and self.effort >= _EFFORT
        return state == self._state
