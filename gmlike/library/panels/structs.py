"""Converting between flex panel nodes and the structs that describe them."""

from __future__ import annotations

from gmlike.engine.scenery.panels.nodes import Node, Panels, check_depth
from gmlike.engine.scenery.panels.styles import set_property, written
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import struct_of
from gmlike.values import Struct, Value, to_text
from gmlike.values.names import gml_name
from gmlike.values.python_structs import viewed
from gmlike.values.structs import own_variables
from gmlike.values.work import PROCESS, spend

_EXTRAS = ("data", "clipContent", "layerElements")


def node_from_struct(world: World, description: Value, depth: int = 1) -> Node:
    """A new node with the properties in a struct, and new children for those in its `nodes`."""
    if not isinstance(struct := viewed(description), Struct):
        raise ArgumentError(description, "a struct that describes a flex panel node")
    check_depth(depth)
    members = {gml_name(attribute) or "": value for attribute, value in own_variables(struct).items()}
    spend(len(members) + 2, 4 * PROCESS)
    node = world.part(Panels).create()
    for key, value in members.items():
        set_property(node.style, key, value)
    node.name = None if members.get("name") is None else to_text(members["name"])
    node.extras = {key: members[key] for key in _EXTRAS if members.get(key) is not None}
    if not isinstance(children := members.get("nodes", []), list):
        raise ArgumentError(children, "an array of flex panel structs")
    for child in children:
        node.insert(node_from_struct(world, child, depth + 1), len(node.children))
    return node


def struct_from_node(world: World, node: Node) -> Struct:
    """A new struct with a node's properties, except those that have their defaults."""
    spend(len(node.style) + 2, 2 * PROCESS)
    members: dict[str, Value] = {name: written(value) for name, value in node.style.items()}
    if node.name is not None:
        members["name"] = node.name
    if node.children:
        members["nodes"] = [struct_from_node(world, child) for child in node.children]
    return struct_of(world, **members, **node.extras)
