"""The order of instances within an event, by version, target and the `order` setting."""

import pytest

from gmlike import Instance, World, load
from tests.gml.games import play, write_game

SAY = "show_debug_message(tag);"
# Objects A then B. The instances, in the order of their creation, with their depths.
MADE = {"a1": 0, "b1": -5, "a2": 5, "b2": 0, "a3": 0}
BY_OBJECT, OLDEST, NEWEST = "a1 a2 a3 b1 b2", "a1 b1 a2 b2 a3", "a3 b2 a2 b1 a1"


def five_instances(folder, events, **keys):
    code = "".join(
        f'instance_create_depth(0, 0, {depth}, obj_{tag[0]}, {{tag: "{tag}"}});' for tag, depth in MADE.items()
    )
    return write_game(
        folder, {"obj_a": events, "obj_b": events}, [], room={"width": 9, "height": 9, "creation_code": code}, **keys
    )


@pytest.mark.parametrize("event", ["begin_step", "step", "end_step"])
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        *(({"target": "windows", "gamemaker": v}, BY_OBJECT) for v in ("1.4", "2.2", "2022.0", "2023.8", "2024.14")),
        *(({"gamemaker": version}, OLDEST) for version in ("2.0", "2.3.1", "2022.0", "2022.9")),
        ({"gamemaker": "2022.11"}, NEWEST),
        ({}, NEWEST),
        ({"order": "object"}, BY_OBJECT),
        ({"order": "oldest"}, OLDEST),
        ({"target": "windows", "order": "oldest"}, OLDEST),
        ({"target": "windows", "order": "newest"}, NEWEST),
    ],
    ids=str,
)
def test_the_step_events(tmp_path, event, settings, expected):
    assert play(five_instances(tmp_path, {event: SAY}, **settings), steps=1) == expected.split()
    assert play(five_instances(tmp_path, {event: SAY}), steps=1, **settings) == expected.split()


@pytest.mark.parametrize("events", [{"create": "alarm[0] = 1;", "alarm_0": SAY}, {"key:vk_nokey": SAY}], ids=str)
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"target": "windows"}, BY_OBJECT),
        ({"order": "object"}, BY_OBJECT),
        ({}, OLDEST),
        ({"target": "windows", "order": "newest"}, OLDEST),
    ],
    ids=str,
)
def test_alarms_and_key_events(tmp_path, events, settings, expected):
    assert play(five_instances(tmp_path, events, **settings), steps=1) == expected.split()


def test_on_windows_each_alarm_goes_round_before_the_next(tmp_path):
    events = {"create": "alarm[0] = 1; alarm[1] = 1;", "alarm_0": SAY, "alarm_1": SAY}
    assert play(five_instances(tmp_path, events, target="windows"), steps=1) == BY_OBJECT.split() * 2


@pytest.mark.parametrize(
    ("version", "expected"), [("1.4", "b1 a1 b2 a3 a2"), ("2023.1", "a2 a1 b2 a3 b1"), ("2023.2", OLDEST)]
)
def test_room_start_on_windows(tmp_path, version, expected):
    assert play(five_instances(tmp_path, {"room_start": SAY}, target="windows", gamemaker=version)) == expected.split()


def two_rooms(folder, objects, **settings):
    (folder / "first.toml").write_text('instances = [{object = "p", x = 0, y = 0}, {object = "n", x = 0, y = 0}]')
    (folder / "second.toml").write_text('instances = [{object = "n", x = 0, y = 0}]')
    (folder / "game.toml").write_text(
        f'rooms = ["first.toml", "second.toml"]\nroom = {{width = 9, height = 9}}\n{objects}'
    )
    return play(folder, steps=2, **settings)


def test_on_windows_a_persistent_arrival_starts_after_the_rooms_own(tmp_path):
    objects = """
        [objects.p]
        persistent = true
        events.step = "if (room == first) room_goto_next();"
        events.room_start = 'if (room == second) show_debug_message("P");'
        [objects.n]
        events.room_start = 'if (room == second) show_debug_message("N");'
    """
    assert two_rooms(tmp_path, objects, target="windows") == ["N", "P"]


@pytest.mark.parametrize("leave", ["room_goto_next", "game_restart", "game_end"])
@pytest.mark.parametrize(
    ("target", "tidy", "expected"),
    [("windows", "", ["cleaned"]), ("windows", "instance_activate_all();", ["cleaned"]), ("html5", "", [])],
)
def test_clean_up_of_a_deactivated_instance(tmp_path, leave, target, tidy, expected):
    objects = f"""
        [objects.p]
        events.cleanup = "{tidy}"
        events.step = '''
        if (!variable_global_exists("left")) {{ global.left = 1; instance_deactivate_object(n); {leave}(); }}'''
        [objects.n]
        events.cleanup = 'show_debug_message("cleaned");'
    """
    assert two_rooms(tmp_path, objects, target=target) == expected


@pytest.mark.parametrize(("target", "expected"), [("windows", ["p", "7", "0"]), ("html5", ["p", "gone", "0"])])
def test_whether_clean_up_sees_an_instance_that_has_had_its_own(tmp_path, target, expected):
    objects = """
        [objects.p]
        events.create = "count = 7;"
        events.step = "room_goto_next();"
        events.cleanup = 'persistent = true; show_debug_message("p");'
        [objects.n]
        events.cleanup = 'show_debug_message(instance_exists(p) ? p.count : "gone"); instance_destroy(p);'
        events.room_start = "if (room == second) show_debug_message(instance_number(p));"
    """
    assert two_rooms(tmp_path, objects, target=target) == expected


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({"gamemaker": "2.3.1"}, "a b new"), ({"gamemaker": "2022.11"}, "b a"), ({"target": "windows"}, "a b")],
)
def test_an_instance_made_in_a_step_event(tmp_path, settings, expected):
    objects = {name: {"step": f'show_debug_message("{name}");'} for name in ("a", "b", "new")}
    objects["a"]["step"] += "instance_create_depth(0, 0, 0, obj_new);"
    game = write_game(tmp_path, {f"obj_{k}": v for k, v in objects.items()}, [("obj_a", 0, 0), ("obj_b", 0, 0)])
    assert play(game, steps=1, **settings) == expected.split()


def test_in_an_old_export_an_instance_that_is_activated_again_steps_once(tmp_path):
    code = "show_debug_message(1); instance_deactivate_object(id); instance_activate_all();"
    assert play(write_game(tmp_path, {"obj_a": {"step": code}}), steps=2, gamemaker="2.2") == ["1", "1"]


def test_a_child_goes_by_its_own_index_and_a_changed_instance_by_its_new_one(tmp_path):
    say = "show_debug_message(x);"
    objects = {"child": {"Parent": "parent"}, "middle": {"step": say}, "parent": {"step": say}}
    objects["parent"]["end_step"] = "if (x == 1) instance_change(child, false);"
    game = write_game(tmp_path, objects, [("parent", 1, 0), ("middle", 2, 0), ("child", 3, 0)], target="windows")
    assert play(game, steps=2) == [*"321", *"312"]


def test_python_classes_follow_the_games_objects_in_the_order_of_first_use(tmp_path):
    log = []

    class First(Instance):
        def on_step(self):
            log.append(self.x)

    class Second(First):
        pass

    for world in (World(order="object"), load(write_game(tmp_path, {"a": {}}), order="object")):
        log.clear()
        for x, cls in enumerate((First, Second, First)):
            world.create(cls, x, 0)
        world.step()
        assert log == [0, 2, 1]


@pytest.mark.parametrize(("version", "events"), [("2.2", 2), ("2.3", 1)])
def test_a_second_instance_destroy(tmp_path, version, events):
    # Only the form with no argument repeats, and never from the Destroy event itself.
    step = "instance_destroy(); instance_destroy(); instance_destroy(id);"
    game = write_game(tmp_path, {"a": {"step": step, "destroy": "show_debug_message(1); instance_destroy();"}})
    assert play(game, steps=1, gamemaker=version) == ["1"] * events


def test_instance_id_lists_what_instance_count_counts(tmp_path):
    listing = 'var s = ""; for (var i = 0; i < instance_count; i++) s += string(instance_id[i].x);'
    listing += "show_debug_message([s, instance_id[i] == noone]);"
    step = f"with (b) if (x != 3) instance_destroy(); instance_create_depth(5, 0, 0, b); {listing}"
    placed = [("b", 1, 0), ("b", 2, 0), ("b", 3, 0), ("b", 4, 0), ("a", 0, 0)]
    game = write_game(tmp_path, {"a": {"step": step, "draw": listing}, "b": {}}, placed)
    assert play(game, steps=1) == ['[ "123405",1 ]', '[ "305",1 ]']


def test_every_instance_takes_part_in_collisions_after_an_instance_change(tmp_path):
    objects = {"egg": {"step": "instance_change(bird, false);"}, "bird": {}}
    objects["cat"] = {"collision:bird": 'show_debug_message("hit");'}
    assert play(write_game(tmp_path, objects, [("egg", 0, 0), ("cat", 0, 0)]), steps=1) == ["hit"]
