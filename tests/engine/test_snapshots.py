import random
from collections import Counter, OrderedDict, deque

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from gmlike import GameError, Instance, Sprite, World
from gmlike.engine.host.files import Files
from gmlike.engine.scenery.tilemaps import Tilemap
from gmlike.regression.encoding import encode
from gmlike.regression.setups import Setup
from gmlike.values import Struct, own_variables
from tests.regression.games import wall, write_game

SCRIPTS = """
function count() { static calls = 0; return ++calls; }
function Link(next) constructor { self.next = next; static made = 0; made++; }
"""
CREATE = """
global.visits = variable_global_exists("visits") ? global.visits + 1 : 1;
list = ds_list_create(); map = ds_map_create(); grid = ds_grid_create(2, 2); queue = ds_queue_create();
buffer = buffer_create(1, buffer_grow, 1); chain = undefined; items = []; ticks = 0;
tiles = layer_tilemap_get_id("Tiles"); alarm[0] = 3; gravity = 0.1;
call_later(2, time_source_units_frames, function() { ticks++; }, true);
"""
STEP = """
x += keyboard_check(vk_right) * 9 - keyboard_check_pressed(vk_left) * 5;
ds_list_add(list, random(1)); map[? items] = count(); map[? irandom(5)] = x; grid[# 1, 1] += x;
ds_queue_enqueue(queue, y); buffer_write(buffer, buffer_u8, irandom(255)); array_push(items, choose(1, 2));
chain = new Link(chain);
if (keyboard_check(vk_up)) instance_create_depth(x, y, 0, obj_wall, {hspeed: irandom(9)});
if (keyboard_check(vk_down)) with (instance_place(x, y, obj_wall)) { instance_change(obj_ghost, false); }
if (keyboard_check_pressed(vk_space)) { instance_destroy(obj_ghost); tilemap_set(tiles, irandom(3), 0, 0); }
if (keyboard_check_pressed(ord("D"))) instance_deactivate_object(obj_wall); else instance_activate_all();
if (keyboard_check_pressed(ord("R"))) room_restart();
var file = file_text_open_append("log"); file_text_write_real(file, x); file_text_close(file);
file = buffer_load("log"); draw_set_alpha(draw_get_alpha() * 0.9);
probe(ds_list_size(list), list[| 0], map[? items], grid[# 1, 1], ds_queue_size(queue), buffer_tell(buffer),
    buffer_peek(buffer, 0, buffer_u8), buffer_get_size(file), chain.made, tilemap_get(tiles, 0, 0), current_time,
    place_meeting(x, y, obj_wall), draw_get_alpha(), alarm[0], image_index, xprevious, global.visits);
buffer_delete(file);
"""
KEYS = st.lists(st.sets(st.sampled_from(["left", "right", "up", "down", "space", "D", "R"])), max_size=8)


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    return Setup(
        write_game(
            tmp_path_factory.mktemp("game") / "game.json",
            events={"create": CREATE, "step": STEP, "alarm_0": "y -= 1;"},
            objects={"obj_ghost": {}},
            instances=[wall(100 + 20 * n, 100) for n in range(12)],
            scripts=SCRIPTS,
            tilemaps={"Tiles": {"tile_width": 8, "tile_height": 8, "rows": [[1]]}},
        )
    )


def play(world, steps):
    seen = []
    world.console.on_probe = lambda values: seen.append(encode(list(values)))
    for keys in steps:
        world.keyboard.hold(*keys)
        world.step()
        seen.append([(repr(each), encode([*own_variables(each).values()])) for each in world.instances()])
    return seen


@settings(max_examples=20, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(KEYS, KEYS, KEYS)
def test_restoring_and_stepping_equals_never_having_stopped(setup, before, detour, after):
    steady, world = setup.start(), setup.start()
    assert play(steady, before) == play(world, before)
    expected = play(steady, [*after, ()])
    snapshot = world.snapshot()
    play(world, detour)
    later = world.snapshot()
    elsewhere = play(world, [()])
    for _ in range(2):
        world.restore(snapshot)
        assert play(world, [*after, ()]) == expected
    world.restore(later)
    assert play(world, [()]) == elsewhere


def test_a_tile_maps_revision_never_repeats(setup):
    world = setup.start()
    (tiles,) = (each for each in world.layers.elements.values() if isinstance(each, Tilemap))
    snapshot, seen = world.snapshot(), {tiles.revision}
    tiles.resize(2, 2)
    seen.add(tiles.revision)
    world.restore(snapshot)
    assert tiles.cells == [1] and tiles.revision not in seen


class Box(Instance, sprite=Sprite(8, 8)):
    pass


class Slotted:
    __slots__ = ("first", "second")


def test_python_objects_go_back_in_place():
    world, total = World(), 0

    def add():
        nonlocal total
        total += 1
        return total

    box = world.create(Box, 1, 2)
    box.things = things = [Counter("aab"), OrderedDict(a=1, b=2), deque([1], 2), {1}, bytearray(b"a"), ([],)]
    box.slotted, box.dice, box.add = Slotted(), random.Random(1), add
    box.slotted.first = 1
    before, snapshot = repr(things), world.snapshot()
    roll = box.dice.random()
    things[0].update("a"), things[1].move_to_end("a"), things[2].append(2), things[3].add(2), things[4].append(0)
    things[5][0].append(1)
    box.slotted.first = box.slotted.second = box.extra = box.add()
    box.instance_destroy()
    newcomer = world.create(Box, 0, 0)
    world.step()
    world.restore(snapshot)
    assert world.instances() == [box] and box.things is things and repr(things) == before
    assert (box.slotted.first, box.dice.random(), box.add()) == (1, roll, 1)
    assert not hasattr(box, "extra") and not hasattr(box.slotted, "second")
    assert not box.instance_exists(newcomer)


def test_a_deep_chain_of_structs():
    world = World()
    end = world.globals
    for _ in range(20_000):
        end.next = Struct(world)
        end = end.next
    end.value = 1
    snapshot = world.snapshot()
    end.value = 2
    world.restore(snapshot)
    assert end.value == 1


def test_a_save_folder_goes_back_too(tmp_path):
    (tmp_path / "old").write_bytes(b"1")
    world = World()
    files = world.part(Files)
    files.use_folder(tmp_path)
    snapshot = world.snapshot()
    files.write("old", b"2")
    files.write("new/file", b"3")
    world.restore(snapshot)
    assert files.read("old") == b"1" and [path.name for path in tmp_path.iterdir()] == ["old"]


def test_what_cannot_be_done_is_refused():
    class Hasty(Instance):
        def on_step(self):
            self.world.snapshot()

    world = World()
    with pytest.raises(ValueError, match="another World"):
        World().restore(world.snapshot())
    hasty = world.create(Hasty, 0, 0)
    with pytest.raises(GameError, match="between steps"):
        world.step()
    hasty.script = (step for step in range(3))
    with pytest.raises(GameError, match="generator"):
        world.snapshot()
