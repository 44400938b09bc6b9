"""The `sprites` and `backgrounds` of a room file."""

from __future__ import annotations

import io
import re
import zlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, get_args

from gmlike.assets import File, NineSlice, Sprite
from gmlike.assets.images import MAX_PIXELS
from gmlike.assets.sprites import IMAGE_TYPES, MaskKind
from gmlike.errors import InputError, Place
from gmlike.formats.room_files.fields import (
    FILE,
    NUMBER,
    RGB,
    TEXT,
    TEXTS,
    Codec,
    Schema,
    asset_schema,
    choice,
    integer,
    list_of,
    number,
    tuple_of,
)
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import MAX_NUMBER, Node

if TYPE_CHECKING:
    from gmlike.formats.room_files.writing.context import WriteContext

# GameMaker's largest texture page is 16,384 pixels wide; a plain box may be as long as a large room.
MAX_SIDE = 2**16
MAX_FRAMES = 10_000

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_FRAME = Codec(
    lambda node, names: None if node.value == "" else FILE.read(node, names),
    lambda file, context: "" if file is None else FILE.write(file, context),
)
_EDGE = integer(-(2**31), 2**31)
NINE_SLICE = Schema(NineSlice, {"tile_modes": list_of(integer(0, 4), "a list of 5 modes", [5])})
SPRITE_SCHEMA = asset_schema(
    Sprite,
    {
        "width": integer(0, MAX_SIDE),
        "height": integer(0, MAX_SIDE),
        "origin": tuple_of("[x, y]", NUMBER, NUMBER),
        "bbox": tuple_of("[left, top, right, bottom]", _EDGE, _EDGE, _EDGE, _EDGE),
        "mask": choice(get_args(MaskKind)),
        "image_type": choice(tuple(IMAGE_TYPES)),
        "pixels": TEXTS,
        "tolerance": integer(0, 255),
        "frames": integer(0, MAX_FRAMES),
        "fps": number(-MAX_FRAMES, MAX_FRAMES),
        "images": list_of(_FRAME, "a list with a file's name for each frame"),
        "colour": RGB,
        "nine_slice": NINE_SLICE.codec,
        "frame_lengths": list_of(number(1 / MAX_NUMBER), "a list with a length for each frame"),
        "messages": list_of(tuple_of("[frame, message]", NUMBER, TEXT)),
    },
    extra=("image", "color"),
    defaults={"origin": (0.0, 0.0)},
)


def read_sprite(node: Node, names: Names, cls: type[Sprite], **name_fields: Any) -> Sprite:
    """One entry of `sprites` or `backgrounds`."""
    image, images = node.get("image"), node.get("images")
    found: dict[str, Any] = {}
    if image.given and images.given:
        raise images.key_error("a sprite's pictures come from 'image' or from 'images', not from both")
    if image.given:
        files, width, height = _read_images(node.table(SPRITE_SCHEMA.keys))
        found = {"images": files, "width": width, "height": height, "frames": len(files)}
    elif images.given and type(images.value) is list:
        found = {"frames": len(images.value)}
    if "color" in node:
        found["colour"] = RGB.read(node.get("color"), names)
    sprite = cls(**SPRITE_SCHEMA.values(node, names, **found, **name_fields))
    _check_colour(node)
    _check_mask(node, sprite)
    for key, values in (("images", sprite.images), ("frame_lengths", sprite.frame_lengths)):
        if values and len(values) != sprite.frames:
            raise node.get(key).error(f"the sprite has {sprite.frames} frames, but '{key}' lists {len(values)}")
    if not images.given and (mistake := _likely_mistake(sprite)):
        raise node.get(mistake[0]).error(f"{node.get(mistake[0]).label} {mistake[1]}")
    return sprite


def write_sprite(sprite: Sprite, context: WriteContext) -> dict[str, Any]:
    """The table that `read_sprite` reads back."""
    table = SPRITE_SCHEMA.write(sprite, context)
    if sprite.images or _likely_mistake(sprite):
        table.setdefault("images", [])
        table.pop("frames", None)
        if sprite.frames != len(sprite.images):
            table["frames"] = sprite.frames
    return table


def _likely_mistake(sprite: Sprite) -> tuple[str, str] | None:
    """The key and message for a value that GameMaker's editor allows, but that is likely a mistake if hand-written."""
    for key in ("width", "height", "frames"):
        if getattr(sprite, key) == 0:
            return key, "must be at least 1, not 0"
    left, top, right, bottom = sprite.bounds
    if left > right or top > bottom:
        return "bbox", "is inside out. It is [left, top, right, bottom], each a pixel of the mask"
    if max(map(abs, sprite.bounds)) > MAX_SIDE:
        return "bbox", f"must hold numbers from {-MAX_SIDE:,} to {MAX_SIDE:,}"
    if sprite.mask.startswith("precise") and sprite.pixels is None and not sprite.images:
        return "mask", "is precise, so it needs 'pixels' or an 'image'"
    return None


def _read_images(sprite: Node) -> tuple[tuple[File, ...], int, int]:
    nodes = sprite.get("image").one_or_more()
    if not nodes:
        raise sprite.get("image").mismatch("a PNG file's name, or a list of them")
    files = tuple(File(node.file()) for node in nodes)
    sizes = [_image_size(node, file) for node, file in zip(nodes, files, strict=True)]
    width, height = sizes[0]
    for node, size in zip(nodes, sizes, strict=True):
        if size != sizes[0]:
            raise node.error(f"this frame is {size[0]} x {size[1]}, but the first is {width} x {height}")
    in_name = re.search(r"_strip([1-9]\d{0,3})$", files[0].path.stem) if len(files) == 1 else None
    frames = sprite.get("frames", int(in_name[1]) if in_name else len(files))
    count = frames.integer(1, MAX_FRAMES)
    if len(files) == 1 and count > 1:
        if width % count:
            raise frames.error(f"a strip {width} pixels wide cannot be cut into {count} equal frames")
        width //= count
        files = tuple(StripFrame(files[0].path, left=frame * width, width=width) for frame in range(count))
    elif count != len(files):
        raise frames.error(f"there are {len(files)} images, not {count}")
    for side, length in (("width", width), ("height", height)):
        if sprite.get(side, length).integer() != length:
            raise sprite.get(side).error(f"the image's {side} is {length} a frame. Leave '{side}' out")
    return files, width, height


def _image_size(node: Node, file: File) -> tuple[int, int]:
    try:
        width, height = _png_size(file.read())
    except ValueError as error:
        raise node.error(f"'{node.value}' {error}") from None
    if not 0 < width * height <= MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise node.error(f"'{node.value}' is {width} x {height}; an image may have 1 to {MAX_PIXELS:,} pixels")
    return width, height


def _png_size(data: bytes) -> tuple[int, int]:
    """A PNG's width and height, without decoding it. Raises ValueError if the data is not a complete PNG."""
    if not data.startswith(_PNG_SIGNATURE) or data[12:16] != b"IHDR":
        raise ValueError("is not a PNG image")
    # Each chunk is a length, a type, data, and a checksum of the last two.
    offset, kind = len(_PNG_SIGNATURE), b""
    while kind != b"IEND":
        end = offset + 8 + int.from_bytes(data[offset : offset + 4])
        if end + 4 > len(data) or zlib.crc32(data[offset + 4 : end]) != int.from_bytes(data[end : end + 4]):
            raise ValueError("is a PNG image that is damaged or cut short")
        offset, kind = end + 4, data[offset + 4 : offset + 8]
    return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])


@dataclass(frozen=True, kw_only=True)
class StripFrame(File):
    """One frame of a strip, which reads as a PNG file of its own."""

    left: int
    width: int

    def read(self) -> bytes:
        from PIL import Image

        output = io.BytesIO()
        try:
            with Image.open(io.BytesIO(super().read())) as strip:
                strip.crop((self.left, 0, self.left + self.width, strip.height)).convert("RGBA").save(output, "PNG")
        except (OSError, ValueError, SyntaxError) as error:
            raise InputError(f"cannot be read as an image: {error}", Place(str(self))) from None
        return output.getvalue()


def _check_mask(node: Node, sprite: Sprite) -> None:
    pixels, width, height = node.get("pixels"), sprite.width, sprite.height
    precise = sprite.mask.startswith("precise")
    if (precise or sprite.mask in ("ellipse", "diamond")) and width * height > MAX_PIXELS:
        raise node.get("mask").error(f"this kind of mask may have {MAX_PIXELS:,} pixels, not {width} x {height}")
    if not pixels.given:
        return
    if not precise:
        raise pixels.key_error(f"a {sprite.mask} mask would ignore 'pixels'. Set mask to \"precise\"")
    for line in pixels.items(f"a list of {height} rows, as the sprite is high", [height]):
        if stray := re.search(r"[^#. ]", line.text()):
            raise line.error_within(stray.start(), f"a pixel is '#' if solid, or else '.' or a space, not {stray[0]!r}")
        if len(line.value) != width:
            raise line.error(f"this row has {len(line.value)} pixels, but the sprite is {width} wide")


def _check_colour(sprite: Node) -> None:
    nodes = [node for node in (sprite.get("colour"), sprite.get("color")) if node.given]
    if len(nodes) > 1:
        raise nodes[1].key_error("'color' and 'colour' are the same key; give one")
    if nodes and "image" in sprite:
        raise nodes[0].key_error("a colour is for a sprite with no image")
