"""The quick ways through the helpers, for plain numbers, agree with the general ones."""

import copy
import itertools
import math

import pytest

from gmlike import GameError
from gmlike.gml.runtime import arrays
from gmlike.values import EPSILON, at_least, at_most, equal, greater, less, to_int
from gmlike.values.arrays import OwnedArray
from gmlike.values.kinds import Int32

NUMBERS = [0.0, -0.0, -0.5, 1.0, 1 + EPSILON, 1 - EPSILON, 1.9, 2.0, 3.0, -1.0, 2.0**53, 1e300]
NUMBERS += [math.inf, -math.inf, math.nan, 0, 1, -4, 2**53 + 1, True, False]


class Real(float):
    """The same number, in a class that no quick way takes."""


def disguised(number):
    return Real(number) if isinstance(number, float) else Int32(number)


@pytest.mark.parametrize("comparison", [equal, less, greater, at_most, at_least])
def test_comparisons(comparison):
    for a, b in itertools.product(NUMBERS, repeat=2):
        assert comparison(a, b) is comparison(disguised(a), disguised(b)), (a, b)


def test_whole_numbers():
    assert [to_int(number) for number in (-1.9, 2.0**63, -(2.0**63), -1e300, math.nan, True, "2.5")] == [
        -1, 2**63 - 1, -(2**63), -(2**63), 0, 1, 2,
    ]  # fmt: skip


def with_rows(*rows):
    array = OwnedArray(rows, "owner")
    array.has_rows = True
    return array


ARRAYS = [[], [5.0, [6.0]], [[1.0], [2.0, 3.0]], OwnedArray([7.0, 8.0], "owner"), "text", None]
ARRAYS += [with_rows(OwnedArray([1.0, 2.0], "owner"), OwnedArray([3.0], "another"), "text"), with_rows([4.0], [])]


def outcome(helper, array, indices, *rest):
    array = copy.deepcopy(array)
    try:
        result = helper(array, *indices, *rest)
    except GameError as error:
        return error.message
    return repr(result), getattr(result, "owner", None), repr(array)


@pytest.mark.parametrize(
    ("helper", "count", "rest"),
    [(arrays.item, 1, ()), (arrays.item_2d, 2, ()), (arrays.row_in_2d, 1, ()), (arrays.set_item, 1, ("new",))],
)
def test_arrays(helper, count, rest):
    """An index written as a string always goes the general way."""
    for array, indices in itertools.product(ARRAYS, itertools.product(NUMBERS, repeat=count)):
        spelt = [str(to_int(index)) if abs(index) < 2**53 else repr(float(index)) for index in indices]
        spelt = [{"inf": "1e999", "-inf": "-1e999", "nan": "0"}.get(text, text) for text in spelt]
        if not any(type(index) is int and index > 2**53 for index in indices):
            assert outcome(helper, array, indices, *rest) == outcome(helper, array, spelt, *rest), (array, indices)
