"""Which variables of one instance, or of the globals, changed in a step."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Set
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any

from gmlike.engine.instance import DEFAULTS, Instance
from gmlike.engine.tables.program import Scope
from gmlike.engine.variables import NO_SPRITE
from gmlike.regression.contents import Contents, encode_plain, has_contents, is_function, is_own_method
from gmlike.regression.detail import DRAWING, INSTANCE_DEFAULTS, Detail
from gmlike.regression.encoding import Json, encode, encode_number
from gmlike.values import Function, Reference, Value, own_variables, python_name

_MOTION = ("x", "y", "hspeed", "vspeed", "hv", "vv")
_FULL = (*_MOTION, *(name for name in INSTANCE_DEFAULTS if name != DRAWING))
_BUILT_IN = {Detail.BASIC: _MOTION, Detail.FULL: _FULL, Detail.EXACT: (*_FULL, *DEFAULTS, "id")}
_SCALAR_TYPES = frozenset({float, int, bool, str})
# Stands for a value that is not recorded.
ABSENT = object()


class Selection:
    """What to record of one object's instances, or of the globals: the `named` variables, and perhaps the defaults."""

    def __init__(self, named: Iterable[str], defaults: bool, detail: Detail, contents: Contents) -> None:
        self.named, self.defaults, self.detail = dict.fromkeys(named), defaults, detail
        self.is_full = defaults and detail > Detail.BASIC
        self._contents = contents
        # The named variables that have been found on at least one scope.
        self.seen: set[str] = set()
        self._layout: _Layout | None = None

    def layout_of(self, scope: Scope) -> _Layout:
        """The variables to read from a scope. The last answer is reused, so thousands of walls share one."""
        layout = self._layout
        if layout is None or self.named or layout.keys != tuple(vars(scope)):
            layout = self._layout = _Layout(self, scope)
        return layout

    def encode(self, scope: Scope, name: str, value: Value) -> Json:
        """A variable's value as the trace holds it; ABSENT if it is of a kind that is not recorded."""
        is_instance = isinstance(scope, Instance)
        if name in self.named:
            return encode(scope if name == "id" and is_instance else value)
        if isinstance(value, str):
            return value
        if not self.is_full:
            return encode(value) if isinstance(value, (float, int)) else ABSENT
        if name == "alarm" and is_instance:
            return INSTANCE_DEFAULTS[name] if value is None else [*map(encode_plain, value)]
        if has_contents(value):
            return self._contents.read(value)
        is_data = value is None or (isinstance(value, (float, int, Reference)) and not is_function(value))
        # A script function is a global of its own name. That is code, and a port may keep it to itself.
        is_code = is_own_method(value, scope) or (
            isinstance(value, Function) and value.name == name and scope is scope.world.globals
        )
        return encode_plain(value) if is_data or (self.detail == Detail.EXACT and not is_code) else ABSENT

    def read(self, scope: Scope, name: str) -> Json:
        """One variable as the trace would hold it now."""
        self._contents.expire()
        if (value := getattr(scope, _attribute(self, scope, name), ABSENT)) is ABSENT:
            return ABSENT
        if name == "image_index" and self.rounds_frame(scope):
            value = _frame_shown(scope)
        return self.encode(scope, name, value)

    def rounds_frame(self, scope: Scope) -> bool:
        """Whether the `image_index` of a running animation is recorded without its fraction."""
        is_default = self.defaults and "image_index" not in self.named
        return is_default and self.detail == Detail.FULL and isinstance(scope, Instance)


def _frame_shown(instance: Any) -> float:
    """`image_index`, without the part that changes in every step. With no sprite, that is all of it."""
    index: float = instance.__playhead__.index
    if not instance.image_speed or not math.isfinite(index):
        return index
    return 0.0 if instance.sprite_index == NO_SPRITE else index // 1


def _attribute(selection: Selection, scope: Scope, name: str) -> str:
    # Reading `alarm` would give the instance a list of alarms.
    is_alarm = name == "alarm" and name not in selection.named and isinstance(scope, Instance)
    return "__alarms__" if is_alarm else python_name(name)


class _Layout:
    """The variables to read from scopes that have the same attributes."""

    def __init__(self, selection: Selection, scope: Scope) -> None:
        built_in = _BUILT_IN[selection.detail] if selection.defaults and isinstance(scope, Instance) else ()
        own = own_variables(scope) if selection.defaults else {}
        named = [name for name in selection.named if hasattr(scope, python_name(name))]
        selection.seen.update(named)
        self.names = list(dict.fromkeys([*built_in, *own, *named]))
        self.rounds_frame = selection.rounds_frame(scope)
        self.kept = frozenset(self.names)
        if self.rounds_frame:
            self.names.remove("image_index")
        attributes = [_attribute(selection, scope, name) for name in self.names]
        self.read: Callable[[Scope], tuple[Value, ...]]
        # `attrgetter` gives no tuple for a single name, and would follow a dot, which reflection may put in a name.
        if len(attributes) > 1 and not any("." in attribute for attribute in attributes):
            self.read = attrgetter(*attributes)
        else:
            self.read = lambda scope: tuple([getattr(scope, attribute) for attribute in attributes])
        self.keys = tuple(vars(scope))
        # A missing variable may appear later through the class, which `vars` would not show. None rechecks every step.
        self.attributes: Set[str] | None = frozenset(self.keys) if len(named) == len(selection.named) else None
        # Whether all that is read follows from the instance's dictionary, which a named variable may not.
        self.may_idle = self.rounds_frame and not selection.named


class Tracker:
    """The last recorded values of one instance, or of the globals."""

    __slots__ = ("_layout", "_live", "_refers", "_state", "_values", "drawn", "kind", "recorded", "selection")

    def __init__(self, selection: Selection, kind: type, recorded: dict[str, Json]) -> None:
        self.selection, self.kind, self.recorded = selection, kind, recorded
        # The calls behind the recorded drawing, and the look of the instance then.
        self.drawn: object = None
        self._layout: _Layout | None = None
        self._values: tuple[Value, ...] = ()
        # The indices of the values that can change while they remain the same objects.
        self._live: set[int] = set()
        # Whether a variable has held an instance.
        self._refers = False
        # A copy of the instance's dictionary, if nothing that is recorded can change without it.
        self._state: dict[str, Value] | None = None

    def is_idle(self, instance: Instance) -> bool:
        """A quick test that nothing has changed, as for a wall. It may say no when nothing has."""
        try:
            if self._state is None or self._state != instance.__dict__:
                return False
        except Exception:
            # Some Python object has an `==` of its own.
            return False
        frame = self.recorded["image_index"]
        return bool(instance.__playhead__.index == frame or _frame_shown(instance) == frame)

    def _choose_variables(self, scope: Scope) -> tuple[_Layout, list[str]]:
        """Work out which variables to read now, and which of the recorded ones the scope no longer has."""
        layout = self._layout = self.selection.layout_of(scope)
        self._values, self._live = (ABSENT,) * len(layout.names), set()
        kept, is_full = layout.kept, self.selection.is_full
        return layout, [name for name in self.recorded if name not in kept and not (is_full and name.startswith("@"))]

    def update(self, scope: Scope, changed: dict[str, Json]) -> list[str]:
        """Put the values that changed in `changed`, and return the variables that are no longer recorded."""
        selection, layout, unset = self.selection, self._layout, list[str]()
        if not layout or not layout.attributes or (selection.defaults and scope.__dict__.keys() != layout.attributes):
            layout, unset = self._choose_variables(scope)
        try:
            values = layout.read(scope)
        except AttributeError:
            layout, unset = self._choose_variables(scope)
            values = layout.read(scope)
        recorded, names, before, live = self.recorded, layout.names, self._values, self._live
        indices: Iterable[int] = compress(count(), map(is_not, values, before))
        for index in sorted(live.union(indices)) if live else indices:
            value, old, name = values[index], before[index], names[index]
            kind = value.__class__
            if kind in _SCALAR_TYPES and kind is old.__class__ and value == old:
                continue
            if kind is float:
                encoded = int(value) if value.is_integer() and -1e21 < value < 1e21 else encode_number(value)
            else:
                encoded = selection.encode(scope, name, value)
                if kind not in _SCALAR_TYPES and (name in selection.named or has_contents(value)):
                    live.add(index)
                self._refers |= isinstance(value, Instance)
            last = recorded.get(name, ABSENT)
            if encoded is last:
                continue
            if encoded is ABSENT:
                unset.append(name)
            elif encoded != last or not _identical(encoded, last, name in selection.named):
                changed[name] = recorded[name] = encoded
            else:
                recorded[name] = encoded
        self._values = values
        if layout.rounds_frame and (frame := _frame_shown(scope)) != recorded.get("image_index"):
            self.note("image_index", encode_number(frame), changed)
        for name in unset:
            del recorded[name]
        state = scope.__dict__
        may_idle = layout.may_idle and not live and state.get("__path__") is None
        # An instance equals the one that takes its id when its room starts again, so `==` would miss that change.
        self._state = state.copy() if may_idle and not self._refers else None
        return unset

    def note(self, name: str, encoded: Json, changed: dict[str, Json]) -> None:
        """Record something that is not a variable."""
        if encoded != self.recorded.get(name, ABSENT):
            changed[name] = self.recorded[name] = encoded


def _identical(new: Json, old: Json, deeply: bool) -> bool:
    """Whether two equal values are written alike, as true and 1 are not."""
    return type(new) is type(old) and (not deeply or not isinstance(new, (list, dict)) or repr(new) == repr(old))
