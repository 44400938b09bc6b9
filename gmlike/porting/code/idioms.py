"""Python's own idioms for lowered code: `len`, `in`, a loop over a list, and the World's keyboard."""

from __future__ import annotations

import ast
import itertools
import keyword

from gmlike.assets.keys import VIRTUAL_KEYS
from gmlike.gml import kinds, resolved
from gmlike.gml.lowering import Module, python
from gmlike.gml.lowering.python import info, kind_of
from gmlike.gml.runtime import arrays
from gmlike.gml.runtime.functions import make_struct
from gmlike.gml.syntax import tree
from gmlike.library.arguments import entry_of
from gmlike.porting.inference import GameTypes
from gmlike.values import mod
from gmlike.values.python_structs import struct

_KEYBOARD = {
    "keyboard_check": "is_down",
    "keyboard_check_pressed": "was_pressed",
    "keyboard_check_released": "was_released",
}


def _is_variable(node: ast.expr) -> bool:
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name)


def _is_identifier(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name)


class Idioms(ast.NodeTransformer):
    """Rewrites one lowered function, after its operators."""

    def __init__(self, module: Module, types: GameTypes) -> None:
        self._module, self._types = module, types

    def _built_in(self, node: ast.AST) -> str:
        entry = entry_of(self._module.callee_of(node))
        return entry.name if entry else ""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        changed = self._helper(node) or self._array_function(node) or self._keyboard(node)
        if changed is None:
            return node
        info(changed).source = info(node).source or info(changed).source
        return python.with_kind(changed, kind_of(node))

    def _helper(self, node: ast.Call) -> ast.expr | None:
        callee, types = self._module.callee_of(node), self._types
        match node.args:
            case [made, _] if callee is arrays.owned and (array := types.type_of(info(made).source).collection()):
                # Its owner matters only if it is written while another variable holds it.
                is_copied = array.group in types.shared and array.group in types.written
                return None if is_copied or array.group in types.with_rows else made
            case [_, ast.Dict(keys=keys, values=values)] if callee is make_struct:
                names = [str(key.value) for key in keys if isinstance(key, ast.Constant)]
                if len(set(names)) == len(keys) and all(map(_is_identifier, names)):
                    call = self._module.call(struct)
                    call.keywords = [ast.keyword(name, value) for name, value in zip(names, values, strict=True)]
                    return call
            case [value] if self._built_in(node) == "is_undefined" and not isinstance(value, ast.Constant):
                return python.compare(value, ast.Is(), python.constant(None))
        return None

    def _array_function(self, node: ast.Call) -> ast.expr | None:
        match self._built_in(node), node.args:
            case ("array_length", [array]) | ("array_length_1d", [_, array]) if kind_of(array) == kinds.ARRAY:
                held = self._types.type_of(info(array).source).collection()
                return None if held and held.group in self._types.with_rows else self._module.call(len, array)
            case "array_push", [array, value] if kind_of(array) == kinds.ARRAY:
                return python.call(python.attribute(array, "append"), value)
            case "array_create", [ast.Constant() | ast.Name() as size, value] if kinds.only(kind_of(size), kinds.INT):
                return ast.BinOp(ast.List([value], ast.Load()), ast.Mult(), size)
        return None

    def _keyboard(self, node: ast.Call) -> ast.expr | None:
        if (method := _KEYBOARD.get(self._built_in(node))) is None:
            return None
        match info(node.args[1]).source:
            case resolved.Constant(name=name) if name in VIRTUAL_KEYS:
                pass
            case resolved.DirectCall(arguments=[tree.Literal(value=str(name))]) as call if call.function.name == "ord":
                if not (len(name) == 1 and name.isascii() and (name.isupper() or name.isdigit())):
                    return None
            case _:
                return None
        return python.call(python.attribute(python.attribute(node.args[0], "keyboard"), method), python.constant(name))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=ast.Compare(ops=[ast.Is() | ast.In() as operator]) as test):
                return python.compare(
                    test.left, ast.IsNot() if isinstance(operator, ast.Is) else ast.NotIn(), test.comparators[0]
                )
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Compare(ops=[ast.Eq() | ast.NotEq()], comparators=[ast.Constant(value=0)]):
                node.left = self._remainder(node.left) or node.left
        return node

    def _remainder(self, node: ast.expr) -> ast.expr | None:
        """`%` for `mod`, from which it differs only in its sign."""
        match node:
            case ast.Call(args=[number, ast.Constant() as divisor]) if self._module.callee_of(node) is mod:
                if divisor.value and kinds.only(kind_of(number), kinds.INT | kinds.WHOLE):
                    return ast.BinOp(number, ast.Mod(), divisor)
        return None

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        """`a == 1 or a == 2` becomes `a in (1, 2)`."""
        self.generic_visit(node)
        operator, merged = (ast.Eq, ast.In) if isinstance(node.op, ast.Or) else (ast.NotEq, ast.NotIn)

        def subject(test: ast.expr) -> object:
            if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], operator) and _is_variable(test.left)):
                return test
            is_constant = isinstance(info(test.comparators[0]).source, (tree.Literal, resolved.Constant))
            return ast.dump(test.left) if is_constant else test

        values: list[ast.expr] = []
        for _, group in itertools.groupby(node.values, subject):
            first, *rest = group
            if rest and isinstance(first, ast.Compare):
                options = [test.comparators[0] for test in (first, *rest) if isinstance(test, ast.Compare)]
                first = python.compare(first.left, merged(), ast.Tuple(options, ast.Load()))
            values.append(first)
        node.values = values
        return node if len(values) > 1 else values[0]

    def visit_For(self, node: ast.For) -> ast.stmt:
        """`for i in range(len(a)): b = a[i]` becomes `for b in a`. The list is known to keep its length."""
        self.generic_visit(node)
        first = next((statement for statement in node.body if not python.is_comment(statement)), None)
        match node.iter, first:
            case ast.Call(args=[ast.Call(args=[array]) as length]), ast.Assign(
                targets=[ast.Name() as variable], value=ast.Subscript(slice=ast.Name(id=index)) as entry
            ) if self._module.callee_of(node.iter) is range and self._module.callee_of(length) is len:
                uses = sum(isinstance(each, ast.Name) and each.id == index for each in ast.walk(node))
                is_counter = isinstance(node.target, ast.Name) and node.target.id == index
                if is_counter and uses == 2 and _is_variable(array) and ast.dump(entry.value) == ast.dump(array):
                    node.target, node.iter = variable, array
                    node.body = python.suite([statement for statement in node.body if statement is not first])
        return node
