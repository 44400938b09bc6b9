"""Before 2.3, `ds_*_write` used a format number one lower, and wrote an array as rows."""

import struct

import pytest

from tests.library.printing import check

FORMATS = {"stack": 102, "queue": 202, "list": 302, "map": 402, "priority": 502, "grid": 602}
# A list of a one-dimensional array [7], and a two-dimensional one whose rows are [8] and [9].
ARRAYS = struct.pack("<ii iiiid ii iid iid", 302, 2, 2, 1, 1, 0, 7, 2, 2, 1, 0, 8, 1, 0, 9).hex().upper()


def profile(dialect):
    return {"target": "windows", "dialect": dialect, "copy_on_write": dialect != "2.3"}


@pytest.mark.parametrize(("dialect", "newer_by"), [("1.x", 0), ("2.2", 0), ("2.3", 1)])
def test_each_dialect_writes_its_own_format_number(dialect, newer_by):
    table = {
        f"string_copy(ds_{kind}_write(ds_{kind}_create({'1, 1' if kind == 'grid' else ''})), 1, 8)": (
            struct.pack("<i", number + newer_by).hex().upper()
        )
        for kind, number in FORMATS.items()
    }
    check(table, **profile(dialect))


def test_studio_1_4_writes_arrays_as_rows():
    setup = "a[0] = 7; b[0, 0] = 8; b[1, 0] = 9; var list = ds_list_create(); ds_list_add(list, a, b);"
    check({"ds_list_write(list)": ARRAYS}, setup, **profile("1.x"))


@pytest.mark.parametrize(
    ("dialect", "table"),
    [
        ("1.x", {"a[0]": "7", "array_height_2d(b)": "2", "b[1, 0]": "9", "b[0]": "8"}),
        ("2.3", {"a": "[ 7 ]", "b": "[ [ 8 ],[ 9 ] ]"}),
    ],
)
def test_rows_are_read_back_as_the_dialect_has_them(dialect, table):
    setup = f'var list = ds_list_create(); ds_list_read(list, "{ARRAYS}"); var a = list[| 0], b = list[| 1];'
    check(table, setup, **profile(dialect))
