"""Placeholders for the names that a script ported by itself uses but does not define."""

from __future__ import annotations

from typing import NoReturn

from gmlike.errors import FatalError
from gmlike.values import Value


class _Placeholder:
    """Stops the game at any use, since a made-up value would steer it silently."""

    def __init__(self, kind: str, name: str) -> None:
        self._title = f"the {kind} {name}"

    def __repr__(self) -> str:
        return f"<{self._title}, not supplied>"

    def _stop(self, *_: object) -> NoReturn:
        raise FatalError(f"{self._title} is not supplied: replace its `to_supply` line in the ported script")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self._stop()

    # Built-ins and helpers first ask what type a value has, and `isinstance` reads this.
    __class__ = property(_stop)
    __call__ = __bool__ = __float__ = __index__ = __str__ = __getitem__ = __neg__ = _stop
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = _stop
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _stop


def to_supply(kind: str, name: str) -> Value:
    """A placeholder for a function or an asset. It can be imported and stored, but using it stops the game."""
    return _Placeholder(kind, name)
