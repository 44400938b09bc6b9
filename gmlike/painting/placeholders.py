"""Placeholders for sprites with no image: the shape of the mask, with a look that is chosen for that sprite."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from gmlike.assets import AssetLayer, Background, BackgroundLayer, Game, Room, Sprite
from gmlike.painting.quads import mix
from gmlike.values.colours import channels

# Okabe and Ito's palette, which is distinguishable under all common colour blindness. Red is the lowest byte.
PALETTE = (0xE9B456, 0x009FE6, 0x739E00, 0xA779CC, 0x42E4F0, 0xB27200, 0x005ED5)
# For when those have run out.
_MORE_COLOURS = (0xEEEEEE, 0xDD4488, 0x22CC77, 0x5522CC, 0xAAEE99, 0x99BBFF, 0xFFAABB, 0x228888, 0xDD33EE)
TILE_COLOUR = 0x8C7C70
# Whether a texel of a square of `_PERIOD` is shaded. The first is no pattern.
_PERIOD = 6
_PATTERNS: tuple[Callable[[int, int], bool], ...] = (
    lambda x, y: False,
    lambda x, y: (x + y) % _PERIOD < 2,
    lambda x, y: x in (2, 3) and y in (2, 3),
    lambda x, y: y in (2, 3),
    lambda x, y: (x < 3) == (y < 3),
    lambda x, y: x in (2, 3),
    lambda x, y: (x - y) % _PERIOD < 2,
    lambda x, y: 3 in (x, y),
)
# Colours that differ by less than this in every channel are too alike.
_MIN_CONTRAST = 48
_SCENERY_GREY = 0x504840
_SCENERY_ALPHA = 96
_MAX_SIDE = 1024
# The size of a character of Pillow's own bitmap font, which unlike a font file gives the same pixels everywhere.
_CHARACTER = (6, 11)
_MIN_LABEL_LENGTH = 3


class Look(NamedTuple):
    """How a placeholder is drawn."""

    colour: int
    pattern: int = 0
    label: str = ""
    # Scenery is faint, so that what is in front of it stands out and what is behind it still shows.
    is_scenery: bool = False


def _are_alike(first: int, second: int) -> bool:
    return all(abs(a - b) < _MIN_CONTRAST for a, b in zip(channels(first), channels(second), strict=True))


def edge_of(colour: int) -> int:
    """The colour of a shape's edge: darker, unless the shape is dark already."""
    return mix(colour, 0xFFFFFF if max(channels(colour)) < 96 else 0, 0.45)


class Palette:
    """Gives each sprite a colour and a pattern unlike its rooms' backgrounds and the other sprites in those rooms.

    The choice among equals starts from a hash of the name, so that a sprite tends to keep its look as a game grows.
    """

    def __init__(self, sprites: Iterable[Sprite], game: Game | None = None) -> None:
        self._sprites, self._game = list(sprites), game or Game()
        self._chosen: dict[str | Sprite, Look] = {}
        # By sprite name. A sprite that no room places may turn up in any.
        self._rooms: defaultdict[str, set[Room]] = defaultdict(set)
        self._scenery: set[str] = set()
        # How many sprites have each colour and pattern: in a room, and with None in the whole game.
        self._uses: defaultdict[Room | None, Counter[tuple[int, int]]] = defaultdict(Counter)
        self._hidden_in: dict[Room, set[int]] = {}
        self._is_surveyed = False

    def _survey(self) -> None:
        """Choose for the whole game at once, so that no look depends on what was drawn first."""
        self._is_surveyed = True
        of_object = {asset.name: asset.sprite for asset in self._game.objects}
        for room in self._game.rooms:
            backgrounds = [layer for layer in room.layers if isinstance(layer, BackgroundLayer) and layer.visible]
            fills = [layer.colour for layer in backgrounds if layer.sprite is None and layer.slot is None]
            self._scenery.update(layer.sprite.name for layer in backgrounds if layer.sprite)
            placed = [of_object.get(placement.object) for placement in room.instances]
            placed += [it.sprite for layer in room.layers if isinstance(layer, AssetLayer) for it in layer.sprites]
            for sprite in filter(None, [*placed, *(layer.sprite for layer in backgrounds)]):
                self._rooms[sprite.name].add(room)
            fills += {self.colour(sprite) for sprite in placed if sprite and sprite.colour}
            self._hidden_in[room] = {it for it in PALETTE + _MORE_COLOURS for fill in fills if _are_alike(it, fill)}
        for sprite in self._sprites:
            if not any(sprite.images):
                self.look(sprite)

    def look(self, sprite: Sprite) -> Look:
        """The sprite's own colour if it has one, or else the look that is picked for it."""
        if sprite.colour is not None:
            red, green, blue = sprite.colour
            return Look(red | green << 8 | blue << 16)
        if not self._is_surveyed:
            self._survey()
        if (key := sprite.name or sprite) not in self._chosen:
            # A sprite that never had an image is meant to be a plain shape.
            label = sprite.name.removeprefix("spr_") if sprite.images else ""
            self._chosen[key] = Look(*self._least_used(sprite), label, self._is_scenery(sprite))
        return self._chosen[key]

    def colour(self, sprite: Sprite) -> int:
        """The colour of a sprite's look."""
        return self.look(sprite).colour

    def tile_look(self, sprite: Sprite | None) -> Look:
        """The look of a tile set's tiles: grey, tinted to tell it from other sets if it has lost its image."""
        if sprite is None or not sprite.images:
            return Look(TILE_COLOUR)
        colour, pattern, *_ = self.look(sprite)
        return Look(mix(TILE_COLOUR, colour, 0.3), pattern)

    def is_plain_box(self, sprite: Sprite) -> bool:
        """Whether the placeholder is a rectangle of one colour."""
        look = self.look(sprite)
        is_plain = not (look.pattern or look.is_scenery or _fitted_label(look.label, *_mask_size(sprite)))
        return is_plain and sprite.pixels is None and sprite.mask not in ("ellipse", "diamond")

    def _is_scenery(self, sprite: Sprite) -> bool:
        """Whether it is a background, or a lost image that is large enough to hide half of a room's view."""
        if isinstance(sprite, Background) or sprite.name in self._scenery:
            return True
        width, height = _mask_size(sprite)
        rooms = self._rooms.get(sprite.name, self._game.rooms)
        return bool(sprite.images and rooms) and 2 * width * height >= max(map(_area_shown, rooms))

    def _least_used(self, sprite: Sprite) -> tuple[int, int]:
        first = zlib.crc32(sprite.name.encode(errors="replace")) % len(PALETTE)
        colours, rooms = PALETTE[first:] + PALETTE[:first] + _MORE_COLOURS, self._rooms.get(sprite.name, set())
        hidden = Counter(colour for room in rooms or self._game.rooms for colour in self._hidden_in[room])
        near, anywhere = Counter[tuple[int, int]](), self._uses[None]
        for room in rooms:
            near.update(self._uses[room])
        colours_near = Counter(colour for colour, _ in near.elements())
        choice = min(
            ((colour, pattern) for pattern in range(len(_PATTERNS)) for colour in colours),
            key=lambda it: (hidden[it[0]], near[it], anywhere[it], colours_near[it[0]]),
        )
        for place in (None, *rooms):
            self._uses[place][choice] += 1
        return choice


def _area_shown(room: Room) -> float:
    view = next((view for view in room.views if view.visible), room) if room.views_enabled else room
    return view.width * view.height


def _mask_size(sprite: Sprite) -> tuple[float, float]:
    left, top, right, bottom = sprite.bounds
    return right - left + 1, bottom - top + 1


def _fitted_label(label: str, width: float, height: float) -> str:
    """As much of a label as fits in one line, if that is enough to read."""
    length = int((width - 2) // _CHARACTER[0])
    return label[:length] if height >= _CHARACTER[1] + 2 and length >= min(len(label), _MIN_LABEL_LENGTH) else ""


def shape_image(sprite: Sprite, look: Look) -> tuple[Image.Image, float]:
    """An outlined image of a sprite's mask, and its density in texels per sprite pixel."""
    density = min(_MAX_SIDE / max(sprite.width, sprite.height, 1), 1)
    solid = Image.new("L", (max(round(sprite.width * density), 1), max(round(sprite.height * density), 1)))
    left, top, right, bottom = box = [edge * density for edge in sprite.bounds]
    pen = ImageDraw.Draw(solid)
    if sprite.pixels is not None:
        for line, row in enumerate(sprite.pixels):
            pen.point([(x * density, line * density) for x, mark in enumerate(row) if mark == "#"], 255)
    elif right >= left and bottom >= top:
        if sprite.mask == "diamond":
            x, y = (left + right) / 2, (top + bottom) / 2
            pen.polygon([(x, top), (right, y), (x, bottom), (left, y)], 255)
        else:
            (pen.ellipse if sprite.mask == "ellipse" else pen.rectangle)(box, 255)
    inside = framed = ImageOps.expand(solid, 1)
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        inside = ImageChops.darker(inside, ImageChops.offset(framed, across, down))
    image = Image.new("RGBA", solid.size)
    image.paste((*channels(edge_of(look.colour)), 255), mask=solid)
    image.paste(_filling(look, solid.size, solid.getbbox() or (0, 0, 0, 0)), mask=ImageOps.crop(inside, 1))
    return image, density


def _filling(look: Look, size: tuple[int, int], box: tuple[int, int, int, int]) -> Image.Image:
    """What goes inside the outline. `box` is the part that the shape covers."""
    colour, alpha = (mix(look.colour, _SCENERY_GREY, 0.7), _SCENERY_ALPHA) if look.is_scenery else (look.colour, 255)
    filling = Image.new("RGBA", size, (*channels(colour), alpha))
    width, height = box[2] - box[0], box[3] - box[1]
    if look.pattern:
        # Coarser on a large shape, which may be shown at less than its size.
        scale, is_shaded = 1 + min(width, height) // 64, _PATTERNS[look.pattern]
        rows = [bytes(255 * is_shaded(x // scale % _PERIOD, y) for x in range(size[0])) for y in range(_PERIOD)]
        shaded = Image.frombytes("L", size, b"".join(rows[y // scale % _PERIOD] for y in range(size[1])))
        filling.paste((*channels(mix(colour, 0, 0.25)), alpha), mask=shaded)
    if label := _fitted_label(look.label, width, height):
        text = Image.new("L", (_CHARACTER[0] * len(label), _CHARACTER[1]))
        printable = label.encode("ascii", "replace").decode()
        ImageDraw.Draw(text).text((0, 0), printable, 255, ImageFont.load_default_imagefont())
        scale = max(min(width // (2 * text.width), height // (4 * text.height), 3), 1)
        text = text.resize((text.width * scale, text.height * scale), Image.Resampling.NEAREST)
        # At the top, since games write in the middle of buttons and panels.
        ink = look.colour if look.is_scenery else mix(colour, 0, 0.75)
        filling.paste((*channels(ink), 255), (box[0] + (width - text.width) // 2, box[1] + scale), text)
    return filling
