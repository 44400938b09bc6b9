"""The variables of the old window caption. Studio 1.x keeps them for the game to read back."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.registry import register_variable
from gmlike.values import Value

_DEFAULTS: dict[str, Value] = {
    "show_score": False, "show_lives": False, "show_health": False,
    "caption_score": "score", "caption_lives": "lives", "caption_health": "health",
}  # fmt: skip


class Captions:
    """The variables by name."""

    def __init__(self, world: World) -> None:
        self.values = dict(_DEFAULTS)


def _register(name: str) -> None:
    def read(world: World) -> Value:
        """1.x: a part of the old window caption, which is not shown."""
        return world.part(Captions).values[name]

    def write(world: World, value: Value) -> None:
        world.part(Captions).values[name] = value

    register_variable(name, read, write, dialect="1.x")


for _name in _DEFAULTS:
    _register(_name)
