"""Checking a value's type."""

from __future__ import annotations

import math

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.library.registry import builtin
from gmlike.values import (
    Function,
    Int32,
    Int64,
    Pointer,
    Reference,
    Struct,
    Value,
    callables,
    leading_number,
    type_name,
)
from gmlike.values.python_structs import is_plain_object
from gmlike.values.text import is_typed


def _is_only_self(value: Value) -> bool:
    """gmlike has one value for an instance's `self` and its `id`, and takes it for the `id` unless that is dead."""
    return isinstance(value, Instance) and value in value.world.roster.visited_after_destruction


@builtin(effect="reads")
def typeof(world: World, variable: Value) -> str:
    """The name of a value's type. In versions that have no handles, instances, assets and structures are "number"."""
    profile = world.profile
    if isinstance(variable, Function) and hasattr(variable.code, "is_built_in"):
        return "number" if profile.windows else "method"
    name = type_name(variable)
    if name == "ref" and profile.dialect == "2.3" and _is_only_self(variable):
        return "struct"
    if (name == "int32" and not profile.windows) or (name == "ref" and not is_typed(variable, world)):
        return "number"
    return name


@builtin(effect="reads")
def is_real(world: World, n: Value) -> bool:
    """Whether a value is a real, as opposed to an int64 or a boolean. In Studio 1.x a boolean is a real too."""
    if isinstance(n, bool):
        return world.profile.dialect == "1.x"
    return n.__class__ is float or typeof(world, n) == "number"


@builtin(effect="reads")
def is_numeric(n: Value) -> bool:
    """Whether a value is any kind of number, a boolean, or a reference such as an asset or an instance."""
    return isinstance(n, (float, int)) or (isinstance(n, Reference) and not _is_only_self(n)) or callables.is_script(n)


@builtin(effect="reads")
def is_handle(world: World, val: Value) -> bool:
    """Whether a value refers to an instance, an asset, a script function or a resource."""
    return typeof(world, val) == "ref"


@builtin(effect="reads")
def is_int32(world: World, n: Value) -> bool:
    """Whether a value is a 32-bit integer. On HTML5 every whole real in that range is one."""
    if world.profile.windows:
        return isinstance(n, Int32)
    return type(n) in (float, int, Int32) and -(2**31) <= n < 2**31 and n == int(n)


@builtin(effect="reads")
def is_int64(n: Value) -> bool:
    """Whether a value is a 64-bit integer."""
    return isinstance(n, Int64)


@builtin(effect="reads")
def is_bool(n: Value) -> bool:
    """Whether a value is true or false itself, not just a number."""
    return isinstance(n, bool)


@builtin(effect="reads")
def is_string(n: Value) -> bool:
    """Whether a value is a string."""
    return isinstance(n, str)


@builtin(effect="reads")
def is_array(n: Value) -> bool:
    """Whether a value is an array."""
    return isinstance(n, list)


@builtin(effect="reads")
def is_struct(world: World, val: Value) -> bool:
    """Whether a value is a struct. An instance is not one, and a method is one only on Windows."""
    if callables.is_method(val):
        return world.profile.windows
    return isinstance(val, Struct) or is_plain_object(val)


@builtin(effect="reads")
def is_method(n: Value) -> bool:
    """Whether a value is a method, as opposed to a script function or a built-in."""
    return callables.is_method(n)


@builtin(effect="reads")
def is_callable(world: World, n: Value) -> bool:
    """Whether a value is a method, a function or a function's index."""
    return world.functions.find(n) is not None


@builtin(effect="reads")
def is_ptr(n: Value) -> bool:
    """Whether a value is a pointer."""
    return isinstance(n, Pointer)


@builtin(effect="reads")
def is_undefined(n: Value) -> bool:
    """Whether a value is undefined."""
    return n is None


@builtin(effect="reads")
def is_nan(n: Value) -> bool:
    """Whether a value is NaN, or something that cannot be read as a number."""
    if isinstance(n, str):
        return leading_number(n) is None
    return math.isnan(n) if isinstance(n, float) else not isinstance(n, (int, Reference, Pointer))


@builtin(effect="reads")
def is_infinity(n: Value) -> bool:
    """Whether a value is infinity, of either sign."""
    return isinstance(n, float) and math.isinf(n)


@builtin("is_vec4", "is_matrix", effect="reads")
def is_vec3(n: Value) -> bool:
    """Always false. GameMaker has a name for this type, but no way to create a value of it."""
    return False
