"""The assets that are plain data: tile sets, paths, timelines, curves, fonts, sounds and those with only a name."""

from __future__ import annotations

from typing import Any, get_args

from gmlike import assets
from gmlike.assets import Glyph
from gmlike.assets.media import ShaderLanguage
from gmlike.formats.room_files.curves import CHANNEL, rows_of
from gmlike.formats.room_files.fields import (
    FILE,
    INTEGER,
    NUMBER,
    ROUTINE,
    SPRITE,
    Codec,
    Schema,
    asset_schema,
    choice,
    int_dict_of,
    integer,
    list_of,
    tuple_of,
)
from gmlike.formats.room_files.particles import PARTICLE_SYSTEM
from gmlike.formats.room_files.sequences import SEQUENCE
from gmlike.formats.room_files.sprites import MAX_SIDE

_CODE_POINT = integer(0, 0x10FFFF)
_COUNT = integer(0)


def _stage(suffix: str) -> Codec:
    return Codec(lambda node, _: node.code("GLSL", suffix), lambda code, context: context.code(code, suffix=suffix))


_GLYPHS = rows_of(
    tuple_of("[code point, x, y, width, height, shift, offset]", _CODE_POINT, *[INTEGER] * 6),
    lambda rows: {code: Glyph(*metrics) for code, *metrics in rows},
    lambda glyphs: [(code, *glyph) for code, glyph in glyphs.items()],
)
_KERNING = rows_of(
    tuple_of("[first code point, second code point, amount]", _CODE_POINT, _CODE_POINT, INTEGER),
    lambda rows: {(first, second): amount for first, second, amount in rows},
    lambda kerning: [(*pair, amount) for pair, amount in kerning.items()],
)
_PATH_POINT = tuple_of("[x, y] or [x, y, speed]", NUMBER, NUMBER, NUMBER, defaults=(100.0,))

TILESET = asset_schema(
    assets.TileSet,
    {
        "tile_width": integer(1, MAX_SIDE),
        "tile_height": integer(1, MAX_SIDE),
        "sprite": SPRITE,
        "offset": tuple_of("[x, y]", INTEGER, INTEGER),
        "separation": tuple_of("[x, y]", _COUNT, _COUNT),
        "columns": integer(1),
        "count": _COUNT,
        "animation": int_dict_of(
            list_of(_COUNT, "a list of one or more tile numbers", range(1, 2**16)), "a tile number"
        ),
    },
)
SCHEMAS: dict[str, Schema[Any]] = {
    "tilesets": TILESET,
    "paths": asset_schema(
        assets.PathAsset,
        {"points": list_of(_PATH_POINT, "a list of [x, y] or [x, y, speed]"), "precision": integer(1, 8)},
        defaults={"closed": False},
    ),
    "timelines": asset_schema(assets.Timeline, {"moments": int_dict_of(ROUTINE, "a step's number")}),
    "curves": asset_schema(assets.AnimationCurve, {"channels": list_of(CHANNEL.codec, "a list of tables")}),
    "fonts": asset_schema(assets.Font, {"glyphs": _GLYPHS, "kerning": _KERNING, "atlas": FILE}),
    "sounds": asset_schema(assets.Sound, {"file": FILE}),
    "audio_groups": asset_schema(assets.AudioGroup),
    "shaders": asset_schema(
        assets.Shader,
        {"language": choice(get_args(ShaderLanguage)), "vertex": _stage(".vsh"), "fragment": _stage(".fsh")},
    ),
    "sequences": SEQUENCE,
    "particle_systems": PARTICLE_SYSTEM,
}
