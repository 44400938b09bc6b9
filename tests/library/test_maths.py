from tests.library.printing import check, check_error


def test_rounding():
    check({
        "[floor(5.99999), floor(-0.000001), ceil(4.000001), ceil(-4.4)]": "[ 5,-1,5,-4 ]",
        "[round(2.5), round(3.5), round(-24.5), round(2.5000001)]": "[ 2,4,-24,3 ]",
        "[frac(3.25), frac(-6.75), frac(5000000000.5)]": "[ 0.25,-0.75,0.50 ]",
        "[abs(-3), sign(-0.000001), sign(0)]": "[ 3,-1,0 ]",
        "[floor(infinity), ceil(-infinity), round(NaN)]": "[ inf,-inf,NaN ]",
    })  # fmt: skip


def test_choosing_among_numbers():
    check({
        "[min(12, 96, 3), max(12, 96, 3), max(), min(true, int64(2))]": "[ 3,96,0,1 ]",
        "[mean(2, 6, 9, 32), median(43, 12, 25, 19, 6), median(1, 2, 3, 4)]": "[ 12.25,19,3 ]",
        "[clamp(5, 10, 0), clamp(-1, 0, 9), lerp(0, 10, 2)]": "[ 0,0,20 ]",
    })  # fmt: skip
    check_error("max(1, undefined);", "must be a number, not undefined")


def test_powers_and_logarithms_give_infinity_and_nan_in_place_of_errors():
    check({
        "[power(5, 3), power(-8, 0.5), power(0, -1), power(-10, 999), power(10, 999)]": "[ 125,NaN,inf,-inf,inf ]",
        "[sqr(-5), sqrt(9), exp(1), exp(1000)]": "[ 25,3,2.72,inf ]",
        "[ln(0), ln(-1), logn(5, 25), logn(1, 2), log2(8), log10(0)]": "[ -inf,NaN,2,inf,3,-inf ]",
    })  # fmt: skip


def test_only_windows_has_an_exact_log10():
    # ln(1000) / ln(10) is 2.9999999999999996.
    check({"floor(log10(1000))": "2"})
    check({"floor(log10(1000))": "3"}, target="windows")


def test_the_root_of_a_negative_number():
    check({"sqrt(-0.000001)": "0"}, target="windows")
    check_error("sqrt(-0.000001);", "sqrt: argument 1 (val) must be a number of 0 or more")
    check_error("sqrt(-1);", "0 or more", target="windows")


def test_the_tolerance_governs_comparisons_and_ignores_bad_values():
    check({"1 == 1.05": "1", "math_get_epsilon() * 100": "10"}, "math_set_epsilon(0.1); math_set_epsilon(1);")
    check({"1 == 1.000001": "0"}, "math_set_epsilon(0);")
