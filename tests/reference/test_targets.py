"""What public sources report of GameMaker's values, and of where its Windows and HTML5 runners part, tried from GML."""

import struct

import pytest

from gmlike import Instance, World
from tests.library.printing import check, check_error

both_targets = pytest.mark.parametrize("target", ["html5", "windows"])


class Thing(Instance):
    pass


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


@pytest.mark.parametrize(
    "variable",
    [
        *("x", "y", "xstart", "ystart", "xprevious", "yprevious", "speed", "hspeed", "vspeed", "direction"),
        *("gravity", "gravity_direction", "friction", "image_index", "image_xscale", "image_yscale", "image_angle"),
    ],
)
def test_only_windows_stores_a_built_in_variable_in_32_bits(variable):
    things = [World(target=target).create(Thing, 0, 0, **{variable: 100.1}) for target in ("html5", "windows")]
    assert [getattr(thing, variable) for thing in things] == [100.1, single(100.1)]


def test_a_stored_position_drifts_from_a_script_variable_on_windows():
    thing = World(target="windows").create(Thing, 1000, 0, own=1000.0)
    parted = []
    for frame in range(1, 120):
        thing.x += 0.3
        thing.own += 0.3
        if round(thing.x) != round(thing.own):
            parted.append(frame)
    assert parted[0] == 105


@both_targets
def test_all_six_comparisons_have_the_tolerance(target):
    operators = "[a == b, a != b, a < b, a <= b, b > a, a >= b]"
    check({operators: "[ 1,0,0,1,0,1 ]"}, "var a = 1, b = 1.000009;", target=target)
    check({operators: "[ 0,1,1,1,1,0 ]"}, "var a = 1, b = 1.00002;", target=target)


@pytest.mark.parametrize(("target", "order"), [("html5", "abc"), ("windows", "cba")])
@pytest.mark.parametrize("callee", ["own", "max", "bound", "new Made"])
def test_the_order_of_arguments(target, order, callee):
    setup = f"""
        global.order = "";
        function mark(letter) {{ global.order += letter; return 1; }}
        function own(a, b, c) {{}}
        function Made(a, b, c) constructor {{}}
        var bound = function (a, b, c) {{}};
        var result = {callee}(mark("a"), mark("b"), mark("c"));
    """
    check({"global.order": order}, setup, target=target)


@pytest.mark.parametrize(("target", "gap"), [("html5", "undefined"), ("windows", "0")])
def test_gaps_in_a_grown_array(target, gap):
    check({"a[1]": gap, "b[1]": gap}, "var a = [], b = []; a[2] = 1; array_set(b, 2, 1);", target=target)


@both_targets
def test_a_real_divided_by_zero(target):
    check({"[1 / zero, -1 / zero, zero / zero]": "[ inf,-inf,NaN ]"}, "var zero = 0;", target=target)


@both_targets
@pytest.mark.parametrize("operator", ["div", "mod"])
def test_div_and_mod_by_zero_are_errors(target, operator):
    check_error(f"var zero = 0; var result = 5 {operator} zero;", "by zero", target=target)


def test_a_half_counts_as_zero_for_div_on_windows():
    check_error("var half = 0.5; var result = 5 div half;", "by zero", target="windows")


@both_targets
def test_div_and_mod_truncate_toward_zero(target):
    check({"[-35 div 16, -35 mod 16, 5.25 mod 0.5]": "[ -2,-3,0.25 ]"}, target=target)
    check({"[a div b, a mod b]": "[ -2,-3 ]"}, 'var a = real("-35"), b = 16;', target=target)


@both_targets
def test_lengthdir_snaps_to_a_whole_number(target):
    check({"[sign(lengthdir_x(10, 90)), sign(lengthdir_y(10, 180))]": "[ 0,0 ]"}, target=target)


@both_targets
def test_the_sign_of_nan_is_the_manuals(target):
    check({"sign(NaN)": "-1", "sign(zero / zero)": "-1"}, "var zero = 0;", target=target)


@both_targets
def test_an_unset_variable_is_an_error(target):
    check_error("var copy = never_set;", "'never_set' is read before it is set", target=target)


@pytest.mark.parametrize(("target", "text"), [("html5", "3000000000.00"), ("windows", "3000000000")])
def test_how_a_real_prints(target, text):
    printed = {"string(big)": text, '$"{big}"': text, 'string("{0}", big)': text, 'string_concat(big, "")': text}
    check({**printed, "[7, 0.5, 0.999]": "[ 7,0.50,1.00 ]"}, "var big = 1500000000 * 2;", target=target)


@pytest.mark.parametrize(("target", "first"), [("html5", "0.607433"), ("windows", "0.808783")])
def test_the_first_random_number_of_seed_0(target, first):
    check({"string_format(random(1), 1, 6)": first}, "random_set_seed(0);", target=target)
