"""docs/limits.md gives the limits that the code has."""

import pkgutil
import re
from pathlib import Path

import pytest

from gmlike import CompileError
from tests.support import run_gml

LOOPS = "Loops, `with` and `try` inside each other, in one function"
MEMORY = "[Memory](#memory) of one game"
CONSTANTS = {
    "A text file": "formats.text:MAX_BYTES",
    "A trace or an input file": "formats.text:MAX_TRACE_BYTES",
    "An image, a sound or an included file": "assets.base:MAX_FILE_BYTES",
    "An archive's unpacked size, as a multiple of its packed size": "formats.projects.archives:MAX_RATIO",
    "An archive's unpacked size that is exempt from that ratio": "formats.projects.archives:ALWAYS_ALLOWED_BYTES",
    "Pixels in an image or a shaped mask": "assets.images:MAX_PIXELS engine.collisions.masks:MAX_PIXELS",
    "A room file's sprite, in pixels a side": "formats.room_files.sprites:MAX_SIDE",
    "Frames in a room file's sprite": "formats.room_files.sprites:MAX_FRAMES",
    "A room file's room, in pixels a side": "formats.room_files.rooms:MAX_SIDE",
    "A position or size in a room file": "formats.room_files.nodes:MAX_NUMBER",
    "Tiles in all of a game's rooms": "assets.rooms:MAX_TILES",
    "Ancestors of an object or a room": "assets.objects:MAX_ANCESTORS",
    "Nesting of a variable's value in a room file": "formats.room_files.instances:MAX_NESTING",
    "Particle types that spawn each other, in an asset": "assets.particles:MAX_SPAWN_DEPTH",
    "Nesting of XML elements": "formats.projects.gmx.xml_tree:MAX_DEPTH",
    "Nesting of drag-and-drop actions": "formats.projects.gmx.actions:MAX_NESTING",
    "Nesting of a traced value": "regression.encoding:MAX_DEPTH",
    "Values inside one traced value": "regression.encoding:MAX_VALUES",
    "Tokens and lines in one script or event": "gml.syntax.lexer:MAX_TOKENS",
    "Brackets, blocks, `else if`s or operators in one chain": "gml.syntax.cursor:MAX_NESTING",
    "Tokens that all of a game's macros expand to": "gml.syntax.macros:MAX_EXPANDED_TOKENS",
    "Macros inside each other": "gml.syntax.macros:MAX_MACRO_DEPTH",
    "Seconds of [work](#work) in one step": "engine.host.limits:Limits.seconds",
    "[Depth of calls](#depth)": "engine.host.limits:Limits.depth",
    "Depth of calls, with a raised `--depth-limit`": "engine.host.limits:MAX_DEPTH",
    "Stack frames in your own Python code": "engine.host.playing:PYTHON_FRAMES",
    MEMORY: "engine.host.limits:Limits.megabytes",
    "Instances at one time, or in one map": "assets.rooms:MAX_INSTANCES",
    "Characters in a string": "values.sizes:MAX_STRING_LENGTH",
    "Entries in an array": "values.sizes:MAX_ARRAY_LENGTH gml.runtime.arrays:MAX_ARRAY_LENGTH",
    "Arrays and structs in a value that is turned into text": "values.sizes:MAX_SERIALISED",
    "Nesting of JSON, or of arrays in `ds_list_write` and its relatives": (
        "library.encodings.json_text:MAX_DEPTH library.data_structures.dumps:_MAX_DEPTH"
    ),
    "Cells in a layer of a [Tiled map](tiled.md), or pixels in one of its shapes": (
        "formats.room_files.tiled.cells:MAX_CELLS formats.room_files.tiled.artwork:_MAX_SHAPE_PIXELS"
    ),
    "Cells in a `ds_grid`, or a `ds_list`'s highest index": "library.data_structures.common:MAX_CELLS",
    "Cells in a tile map that the game makes": "engine.scenery.tilemaps:MAX_CELLS",
    "Cells in an `mp_grid`": "library.planning:MAX_CELLS",
    "A buffer": "library.buffers.memory:MAX_BUFFER_SIZE",
    "A file that the game writes": "library.files.streams:MAX_FILE_SIZE",
    "What `zip_unzip` unpacks to": "library.files.archives:MAX_UNPACKED_SIZE",
    "A surface, in pixels a side": "engine.host.display:MAX_SIDE",
    "Particles in one system": "engine.particles.systems:MAX_PARTICLES",
    "Points in one pixel-by-pixel collision test": "geometry.sampling:MAX_SAMPLES",
}


def stated():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \| ([\d,.]+)( MB)? \| .+ \|$", page, re.MULTILINE)
    return {label: float(number.replace(",", "")) * (2**20 if unit else 1) for label, number, unit in rows}


def test_each_row_has_the_value_in_the_code():
    rows = {label: {value} for label, value in stated().items() if label != LOOPS}
    rows[MEMORY] = {value / 2**20 for value in rows[MEMORY]}
    assert rows == {
        label: {pkgutil.resolve_name(f"gmlike.{name}") for name in names.split()} for label, names in CONSTANTS.items()
    }


def test_loops_nest_as_deep_as_is_stated():
    depth = int(stated()[LOOPS])
    assert run_gml("repeat (1) " * depth + "show_debug_message(1);") == ["1"]
    with pytest.raises(CompileError, match=f"may nest {depth} deep"):
        run_gml("repeat (1) " * (depth + 5) + "show_debug_message(1);")
