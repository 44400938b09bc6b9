"""Analysing GML of which some does not compile, so that the rest can be ported.

The smallest region round each error is blanked, which keeps every offset, and the game is analysed again until no error
is left. A function that was blanked then gets a body that quotes its GML and stops the game. An enum or a macro has no
body, so it is each use of its name that stops.
"""

from __future__ import annotations

import itertools
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gmlike.assets import Code
from gmlike.errors import CompileError, Place, Problem
from gmlike.gml import resolved
from gmlike.gml.compiler import analyse, find_compile_errors, in_order
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Surroundings, Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.lexer import lex
from gmlike.gml.units import Unit
from gmlike.porting.code.regions import Region, regions_of
from gmlike.porting.code.rewrites import suites_of

_DECLARATIONS = ("enum", "macro")
# Strings and comments are matched so that the brackets in them are passed over.
_BRACKET_OR_LINE_END = re.compile(r'"(?:[^"\\\n]|\\.)*"|//.*|[()\n]')
_FUNCTION_HEAD = re.compile(r"function\s*\w*", re.ASCII)


@dataclass(frozen=True)
class Unported:
    """A function, event, enum or macro that was left out."""

    unit: Unit
    problem: Problem
    # The text of an enum or a macro. A function's is in the port, as comments.
    declaration: str = ""


def compilable(units: list[Unit], symbols: Symbols, only: Sequence[str] = ()) -> tuple[Symbols, list[Unported]]:
    """`symbols` if these units compile; else new ones, in which the code that does not compile stops the game.

    If `only` some objects are ported, the rest stays GML, so an error there raises CompileError.
    """
    original_errors = in_order(symbols.errors)
    omissions = _Omissions(units, symbols.surroundings)
    while errors := _errors(symbols):
        omissions.add(errors)
        symbols = omissions.analyse()
    for signature in symbols.signatures.values() if symbols.findings else ():
        _quote_failures(signature)
    unported = [*omissions.write_stubs(symbols), *(_stop_redefined(*pair) for pair in symbols.redefined.items())]
    if only and any(not each.unit.owner or each.unit.owner.__asset_name__ not in only for each in unported):
        raise CompileError(original_errors or [each.problem for each in unported])
    return symbols, unported


def left_to_do(symbols: Symbols, unported: list[Unported]) -> list[Problem]:
    """Everything at which the ported code stops, or that it skips."""
    found = [problem for problem in symbols.findings if problem.severity == "error"]
    return in_order([*found, *(each.problem for each in unported)])


def _errors(symbols: Symbols) -> list[Problem]:
    redefinitions = set(symbols.redefined.values())
    symbols.errors = [error for error in symbols.errors if error not in redefinitions]
    find_compile_errors(symbols)
    return in_order(symbols.errors)


def _stop(at: int, message: str) -> tree.Node:
    return tree.Evaluate(at, resolved.Failure(at, message))


def _stop_redefined(signature: Signature, error: Problem) -> Unported:
    """Both functions are ported, but a call cannot know which is meant."""
    message = f"the function {signature.name} is defined more than once: keep one"
    signature.node.body.insert(0, _stop(signature.node.at, message))
    return Unported(signature.unit, replace(error, message=message))


def _quote(at: int, text: str) -> list[tree.Node]:
    # The bar keeps the indentation, which a comment would lose.
    lines = textwrap.dedent(text.expandtabs(4)).strip("\n").splitlines()
    return [tree.Comment(at, f"// | {line}", own_line=True) for line in lines]


def _quote_failures(signature: Signature) -> None:
    """Put the GML of each failure above its statement, since `fail` takes the place of a call and its arguments."""
    text = signature.unit.code.text
    for node in list(signature.node.walk(into_functions=False)):
        for suite in suites_of(node):
            quoted: list[tree.Node] = []
            for statement in suite:
                for start in sorted({text.rfind("\n", 0, at) + 1 for at in _failures_in(statement)}):
                    quoted += _quote(statement.at, _whole_lines(text[start:]))
                quoted.append(statement)
            suite[:] = quoted


def _failures_in(node: tree.Node) -> Iterator[int]:
    """The offsets of a statement's own failures, and not those of statements inside it."""
    if isinstance(node, resolved.Failure):
        yield node.at
    inner = {statement for suite in suites_of(node) for statement in suite}
    for child in node.children():
        yield from () if child in inner else _failures_in(child)


def _whole_lines(text: str) -> str:
    """The first line, and as many more as close its brackets."""
    depth = 0
    for match in _BRACKET_OR_LINE_END.finditer(text):
        depth += {"(": 1, ")": -1}.get(match[0], 0)
        if match[0] == "\n" and depth <= 0:
            return text[: match.start()]
    return text


def _offset(code: Code, place: Place) -> int | None:
    """The inverse of `Code.place`."""
    if code.file != place.file or place.caret is None:
        return None
    lines = code.text.split("\n")
    for start, line in zip(itertools.accumulate((len(line) + 1 for line in lines), initial=0), lines, strict=False):
        if line == place.excerpt and code.place(start + place.caret) == place:
            return start + place.caret
    return None


class _Omissions:
    """The regions that are left out so far, each with the error that caused it."""

    def __init__(self, units: list[Unit], surroundings: Surroundings) -> None:
        self._units, self._surroundings, self._dialect = units, surroundings, surroundings.profile.dialect
        self._regions: dict[Unit, list[Region]] = {}
        self._omitted: defaultdict[Unit, dict[Region, Problem]] = defaultdict(dict)
        self._blanked: dict[Unit, Code] = {}

    def _regions_of(self, unit: Unit) -> list[Region]:
        """Smallest first."""
        if unit not in self._regions:
            self._regions[unit] = sorted(regions_of(unit.code, self._dialect), key=lambda it: it.end - it.start)
        return self._regions[unit]

    def add(self, errors: list[Problem]) -> None:
        """For each error, leave out the smallest region round it that the last analysis still saw."""
        earlier = {(unit, region) for unit, regions in self._omitted.items() for region in regions}
        has_grown = False
        for error, unit in itertools.product(errors, self._units):
            if (at := _offset(self._blanked.get(unit, unit.code), error.place)) is None:
                continue
            # A closing brace belongs to the body, since an unfinished statement is reported there.
            around = (it for it in self._regions_of(unit) if it.start <= at < it.end + (it.kind == "body"))
            if region := next((it for it in around if it.kind != "globalvar" and (unit, it) not in earlier), None):
                self._omit(unit, region, replace(error, place=unit.code.place(at)))
                has_grown = True
        if not has_grown:
            raise CompileError(errors)

    def _omit(self, unit: Unit, region: Region, error: Problem) -> None:
        self._omitted[unit].setdefault(region, error)
        if region.kind in _DECLARATIONS:
            # If the name has two definitions, neither can be trusted.
            for other in (each for each in self._units if region.name in each.code.text):
                for twin in self._regions_of(other):
                    if (twin.kind, twin.name) == (region.kind, region.name):
                        self._omitted[other].setdefault(twin, replace(error, place=other.code.place(twin.start)))

    def _kept_in(self, unit: Unit, region: Region) -> list[Region]:
        """What a region declares for the whole game, and so must outlive it."""
        return [
            inner
            for inner in self._regions_of(unit)
            if region.holds(inner)
            and (inner.kind in (*_DECLARATIONS, "globalvar") or (inner.is_top_level and region.kind == "unit"))
        ]

    def _outermost(self, unit: Unit) -> list[Region]:
        """The omitted regions that no other has taken with it, largest first."""

        def swallows(outer: Region, inner: Region) -> bool:
            return outer.holds(inner) and not any(it == inner or it.holds(inner) for it in self._kept_in(unit, outer))

        regions = sorted(self._omitted[unit], key=lambda it: it.start - it.end)
        return [inner for inner in regions if not any(swallows(outer, inner) for outer in regions)]

    def _blank(self, unit: Unit) -> Code:
        original = unit.code.text
        text = list(original)
        for region in self._outermost(unit):
            start = region.start
            if head := region.kind == "function" and _FUNCTION_HEAD.match(original, start):
                start = head.end()
            kept = {at for inner in self._kept_in(unit, region) for at in range(inner.start, inner.end)}
            filler = iter("(){}" if head else "")
            for at in range(start, min(region.end, len(text))):
                if at not in kept and text[at] != "\n":
                    text[at] = next(filler, " ")
        return replace(unit.code, text="".join(text))

    def analyse(self) -> Symbols:
        """Analyse the game without the regions."""
        self._blanked = {unit: self._blank(unit) for unit in self._omitted}
        originals = {unit: unit.code for unit in self._blanked}
        surroundings = replace(
            self._surroundings,
            variables=self._surroundings.variables.union(*map(self._lost_variables, self._blanked)),
            unported={
                region.name: f"the {region.kind} {region.name} is not ported"
                for regions in self._omitted.values()
                for region in regions
                if region.kind in _DECLARATIONS
            },
        )
        try:
            for unit, code in self._blanked.items():
                unit.code = code
            return analyse(self._units, surroundings)
        finally:
            for unit, code in originals.items():
                unit.code = code

    def _lost_variables(self, unit: Unit) -> Iterator[str]:
        """The variables and methods that blanked code sets, so that their uses elsewhere are still translated."""
        tokens, blanked = lex(unit.code, self._dialect).tokens, self._blanked[unit].text
        for before, token, after in zip([tokens[-1], *tokens], tokens, tokens[1:], strict=False):
            if token.kind == "name" and not blanked.startswith(token.value, token.at):
                is_field = after.kind == ":" and before.kind in ("{", ",")
                is_set = after.kind == "=" and before.kind not in ("var", "if", "(", ",", "&&", "||")
                if is_set or is_field or before[:2] == ("name", "function"):
                    yield token.value

    def write_stubs(self, symbols: Symbols) -> Iterator[Unported]:
        """Give each blanked function its new body."""
        functions = {(it.unit, it.node.at): it.node for it in symbols.signatures.values() if not it.is_root}
        for unit, regions in self._omitted.items():
            outermost = self._outermost(unit)
            for region, error in regions.items():
                whole = region.owner or region
                problem = replace(error, message=f"{_title(unit, region)} is not ported: {error.message}")
                if region.kind in _DECLARATIONS:
                    yield Unported(unit, problem, unit.code.text[region.start : region.end])
                    continue
                yield Unported(unit, problem)
                # A function inside a blanked region is quoted with that region.
                node = unit.root if region.kind == "unit" else functions.get((unit, whole.start))
                if node and region in outermost:
                    node.is_constructor |= whole.is_constructor
                    where = f"{Path(error.place.file).name}, line {error.place.line}"
                    stop = _stop(whole.start, f"{_title(unit, region)} is not ported ({where})")
                    node.body[:0] = [*self._quotation(unit, whole, error), stop]
            # Translation reads macros from the text. A routine keeps its own, by which its room refers to it.
            unit.code = unit.code if unit.role == "routine" else self._blanked[unit]

    def _quotation(self, unit: Unit, region: Region, error: Problem) -> list[tree.Node]:
        text, pieces, position = unit.code.text, [], region.start
        for inner in sorted(self._kept_in(unit, region), key=lambda it: it.start):
            if inner.kind == "function" and inner.start >= position:
                pieces.append(f"{text[position : inner.start]}/* function {inner.name} */")
                position = inner.end
        indent = re.match(r"[ \t]*", text[text.rfind("\n", 0, region.start) + 1 : region.start])
        quoted = "".join([indent[0] if indent else "", *pieces, text[position : region.end]])
        reason = f"// This GML does not compile. Line {error.place.line}: {error.message}"
        return [tree.Comment(region.start, reason, own_line=True), *_quote(region.start, quoted)]


def _title(unit: Unit, region: Region) -> str:
    if region.kind == "unit":
        is_named = unit.role in ("script", "function") or (unit.role == "event" and not unit.event)
        return f"the script {unit.name}" if is_named else unit.name
    kind = "function" if region.kind == "body" else region.kind
    return f"the {kind} {region.name}" if region.name else "a function"
