import pytest

from gmlike import GameError, Instance
from tests.library.built_ins import BuiltIns


class Listener(Instance):
    def on_async_system(self):
        g = BuiltIns(world=self.world)
        self.log.append((self.tag, *(g.ds_map_find_value(g.async_load, key) for key in ("event_type", "pad_index"))))

    def on_step(self):
        self.log.append("step")


def test_a_gamepad_coming_and_going_is_announced_before_step():
    g, log = BuiltIns(), []
    g.world.create(Listener, 0, 0, log=log, tag="a")
    g.world.gamepads.connect(2)
    g.world.step(2)
    g.world.gamepads.disconnect(2)
    g.world.step()
    assert log == [("a", "gamepad discovered", 2), "step", "step", ("a", "gamepad lost", 2), "step"]
    assert (g.async_load, g.ds_exists(0, g.ds_type_map)) == (-1, False)


def test_an_event_performed_by_hand_runs_at_once_and_destroys_its_map():
    g, log = BuiltIns(), []
    for tag in "ab":
        g.world.create(Listener, 0, 0, log=log, tag=tag)
    details = g.ds_map_create()
    g.ds_map_set(details, "event_type", "mine")
    g.event_perform_async(g.ev_async_system_event, details)
    assert (log, g.ds_exists(details, g.ds_type_map)) == ([("a", "mine", None), ("b", "mine", None)], False)
    with pytest.raises(GameError, match="ev_async_"):
        g.event_perform_async(g.ev_room_start, g.ds_map_create())
