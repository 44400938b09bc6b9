"""A game's functions as Python functions that share one namespace. Each is compiled when it is first called."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import CodeType, FrameType, FunctionType
from typing import NamedTuple

from gmlike.engine.host.call_stack import recursive
from gmlike.engine.host.watchdog import Loop
from gmlike.engine.tables.functions import constructor
from gmlike.engine.tables.program import Routine
from gmlike.errors import FatalError, Place, Problem
from gmlike.gml.units import Unit
from gmlike.values import Value

TOO_DEEP = "this is nested too deeply to compile (loops may nest 19 deep)"


class Header(NamedTuple):
    """What is known of a function before it is compiled."""

    # Unique in the game, and the name of its code object.
    name: str
    gml_name: str
    # Its unit's position among the game's, and its own offset in that unit's text.
    unit: int
    at: int
    is_constructor: bool
    is_recursive: bool


class FunctionName(NamedTuple):
    """Stands for one of the game's functions among the globals of another."""

    name: str


class Body(NamedTuple):
    """A compiled function. It does not depend on which others have been compiled, or on where its text is in a file."""

    code: CodeType
    optional_parameters: int
    # By the names that its code has for them.
    globals: dict[str, Value]
    loops: tuple[Loop, ...]


def _first_call(*arguments: Value, __link: Callable[[], Routine], **keywords: Value) -> Value:
    return __link()(*arguments, **keywords)


class Linker:
    """Holds the functions. One that has not been called has the code of `_first_call`, which gives it its own."""

    def __init__(self, headers: Sequence[Header], units: Sequence[Unit], body_of: Callable[[str], Body | None]) -> None:
        self._headers = {header.name: header for header in headers}
        self._codes = [unit.code for unit in units]
        self._body_of = body_of
        self.namespace: dict[str, Value] = {"__builtins__": {}, "__name__": "gml", "__source_map__": self}
        # By the `id` of the value.
        self._global_names: dict[int, str] = {}
        self._functions: dict[str, FunctionType] = {}
        # By name, for the functions that have been compiled.
        self.loops: dict[str, tuple[Loop, ...]] = {}
        self.routines: Mapping[str, Routine] = {header.name: self._declare(header) for header in headers}

    def _declare(self, header: Header) -> Routine:
        function = self._functions[header.name] = FunctionType(_first_call.__code__, self.namespace, header.name)
        function.__qualname__, function.__kwdefaults__ = header.name, {"__link": partial(self._link_now, header)}
        routine: Routine = recursive(function) if header.is_recursive else function
        vars(routine)["gml_name"] = header.gml_name
        return constructor(routine) if header.is_constructor else routine

    def _link_now(self, header: Header) -> Routine:
        if problem := self.link(header):
            raise FatalError(f"{problem.place}: {problem.message}")
        return self._functions[header.name]

    def link(self, header: Header) -> Problem | None:
        """Compile a function, or return the reason why that cannot be done."""
        place = self._codes[header.unit].place(header.at)
        if (body := self._body_of(header.name)) is None:
            return Problem(place, TOO_DEEP)
        self.namespace |= {loop.threshold: 0.0 for loop in body.loops}
        self.loops[header.name] = body.loops
        function = self._functions[header.name]
        function.__defaults__ = (None,) * body.optional_parameters or None
        function.__code__ = self._linked_code(body).replace(co_filename=place.file, co_firstlineno=place.line)
        function.__kwdefaults__ = None
        return None

    def function_of(self, body: Body) -> Routine:
        """Link code with no loops that is not one of the game's functions."""
        return FunctionType(self._linked_code(body), self.namespace)

    def _linked_code(self, body: Body) -> CodeType:
        renamed = {name: self._global_name(name, value) for name, value in body.globals.items()}
        return body.code.replace(co_names=tuple(renamed.get(name, name) for name in body.code.co_names))

    def _global_name(self, own_name: str, value: Value) -> str:
        if isinstance(value, FunctionName):
            value = self.routines[value.name]
        if (name := self._global_names.get(id(value))) is None:
            name = self._global_names[id(value)] = f"{own_name} {len(self._global_names)}"
            self.namespace[name] = value
        return name

    def locate(self, frame: FrameType, column: int | None) -> tuple[str, Place] | None:
        """The GML function and place for a position in compiled code, where a column is an offset in the GML."""
        if (header := self._headers.get(frame.f_code.co_name)) is None:
            return None
        return header.gml_name, self._codes[header.unit].place(header.at if column is None else column)
