"""A room's layers, and the tiles, backgrounds and sprites on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gmlike.assets import (
    AssetLayer,
    BackgroundLayer,
    EffectLayer,
    FreeTile,
    Layer,
    Sprite,
    SpriteElement,
    TileLayer,
    TileSet,
)
from gmlike.assets.rooms import MAX_TILES, TILE_DATA_BITS, ParticleElement, SequenceElement, TextElement
from gmlike.formats.projects.common import colour_and_alpha
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resources
from gmlike.formats.projects.yy.sprites import resolve_sprite

_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")
# Alpha, blue, green and red.
_COLOUR = re.compile(r"#[0-9A-Fa-f]{8}")
# The type of an effect's parameter that names a sprite.
_SAMPLER = 2


def flatten_layers(room: Record) -> Iterator[tuple[Record, bool]]:
    """Every layer, including those in layer folders, and whether it and all of its folders are visible."""
    pending = [(layer, True) for layer in reversed(room.records("layers"))]
    while pending:
        layer, shown = pending.pop()
        shown = shown and layer.flag("visible", default=True)
        yield layer, shown
        pending += [(inner, shown) for inner in reversed(layer.records("layers"))]


@dataclass
class LayerReader:
    """Reads the layers of a project's rooms."""

    resources: Resources
    sprites: Sequence[Sprite]
    tilesets: Sequence[TileSet]
    cells_read: int = 0

    def read(self, record: Record, visible: bool) -> Layer:
        """A layer of any kind. Kinds that draw nothing become a plain Layer."""
        effect = record.text("effectType")
        shared: dict[str, Any] = {
            "name": record.name,
            "depth": record.number("depth"),
            "visible": visible,
            "effect": None if effect in ("", "none") else effect,
            "effect_parameters": tuple(_effect_parameters(record)),
            "effect_enabled": record.flag("effectEnabled", default=True),
            **{key: record.number(key) for key in ("x", "y", "hspeed", "vspeed")},
        }
        match record.kind:
            case "GMRTileLayer":
                return self._tile_layer(record, shared)
            case "GMRBackgroundLayer":
                return self._background_layer(record, shared)
            case "GMRAssetLayer":
                return self._asset_layer(record, shared)
            case "GMREffectLayer":
                return EffectLayer(**shared)
            case "GMRInstanceLayer" | "GMRLayer" | "GMRPathLayer":
                pass
            case unknown:
                problem = f"the layer {record.name} is of the kind {unknown!r}, which gmlike does not draw"
                self.resources.files.notice(record.place, problem)
        return Layer(**shared)

    def _sprite(self, record: Record) -> Sprite | None:
        return resolve_sprite(self.resources, self.sprites, record, "spriteId")

    def _tile_layer(self, record: Record, shared: dict[str, Any]) -> TileLayer:
        tiles = record.record("tiles")
        columns, rows = tiles.size("SerialiseWidth"), tiles.size("SerialiseHeight")
        self.cells_read += max(columns * rows, columns, rows)
        if self.cells_read > MAX_TILES:
            raise record.damaged(f"with its {columns} x {rows} tiles the project has more than {MAX_TILES:,}")
        if "TileCompressedData" in tiles:
            cells = _decompress_tiles(record, tiles.integers("TileCompressedData"), columns * rows)
        else:
            cells = [cell & TILE_DATA_BITS for cell in tiles.integers("TileSerialiseData", "SerialiseData")]
        if len(cells) != columns * rows:
            raise record.damaged(f"it has {len(cells)} tiles for {columns} x {rows} cells")
        found = self.resources.resolve("GMTileSet", record, "tilesetId")
        tileset = self.tilesets[found.index] if found else None
        return TileLayer(**shared, tileset=tileset, columns=columns, rows=rows, cells=tuple(cells))

    def _background_layer(self, record: Record, shared: dict[str, Any]) -> BackgroundLayer:
        colour, alpha = colour_and_alpha(record.colour())
        speed = record.number("animationFPS") if record.flag("userdefinedAnimFPS", "userdefined_animFPS") else None
        per_step = bool(record.integer("animationSpeedType"))
        return BackgroundLayer(
            **shared,
            sprite=self._sprite(record),
            colour=colour,
            alpha=alpha,
            htiled=record.flag("htiled"),
            vtiled=record.flag("vtiled"),
            stretch=record.flag("stretch"),
            fps=None if per_step else speed,
            frames_per_step=speed if per_step else None,
        )

    def _asset_layer(self, record: Record, shared: dict[str, Any]) -> AssetLayer:
        sprites, tiles, particles, texts, sequences = [], [], [], [], []
        for item in record.records("assets"):
            if item.flag("ignore"):
                continue
            if item.kind == "GMRSpriteGraphic":
                sprites.append(self.sprite_element(item))
            elif item.kind == "GMRGraphic":
                tiles.append(self._free_tile(item))
            elif item.kind == "GMRSequenceGraphic":
                if sequence := self.resources.resolve("GMSequence", item, "sequenceId"):
                    sequences.append(sequence_element(item, sequence.name))
            elif item.kind == "GMRTextItem":
                texts.append(text_element(item))
            elif item.kind == "GMRParticleSystem":
                system = self.resources.resolve("GMParticleSystem", item, "particleSystemId")
                particles.append(ParticleElement(**_element_fields(item), system=system.name if system else ""))
            else:
                problem = f"gmlike does not know the kind of element {item.kind!r} on the layer {record.name}"
                self.resources.files.notice(record.place, problem)
        return AssetLayer(
            **shared,
            sprites=tuple(sprites),
            tiles=tuple(tiles),
            particles=tuple(particles),
            texts=tuple(texts),
            sequences=tuple(sequences),
        )

    def sprite_element(self, item: Record) -> SpriteElement:
        """A sprite on an asset layer or in a flex panel."""
        sprite, speed = self._sprite(item), item.number("animationSpeed", default=1)
        if sprite and item.flag("userdefined_animFPS"):
            # Before 2.3 the room stores an absolute speed. Since then it stores a multiple of the sprite's speed.
            speed = item.number("animationFPS") / (sprite.fps or sprite.frames_per_step or 1)
        return SpriteElement(
            **_element_fields(item),
            sprite=sprite,
            image_index=item.number("headPosition", "frameIndex"),
            image_speed=speed,
        )

    def _free_tile(self, item: Record) -> FreeTile:
        """A tile of a project that was imported from 1.x."""
        colour, alpha = colour_and_alpha(item.colour())
        left, top = item.number("u0"), item.number("v0")
        width, height = item.number("u1") - left, item.number("v1") - top
        return FreeTile(
            sprite=self._sprite(item),
            name=item.name,
            x=item.number("x"),
            y=item.number("y"),
            left=left,
            top=top,
            width=width,
            height=height,
            xscale=item.number("w") / width if width else 1,
            yscale=item.number("h") / height if height else 1,
            colour=colour,
            alpha=alpha,
        )


def _element_fields(item: Record) -> dict[str, Any]:
    colour, alpha = colour_and_alpha(item.colour())
    return {
        "name": item.name,
        "x": item.number("x"),
        "y": item.number("y"),
        "xscale": item.number("scaleX", default=1),
        "yscale": item.number("scaleY", default=1),
        "angle": item.number("rotation"),
        "colour": colour,
        "alpha": alpha,
    }


def sequence_element(item: Record, sequence: str) -> SequenceElement:
    """A sequence on an asset layer or in a flex panel."""
    return SequenceElement(
        **_element_fields(item),
        sequence=sequence,
        head_position=item.number("headPosition"),
        speed_scale=item.number("animationSpeed", default=1),
    )


def text_element(item: Record) -> TextElement:
    """Text on an asset layer or in a flex panel."""
    valign, halign = divmod(item.integer("alignment") & 0xFFFF, 256)
    return TextElement(
        **_element_fields(item),
        text=item.text("text"),
        font_name=item.reference("fontId") or "",
        halign=halign,
        valign=valign,
        origin=item.integer("origin"),
        xorigin=item.number("xorigin"),
        yorigin=item.number("yorigin"),
        frame_width=item.number("frameW"),
        frame_height=item.number("frameH"),
        character_spacing=item.number("charSpacing"),
        line_spacing=item.number("lineSpacing"),
        paragraph_spacing=item.number("paragraphSpacing"),
        wrap=item.flag("wrap"),
        wrap_mode=item.integer("wrapMode"),
    )


def _effect_parameters(layer: Record) -> Iterator[tuple[str, float | str]]:
    for each in layer.records("properties"):
        text = str(each.data.get("value"))
        if each.data.get("type") == _SAMPLER:
            yield each.name, text
        elif _COLOUR.fullmatch(text):
            yield from ((each.name, channel / 255) for channel in reversed(bytes.fromhex(text[1:])))
        elif _NUMBER.fullmatch(text):
            yield each.name, float(text)


def _decompress_tiles(layer: Record, data: list[int], max_cells: int) -> list[int]:
    """Decode run-length data: a negative count repeats the next number, and a positive one copies that many numbers."""
    cells: list[int] = []
    at = 0
    while at < len(data):
        count = data[at]
        if len(cells) + abs(count) > max_cells:
            raise layer.damaged(f"it has more tiles than its {max_cells} cells")
        run = [cell & TILE_DATA_BITS for cell in data[at + 1 : at + 1 + (1 if count < 0 else count)]]
        cells += run * -count if count < 0 else run
        at += 1 + len(run)
    return cells
