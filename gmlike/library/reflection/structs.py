"""Static structs, constructors, and deep copies."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import suppress
from types import MethodType, SimpleNamespace

from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.reflection.collector import WeakReference
from gmlike.library.registry import builtin
from gmlike.values import Array, HasVariables, Method, Struct, Value, gml_name, own_variables, python_name
from gmlike.values.callables import function_name, is_method
from gmlike.values.python_structs import ClassStruct, fields_of, is_plain_object, unviewed
from gmlike.values.sizes import array_size
from gmlike.values.work import PROCESS, spend

_MAX_CLONE_DEPTH = 128


def _chain(struct: Struct | None) -> Iterator[Struct]:
    """A struct, then each struct in its static chain."""
    while struct is not None:
        yield struct
        struct = struct.__statics__


@builtin(effect="reads")
def static_get(world: World, struct_or_func_name: Value) -> Value:
    """A function's static struct, or the next struct in a struct's static chain; undefined at the chain's root."""
    if (function := world.functions.find(struct_or_func_name)) is not None:
        return function.statics
    root = world.functions.root_statics
    if not isinstance(struct_or_func_name, Struct) or struct_or_func_name is root:
        return None
    return struct_or_func_name.__statics__ or root


@builtin
def static_set(struct: Struct, static_struct: Struct) -> None:
    """Set a struct's static struct, which also changes its constructor. Does nothing to a method."""
    if struct in _chain(static_struct):
        raise ArgumentError(static_struct, "a struct whose static chain does not lead back to the first")
    if not isinstance(struct, Method):
        struct.__statics__ = static_struct


@builtin(effect="reads")
def instanceof(struct: Value) -> Value:
    """The name of a struct's constructor, or else "struct", "instance", "function" or "weakref"."""
    if is_method(struct) or isinstance(struct, WeakReference):
        return "weakref" if isinstance(struct, WeakReference) else "function"
    if is_plain_object(struct := unviewed(struct)):
        return "struct" if type(struct) is SimpleNamespace else function_name(type(struct))
    if not isinstance(struct, Struct):
        return "instance" if isinstance(struct, HasVariables) else None
    if struct.__statics__ is None:
        return function_name(type(struct)) if isinstance(struct, ClassStruct) else "struct"
    return struct.__statics__.__function__.name if struct.__statics__.__function__ else "struct"


@builtin(effect="reads")
def is_instanceof(world: World, struct: Value, constructor: Value) -> bool:
    """Whether a struct was made by a constructor or by one that inherits from it."""
    function = world.functions.get(constructor)
    if function.python_class and isinstance(unviewed(struct), function.python_class):
        return True
    statics = function.statics
    return isinstance(struct, Struct) and not isinstance(struct, Method) and statics in _chain(struct.__statics__)


@builtin(effect="reads")
def as_struct(value: Value) -> Value:
    """gmlike's own: a struct of an instance's own variables, as `self` is printed. Any other value is unchanged."""
    if not isinstance(value, Instance):
        return value
    struct = Struct(value.world)
    vars(struct).update({python_name(name): member for name, member in own_variables(value).items()})
    if (custom := getattr(value, "toString", None)) is not None:
        struct.toString = custom
    return struct


def _empty_like(struct: Struct) -> Struct:
    """A struct of the same constructor with no variables. One that Python made may have no World yet."""
    if type(struct) is Struct and hasattr(struct, "world"):
        return Struct(struct.world, struct.__statics__)
    empty = object.__new__(type(struct))
    for slot in (vars(Struct)[name] for name in ("world", "__statics__", "__function__")):
        with suppress(AttributeError):
            slot.__set__(empty, slot.__get__(struct))
    if isinstance(struct, ClassStruct):
        # Attributes that GML cannot name, which the class's methods may need.
        vars(empty).update({name: it for name, it in vars(struct).items() if not (gml_name(name) or name[:2] == "__")})
    return empty


class _Cloner:
    """The state of one deep copy. A value that the original refers to twice is copied once, and shared."""

    def __init__(self) -> None:
        self._copies: dict[int, Value] = {}

    def copy(self, value: Value, depth: int) -> Value:
        if id(value := unviewed(value)) in self._copies:
            return self._copies[id(value)]
        if depth >= 0 and isinstance(value, list):
            spend(array_size(len(value)), PROCESS / 2)
            array: Array = []
            self._copies[id(value)] = array
            array += [self.copy(element, depth - 1) for element in value]
            return array
        if depth >= 0 and (type(value) is Struct or isinstance(value, ClassStruct)):
            struct = self._copies[id(value)] = _empty_like(value)
            for name, member in own_variables(value).items():
                vars(struct)[python_name(name)] = self.copy(member, depth - 1)
            return struct
        if depth >= 0 and is_plain_object(value):
            plain = self._copies[id(value)] = copy.copy(value)
            for name, member in fields_of(value).items():
                object.__setattr__(plain, name, self.copy(member, depth - 1))
            return plain
        return value

    def rebind_methods(self) -> None:
        """Bind methods to the copies of their owners. Do this last: an owner may be copied after its method."""
        for made in self._copies.values():
            members: Value = made if isinstance(made, list) else getattr(made, "__dict__", {})
            for key in range(len(made)) if isinstance(made, list) else members:
                member = members[key]
                if isinstance(member, Method) and isinstance(owner := self._copies.get(id(member.__owner__)), Struct):
                    members[key] = Method(member.__callee__, owner)
                elif isinstance(member, MethodType) and id(member.__self__) in self._copies:
                    members[key] = MethodType(member.__func__, self._copies[id(member.__self__)])


@builtin(effect="reads")
def variable_clone(value: Value, depth: int = _MAX_CLONE_DEPTH) -> Value:
    """A deep copy of an array or a struct, down to `depth` levels. Any other value is returned as it is."""
    cloner = _Cloner()
    clone = cloner.copy(value, min(max(depth, 0), _MAX_CLONE_DEPTH))
    cloner.rebind_methods()
    return clone
