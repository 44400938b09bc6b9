"""The variables of instances, structs and the globals, by name."""

from __future__ import annotations

import itertools

from gmlike.engine.instance import READ_ONLY, Instance
from gmlike.engine.tables.functions import call
from gmlike.engine.tables.program import Scope
from gmlike.engine.targets import find_instance, find_object, select
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, GameError
from gmlike.library.registry import builtin
from gmlike.values import (
    ALL,
    GLOBAL,
    OTHER,
    SELF,
    Array,
    Reference,
    Struct,
    Value,
    own_variables,
    python_name,
    to_int,
)
from gmlike.values.python_structs import ClassStruct, StructView, is_plain_object

_MISSING = object()
_ENGINE_VARIABLES = Instance.__built_in__ | {"hv", "vv"}
_FIRST_HASH = 100000


def find_scope(self: Scope, target: Value) -> Scope | None:
    """The struct or instance that a value refers to (for an object, its first instance); None if there is none."""
    if isinstance(target, Struct):
        return target
    if not isinstance(target, (float, int, Reference)):
        if is_plain_object(target):
            return StructView(target, self.world)
        raise ArgumentError(target, "a struct or an instance")
    world = self.world
    if target in (SELF, OTHER, GLOBAL):
        return self if target == SELF else world.other if target == OTHER else world.globals
    if target == ALL or find_object(world, target) is not None:
        return next(iter(select(self, target)), None)
    instance = find_instance(self, target)
    return None if instance is None or instance.__purged__ else instance


def _in_class(scope: Scope, attribute: str) -> Value:
    """A method, a property or a plain value that the user's Python class gives its instances or structs."""
    for base in type(scope).__mro__:
        if attribute in vars(base):
            # A GML function that an event declares is a variable only once that event has run.
            is_gmlikes = base.__module__.startswith("gmlike.") or hasattr(
                vars(base)[attribute], "__declared_in_event__"
            )
            return _MISSING if is_gmlikes else getattr(scope, attribute, _MISSING)
    return _MISSING


def _look_up(scope: Scope | None, name: str) -> Value:
    if scope is None:
        return _MISSING
    attribute = python_name(name)
    if not isinstance(scope, Struct):
        if name in _ENGINE_VARIABLES:
            return scope if name == "id" else getattr(scope, name)
        value = vars(scope).get(attribute, _MISSING)
        return _in_class(scope, attribute) if value is _MISSING and not scope.world.program.is_all_gml else value
    if scope.__class__ is not Struct and (value := _in_class(scope, attribute)) is not _MISSING:
        return value
    holder: Struct | None = scope
    while holder is not None:
        if attribute in holder.__dict__:
            return holder.__dict__[attribute]
        holder = holder.__statics__
    world = scope.world
    # Since 2.3 a script function is also a global variable.
    if scope is world.globals and world.profile.dialect == "2.3" and name in world.program.functions:
        return world.functions.of(world.program.functions[name])
    return _MISSING


@builtin("variable_struct_get", "variable_instance_get", effect="reads")
def struct_get(self: Scope, struct: Value, name: str) -> Value:
    """A variable of a struct or an instance; undefined if there is none."""
    value = _look_up(find_scope(self, struct), name)
    return None if value is _MISSING else value


@builtin("variable_struct_exists", "variable_instance_exists", effect="reads")
def struct_exists(self: Scope, struct: Value, name: str) -> bool:
    """Whether a struct or an instance has a variable, counting static and built-in ones."""
    return _look_up(find_scope(self, struct), name) is not _MISSING


@builtin("variable_struct_set", "variable_instance_set")
def struct_set(self: Scope, struct: Value, name: str, val: Value) -> None:
    """Set a variable of a struct or an instance, creating it if needed."""
    scope = find_scope(self, struct)
    if isinstance(scope, Instance) and name in _ENGINE_VARIABLES:
        if name in READ_ONLY:
            raise GameError(f"'{name}' is read-only")
        setattr(scope, name, val)
    elif isinstance(scope, Struct) and scope.__class__ is not Struct and not isinstance(scope, ClassStruct):
        # The structs of sequences, nine slices and audio effects act on a write.
        setattr(scope, python_name(name), val)
    elif scope is not None:
        vars(scope)[python_name(name)] = val


@builtin("variable_struct_remove")
def struct_remove(self: Scope, struct: Value, name: str) -> None:
    """Remove a variable from a struct or an instance. Built-in variables cannot be removed."""
    scope = find_scope(self, struct)
    if scope is not None and not (isinstance(scope, Instance) and name in Instance.__built_in__):
        vars(scope).pop(python_name(name), None)


@builtin("variable_struct_get_names", "variable_instance_get_names", effect="reads")
def struct_get_names(self: Scope, struct: Value) -> Array:
    """The names of a struct's or an instance's own variables, oldest first."""
    scope = find_scope(self, struct)
    return [] if scope is None else list(own_variables(scope))


@builtin("variable_struct_names_count", "variable_instance_names_count", effect="reads")
def struct_names_count(self: Scope, struct: Value) -> int:
    """The number of a struct's or an instance's own variables; -1 if it does not exist."""
    scope = find_scope(self, struct)
    return -1 if scope is None else len(own_variables(scope))


@builtin
def struct_foreach(self: Scope, struct: Value, func: Value) -> None:
    """Call `func(name, value)` for each of a struct's own variables."""
    self.world.functions.get(func)
    for name in struct_get_names(self, struct):
        call(self, func, name, struct_get(self, struct, name))


@builtin(effect="reads")
def variable_global_get(world: World, name: str) -> Value:
    """A global variable; undefined if there is none."""
    return struct_get(world.globals, world.globals, name)


@builtin(effect="reads")
def variable_global_exists(world: World, name: str) -> bool:
    """Whether there is a global variable of this name."""
    return struct_exists(world.globals, world.globals, name)


@builtin
def variable_global_set(world: World, name: str, val: Value) -> None:
    """Set a global variable, creating it if needed."""
    struct_set(world.globals, world.globals, name, val)


class Hashes:
    """The "hashes" of variable names. They are really sequential numbers, assigned on first use."""

    def __init__(self, world: World) -> None:
        self.numbers: dict[str, int] = {}
        self.names: dict[int, str] = {}


def _hashed_name(self: Scope, hash_: Value) -> str:
    """Any whole number is a hash. One that no name has gets a name that GML cannot spell."""
    number = to_int(hash_)
    return self.world.part(Hashes).names.get(number) or f"<hash {number}>"


@builtin
def variable_get_hash(world: World, name: str) -> int:
    """A number that identifies a variable name in this run, for the `struct_*_from_hash` functions."""
    hashes = world.part(Hashes)
    if name not in hashes.numbers:
        number = next(each for each in itertools.count(_FIRST_HASH + len(hashes.numbers)) if each not in hashes.names)
        hashes.numbers[name], hashes.names[number] = number, name
    return hashes.numbers[name]


@builtin(effect="reads")
def struct_get_from_hash(self: Scope, struct: Value, hash_: Value) -> Value:
    """A struct's variable, by the hash of its name."""
    return struct_get(self, struct, _hashed_name(self, hash_))


@builtin(effect="reads")
def struct_exists_from_hash(self: Scope, struct: Value, hash_: Value) -> bool:
    """Whether a struct has a variable, by the hash of its name."""
    return struct_exists(self, struct, _hashed_name(self, hash_))


@builtin
def struct_set_from_hash(self: Scope, struct: Value, hash_: Value, val: Value) -> None:
    """Set a struct's variable, by the hash of its name."""
    name, hashes = _hashed_name(self, hash_), self.world.part(Hashes)
    if (number := to_int(hash_)) >= _FIRST_HASH:
        # No other name may get this number later.
        hashes.names[number] = name
    struct_set(self, struct, name, val)


@builtin
def struct_remove_from_hash(self: Scope, struct: Value, hash_: Value) -> None:
    """Remove a variable from a struct, by the hash of its name."""
    struct_remove(self, struct, _hashed_name(self, hash_))
