"""Sequences, with their tracks and keys."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, get_args

from gmlike.assets.sequences import MAX_TRACK_DEPTH, SEQUENCE_EVENTS, Key, KeyValue, Playback, SequenceAsset, Track
from gmlike.formats.projects.common import OPAQUE_WHITE, colour_and_alpha
from gmlike.formats.projects.yy.media import read_curve
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resource, Resources

# By a track's type: its kind, and the type of the asset that its keys name.
_TRACKS = {
    "GMGraphicTrack": ("graphic", "GMSprite"),
    "GMInstanceTrack": ("instance", "GMObject"),
    "GMAudioTrack": ("audio", "GMSound"),
    "GMSequenceTrack": ("sequence", "GMSequence"),
    "GMTextTrack": ("text", "GMFont"),
    "GMParticleTrack": ("particlesystem", "GMParticleSystem"),
    "GMGroupTrack": ("group", ""),
    "GMClipMaskTrack": ("clipmask", ""),
    "GMClipMask_Mask": ("clipmask_mask", ""),
    "GMClipMask_Subject": ("clipmask_subject", ""),
    "GMRealTrack": ("real", ""),
    "GMColourTrack": ("colour", ""),
    "GMAudioEffectTrack": ("audioeffect", ""),
}
_SKIPPED = {"clipmask": "clipping mask", "audioeffect": "audio effect"}
# By "builtinName", which decides what a parameter track sets, whatever the editor calls it.
_PARAMETERS = {
    5: "gain", 6: "pitch", 7: "falloff", 8: "rotation", 9: "blend_add", 10: "blend_multiply", 14: "position",
    15: "scale", 16: "origin", 17: "image_speed", 18: "image_index", 20: "frameSize", 21: "characterSpacing",
    22: "lineSpacing", 23: "paragraphSpacing",
}  # fmt: skip
# No parameter that gmlike reads has more.
_CHANNELS = 4


def read_sequence(resources: Resources, resource: Resource) -> SequenceAsset:
    """A sequence. One whose file is missing has only its name."""
    record = resource.record
    if not record.data:
        return SequenceAsset(**resource.base_fields)
    modes = get_args(Playback)
    if not 0 <= (mode := record.integer("playback")) < len(modes):
        raise record.damaged(f"the sequence plays in mode {mode}, which gmlike does not know")
    functions = record.record("eventToFunction")
    events = {event: functions.text(str(number)) for number, event in enumerate(SEQUENCE_EVENTS)}
    return SequenceAsset(
        **resource.base_fields,
        length=max(record.number("length"), 0.0),
        playback=modes[mode],
        speed=record.number("playbackSpeed", default=60),
        per_step=bool(record.integer("playbackSpeedType")),
        volume=record.number("volume", default=1),
        origin=(record.number("xorigin"), record.number("yorigin")),
        tracks=tuple(_tracks(resources, record, 0)),
        moments=tuple((frame, name.strip()) for frame, name in _cues(record.record("moments")) if name.strip()),
        messages=tuple(_cues(record.record("events"))),
        events={event: name for event, name in events.items() if name},
    )


def _keyframes(store: Record) -> list[Record]:
    return sorted(store.records("Keyframes"), key=lambda key: key.number("Key"))


def _cues(store: Record) -> Iterator[tuple[float, str]]:
    for key in _keyframes(store):
        yield from ((key.number("Key"), text) for text in key.record("Channels").record("0").strings("Events"))


def _tracks(resources: Resources, parent: Record, depth: int) -> Iterator[Track]:
    for record in parent.records("tracks"):
        if depth >= MAX_TRACK_DEPTH:
            raise record.damaged(f"its tracks are nested more than {MAX_TRACK_DEPTH} deep")
        if record.kind not in _TRACKS:
            problem = f"the track {record.name} is of the kind {record.kind!r}, which gmlike does not play"
            resources.files.notice(record.place, problem)
            continue
        kind, asset_type = _TRACKS[record.kind]
        if kind in _SKIPPED:
            resources.files.notice(record.place, f"the {_SKIPPED[kind]} {record.name} is skipped")
        modifiers = [each.kind for each in record.records("modifiers")]
        keys = [] if kind == "audioeffect" else _keyframes(record.record("keyframes"))
        yield Track(
            kind=kind,
            name=_PARAMETERS.get(record.integer("builtinName"), record.name),
            keys=tuple(_key(resources, key, kind, asset_type) for key in keys),
            tracks=tuple(_tracks(resources, record, depth + 1)),
            visible="InvisibleModifier" not in modifiers,
            enabled=not any(each.startswith("Disable") for each in modifiers),
            interpolate=bool(record.integer("interpolation", default=1)),
            initial=record.flag("isCreationTrack"),
            children_ignore_origin=bool(record.integer("traits") & 1),
        )


def _key(resources: Resources, record: Record, kind: str, asset_type: str) -> Key:
    channels = record.record("Channels")
    first = channels.record("0")
    own: dict[str, Any] = {}
    if asset_type and (asset := resources.resolve(asset_type, first, "Id")):
        own["asset"] = asset.name
    if kind == "real":
        count = max((number + 1 for number in range(_CHANNELS) if str(number) in channels), default=0)
        own["values"] = tuple(_value(resources, channels.record(str(number))) for number in range(count))
    elif kind == "colour":
        own["colour"], own["alpha"] = colour_and_alpha(first.integer("Colour", default=OPAQUE_WHITE))
        own["values"] = () if (curve := _curve(resources, first)) is None else (curve,)
    elif kind == "audio":
        own["loop"] = first.integer("Mode") == 1
    elif kind == "text":
        own["valign"], own["halign"] = divmod(first.integer("Alignment") & 0xFFFF, 256)
        own["text"], own["wrap"] = first.text("Text"), first.flag("Wrap")
    return Key(
        frame=record.number("Key"),
        length=record.number("Length", default=1),
        stretch=record.flag("Stretch"),
        disabled=record.flag("Disabled"),
        **own,
    )


def _value(resources: Resources, channel: Record) -> KeyValue:
    if not channel.data:
        return None
    return channel.number("RealValue") if (curve := _curve(resources, channel)) is None else curve


def _curve(resources: Resources, channel: Record) -> KeyValue:
    if "EmbeddedAnimCurve" in channel:
        return read_curve(Resource("", "", "", channel.record("EmbeddedAnimCurve"))).channels
    return curve.name if (curve := resources.resolve("GMAnimCurve", channel, "AnimCurveId")) else None
