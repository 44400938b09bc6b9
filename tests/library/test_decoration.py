"""Skipped decoration keeps what a game can know, and stops where play would depend on the rest."""

import struct

import pytest

from gmlike import Instance
from gmlike.engine.host.files import Files
from gmlike.errors import GameError
from gmlike.library.accessors import struct_of
from tests.library.scenes import BOX, Scene, constant
from tests.support import run_gml


class Thing(Instance):
    pass


def capture(scene):
    return scene.sprite_create_from_surface(scene["application_surface"], 0, 0, 30, 20, False, False, 3, 4)


def test_a_sprite_from_a_surface_has_its_size_origin_and_frames():
    scene = Scene()
    sprite = capture(scene)
    scene.sprite_add_from_surface(sprite, scene["application_surface"], 0, 0, 30, 20, False, False)
    sides = "width", "height", "xoffset", "yoffset", "number"
    assert [getattr(scene, f"sprite_get_{side}")(sprite) for side in sides] == [30, 20, 3, 4, 2]


def test_a_whole_rectangle_needs_no_pixels():
    scene = Scene()
    scene.sprite_collision_mask(sprite := capture(scene), False, 1, 0, 0, 0, 0, constant("bboxkind_rectangular"), 0)
    assert scene.world.create(Thing, 10, 0, sprite_index=sprite).bbox_right == 10 - 3 + 30


@pytest.mark.parametrize(("target", "is_written"), [("windows", True), ("html5", False)])
def test_only_windows_writes_a_screenshot(target, is_written):
    scene = Scene(target=target)
    scene.surface_save(scene.surface_create(4, 4), "shot.png")
    assert scene.file_exists("shot.png") == is_written


def test_an_audio_effect_keeps_its_parameters_in_range():
    scene = Scene()
    crusher = scene.audio_effect_create(0, struct_of(scene.world, factor=7.9, mix=2))
    crusher.resolution = 99.0
    assert (crusher.type, crusher.bypass, crusher.factor, crusher.mix, crusher.resolution) == (0, False, 7, 1, 16)
    with pytest.raises(GameError, match="read-only"):
        crusher.type = 1.0


def test_settings_are_kept():
    source = """
        gesture_drag_time(1); gpu_set_tex_filter(true); d3d_set_fog(true, c_white, 0, 0); caption_score += ":";
        show_debug_message("{0} {1} {2} {3}", gesture_get_drag_time(), gesture_get_flick_speed(),
            gpu_get_texfilter(), caption_score);
    """
    assert run_gml(source, dialect="1.x") == ["1 2 1 score:"]


def test_the_audio_enums_are_built_in_unless_the_game_has_its_own():
    source = "show_debug_message([audio_effect_create(AudioEffectType.Reverb1).type, AudioLFOType.Sine]);"
    assert run_gml(source) == ["[ 5,2 ]"]
    assert run_gml("enum AudioLFOType { Sine = 9 }" + source) == ["[ 5,9 ]"]


def test_a_stream_lasts_as_long_as_its_file():
    scene = Scene()
    header, last_page = b"OggS\x01vorbis" + struct.pack("<IBI", 0, 2, 8000), b"OggS\0\0" + struct.pack("<q", 4000)
    scene.world.part(Files).write("tune.ogg", header + last_page)
    stream = scene.audio_create_stream("tune.ogg")
    assert scene.audio_sound_length(stream) == 0.5
    assert [scene.audio_destroy_stream(stream) for _ in range(2)] == [1, -1]


def test_no_instance_is_in_a_sequence_and_image_single_stops_a_frame():
    thing = Scene().world.create(Thing, 0, 0, sprite_index=BOX)
    assert (thing.in_sequence, thing.sequence_instance, thing.image_single) == (False, None, -1)
    thing.image_single = 2
    assert (thing.image_speed, thing.image_index, thing.image_single) == (0, 2, 2)
