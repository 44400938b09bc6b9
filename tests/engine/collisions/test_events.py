"""The collision phase. The values are the recorded and reported ones."""

import pytest

from gmlike.assets import Sprite
from gmlike.engine.instance import Instance
from gmlike.engine.world import World

BOX = Sprite(16, 16)


class Wall(Instance, sprite=BOX, solid=True):
    pass


class Logger(Instance, sprite=BOX):
    def note(self, what, other):
        self.log.append((what, self.tag, other.tag))


class Hazard(Logger):
    pass


class Spike(Hazard):
    pass


class Unit(Logger):
    def on_collision_Unit(self, other):
        self.note("unit", other)

    def on_collision_Hazard(self, other):
        self.note("hazard", other)


class Knight(Unit):
    def on_collision_Spike(self, other):
        self.note("spike", other)


class Scout(Unit):
    pass


def play(*placed):
    world, log = World(), []
    for number, (cls, x) in enumerate(placed):
        world.create(cls, x, 0, log=log, tag=number)
    world.step()
    return log


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize(("collision", "push", "x"), [("modern", 3, 3), ("legacy", 3, 0), ("legacy", -5, 3)])
def test_a_solid_undoes_the_move(target, collision, push, x):
    class Mover(Instance, sprite=BOX):
        def on_collision_Wall(self, other):
            self.x += push

    world = World(collision=collision, target=target)
    world.create(Wall, 20, 0)
    mover = world.create(Mover, 0, 0, hspeed=8)
    world.step()
    assert mover.x == x


def test_a_pair_has_both_events_once_however_many_objects_match_it():
    assert play((Scout, 0), (Knight, 5)) == [("unit", 0, 1), ("unit", 1, 0)]
    assert play((Knight, 0), (Spike, 5)) == [("spike", 0, 1)]


def test_events_are_inherited_and_match_children():
    assert play((Scout, 0), (Spike, 5), (Hazard, -5), (Hazard, 16)) == [("hazard", 0, 1), ("hazard", 0, 2)]


def test_a_destroyed_bullet_hits_one_target():
    class Bullet(Logger):
        def on_collision_Hazard(self, other):
            self.note("hit", other)
            self.instance_destroy()

    assert play((Hazard, 0), (Hazard, 1), (Bullet, 2)) == [("hit", 2, 0)]


def test_a_crowd_sees_what_earlier_events_did():
    class Belt(Logger):
        def on_collision_Hazard(self, other):
            self.note("pass", other)
            other.x += 400

    belts = [(Belt, 100 * place) for place in range(40)]
    assert play(*belts, (Hazard, 2900)) == [("pass", 29, 40), ("pass", 33, 40), ("pass", 37, 40)]


def test_instances_made_by_an_event_wait():
    class Amoeba(Logger):
        def on_collision_Hazard(self, other):
            self.note("split", other)
            self.world.create(Hazard, self.x, 0, tag="new")

    assert play((Amoeba, 0), (Hazard, 0)) == [("split", 0, 1)]


def test_a_class_that_first_appears_later_is_paired():
    world, log = World(), []
    world.create(Scout, 0, 0, log=log, tag="scout")
    world.step()
    world.create(Spike, 0, 0, tag="spike")
    world.step()
    assert log == [("hazard", "scout", "spike")]
