"""The playhead, moments, messages and events."""

import pytest

from gmlike import GameError, builtins
from gmlike.cli import main


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize(
    ("settings", "start", "heads"),
    [
        ("speed = 90", "", [1.5, 3, 4, 4]),
        ("speed = 3, per_step = true, playback = 'loop'", "", [3, 2, 1, 0]),
        ("speed = 180, playback = 'pingpong'", "", [3, 2, 1, 4, 1]),
        ("playback = 'loop'", "layer_sequence_headdir(global.it, seqdir_left);", [3, 2, 1, 0, 3]),
        ("speed = 60", "layer_sequence_speedscale(global.it, 0.5); layer_sequence_headpos(global.it, 3);", [3.5, 4]),
        ("speed = 60", "layer_sequence_pause(global.it);", [0, 0]),
    ],
)
def test_the_playhead(show, target, settings, start, heads):
    game = show(f"sequences.seq = {{ length = 4, {settings} }}", start, target=target)
    assert game.follow(lambda: game.struct.headPosition, len(heads)) == heads


def test_a_finished_sequence_plays_again(show):
    game = show("sequences.seq = { length = 2 }")
    world, it = game.world, game.world.globals.it
    assert game.follow(lambda: builtins.layer_sequence_is_finished(world, it), 3) == [False, True, True]
    builtins.layer_sequence_play(world, it)
    assert game.follow(lambda: (builtins.layer_sequence_get_headpos(world, it), game.struct.finished), 1) == [
        (1, False)
    ]


@pytest.mark.parametrize(
    ("settings", "start", "steps"),
    [
        ("moments = [[0, 'f'], [2, 'f'], [3.9999, 'f']]", "", [1, 3, 4]),
        ("moments = [[0, 'f'], [2, 'f']]", "layer_sequence_headpos(global.it, 3);", []),
        ("playback = 'loop', moments = [[0, 'f'], [3.9999, 'f']]", "", [1, 4, 5, 8, 9]),
        ("playback = 'pingpong', moments = [[0, 'f'], [1, 'f'], [4, 'f']]", "", [1, 2, 5, 8, 9]),
        ("playback = 'loop', speed = 180, moments = [[1, 'f']]", "", [1, 2, 4, 5, 6, 8, 9]),
        (
            "moments = [[0, 'f'], [3, 'f']]",
            "layer_sequence_headpos(global.it, 4); layer_sequence_headdir(global.it, -1);",
            [2, 4],
        ),
    ],
)
def test_a_moment_runs_when_the_playhead_leaves_its_frame_or_ends_on_it(show, settings, start, steps):
    game = show(f"sequences.seq = {{ length = 4, {settings} }}", start, "function f() { say(elementID == global.it); }")
    counts = [0, *game.follow(lambda: len(game.lines), 9)]
    assert [step for step in range(1, 10) for _ in range(counts[step] - counts[step - 1])] == steps
    assert set(game.lines) <= {"1"}


EVENTS = ["create", "destroy", "clean_up", "step", "step_begin", "step_end", "broadcast_message"]
SAYERS = " ".join(f'function at_{event}() {{ say("{event}"); }}' for event in [*EVENTS, "moment"])
LISTENING = f"""
instances = [{{ object = "obj_ear", x = 0, y = 0 }}]
[objects.obj_ear.events]
begin_step = 'say("Begin")'
step = 'say("Step")'
end_step = 'say("End")'
broadcast_message = 'var it = event_data; say([it[? "event_type"], it[? "message"], it[? "element_id"] == global.it])'
[sequences.seq]
length = 9
moments = [[0, "at_moment"]]
messages = [[0, "hello"]]
events = {{ {", ".join(f'{event} = "at_{event}"' for event in EVENTS)} }}
"""


def test_the_order_of_events(show):
    game = show(LISTENING, script=SAYERS)
    game.world.step()
    builtins.layer_sequence_destroy(game.world, game.world.globals.it)
    assert game.lines == [
        "create", "step_begin", "Begin", "broadcast_message", '[ "sequence event","hello",1 ]', "moment", "step",
        "Step", "step_end", "End", "destroy", "clean_up",
    ]  # fmt: skip


@pytest.mark.parametrize(("target", "count"), [("html5", 1), ("windows", 0)])
def test_step_events_while_paused(show, target, count):
    game = show(LISTENING, "layer_sequence_pause(global.it);", SAYERS, target=target)
    game.world.step()
    assert (game.lines.count("step"), game.lines.count("moment")) == (count, 0)


@pytest.mark.parametrize("ending", ['layer_destroy("Instances");', "room_restart();", "game_end();"])
def test_other_endings_run_only_clean_up(show, ending):
    game = show(LISTENING, ending, SAYERS)
    game.world.step()
    assert ("destroy" in game.lines, game.lines.count("clean_up")) == (False, 1)


def test_a_sequence_hears_of_a_gamepad(show):
    script = 'function f() { say(async_load[? "event_type"]); }'
    game = show("sequences.seq = { length = 9, events.async_system = 'f' }", script=script)
    game.world.gamepads.connect(0)
    game.world.step(2)
    assert game.lines == ["gamepad discovered"]


def test_a_sequence_may_destroy_itself_from_any_of_its_functions(show):
    toml = "sequences.seq = { length = 4, moments = [[1, 'f']], events = { destroy = 'f', clean_up = 'f' } }"
    game = show(toml, script="function f() { say(headPosition); layer_sequence_destroy(elementID); }")
    game.world.step(4)
    assert (game.lines, game.world.layers.elements) == (["2", "2", "2"], {})


def test_a_moment_may_be_a_built_in_and_a_missing_one_stops_the_game_only_when_reached(show):
    game = show("sequences.seq = { length = 4, moments = [[1, 'game_end']] }")
    assert game.follow(lambda: game.world.ended, 2) == [False, True]
    game = show("sequences.seq = { length = 4, moments = [[2, 'sey']] }")
    game.world.step(2)
    with pytest.raises(GameError, match=r"a moment of the sequence seq calls 'sey'.*say"):
        game.world.step()


def test_a_sequence_with_only_a_name_says_so(show, capsys):
    game = show("[sequences.seq]")
    assert game.follow(lambda: game.struct.finished, 1) == [True]
    assert "the sequence seq has no length" in capsys.readouterr().err


def test_sound_plays_within_its_key(show):
    track = "{ kind = 'audio', keys = [{ frame = 2, length = 3, asset = 'snd_hum' }] }"
    game = show(f"sequences.seq = {{ length = 9, speed = 90, volume = 0.5, tracks = [{track}] }}")
    world, hum = game.world, game.world.catalog.by_name["snd_hum"]
    assert game.follow(lambda: builtins.audio_is_playing(world, hum), 2) == [False, True]
    active = game.struct.activeTracks[0]
    # The playhead is one frame into the key, at 90 frames a second.
    assert builtins.audio_sound_get_track_position(world, active.soundIndex) == pytest.approx(1 / 90)
    assert builtins.audio_emitter_get_gain(world, active.emitterIndex) == 0.5
    builtins.layer_sequence_pause(world, world.globals.it)
    assert builtins.audio_is_paused(world, hum)
    builtins.layer_sequence_play(world, world.globals.it)
    assert game.follow(lambda: builtins.audio_is_playing(world, hum), 2) == [True, False]


BUILT = """
function key(type, frame, name, value) {
    var data = sequence_keyframedata_new(type), made = sequence_keyframe_new(type);
    data[$ name] = value;
    made.frame = frame;
    made.channels = [data];
    return made;
}
function build() {
    var made = sequence_create(), holder = sequence_track_new(seqtracktype_instance);
    var turn = sequence_track_new(seqtracktype_real);
    turn.name = "image_angle";
    turn.interpolation = seqinterpolation_lerp;
    turn.keyframes = [key(seqtracktype_real, 0, "value", 0), key(seqtracktype_real, 4, "value", 80)];
    holder.keyframes = [key(seqtracktype_instance, 0, "objectIndex", obj_a)];
    holder.keyframes[0].stretch = true;
    holder.tracks = [turn];
    made.tracks = [holder];
    made.length = 4;
    made.playbackSpeed = 60;
    made.momentKeyframes = [key(seqtracktype_moment, 1, "event", method({}, function() { say(headPosition); }))];
    return made;
}
"""


def test_a_sequence_built_in_code(show):
    start = 'global.made = build(); layer_sequence_create("Instances", 0, 0, global.made);'
    game = show("", start, BUILT, creates=False)
    world = game.world
    assert game.follow(lambda: game.only("obj_a").image_angle, 2) == pytest.approx([20, 40])
    assert game.lines == ["2"]
    assert builtins.sequence_get_objects(world, world.globals.made) == [world.object_named("obj_a")]
    builtins.sequence_destroy(world, world.globals.made)
    assert game.follow(lambda: game.struct.headPosition, 1) == [2]
    assert not builtins.sequence_exists(world, world.globals.made)


@pytest.mark.parametrize(("target", "order"), [("html5", "ab"), ("windows", "ba")])
def test_windows_reverses_the_tracks_that_are_given_to_a_sequence(show, target, order):
    toml = "sequences.seq = { length = 1, tracks = [{ kind = 'group', name = 'b' }, { kind = 'group', name = 'a' }] }"
    script = "function names(it) { say(it.tracks[0].name + it.tracks[1].name); }"
    game = show(toml, "var it = sequence_get(seq); names(it); it.tracks = it.tracks; names(it);", script, target=target)
    assert game.lines == ["ab", order]


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ("sequence_destroy(seq);", "a sequence that sequence_create made"),
        ("sequence_get(seq).tracks = [1];", "where it needs a track"),
        ("array_push(sequence_get(seq).tracks, {});", "where it needs a track"),
        ("sequence_get(seq).length = [];", "'length' of a sequence must be a number"),
        ("layer_sequence_get_instance(global.it).paused = true;", "'paused' of a sequence instance is read-only"),
        ("sequence_track_new(99);", "seqtracktype_"),
        ("sequence_instance_override_object(global.it, obj_a, obj_b);", "a sequence instance"),
        ("var t = sequence_track_new(seqtracktype_group); t.tracks = [t]; sequence_get(seq).tracks = [t];", "itself"),
    ],
)
def test_mistakes(show, start, message):
    with pytest.raises(GameError, match=message):
        show("sequences.seq = { length = 4 }", start).world.step()


def test_check_names_a_function_that_a_sequence_lacks(tmp_path, capsys):
    source = tmp_path / "game.toml"
    room = "room = { width = 8, height = 8 }\nscripts = ['function opened() {}']\n"
    for name, status in (("opened", 0), ("opend", 1)):
        source.write_text(f"{room}sequences.door = {{ length = 3, moments = [[1, '{name}']] }}")
        assert main(["check", str(source)]) == status
    assert "it calls 'opend', and the game has no such function. Did you mean 'opened'?" in capsys.readouterr().out
