"""Parsing the player's input, in the format that traces and input files share."""

from __future__ import annotations

from dataclasses import replace

from gmlike.assets.keys import ANY_KEY, NO_KEY, key_code
from gmlike.engine.host.dialogs import Answer
from gmlike.engine.host.gamepads import AXES, BUTTONS, SLOTS
from gmlike.engine.host.keyboard_mouse import MOUSE_BUTTONS
from gmlike.formats.room_files.nodes import Node
from gmlike.regression.players import Controls, Pad
from gmlike.regression.scenes import read_scene

_KEYS = ("keys", "mouse", "buttons", "wheel", "typed", "gamepads", "tapped", "scene", "answers")


def read_controls(controls: Controls, node: Node) -> Controls:
    """The next step's controls: `controls` with the changes in `node` applied."""
    controls = controls.continued()
    if not isinstance(node.value, dict):
        return replace(controls, keys=_read_keys(node))
    keys, mouse, buttons, wheel, typed, gamepads, tapped, scene, answers = map(node.table(_KEYS).get, _KEYS)
    if keys.given:
        controls = replace(controls, keys=_read_keys(keys))
    if tapped.given:
        controls = replace(controls, tapped=_read_keys(tapped))
    if scene.given:
        controls = replace(controls, scene=read_scene(scene))
    if answers.given:
        controls = replace(controls, answers=read_answers(answers))
    if mouse.given:
        x, y = (item.number() for item in mouse.items("[x, y]", [2]))
        controls = replace(controls, mouse=(x, y))
    if buttons.given:
        held = {MOUSE_BUTTONS[item.choice(MOUSE_BUTTONS)] for item in buttons.items()}
        controls = replace(controls, buttons=tuple(sorted(held)))
    if gamepads.given:
        pads = {pad.slot: pad for pad in map(_read_pad, gamepads.items())}
        if len(pads) < len(gamepads.value):
            raise gamepads.error("two gamepads are in one slot")
        controls = replace(controls, gamepads=tuple(sorted(pads.values())))
    return replace(controls, wheel=wheel.number() if wheel.given else 0, typed=typed.text() if typed.given else "")


def read_answers(node: Node) -> tuple[Answer, ...]:
    """The answers to one step's dialogs."""
    for item in node.items('a list of answers, such as [true, "Ada"]'):
        if not isinstance(item.value, bool | str | None):
            raise item.mismatch("true, false, a string, or null for Cancel", " A number is typed, so put it in quotes.")
    return tuple(node.value)


def _read_keys(node: Node) -> tuple[int, ...]:
    codes = set()
    for item in node.items('a list of keys, such as ["vk_left", "A"]'):
        try:
            code = key_code(item.text("a key's name").strip())
        except ValueError as error:
            raise item.error(str(error)) from None
        if code in (NO_KEY, ANY_KEY):
            raise item.error(f"'{item.value}' is not a key that can be held; [] holds none")
        codes.add(code)
    return tuple(sorted(codes))


def _read_pad(node: Node) -> Pad:
    def amounts(key: str, numbers: dict[str, int], lowest: float) -> tuple[tuple[int, float], ...]:
        entries = node.get(key, {}).table(numbers).entries()
        return tuple(sorted((numbers[name], entry.number(lowest, 1)) for name, entry in entries.items()))

    slot = node.table(Pad._fields).get("slot", 0).integer(0, SLOTS - 1)
    description = node.get("description", "Gamepad").text()
    return Pad(slot, description, amounts("buttons", BUTTONS, 0), amounts("axes", AXES, -1))
