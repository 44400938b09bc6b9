"""Converting between a flex panel node's elements and the structs in its `layerElements`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from gmlike.assets import Font, Placement, SequenceAsset, Sprite, SpriteElement
from gmlike.assets.rooms import WHITE, SequenceElement, TextElement
from gmlike.assets.ui_layers import ANCHORS, Fit
from gmlike.engine.instance import Instance
from gmlike.engine.population.placements import game_value
from gmlike.engine.scenery.panels.slots import Content, Slot
from gmlike.engine.targets import get_object
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.accessors import Convert, flag, real, struct_of, text, whole
from gmlike.library.layers.instances import element_of
from gmlike.values import Struct, Value, python_name, to_int, truthy
from gmlike.values.names import gml_name
from gmlike.values.python_structs import viewed
from gmlike.values.structs import own_variables

_ANCHORS = {anchor.title().replace("_", ""): anchor for anchor in ANCHORS}
# The runtime's names for the flags of a Fit. The manual's begin with "flex".
_FLAGS = {
    "stretch_width": ("stretchWidth", "flexStretchWidth"),
    "stretch_height": ("stretchHeight", "flexStretchHeight"),
    "keep_aspect": ("keepAspect", "flexStretchKeepAspect"),
    "tile_horizontal": ("tileHorizontal", "flexTileHorizontal"),
    "tile_vertical": ("tileVertical", "flexTileVertical"),
}
_OFFSET = {"OffsetX": "x", "OffsetY": "y"}
_TRANSFORM = _OFFSET | {"ScaleX": "xscale", "ScaleY": "yscale", "Angle": "angle"}
# For each type: the members that stand for one field each, without the type's name that they begin with.
_FIELDS = {
    "Instance": {
        "ScaleX": "image_xscale", "ScaleY": "image_yscale", "Angle": "image_angle", "ImageSpeed": "image_speed",
        "ImageIndex": "image_index",
    } | _OFFSET,
    "Sprite": _TRANSFORM | {"ImageSpeed": "image_speed", "ImageIndex": "image_index"},
    "Sequence": _TRANSFORM | {"ImageSpeed": "speed_scale", "HeadPosition": "head_position"},
    "Text": _TRANSFORM | {
        "Text": "text", "OriginX": "xorigin", "OriginY": "yorigin", "Origin": "origin", "Wrap": "wrap",
        "WrapMode": "wrap_mode", "FrameWidth": "frame_width", "FrameHeight": "frame_height",
        "CharacterSpacing": "character_spacing", "LineSpacing": "line_spacing", "ParagraphSpacing": "paragraph_spacing",
    },
}  # fmt: skip
_CONVERTERS: dict[str, Convert] = {"text": text, "wrap": flag, "origin": whole, "wrap_mode": whole}
_TYPES = {Placement: "Instance", SpriteElement: "Sprite", SequenceElement: "Sequence", TextElement: "Text"}
_INSTANCE_DEFAULTS = {
    "image_xscale": 1.0, "image_yscale": 1.0, "image_angle": 0.0, "image_speed": 1.0, "image_index": 0.0,
    "image_blend": WHITE, "image_alpha": 1.0,
}  # fmt: skip


def members_of(value: Value, expected: str) -> dict[str, Value]:
    """A struct's variables by their names in GML."""
    if not isinstance(struct := viewed(value), Struct):
        raise ArgumentError(value, expected)
    return {gml_name(attribute) or "": member for attribute, member in own_variables(struct).items()}


def slot_from_struct(world: World, description: Value) -> Slot:
    """The element that an entry of `layerElements` describes."""
    members = members_of(description, "a struct that describes a layer element")
    members = {key: value for key, value in members.items() if value is not None}
    kind, anchor = members.get("type"), members.get("flexAnchor", "TopLeft")
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise ArgumentError(kind, f"a layer element's type: {', '.join(_FIELDS)}")
    if not isinstance(anchor, str) or anchor not in _ANCHORS:
        raise ArgumentError(anchor, f"an anchor: {', '.join(_ANCHORS)}")
    flags: dict[str, Any] = {
        name: any(truthy(members.get(key, False)) for key in keys) for name, keys in _FLAGS.items()
    }
    prefix = kind.lower()
    content = _content(world, kind, {key.removeprefix(prefix): value for key, value in members.items()})
    if kind == "Sequence":
        behaviour = "It takes up no room in its panel, and is not stretched."
        world.console.stand_in("the size of a sequence in layerElements", behaviour)
    order, visible = real(world, members.get("elementOrder", 0.0)), truthy(members.get("flexVisible", True))
    return Slot(content, Fit(anchor=_ANCHORS[anchor], **flags), order, visible)


def _content(world: World, kind: str, given: Mapping[str, Value]) -> Content:
    fields: dict[str, Any] = {"x": 0.0, "y": 0.0}
    for key, name in _FIELDS[kind].items():
        if key in given:
            fields[name] = _CONVERTERS.get(name, real)(world, given[key])
    packed = to_int(given.get("Colour", -1.0))
    colour, alpha = packed & WHITE, (packed >> 24 & 255) / 255
    if kind == "Instance":
        variables = members_of(given["Variables"], "a struct") if "Variables" in given else {}
        return Placement(
            object=get_object(world, given.get("ObjectIndex")).__asset_name__, x=fields.pop("x"), y=fields.pop("y"),
            settings=fields | {"image_blend": float(colour), "image_alpha": alpha}, variables=variables,
        )  # fmt: skip
    fields |= {"colour": colour, "alpha": alpha}
    if kind == "Sprite":
        return SpriteElement(sprite=world.catalog.find(Sprite, given.get("Index")), **fields)
    if kind == "Sequence":
        return SequenceElement(sequence=world.catalog.get(SequenceAsset, given.get("Index")).name, **fields)
    font = world.catalog.find(Font, given.get("FontIndex"))
    valign, halign = divmod(to_int(given.get("Alignment", 0.0)) & 0xFFFF, 256)
    return TextElement(font_name=font.name if font else "", halign=halign, valign=valign, **fields)


def struct_from_slot(world: World, slot: Slot) -> Struct:
    """An entry of `layerElements`. It has the values that the element was made with, and the element's handle."""
    content, live = slot.content, slot.live
    kind, fields = _TYPES[type(content)], vars(content)
    own: dict[str, Value]
    if isinstance(content, Placement):
        fields = {**fields, **_INSTANCE_DEFAULTS, **content.settings}
        fields |= {"colour": fields["image_blend"], "alpha": fields["image_alpha"]}
        exists = isinstance(live, Instance) and not live.__destroyed__
        own = {"ObjectIndex": world.object_named(content.object), "Id": live if exists else -1}
        if content.variables or content.overrides:
            own["Variables"] = _variables(world, content)
    elif isinstance(content, SpriteElement):
        per_step = content.sprite is None or content.sprite.fps is None
        own = {"Index": content.sprite or -1, "SpeedType": int(per_step)}
    elif isinstance(content, SequenceElement):
        sequence = world.catalog.find(SequenceAsset, world.catalog.by_name.get(content.sequence))
        own = {"Index": sequence or -1, "SpeedType": int(bool(sequence and sequence.per_step))}
    else:
        font = world.catalog.by_name.get(content.font_name, -1)
        own = {"FontIndex": font, "Alignment": content.valign * 256 + content.halign}
    own |= {key: fields[name] for key, name in _FIELDS[kind].items()}
    own["Colour"] = round(fields["alpha"] * 255) << 24 | to_int(fields["colour"])
    handle = element_of(world, live) if isinstance(live, Instance) else -1 if live is None else live.handle
    return struct_of(
        world, type=kind, elementId=handle, elementOrder=slot.order, flexVisible=slot.visible,
        flexAnchor=next(key for key, anchor in _ANCHORS.items() if anchor == slot.fit.anchor),
        **{key: getattr(slot.fit, name) for name, keys in _FLAGS.items() for key in keys},
        **{kind.lower() + key: value for key, value in own.items()},
    )  # fmt: skip


def _variables(world: World, placement: Placement) -> Struct:
    """The variables that an instance is given. Those from the editor are code, which runs again on the struct."""
    struct = Struct(world)
    if placement.overrides is not None:
        world.events.run_code(struct, world.program.routines[placement.overrides], "the variable definitions")
    vars(struct).update({python_name(name): game_value(world, value) for name, value in placement.variables.items()})
    return struct
