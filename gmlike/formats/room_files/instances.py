"""The `instances` of a room file."""

from __future__ import annotations

import sys
from collections.abc import Collection

from gmlike.assets import Placement
from gmlike.formats.room_files.definitions import Definitions
from gmlike.formats.room_files.keys import MISPLACED
from gmlike.formats.room_files.nodes import Node
from gmlike.values import Value

_SETTINGS = ("image_xscale", "image_yscale", "image_angle")
# What a map's legend may say too.
COMMON_KEYS = ("object", *_SETTINGS, "variables", "creation_code")
_KEYS = dict.fromkeys(("object", "x", "y", *COMMON_KEYS, "name"))

# GML's built-in instance variables, as far as a file can get them wrong.
READ_ONLY = frozenset({
    "id", "object_index", "bbox_left", "bbox_top", "bbox_right", "bbox_bottom", "image_number", "path_index",
    "sprite_width", "sprite_height", "sprite_xoffset", "sprite_yoffset", "alarm",
})  # fmt: skip
_NUMBERS = frozenset({
    "x", "y", "xstart", "ystart", "xprevious", "yprevious", "hspeed", "vspeed", "speed", "direction", "friction",
    "gravity", "gravity_direction", "image_index", "image_speed", "image_alpha", "image_blend", "depth", *_SETTINGS,
})  # fmt: skip
_FLAGS = frozenset({"solid", "visible", "persistent"})

_ADVICE = (
    MISPLACED
    | dict.fromkeys((*_NUMBERS, *_FLAGS, "hv", "vv", "sprite_index", "mask_index"), "It goes under 'variables'")
    | dict.fromkeys(READ_ONLY, "That variable is read-only")
)
MAX_NESTING = 100


def read_instance(node: Node, definitions: Definitions) -> Placement:
    """One entry of `instances`."""
    details = read_details(node, _KEYS, definitions)
    if "name" in node.value and (name := node.get("name")).given:
        details["name"] = name.check_name(name.text(), "an instance")
        definitions.claim(name.value, "an instance", name)
    return Placement(x=node.get("x").number(), y=node.get("y").number(), **details)


def read_details(node: Node, keys: Collection[str], definitions: Definitions) -> dict[str, Value]:
    """The fields of a Placement that `COMMON_KEYS` give."""
    given = node.table(keys, _ADVICE).value
    details: dict[str, Value] = {"object": node.get("object").known("object", definitions.objects)}
    if settings := {name: node.get(name).number() for name in _SETTINGS if given.get(name) is not None}:
        details["settings"] = settings
    if "variables" in given:
        variables = node.get("variables", {}).entries()
        details["variables"] = {name: _read_variable(name, value, definitions) for name, value in variables.items()}
    if given.get("creation_code") is not None:
        details["creation_code"] = node.get("creation_code").code()
    return details


def _read_variable(name: str, node: Node, definitions: Definitions) -> Value:
    node.check_name(name, "a variable")
    if name in READ_ONLY:
        raise node.key_error("set alarms in creation_code" if name == "alarm" else f"'{name}' is read-only")
    if name in _NUMBERS:
        return node.number(-(2**32), 2**32)
    if name in _FLAGS and type(node.value) not in (int, float):
        return node.flag()
    if name in ("sprite_index", "mask_index"):
        return -1 if node.value == -1 else definitions.sprites[node.known("sprite", definitions.sprites)]
    return _read_data(node, 0)


def _read_data(node: Node, depth: int) -> Value:
    value = node.value
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, (int, float)):
        return node.number(-sys.float_info.max, sys.float_info.max)
    if depth >= MAX_NESTING:
        raise node.error(f"a variable's value may nest {MAX_NESTING} deep, and no more")
    if isinstance(value, list):
        return [_read_data(item, depth + 1) for item in node.items()]
    if isinstance(value, dict):
        return {name: _read_data(member, depth + 1) for name, member in node.entries().items()}
    raise node.mismatch("a number, string, true, false, list or table")
