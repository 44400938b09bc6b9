"""Whatever GML passes to a built-in, the result is a GML value or a GML error."""

import math
import random
import signal
from contextlib import contextmanager

import pytest

from gmlike import GameError, Instance, Limits, loading
from gmlike.engine.instance import READ_ONLY
from gmlike.engine.world import World
from gmlike.library.arguments import checked, entry_of
from gmlike.library.registry import registry, required_type
from gmlike.loading.building import analyse_game
from gmlike.values import Int64, Struct, type_name
from tests.gml.games import write_game
from tests.library.results import is_as_declared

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
    every = [*registry().functions.values(), *(v.reader for v in variables), *(v.writer for v in variables if v.writer)]
    return list({entry.function: entry for entry in every}.values())


def odd_arguments(entry, odd, chance):
    def pick(parameter):
        if required_type(parameter)[0] in (float, int, bool):
            return chance.choice(NUMBERS)
        return chance.choice(chance.choice([odd, odd, NUMBERS, [0.0]]))

    fewest, most = entry.arity
    count = chance.randint(fewest, fewest + 3 if most is None else most)
    return [pick(entry.parameters[min(number, len(entry.parameters) - 1)]) for number in range(count)]


def fault_of(world, seconds, function, *arguments):
    """How a call breaks in Python, or breaks what a built-in declares of its result, if it does."""
    try:
        with patience(seconds), world.playing:
            result = call_from_gml(function, *arguments)
    except GameError as error:
        return error.message if "gmlike itself failed" in error.message or "out of memory" in error.message else None
    except HangError:
        return "hangs"
    is_declared = (entry := entry_of(function)) is None or is_as_declared(entry, result)
    return None if is_declared and type_name(result) != "unknown" else f"gives {result!r}"


class Fuzzer:
    """Each attempt has a World of its own, which must still be able to step afterwards."""

    def __init__(self, folder, target, seconds=20):
        objects = {
            "obj_thing": {"create": SET_UP, "collision:obj_wall": "hit = true;"},
            "obj_other": {},
            "obj_wall": {},
        }
        self.game = loading.read(write_game(folder, objects), target=target)
        self.program, self.seconds = analyse_game(self.game).program(), seconds

    def caller(self):
        world = World.for_game(self.game, self.program, 0, Limits(seconds=0.05, depth=1000))
        world.console.output = world.console.notice = lambda _: None
        world.start()
        return world.instances("obj_thing")[0]

    def call(self, entry, count):
        """The first arguments that break a built-in, and how."""
        chance, caller = random.Random(f"{self.game.profile.target} {entry.name}"), self.caller()
        world, odd, tried = caller.world, caller.odd, []
        for _ in range(count):
            scope = Struct(world) if chance.random() < 0.1 else caller
            context = {"world": [world], "self": [scope], None: []}[entry.context]
            tried.append(odd_arguments(entry, odd, chance))
            if fault := fault_of(world, self.seconds, checked(entry), *context, *tried[-1]):
                return tried[-1], fault
        fault = entry.effect == "changes" and fault_of(world, self.seconds, world.step, 1)
        return (tried, f"in the next step: {fault}") if fault else None

    def assign(self, name):
        """The first value that breaks a built-in instance variable, and how."""
        for value in (*NUMBERS[3:], "a", None, [1.0]):
            caller = self.caller()
            world = caller.world
            fault = fault_of(world, self.seconds, setattr, caller, name, value)
            if fault := fault or fault_of(world, self.seconds, world.step, 2):
                return value, fault
        return None


class _NoSource:
    def locate(self, frame, column):
        return None


# Python's exceptions are explained only when they come through a frame of compiled GML.
call_from_gml = eval("lambda function, *arguments: function(*arguments)", {"__source_map__": _NoSource()})


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_no_built_in_fails_in_python_or_hangs(tmp_path, target):
    fuzzer = Fuzzer(tmp_path, target)
    assert {entry.name: fault for entry in entries() if (fault := fuzzer.call(entry, CALLS_EACH))} == {}


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_no_value_in_a_built_in_variable_breaks_the_step(tmp_path, target):
    fuzzer = Fuzzer(tmp_path, target)
    assert {name: fault for name in sorted(Instance.__built_in__ - READ_ONLY) if (fault := fuzzer.assign(name))} == {}


def test_a_python_exception_and_a_python_value_are_noticed():
    assert "ValueError" in fault_of(World(), 20, math.sqrt, -1)
    assert fault_of(World(), 20, dict) == "gives {}"
