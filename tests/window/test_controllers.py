from types import SimpleNamespace

from gmlike.engine.host.gamepads import AXES, BUTTONS, Gamepads
from gmlike.window.controllers import Controllers


class Device:
    name = "Test pad"

    def open(self):
        pass

    def push_handlers(self, handlers):
        self.handlers = handlers

    def remove_handlers(self, handlers):
        self.handlers = None


def test_a_controllers_events_reach_its_slot_with_y_pointing_down():
    gamepads, first, second = Gamepads(), Device(), Device()
    controllers = Controllers(gamepads)
    controllers.on_connect(first)
    controllers.on_connect(second)
    second.handlers.on_button_press(second, "a")
    second.handlers.on_trigger_motion(second, "lefttrigger", 0.25)
    second.handlers.on_dpad_motion(second, SimpleNamespace(x=0, y=1))
    second.handlers.on_stick_motion(second, "leftstick", SimpleNamespace(x=0.5, y=1.01))
    controllers.on_disconnect(first)
    gamepads.begin_step()
    slot = gamepads.slots[1]
    assert (gamepads.slots[0].connected, slot.description) == (False, "Test pad")
    assert slot.buttons == {BUTTONS["gp_face1"]: 1, BUTTONS["gp_shoulderlb"]: 0.25, BUTTONS["gp_padu"]: 1}
    assert slot.axes == {AXES["gp_axislh"]: 0.5, AXES["gp_axislv"]: -1}
