"""Rounding, min and max, averages, powers and logarithms. Where Python would raise, these give infinity or NaN."""

from __future__ import annotations

import math

from gmlike import exact_maths
from gmlike.engine.tables.tolerance import Tolerance
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants, register
from gmlike.values import Value, divide, sign, to_real

# The epsilon that GameMaker uses after `math_set_epsilon(0)`.
_MIN_EPSILON = 1e-11

constants({"pi": math.pi, "infinity": math.inf, "NaN": math.nan})
register(sign, "sign", whole=True)


@builtin
def abs_(val: float) -> float:
    """The absolute value of a number."""
    return abs(val)


@builtin
def floor(n: float) -> float:
    """Round down to a whole number."""
    # `n - n == 0` is the cheapest test that n is finite.
    return n // 1.0 if n - n == 0 else n


@builtin
def ceil(n: float) -> float:
    """Round up to a whole number."""
    return -(-n // 1.0) if n - n == 0 else n


@builtin
def round_(n: float) -> float:
    """Round to the nearest whole number. Halves round to the even one, so 2.5 gives 2."""
    return float(round(n)) if n - n == 0 else n


@builtin
def frac(n: float) -> float:
    """The fractional part of a number, with the number's sign."""
    return n - math.trunc(n) if n - n == 0 else n


@builtin(effect="reads")
def min_(*values: Value) -> float:
    """The smallest argument; 0 if there are none."""
    least: float | None = None
    for value in values:
        number = value if value.__class__ is float else to_real(value)
        if least is None or number < least:
            least = number
    return 0.0 if least is None else least


@builtin(effect="reads")
def max_(*values: Value) -> float:
    """The largest argument; 0 if there are none."""
    greatest: float | None = None
    for value in values:
        number = value if value.__class__ is float else to_real(value)
        if greatest is None or number > greatest:
            greatest = number
    return 0.0 if greatest is None else greatest


@builtin
def mean(*values: float) -> float:
    """The average of the arguments; 0 if there are none."""
    return exact_maths.add_up(values) / len(values) if values else 0.0


@builtin
def median(*values: float) -> float:
    """The median of the arguments (for an even count, the larger of the middle two); 0 if there are none."""
    return sorted(values)[len(values) // 2] if values else 0.0


@builtin
def clamp(val: float, min_: float, max_: float) -> float:
    """Limit a number to the range from `min` to `max`. If `min` is greater than `max`, the result is `max`."""
    if val < min_:
        val = min_
    return max_ if val > max_ else val


@builtin
def lerp(a: float, b: float, amt: float) -> float:
    """Linear interpolation: `amt` 0 gives `a`, and 1 gives `b`."""
    return a + (b - a) * amt


@builtin
def sqr(val: float) -> float:
    """The square of a number."""
    return val * val


@builtin(effect="reads", needs_only_settings=True)
def sqrt(world: World, val: float) -> float:
    """The square root. On Windows a negative number within `math_get_epsilon()` of 0 counts as 0."""
    if val >= 0:
        return math.sqrt(val)
    if world.profile.windows and val >= -world.part(Tolerance).epsilon:
        return 0.0
    raise ArgumentError(val, "a number of 0 or more")


@builtin(cost=1)
def power(x: float, n: float) -> float:
    """x to the power of n."""
    try:
        return exact_maths.pow(x, n)
    except (OverflowError, ValueError):
        if x < 0 and n % 1:
            return math.nan
        return math.copysign(math.inf, x) if n % 2 == 1 else math.inf


@builtin(cost=1)
def exp(n: float) -> float:
    """e to the power of n."""
    try:
        return exact_maths.exp(n)
    except OverflowError:
        return math.inf


@builtin(cost=1)
def ln(n: float) -> float:
    """The logarithm to base e."""
    return exact_maths.log(n) if n > 0 else -math.inf if n == 0 else math.nan


@builtin(effect="reads", cost=1, needs_only_settings=True)
def log2(world: World, n: float) -> float:
    """The logarithm to base 2."""
    return exact_maths.log2(n) if world.profile.windows and n > 0 else logn(2, n)


@builtin(effect="reads", cost=1, needs_only_settings=True)
def log10(world: World, n: float) -> float:
    """The logarithm to base 10. HTML5 divides two logarithms, so there log10(1000) falls just short of 3."""
    return exact_maths.log10(n) if world.profile.windows and n > 0 else logn(10, n)


@builtin(cost=1)
def logn(n: float, val: float) -> float:
    """The logarithm of val to base n."""
    return float(divide(ln(val), ln(n)))


@builtin(effect="isolated")
def math_set_epsilon(world: World, epsilon: float) -> None:
    """Set how close two numbers must be to compare as equal. A value below 0, or of 1 or more, is ignored."""
    if 0 <= epsilon < 1:
        world.part(Tolerance).epsilon = epsilon or _MIN_EPSILON


@builtin(effect="reads")
def math_get_epsilon(world: World) -> float:
    """How close two numbers must be to compare as equal."""
    return world.part(Tolerance).epsilon
