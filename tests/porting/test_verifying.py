"""What --verify sees."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import gmlike
from gmlike import loading
from gmlike.cli import main
from gmlike.engine.host.limits import Limits
from gmlike.porting import folders
from gmlike.porting.code import port_game
from gmlike.porting.verifying import Trial, compare
from gmlike.regression.covering import covering
from gmlike.regression.setups import Setup
from tests.porting.test_port_command import tool

MENU = Path(__file__).parent / "menu"


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def spoil(monkeypatch):
    """Make the generator write one thing in place of another."""

    def arrange(old, new):
        def faulty(game, **options):
            code = port_game(game, **options)
            assert any(old in text for text in code.files.values())
            return replace(code, files={path: text.replace(old, new) for path, text in code.files.items()})

        monkeypatch.setattr(folders, "port_game", faulty)

    return arrange


def test_agreement_states_its_coverage_and_names_the_lines_that_never_ran(port, source, tmp_path):
    edit(source / "game.toml", "if (x < -50)", "if (false)")
    status, said = port(source, "-o", tmp_path / "out", "--verify", "--steps", 90)
    assert status == 0 and "hall: the same over 90 steps\nyard: the same over 90 steps\ntraces/play-hall" in said
    steps = [int(count) for count in re.findall(r"the same over (\d+) steps", said)]
    # Of its 15 lines with a statement, 1 is in moves.gml.
    assert f"No difference in {sum(steps)} steps compared, over {len(steps)} runs." in said
    assert "Original lines of GML run: 13 of 15 (86%)" in said
    ((file, first, last),) = re.findall(r"^  (\S+game\.toml): (\d+)-(\d+)$", said, re.MULTILINE)
    assert (tmp_path / file).read_text().split("\n")[int(first) - 1 : int(last)] == ["    x = 0;", "    y = 0;"]


def test_a_level_behind_menus_is_compared_and_guarded(port, spoil, monkeypatch, tmp_path):
    monkeypatch.setattr(covering, "DEFAULT_STEPS", 1500)
    status, said = port(MENU, "-o", tmp_path / "out", "--verify")
    assert status == 0 and "rooms played: menu, select, level" in said and "run: 3 of 3 (100%)" in said
    edit(tmp_path / "out/game/objects/obj_hero.py", "* 2", "* 3")
    assert tool(tmp_path / "out", "pytest", "-q")[0] == 1
    spoil("* 2", "* 3")
    status, said = port(MENU, "-o", tmp_path / "out", "--verify", "--force")
    assert status == 1 and re.search(r"obj_hero .*, x: 12 in the original, 13 in the port", said)


def test_a_room_that_dies_at_its_first_step_is_named_and_gets_no_trace(port, source, tmp_path):
    edit(source / "game.toml", "probe(7006);", "if (room == yard) x = nowhere;")
    status, said = port(source, "-o", tmp_path / "out", "--verify")
    assert status == 0 and "These rooms were not compared: yard" in said
    assert not list(tmp_path.glob("out/traces/*yard*"))


@pytest.mark.parametrize(
    ("number", "what"),
    [
        (7001, "@drawing"),
        (7002, ", bag:"),
        (7003, "global, turns"),
        (7004, ", alarm:"),
        (7005, ", image_alpha:"),
        (7006, "the probes"),
        (7007, "@messages"),
    ],
)
def test_a_difference_of_any_kind_is_found(port, spoil, source, tmp_path, number, what):
    spoil(str(number), "8000")
    status, said = port(source, "-o", tmp_path / "out", "--verify", "--steps", 3)
    assert status == 1
    assert what in said.partition("hall: first difference at step 1\n")[2].split("\n")[0]


def test_both_get_the_keys_that_only_the_gml_mentions(port, spoil, source, tmp_path):
    spoil('"K"', '"J"')
    status, said = port(source, "-o", tmp_path / "out", "--verify", "--room", "yard")
    assert status == 1
    assert re.search(r"obj_player .*, x: 2 in the original, 0 in the port\n  keys held: .*K", said)


def test_a_given_trace_is_played_too(port, spoil, source, tmp_path):
    (keys := tmp_path / "keys.json").write_text('{"5": ["K"]}')
    trace = tmp_path / "walk.jsonl"
    assert main(["trace", str(source), "--room", "yard", "--steps", "9", "--input", str(keys), "-o", str(trace)]) == 0
    words = source, "-o", tmp_path / "out", "--force", "--verify", "--steps", 0, "--input", trace
    assert "walk.jsonl: the same over 9 steps" in port(*words)[1]
    spoil('"K"', '"J"')
    status, said = port(*words)
    assert status == 1 and "walk.jsonl: first difference at step 5" in said


def test_an_error_that_the_port_repeats_is_agreement(port, source, tmp_path):
    edit(source / "game.toml", "probe(7006);", "if (global.turns > 20000) x = nowhere;")
    status, said = port(source, "-o", tmp_path / "out", "--verify", "--room", "hall")
    assert status == 0
    assert "hall: the same until both fail alike at step 3" in said and "nowhere" in said
    assert "the game fails at step 3, in play" in said
    assert main(["verify", *map(str, tmp_path.glob("out/traces/*.jsonl")), "--against", str(tmp_path / "out")]) == 0


def test_agreement_over_no_steps_does_not_pass(port, source, tmp_path):
    edit(source / "game.toml", "global.turns = 0;", "x = nowhere;")
    status, said = port(source, "-o", tmp_path / "out", "--verify")
    assert status == 2 and "written but not verified" in said and "no traces and no test" in said


def test_an_error_in_the_port_alone_is_a_difference(port, spoil, source, tmp_path):
    spoil("7004", "self.nowhere")
    status, said = port(source, "-o", tmp_path / "out", "--verify")
    assert status == 1 and "the run in the original continues, but the run in the port fails" in said


def test_the_port_is_not_led_into_the_original_s_endless_loop(source):
    game = loading.read(source)
    edit(source / "game.toml", "probe(7006);", "probe(7006); while (global.turns > 20000) {}")
    outcome = compare(loading.read(source), game, Trial("hall", Setup(limits=Limits(seconds=0.02)), 9))
    assert outcome.steps == 2 and "the original freezes at step 3" in outcome.text


@pytest.mark.parametrize("names", [["obj_player"], ["obj_actor"], ["obj_guard", "obj_wall"]], ids="+".join)
def test_a_mixed_game_verifies(port, source, tmp_path, names):
    out = tmp_path / "out"
    status, said = port(source, "-o", out, "--verify", "--steps", 40, *(f"--only={name}" for name in names))
    assert status == 0 and "yard: the same over 40 steps" in said
    game = loading.read(out)
    assert {asset.name for asset in game.objects if asset.python} == set(names)
    assert {asset.name for asset in game.objects if asset.events} == {"obj_actor", "obj_player", "obj_guard"} - {*names}
    assert (out / "scripts/moves.gml").read_text() == (source / "moves.gml").read_text()


@pytest.mark.parametrize("code", ["with (o_b) event_inherited();", "x -= 1; event_inherited(); o_b.x += 1;"])
def test_a_ported_child_reaches_its_parent_in_gml(port, tmp_path, code):
    (tmp_path / "g.toml").write_text(f"""
        objects.o_base = {{ events.step = "x += 1;" }}
        objects.o_a = {{ parent = "o_base", events.step = "{code}" }}
        objects.o_b = {{ parent = "o_base", events.step = "y += 1;" }}
        map = {{ cell = 32, legend = {{ A = "o_a", B = "o_b" }}, rows = ["AB"] }}
    """)
    assert port(tmp_path / "g.toml", "-o", tmp_path / "out", "--only", "o_a")[0] == 0
    world = gmlike.load(tmp_path / "out")
    world.step(3)
    assert [instance.x for instance in world.each("o_base")] == [0, 35]


def test_a_mixed_game_can_be_ported_further(port, source, tmp_path):
    assert port(source, "-o", tmp_path / "1", "--only", "obj_guard")[0] == 0
    with (tmp_path / "1/game/objects/obj_guard.py").open("a") as file:
        file.write("# An edit of mine.\n")
    for step, only in ((2, ["--only", "obj_player"]), (3, [])):
        status, said = port(tmp_path / str(step - 1), "-o", tmp_path / str(step), *only)
        assert status == 0, said
    last = loading.read(tmp_path / "3")
    assert not list((tmp_path / "3").rglob("*.gml"))
    assert "An edit of mine" in last.objects[-1].python.file.read_text()
    outcome = compare(loading.read(source), last, Trial("hall", Setup(), 60))
    assert (outcome.agrees, outcome.steps) == (True, 60), outcome.text
