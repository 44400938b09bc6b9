"""The window's garbage collection. How long it pauses is for `tests/benchmarks/pauses.py`."""

import gc
import itertools
import subprocess
import sys
import weakref
from contextlib import ExitStack

import pytest

from gmlike import World
from gmlike.window import collecting
from gmlike.window.collecting import PacedCollector


class Cycle:
    def __init__(self):
        self.itself = self


def settings():
    return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count() > 5000


@pytest.fixture
def start(monkeypatch):
    """Start a collector whose clock moves so many seconds at each reading, in a process that seems to be empty."""
    gc.collect()
    blocks, own = sys.getallocatedblocks, sys.getallocatedblocks() - 1000
    monkeypatch.setattr(collecting.sys, "getallocatedblocks", lambda: blocks() - own)
    monkeypatch.setattr(collecting, "MIN_GROWTH_BLOCKS", 60_000)
    with ExitStack() as stack:
        yield lambda: stack.enter_context(PacedCollector(itertools.count().__next__))


def test_cycles_that_die_young_or_after_being_frozen_never_pile_up(start):
    world, collector, alive = World(), start(), weakref.WeakSet()
    young, old = Cycle(), Cycle()
    young, was_young, was_old = None, weakref.ref(young), weakref.ref(old)
    collector.tick(world)
    kept = [Cycle() for _ in range(3000)]
    newer = weakref.ref(Cycle())
    collector.tick(world)
    del old
    collector.tick(world)
    # Only the new objects were searched.
    assert newer() is None and was_old() is not None
    most = 0
    for _ in range(40):
        kept = [Cycle() for _ in range(3000)]
        alive.add(kept[0])
        collector.tick(world)
        most = max(most, len(alive))
    # Each batch is at least 6,000 blocks, and all of it is frozen before it dies.
    assert 2 < most <= 12 and was_old() is None and was_young() is None


def test_a_change_of_room_or_of_world_is_the_time_for_a_full_collection(start):
    world, cycle = World(), Cycle()
    collector, reference = start(), weakref.ref(cycle)
    collector.tick(world)
    del cycle
    world.rooms.restart()
    world.step()
    collector.tick(world)
    assert reference() is not None
    collector.tick(World())
    assert reference() is None


def test_a_program_s_own_choices_are_left_alone():
    for choose, undo in ((gc.disable, gc.enable), (gc.freeze, gc.unfreeze)):
        choose()
        try:
            chosen = settings()
            with PacedCollector() as collector:
                collector.tick(World())
                assert settings() == chosen
            assert settings() == chosen
        finally:
            undo()


PROGRAM = """
import gc, arcade, gmlike
from gmlike.window import WorldView, play

def settings():
    return gc.get_threshold()[2] == 33, gc.get_freeze_count() < 5000

class Watcher(gmlike.Instance):
    def on_step(self):
        print(*settings())
        if self.x:
            raise gmlike.GameError("stop")

gc.set_threshold(700, 10, 33)
world = gmlike.World()
watcher = world.create(Watcher, 0, 0)
window = arcade.Window()
WorldView(world).on_update(1.5 / 60)
watcher.x = 1
try:
    play(world)
except gmlike.GameError:
    print(*settings())
"""


def test_only_gmlike_s_own_window_changes_the_collector_and_it_puts_it_back_after_an_error(desktop):
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], env=desktop, text=True, timeout=60)
    assert said.splitlines() == ["True True", "False False", "True True"]
