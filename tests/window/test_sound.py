"""The speaker follows the mixer, with or without a device."""

from gmlike.window.sound import Speaker
from tests.library.scenes import BEEP, Scene, constant


def test_players_follow_voices():
    scene = Scene()
    speaker, samples = Speaker(scene.world), scene.buffer_create(16000, 0, 1)
    sound = scene.audio_create_buffer_sound(samples, constant("buffer_s16"), 8000, 0, 16000, constant("audio_mono"))
    voice = scene.audio_play_sound(sound, 0, True, 0.25)
    speaker.sync()
    (playing,) = speaker.playing.values()
    assert (playing.player.playing, playing.player.volume, playing.player.loop) == (True, 0.25, True)
    scene.audio_pause_sound(voice)
    speaker.sync()
    assert not playing.player.playing
    scene.audio_stop_all()
    speaker.sync()
    assert not speaker.playing


def test_a_sound_that_cannot_be_read_still_plays_for_the_game():
    scene = Scene()
    scene.audio_play_sound(BEEP, 0, False)
    Speaker(scene.world).sync()
    assert scene.audio_is_playing(BEEP)
    assert "cannot be played" in scene.world.console.notices[-1]


def test_a_queue_is_played_one_buffer_at_a_time():
    scene = Scene()
    speaker, samples = Speaker(scene.world), scene.buffer_create(8000, 0, 1)
    queue = scene.audio_create_play_queue(constant("buffer_u8"), 8000, constant("audio_mono"))
    for length in (4000, 8000):
        scene.audio_queue_sound(queue, samples, 0, length)
    scene.audio_play_sound(queue, 0, True)
    heard = []
    for steps in (0, 30, 60):
        scene.world.step(steps)
        speaker.sync()
        heard.append([(each.player.source.duration, each.player.loop) for each in speaker.playing.values()])
    assert heard == [[(0.5, False)], [(1, False)], []]
