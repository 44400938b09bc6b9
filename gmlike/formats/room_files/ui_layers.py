"""The `ui_layers` of a room file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, get_args

from gmlike.assets import Room
from gmlike.assets.rooms import SequenceElement, SpriteElement, TextElement
from gmlike.assets.ui_layers import (
    ANCHORS,
    CHOICES,
    LENGTHS,
    MAX_DEPTH,
    NUMBERS,
    Fit,
    Panel,
    PanelElement,
    Space,
    UiLayer,
)
from gmlike.formats.room_files.fields import FINITE, TEXT, Codec, Schema, choice, int_if_whole, list_of
from gmlike.formats.room_files.layers import SPRITE_ELEMENT, TEXT_ELEMENT
from gmlike.formats.room_files.names import Names
from gmlike.formats.room_files.nodes import Node
from gmlike.formats.room_files.sequences import SEQUENCE_ELEMENT

if TYPE_CHECKING:
    from gmlike.formats.room_files.writing.context import WriteContext

_PERCENTAGE = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?%")


def _read_property(key: str, node: Node, names: Names) -> float | str:
    if key in CHOICES:
        return node.choice(CHOICES[key][1])
    if key in NUMBERS or type(node.value) in (int, float):
        return float(FINITE.read(node, names))
    expected = 'a number, a percentage such as "50%", or "auto"'
    if (text := node.text(expected)) != "auto" and not _PERCENTAGE.fullmatch(text):
        raise node.mismatch(expected)
    return text


def _read_style(node: Node, names: Names) -> dict[str, float | str]:
    entries = node.table((*CHOICES, *NUMBERS, *LENGTHS)).entries()
    return {key: _read_property(key, each, names) for key, each in entries.items()}


def _read_instance(node: Node, names: Names) -> str:
    names.ui_instances.append(node)
    return node.text("an instance's name")


# By the key that makes a table an element.
_CONTENTS = {
    "instance": (str, Codec(_read_instance)),
    "sprite": (SpriteElement, SPRITE_ELEMENT.codec),
    "text": (TextElement, TEXT_ELEMENT.codec),
    "sequence": (SequenceElement, SEQUENCE_ELEMENT.codec),
}
_FIT = Schema(Fit, {"anchor": choice(ANCHORS)}, extra=_CONTENTS)


def _read_child(node: Node, names: Names) -> Panel | PanelElement:
    node.check_table()
    if not (keys := [key for key in _CONTENTS if key in node]):
        if node.path.count("children") >= MAX_DEPTH:
            raise node.error(f"panels may nest {MAX_DEPTH} deep, and no more")
        return _PANEL.read(node, names)
    if len(keys) > 1:
        raise node.get(keys[1]).key_error(f"an element is one thing, and this one is already a {keys[0]}")
    return PanelElement(content=_CONTENTS[keys[0]][1].read(node.get(keys[0]), names), fit=_FIT.read(node, names))


def _write_child(child: Panel | PanelElement, context: WriteContext) -> dict[str, Any]:
    if isinstance(child, Panel):
        return _PANEL.write(child, context)
    key = next(key for key, (cls, _) in _CONTENTS.items() if isinstance(child.content, cls))
    return {key: _CONTENTS[key][1].write(child.content, context), **_FIT.write(child.fit, context)}


_CODECS = {
    "name": TEXT,
    "style": Codec(
        _read_style, lambda style, _: {key: v if isinstance(v, str) else int_if_whole(v) for key, v in style.items()}
    ),
    "children": list_of(Codec(_read_child, _write_child), "a list of panels and elements"),
}
_PANEL: Schema[Panel] = Schema(Panel, _CODECS)
_LAYER = Schema(UiLayer, _CODECS | {"space": choice(get_args(Space))})
UI_LAYERS = list_of(_LAYER.codec, "a list of tables (in TOML, each under [[ui_layers]])")


def check_ui_instances(nodes: Sequence[Node], first: Room) -> None:
    """Check that each of these names one of the first room's instances, which is on no other layer or panel."""
    known = {placed.name: placed for placed in first.instances if placed.name}
    seen = set()
    for node in nodes:
        name = node.known("first room's instance", known)
        if name in seen or known[name].layer is not None:
            raise node.error(f"'{name}' is already {'in a panel' if name in seen else 'on a layer of its room'}")
        seen.add(name)
