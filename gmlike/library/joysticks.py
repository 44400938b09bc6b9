"""Studio 1.x's joysticks. None is ever attached: controllers reach a game through the gamepad functions."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.registry import builtin

_NO_POINT_OF_VIEW = -1
_VK_NUMPAD5 = 101


def _absent(world: World) -> None:
    world.console.notice("no joystick is attached for the joystick_* functions")


@builtin("joystick_has_pov", effect="reads")
def joystick_exists(world: World, id_: int) -> bool:
    """1.x: false."""
    _absent(world)
    return False


@builtin(effect="reads")
def joystick_check_button(world: World, id_: int, numb: int) -> bool:
    """1.x: false."""
    return joystick_exists(world, id_)


@builtin(*(f"joystick_{axis}pos" for axis in "yzruv"), "joystick_axes", "joystick_buttons", effect="reads")
def joystick_xpos(world: World, id_: int) -> float:
    """1.x: 0."""
    _absent(world)
    return 0.0


@builtin(effect="reads")
def joystick_pov(world: World, id_: int) -> int:
    """1.x: -1, for a hat at rest."""
    _absent(world)
    return _NO_POINT_OF_VIEW


@builtin(effect="reads")
def joystick_direction(world: World, id_: int) -> int:
    """1.x: `vk_numpad5`, for a stick at rest."""
    _absent(world)
    return _VK_NUMPAD5


@builtin(effect="reads")
def joystick_name(world: World, id_: int) -> str:
    """1.x: an empty string."""
    _absent(world)
    return ""
