"""The virtual window, screen and GUI layer. The room is 640 x 480 and the screen 1920 x 1080."""

import pytest

from gmlike import Instance, World
from gmlike.engine.host.display import Display
from gmlike.library.display import pointer, screen, window
from tests.support import run_gml

WINDOW = "window_get_width(), window_get_height()"
GUI = "display_get_gui_width(), display_get_gui_height()"
CORNER = "window_get_x(), window_get_y()"


@pytest.mark.parametrize(
    ("before", "asked", "answer"),
    [
        ("", f"{WINDOW}, {GUI}, {CORNER}", [640, 480, 640, 480, 640, 300]),
        ("window_set_size(800, 600); window_center();", f"{WINDOW}, {CORNER}", [800, 600, 560, 240]),
        ("window_set_size(0, NaN);", WINDOW, [640, 480]),
        ("window_set_rectangle(1, 2, 30, 40);", f"{CORNER}, {WINDOW}", [1, 2, 30, 40]),
        ("display_set_gui_size(320, 200); window_set_size(800, 600);", GUI, [320, 200]),
        ("display_set_gui_size(320, 200); display_set_gui_size(-1, -1);", GUI, [640, 480]),
        ("display_set_gui_maximise(0.5, 2);", GUI, [1280, 240]),
        ("display_set_gui_maximise(2, 2); display_set_gui_maximise(-1, -1);", GUI, [640, 480]),
        ("window_set_cursor(cr_none); window_set_color(9);", "window_get_cursor(), window_get_colour()", [-1, 9]),
        ("r = window_get_visible_rects(-5, 10, 50, 2000);", "r[0], r[1], r[2], r[3], r[6]", [0, 10, 50, 1080, 1920]),
    ],
)  # fmt: skip
def test_answers(before, asked, answer):
    source = f"{before} var a = [{asked}]; for (var i = 0; i < array_length(a); i++) show_debug_message(a[i]);"
    assert run_gml(source) == [str(number) for number in answer]


@pytest.mark.parametrize(("target", "size"), [("html5", (1280, 960)), ("windows", (640, 480))])
def test_the_gui_follows_the_window_only_on_html5(target, size):
    world = World(target=target)
    window.window_set_size(world, 1280, 960)
    assert world.part(Display).gui_size == size


@pytest.mark.parametrize(("target", "full"), [("html5", "640 480 640 300 0 1"), ("windows", "1920 1080 0 0 1 0")])
def test_only_windows_goes_full_screen_or_loses_its_border(target, full):
    asked = f"{WINDOW}, {CORNER}, window_get_fullscreen(), window_get_showborder()"
    show = f'show_debug_message(string_join(" ", {asked}));'
    source = " ".join(f"window_set_fullscreen({on}); window_set_showborder(!{on}); {show}" for on in (1, 0))
    assert run_gml(source, target=target) == [full, "640 480 640 300 0 1"]


def test_a_wider_window_keeps_the_pictures_shape():
    world = World(100, 100)
    window.window_set_size(world, 400, 200)
    screen.display_set_gui_size(world, 50, 50)
    assert world.scenery.window_to_room(120, 40) == (10, 20)
    assert world.part(Display).window_to_gui(120, 40) == (5, 10)


def test_the_pointers_place_and_movement():
    seen = []

    class Watcher(Instance):
        def on_step(self):
            asked = pointer.window_mouse_get_x, pointer.display_mouse_get_x, pointer.window_mouse_get_delta_x
            seen.append([ask(self.world) for ask in asked])

    world = World()
    world.create(Watcher, 0, 0)
    for x in (0, 7, 7):
        world.mouse.move(x, 0)
        world.step()
    assert seen == [[0, 640, 0], [7, 647, 7], [7, 647, 0]]
