"""The keyboard and mouse events of a step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.assets import EVENTS, Event, EventType
from gmlike.assets.keys import ANY_KEY

if TYPE_CHECKING:
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

_BUTTON_NAMES = {1: "left", 2: "right", 3: "middle"}


def run_key_events(world: World) -> None:
    """Keys held, then pressed, then released; each kind by key code, with "any key" or "no key" last."""
    if not world.roster.phases["keys"]:
        return
    keyboard = world.keyboard
    for kind, keys in (
        (EventType.KEY, keyboard.down),
        (EventType.KEY_PRESS, keyboard.pressed),
        (EventType.KEY_RELEASE, keyboard.released),
    ):
        for key in sorted(keys, key=lambda key: (key <= ANY_KEY, key)):
            # An earlier event may have cleared the key.
            if key in keys:
                world.events.broadcast(Event(kind, key))


def _button_events(world: World) -> list[str]:
    mouse = world.mouse
    acts = (("button", mouse.down), ("press", mouse.pressed), ("release", mouse.released))
    return [f"{name}_{act}" for act, buttons in acts for button, name in _BUTTON_NAMES.items() if button in buttons]


def _hover(instance: Instance, x: float, y: float) -> None:
    world, was_over = instance.world, instance.__hovered__
    instance.__hovered__ = instance.position_meeting(x, y, instance)
    if instance.__hovered__:
        names = _button_events(world)
        if world.mouse.down.isdisjoint(_BUTTON_NAMES):
            names.append("no_button")
        if not was_over:
            names.append("mouse_enter")
    else:
        names = ["mouse_leave"] if was_over else []
    for name in names:
        if instance.__active__:
            world.events.perform(instance, EVENTS[name])


def run_mouse_events(world: World) -> None:
    """The events of instances under the pointer, object by object and newest first; then the global ones."""
    mouse = world.mouse
    if listening := world.roster.phases["hover"]:
        x, y = world.scenery.window_to_room(mouse.x, mouse.y)
        for instance in sorted(listening, key=lambda instance: (instance.__number__ or 0, -instance.__order__)):
            if instance.__active__ and (space := instance.__space__):
                _hover(instance, *world.scenery.pointer.on_ui(space, mouse.x, mouse.y))
            elif instance.__active__:
                _hover(instance, x, y)
    if mouse.down or mouse.released:
        for name in _button_events(world):
            world.events.broadcast(EVENTS[f"global_{name}"])
    if mouse.wheel:
        world.events.broadcast(EVENTS["mouse_wheel_up" if mouse.wheel > 0 else "mouse_wheel_down"])
