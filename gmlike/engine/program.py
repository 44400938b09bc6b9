"""A game's code, ready to run."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gmlike.assets import Code, PythonName
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance

# Every piece of a game's code takes GML's `self` first.
Routine = Callable[..., Value]


@dataclass(frozen=True)
class Program:
    """What compiling a game gives. It holds no state of a World."""

    # In index order.
    objects: tuple[type[Instance], ...] = ()
    # By asset name, and by the name of a Python class that stands for just one object.
    by_name: Mapping[str, type[Instance]] = field(default_factory=dict)
    # Script functions by GML name, in the order that numbers them.
    functions: Mapping[str, Routine] = field(default_factory=dict)
    # The top level of each script: run once with the globals as `self`, before the first room.
    startup: tuple[Routine, ...] = ()
    # Creation code, overridden variables and timeline moments.
    routines: Mapping[Code | PythonName, Routine] = field(default_factory=dict)
