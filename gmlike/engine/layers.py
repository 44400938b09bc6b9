"""The current room's layers and what lies on them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeVar

from gmlike.assets import Layer
from gmlike.errors import ArgumentError
from gmlike.values import Handle, Value


@dataclass(eq=False, kw_only=True)
class LiveLayer:
    """A layer as the game has it now."""

    handle: Handle
    name: str
    depth: float
    visible: bool = True
    x: float = 0
    y: float = 0
    hspeed: float = 0
    vspeed: float = 0
    elements: list[Element] = field(default_factory=list)


class Element:
    """Something on a layer other than an instance. `Layers.place` gives it its handle and layer."""

    kind = "element"
    handle: Handle
    layer: LiveLayer


E = TypeVar("E", bound=Element)


class Layers:
    """The layers of one visit to a room, in the order that they were made."""

    def __init__(self, first_number: int = 0) -> None:
        self.by_number: dict[int, LiveLayer] = {}
        self.elements: dict[int, Element] = {}
        # Carried from room to room, so that a handle kept from an earlier room names nothing.
        self.next_number = first_number

    def _new_handle(self, kind: str) -> Handle:
        self.next_number += 1
        return Handle(kind, self.next_number)

    def add(self, layer: Layer) -> LiveLayer:
        """Make an empty layer with these settings."""
        handle = self._new_handle("layer")
        live = self.by_number[handle.number] = LiveLayer(
            handle=handle, name=layer.name, depth=layer.depth, visible=layer.visible,
            x=layer.x, y=layer.y, hspeed=layer.hspeed, vspeed=layer.vspeed,
        )  # fmt: skip
        return live

    def find(self, value: Value) -> LiveLayer | None:
        """The layer with this name (in any case), handle or number."""
        if isinstance(value, str):
            return next((layer for layer in self.by_number.values() if layer.name.lower() == value.lower()), None)
        return self.by_number.get(_number(value))

    def get(self, value: Value) -> LiveLayer:
        """Like `find`, but it is an error if there is none."""
        if (layer := self.find(value)) is None:
            raise ArgumentError(value, "a layer of this room")
        return layer

    def place(self, layer: LiveLayer, element: E) -> E:
        """Put a new element on a layer."""
        element.handle, element.layer = self._new_handle(element.kind), layer
        layer.elements.append(element)
        self.elements[element.handle.number] = element
        return element

    def remove(self, element: Element) -> None:
        """Take an element off its layer for good."""
        element.layer.elements.remove(element)
        del self.elements[element.handle.number]

    def element(self, kind: type[E], value: Value) -> E | None:
        """The element of this kind with this handle or number."""
        found = self.elements.get(_number(value))
        return found if isinstance(found, kind) else None


def _number(value: Value) -> int:
    if isinstance(value, Handle):
        return value.number
    return int(value) if isinstance(value, (int, float)) and 0 <= value < 2**31 else -1
