"""Turning a function's statements into rules for the solver."""

from __future__ import annotations

import functools
from collections.abc import Container

from gmlike.gml import kinds, resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.porting.inference.access import Access
from gmlike.porting.inference.calls import Argument
from gmlike.porting.inference.evaluation import Evaluator
from gmlike.porting.inference.facts import Context
from gmlike.porting.inference.lattice import UNKNOWN, UNTRACKED, Cell, Code, Type
from gmlike.porting.inference.library import Call

_COMPOUND = (tree.Block, tree.If, tree.Loop, tree.DoUntil, tree.Repeat, tree.Switch, tree.Case)


def may_finish(body: list[Node]) -> bool:
    """Whether running these statements may reach their end."""
    return all(map(_may_finish, body))


def _may_finish(node: Node) -> bool:
    match node:
        case tree.Return() | tree.Throw():
            return False
        case tree.Block():
            return may_finish(node.body)
        case tree.If():
            return may_finish(node.body) or may_finish(node.otherwise)
        case tree.Switch() if any(case.label is None for case in node.cases):
            return may_finish(node.cases[-1].body) or any(isinstance(inner, tree.Jump) for inner in node.walk())
    return True


class Flows:
    """Makes the rules for each function once it is reached."""

    def __init__(self, access: Access, enums: Container[str]) -> None:
        self.access, self.heap, self.facts, self.solver = access, access.heap, access.facts, access.solver
        self._evaluator = Evaluator(access, enums)
        self.calls = self._evaluator.calls

    def add_function(self, signature: Signature) -> None:
        """Make the rules for a function."""
        frame, function = self.heap.frames[signature], signature.node
        context = Context(signature, frame.self, frame.other)
        for parameter, passed in zip(function.parameters, frame.passed, strict=True):
            self.solver.schedule(functools.partial(self._receive, parameter, passed, context))
        for static in signature.statics:
            self.solver.schedule(functools.partial(self._initialise, static, context))
        if function.parent:
            self.solver.schedule(functools.partial(self._call_parent, function.parent, context))
        if may_finish(function.body):
            self.solver.add(frame.result, self._evaluator.no_result(signature))
        self._add_all(function.body, context)

    def add_built_in(self, entry: Builtin) -> None:
        """Make the rule for a built-in that unknown code may call, in any scope and with any arguments."""
        self.solver.add(scope := Cell(), Type(UNKNOWN))
        context = Context(next(iter(self.heap.frames)), scope, scope)
        call = Call(entry, [Argument(Type(UNKNOWN)) for _ in entry.parameters], Node(0), context)
        self.solver.schedule(lambda: self.heap.escape(self._evaluator.library.call(call)))

    def _add_all(self, nodes: list[Node], context: Context) -> None:
        for node in nodes:
            self.facts.contexts[node] = context
            if isinstance(node, _COMPOUND):
                self._add_all(node.children(), context)
            elif isinstance(node, tree.With):
                visited = self.facts.visited[node] = Cell()
                self.solver.schedule(functools.partial(self._visit, node, context))
                self._add_all(node.body, Context(context.signature, visited, context.self))
            elif isinstance(node, tree.Try):
                if node.caught:
                    self.solver.schedule(
                        functools.partial(self._evaluator.store, node.caught, Type(UNKNOWN), None, context)
                    )
                self._add_all([*node.body, *(node.handler or ()), *node.final_body], context)
            elif not isinstance(node, (tree.Comment, tree.Jump)):
                self.solver.schedule(functools.partial(self._evaluator.evaluate, node, context))

    def _receive(self, parameter: tree.Declarator, passed: Cell, context: Context) -> None:
        frame, value = self.heap.frames[context.signature], self.access.get(passed, parameter)
        cell = frame.arguments if context.signature.has_argument_list else frame.locals[parameter.name]
        if parameter.value:
            value = Type(value.kind & ~kinds.UNDEFINED, value.atoms)
            self.access.put(cell, self._evaluator.moved(parameter.value, context), parameter.value)
        self.facts.types[parameter] = value
        self.access.put(cell, value, parameter)

    def _initialise(self, static: tree.Declarator, context: Context) -> None:
        assert static.value is not None
        owner = self.heap.frames[context.signature].owner
        self.access.put(
            self.heap.variable(owner, static.name), self._evaluator.moved(static.value, context), static.value
        )
        if isinstance(static.value, resolved.MethodValue) and owner.sort == "constructor":
            self.solver.add(self.heap.frames[static.value.function].self, owner.type)
        else:
            self.solver.make_lasting(self.heap.variable(owner, static.name))

    def _call_parent(self, call: tree.Call, context: Context) -> None:
        parent, scope = self._evaluator.evaluate(call.callee, context), self.solver.read(context.self)
        own, arguments = self.heap.frames[context.signature].owner, self._evaluator.arguments(call.arguments, context)
        for code in parent.each(Code):
            self.calls.enter(code.signature, scope, self.solver.read(context.other), arguments, call)
            if (base := self.heap.frames[code.signature].owner) is not own.parent:
                self.heap.alias(own, base)
        if parent.kind & UNTRACKED:
            self.calls.call(Type(parent.kind & UNTRACKED), scope, arguments, call, context)
            self.heap.expose(own)

    def _visit(self, node: tree.With, context: Context) -> None:
        target = self._evaluator.evaluate(node.target, context)
        self.solver.add(self.facts.visited[node], self.access.scopes(target, node.target, context))
