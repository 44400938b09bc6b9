"""Choosing a version and an order, and what `verify` says when they change a run."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from gmlike import World, load
from gmlike.rules import Rules, release_of
from tests.gml.games import write_game
from tests.regression.games import read_lines

# The guard loses health in step 4 if the clock has stepped before it, and otherwise in step 5.
RACE = {
    "guard": {"create": "hp = 5;", "step": "if (clock.t > 3) hp -= 1;"},
    "walker": {"step": "x++;"},
    "clock": {"create": "t = 0; vspeed = -1;", "step": "t++; if (t == 9) vspeed += 1;"},
}
PLACED = [(name, 0, 0) for name in ("guard", "walker", "walker", "clock", "walker")]


def race(**keys):
    return write_game(Path(), RACE, PLACED, **keys)


def header(gmlike, options=""):
    gmlike(f"trace game.json --steps 12 --watch guard:hp --watch clock:direction -o t.jsonl {options}")
    first = read_lines(Path("t.jsonl"))[0]
    return first["gamemaker"], first["order"]


@pytest.mark.parametrize(
    ("keys", "options", "expected"),
    [
        ({}, "", ("2026.0", "newest")),
        ({}, "--target windows", ("2026.0", "object")),
        ({"dialect": "1.x"}, "", ("1.4", "oldest")),
        ({"dialect": "2.2"}, "", ("2.2", "oldest")),
        ({"gamemaker": "2.3.1"}, "--gamemaker 2023.6", ("2023.6", "newest")),
        ({"order": "newest"}, "--target windows", ("2026.0", "newest")),
        ({"order": "newest"}, "--order object", ("2026.0", "object")),
    ],
)
def test_a_trace_carries_the_settings_and_verifies_with_them(gmlike, keys, options, expected):
    race(**keys)
    assert header(gmlike, options) == expected
    assert "the same over 12 steps" in gmlike("verify t.jsonl")


def test_a_port_carries_the_settings(gmlike):
    race()
    gmlike("port game.json -o ported --gamemaker 2023.6 --order oldest --verify --steps 12")
    profile = load("ported").profile
    assert (profile.gamemaker, profile.order) == ("2023.6", "oldest")


@pytest.mark.parametrize(("options", "x"), [("", 1), ("--gamemaker 2026.0", 2), ("--gamemaker 2024.14", 2)])
def test_a_room_file_with_no_version_truncates_repeats_in_its_traces_and_ports_too(gmlike, options, x):
    write_game(Path(), {"a": {"step": "repeat (1.5) x++;"}, "b": {"step": "repeat (1.5) x++;"}})
    gmlike(f"trace game.json --steps 1 -o t.jsonl {options}")
    assert read_lines(Path("t.jsonl"))[-1]["instances"][0]["vars"] == {"x": x}
    gmlike(f"port game.json -o ported --only a --verify --steps 2 {options}")
    for against in ("", "--against ported"):
        assert "note" not in gmlike(f"verify t.jsonl {against}").replace("note: played with the recorded gamemaker", "")


def test_a_port_keeps_alarm_with_no_index(gmlike):
    write_game(Path(), {"a": {"step": "var e = instance_find(a, 0); e.alarm++; e.alarm += 2; x = e.alarm;"}})
    assert "the same over 3 steps" in gmlike("port game.json -o ported --verify --steps 3")


@pytest.mark.parametrize("version", ["", "latest", "3.0", "2.4", "2021.1", "2023.6-beta", "2023.", "1"])
def test_a_version_that_gamemaker_never_had(gmlike, version):
    race(gamemaker=version)
    assert re.search(r'game.json:\d+.*must be a version of GameMaker, such as "1.4"', gmlike("check game.json", 2))
    with pytest.raises(ValueError, match="gamemaker must be a version"):
        World(gamemaker=version)


def test_an_unquoted_version_is_refused_since_2024_10_would_read_as_2024_1(gmlike):
    Path("room.toml").write_text("gamemaker = 2024.10")
    assert "a version in quotes" in gmlike("check room.toml", 2)


def test_versions_sort_by_release():
    versions = [
        "1.4.9999",
        "2.0",
        "2.3.1",
        "2022.8",
        "2022.0.3.85",
        "2022.11",
        "2024.2",
        "2024.1100",
        "2024.13",
        "2026",
    ]
    assert all(release_of(a) < release_of(b) for a, b in pairwise(versions))


def test_every_rule_is_in_the_manual():
    page = (Path(__file__).parents[2] / "docs/versions.md").read_text(encoding="utf-8")
    assert [name for name in vars(Rules("2.2", "html5")) if f"`{name}`" not in page] == []


@pytest.mark.parametrize("option", ["--order newest", "--target html5"])
def test_verify_names_the_two_instances_whose_order_matters(gmlike, option):
    race(target="windows")
    header(gmlike)
    report = gmlike(f"verify t.jsonl {option}", 1)
    assert "first difference at step 4" in report
    assert "in step 4: guard (instance 100001) ran its step event before clock (instance 100004) when" in report
    assert "walker" not in report


def test_the_order_may_matter_before_a_watched_variable_shows_it(gmlike):
    objects = {
        "shown": {"create": "n = 0;", "end_step": "if (++n == 6) x = global.last;"},
        "a": {"create": "alarm[0] = 2;", "alarm_0": "global.last = 1;"},
        "b": {"create": "alarm[0] = 2;", "alarm_0": "global.last = 2;"},
    }
    write_game(Path(), objects, [("b", 0, 0), ("shown", 0, 0), ("a", 0, 0)], target="windows")
    gmlike("trace game.json --steps 9 --watch shown:x -o t.jsonl")
    report = gmlike("verify t.jsonl --order oldest", 1)
    assert (
        "at step 6" in report and "in step 2: a (instance 100003) ran its alarms before b (instance 100001)" in report
    )


def test_an_order_that_changes_nothing_passes(gmlike):
    race(target="windows")
    header(gmlike)
    assert "note" not in gmlike("verify t.jsonl --order oldest")


@pytest.mark.parametrize("option", ["--order object", "--gamemaker 2026.1"])
def test_a_pass_says_when_the_option_changed_nothing(gmlike, option):
    race(target="windows")
    header(gmlike)
    assert "nothing else was tried" in gmlike(f"verify t.jsonl {option}")


def test_verify_names_the_rule_that_an_upgrade_changes(gmlike):
    race(gamemaker="2022.11")
    header(gmlike)
    report = gmlike("verify t.jsonl --gamemaker 2024.14", 1)
    assert "at step 9" in report and "direction_resets_at_rest, which held when recorded, but does not now" in report


def test_another_version_brings_its_own_order(gmlike):
    race(gamemaker="2.2")
    header(gmlike)
    assert "the order matters in step 4: guard" in gmlike("verify t.jsonl --gamemaker 2024.14", 1)
    header(gmlike, "--order object")
    assert "at step 9" in gmlike("verify t.jsonl --gamemaker 2024.14", 1)


def test_an_edit_to_the_game_is_not_blamed_on_the_order(gmlike):
    game = race(target="windows")
    header(gmlike)
    game.write_text(game.read_text().replace("hp = 5", "hp = 6"))
    report = gmlike("verify t.jsonl --order newest", 1)
    assert "with the recorded version and order too" in report and "order matters" not in report


def test_a_trace_from_before_the_corrections_says_so_only_if_it_differs(gmlike):
    race(target="windows")
    header(gmlike, "--order newest")
    first, rest = Path("t.jsonl").read_text().split("\n", 1)
    added = ("gmlike_version", "maths", "gamemaker", "order", "legacy_json", "truncate_repeat")
    old = {key: value for key, value in json.loads(first).items() if key not in added}
    Path("old.jsonl").write_text(f"{json.dumps(old)}\n{rest}")
    assert "earlier" not in gmlike("verify old.jsonl --order newest")
    header(gmlike)
    for command in ("verify old.jsonl", "diff t.jsonl old.jsonl"):
        assert re.search('an earlier gmlike recorded .*"Corrected rules" in docs/versions.md', gmlike(command, 1))
    assert "earlier" not in gmlike("verify t.jsonl --order newest", 1)
