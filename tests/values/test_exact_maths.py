"""Each function must give the float nearest to the true value, which is worked out here in 80 decimal digits."""

import ast
import decimal
import itertools
import math
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import gmpy2
import pytest

import gmlike
from gmlike import exact_maths
from gmlike.exact_maths import using_maths
from tests.support import run_gml

ODD = [0.0, -0.0, 1.0, -1.0, 2.0, -2.0, 1e300, -1e300, 5e-324, math.inf, -math.inf, math.nan]


@pytest.fixture(autouse=True)
def _many_digits():
    with decimal.localcontext(prec=80):
        yield


def series(x, term, power):
    total = 0
    while total + term != total:
        total += term
        term *= -x * x / ((power + 1) * (power + 2))
        power += 2
    return total


def sin(x):
    return series(x, x, 1)


def cos(x):
    return series(x, Decimal(1), 0)


def atan2(y, x):
    """Each round of Newton's method trebles the digits of a first guess."""
    angle = Decimal(math.atan2(y, x))
    for _ in range(2):
        sine, cosine = sin(angle), cos(angle)
        angle += (y * cosine - x * sine) / (x * cosine + y * sine)
    return angle


TRUE_VALUES = {
    "sin": (sin, (-20, 20)),
    "cos": (cos, (-20, 20)),
    "tan": (lambda x: sin(x) / cos(x), (-20, 20)),
    "asin": (lambda x: atan2(x, (1 - x * x).sqrt()), (-1, 1)),
    "acos": (lambda x: atan2((1 - x * x).sqrt(), x), (-1, 1)),
    "atan": (lambda x: atan2(x, 1), (-5, 5)),
    "atan2": (atan2, (-99, 99), (-99, 99)),
    # From where the result has only a few bits.
    "exp": (Decimal.exp, (-750, -700)),
    "log": (Decimal.ln, (0, 3)),
    "log2": (lambda x: x.ln() / Decimal(2).ln(), (0, 3)),
    "log10": (Decimal.log10, (0, 3)),
    "pow": (lambda x, n: x**n, (0, 9), (-9, 9)),
    "hypot": (lambda x, y: (x * x + y * y).sqrt(), (-99, 99), (-99, 99)),
}


@pytest.mark.parametrize("name", TRUE_VALUES)
def test_it_rounds_correctly(name):
    true_value, *ranges = TRUE_VALUES[name]
    generator = random.Random(name)
    cases = [[generator.uniform(*span) for span in ranges] for _ in range(20_000)]
    # Where the system's library disagrees, one of the two is wrong.
    disputed = [case for case in cases if getattr(exact_maths, name)(*case) != getattr(math, name)(*case)]
    for case in cases[:100] + disputed[:100]:
        assert getattr(exact_maths, name)(*case) == float(true_value(*map(Decimal, case))), case


def test_gml_gets_the_nearest_sine_where_glibc_and_microsoft_do_not():
    code = "for (var t = 1; t < 360; t++) show_debug_message(string_format(dsin(t), 1, 20));"
    expected = [float(sin(Decimal(degrees * math.pi / 180))) for degrees in range(1, 360)]
    assert [line.strip() for line in run_gml(code, target="windows")] == [f"{number:.20f}" for number in expected]


@pytest.mark.parametrize("maths", ["exact", "system"])
def test_the_pair_is_what_each_function_gives(maths):
    with using_maths(maths):
        for angle in [*ODD, *range(4000)]:
            pair = (exact_maths.cos(angle), exact_maths.sin(angle)) if math.isfinite(angle) else (math.nan, math.nan)
            assert repr(exact_maths.cos_and_sin(angle)) == repr(pair)


def outcome(function, arguments):
    try:
        return function(*arguments)
    except (ValueError, OverflowError) as error:
        return type(error)


@pytest.mark.parametrize("name", TRUE_VALUES)
def test_errors_and_signed_zeros_are_those_of_math(name):
    for arguments in itertools.product(ODD, repeat=len(TRUE_VALUES[name]) - 1):
        ours, theirs = (outcome(getattr(module, name), arguments) for module in (exact_maths, math))
        if isinstance(theirs, float) and theirs and math.isfinite(theirs):
            assert ours in (math.nextafter(theirs, -math.inf), theirs, math.nextafter(theirs, math.inf)), arguments
        else:
            assert repr(ours) == repr(theirs), arguments


def test_the_systems_library_is_used_in_one_thread_for_a_while():
    angles = range(1, 4000)

    def sines():
        return [exact_maths.sin(angle) for angle in angles]

    before = sines()
    with using_maths("system"), ThreadPoolExecutor() as pool:
        assert sines() == [math.sin(angle) for angle in angles]
        assert pool.submit(sines).result() == before
    assert sines() == before


def test_a_host_programs_own_use_of_mpfr_has_no_effect():
    with gmpy2.context(precision=10, round=gmpy2.RoundUp, trap_inexact=True):
        result = exact_maths.sin(0.123456789)
    assert result == float(sin(Decimal.from_float(0.123456789)))


def test_mpfr_is_imported_only_when_it_is_needed():
    loaded = "'gmpy2' in sys.modules"
    code = f"import sys, gmlike.library.trigonometry as t; print({loaded}, t.sin(1) > 0, {loaded})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True", "True"]


def test_a_sum_keeps_its_rounding_errors_on_every_python():
    assert exact_maths.add_up([0.1] * 10) == 1 - 2**-53


def test_nothing_that_affects_play_uses_the_power_operator_on_a_variable():
    """It calls the system's `pow`, and ruff can ban only functions."""
    package = Path(gmlike.__file__).parent
    found = {
        ast.unparse(node)
        for path in package.rglob("*.py")
        if path.relative_to(package).parts[0] != "window" and "**" in (text := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Pow)
        if any(isinstance(part, (ast.Name, ast.Attribute)) for part in ast.walk(node))
    }
    # Whole numbers are exact.
    assert found == {"10 ** decimals"}
