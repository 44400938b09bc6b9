"""The layer functions see the instances that a targeted room will start with."""

import pytest

from gmlike.assets import Code, Game, Layer, ObjectAsset, Placement, Room
from gmlike.loading import start

PLACED = [(100002, "Front"), (100001, "Back"), (100000, "Front")]


def play(first_code, second_code=""):
    """Run code with the second room as the target, and then go there."""
    second = Room(
        name="second", index=1, width=9, height=9, layers=(Layer(name="Front"), Layer(name="Back", depth=100)),
        instances=tuple(Placement(object="obj", x=0, y=0, id=number, layer=layer) for number, layer in PLACED),
        creation_code=Code(second_code),
    )  # fmt: skip
    code = Code(f"layer_set_target_room(second); {first_code} layer_reset_target_room(); room_goto(second);")
    first = Room(name="first", index=0, width=9, height=9, creation_code=code)
    world = start(Game(objects=(ObjectAsset(name="obj", index=0),), rooms=(first, second)))
    world.step()
    return world


def test_a_placement_is_an_element_that_stays_valid_in_its_room():
    before = """
        global.front = layer_get_all_elements("Front");
        global.ids = array_map(global.front, function(element) { return layer_instance_get_instance(element); });
        global.is_instance = layer_get_element_type(global.front[0]) == layerelementtype_instance;
        global.where = layer_get_name(layer_get_element_layer(global.front[0]));
    """
    after = 'global.found = layer_instance_get_instance(global.front[0]); global.now = layer_get_all_elements("Front");'
    seen = play(before, after).globals
    assert (seen.ids, seen.is_instance, seen.where) == ([100000, 100002], True, "Front")
    assert (seen.found.id, seen.now) == (100000, seen.front)


@pytest.mark.parametrize(
    ("code", "depths"),
    [
        ('layer_element_move(layer_get_all_elements("Front")[1], "Back");', {100002: 100, 100001: 100, 100000: 0}),
        ('layer_element_move(layer_get_all_elements("Back")[0], layer_create(7));', {100002: 0, 100001: 7, 100000: 0}),
        ('layer_destroy_instances("Front");', {100001: 100}),
        ('layer_destroy("Back");', {100002: 0, 100000: 0}),
    ],
)
def test_changes_to_placements_show_when_the_room_starts(code, depths):
    assert {each.id: each.depth for each in play(code).instances()} == depths
