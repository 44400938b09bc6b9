"""Recording, as trace lines, all the state of a World that a game and its port must agree on."""

from __future__ import annotations

from itertools import compress, count
from operator import attrgetter, is_not

from gmlike.assets import Asset
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Command
from gmlike.engine.events.alarms import SLOTS
from gmlike.engine.world import World
from gmlike.regression.encoding import MAX_DEPTH, Json, encode, encode_number
from gmlike.values import Function, Method, Reference, Struct, Value, gml_name, own_variables

# These are compared as globals, under names that no variable can be given in code.
MESSAGES, DRAWING = "(debug messages)", "(drawing)"
# Built-in variables that are computed on each read. The other computed ones follow from what is compared.
_COMPUTED = ("id", "image_index", "path_index", "hv", "vv")
_read_computed = attrgetter(*_COMPUTED)
_PLAIN = frozenset({float, int, bool, str, type(None)})
_NO_ALARMS = (-1.0,) * SLOTS
_ABSENT = object()


class _LastSeen:
    """What was last seen of one instance, or of the globals."""

    def __init__(self) -> None:
        self._attributes: tuple[str, ...] = ()
        self._values: tuple[Value, ...] = ()
        # The indices of arrays and structs, which can change while remaining the same object.
        self._containers: set[int] = set()
        self._encoded: dict[str, Json] = {}

    def update(self, attributes: tuple[str, ...], values: tuple[Value, ...]) -> dict[str, Json]:
        """Record the current values, and return the changes as a trace entry's `vars` and `unset`."""
        encoded, changed = self._encoded, {}
        unset: list[str] = []
        if attributes == self._attributes:
            candidates = self._containers.union(compress(count(), map(is_not, values, self._values)))
        else:
            candidates, self._containers = set(range(len(values))), set()
            unset = sorted(encoded.keys() - set(map(gml_name, attributes)))
            for gone in unset:
                del encoded[gone]
        for place in sorted(candidates):
            if (name := gml_name(attributes[place])) is None:
                continue
            if isinstance(value := values[place], (list, Struct)):
                self._containers.add(place)
            if (new := _encoded(value, {})) != encoded.get(name, _ABSENT):
                changed[name] = encoded[name] = new
        self._attributes, self._values = attributes, values
        return {"vars": changed, "unset": unset}


class Inspector:
    """Sees more than a trace records: built-in variables, arrays, structs, debug messages and drawing."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._messages: list[str] = []
        self._last_seen: dict[int, _LastSeen] = {}
        self._globals = _LastSeen()
        self._commands: list[Command] | None = None
        world.console.output = self._messages.append

    def add_changes(self, line: dict[str, Json]) -> None:
        """Give a line its `instances`, `gone` and `globals`."""
        before, now, entries = self._last_seen, {}, []
        for instance in self._world.roster.active:
            last_seen = now[instance.__id__] = before.get(instance.__id__) or _LastSeen()
            state = vars(instance)
            computed = (*_read_computed(instance), instance.__alarms__ or _NO_ALARMS)
            changes = last_seen.update((*state, *_COMPUTED, "alarm"), (*state.values(), *computed))
            if changes["vars"] or changes["unset"]:
                entries.append({"id": instance.__id__, "object": instance.__asset_name__, **changes})
        self._last_seen = now
        state = vars(self._world.globals)
        changes = self._globals.update((*state, MESSAGES), (*state.values(), self._messages))
        self._messages.clear()
        frame = self._world.part(Canvas).frame
        commands = [c for each in (frame.passes if frame else ()) for drawn in each.drawn for c in drawn.commands]
        if commands != self._commands:
            self._commands, changes["vars"][DRAWING] = commands, [_encode_command(command) for command in commands]
        line |= {"instances": entries, "gone": sorted(before.keys() - now.keys()), "globals": changes}


def _encoded(value: Value, seen: dict[int, int], depth: int = 0) -> Json:
    """Like `encode`, but an array or a struct that is reached twice is written once, which keeps graphs small."""
    if type(value) is float:
        return encode_number(value)
    if type(value) in _PLAIN:
        return value
    if isinstance(value, (Method, Function)):
        # A port renames some functions, so names are not compared. A wrong function shows when it is called.
        return {"function": "method" if isinstance(value, Method) else "script"}
    if isinstance(value, Reference) or not isinstance(value, (list, Struct)):
        return encode(value)
    if id(value) in seen or depth >= MAX_DEPTH // 2:
        return {"again": seen.get(id(value))}
    seen[id(value)] = len(seen)
    if isinstance(value, list):
        return [_encoded(item, seen, depth + 1) for item in value]
    return {"struct": {name: _encoded(member, seen, depth + 1) for name, member in own_variables(value).items()}}


def _encode_command(part: Value) -> Json:
    if isinstance(part, float):
        return encode_number(part)
    if isinstance(part, (int, str)):
        return part
    if isinstance(part, tuple):
        return [type(part).__name__, *map(_encode_command, part)]
    return part.name if isinstance(part, Asset) else type(part).__name__
