"""Reading and changing the bits of one tile's data."""

from __future__ import annotations

from gmlike.engine.tables.random_numbers import low_32
from gmlike.geometry.tiles import FLIP_BIT, INDEX_BITS, MIRROR_BIT, ROTATE_BIT
from gmlike.library.registry import builtin, constants

constants(
    {
        "tile_index_mask": float(INDEX_BITS),
        "tile_mirror": float(MIRROR_BIT),
        "tile_flip": float(FLIP_BIT),
        "tile_rotate": float(ROTATE_BIT),
    }
)


def _with_bit(tiledata: int, bit: int, on: bool) -> int:
    return low_32(tiledata | bit if on else tiledata & ~bit)


@builtin
def tile_get_empty(tiledata: int) -> bool:
    """Whether tile data shows no tile."""
    return not tiledata & INDEX_BITS


@builtin
def tile_set_empty(tiledata: int) -> int:
    """The tile data with its index cleared and its other bits kept."""
    return low_32(tiledata & ~INDEX_BITS)


@builtin
def tile_get_index(tiledata: int) -> int:
    """The index, within the tile set, that tile data holds."""
    return tiledata & INDEX_BITS


@builtin
def tile_set_index(tiledata: int, index: int) -> int:
    """The tile data with another index."""
    return low_32(tiledata & ~INDEX_BITS | index)


@builtin
def tile_get_mirror(tiledata: int) -> bool:
    """Whether the tile is mirrored left to right."""
    return bool(tiledata & MIRROR_BIT)


@builtin
def tile_set_mirror(tiledata: int, mirror: bool) -> int:
    """The tile data with its mirror (left to right) bit set or cleared."""
    return _with_bit(tiledata, MIRROR_BIT, mirror)


@builtin
def tile_get_flip(tiledata: int) -> bool:
    """Whether the tile is flipped top to bottom."""
    return bool(tiledata & FLIP_BIT)


@builtin
def tile_set_flip(tiledata: int, flip: bool) -> int:
    """The tile data with its flip (top to bottom) bit set or cleared."""
    return _with_bit(tiledata, FLIP_BIT, flip)


@builtin
def tile_get_rotate(tiledata: int) -> bool:
    """Whether the tile is rotated 90 degrees clockwise."""
    return bool(tiledata & ROTATE_BIT)


@builtin
def tile_set_rotate(tiledata: int, rotate: bool) -> int:
    """The tile data with its rotate (90 degrees clockwise) bit set or cleared."""
    return _with_bit(tiledata, ROTATE_BIT, rotate)
