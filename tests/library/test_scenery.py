"""Layers, cameras, sprites, tags and curves. The values are the manual's, or arithmetic."""

import base64
import io

import PIL.Image
import pytest

from gmlike import GameError
from gmlike.assets import TileSet
from gmlike.engine.instance import Instance
from gmlike.errors import ArgumentError
from tests.library.scenes import BOX, CURVE, GROUND, SECOND, Scene, constant
from tests.support import run_gml


class Thing(Instance, sprite=BOX):
    def on_destroy(self):
        self.world.console.output("destroyed")


def test_layers_scroll_and_missing_ones_are_harmless():
    scene = Scene()
    scene.layer_hspeed("Things", 1.5)
    scene.layer_x("Nowhere", 3)
    scene.world.step(4)
    assert scene.layer_get_x("things") == 6
    assert scene.layer_get_id("Nowhere") == -1
    assert scene.layer_get_id_at_depth(7) == [-1]
    assert scene.layer_get_name(scene.layer_create(7)).startswith("_layer_")


def test_instances_share_their_layers_depth_and_fate():
    scene = Scene()
    thing = scene.world.create(Thing, 0, 0)
    scene.layer_add_instance("Things", thing)
    scene.layer_depth("Things", -20)
    assert thing.depth == -20
    (element,) = scene.layer_get_all_elements("Things")
    assert scene.layer_get_element_type(element) == constant("layerelementtype_instance")
    assert scene.layer_instance_get_instance(element) is thing
    scene.layer_destroy("Things")
    assert scene.printed == ["destroyed"]
    assert not scene.layer_exists("Things")


def test_elements_animate_at_their_pace():
    scene = Scene()
    sprite, background = scene.layer_sprite_create("Things", 1, 2, BOX), scene.layer_background_create("Things", BOX)
    scene.layer_background_speed(background, 15)
    scene.world.step(6)
    assert scene.layer_sprite_get_index(sprite) == 6 * 30 / 60
    assert scene.layer_background_get_index(background) == 6 * 15 / 60
    scene.layer_background_index(background, 5.5)
    assert scene.layer_background_get_index(background) == 5 % BOX.frames


def test_a_targeted_room_starts_with_its_changes_every_time():
    scene = Scene()
    scene.layer_set_target_room(SECOND)
    element = scene.layer_sprite_create("Other", 5, 6, BOX)
    scene.layer_reset_target_room()
    assert (scene.layer_exists("Other"), scene.layer_get_target_room()) == (False, -1)
    for _ in range(2):
        scene.world.rooms.enter(SECOND)
        assert scene.layer_sprite_get_x(element) == 5
        scene.layer_sprite_x(element, 50)


def test_a_camera_follows_at_its_speed_and_stays_in_the_room():
    scene = Scene()
    camera = scene["view_camera", 0]
    scene.camera_set_view_target(camera, scene.world.create(Thing, 990, 0))
    scene.camera_set_view_speed(camera, 300, 300)
    scene.world.step()
    assert scene.camera_get_view_x(camera) == 300
    scene.world.step(3)
    assert scene.camera_get_view_x(camera) == 1000 - 200
    scene.camera_destroy(camera)
    assert scene.camera_get_view_x(camera) == -1
    with pytest.raises(ArgumentError, match="0 to 7"):
        scene.view_get_camera(8)


def test_matrices_decide_what_a_camera_shows():
    scene = Scene()
    camera = scene["view_camera", 0] = scene.camera_create()
    scene.camera_set_view_mat(camera, scene.matrix_build_lookat(300, 200, -10, 300, 200, 0, 0, 1, 0))
    scene.camera_set_proj_mat(camera, scene.matrix_build_projection_ortho(128, 64, 1, 1000))
    scene.world.step()
    assert scene.world.scenery.views.projection(0).area == (300 - 64, 200 - 32, 128, 64)


def test_windows_turns_a_projection_over_and_a_script_must_be_a_function():
    scene = Scene(target="windows")
    camera = scene.camera_create()
    scene.camera_set_proj_mat(camera, scene.matrix_build_projection_ortho(128, 64, 1, 1000))
    assert scene.camera_get_proj_mat(camera)[5] == -2 / 64
    with pytest.raises(ArgumentError, match="a function"):
        scene.camera_set_begin_script(camera, None)


def test_a_cameras_own_matrix_shows_the_same_area_and_angle():
    scene = Scene()
    camera = scene["view_camera", 0] = scene.camera_create_view(10, 20, 100, 50, 30)
    scene.camera_set_view_mat(camera, scene.camera_get_view_mat(camera))
    scene.world.step()
    area, _, angle = scene.world.scenery.views.projection(0)
    assert (*area, angle) == pytest.approx((10, 20, 100, 50, 30), abs=1e-4)


def test_old_views_and_backgrounds():
    scene = Scene(dialect="1.x")
    scene["view_xview", 0] = 12.5
    assert scene.camera_get_view_x(scene["view_camera", 0]) == 12.5
    scene["background_index", 2], scene["background_hspeed", 2] = GROUND, -2
    scene.world.step(3)
    assert (scene["background_x", 2], scene["background_width", 2], scene["background_index", 1]) == (-6, 64, -1)


def test_old_tiles():
    scene = Scene(dialect="1.x")
    tile = scene.tile_add(GROUND, 0, 0, 16, 16, 32, 48, 1000)
    assert [scene.tile_layer_find(1000, x, 48) for x in (31, 32, 47, 48)] == [-1, tile, tile, -1]
    scene.tile_layer_shift(1000, 8, 0)
    scene.tile_layer_depth(1000, 5)
    assert (scene.tile_get_x(tile), scene.tile_get_depth(tile), scene.tile_get_count()) == (40, 5, 1)
    scene.tile_layer_delete_at(5, 40, 48)
    assert not scene.tile_exists(tile)


def test_old_and_new_instances_follow_a_changed_sprite():
    scene = Scene()
    old = scene.world.create(Thing, 100, 100)
    assert old.bbox_left == 100
    scene.sprite_set_offset(BOX, 4, 0)
    scene.sprite_set_bbox(BOX, 1, 0, 9, 7)
    scene.sprite_set_speed(BOX, 2, constant("spritespeed_framespergameframe"))
    new = scene.world.create(Thing, 100, 100)
    scene.world.step()
    for thing in (old, new):
        assert (thing.bbox_left, thing.bbox_right, thing.image_index) == (97, 106, 2)
    assert Scene().sprite_get_xoffset(BOX) == 0


def test_a_strip_is_cut_into_frames_and_loses_its_background():
    strip, stream = PIL.Image.new("RGB", (12, 5), "blue"), io.BytesIO()
    strip.putpixel((4 + 2, 1), (255, 0, 0))
    strip.save(stream, "PNG")
    scene = Scene()
    sprite = scene.sprite_add("data:image/png;base64," + base64.b64encode(stream.getvalue()).decode(), 3, 1, 0, 0, 0)
    info = scene.sprite_get_info(sprite)
    assert (info.width, info.num_subimages, info.bbox_left, info.bbox_right, info.bbox_top) == (4, 3, 2, 2, 1)
    assert scene.sprite_add("absent.png", 1, 0, 0, 0, 0) == -1
    assert scene.sprite_delete(sprite)
    assert not scene.sprite_exists(sprite)


def test_a_sprites_nine_slice_struct_is_live():
    scene = Scene()
    slices = scene.sprite_get_nineslice(BOX)
    slices.left, slices.enabled = 3, True
    assert scene.asset_get_index("spr_box").nine_slice.left == 3


def test_assets_and_tags():
    scene = Scene()
    assert scene.asset_get_type("spr_box") == constant("asset_sprite")
    assert scene.asset_get_index("nothing") == -1
    assert scene.asset_add_tags("second", ["small", "dark"])
    assert scene.tag_get_assets("small") == ["spr_box", "second"]
    assert not scene.asset_has_tags(BOX, ["small", "dark"])
    assert scene.asset_remove_tags(0, "small", constant("asset_sprite"))
    assert scene.asset_get_tags(BOX) == ["solid"]
    assert run_gml('function f() { return 7; } show_debug_message(asset_get_index("f")());') == ["7"]


def test_animcurve_get_takes_a_curve_that_the_game_made():
    scene = Scene()
    made = scene.animcurve_create()
    assert scene.animcurve_get(made) is made
    scene.animcurve_destroy(made)
    assert (scene.animcurve_get(made), scene.animcurve_exists(made)) == (-1, False)
    with pytest.raises(GameError, match="a curve that animcurve_create made"):
        scene.animcurve_destroy(scene.animcurve_get(CURVE))


def test_curves():
    scene = Scene()
    ramp, ease = scene.animcurve_get_channel(CURVE, "ramp"), scene.animcurve_get_channel(CURVE, 1)
    assert [scene.animcurve_channel_evaluate(ramp, x) for x in (-1, 0.25, 0.75, 2)] == [0, 5, 7, 4]
    assert scene.animcurve_channel_evaluate(ease, 0.25) == pytest.approx(3 / 16 - 2 / 64)
    ramp.type = constant("animcurvetype_catmullrom")
    assert [scene.animcurve_channel_evaluate(ramp, x) for x in (0, 0.5, 1)] == pytest.approx([0, 10, 4])
    ramp.points[1].value = 2
    assert scene.animcurve_channel_evaluate(ramp, 0.3) == pytest.approx(1.2)


def test_a_tile_keeps_the_tile_set_that_it_was_given():
    scene, tileset = Scene(), TileSet(name="ts", index=0, tile_width=8, tile_height=8, sprite=BOX)
    scene.world.catalog.put(tileset)
    tile = scene.layer_tile_create("Things", 0, 0, tileset, 0, 0, 8, 8)
    assert scene.layer_tile_get_sprite(tile) is tileset
    scene.layer_tile_change(tile, BOX)
    assert scene.layer_tile_get_sprite(tile) is BOX


def test_a_tile_element_exists_with_or_without_its_layer():
    scene = Scene()
    layer, other = scene.layer_create(1), scene.layer_create(2)
    tile = scene.layer_tile_create(layer, 0, 0, BOX, 0, 0, 4, 4)
    asked = [(tile,), (layer, tile), (other, tile), (-1,)]
    assert [scene.layer_tile_exists(*arguments) for arguments in asked] == [True, True, False, False]
