"""Translating a game's functions to readable Python.

A port uses the same lowering as the compiler. Some rewrites of the resolved tree come before types are inferred, and
those that need the types come after. The rest change the lowered Python.
"""

from __future__ import annotations

import ast
from collections.abc import Callable

from gmlike.assets import Game
from gmlike.engine.host.call_stack import recursive
from gmlike.gml import kinds, resolved
from gmlike.gml.effects import Effect
from gmlike.gml.lowering import Module, lower_function, python
from gmlike.gml.lowering.writer import Writer, lower_block
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import functions
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.units import Unit
from gmlike.library.registry import Builtin
from gmlike.porting.code.annotations import Annotations
from gmlike.porting.code.argument_lists import restore_parameters, subscript_arguments
from gmlike.porting.code.array_runs import ArrayRuns
from gmlike.porting.code.classes import Classes, name_anonymous_functions
from gmlike.porting.code.constants import Constants
from gmlike.porting.code.docstrings import take_documentation
from gmlike.porting.code.idioms import Idioms
from gmlike.porting.code.local_variables import LocalVariables
from gmlike.porting.code.lookups import Lookups
from gmlike.porting.code.loops import Loops
from gmlike.porting.code.operators import NativeOperators, RewriteOptions
from gmlike.porting.code.parameters import name_parameters
from gmlike.porting.code.plain_forms import Item, PlainForms
from gmlike.porting.code.rewrites import call_scripts_directly, keep_hexadecimal, use_own_methods
from gmlike.porting.code.selfless import drop_unused_self
from gmlike.porting.code.signatures import Signatures, is_unfinished
from gmlike.porting.code.simplifying import Simplifier
from gmlike.porting.code.structures import use_python_structures
from gmlike.porting.code.tidying import tidy, without_boilerplate
from gmlike.porting.code.withs import Names, Withs
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import STALE, UNSEEN
from gmlike.porting.inference.magnitudes import keep_large_numbers_float

# These built-ins depend on which object's code is running, which `super()` does not record.
_SEES_RUNNING_OBJECT = ("event_object", "event_perform_object")
_LEAVES_ROOM = ("room_goto", "room_restart", "game_", "action_", "event_", "instance_", "script_execute")
# With these a game can find a script that it never names, or tell that one is missing.
_FINDS_SCRIPTS = ("script_exists", "script_get_name", "handle_parse", "variable_global_exists")


class Translation:
    """A game's functions as Python. With no `game` they are lone scripts, and with `has_python` it has some already."""

    def __init__(
        self,
        units: list[Unit],
        symbols: Symbols,
        game: Game | None,
        *,
        plain: bool,
        has_python: bool = False,
        is_ported: Callable[[Signature], bool] = lambda _: True,
        has_class: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self.symbols, self._plain = symbols, plain
        signatures = list(symbols.signatures.values())
        self.documentation = take_documentation(symbols)
        for signature in signatures:
            call_scripts_directly(signature)
            name_parameters(signature, self.documentation[signature])
            restore_parameters(signature)
        # The locals have their names by now, which the module's globals must avoid.
        self.module = module = Module.of(symbols)
        module.effects.reading_nodes += (Item,)
        self.constants = Constants(units, symbols, module)
        for signature in signatures:
            self.constants.restore_names(signature)
            keep_hexadecimal(signature)
            use_own_methods(signature, is_ported)
        runs = ArrayRuns(
            symbols, module.effects, None if has_python or not game else set(symbols.surroundings.variables)
        )
        for signature in signatures:
            runs.rewrite(signature)
            name_anonymous_functions(signature)
        enums = set(filter(self.constants.is_int_enum, symbols.enums))
        self.types = GameTypes(symbols, game, enums, has_python=has_python)
        # The types show where an int would not do, and putting that right changes the types.
        has_floats = keep_large_numbers_float(self.types.facts, self.types.heap.solver.filled)
        if has_int64 := self.constants.restore_int64(self.types):
            enums = set()
        if has_floats or has_int64:
            self.types = GameTypes(symbols, game, enums, has_python=has_python)
        module.inference = self.types
        self.classes = Classes(self.types, is_ported)
        self.annotations = Annotations(self.types, self.classes, module, has_class)
        # A class's constants, which its `__init__` does not set.
        self.statics = {signature: list(signature.statics) for signature in self.classes.constructors}
        self._signatures = Signatures(self.types, self.classes, self.annotations, module)
        self._handlers = [(unit.event, unit.owner) for unit in units if unit.event]
        nodes = (node for signature in signatures for node in signature.node.walk())
        inherits_in_script = any(
            isinstance(n, resolved.DirectCall) and n.function.name == "event_inherited" for n in nodes
        )
        self._may_use_super = not inherits_in_script and not symbols.mentioned.intersection(_SEES_RUNNING_OBJECT)

        ported = list(filter(is_ported, signatures))
        uses_super = set(filter(self._uses_super, ported))
        for signature in ported:
            self._rewrite(signature)
        self.definitions = {signature: self._lower(signature, signature in uses_super) for signature in ported}
        # The functions that take no `self`, which GML therefore cannot call.
        self.selfless = drop_unused_self(self.definitions, self._free_functions(), module, is_loose=game is None)
        for signature, definition in self.definitions.items():
            self._finish(definition, signature)

    def _is_lenient(self, signature: Signature) -> bool:
        return signature not in self.types.calls.guarded

    def _rewrite(self, signature: Signature) -> None:
        types, names, lenient = self.types, Names(), self._is_lenient(signature)
        if lenient:
            use_python_structures(signature, types, self.module.effects)
        Loops(signature, self.module, types).rewrite()
        subscript_arguments(signature, types)
        Withs(signature, types, names).rewrite()
        PlainForms(signature, types, self.classes, self.module.effects, lenient).rewrite()
        Lookups(signature, types, names, lenient).rewrite()

    def _lower(self, signature: Signature, uses_super: bool) -> ast.FunctionDef:
        module = self.module
        definition = lower_function(signature, module)
        assert isinstance(definition, ast.FunctionDef)
        if signature in self.classes.methods and signature in self.types.calls.recursive - module.recursive:
            definition.decorator_list += [module.helper(recursive)] if signature.is_function else []
        Simplifier(module).visit(definition)
        self._signatures.drop_unused_zeros(definition, signature)
        options = RewriteOptions(plain=self._plain, catches_errors=not self._is_lenient(signature))
        NativeOperators(module, options, self._runs_in_instance).visit(definition)
        Idioms(module, self.types).visit(definition)
        if uses_super:
            self._call_super(definition, signature)
        self._signatures.write_parameters(definition, signature)
        return definition

    def _finish(self, definition: ast.FunctionDef, signature: Signature) -> None:
        renamed = tidy(definition, self.module, signature.unit.code)
        LocalVariables(signature, self.types, self.annotations, renamed).annotate(definition)
        self._signatures.write_result(definition, signature)
        is_method = signature in self.classes.methods
        if not is_method and signature not in self.selfless:
            self._signatures.write_self(definition, signature)
        if text := self.documentation[signature].docstring(indent=1 + is_method):
            kept = [statement for statement in definition.body if not isinstance(statement, ast.Pass)]
            definition.body = [ast.Expr(python.constant(text)), *kept]

    def _runs_in_instance(self, node: tree.Node | None) -> bool:
        if node is None or node not in self.types.facts.contexts:
            return False
        scope = self.types.self_at(node).kind
        return self.symbols.profile.dialect != "2.3" or kinds.only(scope, kinds.INSTANCE | STALE | UNSEEN)

    def _free_functions(self) -> set[Signature]:
        """The script functions that are only ever called by name."""
        symbols, frames = self.symbols, self.types.heap.frames
        scripts = [each for each in symbols.functions.values() if isinstance(each, Signature)]
        # Leaving one out would change the numbers of the others.
        if any(frames[each].has_escaped for each in scripts) or not symbols.mentioned.isdisjoint(_FINDS_SCRIPTS):
            return set()
        named = (
            self.types.heap.globals.variables.keys()
            | self.types.facts.named.keys()
            | (symbols.strings if "asset_get_index" in symbols.called else set())
        )
        is_listed = self.types.heap.globals.is_reflected and self.types.is_whole_game
        return {
            each
            for each in scripts
            if each in self.definitions and each not in self.classes.methods
            and not (each.node.is_constructor or each.name in named or is_listed or is_unfinished(each))
        }  # fmt: skip

    def comments(self, signature: Signature) -> list[ast.stmt]:
        """The comments that go just above a function."""
        nodes: list[tree.Node] = [*self.documentation[signature].preamble]
        return without_boilerplate(lower_block(nodes, Writer(self.module, signature)))

    def _uses_super(self, signature: Signature) -> bool:
        """Whether `event_inherited()` can be `super()`. They differ if earlier code may have left the room."""
        owner, event = signature.unit.owner, signature.event
        nodes = list(signature.node.walk())
        last = max((number for number, node in enumerate(nodes) if isinstance(node, resolved.Inherit)), default=None)
        if not (self._may_use_super and owner and event) or last is None:
            return False
        handlers = [handler for its_event, handler in self._handlers if its_event == event]
        if handlers.count(owner) > 1 or not any(base in handlers for base in owner.__mro__[1:]):
            return False
        return not any(map(self._may_leave_room, nodes[:last]))

    def _may_leave_room(self, node: tree.Node) -> bool:
        if isinstance(node, resolved.DirectCall) and self.module.effects.of_call(node.function) is Effect.CHANGES:
            return not isinstance(node.function, Builtin) or node.function.name.startswith(_LEAVES_ROOM)
        if isinstance(node, tree.Assign) and isinstance(node.target, resolved.WorldVariable):
            return node.target.variable.name == "room"
        return isinstance(node, (tree.Call, tree.New, tree.Loop, tree.DoUntil, tree.Repeat, resolved.Inherit))

    def _call_super(self, definition: ast.FunctionDef, signature: Signature) -> None:
        event = signature.unit.event
        assert event is not None
        for node in ast.walk(definition):
            if isinstance(node, ast.Call) and self.module.value_of(node.func) is functions.inherit:
                node.func = python.attribute(self.module.call(super), event.method)
                node.args = [python.name(parameter.arg) for parameter in definition.args.args[1:]]
