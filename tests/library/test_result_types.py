"""The compiler trusts return annotations and `whole`. `test_odd_arguments` holds them to bad arguments too."""

from typing import Any

import pytest

from gmlike import GameError, Instance, loading
from gmlike.assets import Room, Sprite
from gmlike.library.arguments import checked
from gmlike.library.registry import Builtin, registry
from gmlike.values import Handle
from tests.gml.games import write_game
from tests.library.results import has_type, is_as_declared

# One of each thing that has getters, so that they do not all give their value for a missing one.
OWNERS = """
var place = layer_create(5, "place"), emitter = audio_emitter_create();
owners = [0, id, obj_thing, spr_box, room, place, emitter, camera_create_view(0.5, 1, 2, 3, 4, obj_thing),
    layer_background_create(place, spr_box), layer_sprite_create(place, 0.5, 1, spr_box),
    layer_tile_create(place, 0.5, 1, spr_box, 0, 0, 2, 2), layer_text_create(place, 0.5, 1, -1, "a"),
    layer_sequence_create(place, 0.5, 1, -1), time_source_create(time_source_game, 1, time_source_units_frames, sign)];
layer_script_begin(place, sign);
camera_set_update_script(owners[7], sign);
"""


def entries():
    known = registry()
    return [*known.functions.values(), *(variable.reader for variable in known.variables.values())]


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_getters_give_what_they_declare(tmp_path, target):
    world = loading.load(write_game(tmp_path, {"obj_thing": {"create": OWNERS}}), target=target)
    world.console.notice = lambda _: None
    caller, results = world.instances("obj_thing")[0], []
    for entry in entries():
        if entry.effect in ("reads", "decorates") and entry.context and entry.arity[0] <= 1:
            for arguments in [[owner] for owner in caller.owners] if entry.arity[0] else [[]]:
                try:
                    results.append((entry, checked(entry)(world if entry.context == "world" else caller, *arguments)))
                except GameError:
                    continue
    assert [(entry.name, result) for entry, result in results if not is_as_declared(entry, result)] == []
    given = {(entry.name, result) for entry, result in results if isinstance(result, float)}
    assert {("camera_get_view_x", 0.5), ("layer_get_depth", 5), ("layer_sprite_get_x", 0.5)} <= given


@pytest.mark.parametrize(
    ("name", "returns", "whole"),
    [
        ("room", Room, False),
        ("room_width", float, True),
        ("sprite_get_width", float, True),
        ("sprite_get_xoffset", float, False),
        ("camera_get_view_x", float, False),
        ("camera_get_view_target", Any, False),
        ("layer_sprite_get_sprite", Sprite | float, False),
        ("ds_list_create", Handle, False),
        ("ini_close", str | None, False),
        ("instance_place", Instance | Handle | int, False),
        ("instance_copy", Instance, False),
    ],
)
def test_what_some_declare(name, returns, whole):
    (entry,) = [entry for entry in entries() if entry.name == name]
    assert (entry.returns, entry.traits.get("whole", False)) == (returns, whole)


def test_every_return_annotation_can_be_evaluated():
    written = {entry: getattr(entry.function, "__annotations__", {}).get("return", Any) for entry in entries()}
    assert [e.name for e, text in written.items() if e.returns is Any and text not in (Any, "Value", "Any")] == []


def test_a_false_declaration_is_noticed():
    def half() -> float:
        return 0.5

    assert is_as_declared(Builtin("half", half, {}, __name__), 0.5)
    assert not is_as_declared(Builtin("half", half, {"whole": True}, __name__), 0.5)
    assert not any(has_type(*case) for case in [(1, float), (None, Room | float), (["a"], list[float]), (1, bool)])
