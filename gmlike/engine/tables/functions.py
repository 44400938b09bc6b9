"""Functions as values: creating, binding and calling them, whether they are GML's or Python's."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import FunctionType, MethodType
from typing import TYPE_CHECKING

from gmlike.engine.host.call_stack import uncounted
from gmlike.engine.tables.program import Routine, Scope
from gmlike.errors import ArgumentError, GameError
from gmlike.values import Function, HasVariables, Method, Struct, Value, to_text
from gmlike.values.callables import first_parameter, function_name, is_python_callable, is_script, most_arguments
from gmlike.values.python_structs import ClassStruct

if TYPE_CHECKING:
    from gmlike.engine.world import World

# GameMaker numbers script functions from here.
FIRST_NUMBER = 100000
# For a lambda and the like, which a game may make without end, and which are therefore not kept.
_NO_NUMBER = -1


def constructor(routine: Routine) -> Routine:
    """Mark a function as one that `new` can call."""
    vars(routine)["is_constructor"] = True
    return routine


class Functions:
    """Holds one Function for each Python routine, so that static variables belong to this World and not to the code."""

    def __init__(self, world: World) -> None:
        self.world = world
        # The end of every static chain.
        self.root_statics = Struct(world)
        self.by_routine: dict[Routine, Function] = {}
        self._by_number: dict[float, Function] = {}
        # The `toString` of a struct that has none of its own.
        self.default_to_string = Method(Function(world, _to_string, "toString", _NO_NUMBER, constructor=False), None)
        for routine in world.program.functions.values():
            self.of(routine)

    def of(self, routine: Routine) -> Function:
        """The GML value for a piece of code that takes `self` first, or for a class."""
        if (function := self.by_routine.get(routine)) is None:
            marks = vars(routine)
            if "stands_for" in marks:
                return self.of(self.world.program.functions[marks["stands_for"]])
            name, number = function_name(routine), FIRST_NUMBER + len(self.by_routine)
            function = Function(self.world, uncounted(routine), name, number, constructor="is_constructor" in marks)
            function.statics.__statics__ = self.root_statics
            self.by_routine[routine] = self._by_number[number] = function
            if isinstance(routine, type):
                self._adapt_class(function, routine)
            elif (most := most_arguments(routine)) is not None:
                function.takes = max(most - 1, 0)
        return function

    def _adapt_class(self, function: Function, cls: type) -> None:
        function.python_class, function.is_constructor, function.code = cls, True, _ignoring_self(cls)
        function.takes = most_arguments(cls)
        if issubclass(cls, ClassStruct):
            function.takes = most_arguments(MethodType(cls.__init__, cls))
            parent = next(base for base in cls.__mro__[1:] if issubclass(base, Struct))
            if ClassStruct not in (parent, *parent.__bases__):
                function.statics.__statics__ = self.of(parent).statics

    def registered(self, value: Value) -> Function | None:
        """The Function for a Python function or class that this World has already used as one."""
        return self.by_routine.get(value) if isinstance(value, (FunctionType, type)) else None

    def _for_python(self, value: Callable[..., Value]) -> Function:
        if isinstance(value, MethodType) and _is_bound_to_scope(value):
            return self.of(value.__func__)
        if (function := self.registered(value)) is not None:
            return function
        takes, code = most_arguments(value), _ignoring_self(value)
        if is_script(value):
            if not getattr(value, "__closure__", None) or hasattr(value, "__wrapped__"):
                return self.of(value)
            takes, code = takes and takes - 1, value
        elif hasattr(value, "entry") and first_parameter(value) == "world":
            # One of `gmlike.builtins`.
            takes, code = takes and takes - 1, lambda scope, *arguments: value(scope.world, *arguments)
        function = Function(self.world, code, function_name(value), _NO_NUMBER, constructor=False)
        function.takes = takes
        return function

    @staticmethod
    def call(caller: Scope, callee: Value, *arguments: Value) -> Value:
        """`call`, for `gmlike.values`, which cannot import this module."""
        return call(caller, callee, *arguments)

    def find(self, value: Value) -> Function | None:
        """The function behind a function, its number, a method or a Python callable; None for anything else."""
        if isinstance(value, Method):
            return value.__callee__
        if isinstance(value, Function):
            return value
        if isinstance(value, (int, float)):
            return self._by_number.get(value)
        return self._for_python(value) if is_python_callable(value) else None

    def get(self, value: Value) -> Function:
        """Like `find`, but it is an error if there is none."""
        if (function := self.find(value)) is None:
            raise ArgumentError(value, "a function")
        return function


def _to_string(scope: Scope, *arguments: Value) -> str:
    plain = Struct(scope.world)
    vars(plain).update({name: value for name, value in vars(scope).items() if name != "toString"})
    return to_text(plain, scope.world.profile.windows)


def _is_bound_to_scope(method: MethodType) -> bool:
    return isinstance(method.__self__, HasVariables) and method.__func__.__class__ is FunctionType


def _ignoring_self(function: Callable[..., Value]) -> Routine:
    # A partial's arguments, unlike a closure of gmlike's, are seen by a snapshot.
    return partial(_call_alone, function)


def _call_alone(function: Callable[..., Value], scope: Scope, *arguments: Value) -> Value:
    return function(*arguments)


def call(caller: Scope, callee: Value, *arguments: Value) -> Value:
    """Call a function or a method. A bound method runs in its owner, with the caller as `other`."""
    world = caller.world
    if type(callee) is Method:
        function, owner = callee.__callee__, callee.__owner__
    elif type(callee) is MethodType and _is_bound_to_scope(callee):
        function, owner = world.functions.of(callee.__func__), callee.__self__
    else:
        function, owner = callee if type(callee) is Function else world.functions.get(callee), None
        if function.is_constructor and isinstance(caller, Struct) and caller.__statics__ and not function.python_class:
            return _call_keeping_statics(caller, function, arguments)
    if function.takes is not None:
        arguments = arguments[: function.takes]
    if owner is None or world.profile.legacy_other:
        return world.call_stack.run(function.code, (caller if owner is None else owner, *arguments))
    before, world.other = world.other, caller
    try:
        return world.call_stack.run(function.code, (owner, *arguments))
    finally:
        world.other = before


def _call_keeping_statics(caller: Struct, function: Function, arguments: tuple[Value, ...]) -> Value:
    """A constructor that is called without `new` does not change what made the caller."""
    statics = caller.__statics__
    try:
        return caller.world.call_stack.run(function.code, (caller, *arguments[: function.takes]))
    finally:
        caller.__statics__ = statics


def new(caller: Scope, callee: Value, *arguments: Value) -> Value:
    """GML's `new callee(arguments)`."""
    world = caller.world
    function = world.functions.get(callee)
    if not function.is_constructor:
        raise GameError(f"'new' needs a constructor, and {function.name} is not one")
    owner = callee.__owner__ if isinstance(callee, Method) else None
    before, world.other = world.other, owner or caller
    try:
        if function.python_class:
            return world.call_stack.run(function.python_class, arguments[: function.takes])
        struct = Struct(world, function.statics)
        world.call_stack.run(function.code, (struct, *arguments[: function.takes]))
        return struct
    finally:
        world.other = before
