"""Run, port and test GameMaker collision scripts and rooms in Python."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gmlike.assets import PathAsset, Sprite
    from gmlike.engine.host.limits import Limits
    from gmlike.engine.instance import Instance
    from gmlike.engine.push_out import Push, four_conditions, inverse_conditions, push_out, separate
    from gmlike.engine.world import World
    from gmlike.errors import CompileError, GameError, GmlikeError, InputError
    from gmlike.loading import load
    from gmlike.runtime import NOONE
    from gmlike.values import ALL

__version__ = "0.3.0"

__all__ = [
    "ALL",
    "NOONE",
    "CompileError",
    "GameError",
    "GmlikeError",
    "InputError",
    "Instance",
    "Limits",
    "PathAsset",
    "Push",
    "Sprite",
    "World",
    "four_conditions",
    "inverse_conditions",
    "load",
    "push_out",
    "separate",
]

# Each name is imported when it is first used, since pytest loads this package into every test suite for its plugin.
_HOMES = {
    "gmlike.assets": ("PathAsset", "Sprite"),
    "gmlike.engine.instance": ("Instance",),
    "gmlike.engine.host.limits": ("Limits",),
    "gmlike.engine.push_out": ("Push", "four_conditions", "inverse_conditions", "push_out", "separate"),
    "gmlike.engine.world": ("World",),
    "gmlike.errors": ("CompileError", "GameError", "GmlikeError", "InputError"),
    "gmlike.loading": ("load",),
    "gmlike.values": ("ALL", "NOONE"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(importlib.import_module(module), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
