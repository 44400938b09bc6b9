"""Sprites and tile sets."""

from __future__ import annotations

from collections.abc import Sequence

from gmlike.assets import NineSlice, Sprite, TileSet
from gmlike.formats.projects.common import bbox_fields, frame_image, image_type, mask_kind
from gmlike.formats.projects.files import ProjectFiles
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resource, Resources

_PER_SECOND = 0


def read_sprite(files: ProjectFiles, resource: Resource) -> Sprite:
    """A sprite. Its images are located but not decoded."""
    record = resource.record
    # Since 2.3 a sprite's origin and animation speed are stored in a nested sequence.
    playback = record.record("sequence") if "sequence" in record else record
    mask = mask_kind(record.integer("collisionKind", "colkind", default=1), record.flag("sepmasks"), record.place)
    frames = [frame.name or frame.text("id") for frame in record.records("frames")]
    type_ = image_type(files, record.integer("type"), mask, record.place)
    speed = playback.number("playbackSpeed", default=1)
    per_second = "playbackSpeed" in playback and playback.integer("playbackSpeedType") == _PER_SECOND
    return Sprite(
        **resource.base_fields,
        width=record.size("width", default=None),
        height=record.size("height", default=None),
        origin=(playback.number("xorigin", "xorig"), playback.number("yorigin", "yorig")),
        **bbox_fields(record, record.integer("bboxMode", "bboxmode")),
        mask=mask,
        tolerance=record.integer("collisionTolerance", "coltolerance"),
        frames=len(frames),
        fps=speed if per_second else None,
        frames_per_step=1 if per_second else speed,
        images=tuple(frame_image(files, mask, type_, resource.folder, f"{frame}.png") for frame in frames),
        image_type=type_,
        nine_slice=_nine_slice(record.record("nineSlice")),
        frame_lengths=_frame_lengths(playback, len(frames)),
        messages=_messages(playback),
    )


def _nine_slice(record: Record) -> NineSlice | None:
    if not record.flag("enabled"):
        return None
    return NineSlice(
        left=record.integer("left"),
        top=record.integer("top"),
        right=record.integer("right"),
        bottom=record.integer("bottom"),
        tile_modes=(*record.integers("tileMode"), 0, 0, 0, 0, 0)[:5],
    )


def _frame_lengths(sequence: Record, frames: int) -> tuple[float, ...]:
    keys = [key for track in sequence.records("tracks")[:1] for key in track.record("keyframes").records("Keyframes")]
    lengths = tuple(key.number("Length", default=1) for key in sorted(keys, key=lambda key: key.number("Key")))
    return lengths if len(lengths) == frames and set(lengths) != {1} and min(lengths, default=0) > 0 else ()


def _messages(sequence: Record) -> tuple[tuple[float, str], ...]:
    return tuple(
        (key.number("Key"), message)
        for key in sequence.record("events").records("Keyframes")
        for message in key.record("Channels").record("0").strings("Events")
    )


def resolve_sprite(resources: Resources, sprites: Sequence[Sprite], record: Record, *keys: str) -> Sprite | None:
    """The sprite that a record refers to."""
    found = resources.resolve("GMSprite", record, *keys)
    return sprites[found.index] if found else None


def read_tileset(resources: Resources, sprites: Sequence[Sprite], resource: Resource) -> TileSet:
    """A tile set."""
    record = resource.record
    sprite = resolve_sprite(resources, sprites, record, "spriteId")
    width = record.size("tileWidth", "tilewidth", default=None)
    height = record.size("tileHeight", "tileheight", default=None)
    if not width or not height:
        raise record.damaged(f"its tiles measure {width} x {height}")
    left, gap = record.integer("tilexoff"), record.size("tilehsep")
    return TileSet(
        **resource.base_fields,
        tile_width=width,
        tile_height=height,
        sprite=sprite,
        sprite_is_exported=not record.flag("spriteNoExport", "sprite_no_export"),
        offset=(left, record.integer("tileyoff")),
        separation=(gap, record.size("tilevsep")),
        # "out_columns" describes the texture that the editor generates, not the sprite.
        columns=max(1, (sprite.width - left + gap) // (width + gap)) if sprite else 1,
        count=record.size("tile_count"),
        animation=_tile_animation(record),
        fps=record.number("tileAnimationSpeed", "tile_animation_speed", default=15),
    )


def _tile_animation(record: Record) -> dict[int, tuple[int, ...]]:
    table = record.record("tileAnimation", "tile_animation")
    data, length = table.integers("FrameData"), table.size("SerialiseFrameCount")
    if data and length > 1:
        rows = {start // length: tuple(data[start : start + length]) for start in range(0, len(data), length)}
        return {tile: row for tile, row in rows.items() if set(row) != {tile}}
    # Without the table, each tile of a loop plays that loop, starting at itself.
    loops = [loop.integers("frames") for loop in record.records("tileAnimationFrames", "tile_animation_frames")]
    return {tile: (*loop[at:], *loop[:at]) for loop in loops for at, tile in enumerate(loop) if tile}
