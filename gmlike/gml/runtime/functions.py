"""Methods, statics, constructors and struct literals."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType, MethodType
from typing import TypeVar

from gmlike.engine.instance import Instance
from gmlike.engine.tables.functions import call, new
from gmlike.engine.tables.program import Routine, Scope
from gmlike.errors import GameError
from gmlike.library.arguments import as_routine
from gmlike.library.registry import registry
from gmlike.library.services.native_calls import unregistered
from gmlike.values import Function, Method, Struct, Value, describe, gml_name, python_name

Named = TypeVar("Named", bound=Routine)


def named(name: str) -> Callable[[Named], Named]:
    """A decorator that sets a function's or a class's GML name, for when its Python name has to differ."""

    def decorate(routine: Named) -> Named:
        routine.gml_name = name  # type: ignore[attr-defined]
        return routine

    return decorate


def built_in(name: str) -> Routine:
    """A built-in function with the calling convention of a game's own functions, for `as_value`."""
    return as_routine(registry().functions.get(name) or unregistered(name))


def as_value(scope: Scope, routine: Routine) -> Function:
    """A script function or a built-in, as a value that can be stored and called later."""
    return scope.world.functions.of(routine)


def construct(caller: Scope, routine: Routine, *arguments: Value) -> Value:
    """`new Name(arguments)`."""
    return new(caller, caller.world.functions.of(routine), *arguments)


def method_of(owner: Scope, routine: Routine) -> Callable[..., Value]:
    """A function literal, bound to a scope. If an instance's class has a method of its name, that overrides it."""
    function = owner.world.functions.of(routine)
    if owner.__class__ is not Struct and isinstance(owner, Instance) and function.name in owner.__blueprint__.methods:
        override = getattr(type(owner), python_name(function.name), None)
        is_script = owner.world.program.functions.get(function.name) is routine
        # A class's own function is asked for exactly, as with `super()`.
        if isinstance(override, FunctionType) and not is_script and "." not in routine.__qualname__:
            return MethodType(override, owner)
    return Method(function, owner)


def unbound(scope: Scope, routine: Routine) -> Method:
    """A function literal in a `static`, which runs in whichever struct it is called on."""
    return Method(scope.world.functions.of(routine), None)


def declared(scope: Scope, routine: Routine) -> Value:
    """A function that was declared by name: the scope's own method if it has one."""
    function = scope.world.functions.of(routine)
    return getattr(scope, python_name(function.name), function)


class EventFunction:
    """A function declared by name in an event. Every instance of the object has it, even before that event runs."""

    __declared_in_event__ = True

    def __init__(self, routine: Routine) -> None:
        self._routine = routine

    def __get__(self, instance: Instance | None, owner: type) -> Method | EventFunction:
        return self if instance is None else Method(instance.world.functions.of(self._routine), instance)


def member_of(scope: Scope, attribute: str) -> Value:
    """`scope.name` where that is often a static, which `getattr` finds only after Python has raised an error."""
    if type(holder := scope) is Struct:
        while holder is not None:
            if attribute in (variables := holder.__dict__):
                return variables[attribute]
            holder = holder.__statics__  # type: ignore[assignment]
    return getattr(scope, attribute)


def call_member(caller: Scope, scope: Scope, attribute: str, *arguments: Value) -> Value:
    """`scope.name(arguments)`. The dot makes the scope `self`, and the caller `other`."""
    world, callee = caller.world, member_of(scope, attribute) if type(scope) is Struct else getattr(scope, attribute)
    if type(callee) is not Method and type(callee) is not MethodType and world.functions.find(callee) is None:
        raise GameError(f"'{gml_name(attribute)}' cannot be called: it is {describe(callee)}")
    before, is_legacy = world.other, world.profile.legacy_other
    try:
        # `call`'s usual case, without packing the arguments a second time.
        if type(callee) is Method and (function := callee.__callee__).takes is None:
            owner = callee.__owner__
            if not is_legacy:
                world.other = caller if owner is None else scope
            return world.call_stack.run(function.code, (scope if owner is None else owner, *arguments))
        if not is_legacy:
            world.other = caller
        return call(scope, callee, *arguments)
    finally:
        world.other = before


def inherit(instance: Instance, owner: type[Instance]) -> None:
    """`event_inherited()` in one of `owner`'s events. Unlike `super()`, it does nothing once the room is being left."""
    events = instance.world.events
    if running := events.running:
        events.inherit(instance, running.event, owner)


def statics_of(scope: Scope, routine: Routine) -> Struct:
    """A function's static variables."""
    return scope.world.functions.of(routine).statics


def is_first_call(statics: Struct) -> bool:
    """True just once for each function, which is when its statics get their values."""
    function = statics.__function__
    assert function is not None
    is_first, function.has_run = not function.has_run, True
    return is_first


def begin_constructor(scope: Scope, routine: Routine) -> None:
    """Give a new struct its constructor's statics."""
    if isinstance(scope, Struct) and scope is not scope.world.globals:
        scope.__statics__ = statics_of(scope, routine)


def call_parent(scope: Scope, routine: Routine, parent: Value, *arguments: Value) -> None:
    """Run the constructor that another inherits from, and chain their statics."""
    functions = scope.world.functions
    child, base = functions.of(routine), functions.get(parent)
    if base.python_class:
        raise GameError(f"{child.name} cannot inherit from the Python class {base.name}: make it a subclass")
    # The parent need not be marked as a constructor: released games inherit from plain functions.
    scope.world.call_stack.run(base.code, (scope, *arguments[: base.takes]))
    if child.statics.__statics__ is functions.root_statics and base is not child:
        child.statics.__statics__ = base.statics


def make_struct(scope: Scope, variables: dict[str, Value] | None = None) -> Struct:
    """A struct literal. `variables` are by Python name."""
    struct = Struct(scope.world)
    if variables:
        struct.__dict__ = variables
    return struct
