"""The edge cases on the manual's pages for layers, views and sprites, and `room_get_info`."""

import math
from dataclasses import replace

import pytest

from gmlike import Instance, Sprite
from gmlike.assets import TileLayer
from gmlike.errors import ArgumentError, FatalError
from tests.library.scenes import BOX, FIRST, SECOND, Scene, constant


@pytest.mark.parametrize(("index", "frame"), [(3, 3), (6, 2), (-1, 3)])
def test_a_layer_sprites_frame_goes_round(index, frame):
    scene = Scene()
    scene.layer_sprite_index(element := scene.layer_sprite_create("Things", 0, 0, BOX), index)
    assert scene.layer_sprite_get_index(element) == frame


@pytest.mark.parametrize(("target", "angle", "no_element"), [("windows", 10, 0), ("html5", 370, -1)])
def test_windows_follows_the_manual_where_the_html5_runner_does_not(target, angle, no_element):
    scene = Scene(target=target)
    scene.layer_sprite_angle(element := scene.layer_sprite_create("Things", 0, 0, BOX), 370)
    assert (scene.layer_sprite_get_angle(element), scene.layer_get_element_type(999)) == (angle, no_element)


def test_a_layer_sprite_lingers_on_a_stretched_frame():
    scene = Scene()
    sprite = scene.world.catalog.put(Sprite(8, 8, frames=2, frame_lengths=(4, 1)))
    element, shown = scene.layer_sprite_create("Things", 0, 0, sprite), []
    for _ in range(5):
        scene.world.step()
        shown.append(scene.layer_sprite_get_index(element))
    assert shown == [0.25, 0.5, 0.75, 1, 0]


def test_a_mask_cannot_be_made_a_rotated_rectangle():
    with pytest.raises(ArgumentError):
        Scene().sprite_collision_mask(BOX, False, 1, 0, 0, 0, 0, 5, 0)


def test_an_endless_port_covers_the_window():
    scenery = Scene().world.scenery
    scenery.views.slots[0].port_width = math.inf
    assert scenery.window_to_room(100, 100) == (50, 50)


def test_a_background_can_be_made_of_one_colour():
    scene = Scene(dialect="1.x")
    assert scene.background_get_height(scene.background_create_color(3, 2, constant("c_red"))) == 2


def test_room_get_info_gives_what_a_room_starts_with():
    class Crate(Instance):
        pass

    scene = Scene(target="windows")
    floor = TileLayer(name="Floor", depth=-5, tileset=None, columns=2, rows=1, cells=(3, 4))
    scene.world.catalog.put(replace(SECOND, layers=(*SECOND.layers, floor)))
    assert scene.room_get_info(SECOND).instances == 0
    number = scene.room_instance_add(SECOND, 7, 8, Crate)
    info = scene.room_get_info(SECOND)
    (crate,), (tiles,) = info.instances, info.layers[0].elements
    assert (info.width, info.persistent, [layer.name for layer in info.layers]) == (100, False, ["Floor", "Other"])
    assert (crate.id, crate.object_index, crate.y, crate.xscale, crate.creation_code) == (number, "Crate", 8, 1, -1)
    assert (tiles.type, tiles.width, tiles.tiles) == (constant("layerelementtype_tilemap"), 2, [3, 4])
    first = scene.room_get_info(FIRST, True, False, False)
    assert (len(first.views), first.views[0].wport, hasattr(first, "layers")) == (8, 400, False)
    with pytest.raises(FatalError, match="room_get_info"):
        scene.room_get_info(FIRST, True, True, True, True, True, True)
