import pytest

from gmlike.library.shared import span
from tests.library.printing import check, check_error

EVEN = "var even = function(n) { return n mod 2 == 0; };"


@pytest.mark.parametrize(
    ("offset", "length", "indices"),
    [(0, None, [0, 1, 2, 3]), (6, 2, [3]), (-2, 9, [2, 3]), (-9, 1, [0]), (2, -9, [2, 1, 0]), (1, 0, [])],
)
def test_offset_and_length(offset, length, indices):
    assert list(span(4, offset, length)) == indices
    assert not span(0, offset, length)


def test_reading():
    check({
        '[array_create(2), array_create(1, "a"), array_length(array_create(-1))]': '[ [ 0,0 ],[ "a" ],0 ]',
        '[array_length("abc"), array_length_1d([1]), array_get([5, 6], 1)]': "[ 0,1,6 ]",
        "[array_first([1, 2]), array_last([1, 2]), array_last([]), array_pop([])]": "[ 1,2,undefined,undefined ]",
        "[array_height_2d([[1], [2, 3]]), array_length_2d([[1], [2, 3]], 1), array_length_2d([[1]], 1)]": "[ 2,2,0 ]",
    })  # fmt: skip
    check_error("array_get([1], -1);", "an index within the array")
    check_error("array_create(2000000000);", "past the limit")


def test_before_2_3_a_plain_array_is_one_row():
    check({"[array_height_2d([7, 8, 9]), array_length_2d([7, 8, 9], 0)]": "[ 1,3 ]"}, dialect="2.2")


def test_changing_in_place():
    changes = {
        "array_push(a, 5, 6)": "1,2,3,4,5,6",
        "array_shift(a); array_pop(a)": "2,3",
        "array_insert(a, -1, 8, 9)": "1,2,3,8,9,4",
        "array_insert(a, 5, 9)": "1,2,3,4,0,9",
        "array_delete(a, 2, -2)": "1,4",
        "array_delete(a, 1, -9)": "3,4",
        "array_delete(a, 4, 1)": "1,2,3,4",
        "array_delete(a, -2, infinity)": "1,2",
        "array_resize(a, 1); array_resize(a, 2)": "1,0",
        "array_copy(a, 1, a, 0, 4)": "1,1,2,3,4",
        "array_copy(a, 5, [7, 8], -1, -2)": "1,2,3,4,0,8,7",
        "array_reverse_ext(a, 1)": "1,4,3,2",
        "array_set(a, 5, 9)": "1,2,3,4,undefined,9",
        "array_map_ext(a, sqr, 1, 2)": "1,4,9,4",
        "array_push(a, array_filter_ext(a, even))": "2,4,3,4,2",
        "a[1] = 1; array_push(a, array_unique_ext(a))": "1,3,4,4,3",
        "array_sort(a, false)": "4,3,2,1",
    }
    check({
        f"(function() {{ {EVEN} var a = [1, 2, 3, 4]; {change}; return a; }})()": f"[ {result} ]"
        for change, result in changes.items()
    })  # fmt: skip
    check({"a": "[ 0,9 ]"}, "var a = []; array_set(a, 1, 9);", target="windows")


def test_comparing_and_searching():
    check({
        "[array_equals([[1]], [[1.000001]]), array_equals([NaN], [NaN]), array_equals([{}], [{}])]": "[ 1,0,0 ]",
        '[array_equals(["1"], [1]), array_equals([1], [1, 2]), array_equals(1, 1)]': "[ 0,0,0 ]",
        "[array_get_index([5, 6, 5], 5, -1, -3), array_get_index([5], 6), array_contains([5], 5)]": "[ 2,-1,1 ]",
        "[array_contains_ext([1, 2], [2, 3]), array_contains_ext([1, 2], [2, 3], true)]": "[ 1,0 ]",
        "[array_contains_ext([1, 1], [1, 2], true), array_contains_ext([1, 2, 1], [1, 1], true)]": "[ 0,1 ]",
    })  # fmt: skip


def test_sets_keep_the_order_of_first_sight():
    check({
        'array_unique([2, "2", 2, NaN, NaN, [1], [1]])': '[ 2,"2",NaN,[ 1 ],[ 1 ] ]',
        "[array_union([3, 1], [1, 2]), array_intersection([3, 1, 3, 2], [2, 3])]": "[ [ 3,1,2 ],[ 3,2 ] ]",
        "[array_concat([1], [[2]], [1]), array_reverse([1, 2, 3], 1)]": "[ [ 1,[ 2 ],1 ],[ 3,2 ] ]",
    })  # fmt: skip


def test_callbacks():
    check({
        "[array_any([1, 2], even), array_all([1, 2], even), array_all([], even)]": "[ 1,0,1 ]",
        "[array_find_index([2, 1, 4], even, -1, -infinity), array_find_index([1], even)]": "[ 2,-1 ]",
        "[array_filter([2, 1, 4], even), array_copy_while([2, 1, 4], even)]": "[ [ 2,4 ],[ 2 ] ]",
        "array_map([5, 5], function(n, index) { return n + index; })": "[ 5,6 ]",
        "array_create_ext(3, sqr)": "[ 0,1,4 ]",
        "array_reduce([9, 3, 1], function(a, b) { return a - b; })": "5",
        "array_reduce([9, 3, 1], function(a, b) { return a - b; }, 0, 1)": "-4",
    }, EVEN)  # fmt: skip
    check_error("array_reduce([], max);", "needs an initial value")
    check_error('array_foreach([], "show_debug_message");', "must be a function")


def test_a_callback_may_shorten_the_array():
    check(
        {"array_map(global.a, function(n) { array_pop(global.a); return n; })": "[ 1,2,undefined ]"},
        "global.a = [1, 2, 3];",
    )


def test_windows_reads_a_fractional_sort_answer_as_a_tie():
    setup = "var a = [0.3, 0.1, 5]; array_sort(a, function(p, q) { return p - q; });"
    check({"a": "[ 0.10,0.30,5 ]"}, setup)
    check({"a": "[ 0.30,0.10,5 ]"}, setup, target="windows")


def test_a_shuffle_follows_the_seed_and_on_html5_costs_no_draw():
    check(
        {"array_equals(a, b)": "1", "array_equals(a, plain)": "0", "array_equals(back, plain)": "1", "next": "60.74"},
        """
        var plain = array_create_ext(20, abs), a = array_shuffle(plain), next = random(100);
        var b = variable_clone(plain), back = variable_clone(a);
        random_set_seed(0);
        array_shuffle_ext(b);
        array_sort(back, true);
        """,
    )


def test_before_2_3_only_two_indices_make_rows():
    old = {"dialect": "2.2", "copy_on_write": True}
    sizes = "[array_height_2d(a), array_length_1d(a), array_length_2d(a, 1), array_length_2d(a, 2)]"
    check({sizes: "[ 3,2,0,5 ]"}, "var a; a[0, 1] = 1; a[2, 4] = 1;", **old)
    check({sizes: "[ 1,3,0,0 ]"}, "var a; a[2] = 1; a[1] = [7, 8];", **old)


def test_array_functions_take_an_array_that_copies_on_write():
    setup = "var a = [3, 1]; a[2] = 2; array_push(a, 0); array_sort(a, true);"
    table = {"[is_array(a), array_length(a), array_equals(a, [0, 1, 2, 3])]": "[ 1,4,1 ]", "typeof(a)": "array"}
    check({**table, "variable_clone(a)": "[ 0,1,2,3 ]", "json_stringify(a)": "[0,1,2,3]"}, setup, copy_on_write=True)
