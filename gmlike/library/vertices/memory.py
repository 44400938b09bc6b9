"""A vertex buffer's bytes, and the formats that lay them out."""

from __future__ import annotations

from itertools import accumulate
from typing import TypeAlias

from gmlike.engine.drawing.commands import FLOAT1, FLOAT2, FLOAT3, FLOAT4, RGBA, UBYTE4, Element
from gmlike.engine.host.object_graph import not_game_state
from gmlike.engine.tables.structures import Table
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.buffers.memory import MAX_BUFFER_SIZE
from gmlike.values import Value
from gmlike.values.sizes import allowed_size
from gmlike.values.work import COPY, spend

ANY_USAGE = 0
SIZES = {FLOAT1: 4, FLOAT2: 8, FLOAT3: 12, FLOAT4: 16, RGBA: 4, UBYTE4: 4}
DEFAULT_CAPACITY = 8192

# A data type and a usage.
Kind: TypeAlias = tuple[int, int]


@not_game_state
class Format:
    """The attributes of a vertex. It never changes."""

    def __init__(self, kinds: list[Kind]) -> None:
        *offsets, self.stride = accumulate((SIZES[type_] for type_, _ in kinds), initial=0)
        self.elements = tuple(Element(*kind, offset) for kind, offset in zip(kinds, offsets, strict=True))
        # Each element has a bit, and a vertex is complete once all have been written.
        self.all_bits = (1 << len(kinds)) - 1
        # The bit and the offset of each element that a write of this kind may fill, in order.
        self.slots: dict[Kind, list[tuple[int, int]]] = {}
        for number, (type_, usage, offset) in enumerate(self.elements):
            for kind in ((type_, usage), (type_, ANY_USAGE)):
                self.slots.setdefault(kind, []).append((1 << number, offset))


class VertexBuffer:
    """The bytes of the finished vertices, and the vertex that is being written."""

    def __init__(self, capacity: int = DEFAULT_CAPACITY) -> None:
        self.data = bytearray()
        self.format: Format | None = None
        self.frozen = False
        # What the HTML5 runner has allocated, which is what it reports as the size.
        self.capacity = capacity
        # The format, for as long as attributes may be written.
        self.writing: Format | None = None
        self.vertex = bytearray()
        self.written_bits = 0
        # The bytes that were last drawn. Drawing the same object again spares the window from looking at them.
        self.submitted = b""

    @property
    def stride(self) -> int:
        """The bytes in one vertex; 0 if there is no format yet."""
        return self.format.stride if self.format else 0

    @property
    def count(self) -> int:
        """The number of whole vertices."""
        return len(self.data) // self.stride if self.stride else 0

    def vertices(self, first: int, count: int) -> bytearray:
        """A copy of some vertices, or of as many of them as there are."""
        data = self.data[first * self.stride : min(first + count, self.count) * self.stride]
        spend(len(data), COPY / 2)
        return data

    def put(self, offset: int, data: bytes | bytearray) -> None:
        """Store bytes at an offset, growing to fit them."""
        end = allowed_size(offset + len(data), MAX_BUFFER_SIZE, "a vertex buffer", "bytes")
        gap = max(offset - len(self.data), 0)
        spend(gap + len(data), COPY / 2)
        self.data += bytes(gap)
        self.data[offset:end] = data
        self.capacity = max(self.capacity, end)


class Vertices:
    """A World's vertex formats and buffers."""

    def __init__(self, world: World) -> None:
        self.formats: Table[Format] = Table("vertex_format")
        self.buffers: Table[VertexBuffer] = Table("vertex_buffer")
        # The attributes of the format that is being defined.
        self.draft: list[Kind] | None = None


def get_vertex_buffer(world: World, handle: Value) -> VertexBuffer:
    """The vertex buffer with this handle. It is an error if there is none."""
    return world.part(Vertices).buffers.get(handle)


def misuse(world: World, message: str) -> None:
    """Report a mistake that stops the game on Windows. The HTML5 runner only logs it, and skips the call."""
    if world.profile.windows:
        raise GameError(message)
    world.console.notice(f"{message}. The call is skipped, as in HTML5")
