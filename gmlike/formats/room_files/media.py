"""The assets that are plain data: tile sets, paths, timelines, curves, fonts, sounds and those with only a name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args

from gmlike import assets
from gmlike.assets import CurvePoint, Glyph
from gmlike.assets.curves import CurveKind
from gmlike.formats.room_files.fields import (
    FILE,
    FINITE,
    NUMBER,
    ROUTINE,
    SPRITE,
    WHOLE,
    Kind,
    Record,
    asset_record,
    by_number,
    choice,
    listing,
    row,
    whole,
)
from gmlike.formats.room_files.sprites import MAX_SIDE

_CODE_POINT = whole(0, 0x10FFFF)
_COUNT = whole(0)


def _rows(item: Kind, gather: Callable[[Any], Any], spread: Callable[[Any], Any]) -> Kind:
    """A list of rows that the asset holds in another shape."""
    rows = listing(item, "a list of lists of numbers")
    return Kind(lambda node, names: gather(rows.read(node, names)), lambda held, out: rows.write(spread(held), out))


_GLYPHS = _rows(
    row("[code point, x, y, width, height, shift, offset]", _CODE_POINT, *[WHOLE] * 6),
    lambda rows: {code: Glyph(*measures) for code, *measures in rows},
    lambda glyphs: [(code, *glyph) for code, glyph in glyphs.items()],
)
_KERNING = _rows(
    row("[first code point, second code point, amount]", _CODE_POINT, _CODE_POINT, WHOLE),
    lambda rows: {(first, second): amount for first, second, amount in rows},
    lambda kerning: [(*pair, amount) for pair, amount in kerning.items()],
)
_CURVE_POINTS = _rows(
    row("[position, value], or those and the x and y of two handles", *[FINITE] * 6, defaults=(0.0,) * 4),
    lambda rows: tuple(CurvePoint(each[0], each[1], each[2:4], each[4:]) for each in rows),
    lambda points: [(point.position, point.value, *point.before, *point.after) for point in points],
)
CHANNEL = Record(
    assets.CurveChannel, {"curve": choice(get_args(CurveKind)), "iterations": whole(0, 10_000), "points": _CURVE_POINTS}
)
_PATH_POINT = row("[x, y] or [x, y, speed]", NUMBER, NUMBER, NUMBER, defaults=(100.0,))

TILESET = asset_record(
    assets.TileSet,
    {
        "tile_width": whole(1, MAX_SIDE),
        "tile_height": whole(1, MAX_SIDE),
        "sprite": SPRITE,
        "offset": row("[x, y]", WHOLE, WHOLE),
        "separation": row("[x, y]", _COUNT, _COUNT),
        "columns": whole(1),
        "count": _COUNT,
        "animation": by_number(listing(_COUNT, "a list of one or more tile numbers", range(1, 2**16)), "a tile number"),
    },
)
RECORDS: dict[str, Record[Any]] = {
    "tilesets": TILESET,
    "paths": asset_record(
        assets.PathAsset,
        {"points": listing(_PATH_POINT, "a list of [x, y] or [x, y, speed]"), "precision": whole(1, 8)},
        defaults={"closed": False},
    ),
    "timelines": asset_record(assets.Timeline, {"moments": by_number(ROUTINE, "a step's number")}),
    "curves": asset_record(assets.AnimationCurve, {"channels": listing(CHANNEL.kind, "a list of tables")}),
    "fonts": asset_record(assets.Font, {"glyphs": _GLYPHS, "kerning": _KERNING, "atlas": FILE}),
    "sounds": asset_record(assets.Sound, {"file": FILE}),
    "audio_groups": asset_record(assets.AudioGroup),
    "shaders": asset_record(assets.Shader),
    "sequences": asset_record(assets.SequenceAsset),
    "particle_systems": asset_record(assets.ParticleSystem),
}
