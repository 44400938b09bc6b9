"""The style properties of a flex panel node, under the names that they have in a struct or in JSON."""

from __future__ import annotations

import math
import re
from array import array
from typing import NamedTuple, TypeAlias

from gmlike.assets.ui_layers import CHOICES, FAMILIES, LENGTHS, NUMBERS
from gmlike.errors import GameError
from gmlike.values import Value, to_real

UNDEFINED, POINT, PERCENT, AUTO = range(4)
_ONE_PERCENT = array("f", [0.01])[0]


class Length(NamedTuple):
    """A number of pixels, a percentage, "auto", or nothing."""

    value: float = math.nan
    unit: int = UNDEFINED

    def of(self, whole: float | None) -> float | None:
        """The length in pixels, where `whole` is 100%; None if it has none."""
        if self.unit == PERCENT and whole is not None:
            # In Yoga's steps, since the last bit decides whether 60% and 40% fit on one line.
            return single(single(self.value * single(whole)) * _ONE_PERCENT)
        return self.value if self.unit == POINT else None


# A property that has its default is left out.
Style: TypeAlias = dict[str, Length | str]
NO_LENGTH = Length()

_ALIASES = {
    "position": ("positionType",), "rowGap": ("gapRow",), "borderWidth": ("border",),
    "marginInline": ("marginLeft", "marginRight"),
}  # fmt: skip
_LEADING_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


def single(number: float) -> float:
    """A number rounded to 32 bits, as every style and every result is stored."""
    return array("f", [number])[0]


def set_length(style: Style, name: str, value: float, unit: int = POINT) -> None:
    """Set a property that is a length or a number. One that is not finite is unset."""
    if unit == AUTO and name in FAMILIES["margin"]:
        style[name] = Length(unit=AUTO)
    elif unit in (POINT, PERCENT) and math.isfinite(value := single(value)) and (value or name != "aspectRatio"):
        style[name] = Length(value, unit)
    else:
        style.pop(name, None)


def set_choice(style: Style, name: str, value: Value) -> None:
    """Set one of the properties in `CHOICES` to a string."""
    default, choices = CHOICES[name]
    if value == "initial":
        value = "stretch" if "stretch" in choices else default
    if value not in choices:
        raise GameError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    if value == default:
        style.pop(name, None)
    else:
        style[name] = value


def set_property(style: Style, key: str, value: Value) -> None:
    """Set a property to a value as a struct gives it, such as 8, "50%" or "row". An unknown key is ignored."""
    for name in _ALIASES.get(key, (key,)):
        if name in CHOICES:
            set_choice(style, name, value)
        elif name in LENGTHS and isinstance(value, str):
            number = _LEADING_NUMBER.match(value)
            unit = AUTO if value == "auto" else PERCENT if value.endswith("%") else POINT
            set_length(style, name, float(number[0]) if number else math.nan, unit)
        elif name in LENGTHS or name in NUMBERS:
            set_length(style, name, math.nan if value is None else to_real(value))


def written(value: Length | str) -> float | str:
    """A property's value as a struct gives it."""
    if isinstance(value, str):
        return value
    if value.unit == PERCENT:
        return f"{repr(value.value).removesuffix('.0')}%"
    return "auto" if value.unit == AUTO else value.value


def choice(style: Style, name: str) -> str:
    """The value of one of the properties in `CHOICES`."""
    return value if isinstance(value := style.get(name), str) else CHOICES[name][0]


def length(style: Style, *names: str) -> Length:
    """The first of these properties that is set."""
    for name in names:
        if isinstance(value := style.get(name), Length):
            return value
    return NO_LENGTH


def sides(style: Style, family: str, rtl: bool) -> list[Length]:
    """The left, top, right and bottom value of a family, each from the most specific property that is set."""
    left, top, right, bottom, start, end, horizontal, vertical, every = FAMILIES[family]
    if rtl:
        start, end = end, start
    return [
        length(style, start, left, horizontal, every), length(style, top, vertical, every),
        length(style, end, right, horizontal, every), length(style, bottom, vertical, every),
    ]  # fmt: skip
