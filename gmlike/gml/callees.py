"""What a call of a bare name means: the game's function, a built-in, a native function, or nothing."""

from __future__ import annotations

import inspect

from gmlike.engine.host.console import stand_in_message
from gmlike.engine.tables.program import Routine
from gmlike.errors import Problem
from gmlike.gml import resolved
from gmlike.gml.naming import NameResolver
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.arguments import arity_problem
from gmlike.library.missing import KNOWN_FUNCTIONS, LONG_STANDING_FUNCTIONS, missing_function
from gmlike.library.registry import Builtin
from gmlike.library.services.native_calls import Answer, service_answer

# These tell an instance's `self`, which is a struct, from its `id`.
_SEE_SELF_AS_STRUCT = ("typeof", "is_handle", "string", "show_debug_message")


def _passes_buffer(arguments: list[Node]) -> bool:
    calls = (node for argument in arguments for node in argument.walk() if isinstance(node, resolved.DirectCall))
    return any(call.function.name == "buffer_get_address" for call in calls)


def _takes(routine: Routine, count: int) -> bool:
    try:
        inspect.signature(routine).bind(*[None] * (1 + count))
    except TypeError:
        return False
    return True


class CallResolver(NameResolver):
    """Resolves the calls in one function."""

    # How many `try` blocks with a `catch` enclose the current node.
    catchers = 0

    def call(self, at: int, name: str, arguments: list[Node], *, is_used: bool = True) -> Node:
        """A call of a bare name. A script's function comes before a built-in."""
        symbols = self.symbols
        if failure := self.unported(at, name):
            return failure
        variable = None if self.is_old else self.local(at, name)
        if isinstance(variable, resolved.Static):
            is_function = name in self.library.functions
        else:
            # A call above the `var` means a function of that name, if there is one.
            is_function = name not in self.declared_so_far and (
                name in symbols.functions or name in self.library.functions
            )
        if variable and not is_function:
            return tree.Call(at, variable, arguments)
        if function := symbols.functions.get(name):
            if isinstance(function, Signature) and function.node.is_constructor:
                if not symbols.profile.rules.constructors_need_new:
                    return tree.Call(at, resolved.FunctionValue(at, function), arguments)
                return self.failure(at, f"{name} is a constructor: call it with 'new'", can_be_caught=True)
            if isinstance(function, Signature):
                self.signature.callees[function] = None
            elif not _takes(function.routine, len(arguments)):
                return self.failure(at, f"the Python function for {name} cannot take `self` and {len(arguments)} more")
            return resolved.DirectCall(at, function, arguments)
        if name == "event_inherited" and self.signature.event and len(self.instance_scopes) == 1:
            return resolved.Inherit(at)
        answer = symbols.surroundings.native.get(name)
        # Some extensions added a function that GameMaker later got.
        if answer and (answer.result is not None or name not in self.library.functions):
            if answer.if_unused and not is_used and not _passes_buffer(arguments):
                self.notice(at, stand_in_message(name, answer.if_unused))
                return self._call_of(at, "call_native_or_skip", tree.Literal(at, name), *arguments)
            return self._native_call(at, name, answer, arguments)
        if (entry := self.library.functions.get(name)) and not self._is_hidden_by_method(entry, len(arguments)):
            return self._built_in_call(at, entry, arguments)
        is_variable = name in symbols.assigned or name in symbols.methods or name in symbols.global_variables
        if not self.is_old and (is_variable or (name in symbols.strings and name not in KNOWN_FUNCTIONS)):
            return tree.Call(at, self.variable(at, name), arguments)
        # A game that asks for Steam in a `try` wants to learn whether the project has the extension.
        is_probe = self.catchers and name.startswith("steam_") and not symbols.profile.rules.steam_is_built_in
        if not is_probe and (answer := service_answer(name)):
            return self._native_call(at, name, answer, arguments)
        if not is_probe and (message := missing_function(name)):
            return self.failure(at, message)
        return self.unknown_function(tree.Call(at, tree.Name(at, name), arguments), name)

    def _is_hidden_by_method(self, entry: Builtin, count: int) -> bool:
        """A game's method hides a built-in only if the game's GameMaker may have lacked that one."""
        name, symbols = entry.name, self.symbols
        if name in LONG_STANDING_FUNCTIONS:
            return name in symbols.methods and arity_problem(entry, count) is not None
        # GameMaker lets a static or a struct's field have a built-in's name, and a bare call then means the built-in.
        variables = symbols.assigned_bare if name in KNOWN_FUNCTIONS else symbols.assigned
        return name in symbols.methods or (name in variables and not self.is_old)

    def unknown_function(self, use: tree.Call | tree.Name, name: str) -> Node:
        """A call of a name that nothing defines. Since 2.3 that is only an unset variable, which `catch` can take."""
        at, symbols = use.at, self.symbols
        symbols.unknown_functions.setdefault(name, self.unit.code.place(at))
        message = f"unknown function '{name}'.{self.hint(name, is_call=True)}"
        if self.is_old:
            return self.failure(at, message, is_typo=True)
        failure: Node = resolved.Failure(at, message, can_be_caught=True)
        if self.catchers:
            self.notice(at, f"the project has no function '{name}', so 'catch' takes this call's error")
        elif not self.looks_computed(name):
            self.failure(at, message, is_typo=True)
        if not symbols.name_parts:
            return failure
        # The game may set the variable under a name that it computes.
        variable = tree.Member(at, self.keyword(at, "self"), name)
        exists = self._call_of(at, "struct_exists", self.keyword(at, "self"), tree.Literal(at, name))
        found = tree.Call(at, variable, use.arguments) if isinstance(use, tree.Call) else variable
        return tree.Conditional(at, exists, found, failure)

    def _call_of(self, at: int, name: str, *arguments: Node) -> Node:
        return resolved.DirectCall(at, self.library.functions[name], list(arguments))

    def _native_call(self, at: int, name: str, answer: Answer, arguments: list[Node]) -> Node:
        if answer.result is None:
            self.symbols.findings.append(Problem(self.unit.code.place(at), answer.message))
        elif answer.message:
            self.notice(at, stand_in_message(name, answer.message))
        return self._call_of(at, "call_native", tree.Literal(at, name), *arguments)

    def _built_in_call(self, at: int, entry: Builtin, arguments: list[Node]) -> Node:
        if problem := arity_problem(entry, len(arguments)):
            return self.failure(at, problem, is_typo=True)
        if entry.effect == "decorates":
            self.notice(at, f"{entry.name} only decorates, and is skipped")
        elif entry.always_stands_in:
            self.notice(at, stand_in_message(entry.name, entry.summary))
        elif when := entry.traits.get("stands_in_when"):
            self.notice(at, f"{entry.name} is a stand-in when {when}")
        if entry.name in _SEE_SELF_AS_STRUCT:
            arguments = list(map(self.as_struct, arguments))
        return resolved.DirectCall(at, entry, arguments)

    def as_struct(self, node: Node) -> Node:
        """A bare `self` or `other` as the struct that it is in GameMaker. In gmlike it is the same value as `id`."""
        is_scope = isinstance(node, resolved.Keyword) and node.word != "global"
        return self._call_of(node.at, "as_struct", node) if is_scope else node
