"""The `sequences` of a room file, and those that its layers place."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, get_args

from gmlike.assets.rooms import SequenceElement
from gmlike.assets.sequences import (
    MAX_TRACK_DEPTH,
    SEQUENCE_EVENTS,
    TRACK_TYPES,
    Key,
    KeyValue,
    Playback,
    SequenceAsset,
    Track,
)
from gmlike.errors import did_you_mean
from gmlike.formats.room_files.curves import CHANNEL
from gmlike.formats.room_files.fields import (
    COLOUR,
    FINITE,
    TEXT,
    Codec,
    Schema,
    asset_schema,
    choice,
    dict_of,
    integer,
    list_of,
    number,
    tuple_of,
)
from gmlike.formats.room_files.nodes import GML_NAME, Node

if TYPE_CHECKING:
    from gmlike.formats.room_files.names import Names
    from gmlike.formats.room_files.writing.context import WriteContext

_TABLES = "a list of tables"
_CURVE = list_of(CHANNEL.codec, _TABLES)


def _read_asset(node: Node, names: Names) -> str:
    name = node.text("an asset's name")
    # A name that is not an identifier is some asset's `exact_name`.
    if GML_NAME.fullmatch(name) and not names.is_taken(name):
        raise node.error(f"unknown asset '{name}'.{did_you_mean(name, [*names.sprites, *names.objects])}")
    return name


def _read_value(node: Node, names: Names) -> KeyValue:
    value: KeyValue
    if node.value is False:
        value = None
    elif isinstance(node.value, str):
        value = _read_asset(node, names)
    elif isinstance(node.value, list):
        value = _CURVE.read(node, names)
    elif type(node.value) in (int, float):
        value = FINITE.read(node, names)
    else:
        raise node.mismatch("a number, a curve's name, a list of a curve's channels, or false")
    return value


def _write_value(value: KeyValue, context: WriteContext) -> Any:
    if value is None or isinstance(value, str):
        return value or False
    return (_CURVE if isinstance(value, tuple) else FINITE).write(value, context)


def _read_keys(node: Node, names: Names) -> tuple[Key, ...]:
    keys = [_KEY.read(each, names) for each in node.items(_TABLES)]
    return tuple(sorted(keys, key=lambda key: key.frame))


def _read_track(node: Node, names: Names) -> Track:
    if node.path.count("tracks") > MAX_TRACK_DEPTH:
        raise node.error(f"tracks may be nested {MAX_TRACK_DEPTH} deep, and no more")
    return _TRACK.read(node, names)


def _read_events(node: Node, names: Names) -> Any:
    return dict_of(TEXT).read(node.table(SEQUENCE_EVENTS), names)


_ASSET = Codec(_read_asset)
_KEY = Schema(
    Key,
    {
        "asset": _ASSET,
        "values": list_of(Codec(_read_value, _write_value), "a list with a value for each channel"),
        "colour": COLOUR,
        "alpha": number(0, 1),
        "halign": integer(0, 255),
        "valign": integer(0, 255),
    },
)
_TRACKS = list_of(Codec(_read_track, lambda track, context: _TRACK.write(track, context)), _TABLES)
_TRACK: Schema[Track] = Schema(
    Track,
    {
        "kind": choice([kind for kind in TRACK_TYPES if kind not in ("message", "moment")]),
        "keys": Codec(_read_keys, list_of(_KEY.codec).write),
        "tracks": _TRACKS,
    },
)
SEQUENCE = asset_schema(
    SequenceAsset,
    {
        "length": number(0),
        "playback": choice(get_args(Playback)),
        "origin": tuple_of("[x, y]", FINITE, FINITE),
        "tracks": _TRACKS,
        "moments": list_of(tuple_of("[frame, function's name]", FINITE, TEXT)),
        "messages": list_of(tuple_of("[frame, text]", FINITE, TEXT)),
        "events": Codec(_read_events, dict_of(TEXT).write),
    },
)
SEQUENCE_ELEMENT = Schema(SequenceElement, {"sequence": _ASSET, "colour": COLOUR})
