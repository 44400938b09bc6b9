"""The one list of GML's built-ins. The compiler, `gmlike check` and the reference page all read it.

A built-in is a typed Python function. Its first parameter gives its shape: `world`, `self` (the calling instance or
struct), or neither. The annotations of the rest say how GML's arguments are converted (see `arguments`).
"""

from __future__ import annotations

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar, overload

from gmlike.values import Value

Implementation = TypeVar("Implementation", bound=Callable[..., Value])
# `reads` changes nothing, `changes` may change the game, and `decorates` cannot affect play and is skipped.
Effect = Literal["reads", "changes", "decorates"]

_SCALARS = ("float", "int", "bool", "str")


def _family(function: Callable[..., Value]) -> str:
    return function.__module__.removeprefix("gmlike.library.").partition(".")[0]


@dataclass(frozen=True, eq=False)
class Builtin:
    """A built-in function."""

    name: str
    function: Callable[..., Value]
    family: str
    declared_effect: Effect | None = None
    # Whether it is a method of Instance.
    is_method: bool = False
    # The work that a call counts as, in nominal microseconds, if that is well above a simple built-in's.
    cost: float | None = None

    @functools.cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @functools.cached_property
    def context(self) -> str | None:
        """The parameter that comes before GML's own: "world", "self" or none."""
        first = next(iter(self._signature.parameters), None)
        return first if first in ("world", "self") else None

    @functools.cached_property
    def parameters(self) -> tuple[inspect.Parameter, ...]:
        """The parameters that GML passes."""
        return tuple(self._signature.parameters.values())[bool(self.context) :]

    @functools.cached_property
    def arity(self) -> tuple[int, int | None]:
        """The fewest and the most arguments; None for any number."""
        named = [p for p in self.parameters if p.kind is not p.VAR_POSITIONAL]
        return sum(p.default is p.empty for p in named), len(named) if len(named) == len(self.parameters) else None

    @functools.cached_property
    def returns(self) -> str:
        """The return annotation. The compiler trusts "float", "int", "bool" and "str"."""
        return inspect.formatannotation(self._signature.return_annotation).strip("'")

    @functools.cached_property
    def is_pure(self) -> bool:
        """Whether it sees nothing but numbers and strings."""
        return self.context is None and all(p.annotation in _SCALARS for p in self.parameters)

    @functools.cached_property
    def effect(self) -> Effect:
        """What a call may do. Unless told, only a pure function is taken to change nothing."""
        return self.declared_effect or ("reads" if self.is_pure else "changes")


@dataclass
class BuiltinVariable:
    """A built-in global variable: `getter(world)`, or `getter(world, index)` for one such as `view_camera[0]`."""

    name: str
    getter: Callable[..., Value]
    family: str
    setter: Callable[..., None] | None = None

    @property
    def indexed(self) -> bool:
        """Whether it takes an index."""
        return len(self.reader.parameters) == 1

    @functools.cached_property
    def reader(self) -> Builtin:
        """Reading it, as a function."""
        return Builtin(self.name, self.getter, self.family, "reads")

    @functools.cached_property
    def writer(self) -> Builtin:
        """Writing it, as a function. It must not be read-only."""
        assert self.setter is not None
        return Builtin(f"set_{self.name}", self.setter, self.family)


@dataclass
class Registry:
    """Every built-in by its GML name. It is filled once, as the families are imported, and holds no game's state."""

    functions: dict[str, Builtin] = field(default_factory=dict)
    variables: dict[str, BuiltinVariable] = field(default_factory=dict)
    constants: dict[str, Value] = field(default_factory=dict)

    def claim(self, name: str) -> list[str]:
        """A name and its American spelling, which must both be new."""
        spellings = list(dict.fromkeys([name, name.replace("colour", "color")]))
        if any(s in table for s in spellings for table in (self.functions, self.variables, self.constants)):
            raise ValueError(f"the built-in {name} is registered twice")
        return spellings


_REGISTRY = Registry()


@functools.cache
def registry() -> Registry:
    """The registry, with every family imported."""
    package = importlib.import_module("gmlike.library")
    for module in pkgutil.walk_packages(package.__path__, "gmlike.library."):
        importlib.import_module(module.name)
    return _REGISTRY


def register(
    function: Callable[..., Value],
    *names: str,
    family: str,
    effect: Effect | None = None,
    is_method: bool = False,
    cost: float | None = None,
) -> None:
    """Register a function under these names."""
    for name in names:
        for spelling in _REGISTRY.claim(name):
            _REGISTRY.functions[spelling] = Builtin(spelling, function, family, effect, is_method, cost)


@overload
def builtin(function: Implementation, /) -> Implementation: ...
@overload
def builtin(
    *aliases: str, effect: Effect | None = None, cost: float | None = None
) -> Callable[[Implementation], Implementation]: ...
def builtin(*aliases: Value, effect: Effect | None = None, cost: float | None = None) -> Value:
    """Register a function under its own name, less any trailing underscore, and under any aliases."""
    if aliases and callable(aliases[0]):
        return builtin()(aliases[0])

    def decorate(function: Implementation) -> Implementation:
        register(function, function.__name__.rstrip("_"), *aliases, family=_family(function), effect=effect, cost=cost)
        return function

    return decorate


def methods(mixin: type, *, family: str, effect: Effect | None = None, cost: float | None = None) -> None:
    """Register the public methods that a base class of Instance itself defines."""
    for name, member in vars(mixin).items():
        if inspect.isfunction(member) and not name.startswith("_"):
            register(member, name, family=family, effect=effect, is_method=True, cost=cost)


def register_variable(
    name: str, getter: Callable[..., Value], setter: Callable[..., None] | None = None, *, family: str
) -> None:
    """Register a global variable. The setter takes the getter's arguments and then the value."""
    for spelling in _REGISTRY.claim(name):
        _REGISTRY.variables[spelling] = BuiltinVariable(spelling, getter, family, setter)


def variable(getter: Implementation) -> Implementation:
    """Register a function as the way to read the global variable of its name."""
    register_variable(getter.__name__, getter, family=_family(getter))
    return getter


def setter(function: Implementation) -> Implementation:
    """Register `set_NAME` as the way to write the global variable NAME."""
    name = function.__name__.removeprefix("set_")
    for spelling in (name, name.replace("colour", "color")):
        _REGISTRY.variables[spelling].setter = function
    return function


def constants(table: Mapping[str, Value]) -> None:
    """Register constants."""
    for name, value in table.items():
        _REGISTRY.constants.update(dict.fromkeys(_REGISTRY.claim(name), value))
