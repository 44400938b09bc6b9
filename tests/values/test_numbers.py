import math
import random
from fractions import Fraction

import pytest

from gmlike.errors import GameError
from gmlike.values import Int64, at_least, at_most, compare, div, divide, equal, greater, less, mod, to_int, to_text

NUMBERS = [0.0, -0.0, 1.0, 1.000001, 1.0001, -1.0, 1e300, math.inf, -math.inf, math.nan]


def test_div_and_mod_cut_toward_zero_and_add_up():
    chance = random.Random(0)
    for _ in range(500):
        a, b = chance.randint(-999, 999), chance.choice((-1, 1)) * chance.randint(1, 30)
        quotient = math.trunc(Fraction(a, b))
        for kind in (float, Int64):
            assert (div(kind(a), kind(b)), mod(kind(a), kind(b))) == (quotient, a - b * quotient)


def test_only_whole_number_division_stops_at_zero():
    assert [divide(1.0, 0.0), divide(1.0, -0.0), divide(Int64(-1), 0.0)] == [math.inf, -math.inf, -math.inf]
    with pytest.raises(GameError, match="zero"):
        divide(Int64(1), Int64(0))


def test_an_int64_wraps_and_mixes_to_a_real():
    largest = Int64(2**63 - 1)
    assert [largest + Int64(1), largest * Int64(2), -Int64(-(2**63))] == [-(2**63), -2, -(2**63)]
    assert [type(value) for value in (largest + 1.0, 1.0 - largest, 2.0 * largest)] == [float] * 3


@pytest.mark.parametrize("a", NUMBERS)
def test_the_fast_comparisons_of_reals_agree_with_the_general_one(a):
    for b in NUMBERS:
        order = compare(a, b)
        found = [test(a, b) for test in (less, at_most, equal, at_least, greater)]
        assert found == [order < 0, order <= 0, order == 0, order >= 0, order > 0], b


def test_to_int_cuts_toward_zero_and_stays_within_64_bits():
    assert [to_int(value) for value in (2.9, -2.9, True, math.inf, -1e300)] == [2, -2, 1, 2**63 - 1, -(2**63)]


@pytest.mark.parametrize(
    ("number", "text"),
    [(12.0, "12"), (-0.0, "0"), (0.125, "0.13"), (1.005, "1.00"), (0.999, "1.00"), (-0.5, "-0.50"), (0.001, "0.00")],
)
def test_a_fraction_prints_with_two_decimals_of_its_exact_value(number, text):
    assert to_text(number) == text


def test_only_windows_prints_large_whole_numbers_bare():
    assert [to_text(3e9, windows) for windows in (False, True)] == ["3000000000.00", "3000000000"]
