"""Which variables a trace records, and which of them changed in a step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from operator import attrgetter, itemgetter
from typing import NamedTuple

from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import InputError, did_you_mean
from gmlike.regression.encoding import Json, Numbered, encode, encode_number
from gmlike.values import Struct, Value, own_variables, python_name

EVERY_OBJECT = "all"
GLOBALS = "global"
_MOTION = ("x", "y", "hspeed", "vspeed", "hv", "vv")
_id_of = itemgetter("id")
_SCALAR_TYPES = frozenset({float, int, bool, str})
_ABSENT = object()


class Watch(NamedTuple):
    """An object and which of its variables to record, by GML name. No variables means the default set."""

    object: str
    variables: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.object}:{','.join(self.variables)}" if self.variables else self.object


def parse_watch(text: str) -> Watch:
    """The watch that "OBJ:VAR,VAR" or "OBJ" asks for."""
    name, colon, rest = text.partition(":")
    watch = Watch(name.strip(), tuple(variable.strip() for variable in rest.split(",")) if colon else ())
    if not all(word.isascii() and word.isidentifier() for word in (watch.object, *watch.variables)):
        raise InputError(f"--watch takes an object and its variables' names, as in obj_player:x,y, not '{text}'")
    return watch


class _Selection:
    """What to record of one object's instances, or of the globals."""

    def __init__(self, watches: Sequence[Watch]) -> None:
        self.defaults = any(not watch.variables for watch in watches)
        self.named = dict.fromkeys(name for watch in watches for name in watch.variables)
        # The named variables that have been found on at least one scope.
        self.seen: set[str] = set()
        self._attributes: Set[str] = frozenset()

    def interned(self, attributes: Set[str]) -> Set[str]:
        """A frozen copy of a scope's attribute names. The last copy is reused, so thousands of walls share one set."""
        if attributes != self._attributes:
            self._attributes = frozenset(attributes)
        return self._attributes


def read_variable(scope: Scope, name: str) -> dict[str, Json]:
    """One variable by its name, as a trace would hold it; empty if the scope lacks it."""
    value = scope if name == "id" and isinstance(scope, Instance) else getattr(scope, python_name(name), _ABSENT)
    return {} if value is _ABSENT else {name: encode(value)}


class _Tracker:
    """The last recorded values of one instance, or of the globals."""

    __slots__ = ("attributes", "kind", "names", "read", "recorded", "selection", "values")

    def __init__(self, selection: _Selection, kind: type) -> None:
        self.selection, self.kind = selection, kind
        self.recorded: dict[str, Json] = {}
        # The variables to read, and the attributes that the scope had when they were chosen.
        self.names: list[str] = []
        self.attributes: Set[str] | None = None
        self.read = _reader([])
        self.values: tuple[Value, ...] = ()

    def _choose_variables(self, scope: Scope) -> list[str]:
        """Work out which variables to read now, and return the recorded ones that the scope no longer has."""
        selection, is_instance = self.selection, isinstance(scope, Instance)
        defaults = [*(_MOTION if is_instance else ()), *own_variables(scope)] if selection.defaults else []
        named = [name for name in selection.named if hasattr(scope, python_name(name))]
        selection.seen.update(named)
        self.names = list(dict.fromkeys([*defaults, *named]))
        self.read = _reader([python_name(name) for name in self.names])
        self.values = (_ABSENT,) * len(self.names)
        # A missing variable may appear later through the class, which `vars` would not show. None rechecks every step.
        self.attributes = selection.interned(vars(scope).keys()) if len(named) == len(selection.named) else None
        kept = set(self.names)
        return [name for name in self.recorded if name not in kept]

    def update(self, scope: Scope, entry: dict[str, Json]) -> bool:
        """Fill in the entry's `vars` and `unset`, and return whether anything changed."""
        same = self.attributes is not None and (not self.selection.defaults or scope.__dict__.keys() == self.attributes)
        unset = [] if same else self._choose_variables(scope)
        try:
            values = self.read(scope)
        except AttributeError:
            unset += self._choose_variables(scope)
            values = self.read(scope)
        recorded, changed = self.recorded, entry["vars"]
        for name, value, old in zip(self.names, values, self.values, strict=True):
            kind = value.__class__
            if kind in _SCALAR_TYPES and kind is old.__class__ and value == old:
                continue
            if kind is float:
                encoded = int(value) if value.is_integer() and -1e21 < value < 1e21 else encode_number(value)
            elif isinstance(value, (float, int, str)) or name in self.selection.named:
                encoded = encode(scope if name == "id" and isinstance(scope, Instance) else value)
            else:
                if name in recorded:
                    unset.append(name)
                continue
            last = recorded.get(name, _ABSENT)
            if encoded != last or not _identical(encoded, last):
                changed[name] = recorded[name] = encoded
        self.values = values
        if unset:
            entry["unset"] = unset
            self.recorded = {name: value for name, value in recorded.items() if name not in unset}
        return bool(changed or unset)


def _reader(attributes: list[str]) -> Callable[[Scope], tuple[Value, ...]]:
    # `attrgetter` gives no tuple for a single name, and would follow a dot, which a name set by reflection may have.
    if len(attributes) > 1 and not any("." in attribute for attribute in attributes):
        return attrgetter(*attributes)
    return lambda scope: tuple([getattr(scope, attribute) for attribute in attributes])


class Watcher:
    """Reads a World after each step, and reports what has changed since the step before.

    With `children` off, watching an object does not include the instances of its child objects.
    """

    def __init__(self, world: World, watches: Sequence[Watch], *, children: bool = True) -> None:
        self._world = world
        self._children = children
        self._watches = [self._resolve(watch) for watch in watches or [Watch(EVERY_OBJECT)]]
        self._objects = list(dict.fromkeys(watch.object for watch in self._watches if watch.object != GLOBALS))
        self._selections: dict[type[Instance], _Selection] = {}
        self._trackers: dict[int, _Tracker] = {}
        self._global_selection = self._select([GLOBALS])
        watches_globals = any(watch.object == GLOBALS for watch in self._watches)
        self._global_tracker = _Tracker(self._global_selection, Struct) if watches_globals else None

    def _resolve(self, watch: Watch) -> Watch:
        objects = self._world.program.by_name
        if watch.object in objects:
            return watch._replace(object=objects[watch.object].__asset_name__)
        # A World made in Python learns of its objects only as they are used.
        if objects and watch.object not in (EVERY_OBJECT, GLOBALS):
            raise InputError(f"the game has no object '{watch.object}' to watch.{did_you_mean(watch.object, objects)}")
        return watch

    def _select(self, objects: Sequence[str]) -> _Selection:
        return _Selection([watch for watch in self._watches if watch.object in objects])

    def _instances(self) -> Iterable[Instance]:
        roster, objects = self._world.roster, self._objects
        if EVERY_OBJECT in objects:
            return roster.active
        if len(objects) == 1 and self._children:
            return roster.members.get(objects[0], ())
        found = dict.fromkeys(instance for name in objects for instance in roster.members.get(name, ()))
        return found if self._children else [instance for instance in found if instance.__asset_name__ in objects]

    def add_changes(self, line: dict[str, Json]) -> None:
        """Add `instances`, `gone` and `globals` to a trace line. Empty ones are omitted."""
        trackers, entries, count = self._trackers, [], 0
        for instance in self._instances():
            count += 1
            tracker = trackers.get(number := instance.__id__)
            is_new = tracker is None or tracker.kind is not instance.__class__
            if tracker is None or is_new:
                tracker = trackers[number] = self._new_tracker(instance, tracker)
            entry = {"id": number, "object": instance.__asset_name__, "vars": {}}
            if tracker.update(instance, entry) or is_new:
                entries.append(Numbered(entry).with_number(instance.__gml_id__) if is_new else entry)
        if entries:
            line["instances"] = sorted(entries, key=_id_of) if len(entries) > 1 else entries
        if count != len(trackers):
            line["gone"] = sorted(trackers.keys() - {instance.__id__ for instance in self._instances()})
            for number in line["gone"]:
                del trackers[number]
        if self._global_tracker and self._global_tracker.update(self._world.globals, entry := {"vars": {}}):
            line["globals"] = entry

    def _new_tracker(self, instance: Instance, before: _Tracker | None) -> _Tracker:
        kind = type(instance)
        if (selection := self._selections.get(kind)) is None:
            names = instance.__blueprint__.names[: None if self._children else 1]
            selection = self._selections[kind] = self._select([EVERY_OBJECT, *names])
        tracker = _Tracker(selection, kind)
        # After `instance_change`, whoever reads the trace still has the instance's old variables.
        tracker.recorded = before.recorded if before else {}
        return tracker

    def probable_typos(self) -> Iterator[str]:
        """A message for each watched variable that never existed, which is probably a typo."""
        seen = {name for each in (self._global_selection, *self._selections.values()) for name in each.seen}
        for watch in self._watches:
            for name in watch.variables:
                if name not in seen:
                    scopes = [self._world.globals] if watch.object == GLOBALS else self._instances()
                    known = {*Instance.__built_in__, *(own for scope in scopes for own in own_variables(scope))}
                    yield f"watch: {watch.object} never had a variable '{name}'.{did_you_mean(name, known)}"


def _identical(new: Json, old: Json) -> bool:
    """Like `==`, except that true is not 1."""
    if type(new) is not type(old):
        return False
    return bool(new == old) and (not isinstance(new, (list, dict)) or repr(new) == repr(old))
