"""Gestures that are made with a real pointer."""

from gmlike.cli import main
from tests.window.remote import remote

ROOM = """
target = "windows"
room = { width = 200, height = 100 }
sprites.s = { width = 20, height = 20, colour = "#ffffff" }
instances = [{ object = "card", x = 20, y = 20 }]
[objects.card]
sprite = "s"
events.create = "gesture_drag_time(60); gesture_double_tap_time(60);"
events.gesture_tap = "image_blend = c_red;"
events.gesture_double_tap = "image_blend = c_lime;"
events.gesture_drag_start = 'x += event_data[? "diffX"]; y += event_data[? "diffY"];'
events.gesture_dragging = "event_perform(ev_gesture, ev_gesture_drag_start);"
events.gesture_drag_end = "image_blend = c_blue;"
"""


def test_a_card_is_tapped_and_dragged_and_the_recording_replays(desktop, tmp_path):
    (tmp_path / "a.toml").write_text(ROOM)
    with remote(desktop, tmp_path, "a.toml", "--record", "run.jsonl") as window:
        for colour in ((255, 0, 0), (0, 255, 0)):
            window.click(window.at(30.5, 30.5))
            window.shows(colour, 25, 25, 35, 35)
        window.do("mousedown", 1)
        window.waits(3)
        for x, y in ((60, 40), (130, 70)):
            window.do("mousemove", *window.at(x + 0.5, y + 0.5))
            window.finds("card", x - 10, y - 10)
        window.do("mouseup", 1)
        window.shows((0, 0, 255), 125, 65, 135, 75)
        assert window.quit() == 0
    assert '"x": 120' in (tmp_path / "run.jsonl").read_text()
    assert main(["verify", str(tmp_path / "run.jsonl")]) == 0
