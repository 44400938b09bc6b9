"""The way from the window to the room and the GUI layer, and when a change to a view takes effect."""

import pytest

from gmlike import builtins as gml
from gmlike.assets import Game, Room, View
from gmlike.loading import start
from gmlike.profile import Profile
from gmlike.window.compositor import Compositor
from tests.gml.games import play, write_game

MAGNIFIED = View(visible=True, width=240, height=176, port_width=960, port_height=704)


def room(width, height, *views):
    return {"width": width, "height": height, "views": views, "views_enabled": bool(views)}


def pointing(at, *rooms, **profile):
    """A game that has reached its last room, with the pointer at a point of the window."""
    made = tuple(Room(name=f"room{index}", index=index, **each) for index, each in enumerate(rooms))
    world = start(Game(profile=Profile(**profile), rooms=made))
    world.mouse.move(*at)
    gml.room_goto(world, len(rooms) - 1)
    world.step(3)
    return world


def mouse(world):
    return gml.mouse_x(world), gml.mouse_y(world)


@pytest.mark.parametrize(
    ("target", "at", "seen"),
    [("html5", (302, 263), (75, 65)), ("html5", (-2, 4), (-1, 1)), ("windows", (302, 263), (75.5, 65.75))],
)
def test_html5_rounds_the_mouse_down(target, at, seen):
    world = pointing(at, room(240, 176, MAGNIFIED), target=target)
    assert mouse(world) == world.scenery.window_to_room(*at) == seen
    assert (gml.device_mouse_x(world, 0), gml.device_mouse_y(world, 0)) == seen
    assert (gml.window_views_mouse_get_x(world), gml.window_views_mouse_get_y(world)) == seen


def test_rounding_errors_never_cost_a_pixel():
    world = pointing((0, 0), room(1920, 1080), room(1366, 768))
    gml.window_set_size(world, 640, 360)
    assert [world.scenery.window_to_room(x, 0)[0] for x in range(640)] == list(range(0, 1920, 3))


@pytest.mark.parametrize(
    ("profile", "size", "seen"),
    [
        ({}, (200, 100), (100, 60)),
        ({}, (800, 800), (100, 60)),
        ({"dialect": "2.2"}, (200, 100), (50, 30)),
        ({"target": "windows"}, (800, 800), (200, 240)),
    ],
)
def test_a_room_without_views_is_stretched_except_on_html5_from_2_3(profile, size, seen):
    assert mouse(pointing((100, 60), room(400, 200), room(*size), **profile)) == seen


@pytest.mark.parametrize(("size", "port"), [((200, 100), (0, 100, 400, 200)), ((900, 700), (0, 100, 800, 400))])
def test_the_window_draws_an_unstretched_room_where_the_mouse_finds_it(size, port):
    world = pointing((0, 0), room(400, 200), room(*size))
    compositor = Compositor(world)
    compositor.shows_help = False
    compositor.compose(800, 600)
    assert compositor.painter.painted.batches[-1].placement.clip == port
    drawn_there = compositor.view.from_window(300, 220)
    assert drawn_there == world.scenery.window_to_room(*compositor.to_game_window(300, 220)) == (150, 60)


@pytest.mark.parametrize(("profile", "x"), [({}, 20), ({"dialect": "2.2"}, 55), ({"target": "windows"}, 55)])
def test_a_margin_before_the_ports_does_not_count_towards_their_scale_on_html5(profile, x):
    # The window is 300 wide. The port lies from 100 to 300, or from 150 to 450.
    view = View(visible=True, width=100, height=100, port_x=100, port_width=200, port_height=100)
    assert mouse(pointing((210, 0), room(500, 500, view), **profile)) == (x, 0)


@pytest.mark.parametrize(("target", "device_x"), [("html5", 75), ("windows", 85)])
def test_device_mouse_x_lags_behind_the_camera_on_html5(target, device_x):
    world = pointing((300, 0), room(999, 999, MAGNIFIED), target=target)
    gml.camera_set_view_pos(world, gml.view_get_camera(world, 0), 10, 0)
    assert (gml.mouse_x(world), gml.device_mouse_x(world, 0)) == (85, device_x)
    world.step()
    assert gml.device_mouse_x(world, 0) == 85


def test_the_mouse_follows_the_window_and_the_default_camera():
    world = pointing((100, 60), room(400, 200))
    gml.window_set_size(world, 800, 400)
    world.step(2)
    assert mouse(world) == (50, 30)
    for camera in (gml.camera_create_view(world, 0, 0, 400, 200), gml.camera_get_default(world)):
        gml.camera_set_default(world, camera)
        gml.camera_set_view_pos(world, camera, x := 7 * int(camera), 0)
        world.step()
        assert mouse(world) == (50 + x, 30)


def test_a_room_without_views_starts_with_the_mouse_of_the_room_before():
    world = pointing((300, 200), room(960, 704), room(240, 176, MAGNIFIED))
    gml.room_goto(world, 0)
    world.step()
    assert (world.rooms.current.index, mouse(world)) == (0, (75, 50))
    world.step()
    assert mouse(world) == (300, 200)


@pytest.mark.parametrize(("target", "at_once"), [("html5", 75), ("windows", 800)])
def test_a_new_camera_reaches_the_mouse_at_the_next_draw_on_html5(target, at_once):
    world = pointing((300, 0), room(999, 999, MAGNIFIED), target=target)
    gml.view_set_camera(world, 0, camera := gml.camera_create_view(world, 500, 0, 960, 704))
    assert (gml.view_get_camera(world, 0), gml.mouse_x(world)) == (camera, at_once)
    world.step()
    assert gml.mouse_x(world) == 800


@pytest.mark.parametrize(("target", "events"), [("html5", 2), ("windows", 3)])
def test_a_view_that_is_made_visible_has_events_after_the_next_draw_on_html5(tmp_path, target, events):
    show = "view_enabled = true; view_visible[0] = true; view_camera[0] = camera_create_view(0, 0, 100, 80);"
    objects = {"obj_far": {"room_start": show, "outside_view_0": "show_debug_message(1);"}}
    assert len(play(write_game(tmp_path, objects, [("obj_far", 200, 200)]), steps=3, target=target)) == events


@pytest.mark.parametrize(
    ("target", "sized", "maximised"), [("html5", (0, 15), (-3, 63)), ("windows", (-0.875, 15.75), (-6.75, 31.5))]
)
def test_the_mouse_on_the_gui_layer(target, sized, maximised):
    world = pointing((-3.5, 63), room(400, 200), target=target)
    gml.display_set_gui_size(world, 100, 50)
    assert (gml.device_mouse_x_to_gui(world, 0), gml.device_mouse_y_to_gui(world, 0)) == sized
    gml.display_set_gui_maximise(world, 2, 2, 10, 0)
    assert (gml.device_mouse_x_to_gui(world, 0), gml.device_mouse_y_to_gui(world, 0)) == maximised
