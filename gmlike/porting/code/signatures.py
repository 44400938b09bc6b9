"""A function's `def` line: real defaults, no more parameters than its callers need, and annotations."""

from __future__ import annotations

import ast

from gmlike.engine.instance import Instance
from gmlike.gml import resolved
from gmlike.gml.lowering import Module, python
from gmlike.gml.lowering.writer import Writer, lower
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import control
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.annotations import Annotations, parse
from gmlike.porting.code.argument_lists import written_arguments
from gmlike.porting.code.classes import Classes, is_constant
from gmlike.porting.code.rewrites import built_in_name
from gmlike.porting.code.tidying import with_underscores
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import UNSEEN, Owner

# Without those whose type is that of the instance.
_ON_INSTANCE = frozenset({*dir(Instance), "world"}) - {"object_index", "instance_copy"}


class Signatures:
    """The headers of a game's functions. It must be made before any of them is rewritten."""

    def __init__(self, types: GameTypes, classes: Classes, annotations: Annotations, module: Module) -> None:
        self._types, self._classes, self._annotations, self._module = types, classes, annotations, module
        self._frames = types.heap.frames
        self._results_used = {each for each, frame in self._frames.items() if frame.has_escaped}
        self._required = {signature: self._count_required(signature) for signature in self._frames}
        # The defaults that go in the `def` line. GML also uses a default where a caller passes undefined.
        self._defaults: dict[tree.Declarator, Node] = {}
        for signature, frame in self._frames.items():
            nodes = signature.walk_with_statics()
            statements = {node.value for node in nodes if isinstance(node, tree.Evaluate)}
            for node in nodes:
                if node not in statements and (activity := types.facts.activities.get(node)):
                    self._results_used.update(each for each in activity.callees if isinstance(each, Signature))
            for number, parameter in enumerate(() if signature.has_argument_list else signature.node.parameters):
                may_get_undefined = number in frame.passed_undefined or frame.has_escaped
                if parameter.value and is_constant(parameter.value) and not may_get_undefined:
                    self._defaults[parameter], parameter.value = parameter.value, None

    def _count_required(self, signature: Signature) -> int:
        frame, parameters = self._frames[signature], signature.node.parameters
        tested = _tested_for_undefined(signature) if signature in self._types.uncalled else set()
        optional = (number for number, each in enumerate(parameters) if each.value or each.name in tested)
        return 0 if frame.has_escaped else min([len(parameters), *frame.argument_counts, *optional])

    def _takes_extra(self, signature: Signature) -> bool:
        frame = self._frames[signature]
        return (
            frame.has_escaped
            or is_unfinished(signature)
            or max(frame.argument_counts, default=0) > len(signature.node.parameters)
        )

    def write_parameters(self, definition: ast.FunctionDef, signature: Signature) -> None:
        """Set a function's defaults, and annotate its parameters."""
        annotations, header, frame = self._annotations, definition.args, self._frames[signature]
        if header.vararg:
            header.vararg.annotation = parse(annotations.value)
        if signature.event and len(header.args) > 1:
            header.args[1].annotation = parse(annotations.of_cell(frame.other))
        if signature.has_argument_list:
            self._use_argument_tuple(definition, signature)
        if signature.has_argument_list or signature.event:
            return
        # A method must take whatever the one that it overrides does.
        family = self._classes.overrides.get(signature, [signature])
        required = min(self._required[each] for each in family)
        is_longest = all(len(each.node.parameters) <= len(signature.node.parameters) for each in family)
        if is_longest and not any(each.has_argument_list or self._takes_extra(each) for each in family):
            header.vararg = None
        elif header.vararg and header.vararg.arg in python.assigned_names(definition):
            header.vararg.arg = with_underscores("_extra", python.names_in(definition))
        header.defaults = []
        for number, (parameter, written) in enumerate(zip(signature.node.parameters, header.args[1:], strict=True)):
            alike = {self._of_parameter(each, number) for each in family if number < len(each.node.parameters)}
            annotation = alike.pop() if len(alike) == 1 else annotations.value
            if number >= required:
                default = self._defaults.get(parameter)
                header.defaults.append(
                    lower(default, Writer(self._module, signature)) if default else python.constant(None)
                )
                annotation = annotation if default else annotations.or_undefined(annotation)
            written.annotation = parse(annotation)

    def _use_argument_tuple(self, definition: ast.FunctionDef, signature: Signature) -> None:
        """Lowering copies the arguments to a list of the same name, and counts them as a float."""
        assert definition.args.vararg
        name, is_written = definition.args.vararg.arg, bool(written_arguments(signature))
        for statement in list(definition.body):
            match statement:
                case ast.Assign(targets=[ast.Name(id=target)], value=ast.Call() as copy) if target == name:
                    if is_written or any(parameter.value for parameter in signature.node.parameters):
                        given = with_underscores("given", python.names_in(definition) | self._module.global_names)
                        definition.args.vararg.arg, copy.args = given, [python.name(given)]
                    else:
                        definition.body.remove(statement)
                case ast.Assign(value=ast.Call(args=[ast.Call(args=[ast.Name(id=counted)]) as count])) if (
                    counted == name
                ):
                    statement.value = count if self._module.callee_of(count) is len else statement.value

    def _of_parameter(self, signature: Signature, number: int) -> str:
        return self._annotations.of_cell(self._frames[signature].locals[signature.node.parameters[number].name])

    def drop_unused_zeros(self, definition: ast.FunctionDef, signature: Signature) -> None:
        """A script from before 2.3 returns 0 by default, which matters only if its result is used."""
        returns = [node for node in ast.walk(definition) if isinstance(node, ast.Return) and node.value]
        zeros = [node for node in returns if node.value and python.info(node.value).is_implicit_result]
        if len(zeros) == len(returns) and signature not in self._results_used:
            for node in zeros:
                node.value = None

    def write_result(self, definition: ast.FunctionDef, signature: Signature) -> None:
        """Annotate what a function returns."""
        annotations, family = self._annotations, self._classes.overrides.get(signature, [signature])
        gives_value = any(isinstance(n, tree.Return) and n.value for each in family for n in each.node.walk())
        returns = [node for node in ast.walk(definition) if isinstance(node, ast.Return)]
        is_used = signature not in self._classes.constructors and not self._results_used.isdisjoint(family)
        if not gives_value and not is_used:
            definition.returns = python.constant(None)
            return
        alike = {annotations.of_cell(self._frames[each].result) for each in family}
        annotation = alike.pop() if len(alike) == 1 and not signature.event else annotations.value
        if annotation != annotations.value:
            if self._may_finish(definition.body):
                returns.append(ast.Return(None))
                definition.body.append(returns[-1])
            for node in returns:
                if node.value is None:
                    node.value, annotation = python.constant(None), annotations.or_undefined(annotation)
        definition.returns = parse(annotation)

    def _may_finish(self, suite: list[ast.stmt]) -> bool:
        for statement in suite:
            match statement:
                case ast.Return() | ast.Raise():
                    return False
                case ast.If() if not self._may_finish(statement.body) and not self._may_finish(statement.orelse):
                    return False
                case ast.While(test=ast.Constant(value=True)):
                    if not any(isinstance(node, ast.Break) for node in ast.walk(statement)):
                        return False
                case ast.Expr() if self._module.callee_of(statement.value) is control.fail:
                    return False
        return True

    def write_self(self, definition: ast.FunctionDef, signature: Signature) -> None:
        """Annotate `self` in a function that is not a method."""
        scope = self._frames[signature].self.type
        annotation = self._annotations.of(scope)
        if annotation == self._annotations.value:
            is_instance = all(owner.sort == "object" for owner in scope.each(Owner)) and (
                scope.atoms or scope.kind == UNSEEN
            )
            if not is_instance or not needs_only_instance("self", definition, self._module):
                return
            annotation = self._module.helper(Instance).id
        definition.args.args[0].annotation = parse(annotation)


def is_unfinished(signature: Signature) -> bool:
    """Whether a function has code that was not ported, which may need its `self` and any arguments."""
    return any(isinstance(node, resolved.Failure) for node in signature.node.walk())


def needs_only_instance(name: str, code: ast.AST, module: Module) -> bool:
    """Whether code uses a local only in ways that suit any instance."""
    uses, allowed = set[ast.AST](), set[ast.AST]()
    for node in ast.walk(code):
        if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load):
            uses.add(node)
        elif isinstance(node, ast.Attribute) and node.attr in _ON_INSTANCE:
            allowed.add(node.value)
        elif isinstance(node, ast.Call) and module.callee_of(node):
            allowed.update(node.args[:1])
    return uses <= allowed


def _tested_for_undefined(signature: Signature) -> set[str]:
    tested: list[Node] = []
    for node in signature.node.walk():
        match node:
            case tree.Binary(operator="==" | "!=", right=tree.Literal(value=None)) | tree.Binary(operator="??"):
                tested.append(node.left)
            case tree.Assign(operator="??"):
                tested.append(node.target)
            case resolved.DirectCall() if built_in_name(node) == "is_undefined":
                tested += node.arguments
    return {node.name for node in tested if isinstance(node, resolved.Local)}
