"""All of a World that two versions of a game must agree on, as the lines of a trace."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

from gmlike.assets import Asset
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.regression.encoding import MAX_DEPTH, Json, encode, encode_number
from gmlike.values import Function, Method, Reference, Scope, Struct, Value, own_variables

# These are compared as globals, under names that no variable can be given in code.
MESSAGES, DRAWING = "(debug messages)", "(drawing)"
# The rest of the read-only ones follow from these and from the others.
_COMPUTED = ("id", "image_index", "path_index")
_read_computed = attrgetter(*_COMPUTED)
_PLAIN = frozenset({float, int, bool, str, type(None)})


class Inspector:
    """Sees more than a trace records: built-in variables, arrays, structs, debug messages and drawing."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._messages: list[str] = []
        self._last: dict[int, dict[str, Json]] = {}
        self._last_globals: dict[str, Json] = {}
        # Of instances that hold nothing which could change from within.
        self._fingerprints: dict[int, tuple[Value, ...]] = {}
        world.console.output = self._messages.append

    def add_changes(self, line: dict[str, Json]) -> None:
        """Give a line its `instances`, `gone` and `globals`."""
        before, now, entries = self._last, {}, []
        for instance in self._world.roster.active:
            number, state = instance.__id__, vars(instance)
            fingerprint = (instance.image_index, *state.values(), *state)
            if number in before and self._fingerprints.get(number) == fingerprint:
                now[number] = before[number]
                continue
            values = now[number] = self._read(instance, fingerprint)
            entries.append({"id": number, "object": instance.__asset_name__, **_changes(before.get(number), values)})
        gone = sorted(before.keys() - now.keys())
        for number in gone:
            self._fingerprints.pop(number, None)
        new_globals = _variables(self._world.globals) | {MESSAGES: self._messages.copy(), DRAWING: self._drawing()}
        line |= {"instances": entries, "gone": gone, "globals": _changes(self._last_globals, new_globals)}
        self._last, self._last_globals = now, new_globals
        self._messages.clear()

    def _read(self, instance: Instance, fingerprint: tuple[Value, ...]) -> dict[str, Json]:
        state, own = vars(instance), own_variables(instance)
        values = {name: state[name] for name in state if name in Instance.__built_in__}
        values.update(zip(_COMPUTED, _read_computed(instance), strict=True), hv=instance.hv, vv=instance.vv)
        values["alarm"] = instance.__alarms__ or [-1.0] * 12
        if instance.__alarms__ or any(isinstance(value, (list, Struct)) for value in own.values()):
            self._fingerprints.pop(instance.__id__, None)
        else:
            self._fingerprints[instance.__id__] = fingerprint
        return {name: _encoded(value, {}) for name, value in (values | own).items()}

    def _drawing(self) -> Json:
        frame = self._world.part(Canvas).frame
        passes = frame.passes if frame else ()
        return [_drawn(command) for each in passes for drawn in each.drawn for command in drawn.commands]


def _changes(before: dict[str, Json] | None, now: dict[str, Json]) -> dict[str, Json]:
    if before is None:
        return {"vars": now}
    changed = {name: value for name, value in now.items() if name not in before or before[name] != value}
    return {"vars": changed, "unset": [name for name in before if name not in now]}


def _variables(scope: Scope, encoded: Callable[[Value], Json] | None = None) -> dict[str, Json]:
    return {name: encoded(value) if encoded else _encoded(value, {}) for name, value in own_variables(scope).items()}


def _encoded(value: Value, seen: dict[int, int], depth: int = 0) -> Json:
    """Like `encode`, but what one variable reaches twice is spelled out once, so a web of structs stays small."""
    if type(value) is float:
        return encode_number(value)
    if type(value) in _PLAIN:
        return value
    if isinstance(value, (Method, Function)):
        # Python has other names for some functions. What one does shows when it is called.
        return {"function": "method" if isinstance(value, Method) else "script"}
    if isinstance(value, Reference) or not isinstance(value, (list, Struct)):
        return encode(value)
    if id(value) in seen or depth >= MAX_DEPTH // 2:
        return {"again": seen.get(id(value))}
    seen[id(value)] = len(seen)
    if isinstance(value, list):
        return [_encoded(item, seen, depth + 1) for item in value]
    return {"struct": _variables(value, lambda member: _encoded(member, seen, depth + 1))}


def _drawn(part: Value) -> Json:
    if isinstance(part, float):
        return encode_number(part)
    if isinstance(part, (int, str)):
        return part
    if isinstance(part, tuple):
        return [type(part).__name__, *map(_drawn, part)]
    return part.name if isinstance(part, Asset) else type(part).__name__
