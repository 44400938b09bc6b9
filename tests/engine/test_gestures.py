"""Gesture events. At 60 steps a second, 0.16 s is 9.6 steps, 0.1 inch 9.6 pixels and 2 inches a second 3.2 a step."""

import json

import pytest

from gmlike import Instance, World, load
from gmlike import builtins as gml
from gmlike.assets import Sprite
from gmlike.assets.events import ONE_FINGER_GESTURES
from gmlike.cli import main
from gmlike.engine.events.gestures import Gestures
from gmlike.regression.random_play import RandomPlayer

DOWN, UP = True, False
EVENTS = [f"{scope}gesture_{name}" for scope in ("", "global_") for name in ONE_FINGER_GESTURES]


class Listener(Instance):
    def on_create(self):
        self.log, self.maps = [], []

    def note(self, name):
        handle = gml.event_data(self.world)
        keys = gml.ds_map_keys_to_array(self.world, handle)
        self.log.append((self.world.clock.step, name))
        self.maps.append({key: gml.ds_map_find_value(self.world, handle, key) for key in keys})


def listener(scope):
    methods = {f"on_{scope}gesture_{name}": lambda self, name=name: self.note(name) for name in ONE_FINGER_GESTURES}
    return type(f"Listener_{scope}", (Listener,), methods)


Own, Global = listener(""), listener("global_")


@pytest.fixture
def world():
    return World(target="windows")


def button(world, x, y):
    return world.create(Own, x, y, sprite_index=Sprite(width=20, height=20))


def play(world, *steps):
    """Each step is x and whether the button is down, at a y of 10."""
    for x, is_down in steps:
        world.mouse.move(x, 10)
        world.mouse.hold(*["mb_left"] * is_down)
        world.step()


def tap(x=10):
    return [(x, DOWN), (x, UP)]


def wait(steps):
    return [(10, UP)] * steps


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([(10, DOWN)] * 9 + [(19, UP)], {10: "tap"}),
        ([(10, DOWN)] * 10 + [(10, UP)], {11: "drag_start drag_end"}),
        ([(10, DOWN)] * 12 + [(13, DOWN), (16, UP)], {11: "drag_start", 14: "drag_end"}),
        (
            [(10, DOWN), (19, DOWN), (20, DOWN), (21, DOWN), (21, DOWN), (19, DOWN), (22, UP)],
            {3: "drag_start", 4: "dragging", 6: "dragging", 7: "drag_end"},
        ),
        ([(10, DOWN), (20, DOWN), (24, UP)], {2: "drag_start", 3: "drag_end flick"}),
        ([(10, DOWN), (50, UP)], {2: "drag_start drag_end flick"}),
        (tap() + wait(8) + tap(19), {2: "tap", 12: "double_tap"}),
        (tap() + wait(9) + tap(), {2: "tap", 13: "tap"}),
        (tap() + tap(20), {2: "tap", 4: "tap"}),
        ([*tap(), (10, DOWN), (30, DOWN), (30, UP), *tap(30)], {2: "tap", 4: "drag_start", 5: "drag_end", 7: "tap"}),
    ],
)
def test_what_is_recognised_and_when(world, steps, expected):
    seen = world.create(Global, 0, 0)
    play(world, *steps, *wait(12))
    assert seen.log == [(step, name) for step, names in expected.items() for name in names.split()]


def test_taps_are_counted(world):
    seen = world.create(Global, 0, 0)
    play(world, *tap() * 3, *wait(10), *tap())
    assert [name for _, name in seen.log] == ["tap", "double_tap", "tap", "tap"]
    assert [each["tapcount"] for each in seen.maps] == [1, 2, 3, 1]
    assert len({each["gesture"] for each in seen.maps}) == 4


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (tap(), [(12, "tap")]),
        (tap() * 2, [(4, "double_tap")]),
        (tap() + tap(40), [(3, "tap"), (14, "tap")]),
        ([*tap(), (10, DOWN), (30, DOWN), (30, UP)], [(4, "tap"), (4, "drag_start"), (5, "drag_end")]),
    ],
)
def test_without_counting_a_tap_waits_for_a_second(world, steps, expected):
    seen = world.create(Global, 0, 0)
    gml.gesture_tap_count(world, False)
    play(world, *steps, *wait(12))
    assert seen.log == expected
    assert not any("tapcount" in each for each in seen.maps)


def test_the_settings_move_the_thresholds(world):
    seen = world.create(Global, 0, 0)
    for name, value in {"drag_time": 0.5, "drag_distance": 1, "double_tap_time": 1, "double_tap_distance": 2}.items():
        getattr(gml, f"gesture_{name}")(world, value)
    gml.gesture_flick_speed(world, 100)
    play(world, *[(10, DOWN)] * 29, (106, UP), *wait(59), *tap(298), *[(0, DOWN)] * 31, (160, UP))
    assert seen.log == [(30, "tap"), (91, "double_tap"), (122, "drag_start"), (123, "drag_end")]
    assert world.console.notices == []


def test_only_the_instances_under_the_press_get_its_events_and_they_keep_them(world):
    under, also, beside, maskless = (
        button(world, 0, 0),
        button(world, 5, 5),
        button(world, 40, 0),
        world.create(Own, 0, 0),
    )
    play(world, (10, DOWN), (45, DOWN))
    gml.instance_destroy(also)
    play(world, (50, DOWN), (50, UP))
    assert under.log == [(2, "drag_start"), (3, "dragging"), (4, "drag_end")]
    assert (also.log, beside.log, maskless.log) == ([(2, "drag_start")], [], [])
    assert gml.event_data(world) == -1 and not gml.ds_exists(world, 0, gml.ds_type_map)


def test_event_data_is_in_the_view_that_was_pressed_and_leaves_out_the_camera_s_movement(tmp_path):
    (room := tmp_path / "a.toml").write_text("""
        target = "windows"
        room = { width = 1000, height = 1000, views_enabled = true }
        [[views]]
        visible = true
        port_width = 200
        port_height = 100
        [[views]]
        visible = true
        x = 500
        y = 300
        width = 100
        height = 50
        port_x = 200
        port_width = 200
        port_height = 100
    """)
    world = load(room)
    seen = world.create(Global, 0, 0)
    gml.display_set_gui_size(world, 800, 400)
    play(world, (220, DOWN), (240, DOWN))
    gml.camera_set_view_pos(world, gml.view_get_camera(world, 1), 600, 300)
    play(world, (180, UP))
    shared = {
        "gesture": 1,
        "touch": 0,
        "posY": 305,
        "rawposY": 10,
        "guiposY": 40,
        "diffY": 0,
        "rawdiffY": 0,
        "guidiffY": 0,
    }
    shared |= {"viewstartposX": 510, "rawstartposX": 220, "guistartposX": 440}
    shared |= {"viewstartposY": 305, "rawstartposY": 10, "guistartposY": 40}
    start = shared | {"posX": 520, "rawposX": 240, "guiposX": 480, "diffX": 10, "rawdiffX": 20, "guidiffX": 40}
    end = shared | {"posX": 590, "rawposX": 180, "guiposX": 360, "diffX": -30, "rawdiffX": -60, "guidiffX": -120}
    assert seen.maps == [start, end | {"isflick": 1}, end]


def test_a_snapshot_holds_a_gesture_in_progress_and_clearing_the_button_does_not_end_it(world):
    seen = button(world, 0, 0)
    play(world, (10, DOWN))
    snapshot = world.snapshot()
    play(world, (10, UP))
    world.restore(snapshot)
    gml.io_clear(world)
    play(world, (30, DOWN), (30, UP))
    assert seen.log == [(2, "drag_start"), (3, "drag_end")]


def test_a_game_without_gesture_events_has_no_recogniser_and_a_press_from_before_is_no_gesture(world):
    play(world, *tap(), (10, DOWN))
    assert Gestures not in world._parts
    seen = world.create(Global, 0, 0)
    play(world, (10, DOWN), (10, UP), *tap())
    assert seen.log == [(7, "tap")]


def write_game(folder, events, target="windows"):
    counters = "".join(f"{name} = 0;" for name in events)
    game = {
        "target": target,
        "room": {"width": 640, "height": 480},
        "sprites": {"s": {"width": 12, "height": 12}},
        "objects": {"o": {"sprite": "s", "events": {"create": counters} | {name: f"{name}++;" for name in events}}},
        "instances": [{"object": "o", "x": 500, "y": 70}],
    }
    (room := folder / "a.json").write_text(json.dumps(game, indent=1))
    return room


def test_what_cannot_run_is_named_once_in_gml_and_in_python(tmp_path):
    html5 = load(write_game(tmp_path, ["global_gesture_tap"], "html5"))
    pinched = load(write_game(tmp_path, ["global_gesture_pinch_in"]))
    python = World(target="windows")
    python.create(type("Dial", (Instance,), {"on_gesture_rotating": lambda self: None}), 0, 0)
    for world, words in ((html5, "html5 target"), (pinched, "pinch_in never runs"), (python, "needs two fingers")):
        play(world, *tap())
        (notice,) = world.console.notices
        assert words in notice
    assert html5.instances()[0].global_gesture_tap == 0


def test_random_play_reaches_every_event_and_a_port_gets_the_same(tmp_path):
    room = write_game(tmp_path, EVENTS)
    assert main(["port", str(room), "-o", str(tmp_path / "port")]) == 0
    counts = []
    for world in map(load, (room, tmp_path / "port")):
        player = RandomPlayer(0)
        for _ in range(900):
            player.feed(world)
            world.step()
        counts.append([getattr(world.instances()[0], name) for name in EVENTS])
    assert counts[0] == counts[1] and all(counts[0])


def test_cover_reaches_every_event(tmp_path, capsys):
    room = write_game(tmp_path, EVENTS)
    assert main(["cover", str(room), "-o", str(tmp_path / "out"), "--json", "--jobs", "1", "--steps", "1500"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["event_lines"] == {"run": 13, "played": 13, "total": 13}
