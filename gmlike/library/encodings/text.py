"""Converting text to bytes and back, and numbers to text that reads back exactly."""

from __future__ import annotations

import math
import re

from gmlike.values.sizes import string_size
from gmlike.values.work import COPY, SCAN, spend


def to_utf8(text: str) -> bytes:
    """Text as UTF-8. GML strings can hold invalid bytes, which are kept in a `str` as surrogate escapes."""
    spend(len(text), COPY / 2)
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        # `chr` can make half of a surrogate pair.
        return text.encode("utf-8", "surrogatepass")


def from_utf8(data: bytes | bytearray) -> str:
    """UTF-8 as text, with invalid bytes replaced by U+FFFD."""
    spend(len(data), COPY / 2)
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "replace")


def to_base64(data: bytes | bytearray) -> str:
    """Bytes as base64."""
    import binascii

    spend(string_size(len(data) * 4 // 3), COPY)
    return binascii.b2a_base64(data, newline=False).decode("ascii")


def from_base64(text: str) -> bytes:
    """Decode base64. Like GameMaker, this skips invalid characters and needs no padding."""
    spend(len(text), 2 * SCAN)
    import binascii

    digits = re.sub("[^A-Za-z0-9+/]", "", text.partition("=")[0])
    # A single leftover digit holds only 6 bits, which binascii would reject.
    return binascii.a2b_base64((digits[:-1] if len(digits) % 4 == 1 else digits) + "==")


def exact_number(number: float) -> str:
    """The shortest text that reads back as this number, formatted as JavaScript does it."""
    import decimal

    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    if number == 0:
        return "0"
    text = repr(float(number))
    if "e" in text and 1e-6 <= abs(number) < 1e21:
        return format(decimal.Decimal(text), "f")
    return text.removesuffix(".0").replace("e-0", "e-")
