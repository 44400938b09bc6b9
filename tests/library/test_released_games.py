"""Habits that released games rely on, and layer scripts."""

from gmlike.engine.instance import Instance
from tests.library.scenes import BEEP, SECOND, Scene
from tests.support import run_gml


def test_a_constructor_may_inherit_from_a_plain_function():
    assert run_gml("function p(a) { v = a; } function c(a) : p(a) constructor {} show_debug_message(new c(4).v)") == [
        "4"
    ]


def test_studio_1_reads_0_outside_a_grid():
    assert run_gml("show_debug_message(1 - ds_grid_get(ds_grid_create(2, 2), -1, 0));", dialect="1.x") == ["1"]


def test_studio_1_goes_on_after_an_error_that_need_not_abort():
    assert run_gml('show_error("odd", false); show_debug_message("on");', dialect="1.x") == ["odd", "on"]


def test_layer_scripts_run_around_the_layers_instances_in_each_draw_event():
    scene = Scene()

    class Drawer(Instance):
        def on_draw(self):
            scene.printed.append("draw")

    def begin(self):
        scene.printed.append(scene["event_number"])

    def end(self):
        scene.printed.append("end")

    scene.layer_add_instance("Things", scene.world.create(Drawer, 0, 0))
    scene.layer_script_begin("Things", scene.world.functions.of(begin))
    scene.layer_script_end("Things", scene.world.functions.of(end))
    scene.world.step()
    # Draw Begin, Draw and Draw End, and then the same three for the GUI.
    assert scene.printed == [72, "end", 0, "draw", "end", 73, "end", 74, "end", 64, "end", 75, "end"]


def test_a_tile_map_can_be_made_in_a_targeted_room():
    scene = Scene()
    scene.layer_set_target_room(SECOND)
    tiles = scene.layer_tilemap_create("Other", 0, 0, -1, 2, 3)
    scene.layer_reset_target_room()
    scene.world.rooms.enter(SECOND)
    assert scene.tilemap_get_height(tiles) == 3


def test_no_instance_is_made_while_another_room_is_targeted():
    class Spark(Instance):
        pass

    scene = Scene()
    maker = scene.world.create(Spark, 0, 0)
    scene.layer_set_target_room(SECOND)
    assert maker.instance_create_depth(0, 0, 0, Spark) == maker.instance_create_layer(0, 0, "Things", Spark) == -1
    scene.layer_reset_target_room()
    made = maker.instance_create_layer(0, 0, "Things", Spark)
    assert list(scene.world.instances(Spark)) == [maker, made]


def test_the_end_of_a_sound_is_an_event():
    scene = Scene()

    class Listener(Instance):
        def on_audio_playback_ended(self):
            scene.printed.append((self.world.clock.step, scene.ds_map_find_value(scene["async_load"], "was_stopped")))

    scene.world.create(Listener, 0, 0)
    scene.audio_play_sound(BEEP, 0, False)
    scene.world.step(40)
    assert scene.printed == [(30, False)]
