"""Porting a whole game, or some of its objects."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmlike.assets import Code, Event, EventType, Game, ObjectAsset, PythonName, Room, Script
from gmlike.engine.instance import Instance
from gmlike.errors import InputError, Place, Problem, did_you_mean
from gmlike.gml.compiler import compile_settings
from gmlike.gml.lowering import python
from gmlike.gml.lowering.expressions import constant_name
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime.functions import EventFunction
from gmlike.gml.symbols import Symbols
from gmlike.gml.units import Unit, is_unnamed
from gmlike.loading.building import Analysis, analyse_game
from gmlike.porting.code.annotations import parse
from gmlike.porting.code.files import Origin, PythonFile, class_attribute
from gmlike.porting.code.imports import OBJECTS
from gmlike.porting.code.layout import Layout
from gmlike.porting.code.printing import run_ruff
from gmlike.porting.code.translation import Translation
from gmlike.porting.code.unported import Unported, compilable, left_to_do


@dataclass(frozen=True)
class PortedCode:
    """A game that refers to Python in place of its GML, the Python files by path, and the errors found in the GML."""

    game: Game
    files: dict[str, str]
    problems: list[Problem]
    unported: Sequence[Unported] = ()


def port_game(game: Game, *, only: Sequence[str] = (), plain: bool = False) -> PortedCode:
    """Port all of a game's GML, or with `only` that of these objects. GML that does not compile stops when reached."""
    names = [asset.name for asset in game.objects]
    for name in only:
        if name not in names:
            raise InputError(f"the game has no object '{name}'.{did_you_mean(name, names)}")
    analysis = analyse_game(game)
    symbols, unported = compilable(analysis.units, analysis.symbols, only)
    with compile_settings():
        port = _Port(analysis, symbols, frozenset(only), plain)
        ported = port.game()
        return PortedCode(ported, run_ruff(port.layout.render()), left_to_do(symbols, unported), unported)


class _Port:
    def __init__(self, analysis: Analysis, symbols: Symbols, only: frozenset[str], plain: bool) -> None:
        self.original, self.symbols, self.only = analysis.game, symbols, only
        self.analysis = analysis
        self.units = [unit for unit in analysis.units if self._is_ported(unit)]
        self.objects = [a for a in self.original.objects if not a.python and (not only or a.name in only)]
        self.translation = Translation(
            analysis.units,
            self.symbols,
            self.original,
            plain=plain,
            has_python=bool(analysis.imported),
            is_ported=lambda signature: self._is_ported(signature.unit),
            has_class={asset.name for asset in self.objects}.__contains__,
        )
        self.module = self.translation.module
        self.layout = Layout(self.translation)
        self.signatures: defaultdict[Unit, list[Signature]] = defaultdict(list)
        for signature in self.symbols.signatures.values():
            self.signatures[signature.unit].append(signature)

    def _is_ported(self, unit: Unit) -> bool:
        return not self.only or (unit.owner is not None and unit.owner.__asset_name__ in self.only)

    def _root(self, unit: Unit) -> Signature:
        return self.symbols.signatures[unit.root]

    def _add(self, unit: Unit, file: PythonFile, root_name: str = "") -> None:
        for signature in self.signatures[unit]:
            self.layout.add(signature, file, root_name)

    def _name(self, signature: Signature) -> PythonName:
        layout, place = self.layout, signature.unit.code.place(signature.node.at)
        return PythonName(layout.file_of[signature].file, layout.names[signature], place)

    def game(self) -> Game:
        layout = self.layout
        files = {a.name: layout.new_file(OBJECTS, a.name, f"The object {a.name}.") for a in self.objects}
        for name, file in files.items():
            layout.classes[name] = Origin(file.path, self._class(name).id)
        routines = self._routine_files()
        events: defaultdict[str, list[Unit]] = defaultdict(list)
        for unit in self.units:
            if unit.owner and unit.event:
                events[unit.owner.__asset_name__].append(unit)
                self._add(unit, files[unit.owner.__asset_name__], f"{unit.event.method.removeprefix('on_')}_event")
            elif unit.role == "routine":
                self._add(unit, *routines[unit.code])
            else:
                name = "script" if is_unnamed(unit.name) else unit.name
                self._add(unit, layout.new_file("scripts", name, f"The script {unit.name}."))
        layout.write_constants()
        layout.place_functions()
        for asset in self.objects:
            files[asset.name].body.append(self._define_class(asset, events[asset.name]))
        return self._with_python(files)

    def _class(self, name: str) -> ast.Name:
        cls = self.analysis.classes[name]
        return self.module.bind(name, constant_name(name, cls), cls)

    def _routine_files(self) -> dict[Code | PythonName | None, tuple[PythonFile, str]]:
        """The file and the name for each piece of creation code, and for each moment."""
        found: dict[Code | PythonName | None, tuple[PythonFile, str]] = {}
        for room in self.original.rooms:
            file = self.layout.new_file("rooms", room.name, f"The creation code of the room {room.name}.")
            found[room.creation_code] = file, "creation_code"
            for placement in room.instances:
                found[placement.overrides] = file, f"{placement.object}_variables"
                found[placement.creation_code] = file, f"{placement.object}_creation_code"
        for timeline in self.original.timelines:
            file = self.layout.new_file("timelines", timeline.name, f"The moments of the timeline {timeline.name}.")
            found |= {code: (file, f"moment_{step}") for step, code in timeline.moments.items()}
        return found

    def _define_class(self, asset: ObjectAsset, units: list[Unit]) -> ast.stmt:
        bodies, classes = self.layout.bodies, self.translation.classes
        owner = self.translation.types.heap.objects[asset.name]
        declared = [
            signature
            for unit in units
            for signature in self.signatures[unit]
            if signature.is_top_level and signature.node.is_declaration and signature.name not in Instance.__built_in__
            and not classes.is_public(signature) and signature not in classes.constructors
        ]  # fmt: skip
        body = bodies.declarations(owner, {}, without={signature.name for signature in declared})
        for event in sorted(asset.events, key=_event_order):
            if not (event.method.isascii() and event.method.isidentifier()):
                raise InputError(f"cannot port the event '{event.name}' of {asset.name}: Python cannot spell its name")
            blocks = [self._root(unit) for unit in units if unit.event == event]
            body += [] if len(blocks) == 1 else [self._calling_blocks(event, blocks)]
            body += [line for each in bodies.methods(owner) if each.unit.event == event for line in bodies.define(each)]
        # Every instance has a function that an event declares, even before that event runs.
        for signature in {each.name: each for each in declared}.values():
            method = classes.methods.get(signature)
            function = self.module.call(
                EventFunction, python.name(method.name) if method else self.module.function(signature)
            )
            body.append(class_attribute(signature.name, function, parse(self.translation.annotations.value)))
        bases: list[ast.expr] = [self._class(asset.parent)] if asset.parent else []
        # A type checker cannot tell that a parent that is still GML is an Instance.
        if asset.parent not in self.layout.classes:
            bases.append(self.module.helper(Instance))
        return python.define_class(self.layout.classes[asset.name].name, bases, body, name=python.constant(asset.name))

    def _calling_blocks(self, event: Event, blocks: list[Signature]) -> ast.FunctionDef:
        """A method for an event that has several blocks of code. Each is a function, since `exit` ends only one."""
        other = ["other"] if event.type == EventType.COLLISION else []
        header = ", ".join(["self", *(f"{name}: {self.translation.annotations.value}" for name in other)])
        method = ast.parse(f"def {event.method}({header}) -> None: pass").body[0]
        assert isinstance(method, ast.FunctionDef)
        method.body = []
        for block in blocks:
            scope, arguments = python.name("self"), map(python.name, other)
            if part := self.translation.classes.methods.get(block):
                method.body.append(ast.Expr(python.call(python.attribute(scope, part.name), *arguments)))
            else:
                method.body.append(ast.Expr(python.call(self.module.function(block), scope, *arguments)))
        method.body = python.suite(method.body)
        return method

    def _with_python(self, files: dict[str, PythonFile]) -> Game:
        game = self.original
        classes = {name: PythonName(f.file, self.layout.classes[name].name, Place(name)) for name, f in files.items()}
        objects = tuple(replace(a, events={}, python=classes[a.name]) if a.name in files else a for a in game.objects)
        if self.only:
            return replace(game, objects=objects, scripts=(*game.scripts, *self._remaining_declarations()))
        routines = {unit.code: self._name(self._root(unit)) for unit in self.units if unit.role == "routine"}

        def ported(code: Code | PythonName | None) -> PythonName | None:
            return routines[code] if isinstance(code, Code) else code

        def ported_room(room: Room) -> Room:
            placed = [
                replace(p, overrides=ported(p.overrides), creation_code=ported(p.creation_code)) for p in room.instances
            ]
            return replace(room, instances=tuple(placed), creation_code=ported(room.creation_code))

        starts = [self._root(unit) for unit in self.units if unit.role == "script"]
        scripts = {name: each for name, each in self.symbols.functions.items() if isinstance(each, Signature)}
        functions = {name: self._name(each) for name, each in scripts.items() if each not in self.translation.selfless}
        return replace(
            game,
            objects=objects,
            scripts=(),
            rooms=tuple(map(ported_room, game.rooms)),
            timelines=tuple(
                replace(t, moments={step: routines[c] if isinstance(c, Code) else c for step, c in t.moments.items()})
                for t in game.timelines
            ),
            python_functions={**game.python_functions, **functions},
            python_startup=(*(self._name(s) for s in starts if s in self.layout.file_of), *game.python_startup),
        )

    def _remaining_declarations(self) -> list[Script]:
        """Macros, enums and `globalvar` reach the whole game from any event, so the GML that stays needs them."""
        text = self.translation.constants.declarations_in(self.units)
        if self.symbols.global_variables and any("globalvar" in unit.code.text for unit in self.units):
            text += f"globalvar {', '.join(sorted(self.symbols.global_variables))};\n"
        code = Code(text, "declarations.gml")
        return [Script(index=len(self.original.scripts), code=code, macros_only=True)] if text else []


def _event_order(event: Event) -> tuple[bool, bool, int]:
    """Variable definitions first and drawing last, as in GameMaker's editor."""
    return event.type != EventType.PRE_CREATE, event.type == EventType.DRAW, event.type
