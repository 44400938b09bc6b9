"""Text as quads, one for each character."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from gmlike.assets import File
from gmlike.engine.drawing.commands import Text
from gmlike.engine.drawing.text import break_lines
from gmlike.engine.drawing.typefaces import AtlasFace, FileFace, PlainFace, SpriteFace, Typeface, open_font
from gmlike.painting.pictures import Pictures
from gmlike.painting.quads import Chunk, Edges, Region, Transform, mix, rgba, textured

# Liberation Mono's character width as a fraction of its size, and its baseline as a fraction of the line height.
_MONO_WIDTH = 0.6
_BASELINE = 0.72
_MAX_FONT_PIXELS = 256

Glyph = tuple[Region, Edges]


def bundled_font(name: str) -> File:
    """One of the Liberation fonts that come with Arcade, such as "Sans_Regular"."""
    package = importlib.util.find_spec("arcade")
    assert package is not None and package.origin is not None
    return File(Path(package.origin).parent / f"resources/system/fonts/ttf/Liberation/Liberation_{name}.ttf")


class TextLayout:
    """Lays text out, rendering the characters of outline fonts as they are first needed."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._mono = bundled_font("Mono_Regular")
        self._rendered: dict[tuple[File, float, bool, str], Glyph | None] = {}

    def text(self, command: Text, zoom: float) -> Iterator[Chunk]:
        """One quad per character. The default font is rendered `zoom` times as large, to stay sharp on the screen."""
        face, colours = command.face, command.colours
        lines = break_lines(face, command.text, command.width)
        separation = command.separation if command.separation >= 0 else face.line_height
        transform = Transform(command.x, command.y, command.xscale, command.yscale, command.angle)
        zoom *= max(abs(command.xscale), abs(command.yscale))
        tints = [rgba(colour, command.alpha) for colour in colours]
        has_gradient = colours[0] != colours[1] or colours[3] != colours[2]
        for number, line in enumerate(lines):
            width = face.width(line)
            start = pen = -(width * command.halign // 1)
            top = number * separation - len(lines) * separation * command.valign // 1
            for previous, character in zip("\0" + line, line, strict=False):
                pen += face.kerning(previous, character)
                if character != " " and (glyph := self._glyph(face, character, zoom)):
                    region, (left, upper, right, lower) = glyph
                    if has_gradient and width > 0:
                        tints = _gradient(command, (pen + left - start) / width, (pen + right - start) / width)
                    corners = transform.corners(pen + left, top + upper, pen + right, top + lower)
                    yield region.page, textured(region, corners, tints)
                pen += face.advance(character)

    def _glyph(self, face: Typeface, character: str, zoom: float) -> Glyph | None:
        """A character's atlas region, and its bounds relative to the pen position at the top of the line."""
        if isinstance(face, SpriteFace):
            if (frame := face.frames.get(character)) is None:
                return None
            sprite, (left, width) = face.sprite, face.spans[frame]
            x, y = -sprite.origin[0], -sprite.origin[1]
            region = self._pictures.frame(sprite, frame).part(left, 0, left + width, sprite.height)
            return region, (x, y, x + width, y + sprite.height)
        if isinstance(face, AtlasFace) and (atlas := self._pictures.file(face.font.atlas, face.font.sdf_spread)):
            x, y, width, height, _, offset = face.glyph(character)
            # A distance field reaches beyond the glyph on every side.
            offset, rise = offset - face.font.sdf_spread, face.font.ascender_offset + face.font.sdf_spread
            return atlas.part(x, y, x + width, y + height), (offset, -rise, offset + width, height - rise)
        if isinstance(face, FileFace):
            baseline = open_font(face.file, face.pixels).getmetrics()[0]
            return _transformed(self._render(face.file, face.pixels, face.smooth, character), 1, 0, baseline)
        return self._default_glyph(face, character, zoom)

    def _default_glyph(self, face: Typeface, character: str, zoom: float) -> Glyph | None:
        size = face.line_height * PlainFace.CELL[0] / PlainFace.CELL[1] / _MONO_WIDTH
        pixels = min(max(round(size * zoom), 1), _MAX_FONT_PIXELS)
        centring = (face.advance(character) - size * _MONO_WIDTH) // 2 if isinstance(face, AtlasFace) else 0
        glyph = self._render(self._mono, pixels, True, character)
        return _transformed(glyph, size / pixels, centring, round(face.line_height * _BASELINE))

    def _render(self, file: File, pixels: float, smooth: bool, character: str) -> Glyph | None:
        """A character's atlas region, and its bounds relative to the pen position on the baseline."""
        self._pictures.has_invented = True
        if (key := (file, pixels, smooth, character)) not in self._rendered:
            font, mode = open_font(file, pixels), "L" if smooth else "1"
            left, top, right, bottom = map(int, font.getbbox(character, mode, anchor="ls"))
            self._rendered[key] = None
            if right > left and bottom > top and character.isprintable():
                coverage = Image.new(mode, (right - left, bottom - top))
                ImageDraw.Draw(coverage).text((-left, -top), character, 255, font, anchor="ls")
                image = Image.new("RGBA", coverage.size, "white")
                image.putalpha(coverage.convert("L"))
                self._rendered[key] = self._pictures.atlas.add(image), (left, top, right, bottom)
        return self._rendered[key]


def _transformed(glyph: Glyph | None, scale: float, x: float, y: float) -> Glyph | None:
    if glyph is None:
        return None
    region, (left, top, right, bottom) = glyph
    return region, (x + left * scale, y + top * scale, x + right * scale, y + bottom * scale)


def _gradient(command: Text, start: float, end: float) -> list[int]:
    """The corner tints of a character that runs from `start` to `end`, both fractions of its line's width."""
    top_left, top_right, bottom_right, bottom_left = command.colours
    start, end = min(max(start, 0), 1), min(max(end, 0), 1)
    top = [mix(top_left, top_right, fraction) for fraction in (start, end)]
    bottom = [mix(bottom_left, bottom_right, fraction) for fraction in (end, start)]
    return [rgba(colour, command.alpha) for colour in top + bottom]
