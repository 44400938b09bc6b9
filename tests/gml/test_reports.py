"""What a user is told when GML is wrong."""

import pytest

from gmlike import CompileError, GameError, Instance, Sprite, World, load
from tests.gml.games import play, write_game
from tests.support import run_gml


def report(source, kind=GameError):
    with pytest.raises(kind) as caught:
        run_gml(source)
    return str(caught.value)


def test_a_syntax_error_has_its_file_line_column_and_caret():
    assert report("a = 1;\n\tb = (2 + );\n", CompileError).split("\n") == [
        "test.gml:2:11: error: expected a value, but found ')'",
        "    b = (2 + );",
        "             ^",
    ]


def test_misspelt_functions_are_told_along_with_syntax_errors():
    text = report("a = flor(1.5);\nb = ;\nc = clamp(1);", CompileError)
    assert "test.gml:1:5: error: unknown function 'flor'. Did you mean 'floor'?" in text
    assert "test.gml:2:5: error: expected a value" in text
    assert "test.gml:3:5: error: clamp(" in text


def test_a_fault_in_a_macro_is_placed_where_it_is_used():
    assert report("#macro BAD unset + 1\n\na = BAD;").startswith("test.gml:3:5: error: ")


def test_a_run_time_error_points_into_an_expression_of_several_lines():
    assert report("var list = [1];\na = 1 +\n    list[3];").startswith("test.gml:3:9: error: index 3 is out of range")


def test_a_column_counts_characters_and_not_bytes():
    assert report('a = "ééé" + unset;').startswith("test.gml:1:13: ")


@pytest.mark.parametrize("fault", ["a = @;", "a = unset;"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("room.toml", "objects.obj_a.events.create = '''\nb = 1;\n  c = 2; FAULT\n'''"),
        ("room.toml", 'objects.obj_a.events.create = "b = \\"\\u00e9\\";\\nc = 2;\\tFAULT"'),
        ("room.toml", '[objects.obj_a.events]\ncreate = """\\\n   b = 1; \\\n   FAULT"""'),
        ("room.json", '"objects": {"obj_a": {"events": {\n"create": "b = \\"x\\";\\n\\nc = 2; FAULT"}}}'),
    ],
)
def test_the_place_of_gml_in_a_room_file_is_in_that_file(tmp_path, name, text, fault):
    if name.endswith("toml"):
        text = 'room = { width = 9, height = 9 }\ninstances = [{ object = "obj_a", x = 0, y = 0 }]\n' + text
    else:
        text = '{"room": {"width": 9, "height": 9},\n"instances": [{"object": "obj_a", "x": 0, "y": 0}],\n' + text + "}"
    (path := tmp_path / name).write_text(text.replace("FAULT", fault))
    line, column = next((n, row.index("FAULT") + 5) for n, row in enumerate(text.split("\n"), 1) if "FAULT" in row)
    with pytest.raises((CompileError, GameError)) as caught:
        load(path)
    assert str(caught.value).startswith(f"{path}:{line}:{column}: error: ")


def test_a_run_time_error_has_the_calls_the_object_the_event_and_the_step(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lib.gml").write_text("function inner() {\n  return helth;\n}\nfunction outer() { inner(); }\n")
    (tmp_path / "step.gml").write_text("if (++age == 3)\n  array_foreach([1], function() { outer(); });\n")
    objects = {"obj_hero": {"create": "age = 0;", "step": {"file": "step.gml"}}}
    with pytest.raises(GameError) as caught:
        play(write_game(tmp_path, objects, scripts={"file": "lib.gml"}).relative_to(tmp_path), steps=9)
    first, *rest = str(caught.value).split("\n")
    assert first.startswith("lib.gml:2:10: error: the variable 'helth' is read before it is set")
    assert rest == [
        "    return helth;",
        "           ^",
        "  in inner (lib.gml:2:10)",
        "  in outer (lib.gml:4:20)",
        "  in anon (step.gml:2:35)",
        "  in the step event of obj_hero (step.gml:2:3)",
        "  during the step event of obj_hero (instance 100001), step 3",
    ]


def test_an_error_that_is_thrown_again_keeps_its_message():
    assert "'unset' is read before it is set" in report("try { a = unset; } catch (e) { throw e; }")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('place_meeting(x, "up", obj_a)', 'place_meeting: argument 2 (y) must be a number, not the string "up"'),
        ("place_meeting(x, y, undefined)", "place_meeting: argument 3 ("),
        ("ds_list_add(7, 1)", "ds_list_add: argument 1 ("),
        ("array_push(1, 2)", "array_push: argument 1 ("),
        ("max(1, 2, [])", "must be a number, not an array"),
    ],
)
def test_a_wrong_argument_names_the_function_the_argument_the_instance_and_the_line(tmp_path, call, message):
    (tmp_path / "step.gml").write_text(f"\na = {call};")
    with pytest.raises(GameError) as caught:
        play(write_game(tmp_path, {"obj_a": {"step": {"file": "step.gml"}}}), steps=1)
    text = str(caught.value)
    assert "step.gml:2:5: error: " in text and message in text and "obj_a (instance 100001)" in text


def test_a_missing_built_in_that_is_never_reached_stops_nothing():
    assert run_gml("if (false) physics_world_create(1); show_debug_message(1);") == ["1"]


@pytest.mark.parametrize(
    "use", ["var held = physics_world_create; held(1);", "script_execute(physics_world_create);", "phy_active = 1;"]
)
def test_no_way_of_using_a_missing_built_in_can_be_caught(use):
    assert "gmlike does not have the built-in" in report(f"try {{ {use} }} catch (e) {{}}")


def test_a_fatal_error_that_passes_a_catch_keeps_each_call_once():
    text = report("function f() { try { physics_world_create(1); } catch (e) {} }\ntry { f(); } catch (e) {}")
    assert [line for line in text.split("\n") if line.startswith("  in ")] == [
        "  in f (test.gml:1:22)",
        "  in test (test.gml:2:7)",
    ]


def test_a_wrong_argument_from_python_is_told_in_the_same_way():
    class Walker(Instance, sprite=Sprite(4, 4)):
        def on_step(self):
            self.place_meeting("left", 0, Walker)

    world = World()
    world.create(Walker, 0, 0)
    world.create(Walker, 1, 0)
    with pytest.raises(GameError, match=r"(?s)test_reports.py:\d+.*argument 1 \(x\) must be a number.*Walker \(inst"):
        world.step()
