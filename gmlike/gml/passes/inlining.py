"""Inlining the fast path of a helper in place of its call, behind a class check unless the classes are certain.

For example, `less(a, b)` becomes `a - b < -EPSILON if a.__class__ is b.__class__ is float else less(a, b)`. Values that
fail the check still go to the helper, so results and error reports are the same as without inlining.

The pass also caches two lookups in temporaries within a function: the instance that `a` means in `a.b`, and the
bounding box behind the four `bbox_*` variables. `Facts` records which temporaries are still valid, and which locals are
certainly floats. The invariant is that the facts are true at the point that the walk has reached. So the walk must
follow Python's order of evaluation, and must drop the cache at anything that could change a lookup's result: a write to
an attribute or an item, a call that is not `SIDE_EFFECT_FREE`, or an assignment to a local that a lookup used.

`indexing` caches arrays and their rows in the same way.

Expressions are copied, never changed in place, since lowering may use one node twice.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from gmlike.engine.instance import DEFAULTS, Instance, ObjectType
from gmlike.engine.tables.functions import call
from gmlike.engine.tables.tolerance import Tolerance
from gmlike.gml import kinds
from gmlike.gml.lowering import Module, python
from gmlike.gml.passes import fast_paths
from gmlike.gml.passes.fast_paths import FAST_PATHS, SIDE_EFFECT_FREE, FastPath, either
from gmlike.gml.passes.indexing import ArrayInliner
from gmlike.gml.passes.operands import as_operand, may_repeat, needs_conversion, product, total
from gmlike.gml.passes.rewriting import is_constant, locate, mark_float, path_of
from gmlike.gml.resolved import Signature
from gmlike.gml.runtime import arrays, control, functions, scopes
from gmlike.gml.syntax.tree import Binary, Unary
from gmlike.library.arguments import CONVERSIONS, checked, entry_of, needs_no_check, unneeded_checks
from gmlike.library.registry import Builtin, required_type
from gmlike.values import EPSILON, Int64, Reference, Value, equal, truthy

Node = TypeVar("Node", bound=ast.expr)

_SIDES = {"bbox_left": 0, "bbox_top": 1, "bbox_right": 2, "bbox_bottom": 3}
_FLOAT_VARIABLES = {name for name, default in DEFAULTS.items() if isinstance(default, float)}
# Setting another built-in variable may do more than store it.
_POSITION = ("x", "y")
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div)
_TOLERANCE = "__tolerance"
_NUMBER_TYPES = (float, int, bool)


class Inliner(ArrayInliner):
    """Rewrites one function."""

    def __init__(self, module: Module, signature: Signature) -> None:
        super().__init__(module)
        self._is_event = signature.event is not None and not signature.has_argument_list
        # The lookup of the comparisons' tolerance, if the function has one. It is done once, on entry.
        self._tolerance: ast.expr | None = None

    def function(self, definition: ast.FunctionDef) -> None:
        """Rewrite a function in place."""
        self.block(definition.body)
        if self._tolerance:
            definition.body.insert(0, python.assign(python.name(_TOLERANCE), self._tolerance))

    def block(self, statements: list[ast.stmt]) -> None:
        """Rewrite statements in place."""
        rewritten = []
        for statement in statements:
            self.temporaries = 0
            if isinstance(statement, ast.Expr) and self.module.callee_of(statement.value) is arrays.set_item:
                assert isinstance(statement.value, ast.Call)
                rewritten += [python.located(it, python.info(statement).at) for it in self.set_item(statement.value)]
                continue
            if not python.info(statement).is_guard:
                self._statement(statement)
            rewritten.append(statement)
        statements[:] = rewritten

    def _statement(self, node: ast.stmt) -> None:
        if isinstance(node, ast.Assign):
            node.value = self.expression(node.value)
            node.targets = [self._store(target, is_float=self.is_float(node.value)) for target in node.targets]
        elif isinstance(node, ast.AugAssign):
            target = node.target
            if isinstance(target, ast.Name):
                was_float = target.id in self.facts.floats
            else:
                was_float = isinstance(target, ast.Attribute) and self._is_float_variable(target)
                node.target = self._with_children(target)
            node.value = self._right_side(node.op, node.value, left_is_float=was_float)
            python.info(node).is_converted = True
            if isinstance(node.target, ast.Name):
                self.facts.assign(node.target.id, is_float=was_float or self.is_float(node.value))
            else:
                self._note_write(node.target)
        elif isinstance(node, (ast.Expr, ast.Return)):
            if node.value is not None:
                node.value = self.expression(node.value)
        elif isinstance(node, ast.If):
            node.test = self.expression(node.test)
            self._branches(lambda: self.block(node.body), lambda: self.block(node.orelse))
        else:
            self._loop_or_try(node)

    def _loop_or_try(self, node: ast.stmt) -> None:
        """A loop, a `try` or any other statement. Each block starts from the facts that hold throughout it."""
        if isinstance(node, ast.For):
            node.iter = self.expression(node.iter)
        invariant = self.facts.invariant_in(node)
        self.facts = invariant.copy()
        if isinstance(node, ast.While):
            node.test = self.expression(node.test)
        parts = vars(node)
        handlers = [handler.body for handler in parts.get("handlers", ())]
        for block in (parts.get("body"), *handlers, parts.get("orelse"), parts.get("finalbody")):
            if block:
                self.block(block)
            self.facts = invariant.copy()

    def _branches(self, first: Callable[[], Any], second: Callable[[], Any]) -> tuple[Any, Any]:
        before = self.facts.copy()
        first_result = first()
        after_first, self.facts = self.facts, before
        second_result = second()
        self.facts.meet(after_first)
        return first_result, second_result

    def _store(self, target: ast.expr, *, is_float: bool) -> ast.expr:
        if isinstance(target, ast.Name):
            self.facts.assign(target.id, is_float=is_float)
            return target
        self._note_write(target := self._with_children(target))
        return target

    def _note_write(self, target: ast.expr) -> None:
        if isinstance(target, ast.Attribute) and (target.attr in _POSITION or target.attr not in Instance.__built_in__):
            self.facts.cached.clear()
            self.facts.forget_rows(f".{target.attr}")
        else:
            self.facts.forget()

    def _is_instance(self, node: ast.expr) -> bool:
        if not isinstance(node, ast.Name) or python.kind_of(node) != kinds.INSTANCE:
            return False
        # Before 2.3 every scope has the kind INSTANCE, even the globals in which a room's code runs.
        return self.module.profile.dialect == "2.3" or (self._is_event and node.id == "self")

    def expression(self, node: ast.expr) -> ast.expr:
        if isinstance(node, (ast.Name, ast.Constant)):
            value = self.module.value_of(node)
            return _literal(value) if value.__class__ is float else node
        if isinstance(node, ast.Attribute):
            return self._attribute(node)
        if isinstance(node, ast.Call):
            return locate(node, self._call(node))
        if isinstance(node, ast.BinOp):
            return self._operation(node)
        if isinstance(node, ast.BoolOp):
            return python.copy(node, values=self._short_circuit(node.values))
        if isinstance(node, ast.IfExp):
            test = self.expression(node.test)
            body, orelse = self._branches(lambda: self.expression(node.body), lambda: self.expression(node.orelse))
            return python.copy(node, test=test, body=body, orelse=orelse)
        result = self._with_children(node)
        if isinstance(result, ast.UnaryOp) and isinstance(result.op, ast.USub) and self.is_float(result.operand):
            return mark_float(result)
        return result

    def _with_children(self, node: Node) -> Node:
        """Rewrite the children of a node that evaluates all its fields, in order."""
        children: dict[str, Value] = {}
        for field in node._fields:
            child = getattr(node, field, None)
            if isinstance(child, ast.expr):
                children[field] = self.expression(child)
            elif isinstance(child, list):
                children[field] = [self.expression(each) if isinstance(each, ast.expr) else each for each in child]
        return python.copy(node, **children)

    def _short_circuit(self, operands: list[ast.expr]) -> list[ast.expr]:
        """Rewrite the operands of `and` or `or`. Evaluation may stop after any of them."""
        results = [self.expression(operands[0])]
        certain = self.facts.copy()
        for operand in operands[1:]:
            results.append(self.expression(operand))
            certain.meet(self.facts)
        self.facts = certain
        return results

    def _operation(self, node: ast.BinOp) -> ast.expr:
        left = self.expression(node.left)
        if python.info(node).may_add_arrays and not self.is_float(left) and self._is_variable(node.right):
            first, again = self.reusable(left)
            slow = self.module.call(total, again, node.right)
            usual = mark_float(self.fill(fast_paths.SUM, a=again, b=node.right))
            return locate(node, either(self.fill(fast_paths.IS_FLOAT, first=first), usual, slow))
        if may_repeat(node):
            right = self.expression(node.right)
            if not self.is_float(right):
                return locate(node, self._inline(FAST_PATHS[product, 2], self.module.helper(product), [left, right]))
        else:
            right = self._right_side(node.op, node.right, left_is_float=self.is_float(left))
        record = python.info(result := python.copy(node, left=left, right=right))
        record.is_converted, record.may_add_arrays = True, False
        # With a float on either side, Python's arithmetic gives a float or fails.
        if isinstance(node.op, _ARITHMETIC) and (self.is_float(left) or self.is_float(right)):
            return mark_float(result)
        if python.info(node).may_add_arrays:
            return locate(node, self._unless_float(control.not_an_array, result))
        return result

    def _is_variable(self, node: ast.expr) -> bool:
        """Whether this reads a variable that is not known to be a float, and needs no rewriting."""
        path = path_of(node)
        return bool(path and path[-1] not in _SIDES and self.module.value_of(node) is None) and not (
            self._is_float_variable(node) if isinstance(node, ast.Attribute) else self.is_float(node)
        )

    def _right_side(self, operator: ast.operator, operand: ast.expr, *, left_is_float: bool) -> ast.expr:
        result = self.expression(operand)
        if left_is_float or self.is_float(result) or not needs_conversion(operator, operand):
            return result
        if python.kind_of(operand) == kinds.BOOL and isinstance(python.info(operand).source, (Binary, Unary)):
            return mark_float(self.fill(fast_paths.AS_FLOAT, a=result))
        return self._unless_float(as_operand, result)

    def _unless_float(self, helper: Callable[[Value], Value], operand: ast.expr) -> ast.expr:
        """`helper(operand)`, for a helper that returns a float as it is."""
        # The operand's own fast path has made the test already.
        if isinstance(operand, ast.IfExp) and isinstance(operand.body, ast.Call) and self.is_float(operand.orelse):
            return python.copy(operand, body=self.module.call(helper, operand.body))
        return self._inline(FAST_PATHS[helper, 1], self.module.helper(helper), [operand])

    def _attribute(self, node: ast.Attribute) -> ast.expr:
        owner = self.expression(node.value)
        if node.attr in _SIDES and (edge := self._bbox_side(owner, node.attr)):
            return locate(node, edge)
        result = node if owner is node.value else python.copy(node, value=owner)
        return mark_float(python.copy(result)) if self._is_float_variable(node) else result

    def _is_float_variable(self, node: ast.Attribute) -> bool:
        return node.attr in _FLOAT_VARIABLES and self._is_instance(node.value)

    def _bbox_side(self, owner: ast.expr, variable: str) -> ast.expr | None:
        """A `bbox_*` variable, read from a bounding box that is fetched once and cached for all four."""
        scope = owner if isinstance(owner, ast.Name) else python.info(owner).cached_in
        if scope is None:
            return None
        is_instance = self._is_instance(owner)
        box = python.name(f"__box {'of' if is_instance else 'if any of'} {scope.id}")
        again = box.id in self.facts.cached and scope is owner
        self.facts.cached[box.id] = (scope.id,)
        side = python.constant(_SIDES[variable])
        if is_instance:
            pattern = fast_paths.INSTANCE_BBOX_CACHED if again else fast_paths.INSTANCE_BBOX
            return mark_float(self.fill(pattern, box=box, scope=scope, side=side))
        pattern = fast_paths.BBOX_CACHED if again else fast_paths.BBOX
        return self.fill(pattern, box=box, first=owner, scope=scope, side=side, slow=python.attribute(scope, variable))

    def _call(self, node: ast.Call) -> ast.expr:
        callee, operands = node.func, node.args
        if entry := python.info(node).method:
            assert isinstance(node.func, ast.Attribute)
            callee, operands = self.module.builtin(entry), [node.func.value, *operands]
        function = self.module.value_of(callee)
        if function is None and operands and self.module.value_of(operands[0]) is Tolerance:
            self._tolerance = node
            return python.name(_TOLERANCE)
        if special := self._special_form(function, node):
            return special
        if not isinstance(callee, ast.Name) or node.keywords:
            result: ast.expr = self._with_children(node)
            self.facts.forget()
            return result
        operands = [self.expression(operand) for operand in operands]
        if entry := entry_of(function):
            function = entry.function
        if function in fast_paths.BY_BOUNDS and (comparison := self._by_bounds(function, callee, operands)):
            return comparison
        if function is equal and (comparison := self._equal_to_constant(callee, *operands)):
            return comparison
        if fast_path := FAST_PATHS.get((function, len(operands))):
            return self._inline(fast_path, callee, operands)
        if (pattern := fast_paths.FOR_ANY_VALUE.get(function)) and not is_constant(operands[0]):
            first, again = self.reusable(operands[0])
            result = self.fill(pattern, first=first, a=again, slow=python.call(callee, again))
            return mark_float(result) if entry and entry.returns is int else result
        if function is truthy:
            return self._truth(callee, *operands)
        if function is arrays.item:
            return self.item(callee, *operands)
        if entry and entry.traits.get("is_getter"):
            return self._getter(entry, callee, operands)
        if function not in SIDE_EFFECT_FREE and function is not arrays.item_2d:
            self.facts.cached.clear()
            if not (entry and _keeps_variables(entry)):
                self.facts.forget()
        return self._built_in(entry, callee, operands) if entry else python.call(callee, *operands)

    def _special_form(self, function: Value, node: ast.Call) -> ast.expr | None:
        """A call whose rewriting depends on the form of its operands; None for any other."""
        callee, operands = node.func, node.args
        if function is scopes.one or function is scopes.every:
            return self._scope(callee, *operands, may_cache=function is scopes.one)
        if function is arrays.item or function is arrays.item_2d:
            return self.cached_item(callee, *operands)
        if function is arrays.array_in or function is arrays.row_in_2d:
            return self.writable(node)
        if function is functions.statics_of:
            return self.fill(fast_paths.STATICS, scope=operands[0], routine=operands[1], a=self.temporary(), slow=node)
        if function is Int64 and isinstance(operands[0], ast.Constant):
            number = Int64(vars(operands[0])["value"])
            return self.module.bind((Int64, number), "int64", number)
        return self._method_call(node) if function is call else None

    def _method_call(self, node: ast.Call) -> ast.expr | None:
        """`name(...)` where `self` may be a struct, whose methods are often statics."""
        caller, method, *arguments = node.args
        if not (isinstance(method, ast.Attribute) and isinstance(method.value, ast.Name)):
            return None
        if self._is_instance(method.value):
            return None
        found = locate(method, self.module.call(functions.member_of, method.value, python.constant(method.attr)))
        result = python.call(node.func, caller, found, *map(self.expression, arguments))
        self.facts.forget()
        return result

    def _getter(self, entry: Builtin, callee: ast.expr, operands: list[ast.expr]) -> ast.expr:
        """A getter's result is cached if its key is a constant or another getter's, as in `view_camera[0]`."""
        key = python.info(operands[-1]).cached_in
        name = f"__{entry.name}({key.id if key else self.number_in(operands[-1])})"
        result, temporary = self._built_in(entry, callee, operands), python.name(name)
        if key or self.number_in(operands[-1]) is not None:
            # The key may have to be evaluated for the sake of its own temporary.
            if name in self.facts.cached and not isinstance(operands[-1], ast.NamedExpr):
                result = python.name(name)
            else:
                result = ast.NamedExpr(ast.Name(name, ast.Store()), result)
            self.facts.cached[name] = ()
            python.info(result).cached_in = temporary
        return mark_float(result) if entry.returns is float else result

    def _built_in(self, entry: Builtin, callee: ast.expr, operands: list[ast.expr]) -> ast.expr:
        """A call of a built-in, with its constant arguments converted, and unchecked if nothing else needs to be."""
        for position, parameter in zip(range(bool(entry.context), len(operands)), entry.parameters, strict=False):
            wanted, number = required_type(parameter)[0], self.number_in(operands[position])
            if number is not None and wanted in _NUMBER_TYPES:
                operands[position] = python.constant(CONVERSIONS[wanted][1](number))
        result = python.call(callee, *operands)
        if needs_no_check(entry, classes := self._classes(entry, operands)):
            result.func = self.module.bind((entry, "unchecked"), f"unchecked_{entry.name}", entry.function)
            result = self.module.call(float, result) if entry.returns is int else result
        elif unneeded := unneeded_checks(entry, classes):
            result.func = self.module.bind((entry, unneeded), entry.name, checked(entry, unneeded))
        return mark_float(result) if entry.returns is int else result

    def _by_bounds(self, function: Value, callee: ast.expr, operands: list[ast.expr]) -> ast.expr | None:
        """A comparison with a constant, as a test against the ends of the range that counts as equal to it."""
        value, constant, *given = operands
        number, epsilon = self.number_in(constant), self.number_in(given[0]) if given else EPSILON
        if number is None or epsilon is None or is_constant(value):
            return None
        low, high = map(python.constant, fast_paths.equal_range(number, epsilon))
        if self.is_float(value):
            first, again = self.reusable(value) if function is equal else (value, value)
            return self.fill(fast_paths.BY_BOUNDS[function], first=first, a=again, low=low, high=high)
        first, again = self.reusable(value)
        test = self.fill(fast_paths.BY_BOUNDS[function], first=again, a=again, low=low, high=high)
        slow = python.call(callee, again, constant, *given)
        if function is equal and isinstance(self.module.value_of(constant), Int64):
            # An enum's member is mostly compared with another, and an int with a float is slow.
            test = either(self.fill(fast_paths.IS_NUMBER, first=again, a=again), test, slow)
            return self.fill(fast_paths.SAME_INT64, first=first, a=again, b=python.constant(int(number)), slow=test)
        return either(self.fill(fast_paths.IS_NUMBER, first=first, a=again), test, slow)

    def _equal_to_constant(
        self, callee: ast.expr, value: ast.expr, other: ast.expr, *given: ast.expr
    ) -> ast.expr | None:
        """`value == other`, if that is a string or an asset, for which the test for floats would always fail."""
        if isinstance(self.module.value_of(other), Reference):
            return python.call(callee, value, other, *given)
        if not (isinstance(other, ast.Constant) and isinstance(other.value, str)) or is_constant(value):
            return None
        first, again = self.reusable(value)
        slow = python.call(callee, again, other, *given)
        return self.fill(fast_paths.SAME_TEXT, first=first, a=again, b=other, slow=slow)

    def _classes(self, entry: Builtin, operands: list[ast.expr]) -> list[type | None]:
        """The class of each argument (not counting `world` or `self`), or None where it is not certain."""
        return [
            float if self.is_float(operand) else type(operand.value) if isinstance(operand, ast.Constant) else None
            for operand in operands[bool(entry.context) :]
        ]

    def _inline(self, fast_path: FastPath, callee: ast.expr, operands: list[ast.expr]) -> ast.expr:
        floats = [self.is_float(operand) for operand in operands]
        pattern = fast_path.pattern
        if any(is_constant(operand) and not is_float for operand, is_float in zip(operands, floats, strict=True)):
            return python.call(callee, *operands)
        if fast_path.reads_once and all(floats):
            result = self.fill(pattern, **dict(zip("abc", operands, strict=False)))
        else:
            pairs = [self.reusable(operand) for operand in operands]
            again = [pair[1] for pair in pairs]
            slow = python.call(callee, *again)
            result = self.fill(pattern, slow=slow, **dict(zip("abc", again, strict=False)))
            if fast_path.gives_float or fast_path is FAST_PATHS[product, 2]:
                mark_float(result)
            tested = [position for position, operand in enumerate(operands) if not self.is_float_atom(operand)]
            if tested and all(path_of(operands[position]) for position in tested[1:]):
                # The tests may stop early, since the helper can read the later variables itself.
                tests = [self.fill(fast_paths.IS_FLOAT, first=pairs[position][0]) for position in tested]
                slow = python.call(callee, *again[: tested[0] + 1], *operands[tested[0] + 1 :])
                result = either(ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0], result, slow)
            elif tested:
                result = either(self._all_floats([pairs[position][0] for position in tested]), result, slow)
        return mark_float(result) if fast_path.gives_float and (len(operands) == 1 or any(floats)) else result

    def _all_floats(self, operands: list[ast.expr]) -> ast.expr:
        """A test that up to three operands are floats. It never short-circuits past one, so all are evaluated."""
        classes = [python.attribute(operand, "__class__") for operand in operands]
        test = ast.Compare(classes[0], [ast.Is() for _ in classes[:2]], [*classes[1:2], self.module.helper(float)])
        return ast.BinOp(test, ast.BitAnd(), self._all_floats(operands[2:])) if operands[2:] else test

    def _truth(self, callee: ast.expr, operand: ast.expr) -> ast.expr:
        if self.is_float(operand):
            return self.fill(fast_paths.FLOAT_TRUTH, a=operand)
        if is_constant(operand):
            return python.call(callee, operand)
        first, again = self.reusable(operand)
        return self.fill(fast_paths.TRUTH, first=first, a=again, slow=python.call(callee, again))

    def _scope(self, callee: ast.expr, caller: ast.expr, value: ast.expr, *, may_cache: bool) -> ast.expr:
        """The lookup of `a` in `a.b`. With `may_cache`, the result is reused until something could change it."""
        path = path_of(value) if may_cache and isinstance(caller, ast.Name) else None
        value = self.expression(value)
        if path:
            assert isinstance(caller, ast.Name)
            temporary = python.name(f"__{'.'.join(path)} for {caller.id}")
            if temporary.id in self.facts.cached:
                return temporary
            self.facts.cached[temporary.id] = (path[0],)
        else:
            temporary = self.temporary()
        if isinstance(cls := self.module.value_of(value), ObjectType):
            pattern = fast_paths.FIRST_INSTANCE if may_cache else fast_paths.ONLY_INSTANCE
            name, slow = python.constant(cls.__asset_name__), python.call(callee, caller, value)
            found = self.fill(pattern, a=temporary, caller=caller, name=name, slow=slow)
        else:
            found = self.fill(fast_paths.SCOPE, a=temporary, value=value, slow=python.call(callee, caller, temporary))
        python.info(found).cached_in = temporary if path else None
        return found


def _literal(number: float) -> ast.expr:
    python.info(literal := python.constant(number)).is_real = True
    return literal


def _keeps_variables(entry: Builtin) -> bool:
    """Whether a built-in certainly changes no variable. One that takes any value might run its `toString`."""
    takes_numbers = all(required_type(parameter)[0] in _NUMBER_TYPES for parameter in entry.parameters)
    return takes_numbers and entry.effect in ("reads", "random", "isolated")
