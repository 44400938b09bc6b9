"""Walking a script's resolved tree, to find how it uses each name."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import cast

from gmlike.engine.instance import Instance
from gmlike.errors import Place
from gmlike.gml import resolved
from gmlike.gml.outside_names import expectations, kind_by_name
from gmlike.gml.resolved import PythonFunction, Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.loading.playground import built_ins
from gmlike.loading.playground.conditions import Weights
from gmlike.loading.playground.slots import ENTRY, RESULT, Slot, Use, ancestry
from gmlike.loading.playground.words import AXES, PLAYER, Axis, says

_ACCESSORS: dict[str, Use] = {"|": "ds_list", "?": "ds_map", "#": "ds_grid", "": "array", "@": "array"}
_LOGIC = ("&&", "||", "^^")
_EQUALITY = ("==", "=", "!=")


@dataclass(eq=False)
class Routine:
    """An event or a function of the script."""

    signature: Signature
    parameters: list[Slot] = field(default_factory=list)
    locals: dict[str, Slot] = field(default_factory=dict)
    result: Slot = field(default_factory=Slot)
    callees: list[Routine] = field(default_factory=list)
    is_called: bool = False
    # The slots that its own code assigns, and those that it is sure to.
    writes: list[Slot] = field(default_factory=list)
    always_writes: set[Slot] = field(default_factory=set)
    # The axes that its own code moves the player on, and the built-ins that it calls.
    moves: set[Axis] = field(default_factory=set)
    built_ins: set[str] = field(default_factory=set)

    def parameter(self, number: int) -> Slot:
        """A parameter by position, as `argument[n]` reads it."""
        self.parameters += [Slot(f"argument{each}") for each in range(len(self.parameters), number + 1)]
        return self.parameters[number]

    def with_callees(self) -> list[Routine]:
        """Itself, and all that it calls."""
        found = [self]
        for routine in found:
            found += [callee for callee in dict.fromkeys(routine.callees) if callee not in found]
        return found


@dataclass
class MissingFunction:
    """A function that the script calls and does not define."""

    result: Slot
    calls: list[list[Slot]] = field(default_factory=list)
    is_constructor: bool = False


class Usage:
    """All of a script's slots. `names` holds its bare names, which may be the player's variables or assets."""

    def __init__(self, symbols: Symbols, create_events: Sequence[Signature], selves: Sequence[str] = ()) -> None:
        self.symbols = symbols
        # The parameters and the objects that stand for the player.
        self._selves = selves
        self.names, self.globals, self.other = Slot(), Slot("global"), Slot("other")
        # The sources of every value that comes from a key, from a mouse's or a gamepad's button, and from a query.
        self.keys, self.other_buttons, self.query = Slot(), Slot(), Slot()
        # For each axis, what the positions that are tested for a collision are computed from.
        self.tested: dict[Axis, Slot] = {axis: Slot() for axis in AXES}
        self.values: dict[Node, Slot] = {}
        self.routines: dict[Signature, Routine] = {}
        self.missing: dict[str, MissingFunction] = {}
        # The functions that top-level code stores in variables, as in `jump = function() {...}`.
        top_level = (each for each in symbols.signatures.values() if each.is_top_level and not each.node.is_declaration)
        self.methods = {each.name: each for each in top_level if each.name in symbols.assigned_bare}
        self.comments: list[str] = []
        self.operations: list[tuple[Slot, str, Slot]] = []
        self.weights = Weights(self.values)
        self._scopes = [self.other, self.names]
        self._guards: list[Slot] = []
        self._loop_tests: list[Slot] = []
        self._set: set[Slot] = set()
        self.is_loop_test = False
        for self._is_create, signatures in ((True, create_events), (False, list(symbols.signatures.values()))):
            for signature in signatures:
                self._routine(signature)

    def slots(self) -> list[Slot]:
        """Every slot."""
        roots = [self.names, self.globals, self.other, *self.values.values()]
        roots += [slot for routine in self.routines.values() for slot in (*routine.parameters, routine.result)]
        return list(dict.fromkeys(slot for root in dict.fromkeys(roots) for slot in (root, *root.descendants())))

    def _routine(self, signature: Signature) -> Routine:
        if routine := self.routines.get(signature):
            return routine
        routine = self.routines[signature] = Routine(signature)
        outer = vars(self).get("_current"), self._scopes, self._guards, self._set
        self._current, self._guards, self._set = routine, [], set()
        self._scopes = [self.names, Slot("struct")] if signature.node.is_constructor else self._scopes
        for parameter in signature.node.parameters:
            slot = routine.locals[parameter.name] = Slot(parameter.name, place=self._place(parameter))
            routine.parameters.append(slot)
            if parameter.value:
                self._store(self._value(parameter.value), slot)
        for static in signature.statics:
            if static.value:
                self._store(self._value(static.value), self._local(static.name))
        self._block(signature.node.body)
        for node in signature.node.walk(into_functions=False):
            for operand, kind in expectations(node):
                if kind in ("sprite", "sound", "room", "font", "path", "function") and operand in self.values:
                    self.values[operand].uses.add(cast(Use, kind))
        self.weights.vote(signature.node.body)
        routine.always_writes = self._set
        self._current, self._scopes, self._guards, self._set = cast(Routine, outer[0]), *outer[1:]
        return routine

    def _place(self, node: Node) -> Place:
        return self._current.signature.unit.code.place(node.at)

    def _local(self, name: str) -> Slot:
        return self._current.locals.setdefault(name, Slot(name))

    # Statements

    def _block(self, body: Sequence[Node]) -> None:
        for node in body:
            self._statement(node)

    def _branch(self, body: Sequence[Node], guard: Slot) -> set[Slot]:
        """Walk code that may not run, and return what is set at its end."""
        before = set(self._set)
        self._guards.append(guard)
        self._block(body)
        self._guards.pop()
        after, self._set = self._set, before
        return after

    def _statement(self, node: Node) -> None:
        match node:
            case tree.Comment():
                self.comments.append(node.text)
            case tree.Assign():
                self._assign(node)
            case tree.If():
                test = self._used(node.condition, "condition")
                self._set = self._branch(node.body, test) & self._branch(node.otherwise, test)
            case tree.Loop() | tree.DoUntil():
                self.is_loop_test = True
                test = self._used(node.condition, "condition")
                self.is_loop_test = False
                self._loop_tests.append(test)
                self._branch([*node.body, *getattr(node, "advance", ())], test)
            case tree.Repeat():
                self._branch(node.body, self._used(node.count, "number"))
            case tree.Switch():
                value = self._value(node.value)
                for case in node.cases:
                    if case.label:
                        self._compare(value, self._value(case.label))
                    self._branch(case.body, value)
            case tree.With():
                with self._inside(target := self._used(node.target, "instance")):
                    self._branch(node.body, target)
            case tree.Return() if node.value:
                self._store(self._value(node.value), self._current.result)
            case tree.Evaluate() | tree.Throw():
                self._value(node.value)
            case tree.Block() | tree.Try() | tree.Jump() | tree.Return():
                self._block(node.children())
            case _:
                self._value(node)

    @contextmanager
    def _inside(self, target: Slot) -> Iterator[None]:
        self._scopes = [*self._scopes, self._scope_of(target)]
        yield
        self._scopes = self._scopes[:-1]

    def _scope_of(self, slot: Slot) -> Slot:
        """The player's own names for anything that stands for the player."""
        is_named_so = slot.owner is self.names and kind_by_name(slot.name) == "object" and says(slot.name, PLAYER)
        is_own_id = slot.owner is self.names and slot.name == "id"
        is_listed = slot.owner in (None, self.names) and slot.name in self._selves
        return self.names if is_named_so or is_own_id or is_listed else slot

    def _assign(self, node: tree.Assign) -> None:
        value = self._value(node.value)
        if node.operator:
            value = self._arithmetic(self._value(node.target), node.operator, value)
        self._write(node.target, value)

    def _write(self, target: Node, value: Slot) -> None:
        slot = self.values[target] = self._slot(target, is_read=False)
        self._store(value, slot)
        slot.is_assigned = True
        slot.is_initialised |= self._is_create and not slot.is_read_first
        self._current.writes.append(slot)
        self._set.add(slot)
        if slot.owner is self.names and slot.name in AXES:
            self._current.moves.add(slot.name)

    def _store(self, value: Slot, slot: Slot) -> None:
        value.copies.append(slot)
        slot.stored.append(value)
        slot.sources.append(value)
        slot.guards += self._guards

    # Expressions

    def _used(self, node: Node, use: Use) -> Slot:
        (slot := self._value(node)).uses.add(use)
        return slot

    def _value(self, node: Node) -> Slot:
        slot = self.values[node] = self._evaluate(node)
        return slot

    def _evaluate(self, node: Node) -> Slot:
        match node:
            case tree.Literal():
                return Slot(constant=_literal(node.value), place=self._place(node))
            case resolved.Constant():
                return Slot(constant=node.name)
            case resolved.Keyword():
                return {"self": self._scopes[-1], "other": self._scopes[-2], "global": self.globals}[node.word]
            case tree.Member() | tree.Index() | resolved.Local() | resolved.Static() | resolved.Argument():
                return self._slot(node, is_read=True)
            case resolved.WorldVariable():
                self._current.built_ins.add(node.variable.name)
                return Slot(sources=[self.keys] if node.variable.name.startswith("keyboard_") else [])
            case tree.Unary():
                operand = self._used(node.operand, "condition" if node.operator == "!" else "number")
                operand.uses |= {"negated"} if node.operator == "-" else set()
                return Slot(sources=[operand])
            case tree.Binary():
                return self._binary(node)
            case tree.Increment():
                self._write(node.target, value := Slot(sources=[self._used(node.target, "number")]))
                return value
            case tree.Conditional():
                result = Slot(sources=[self._used(node.condition, "condition")])
                for branch in (node.if_true, node.if_false):
                    self._store(self._value(branch), result)
                return result
            case tree.ArrayLiteral():
                result = Slot()
                for number, item in enumerate(map(self._value, node.items)):
                    self._store(item, result.part(f"[{number}]"))
                return result
            case tree.StructLiteral():
                result = Slot()
                for each in node.fields:
                    self._store(self._value(each.value), result.part(each.name))
                return result
            case resolved.DirectCall() | tree.Call() | tree.New():
                return self._call(node)
            case resolved.FunctionValue(function=PythonFunction(name=name)):
                return Slot(constant=name)
            case resolved.FunctionValue() | resolved.MethodValue() | resolved.DeclaredMethod():
                return self._function_value(node)
        return Slot(sources=[self._value(child) for child in node.children()])

    def _function_value(self, node: resolved.FunctionValue | resolved.MethodValue | resolved.DeclaredMethod) -> Slot:
        if not isinstance(node.function, Signature):
            return Slot(constant=node.function.name)
        routine = self._routine(node.function)
        slot = Slot(constant=None if isinstance(node, resolved.MethodValue) else node.function.name)
        slot.part(RESULT).sources.append(routine.result)
        return slot

    def _slot(self, node: Node, *, is_read: bool) -> Slot:
        match node:
            case resolved.Local() | resolved.Static():
                return self._local(node.name)
            case resolved.Argument(index=tree.Literal(value=float(number))) if 0 <= number < 16:
                return self._current.parameter(int(number))
            case tree.Member():
                owner = self._scope_of(self._value(node.owner))
                # In a `with`, a bare name may still be an asset or a constant, so it is kept among the names.
                if resolved.is_keyword(node.owner, "self") and owner is not self.names:
                    return self._foreign(node, owner, is_read=is_read)
                slot = owner.part(node.name, self._place(node))
            case tree.Index():
                container = self._value(node.container)
                container.uses |= {_ACCESSORS[node.accessor]} if node.accessor in _ACCESSORS else set()
                keys = [self._used(key, "index") for key in node.keys]
                # `var ax = 0; velocity[ax]` is `velocity[0]`.
                index = keys[0].stored[0] if self._is_fixed(keys[0]) else keys[0]
                is_numbered = len(keys) == 1 and (index.constant or "").isdecimal() and "array" in container.uses
                slot = container.part(f"[{index.constant}]" if is_numbered else ENTRY, self._place(node))
                slot.sources += keys
                if node.accessor == "$" and (name := (keys[0].constant or "").strip('"')).isidentifier():
                    slot = container.part(name, self._place(node))
            case _:
                return Slot()
        if is_read:
            slot.reads += 1
            slot.is_read_first |= slot not in self._set
        return slot

    def _is_fixed(self, slot: Slot) -> bool:
        """Whether a slot is a local that has been set once, and is not a loop's counter."""
        return not slot.owner and len(slot.stored) == 1 and slot not in ancestry(self._loop_tests)

    def _foreign(self, node: tree.Member, owner: Slot, *, is_read: bool) -> Slot:
        if not is_read or node.name in Instance.__built_in__ or node.name in owner.parts:
            slot = owner.part(node.name, self._place(node))
            slot.is_read_first |= is_read and slot not in self._set
            return slot
        slot = self.names.part(node.name, self._place(node))
        slot.read_in.append(owner)
        return slot

    def _binary(self, node: tree.Binary) -> Slot:
        if node.operator in _LOGIC:
            return Slot(sources=[self._used(node.left, "condition"), self._used(node.right, "condition")])
        left, right = self._value(node.left), self._value(node.right)
        if node.operator in _EQUALITY:
            self._compare(left, right)
            return Slot(sources=[left, right])
        if node.operator == "??":
            self._store(left, result := Slot())
            self._store(right, result)
            return result
        return self._arithmetic(left, node.operator, right)

    def _compare(self, left: Slot, right: Slot) -> None:
        left.compared.append(right)
        right.compared.append(left)

    def _arithmetic(self, left: Slot, operator: str, right: Slot) -> Slot:
        result = Slot(sources=[left, right])
        if operator == "+" and any("string" in side.uses or (side.constant or "")[:1] == '"' for side in (left, right)):
            for slot in (left, right, result):
                slot.uses.add("string")
            return result
        for side, other in ((left, right), (right, left)):
            side.uses.add("number")
            if operator == "*" and other.constant not in ("1", "2"):
                side.uses.add("factor")
        if operator == "-":
            right.uses.add("subtracted")
        elif operator in ("/", "div", "%"):
            right.uses.add("divisor")
        self.operations.append((left, operator, right))
        return result

    def _call(self, node: resolved.DirectCall | tree.Call | tree.New) -> Slot:
        callee = node.function if isinstance(node, resolved.DirectCall) else getattr(node.callee, "function", None)
        if isinstance(node, tree.Call) and isinstance(node.callee, tree.Member):
            callee = self.methods.get(node.callee.name)
        arguments = [self._value(argument) for argument in node.arguments]
        if isinstance(callee, Builtin):
            self._current.built_ins.add(callee.name)
            return built_ins.call(self, callee, arguments)
        if isinstance(callee, Signature):
            routine = self._routine(callee)
            routine.is_called |= routine is not self._current
            self._current.callees.append(routine)
            for number, argument in enumerate(arguments):
                self._store(argument, routine.parameter(number))
            self._set |= routine.always_writes
            self._store(routine.result, result := Slot())
            return result
        if isinstance(callee, PythonFunction):
            result = Slot(callee.name, place=self._place(node))
            missing = self.missing.setdefault(callee.name, MissingFunction(result))
            missing.calls.append(arguments)
            missing.is_constructor |= isinstance(node, tree.New)
            missing.result.sources += arguments
            return missing.result
        assert not isinstance(node, resolved.DirectCall)
        return self._used(node.callee, "function").part(RESULT)

    def move(self, axis: Axis, amounts: Sequence[Slot]) -> None:
        """Note that a built-in moves the current instance."""
        if self._scopes[-1] is self.names:
            position = self.names.part(axis)
            self._store(Slot(sources=[position, *amounts]), position)
            self._current.moves.add(axis)


def _literal(value: object) -> str:
    if isinstance(value, float):
        return re.sub(r"\.0$", "", repr(value))
    return "undefined" if value is None else json.dumps(value, ensure_ascii=False)
