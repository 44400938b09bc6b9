"""How a port's modules reach each other's names, although GML's scripts and objects refer to each other in cycles.

A name is imported directly wherever that makes no cycle. Otherwise the module imports only the package or the module
that has it, and looks the name up when the code runs: `objects.ObjWall`, or `moves.walk`. A script never imports an
object's module, since objects import scripts. `game/__init__.py` starts by importing every object, so the order is
the same whichever module is asked for first.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from gmlike.gml.recursion import components
from gmlike.porting.code.files import Origin

ModulePath = tuple[str, ...]
OBJECTS = "objects"


class Imports:
    """`uses` has the modules whose names each module needs at run time, and `bases` those that it inherits from."""

    def __init__(
        self,
        uses: Mapping[ModulePath, Iterable[ModulePath]],
        bases: Mapping[ModulePath, set[Origin]],
        exported: set[Origin],
    ) -> None:
        self._bases, self._exported = bases, exported
        edges = {
            user: [each for each in used if (each[0] == OBJECTS) == (user[0] == OBJECTS)] for user, used in uses.items()
        }
        self._cycle_of = {member: frozenset(group) for group in components(edges) for member in group}
        # The modules that their package must import, since they are reached through it.
        self.loaded_by_package: set[ModulePath] = set()

    def route(self, user: ModulePath, origin: Origin) -> Origin:
        """What a module imports to get a name."""
        source = origin.module
        if isinstance(source, str) or len(source) == 1 or source == user or origin in self._bases.get(user, ()):
            return origin
        cycle = self._cycle_of.get(user, frozenset())
        if source not in cycle and (source[0] != OBJECTS or user[0] == OBJECTS):
            return origin
        if origin in self._exported:
            return Origin((), OBJECTS, (origin.name,))
        # Importing a module runs it, which must not ask for a base class that is not there yet.
        inherits = any(
            base.module in cycle and base.module != each for each in cycle for base in self._bases.get(each, ())
        )
        if source[0] != OBJECTS and not inherits:
            return Origin(source[:1], source[1], (origin.name,))
        self.loaded_by_package.add(source)
        return Origin((), source[0], (source[1], origin.name))
