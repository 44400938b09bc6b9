"""Sines, powers and logarithms that give the same bits on every system.

`math` calls the system's C library, and each of those misses the nearest float now and then, for different arguments.
These functions give the float nearest to the true value, from MPFR. Their errors and special cases are `math`'s.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal

Maths = Literal["exact", "system"]

_maths: ContextVar[Maths] = ContextVar("maths", default="exact")
current_maths = _maths.get
# For each function. MPFR takes 30 times as long as `math`, and games ask for the same angles on every step.
_CACHE_SIZE = 4096


@contextmanager
def using_maths(maths: Maths) -> Iterator[None]:
    """Choose the functions for this thread. The system's serve only to check traces that were recorded with them."""
    token = _maths.set(maths)
    try:
        yield
    finally:
        _maths.reset(token)


@functools.cache
def _mpfr() -> Any:
    # Imported here, since it is slow to import and many runs never need it.
    import gmpy2

    return gmpy2.ieee(64)


def _of_one(name: str) -> Callable[[float], float]:
    system: Callable[[float], float] = getattr(math, name)

    @functools.lru_cache(_CACHE_SIZE)
    def rounded(x: float) -> float:
        result = float(getattr(_mpfr(), name)(float(x)))
        return result if math.isfinite(result) else system(x)

    def function(x: float) -> float:
        # The cache would take -0.0 for 0.0, and at zero all systems agree.
        return rounded(x) if x and current_maths() == "exact" else system(x)

    return function


def _of_two(name: str) -> Callable[[float, float], float]:
    system: Callable[[float, float], float] = getattr(math, name)

    @functools.lru_cache(_CACHE_SIZE)
    def rounded(a: float, b: float) -> float:
        result = float(getattr(_mpfr(), name)(float(a), float(b)))
        return result if math.isfinite(result) else system(a, b)

    def function(a: float, b: float) -> float:
        return rounded(a, b) if a and b and current_maths() == "exact" else system(a, b)

    return function


sin = _of_one("sin")
cos = _of_one("cos")
tan = _of_one("tan")
asin = _of_one("asin")
acos = _of_one("acos")
atan = _of_one("atan")
exp = _of_one("exp")
log = _of_one("log")
log2 = _of_one("log2")
log10 = _of_one("log10")
atan2 = _of_two("atan2")
pow = _of_two("pow")


@functools.lru_cache(_CACHE_SIZE)
def _rounded_cos_and_sin(x: float) -> tuple[float, float]:
    sine, cosine = _mpfr().sin_cos(float(x))
    return float(cosine), float(sine)


def cos_and_sin(x: float) -> tuple[float, float]:
    """Both for the price of one. They are NaN for an angle that is not finite."""
    if not math.isfinite(x):
        return math.nan, math.nan
    return _rounded_cos_and_sin(x) if x and current_maths() == "exact" else (cos(x), sin(x))


def hypot(x: float, y: float) -> float:
    """The length of a vector. `math.hypot` is Python's own code and not the system's, so `using_maths` has no say."""
    return float(_mpfr().hypot(float(x), float(y)))


def add_up(numbers: Iterable[float]) -> float:
    """The sum from left to right, as GameMaker adds. From Python 3.12, `sum` corrects the rounding on the way."""
    total: float = functools.reduce(operator.add, numbers, 0)
    return total
