"""The one list of GML's built-ins. The compiler, `gmlike check` and the reference page all read it.

A built-in is a typed Python function. Its first parameter is `world`, `self` (the calling instance or struct), or
already GML's first argument. The annotations of the rest say how GML's arguments are converted (see `arguments`).
Whatever else the compiler may assume about it is declared as `Traits` when it is registered.
"""

from __future__ import annotations

import functools
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import NoneType
from typing import Any, Literal, TypedDict, TypeVar, Unpack, get_args, overload

from gmlike.engine.host.call_stack import frames_from
from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.profile import Dialect
from gmlike.values import Array, Struct, Value
from gmlike.values.annotations import annotations_of

Implementation = TypeVar("Implementation", bound=Callable[..., Value])
# reads:     changes nothing.
# random:    changes only the random generator.
# isolated:  changes only what is drawn, played or printed, so a port may take a loop's limit to be the same after it.
# changes:   may change anything.
# decorates: cannot affect play, and is skipped with a notice.
# stands in: gives an answer that is not GameMaker's own and could steer play. `check` and traces name it.
Effect = Literal["reads", "random", "isolated", "changes", "decorates", "stands in"]
# The names that modules commonly import only for the type checker.
COMMON_TYPES = {"World": World, "Instance": Instance, "Scope": Scope, "Array": Array, "Struct": Struct}


class Traits(TypedDict, total=False):
    """What can be declared about a built-in function. Leaving one out is safe: it costs speed or precision."""

    # By default "reads" for a function of nothing but numbers and strings, and "changes" for any other.
    effect: Effect
    # The work that a call counts as, in nominal microseconds, if that is well above a simple built-in's.
    cost: float
    # True if any `float` that it returns is a finite whole number.
    whole: bool
    # True if it takes the World and one key, and only reads a field: it counts no work, and a `float` result is exactly
    # that class. Its result is then reused until something may have changed it.
    is_getter: bool
    # True if it takes the World only for its settings, such as the target.
    needs_only_settings: bool
    # For one that only sometimes stands in, and then calls `Console.stand_in` itself: the words that follow "when".
    stands_in_when: str
    # True if a release had it without `self`, so that Python may still leave that out.
    self_is_optional: bool


@dataclass(frozen=True, eq=False)
class Builtin:
    """A built-in function."""

    name: str
    function: Callable[..., Value]
    traits: Traits
    # The module that registered it. Only the reference page and tests use this.
    module: str
    # Whether it is a method of Instance.
    is_method: bool = False

    @functools.cached_property
    def _types(self) -> dict[str, Any]:
        # `T` is the class of some instance.
        return annotations_of(self.function, **COMMON_TYPES, T=Instance)

    @functools.cached_property
    def all_parameters(self) -> tuple[inspect.Parameter, ...]:
        """The Python parameters. Each one's `annotation` is a type, never a string."""
        parameters = inspect.signature(self.function).parameters
        return tuple(each.replace(annotation=self._types.get(name, Any)) for name, each in parameters.items())

    @functools.cached_property
    def context(self) -> str | None:
        """The parameter that comes before GML's own: "world", "self" or none."""
        return next((first.name for first in self.all_parameters[:1] if first.name in ("world", "self")), None)

    @functools.cached_property
    def parameters(self) -> tuple[inspect.Parameter, ...]:
        """The parameters that GML passes."""
        return self.all_parameters[bool(self.context) :]

    @functools.cached_property
    def arity(self) -> tuple[int, int | None]:
        """The fewest and the most arguments; None for any number."""
        named = [p for p in self.parameters if p.kind is not p.VAR_POSITIONAL]
        return sum(p.default is p.empty for p in named), len(named) if len(named) == len(self.parameters) else None

    @property
    def returns(self) -> Any:
        """The return type. The compiler trusts it, so it names every type that can come back."""
        return self._types.get("return", Any)

    @functools.cached_property
    def is_pure(self) -> bool:
        """Whether it sees nothing but numbers and strings."""
        return self.context is None and all(p.annotation in (float, int, bool, str) for p in self.parameters)

    @functools.cached_property
    def effect(self) -> Effect:
        """What a call may do."""
        return self.traits.get("effect") or ("reads" if self.is_pure else "changes")

    @property
    def always_stands_in(self) -> bool:
        """Whether every call is the use of a stand-in."""
        return self.effect == "stands in" and "stands_in_when" not in self.traits

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring, on one line."""
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())

    @property
    def takes_structs(self) -> bool:
        """Whether its `self` may be a struct, and not only an instance."""
        return self._types.get("self") is Scope


def required_type(parameter: inspect.Parameter) -> tuple[Any, bool]:
    """A parameter's type without any `| None`, and whether it had one."""
    members = get_args(parameter.annotation)
    if len(members) == 2 and NoneType in members:
        return next(member for member in members if member is not NoneType), True
    return parameter.annotation, False


@dataclass
class BuiltinVariable:
    """A built-in global variable: `getter(world)`, or `getter(world, index)` for one such as `view_camera[0]`."""

    reader: Builtin
    # None if it is read-only.
    writer: Builtin | None = None
    # The only dialect that has it, if not all do. In the others its name is free for a game's own variable.
    dialect: Dialect | None = None
    # Whether it is documented only for 1.x. Later dialects still have it, unless a game has a variable of its name.
    obsolete: bool = False

    @property
    def name(self) -> str:
        """Its name in GML."""
        return self.reader.name

    @property
    def indexed(self) -> bool:
        """Whether it takes an index."""
        return len(self.reader.parameters) == 1


@dataclass
class Registry:
    """Every built-in by its GML name. It is filled once, as the library is imported, and holds no game's state."""

    functions: dict[str, Builtin] = field(default_factory=dict)
    variables: dict[str, BuiltinVariable] = field(default_factory=dict)
    constants: dict[str, Value] = field(default_factory=dict)
    enums: dict[str, Mapping[str, float]] = field(default_factory=dict)

    def claim(self, name: str) -> list[str]:
        """A name and its American spelling, which must both be new."""
        spellings = list(dict.fromkeys([name, name.replace("colour", "color")]))
        if any(s in table for s in spellings for table in (self.functions, self.variables, self.constants)):
            raise ValueError(f"the built-in {name} is registered twice")
        return spellings


_REGISTRY = Registry()


@functools.cache
def registry() -> Registry:
    """The registry, with all of the library imported."""
    package = importlib.import_module("gmlike.library")
    for module in pkgutil.walk_packages(package.__path__, "gmlike.library."):
        importlib.import_module(module.name)
    return _REGISTRY


def _importing_module() -> str:
    """The module whose top level is running."""
    frames = frames_from(sys._getframe())
    return next(str(frame.f_globals.get("__name__")) for frame in frames if frame.f_code.co_name == "<module>")


def register(function: Callable[..., Value], *names: str, is_method: bool = False, **traits: Unpack[Traits]) -> None:
    """Register a function under these names."""
    if traits.keys() - Traits.__optional_keys__ or traits.get("effect", "reads") not in get_args(Effect):
        raise ValueError(f"the built-in {names[0]} declares something unknown: {traits}")
    module = _importing_module()
    for name in names:
        for spelling in _REGISTRY.claim(name):
            _REGISTRY.functions[spelling] = Builtin(spelling, function, traits, module, is_method)


@overload
def builtin(function: Implementation, /) -> Implementation: ...
@overload
def builtin(*aliases: str, **traits: Unpack[Traits]) -> Callable[[Implementation], Implementation]: ...
def builtin(*aliases: Value, **traits: Unpack[Traits]) -> Value:
    """Register a function under its own name, without any trailing underscore, and under any aliases."""
    if aliases and callable(aliases[0]):
        return builtin()(aliases[0])

    def decorate(function: Implementation) -> Implementation:
        register(function, function.__name__.rstrip("_"), *aliases, **traits)
        return function

    return decorate


def methods(names: str, **traits: Unpack[Traits]) -> None:
    """Register methods of Instance, given as names with spaces between."""
    for name in names.split():
        register(getattr(Instance, name), name, is_method=True, **traits)


def register_variable(
    name: str, getter: Callable[..., Value], setter: Callable[..., None] | None = None, dialect: Dialect | None = None,
    *, obsolete: bool = False, whole: bool = False, is_getter: bool = False,
) -> None:  # fmt: skip
    """Register a global variable. The setter takes the getter's arguments and then the value."""
    module = _importing_module()
    for spelling in _REGISTRY.claim(name):
        reader = Builtin(spelling, getter, {"effect": "reads", "whole": whole, "is_getter": is_getter}, module)
        writer = None if setter is None else Builtin(f"set_{spelling}", setter, {}, module)
        _REGISTRY.variables[spelling] = BuiltinVariable(reader, writer, dialect, obsolete)


def variable(getter: Implementation, dialect: Dialect | None = None) -> Implementation:
    """Register a function as the way to read the global variable of its name."""
    register_variable(getter.__name__, getter, dialect=dialect)
    return getter


def whole_variable(getter: Implementation, dialect: Dialect | None = None) -> Implementation:
    """Like `variable`, for one with the trait `whole`."""
    register_variable(getter.__name__, getter, dialect=dialect, whole=True)
    return getter


def setter(function: Implementation) -> Implementation:
    """Register `set_NAME` as the way to write the global variable NAME."""
    name = function.__name__.removeprefix("set_")
    for spelling in (name, name.replace("colour", "color")):
        known = _REGISTRY.variables[spelling]
        known.writer = Builtin(f"set_{spelling}", function, {}, known.reader.module)
    return function


def constants(table: Mapping[str, Value]) -> None:
    """Register constants."""
    for name, value in table.items():
        _REGISTRY.constants.update(dict.fromkeys(_REGISTRY.claim(name), value))


def enums(table: Mapping[str, Mapping[str, float]]) -> None:
    """Register built-in enums, each with its members' values."""
    _REGISTRY.enums.update(table)
