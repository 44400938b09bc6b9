"""JSON to and from structs and arrays, and to and from maps and lists."""

from __future__ import annotations

import math
import re

from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.tables.structures import Map, OwnedHandle
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.data_structures.common import mark, unmarked
from gmlike.library.data_structures.lists import ds_list_add, ds_list_create
from gmlike.library.data_structures.maps import ds_map_create, ds_map_set
from gmlike.library.encodings import json_text
from gmlike.library.encodings.text import exact_number
from gmlike.library.registry import builtin
from gmlike.values import (
    Handle,
    HasVariables,
    Int64,
    Pointer,
    Reference,
    Struct,
    Value,
    identity,
    own_variables,
    python_name,
    to_text,
)
from gmlike.values.callables import is_method, is_script
from gmlike.values.python_structs import unviewed, viewed
from gmlike.values.sizes import ContainerCount
from gmlike.values.structs import playing_world
from gmlike.values.text import is_typed

_SPECIAL_REALS = {"@@nan$$": math.nan, "@@infinity$$": math.inf, "@@-infinity$$": -math.inf}


def _check_depth(depth: int) -> None:
    if depth > json_text.MAX_DEPTH:
        raise GameError(f"JSON cannot be nested over {json_text.MAX_DEPTH} deep")


def _parse(world: World, text: str) -> Value:
    # HTML5 leaves parsing to the browser, which has no legacy mode.
    windows = world.profile.windows
    return json_text.parse(text, ignore_rest=world.profile.legacy_json and windows, comments=windows)


def _reference(world: World, kind: str, label: str) -> Value:
    """The value for an "@ref kind(label)" string. A number that refers to nothing is kept; an unknown name is -1."""
    if not re.fullmatch("-?[0-9]{1,18}", label):
        if kind == "script" and (routine := world.program.functions.get(label)):
            return world.functions.of(routine)
        return (world.program.by_name if kind == "object" else world.catalog.by_name).get(label, -1.0)
    if kind in ("instance", "object", "script"):
        return float(label)
    return world.catalog.tables.get(kind, {}).get(int(label)) or Handle(kind, int(label))


def _decode_special(world: World, text: str) -> Value:
    """Decode the special strings that GameMaker writes for int64s, references, infinities and NaN."""
    if not text.startswith("@"):
        return text
    if match := re.fullmatch(r"@i64@(-?[0-9a-fA-F]{1,16})\$i64\$", text):
        return Int64(int(match[1], 16))
    if match := re.fullmatch(r"@ref ([\w ]+)\(([\w-]+)\)", text):
        return _reference(world, match[1], match[2])
    return _SPECIAL_REALS.get(text, text)


def _plain(
    caller: Scope, filter_: Value, key: Value, value: Value, enclosing: tuple[int, ...], count: ContainerCount
) -> Value:
    """A GML value as plain Python data. `enclosing` has the ids of its containers, so that a cycle becomes null."""
    if filter_ is not None:
        value = call(caller, filter_, key, value)
    if value is None or isinstance(value, (float, int, str)):
        return value
    if isinstance(value, OwnedHandle):
        structures = caller.world.structures
        value = (structures.lists if value.kind == "ds_list" else structures.maps).find(value)
    elif isinstance(value, Reference) or is_script(value):
        kind, number, name = identity(caller.world.functions.get(value) if is_script(value) else value)
        if number is not None and not is_typed(value, playing_world.get()):
            return float(number)
        return f"@ref {kind}({name if name and kind != 'instance' else number})"
    elif isinstance(value, Pointer):
        return to_text(value) if value.address else None
    if value is None or is_method(value) or id(value := unviewed(value)) in enclosing:
        return None
    inner = (*enclosing, id(value))
    _check_depth(len(inner))
    count.add()
    if isinstance(value, list):
        return [_plain(caller, filter_, float(index), item, inner, count) for index, item in enumerate(list(value))]
    if not isinstance(value := viewed(value), (HasVariables, Map)):
        raise ArgumentError(value, "something that JSON can hold")
    members = value.entries.values() if isinstance(value, Map) else own_variables(value).items()
    return {
        exact_number(name) if type(name) is float else to_text(name): _plain(caller, filter_, name, item, inner, count)
        for name, item in members
        if filter_ is not None or not is_method(item)
    }


@builtin
def json_stringify(self: Scope, val: Value, pretty_print: bool = False, filter_func: Value = None) -> str:
    """Convert structs and arrays to JSON. `filter_func(key, value)` returns what to write for each value."""
    data = _plain(self, filter_func, "", val, (), ContainerCount())
    return json_text.render(data, windows=self.world.profile.windows, pretty=pretty_print)


@builtin
def json_parse(self: Scope, json: Value, filter_func: Value = None, inhibit_string_convert: bool = False) -> Value:
    """Parse JSON into structs and arrays. `filter_func(key, value)` returns what to store for each value."""
    world = self.world

    def convert(key: Value, value: Value, depth: int) -> Value:
        if isinstance(value, list):
            _check_depth(depth)
            value = [convert(float(index), item, depth + 1) for index, item in enumerate(value)]
        elif isinstance(value, dict):
            _check_depth(depth)
            members = value if world.profile.windows else json_text.browser_order(value)
            value = Struct(world)
            for name, item in members.items():
                setattr(value, python_name(name), convert(name, item, depth + 1))
        elif isinstance(value, str) and not inhibit_string_convert:
            value = _decode_special(world, value)
        return value if filter_func is None else call(self, filter_func, key, value)

    if not isinstance(json, str):
        raise ArgumentError(json, "a string of JSON")
    try:
        data = _parse(world, json)
    except ValueError as error:
        raise GameError(f"json_parse was given invalid JSON: {error}") from None
    return convert("", data, 1)


@builtin(effect="reads")
def json_encode(world: World, map_: Value, prettify: bool = False) -> str:
    """Convert a ds_map to JSON, including the lists and maps that are marked as nested in it."""
    windows = world.profile.windows
    exists = world.structures.maps.get_lenient(map_) is not None
    data = _plain(world.globals, None, "", mark("ds_map", map_), (), ContainerCount()) if exists else {}
    return json_text.render(data, windows=windows, pretty=prettify, spaced=windows)


def _nests_within(data: Value, levels: int) -> bool:
    if not isinstance(data, (list, dict)):
        return True
    items = data.values() if isinstance(data, dict) else data
    return levels > 0 and all(_nests_within(item, levels - 1) for item in items)


def _to_ds(world: World, data: Value) -> Value:
    """Plain data as GML values, with lists and dicts as new, marked ds_lists and ds_maps."""
    if isinstance(data, list):
        list_ = ds_list_create(world)
        ds_list_add(world, list_, *[_to_ds(world, item) for item in data])
        return mark("ds_list", list_)
    if isinstance(data, dict):
        map_ = ds_map_create(world)
        for key, item in (data if world.profile.windows else json_text.browser_order(data)).items():
            ds_map_set(world, map_, key, _to_ds(world, item))
        return mark("ds_map", map_)
    if isinstance(data, bool) and not world.profile.windows:
        return float(data)
    return _decode_special(world, data) if isinstance(data, str) else data


@builtin
def json_decode(world: World, string: str) -> Value:
    """Parse JSON into a new ds_map; -1 if it is invalid. JSON that is not an object goes under the key "default"."""
    try:
        data = _parse(world, string)
    except ValueError:
        return -1.0
    if not _nests_within(data, json_text.MAX_DEPTH):
        return -1.0
    return unmarked(_to_ds(world, data if isinstance(data, dict) else {"default": data}))
