"""Listing instances and variables, and changing a value."""

import pytest

from gmlike.cli import main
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
    ("text", "error"),
    [
        ("abc", "'abc' is read before"),
        ('"fast"', "holds a number"),
        ("[1]", "only a finite"),
        ("1e999", "only a finite"),
    ],
)
def test_a_wrong_value_is_refused_and_changes_nothing(view, text, error):
    assert error in enter(view, ["pace"], text)
    assert (one(view.debugger, "ball").pace, view.debugger.timeline.edits) == (1, {})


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
