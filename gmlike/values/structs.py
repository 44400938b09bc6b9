"""Values that hold variables or code: structs, functions and methods."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextvars import ContextVar
from types import FrameType
from typing import TYPE_CHECKING, Any

from gmlike.values.kinds import Identity, Reference, Value
from gmlike.values.names import gml_name
from gmlike.values.work import PROCESS, spend

# The World whose code this thread is running, for Python that is given none.
playing_world: ContextVar[Any] = ContextVar("playing_world", default=None)


class HasVariables:
    """The base of instances and structs. Each GML variable is the attribute that `python_name` gives."""

    __slots__ = ()
    # The World, whose type is unknown at this layer. Code above annotates with `Scope`, which knows it.
    world: Any


class Struct(HasVariables):
    """A GML struct. A missing variable is looked up along its chain of static structs."""

    __slots__ = ("__dict__", "__function__", "__statics__", "__weakref__", "world")

    def __init__(self, world: Any, statics: Struct | None = None, function: Function | None = None) -> None:
        self.world = world
        self.__statics__ = statics
        # Set on a function's static struct, which is how `instanceof` finds a constructor's name.
        self.__function__ = function

    def __getattr__(self, attribute: str) -> Value:
        if attribute == "world":
            return _find_world(self)
        holder = None if attribute.startswith("__") else self.__statics__
        while holder is not None:
            if attribute in holder.__dict__:
                return holder.__dict__[attribute]
            holder = holder.__statics__
        if attribute == "toString":
            return self.world.functions.default_to_string
        raise AttributeError(f"the struct has no variable {attribute!r}", name=attribute, obj=self)

    if TYPE_CHECKING:

        def __setattr__(self, attribute: str, value: Value) -> None: ...


def own_to_string(value: object) -> Value:
    """The `toString` that a value was given, and not the default one of every struct; None if it has none."""
    holder = value
    while isinstance(holder, Struct):
        if "toString" in vars(holder) or hasattr(type(holder), "toString"):
            break
        holder = holder.__statics__
    return getattr(holder, "toString", None)


def _find_world(struct: Struct) -> Any:
    """The World of a struct that was made while none was playing."""
    if (world := playing_world.get()) is not None:
        return world
    # A test may call an instance's method between steps. What that makes belongs to the instance's World.
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        first = frame.f_code.co_varnames[:1]
        caller = frame.f_locals.get(first[0]) if first in (("self",), ("caller",)) else None
        if isinstance(caller, HasVariables) and not isinstance(caller, Struct):
            object.__setattr__(struct, "world", caller.world)
            return caller.world
        frame = frame.f_back
    raise AttributeError(f"this {type(struct).__name__} has no world: it was made outside one, and none is playing")


def own_variables(scope: object) -> dict[str, Value]:
    """A scope's variables by GML name, oldest first, without statics or an instance's built-in variables."""
    spend(len(vars(scope)), PROCESS)
    built_in = getattr(type(scope), "__built_in__", ())
    named = ((gml_name(attribute), value) for attribute, value in vars(scope).items() if attribute not in built_in)
    return {name: value for name, value in named if name is not None}


class Function(Reference):
    """A script function or a built-in, as a value in one World. `code` takes the caller's `self` first."""

    def __init__(self, world: Any, code: Callable[..., Value], name: str, number: int, *, constructor: bool) -> None:
        self.code = code
        self.name = name
        self.number = number
        self.is_constructor = constructor
        self.statics = Struct(world, function=self)
        self.has_run = False
        # How many of GML's arguments `code` takes; None for all.
        self.takes: int | None = None
        # For a constructor that is a Python class.
        self.python_class: type | None = None

    def __identity__(self) -> Identity:
        return Identity("script", self.number, self.name)


class Method(Struct):
    """A function bound to the scope that it runs in; with no owner it runs in the caller's. It is also a struct."""

    __slots__ = ("__callee__", "__owner__")

    def __init__(self, function: Function, owner: Any) -> None:
        super().__init__(function.statics.world, function.statics)
        self.__callee__ = function
        self.__owner__ = owner

    def __call__(self, *arguments: Value) -> Value:
        """Call a bound method from Python, as its owner would."""
        if self.__owner__ is None:
            raise TypeError(f"{self.__callee__.name} is bound to nothing: use gmlike.runtime.call(self, method)")
        return self.world.functions.call(self.__owner__, self, *arguments)
