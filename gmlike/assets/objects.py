"""Objects, scripts and timelines, as a game defines them and before they are compiled."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from gmlike.assets.base import Asset, Code, PythonName
from gmlike.assets.events import Event
from gmlike.assets.sprites import Sprite

# For one object or room. Each ancestor is a Python class, and Python recurses through base classes.
MAX_ANCESTORS = 200
# GameMaker's defaults, for a setting that neither the object nor its Python class gives.
DEFAULT_SETTINGS = {"sprite": None, "mask": None, "solid": False, "visible": True, "persistent": False, "depth": 0}


@dataclass(frozen=True, eq=False, kw_only=True)
class ObjectAsset(Asset):
    """An object. A setting left at None comes from its Python class, or else is GameMaker's default."""

    kind: ClassVar[str] = "object"
    sprite: Sprite | None = None
    mask: Sprite | None = None
    parent: str | None = None
    solid: bool | None = None
    visible: bool | None = None
    persistent: bool | None = None
    depth: float | None = None
    # An event's blocks run in order, and `exit` leaves only one. Variable definitions are the `pre_create` event.
    events: Mapping[Event, tuple[Code, ...]] = field(default_factory=dict)
    python: PythonName | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Script(Asset):
    """A script file. Before 2.3 it is one function of that name; since then, code that runs once at the start."""

    kind: ClassVar[str] = "script"
    code: Code
    # Only `#macro` lines, generated from a project's constants. It has no name, and is not a function in any dialect.
    macros_only: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Timeline(Asset):
    """Code to run at given steps. `moments` is sorted by step."""

    kind: ClassVar[str] = "timeline"
    moments: Mapping[int, Code | PythonName] = field(default_factory=dict)
