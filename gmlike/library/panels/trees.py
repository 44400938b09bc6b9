"""Creating flex panel nodes, and arranging them in trees."""

from __future__ import annotations

from gmlike.engine.scenery.panels.nodes import Node, Panels
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import GameError
from gmlike.library.encodings.json_values import json_parse
from gmlike.library.panels.structs import node_from_struct, struct_from_node
from gmlike.library.reflection.variables import Hashes
from gmlike.library.registry import builtin
from gmlike.values import Handle, Struct, Value, to_int


def get_node(world: World, handle: Value) -> Node:
    """The node with this handle. It is an error if there is none."""
    return world.part(Panels).nodes.get(handle)


@builtin(cost=5)
def flexpanel_create_node(self: Scope, struct_or_json: Value = None) -> Handle:
    """Create a flex panel node, with the properties and children in a struct or in JSON."""
    if struct_or_json is None:
        return self.world.part(Panels).create().handle
    description = json_parse(self, struct_or_json) if isinstance(struct_or_json, str) else struct_or_json
    return node_from_struct(self.world, description).handle


@builtin
def flexpanel_delete_node(world: World, node: Value, recursive: bool = False) -> None:
    """Delete a node and its elements. Its children are deleted too if `recursive`, or else each becomes a root."""
    found, ui = get_node(world, node), world.rooms.ui
    if ui and found.parent is None and ui.layer_of(found):
        raise GameError("the root node of a UI layer cannot be deleted")
    deleted = list(found.walk()) if recursive else [found]
    world.part(Panels).delete(found, recursive=recursive)
    if ui:
        ui.destroy_elements(deleted)


@builtin(cost=3)
def flexpanel_node_insert_child(world: World, root: Value, node: Value, index: int) -> None:
    """Make a node that has no parent a child of another, at an index. On a UI layer, this creates its elements."""
    parent, child, ui = get_node(world, root), get_node(world, node), world.rooms.ui
    if ui and child.parent is None and ui.layer_of(child):
        raise GameError("the root node of a UI layer cannot be inserted into another node")
    parent.insert(child, index)
    if ui:
        ui.attach(child)


@builtin
def flexpanel_node_remove_child(world: World, root: Value, node: Value) -> None:
    """Take a child out of a node, without deleting it. Does nothing if it is not that node's child."""
    if (child := get_node(world, node)).parent is get_node(world, root):
        child.detach()


@builtin
def flexpanel_node_remove_all_children(world: World, node: Value) -> None:
    """Take all the children out of a node, without deleting them."""
    for child in list(get_node(world, node).children):
        child.detach()


@builtin(effect="reads")
def flexpanel_node_get_num_children(world: World, node: Value) -> int:
    """The number of a node's children."""
    return len(get_node(world, node).children)


@builtin(effect="reads")
def flexpanel_node_get_child(world: World, node: Value, index_or_name: Value) -> Handle | None:
    """A node's child at an index, or the first with a name among the node and all below it; or else undefined."""
    parent = get_node(world, node)
    if isinstance(index_or_name, str):
        return next((each.handle for each in parent.walk() if each.name == index_or_name), None)
    index = to_int(index_or_name)
    return parent.children[index].handle if 0 <= index < len(parent.children) else None


@builtin(effect="reads")
def flexpanel_node_get_child_hash(world: World, node: Value, hash_or_name: Value) -> Handle | None:
    """Like `flexpanel_node_get_child`, with a name or its hash from `variable_get_hash`."""
    name = hash_or_name if isinstance(hash_or_name, str) else world.part(Hashes).names.get(to_int(hash_or_name))
    return flexpanel_node_get_child(world, node, -1 if name is None else name)


@builtin(effect="reads")
def flexpanel_node_get_parent(world: World, node: Value) -> Handle | None:
    """A node's parent, or undefined."""
    return parent.handle if (parent := get_node(world, node).parent) else None


@builtin(effect="reads")
def flexpanel_node_get_name(world: World, node: Value) -> str | None:
    """A node's name, or undefined."""
    return get_node(world, node).name


@builtin
def flexpanel_node_set_name(world: World, node: Value, name: str) -> None:
    """Name a node."""
    get_node(world, node).name = name


@builtin
def flexpanel_node_get_data(world: World, node: Value) -> Value:
    """A node's `data` struct itself, which is empty if it was given none."""
    return get_node(world, node).extras.setdefault("data", Struct(world))


@builtin
def flexpanel_node_set_data(world: World, node: Value, data: Value) -> None:
    """Replace a node's `data` struct."""
    get_node(world, node).extras["data"] = data


@builtin(effect="reads")
def flexpanel_node_get_struct(world: World, node: Value) -> Value:
    """A struct from which `flexpanel_create_node` would make a copy of a node and of all below it."""
    return struct_from_node(world, get_node(world, node))
