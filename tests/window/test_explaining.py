"""Causes, searching, browsing and the demo, in a real window with real keys and a real pointer."""

import json

import pytest

from gmlike.cli import main
from gmlike.window.debugger import theme
from tests.window.remote import remote
from tests.window.test_debugging import ROOMS, holding, paused, rgb, step

# The ball goes 8 px a step. It hits the brick in step 6, the solid in step 15, and leaves the room in step 25.
COURT = """
room = { width = 200, height = 100, speed = 20 }
layers = [{ name = "Paper", kind = "background", colour = "#ffffff", depth = 100 }]
instances = [
    { object = "obj_ball", x = 100, y = 50 },
    { object = "obj_brick", x = 157, y = 50 },
    { object = "obj_brick", x = 140, y = 26 },
    { object = "obj_wall", x = 58, y = 50 },
]
sprites.spr_ball = { width = 10, height = 10, origin = [5, 5], colour = "#806020" }
sprites.spr_brick = { width = 10, height = 10, origin = [5, 5], colour = "#ffffff" }
objects.obj_brick = { sprite = "spr_brick" }
objects.obj_wall = { sprite = "spr_brick", solid = true }

[objects.obj_ball]
sprite = "spr_ball"
events.create = "hspeed = 8; age = 0; global.bricks = 0; stats = { hits: 0 };"
events.step = "if (++age == 25) room_restart(); if (keyboard_string != \\"\\") y = -50;"
events."collision:obj_brick" = { file = "brick.gml" }
events."collision:obj_wall" = "hspeed = 1;"
"""
BRICK = "instance_destroy(other);\nglobal.bricks++;\nhspeed = -10;\n"


def write_court(folder):
    (folder / "court.toml").write_text(COURT)
    (folder / "brick.gml").write_text(BRICK)
    return "court.toml"


def press(window, key, *phrases):
    window.do("key", key)
    window.reads(*phrases)


def enter(window, point, text):
    window.click(point)
    window.has(prompt=True)
    window.do("type", text)
    window.do("key", "Return")


def colours_above_track(window, at_step):
    x, y = window.on_track(at_step)
    return window.colours_at(x - 3, y - 14, x + 4, y - 3)


@pytest.fixture(scope="class")
def shared(large_desktop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("court")
    with paused(large_desktop, folder, write_court(folder), 800) as window:
        yield window


class TestInOneWindow:
    @pytest.fixture
    def court(self, shared):
        shared.do("key", "F10", "F4")
        shared.scrub_to(0)
        shared.click(shared.at(100, 50))
        shared.click(shared.at_text("Contact"))
        shared.reads("A obj_ball", "x 100")
        return shared

    def test_a_search_finds_each_hit_and_the_causes_explain_it(self, court):
        press(court, "Next", "Step 6: obj_ball meets obj_brick 100002.", "B obj_brick collided 100002")
        court.reads("Verdict a collision event ran", "B was then destroyed.", "built-in motion x 140 → 148")
        court.reads("collision with obj_brick 100002", "brick.gml:3 hspeed 8 → -10")
        court.shows(rgb(theme.FIRST), 141, 49, 142, 51)
        court.shows(rgb(theme.MASK), 110, 49, 112, 51)
        court.click(court.at_text("Find next"))
        court.reads(
            "Step 15: obj_ball meets obj_wall", "1 built-in motion x 68 → 58", "2 roll-back from a solid x 58 → 68"
        )
        assert rgb(theme.HIT) in colours_above_track(court, 6) - colours_above_track(court, 10)
        # Pointing at the move shows the box where it ended, inside the wall.
        before = court.picture().getpixel(court.at(53, 48))
        court.do("mousemove", *court.at_text("built-in motion"))
        court.until(lambda: court.picture().getpixel(court.at(53, 48)) == rgb(theme.WHITE) != before)
        press(court, "Prior", "Step 6: obj_ball meets obj_brick 100002.")

    def test_no_label_covers_the_contact(self, court):
        court.scrub_to(5)
        court.click(court.at(157, 50), button=3)
        court.drag(court.at(140, 50), court.at(149, 50))
        for title in ("Push-out", "Four conditions"):
            court.reads("B obj_brick pinned", "overlap by 2 x 10 px.")
            court.click(court.at_text(title))
        # Large enough for labels to be put on top of it.
        court.click(court.at(152, 50), button=4, times=6)
        court.until(lambda: court.at(10, 0)[0] - court.at(0, 0)[0] > 250)
        court.reads("overlap x 2", "overlap y 10", "4 of 4: boxes overlap")
        (left, top), (right, bottom) = court.at(152, 45), court.at(154, 55)
        covering = [
            text
            for text, x, y, size, width in court.frame["text"]
            if x < right and left < x + width and y < bottom and top < y + size
        ]
        assert covering == []
        for title in ("Push-out", "Four conditions"):
            court.click(court.at_text(title))
        court.click(court.at(160, 50), button=3)

    def test_a_thin_outline_shows_on_white(self, court):
        court.until(lambda: min(map(sum, court.colours(133, 24, 137, 28))) < 3 * 80)

    def test_a_condition_and_an_overlap_are_found_and_a_change_of_room_is_marked(self, court):
        enter(court, court.at_text("Condition"), "x < 100 &&")
        court.until(lambda: any("expected a value" in row for row in court.rows))
        court.do("key", "BackSpace", "BackSpace", "Home")
        court.do("type", "global.bricks && ")
        court.do("key", "Return")
        court.has(prompt=False)
        press(court, "Next", "Step 11: global.bricks && x < 100 is true.")
        court.click(court.at_text("Condition"))
        court.has(prompt=True)
        court.do("key", "Escape")
        court.has(prompt=False)
        court.drag(court.at(98, 50), court.at(58, 52))
        court.finds("obj_ball", 58, 52)
        step(court, "F6", 3)
        court.click(court.at_text("Inside a solid"))
        press(court, "Next", "Step 11: obj_ball is inside obj_wall 100004.")
        step(court, times=20)
        court.until(lambda: rgb(theme.MASK) in colours_above_track(court, 25))
        assert rgb(theme.FIRST) in colours_above_track(court, 11)

    def test_a_click_on_a_name_graphs_the_steps_before(self, court):
        step(court, times=8)
        court.click(court.at_text("hspeed"))
        court.reads("obj_ball.hspeed -10", "8", "step 8")
        x, y = court.at_text("obj_ball.hspeed")
        assert rgb(theme.MASK) in court.colours_at(x, y + 20, x + 300, y + 100)
        court.click((x, y))
        court.until(lambda: not any("obj_ball.hspeed" in row for row in court.rows))

    def test_lists_open_and_a_typed_value_changes_the_game_but_does_not_reach_it_as_keys(self, court):
        step(court)
        enter(court, court.beside("hspeed"), "2")
        court.reads("hspeed 2", "You changed the game after this step.")
        step(court, times=2)
        court.finds("obj_ball", 108 + 2 * 2, 50)
        court.click(court.at_text("+ stats"))
        court.reads("hits 0")
        enter(court, court.beside("hits"), "age * 2")
        court.reads("hits 6")
        press(court, "F5", "Pause")
        court.until(lambda: court.frame["step"] > 4)
        press(court, "F5", "Play", "y 50")
        court.scrub_to(3)
        court.click(court.at_text("Globals"))
        court.reads("bricks 0")
        enter(court, court.beside("bricks"), "7")
        court.reads("bricks 7")
        court.click(court.at_text("Globals"))
        court.click(court.at_text("Instances"))
        court.reads("+ obj_brick 2")
        court.click(court.at_text("+ obj_brick"))
        court.reads("100003 (140, 26)")
        court.click(court.at_text("100003"))
        court.reads("A obj_brick 100003")
        court.click(court.at_text("Instances"))


def test_searching_and_graphing_leave_the_recording_as_it_would_be(large_desktop, tmp_path):
    assert (
        main(["trace", str(tmp_path / write_court(tmp_path)), "--steps", "15", "-o", str(tmp_path / "plain.jsonl")])
        == 0
    )
    with remote(
        large_desktop, tmp_path, "court.toml", "--debug", "--input", "plain.jsonl", "--record", "seen.jsonl"
    ) as court:
        court.resize(1600, 800)
        court.reads("The recording ends here.")
        court.click(court.at_text("hspeed"))
        court.reads("obj_ball.hspeed 1")
        enter(court, court.at_text("Condition"), "place_meeting(x - 1, y, all) || irandom(1)")
        court.until(lambda: any("could change the game" in row for row in court.rows))
        court.do("key", *["BackSpace"] * 14, "Return")
        court.has(prompt=False)
        press(court, "Prior", "Step 14: place_meeting(x - 1, y, all) is true.")
        step(court)
        assert court.quit() == 0
    plain, seen = ((tmp_path / name).read_text().splitlines()[1:] for name in ("plain.jsonl", "seen.jsonl"))
    assert [json.loads(line) | {"end": ""} for line in seen] == [json.loads(line) | {"end": ""} for line in plain]


def test_escape_stops_a_search_where_it_began_and_does_not_quit(large_desktop, tmp_path):
    # At this speed a search has 30,000 steps to go through.
    (tmp_path / "empty.toml").write_text("room = { width = 200, height = 100, speed = 1000 }")
    with paused(large_desktop, tmp_path, "empty.toml", 800) as window:
        start = window.frame["step"]
        window.do("key", "Next", "Escape")
        press(window, "F8", "1/2 speed")
        assert (window.frame["step"], window.frame["paused"]) == (start, True)
        assert not any("No new contact" in row for row in window.rows)


def test_b_is_the_tile_that_the_player_stands_on(desktop, tmp_path):
    with remote(desktop, tmp_path, ROOMS / "tiled_level.toml", "--debug") as window:
        window.reads("B tile on Ground hit", "Verdict place_meeting hit", "the boxes touch, with B below.")


def test_opening_the_debugger_keeps_the_window_on_the_screen(large_desktop, tmp_path):
    with remote(large_desktop, tmp_path) as window:
        window.do("windowmove", "--sync", window.window, 600, 140)
        window.has(location=[600, 140])
        width = window.frame["size"][0]
        window.do("key", "F2")
        window.until(
            lambda: window.frame["open"] and window.frame["size"][0] > width and window.frame["location"] != [600, 140]
        )
        (x, y), (width, height) = window.frame["location"], window.frame["size"]
        assert 0 <= x <= 1920 - width and 0 <= y <= 1080 - height


def test_the_demo_sinks_then_separates_and_goes_on_to_the_next_example(desktop, tmp_path):
    with remote(desktop, tmp_path) as window:
        with holding(window, "Right"):
            # The wall's face is at 224, and the box is 32 wide.
            window.finds("obj_player", 208 + 3, 192)
            window.shows((255, 110, 60), 165, 188, 189, 196)
            with holding(window, "s"):
                window.finds("obj_player", 208, 192)
        for room in ("compare", "four_conditions"):
            window.do("key", "n")
            window.has(room=room)
            window.take_over()
        assert "N opens the next example." in window.frame["help"]
        assert window.quit() == 0
