"""The `flexpanel_node_style_*` functions, and the enums that they take."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gmlike.assets.ui_layers import AUTO_BY_DEFAULT, CHOICES, FAMILIES, LIMITS
from gmlike.engine.scenery.panels import styles
from gmlike.engine.scenery.panels.styles import AUTO, POINT, UNDEFINED
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import define, struct_of
from gmlike.library.panels.trees import get_node
from gmlike.library.registry import builtin, enums
from gmlike.library.shared import numbered
from gmlike.values import Value, to_int, to_real

_ENUMS = {
    "align": "auto flex_start center flex_end stretch baseline space_between space_around space_evenly",
    "direction": "inherit LTR RTL",
    "display": "flex none",
    "flex_direction": "column column_reverse row row_reverse",
    "gutter": "column row all_gutters",
    "justify": "start center flex_end space_between space_around space_evenly",
    "position_type": "static relative absolute",
    "wrap": "no_wrap wrap reverse",
}
enums({f"flexpanel_{name}": numbered("", members) for name, members in _ENUMS.items()})
enums({"flexpanel_unit": numbered("", "point percent auto", POINT)})
# The manual has `end`, and the editor `_end`.
enums({"flexpanel_edge": numbered("", "left top right bottom start _end horizontal vertical all_edges") | {"end": 5.0}})

# For each property with a fixed set of values: its enum, and its setter's parameter.
_CHOICE_ENUMS = {
    "alignContent": ("align", "align"), "alignItems": ("align", "align"), "alignSelf": ("align", "align"),
    "direction": ("direction", "direction"), "display": ("display", "display"), "flexWrap": ("wrap", "wrap"),
    "flexDirection": ("flex_direction", "flex_direction"), "justifyContent": ("justify", "justify"),
    "positionType": ("position_type", "position_type"),
}  # fmt: skip


def named(member: Value, names: Sequence[str], enum: str) -> str:
    """The name that an enum's member stands for."""
    if not 0 <= (number := to_int(member)) < len(names):
        raise ArgumentError(member, f"a member of {enum}")
    return names[number]


def _set_length(world: World, node: Value, name: str, value: Value, unit: Value = POINT) -> None:
    if not UNDEFINED <= (number := UNDEFINED if unit is None else to_int(unit)) <= AUTO:
        raise ArgumentError(unit, "a member of flexpanel_unit")
    style = get_node(world, node).style
    if value is None or number in (UNDEFINED, AUTO):
        styles.set_length(style, name, 0.0, AUTO if number == AUTO else UNDEFINED)
    else:
        styles.set_length(style, name, to_real(value), number)


def _length(world: World, node: Value, name: str) -> styles.Length:
    return styles.length(get_node(world, node).style, name)


def _unit_and_value(world: World, node: Value, name: str) -> Value:
    value, unit = _length(world, node, name)
    return struct_of(world, unit=unit or (AUTO if name in AUTO_BY_DEFAULT else UNDEFINED), value=value)


def _words(name: str) -> str:
    """`flex_grow` for `flexGrow`."""
    return re.sub("[A-Z]", lambda match: f"_{match[0].lower()}", name)


def _register_choice(name: str, enum: str, parameter: str) -> None:
    def write(world: World, node: Value, member: Value) -> None:
        styles.set_choice(get_node(world, node).style, name, named(member, CHOICES[name][1], enum))

    def read(world: World, node: Value) -> float:
        return float(CHOICES[name][1].index(styles.choice(get_node(world, node).style, name)))

    what = f"a node's `{name}`, as a member of `{enum}`."
    define(f"flexpanel_node_style_set_{_words(name)}", write, f"node {parameter}", f"Set {what}")
    define(f"flexpanel_node_style_get_{_words(name)}", read, "node", f"Read {what}", effect="reads", whole=True)


def _register_number(name: str, parameter: str, default: float) -> None:
    def write(world: World, node: Value, value: Value) -> None:
        _set_length(world, node, name, value)

    def read(world: World, node: Value) -> float:
        return found.value if (found := _length(world, node, name)).unit else default

    define(f"flexpanel_node_style_set_{_words(name)}", write, f"node {parameter}", f"Set a node's `{name}`.")
    define(f"flexpanel_node_style_get_{_words(name)}", read, "node", f"Read a node's `{name}`.", effect="reads")


def _register_length(name: str) -> None:
    def write(world: World, node: Value, value: Value, unit: Value) -> None:
        _set_length(world, node, name, value, unit)

    def read(world: World, node: Value) -> Value:
        return _unit_and_value(world, node, name)

    doc = f"A struct with the `unit` and `value` of a node's `{name}`."
    define(f"flexpanel_node_style_set_{_words(name)}", write, "node value unit", f"Set a node's `{name}`.")
    define(f"flexpanel_node_style_get_{_words(name)}", read, "node", doc, effect="reads")


for _name, (_enum, _parameter) in _CHOICE_ENUMS.items():
    _register_choice(_name, f"flexpanel_{_enum}", _parameter)
for _name in (*AUTO_BY_DEFAULT, *LIMITS):
    _register_length(_name)
_register_number("aspectRatio", "aspect_ratio", styles.NO_LENGTH.value)
_register_number("flex", "flex", styles.NO_LENGTH.value)
_register_number("flexGrow", "grow", 0.0)
_register_number("flexShrink", "shrink", 0.0)


def _of_edge(family: str, edge: int) -> str:
    return named(edge, FAMILIES[family], "flexpanel_gutter" if family == "gap" else "flexpanel_edge")


@builtin
def flexpanel_node_style_set_margin(world: World, node: Value, edge: int, size: Value, unit: int = POINT) -> None:
    """Set a node's margin on an edge."""
    _set_length(world, node, _of_edge("margin", edge), size, unit)


@builtin
def flexpanel_node_style_set_padding(world: World, node: Value, edge: int, size: Value, unit: int = POINT) -> None:
    """Set a node's padding on an edge."""
    _set_length(world, node, _of_edge("padding", edge), size, unit)


@builtin
def flexpanel_node_style_set_position(world: World, node: Value, edge: int, value: Value, unit: Value) -> None:
    """Set a node's inset on an edge."""
    _set_length(world, node, _of_edge("position", edge), value, unit)


@builtin
def flexpanel_node_style_set_border(world: World, node: Value, edge: int, size: Value) -> None:
    """Set a node's border on an edge, in pixels."""
    _set_length(world, node, _of_edge("border", edge), size)


@builtin
def flexpanel_node_style_set_gap(world: World, node: Value, gutter: int, size: Value) -> None:
    """Set the gap between a node's rows or columns, in pixels."""
    _set_length(world, node, _of_edge("gap", gutter), size)


@builtin(effect="reads")
def flexpanel_node_style_get_margin(world: World, node: Value, edge: int) -> Value:
    """A struct with the `unit` and `value` of the margin that was set for an edge."""
    return _unit_and_value(world, node, _of_edge("margin", edge))


@builtin(effect="reads")
def flexpanel_node_style_get_padding(world: World, node: Value, edge: int) -> Value:
    """A struct with the `unit` and `value` of the padding that was set for an edge."""
    return _unit_and_value(world, node, _of_edge("padding", edge))


@builtin(effect="reads")
def flexpanel_node_style_get_position(world: World, node: Value, edge: int) -> Value:
    """A struct with the `unit` and `value` of the inset that was set for an edge."""
    return _unit_and_value(world, node, _of_edge("position", edge))


@builtin(effect="reads")
def flexpanel_node_style_get_border(world: World, node: Value, edge: int) -> float:
    """The border that was set for an edge, or NaN."""
    return _length(world, node, _of_edge("border", edge)).value


@builtin(effect="reads")
def flexpanel_node_style_get_gap(world: World, node: Value, gutter: int) -> float:
    """The gap that was set for a gutter, or NaN."""
    return _length(world, node, _of_edge("gap", gutter)).value
