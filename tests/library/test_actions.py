"""The drag-and-drop actions of Studio 1.x, called as the GML of a project calls them."""

import pytest

from gmlike.assets import EVENTS, Code, Game, ObjectAsset, Placement, Room, Sprite, Timeline
from gmlike.engine.drawing import current_frame
from gmlike.errors import GameError
from gmlike.loading import start
from gmlike.profile import Profile

BOX = Sprite(10, 10, name="spr_box", index=0)
RELATIVE = "action_set_relative(true);"


def world_with(event, source):
    """A world in which an instance at (20, 30) has this GML as an event. A solid wall is at (50, 30)."""
    born = {EVENTS["create"]: (Code("born_speed = speed; action_move_to(x, y + 1);"),)}
    events = {EVENTS[event]: (Code(source),)}
    placed = (Placement(object="obj_actor", x=20, y=30), Placement(object="obj_wall", x=50, y=30))
    game = Game(
        profile=Profile(collision="legacy"),
        sprites=(BOX,),
        timelines=(Timeline(name="tl_walk", index=0, moments={2: Code("x += 1;")}),),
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
    return start(game)


def result_of(source, expression):
    return world_with("room_start", f"{source}\nresult = {expression};").instances("obj_actor")[0].result


def drawn_by(source):
    world = world_with("draw", source)
    world.step()
    return [repr(drawn.commands) for each in current_frame(world).passes for drawn in each.drawn]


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


@pytest.mark.parametrize(
    ("source", "x"),
    [
        ("action_timeline_set(tl_walk, 0, 0, 0)", 21),
        ("action_timeline_set(tl_walk, 0, 1, 0)", 20),
        ("action_timeline_set(tl_walk, 0, 1, 0); action_timeline_start()", 21),
        (f"action_set_timeline(tl_walk, 2); {RELATIVE} action_set_timeline_position(1)", 20),
    ],
)
def test_a_timeline_reaches_its_moment_only_if_it_runs_past_it(source, x):
    world = world_with("room_start", source)
    world.step(5)
    assert world.instances("obj_actor")[0].x == x


@pytest.mark.parametrize("source", ["action_next_room()", "action_another_room(rm_two)"])
def test_going_to_another_room(source):
    world = world_with("step", source)
    world.step(2)
    assert world.rooms.current.name == "rm_two"


@pytest.mark.parametrize(
    ("actions", "functions"),
    [
        (f"{RELATIVE} action_draw_rectangle(1, 2, 3, 4, 1)", "draw_rectangle(21, 32, 23, 34, true)"),
        ("action_color(c_red); action_draw_line(1, 2, 3, 4)", "draw_set_colour(c_red); draw_line(1, 2, 3, 4)"),
        ("action_draw_gradient_hor(0, 0, 9, 9, 1, 2)", "draw_rectangle_colour(0, 0, 9, 9, 1, 2, 2, 1, false)"),
        ("action_draw_gradient_vert(0, 0, 9, 9, 1, 2)", "draw_rectangle_colour(0, 0, 9, 9, 1, 1, 2, 2, false)"),
        ("action_draw_ellipse_gradient(0, 0, 9, 9, 1, 2)", "draw_ellipse_colour(0, 0, 9, 9, 1, 2, false)"),
        ('score = 7; action_draw_score(1, 2, "Score: ")', 'draw_text(1, 2, "Score: 7")'),
        (
            "lives = 2; action_draw_life_images(1, 2, spr_box)",
            "draw_sprite(spr_box, 0, 1, 2); draw_sprite(spr_box, 0, 11, 2)",
        ),
        (
            "health = 40; action_draw_health(0, 0, 50, 5, 4, 12)",
            "draw_healthbar(0, 0, 50, 5, 40, c_white, c_red, c_red, 0, true, true)",
        ),
    ],
)
def test_a_drawing_action_draws_what_its_function_does(actions, functions):
    assert drawn_by(actions) == drawn_by(functions) != drawn_by("")
