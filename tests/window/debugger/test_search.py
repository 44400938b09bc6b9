"""Finding a moment, and what the debugger remembers of the steps."""

import pytest

from gmlike import GameError
from gmlike.window.debugger import keyframes
from gmlike.window.debugger.history import Record
from gmlike.window.debugger.search import MAX_NEW_SECONDS, Sought
from gmlike.window.debugger.variables import Variable
from tests.window.debugger.driving import go, one, shown, view_of

# From 100, at 5 a step, it reaches the right wall at step 8, and turns in step 9. It turns again every 17 steps.
BOUNCE = "if (place_meeting(x + hsp, y, wall)) hsp = -hsp;\nelse x += hsp;"
OBJECTS = {"ball": 'events.create = "hsp = 5;"', "wall": ""}
COURT = [("ball", 100, 100), ("wall", 150, 100), ("wall", 50, 100)]
NAMES = """scripts = '''
#macro FAR 130
enum Way { left = -1, right = 1 }
function way_of(n) { return sign(n); }
function cheat() { global.cheated = true; return true; }
mode = way_of;
'''"""


@pytest.fixture(params=[0, 99], ids=["a keyframe at each step", "one keyframe"])
def view(request, tmp_path, monkeypatch):
    monkeypatch.setattr(keyframes.Keyframes, "is_due", lambda _, seconds: seconds >= request.param)
    return view_of(tmp_path, BOUNCE, OBJECTS, COURT, NAMES)


def find(view, *directions):
    """The step that each search ends at."""
    steps = []
    for direction in directions:
        view.commands.find(forward=direction > 0)
        view.debugger.finish_pending()
        steps.append(view.debugger.session.played)
    return steps


def seek(view, condition):
    view.commands.choose(Sought.CONDITION)
    view.commands.prompt.type(condition)
    view.commands.submit()
    return view.commands.prompt and view.commands.prompt.error


def test_contacts_are_found_in_both_directions_and_marked(view):
    assert find(view, 1, 1, 1, -1, -1) == [9, 26, 43, 26, 9]
    debugger = view.debugger
    assert debugger.notice == "Step 9: ball meets wall 100002."
    assert debugger.paused and debugger.timeline.log.queries[0].hit
    marks = debugger.timeline.history.new_contacts.by_step
    assert [step for step in sorted(marks) if 100001 in marks[step]] == [9, 26, 43]
    assert find(view, -1) == [9]
    assert debugger.notice == "No new contact before this step. Already in this one, ball meets wall 100002."


@pytest.mark.parametrize("start", [10, 11, 12, 13])
def test_a_search_back_misses_no_step_beside_a_keyframe(view, start):
    go(view.debugger, start)
    assert find(view, -1) == [9]


def test_a_contact_that_lasts_is_one_contact_over_many_blocks(tmp_path):
    floor = [("wall", x, 110) for x in range(90, 200, 10)]
    view = view_of(tmp_path, "if (place_meeting(x, y + 1, wall)) x += 4;", {"wall": ""}, [("ball", 100, 100), *floor])
    assert find(view, 1, 1) == [1, 1]
    assert view.debugger.notice.startswith(f"No new contact up to step {1 + 10 * MAX_NEW_SECONDS}.")
    assert view.debugger.last_step == 1


def test_an_overlap_with_what_a_treats_as_solid_is_found_and_one_with_a_coin_is_not(tmp_path):
    code = "a = place_meeting(x, y, coin); b = place_meeting(x + 5, y, [crate, bat]); x += 5;"
    instances = [("ball", 100, 100), ("coin", 120, 100), ("crate", 150, 100), ("rock", 200, 100), ("o_wall", 250, 100)]
    objects = {
        "coin": "",
        "crate": "",
        "rock": "solid = true",
        "o_wall": "",
        "bat": 'events."collision:ball" = "a = 1;"',
    }
    view = view_of(tmp_path, code, objects, [*instances, ("bat", 130, 100)])
    view.commands.choose(Sought.SOLID)
    # Each is touched one step before it is entered.
    assert find(view, 1, 1, 1, -1, -1) == [9, 19, 29, 19, 9]
    assert view.debugger.notice == "Step 9: ball is inside crate 100003."
    # The ball asks about neither of these.
    assert (find(view, 1), shown(view)[1]) == ([19], "B rock touching 100004")
    assert (find(view, 1), shown(view)[1]) == ([29], "B o_wall found 100005")


@pytest.mark.parametrize("collision", ["modern", "legacy"])
def test_an_overlap_with_a_tile_is_found(tmp_path, collision):
    code = 'a = tilemap_get_at_pixel(layer_tilemap_get_id("Floor"), x, y); y += 4;'
    view = view_of(tmp_path, code, {}, [("ball", 100, 90)], f'collision = "{collision}"')
    view.debugger.session.world.create_tilemap("Floor", ["." * 9] * 7 + ["#" * 9], 16)
    view.commands.choose(Sought.SOLID)
    # Its bottom is at the floor's 112 after step 3.
    assert find(view, 1) == [4]
    assert view.debugger.notice == "Step 4: ball is inside tile on Floor (6, 7)."


@pytest.mark.parametrize(
    ("condition", "steps"),
    [
        ("x > FAR", [7, 41, 7]),
        ("way_of(hsp) == Way.left && global.mode == way_of", [9, 43, 9]),
        ("place_meeting(x - 1, y, wall) // on the left", [25, 59, 25]),
        ("ball.x = wall.x - 10", [8, 42, 8]),
    ],
)
def test_a_condition_is_gml_with_the_game_s_names(view, condition, steps):
    assert not seek(view, condition)
    assert find(view, 1, 1, -1) == steps


@pytest.mark.parametrize(
    ("condition", "error"),
    [
        ("cheat()", "could change the game"),
        ("x++ > 3", "could change the game"),
        ("random(2) > 1", "could change the game"),
        ("instance_destroy()", "could change the game"),
        ("true; x = 3", "must be one expression"),
        ("", "must be one expression"),
        ("function() {}", "cannot define a function"),
        ("x >", "expected a value"),
        ("plaec_meeting(x, y, wall)", "Did you mean 'place_meeting'"),
        ("argument0", "has no arguments"),
        ("Way.up", "has no member 'up'"),
    ],
)
def test_a_condition_that_is_wrong_or_could_change_the_game_is_refused(tmp_path, condition, error):
    view = view_of(tmp_path, BOUNCE, OBJECTS, COURT, NAMES)
    assert error in seek(view, condition)
    assert view.commands.sought is Sought.CONTACT


def test_a_condition_that_can_never_be_worked_out_says_why(view):
    seek(view, "hps > 0")
    assert find(view, 1) == [0]
    assert "it always fails: the variable 'hps' is read before it is set" in view.debugger.notice


def test_a_search_goes_back_to_before_the_first_keyframe(view):
    go(view.debugger, 30)
    view.debugger.timeline.keyframes.by_step.clear()
    old = view.debugger.session.world
    seek(view, "x > FAR && way_of(hsp) > 0")
    assert find(view, -1) == [7]
    assert view.debugger.session.world is not old


def test_a_search_stops_at_an_error_and_can_be_cancelled(tmp_path, monkeypatch):
    view = view_of(tmp_path, "x += 1; if (x == 120) x = missing;", {}, [("ball", 100, 100)])
    monkeypatch.setattr("gmlike.window.debugger.control.MAX_BURST_SECONDS", 0)
    view.commands.find(forward=True)
    for _ in range(3):
        view.debugger.tick(0)
    assert view.debugger.session.played == 3 and view.debugger.cancel_search()
    view.debugger.finish_pending()
    assert (view.debugger.session.played, view.debugger.last_step, view.debugger.paused) == (0, 0, True)
    assert find(view, 1) == [19]
    assert "'missing'" in view.debugger.failure.report


@pytest.mark.parametrize("leave", ["hide", "close"])
def test_leaving_in_the_middle_of_a_search_loses_no_steps(view, monkeypatch, leave):
    debugger = view.debugger
    go(debugger, 8)
    monkeypatch.setattr("gmlike.window.debugger.control.MAX_BURST_SECONDS", 0)
    view.commands.find(forward=False)
    debugger.tick(0)
    assert debugger.session.played < 8
    getattr(debugger, leave)()
    debugger.finish_pending()
    assert (debugger.session.played, debugger.last_step) == (8, 8)


def test_passing_through_something_is_one_contact(tmp_path):
    objects = {"coin": 'events."collision:ball" = "a = 1;"'}
    view = view_of(tmp_path, "x += 1;", objects, [("ball", 100, 100), ("coin", 112, 100)])
    assert find(view, 1, 1) == [3, 3]


def test_what_holds_from_the_start_is_said_to_and_is_found_at_step_0(tmp_path):
    view = view_of(tmp_path, "", {"wall": ""}, [("ball", 100, 100), ("wall", 105, 100)])
    view.commands.choose(Sought.SOLID)
    assert find(view, 1) == [0]
    assert view.debugger.notice.endswith("Already in this one, ball is inside wall 100002.")
    go(view.debugger, 4)
    assert find(view, -1) == [0]
    assert view.debugger.notice == "Step 0: ball is inside wall 100002."


def test_a_condition_is_not_tested_on_another_instance_once_a_is_gone(tmp_path):
    view = view_of(tmp_path, "x += 1; if (x == 103) instance_destroy();", {}, [("ball", 100, 0), ("ball", 200, 0)])
    seek(view, "x > 150")
    assert find(view, 1) == [0]


def test_a_lone_a_is_followed_into_the_next_visit_of_its_room(tmp_path):
    view = view_of(tmp_path, "x += 1; if (x == 103) room_restart();", {}, [("ball", 100, 0)])
    seek(view, "x == 102")
    assert find(view, 1, 1, 1, -1) == [2, 5, 8, 5]


def test_the_trail_and_the_graph_cover_the_steps_before(view):
    debugger = view.debugger
    go(debugger, 11)
    history, ball = debugger.timeline.history, one(debugger, "ball")
    assert history.trail(ball, 11) == [(x, 100) for x in (*range(100, 141, 5), 135, 130)]
    view.commands.graph(Variable.root(ball).part("hsp"))
    debugger.finish_pending()
    assert history.values.by_step == {step: (5 if step < 9 else -5,) for step in range(12)}
    assert (debugger.session.played, ball.x, len(debugger.timeline.log.queries)) == (11, 130, 1)


def test_a_change_of_room_is_marked_and_ends_the_trail(tmp_path):
    view = view_of(tmp_path, "x += 1; if (x == 103) room_restart();", {"ball": "persistent = true"}, COURT[:1])
    go(view.debugger, 5)
    history = view.debugger.timeline.history
    assert history.rooms.by_step == {3: "yard"}
    assert history.trail(one(view.debugger, "ball"), 5) == [(103, 100), (104, 100), (105, 100)]


def test_the_history_is_bounded_and_keeps_the_nearest_steps():
    record = Record(limit=100)
    for step in range(500):
        record.put(step, (1, 2, 3))
    assert 20 <= len(record.by_step) <= 25 and min(record.by_step) == 500 - len(record.by_step)


def test_an_expression_reads_the_running_game(view):
    go(view.debugger, 2)
    world = view.debugger.session.world
    assert view.commands.compile("x + instance_number(wall)")(world, one(view.debugger, "ball")) == 112
    with pytest.raises(GameError, match="'x' is read before it is set"):
        view.commands.compile("x")(world, None)
