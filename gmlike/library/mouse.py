"""The mouse, which is also touch device 0. Other touch devices never report any input."""

from __future__ import annotations

from gmlike.engine.drawing.cursor import Cursor
from gmlike.engine.host.display import Display
from gmlike.engine.host.keyboard_mouse import ANY_BUTTON, MOUSE_BUTTONS, NO_BUTTON
from gmlike.engine.world import World
from gmlike.library.registry import builtin, constants, setter, variable, whole_variable
from gmlike.values import Value, to_int

constants({name: float(n) for name, n in (MOUSE_BUTTONS | {"mb_any": ANY_BUTTON, "mb_none": NO_BUTTON}).items()})


def _has_button(buttons: set[int], button: int) -> bool:
    if button == ANY_BUTTON:
        return bool(buttons)
    return not buttons if button == NO_BUTTON else button in buttons


@builtin(effect="reads")
def mouse_check_button(world: World, numb: int) -> bool:
    """Whether a button is down."""
    return _has_button(world.mouse.down, numb)


@builtin(effect="reads")
def mouse_check_button_pressed(world: World, numb: int) -> bool:
    """Whether a button was pressed in this step."""
    return _has_button(world.mouse.pressed, numb)


@builtin(effect="reads")
def mouse_check_button_released(world: World, numb: int) -> bool:
    """Whether a button was released in this step."""
    return _has_button(world.mouse.released, numb)


@builtin
def mouse_clear(world: World, button: int) -> None:
    """Clear a button's state until it is pressed again."""
    world.mouse.clear(button)


@builtin(effect="reads")
def mouse_wheel_up(world: World) -> bool:
    """Whether the wheel turned up in this step."""
    return world.mouse.wheel > 0


@builtin(effect="reads")
def mouse_wheel_down(world: World) -> bool:
    """Whether the wheel turned down in this step."""
    return world.mouse.wheel < 0


def _position(world: World) -> tuple[float, float]:
    if space := world.events.space:
        return world.scenery.pointer.on_ui(space, world.mouse.x, world.mouse.y)
    return world.scenery.pointer.position


@variable
def mouse_x(world: World) -> float:
    """The pointer's x in the room, or on the UI layer of the instance whose event or `with` is running."""
    return _position(world)[0]


@variable
def mouse_y(world: World) -> float:
    """The pointer's y in the room, or on the UI layer of the instance whose event or `with` is running."""
    return _position(world)[1]


@whole_variable
def mouse_button(world: World) -> float:
    """The most recently pressed button that is still down, or `mb_none`."""
    return float(world.mouse.button)


@setter
def set_mouse_button(world: World, value: Value) -> None:
    world.mouse.button = to_int(value)


@whole_variable
def mouse_lastbutton(world: World) -> float:
    """The button that was pressed last."""
    return float(world.mouse.last_button)


@setter
def set_mouse_lastbutton(world: World, value: Value) -> None:
    world.mouse.last_button = to_int(value)


@variable
def cursor_sprite(world: World) -> Value:
    """The sprite that is drawn at the pointer, on top of the GUI layer, or -1."""
    return world.part(Cursor).value


@setter
def set_cursor_sprite(world: World, value: Value) -> None:
    world.part(Cursor).choose(value)


@builtin(effect="reads")
def device_mouse_check_button(world: World, device: int, button: int) -> bool:
    """Whether a device's button is down. Device 0 is the mouse; other devices give false."""
    return device == 0 and mouse_check_button(world, button)


@builtin(effect="reads")
def device_mouse_check_button_pressed(world: World, device: int, button: int) -> bool:
    """Whether a device's button was pressed in this step. Device 0 is the mouse; other devices give false."""
    return device == 0 and mouse_check_button_pressed(world, button)


@builtin(effect="reads")
def device_mouse_check_button_released(world: World, device: int, button: int) -> bool:
    """Whether a device's button was released in this step. Device 0 is the mouse; other devices give false."""
    return device == 0 and mouse_check_button_released(world, button)


@builtin(effect="reads")
def device_mouse_x(world: World, device: int) -> float:
    """A device's x in the room."""
    return world.scenery.pointer.device_position[0] if device == 0 else 0.0


@builtin(effect="reads")
def device_mouse_y(world: World, device: int) -> float:
    """A device's y in the room."""
    return world.scenery.pointer.device_position[1] if device == 0 else 0.0


@builtin(effect="reads")
def device_mouse_raw_x(world: World, device: int) -> float:
    """A device's x in the window."""
    return world.mouse.x if device == 0 else 0.0


@builtin(effect="reads")
def device_mouse_raw_y(world: World, device: int) -> float:
    """A device's y in the window."""
    return world.mouse.y if device == 0 else 0.0


@builtin(effect="reads")
def device_mouse_x_to_gui(world: World, device: int) -> float:
    """A device's x on the GUI layer."""
    return world.part(Display).window_to_gui(world.mouse.x, world.mouse.y)[0] if device == 0 else 0.0


@builtin(effect="reads")
def device_mouse_y_to_gui(world: World, device: int) -> float:
    """A device's y on the GUI layer."""
    return world.part(Display).window_to_gui(world.mouse.x, world.mouse.y)[1] if device == 0 else 0.0


@builtin(effect="reads")
def device_mouse_dbclick_enable(enable: bool) -> None:
    """Does nothing: it only affects double taps on a touch screen."""
