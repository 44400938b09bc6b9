"""What GameMaker's compiler makes of the same GML in different versions."""

from pathlib import Path

import pytest

from gmlike import GameError
from gmlike.cli import main
from tests.gml.games import play, write_game
from tests.support import run_gml

REPEATS = "var n = 0; repeat (2.3) n++; repeat (0.3) n += 10; repeat (2) n += 100; repeat (-0.5) n = 0;"
REPEATS += "show_debug_message(n);"


@pytest.mark.parametrize(
    ("target", "version", "expected"),
    [("html5", "2024.14", "213"), ("html5", "2.2", "202"), ("windows", "2024.14", "202")],
)
def test_repeat_with_a_fraction(target, version, expected):
    assert run_gml(REPEATS, target=target, gamemaker=version) == [expected]


def test_a_lone_script_repeats_as_the_newest_export_and_a_plain_room_file_as_the_reference_cases(tmp_path, capsys):
    Path(script := tmp_path / "a.gml").write_text(REPEATS)
    assert main(["exec", str(script)]) == 0
    assert capsys.readouterr().out == "213\n"
    assert play(write_game(tmp_path, {"a": {"create": REPEATS}})) == ["202"]


@pytest.mark.parametrize(
    ("target", "version", "expected"),
    [("html5", "2.2", "[ 0,1,0,0 ]"), ("html5", "2.3", "[ 1,0,1,1 ]"), ("windows", "1.4", "[ 1,0,1,1 ]")],
)
def test_old_exports_compare_with_no_tolerance(target, version, expected):
    code = """
        var tiny = 0.000001, matched = false;
        switch (tiny) { case 0: matched = true; }
        show_debug_message([tiny == 0, tiny > 0, tiny <= 0, matched]);
    """
    assert run_gml(code, target=target, gamemaker=version) == [expected]


def test_studio_1_on_windows_takes_40_tenths_of_a_frame_for_4():
    assert run_gml("show_debug_message(3.99999833 == 4);", target="windows", gamemaker="1.4") == ["1"]


def test_a_handle_of_the_wrong_kind_is_its_number_until_handles_have_types(tmp_path):
    create = """
        var list = ds_list_create(), map = ds_map_create();
        ds_list_add(list, 7);
        draw_set_font(spr_box);
        show_debug_message([ds_list_size(map), instance_number(spr_box), spr_box.x]);
    """
    game = write_game(tmp_path, {"obj_a": {"create": create}}, [("obj_a", 5, 0)], target="windows")
    assert play(game, gamemaker="2023.6") == ["[ 1,1,5 ]"]
    with pytest.raises(GameError, match="must be an existing font, not the sprite spr_box"):
        play(game, gamemaker="2023.8")


@pytest.mark.parametrize(
    ("version", "printed"),
    [
        ("2022.6", '0 100001 [0,100001] [ 1,1,"number" ]'),
        ("2023.6", '0 ref instance 100001 [0,"@ref instance(100001)"] [ 1,0,"number" ]'),
        ("2023.8", 'ref sprite 0 ref instance 100001 ["@ref sprite(spr_box)","@ref instance(100001)"] [ 0,0,"ref" ]'),
    ],
)
def test_handles_are_numbers_in_older_versions(tmp_path, version, printed):
    kinds = "[is_real(spr_box), is_real(id), typeof(ds_list_create())]"
    create = f'show_debug_message("{{0}} {{1}} {{2}} {{3}}", spr_box, id, json_stringify([spr_box, id]), {kinds});'
    assert play(write_game(tmp_path, {"obj_a": {"create": create}}), gamemaker=version) == [printed]
