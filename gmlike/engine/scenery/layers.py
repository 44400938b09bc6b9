"""The current room's layers and their elements."""

from __future__ import annotations

import copy
from dataclasses import dataclass, field
from typing import TypeVar

from gmlike.assets import Layer, Shader
from gmlike.engine.scenery.filters import Effect, Filter
from gmlike.errors import ArgumentError
from gmlike.values import Handle, Value

# The collision spaces, as the enum `colspace` numbers them.
ROOM, UI_VIEW, UI_DISPLAY = range(3)


@dataclass(eq=False, kw_only=True)
class LiveLayer:
    """A layer's current state, which the game may change."""

    handle: Handle
    name: str
    depth: float
    # Only a UI layer has another.
    space: int = ROOM
    visible: bool = True
    x: float = 0
    y: float = 0
    hspeed: float = 0
    vspeed: float = 0
    elements: list[Element] = field(default_factory=list)
    # GML functions that run before and after the layer is drawn.
    begin_script: Value = None
    end_script: Value = None
    shader: Shader | None = None
    effect: Effect | Filter | None = None
    effect_enabled: bool = True


class Element:
    """Something on a layer other than an instance. `Layers.place` gives it its handle and layer."""

    kind = "element"
    handle: Handle
    layer: LiveLayer

    def leave(self) -> None:
        """Called just before the element is destroyed. It may run the game's code."""


E = TypeVar("E", bound=Element)


class Layers:
    """The layers of one visit to a room, in the order that they were made."""

    def __init__(self, first_number: int = 0) -> None:
        self.by_number: dict[int, LiveLayer] = {}
        self.elements: dict[int, Element] = {}
        # Instances get an element only when a game asks for one. By instance id.
        self.instance_elements: dict[int, Handle] = {}
        # Carried from room to room, so that a handle kept from an earlier room names nothing.
        self.next_number = first_number

    def new_handle(self, kind: str) -> Handle:
        """A handle with a number that nothing else has."""
        self.next_number += 1
        return Handle(kind, self.next_number)

    def add(self, layer: Layer) -> LiveLayer:
        """Make an empty layer with these settings."""
        handle = self.new_handle("layer")
        live = self.by_number[handle.number] = LiveLayer(
            handle=handle, name=layer.name, depth=layer.depth, visible=layer.visible,
            x=layer.x, y=layer.y, hspeed=layer.hspeed, vspeed=layer.vspeed, effect=Filter.of_layer(layer),
            effect_enabled=layer.effect_enabled,
        )  # fmt: skip
        return live

    def adopt(self, other: Layers) -> None:
        """Take copies of another set's layers and elements, under the same handles."""
        for number, original in other.by_number.items():
            layer = self.by_number[number] = copy.copy(original)
            layer.elements = [copy.copy(element) for element in original.elements]
            for element in layer.elements:
                vars(element).update({name: list(v) for name, v in vars(element).items() if isinstance(v, list)})
                element.layer = layer
                self.elements[element.handle.number] = element

    def hand_over(self, layer: LiveLayer, other: Layers, instance_ids: list[int]) -> None:
        """Give a layer to another set, with its elements and those of its instances. Their handles stay valid."""
        other.by_number[layer.handle.number] = self.by_number.pop(layer.handle.number)
        for element in layer.elements:
            other.elements[element.handle.number] = self.elements.pop(element.handle.number)
        for number in instance_ids:
            if number in self.instance_elements:
                other.instance_elements[number] = self.instance_elements.pop(number)

    def scripted(self) -> list[LiveLayer]:
        """The room's own visible layers that have a begin script, an end script or a shader."""
        return [
            it
            for it in self.by_number.values()
            if (it.begin_script is not None or it.end_script is not None or it.shader) and it.visible and not it.space
        ]

    def find(self, value: Value) -> LiveLayer | None:
        """The layer with this name (in any case), handle or number."""
        if isinstance(value, str):
            name = value.lower()
            for layer in self.by_number.values():
                if layer.name.lower() == name:
                    return layer
            return None
        return self.by_number.get(_number(value))

    def get(self, value: Value) -> LiveLayer:
        """Like `find`, but it is an error if there is none."""
        if (layer := self.find(value)) is None:
            raise ArgumentError(value, "a layer of this room")
        return layer

    def place(self, layer: LiveLayer, element: E) -> E:
        """Put a new element on a layer."""
        element.handle, element.layer = self.new_handle(element.kind), layer
        layer.elements.append(element)
        self.elements[element.handle.number] = element
        return element

    def remove(self, element: Element) -> None:
        """Destroy an element."""
        element.leave()
        # The game's code may have removed it meanwhile.
        if self.elements.pop(element.handle.number, None):
            element.layer.elements.remove(element)

    def move(self, element: Element, layer: LiveLayer) -> None:
        """Put an element on top of another layer."""
        element.layer.elements.remove(element)
        element.layer = layer
        layer.elements.append(element)

    def discard(self, layer: LiveLayer) -> None:
        """Remove a layer and its elements."""
        # One that leaves may add others.
        left: set[Element] = set()
        while pending := [element for element in layer.elements if element not in left]:
            left.update(pending)
            for element in pending:
                element.leave()
        for element in layer.elements:
            del self.elements[element.handle.number]
        self.by_number.pop(layer.handle.number, None)
        layer.elements = []

    def element(self, kind: type[E], value: Value) -> E | None:
        """The element of this kind with this handle or number."""
        found = self.elements.get(_number(value))
        return found if isinstance(found, kind) else None


def _number(value: Value) -> int:
    if isinstance(value, Handle):
        return value.number
    return int(value) if isinstance(value, (int, float)) and 0 <= value < 2**31 else -1
