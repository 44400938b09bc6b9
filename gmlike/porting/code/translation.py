"""Translating a game's functions to readable Python.

A port uses the same lowering as the compiler. Before it, `constants`, `rewrites` and `loops` change the resolved tree.
After it, `simplifying`, `operators` and `tidying` change the Python tree.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable

from gmlike.gml import resolved
from gmlike.gml.effects import Effect
from gmlike.gml.inference import Inference
from gmlike.gml.lowering import Module, lower_function, python
from gmlike.gml.lowering.writer import Writer, lower_block
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import functions
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.units import Unit
from gmlike.library.registry import Builtin
from gmlike.porting.code.constants import Constants
from gmlike.porting.code.loops import Loops
from gmlike.porting.code.operators import NativeOperators, RewriteOptions
from gmlike.porting.code.rewrites import keep_products_float, use_own_methods
from gmlike.porting.code.simplifying import Simplifier
from gmlike.porting.code.tidying import tidy, without_boilerplate
from gmlike.porting.code.usage import Usage
from gmlike.porting.code.whole_game import WholeGameInference
from gmlike.values import Value, python_name

# These built-ins depend on which object's code is running, which `super()` does not record.
_SEES_RUNNING_OBJECT = ("event_object", "event_perform_object")
_LEAVES_ROOM = ("room_goto", "room_restart", "game_", "action_", "event_", "instance_", "script_execute")


class Translation:
    """Translates a game's functions.

    `room_values` are the variables that its rooms set. None means that some of the game's code is not visible, which
    turns off the whole-game analyses.
    """

    def __init__(
        self,
        units: list[Unit],
        symbols: Symbols,
        *,
        plain: bool,
        room_values: Iterable[tuple[str, Value]] | None,
        is_ported: Callable[[Signature], bool] = lambda _: True,
    ) -> None:
        self.symbols, self._units = symbols, units
        self.module = module = Module(symbols)
        self.constants = Constants(units, symbols, module)
        signatures = list(symbols.signatures.values())
        for signature in signatures:
            self.constants.restore_names(signature)
            keep_products_float(signature)
            use_own_methods(signature, is_ported)
        self.usage = Usage(symbols) if room_values is not None else None
        if self.usage and room_values is not None:
            module.inference = WholeGameInference(symbols, self.usage, room_values)
        else:
            module.inference = Inference(signatures)
        nodes = [node for signature in signatures for node in signature.node.walk()]
        has_structs = (
            any(isinstance(n, (tree.StructLiteral, tree.New)) for n in nodes) or "json_parse" in symbols.mentioned
        )
        self._options = RewriteOptions(
            plain=plain,
            catches_errors=any(isinstance(node, tree.Try) and node.handler is not None for node in nodes),
            has_2d_arrays=symbols.profile.dialect != "2.3"
            and any(isinstance(n, tree.Index) and len(n.keys) == 2 and n.accessor != "#" for n in nodes),
            has_no_structs=not has_structs and not self._runs_at_start(units),
        )
        inherits_in_script = any(
            isinstance(node, resolved.DirectCall) and node.function.name == "event_inherited" for node in nodes
        )
        self._may_use_super = not inherits_in_script and not symbols.mentioned.intersection(_SEES_RUNNING_OBJECT)

    @staticmethod
    def _runs_at_start(units: list[Unit]) -> bool:
        """Whether a script's top level calls something, which then runs with the globals as `self`."""
        nodes = (node for unit in units if unit.role == "script" for node in unit.root.walk())
        return any(
            isinstance(n, tree.Call) or (isinstance(n, resolved.DirectCall) and not _needs_no_self(n.function))
            for n in nodes
        )

    def define(self, signature: Signature) -> ast.FunctionDef:
        """One function."""
        module, unit = self.module, signature.unit
        assert module.inference is not None
        uses_super = self._uses_super(signature)
        Loops(signature, module, module.inference).rewrite()
        definition = lower_function(signature, module)
        assert isinstance(definition, ast.FunctionDef)
        visits_structs = any(
            type(node) is tree.With and not isinstance(node.target, resolved.Constant) for node in signature.node.walk()
        )
        runs_in_instance = signature.is_root and unit.role == "event" and not visits_structs
        Simplifier(module, self.usage.is_own_method if self.usage else lambda _: False).visit(definition)
        if self.usage and not self.usage.has_result_used(signature):
            for node in ast.walk(definition):
                if isinstance(node, ast.Return) and node.value and python.info(node.value).is_implicit_result:
                    node.value = None
        NativeOperators(module, self._options, runs_in_instance=runs_in_instance).visit(definition)
        if uses_super:
            self._call_super(definition, signature)
        self._declare_unassigned(definition, signature)
        tidy(definition, module, unit.code)
        self._trim_parameters(definition, signature)
        if not any(isinstance(node, ast.Return) and node.value for node in ast.walk(definition)):
            definition.returns = python.constant(None)
        return definition

    def comments(self, nodes: list[tree.Comment], signature: Signature) -> list[ast.stmt]:
        """Translate comments that go outside any function."""
        return without_boilerplate(lower_block(list(nodes), Writer(self.module, signature)))

    def _declare_unassigned(self, definition: ast.FunctionDef, signature: Signature) -> None:
        """A `var` that is read but never set must stay a local, or it could resolve to a Python built-in."""
        parameters = {parameter.arg for parameter in definition.args.args}
        unassigned = python.names_in(definition) - python.assigned_names(definition) - parameters
        for name in filter(unassigned.__contains__, map(python_name, signature.locals)):
            definition.body.insert(0, ast.AnnAssign(ast.Name(name, ast.Store()), self.module.helper(object), None, 1))

    def _uses_super(self, signature: Signature) -> bool:
        """Whether `event_inherited()` can be `super()`. They differ if earlier code may have left the room."""
        owner, event = signature.unit.owner, signature.event
        if not (self._may_use_super and owner and event):
            return False
        handlers = [unit.owner for unit in self._units if unit.event == event and unit.owner]
        if handlers.count(owner) > 1 or not any(base in handlers for base in owner.__mro__[1:]):
            return False
        nodes = list(signature.node.walk())
        last = max((number for number, node in enumerate(nodes) if isinstance(node, resolved.Inherit)), default=None)
        return last is not None and not any(map(self._may_leave_room, nodes[:last]))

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

    def _trim_parameters(self, definition: ast.FunctionDef, signature: Signature) -> None:
        """If all calls are known, keep defaults and `*_` only where some call passes too few or too many arguments."""
        if self.usage is None or signature.has_argument_list or signature.event:
            return
        if self.usage.has_unknown_callers(signature):
            return
        counts = [len(arguments) for arguments, _ in self.usage.calls[signature]] or [len(signature.node.parameters)]
        parameters = definition.args
        optional = (number for number, parameter in enumerate(signature.node.parameters) if parameter.value)
        parameters.defaults = parameters.defaults[min([*counts, *optional]) :]
        if max(counts) <= len(signature.node.parameters):
            parameters.vararg = None


def _needs_no_self(function: resolved.Callee) -> bool:
    return isinstance(function, Builtin) and function.context != "self"
