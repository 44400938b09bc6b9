"""Studio 1.x's joysticks. None is ever attached: controllers reach a game through the gamepad functions."""

from __future__ import annotations

from gmlike.engine.world import World
from gmlike.library.registry import builtin

_NO_POINT_OF_VIEW = -1
_VK_NUMPAD5 = 101


def _warn_no_joystick(world: World) -> None:
    world.console.notice("no joystick is attached for the joystick_* functions")


@builtin("joystick_has_pov", effect="reads")
def joystick_exists(world: World, id_: int) -> bool:
    """1.x: always false, because no joystick is ever attached. Use the gamepad functions."""
    _warn_no_joystick(world)
    return False


@builtin(effect="reads")
def joystick_check_button(world: World, id_: int, numb: int) -> bool:
    """1.x: always false, because no joystick is ever attached."""
    return joystick_exists(world, id_)


@builtin(*(f"joystick_{axis}pos" for axis in "yzruv"), "joystick_axes", "joystick_buttons", effect="reads")
def joystick_xpos(world: World, id_: int) -> float:
    """1.x: always 0, because no joystick is ever attached."""
    _warn_no_joystick(world)
    return 0.0


@builtin(effect="reads")
def joystick_pov(world: World, id_: int) -> int:
    """1.x: always -1 (the hat is centred), because no joystick is ever attached."""
    _warn_no_joystick(world)
    return _NO_POINT_OF_VIEW


@builtin(effect="reads")
def joystick_direction(world: World, id_: int) -> int:
    """1.x: always `vk_numpad5` (the stick is centred), because no joystick is ever attached."""
    _warn_no_joystick(world)
    return _VK_NUMPAD5


@builtin(effect="reads")
def joystick_name(world: World, id_: int) -> str:
    """1.x: always an empty string, because no joystick is ever attached."""
    _warn_no_joystick(world)
    return ""
