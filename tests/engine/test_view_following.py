"""Cameras that follow an instance, and the way from the window to the room."""

import pytest

from gmlike.assets import Game, ObjectAsset, Placement, Room, View
from gmlike.loading import start


def room_with(*views, at=(0, 0)):
    room = Room(
        name="room", index=0, width=1000, height=500, views=views, views_enabled=bool(views),
        instances=(Placement(object="hero", x=at[0], y=at[1]),),
    )  # fmt: skip
    return start(Game(objects=(ObjectAsset(name="hero", index=0),), rooms=(room,)))


@pytest.mark.parametrize(
    ("at", "settings", "corner"),
    [
        ((400, 250), {}, (300, 200)),
        ((480.9, 210), {}, (480 + 32 - 200, 210 - 32)),
        ((990, 5), {}, (800, 0)),
        ((990, 5), {"hspeed": 4, "vspeed": 0}, (304, 200)),
        ((420, 260), {"hborder": 100, "vborder": 999}, (320, 210)),
    ],
)
def test_a_camera_keeps_its_target_inside_the_border_and_itself_inside_the_room(at, settings, corner):
    world = room_with(View(visible=True, x=300, y=200, width=200, height=100, follows="hero", **settings), at=at)
    world.step()
    assert world.scenery.view_box(0) == (*corner, corner[0] + 200, corner[1] + 100)
    assert world.scenery.view_box(1) is None


def test_a_point_of_the_window_is_seen_through_the_topmost_view_under_it():
    main = View(visible=True, x=300, y=200, width=200, height=100, port_width=400, port_height=200)
    inset = View(visible=True, width=1000, height=500, port_x=300, port_width=100, port_height=50)
    scenery = room_with(main, inset).scenery
    assert scenery.window_to_room(100, 100) == (350, 250)
    assert scenery.window_to_room(310, 10) == (100, 100)
    assert scenery.window_to_room(-20, 0) == (290, 200)
    scenery.views.camera(0).angle = 90
    assert scenery.window_to_room(201, 59) == (420, 250)


def test_without_views_the_window_is_the_room():
    assert room_with().scenery.window_to_room(123, 45) == (123, 45)
