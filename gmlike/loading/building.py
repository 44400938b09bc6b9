"""Builds a game's Program: a class for each object, with its compiled GML as methods."""

from __future__ import annotations

import dis
import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from types import FunctionType

from gmlike.assets import Code, Event, EventType, Game, ObjectAsset, PythonName, Script
from gmlike.engine.events.gestures import why_never_run
from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Program, Routine, Scope
from gmlike.errors import CompileError, Place, Problem, did_you_mean, said_once
from gmlike.gml.compiler import Compiler, analyse, compile_settings, find_compile_errors, in_order
from gmlike.gml.counters import Counters
from gmlike.gml.linking import Body, Linker
from gmlike.gml.outline import Outline, outline_of
from gmlike.gml.runtime.functions import EventFunction
from gmlike.gml.symbols import Surroundings, Symbols
from gmlike.gml.units import Unit, pragma_units, script_units
from gmlike.library.registry import registry
from gmlike.library.services.native_calls import declared_answers
from gmlike.loading.classes import build_classes, settings_for
from gmlike.loading.importing import Imports, import_names
from gmlike.progress import tracked
from gmlike.values import Value, gml_name, python_name


def _routines(game: Game) -> Iterator[tuple[Code | PythonName | None, str]]:
    for room in game.rooms:
        yield room.creation_code, f"the creation code of {room.name}"
        for placement in room.instances:
            yield placement.overrides, f"the variables of {placement.object} in {room.name}"
            yield placement.creation_code, f"the creation code of {placement.object} in {room.name}"
    for timeline in game.timelines:
        for moment, code in timeline.moments.items():
            yield code, f"moment {moment} of {timeline.name}"


def _variables_assigned_by(python: Iterable[Value]) -> frozenset[str]:
    """The variables that a game's Python classes and functions visibly assign, which its GML may therefore read."""
    attributes: set[str] = set()
    for found in python:
        bases = [base for base in getattr(found, "__mro__", ()) if base not in Instance.__mro__]
        members = {name: member for base in bases for name, member in vars(base).items()} or {"": found}
        for name, member in members.items():
            if not isinstance(member, FunctionType):
                attributes.add(name)
            else:
                instructions = dis.get_instructions(inspect.unwrap(member))
                attributes.update(
                    instruction.argval for instruction in instructions if instruction.opname == "STORE_ATTR"
                )
    return frozenset(name for attribute in attributes if (name := gml_name(attribute)))


def _chain_blocks(blocks: list[Routine]) -> Routine:
    if len(blocks) == 1:
        return blocks[0]

    def handler(*arguments: Instance) -> None:
        for block in blocks:
            block(*arguments)

    return handler


@dataclass(frozen=True)
class Analysis:
    """A game's classes and its units of GML."""

    game: Game
    classes: dict[str, type[Instance]]
    aliases: dict[str, type[Instance]]
    imported: Imports
    units: list[Unit]
    surroundings: Surroundings

    @cached_property
    def symbols(self) -> Symbols:
        """The GML parsed and resolved, with its problems."""
        return analyse(self.units, self.surroundings)

    def problems(self) -> list[Problem]:
        """Every error, whether raised at the start or later, and every notice."""
        find_compile_errors(self.symbols)
        in_gml = in_order(self.symbols.errors + said_once(in_order(self.symbols.findings)))
        return [*self.game.source_notices, *self.notices(), *self._sequence_errors(), *in_gml]

    def notices(self) -> list[Problem]:
        """The problems outside the GML, which are also printed whenever the game starts."""
        return said_once([*self.game.problems, *self._unsupported_events(), *self._unused_results()])

    def _sequence_errors(self) -> Iterator[Problem]:
        functions = self.symbols.functions
        for sequence in self.game.sequences:
            for name in dict.fromkeys(sequence.functions()):
                if name not in functions:
                    message = f"it calls '{name}', and the game has no such function.{did_you_mean(name, functions)}"
                    yield Problem(Place(f"sequences.{sequence.name}"), message)

    def _unused_results(self) -> list[Problem]:
        """A supplied result that nothing asks for is most likely misspelt."""
        game, symbols = self.game, self.symbols
        known = {*symbols.mentioned, *symbols.strings, *game.extensions}
        known.update(declared_answers(replace(game, native_results={})))
        messages = []
        for name in game.native_results:
            if name in symbols.functions or name in registry().variables:
                messages.append(f"{name} is the game's own function or a variable, so this result is not used")
            elif name not in known and not self.imported:
                messages.append(f"nothing calls {name}.{did_you_mean(name, known)}")
        return [Problem(Place("native_results"), message, "notice") for message in messages]

    def _unsupported_events(self) -> Iterator[Problem]:
        """Notices for the trigger and gesture events that can never run."""
        for unit in self.units:
            if unit.event and unit.event.type == EventType.TRIGGER:
                yield Problem(unit.code.place(0), "Trigger events never run", "notice")
            elif unit.event and (reason := why_never_run(unit.event, self.game.profile)):
                yield Problem(unit.code.place(0), reason, "notice")

    def compiler(self, counters: Counters | None = None) -> Compiler:
        """The compiler for the game's functions, or CompileError with every error that analysis has found."""
        find_compile_errors(symbols := self.symbols, only_if_likely=True)
        if symbols.errors:
            raise CompileError(in_order(symbols.errors + symbols.probable_typos))
        return Compiler.of(symbols, counters)

    def program(self, counters: Counters | None = None, *, at_once: bool = True) -> Program:
        """Compile the game, or raise CompileError. Without `at_once`, each function waits until its first call."""
        compiler = self.compiler(counters)
        outline = outline_of(self.symbols, compiler.names)
        functions = dict(zip(compiler.names.values(), zip(compiler.names, outline.headers, strict=True), strict=True))

        def body_of(name: str) -> Body | None:
            signature, header = functions[name]
            return compiler.body_of(signature, is_recursive=header.is_recursive)

        linker = Linker(outline.headers, self.units, body_of)
        if at_once:
            with compile_settings():
                if errors := [*filter(None, map(linker.link, tracked(outline.headers, "Compiling GML")))]:
                    raise CompileError(errors)
        return self.assemble(outline, linker)

    def assemble(self, outline: Outline, linker: Linker) -> Program:
        """Give the classes their events, and gather the rest of the game's code."""
        roots = [linker.routines[name] for name in outline.roots]
        self._attach_events(roots)
        for header in outline.event_functions:
            method = EventFunction(linker.routines[header.name])
            setattr(self.units[header.unit].owner, python_name(header.gml_name), method)
        functions = {
            name: linker.routines[function] if function else self.surroundings.functions[name]
            for name, function in outline.script_functions.items()
        }

        def publish_functions(scope: Scope) -> None:
            for name, routine in functions.items():
                setattr(scope, python_name(name), scope.world.functions.of(routine))

        startup = [roots[position] for position in outline.scripts]
        startup += [self.imported[name] for name in self.game.python_startup]
        routines: dict[Code | PythonName, Routine] = dict(self.imported.items())
        routines |= {unit.code: root for unit, root in zip(self.units, roots, strict=True) if unit.role == "routine"}
        modules = [getattr(inspect.unwrap(found), "__globals__", {}) for found in self.imported.values()]
        return Program(
            objects=tuple(self.classes.values()),
            by_name=self.aliases | self.classes,
            functions=functions,
            startup=(publish_functions, *startup) if self.game.profile.dialect == "2.3" else tuple(startup),
            routines=routines,
            compiled_globals=linker.namespace,
            loops=linker.loops,
            is_all_gml=not self.imported,
            python_globals=tuple({id(each): each for each in modules}.values()),
            module_states=self.imported.module_states,
            settings={
                asset.name: settings_for(asset, self.imported[asset.python])
                for asset in self.game.objects
                if asset.python
            },
        )

    def _attach_events(self, roots: list[Routine]) -> None:
        blocks: defaultdict[tuple[str, Event], list[Routine]] = defaultdict(list)
        for unit, root in zip(self.units, roots, strict=True):
            if unit.owner and unit.event:
                blocks[unit.owner.__asset_name__, unit.event].append(root)
        for asset in self.game.objects:
            for event in asset.events:
                setattr(self.classes[asset.name], event.method, _chain_blocks(blocks[asset.name, event]))


def analyse_game(game: Game) -> Analysis:
    """Make a game's classes, and parse and resolve its GML."""
    analysis = gather(game)
    _ = analysis.symbols
    return analysis


def gather(game: Game) -> Analysis:
    """Make a game's classes, and find its GML. That is parsed when `symbols` is first read."""
    routines = dict(_routines(game))
    named = (
        *(asset.python for asset in game.objects),
        *game.python_functions.values(),
        *game.python_startup,
        *routines,
    )
    imported = import_names((name for name in named if isinstance(name, PythonName)), game.assets())
    classes, aliases = build_classes(game, imported)
    units = [unit for script in game.scripts for unit in script_units(script, game.profile.dialect)]
    for asset in game.objects:
        for event, blocks in asset.events.items():
            name = f"the {event.name} event of {asset.name}"
            units += [Unit(code, "event", name, classes[asset.name], event) for code in blocks]
    units += [Unit(code, "routine", name) for code, name in routines.items() if isinstance(code, Code)]
    units += pragma_units(units, game.profile.dialect)
    placements = [placement for room in game.rooms for placement in room.instances]
    surroundings = Surroundings(
        profile=game.profile,
        assets={a.name: a for a in game.assets() if not isinstance(a, (ObjectAsset, Script))} | classes,
        placed=frozenset(placement.name for placement in placements),
        functions={name: imported[reference] for name, reference in game.python_functions.items()},
        native=declared_answers(game),
        has_python=bool(imported),
        is_sandboxed=not game.disable_sandbox,
        variables=frozenset(name for placement in placements for name in placement.variables)
        | _variables_assigned_by(imported.values() if units else ()),
    )
    return Analysis(game, classes, aliases, imported, units, surroundings)
