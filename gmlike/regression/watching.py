"""Which variables a trace records, and which of them changed in a step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter, is_, itemgetter
from typing import NamedTuple

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import InputError, did_you_mean
from gmlike.regression.encoding import Json, encode
from gmlike.values import Scope, Value, gml_name, own_variables, python_name

EVERY_OBJECT = "all"
GLOBALS = "global"
_MOTION = ("x", "y", "hspeed", "vspeed", "hv", "vv")
_read_motion = attrgetter(*_MOTION)
_id_of = itemgetter("id")
_PLAIN = frozenset({float, int, bool, str})
_ABSENT = object()


class Watch(NamedTuple):
    """An object and variables of it, by GML name. With none, it stands for the usual ones."""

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
        self.usual = any(not watch.variables for watch in watches)
        # GML name to attribute.
        self.named = {name: python_name(name) for watch in watches for name in watch.variables}
        # Attribute to GML name, or to None for one that is not the game's own variable.
        self._own_names: dict[str, str | None] = {}

    def read(self, scope: Scope) -> dict[str, Value]:
        values: dict[str, Value] = {}
        if self.usual:
            if isinstance(scope, Instance):
                values.update(zip(_MOTION, _read_motion(scope), strict=True))
            state, names = vars(scope), self._own_names
            if not state.keys() <= names.keys():
                own = own_variables(scope)
                names.update({key: name if (name := gml_name(key)) in own else None for key in state})
            for key, value in state.items():
                if (name := names[key]) and isinstance(value, (float, int, str)):
                    values[name] = value
        for name, attribute in self.named.items():
            if (value := getattr(scope, attribute, _ABSENT)) is not _ABSENT:
                values[name] = scope if name == "id" and isinstance(scope, Instance) else value
        return values


def read_variable(scope: Scope, name: str) -> dict[str, Json]:
    """One variable by its name, as a trace would hold it; empty if the scope lacks it."""
    return {key: encode(value) for key, value in _Selection([Watch("", (name,))]).read(scope).items()}


class _Look:
    """What was last seen of one instance, or of the globals."""

    __slots__ = ("fingerprint", "kind", "recorded", "values")

    def __init__(self) -> None:
        self.kind: type | None = None
        self.fingerprint: tuple[object, ...] = (None,)
        self.values: dict[str, Value] = {}
        self.recorded: dict[str, Json] = {}

    def update(self, values: dict[str, Value]) -> dict[str, Json]:
        """Take in the present values, and return an entry's `vars` and `unset`, if it has any."""
        before, recorded, changed = self.values, self.recorded, {}
        for name, value in values.items():
            old = before.get(name, _ABSENT)
            kind = value.__class__
            if kind is old.__class__ and kind in _PLAIN and value == old:
                continue
            encoded = int(value) if kind is float and value.is_integer() and -1e21 < value < 1e21 else encode(value)
            last = recorded.get(name, _ABSENT)
            if encoded != last or not _identical(encoded, last):
                changed[name] = recorded[name] = encoded
        self.values = values
        parts: dict[str, Json] = {"vars": changed} if changed else {}
        if len(recorded) > len(values):
            parts["unset"] = [name for name in recorded if name not in values]
            self.recorded = {name: recorded[name] for name in values}
        return parts


class Watcher:
    """Looks at a World after each step, and reports what differs from the last look.

    With `children` off, an object stands for its own instances only.
    """

    def __init__(self, world: World, watches: Sequence[Watch], *, children: bool = True) -> None:
        self._world = world
        self._children = children
        self._watches = [self._resolve(watch) for watch in watches or [Watch(EVERY_OBJECT)]]
        self._objects = list(dict.fromkeys(watch.object for watch in self._watches if watch.object != GLOBALS))
        self._selections: dict[type[Instance], _Selection] = {}
        self._global_selection = self._select([GLOBALS])
        self._looks: dict[int, _Look] = {}
        self._global_look = _Look() if any(watch.object == GLOBALS for watch in self._watches) else None
        self._names_seen: set[str] = set()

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
        """Give a trace's line its `instances`, `gone` and `globals`; those with nothing to say are left out."""
        before, now, entries = self._looks, {}, []
        for instance in self._instances():
            number, kind = instance.__id__, type(instance)
            look = now[number] = before.get(number) or _Look()
            if (selection := self._selections.get(kind)) is None:
                names = instance.__blueprint__.names[: None if self._children else 1]
                selection = self._selections[kind] = self._select([EVERY_OBJECT, *names])
            if not selection.named and kind is look.kind and _is_untouched(instance, look):
                continue
            parts = look.update(selection.read(instance))
            if parts or kind is not look.kind:
                look.kind = kind
                entries.append({"id": number, "object": instance.__asset_name__, "vars": {}, **parts})
                self._names_seen.update(parts.get("vars", ()))
        self._looks = now
        if entries:
            line["instances"] = sorted(entries, key=_id_of) if len(entries) > 1 else entries
        if before.keys() != now.keys() and (gone := sorted(before.keys() - now.keys())):
            line["gone"] = gone
        if self._global_look and (parts := self._global_look.update(self._global_selection.read(self._world.globals))):
            line["globals"] = parts
            self._names_seen.update(parts.get("vars", ()))

    def unseen(self) -> Iterator[str]:
        """A sentence for each watched variable that nothing ever had, which is likely a slip in its name."""
        for watch in self._watches:
            for name in watch.variables:
                if name not in self._names_seen:
                    scopes = [self._world.globals] if watch.object == GLOBALS else self._instances()
                    known = {*Instance.__built_in__, *(own for scope in scopes for own in own_variables(scope))}
                    yield f"--watch: {watch.object} never had a variable '{name}'.{did_you_mean(name, known)}"


def _is_untouched(instance: Instance, look: _Look) -> bool:
    """Most instances are walls, which hold the very same objects step after step."""
    state = vars(instance)
    last, look.fingerprint = look.fingerprint, (len(state), *state.values(), *state)
    return all(map(is_, look.fingerprint, last))


def _identical(new: Json, old: Json) -> bool:
    """Like `==`, except that true is not 1."""
    if type(new) is not type(old):
        return False
    return bool(new == old) and (not isinstance(new, (list, dict)) or repr(new) == repr(old))
