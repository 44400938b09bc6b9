"""The debugger in a real window, with real keys and a real pointer."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from gmlike.cli import main
from gmlike.window.debugger import theme
from tests.window.lab import FILES, edit, save, write_lab
from tests.window.remote import PATIENCE, remote

ROOMS = Path(__file__).parents[2] / "rooms"


def rgb(colour):
    return tuple(colour.to_bytes(3, "little"))


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@contextmanager
def holding(window, key):
    window.do("keydown", key)
    try:
        yield
    finally:
        window.do("keyup", key)


def step(window, key="F7", times=1):
    goal = window.frame["step"] + (times if key == "F7" else -times)
    window.do("key", *[key] * times)
    window.has(step=goal, paused=True)


@contextmanager
def paused(desktop, folder, source, height):
    with remote(desktop, folder, source, "--debug") as window:
        # Wide enough for the variables' own column.
        window.resize(1600, height)
        window.do("key", "F5")
        window.has(paused=True)
        yield window


@pytest.fixture(scope="class")
def shared(large_desktop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with paused(large_desktop, folder, write_lab(folder).name, 1000) as window:
        yield window


class TestInOneWindow:
    @pytest.fixture
    def lab(self, shared):
        """Paused at the end of a new run of a few idle steps, with the player as A."""
        shared.do("key", "F10", "F4")
        shared.scrub_to(0)
        shared.do("key", "F5")
        shared.until(lambda: not shared.frame["paused"] and shared.frame["step"] >= 3)
        shared.do("key", "F5")
        shared.has(paused=True)
        shared.click(shared.at(60, 100))
        shared.reads("A obj_player", "x 60")
        return shared

    @contextmanager
    def edited(self, lab, name, old, new):
        edit(lab.folder, name, old, new)
        yield
        # An action clears the last notice, so that the next one is known to be new.
        lab.scrub_to(0)
        save(lab.folder / name, FILES[name])
        lab.reads(f"Reloaded {name} and replayed to step 0.")

    def test_the_overlay_shows_queries_with_their_lines_and_masks_and_arrows(self, lab):
        lab.reads("player.gml:2 miss", "if (!place_meeting(x + hv,", "player.gml:3 hit", "2 by A")
        lab.shows(rgb(theme.HIT), 200, 103, 250, 107)
        lab.shows(rgb(theme.MISS), 48, 88, 72, 92)
        lab.shows(rgb(theme.MASK), 266, 16, 273, 23)
        assert rgb(theme.WHITE) not in lab.colours(74, 98, 79, 102)
        with holding(lab, "Right"):
            step(lab)
        # Eight steps' travel at 2 a step, from 62.
        lab.shows(rgb(theme.WHITE), 74, 98, 79, 102)
        lab.do("key", "F3")
        lab.until(lambda: rgb(theme.MASK) not in lab.colours(260, 10, 300, 50))
        lab.do("key", "F3", "F3")
        lab.shows(rgb(theme.MASK), 266, 16, 273, 23)

    def test_the_inspector_follows_a_click_and_a_drag(self, lab):
        lab.reads("B obj_wall hit", "Verdict collision_line hit", "After the step, B is 70 px away, on the right.")
        assert not any("of 4" in row or "distance" in row for row in lab.rows)
        for title in ("Push-out", "Four conditions"):
            lab.click(lab.at_text(title))
        lab.reads("3 of 4: apart", "B.left ≤ A.right 140 ≤ 70 false", "distance 100 0")
        lab.drag(lab.at(60, 100), lab.at(134, 108))
        lab.reads("4 of 4: boxes overlap", "140 ≤ 144 true", "distance 26 -8", "overlap 4 22", "chooses x, adds -4")
        lab.click(lab.at(280, 30), button=3)
        lab.reads("B obj_ball pinned")
        lab.click(lab.at(20, 20), button=3)
        lab.click(lab.at(280, 30))
        lab.reads("A obj_ball", "B obj_wall nearest", f"age {lab.frame['step']}")
        step(lab)
        lab.reads(f"age {lab.frame['step']}")
        for title in ("Push-out", "Four conditions"):
            lab.click(lab.at_text(title))
        lab.until(lambda: not any("A.left" in row or "distance" in row for row in lab.rows))

    def test_stepping_scrubbing_and_branching(self, lab):
        start = lab.frame["step"]
        with holding(lab, "Right"):
            step(lab, times=10)
        lab.finds("obj_player", 80, 100)
        step(lab, "F6", 3)
        lab.reads("x 74", f"step {start + 7} of {start + 10}", "player.gml:3 hit")
        step(lab)
        lab.finds("obj_player", 76, 100)
        lab.scrub_to(start + 2)
        lab.finds("obj_player", 64, 100)
        lab.click(lab.at_text("Play"))
        lab.until(lambda: lab.frame["step"] > start + 11)
        assert lab.frame["instances"]["obj_player"] == [64, 100]
        with holding(lab, "F6"):
            lab.has(step=0)

    def test_slow_motion(self, lab):
        for speed in ("1/2", "1/4", "1/10", "Full"):
            lab.do("key", "F8")
            lab.reads(f"{speed} speed")

    def test_a_saved_trace_verifies_and_holds_no_drag_that_was_undone(self, lab):
        with holding(lab, "Right"):
            step(lab, times=4)
        now = lab.frame["step"]
        lab.drag(lab.at(68, 100), lab.at(68, 150))
        lab.finds("obj_player", 68, 150)
        lab.do("key", "F10")
        lab.finds("obj_player", 68, 100)
        lab.do("key", "F9")
        lab.reads(f"Saved lab-{now}.jsonl.")
        trace = lab.folder / f"lab-{now}.jsonl"
        assert [line["input"] for line in lines_of(trace)[1:] if "keys" in line.get("input", {})] == [
            {"keys": ["vk_right"]}
        ]
        assert lines_of(trace)[-1]["instances"][0]["vars"] == {"x": 68}
        assert main(["verify", str(trace)]) == 0

    def test_zooming_panning_and_dragging_by_half_a_pixel(self, lab):
        lab.click(lab.at(60, 100), button=4, times=20)
        lab.reads("zoom 128")
        before = lab.at(60, 100)
        lab.drag((300, 300), (350, 320), button=2)
        lab.until(lambda: lab.at(60, 100) == (before[0] + 50, before[1] + 20))
        lab.drag((300, 300), (364, 300))
        lab.finds("obj_player", 60.5, 100)
        lab.do("key", "F4")
        lab.until(lambda: not any("zoom" in row for row in lab.rows))

    def test_saving_a_script_a_class_or_the_room_replays_to_the_same_step(self, lab):
        with holding(lab, "Right"):
            step(lab, times=5)
        now = lab.frame["step"]
        with self.edited(lab, "player.gml", "* 2", "* 3"):
            lab.reads(f"replayed to step {now}.", "x 75")
        lab.scrub_to(now)
        with self.edited(lab, "lab.toml", "x = 60", "x = 30"):
            lab.reads(f"replayed to step {now}.", "x 40")
        lab.scrub_to(now)
        lab.click(lab.at(280, 30))
        with self.edited(lab, "ball.py", "+= 1", "+= 10"):
            lab.reads("A obj_ball", f"age {10 * now}")

    @pytest.mark.parametrize(
        ("name", "old", "new", "place"),
        [
            ("player.gml", "x += hv", "x += *", "player.gml:2:"),
            ("ball.py", "+= 1", "+= 1 // (1 - self.age)", "ball.py:8: ZeroDivisionError"),
        ],
    )
    def test_an_error_in_new_code_shows_its_line_over_the_last_good_state(self, lab, name, old, new, place):
        now = lab.frame["step"]
        with self.edited(lab, name, old, new):
            lab.until(lambda: any(place in row for row in lab.rows))
            lab.reads("This is the last good state.", "x 60")
            assert lab.frame["step"] == now
        assert not any(place in row for row in lab.rows)

    def test_an_error_at_run_time_leaves_the_step_before_on_show(self, lab):
        now = lab.frame["step"]
        with holding(lab, "Right"), holding(lab, "q"):
            lab.do("key", "F5")
            lab.reads(f"Step {now + 1} failed.", "'missing' is read before it is set,")
        assert any("player.gml:4:" in row for row in lab.rows)
        assert (lab.frame["step"], lab.frame["instances"]["obj_player"]) == (now, [60, 100])

    def test_the_list_of_keys_can_be_read_in_a_small_window(self, lab):
        size = lab.frame["size"]
        lab.resize(420, 320)
        lab.do("key", "F1")
        lab.reads("One step back (hold to repeat)", "Undo every drag and changed value", "Quit")
        assert all(pixels >= 12 and 0 <= x <= 420 - width for _, x, _, pixels, width in lab.frame["text"])
        lab.do("key", "F1")
        lab.resize(*size)


def test_a_ghost_stops_the_replay_where_the_game_leaves_it(desktop, tmp_path):
    room = write_lab(tmp_path)
    (tmp_path / "keys.json").write_text('{"1": ["vk_right"]}')
    options = ["--input", str(tmp_path / "keys.json"), "--steps", "12", "-o", str(tmp_path / "run.jsonl")]
    assert main(["trace", str(room), *options]) == 0
    edit(tmp_path, "player.gml", "x += hv;", "x += hv; if (x == 70) y -= 50;")
    with remote(desktop, tmp_path, "lab.toml", "--debug", "--input", "run.jsonl") as window:
        window.reads(
            "Step 5 differs from the recording: obj_player is at (70, 50), recorded at (70, 100).", "step 5 of 12"
        )
        window.shows(rgb(theme.WHITE), 58, 108, 82, 112)
        write_lab(tmp_path)
        window.reads("replayed to step 5.")
        window.do("key", "F5")
        window.reads("The recording ends here.", "x 82 → 84")
        assert window.quit() == 0


def test_a_key_opens_the_debugger_on_the_four_conditions_and_stays_out_of_the_recording(desktop, tmp_path):
    with remote(desktop, tmp_path, ROOMS / "four_conditions.toml", "--record", "run.jsonl") as window:
        window.until(lambda: not window.frame["open"] and window.frame["step"] > 2)
        window.do("key", "F5")
        window.reads("2 of 4: apart", "Play")
        start = window.frame["step"]
        # The gaps are 100 across and 12 down, and each box moves 2 a step.
        with holding(window, "Right"), holding(window, "a"):
            step(window, times=25)
        window.reads("3 of 4: apart")
        with holding(window, "Down"):
            step(window, times=6)
        window.reads("4 of 4: edges only touch")
        window.scrub_to(0)
        window.finds("obj_a", 120, 72)
        y, _, right, *_ = window.frame["track"]
        window.click((round(right), round(y)))
        window.has(step=start + 31)
        window.do("key", "F2")
        window.until(lambda: not window.frame["open"] and window.frame["step"] > start + 32)
        assert window.quit() == 0
    inputs = [line.get("input", {}) for line in lines_of(tmp_path / "run.jsonl")]
    assert [each["keys"] for each in inputs if "keys" in each] == [["vk_right", "A"], ["vk_down"], []]
    assert not any("buttons" in each for each in inputs)
    assert main(["verify", str(tmp_path / "run.jsonl")]) == 0


def test_a_run_with_the_overlay_gives_the_same_trace_and_can_be_filmed(desktop, tmp_path):
    options = [str(ROOMS / "platformer.toml"), "--input", "random", "--seed", "3", "--steps", "21"]
    command = [sys.executable, "-m", "gmlike", "run", *options, "--debug", "--record", "seen.jsonl"]
    subprocess.run([*command, "--screenshot", "run.gif"], env=desktop, cwd=tmp_path, check=True, timeout=PATIENCE)
    assert main(["trace", *options, "-o", str(tmp_path / "unseen.jsonl")]) == 0
    assert (tmp_path / "seen.jsonl").read_text() == (tmp_path / "unseen.jsonl").read_text()
    with Image.open(tmp_path / "run.gif") as gif:
        assert (gif.n_frames, gif.info["duration"], gif.info["loop"]) == (1 + 21 // 3, 50, 0)
