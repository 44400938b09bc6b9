"""A game's code, ready to run."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from gmlike.assets import Code, PythonName
from gmlike.engine.host.module_state import ModuleState
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.host.watchdog import Loop
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance, Settings
    from gmlike.engine.world import World

# Every piece of a game's code takes GML's `self` first.
Routine = Callable[..., Value]


class Scope(Protocol):
    """What GML's `self` can be: an instance or a struct. For annotations; `isinstance` takes `HasVariables`."""

    @property
    def world(self) -> World: ...


@not_game_state
@dataclass(frozen=True)
class Program:
    """What compiling a game gives. Between steps it holds no state of a World."""

    # In index order.
    objects: tuple[type[Instance], ...] = ()
    # By asset name, and by the name of each Python class that implements exactly one object.
    by_name: Mapping[str, type[Instance]] = field(default_factory=dict)
    # Script functions by GML name, in the order that numbers them.
    functions: Mapping[str, Routine] = field(default_factory=dict)
    # The top level of each script: run once with the globals as `self`, before the first room.
    startup: tuple[Routine, ...] = ()
    # Creation code, overridden variables and timeline moments.
    routines: Mapping[Code | PythonName, Routine] = field(default_factory=dict)
    # The globals of compiled code, and the loops in each of its functions by Python name.
    compiled_globals: dict[str, Value] = field(default_factory=dict)
    loops: Mapping[str, tuple[Loop, ...]] = field(default_factory=dict)
    # Whether it is certain that none of the game's code is Python.
    is_all_gml: bool = False
    # The globals of the modules that hold the game's Python functions.
    python_globals: tuple[dict[str, Value], ...] = ()
    # The variables of the game's Python modules, which other Worlds may come to share.
    module_states: tuple[ModuleState, ...] = ()
    # By asset name. They are not kept on the class, which another game may use too.
    settings: Mapping[str, Settings] = field(default_factory=dict)

    def settings_of(self, cls: type[Instance]) -> Settings:
        """The sprite, mask and flags that an object has in this game."""
        return self.settings.get(cls.__asset_name__, cls.__settings__)

    def __deepcopy__(self, memo: object) -> Program:
        # Functions are never copied, so their globals must not be.
        return self
