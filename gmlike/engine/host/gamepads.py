"""Gamepads, all of the standard layout. Changes made between steps take effect at the next one."""

from __future__ import annotations

from gmlike.engine.host.keyboard_mouse import ButtonLatch
from gmlike.errors import did_you_mean

SLOTS = 12


def _numbered(first: int, names: str) -> dict[str, int]:
    return {f"gp_{name}": number for number, name in enumerate(names.split(), first)}


STANDARD_BUTTONS = _numbered(
    0x8001,
    "face1 face2 face3 face4 shoulderl shoulderr shoulderlb shoulderrb select start stickl stickr padu padd padl padr",
)
BUTTONS = STANDARD_BUTTONS | _numbered(
    0x801F, "home extra1 extra2 extra3 extra4 paddler paddlel paddlerb paddlelb touchpadbutton extra5 extra6"
)
STICK_AXES = _numbered(0x8011, "axislh axislv axisrh axisrv")
AXES = STICK_AXES | _numbered(
    0x8015,
    "axis_acceleration_x axis_acceleration_y axis_acceleration_z "
    "axis_angular_velocity_x axis_angular_velocity_y axis_angular_velocity_z "
    "axis_orientation_x axis_orientation_y axis_orientation_z axis_orientation_w",
)


def _control(control: int | str, known: dict[str, int], kind: str) -> int:
    number = known.get(control) if isinstance(control, str) else control
    if number is None or number not in known.values():
        raise ValueError(f"{control!r} is not a gamepad {kind}.{did_you_mean(str(control), known)}")
    return int(number)


class Controls:
    """The player's input to one connected gamepad, before the next step reads it."""

    def __init__(self, description: str) -> None:
        self.description = description
        self.latch = ButtonLatch()
        self.pressure: dict[int, float] = {}
        self.axes: dict[int, float] = {}


class Slot:
    """One gamepad slot, as the game sees it in this step."""

    def __init__(self) -> None:
        self.deadzone = 0.0
        self.threshold = 0.5
        self.connected = False
        self.description = ""
        # By `gp_` number; a button or an axis at rest may be left out.
        self.buttons: dict[int, float] = {}
        self.buttons_before: dict[int, float] = {}
        self.axes: dict[int, float] = {}

    def is_down(self, button: int) -> bool:
        """Whether a button is pushed as far as the threshold."""
        return button in self.buttons and self.buttons[button] >= self.threshold

    def was_down(self, button: int) -> bool:
        """Whether it was in the step before."""
        return button in self.buttons_before and self.buttons_before[button] >= self.threshold

    def axis(self, axis: int) -> float:
        """An axis, rescaled so that it still runs from 0 to 1 outside the dead zone."""
        value = self.axes.get(axis, 0.0)
        if abs(value) <= self.deadzone:
            return 0.0
        travel = (abs(value) - self.deadzone) / (1 - self.deadzone)
        return travel if value > 0 else -travel


class Gamepads:
    """Every slot. A button or an axis is a `gp_` number or a name such as "gp_face1"."""

    def __init__(self) -> None:
        self.slots = [Slot() for _ in range(SLOTS)]
        # The slots that gained or lost their gamepad as this step began.
        self.changed: list[int] = []
        # None for a gamepad that has been unplugged.
        self._controls: dict[int, Controls | None] = {}

    def connect(self, slot: int = 0, description: str = "Gamepad") -> None:
        """Plug a gamepad in."""
        if slot not in range(SLOTS):
            raise ValueError(f"gamepad slots run from 0 to {SLOTS - 1}, not {slot!r}")
        self._controls[int(slot)] = Controls(description)

    def disconnect(self, slot: int = 0) -> None:
        """Unplug a gamepad."""
        self._connected(slot)
        self._controls[slot] = None

    def press(self, slot: int, button: int | str, pressure: float = 1.0) -> None:
        """Push a button; a trigger may be pushed part of the way."""
        if not 0 <= pressure <= 1:
            raise ValueError(f"pressure runs from 0 to 1, not {pressure!r}")
        controls, number = self._connected(slot), _control(button, BUTTONS, "button")
        controls.latch.move(number, down=True)
        controls.pressure[number] = float(pressure)

    def release(self, slot: int, button: int | str) -> None:
        """Release a button."""
        self._connected(slot).latch.move(_control(button, BUTTONS, "button"), down=False)

    def set_axis(self, slot: int, axis: int | str, value: float) -> None:
        """Hold a stick between -1 (left or up) and 1."""
        if not -1 <= value <= 1:
            raise ValueError(f"an axis runs from -1 to 1, not {value!r}")
        self._connected(slot).axes[_control(axis, AXES, "axis")] = float(value)

    def _connected(self, slot: int) -> Controls:
        if (controls := self._controls.get(slot)) is None:
            raise ValueError(f"there is no gamepad in slot {slot!r}: call connect({slot!r}) first")
        return controls

    def begin_step(self) -> None:
        """Apply the input that arrived since the last step."""
        self.changed = []
        for number, controls in sorted(self._controls.items()):
            slot = self.slots[number]
            if slot.connected != (controls is not None):
                self.changed.append(number)
            slot.connected = controls is not None
            if controls is None:
                slot.description, slot.buttons, slot.buttons_before, slot.axes = "", {}, {}, {}
            else:
                slot.description, slot.buttons_before, slot.axes = controls.description, slot.buttons, {**controls.axes}
                slot.buttons = {button: controls.pressure[button] for button in sorted(controls.latch.read())}
