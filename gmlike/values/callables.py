"""Python's callables as GML's functions and methods."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from types import FunctionType, MethodType

from gmlike.values.kinds import Reference, Value
from gmlike.values.names import gml_name
from gmlike.values.structs import Function, HasVariables, Method

_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def is_python_callable(value: Value) -> bool:
    """Whether a value is Python's own kind of function. An object or a struct is not, even if Python can call it."""
    return callable(value) and not isinstance(value, (HasVariables, Reference))


def first_parameter(function: Value) -> str | None:
    """The name of a plain function's first parameter, under any decorators."""
    while function.__class__ is FunctionType and hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if function.__class__ is not FunctionType or not function.__code__.co_argcount:
        return None
    return str(function.__code__.co_varnames[0])


def is_script(value: Value) -> bool:
    """Whether a value is a script function or a constructor. In Python one takes `self` first, or is a class."""
    if isinstance(value, Reference):
        return isinstance(value, Function)
    return isinstance(value, type) or first_parameter(value) == "self"


def is_method(value: Value) -> bool:
    """Whether a value is a method: GML's own, or any Python callable that is not a script function."""
    return isinstance(value, Method) or (is_python_callable(value) and not is_script(value))


def owner_of(method: Value) -> Value:
    """What a method is bound to; None if it is bound to nothing, or is not a method."""
    if isinstance(method, Method):
        return method.__owner__
    return method.__self__ if method.__class__ is MethodType and not isinstance(method.__self__, type) else None


def function_name(function: Value) -> str:
    """The GML name of a method's function, or of any Python callable."""
    if isinstance(function, Method):
        return function.__callee__.name
    # A class does not inherit its base's name.
    marks = getattr(function, "__dict__", {})
    name = str(getattr(function, "__name__", type(function).__name__))
    return str(marks.get("gml_name") or gml_name(name) or name)


def most_arguments(function: Callable[..., Value]) -> int | None:
    """How many positional arguments a callable takes; None if any number, or if Python cannot tell."""
    if isinstance(function, FunctionType) and not hasattr(function, "__wrapped__"):
        code = function.__code__
        return None if code.co_flags & inspect.CO_VARARGS else code.co_argcount
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        # Such a class is a conversion, like `str` or `float`.
        return 1 if isinstance(function, type) else None
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters):
        return None
    return sum(parameter.kind in _POSITIONAL for parameter in parameters)
