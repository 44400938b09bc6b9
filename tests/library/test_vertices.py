"""Vertex buffers hold the bytes that their formats describe."""

import struct

import pytest

from gmlike.errors import FatalError, GameError
from gmlike.library.buffers.memory import get_buffer, new_buffer
from tests.library.scenes import Scene, constant
from tests.support import run_gml


def define(scene, *attributes):
    scene.vertex_format_begin()
    for each in attributes:
        if isinstance(each, str):
            getattr(scene, f"vertex_format_add_{each}")()
        else:
            scene.vertex_format_add_custom(constant(f"vertex_type_{each[0]}"), constant("vertex_usage_texcoord"))
    return scene.vertex_format_end()


def begun(scene, *attributes):
    buffer = scene.vertex_create_buffer()
    scene.vertex_begin(buffer, define(scene, *attributes))
    return buffer


def points(scene, *xs):
    buffer = begun(scene, "position")
    for x in xs:
        scene.vertex_position(buffer, x, -x)
    scene.vertex_end(buffer)
    return buffer


def packed(*xs):
    return b"".join(struct.pack("<2f", x, -x) for x in xs)


def content(scene, vertices):
    return get_buffer(scene.world, scene.buffer_create_from_vertex_buffer(vertices, 0, 1)).data


@pytest.fixture
def scene():
    return Scene(target="windows")


def test_attributes_are_laid_out_in_the_formats_order_whatever_order_they_come_in(scene):
    buffer = begun(scene, "position_3d", "normal", "colour", "colour", "texcoord", ["float1"], ["float4"], ["ubyte4"])
    scene.vertex_ubyte4(buffer, 1, 2, 259, -1)
    scene.vertex_normal(buffer, 0, 0, 1)
    scene.vertex_colour(buffer, 0x332211, 0.5)
    scene.vertex_argb(buffer, 0xAA112233)
    scene.vertex_float3(buffer, 0.1, 2, 1e300)
    scene.vertex_float4(buffer, 5, 6, 7, 8)
    scene.vertex_float1(buffer, 9)
    assert scene.vertex_get_number(buffer) == 0
    scene.vertex_texcoord(buffer, 0.25, 0.75)
    floats = struct.pack("<6f", 0.1, 2, float("inf"), 0, 0, 1), struct.pack("<7f", 0.25, 0.75, 9, 5, 6, 7, 8)
    assert content(scene, buffer) == floats[0] + bytes.fromhex("1122337f 112233aa") + floats[1] + b"\1\2\3\xff"
    assert (scene.vertex_get_number(buffer), scene.vertex_get_buffer_size(buffer)) == (1, 64)


def test_a_format_describes_itself(scene):
    info = scene.vertex_format_get_info(define(scene, "position_3d", "colour", ["float2"]))
    assert (info.stride, info.num_elements) == (24, 3)
    described = [(each.usage, each.type, each.size, each.offset) for each in info.elements]
    assert described == [(1, 3, 12, 0), (2, 5, 4, 12), (4, 2, 8, 16)]


def test_beginning_again_empties_a_buffer_and_a_snapshot_brings_it_back(scene):
    buffer = points(scene, 1, 2)
    snapshot = scene.world.snapshot()
    scene.vertex_begin(buffer, define(scene, "position"))
    scene.vertex_position(buffer, 3, -3)
    assert content(scene, buffer) == packed(3)
    scene.world.restore(snapshot)
    assert content(scene, buffer) == packed(1, 2)


def test_html5_reports_the_allocation_which_doubles_before_it_is_full():
    scene = Scene()
    assert [scene.vertex_get_buffer_size(points(scene, *range(count))) for count in (1, 1022, 1023)] == [
        8192, 8192, 16384,
    ]  # fmt: skip


def test_ranges_of_vertices_are_copied_to_buffers_and_cut_at_the_end(scene):
    source = points(scene, 1, 2, 3)
    part = scene.buffer_create_from_vertex_buffer_ext(source, constant("buffer_grow"), 4, 1, 9)
    assert (get_buffer(scene.world, part).data, scene.buffer_get_used_size(part)) == (packed(2, 3), 16)
    assert (scene.buffer_get_type(part), scene.buffer_get_alignment(part), scene.buffer_tell(part)) == (1, 4, 0)
    scene.buffer_copy_from_vertex_buffer(source, 0, 1, part, 8)
    assert get_buffer(scene.world, part).data == packed(2, 1)


def test_a_vertex_buffer_is_made_from_the_used_part_of_a_buffer(scene):
    layout, source = define(scene, "position"), new_buffer(scene.world, packed(1, 2, 3, 4))
    scene.buffer_set_used_size(source, 27)
    assert content(scene, scene.vertex_create_buffer_from_buffer(source, layout)) == packed(1, 2, 3)
    assert content(scene, scene.vertex_create_buffer_from_buffer_ext(source, layout, 8, 1)) == packed(2)
    assert content(scene, scene.vertex_create_buffer_from_buffer_ext(source, layout, 8, 5)) == packed(2, 3)


def test_updates_overwrite_and_grow(scene):
    target = points(scene, 1, 2)
    scene.vertex_update_buffer_from_buffer(target, 8, new_buffer(scene.world, packed(7, 8, 9)), 8)
    assert content(scene, target) == packed(1, 8, 9)
    fresh = scene.vertex_create_buffer()
    scene.vertex_update_buffer_from_vertex(fresh, 1, target, 1, 1)
    assert content(scene, fresh) == bytes(8) + packed(8)


def test_freezing_works_once(scene):
    buffer = points(scene, 1)
    assert [scene.vertex_freeze(buffer), scene.vertex_freeze(buffer), scene.vertex_get_number(buffer)] == [0, -1, 1]


SETUP = """
    vertex_format_begin(); vertex_format_add_position(); vertex_format_add_colour(); f = vertex_format_end();
    v = vertex_create_buffer(); vertex_begin(v, f); vertex_position(v, 1, 2); vertex_colour(v, 0, 1);
    b = buffer_create(12, buffer_fixed, 1); buffer_fill(b, 0, buffer_u8, 1, 12);
"""
ONLY_LOGGED_IN_HTML5 = [
    ("vertex_position(v, 0, 0); vertex_position(v, 0, 0);", "already written"),
    ("vertex_normal(v, 0, 0, 1);", "no attribute of this type"),
    ("vertex_position(v, 0, 0); vertex_end(v);", "incomplete"),
    ("vertex_end(v); vertex_position(v, 0, 0);", "call vertex_begin"),
    ("vertex_format_add_normal();", "call vertex_format_begin"),
    ("vertex_format_begin(); vertex_format_begin();", "call vertex_format_end"),
    ("vertex_format_begin(); vertex_format_add_custom(7, 1);", "vertex_type_"),
    ("vertex_freeze(v); buffer_create_from_vertex_buffer(v, buffer_grow, 1);", "frozen"),
    ("buffer_copy_from_vertex_buffer(v, 1, 1, b, 0);", "outside the vertex buffer"),
]
ALWAYS_ERRORS = [
    ("vertex_freeze(v); vertex_begin(v, f);", "frozen"),
    ("vertex_freeze(v); vertex_position(v, 0, 0);", "frozen"),
    ("vertex_freeze(v); vertex_update_buffer_from_buffer(v, 0, b);", "not frozen"),
    ("vertex_update_buffer_from_buffer(v, 2, b);", "split a value"),
    ("vertex_update_buffer_from_buffer(v, -4, b);", "0 or more"),
    ("vertex_update_buffer_from_vertex(v, 0, v);", "another vertex buffer"),
    ("vertex_position(vertex_create_buffer(), 0, 0);", "call vertex_begin"),
    ("vertex_delete_buffer(v); vertex_get_number(v);", "an existing vertex_buffer"),
]


@pytest.mark.parametrize(("source", "message"), ONLY_LOGGED_IN_HTML5 + ALWAYS_ERRORS)
def test_misuse_is_an_error_on_windows(source, message):
    with pytest.raises(GameError, match=message):
        run_gml(SETUP + source, target="windows")


@pytest.mark.parametrize(("source", "message"), ONLY_LOGGED_IN_HTML5)
def test_html5_goes_on_after_misuse_that_it_only_logs(source, message):
    assert run_gml(SETUP + source + "show_debug_message(vertex_get_number(v));") == ["1"]


def test_a_vertex_buffer_has_the_size_limit_of_a_buffer(scene):
    with pytest.raises(FatalError, match="past the limit"):
        scene.vertex_update_buffer_from_vertex(points(scene, 1), 2**40, points(scene, 1))
