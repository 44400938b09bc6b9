"""Converting between flex panel nodes and the structs that describe them."""

from __future__ import annotations

from gmlike.assets.ui_layers import CHOICES
from gmlike.engine.scenery.panels.nodes import Node, Panels, check_depth
from gmlike.engine.scenery.panels.styles import set_property, written
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import struct_of
from gmlike.library.panels.elements import members_of, slot_from_struct, struct_from_slot
from gmlike.values import Struct, Value, to_text
from gmlike.values.text import describe
from gmlike.values.work import PROCESS, spend

_EXTRAS = ("data", "clipContent")


def node_from_struct(world: World, description: Value, depth: int = 1) -> Node:
    """A new node with the properties in a struct, and new children for those in its `nodes`."""
    members = members_of(description, "a struct that describes a flex panel node")
    check_depth(depth)
    spend(len(members) + 2, 4 * PROCESS)
    node = world.part(Panels).create()
    for key, value in members.items():
        if key in CHOICES and value not in (*CHOICES[key][1], "initial"):
            # GameMaker raises no error here, and what it lays out then is not known.
            world.console.stand_in("flexpanel_create_node", f"It ignores {describe(value)} as the value of {key}.")
        else:
            set_property(node.style, key, value)
    node.name = None if members.get("name") is None else to_text(members["name"])
    node.extras = {key: members[key] for key in _EXTRAS if members.get(key) is not None}
    if not isinstance(elements := members.get("layerElements") or [], list):
        raise ArgumentError(elements, "an array of layer element structs")
    spend(len(elements), 30 * PROCESS)
    node.slots = [slot_from_struct(world, element) for element in elements if element is not None]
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
    if node.slots:
        spend(len(node.slots), 30 * PROCESS)
        members["layerElements"] = [struct_from_slot(world, slot) for slot in node.slots]
    if node.children:
        members["nodes"] = [struct_from_node(world, child) for child in node.children]
    return struct_of(world, **members, **node.extras)
