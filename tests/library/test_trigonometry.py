from tests.library.printing import check, check_error


def test_known_angles():
    check({
        "[sin(1), cos(1), tan(1), sin(infinity)]": "[ 0.84,0.54,1.56,NaN ]",
        "[arcsin(0.5), arccos(0.5), arctan(1), arctan2(1, -1)]": "[ 0.52,1.05,0.79,2.36 ]",
        "[dsin(60), dcos(45), dtan(30)]": "[ 0.87,0.71,0.58 ]",
        "[darcsin(0.6), darccos(0.6), darctan(2), darctan2(-4, 3)]": "[ 36.87,53.13,63.43,-53.13 ]",
    })  # fmt: skip


def test_html5_converts_angles_with_short_figures():
    check({"string_format(degtorad(180), 1, 9)": "3.141592650", "string_format(radtodeg(1), 1, 9)": "57.295779500"})
    check(
        {"string_format(degtorad(180), 1, 9)": "3.141592654", "string_format(radtodeg(1), 1, 9)": "57.295779513"},
        target="windows",
    )


def test_a_ratio_within_the_tolerance_of_one_is_one():
    check({"arccos(1.000001)": "0", "arccos(0.999999)": "0", "darcsin(-1.000001)": "-90"}, target="windows")
    check_error("arcsin(1.1);", "a number from -1 to 1")
