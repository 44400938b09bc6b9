"""Listing instances and variables, and changing a value."""

import json
import random
from functools import partial
from pathlib import Path

import pytest

from gmlike.cli import main
from gmlike.window.debugger.bindings import Action
from gmlike.window.debugger.variables import Variable
from tests.window.debugger.driving import go, one, section, view_of
from tests.window.lab import save

CREATE = """events.create = '''
pace = 1; name = "Ann"; stats = { hp: [3, 4], on: true };
global.level = 2; alarm[0] = 1;
'''
events.alarm_0 = 'instance_deactivate_object(coin);'"""
INSTANCES = [("ball", 100, 100), ("wall", 0, 0), ("wall", 900, 5), ("coin", 1, 1)]


@pytest.fixture
def view(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    objects = {"ball": CREATE, "wall": "", "coin": ""}
    view = view_of(tmp_path, "x += pace * global.level;", objects, INSTANCES, 'scripts = "function helper() {}"')
    view.folded.clear()
    go(view.debugger, 2)
    return view


def variable(view, *path):
    is_global = path[0] == "global"
    return Variable.root(None if is_global else one(view.debugger, "ball"))._replace(path=path[is_global:])


def enter(view, path, text):
    view.commands.change(variable(view, *path))
    view.commands.prompt.type(text)
    view.commands.submit()
    return view.commands.prompt and view.commands.prompt.error


def test_instances_globals_and_the_insides_of_variables_are_listed(view):
    view.opened |= {"wall", variable(view, "stats"), variable(view, "stats", "hp")}
    assert section(view, "Instances") == [
        "Instances 3 active, 1 deactivated",
        *("ball 100001 (104, 100)", "coin 100004 deactivated"),
        *("- wall 2", "100002 (0, 0)", "100003 (900, 5)"),
    ]
    assert section(view, "Globals") == ["Globals 4", "health 100", "level 2", "lives -1", "score 0"]
    assert section(view, "Variables")[3:10] == [
        *("pace 1", 'name "Ann"', "- stats {hp: [3, 4], on: true}"),
        *("- hp [3, 4]", "[0] 3", "[1] 4", "on true"),
    ]


def test_choosing_an_instance_that_is_out_of_view_goes_to_it(view):
    section(view, "Instances")
    view.choose(view.debugger.session.world.instances("wall")[1])
    assert view.camera.centre == (905, 10)


@pytest.mark.parametrize(
    ("path", "text", "value"),
    [
        (["pace"], "-2.5", -2.5),
        (["pace"], "x / 2 + pace", 53),
        (["name"], '"Zoë"', "Zoë"),
        (["stats", "hp", 1], "9", 9),
        (["stats", "on"], "false", False),
        (["alarm", 3], "20", 20),
        (["hspeed"], "4", 4),
        (["global", "level"], "global.level + 1", 3),
        (["global", "score"], "50", 50),
    ],
)
def test_a_changed_value_is_replayed_saved_in_the_trace_and_undone(view, path, text, value):
    debugger, changed = view.debugger, variable(view, *path)
    before = changed.read(debugger.session.world)
    assert not enter(view, path, text)
    for step in (4, 0, 2):
        go(debugger, step)
    assert changed.read(debugger.session.world) == value
    go(debugger, 3)
    debugger.save()
    debugger.finish_pending()
    assert debugger.notice.startswith("Saved yard-3.jsonl, with your changes.")
    assert main(["verify", "yard-3.jsonl"]) == 0
    go(debugger, 2)
    debugger.undo_edits()
    debugger.finish_pending()
    assert changed.read(debugger.session.world) == before


def test_the_game_plays_on_with_a_changed_value(view):
    enter(view, ["pace"], "10")
    go(view.debugger, 5)
    assert one(view.debugger, "ball").x == 104 + 3 * 10 * 2


@pytest.mark.parametrize(
    ("path", "text", "error"),
    [
        (["pace"], "abc", "'abc' is read before"),
        (["pace"], '"fast"', "holds a number"),
        (["pace"], "[1]", "only a number, true, false or a string"),
        (["pace"], "1e999", "a number from -1,000,000,000"),
        (["pace"], "2e9", "a number from -1,000,000,000"),
        (["x"], "true", "can only be set to a number"),
        (["alarm", 0], '"a"', "can only be set to a number"),
    ],
)
def test_a_wrong_value_is_refused_and_changes_nothing(view, path, text, error):
    before = variable(view, *path).read(view.debugger.session.world)
    assert error in enter(view, path, text)
    assert (variable(view, *path).read(view.debugger.session.world), view.debugger.timeline.edits) == (before, {})


def test_two_changes_to_one_speed_are_both_replayed(view):
    enter(view, ["direction"], "90")
    for text in ("1", "0"):
        enter(view, ["hspeed"], text)
    for step in (0, 2):
        go(view.debugger, step)
    assert one(view.debugger, "ball").direction == 0


def test_an_undo_while_the_debugger_is_busy_says_that_it_did_nothing(view):
    enter(view, ["pace"], "2")
    view.debugger.save()
    view.debugger.undo_edits()
    assert view.debugger.notice.startswith("Nothing is undone") and view.debugger.timeline.edits


def test_a_read_only_variable_says_so(view):
    view.commands.change(variable(view, "bbox_left"))
    assert (view.commands.prompt, view.debugger.notice) == (None, "ball.bbox_left is read-only.")


def test_a_change_that_a_new_version_has_no_variable_for_is_dropped_aloud(view, tmp_path, capsys):
    enter(view, ["name"], '"Bo"')
    save(tmp_path / "yard.toml", (tmp_path / "yard.toml").read_text().replace("name =", "title ="))
    view.debugger.tick(60)
    view.debugger.finish_pending()
    assert view.debugger.timeline.edits == {}
    assert "your change at step 2 is dropped, since the scene sets ball.name" in capsys.readouterr().err


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_in_whatever_order_the_saved_trace_ends_as_the_game_is_shown(view, seed, monkeypatch):
    monkeypatch.setattr("gmlike.window.debugger.control.MAX_BURST_SECONDS", 0)
    monkeypatch.setattr("gmlike.window.debugger.commands.MAX_NEW_SECONDS", 2)
    dice, debugger = random.Random(seed), view.debugger
    actions = [
        *(partial(view.act, each) for each in Action if each not in (Action.SAVE, Action.HELP)),
        lambda: view.commands.graph(variable(view, "pace")),
        lambda: enter(view, ["pace"], str(dice.randint(-3, 3))),
        lambda: debugger.drag(one(debugger, "ball"), dice.randint(0, 99), 5),
    ]
    for _ in range(120):
        dice.choice(actions)()
        for _ in range(dice.choice((0, 1, 4, 30))):
            debugger.tick(0.1)
    go(debugger, debugger.last_step + 1)
    ball = one(debugger, "ball")
    debugger.write_recording(path := Path("run.jsonl"))
    recorded = {}
    for line in map(json.loads, path.read_text().splitlines()):
        recorded |= next((each["vars"] for each in line.get("instances", ()) if each["id"] == ball.id), {})
    assert [recorded[name] for name in ("x", "y", "pace")] == [ball.x, ball.y, ball.pace]
    assert line["step"] == debugger.session.played > 3
