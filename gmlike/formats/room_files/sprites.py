"""The `sprites` of a room file."""

from __future__ import annotations

import re
from typing import get_args

from gmlike.assets import File, Sprite
from gmlike.assets.sprites import MaskKind
from gmlike.formats.room_files.images import StripFrame, png_size
from gmlike.formats.room_files.keys import MISPLACED
from gmlike.formats.room_files.nodes import Node

_KEYS = (
    "image",
    "width",
    "height",
    "origin",
    "bbox",
    "mask",
    "pixels",
    "tolerance",
    "frames",
    "fps",
    "colour",
    "color",
)
# GameMaker's largest texture page is 16,384 pixels wide; a plain box may be as long as a large room.
MAX_SIDE = 2**16
MAX_PIXELS = 2**26
MAX_FRAMES = 10_000


def read_sprite(node: Node, name: str, index: int) -> Sprite:
    """One entry of `sprites`."""
    node.table(_KEYS, MISPLACED)
    images: tuple[File, ...] = ()
    if node.get("image").given:
        images, width, height = _read_images(node)
    else:
        width, height = (node.get(side).integer(1, MAX_SIDE) for side in ("width", "height"))
    origin_x, origin_y = (item.number() for item in node.get("origin", [0, 0]).items("[x, y]", [2]))
    mask, pixels = _read_mask(node, width, height)
    return Sprite(
        name=name,
        index=index,
        width=width,
        height=height,
        origin=(origin_x, origin_y),
        bbox=_read_bbox(node.get("bbox")),
        mask=mask,
        pixels=pixels,
        tolerance=node.get("tolerance", 0).integer(0, 255),
        frames=len(images) or node.get("frames", 1).integer(1, MAX_FRAMES),
        fps=node.get("fps").number(-MAX_FRAMES, MAX_FRAMES) if node.get("fps").given else None,
        images=images,
        colour=_read_colour(node),
    )


def _read_images(sprite: Node) -> tuple[tuple[File, ...], int, int]:
    nodes = sprite.get("image").one_or_more()
    if not nodes:
        raise sprite.get("image").mismatch("a PNG file's name, or a list of them")
    files = tuple(File(node.file()) for node in nodes)
    sizes = [_measure(node, file) for node, file in zip(nodes, files, strict=True)]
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


def _measure(node: Node, file: File) -> tuple[int, int]:
    try:
        width, height = png_size(file.read())
    except ValueError as error:
        raise node.error(f"'{node.value}' {error}") from None
    if not 0 < width * height <= MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise node.error(f"'{node.value}' is {width} x {height}; an image may have 1 to {MAX_PIXELS:,} pixels")
    return width, height


def _read_bbox(node: Node) -> tuple[int, int, int, int] | None:
    if not node.given:
        return None
    edges = node.items("[left, top, right, bottom]", [4])
    left, top, right, bottom = (edge.integer(-MAX_SIDE, MAX_SIDE) for edge in edges)
    if left > right or top > bottom:
        raise node.error(f"{node.label} is inside out. It is [left, top, right, bottom], each a pixel of the mask")
    return left, top, right, bottom


def _read_mask(sprite: Node, width: int, height: int) -> tuple[MaskKind, tuple[str, ...] | None]:
    node, pixels = sprite.get("mask", "rectangle"), sprite.get("pixels")
    mask: MaskKind = node.choice(get_args(MaskKind))
    precise = mask.startswith("precise")
    if (precise or mask in ("ellipse", "diamond")) and width * height > MAX_PIXELS:
        raise node.error(f"this kind of mask may have {MAX_PIXELS:,} pixels, not {width} x {height}")
    if not pixels.given:
        if precise and not sprite.get("image").given:
            raise node.error("a precise mask needs 'pixels' or an 'image'")
        return mask, None
    if not precise:
        raise pixels.key_error(f"a {mask} mask would ignore 'pixels'. Set mask to \"precise\"")
    rows = pixels.items(f"a list of {height} rows, as the sprite is high", [height])
    for row in rows:
        if stray := re.search(r"[^#. ]", row.text()):
            raise row.error_within(stray.start(), f"a pixel is '#' if solid, or else '.' or a space, not {stray[0]!r}")
        if len(row.value) != width:
            raise row.error(f"this row has {len(row.value)} pixels, but the sprite is {width} wide")
    return mask, tuple(row.value for row in rows)


def _read_colour(sprite: Node) -> tuple[int, int, int] | None:
    nodes = [node for node in (sprite.get("colour"), sprite.get("color")) if node.given]
    if not nodes:
        return None
    if len(nodes) > 1:
        raise nodes[1].key_error("'color' and 'colour' are the same key; give one")
    if sprite.get("image").given:
        raise nodes[0].key_error("a colour is for a sprite with no image")
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text := nodes[0].text('"#rrggbb"')):
        raise nodes[0].mismatch('"#rrggbb"')
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue
