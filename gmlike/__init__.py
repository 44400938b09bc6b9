"""Run, port and test GameMaker collision scripts and rooms in Python."""

from gmlike.assets import Sprite
from gmlike.engine.instance import Instance
from gmlike.engine.limits import Limits
from gmlike.engine.world import World
from gmlike.errors import CompileError, GameError, GmlikeError, InputError
from gmlike.loading import load

__all__ = ["CompileError", "GameError", "GmlikeError", "InputError", "Instance", "Limits", "Sprite", "World", "load"]
