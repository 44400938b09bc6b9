"""Rewinding, branching, dragging, reloading and saving."""

import json
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest

from gmlike import Instance, World, load
from gmlike.cli import main
from gmlike.engine.drawing.histories import GpuPixels
from gmlike.engine.host.files import Files
from gmlike.regression.random_play import RandomPlayer
from gmlike.values import own_variables
from gmlike.window import Session
from gmlike.window.debugger import keyframes
from gmlike.window.debugger.control import Debugger
from gmlike.window.debugger.keyframes import Keyframes
from gmlike.window.debugger.launch import LaunchConfig
from gmlike.window.debugger.view import View
from tests.support import files_under
from tests.window.debugger.driving import debugger_of, go, one, texts
from tests.window.lab import edit, write_lab

ROOMS = Path(__file__).parents[3] / "rooms"


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return debugger_of(write_lab(tmp_path))


def state_of(world):
    return [(each.id, each.x, each.y, repr(own_variables(each))) for each in world.roster.active]


def notice_saves(debugger):
    debugger.tick(60)
    debugger.finish_pending()


@pytest.mark.parametrize("room", ["platformer", "top_down", "compare"])
def test_every_step_reached_in_any_order_and_looked_at_is_that_of_a_plain_run(room, monkeypatch):
    monkeypatch.setattr(keyframes, "REPLAY_SECONDS", 0.002)
    plain = Session(load(ROOMS / f"{room}.toml"), RandomPlayer(1))
    expected = [state_of(plain.world)] + [plain.step() or state_of(plain.world) for _ in range(150)]
    debugger = debugger_of(ROOMS / f"{room}.toml", RandomPlayer(1))
    view = View(debugger)
    for step in (100, 99, 0, 37, 150, 1, 149):
        go(debugger, step)
        texts(view)
        assert state_of(debugger.session.world) == expected[step]


def test_steps_from_before_the_debugger_was_opened_are_reached_from_a_new_start(lab):
    session = Session(lab.timeline.launch.start(), live_input=lab.session.live_input)
    session.live_input.devices.keyboard.press("vk_right")
    for _ in range(10):
        session.step()
    late = Debugger(session, lab.timeline.launch)
    go(late, 4)
    assert one(late, "obj_player").x == 68


def test_slow_motion_plays_its_share_of_the_steps(lab):
    lab.slow_down()
    lab.slow_down()
    for _ in range(16):
        lab.tick(1 / 8)
    assert lab.session.played == 2 * 20 / 4


def test_a_closed_debugger_keeps_only_the_input_and_opens_at_an_error(lab, monkeypatch):
    monkeypatch.setattr(Keyframes, "is_due", lambda *_: True)
    lab.hide()
    lab.tick(0.25)
    assert (lab.session.played > 0, lab.timeline.log, list(lab.timeline.keyframes.by_step)) == (True, None, [0])
    lab.session.live_input.devices.keyboard.press("Q")
    lab.tick(0.25)
    assert lab.is_open and "player.gml:4:" in lab.failure.report


def test_a_drag_is_replayed_survives_a_reload_and_goes_with_its_branch(lab, tmp_path):
    go(lab, 5)
    lab.drag(one(lab, "obj_player"), 10, 20)
    go(lab, 8, "vk_right")
    for step, x in ((4, 60), (5, 10), (7, 14)):
        go(lab, step)
        assert one(lab, "obj_player").x == x
    edit(tmp_path, "lab.toml", "instances = [", 'instances = [{ object = "obj_wall", x = 0, y = 180 },')
    notice_saves(lab)
    assert (len(lab.session.world.instances("obj_wall")), one(lab, "obj_player").x) == (2, 14)
    go(lab, 4)
    lab.toggle_pause()
    lab.tick(0.05)
    assert (lab.session.played, one(lab, "obj_player").x, lab.timeline.edits) == (5, 60, {})


def test_the_window_keeps_long_painted_surfaces_while_a_reload_replays(lab, tmp_path):
    old = lab.session.world
    old.part(GpuPixels).read = read = lambda contents: b""
    edit(tmp_path, "lab.toml", "instances = [", 'instances = [{ object = "obj_wall", x = 0, y = 180 },')
    notice_saves(lab)
    assert lab.session.world is not old and lab.session.world.part(GpuPixels).read is read


def test_a_recording_holds_a_drag_as_a_scene(lab, tmp_path):
    go(lab, 3, "vk_right")
    for x in (30, 10):
        lab.drag(one(lab, "obj_player"), x, 20)
    go(lab, 9, "vk_right")
    lab.write_recording(tmp_path / "run.jsonl")
    lines = {line.get("step"): line for line in map(json.loads, (tmp_path / "run.jsonl").read_text().splitlines())}
    assert lines[4]["input"] == {"scene": [{"set": "obj_player", "vars": {"x": 10, "y": 20}}]}
    assert lines[9]["instances"][0]["vars"]["x"] == 10 + 6 * 2
    assert main(["verify", "run.jsonl"]) == 0


def test_a_recording_ends_in_the_error_on_show(lab, tmp_path):
    (tmp_path / "run.jsonl").write_text("the steps that were streamed")
    go(lab, 2)
    go(lab, 6, "Q")
    lab.write_recording(tmp_path / "run.jsonl")
    last = json.loads((tmp_path / "run.jsonl").read_text().splitlines()[-1])
    assert (last["step"], last["end"]) == (3, "error")
    assert [path.name for path in tmp_path.glob("run*")] == ["run.jsonl"]


def test_saving_never_replaces_a_file(lab, tmp_path):
    (tmp_path / "lab-2.jsonl").write_text("mine")
    go(lab, 2)
    lab.save()
    lab.finish_pending()
    assert (tmp_path / "lab-2.jsonl").read_text() == "mine"
    assert main(["verify", "lab-2-2.jsonl"]) == 0


def test_the_input_that_broke_a_step_is_kept_for_the_mended_code(lab, tmp_path):
    go(lab, 2)
    go(lab, 6, "Q")
    assert lab.session.played == 2 and "step 3" in lab.failure.report
    edit(tmp_path, "player.gml", "missing", "7")
    notice_saves(lab)
    go(lab, 3)
    assert (lab.failure, one(lab, "obj_player").x) == (None, 7)


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        ("ball.py", "+= 1", "+= (", "ball.py:8: SyntaxError"),
        ("ball.py", "import Instance", "import Nothing", "ball.py:1: ImportError"),
        ("lab.toml", "speed = 20", "speed = ", "lab.toml:2:"),
        ("lab.toml", "player.gml", "gone.gml", "gone.gml"),
    ],
)
def test_a_failed_reload_keeps_the_old_game_playable(lab, tmp_path, name, old, new, report):
    go(lab, 3)
    edit(tmp_path, name, old, new)
    notice_saves(lab)
    assert report in lab.failure.report
    go(lab, 2)
    assert one(lab, "obj_ball").age == 2
    lab.save()
    assert lab.notice.startswith("Not saved")


def test_rewinding_leaves_the_save_folder_alone_until_the_end(tmp_path, lab):
    edit(tmp_path, "player.gml", "hv =", 'ini_open("a.ini"); ini_write_real("p", "x", x); ini_close(); hv =')
    launch = lab.timeline.launch.reloaded()
    world = LaunchConfig.start(launch, lambda world: world.part(Files).use_folder(tmp_path / "saves"))
    debugger = Debugger(Session(world, live_input=lab.session.live_input), launch)
    go(debugger, 9, "vk_right")
    go(debugger, 4)
    assert not list((tmp_path / "saves").iterdir())
    debugger.close()
    assert "66" in (tmp_path / "saves/a.ini").read_text()


def test_the_save_folder_keeps_what_the_user_does_to_it_meanwhile(tmp_path, lab):
    code = 'file_delete("old.txt"); directory_destroy("slots");'
    code += 'ini_open("a.ini"); ini_write_real("p", "x", x); ini_close();'
    edit(tmp_path, "player.gml", "hv =", f"{code} hv =")
    (saves := tmp_path / "saves/slots").mkdir(parents=True)
    saves = saves.parent
    at_start = {"early.txt": b"1", "late.txt": b"1", "old.txt": b"1", "slots": None, "slots/a": b"1"}
    for name in filter(at_start.get, at_start):
        (saves / name).write_bytes(b"1")
    launch = replace(lab.timeline.launch.reloaded(), saves=at_start)
    world = LaunchConfig.start(replace(launch, saves={}), lambda world: world.part(Files).use_folder(saves))
    (saves / "early.txt").write_bytes(b"mine")
    debugger = Debugger(Session(world, live_input=lab.session.live_input), launch)
    debugger.is_open = True
    go(debugger, 3)
    for name in ("late.txt", "new.txt", "slots/new.txt"):
        (saves / name).write_bytes(b"mine")
    edit(tmp_path, "ball.py", "+= 1", "+= 10")
    debugger.tick(99)
    debugger.close()
    assert debugger.session.world is not world
    left = files_under(saves)
    assert b"60" in left.pop("a.ini")
    assert left == dict.fromkeys(["early.txt", "late.txt", "new.txt", "slots/new.txt"], b"mine")


def test_keyframes_are_bounded_in_number_and_densest_near_the_present():
    kept = Keyframes(World(), max_count=12)
    for step in range(200):
        kept.take(step)
    steps = sorted(kept.by_step)
    assert len(steps) == 12 and steps[0] == 0 and steps[-2:] == [198, 199]


def test_keyframes_are_bounded_in_bytes():
    class Hoarder(Instance):
        pass

    world = World()
    world.create(Hoarder, 0, 0, hoard=bytearray(10**6))
    kept = Keyframes(world, max_bytes=3_500_000)
    for step in range(20):
        kept.take(step)
    assert len(kept.by_step) == 3 and not tracemalloc.is_tracing()


def test_a_game_that_no_snapshot_can_hold_is_rewound_from_its_start(tmp_path, capsys):
    write_lab(tmp_path)
    edit(tmp_path, "ball.py", "self.age = 0", "self.age = 0; self.plan = iter(range(9))")
    debugger = debugger_of(tmp_path / "lab.toml")
    go(debugger, 5)
    go(debugger, 3)
    assert one(debugger, "obj_ball").age == 3
    assert "rewinding will be slow" in capsys.readouterr().err
