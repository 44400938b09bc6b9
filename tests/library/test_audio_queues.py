"""Audio queues, at 60 steps a second. 6,000 bytes of 8-bit mono at 12,000 Hz last 30 steps."""

import pytest

from gmlike import builtins as gml
from gmlike.engine.instance import Instance
from gmlike.errors import ArgumentError
from tests.library.scenes import BEEP, Scene, constant


class Listener(Instance):
    def on_create(self):
        self.heard = []

    def on_event_7_74(self):
        details = gml.async_load(self.world)
        keys = ("queue_id", "buffer_id", "queue_shutdown")
        self.heard.append((self.world.clock.step, *(gml.ds_map_find_value(self.world, details, key) for key in keys)))


def queue_of(*lengths, data_type="buffer_u8", channels="audio_mono", **profile):
    scene = Scene(**profile)
    queue = scene.audio_create_play_queue(constant(data_type), 12000, constant(channels))
    buffers = [scene.buffer_create(length, constant("buffer_fixed"), 1) for length in lengths]
    for buffer, length in zip(buffers, lengths, strict=True):
        scene.audio_queue_sound(queue, buffer, 0, length)
    return scene, queue, buffers, scene.world.create(Listener, 0, 0).heard


@pytest.mark.parametrize(("pitch", "steps"), [(1, (30, 45)), (3, (10, 15))])
def test_each_buffer_is_reported_as_it_ends(pitch, steps):
    scene, queue, buffers, heard = queue_of(6000, 3000)
    scene.audio_play_sound(queue, 0, True, 1, None, pitch)
    scene.world.step(100)
    assert heard == [(step, queue, buffer, 0) for step, buffer in zip(steps, buffers, strict=True)]


def test_a_frame_of_16_bit_stereo_is_four_bytes():
    scene, queue, _, heard = queue_of(8000, data_type="buffer_s16", channels="audio_stereo")
    scene.audio_play_sound(queue, 0, False)
    scene.world.step(20)
    assert [step for step, *_ in heard] == [10]


def test_buffers_wait_while_the_queue_is_not_playing():
    scene, queue, _, heard = queue_of(6000)
    scene.world.step(40)
    scene.audio_pause_sound(scene.audio_play_sound(queue, 0, False))
    scene.world.step(40)
    scene.audio_resume_sound(queue)
    scene.world.step(40)
    assert [step for step, *_ in heard] == [110]


def test_a_queue_that_ran_dry_plays_a_later_buffer_in_full_and_has_one_voice():
    scene, queue, (buffer,), heard = queue_of(6000)
    scene.audio_play_sound(queue, 0, False)
    scene.world.step(50)
    assert (scene.audio_is_playing(queue), scene.audio_play_sound(queue, 0, False)) == (True, -1)
    scene.audio_queue_sound(queue, buffer, 2000, 4000)
    scene.world.step(50)
    assert [step for step, *_ in heard] == [30, 70]


@pytest.mark.parametrize("is_playing", [True, False])
@pytest.mark.parametrize("name", ["audio_stop_sound", "audio_stop_all", "audio_free_play_queue"])
def test_stopping_releases_every_buffer(name, is_playing):
    scene, queue, buffers, heard = queue_of(6000, 6000)
    if is_playing:
        scene.audio_play_sound(queue, 0, False)
    scene.world.step(5)
    getattr(scene, name)(*[queue][: name != "audio_stop_all"])
    scene.world.step(100)
    assert heard == [(6, queue, buffer, 1) for buffer in buffers]
    assert (scene.audio_is_playing(queue), scene.audio_exists(queue)) == (False, name != "audio_free_play_queue")


def test_an_earlier_asynchronous_request_does_not_delay_the_event():
    scene = Scene()
    buffer = scene.buffer_create(6000, constant("buffer_fixed"), 1)
    scene.buffer_save_async(buffer, "saved", 0, 1)
    queue = scene.audio_create_play_queue(constant("buffer_u8"), 12000, constant("audio_mono"))
    scene.audio_queue_sound(queue, buffer, 0, 6000)
    scene.audio_play_sound(queue, 0, False)
    heard = scene.world.create(Listener, 0, 0).heard
    scene.world.step(40)
    assert [step for step, *_ in heard] == [30]


def test_a_snapshot_keeps_the_queue():
    scene, queue, _, heard = queue_of(6000)
    scene.audio_play_sound(queue, 0, False)
    saved = scene.world.snapshot()
    scene.world.step(40)
    scene.world.restore(saved)
    scene.world.step(40)
    assert [step for step, *_ in heard] == [30]


def test_bad_arguments():
    scene, queue, (buffer,), _ = queue_of(10, target="windows")
    with pytest.raises(ArgumentError, match="within the buffer"):
        scene.audio_queue_sound(queue, buffer, 4, 7)
    with pytest.raises(ArgumentError, match="buffer_u8 or buffer_s16"):
        scene.audio_create_play_queue(constant("buffer_f32"), 8000, constant("audio_mono"))
    with pytest.raises(ArgumentError, match="audio queue"):
        scene.audio_free_play_queue(BEEP)
    scene.audio_throw_on_error(False)
    scene.audio_free_play_queue(BEEP)
    assert scene.audio_exists(BEEP)
    assert "audio queue" in scene.world.console.notices[-1]
