"""Why an instance is where it is: its causes, its partner and the game's verdict."""

from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

from gmlike import Instance, load
from gmlike.regression.random_play import RandomPlayer
from gmlike.window.debugger.code_scan import CodeScan
from gmlike.window.debugger.query_log import MAX_PER_INSTANCE
from gmlike.window.debugger.view import View
from tests.window.debugger.driving import debugger_of, go, one, section, shown, view_of, write_room

ROOMS = Path(__file__).parents[3] / "rooms"
BALL_AND_WALL = [("ball", 100, 100), ("wall", 115, 100)]


def after(view, step):
    go(view.debugger, step)
    return view


def test_each_write_is_listed_in_order_with_its_line(tmp_path):
    code = "push = 7;\nwhile (!place_meeting(x + 1, y, wall)) x += 1;\nmood = 2;\npush = 0;\nx += push;\ny -= 0.5;"
    view = after(view_of(tmp_path, code, {"wall": ""}, BALL_AND_WALL), 1)
    assert [line[:30] if line.startswith("while") else line for line in section(view, "Causes")] == [
        "Causes moved by (5, -0.5)",
        *("step.gml:1 push = 7", "push = 7;"),
        *("1 step.gml:2 x 100 → 105 (5 writes)", "while (!place_meeting(x + 1, y"),
        *("step.gml:4 push 7 → 0", "push = 0;"),
        *("step.gml:5 x stays 105", "x += push;"),
        *("2 step.gml:6 y 100 → 99.5", "y -= 0.5;"),
    ]
    paths = [cause.path for cause in view.debugger.timeline.log.causes_of(one(view.debugger, "ball")) if cause.path]
    assert paths == [[(x, 100) for x in range(100, 106)], [(105, 100), (105, 99.5)]]


def test_built_in_motion_a_roll_back_and_the_event_are_listed(tmp_path):
    (tmp_path / "hit.gml").write_text("hspeed = 0;")
    ball = 'events.create = "hspeed = 9; friction = 1;"\nevents."collision:wall" = { file = "hit.gml" }'
    view = after(view_of(tmp_path, "", {"ball": ball, "wall": "solid = true"}, BALL_AND_WALL), 1)
    assert section(view, "Causes") == [
        "Causes moved, and came back",
        *("friction and gravity speed 9 → 8", "hspeed 9 → 8"),
        "1 built-in motion x 100 → 108",
        "2 roll-back from a solid x 108 → 100",
        *("collision with wall 100002", "ball's event for wall"),
        *("hit.gml:1 hspeed 8 → 0", "hspeed = 0;"),
    ]


def test_a_write_by_another_instance_and_a_creation_have_their_lines(tmp_path):
    code = "with (wall) x += 3;\nwith (instance_create_depth(7, 8, 0, wall)) y += 1;"
    view = after(view_of(tmp_path, code, {"wall": ""}, BALL_AND_WALL), 1)
    old, new = view.debugger.session.world.instances("wall")
    view.choose(old)
    assert section(view, "Causes")[:2] == ["Causes moved by (3, 0)", "1 step.gml:1 x 115 → 118"]
    view.choose(new)
    assert [line for line in section(view, "Causes") if not line.startswith("with")] == [
        "Causes moved by (0, 1)",
        *("creation, step.gml:2 x = 7", "y = 8"),
        "1 step.gml:2 y 8 → 9",
    ]


def test_a_turn_is_listed_only_if_it_changes_the_box(tmp_path):
    code = "image_yscale = 1;\nimage_xscale = -1;\nmask_index = box;"
    view = after(view_of(tmp_path, code, {"wall": ""}, BALL_AND_WALL), 1)
    assert section(view, "Causes")[1:] == [
        "step.gml:2 image_xscale 1 → -1",
        "image_xscale = -1;",
        "so its mask changed",
    ]


def test_an_animation_is_listed_in_the_step_in_which_it_changes_the_mask(tmp_path):
    for number, width in enumerate((4, 10)):
        Image.new("RGBA", (width, 10), "red").crop((0, 0, 10, 10)).save(tmp_path / f"{number}.png")
    sprite = 'sprites.walk = { image = ["0.png", "1.png"], mask = "precise_per_frame" }'
    ball = 'events.create = "sprite_index = walk; image_speed = 0.5;"'
    view = view_of(tmp_path, "", {"ball": ball, "wall": ""}, BALL_AND_WALL, sprite)
    assert [section(after(view, step), "Causes")[1:] for step in (1, 2)] == [
        [],
        ["animation image_index 0.5 → 1", "so its mask changed"],
    ]


def test_a_number_that_is_nearly_whole_is_not_shown_as_whole(tmp_path):
    view = after(view_of(tmp_path, "x -= 0.00001;", {"wall": ""}, BALL_AND_WALL), 1)
    assert section(view, "Causes")[1] == "1 step.gml:1 x 100 → 99.99999"


def test_a_path_and_a_loaded_game_are_causes(tmp_path):
    code = "if (x == 100) { p = path_add(); path_add_point(p, 0, 0, 100); path_add_point(p, 50, 0, 100);"
    code += (
        ' path_start(p, 2, path_action_stop, false); }\nif (x == 102) game_save("a");\nif (x == 106) game_load("a");'
    )
    view = view_of(tmp_path, code, {"wall": ""}, BALL_AND_WALL)
    assert "1 its path x 102 → 104" in section(after(view, 2), "Causes")
    assert any("game_load x 10" in line for step in (4, 5) for line in section(after(view, step), "Causes"))


def test_an_a_that_a_restart_removed_is_not_compared_with_its_successor(tmp_path):
    view = after(view_of(tmp_path, "x += 1; game_restart();", {}, BALL_AND_WALL[:1]), 1)
    assert shown(view)[:2] == ["A ball gone 100001", "Causes moved by (1, 0)"]


def test_a_flood_of_writes_is_counted_and_the_total_is_right(tmp_path):
    view = after(view_of(tmp_path, "repeat (300) {\nx += 1;\ny += 2;\n}", {"wall": ""}, BALL_AND_WALL), 1)
    assert view.debugger.timeline.log.cause_log.dropped[one(view.debugger, "ball")] == 600 - MAX_PER_INSTANCE
    assert "Causes moved by (300, 600)" in shown(view)


@pytest.mark.parametrize("room", ["platformer", "top_down", "compare", "tiled_level"])
def test_the_causes_lead_without_a_gap_from_where_each_instance_was_to_where_it_is(room):
    debugger, moves = debugger_of(ROOMS / f"{room}.toml", RandomPlayer(2)), 0
    for step in range(1, 90):
        before = {each: (each.x, each.y) for each in debugger.session.world.roster.active}
        go(debugger, step)
        for instance, start in before.items():
            paths = [[start], *(it.path for it in debugger.timeline.log.causes_of(instance) if it.path)]
            assert all(a[-1] == b[0] for a, b in pairwise([*paths, [(instance.x, instance.y)]]))
            moves += len(paths) - 1
    assert moves > 10


def test_a_closed_debugger_leaves_no_hook_on_the_game(tmp_path):
    view = after(view_of(tmp_path, "x += 1;", {"wall": ""}, BALL_AND_WALL), 1)
    cls = type(one(view.debugger, "ball"))
    assert cls.__setattr__ is not object.__setattr__
    view.debugger.hide()
    view.debugger.tick(0.25)
    assert cls.__setattr__ is Instance.__setattr__ is object.__setattr__


def test_b_is_the_brick_that_was_hit_although_it_is_gone_and_another_is_nearer(tmp_path):
    ball = 'events.create = "hspeed = 8;"\nevents."collision:brick" = "instance_destroy(other); x -= 8;"'
    instances = [("ball", 100, 100), ("brick", 100, 89), ("brick", 115, 100)]
    view = after(view_of(tmp_path, "", {"ball": ball, "brick": ""}, instances), 1)
    assert shown(view)[1] == "B brick collided 100003"
    assert section(view, "Verdict") == [
        "Verdict a collision event ran",
        "ball's event for brick ran",
        "B was then destroyed.",
    ]
    assert not any("apart" in line for line in shown(view))


def test_a_stays_chosen_in_the_step_that_destroys_it(tmp_path):
    code = "if (place_meeting(x + 6, y, wall)) instance_destroy();"
    view = after(view_of(tmp_path, code, {"wall": ""}, BALL_AND_WALL), 1)
    assert shown(view)[:2] == ["A ball gone 100001", "B wall hit 100002"]
    assert shown(after(view, 2))[0] == "A wall 100002"


def test_touching_boxes_lead_with_the_game_s_miss(tmp_path):
    instances = [("ball", 100, 100), ("coin", 102, 102), ("wall", 110, 100)]
    view = after(view_of(tmp_path, "stuck = place_meeting(x, y, wall);", {"wall": "", "coin": ""}, instances), 1)
    assert shown(view)[1:3] == ["B wall asked about 100003", "Verdict place_meeting missed"]
    assert section(view, "Verdict")[1:] == [
        "place_meeting in place miss",
        "After the step, the boxes touch, with B on the right.",
        "place_meeting(x, y, B) would be false",
    ]
    assert section(view, "Four conditions") == ["Four conditions"]
    view.folded.clear()
    assert section(view, "Four conditions")[0] == "Four conditions 4 of 4: edges only touch"


def test_a_miss_and_a_hit_are_given_in_their_order(tmp_path):
    view = after(view_of(tmp_path, "while (!place_meeting(x + 1, y, wall)) x++;", {"wall": ""}, BALL_AND_WALL), 1)
    assert section(view, "Verdict")[1:3] == ["place_meeting at x + 1 miss", "later, place_meeting at x + 1 hit"]


def test_a_wall_at_the_side_is_b_before_the_floor(tmp_path):
    code = "a = place_meeting(x + 1, y, wall); b = place_meeting(x, y + 1, wall);"
    view = after(view_of(tmp_path, code, {"wall": ""}, [("ball", 100, 100), ("wall", 100, 110), ("wall", 110, 100)]), 1)
    assert shown(view)[1] == "B wall hit 100003"
    assert section(view, "Verdict")[:2] == ["Verdict place_meeting hit", "place_meeting at x + 1 hit"]
    assert [line for line in section(view, "Queries") if "→" in line] == ["→ wall 100003", "→ wall 100002"]


@pytest.mark.parametrize(
    ("y", "row"), [(102, "B tile on Floor hit (6, 7)"), (90, "B tile on Floor asked about (6, 7)")]
)
def test_b_is_a_tile_before_a_far_enemy(tmp_path, y, row):
    code = 'a = place_meeting(x, y, enemy); b = place_meeting(x, y + 1, layer_tilemap_get_id("Floor"));'
    view = view_of(tmp_path, code, {"enemy": ""}, [("ball", 100, y), ("enemy", 279, 100)])
    view.debugger.session.world.create_tilemap("Floor", ["." * 9] * 7 + ["#" * 9], 16)
    assert shown(after(view, 1))[1] == row


@pytest.mark.parametrize(
    ("room", "opened"),
    [
        ("demo", {"Push-out"}),
        ("push_out", {"Push-out"}),
        ("four_conditions", {"Four conditions"}),
        ("platformer", set()),
    ],
)
def test_an_article_s_panel_is_open_only_in_a_game_that_uses_it(room, opened):
    assert {"Push-out", "Four conditions"} - View(debugger_of(ROOMS / f"{room}.toml")).folded == opened


def test_the_push_out_panel_has_the_numbers_of_the_game_s_own_call():
    view = View(debugger := debugger_of(ROOMS / "demo.toml"))
    go(debugger, 40, "vk_right")
    # Resting 3 px inside, it moves 3 more, is pushed 6 back, and has its speed added.
    assert {"Push-out chooses x, adds -3", "as the game called it x y", "overlap 6 64"} < {*section(view, "Push-out")}


def test_speeds_are_found_by_their_use_and_by_their_names(tmp_path):
    code = "x += pace * dt; y = y + drop; a = place_meeting(x + ahead, y, wall); move_and_collide(dx, dy, all);"
    code += "yVel = 1; hsp = 2; lives_left = 3; // x += remark"
    world = load(write_room(tmp_path, {"wall": f'events.alarm_0 = "{code}"'}, []))
    assert CodeScan(world.game).speeds - {"x", "y"} == {"pace", "dt", "drop", "ahead", "dx", "dy", "yVel", "hsp"}
