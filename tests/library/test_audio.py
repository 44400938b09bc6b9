"""Sound is worked out from the step count: 60 steps are a second."""

import pytest

from gmlike.errors import ArgumentError
from gmlike.library.audio.mixer import mixer
from tests.library.scenes import BEEP, MUSIC, TUNE, Scene, constant


@pytest.mark.parametrize(("pitch", "steps"), [(1, 30), (2, 15), (0.5, 60)])
def test_a_sound_lasts_its_length_over_its_pitch(pitch, steps):
    scene = Scene()
    voice = scene.audio_play_sound(BEEP, 0, False, 1, None, pitch)
    scene.world.step(steps - 1)
    assert scene.audio_is_playing(BEEP)
    scene.world.step()
    assert not scene.audio_is_playing(voice)


def test_a_paused_sound_waits_and_still_counts_as_playing():
    scene = Scene()
    voice = scene.audio_play_sound(BEEP, 0, False)
    scene.world.step(6)
    scene.audio_pause_all()
    scene.world.step(100)
    assert scene.audio_is_playing(voice)
    scene.audio_resume_sound(BEEP)
    scene.world.step(6)
    assert scene.audio_sound_get_track_position(voice) == pytest.approx(0.2)


def test_a_loop_keeps_between_its_points():
    scene = Scene()
    voice = scene.audio_play_sound(BEEP, 0, True)
    scene.audio_sound_loop_start(voice, 0.1)
    scene.audio_sound_loop_end(voice, 0.3)
    scene.world.step(33)
    assert scene.audio_sound_get_track_position(voice) == pytest.approx(0.55 - 2 * 0.2)


def test_gains_fade_in_a_line_and_multiply():
    scene = Scene()
    voice = scene.audio_play_sound(BEEP, 0, True)
    scene.audio_sound_gain(voice, 0, 1000)
    scene.audio_master_gain(0.5)
    scene.world.step(15)
    assert scene.audio_sound_get_gain(voice) == pytest.approx(0.75)
    assert mixer(scene.world).volume_of(mixer(scene.world).voice(voice)) == pytest.approx(0.75 * 0.5 * BEEP.volume)
    scene.world.step(45)
    assert scene.audio_sound_get_gain(voice) == 0


def test_a_sound_fades_with_distance():
    scene = Scene()
    scene.audio_falloff_set_model(constant("audio_falloff_linear_distance"))
    voice = scene.audio_play_sound_at(BEEP, 150, 0, 0, 100, 300, 1, False, 0)
    assert mixer(scene.world).volume_of(mixer(scene.world).voice(voice)) == 0.75 * BEEP.volume


def test_a_higher_priority_takes_the_last_channel():
    scene = Scene()
    scene.audio_channel_num(1)
    first = scene.audio_play_sound(BEEP, 5, False)
    assert scene.audio_play_sound(BEEP, 1, False) == -1
    assert scene.audio_is_playing(scene.audio_play_sound(BEEP, 9, False))
    assert not scene.audio_is_playing(first)


def test_a_group_must_be_loaded():
    scene = Scene()
    assert scene.audio_play_sound(TUNE, 0, False) == -1
    assert [scene.audio_group_load(MUSIC), scene.audio_group_load(MUSIC)] == [True, False]
    assert not scene.audio_group_is_loaded(MUSIC)
    scene.world.step()
    assert scene.audio_is_playing(scene.audio_play_sound(TUNE, 0, False))
    scene.audio_group_unload(MUSIC)
    assert not scene.audio_is_playing(TUNE)


def test_a_missing_sound_is_an_error_only_on_windows():
    assert Scene().audio_play_sound(99, 0, False) == -1
    with pytest.raises(ArgumentError, match="existing sound"):
        Scene(target="windows").audio_play_sound(99, 0, False)


def test_a_buffer_sound_lasts_as_long_as_its_samples():
    scene = Scene()
    buffer, settings = scene.buffer_create(8000, 0, 1), (constant("buffer_s16"), 8000, 0, 8000)
    assert (
        scene.audio_sound_length(scene.audio_create_buffer_sound(buffer, *settings, constant("audio_stereo"))) == 0.25
    )


@pytest.mark.parametrize(("target", "is_playable"), [("windows", True), ("html5", False)])
def test_only_a_browser_can_have_a_sound_that_is_not_playable(target, is_playable):
    scene = Scene(target=target)
    assert scene.audio_sound_is_playable(TUNE) is is_playable
    assert scene.audio_sound_is_playable(BEEP)
