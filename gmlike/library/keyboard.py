"""The keyboard."""

from __future__ import annotations

from gmlike.assets.keys import ESCAPE, VIRTUAL_KEYS
from gmlike.engine.host.keyboard_mouse import ANY_BUTTON, KEY_CODES
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants, setter, variable, whole_variable
from gmlike.values import Value, to_int, to_text

constants({name: float(code) for name, code in VIRTUAL_KEYS.items()})


def _code(key: int) -> int:
    if key not in KEY_CODES:
        raise ArgumentError(key, "a key code from 0 to 255")
    return key


@builtin("keyboard_check_direct", effect="reads")
def keyboard_check(world: World, key: int) -> bool:
    """Whether a key is down."""
    if key == ESCAPE:
        world.keyboard.was_asked_for_escape = True
    return key in world.keyboard.down


@builtin(effect="reads")
def keyboard_check_pressed(world: World, key: int) -> bool:
    """Whether a key was pressed in this step."""
    if key == ESCAPE:
        world.keyboard.was_asked_for_escape = True
    return key in world.keyboard.pressed


@builtin(effect="reads")
def keyboard_check_released(world: World, key: int) -> bool:
    """Whether a key was released in this step."""
    if key == ESCAPE:
        world.keyboard.was_asked_for_escape = True
    return key in world.keyboard.released


@builtin
def keyboard_clear(world: World, key: int) -> None:
    """Clear a key's state for the rest of this step; on Windows, until it is pressed again."""
    world.keyboard.clear(key)


@builtin
def io_clear(world: World) -> None:
    """Clear the keyboard's state for the rest of this step, and the mouse buttons' until they are pressed again."""
    world.keyboard.clear_all()
    world.mouse.clear(ANY_BUTTON)


@builtin
def keyboard_key_press(world: World, key: int) -> None:
    """Simulate a key press. The key is down from the next step."""
    world.keyboard.simulate_press(_code(key))


@builtin
def keyboard_key_release(world: World, key: int) -> None:
    """Simulate a key release, which takes effect in the next step."""
    world.keyboard.simulate_release(_code(key))


@builtin
def keyboard_set_map(world: World, key1: int, key2: int) -> None:
    """Make the first key act as the second."""
    world.keyboard.mapping[_code(key1)] = _code(key2)


@builtin(effect="reads")
def keyboard_get_map(world: World, key: int) -> int:
    """The key that `keyboard_set_map` has mapped a key to; by default, the key itself."""
    return world.keyboard.mapping.get(key, key) if key in KEY_CODES else 0


@builtin
def keyboard_unset_map(world: World) -> None:
    """Remove all mappings made by `keyboard_set_map`."""
    world.keyboard.mapping.clear()


@builtin(effect="reads")
def keyboard_get_numlock(world: World) -> bool:
    """Whether the game has turned Num Lock on. The real keyboard's Num Lock is never read."""
    return world.keyboard.num_lock


@builtin
def keyboard_set_numlock(world: World, value: bool) -> None:
    """Turn the game's Num Lock on or off."""
    world.keyboard.num_lock = value


@whole_variable
def keyboard_key(world: World) -> float:
    """The most recently pressed key that is still down, or 0."""
    return float(world.keyboard.key)


@setter
def set_keyboard_key(world: World, value: Value) -> None:
    world.keyboard.key = to_int(value)


@whole_variable
def keyboard_lastkey(world: World) -> float:
    """The key that was pressed last."""
    return float(world.keyboard.last_key)


@setter
def set_keyboard_lastkey(world: World, value: Value) -> None:
    world.keyboard.last_key = to_int(value)


@variable
def keyboard_lastchar(world: World) -> str:
    """The character that was typed last."""
    return world.keyboard.last_character


@setter
def set_keyboard_lastchar(world: World, value: Value) -> None:
    world.keyboard.last_character = to_text(value)


@variable
def keyboard_string(world: World) -> str:
    """The last 1,024 characters typed."""
    return world.keyboard.text


@setter
def set_keyboard_string(world: World, value: Value) -> None:
    world.keyboard.text = to_text(value)
