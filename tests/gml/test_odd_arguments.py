"""Whatever GML passes to a built-in, the result is a GML value or a GML error."""

import math
import random
import signal
from contextlib import contextmanager

import pytest

from gmlike import GameError, Limits, loading
from gmlike.engine.world import World
from gmlike.library.arguments import checked
from gmlike.library.registry import registry
from gmlike.loading.building import analyse_game
from gmlike.values import Int64, Struct, type_name
from tests.gml.games import write_game

CALLS_EACH = 8
NUMBERS = [0.0, 1.0, 2.0, 0.4, -1.0, -4.0, 1e10, -1e18, 1e300, math.nan, math.inf, -math.inf, True, Int64(2**62)]
SET_UP = """
var live = [ds_list_create(), ds_map_create(), ds_grid_create(2, 2), ds_queue_create(), ds_stack_create(),
    ds_priority_create(), buffer_create(8, buffer_grow, 1), path_add(), layer, id, obj_thing, spr_box, room];
ds_list_add(live[0], 1, "a");
path_add_point(live[7], 0, 0, 100);
path_add_point(live[7], 9, 9, 100);
var dead = [ds_list_create(), buffer_create(1, buffer_fixed, 1), instance_create_depth(0, 0, 0, obj_other)];
ds_list_destroy(dead[0]);
buffer_delete(dead[1]);
instance_destroy(dead[2]);
var loop = [0];
loop[0] = loop;
odd = array_concat(live, dead, ["", "a", "-3", "\\u20ac{0}", undefined, [], [1, "b", NaN], loop, {a: 1}, global,
    function(a) { return a; }, sign, pointer_null]);
"""


class HangError(BaseException):
    pass


@contextmanager
def patience(seconds):
    """Turn a hang into a failure that names its call. Windows has no timer for it."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def give_up(*_):
        raise HangError

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def entries():
    variables = registry().variables.values()
    every = [*registry().functions.values(), *(v.reader for v in variables), *(v.writer for v in variables if v.setter)]
    return list({entry.function: entry for entry in every}.values())


def odd_arguments(entry, odd, chance):
    def pick(parameter):
        if str(parameter.annotation).startswith(("float", "int", "bool")):
            return chance.choice(NUMBERS)
        return chance.choice(chance.choice([odd, odd, NUMBERS, [0.0]]))

    fewest, most = entry.arity
    count = chance.randint(fewest, fewest + 3 if most is None else most)
    return [pick(entry.parameters[min(number, len(entry.parameters) - 1)]) for number in range(count)]


def faults(folder, target, seed, calls_each, seconds=20):
    """For each built-in that breaks, the first arguments that break it and how."""
    game = loading.read(write_game(folder, {"obj_thing": {"create": SET_UP}, "obj_other": {}}), target=target)
    program, found = analyse_game(game).program(), {}
    for entry in entries():
        chance = random.Random(f"{seed} {entry.name}")
        world = World.for_game(game, program, 0, Limits(seconds=0.05, depth=1000))
        world.console.output = world.console.notice = lambda _: None
        world.start()
        caller = world.instances("obj_thing")[0]
        for _ in range(calls_each):
            scope = Struct(world) if chance.random() < 0.1 else caller
            context = {"world": [world], "self": [scope], None: []}[entry.context]
            arguments = odd_arguments(entry, caller.odd, chance)
            try:
                with patience(seconds), world.playing:
                    if type_name(result := call_from_gml(checked(entry), *context, *arguments)) == "unknown":
                        found.setdefault(entry.name, (arguments, result))
            except GameError as error:
                if "gmlike itself failed" in str(error) or "out of memory" in str(error):
                    found.setdefault(entry.name, (arguments, error.message))
            except HangError:
                found.setdefault(entry.name, (arguments, "hangs"))
                break
    return found


class _NoSource:
    def locate(self, frame, column):
        return None


# Python's exceptions are explained only when they come through a frame of compiled GML.
call_from_gml = eval("lambda function, *arguments: function(*arguments)", {"__source_map__": _NoSource()})


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_no_built_in_fails_in_python_or_hangs(tmp_path, target):
    assert faults(tmp_path, target, target, CALLS_EACH) == {}
