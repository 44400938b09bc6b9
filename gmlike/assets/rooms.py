"""Rooms: what stands in them when they start."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from gmlike.assets.base import Asset, Code
from gmlike.assets.sprites import TileSet
from gmlike.values import Value


@dataclass(frozen=True, kw_only=True)
class Placement:
    """An instance as a room places it."""

    object: str
    x: float
    y: float
    # The editor's name for the instance, which GML can use as a constant.
    name: str = ""
    layer: str | None = None
    # Built-in variables (scale, angle, blend) that hold from the moment the instance exists.
    settings: Mapping[str, Value] = field(default_factory=dict)
    # By GML name, assigned in this order just before Create. Lists are arrays and dicts are structs.
    variables: Mapping[str, Value] = field(default_factory=dict)
    # Overridden variable definitions: they run after the object's own and before Create.
    overrides: Code | None = None
    creation_code: Code | None = None


@dataclass(frozen=True, kw_only=True)
class Layer:
    """A layer. One that is of no special kind holds instances."""

    name: str
    depth: float = 0
    visible: bool = True
    x: float = 0
    y: float = 0
    hspeed: float = 0
    vspeed: float = 0


@dataclass(frozen=True, kw_only=True)
class TileLayer(Layer):
    """A layer with a tile map at its `x` and `y`. `cells` runs row by row, in GameMaker's tile data bits."""

    tileset: TileSet | None
    columns: int
    rows: int
    cells: tuple[int, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Room(Asset):
    """A room. `instances` are in creation order."""

    kind: ClassVar[str] = "room"
    width: int
    height: int
    # Steps a second. None keeps the game's speed.
    speed: float | None = None
    persistent: bool = False
    layers: tuple[Layer, ...] = ()
    instances: tuple[Placement, ...] = ()
    creation_code: Code | None = None
    # One sentence for the window's line of help.
    about: str = ""
