"""Sound is worked out from the step count: 60 steps are a second."""

import pytest

from gmlike.errors import ArgumentError
from gmlike.library.accessors import struct_of
from gmlike.library.audio.mixer import mixer
from tests.library.printing import check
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


def test_a_sound_that_is_past_its_loop_plays_to_its_end():
    scene = Scene()
    voice = scene.audio_play_sound(BEEP, 0, True, 1, 0.4)
    scene.audio_sound_loop_end(voice, 0.3)
    scene.world.step(5)
    assert scene.audio_is_playing(voice)
    scene.world.step()
    assert not scene.audio_is_playing(voice)


def test_a_sync_group_numbers_its_sounds_from_0():
    scene = Scene(target="windows")
    scene.audio_play_sound(BEEP, 0, False)
    group = scene.audio_create_sync_group(False)
    assert [scene.audio_play_in_sync_group(group, BEEP) for _ in range(2)] == [0, 1]
    with pytest.raises(ArgumentError, match="sync group"):
        scene.audio_start_sync_group(99)
    scene.audio_throw_on_error(False)
    assert (scene.audio_play_in_sync_group(99, BEEP), scene.audio_play_in_sync_group(group, 99)) == (-1, -1)


def test_an_emitter_starts_with_the_default_listener_and_passes_its_mask_on():
    scene = Scene()
    scene.audio_set_listener_mask(6)
    emitter = scene.audio_emitter_create()
    assert scene.audio_emitter_get_listener_mask(emitter) == 1
    scene.audio_emitter_set_listener_mask(emitter, 3)
    voice = scene.audio_play_sound_ext(struct_of(scene.world, sound=BEEP, emitter=emitter))
    assert scene.audio_sound_get_listener_mask(voice) == 3


def test_a_buffer_sound_has_at_least_8000_samples_a_second():
    scene = Scene()
    samples = scene.buffer_create(4000, constant("buffer_fixed"), 1)
    sound = scene.audio_create_buffer_sound(samples, constant("buffer_u8"), 2000, 0, 4000, constant("audio_mono"))
    assert scene.audio_sound_length(sound) == 0.5


def test_an_equaliser_has_all_eight_filters():
    setup = """
        var preset = audio_effect_create(AudioEffectType.EQ);
        var chosen = audio_effect_create(AudioEffectType.EQ, { eq2: { freq: 99999 } });
        chosen.eq1 = 0;
    """
    table = {
        "struct_names_count(preset)": "10",
        "[preset.locut.type == AudioEffectType.HPF2, preset.hicut.type == AudioEffectType.LPF2]": "[ 1,1 ]",
        "[preset.eq1.freq, preset.eq4.freq, preset.hicut.cutoff]": "[ 500,3000,20000 ]",
        "[preset.loshelf.gain, chosen.loshelf.gain]": "[ 3.98,1 ]",
        "[chosen.eq2.freq, chosen.eq1.freq]": "[ 20000,500 ]",
    }
    check(table, setup, target="windows")


def test_recording_and_a_sound_s_type_are_declared_as_stand_ins():
    scene = Scene()
    assert (scene.audio_get_recorder_info(0), scene.audio_start_recording(0)) == (-1, -1)
    assert [scene.audio_get_type(each) for each in (BEEP, scene.audio_create_stream("none.ogg"), 99)] == [0, 1, -1]
    assert scene.world.console.stand_ins == ["audio_get_recorder_info", "audio_start_recording", "audio_get_type"]
