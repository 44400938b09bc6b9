"""Which variables a trace records, and which of them changed in a step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter, is_
from typing import NamedTuple

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import InputError, did_you_mean
from gmlike.regression.encoding import Json, encode
from gmlike.values import Scope, Value, own_variables, python_name

EVERY_OBJECT = "all"
GLOBALS = "global"
_MOTION = ("x", "y", "hspeed", "vspeed", "hv", "vv")
_read_motion = attrgetter(*_MOTION)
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


@dataclass
class _Selection:
    """What to record of one object's instances."""

    usual: bool = False
    # GML name to attribute.
    named: dict[str, str] = field(default_factory=dict)

    def read(self, scope: Scope) -> dict[str, Json]:
        values: dict[str, Value] = {}
        if self.usual:
            if isinstance(scope, Instance):
                values.update(zip(_MOTION, _read_motion(scope), strict=True))
            values.update((n, v) for n, v in own_variables(scope).items() if isinstance(v, (float, int, str)))
        for name, attribute in self.named.items():
            if (value := getattr(scope, attribute, _ABSENT)) is not _ABSENT:
                values[name] = scope if name == "id" and isinstance(scope, Instance) else value
        return {name: encode(value) for name, value in values.items()}


class Watcher:
    """Looks at a World after each step, and reports what differs from the last look."""

    def __init__(self, world: World, watches: Sequence[Watch]) -> None:
        self._world = world
        self._watches = [self._resolve(watch) for watch in watches or [Watch(EVERY_OBJECT)]]
        self._objects = list(dict.fromkeys(watch.object for watch in self._watches if watch.object != GLOBALS))
        self._selections: dict[type[Instance], _Selection] = {}
        self._global_selection = self._select([GLOBALS])
        self._recorded: dict[int, dict[str, Json]] = {}
        self._recorded_globals: dict[str, Json] = {}
        self._fingerprints: dict[int, tuple[object, ...]] = {}
        self._names_seen: set[str] = set()

    def _resolve(self, watch: Watch) -> Watch:
        objects = self._world.program.by_name
        if watch.object in objects:
            return watch._replace(object=objects[watch.object].__asset_name__)
        if watch.object not in (EVERY_OBJECT, GLOBALS):
            raise InputError(f"--watch: the game has no object '{watch.object}'.{did_you_mean(watch.object, objects)}")
        return watch

    def _select(self, objects: Sequence[str]) -> _Selection:
        watches = [watch for watch in self._watches if watch.object in objects]
        named = {name: python_name(name) for watch in watches for name in watch.variables}
        return _Selection(any(not watch.variables for watch in watches), named)

    def _instances(self) -> Iterable[Instance]:
        roster = self._world.roster
        if EVERY_OBJECT in self._objects:
            return roster.active
        by_id = {instance.__id__: instance for name in self._objects for instance in roster.members.get(name, ())}
        return [by_id[number] for number in sorted(by_id)]

    def changes(self) -> dict[str, Json]:
        """The `instances`, `gone` and `globals` of a trace's line; those with nothing to say are left out."""
        before, now = self._recorded, {}
        entries = []
        for instance in self._instances():
            number = instance.__id__
            old = before.get(number)
            values = now[number] = self._read(instance, old)
            if values is not old and ((difference := self._difference(old or {}, values)) or old is None):
                entries.append({"id": number, "object": instance.__asset_name__, "vars": {}, **difference})
        gone = sorted(before.keys() - now.keys())
        for number in gone:
            self._fingerprints.pop(number, None)
        new_globals = self._global_selection.read(self._world.globals)
        changed_globals = self._difference(self._recorded_globals, new_globals)
        self._recorded, self._recorded_globals = now, new_globals
        parts = {"instances": sorted(entries, key=lambda entry: entry["id"]), "gone": gone, "globals": changed_globals}
        return {key: part for key, part in parts.items() if part}

    def _read(self, instance: Instance, old: dict[str, Json] | None) -> dict[str, Json]:
        cls = type(instance)
        if (selection := self._selections.get(cls)) is None:
            selection = self._selections[cls] = self._select([EVERY_OBJECT, *instance.__blueprint__.names])
        if not selection.named:
            # Most instances are walls, which hold the very same objects step after step.
            state = vars(instance)
            new = (len(state), *_read_motion(instance), *state, *state.values())
            last, self._fingerprints[instance.__id__] = self._fingerprints.get(instance.__id__, (None,)), new
            if old is not None and all(map(is_, new, last)):
                return old
        return selection.read(instance)

    def _difference(self, old: dict[str, Json], new: dict[str, Json]) -> dict[str, Json]:
        changed = {name: value for name, value in new.items() if not _identical(value, old.get(name, _ABSENT))}
        self._names_seen.update(changed)
        parts = {"vars": changed, "unset": [name for name in old if name not in new]}
        return {key: part for key, part in parts.items() if part}

    def unseen(self) -> Iterator[str]:
        """A sentence for each watched variable that nothing ever had, which is likely a slip in its name."""
        for watch in self._watches:
            for name in watch.variables:
                if name not in self._names_seen:
                    scopes = [self._world.globals] if watch.object == GLOBALS else self._instances()
                    known = {*Instance.__built_in__, *(own for scope in scopes for own in own_variables(scope))}
                    yield f"--watch: {watch.object} never had a variable '{name}'.{did_you_mean(name, known)}"


def _identical(new: Json, old: Json) -> bool:
    """Like `==`, except that true is not 1."""
    if type(new) is not type(old):
        return False
    return bool(new == old) and (not isinstance(new, (list, dict)) or repr(new) == repr(old))
