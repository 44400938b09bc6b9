"""A project's UI layers, which are all in one file."""

from __future__ import annotations

from typing import Any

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
from gmlike.formats.projects.yy.layers import LayerReader, sequence_element, text_element
from gmlike.formats.projects.yy.records import Record
from gmlike.formats.projects.yy.resources import Resource

# The style properties that the file names differently.
_FILE_KEYS = {side: f"position{side.title()}" for side in ("left", "top", "right", "bottom")}
_FILE_KEYS["direction"] = "layoutDirection"
_SPACES: dict[Space, str] = {"display": "children", "viewports": "viewspaceChildren"}
_POINT, _PERCENT, _AUTO = 1, 2, 3


class UiReader:
    """Reads the UI layers. Their instances are left in `instances`, for the first room to place."""

    def __init__(self, layers: LayerReader) -> None:
        self._layers = layers
        self._resources = layers.resources
        # By name, each with the resource that it is in.
        self.instances: dict[str, tuple[Resource, Record]] = {}
        self.layers = tuple(
            UiLayer(**self._fields(owner, record, 1), space=space, visible=_is_visible(owner.record, record))
            for owner in self._resources.all("GMRoomUI")
            for space, key in _SPACES.items()
            for record in _without_folders(owner.record.records(key))
        )

    def _fields(self, owner: Resource, record: Record, depth: int) -> dict[str, Any]:
        if depth > MAX_DEPTH:
            raise record.damaged(f"its flex panels are nested past the limit of {MAX_DEPTH} levels")
        children: list[Panel | PanelElement] = []
        for child in _without_folders(record.records("children")):
            if child.kind == "GMRFlexPanel":
                children.append(Panel(**self._fields(owner, child, depth + 1)))
            elif not child.flag("ignore") and (element := self._element(owner, child)):
                children.append(element)
        clip = record.flag("clipContent")
        return {"name": record.name, "style": _style(record), "clip": clip, "children": tuple(children)}

    def _element(self, owner: Resource, item: Record) -> PanelElement | None:
        content: str | SpriteElement | TextElement | SequenceElement
        size = {}
        if item.kind == "GMRInstance":
            if not self._resources.resolve("GMObject", item, "objectId"):
                return None
            # A merge can leave two instances with one name.
            content = item.name if item.name not in self.instances else f"{item.name}_{len(self.instances)}"
            self.instances[content] = owner, item
        elif item.kind == "GMRSpriteGraphic":
            content = self._layers.sprite_element(item)
        elif item.kind == "GMRTextItem":
            content = text_element(item)
        elif item.kind == "GMRSequenceGraphic":
            if not (sequence := self._resources.resolve("GMSequence", item, "sequenceId")):
                return None
            content = sequence_element(item, sequence.name)
            size = {"width": sequence.record.number("seqWidth"), "height": sequence.record.number("seqHeight")}
        else:
            problem = f"the UI element {item.name} is of the kind {item.kind!r}, which gmlike leaves out"
            self._resources.files.notice(item.place, problem)
            return None
        flex = item.record("flexProperties")
        fit = Fit(
            anchor=_member(flex, "anchor", ANCHORS),
            stretch_width=flex.flag("stretchWidth"),
            stretch_height=flex.flag("stretchHeight"),
            keep_aspect=flex.flag("keepAspect"),
            tile_horizontal=flex.flag("tileHorizontal"),
            tile_vertical=flex.flag("tileVertical"),
            **size,
        )
        return PanelElement(content=content, fit=fit)


def _is_visible(folder: Record, layer: Record) -> bool:
    return folder.flag("visible", default=True) and layer.flag("visible", default=True)


def _without_folders(records: list[Record]) -> list[Record]:
    """The records, with each folder replaced by what is in it. Folders only organise the editor's list."""
    found, pending = [], records[::-1]
    while pending:
        if "Folder" in (record := pending.pop()).kind:
            pending += reversed(record.records("children"))
        else:
            found.append(record)
    return found


def _member(record: Record, key: str, members: tuple[str, ...]) -> str:
    if not 0 <= (number := record.integer(key)) < len(members):
        raise record.damaged(f'"{key}" must be from 0 to {len(members) - 1}, not {number}')
    return members[number]


def _style(record: Record) -> dict[str, float | str]:
    style: dict[str, float | str] = {}
    for name in (*CHOICES, *NUMBERS, *LENGTHS):
        if (key := name if name in record else _FILE_KEYS.get(name, name)) not in record:
            continue
        if name in CHOICES:
            style[name] = _member(record, key, CHOICES[name][1])
        elif not isinstance(record.data[key], dict):
            style[name] = record.number(key)
        # The editor keeps the last number even when the unit is "auto" or "none".
        elif (unit := record.record(key).integer("unit")) in (_POINT, _PERCENT):
            value = record.record(key).number("value")
            style[name] = value if unit == _POINT or name in NUMBERS else f"{repr(value).removesuffix('.0')}%"
        elif unit == _AUTO and name.startswith("margin"):
            style[name] = "auto"
    return style
