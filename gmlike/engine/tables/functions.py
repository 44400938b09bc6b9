"""Functions as values: creating, binding and calling them. An arbitrary Python callable cannot be called."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmlike.engine.tables.program import Routine, Scope
from gmlike.errors import ArgumentError, GameError
from gmlike.values import Function, Method, Struct, Value, gml_name

if TYPE_CHECKING:
    from gmlike.engine.world import World

# GameMaker numbers script functions from here.
FIRST_NUMBER = 100000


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
        self._by_routine: dict[Routine, Function] = {}
        self._by_number: dict[float, Function] = {}
        for routine in world.program.functions.values():
            self.of(routine)

    def of(self, routine: Routine) -> Function:
        """The GML value for a piece of code."""
        if (function := self._by_routine.get(routine)) is None:
            marks = vars(routine)
            if "stands_for" in marks:
                return self.of(self.world.program.functions[marks["stands_for"]])
            name = marks.get("gml_name") or gml_name(routine.__name__) or routine.__name__
            number = FIRST_NUMBER + len(self._by_routine)
            function = Function(self.world, routine, name, number, constructor="is_constructor" in marks)
            function.statics.__statics__ = self.root_statics
            self._by_routine[routine] = self._by_number[number] = function
        return function

    @staticmethod
    def call(caller: Scope, callee: Value, *arguments: Value) -> Value:
        """`call`, for `gmlike.values`, which cannot import this module."""
        return call(caller, callee, *arguments)

    def find(self, value: Value) -> Function | None:
        """The function behind a function, a method or a function's number; None for anything else."""
        if isinstance(value, Method):
            return value.__callee__
        if isinstance(value, Function):
            return value
        return self._by_number.get(value) if isinstance(value, (int, float)) else None

    def get(self, value: Value) -> Function:
        """Like `find`, but it is an error if there is none."""
        if (function := self.find(value)) is None:
            raise ArgumentError(value, "a function")
        return function


def call(caller: Scope, callee: Value, *arguments: Value) -> Value:
    """Call a function or a method. A bound method runs in its owner, with the caller as `other`."""
    world = caller.world
    if callee.__class__ is not Method:
        return world.call_stack.run(world.functions.get(callee).code, (caller, *arguments))
    owner = callee.__owner__
    if owner is None or world.profile.legacy_other:
        return world.call_stack.run(callee.__callee__.code, (owner or caller, *arguments))
    before, world.other = world.other, caller
    try:
        return world.call_stack.run(callee.__callee__.code, (owner, *arguments))
    finally:
        world.other = before


def new(caller: Scope, callee: Value, *arguments: Value) -> Struct:
    """GML's `new callee(arguments)`."""
    world = caller.world
    function = world.functions.get(callee)
    if not function.is_constructor:
        raise GameError(f"'new' needs a constructor, and {function.name} is not one")
    struct = Struct(world, function.statics)
    owner = callee.__owner__ if isinstance(callee, Method) else None
    before, world.other = world.other, owner or caller
    try:
        world.call_stack.run(function.code, (struct, *arguments))
    finally:
        world.other = before
    return struct
