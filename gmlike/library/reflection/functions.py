"""Binding, examining and calling functions."""

from __future__ import annotations

from gmlike.assets import Script
from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.reflection.variables import find_scope
from gmlike.library.registry import builtin
from gmlike.library.shared import span
from gmlike.values import Array, Function, Method, Struct, Value
from gmlike.values.callables import is_method, owner_of
from gmlike.values.python_structs import unviewed


def _find_script(world: World, value: Value) -> Script | None:
    # From 2.3 the low numbers are those of built-in functions, and libraries go through them.
    return (
        None
        if isinstance(value, (int, float)) and world.profile.dialect == "2.3"
        else world.catalog.find(Script, value)
    )


def _find_function(world: World, value: Value) -> Function | None:
    """The function that a value refers to. A script asset refers to the function with the same name."""
    if (function := world.functions.find(value)) is not None:
        return function
    script = _find_script(world, value)
    routine = None if script is None else world.program.functions.get(script.name)
    return None if routine is None else world.functions.of(routine)


def _arguments(array_args: Array | None, offset: int, num_args: int | None) -> Array:
    # Unlike in other array functions, an offset past the end is not clamped: it means no arguments.
    if array_args is None or offset >= len(array_args):
        return []
    return [array_args[index] for index in span(len(array_args), offset, num_args)]


@builtin(effect="reads")
def method(self: Scope, struct_ref_or_instance_id: Value, func: Value) -> Method:
    """A function bound to a struct or an instance. If bound to undefined, it runs with the caller as `self`."""
    if (function := _find_function(self.world, func)) is None:
        raise ArgumentError(func, "a function")
    if struct_ref_or_instance_id is None:
        return Method(function, None)
    if (owner := find_scope(self, struct_ref_or_instance_id)) is None:
        raise ArgumentError(struct_ref_or_instance_id, "a struct or an existing instance")
    return Method(function, owner)


@builtin(effect="reads")
def method_get_self(method: Value) -> Value:
    """The struct or instance that a method is bound to; undefined if it is not bound."""
    return unviewed(owner_of(method))


@builtin(effect="reads")
def method_get_index(world: World, method: Value) -> Value:
    """The function that a method calls; undefined if the value is not callable."""
    function = world.functions.find(method)
    # A lambda has no number, and stands for itself.
    return method if function and function.number < 0 else function


@builtin
def method_call(
    self: Scope, method: Value, array_args: Array | None = None, offset: int = 0, num_args: int | None = None
) -> Value:
    """Call a method with the elements of an array as its arguments."""
    return call(self, method, *_arguments(array_args, offset, num_args))


@builtin
def script_execute(self: Scope, scr: Value, *arguments: Value) -> Value:
    """Call a function. On Windows a method runs with the caller as `self`, ignoring what it is bound to."""
    world = self.world
    windows = world.profile.windows
    if (function := _find_function(world, scr)) is None:
        # Games use -1 or noone for "no script", which the HTML5 runner accepts.
        if isinstance(scr, (float, int)) and not windows:
            return 0.0
        raise ArgumentError(scr, "a script or a function")
    is_gml_constructor = function.is_constructor and not function.python_class
    if is_gml_constructor and isinstance(self, Struct) and self is not world.globals and not self.__function__:
        self.__statics__ = function.statics
    return call(self, scr if not windows and is_method(scr) else function, *arguments)


@builtin
def script_execute_ext(
    self: Scope, scr: Value, array_args: Array | None = None, offset: int = 0, num_args: int | None = None
) -> Value:
    """Call a function with the elements of an array as its arguments."""
    return script_execute(self, scr, *_arguments(array_args, offset, num_args))


@builtin(effect="reads")
def script_exists(world: World, scr: Value) -> bool:
    """Whether a value refers to a script or a script function. False for a method."""
    return not is_method(scr) and (world.functions.find(scr) or _find_script(world, scr)) is not None


@builtin(effect="reads")
def script_get_name(world: World, scr: Value) -> str:
    """The name of a script, a function or a method's function; "<undefined>" for anything else."""
    named = world.functions.find(scr) or _find_script(world, scr)
    return "<undefined>" if named is None else named.name
