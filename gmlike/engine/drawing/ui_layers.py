"""Drawing UI layers. Only the main Draw event runs for their instances."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmlike.assets import EVENTS
from gmlike.engine.drawing.canvas import DrawResult, Pass
from gmlike.engine.drawing.commands import Command, RepeatedSprite, WholeSprite
from gmlike.engine.drawing.sprites import own_sprite
from gmlike.engine.drawing.text_elements import face_for, text_commands
from gmlike.engine.host.display import Area, map_area, overlap
from gmlike.engine.scenery.cameras import Projection
from gmlike.engine.scenery.elements import LiveSprite, LiveText
from gmlike.engine.scenery.layers import Element, LiveLayer
from gmlike.engine.scenery.panels.slots import Slot
from gmlike.engine.scenery.sequences import LiveSequence

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.population.ui_layers import UiLayers

_DRAW = EVENTS["draw"]


def _cropped(projection: Projection, clip: Area | None) -> Projection | None:
    """The part of a projection that shows an area; None if that is nothing."""
    if clip is None:
        return projection
    (area, port, _), part = projection, overlap(projection.area, clip)
    if not (part.width > 0 and part.height > 0):
        return None
    return Projection(part, map_area(part, area, port))


def _is_tiled(slot: Slot) -> bool:
    return isinstance(slot.live, LiveSprite) and (slot.fit.tile_horizontal or slot.fit.tile_vertical)


def _clip_of(slot: Slot, canvas: Area) -> Area | None:
    """A tiled sprite also ends at its node's edges, in the directions in which it repeats."""
    if not (_is_tiled(slot) and (area := slot.area)):
        return slot.clip
    across, down = area if slot.fit.tile_horizontal else canvas, area if slot.fit.tile_vertical else canvas
    return overlap(Area(across.x, down.y, across.width, down.height), slot.clip or canvas)


def _order(item: Element | Instance, slot: Slot | None) -> float:
    """The lowest is drawn on top. An instance's is its depth."""
    if isinstance(item, Element):
        return slot.order if slot else 0
    return item.depth


class UiDrawing:
    """Adds the passes that draw the layers of one collision space, on the GUI layer or in one view."""

    def __init__(self, ui: UiLayers, space: int, view: int | None = None) -> None:
        world = self.world = ui.world
        self.ui, self.canvas = ui, world.canvas
        self.space, self.view = space, view
        self.projection = world.scenery.views.ui_projection(space, view)
        self._pass: Pass | None = None

    def run(self) -> None:
        """Lay out and draw each visible layer, bottom first."""
        ui = self.ui
        layers = [layer for layer in reversed(ui.layouts) if layer.space == self.space]
        for layer in layers:
            ui.lay_out(layer, self.view)
        self.canvas.event = _DRAW
        for layer in sorted(layers, key=lambda layer: -layer.depth):
            if layer.visible:
                self._draw_layer(layer, ui.layouts[layer].slots)
        self.canvas.commands = self.canvas.event = self.canvas.instance = None

    def _draw_layer(self, layer: LiveLayer, slots: list[Slot]) -> None:
        world = self.world
        by_element = {id(slot.live): slot for slot in slots}
        tracked = world.hooks.sequences.ranks if world.hooks.sequences else {}
        instances = [each for each in world.roster.active if each.__space__ and each.layer == layer.handle]
        items: list[Element | Instance] = [*layer.elements, *(each for each in instances if each not in tracked)]
        placed = [(item, by_element.get(id(item))) for item in items]
        self._run_script(layer, "begin_script")
        for item, slot in sorted(placed, key=lambda pair: -_order(*pair)):
            if slot is None or slot.area:
                self._draw(item, slot, _clip_of(slot, self.projection.area) if slot else None)
        if world.hooks.particles and (particles := world.hooks.particles.drawn_on(layer)):
            self._commands(None).extend(particles)
        self._run_script(layer, "end_script")

    def _run_script(self, layer: LiveLayer, which: str) -> None:
        if (script := getattr(layer, which)) is not None:
            self.canvas.commands, self.canvas.instance = self._commands(None), None
            self.world.events.run_within(_DRAW, script)

    def _commands(self, clip: Area | None) -> list[Command]:
        """A new list of commands, in a pass that shows only this area."""
        commands: list[Command] = []
        if projection := _cropped(self.projection, clip):
            if self._pass is None or self._pass.projection != projection:
                self._pass = self.canvas.begin_pass(projection, [])
            self._pass.drawn.append(DrawResult(commands))
        return commands

    def _draw(self, item: Element | Instance, slot: Slot | None, clip: Area | None) -> None:
        if isinstance(item, LiveSequence):
            sequences = self.world.hooks.sequences
            for shown in sequences.shown(item) if sequences else ():
                if isinstance(shown, tuple):
                    self._commands(clip).append(shown)
                else:
                    self._draw(shown, None, clip)
        elif isinstance(item, Element):
            self._commands(clip).extend(self._element_commands(item, slot))
        elif item.__active__ and item.visible:
            commands = self._commands(clip)
            if _DRAW in item.__blueprint__.handlers:
                self.canvas.commands, self.canvas.instance = commands, item
                self.world.events.perform(item, _DRAW)
            elif command := own_sprite(item):
                commands.append(command._replace(alpha=min(command.alpha, self.canvas.alpha)))

    def _element_commands(self, element: Element, slot: Slot | None) -> Iterator[Command]:
        # Layout has already added the layer's offset to what is in a panel.
        x, y = (0.0, 0.0) if slot else (element.layer.x, element.layer.y)
        if isinstance(element, LiveText):
            if slot is None:
                yield from text_commands(self.world, element, x + element.x, y + element.y)
                return
            state = vars(element).copy(), face_for(self.world, element)
            if slot.drawn is None or slot.drawn[0] != state:
                slot.drawn = state, list(text_commands(self.world, element, element.x, element.y))
            yield from slot.drawn[1]
        elif not isinstance(element, LiveSprite):
            self.world.console.notice(f"a {element.kind} element on a UI layer is not drawn")
        elif element.visible and (sprite := element.sprite):
            x, y, frame = x + element.x, y + element.y, element.image_index // 1
            scale, tint = (element.xscale, element.yscale), (element.colour, element.alpha)
            if slot and _is_tiled(slot):
                x, y = x - sprite.origin[0] * scale[0], y - sprite.origin[1] * scale[1]
                yield RepeatedSprite(
                    sprite, frame, x, y, *scale, *tint, slot.fit.tile_horizontal, slot.fit.tile_vertical
                )
            else:
                yield WholeSprite(sprite, frame, x, y, *scale, element.angle, *tint)
