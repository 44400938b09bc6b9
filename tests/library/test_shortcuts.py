"""The fast paths of built-ins, each against the plain computation."""

import io
import itertools
import math
import random
import struct

import PIL.Image
import pytest

from gmlike import GameError, World, builtins
from gmlike.assets import Code, Shader
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.tables.structures import Table
from gmlike.errors import ArgumentError
from gmlike.geometry.figures import box_in_box
from gmlike.gml.syntax import tree
from gmlike.library.buffers import memory
from gmlike.library.reflection.collector import Collector
from gmlike.library.sprites.creation import png_bytes
from gmlike.loading import script_game, start
from gmlike.profile import Profile
from gmlike.values import Handle
from tests.support import run_gml


def bits(numbers, code):
    return struct.pack(f"{len(numbers)}{code}", *numbers)


def test_products_of_matrices_are_summed_from_zero_and_from_left_to_right():
    dice = random.Random(0)

    def row_times(row, matrix):
        sums = [0.0] * 4
        for column, index in itertools.product(range(4), repeat=2):
            sums[column] += row[index] * matrix[4 * index + column]
        return sums

    for _ in range(200):
        pool = dice.choice(([0.0, -0.0, -1.0], [2.0**60, -(2.0**60), 1.0, 3.0], [n / 8 for n in range(-99, 99)]))
        a, b = dice.choices(pool, k=16), dice.choices(pool, k=16)
        expected = [number for row in range(0, 16, 4) for number in row_times(a[row : row + 4], b)]
        assert bits(builtins.matrix_multiply(a, b), "f") == bits(expected, "f")
        assert bits(builtins.matrix_transform_vertex(b, *a[:4]), "d") == bits(expected[:4], "d")


@pytest.mark.parametrize("kind", [memory.FIXED, memory.WRAP])
def test_numbers_in_a_buffer_are_read_and_written_as_in_a_list_of_bytes(kind):
    dice, world, model = random.Random(0), World(), [0] * 9
    buffer, used = builtins.buffer_create(world, len(model), kind, 1), 0
    for _ in range(500):
        type_, size = dice.choice(((memory.U8, 1), (memory.U16, 2), (memory.U32, 4)))
        offset, value = dice.randrange(-2, 12), dice.randrange(256**size)
        places = [n % len(model) for n in range(offset, offset + size)]
        fits = offset >= 0 and (kind == memory.WRAP or offset + size <= len(model))
        expected = int.from_bytes(bytes(model[n] for n in places), "little") if fits else None
        assert builtins.buffer_peek(world, buffer, offset, type_) == expected
        if fits and offset < len(model):
            builtins.buffer_seek(world, buffer, 0, offset)
            assert builtins.buffer_read(world, buffer, type_) == expected
            assert builtins.buffer_tell(world, buffer) == offset + size
        builtins.buffer_poke(world, buffer, offset, type_, value)
        for place, byte in zip(places, value.to_bytes(size, "little"), strict=True) if fits else ():
            model[place], used = byte, max(used, place + 1)
        assert builtins.buffer_get_used_size(world, buffer) == used


def test_one_box_in_another_with_corners_in_any_order():
    dice = random.Random(0)
    for _ in range(500):
        boxes = [tuple(dice.randrange(5) for _ in range(4)) for _ in range(2)]
        source, destination = (
            set(itertools.product(range(min(a, c), max(a, c) + 1), range(min(b, d), max(b, d) + 1)))
            for a, b, c, d in boxes
        )
        assert box_in_box(*boxes) == (1 if source <= destination else 2 if source & destination else 0)


@pytest.mark.parametrize(("target", "to_whole"), [("html5", math.trunc), ("windows", round)])
def test_colours_are_merged_channel_by_channel(target, to_whole):
    dice, world = random.Random(0), World(target=target)
    for _ in range(200):
        first, second, amount = dice.randbytes(3), dice.randbytes(3), dice.randrange(-8, 17) / 8
        expected = bytes(to_whole(a + (b - a) * amount) % 256 for a, b in zip(first, second, strict=True))
        merged = builtins.merge_colour(world, *(int.from_bytes(it, "little") for it in (first, second)), amount)
        assert merged == int.from_bytes(expected, "little")


@pytest.mark.parametrize("windows", [False, True])
def test_a_table_gives_an_item_only_for_a_handle_of_its_own_kind(windows):
    table = Table("ds_list", windows)
    handle = table.add(empty := [])
    assert table.get(handle) is table.get_lenient(handle) is empty
    for wrong in (Handle("ds_map", 0), Handle("ds_list", 1)):
        for get in (table.get, table.get_lenient) if windows else (table.get,):
            with pytest.raises(ArgumentError):
                get(wrong)
        assert windows or table.get_lenient(wrong) is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("view_get_camera(8)", "view_get_camera: argument 1 (viewport) must be a view's number"),
        ("view_get_xport(-1)", "view_get_xport: argument 1 (viewport) must be a view's number"),
        ("view_get_visible([])", "view_get_visible: argument 1 (viewport) must be a number, not an array"),
        ("gpu_set_depth(undefined)", "gpu_set_depth: argument 1 (value) must be a number, not undefined"),
    ],
)
def test_a_generated_function_names_itself_and_its_argument_in_an_error(call, message):
    with pytest.raises(GameError) as caught:
        run_gml(f"{call};")
    assert caught.value.message.startswith(message)


def test_a_view_number_is_truncated():
    source = "view_xport[0] = 5; view_xport[7] = 9; show_debug_message([view_get_xport(-0.5), view_get_xport(7.9)]);"
    assert run_gml(source) == ["[ 5,9 ]"]


def test_a_uniform_holds_floats_whatever_it_was_given():
    world = World()
    shader = world.catalog.put(Shader(name="shader", vertex=Code(""), fragment=Code("")))
    builtins.shader_set(world, shader)
    handle = builtins.shader_get_uniform(world, shader, "u")
    for given, expected in (([1.5, 2.0], "(1.5, 2.0)"), ([3.0, None, True, "4", 5], "(3.0, 0.0, 1.0, 4.0, 5.0)")):
        builtins.shader_set_uniform_f_array(world, handle, given)
        assert repr(world.part(Canvas).state.shading.uniforms["u"]) == expected


def test_a_sweep_for_weak_references_does_not_search_the_code():
    world = start(script_game([Code("global.kept = {}; global.weak = weak_ref_create(global.kept);")], Profile()))
    reached = world.part(Collector)._reachable()
    assert id(world.globals.kept) in reached
    assert not [item for item in reached.values() if type(item).__module__ == tree.__name__]


def test_a_saved_picture_is_packed_as_pillow_packs_it_by_default():
    image, stream = PIL.Image.frombytes("RGBA", (16, 16), bytes(random.Random(0).choices(b"ab", k=1024))), io.BytesIO()
    image.save(stream, "PNG")
    assert png_bytes(image) == stream.getvalue()
