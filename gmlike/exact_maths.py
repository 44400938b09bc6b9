"""Sines, powers and logarithms that give the same bits on every system.

`math` calls the system's C library, and each library is sometimes off in the last bit, for different arguments.
These functions are correctly rounded, using MPFR. Their errors and special cases are the same as `math`'s.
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
# Cache entries per function. MPFR takes 30 times as long as `math`, and games ask for the same angles on every step.
_CACHE_SIZE = 4096


@contextmanager
def using_maths(maths: Maths) -> Iterator[None]:
    """Choose the implementation for this thread. "system" is only for checking traces that were recorded with it."""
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


def _unary(name: str) -> Callable[[float], float]:
    system: Callable[[float], float] = getattr(math, name)

    @functools.lru_cache(_CACHE_SIZE)
    def rounded(x: float) -> float:
        result = float(getattr(_mpfr(), name)(float(x)))
        return result if math.isfinite(result) else system(x)

    def function(x: float) -> float:
        # Zero skips the cache, where -0.0 and 0.0 would share an entry. All systems agree at zero.
        return rounded(x) if x and current_maths() == "exact" else system(x)

    return function


def _binary(name: str) -> Callable[[float, float], float]:
    system: Callable[[float, float], float] = getattr(math, name)

    @functools.lru_cache(_CACHE_SIZE)
    def rounded(a: float, b: float) -> float:
        result = float(getattr(_mpfr(), name)(float(a), float(b)))
        return result if math.isfinite(result) else system(a, b)

    def function(a: float, b: float) -> float:
        return rounded(a, b) if a and b and current_maths() == "exact" else system(a, b)

    return function


sin = _unary("sin")
cos = _unary("cos")
tan = _unary("tan")
asin = _unary("asin")
acos = _unary("acos")
atan = _unary("atan")
exp = _unary("exp")
log = _unary("log")
log2 = _unary("log2")
log10 = _unary("log10")
atan2 = _binary("atan2")
pow = _binary("pow")


@functools.lru_cache(_CACHE_SIZE)
def _rounded_cos_and_sin(x: float) -> tuple[float, float]:
    sine, cosine = _mpfr().sin_cos(float(x))
    return float(cosine), float(sine)


def cos_and_sin(x: float) -> tuple[float, float]:
    """The cosine and the sine, from a single MPFR call. They are NaN for an angle that is not finite."""
    if not math.isfinite(x):
        return math.nan, math.nan
    return _rounded_cos_and_sin(x) if x and current_maths() == "exact" else (cos(x), sin(x))


def hypot(x: float, y: float) -> float:
    """The length of a vector. It ignores `using_maths`, since `math.hypot` does not use the system's library."""
    return float(_mpfr().hypot(float(x), float(y)))


def add_up(numbers: Iterable[float]) -> float:
    """The sum from left to right, as GameMaker adds. From Python 3.12, `sum` uses compensated summation instead."""
    total: float = functools.reduce(operator.add, numbers, 0)
    return total
