"""Run, port and test GameMaker collision scripts and rooms in Python."""

from gmlike.assets import PathAsset, Sprite
from gmlike.engine.instance import Instance
from gmlike.engine.limits import Limits
from gmlike.engine.push_out import Push, four_conditions, inverse_conditions, push_out, separate
from gmlike.engine.world import World
from gmlike.errors import CompileError, GameError, GmlikeError, InputError
from gmlike.loading import load
from gmlike.values import ALL, NOONE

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
