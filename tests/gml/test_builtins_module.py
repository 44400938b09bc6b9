import ast
import inspect
import keyword

import pytest

from gmlike import GameError, Instance, Sprite, World, builtins
from gmlike.library.registry import registry
from gmlike.values import gml_name
from gmlike.values.names import FUNCTION_NAMES
from tests.generate import GENERATED, ROOT, stub


class Box(Instance, sprite=Sprite(10, 10)):
    pass


def test_functions_variables_and_constants_import_by_their_gml_names():
    from gmlike.builtins import keyboard_check, place_meeting, room_speed, room_width, set_room_speed, sign, vk_left

    world = World(320, 200)
    box = world.create(Box, 0, 0)
    world.create(Box, 20, 0)
    set_room_speed(world, 30)
    assert (sign(-3), vk_left, room_width(world), room_speed(world)) == (-1, 37, 320, 30)
    assert keyboard_check(world, vk_left) is False
    assert [place_meeting(box, x, 0, Box) for x in (5, 15)] == [False, True]


def test_a_count_stays_an_int_so_that_python_can_loop_over_it():
    assert list(range(builtins.string_length("abc"))) == [0, 1, 2]


def test_arguments_are_converted_and_checked():
    assert builtins.string_char_at("abc", 2.0) == "b"
    with pytest.raises(GameError, match="a number"):
        builtins.sign([1])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("keyboard_chek", "Did you mean 'keyboard_check'"),
        ("physics_world_create", "does not have the built-in function physics_world_create"),
        ("set_current_time", "current_time is read-only"),
    ],
)
def test_an_absent_name_says_why(name, message):
    with pytest.raises(ImportError, match=message):
        exec(f"from gmlike.builtins import {name}")
    with pytest.raises(AttributeError, match=message):
        getattr(builtins, name)


def test_the_stub_declares_just_what_the_module_gives():
    body = ast.parse(stub()).body
    declared = {node.name for node in body if isinstance(node, ast.FunctionDef)}
    # The stub's own type aliases have values.
    declared |= {node.target.id for node in body if isinstance(node, ast.AnnAssign) and node.value is None}
    assert sorted(declared) == dir(builtins)
    assert [name for name in declared if keyword.iskeyword(name) or not hasattr(builtins, name)] == []


@pytest.mark.parametrize("path", GENERATED)
def test_generated_files_are_up_to_date(path):
    is_current = (ROOT / path).read_text(encoding="utf-8") == GENERATED[path]()
    assert is_current, f"{path} is out of date: run python tests/generate.py"


def test_no_member_of_instance_can_collide_with_a_games_variable():
    class Busy(Instance, sprite=Sprite(4, 4)):
        def on_step(self):
            self.speed, self.alarm[0], self.depth = 1, 5, 3
            self.place_meeting(0, 0, Busy)

    world = World()
    instance = world.create(Busy, 0, 0)
    world.step(2)
    reachable = {name for name in dir(instance) if gml_name(name) is not None}
    assert reachable - Instance.__built_in__ == {"hv", "vv"}
    methods = {name for name in dir(Instance) if inspect.isfunction(getattr(Instance, name)) and name[0] != "_"}
    assert methods <= FUNCTION_NAMES


def test_every_built_in_has_a_description():
    known = registry()
    described = {name: entry.function for name, entry in known.functions.items()}
    described |= {name: variable.reader.function for name, variable in known.variables.items()}
    assert [name for name, function in described.items() if not inspect.getdoc(function)] == []
