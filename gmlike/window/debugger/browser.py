"""The inspector's sections for browsing: the instances, the globals and A's variables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.values import Function, Method, Value
from gmlike.window.debugger import theme
from gmlike.window.debugger.formatting import point, value_text
from gmlike.window.debugger.hotspots import Editable, Fold, Graphed, Target
from gmlike.window.debugger.rows import Cell, Row, Section
from gmlike.window.debugger.variables import BUILT_IN, Variable, globals_of, parts_of, variables_of

INSTANCES, GLOBALS, VARIABLES = "Instances", "Globals", "Variables"
# Of one object's instances, or of one array's entries.
MAX_LISTED = 500


class Browser:
    """Builds the rows of the sections that are not folded. `opened` holds the objects and variables that are open."""

    def __init__(self, folded: Collection[str], opened: Collection[str | Variable], graphed: Variable | None) -> None:
        self._folded, self._opened, self._graphed = folded, opened, graphed

    def instances(self, world: World, a: Instance | None) -> Section:
        """Each object that has instances. Only the active ones can be chosen."""
        active, deactivated = world.roster.active, world.roster.deactivated
        by_object = defaultdict(list)
        for instance in () if INSTANCES in self._folded else (*active, *deactivated):
            by_object[instance.__asset_name__].append(instance)
        rows = []
        for name, members in sorted(by_object.items()):
            if len(members) == 1:
                rows.append(_instance_row(members[0], f"{name} {members[0].id}", a, 0))
                continue
            rows.append(Row(Cell(self._folder(name, name)), (Cell(str(len(members)), theme.DIM),), target=Fold(name)))
            if name in self._opened:
                rows += [_instance_row(each, str(each.id), a, 1) for each in members[:MAX_LISTED]]
                rows += _rest(len(members), 1)
        summary = f"{len(active)} active" + f", {len(deactivated)} deactivated" * bool(deactivated)
        return Section(INSTANCES, Cell(summary, theme.DIM), rows)

    def globals(self, world: World) -> Section:
        """The global variables by name, without the game's script functions."""
        if GLOBALS in self._folded:
            return Section(GLOBALS, Cell(""), [])
        values = {
            name: value
            for name, value in sorted(globals_of(world).items())
            if not (isinstance(value, Function) and name in world.program.functions)
        }
        return Section(GLOBALS, Cell(str(len(values)), theme.DIM), [*self._rows(Variable.root(None), values)])

    def variables(self, a: Instance) -> Section:
        """A's position, its own variables, the built-in ones that affect collisions, and its methods."""
        values = {} if VARIABLES in self._folded else variables_of(a)
        methods_last = dict(sorted(values.items(), key=lambda item: isinstance(item[1], Method)))
        return Section(VARIABLES, Cell("of A", theme.DIM), [*self._rows(Variable.root(a), methods_last)])

    def _folder(self, subject: str | Variable, label: str) -> str:
        return f"{'-' if subject in self._opened else '+'} {label}"

    def _rows(self, owner: Variable, values: Mapping[Any, Value]) -> Iterator[Row]:
        indent = len(owner.path)
        for key, value in values.items():
            variable, label = owner.part(key), f"[{key}]" if isinstance(key, int) else key
            colour = theme.DIM if owner.number and not indent and key in BUILT_IN else theme.TEXT
            cells = (Cell(value_text(value), theme.DIM if isinstance(value, Method) else theme.TEXT),)
            parts, count = parts_of(value, MAX_LISTED if variable in self._opened else 0)
            if count:
                yield Row(Cell(self._folder(variable, label), colour), cells, indent=indent, target=Fold(variable))
                if variable in self._opened:
                    yield from self._rows(variable, parts)
                    yield from _rest(count, indent + 1)
                continue
            target: Target | None = Graphed(variable) if isinstance(value, (int, float)) else None
            name = Cell(label, theme.MASK if variable == self._graphed else colour)
            yield Row(name, cells, indent=indent, target=target, cell_target=Editable(variable))


def _instance_row(instance: Instance, label: str, a: Instance | None, indent: int) -> Row:
    if not instance.__active__:
        return Row(Cell(label, theme.DIM), (Cell("deactivated", theme.DIM),), indent=indent)
    name = Cell(label, theme.FIRST if instance is a else theme.TEXT)
    return Row(name, (Cell(point(instance.x, instance.y)),), indent=indent, target=instance)


def _rest(count: int, indent: int) -> list[Row]:
    return [Row(Cell(f"and {count - MAX_LISTED} more", theme.DIM), indent=indent)] * (count > MAX_LISTED)
