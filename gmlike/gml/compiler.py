"""The compiler's entry points. `analyse` parses and resolves a whole game, and `compile_units` makes its functions."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from gmlike.engine.host.watchdog import Loop
from gmlike.engine.tables.program import Routine
from gmlike.errors import CompileError, Place, Problem
from gmlike.gml.counters import Counters
from gmlike.gml.lowering import Module, lower_function
from gmlike.gml.passes.finishing import Finisher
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
_MIN_RECURSION_LIMIT = 8000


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
    """Maps a position in compiled code back to the GML. In compiled code, a column is an offset in the unit's text."""

    def __init__(self) -> None:
        self.functions: dict[str, Signature] = {}

    def locate(self, frame: FrameType, column: int | None) -> tuple[str, Place] | None:
        if (signature := self.functions.get(frame.f_code.co_name)) is None:
            return None
        unit = signature.unit
        at = signature.node.at if column is None else column
        return signature.name, unit.code.place(at)


@contextmanager
def compile_settings() -> Iterator[None]:
    """Raise the recursion limit for deep trees, and pause the GC: nodes stay alive, so collections only cost time."""
    with recursion_limit.at_least(_MIN_RECURSION_LIMIT), gc_paused.at_least(1):
        yield


def in_order(problems: list[Problem]) -> list[Problem]:
    """Problems sorted by position, without duplicates."""
    return sorted(dict.fromkeys(problems), key=lambda p: (p.place.file, p.place.line, p.place.column))


def analyse(units: list[Unit], surroundings: Surroundings) -> Symbols:
    """Parse and resolve. Errors are listed in the result, not raised."""
    with compile_settings():
        dialect = surroundings.profile.dialect
        sources = [(unit.code, lex(unit.code, dialect)) for unit in tracked(units, "Reading GML")]
        macros = Macros(sources)
        for unit, (code, lexed) in zip(tracked(units, "Parsing GML"), sources, strict=True):
            unit.root = tree.Function(0, unit.name, [], None, parse(code, macros.expand(code, lexed), lexed, dialect))
        symbols = Symbols(units, surroundings, macros.names)
        symbols.errors += [problem for _, lexed in sources for problem in lexed.problems]
        resolve(symbols)
    return symbols


def compile_units(symbols: Symbols, counters: Counters | None = None) -> Compiled:
    """Turn analysed units into functions, or raise CompileError with every error."""
    if symbols.errors:
        raise CompileError(in_order(symbols.errors + symbols.probable_typos))
    module, source_map = Module(symbols), _SourceMap()
    finisher = Finisher(module, counters)
    namespace = module.namespace
    namespace |= {"__builtins__": {}, "__name__": "gml", "__source_map__": source_map}
    routines, loops = {}, {}
    with compile_settings():
        for signature in tracked(symbols.signatures.values(), "Compiling GML"):
            unit, name = signature.unit, module.function(signature).id
            place = unit.code.place(signature.node.at)
            try:
                definition = lower_function(signature, module)
                loops[name] = finisher.finish(definition, signature, place.line)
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
