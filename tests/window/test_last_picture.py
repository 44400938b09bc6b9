"""A step that draws nothing leaves the last drawn picture on show."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from tests.window.remote import remote

YELLOW, RED, BLUE = (255, 255, 0), (255, 0, 0), (0, 0, 255)
# Step 5 moves and tints an instance that has no Draw event, and only then leaves.
ROOM = """
room = {{ width = 160, height = 120 }}
sprites.s = {{ width = 20, height = 20, colour = "#ffffff" }}
instances = [{{ object = "box", x = 0, y = 0 }}, {{ object = "artist", x = 0, y = 0 }}]
[objects.box]
sprite = "s"
events.step = "x += 20; image_blend = x < 100 ? c_red : c_blue; if (x == 100) {{ {leave} }}"
[objects.artist]
{drawing}
"""
BAR = 'events.{} = "{} draw_set_colour(c_yellow); draw_rectangle(0, 50, box.x, 70, false);"'
COPIED = "application_surface_draw_enable(false); draw_surface(application_surface, 0, 0);"
CASES = {
    "restart": ("room_restart();", BAR.format("draw", "")),
    "no draw code": ("room_restart();", ""),
    "end": ("game_end();", BAR.format("draw_gui", "")),
    "drawing off": ("draw_enable_drawevent(false);", BAR.format("draw", "")),
    "application surface": ("room_restart();", BAR.format("draw_gui", COPIED)),
    "resized": ("surface_resize(application_surface, 80, 120); game_restart();", BAR.format("draw", "")),
}
# Shows each room in a WorldView, with steps 1 to 5 played between two frames, and then one more.
PROGRAM = """
import json, sys, arcade, gmlike
from gmlike.window import WorldView

window, seen = arcade.Window(320, 240), {}
for room in sys.argv[1:]:
    view = WorldView(gmlike.load(room))
    for steps in (5, 1):
        for _ in range(steps):
            view.on_update(1.01 / 60)
        view.on_draw()
        image, points = arcade.get_image(), [(10, 10), (90, 10), (110, 10), (75, 60), (85, 60)]
        seen.setdefault(room, []).append([image.getpixel((2 * x, 2 * y))[:3] for x, y in points])
print(json.dumps(seen))
"""
DARK = (34, 40, 48)


def write(folder, name):
    leave, drawing = CASES[name]
    (folder / f"{name}.toml").write_text(ROOM.format(leave=leave, drawing=drawing))
    return f"{name}.toml"


@pytest.fixture(scope="module")
def seen(desktop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rooms")
    command = [sys.executable, "-c", PROGRAM, *(write(folder, name) for name in CASES)]
    return json.loads(subprocess.check_output(command, env=desktop, cwd=folder, timeout=60))


@pytest.mark.parametrize("name", CASES)
def test_a_view_shows_step_4_though_it_was_dropped(seen, name):
    at_5, at_6 = ([tuple(colour) for colour in colours] for colours in seen[f"{name}.toml"])
    empty = (0, 0, 0) if name == "application surface" else DARK
    assert at_5 == [empty, RED, empty, YELLOW if CASES[name][1] else empty, empty]
    assert (at_6 == at_5) == (name in ("end", "drawing off"))


def test_with_no_display_a_screenshot_on_a_restart_is_that_of_the_step_before(desktop, tmp_path):
    headless = {name: value for name, value in desktop.items() if name != "DISPLAY"} | {"ARCADE_HEADLESS": "1"}
    room = write(tmp_path, "restart")
    # Too many instances for a dropped frame to be kept in a run with no end.
    with (tmp_path / room).open("a") as file:
        file.write('events.create = "repeat (600) instance_create_depth(0, 0, 0, dust);"\n[objects.dust]')
    for steps, name in ((4, "4.png"), (5, "5.png")):
        command = [sys.executable, "-m", "gmlike", "run", room, "--steps", str(steps), "--screenshot", name]
        subprocess.run(command, env=headless, cwd=tmp_path, check=True, timeout=60)
    before, after = (Image.open(tmp_path / name) for name in ("4.png", "5.png"))
    assert before.tobytes() == after.tobytes()
    assert {YELLOW, RED} <= {colour for _, colour in after.getcolors(2**16)}


def test_a_resized_window_draws_it_again(desktop, tmp_path):
    with remote(desktop, tmp_path, write(tmp_path, "drawing off")) as window:
        window.shows(RED, 85, 5, 95, 15)
        window.resize(340, 280)
        window.shows(RED, 85, 5, 95, 15)
        assert window.frame["step"] > 4 and window.colours(5, 55, 75, 65) == {YELLOW}
        assert BLUE not in window.colours(0, 0, 160, 120)


def test_a_gif_holds_it_in_the_step_of_the_change(desktop, tmp_path):
    room = tmp_path / write(tmp_path, "restart")
    # At this speed every step is a frame.
    room.write_text(room.read_text().replace("height = 120", "height = 120, speed = 20"))
    command = [sys.executable, "-m", "gmlike", "run", room, "--steps", "5", "--screenshot", "a.gif"]
    subprocess.run(command, env=desktop, cwd=tmp_path, check=True, timeout=60)
    with Image.open(tmp_path / "a.gif") as gif:
        gif.seek(gif.n_frames - 1)
        scale, last = gif.width // 160, gif.convert("RGB")
    assert [last.getpixel((x * scale, y * scale)) for x, y in ((90, 10), (75, 60))] == [RED, YELLOW]
