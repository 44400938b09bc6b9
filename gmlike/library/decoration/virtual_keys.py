"""Virtual keys. There is no touch screen, so none is ever pressed."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.decoration.skipped import Skipped
from gmlike.library.registry import builtin, constants
from gmlike.library.shared import numbered

VIRTUAL_KEYS = Skipped("virtual keys")

constants(numbered("kbv_type_", "default ascii url email numbers phone phone_name"))
constants(numbered("kbv_returnkey_", "default go google join next route search send yahoo done continue emergency"))
constants(numbered("kbv_autocapitalize_", "none words sentences characters"))
VIRTUAL_KEYS.functions("delete hide show", prefix="virtual_key_")


class VirtualKeys:
    """How many virtual keys have been added."""

    def __init__(self, world: World) -> None:
        self.count = 0


@builtin(effect="decorates")
def virtual_key_add(world: World, x: float, y: float, w: float, h: float, keycode: int) -> int:
    """Return the index of a new virtual key. It is never pressed, since there is no touch screen."""
    VIRTUAL_KEYS.warn(world)
    world.part(VirtualKeys).count += 1
    return world.part(VirtualKeys).count
