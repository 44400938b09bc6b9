import math

import pytest

from gmlike.engine.instance import Instance
from gmlike.errors import GameError
from tests.library.built_ins import BuiltIns


@pytest.fixture
def g():
    return BuiltIns("windows")


def content(g, buffer):
    return [g.buffer_peek(buffer, offset, g.buffer_u8) for offset in range(int(g.buffer_get_size(buffer)))]


@pytest.mark.parametrize(
    ("type_", "value", "expected"),
    [
        ("u8", 257.9, 1),
        ("s8", 200, -56),
        ("u32", -1, 2**32 - 1),
        ("u64", 2**60 + 1, 2**60 + 1),
        ("f16", 1e6, math.inf),
        ("f32", 2**24 + 1, 2**24),
        ("bool", 1, True),
        ("string", "é水", "é水"),
        ("text", "abcd", "abcd"),
    ],
)
def test_values_read_back_as_their_type_holds_them(g, type_, value, expected):
    buffer, type_ = g.buffer_create(1, g.buffer_grow, 1), getattr(g, f"buffer_{type_}")
    g.buffer_write(buffer, type_, value)
    end = g.buffer_tell(buffer)
    g.buffer_seek(buffer, g.buffer_seek_start, 0)
    assert (g.buffer_read(buffer, type_), g.buffer_tell(buffer)) == (expected, end)


def test_alignment_pads_before_a_value_and_growth_doubles(g):
    buffer = g.buffer_create(1, g.buffer_grow, 4)
    g.buffer_write(buffer, g.buffer_u8, 1)
    g.buffer_write(buffer, g.buffer_u8, 2)
    assert (g.buffer_tell(buffer), g.buffer_get_used_size(buffer), g.buffer_get_size(buffer)) == (5, 5, 8)


def test_the_end_of_a_buffer(g):
    fixed, wrapping = g.buffer_create(3, g.buffer_fixed, 1), g.buffer_create(3, g.buffer_wrap, 1)
    assert g.buffer_write(fixed, g.buffer_u32, 1) == g.buffer_error_out_of_space
    assert g.buffer_peek(fixed, 2, g.buffer_u16) is None
    with pytest.raises(GameError, match="past the end"):
        g.buffer_read(fixed, g.buffer_u32)
    g.buffer_write(wrapping, g.buffer_u32, 0x04030201)
    assert content(g, wrapping) == [4, 2, 3]


def test_fill_and_copy(g):
    source, target = g.buffer_create(7, g.buffer_fixed, 2), g.buffer_create(0, g.buffer_grow, 1)
    g.buffer_fill(source, 1, g.buffer_u8, 9, 100)
    g.buffer_copy_stride(source, 0, 1, 2, 9, target, 0, 1)
    g.buffer_copy(source, 5, 100, target, 4)
    assert (content(g, source), content(g, target)) == ([0, 0, 9, 0, 9, 0, 9], [0, 9, 9, 9, 0, 9])


def test_checksum_and_compression(g):
    buffer = g.buffer_base64_decode(g.base64_encode("123456789"))
    # The check value of CRC-32 without its final inversion, known as JAMCRC.
    assert g.buffer_crc32(buffer, 0, 9) == 0x340BC6D9
    assert content(g, g.buffer_decompress(g.buffer_compress(buffer, 7, 2))) == list(b"89")
    assert g.buffer_decompress(buffer) == -1


def test_saves_and_loads_answer_in_an_event(g):
    answers = []

    class Listener(Instance):
        def on_async_save_load(self):
            answers.append([g.ds_map_find_value(g.async_load, key) for key in ("id", "status")])

    g.world.create(Listener, 0, 0)
    buffer = g.buffer_create(2, g.buffer_fixed, 1)
    g.buffer_async_group_begin("slot")
    g.buffer_save_async(buffer, "a.sav", 0, 2)
    saved, loaded = g.buffer_async_group_end(), g.buffer_load_async(buffer, "missing", 0, -1)
    assert answers == []
    g.world.step()
    assert answers == [[saved, True], [loaded, False]]
    assert (content(g, g.buffer_load("slot/a.sav")), g.async_load) == ([0, 0], -1)


@pytest.mark.parametrize(("offset", "type_"), [(2, "u8"), (1, "u16"), (-1, "f32")])
def test_what_was_peeked_outside_a_buffer_can_be_written_back_to_no_effect(g, offset, type_):
    buffer, type_ = g.buffer_create(2, g.buffer_fixed, 1), getattr(g, f"buffer_{type_}")
    g.buffer_poke(buffer, offset, type_, g.buffer_peek(buffer, offset, type_))
    g.buffer_fill(buffer, offset, type_, None, 1)
    assert (content(g, buffer), g.buffer_get_used_size(buffer)) == ([0, 0], 0)
    with pytest.raises(GameError, match="expected a number"):
        g.buffer_poke(buffer, 0, g.buffer_u8, None)


def test_a_negative_offset_of_a_strided_copy_counts_from_the_end(g):
    source, target = g.buffer_base64_decode("AQIDBA=="), g.buffer_create(6, g.buffer_fixed, 1)
    g.buffer_copy_stride(source, -1, 1, -1, 4, target, -5, 1)
    assert content(g, target) == [0, 4, 3, 2, 1, 0]


def test_a_zip_archive_cannot_be_extracted_inside_an_async_group(g):
    g.buffer_async_group_begin("slot")
    with pytest.raises(GameError, match="buffer_async_group_end"):
        g.zip_unzip_async("some.zip", "folder")
