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
from gmlike.gml.units import Unit
from gmlike.loading.building import Analysis, analyse_game
from gmlike.porting.code.files import Origin, PythonFile, class_attribute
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
        port = _Port(replace(analysis, symbols=symbols), frozenset(only), plain)
        ported = port.game()
        return PortedCode(ported, run_ruff(port.layout.render()), left_to_do(symbols, unported), unported)


class _Port:
    def __init__(self, analysis: Analysis, only: frozenset[str], plain: bool) -> None:
        self.original, self.symbols, self.only = analysis.game, analysis.symbols, only
        self.analysis = analysis
        self.units = [unit for unit in analysis.units if self._is_ported(unit)]
        placements = [placement for room in self.original.rooms for placement in room.instances]
        room_values = [pair for placement in placements for pair in placement.variables.items()]
        self.translation = Translation(
            analysis.units,
            self.symbols,
            plain=plain,
            # Inference cannot see what the game's own Python assigns.
            room_values=None if analysis.imported else room_values,
            is_ported=lambda signature: self._is_ported(signature.unit),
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

    def _add(self, unit: Unit, file: PythonFile) -> None:
        for signature in self.signatures[unit]:
            self.layout.add(signature, file)

    def _name(self, signature: Signature) -> PythonName:
        layout, place = self.layout, signature.unit.code.place(signature.node.at)
        return PythonName(layout.file_of[signature].file, layout.definitions[signature].name, place)

    def game(self) -> Game:
        layout = self.layout
        objects = [a for a in self.original.objects if not a.python and (not self.only or a.name in self.only)]
        files = {asset.name: layout.new_file("objects", asset.name, f"The object {asset.name}.") for asset in objects}
        for asset in objects:
            layout.classes[asset.name] = Origin(files[asset.name].path, self._class(asset.name).id)
        routine_files = self._routine_files()
        for unit in self.units:
            if unit.owner:
                self._add(unit, files[unit.owner.__asset_name__])
            elif unit.role == "routine":
                self._add(unit, routine_files[unit.code])
            else:
                self._add_script(unit)
        layout.break_import_cycles()
        layout.write_constants()
        events = {
            asset.name: [u for u in self.units if u.owner is self.analysis.classes[asset.name]] for asset in objects
        }
        methods = {
            self._root(u) for units in events.values() for u in units if [v.event for v in units].count(u.event) == 1
        }
        layout.place_functions(methods)
        for asset in objects:
            files[asset.name].body.append(self._define_class(asset, files[asset.name], events[asset.name], methods))
        return self._with_python(files)

    def _class(self, name: str) -> ast.Name:
        cls = self.analysis.classes[name]
        return self.module.bind(name, constant_name(name, cls), cls)

    def _routine_files(self) -> dict[Code | PythonName | None, PythonFile]:
        files: dict[Code | PythonName | None, PythonFile] = {}
        for room in self.original.rooms:
            file = self.layout.new_file("rooms", room.name, f"The creation code of the room {room.name}.")
            codes = [code for placement in room.instances for code in (placement.overrides, placement.creation_code)]
            files |= dict.fromkeys([room.creation_code, *codes], file)
        for timeline in self.original.timelines:
            file = self.layout.new_file("timelines", timeline.name, f"The moments of the timeline {timeline.name}.")
            files |= dict.fromkeys(timeline.moments.values(), file)
        return files

    def _add_script(self, unit: Unit) -> None:
        root = self._root(unit)
        name = "script" if unit.name.startswith("gml_script_") else unit.name
        self._add(unit, self.layout.new_file("scripts", name, f"The script {unit.name}."))
        self.layout.drop_if_empty(root)

    def _define_class(
        self, asset: ObjectAsset, file: PythonFile, units: list[Unit], methods: set[Signature]
    ) -> ast.stmt:
        layout = self.layout
        layout.real_classes[file] = {asset.name, asset.parent or ""} & layout.classes.keys()
        body: list[ast.stmt] = [
            class_attribute(name, self.module.call(EventFunction, self.module.function(signature)))
            for name, declarations in self.symbols.methods.items()
            for signature in declarations
            if signature.unit in units and signature.is_top_level and name not in Instance.__built_in__
        ]
        for event in sorted(asset.events, key=_event_order):
            if not (event.method.isascii() and event.method.isidentifier()):
                raise InputError(f"cannot port the event '{event.name}' of {asset.name}: Python cannot spell its name")
            blocks = [self._root(unit) for unit in units if unit.event == event]
            if len(blocks) == 1 and blocks[0] in methods:
                method = layout.definitions[blocks[0]]
                method.name = event.method
            else:
                method = self._calling_blocks(event, blocks)
            body.append(method)
        base = self._class(asset.parent) if asset.parent else self.module.helper(Instance)
        return python.define_class(layout.classes[asset.name].name, [base], body, name=python.constant(asset.name))

    def _calling_blocks(self, event: Event, blocks: list[Signature]) -> ast.FunctionDef:
        """A method for an event that has several blocks of code. Each is a function, since `exit` ends only one."""
        parameters = ["self", "other"] if event.type == EventType.COLLISION else ["self"]
        method = ast.parse(f"def {event.method}({', '.join(parameters)}) -> None: pass").body[0]
        assert isinstance(method, ast.FunctionDef)
        calls = [python.call(self.module.function(block), *map(python.name, parameters)) for block in blocks]
        method.body = python.suite([ast.Expr(call) for call in calls])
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
        functions = {name: self._name(f) for name, f in self.symbols.functions.items() if isinstance(f, Signature)}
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
            python_startup=(*(self._name(s) for s in starts if s in self.layout.definitions), *game.python_startup),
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
