"""The keyboard, mouse and gamepad built-ins."""

import pytest

from gmlike import World
from gmlike.library import gamepad, keyboard, mouse

A, LEFT, SHIFT, FACE1, AXIS_LH = 65, 37, 16, 32769, 32785


def key_history(world, key, steps):
    history = []
    for _ in range(steps):
        world.step()
        checks = (keyboard.keyboard_check, keyboard.keyboard_check_pressed, keyboard.keyboard_check_released)
        history.append("".join(letter for letter, check in zip("DPR", checks, strict=True) if check(world, key)))
    return history


def test_a_tap_between_steps_is_held_for_one():
    world = World()
    world.keyboard.press("A")
    world.keyboard.release("A")
    assert key_history(world, A, 3) == ["DP", "R", ""]


def test_letting_go_and_pressing_again_between_steps_counts():
    world = World()
    world.keyboard.hold("A")
    world.step()
    world.keyboard.release("A")
    world.keyboard.press("A")
    assert key_history(world, A, 3) == ["R", "DP", "D"]


def test_mapped_simulated_and_sided_keys():
    world = World()
    keyboard.keyboard_set_map(world, A, LEFT)
    keyboard.keyboard_key_press(world, A)
    world.keyboard.press("vk_lshift")
    assert key_history(world, LEFT, 2) == ["DP", "D"]
    assert [keyboard.keyboard_check(world, key) for key in (A, SHIFT)] == [False, True]


@pytest.mark.parametrize(("target", "expected"), [("html5", ["D", "R"]), ("windows", ["", ""])])
def test_how_long_a_cleared_key_stays_clear(target, expected):
    world = World(target=target)
    world.keyboard.press("A")
    world.step()
    keyboard.keyboard_clear(world, A)
    assert not keyboard.keyboard_check(world, A)
    history = key_history(world, A, 1)
    world.keyboard.release("A")
    assert history + key_history(world, A, 1) == expected


def test_typing_and_erasing():
    world = World()
    world.keyboard.type("x" * 2000 + "hi!\b\r")
    world.step()
    world.keyboard.press("vk_backspace")
    world.step()
    assert keyboard.keyboard_string(world) == "x" * 1021 + "h"


def test_a_cleared_mouse_button_is_still_released():
    world = World()
    world.mouse.move(12, 34)
    world.mouse.press("mb_right")
    world.step()
    assert (mouse.mouse_x(world), mouse.device_mouse_y_to_gui(world, 0), mouse.mouse_button(world)) == (12, 34, 2)
    assert [mouse.mouse_check_button_pressed(world, button) for button in (-1, 0, 1, 2)] == [True, False, False, True]
    mouse.mouse_clear(world, 2)
    world.step()
    assert not mouse.mouse_check_button(world, 2)
    world.mouse.release(2)
    world.step()
    assert mouse.mouse_check_button_released(world, 2)


def test_a_gamepad_with_a_dead_zone_and_a_threshold():
    world = World()
    gamepad.gamepad_set_axis_deadzone(world, 0, 0.5)
    world.gamepads.connect(0)
    world.gamepads.set_axis(0, "gp_axislh", -0.75)
    world.gamepads.press(0, "gp_face1", 0.25)
    world.step()
    assert (gamepad.gamepad_axis_value(world, 0, AXIS_LH), gamepad.gamepad_button_value(world, 0, 0)) == (-0.5, 0.25)
    assert not gamepad.gamepad_button_check(world, 0, FACE1)
    world.gamepads.press(0, FACE1)
    world.step()
    assert gamepad.gamepad_button_check_pressed(world, 0, FACE1)
    world.gamepads.disconnect(0)
    world.step()
    assert [gamepad.gamepad_button_check(world, slot, FACE1) for slot in (0, -1)] == [False, False]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda world: world.keyboard.press("vk_lft"), "vk_left"),
        (lambda world: world.keyboard.press(300), "not a key"),
        (lambda world: world.mouse.press(9), "not a mouse button"),
        (lambda world: world.gamepads.press(1, "gp_face1"), r"connect\(1\)"),
    ],
)
def test_bad_input_is_refused(act, message):
    with pytest.raises(ValueError, match=message):
        act(World())


def test_python_asks_about_keys_by_name():
    world = World()
    keys, history = world.keyboard, []
    for held in (["vk_left"], ["vk_left"], []):
        keys.hold(*held)
        world.step()
        history.append((keys.is_down("vk_left"), keys.was_pressed("left"), keys.was_released(LEFT)))
    assert history == [(True, True, False), (True, False, False), (False, False, True)]
    assert (keys.is_down("vk_nokey"), keys.was_released("vk_anykey")) == (True, True)
    with pytest.raises(ValueError, match="Did you mean 'vk_left'"):
        keys.is_down("vk_lefft")
