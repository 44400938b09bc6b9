"""Compiling a game's GML, all at once."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from gmlike.engine.host.watchdog import Loop
from gmlike.engine.tables.program import Routine
from gmlike.errors import CompileError, Place, Problem
from gmlike.gml.lowering import Module, lower_function
from gmlike.gml.passes import Finisher
from gmlike.gml.resolved import Signature
from gmlike.gml.resolver import resolve
from gmlike.gml.symbols import Surroundings, Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.lexer import lex
from gmlike.gml.syntax.macros import Macros
from gmlike.gml.syntax.parser import parse
from gmlike.gml.units import Unit
from gmlike.process import gc_paused, recursion_limit
from gmlike.progress import tracked
from gmlike.values import Value

# Enough Python frames for the deepest nesting that the parser allows.
_FRAMES = 8000


@dataclass(frozen=True)
class Compiled:
    """A game's functions, and all that is known about them."""

    symbols: Symbols
    routines: dict[Signature, Routine]
    namespace: dict[str, Value]
    # By the Python name of their function.
    loops: dict[str, tuple[Loop, ...]]

    def root(self, unit: Unit) -> Routine:
        """The function that runs a unit's whole text."""
        return self.routines[self.symbols.signatures[unit.root]]


class _SourceMap:
    """Finds GML from a position in compiled code. There, a column is an offset in the unit's text."""

    def __init__(self) -> None:
        self.functions: dict[str, Signature] = {}

    def locate(self, frame: FrameType, column: int | None) -> tuple[str, Place] | None:
        if (signature := self.functions.get(frame.f_code.co_name)) is None:
            return None
        unit = signature.unit
        at = signature.node.at if column is None else column
        return signature.name, unit.code.place(at)


@contextmanager
def room_to_work() -> Iterator[None]:
    """Trees are deep and make no garbage, and collecting as they grow would cost more than linear time."""
    with recursion_limit.at_least(_FRAMES), gc_paused.at_least(1):
        yield


def in_order(problems: list[Problem]) -> list[Problem]:
    """Problems by file and line, each once."""
    return sorted(dict.fromkeys(problems), key=lambda p: (p.place.file, p.place.line, p.place.column))


def analyse(units: list[Unit], surroundings: Surroundings) -> Symbols:
    """Parse and resolve. Faults are not raised but listed in the result."""
    with room_to_work():
        dialect = surroundings.profile.dialect
        sources = [(unit.code, lex(unit.code, dialect)) for unit in tracked(units, "Reading GML")]
        macros = Macros(sources)
        for unit, (code, lexed) in zip(tracked(units, "Parsing GML"), sources, strict=True):
            unit.root = tree.Function(0, unit.name, [], None, parse(code, macros.expand(code, lexed), lexed, dialect))
        symbols = Symbols(units, surroundings, macros.names)
        symbols.errors += [problem for _, lexed in sources for problem in lexed.problems]
        resolve(symbols)
    return symbols


def compile_units(symbols: Symbols) -> Compiled:
    """Turn analysed units into functions, or raise CompileError with every fault."""
    if symbols.errors:
        raise CompileError(in_order(symbols.errors + symbols.slips))
    module, source_map = Module(symbols), _SourceMap()
    finisher = Finisher(module)
    namespace = module.namespace
    namespace |= {"__builtins__": {}, "__name__": "gml", "__source_map__": source_map}
    routines, loops = {}, {}
    with room_to_work():
        for signature in tracked(symbols.signatures.values(), "Compiling GML"):
            unit, name = signature.unit, module.function(signature).id
            place = unit.code.place(signature.node.at)
            is_function = not signature.is_root or unit.role == "function"
            try:
                definition = lower_function(signature, module)
                loops[name] = finisher.finish(definition, place.line, is_function=is_function)
                exec(compile(ast.Module([definition], []), unit.code.file, "exec", dont_inherit=True), namespace)
            except (SyntaxError, RecursionError):
                symbols.errors.append(Problem(place, "this is nested too deeply to compile (loops may nest 19 deep)"))
                continue
            routines[signature] = namespace[name]
            namespace[name].gml_name = signature.name
            source_map.functions[name] = signature
    if symbols.errors:
        raise CompileError(symbols.errors)
    return Compiled(symbols, routines, namespace, loops)
