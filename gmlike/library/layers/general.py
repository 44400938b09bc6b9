"""Creating, finding and changing layers. As in GameMaker, changing a layer that does not exist does nothing."""

from __future__ import annotations

from gmlike.assets import Layer, Room
from gmlike.engine.lifecycle import destroy
from gmlike.engine.scenery.depth import put_on_layer
from gmlike.engine.scenery.layers import Element, LiveLayer
from gmlike.engine.scenery.room import RoomEdits, targeted_layers
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import select
from gmlike.engine.world import World
from gmlike.library.accessors import Accessors, Field, flag, script_or_none
from gmlike.library.layers.instances import (
    instance_elements,
    instance_of,
    live_instances,
    move_placement,
    other_room,
    placement_of,
    remove_placements,
)
from gmlike.library.registry import builtin, constants
from gmlike.values import NOONE, Array, Handle, Value

ELEMENT_TYPES = (
    "undefined", "background", "instance", "oldtilemap", "sprite", "tilemap", "particlesystem", "tile", "sequence",
    "text",
)  # fmt: skip
_LAYER_TYPES = ("unknown", "room", "ui_viewports", "ui_display")
constants({f"layerelementtype_{name}": float(number) for number, name in enumerate(ELEMENT_TYPES)})
constants({f"layer_type_{name}": float(number) for number, name in enumerate(_LAYER_TYPES)})


def find_layer(world: World, value: Value) -> LiveLayer | None:
    """The layer with this name, handle or number in the targeted room."""
    return targeted_layers(world).find(value)


LAYER = Accessors("layer", "layer_id", find_layer)
LAYER.pairs("layer", x=Field("x"), y=Field("y"), hspeed=Field("hspeed"), vspeed=Field("vspeed"))
LAYER.pairs("layer", script_begin=Field("begin_script", script_or_none, -1.0))
LAYER.pairs("layer", script_end=Field("end_script", script_or_none, -1.0))
LAYER.getter("layer_get_visible", Field("visible", flag, False))
LAYER.getter("layer_get_depth", Field("depth", missing=-1.0))


def _by_depth(world: World) -> list[LiveLayer]:
    return sorted(targeted_layers(world).by_number.values(), key=lambda layer: layer.depth)


@builtin
def layer_set_visible(world: World, layer_id: Value, visible: Value) -> None:
    """Show or hide a layer. A UI layer's instances are also activated or deactivated."""
    if layer := find_layer(world, layer_id):
        layer.visible = flag(world, visible)
        if layer.space and world.rooms.ui:
            world.rooms.ui.set_visible(layer, layer.visible)


@builtin(effect="reads")
def layer_get_flexpanel_node(world: World, layer_id_or_name: Value) -> Handle | None:
    """The root node of a UI layer; undefined for any other layer."""
    layer, ui = world.layers.find(layer_id_or_name), world.rooms.ui
    return ui.layouts[layer].root.handle if ui and layer and layer.space else None


@builtin(effect="reads")
def layer_get_name(world: World, layer_id: Value) -> str | float:
    """A layer's name. If there is no such layer, -1 on Windows and "" on HTML5."""
    return layer.name if (layer := find_layer(world, layer_id)) else -1.0 if world.profile.windows else ""


@builtin(effect="reads")
def layer_exists(world: World, layer_name: Value) -> bool:
    """Whether a layer exists in the room."""
    return find_layer(world, layer_name) is not None


@builtin(effect="reads")
def layer_get_id(world: World, layer_name: str) -> Handle | float:
    """The layer with this name, or -1."""
    return layer.handle if (layer := find_layer(world, layer_name)) else -1.0


@builtin(effect="reads")
def layer_get_id_at_depth(world: World, depth: int) -> Array:
    """An array of the layers at a depth; [-1] if there are none."""
    found: Array = [layer.handle for layer in _by_depth(world) if layer.depth == depth]
    return found or [-1.0]


@builtin(effect="reads")
def layer_get_all(world: World) -> list[Handle]:
    """An array of all layers, lowest depth first."""
    return [layer.handle for layer in _by_depth(world)]


@builtin(effect="reads")
def layer_get_type(world: World, layer_id: Value) -> int:
    """A layer's type, as a `layer_type_*` constant."""
    # After "unknown", the types are in the order of the collision spaces.
    return layer.space + 1 if (layer := find_layer(world, layer_id)) else 0


@builtin
def layer_create(world: World, depth: int, name: str | None = None) -> Handle:
    """Make an empty layer."""
    layer = targeted_layers(world).add(Layer(name=name or "", depth=depth))
    if name is None:
        layer.name = f"_layer_{layer.handle.number:x}"
    return layer.handle


@builtin
def layer_destroy_instances(world: World, layer_id: Value) -> None:
    """Destroy the instances on a layer."""
    if layer := find_layer(world, layer_id):
        if room := other_room(world):
            remove_placements(world, room, set(world.rooms.ids.on_layer(room, layer.name)))
        for instance in live_instances(world, layer):
            if instance.__active__:
                destroy(instance, destroy_event=True)
            elif not instance.__destroyed__:
                world.roster.remove(instance)


@builtin
def layer_destroy(world: World, layer_id: Value) -> None:
    """Destroy a layer with its elements and instances. A UI layer stays."""
    if (layer := find_layer(world, layer_id)) and layer.space:
        world.console.stand_in("layer_destroy", "It does nothing to a UI layer.")
    elif layer:
        layer_destroy_instances(world, layer.handle)
        targeted_layers(world).discard(layer)


@builtin
def layer_depth(world: World, layer_id: Value, depth: int) -> None:
    """Move a layer, and its instances, to a depth."""
    if layer := find_layer(world, layer_id):
        layer.depth = depth
        for instance in live_instances(world, layer):
            put_on_layer(instance, layer)


@builtin
def layer_add_instance(self: Scope, layer_id: Value, instance_id: Value) -> None:
    """Move an instance to a layer."""
    if layer := self.world.layers.find(layer_id):
        for instance in select(self, instance_id):
            put_on_layer(instance, layer)


@builtin(effect="reads")
def layer_has_instance(self: Scope, layer_id: Value, instance_id: Value) -> bool:
    """Whether an instance, or any instance of an object, is on a layer."""
    layer = find_layer(self.world, layer_id)
    return layer is not None and any(instance.layer == layer.handle for instance in select(self, instance_id))


@builtin
def layer_get_all_elements(world: World, layer_id: Value) -> list[Handle] | float:
    """An array of a layer's elements, with one for each instance. For a missing layer, -1 on Windows, [] on HTML5."""
    if (layer := find_layer(world, layer_id)) is None:
        return -1.0 if world.profile.windows else []
    return [*(element.handle for element in layer.elements), *instance_elements(world, layer)]


@builtin(effect="reads")
def layer_instance_get_instance(world: World, element_id: Value) -> Value:
    """The instance that an instance element refers to, or `noone`. In another room, the id that it will have."""
    if placed := placement_of(world, element_id):
        return float(placed[0])
    return instance_of(world, element_id) or float(NOONE)


@builtin(effect="reads")
def layer_get_element_type(world: World, element_id: Value) -> int:
    """An element's type, as a `layerelementtype_*` constant. If there is no such element, HTML5 gives -1."""
    if element := targeted_layers(world).element(Element, element_id):
        return ELEMENT_TYPES.index(element.kind)
    if instance_of(world, element_id) or placement_of(world, element_id):
        return ELEMENT_TYPES.index("instance")
    return ELEMENT_TYPES.index("undefined") if world.profile.windows else -1


@builtin(effect="reads")
def layer_get_element_layer(world: World, element_id: Value) -> Value:
    """The layer that an element is on, or -1."""
    if element := targeted_layers(world).element(Element, element_id):
        return element.layer.handle
    if placed := placement_of(world, element_id):
        return placed[1].handle
    return instance.layer if (instance := instance_of(world, element_id)) else -1.0


@builtin
def layer_element_move(world: World, element_id: Value, layer_id: Value) -> None:
    """Move an element to another layer."""
    layers = targeted_layers(world)
    if layer := layers.find(layer_id):
        if element := layers.element(Element, element_id):
            layers.move(element, layer)
        elif instance := instance_of(world, element_id):
            put_on_layer(instance, layer)
        elif (room := other_room(world)) and (placed := placement_of(world, element_id)):
            move_placement(world, room, placed[0], layer)


@builtin
def layer_set_target_room(world: World, room: Value) -> None:
    """Make the layer functions edit another room's starting contents; -1 goes back to the current room.

    While a target room is set, `instance_create_depth` and `instance_create_layer` create nothing and return -1.
    """
    world.part(RoomEdits).target = None if room == -1 else world.catalog.get(Room, room)


@builtin
def layer_reset_target_room(world: World) -> None:
    """Make the layer functions work on the current room again."""
    world.part(RoomEdits).target = None


@builtin(effect="reads")
def layer_get_target_room(world: World) -> Value:
    """The room that the layer functions have been set to work on, or -1."""
    return world.part(RoomEdits).target or -1.0
