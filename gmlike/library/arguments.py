"""Converting and checking a built-in's arguments by their annotations, so that no built-in has to."""

from __future__ import annotations

import dis
import functools
import math
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import cast

from gmlike.engine.host.error_reports import built_in_name
from gmlike.engine.tables.program import Scope
from gmlike.errors import ArgumentError, GameError
from gmlike.library.registry import Builtin, required_type
from gmlike.library.traced_calls import report_call, report_stand_in, traced_name
from gmlike.values import Array, HasVariables, Struct, Value, to_int, to_real, to_text, truthy
from gmlike.values.python_structs import viewed
from gmlike.values.structs import playing_world


def _to_array(value: Value) -> Array:
    if not isinstance(value, list):
        raise ArgumentError(value, "an array")
    return value


def _to_struct(value: Value) -> Struct:
    if not isinstance(struct := viewed(value), Struct):
        raise ArgumentError(value, "a struct")
    return struct


# By annotation: the class that passes as it is, and what converts the rest. `X | None` also lets undefined pass.
# A parameter annotated in any other way gets the value unchanged.
CONVERSIONS: dict[object, tuple[type, Callable[[Value], Value]]] = {
    float: (float, to_real),
    int: (int, to_int),
    bool: (bool, truthy),
    str: (str, to_text),
    Array: (list, _to_array),
    Struct: (Struct, _to_struct),
}


@functools.cache
def checked(entry: Builtin, without: frozenset[str] = frozenset(), *, for_gml: bool = True) -> Callable[..., Value]:
    """The built-in behind a function that converts its arguments. For GML, a count comes back as a real.

    The parameters named in `without` are certain to need no conversion.
    """
    # Generated, because a general wrapper that loops over its arguments would cost more than most built-ins do.
    scope: dict[str, Value] = {"__name__": __name__, "__built_in__": entry.name, "_function": entry.function}
    declared = [entry.context] if entry.context else []
    passed, lines = list(declared), []
    for parameter in entry.parameters:
        name, (wanted, takes_none) = parameter.name, required_type(parameter)
        variadic = parameter.kind is parameter.VAR_POSITIONAL
        scope[f"_default_{name}"] = parameter.default
        passed.append(f"*{name}" if variadic else name)
        declared.append(passed[-1] if parameter.default is parameter.empty else f"{name}=_default_{name}")
        if name not in without and (conversion := CONVERSIONS.get(wanted)):
            scope[f"_class_{name}"], scope[f"_convert_{name}"] = conversion
            if variadic:
                lines.append(f"{name} = [*_map(_convert_{name}, {name})]")
                continue
            converted = f"_convert_{name}({name})"
            if parameter.default is not parameter.empty or takes_none:
                # GML passes undefined for an argument that is left out in the middle.
                absent = "None" if takes_none else f"_default_{name}"
                converted = f"{absent} if {name} is None else {converted}"
            if wanted is int:
                is_small = f"{name}.__class__ is _float and -1e18 < {name} and {name} < 1e18"
                lines.append(f"if {is_small}: {name} = _trunc({name})")
            lines.append(f"{'el' * (wanted is int)}if {name}.__class__ is not _class_{name}: {name} = {converted}")
    world = "world" if entry.context == "world" else "self.world"
    if entry.always_stands_in:
        lines.append(f"{f'{world}.console.stand_in' if entry.context else '_stand_in'}({entry.name!r}, _summary)")
        scope |= {"_summary": entry.summary, "_stand_in": report_stand_in}
    if traced := _traced_name(entry):
        call = f"({traced!r}, ({''.join(f'{name}, ' for name in passed[bool(entry.context) :])}))"
        lines.append(f"if _report := {world}.console.on_call: _report{call}" if entry.context else f"_report{call}")
        scope["_report"] = report_call
    result = f"_function({', '.join(passed)})"
    lines.append(f"return _float({result})" if for_gml and entry.returns is int else f"return {result}")
    scope |= {"_float": float, "_map": map, "_trunc": math.trunc}
    source = "\n ".join([f"def _checked({', '.join(declared)}):", *lines])
    exec(compile(source, f"<{entry.name}>", "exec"), scope)
    wrapper = functools.update_wrapper(scope["_checked"], entry.function)
    vars(wrapper).update(entry=entry, without=without)
    return cast("Callable[..., Value]", wrapper)


def with_optional_self(function: Callable[..., Value]) -> Callable[..., Value]:
    """A built-in that Python may call without its `self`. The running game's globals then take that place."""

    @functools.wraps(function)
    def call(*arguments: Value, **named: Value) -> Value:
        if arguments and isinstance(arguments[0], HasVariables):
            return function(*arguments, **named)
        return function(world.globals, *arguments, **named) if (world := playing_world.get()) else None

    return call


def _traced_name(entry: Builtin) -> str | None:
    """The name under which `checked` reports a call. A method reports its own, since Python calls it directly."""
    return None if entry.is_method else traced_name(entry.name)


def entry_of(function: object) -> Builtin | None:
    """The built-in that a function from `checked` stands for; None for anything else."""
    return vars(function).get("entry") if isinstance(function, FunctionType) else None


@functools.cache
def _reports_alike(entry: Builtin) -> bool:
    """Whether an error's report can read the built-in's name and arguments from its own frame, with no wrapper."""
    function = entry.function
    if not isinstance(function, FunctionType):
        return False
    code = function.__code__
    if built_in_name(code, function.__globals__) != entry.name or code.co_cellvars:
        return False
    written = [instruction.argval for instruction in dis.get_instructions(code) if "STORE_FAST" in instruction.opname]
    names = {name for each in written for name in (each if isinstance(each, tuple) else (each,))}
    return names.isdisjoint(parameter.name for parameter in entry.parameters)


def unneeded_checks(entry: Builtin, classes: Sequence[type | None]) -> frozenset[str]:
    """The parameters that need no conversion for arguments of these classes. None is a class that is not known."""
    return frozenset(
        parameter.name
        for parameter, given in zip(entry.parameters, classes, strict=False)
        if parameter.kind is not parameter.VAR_POSITIONAL and required_type(parameter)[0] is given is not None
    )


def needs_no_check(entry: Builtin, classes: Sequence[type | None]) -> bool:
    """Whether `checked` adds nothing to a call with arguments of these classes, but for making a count a real.

    None is a class that is not known.
    """
    if entry.always_stands_in or _traced_name(entry):
        return False
    for number, parameter in enumerate(entry.parameters):
        if conversion := CONVERSIONS.get(required_type(parameter)[0]):
            if parameter.kind is parameter.VAR_POSITIONAL:
                return False
            if number < len(classes):
                if classes[number] is not conversion[0]:
                    return False
            elif parameter.default is not None and type(parameter.default) is not conversion[0]:
                return False
    return _reports_alike(entry)


def arity_problem(entry: Builtin, count: int) -> str | None:
    """What is wrong with calling a built-in with so many arguments, if anything."""
    fewest, most = entry.arity
    names = [parameter.name.rstrip("_") for parameter in entry.parameters]
    if count < fewest:
        amount = str(fewest) if fewest == most else f"at least {fewest}"
        detail = f": '{names[count]}' is missing"
    elif most is not None and count > most:
        amount, detail = str(most) if fewest == most else f"at most {most}", ""
    else:
        return None
    plural = "" if amount.split()[-1] == "1" else "s"
    return f"{entry.name}({', '.join(names)}) takes {amount} argument{plural}, not {count}{detail}"


@functools.cache
def as_routine(entry: Builtin) -> Callable[..., Value]:
    """The built-in in the shape of a game's own function, for use as a value. Spare arguments are dropped."""
    function = checked(entry)

    def routine(self: Scope, *arguments: Value) -> Value:
        arguments = arguments[: entry.arity[1]]
        if problem := arity_problem(entry, len(arguments)):
            raise GameError(problem)
        if entry.context is None:
            return function(*arguments)
        return function(self if entry.context == "self" else self.world, *arguments)

    vars(routine).update(gml_name=entry.name, is_built_in=True, routine_of=entry)
    return routine
