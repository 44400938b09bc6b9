"""gmlike leaves the program that it runs in as it was, in any thread, and refuses arguments that make no sense."""

import gc
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from gmlike import GameError, Instance, Limits, PathAsset, Sprite, World, load
from tests.gml.games import write_game

DEEP = "function deep(n) { if (n > 0) return 1 + deep(n - 1); show_debug_message(n); return 0; }"


def settings():
    return sys.getrecursionlimit(), gc.isenabled(), list(sys.path), threading.stack_size()


def test_a_world_that_ends_its_step_does_not_disturb_one_in_another_thread(tmp_path):
    # Printing nested arrays takes more frames than Python allows by default.
    step = "x = deep(2000); var a = []; repeat (1500) a = [a]; y = string_length(string(a));"
    game, before = write_game(tmp_path, {"obj_a": {"step": step}}, scripts=DEEP), settings()
    first, second, strict = load(game), load(game), load(game, limits=Limits(depth=1000))
    first_in, second_in, first_out = (threading.Event() for _ in range(3))
    first.console.output = lambda _: (first_in.set(), second_in.wait(60))
    second.console.output = lambda _: (second_in.set(), first_out.wait(60))
    with ThreadPoolExecutor() as pool:
        first_step = pool.submit(first.step)
        first_in.wait(60)
        second_step = pool.submit(second.step)
        first_step.result()
        with pytest.raises(GameError, match="too deeply"):
            strict.step()
        first_out.set()
        second_step.result()
    assert [(it.x, it.y) for world in (first, second) for it in world.instances()] == [(2000, 4 * 1501)] * 2
    assert settings() == before


def test_one_worlds_work_is_not_charged_to_another(tmp_path):
    game = write_game(tmp_path, {"obj_a": {"step": "repeat (30) { array_create(1000000); x++; }"}})
    worlds = [load(game, limits=Limits(seconds=0.04)) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(World.step, worlds))
    assert [(world.instances()[0].x, round(world.watchdog.work, -3)) for world in worlds] == [(30, 30_000)] * 6


def test_threads_load_games_whose_python_has_the_same_names(tmp_path):
    for number in range(4):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "helper.py").write_text(f"import time\ntime.sleep(0.02)\nNUMBER = {number}\n")
        source = "import gmlike, helper\nclass P(gmlike.Instance):\n def on_create(self): self.x = helper.NUMBER\n"
        (folder / "p.py").write_text(source)
        write_game(folder, {"obj_a": {"Python": "p.py:P"}})
    before = settings()
    with ThreadPoolExecutor(4) as pool:
        worlds = list(pool.map(load, [tmp_path / str(number) / "game.json" for number in range(4)]))
    assert [world.instances()[0].x for world in worlds] == [0, 1, 2, 3]
    assert settings() == before


def test_a_recursion_limit_that_the_host_sets_during_a_step_stays():
    class Setter(Instance):
        def on_create(self):
            sys.setrecursionlimit(7777)

    before = sys.getrecursionlimit()
    try:
        World().create(Setter, 0, 0)
        assert sys.getrecursionlimit() == 7777
    finally:
        sys.setrecursionlimit(before)


def test_an_initialiser_that_will_not_run_is_named_once():
    class Health:
        def __init__(self):
            self.hp = 3

    with pytest.warns(UserWarning, match=r"Player.__init__ will not run: .*on_create") as seen:

        class Player(Instance):
            def __init__(self):
                self.hp = 3

    assert [warning.filename for warning in seen] == [__file__]
    with pytest.warns(UserWarning, match=r"Health.__init__ will not run"):

        class Enemy(Instance, Health):
            pass

    with warnings.catch_warnings(action="error"):

        class Boss(Enemy):
            pass


def test_a_world_may_have_no_edge():
    assert World(float("inf"), 100).rooms.width == float("inf")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: World(-5, 0), "width is in pixels and must be above 0, not -5"),
        (lambda: World(5, float("nan")), "height is in pixels"),
        (lambda: World(speed=float("inf")), "speed is in steps a second and must be finite"),
        (lambda: World("5", 5), "must be the numbers"),
        (lambda: World(limits=5), "must be a Limits"),
        (lambda: World().step(-1), "must be 0 or more, not -1"),
        (lambda: Sprite(8, 8, origin=4), r"origin must be the numbers \(x, y\), not 4"),
        (lambda: Sprite(8, 8, origin="ab"), "origin must be the numbers"),
        (lambda: Sprite(8, 8, bbox=(0, 0, 7)), "bbox must be the numbers"),
        (lambda: Sprite(8, 8, frames=-1), "cannot have -1 frames"),
        (lambda: PathAsset(points=((1, 2),)), r"\(x, y, speed\)"),
        (lambda: type("Wall", (Instance,), {}, sprite="wall.png"), "must be a Sprite"),
        (lambda: Limits(seconds=-1), "seconds must be 0 or more"),
        (lambda: Limits(depth="deep"), "depth must be a number"),
    ],
)
def test_a_senseless_argument_is_refused_by_name(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
