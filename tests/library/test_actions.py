"""The drag-and-drop actions of Studio 1.x, called as the GML of a project calls them."""

import pytest

from gmlike.assets import EVENTS, Code, Game, ObjectAsset, Placement, Room, Sprite
from gmlike.errors import GameError
from gmlike.loading import start
from gmlike.profile import Profile

BOX = Sprite(10, 10, name="spr_box", index=0)
RELATIVE = "action_set_relative(true);"


def result_of(source, expression):
    """An expression's value after this GML has run in an instance at (20, 30), with a solid wall at (50, 30)."""
    born = {EVENTS["create"]: (Code("born_speed = speed; action_move_to(x, y + 1);"),)}
    events = {EVENTS["room_start"]: (Code(f"{source}\nresult = {expression};"),)}
    placed = (Placement(object="obj_actor", x=20, y=30), Placement(object="obj_wall", x=50, y=30))
    game = Game(
        profile=Profile(collision="legacy"),
        sprites=(BOX,),
        objects=(
            ObjectAsset(name="obj_actor", index=0, sprite=BOX, events=events),
            ObjectAsset(name="obj_wall", index=1, sprite=BOX, solid=True),
            ObjectAsset(name="obj_shot", index=2, sprite=BOX, events=born),
        ),
        rooms=(
            Room(name="rm_one", index=0, width=100, height=80, instances=placed),
            Room(name="rm_two", index=1, width=1, height=1),
        ),
    )
    return start(game).instances("obj_actor")[0].result


@pytest.mark.parametrize(
    ("source", "expression", "expected"),
    [
        ('action_move("000000010", 4)', "[direction, speed]", [90, 4]),
        ('action_move("100000000", 4)', "direction", 225),
        ('speed = 3; action_move("000010000", 4)', "speed", 0),
        ('speed = 3; action_move("000000000", 4)', "speed", 3),
        (f'speed = 3; {RELATIVE} action_move("000100000", 4)', "hspeed", -7),
        (f"hspeed = 3; {RELATIVE} action_set_motion(270, 4)", "[hspeed, vspeed]", [3, 4]),
        (f"{RELATIVE} action_move_point(0, 9, 2)", "[hspeed, vspeed]", [0, 2]),
        (f"action_set_gravity(90, 1); {RELATIVE} action_set_gravity(90, 1)", "[gravity_direction, gravity]", [180, 2]),
        ("vspeed = 2; action_reverse_ydir()", "vspeed", -2),
        ("action_move_to(1, 2); action_move_start()", "[x, y]", [20, 30]),
        ("action_snap(16, 16)", "[x, y]", [16, 32]),
        ("x = -1; hspeed = -1; action_wrap(0)", "x", 109),
        ("x = -1; hspeed = 1; action_wrap(0)", "x", -1),
        ("y = 80; vspeed = 1; action_wrap(2)", "y", -10),
        ("action_move_contact(0, -1, 0)", "x", 40),
        (f"{RELATIVE} action_create_object(obj_shot, 1, 2)", "[obj_shot.x, obj_shot.y]", [21, 33]),
        ("action_create_object_motion(obj_shot, 0, 0, 5, 180)", "[obj_shot.born_speed, obj_shot.hspeed]", [5, -5]),
        ("action_create_object_random(-1, -1, obj_shot, -1, 0, 0)", "instance_number(obj_shot)", 1),
        ("action_create_object_random(-1, -1, -1, -1, 0, 0)", "instance_number(all)", 2),
        (f"{RELATIVE} action_kill_position(35, 5)", "instance_number(obj_wall)", 0),
        (f"{RELATIVE} action_set_alarm(5, 2); action_set_alarm(4, 2)", "alarm[2]", 9),
        ("action_sprite_transform(2, 3, 45, 2)", "[image_xscale, image_yscale, image_angle]", [2, -3, 45]),
        (f"action_set_score(10); {RELATIVE} action_set_score(2.6)", "[score, action_if_score(12, 2)]", [13, True]),
        (f"action_set_life(3); {RELATIVE} action_set_life(-1)", "lives", 2),
        (f"{RELATIVE} action_set_health(-0.5)", "health", 99.5),
        ("", "[action_if_empty(41, 30, 0), action_if_collision(41, 30, 1)]", [False, True]),
        (RELATIVE, "[action_if_object(obj_wall, 20, 0), action_if_object(obj_wall, 21, 0)]", [False, True]),
        ("", "[action_if_number(obj_wall, 1, 0), action_if_number(obj_wall, 1, 1)]", [True, False]),
        ("", "[action_if_aligned(10, 15), action_if_aligned(8, 0)]", [True, False]),
        ("", "[action_if_previous_room(), action_if_next_room()]", [False, True]),
        ("", "[action_if_mouse(0), action_if_mouse(1)]", [True, False]),
        ("", 'action_if_variable("a", "a", 0)', True),
        ("", "action_if_dice(1)", True),
    ],
)
def test_an_action(source, expression, expected):
    assert result_of(source, expression) == expected


@pytest.mark.parametrize(("value", "expected"), [(1, "01010"), (2, "10011"), (3, "00101")])
def test_the_menu_of_comparisons(value, expected):
    answers = result_of("", f"[{', '.join(f'action_if_variable({value}, 2, {n})' for n in range(5))}]")
    assert "".join(str(int(answer)) for answer in answers) == expected


def test_a_die_of_four_sides_wins_about_one_time_in_four():
    # The standard deviation is 27.
    assert 900 < result_of("wins = 0; repeat (4000) wins += action_if_dice(4);", "wins") < 1100


def test_move_fixed_needs_nine_arrows():
    with pytest.raises(GameError, match="nine characters"):
        result_of('action_move("01", 1)', "0")
