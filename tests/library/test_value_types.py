import pytest

from tests.library.printing import check, check_error
from tests.support import run_gml

SAMPLES = {
    "real": "0.5",
    "bool": "true",
    "int64": "int64(1)",
    "string": '"1"',
    "array": "[]",
    "struct": "{}",
    "method": "function() {}",
    "ptr": "pointer_null",
    "undefined": "undefined",
    "handle": "ds_list_create()",
}


@pytest.mark.parametrize("kind", SAMPLES)
def test_each_check_accepts_its_own_type_only(kind):
    check({f"is_{kind}({sample})": str(int(name == kind)) for name, sample in SAMPLES.items()})


def test_checks_that_cut_across_types():
    check({
        '[is_numeric(true), is_numeric(int64(1)), is_numeric("1")]': "[ 1,1,0 ]",
        '[is_nan(NaN), is_nan("a"), is_nan(undefined), is_nan("1"), is_nan(infinity)]': "[ 1,1,1,0,0 ]",
        "[is_infinity(-infinity), is_infinity(NaN), is_int32(3), is_int32(NaN)]": "[ 1,0,1,0 ]",
        '[is_callable(abs), is_callable(function() {}), is_callable("abs"), is_callable(3)]': "[ 1,1,0,0 ]",
    })  # fmt: skip
    check({"[is_int32(3), is_struct(function() {}), typeof(abs)]": '[ 0,1,"number" ]'}, target="windows")


def test_references_are_numbers_before_2_3():
    check({"typeof(ds_list_create())": "ref"})
    check({"[typeof(ds_list_create()), is_real(ds_list_create())]": '[ "number",1 ]'}, dialect="2.2")


def test_conversions():
    check({
        '[real("-1.5e2"), real(" 7 "), real("0x1F"), real(true), real({})]': "[ -150,7,31,1,NaN ]",
        '[int64(-2.9), int64("9007199254740993"), int64(pointer_invalid)]': "[ -2,9007199254740993,-1 ]",
        '[bool(0.5), bool(0.51), bool("true"), bool(undefined)]': "[ 0,1,1,0 ]",
    })  # fmt: skip
    for source in ('real("abc");', "real([]);", "real(undefined);", 'int64("");', "ptr(undefined);"):
        check_error(source, "must be a number")


def test_text_after_a_number():
    for profile in ({}, {"target": "windows", "legacy_numbers": True}, {"target": "windows", "dialect": "2.2"}):
        check({'real("12px")': "12"}, **profile)
    check_error('real("12px");', "a number and nothing else", target="windows")
    check({'real("px")': "0"}, dialect="1.x")


def test_a_pointer_identifies_its_struct_or_array_alike_in_every_run():
    check(
        {"[ptr(s) == ptr(s), ptr(s) == ptr({}), ptr(a) == ptr(a), ptr(a) == ptr([])]": "[ 1,0,1,0 ]", "s": "{ n : 1 }"},
        "var s = {n: 1}, a = [];",
    )
    assert run_gml("show_debug_message(ptr({}));") == run_gml("var other_one = {}; show_debug_message(ptr({}));")


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_a_handle_reads_back_from_its_text(target):
    check({
        "[handle_parse(string(list)) == list, handle_parse(string(f)) == f]": "[ 1,1 ]",
        '[handle_parse("ref nothing 1"), handle_parse("ds_list 1")]': "[ undefined,undefined ]",
    }, "function f() {} var list = ds_list_create();", target=target)  # fmt: skip
