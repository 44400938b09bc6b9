"""Annotating a local wherever a type checker would infer too narrow a type from its first assignment."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping

from gmlike.gml import kinds, resolved
from gmlike.gml.lowering import python
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.porting.code.annotations import Annotations, parse
from gmlike.porting.code.plain_forms import Item
from gmlike.porting.code.signatures import needs_only_instance
from gmlike.porting.code.tidying import first_statement
from gmlike.porting.code.withs import Visit
from gmlike.porting.inference import GameTypes
from gmlike.values import python_name

# A type checker takes these to have just the annotation that they have here.
_DECLARED = (tree.Member, resolved.Local, tree.Index, Item, tree.Call, resolved.Argument, resolved.Static)


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    children = [node.value, *node.targets] if isinstance(node, ast.Assign) else ast.iter_child_nodes(node)
    for child in children:
        yield from _in_order(child)


class LocalVariables:
    """Annotates one function. `renamed` has the locals that tidying gave new names."""

    def __init__(
        self, signature: Signature, types: GameTypes, annotations: Annotations, renamed: Mapping[str, str]
    ) -> None:
        self._annotations, self._frame = annotations, types.heap.frames[signature]
        names = {python_name(name): name for name in signature.locals}
        self._cells = {renamed.get(spelt, spelt): self._frame.locals[name] for spelt, name in names.items()}

    def annotate(self, definition: ast.FunctionDef) -> None:
        """Change the function in place."""
        bindings: defaultdict[str, list[ast.AST]] = defaultdict(list)
        read_first: dict[str, bool] = {}
        for node in (inner for statement in definition.body for inner in _in_order(statement)):
            if isinstance(node, ast.Name):
                read_first.setdefault(node.id, isinstance(node.ctx, ast.Load))
            elif isinstance(node, (ast.Assign, ast.AugAssign, ast.For)):
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                if isinstance(target, ast.Name):
                    bindings[target.id].append(node)
        parameters = {each.arg for each in ast.walk(definition.args) if isinstance(each, ast.arg)}
        annotated: dict[ast.AST, str] = {}
        for name in read_first:
            if name in parameters or not (name in bindings or name in self._cells):
                continue
            # A `var` that is read but never set must stay a local too, or it could resolve to a Python built-in.
            is_late = read_first[name] or isinstance(bindings[name][0], ast.AugAssign)
            annotation = (
                self._of_variable(name, bindings[name], is_late)
                if name in self._cells
                else self._of_temporary(name, bindings[name])
            )
            if annotation and not is_late and isinstance(bindings[name][0], ast.Assign):
                annotated[bindings[name][0]] = annotation
            elif annotation:
                declaration = ast.AnnAssign(ast.Name(name, ast.Store()), parse(annotation), None, 1)
                definition.body.insert(first_statement(definition), declaration)
        _Annotator(annotated).visit(definition)

    def _of_variable(self, name: str, bindings: list[ast.AST], is_late: bool) -> str | None:
        annotations = self._annotations
        annotation = annotations.of_cell(self._cells[name])
        if is_late:
            return annotation
        first, is_only = bindings[0], len(bindings) == 1
        if isinstance(first, ast.For):
            is_uniform = all(self._given(each) == self._given(first) for each in bindings)
            return None if is_uniform and annotation != annotations.value else annotation
        assert isinstance(first, ast.Assign)
        value, source = first.value, python.info(first.value).source
        if isinstance(value, ast.Constant) and value.value is None:
            return annotations.or_undefined(annotation)
        if isinstance(value, (ast.List, ast.Dict)) or (
            isinstance(value, ast.BinOp) and isinstance(value.left, ast.List)
        ):
            return annotation
        if self._given(first) != annotation:
            return annotation
        if annotation == annotations.value:
            is_declared = isinstance(source, _DECLARED) and not (
                isinstance(source, tree.Member) and source.name in ("id", "object_index")
            )
            is_result = isinstance(source, resolved.DirectCall) and (is_only or isinstance(source.function, Signature))
            return None if is_declared or (is_result and not self._cells[name].type.atoms) else annotation
        # What may be a float is at times an int to a type checker, such as the counter of a `range`.
        is_sure = isinstance(value, (ast.Constant, ast.Attribute, ast.Call)) and not python.kind_of(value) & kinds.INT64
        may_be_narrower = "|" in annotation or (annotation == annotations.number and not is_sure)
        return annotation if may_be_narrower and not is_only else None

    def _given(self, binding: ast.AST) -> str:
        """The annotation of what one statement gives a local."""
        if isinstance(binding, ast.For):
            visit = python.info(binding).source
            if isinstance(visit, Visit):
                return self._annotations.of(visit.scope)
            return ast.dump(binding.iter.func if isinstance(binding.iter, ast.Call) else binding.iter)
        assert isinstance(binding, (ast.Assign, ast.AugAssign))
        is_test = isinstance(binding.value, (ast.Compare, ast.BoolOp)) or python.kind_of(binding.value) == kinds.BOOL
        return self._annotations.boolean if is_test else self._annotations.of_node(python.info(binding.value).source)

    def _of_temporary(self, name: str, bindings: list[ast.AST]) -> str | None:
        annotations, first = self._annotations, bindings[0]
        if name == "other":
            return annotations.of_cell(self._frame.other)
        if isinstance(first, ast.Assign) and isinstance(first.value, ast.List):
            return self._given(first) if len(bindings) == 1 else annotations.value
        for loop in bindings:
            visit = python.info(loop).source
            if isinstance(visit, Visit) and annotations.of(visit.scope) == annotations.value and visit.scope.atoms:
                fits = len(bindings) == 1 and needs_only_instance(name, loop, annotations.module)
                return None if fits else annotations.value
        given = {self._given(each) for each in bindings}
        is_new = isinstance(first, ast.Assign) and isinstance(first.value, ast.Call)
        is_wide = annotations.value in given or "|" in min(given)
        is_unsure = is_wide and len(bindings) > 1 and not (is_new or isinstance(first, ast.For))
        return annotations.value if len(given) > 1 or is_unsure else None


class _Annotator(ast.NodeTransformer):
    def __init__(self, annotations: Mapping[ast.AST, str]) -> None:
        self._annotations = annotations

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        if node not in self._annotations:
            return node
        return ast.AnnAssign(python.as_target(node.targets[0]), parse(self._annotations[node]), node.value, 1)
