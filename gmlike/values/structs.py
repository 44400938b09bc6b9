"""Values that hold variables or code: structs, functions and methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gmlike.values.kinds import Identity, Reference, Value
from gmlike.values.names import gml_name
from gmlike.values.work import PROCESS, spend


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
        holder = None if attribute.startswith("__") else self.__statics__
        while holder is not None:
            if attribute in holder.__dict__:
                return holder.__dict__[attribute]
            holder = holder.__statics__
        raise AttributeError(f"the struct has no variable {attribute!r}", name=attribute, obj=self)

    if TYPE_CHECKING:

        def __setattr__(self, attribute: str, value: Value) -> None: ...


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
