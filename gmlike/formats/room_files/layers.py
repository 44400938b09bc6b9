"""The `layers` of a room file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gmlike.assets import AssetLayer, BackgroundLayer, EffectLayer, FreeTile, Layer, SpriteElement, TileLayer, TileSet
from gmlike.assets.rooms import MAX_TILES, TILE_DATA_BITS, ParticleElement, TextElement
from gmlike.formats.room_files.fields import COLOUR, FINITE, RGB, SPRITE, Codec, Schema, int_if_whole, integer, list_of
from gmlike.formats.room_files.media import TILESET
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.room_files.sequences import SEQUENCE_ELEMENT

if TYPE_CHECKING:
    from gmlike.formats.room_files.writing.context import WriteContext


def _read_tileset(node: Node, names: Names) -> TileSet:
    if not node.is_table:
        return names.named_tilesets[node.known("tile set", names.named_tilesets)]
    names.tilesets.append(TILESET.read(node, names, index=len(names.tilesets)))
    return names.tilesets[-1]


def _write_tileset(tileset: TileSet, context: WriteContext) -> Any:
    return context.key_of(tileset) if tileset.name else TILESET.write(tileset, context)


def _read_parameters(node: Node, names: Names) -> tuple[tuple[str, float | str], ...]:
    """A table of values, or a list of [name, value]. A vector or a colour becomes one pair for each component."""
    if node.is_table:
        given = list(node.entries().items())
    else:
        pairs = (pair.items("[name, value]", (2,)) for pair in node.items("a table, or a list of [name, value]"))
        given = [(name.text(), value) for name, value in pairs]
    return tuple((name, component) for name, value in given for component in _components(value, names))


def _components(node: Node, names: Names) -> list[float | str]:
    if not isinstance(node.value, str):
        return [FINITE.read(each, names) for each in node.one_or_more()]
    return [channel / 255 for channel in (*RGB.read(node, names), 255)] if node.value[:1] == "#" else [node.value]


_EFFECT_PARAMETERS = Codec(
    _read_parameters, lambda pairs, _: [[name, it if isinstance(it, str) else int_if_whole(it)] for name, it in pairs]
)
_PICTURE = {"sprite": SPRITE, "colour": COLOUR}
SPRITE_ELEMENT = Schema(SpriteElement, _PICTURE, defaults={"sprite": None})
TEXT_ELEMENT = Schema(TextElement, {"colour": COLOUR})
FREE_TILE = Schema(FreeTile, _PICTURE | {"id": integer(-(2**53), 2**53)}, defaults={"sprite": None})


def _layer(cls: type[Layer], codecs: dict[str, Codec], extra: tuple[str, ...] = (), **options: Any) -> Schema[Any]:
    shared = {"depth": FINITE, "effect_parameters": _EFFECT_PARAMETERS}
    return Schema(cls, shared | codecs, extra=("kind", *extra), **options)


LAYERS = {
    "instances": _layer(Layer, {}),
    "effect": _layer(EffectLayer, {}),
    "tiles": _layer(
        TileLayer,
        {"tileset": Codec(_read_tileset, _write_tileset)},
        extra=("columns", "rows"),
        exclude=("columns", "rows", "cells"),
        defaults={"tileset": None},
    ),
    "background": _layer(BackgroundLayer, _PICTURE | {"slot": integer(0, 7)}),
    "assets": _layer(
        AssetLayer,
        {
            "sprites": list_of(SPRITE_ELEMENT.codec),
            "tiles": list_of(FREE_TILE.codec),
            "sequences": list_of(SEQUENCE_ELEMENT.codec),
            "particles": list_of(Schema(ParticleElement, {"colour": COLOUR}).codec),
            "texts": list_of(TEXT_ELEMENT.codec),
        },
    ),
}


def read_layer(node: Node, names: Names) -> Layer:
    """One entry of `layers`."""
    node.check_table()
    kind = node.get("kind", "instances").choice(LAYERS)
    values = LAYERS[kind].values(node, names)
    layer: Layer = LAYERS[kind].cls(**values, **(_read_cells(node, names) if kind == "tiles" else {}))
    return layer


def write_layer(layer: Layer, context: WriteContext) -> dict[str, Any]:
    """The table that `read_layer` reads back."""
    kind = next(kind for kind, schema in LAYERS.items() if schema.cls is type(layer))
    table = {"name": layer.name} | ({} if kind == "instances" else {"kind": kind}) | LAYERS[kind].write(layer, context)
    if isinstance(layer, TileLayer):
        width = layer.columns
        rows = [list(layer.cells[line * width : (line + 1) * width]) for line in range(layer.rows)]
        for line in rows:
            while line and line[-1] == 0:
                line.pop()
        table |= {"columns": width, "rows": rows}
    return table


def _read_cells(layer: Node, names: Names) -> dict[str, Any]:
    rows = layer.get("rows").items("a list of rows, each a list of tile numbers")
    for line in rows:
        # Checked in bulk first, since a tile map may have a million cells.
        if type(line.value) is not list or not all(type(n) is int and 0 <= n <= TILE_DATA_BITS for n in line.value):
            line.value = [tile.integer(0, TILE_DATA_BITS) for tile in line.items("a list of tile numbers")]
    widest = max((len(line.value) for line in rows), default=0)
    columns = layer.get("columns", widest).integer(0, MAX_TILES)
    names.tiles_read += columns * len(rows)
    if names.tiles_read > MAX_TILES:
        raise layer.get("rows").key_error(f"with this layer the game is past the limit of {MAX_TILES:,} tiles")
    cells: list[int] = []
    for line in rows:
        if len(line.value) > columns:
            raise line.error(f"this row has {len(line.value)} tiles, but the layer has {columns} columns")
        cells += line.value + [0] * (columns - len(line.value))
    return {"columns": columns, "rows": len(rows), "cells": tuple(cells)}
