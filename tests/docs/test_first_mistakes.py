"""What a newcomer who pastes in a tutorial's script is told."""

import json

import pytest

from gmlike.cli import main

ROOM = {"room": {"width": 64, "height": 64}, "instances": [{"object": "obj_player", "x": 0, "y": 0}]}


@pytest.fixture
def told(tmp_path, capsys):
    def told(step, *words, **changes):
        path = tmp_path / "room.json"
        path.write_text(json.dumps(ROOM | {"objects": {"obj_player": {"events": {"step": step}}}} | changes))
        main([*words, str(path)])
        return "".join(capsys.readouterr())

    return told


@pytest.mark.parametrize("words", [["check"], ["trace", "--steps=1"]], ids=["check", "trace"])
@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("obj_wall", "[objects.obj_wall]"),
        ("oWall", "[objects.oWall]"),
        ("spr_run", "[sprites.spr_run]"),
        ("snd_jump", "[sounds.snd_jump]"),
        ("rm_two", "rm_two.toml"),
        ("objective", None),
        ("spring", None),
    ],
)
def test_a_missing_asset_is_not_only_called_a_variable(told, words, name, advice):
    text = told(f"a = {name};", *words)
    assert f"'{name}' is read" in text
    assert advice in text if advice else "If it is meant" not in text


@pytest.mark.parametrize(("room", "side"), [({}, "width"), ({"width": 64}, "height")])
def test_a_room_without_a_size_is_shown_how_to_give_one(told, room, side):
    assert f"needs '{side}' when there is no map, as in: room = {{ width" in told("", "check", room=room)


def test_a_pasted_code_fence_is_named(told):
    assert "leave out the marks" in told("```\nx += 1;\n```", "check")
