"""Evaluating expressions and assignments on types in place of values."""

from __future__ import annotations

from collections.abc import Container

from gmlike.gml import kinds, resolved
from gmlike.gml.lowering.expressions import ACCESSORS
from gmlike.gml.resolved import Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin, registry
from gmlike.porting.inference.access import Access
from gmlike.porting.inference.calls import Argument, Calls
from gmlike.porting.inference.facts import AsFloat, Context, Events, HexLiteral, IndexInRange, NextIndex, constant_index
from gmlike.porting.inference.lattice import ANY_OBJECT, STALE, UNKNOWN, Code, Owner, Type, of_kind
from gmlike.porting.inference.library import Call, Library
from gmlike.porting.inference.models import MODELS
from gmlike.porting.inference.scalars import Scalars


class Evaluator:
    """The solver runs an evaluation again whenever a cell that it read has grown."""

    def __init__(self, access: Access, enums: Container[str]) -> None:
        self.access, self.heap, self.facts, self.solver = access, access.heap, access.facts, access.solver
        self.calls = Calls(access, lambda *call: self.library.call(Call(*call)))
        self.library: Library = Library(self.calls, MODELS)
        self._scalars = Scalars(access, enums)
        self._is_old = access.profile.dialect != "2.3"

    def no_result(self, signature: Signature) -> Type:
        return Type(kinds.BIT if self._is_old and signature.unit.role == "function" else kinds.UNDEFINED)

    def moved(self, node: Node, context: Context) -> Type:
        """Evaluate an expression whose value is stored or passed on."""
        value = self.evaluate(node, context)
        is_new = isinstance(node, tree.ArrayLiteral) or (
            isinstance(node, resolved.DirectCall) and node.function.name == "array_create"
        )
        if not is_new:
            self.facts.share(value)
        return value

    def arguments(self, nodes: list[Node], context: Context) -> list[Argument]:
        return [Argument(self.moved(node, context), node) for node in nodes]

    def evaluate(self, node: Node, context: Context) -> Type:
        """The type of an expression, or of the value that a statement stores."""
        self.facts.contexts[node] = context
        self.facts.types[node] = value = self._evaluate(node, context)
        return value

    def _evaluate(self, node: Node, context: Context) -> Type:
        frame, access = self.heap.frames[context.signature], self.access
        match node:
            case tree.Member():
                return self._member(node, context)
            case resolved.Keyword():
                if node.word == "other" and context.other is frame.other:
                    self.facts.activities[node].reads_other = True
                if node.word == "global":
                    return self.heap.globals.type
                return self.solver.read(context.self if node.word == "self" else context.other)
            case tree.Literal():
                return Type(kinds.SMALL_INT) if isinstance(node, HexLiteral) else self._scalars.literal(node.value)
            case resolved.Local():
                return access.get(frame.locals[node.name], node)
            case resolved.Constant():
                return self._scalars.constant(node)
            case tree.Binary():
                left, right = self.evaluate(node.left, context), self.evaluate(node.right, context)
                return self._scalars.operation(node.operator, left, right, node.right)
            case resolved.DirectCall():
                return self._direct_call(node, context)
            case tree.Assign():
                value = self.moved(node.value, context)
                if node.operator:
                    value = self._scalars.operation(
                        node.operator, self.evaluate(node.target, context), value, node.value
                    )
                self.store(node.target, value, node, context)
                return value
            case tree.Evaluate():
                return self.evaluate(node.value, context)
            case tree.Index():
                return self._index(node, context)
            case tree.Increment():
                before = self.evaluate(node.target, context)
                self.store(node.target, after := self._scalars.operation("-", before, Type(kinds.BIT)), node, context)
                return self.solver.join(after, before) if node.gives_old_value else after
            case tree.Unary():
                operand = self.evaluate(node.operand, context)
                if node.operator == "-" and isinstance(node.operand, tree.Literal) and node.operand.value == 1:
                    return Type(kinds.MINUS_ONE)
                return self._scalars.operation({"!": "==", "-": "-", "~": "^"}[node.operator], operand, operand)
            case tree.Conditional():
                self.evaluate(node.condition, context)
                return self.solver.join(self.evaluate(node.if_true, context), self.evaluate(node.if_false, context))
            case resolved.WorldVariable():
                index = [Argument(self.evaluate(node.index, context), node.index)] if node.index else []
                return self.library.declared_result(Call(node.variable.reader, index, node, context))
            case tree.Return():
                value = self.moved(node.value, context) if node.value else self.no_result(context.signature)
                access.put(frame.result, value, node.value)
            case tree.Throw():
                self.heap.escape(self.evaluate(node.value, context))
            case AsFloat():
                value = self.evaluate(node.operand, context)
                if value.kind & kinds.INT:
                    atoms = tuple(atom for atom in value.atoms if not isinstance(atom, str))
                    return Type(value.kind & ~kinds.INT | kinds.WHOLE, atoms)
                return value
            case resolved.Static():
                return access.get(self.heap.variable(frame.owner, node.name), node)
            case resolved.Argument():
                self.evaluate(node.index, context)
                return self.solver.join(access.get(frame.arguments, node), Type(kinds.UNDEFINED))
            case resolved.ArgumentCount():
                return Type(kinds.SMALL_INT)
            case resolved.Placed():
                # While there is no such instance, it is a number.
                return self.solver.join_all([Type(STALE), *(owner.type for owner in self.heap.placed[node.name])])
            case _:
                return self._made(node, context)
        return Type()

    def _made(self, node: Node, context: Context) -> Type:
        """The type of a literal that holds other values, of a function, or of a call of one."""
        match node:
            case tree.Template():
                for part in node.parts:
                    self.facts.shown.update(dict.fromkeys(self.evaluate(part, context).atoms))
                return of_kind(kinds.STRING)
            case tree.ArrayLiteral():
                return self._array(node, self.arguments(node.items, context))
            case tree.StructLiteral():
                owner = self.heap.literal(field.name for field in node.fields)
                for field in node.fields:
                    self.access.write([owner], 0, field.name, self._field(field.value, owner, context), field.value)
                return owner.type
            case resolved.FunctionValue():
                if isinstance(node.function, resolved.PythonFunction):
                    return Type(UNKNOWN)
                return Type(
                    kinds.FUNCTION, (Code(node.function) if isinstance(node.function, Signature) else node.function,)
                )
            case resolved.MethodValue():
                if node.is_bound:
                    self.solver.connect(context.self, self.heap.frames[node.function].self)
                return Type(kinds.METHOD, (Code(node.function, node.is_bound),))
            case resolved.DeclaredMethod():
                return Type(kinds.METHOD | kinds.FUNCTION, (Code(node.function, True), Code(node.function)))
            case tree.Call():
                callee, scope = self.evaluate(node.callee, context), self.solver.read(context.self)
                if isinstance(node.callee, tree.Member):
                    scope = self.access.scopes(self.facts.types[node.callee.owner], node.callee, context)
                return self.calls.call(callee, scope, self.arguments(node.arguments, context), node, context)
            case tree.New():
                callee = self.evaluate(node.callee, context)
                return self.calls.construct(callee, self.arguments(node.arguments, context), node, context)
            case resolved.Inherit():
                return self._inherit(node, context)
        assert isinstance(node, resolved.Failure), node
        return Type()

    def _inherit(self, node: Node, context: Context) -> Type:
        unit = context.signature.unit
        assert unit.owner and unit.event
        owner = self.heap.objects[unit.owner.__asset_name__]
        # It stands for any handler that is written in Python.
        self.facts.activities[node].callees[Events(owner, ())] = True
        for ancestor in list(owner.ancestors())[1:]:
            for handler in self.calls.own_handlers[ancestor]:
                if handler.event == unit.event:
                    self.calls.enter(handler, Type(), self.solver.read(context.other), [], node)
        return Type(kinds.UNDEFINED)

    def _array(self, node: tree.ArrayLiteral, items: list[Argument]) -> Type:
        array = self.access.made_at(node)
        self.facts.lengths[array] = len(items)
        if items:
            self.facts.flat.add(array)
        for item in items:
            self.access.put(array.element, *item)
        return Type(kinds.ARRAY, (array,))

    def _field(self, node: Node, struct: Owner, context: Context) -> Type:
        """In a struct literal a function is bound to the new struct, which is also `self`."""
        match node:
            case tree.ArrayLiteral():
                value = self._array(node, [Argument(self._field(item, struct, context), item) for item in node.items])
            case resolved.MethodValue():
                self.solver.add(self.heap.frames[node.function].self, struct.type)
                value = Type(kinds.METHOD, (Code(node.function, True),))
            case resolved.Keyword(word="self" | "other"):
                value = struct.type if node.word == "self" else self.solver.read(context.self)
            case _:
                return self.moved(node, context)
        self.facts.types[node] = value
        return value

    def _owners(self, node: tree.Member, context: Context) -> tuple[list[Owner], int]:
        owners, untracked = self.access.owners(self.evaluate(node.owner, context), node, context)
        if isinstance(node, resolved.InstanceVariable) and untracked and node.name not in ("id", "object_index"):
            return [*owners, ANY_OBJECT], 0
        return owners, untracked

    def _member(self, node: tree.Member, context: Context) -> Type:
        value = self.access.read(*self._owners(node, context), node.name, node)
        return Type(UNKNOWN, value.atoms) if isinstance(node, resolved.BareAlarm) else value

    def _direct_call(self, node: resolved.DirectCall, context: Context) -> Type:
        function = node.function
        if isinstance(function, Builtin):
            arguments = [Argument(self.evaluate(each, context), each) for each in node.arguments]
            call = Call(function, arguments, node, context)
            for stored, _ in call.named("val", "value", "values", "arguments"):
                self.facts.share(stored)
            return self.library.call(call)
        scope, arguments = self.solver.read(context.self), self.arguments(node.arguments, context)
        if isinstance(function, Signature):
            return self.calls.enter(function, scope, self.solver.read(context.other), arguments, node)
        return self.calls.call(Type(UNKNOWN), scope, arguments, node, context)

    def _accessor(self, node: tree.Index, context: Context, stored: Argument | None = None) -> Type:
        arguments = [Argument(self.evaluate(each, context), each) for each in (node.container, *node.keys)]
        entry = registry().functions[ACCESSORS[node.accessor][stored is not None]]
        return self.library.call(Call(entry, [*arguments, stored] if stored else arguments, node, context))

    def _note_indices(self, container: Type, node: tree.Index, context: Context) -> int:
        """Evaluate the indices, and return how many arrays deep they go. Before 2.3 rows are part of their array."""
        for key in node.keys:
            self.evaluate(key, context)
        self.facts.has_rows |= self._is_old and len(node.keys) == 2
        if array := container.collection():
            (self.facts.with_rows if self._is_old and len(node.keys) == 2 else self.facts.flat).add(array)
        return 1 if self._is_old else len(node.keys)

    def _index(self, node: tree.Index, context: Context) -> Type:
        if node.accessor in ACCESSORS:
            return self._accessor(node, context)
        value = self.evaluate(node.container, context)
        for _ in range(self._note_indices(value, node, context)):
            value = self.access.element(value, node)
        if self._is_old and len(node.keys) == 2:
            return self.solver.join(value, self.access.element(value, node))
        return value

    def store(self, target: Node, value: Type, node: Node | None, context: Context) -> None:
        frame, access = self.heap.frames[context.signature], self.access
        self.facts.contexts[target] = context
        match target:
            case resolved.Local():
                access.put(frame.locals[target.name], value, node)
            case tree.Member():
                owners, untracked = access.owners(self.evaluate(target.owner, context), target, context)
                access.write(owners, untracked, target.name, value, node)
            case resolved.Static():
                access.put(self.heap.variable(frame.owner, target.name), value, node)
            case resolved.Argument():
                self.evaluate(target.index, context)
                access.put(frame.arguments, value, node)
            case resolved.WorldVariable():
                self.evaluate(target, context)
                self.heap.escape(value)
            case tree.Index() if target.accessor in ACCESSORS:
                self._accessor(target, context, Argument(value, node))
            case tree.Index():
                self._store_entry(target, value, node, context)

    def _store_entry(self, target: tree.Index, value: Type, node: Node | None, context: Context) -> None:
        """A write to an entry makes the array, and each inner one, if there is none."""
        access, container = self.access, self.evaluate(target.container, context)
        is_variable = not isinstance(target.container, tree.Index) or target.container.accessor not in ACCESSORS
        if is_variable and container.collection() is not access.alarms and not isinstance(target, IndexInRange):
            made = Type(kinds.ARRAY, (access.made_at(target),))
            self.store(target.container, made, None, context)
            container = self.solver.join(container, made)
        depth = self._note_indices(container, target, context)
        for level, key in enumerate(target.keys[-depth:], 1):
            stored = value if level == depth else Type(kinds.ARRAY, (access.made_at(target, depth=level),))
            access.add_element(container, stored, node if level == depth else None)
            if array := container.collection():
                self.facts.written.add(array)
                is_update = isinstance(node, tree.Increment) or (isinstance(node, tree.Assign) and node.operator)
                is_next = isinstance(target, NextIndex) and level == depth
                # However long the variable's other arrays are, this write may be the one that makes its first.
                if not (is_update or is_next or (len(target.keys) == 1 and constant_index(key) == 0)):
                    self.solver.add(array.element, Type(kinds.WHOLE if access.profile.windows else kinds.UNDEFINED))
            container = self.solver.join(access.element(container, target), stored)
