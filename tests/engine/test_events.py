"""The order of a step, and each kind of event, from Python."""

import copy
import random
import struct
import warnings

import pytest

from gmlike import GameError, Instance, Sprite, World
from gmlike.assets import EVENTS, EventType

BOX = Sprite(16, 16)


def recorder(log, *events, **settings):
    """An object that logs these events, with its instance's `tag` if it has one."""

    def handler(event):
        return lambda self, *other: log.append(f"{getattr(self, 'tag', '')}{event}")

    return type("Recorder", (Instance,), {f"on_{event}": handler(event) for event in events}, sprite=BOX, **settings)


def test_a_step_runs_its_events_in_order():
    order = (
        "animation_end begin_step alarm_0 key_a key_anykey key_press_a left_button left_press mouse_enter "
        "global_left_press mouse_wheel_up step intersect_boundary end_step"
    )
    log, world = [], World()
    world.create(recorder(log, *order.split()), -4, 0).alarm[0] = 1
    world.keyboard.press("A")
    world.mouse.press("mb_left")
    world.mouse.scroll(1)
    world.step()
    assert log == order.split()


@pytest.mark.parametrize(
    ("target", "expected"),
    [("html5", "a:alarm_0 a:alarm_1 b:alarm_0 b:alarm_1"), ("windows", "a:alarm_0 b:alarm_0 a:alarm_1 b:alarm_1")],
)
def test_alarms_that_are_due_together(target, expected):
    log, world = [], World(target=target)
    cls = recorder(log, "alarm_0", "alarm_1")
    for tag in ("a:", "b:"):
        instance = world.create(cls, 0, 0, tag=tag)
        instance.alarm[0] = instance.alarm[1] = 2
    world.step(5)
    assert log == expected.split()


def test_an_alarm_counts_only_if_the_object_has_its_event():
    world = World()
    instance = world.create(recorder([], "alarm_0"), 0, 0)
    instance.alarm_set(0, 2.7)
    instance.alarm_set(1, 2)
    counts = []
    for _ in range(4):
        world.step()
        counts.append(instance.alarm_get(0))
    assert (counts, instance.alarm[1]) == ([1, 0, -1, -1], 2)
    with pytest.raises(GameError, match="alarm from 0 to 11"):
        instance.alarm_get(-1)


def test_outside_room_runs_once_for_each_exit():
    log, world = [], World(100, 100)
    instance = world.create(recorder(log, "outside_room"), 0, 0)
    counts = []
    for x in (100, 101, 200, 50, -17):
        instance.x = x
        world.step()
        counts.append(len(log))
    assert counts == [0, 1, 1, 1, 2]


def test_the_pointer_enters_and_leaves():
    log, world = [], World()
    world.create(recorder(log, "mouse_enter", "mouse_leave", "no_button"), 100, 100)
    for x in (99, 100, 115, 116, 117):
        world.mouse.move(x, 105)
        world.step()
    assert log == ["no_button", "mouse_enter", "no_button", "mouse_leave"]


def test_events_run_by_hand_and_inherit():
    class Base(Instance):
        def on_user_3(self):
            self.log.append("base")

    class Middle(Base):
        pass

    class Leaf(Middle):
        def on_user_3(self):
            self.event_inherited()
            self.log.append("leaf")

    class Stranger(Instance):
        pass

    world = World()
    leaf, stranger = world.create(Leaf, 0, 0, log=[]), world.create(Stranger, 0, 0, log=[])
    leaf.event_user(3)
    stranger.event_perform_object(Leaf, EventType.OTHER, EVENTS["user_3"].number)
    assert leaf.log == stranger.log == ["base", "leaf"]
    with pytest.raises(GameError, match="user event from 0 to 15"):
        leaf.event_user(16)


@pytest.mark.parametrize("name", ["Wall", "ObjWall"])
@pytest.mark.parametrize("wall_first", [True, False])
def test_a_collision_method_finds_its_class(name, wall_first):
    log, world = [], World()
    event = {"Wall": "collision_wall", "ObjWall": "collision_obj_wall"}[name]
    classes = [type(name, (Instance,), {}, sprite=BOX), recorder(log, event)]
    for cls in classes if wall_first else reversed(classes):
        world.create(cls, 0, 0)
        world.step()
    assert log == [event]


@pytest.mark.parametrize(
    ("method", "hint"),
    [
        ("on_setp", "on_step"),
        ("on_step_end", "on_end_step"),
        ("on_alarm0", "on_alarm_0"),
        ("on_colision_wall", "on_collision_wall"),
        ("on_key_press_spce", "vk_space"),
    ],
)
def test_a_misspelt_event_gets_a_warning(method, hint):
    with pytest.warns(UserWarning, match=hint):
        type("Player", (Instance,), {method: lambda self: None})


@pytest.mark.parametrize("method", ["on_ground", "on_ladder", "on_wall", "on_hit"])
def test_an_ordinary_method_gets_none(method):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        type("Player", (Instance,), {method: lambda self: None})
    assert not caught


def test_idle_instances_share_one_playhead_and_stay_exact():
    class Wall(Instance, sprite=Sprite(16, 16, frames=4, fps=15)):
        pass

    world = World()
    walls = [world.create(Wall, 0, 0) for _ in range(50)]
    world.step(3)
    assert (len(world.animator.playheads), len(world.moved)) == (1, 0)
    walls[0].image_speed = -2
    walls[1].image_index = 3.75
    walls[2].instance_deactivate_object(walls[2])
    world.step(2)
    assert [wall.image_index for wall in walls[:4]] == [3.75, 0.25, 0.75, 1.25]
    walls[2].instance_activate_all()
    world.step()
    assert (walls[2].image_index, walls[2].image_number) == (1, 4)


def test_windows_keeps_numbers_in_32_bits():
    world = World(target="windows")
    instance = world.create(type("Thing", (Instance,), {}, sprite=BOX), 1000.1, 0, image_speed=0.1)
    world.step()
    assert (instance.x, instance.image_index) == struct.unpack("ff", struct.pack("ff", 1000.1, 0.1))


def test_a_written_previous_position_lasts_one_step():
    world = World()
    instance = world.create(recorder([]), 5, 0)
    world.step()
    instance.xprevious = 99
    world.step()
    assert instance.xprevious == 5


def test_a_deep_copy_plays_on_alike():
    world = World()
    instance = world.create(recorder([], "alarm_0"), 0, 0, image_speed=0.25)
    instance.alarm[0] = 9
    twin = copy.deepcopy(world)
    twin.step(2)
    (double,) = twin.instances()
    assert (double.alarm[0], double.image_index, instance.alarm[0], instance.image_index) == (7, 0.5, 9, 0)


def test_event_inherited_runs_the_next_handler_of_any_family():
    chance = random.Random(1)

    def handler(number):
        def on_user_3(self):
            self.seen.append(number)
            self.event_inherited()

        return {"on_user_3": on_user_3}

    for _ in range(30):
        handles, cls = [chance.random() < 0.6 for _ in range(5)], Instance
        for number, has_handler in enumerate(handles):
            cls = type(Instance)(f"Level{number}", (cls,), handler(number) if has_handler else {})
        instance = World().create(cls, 0, 0, seen=[])
        instance.event_user(3)
        assert instance.seen == [number for number in reversed(range(5)) if handles[number]]


def test_the_order_of_a_step_follows_every_arrival_and_change():
    chance, log, world = random.Random(3), [], World(order="object")
    classes = [type(f"Kind{n}", (Instance,), {"on_step": lambda self: log.append(self)}) for n in range(3)]
    # A class is ranked when it is first used, and an instance that is changed or activated counts as new.
    by_age = [world.create(cls, 0, 0) for cls in classes]
    for _ in range(100):
        chosen = chance.choice(by_age)
        match chance.randrange(6):
            case 0:
                by_age.append(world.create(chance.choice(classes), 0, 0))
            case 1 if len(by_age) > 1:
                chosen.instance_destroy()
                by_age.remove(chosen)
            case 2:
                chosen.instance_change(chance.choice(classes), False)
                by_age.append(by_age.pop(by_age.index(chosen)))
        log.clear()
        world.step()
        assert log == sorted(by_age, key=lambda it: classes.index(type(it)))
