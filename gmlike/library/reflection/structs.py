"""Static structs, constructors, and deep copies."""

from __future__ import annotations

from collections.abc import Iterator

from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.reflection.collector import WeakReference
from gmlike.library.registry import builtin
from gmlike.values import Array, HasVariables, Method, Struct, Value, own_variables, python_name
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
    if not isinstance(struct, Struct):
        return "instance" if isinstance(struct, HasVariables) else None
    if isinstance(struct, (Method, WeakReference)):
        return "function" if isinstance(struct, Method) else "weakref"
    constructor = struct.__statics__.__function__ if struct.__statics__ else None
    return constructor.name if constructor else "struct"


@builtin(effect="reads")
def is_instanceof(world: World, struct: Value, constructor: Value) -> bool:
    """Whether a struct was made by a constructor or by one that inherits from it."""
    statics = world.functions.get(constructor).statics
    return isinstance(struct, Struct) and not isinstance(struct, Method) and statics in _chain(struct.__statics__)


class _Cloner:
    """The state of one deep copy. A value that the original refers to twice is copied once, and shared."""

    def __init__(self) -> None:
        self._copies: dict[int, Array | Struct] = {}

    def copy(self, value: Value, depth: int) -> Value:
        if id(value) in self._copies:
            return self._copies[id(value)]
        if depth >= 0 and isinstance(value, list):
            spend(array_size(len(value)), PROCESS / 2)
            array: Array = []
            self._copies[id(value)] = array
            array += [self.copy(element, depth - 1) for element in value]
            return array
        if depth >= 0 and type(value) is Struct:
            struct = self._copies[id(value)] = Struct(value.world, value.__statics__)
            for name, member in own_variables(value).items():
                vars(struct)[python_name(name)] = self.copy(member, depth - 1)
            return struct
        return value

    def rebind_methods(self) -> None:
        """Bind methods to the copies of their owners. Do this last: an owner may be copied after its method."""
        for copy in self._copies.values():
            members: Value = copy if isinstance(copy, list) else vars(copy)
            for key in range(len(copy)) if isinstance(copy, list) else members:
                member = members[key]
                if isinstance(member, Method) and isinstance(owner := self._copies.get(id(member.__owner__)), Struct):
                    members[key] = Method(member.__callee__, owner)


@builtin(effect="reads")
def variable_clone(value: Value, depth: int = _MAX_CLONE_DEPTH) -> Value:
    """A deep copy of an array or a struct, down to `depth` levels. Any other value is returned as it is."""
    cloner = _Cloner()
    clone = cloner.copy(value, min(max(depth, 0), _MAX_CLONE_DEPTH))
    cloner.rebind_methods()
    return clone
