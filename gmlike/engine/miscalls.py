"""Finding the wrong argument when Python has called a built-in and the built-in has failed.

Python's calls are not checked on the way in, which would slow every one of them. The types are looked at afterwards.
"""

from __future__ import annotations

from numbers import Real
from types import FrameType

from gmlike.errors import ArgumentError
from gmlike.values import Reference


def wrong_argument(frame: FrameType) -> ArgumentError | None:
    """The error for the first argument in a built-in's frame that should be a number and is not."""
    code = frame.f_code
    annotations = getattr(frame.f_globals.get(code.co_name), "__annotations__", {})
    for parameter in code.co_varnames[: code.co_argcount]:
        value = frame.f_locals.get(parameter)
        if annotations.get(parameter) in ("float", "int") and not isinstance(value, (Real, Reference)):
            return ArgumentError(value, "a number")
    return None
