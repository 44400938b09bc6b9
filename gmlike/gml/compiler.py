"""The compiler's entry points. `analyse` parses and resolves a whole game, and `Compiler` compiles one function."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from types import CodeType

from gmlike.errors import Problem
from gmlike.gml.counters import Counters
from gmlike.gml.effects import Effects
from gmlike.gml.linking import TOO_DEEP, Body, FunctionName
from gmlike.gml.lowering import Module, lower_function
from gmlike.gml.lowering.writer import GameTraits
from gmlike.gml.outline import function_names
from gmlike.gml.passes.finishing import Finisher
from gmlike.gml.resolved import Signature
from gmlike.gml.resolver import resolve
from gmlike.gml.symbols import Surroundings, Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.lexer import Lexed, lex
from gmlike.gml.syntax.macros import Macros
from gmlike.gml.syntax.parser import parse
from gmlike.gml.units import Unit
from gmlike.process import gc_paused, recursion_limit
from gmlike.profile import Dialect
from gmlike.progress import tracked

# Enough Python frames for the deepest nesting that the parser allows.
_MIN_RECURSION_LIMIT = 8000
# Python allows 20 nested blocks, and a `try` may take three.
_SAFE_NESTING = 6


@contextmanager
def compile_settings() -> Iterator[None]:
    """Raise the recursion limit for deep trees, and pause the GC: nodes stay alive, so collections only cost time."""
    with recursion_limit.at_least(_MIN_RECURSION_LIMIT), gc_paused.at_least(1):
        yield


def in_order(problems: list[Problem]) -> list[Problem]:
    """Problems sorted by position, without duplicates."""
    return sorted(dict.fromkeys(problems), key=lambda p: (p.place.file, p.place.line, p.place.column))


def _parse_unit(unit: Unit, lexed: Lexed, macros: Macros, dialect: Dialect) -> None:
    body = parse(unit.code, macros.expand(unit.code, lexed), lexed, dialect)
    unit.root = tree.Function(0, unit.name, [], None, body)


def analyse(units: list[Unit], surroundings: Surroundings) -> Symbols:
    """Parse and resolve. Errors are listed in the result, not raised."""
    with compile_settings():
        dialect = surroundings.profile.dialect
        sources = [(unit.code, lex(unit.code, dialect)) for unit in tracked(units, "Reading GML")]
        macros = Macros(sources)
        for unit, (_, lexed) in zip(tracked(units, "Parsing GML"), sources, strict=True):
            _parse_unit(unit, lexed, macros, dialect)
        symbols = Symbols(units, surroundings, macros)
        symbols.errors += [problem for _, lexed in sources for problem in lexed.problems]
        resolve(symbols, symbols.signatures.values())
    return symbols


def analyse_later(unit: Unit, symbols: Symbols) -> tuple[Signature, list[Problem]]:
    """Parse and resolve code that declares nothing, in a game that has been analysed. Its own errors are returned."""
    symbols.errors, symbols.findings = [], []
    with compile_settings():
        lexed = lex(unit.code, dialect := symbols.profile.dialect)
        _parse_unit(unit, lexed, symbols.macros, dialect)
        functions = [node for node in unit.root.walk() if isinstance(node, tree.Function)]
        symbols.signatures |= {node: Signature(node, unit, unit.name) for node in functions}
        if not lexed.problems:
            resolve(symbols, [symbols.signatures[unit.root]])
    errors = [problem for problem in symbols.findings if problem.severity == "error"]
    return symbols.signatures[unit.root], [*lexed.problems, *symbols.errors, *errors]


class _FunctionModule(Module):
    """The globals of one function that is compiled to run. A space in their names keeps them apart from GML's."""

    def __init__(self, compiler: Compiler, recursive: set[Signature]) -> None:
        super().__init__(compiler.traits, compiler.effects, recursive)
        self._function_names = compiler.names

    def name_for(self, key: Hashable, wanted: str) -> str:
        return self.names.setdefault(key, f"{wanted} {len(self.names)}")

    def function(self, signature: Signature) -> ast.Name:
        name = self._function_names[signature]
        return self.bind(signature, name, FunctionName(name))


class Compiler:
    """Compiles a game's functions, in any order. Given `counters`, they record in those what runs."""

    def __init__(
        self, traits: GameTraits, names: Mapping[Signature, str], effects: Effects, counters: Counters | None = None
    ) -> None:
        self.traits, self.names, self.effects, self._counters = traits, names, effects, counters

    @classmethod
    def of(cls, symbols: Symbols, counters: Counters | None = None) -> Compiler:
        """The compiler for an analysed game."""
        traits = GameTraits.of(symbols)
        return cls(traits, function_names(symbols), Effects(has_to_string=traits.has_to_string), counters)

    def body_of(self, signature: Signature, *, is_recursive: bool = False) -> Body | None:
        """A function's code; None if it is nested too deeply for Python."""
        module, name = _FunctionModule(self, {signature} if is_recursive else set()), self.names[signature]
        try:
            with compile_settings():
                definition = lower_function(signature, module)
                assert isinstance(definition, ast.FunctionDef)
                definition.name = name
                loops = Finisher(module, self._counters).finish(definition, signature)
                outer = compile(ast.Module([definition], []), "", "exec", dont_inherit=True)
        except (SyntaxError, RecursionError):
            return None
        code = next(constant for constant in outer.co_consts if isinstance(constant, CodeType))
        used = {name: module.namespace[name] for name in code.co_names if name in module.namespace}
        return Body(code, len(definition.args.defaults), used, loops)


def find_compile_errors(symbols: Symbols, *, only_if_likely: bool = False) -> None:
    """Add to `symbols.errors` the few that only compiling finds, if there are no others."""
    signatures = [each for each in symbols.signatures.values() if each.nesting > _SAFE_NESTING or not only_if_likely]
    if symbols.errors or not signatures:
        return
    compiler = Compiler.of(symbols)
    with compile_settings():
        for signature in tracked(signatures, "Compiling GML"):
            if compiler.body_of(signature) is None:
                symbols.error(signature.unit, signature.node.at, TOO_DEEP)
