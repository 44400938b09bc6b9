"""Collision spaces. The values are the manual's."""

import pytest

from gmlike import Instance, Sprite, World
from gmlike.errors import ArgumentError
from gmlike.loading import load
from tests.support import run_gml

CALLS = {
    "all": ((), (False,)),
    "object": (("wall",), ("wall",)),
    "region": ((0, 0, 50, 50, True), (0, 0, 50, 50, True, False)),
}


class Wall(Instance, sprite=Sprite(16, 16)):
    pass


@pytest.fixture
def printed(tmp_path, capsys):
    """What GML prints in the Create event of the only instance."""

    def play(source, settings):
        placed = "room = { width = 64, height = 64 }\ninstances = [{ object = 'obj_a', x = 0, y = 0 }]"
        (tmp_path / "game.toml").write_text(f"{settings}\n{placed}\nobjects.obj_a.events.create = '''{source}'''")
        load(tmp_path / "game.toml")
        return "".join(capsys.readouterr()).splitlines()

    return play


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_the_enum(target):
    source = "show_debug_message([colspace.room, colspace.ui_view, colspace.ui_display, colspace.colspace_all]);"
    assert run_gml(source, target=target) == ["[ 0,1,2,3 ]"]


@pytest.mark.parametrize(
    "source",
    [
        "enum colspace { a = 7, room } show_debug_message(colspace.room);",
        "colspace = {room: 8}; show_debug_message(colspace.room);",
        "var colspace = {room: 8}; show_debug_message(colspace.room);",
        "function f(colspace) { return colspace.room; } show_debug_message(f({room: 8}));",
        "function colspace() { return 8; } var f = colspace; show_debug_message(f());",
        "globalvar colspace; colspace = 8; show_debug_message(colspace);",
    ],
)
def test_a_game_may_have_its_own_colspace(source):
    assert run_gml(source) == ["8"]


def test_a_field_may_have_the_name_of_a_built_in_enum():
    assert run_gml("var s = {colspace: colspace.ui_display}; s.colspace++; show_debug_message(s.colspace);") == ["3"]


@pytest.mark.parametrize("read", ["{}", "id.{}", "obj_a.{}", "anyone.{}", 'variable_instance_get(id, "{}")'])
def test_every_instance_is_in_the_room(printed, read):
    ui, space = read.format("on_ui_layer"), read.format("collision_space")
    source = f"var anyone = instance_find(all, 0); show_debug_message([{ui}, {space} == colspace.room]);"
    assert printed(source, "target = 'windows'") == ["[ 0,1 ]"]


@pytest.mark.parametrize("settings", ["dialect = '2.2'", "gamemaker = '2023.6'"])
@pytest.mark.parametrize("name", ["on_ui_layer", "collision_space"])
def test_an_older_game_keeps_its_own_variable(printed, settings, name):
    source = f"""
        {name} = "a"; var me = instance_find(all, 0); me.{name} += "b"; {name} += "c";
        show_debug_message(variable_instance_get(id, "{name}"));
        instance_deactivate_all(false); show_debug_message(instance_number(obj_a));
    """
    assert printed(source, settings) == ["abc", "0"]


@pytest.mark.parametrize("kind", CALLS)
@pytest.mark.parametrize(("space", "acts"), [(None, True), (0, True), (1, False), (2, False), (3, True)])
def test_activation_reaches_only_the_given_space(kind, space, acts):
    wall = World().create(Wall, 0, 0)
    on, off = ([Wall if argument == "wall" else argument for argument in arguments] for arguments in CALLS[kind])
    getattr(wall, f"instance_deactivate_{kind}")(*off, space)
    assert wall.instance_exists(Wall) != acts
    wall.instance_deactivate_all(False)
    getattr(wall, f"instance_activate_{kind}")(*on, space)
    assert wall.instance_exists(Wall) == acts


def test_the_argument_from_gml(printed):
    source = """
        instance_deactivate_object(obj_a, colspace.room); show_debug_message(instance_number(obj_a));
        instance_activate_all(colspace.ui_view); show_debug_message(instance_number(obj_a));
        instance_activate_all(collision_space); show_debug_message(instance_number(obj_a));
    """
    assert printed(source, "target = 'windows'") == ["0", "0", "1"]


@pytest.mark.parametrize("space", [-1, 4])
def test_an_unknown_space_is_an_error(space):
    with pytest.raises(ArgumentError, match="colspace"):
        World().create(Wall, 0, 0).instance_activate_all(space)
