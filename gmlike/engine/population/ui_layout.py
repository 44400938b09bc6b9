"""Laying out a UI layer: measuring its elements, and putting each in its place."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from gmlike import exact_maths
from gmlike.assets import Placement, Sprite, SpriteElement
from gmlike.engine.collisions.boxes import box_of, outline_of
from gmlike.engine.drawing.text_elements import block_of, face_for
from gmlike.engine.host.display import Area, overlap
from gmlike.engine.instance import Instance
from gmlike.engine.scenery.elements import LiveSprite, LiveText
from gmlike.engine.scenery.layers import LiveLayer
from gmlike.engine.scenery.panels.layout import calculate_layout
from gmlike.engine.scenery.panels.nodes import AT_MOST, EXACTLY, UNLIMITED, Node, Panels
from gmlike.engine.scenery.panels.slots import Size, Slot
from gmlike.engine.scenery.panels.styles import choice
from gmlike.engine.scenery.sequences import LiveSequence
from gmlike.values.work import PROCESS, spend

if TYPE_CHECKING:
    from gmlike.engine.world import World

_text_state = attrgetter(
    "text", "wrap", "wrap_mode", "character_spacing", "line_spacing", "paragraph_spacing",
)  # fmt: skip


def _is_present(slot: Slot) -> bool:
    """Whether a slot has an element that the game has neither destroyed nor moved to a layer of the room."""
    if isinstance(live := slot.live, Instance):
        return bool(live.__space__) and not live.__destroyed__
    return live is not None and bool(live.layer.space) and live in live.layer.elements


def _natural_size(world: World, slot: Slot) -> Size:
    """The unscaled size of an instance's mask, a sprite or a sequence."""
    if isinstance(live := slot.live, Instance):
        if (outline := outline_of(live)) is None:
            return 0, 0
        if (live.image_angle or world.profile.legacy) and live.image_xscale and live.image_yscale:
            left, top, right, bottom = box_of(live)
            return (right - left) / abs(live.image_xscale), (bottom - top) / abs(live.image_yscale)
        return outline.width, outline.height
    if isinstance(live, LiveSprite):
        return (live.sprite.width, live.sprite.height) if live.sprite else (0, 0)
    return slot.fit.width, slot.fit.height


def _text_size(world: World, slot: Slot, text: LiveText, limit: float) -> Size:
    """A text's unscaled size in a node that is `limit` wide."""
    frame = limit / (slot.scale[0] or 1) if slot.fit.stretch_width else text.frame_width
    block = block_of(world, text, frame)
    return block.width, block.height


def _measure(world: World, node: Node, slot: Slot, limit: Size) -> Size:
    (xscale, yscale), content = slot.scale, slot.content
    if isinstance(text := slot.live, LiveText):
        width, height = _text_size(world, slot, text, limit[0])
        width, height = width * xscale, height * yscale
        # Text that is stretched evenly over a fixed width needs the height to match.
        keeps_shape = slot.stretches and slot.fit.keep_aspect and not text.wrap
        if keeps_shape and width and height:
            if "width" in node.style and math.isfinite(limit[0]):
                return width, abs(limit[0] * height / width)
            if "height" in node.style and math.isfinite(limit[1]):
                return abs(limit[1] * width / height), limit[1]
        return width, height
    if isinstance(content, SpriteElement):
        # The sprite that it started with, so `layer_sprite_change` does not move its neighbours.
        sprite = world.catalog.find(Sprite, content.sprite)
        width, height = (sprite.width * xscale, sprite.height * yscale) if sprite else (0, 0)
        if not content.angle:
            return width, height
        cos, sin = map(abs, exact_maths.cos_and_sin(math.radians(content.angle)))
        return abs(width) * cos + abs(height) * sin + 1, abs(width) * sin + abs(height) * cos + 1
    width, height = _natural_size(world, slot)
    return (width * abs(xscale), height * abs(yscale)) if isinstance(content, Placement) else (width, height)


@dataclass
class ElementsMeasure:
    """The measure function of a node with no children: it is as large as the largest of its elements."""

    world: World
    node: Node

    def __call__(self, width: float, width_mode: int, height: float, height_mode: int) -> Size:
        limit = math.inf if width_mode == UNLIMITED else width, math.inf if height_mode == UNLIMITED else height
        sizes = [_measure(self.world, self.node, slot, limit) for slot in self.node.slots if _is_present(slot)]
        across, down = (max([0.0, *(size[axis] for size in sizes)]) for axis in (0, 1))
        return _bounded(across, width, width_mode), _bounded(down, height, height_mode)


def _bounded(size: float, given: float, mode: int) -> float:
    return given if mode == EXACTLY else min(size, given) if mode == AT_MOST else size


def _placement(world: World, slot: Slot, area: Area, layer: LiveLayer) -> dict[str, float]:
    """The attributes that put an element in a node with this area."""
    (x, y), live, fit = slot.position(area), slot.live, slot.fit
    # HTML5 stretches all but a sprite to one pixel less than the node.
    short = not (world.profile.windows or isinstance(live, LiveSprite))
    room = max(area.width - short, 0), max(area.height - short, 0)
    if isinstance(live, LiveText):
        xscale, yscale = slot.scale if live.wrap else slot.fitted_scale(_text_size(world, slot, live, room[0]), room)
        placed = {"x": x, "y": y, "xscale": xscale, "yscale": yscale}
        if fit.stretch_width and xscale:
            placed["frame_width"] = area.width / xscale
        if fit.stretch_height and yscale:
            placed["frame_height"] = area.height / yscale
        return placed
    xscale, yscale = slot.fitted_scale(_natural_size(world, slot), room)
    if isinstance(live, Instance):
        # A mirrored instance stays mirrored.
        xscale, yscale = math.copysign(xscale, slot.scale[0]), math.copysign(yscale, slot.scale[1])
        return {"x": x, "y": y, "image_xscale": xscale, "image_yscale": yscale}
    if isinstance(live, LiveSequence):
        # A sequence adds its layer's offset itself.
        x, y = x - layer.x, y - layer.y
    return {"x": x, "y": y, "xscale": xscale, "yscale": yscale}


class LayerLayout:
    """Lays out one UI layer. Flex layout is slow, so that is repeated only when something that it reads has changed."""

    def __init__(self, world: World, layer: LiveLayer, root: Node) -> None:
        self.world = world
        self.layer = layer
        self.root = root
        # The slots whose elements were on the layer at the last layout.
        self.slots: list[Slot] = []
        self._inputs: list[Any] = []

    def update(self, size: Size) -> None:
        """Put every element in its place on a canvas of this size, wherever the game has moved it meanwhile."""
        nodes = list(self.root.walk())
        self.slots = [slot for node in nodes for slot in node.slots if _is_present(slot)]
        spend(len(nodes) + len(self.slots), 4 * PROCESS)
        for slot in self.slots:
            self._adopt_changes(slot)
        if self._read_inputs(size, nodes) != self._inputs:
            self._calculate(size, nodes)
            self._inputs = self._read_inputs(size, nodes)
        for slot in self.slots:
            for name, value in slot.placed.items():
                if getattr(slot.live, name) != value:
                    setattr(slot.live, name, value)
                    if isinstance(slot.live, LiveSequence):
                        slot.live.changed |= {"position", "scale"}

    def _adopt_changes(self, slot: Slot) -> None:
        """Take a position or scale that the game has given to a text as its new offset or scale."""
        if isinstance(slot.content, Placement) or not slot.placed:
            return
        changes = {name: getattr(slot.live, name) for name in ("x", "y", "xscale", "yscale")}
        if not (changes := {name: value for name, value in changes.items() if value != slot.placed[name]}):
            return
        console = self.world.console
        if not isinstance(slot.live, LiveText):
            console.stand_in("moving or scaling a sprite or sequence in a flex panel", "Layout puts it back.")
            return
        if "x" in changes or "y" in changes:
            console.stand_in("moving a text in a flex panel", "The position is taken as an offset from its anchor.")
        slot.content = replace(slot.content, **changes)

    def _read_inputs(self, size: Size, nodes: list[Node]) -> list[Any]:
        world = self.world
        inputs: list[Any] = [size, self.layer.x, self.layer.y, world.part(Panels).rounding_scale]
        inputs += [(node, node.parent, node.style.copy(), node.layout, node.measure) for node in nodes]
        for slot in self.slots:
            if isinstance(text := slot.live, LiveText):
                frame = None if slot.fit.stretch_width else text.frame_width
                inputs.append((slot, slot.content, face_for(world, text), frame, _text_state(text)))
            else:
                inputs.append((slot, slot.content, _natural_size(world, slot)))
        return inputs

    def _calculate(self, size: Size, nodes: list[Node]) -> None:
        for node in nodes:
            if not node.children:
                node.measure = ElementsMeasure(self.world, node)
        calculate_layout(self.world, self.root, *size)
        self._place(self.root, Area(self.layer.x, self.layer.y, *size), None, is_shown=True)

    def _place(self, node: Node, outer: Area, clip: Area | None, *, is_shown: bool) -> None:
        layout = node.layout
        area = Area(outer.x + layout.left, outer.y + layout.top, layout.width, layout.height)
        is_shown = is_shown and choice(node.style, "display") != "none"
        if node.clips:
            clip = overlap(area, clip or area)
        for slot in node.slots:
            if _is_present(slot):
                placed = _placement(self.world, slot, area, self.layer)
                slot.placed = {name: self.world.narrow(float(value)) for name, value in placed.items()}
                slot.area, slot.clip = area if is_shown else None, clip
        for child in node.children:
            self._place(child, area, clip, is_shown=is_shown)
