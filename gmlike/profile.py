"""Everything that differs between GameMaker versions and runners, in one frozen record."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

Collision = Literal["modern", "legacy"]
Platform = Literal["html5", "windows"]
# Studio 1.x; Studio 2.0 to 2.2; 2.3 and everything since.
Dialect = Literal["1.x", "2.2", "2.3"]


@dataclass(frozen=True)
class Profile:
    """Which GameMaker version, runner and options to behave like."""

    collision: Collision = "modern"
    target: Platform = "html5"
    dialect: Dialect = "2.3"
    copy_on_write: bool = False
    short_circuit: bool = True
    # `other` changes only in `with` and `new`, not when a bound method is called.
    legacy_other: bool = False
    # A string that merely starts with a number converts to that number.
    legacy_numbers: bool = False

    def __post_init__(self) -> None:
        for setting, kind in (("collision", Collision), ("target", Platform), ("dialect", Dialect)):
            if (value := getattr(self, setting)) not in get_args(kind):
                raise ValueError(f"{setting} must be one of {', '.join(map(repr, get_args(kind)))}, not {value!r}")

    @classmethod
    def of_dialect(cls, dialect: Dialect, collision: Collision = "modern", target: Platform = "html5") -> Profile:
        """A profile with the default language options of that GameMaker version."""
        old = dialect != "2.3"
        return cls(collision, target, dialect, copy_on_write=old, legacy_other=old, legacy_numbers=old)

    @property
    def legacy(self) -> bool:
        """Whether boxes are whole pixels, as before GameMaker 2022.1."""
        return self.collision == "legacy"

    @property
    def windows(self) -> bool:
        """Whether to follow the Windows runner where it differs from the HTML5 one."""
        return self.target == "windows"
