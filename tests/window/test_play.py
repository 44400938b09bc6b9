"""`gmlike run` in a real window, with real keys and a real pointer."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import Image, ImageGrab

PATIENCE = 60
PLAYER, WALL, BACKDROP, BAR = (230, 160, 0), (0, 110, 180), (34, 40, 48), (0, 0, 0)
ROOM = """
about = "Arrow keys move."
room = { width = 300, height = 100 }
sprites.spr_player = { width = 20, height = 20, colour = "#e6a000" }
sprites.spr_wall = { width = 20, height = 20, colour = "#006eb4" }
objects.obj_wall = { sprite = "spr_wall" }
objects.obj_player = { sprite = "spr_player", python = "player.py:Player" }
instances = [{ object = "obj_player", x = 20, y = 40 }, { object = "obj_wall", x = 100, y = 40 }]
"""
# Writes what the game sees to a file at each step, for the tests to wait on.
CLASS = """
import json
from pathlib import Path
from gmlike import GameError, Instance

class Player(Instance):
    def on_step(self):
        keyboard, mouse = self.world.keyboard, self.world.mouse
        if 39 in keyboard.down:
            self.x = min(self.x + 4, 80)
        if ord("Q") in keyboard.down:
            raise GameError("the player gave up")
        self.wheel = getattr(self, "wheel", 0) + mouse.wheel
        seen = dict(x=self.x, keys=sorted(keyboard.held), text=keyboard.text, wheel=self.wheel)
        seen.update(mouse=[mouse.x, mouse.y], buttons=sorted(mouse.held))
        with Path("seen.jsonl").open("a") as log:
            print(json.dumps(seen), file=log)
"""


class Game:
    def __init__(self, process, folder, desktop):
        self.process, self.folder, self.desktop = process, folder, desktop

    def wait_for(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.02)
        return result

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.desktop, capture_output=True, text=True, timeout=PATIENCE).stdout

    def take_over(self):
        self.sees(x=20)
        found = self.wait_for(lambda: self.xdotool("search", "--onlyvisible", "--name", "^room$"), "the window")
        self.window = found.strip()
        self.xdotool("windowmove", "--sync", self.window, 0, 0, "windowfocus", "--sync", self.window)
        # Keys that are sent before the first frame is up can be lost.
        self.shows({(90, 150): PLAYER, (270, 150): BACKDROP, (330, 150): WALL})

    def sees(self, **expected):
        def seen():
            log = self.folder / "seen.jsonl"
            lines = log.read_text().split("\n")[:-1] if log.exists() else []
            return lines and expected.items() <= json.loads(lines[-1]).items()

        self.wait_for(seen, expected)

    def shows(self, pixels):
        def shown():
            screen = ImageGrab.grab(xdisplay=self.desktop["DISPLAY"])
            return all(screen.getpixel(point) == colour for point, colour in pixels.items())

        self.wait_for(shown, pixels)

    def end(self):
        errors = self.process.communicate(timeout=PATIENCE)[1]
        return self.process.returncode, errors


@pytest.fixture
def play(desktop, tmp_path):
    (tmp_path / "room.toml").write_text(ROOM)
    (tmp_path / "player.py").write_text(CLASS)

    @contextmanager
    def start(*words, desktop=desktop):
        command = [sys.executable, "-m", "gmlike", "run", *words]
        with subprocess.Popen(command, env=desktop, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
            try:
                yield Game(process, tmp_path, desktop)
            finally:
                process.kill()

    return start


def read_trace(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_keys_move_the_player_escape_quits_and_the_recording_replays(play, tmp_path):
    with play("room.toml", "--screenshot", "end.png", "--record", "run.jsonl") as game:
        game.take_over()
        game.xdotool("keydown", "Right")
        game.sees(x=80, keys=[39])
        game.xdotool("keyup", "Right")
        game.sees(keys=[])
        game.xdotool("key", "Escape")
        assert game.end() == (0, "")
    image = Image.open(tmp_path / "end.png")
    assert [image.getpixel((x, 150)) for x in (90, 270, 330)] == [BACKDROP, PLAYER, WALL]
    recorded = read_trace(tmp_path / "run.jsonl")
    assert recorded[-1].pop("end") == "closed"
    command = [sys.executable, "-m", "gmlike", "trace", "room.toml", "--input", "run.jsonl", "-o", "again.jsonl"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=PATIENCE)
    replayed = read_trace(tmp_path / "again.jsonl")
    assert replayed[-1].pop("end") == "steps"
    assert replayed == recorded


def test_resizing_the_mouse_typing_and_losing_the_focus(play):
    with play("room.toml") as game:
        game.take_over()
        # Twice the room's size fits, in the middle of 640 pixels and of the 472 above the help.
        game.xdotool("windowsize", "--sync", game.window, 640, 500)
        game.shows({(19, 236): BAR, (20, 236): BACKDROP, (320, 100): BAR, (80, 236): PLAYER, (240, 236): WALL})
        # The last real pixel of the game's pixel.
        game.xdotool("mousemove", 20 + 2 * 50 + 1, 136 + 2 * 30 + 1, "mousedown", 3, "click", 4)
        game.sees(mouse=[50, 30], buttons=[2], wheel=1)
        game.xdotool("mouseup", 3, "type", "Hi!x")
        game.sees(text="Hi!x")
        game.xdotool("key", "BackSpace")
        game.sees(text="Hi!", keys=[], buttons=[])
        try:
            game.xdotool("keydown", "a")
            game.sees(keys=[65])
            game.xdotool("mousemove", 990, 690, "windowunmap", game.window)
            game.sees(keys=[])
        finally:
            game.xdotool("keyup", "a")
        game.xdotool("windowmap", "--sync", game.window, "windowfocus", "--sync", game.window)
        try:
            game.xdotool("keydown", "a")
            game.sees(keys=[65])
        finally:
            game.xdotool("keyup", "a")


def test_a_game_error_closes_the_window_with_its_report(play, tmp_path):
    with play("room.toml", "--record", "run.jsonl") as game:
        game.take_over()
        game.xdotool("key", "q")
        status, errors = game.end()
    assert status == 1
    assert "the player gave up" in errors
    assert "Traceback" not in errors
    assert read_trace(tmp_path / "run.jsonl")[-1]["end"] == "error"


def test_the_demo_opens_from_any_folder_and_can_be_pictured_before_its_first_step(play, tmp_path):
    with play("--steps", "0", "--screenshot", "shots/demo.png", "--record", "demo.jsonl") as game:
        assert game.end() == (0, "")
    last = read_trace(tmp_path / "demo.jsonl")[-1]
    assert (last["step"], last["end"]) == (0, "steps")
    image = Image.open(tmp_path / "shots/demo.png")
    areas = {colour: count for count, colour in image.getcolors(1 << 20)}
    assert areas[BACKDROP] > image.width * image.height / 3
    assert sorted(areas.values())[-4] > 500


def test_on_a_scaled_display_the_pointer_moves_and_drags_over_the_same_pixels(play, dense_desktop):
    with play("room.toml", desktop=dense_desktop) as game:
        game.take_over()
        game.xdotool("mousemove", 3 * 50 + 1, 3 * 30 + 1, "mousedown", 1)
        game.sees(mouse=[50, 30], buttons=[1])
        game.xdotool("mousemove", 3 * 70 + 1, 3 * 80 + 1)
        game.sees(mouse=[70, 80], buttons=[1])


def test_arcades_headless_mode_takes_a_picture_with_no_x_server(play, desktop, tmp_path):
    headless = {name: value for name, value in desktop.items() if name != "DISPLAY"} | {"ARCADE_HEADLESS": "1"}
    with play("room.toml", "--steps", "5", "--screenshot", "end.png", desktop=headless) as game:
        assert game.end() == (0, "")
    assert len((tmp_path / "seen.jsonl").read_text().splitlines()) == 5
    image = Image.open(tmp_path / "end.png")
    scale = image.width // 300
    assert [image.getpixel((x * scale, 50 * scale)) for x in (30, 90, 110)] == [PLAYER, BACKDROP, WALL]
    with play("room.toml", "--screenshot", "end.png", desktop=headless) as game:
        status, errors = game.end()
    assert status == 2 and "give --steps" in errors
