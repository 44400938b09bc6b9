"""Inlining the fast path of a helper in place of its call, behind a class check unless the classes are certain.

For example, `less(a, b)` becomes `a - b < -EPSILON if a.__class__ is b.__class__ is float else less(a, b)`. Values that
fail the check still go to the helper, so results and error reports are the same as without inlining.

The pass also caches two lookups in temporaries within a function: the instance that `a` means in `a.b`, and the
bounding box behind the four `bbox_*` variables. `Facts` records which temporaries are still valid, and which locals are
certainly floats. The invariant is that the facts are true at the point that the walk has reached. So the walk must
follow Python's order of evaluation, and must drop the cache at anything that could change a lookup's result: a write to
an attribute or an item, a call that is not `SIDE_EFFECT_FREE`, or an assignment to a local that a lookup used.

Expressions are copied, never changed in place, since lowering may use one node twice.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from typing import Any, TypeVar

from gmlike.engine.instance import DEFAULTS
from gmlike.gml import kinds
from gmlike.gml.lowering import Module, python
from gmlike.gml.passes import fast_paths
from gmlike.gml.passes.facts import Facts
from gmlike.gml.passes.fast_paths import FAST_PATHS, SIDE_EFFECT_FREE, FastPath, Pattern
from gmlike.gml.passes.operands import as_operand, is_float_constant, may_repeat, needs_conversion, product
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import arrays, control, scopes
from gmlike.library.arguments import entry_of, needs_no_check
from gmlike.library.registry import Builtin
from gmlike.values import Value, truthy

Node = TypeVar("Node", bound=ast.expr)

_SIDES = {"bbox_left": 0, "bbox_top": 1, "bbox_right": 2, "bbox_bottom": 3}
_FLOAT_VARIABLES = {name for name, default in DEFAULTS.items() if isinstance(default, float)}
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div)


class Inliner:
    """Rewrites one function."""

    def __init__(self, module: Module, signature: Signature) -> None:
        self._module = module
        self._is_event = signature.event is not None and not signature.has_argument_list
        self._facts = Facts()
        self._globals = {name: module.helper(value) for name, value in fast_paths.GLOBALS.items()}
        # How many temporaries the current statement has used. No GML name begins with two underscores in Python.
        self._temporaries = 0

    def block(self, statements: list[ast.stmt]) -> None:
        """Rewrite statements in place."""
        for statement in statements:
            self._temporaries = 0
            if not python.info(statement).is_guard:
                self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        if isinstance(node, ast.Assign):
            node.value = self._expression(node.value)
            node.targets = [self._store(target, is_float=self._is_float(node.value)) for target in node.targets]
        elif isinstance(node, ast.AugAssign):
            target = node.target
            if isinstance(target, ast.Name):
                was_float = target.id in self._facts.floats
            else:
                was_float = isinstance(target, ast.Attribute) and self._is_float_variable(target)
                node.target = self._with_children(target)
            node.value = self._right_side(node.op, node.value, left_is_float=was_float)
            python.info(node).is_converted = True
            if isinstance(node.target, ast.Name):
                self._facts.assign(node.target.id, is_float=was_float or self._is_float(node.value))
            else:
                self._facts.cached.clear()
        elif isinstance(node, (ast.Expr, ast.Return)):
            if node.value is not None:
                node.value = self._expression(node.value)
        elif isinstance(node, ast.If):
            node.test = self._expression(node.test)
            self._branches(lambda: self.block(node.body), lambda: self.block(node.orelse))
        else:
            self._loop_or_try(node)

    def _loop_or_try(self, node: ast.stmt) -> None:
        """A loop, a `try` or any other statement. Each block starts from the facts that hold throughout it."""
        if isinstance(node, ast.For):
            node.iter = self._expression(node.iter)
        invariant = self._facts.invariant_in(node)
        self._facts = invariant.copy()
        if isinstance(node, ast.While):
            node.test = self._expression(node.test)
        parts = vars(node)
        handlers = [handler.body for handler in parts.get("handlers", ())]
        for block in (parts.get("body"), *handlers, parts.get("orelse"), parts.get("finalbody")):
            if block:
                self.block(block)
            self._facts = invariant.copy()

    def _branches(self, first: Callable[[], Any], second: Callable[[], Any]) -> tuple[Any, Any]:
        before = self._facts.copy()
        first_result = first()
        after_first, self._facts = self._facts, before
        second_result = second()
        self._facts.meet(after_first)
        return first_result, second_result

    def _store(self, target: ast.expr, *, is_float: bool) -> ast.expr:
        if isinstance(target, ast.Name):
            self._facts.assign(target.id, is_float=is_float)
            return target
        target = self._with_children(target)
        self._facts.cached.clear()
        return target

    def _is_float(self, node: ast.expr) -> bool:
        """Whether an expression that has just been rewritten gives exactly a float."""
        if isinstance(node, ast.Name):
            return node.id in self._facts.floats or self._module.namespace.get(node.id).__class__ is float
        return is_float_constant(node) or python.info(node).is_float

    def _is_instance(self, node: ast.expr) -> bool:
        if not isinstance(node, ast.Name) or python.kind_of(node) != kinds.INSTANCE:
            return False
        # Before 2.3 every scope has the kind INSTANCE, even the globals in which a room's code runs.
        return self._module.profile.dialect == "2.3" or (self._is_event and node.id == "self")

    def _expression(self, node: ast.expr) -> ast.expr:
        if isinstance(node, (ast.Name, ast.Constant)):
            return node
        if isinstance(node, ast.Attribute):
            return self._attribute(node)
        if isinstance(node, ast.Call):
            return _locate(node, self._call(node))
        if isinstance(node, ast.BinOp):
            return self._operation(node)
        if isinstance(node, ast.BoolOp):
            return python.copy(node, values=self._short_circuit(node.values))
        if isinstance(node, ast.IfExp):
            test = self._expression(node.test)
            body, orelse = self._branches(lambda: self._expression(node.body), lambda: self._expression(node.orelse))
            return python.copy(node, test=test, body=body, orelse=orelse)
        result = self._with_children(node)
        if isinstance(result, ast.UnaryOp) and isinstance(result.op, ast.USub) and self._is_float(result.operand):
            return _mark_float(result)
        return result

    def _with_children(self, node: Node) -> Node:
        """Rewrite the children of a node that evaluates all its fields, in order."""
        children: dict[str, Value] = {}
        for field in node._fields:
            child = getattr(node, field, None)
            if isinstance(child, ast.expr):
                children[field] = self._expression(child)
            elif isinstance(child, list):
                children[field] = [self._expression(each) if isinstance(each, ast.expr) else each for each in child]
        return python.copy(node, **children)

    def _short_circuit(self, operands: list[ast.expr]) -> list[ast.expr]:
        """Rewrite the operands of `and` or `or`. Evaluation may stop after any of them."""
        results = [self._expression(operands[0])]
        certain = self._facts.copy()
        for operand in operands[1:]:
            results.append(self._expression(operand))
            certain.meet(self._facts)
        self._facts = certain
        return results

    def _operation(self, node: ast.BinOp) -> ast.expr:
        left = self._expression(node.left)
        if may_repeat(node):
            right = self._expression(node.right)
            if not self._is_float(right):
                return _locate(node, self._inline(FAST_PATHS[product, 2], self._module.helper(product), [left, right]))
        else:
            right = self._right_side(node.op, node.right, left_is_float=self._is_float(left))
        record = python.info(result := python.copy(node, left=left, right=right))
        record.is_converted, record.may_add_arrays = True, False
        # With a float on either side, Python's arithmetic gives a float or fails.
        if isinstance(node.op, _ARITHMETIC) and (self._is_float(left) or self._is_float(right)):
            return _mark_float(result)
        if python.info(node).may_add_arrays:
            check = self._module.helper(control.not_an_array)
            return _locate(node, self._inline(FAST_PATHS[control.not_an_array, 1], check, [result]))
        return result

    def _right_side(self, operator: ast.operator, operand: ast.expr, *, left_is_float: bool) -> ast.expr:
        result = self._expression(operand)
        if left_is_float or self._is_float(result) or not needs_conversion(operator, operand):
            return result
        return self._inline(FAST_PATHS[as_operand, 1], self._module.helper(as_operand), [result])

    def _attribute(self, node: ast.Attribute) -> ast.expr:
        owner = self._expression(node.value)
        if node.attr in _SIDES and (edge := self._bbox_side(owner, node.attr)):
            return _locate(node, edge)
        result = node if owner is node.value else python.copy(node, value=owner)
        return _mark_float(python.copy(result)) if self._is_float_variable(node) else result

    def _is_float_variable(self, node: ast.Attribute) -> bool:
        return node.attr in _FLOAT_VARIABLES and self._is_instance(node.value)

    def _bbox_side(self, owner: ast.expr, variable: str) -> ast.expr | None:
        """A `bbox_*` variable, read from a bounding box that is fetched once and cached for all four."""
        scope = owner if isinstance(owner, ast.Name) else python.info(owner).cached_in
        if scope is None:
            return None
        is_instance = self._is_instance(owner)
        box = python.name(f"__box {'of' if is_instance else 'if any of'} {scope.id}")
        again = box.id in self._facts.cached and scope is owner
        self._facts.cached[box.id] = (scope.id,)
        side = python.constant(_SIDES[variable])
        if is_instance:
            pattern = fast_paths.INSTANCE_BBOX_CACHED if again else fast_paths.INSTANCE_BBOX
            return _mark_float(self._fill(pattern, box=box, scope=scope, side=side))
        pattern = fast_paths.BBOX_CACHED if again else fast_paths.BBOX
        return self._fill(pattern, box=box, first=owner, scope=scope, side=side, slow=python.attribute(scope, variable))

    def _call(self, node: ast.Call) -> ast.expr:
        callee, operands = node.func, node.args
        if entry := python.info(node).method:
            assert isinstance(node.func, ast.Attribute)
            callee, operands = self._module.builtin(entry), [node.func.value, *operands]
        if not isinstance(callee, ast.Name) or node.keywords:
            result: ast.expr = self._with_children(node)
            self._facts.cached.clear()
            return result
        function = self._module.namespace.get(callee.id)
        if function is scopes.one or function is scopes.every:
            return self._scope(callee, *operands, may_cache=function is scopes.one)
        operands = [self._expression(operand) for operand in operands]
        if entry := entry_of(function):
            function = entry.function
        if fast_path := FAST_PATHS.get((function, len(operands))):
            return self._inline(fast_path, callee, operands)
        if function is truthy:
            return self._truth(callee, *operands)
        if function is arrays.item:
            return self._item(callee, *operands)
        if function not in SIDE_EFFECT_FREE:
            self._facts.cached.clear()
        if entry and needs_no_check(entry, self._classes(entry, operands)):
            callee = self._module.bind((entry, "unchecked"), f"unchecked_{entry.name}", function)
        return python.call(callee, *operands)

    def _classes(self, entry: Builtin, operands: list[ast.expr]) -> list[type | None]:
        """The class of each argument (not counting `world` or `self`), or None where it is not certain."""
        return [
            float if self._is_float(operand) else type(operand.value) if isinstance(operand, ast.Constant) else None
            for operand in operands[bool(entry.context) :]
        ]

    def _fill(self, pattern: Pattern, **holes: ast.expr) -> ast.expr:
        return pattern.fill(self._globals | holes)

    def _reusable(self, operand: ast.expr) -> tuple[ast.expr, ast.expr]:
        """An expression that evaluates an operand, and one that reads it again: `(__1 := f())` and `__1`."""
        if _is_constant(operand) or (isinstance(operand, ast.Name) and not operand.id.startswith("__")):
            return operand, operand
        self._temporaries += 1
        temporary = python.name(f"__{self._temporaries}")
        return ast.NamedExpr(ast.Name(temporary.id, ast.Store()), operand), temporary

    def _is_float_atom(self, operand: ast.expr) -> bool:
        """Whether an operand is a name or a constant, and certainly a float."""
        return self._is_float(operand) and (isinstance(operand, ast.Name) or _is_constant(operand))

    def _inline(self, fast_path: FastPath, callee: ast.expr, operands: list[ast.expr]) -> ast.expr:
        floats = [self._is_float(operand) for operand in operands]
        pattern, reads_once = fast_path.pattern, fast_path.reads_once
        if fast_path.by_constant and _is_finite(operands[-1]):
            pattern, reads_once = fast_path.by_constant, True
        if any(_is_constant(operand) and not is_float for operand, is_float in zip(operands, floats, strict=True)):
            return python.call(callee, *operands)
        if reads_once and all(floats):
            result = self._fill(pattern, **dict(zip("abc", operands, strict=False)))
        else:
            pairs = [self._reusable(operand) for operand in operands]
            again = [pair[1] for pair in pairs]
            slow = python.call(callee, *again)
            result = self._fill(pattern, slow=slow, **dict(zip("abc", again, strict=False)))
            if tested := [first for first, _ in pairs if not self._is_float_atom(first)]:
                result = ast.IfExp(self._all_floats(tested), result, slow)
        return _mark_float(result) if fast_path.gives_float and (len(operands) == 1 or any(floats)) else result

    def _all_floats(self, operands: list[ast.expr]) -> ast.expr:
        """A test that up to three operands are floats. It never short-circuits past one, so all are evaluated."""
        classes = [python.attribute(operand, "__class__") for operand in operands]
        test = ast.Compare(classes[0], [ast.Is() for _ in classes[:2]], [*classes[1:2], self._globals["float"]])
        return ast.BinOp(test, ast.BitAnd(), self._all_floats(operands[2:])) if operands[2:] else test

    def _truth(self, callee: ast.expr, operand: ast.expr) -> ast.expr:
        if self._is_float(operand):
            return self._fill(fast_paths.FLOAT_TRUTH, a=operand)
        if _is_constant(operand):
            return python.call(callee, operand)
        first, again = self._reusable(operand)
        return self._fill(fast_paths.TRUTH, first=first, a=again, slow=python.call(callee, again))

    def _item(self, callee: ast.expr, array: ast.expr, index: ast.expr) -> ast.expr:
        if _is_constant(array):
            return python.call(callee, array, index)
        (first, a), (second, b) = self._reusable(array), self._reusable(index)
        slow = python.call(callee, a, b)
        if isinstance(index, ast.Constant) and _is_finite(index) and (number := vars(index)["value"]) >= 0:
            return self._fill(fast_paths.ITEM_BY_CONSTANT, first=first, a=a, b=python.constant(int(number)), slow=slow)
        pattern = fast_paths.ITEM_BY_FLOAT if self._is_float_atom(index) else fast_paths.ITEM
        return self._fill(pattern, first=first, second=second, a=a, b=b, slow=slow)

    def _scope(self, callee: ast.Name, caller: ast.expr, value: ast.expr, *, may_cache: bool) -> ast.expr:
        """The lookup of `a` in `a.b`. With `may_cache`, the result is reused until something could change it."""
        path = _path(value) if may_cache and isinstance(caller, ast.Name) else None
        value = self._expression(value)
        if path:
            assert isinstance(caller, ast.Name)
            temporary = python.name(f"__{'.'.join(path)} for {caller.id}")
            if temporary.id in self._facts.cached:
                return temporary
            self._facts.cached[temporary.id] = (path[0],)
        else:
            self._temporaries += 1
            temporary = python.name(f"__{self._temporaries}")
        found = self._fill(fast_paths.SCOPE, a=temporary, value=value, slow=python.call(callee, caller, temporary))
        python.info(found).cached_in = temporary if path else None
        return found


def _path(node: ast.expr) -> tuple[str, ...] | None:
    """`("a", "b", "c")` for `a.b.c`; None unless the node is a name or a chain of attributes on a name."""
    if isinstance(node, ast.Attribute) and (owner := _path(node.value)):
        return (*owner, node.attr)
    return (node.id,) if isinstance(node, ast.Name) else None


def _is_constant(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def _is_finite(node: ast.expr) -> bool:
    """Whether this is a finite number literal, possibly negated."""
    number = node.operand if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) else node
    return python.info(number).is_real and math.isfinite(vars(number)["value"])


def _mark_float(node: ast.expr) -> ast.expr:
    python.info(node).is_float = True
    return node


def _locate(original: ast.expr, replacement: ast.expr) -> ast.expr:
    """Give a replacement the GML offset of the node that it replaces."""
    if (at := python.info(original).at) is not None and not isinstance(replacement, ast.Name):
        python.info(replacement).at = at
    return replacement
