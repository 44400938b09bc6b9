"""What does not compile, or keeps the original from starting, costs a port only that part."""

import json
import shutil
from pathlib import Path

import pytest

from gmlike import GameError, loading
from gmlike.assets import Code, Event, EventType, parse_event
from gmlike.porting.code.scripts import port_scripts
from gmlike.profile import Profile

FIXTURES = Path(__file__).parents[1] / "formats/projects/fixtures"
BEFORE = "function before() {\n    return 1;\n}\n"
AFTER = "function after() {\n    return before() + 1;\n}\n"


def ported(source):
    result = port_scripts([Code(source, "lib.gml")], Profile())
    exec(result.text, names := {"__name__": "lib"})
    return result, names


@pytest.mark.parametrize(
    ("broken", "line"),
    [
        ("function bad(n) {\n    var 3s = 7;\n}\n", 5),
        ("function bad(n) {\n    if (n) {\n        n = 7;\n}\n", 4),
        ("function bad(n) {\n    if (n)\n        n = 7;\n    }\n    n = 8;\n}\n", 9),
        ("function bad(n, n) {\n    return 7;\n}\n", 4),
        ("function bad(n {\n    n = 7;\n}\n", 4),
        ('function bad(n) {\n    n = "7;\n}\n', 5),
        ("function bad(n) {\n    pi = 7;\n}\n", 5),
        ("function bad(n) {\n    n = 7 +\n}\n", 5),
        ("function bad(n) {\n    " + "while (n) " * 25 + "n = 7;\n}\n", 4),
    ],
)
def test_an_error_costs_one_function_whose_gml_is_kept(broken, line):
    result, names = ported(BEFORE + broken + AFTER)
    assert [problem.place.line for problem in result.problems] == [line]
    assert names["after"]() == 2 and "at_game_start" not in names
    with pytest.raises(GameError, match=rf"the function bad is not ported \(lib.gml, line {line}\)"):
        names["bad"](None, 0)
    assert "".join(f"    # | {text}\n" for text in broken.splitlines()) in result.text


@pytest.mark.parametrize(
    ("declaration", "use"),
    [
        ("enum Pad { a = ps9_x, b }", "return Pad.b;"),
        ("enum Pad { b }\nenum Pad { a, b }", "return Pad.b;"),
        ("#macro Pad 1\n#macro Pad 2", "return Pad;"),
        ("#macro Pad probe(`)", "Pad;"),
        ("#macro Pad x = 1; \\ junk\n    y = 2`;", "Pad;"),
    ],
)
def test_a_broken_declaration_stops_only_its_uses(declaration, use):
    result, names = ported(f"{BEFORE}{declaration}\nfunction user() {{ {use} }}\n")
    assert names["before"]() == 1 and "Pad" not in names
    assert all(line in result.text for line in declaration.splitlines())
    with pytest.raises(GameError, match="Pad is not ported"):
        names["user"](None)


def test_neither_of_two_functions_with_one_name_is_chosen_silently():
    result, names = ported(BEFORE + AFTER + "function before() { return 5; }")
    assert "return 1" in result.text and "return 5" in result.text
    with pytest.raises(GameError, match="before is defined more than once"):
        names["after"](None)


def test_errors_in_both_a_function_s_head_and_its_body():
    result, names = ported(BEFORE + "function bad(n n){\n    n ` 7;\n}\n" + AFTER)
    assert names["after"]() == 2 and "at_game_start" not in names and result.text.count("n ` 7") == 1


def test_what_broken_code_declares_outlives_it():
    result, names = ported(
        "function bad() {\n#macro TWO 2\nenum E { a, b }\nglobalvar g;\njump = function() {};\nx = ;\n}\n"
        "function total() { return TWO + E.b; }\nfunction user() { jump(); g = 1; }"
    )
    assert names["total"]() == 3 and len(result.problems) == 1 and not result.names
    assert "self.world.globals.g = 1" in result.text


def test_a_call_that_becomes_fail_keeps_its_arguments_as_a_comment():
    result, _ = ported('if (x) {\n    physics_apply_force(1, ")",\n        3, 4);\n    y = 2;\n}')
    assert '        # | physics_apply_force(1, ")",\n        # |     3, 4);\n        fail(' in result.text
    assert result.text.count("# |") == 2


def test_a_game_plays_until_it_reaches_the_broken_event(port, tmp_path):
    events = {"step": "x += 2; if (x == 6) event_user(0);", "user_0": "y = 1;\ny = ;"}
    game = {"room": {"width": 9, "height": 9}, "objects": {"o": {"events": events}}}
    (source := tmp_path / "a.json").write_text(json.dumps(game | {"instances": [{"object": "o", "x": 0, "y": 0}]}))
    status, said = port(source, "-o", out := tmp_path / "out")
    assert status == 1 and "a.json:1:" in said and "cannot start, so the port has no traces" in said
    assert "- `a.json:1`: the user_0 event of o is not ported" in (out / "UNPORTED.md").read_text()
    assert not (out / "test_port.py").exists()
    (world := loading.load(out)).step(2)
    assert [each.x for each in world.instances("o")] == [4]
    with pytest.raises(GameError, match="the user_0 event of o is not ported"):
        world.step()
    status, said = port(source, "-o", out, "--force", "--verify", "--steps", 2)
    assert status == 2 and "not verified" in said and "No difference" not in said


def test_a_missing_asset_is_listed_and_the_port_plays_without_it_aloud(port, tmp_path):
    project = shutil.copytree(FIXTURES / "2024", tmp_path / "project")
    (missing := min(project.glob("objects/*/*.yy"))).unlink()
    out = tmp_path / "out"
    assert port(project, "-o", out)[0] == 1
    assert f"`{missing.relative_to(project).as_posix()}`" in (out / "UNPORTED.md").read_text()
    assert any("it is missing" in notice for notice in loading.load(out).console.notices)


def test_a_collision_with_an_object_that_python_cannot_spell(port, tmp_path):
    objects = {
        "wall": {"exact_name": "big wäll", "sprite": "s"},
        "hero": {"sprite": "s", "events": {"create": "hits = 0;", "collision:wall": "hits += 1;"}},
    }
    game = {"room": {"width": 9, "height": 9}, "sprites": {"s": {"width": 4, "height": 4}}, "objects": objects}
    game["instances"] = [{"object": name, "x": 0, "y": 0} for name in objects]
    (source := tmp_path / "a.json").write_text(json.dumps(game))
    assert port(source, "-o", tmp_path / "out", "--seconds", 1)[0] == 0
    (world := loading.load(tmp_path / "out")).step(3)
    assert [each.hits for each in world.instances("hero")] == [3]


@pytest.mark.parametrize("name", ["obj_wall", "a b", "a:b", "стена", "a_U0020_b", "a_U0020 ", "\U0001f600"])
def test_a_collision_s_method_names_its_object(name):
    event = Event(EventType.COLLISION, name)
    assert event.method.isascii() and event.method.isidentifier()
    assert parse_event(event.method.removeprefix("on_"), "_") == event
