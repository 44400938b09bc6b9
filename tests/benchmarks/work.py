"""How near the work that the watchdog counts is to the time that it takes.

`python -m tests.benchmarks.work` instead gives every built-in large arguments, and lists those that count too little.
"""

import random
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from gmlike import ALL, GameError, Limits, loading
from gmlike.library.arguments import checked
from gmlike.library.registry import required_type
from gmlike.values import Array
from tests.benchmarks.timing import report
from tests.gml.games import write_game
from tests.gml.test_odd_arguments import entries

# The limit is twice the half minute that a level generator may take, so work must not count for more than double.
MAX_COUNTED, LEAST_COUNTED = 2, 0.2
PROGRAMS = {
    "empty loop": "for (var i = 0; i < 5000000; i++) {}",
    "arithmetic": "var s = 0; repeat (3000000) s += sqr(2) * 3 - s / 2;",
    "square roots": "var s = 0; for (var i = 0; i < 2000000; i++) s += sqrt(i);",
    "noise": "var s = 0; for (var i = 0; i < 100000; i++) s += sin(i) * random(1);",
    "instance variables": "a = 0; b = 1; repeat (1500000) { a = (a + b) mod 7; if (a > 3) b = 2; else b = 1; }",
    "cave in a ds_grid": """var g = ds_grid_create(130, 130), c = 0;
        repeat (3) for (var i = 1; i < 129; i++) for (var j = 1; j < 129; j++) {
            for (var a = -1; a <= 1; a++) for (var b = -1; b <= 1; b++) c += g[# i + a, j + b];
            g[# i, j] = random(1) < 0.45; }""",
    "cave in arrays": """var g = [], c = 0; for (var i = 0; i < 200; i++) g[i] = array_create(200, 0);
        repeat (4) for (var i = 1; i < 199; i++) for (var j = 1; j < 199; j++) {
            for (var a = -1; a <= 1; a++) for (var b = -1; b <= 1; b++) c += g[i + a][j + b];
            g[i][j] = c > 4; }""",
    "recursion": "fibonacci(27);",
    "methods and structs": "var v = new Vec(0); repeat (200000) v = v.plus(new Vec(1));",
    "a large switch": "var s = 0; for (var i = 0; i < 600000; i++) switch (i mod 4) {"
    + "".join(f"case {n}: s += floor(i / {n + 1}); break;" for n in range(60))
    + "}",
    "strings": 'var s; for (var i = 0; i < 300000; i++) s = string_upper("n" + string(i)) + string_char_at("abc", 2);',
    "a growing string": 's = ""; repeat (200000) s += "ab";',
    "collisions": "repeat (200000) { if (!place_meeting(x + 1, y, obj_wall)) x = (x + 1) mod 300; else x = 0; }",
    "making instances": "repeat (30000) instance_destroy(instance_create_depth(0, 0, 0, obj_wall));",
    "with": "repeat (5000) with (obj_wall) n = x;",
    "path finding": "mp_grid_path(mp_grid_create(0, 0, 700, 700, 1, 1), path_add(), 0, 0, 699, 699, true);",
}
SCRIPTS = """function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
function Vec(_a) constructor { a = _a; static plus = function(v) { return new Vec(a + v.a); }; }"""

# Number 0 of each kind of handle is large, and so are the array, the struct and the strings.
LARGE_THINGS = """
var list = ds_list_create(), map = ds_map_create(), queue = ds_queue_create(), stack = ds_stack_create();
var priority = ds_priority_create(), path = path_add(), array = [], struct = {};
ds_grid_create(150, 150);
mp_grid_create(0, 0, 150, 150, 1, 1);
buffer_create(2000000, buffer_grow, 1);
for (var i = 0; i < 20000; i++) {
    array[i] = random(9); struct[$ "v" + string(i)] = i; ds_list_add(list, array[i]); map[? i] = i;
    ds_queue_enqueue(queue, i); ds_stack_push(stack, i); ds_priority_add(priority, i, i);
}
repeat (2000) path_add_point(path, random(99), random(99), 100);
repeat (2000) instance_create_depth(random(200), random(200), 0, obj_wall);
var tiles = layer_tilemap_create(layer_create(1), 0, 0, ts, 150, 150);
text = [string_repeat("some words 1,", 40000), json_stringify(array), ds_list_write(list), ","];
things = [0, 0, 0, 0, -7, array, array, struct, obj_wall, all, path, tiles, abs, text[0], text[1]];
"""
# A built-in that takes this many microseconds is slow enough to matter, and must count this share of them.
SLOW, LEAST_SHARE = 1000, 0.1
TRIES = 12


def _world(folder, create="", step="", seconds=60):
    objects = {"obj_wall": {}, "obj_a": {"create": create, "step": step}}
    placed = [("obj_wall", 20 * n, 100) for n in range(200)] + [("obj_a", 0, 0)]
    tilesets = {"ts": {"tile_width": 1, "tile_height": 1}}
    game = loading.read(write_game(Path(folder), objects, placed, scripts=SCRIPTS, tilesets=tilesets))

    def silence(world):
        world.console.output = world.console.notice = lambda text: None

    return loading.start(game, limits=Limits(seconds=seconds), prepare=silence)


def _microseconds(action, *arguments):
    start = time.thread_time()
    action(*arguments)
    return (time.thread_time() - start) * 1e6


def _arguments(entry, caller, chance):
    def pick(number):
        annotation = required_type(entry.parameters[min(number, len(entry.parameters) - 1)])[0]
        if annotation in (float, int, bool):
            return chance.choice([0.0, 1.0, 149.0, 2e6])
        if annotation is str:
            return chance.choice(caller.text)
        return caller.things[5] if annotation == Array else chance.choice(caller.things)

    fewest, most = entry.arity
    context = {"world": [caller.world], "self": [caller], None: []}[entry.context]
    return [*context, *map(pick, range(chance.randint(fewest, fewest + 2 if most is None else most)))]


def _uncounted(world, snapshot, entry):
    """The time and the work of a slow call that counts too little, if one is found."""
    chance, (caller,) = random.Random(entry.name), world.instances("obj_a")
    for _ in range(TRIES):
        arguments = _arguments(entry, caller, chance)
        # A second call shows whether the first only filled a cache.
        with suppress(GameError):
            for _ in range(2):
                with world.playing:
                    taken = _microseconds(checked(entry), *arguments)
                work = world.watchdog.work
                if taken > SLOW and entry.effect == "changes":
                    world.restore(snapshot)
                if taken < max(SLOW, work / LEAST_SHARE):
                    break
            else:
                return taken, work
    return None


def main():
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for name, program in PROGRAMS.items():
            world = _world(folder, step=program)
            taken = _microseconds(world.step)
            ratio = world.watchdog.work / taken
            met.append(report(f"{name}: work over time", ratio, "", most=MAX_COUNTED, least=LEAST_COUNTED))
    return all(met)


def list_uncounted_built_ins():
    with tempfile.TemporaryDirectory() as folder:
        world = _world(folder, create=LARGE_THINGS, seconds=1)
    # The first query of each kind builds an index, once.
    for target in (ALL, world.object_named("obj_wall")):
        world.instances("obj_a")[0].place_meeting(0, 0, target)
    snapshot = world.snapshot()
    for entry in entries():
        if entry.effect == "changes" and entry.context:
            world.restore(snapshot)
        if found := _uncounted(world, snapshot, entry):
            print(f"{entry.name} took {found[0]:,.0f} microseconds and counted {found[1]:,.0f}", flush=True)


if __name__ == "__main__":
    list_uncounted_built_ins()
