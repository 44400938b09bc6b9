"""What a project's extensions declare, apart from their GML and constants, which are among its scripts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

Scalar = bool | float | str


@dataclass(frozen=True, kw_only=True)
class NativeFile:
    """A file of an extension that is not GML, such as a DLL, and the functions that the game calls in it."""

    name: str
    functions: tuple[str, ...] = ()
    # Those of the functions that return a string, and not a number.
    string_functions: tuple[str, ...] = ()
    # Those that the extension's own GML calls as the game starts.
    start_functions: tuple[str, ...] = ()
    # The targets for which it has code. On any other, GameMaker makes its functions do nothing.
    targets: tuple[str, ...] = ("html5", "windows")


@dataclass(frozen=True, kw_only=True)
class Extension:
    """An extension's version, its options and its native files."""

    version: str = "1.0.0"
    options: Mapping[str, Scalar] = field(default_factory=dict)
    native_files: tuple[NativeFile, ...] = ()
