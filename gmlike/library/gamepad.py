"""Gamepads."""

from __future__ import annotations

from gmlike.engine.host.gamepads import AXES, BUTTONS, SLOTS, STANDARD_BUTTONS, STICK_AXES, Slot
from gmlike.engine.world import World
from gmlike.library.registry import builtin, constants
from gmlike.values import Value

constants({name: float(number) for name, number in (BUTTONS | AXES).items()})

# A game may also pass a button or axis as an index from 0, instead of a `gp_*` constant.
_BUTTON_AT = dict(enumerate(STANDARD_BUTTONS.values()))
_AXIS_AT = dict(enumerate(STICK_AXES.values()))
_OUT_OF_RANGE = "device index out of range"


def _slot(world: World, device: int) -> Slot:
    """Games pass -1 for "no gamepad", so a slot that does not exist reads as an empty one."""
    return world.gamepads.slots[device] if 0 <= device < SLOTS else Slot()


@builtin(effect="reads")
def gamepad_is_supported() -> bool:
    """Always true: gamepads are supported."""
    return True


@builtin(effect="reads")
def gamepad_get_device_count() -> int:
    """The number of gamepad slots, including empty ones."""
    return SLOTS


@builtin(effect="reads")
def gamepad_is_connected(world: World, device: int) -> bool:
    """Whether a slot holds a gamepad."""
    return _slot(world, device).connected


@builtin(effect="reads")
def gamepad_get_description(world: World, device: int) -> str:
    """A gamepad's name."""
    return _slot(world, device).description


@builtin(effect="reads")
def gamepad_get_guid(index: int) -> str:
    """Returns "none" for any valid slot, because gmlike's standard gamepad has no hardware id."""
    return "none" if 0 <= index < SLOTS else _OUT_OF_RANGE


@builtin(effect="reads")
def gamepad_get_mapping(index: int) -> str:
    """Returns "no mapping" for any valid slot, because gmlike's standard gamepad has no custom layout."""
    return "no mapping" if 0 <= index < SLOTS else _OUT_OF_RANGE


@builtin(effect="reads")
def gamepad_button_count(world: World, device: int) -> int:
    """How many buttons a gamepad has."""
    return len(STANDARD_BUTTONS) if _slot(world, device).connected else 0


@builtin(effect="reads")
def gamepad_axis_count(world: World, device: int) -> int:
    """How many axes a gamepad has."""
    return len(STICK_AXES) if _slot(world, device).connected else 0


@builtin(effect="reads")
def gamepad_hat_count(device: int) -> int:
    """Always 0: gmlike reports the direction pad as four buttons, not as a hat."""
    return 0


@builtin(effect="reads")
def gamepad_hat_value(device: int, hatindex: int) -> int:
    """Always 0: gmlike reports the direction pad as four buttons, not as a hat."""
    return 0


@builtin(effect="reads")
def gamepad_button_check(world: World, device: int, button: int) -> bool:
    """Whether a button is down."""
    return _slot(world, device).is_down(_BUTTON_AT.get(button, button))


@builtin(effect="reads")
def gamepad_button_check_pressed(world: World, device: int, button: int) -> bool:
    """Whether a button was pressed in this step."""
    slot, button = _slot(world, device), _BUTTON_AT.get(button, button)
    return slot.is_down(button) and not slot.was_down(button)


@builtin(effect="reads")
def gamepad_button_check_released(world: World, device: int, button: int) -> bool:
    """Whether a button was released in this step."""
    slot, button = _slot(world, device), _BUTTON_AT.get(button, button)
    return slot.was_down(button) and not slot.is_down(button)


@builtin(effect="reads")
def gamepad_button_value(world: World, device: int, button: int) -> float:
    """How far a button is pushed, from 0 to 1."""
    return _slot(world, device).buttons.get(_BUTTON_AT.get(button, button), 0.0)


@builtin(effect="reads")
def gamepad_axis_value(world: World, device: int, axis_index: int) -> float:
    """A stick's position along an axis, from -1 to 1, with the dead zone applied."""
    return _slot(world, device).axis(_AXIS_AT.get(axis_index, axis_index))


@builtin(effect="reads")
def gamepad_get_axis_deadzone(world: World, device: int) -> float:
    """The dead zone: how far a stick must move before its axis stops reading 0."""
    return _slot(world, device).deadzone


@builtin
def gamepad_set_axis_deadzone(world: World, device: int, deadzone: float) -> None:
    """Set the dead zone of a gamepad's sticks. A value outside 0 to 1 is ignored."""
    if 0 <= deadzone <= 1:
        _slot(world, device).deadzone = deadzone


@builtin(effect="reads")
def gamepad_get_button_threshold(world: World, device: int) -> float:
    """How far a trigger must be pushed to count as down."""
    return _slot(world, device).threshold


@builtin
def gamepad_set_button_threshold(world: World, device: int, threshold: float) -> None:
    """Set how far a trigger must be pushed to count as down. A value outside 0 to 1 is ignored."""
    if 0 <= threshold <= 1:
        _slot(world, device).threshold = threshold


@builtin(effect="decorates")
def gamepad_set_vibration(device: int, left_motor: float, right_motor: float) -> None:
    """Does nothing: gmlike does not make gamepads vibrate."""


@builtin(effect="decorates")
def gamepad_set_colour(device: int, colour: int) -> None:
    """Does nothing: gmlike does not set a gamepad's light."""


@builtin("gamepad_remove_mapping", "gamepad_test_mapping", "gamepad_set_option", effect="reads")
def gamepad_enumerate(*arguments: Value) -> None:
    """Does nothing: gmlike's standard gamepad is always up to date, and has one layout and no options."""


@builtin(effect="reads")
def gamepad_get_option(gamepad_id: int, option_key: str) -> None:
    """Always undefined: only phones and consoles have gamepad options."""
