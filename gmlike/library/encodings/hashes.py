"""Base64, MD5 and SHA-1 of strings."""

from __future__ import annotations

from gmlike.library.encodings.text import from_base64, from_utf8, to_base64, to_utf8
from gmlike.library.registry import builtin
from gmlike.values.work import COPY, spend


def digest(algorithm: str, data: bytes | bytearray) -> str:
    """A hash in hexadecimal."""
    spend(len(data), COPY)
    import hashlib

    return hashlib.new(algorithm, data, usedforsecurity=False).hexdigest()


@builtin
def base64_encode(string: str) -> str:
    """A string's UTF-8 bytes as base64."""
    return to_base64(to_utf8(string))


@builtin
def base64_decode(string: str) -> str:
    """Decode base64 into a string, reading the bytes as UTF-8."""
    return from_utf8(from_base64(string))


@builtin
def md5_string_utf8(string: str) -> str:
    """The MD5 hash of a string's UTF-8 bytes."""
    return digest("md5", to_utf8(string))


@builtin
def md5_string_unicode(string: str) -> str:
    """The MD5 hash of a string's UTF-16 bytes."""
    return digest("md5", string.encode("utf-16-le", "surrogatepass"))


@builtin
def sha1_string_utf8(string: str) -> str:
    """The SHA-1 hash of a string's UTF-8 bytes."""
    return digest("sha1", to_utf8(string))


@builtin
def sha1_string_unicode(string: str) -> str:
    """The SHA-1 hash of a string's UTF-16 bytes."""
    return digest("sha1", string.encode("utf-16-le", "surrogatepass"))
