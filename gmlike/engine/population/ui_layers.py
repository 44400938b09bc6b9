"""A game's UI layers: building them, showing and hiding them, and keeping them from room to room."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

from gmlike.assets import Layer, Placement, SpriteElement
from gmlike.assets.rooms import TextElement
from gmlike.assets.ui_layers import Panel
from gmlike.engine.instance import Instance
from gmlike.engine.lifecycle import assign, destroy, run_create_events
from gmlike.engine.population.ui_layout import LayerLayout
from gmlike.engine.scenery.depth import instances_on, put_on_layer
from gmlike.engine.scenery.elements import LiveSprite, LiveText, from_asset
from gmlike.engine.scenery.layers import UI_DISPLAY, UI_VIEW, Element, LiveLayer
from gmlike.engine.scenery.panels.nodes import Node, Panels
from gmlike.engine.scenery.panels.slots import Slot
from gmlike.engine.scenery.panels.styles import set_property
from gmlike.engine.scenery.sequences import LiveSequence, SequencePlayer
from gmlike.values import python_name

if TYPE_CHECKING:
    from gmlike.engine.scenery.room import Scenery
    from gmlike.engine.world import World

# The step between the `elementOrder` of one of the editor's elements and the next.
_ORDER_STEP = 10


class UiLayers:
    """The UI layers of a game that has some. They are always among the current room's layers."""

    def __init__(self, world: World) -> None:
        self.world = world
        # Held here so that `game_save` keeps the table together with the trees.
        self.panels = world.part(Panels)
        # By layer, topmost first.
        self.layouts: dict[LiveLayer, LayerLayout] = {}
        self._names = frozenset(name for layer in world.game.ui_layers for name in layer.instance_names())
        # The slots whose instances the first room has yet to place, by name.
        self._waiting: dict[str, tuple[Slot, LiveLayer]] = {}

    def build(self) -> None:
        """Make the layers as the game starts with them, without their instances."""
        world = self.world
        for layout in self.layouts.values():
            self.panels.delete(layout.root, recursive=True)
        self.layouts = {}
        placements = {placed.name: placed for placed in world.rooms.current.instances if self.holds(placed)}
        for depth, asset in enumerate(world.game.ui_layers):
            layer = world.layers.add(Layer(name=asset.name, depth=depth, visible=asset.visible))
            layer.space = UI_DISPLAY if asset.space == "display" else UI_VIEW
            root = self._node(asset, placements, count(_ORDER_STEP, _ORDER_STEP))
            self.layouts[layer] = LayerLayout(world, layer, root)
            for slot in _slots(root):
                if isinstance(slot.content, Placement):
                    self._waiting[slot.content.name] = slot, layer
                else:
                    self._create(slot, layer)

    def _node(self, panel: Panel, placements: dict[str, Placement], orders: Iterator[int]) -> Node:
        node = self.panels.create()
        node.name = panel.name or None
        if panel.clip:
            node.extras["clipContent"] = True
        for key, value in panel.style.items():
            set_property(node.style, key, value)
        for child in panel.children:
            if isinstance(child, Panel):
                node.insert(self._node(child, placements, orders), len(node.children))
            elif content := placements.get(child.content) if isinstance(child.content, str) else child.content:
                node.slots.append(Slot(content, child.fit, next(orders)))
        return node

    def holds(self, placement: Placement) -> bool:
        """Whether a room's placement is a UI layer's, and so is made only when the game starts."""
        return placement.layer is None and placement.name in self._names

    def adopt(self, placed: list[tuple[Instance, Placement]]) -> None:
        """Put the first room's new instances in their panels, and lay out the layers before any Create event."""
        for instance, placement in placed:
            if self.holds(placement):
                slot, layer = self._waiting.pop(placement.name)
                _seat(instance, slot, layer)
                if not layer.visible:
                    self.world.roster.deactivate(instance)
        for layer in self.layouts:
            self.lay_out(layer, even_hidden=self.world.rules.hidden_ui_is_laid_out)

    def lay_out(self, layer: LiveLayer, view: int | None = None, *, even_hidden: bool = False) -> None:
        """Put a layer's elements in their places, unless it is hidden. By default, `view` is the first that shows."""
        if layer.visible or even_hidden:
            area = self.world.scenery.views.ui_projection(layer.space, view).area
            self.layouts[layer].update((area.width, area.height))

    def set_visible(self, layer: LiveLayer, visible: bool) -> None:
        """Show a layer and activate its instances, or hide it and deactivate them."""
        layer.visible, roster = visible, self.world.roster
        for instance in instances_on(self.world, layer):
            (roster.activate if visible else roster.deactivate)(instance)
        self.lay_out(layer)

    def layer_of(self, node: Node) -> LiveLayer | None:
        """The layer whose tree a node is in."""
        root = [node, *node.ancestors()][-1]
        return next((layer for layer, layout in self.layouts.items() if layout.root is root), None)

    def attach(self, node: Node) -> None:
        """Create the elements of a node that has just been inserted, if it is now on a UI layer."""
        if (layer := self.layer_of(node)) is None:
            return
        for slot in _slots(node):
            # An earlier Create event may have deleted the node.
            if self.panels.nodes.find(node.handle) is not node:
                break
            if slot.live is None:
                self._create(slot, layer)
                if isinstance(slot.live, LiveSequence):
                    self.world.part(SequencePlayer.implementation).start(slot.live)
            elif isinstance(element := slot.live, Element) and element in element.layer.elements:
                # As in GameMaker, an instance stays on its old layer.
                self.world.layers.move(element, layer)
        self.lay_out(layer)

    def _create(self, slot: Slot, layer: LiveLayer) -> None:
        world, content = self.world, slot.content
        if isinstance(content, Placement):
            instance = world.roster.add(world.object_named(content.object), 0, 0)
            assign(instance, content.settings)
            _seat(instance, slot, layer)
            run_create_events(instance, {python_name(name): value for name, value in content.variables.items()})
            if not layer.visible:
                world.roster.deactivate(instance)
            return
        element: LiveSprite | LiveText | LiveSequence
        if isinstance(content, TextElement):
            element = from_asset(LiveText, content)
        elif isinstance(content, SpriteElement):
            element = from_asset(LiveSprite, content)
        else:
            element = from_asset(LiveSequence, content)
        element.x = element.y = 0.0
        if slot.stretches and not isinstance(element, LiveText):
            element.angle = 0.0
        slot.live = world.layers.place(layer, element)

    def destroy_elements(self, nodes: list[Node]) -> None:
        """Destroy the elements of nodes that are being deleted."""
        for slot in [slot for node in nodes for slot in node.slots]:
            live, slot.live = slot.live, None
            if isinstance(live, Instance):
                if not live.__destroyed__:
                    destroy(live, destroy_event=True)
            elif live is not None:
                self.world.layers.remove(live)

    def move(self, old: Scenery, new: Scenery) -> None:
        """Take the layers, with all that is on them, from one room to the next."""
        for layer in self.layouts:
            old.layers.hand_over(layer, new.layers, [instance.id for instance in instances_on(self.world, layer)])
        for element in [element for element in old.sequences if element.layer.space]:
            old.sequences.remove(element)
            new.sequences.append(element)


def _slots(root: Node) -> list[Slot]:
    return [slot for node in root.walk() for slot in node.slots]


def _seat(instance: Instance, slot: Slot, layer: LiveLayer) -> None:
    slot.live = instance
    put_on_layer(instance, layer)
    vars(instance)["depth"] = float(slot.order)
    instance.x = instance.y = instance.xstart = instance.ystart = instance.xprevious = instance.yprevious = 0.0
    if slot.stretches:
        instance.image_angle = 0.0
