"""From the parser's tree to the resolved tree: every name replaced by its meaning, and every misuse reported."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import permutations

from gmlike.engine.instance import READ_ONLY
from gmlike.errors import GameError
from gmlike.gml import resolved
from gmlike.gml.callees import CallResolver
from gmlike.gml.enums import KEYWORD_VALUES, Enums
from gmlike.gml.naming import SCOPE_WORDS, world_variables
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import BuiltinVariable

_WRITABLE = (
    tree.Member, tree.Index,
    resolved.Local, resolved.Static, resolved.Argument, resolved.WorldVariable, resolved.Failure,
)  # fmt: skip
_LOOPS = (tree.Loop, tree.DoUntil, tree.Repeat, tree.With)


def resolve(symbols: Symbols, signatures: Iterable[Signature]) -> None:
    """Resolve some of a game's functions in place."""
    enums, variables = Enums(symbols), world_variables(symbols)
    for signature in signatures:
        _Resolver(signature, symbols, variables, enums).resolve_function()


def _declared(nodes: list[Node], keyword: str) -> set[str]:
    inner = tree.Block(0, nodes).walk(into_functions=False)
    found = (node for node in inner if isinstance(node, tree.Declaration) and node.keyword == keyword)
    return {declarator.name for node in found for declarator in node.declarators}


def _drop_dead_declarations(function: tree.Function) -> None:
    """Where a macro chooses whether a name is a static or a `var`, keep only the chosen branch, as GameMaker does."""
    for node in function.walk(into_functions=False):
        match node:
            case tree.If(condition=tree.Name(name="true" | "false" as truth)):
                live, dead = (node.body, node.otherwise) if truth == "true" else (node.otherwise, node.body)
                if any(_declared(live, a) & _declared(dead, b) for a, b in permutations(("static", "var"))):
                    dead.clear()


class _Resolver(CallResolver):
    def __init__(
        self, signature: Signature, symbols: Symbols, variables: dict[str, BuiltinVariable], enums: Enums
    ) -> None:
        super().__init__(signature, symbols, variables)
        self.enums = enums
        # The loops, switches and `finally` blocks (as their `try`) that enclose the current node.
        self.enclosing: list[Node] = []
        self.in_static = False
        self.nesting = 0

    def resolve_function(self) -> None:
        signature, function = self.signature, self.signature.node
        names, variables = set(), list[tree.Declarator]()
        for node in function.walk(into_functions=False):
            if isinstance(node, tree.Name):
                names.add(node.name)
            elif isinstance(node, tree.Declaration) and node.keyword == "static":
                self.static_names.update(declarator.name for declarator in node.declarators)
            elif isinstance(node, tree.Declaration) and node.keyword == "var":
                variables += node.declarators
        if any(declarator.name in self.static_names for declarator in variables):
            _drop_dead_declarations(function)
            self.static_names, kept = _declared(function.body, "static"), _declared(function.body, "var")
            variables = [declarator for declarator in variables if declarator.name in kept]
        signature.has_argument_list |= not names.isdisjoint(("argument", "argument_count"))
        for parameter in list(function.parameters):
            # GameMaker accepts such parameters. What `self` or `other` then means is not known, so it must be unused.
            if parameter.name == "undefined" or (parameter.name in ("self", "other") and parameter.name not in names):
                parameter.name = f"unused_{parameter.name}_{len(signature.locals)}"
            if parameter.name in signature.locals:
                self.error(parameter.at, f"two parameters are called {parameter.name}")
            self.declare(parameter.at, parameter.name)
            self.declared_so_far.add(parameter.name)
        for parameter in list(function.parameters):
            parameter.value = parameter.value and self.visit(parameter.value)
        if parent := function.parent:
            parent.callee, parent.arguments = self.constructor(parent.callee), self.visit_all(parent.arguments)
        for declarator in variables:
            self.declare(declarator.at, declarator.name)
        function.body = self.visit_all(function.body)

    def declare(self, at: int, name: str) -> None:
        if name in SCOPE_WORDS or name in KEYWORD_VALUES:
            self.error(at, f"'{name}' is a keyword, and cannot name a variable")
        self.signature.locals[name] = None

    def visit_all(self, nodes: list[Node]) -> list[Node]:
        return [self.visit(node) for node in nodes]

    def visit(self, node: Node) -> Node:
        match node:
            case tree.Name():
                return self.index_bare_alarm(self.variable(node.at, node.name))
            case tree.Literal() | tree.Comment():
                return node
            case tree.Binary():
                node.left, node.right = self.visit(node.left), self.visit(node.right)
            case tree.Member():
                return self.index_bare_alarm(self.dotted(node, is_read=True))
            case tree.Index():
                return self.indexed(node, is_read=True)
            case tree.Call(callee=tree.Name(name=name)):
                return self.call(node.at, name, self.visit_all(node.arguments))
            case tree.Assign():
                node.value = self.visit(node.value)
                node.target = self.target(node.target)
            case tree.Increment():
                node.target = self.target(node.target)
            case tree.New():
                node.callee, node.arguments = self.constructor(node.callee), self.visit_all(node.arguments)
            case tree.Function():
                return self.function(node)
            case tree.Template():
                node.parts = [self.as_struct(part) for part in self.visit_all(node.parts)]
            case tree.StructLiteral():
                in_static, self.in_static = self.in_static, False
                self.visit_children(node)
                self.in_static = in_static
            case tree.Loop() | tree.DoUntil() | tree.Repeat() | tree.With() | tree.Switch() | tree.Try():
                self.nesting += 1
                self.signature.nesting = max(self.signature.nesting, self.nesting)
                node = self.statement(node)
                self.nesting -= 1
            case _:
                return self.statement(node)
        return node

    def statement(self, node: Node) -> Node:
        match node:
            case tree.Declaration():
                return self.declaration(node)
            case tree.Enum():
                return tree.Block(node.at, [])
            case tree.Evaluate(value=tree.Name(name=name)) if failure := self.unported(node.at, name):
                node.value = failure
            case tree.Evaluate(value=tree.Call(callee=tree.Name(name=name)) as call):
                node.value = self.call(call.at, name, self.visit_all(call.arguments), is_used=False)
            case tree.Evaluate(value=tree.Name() | tree.Member() | tree.Index() as value):
                self.notice(node.at, "this names a variable and does nothing with it")
                return tree.Block(node.at, self.calls_in(value))
            case tree.With():
                node.target = self.scope(node.target)
                self.instance_scopes.append(self.is_instance(node.target))
                node.body = self.inside(node, node.body)
                self.instance_scopes.pop()
            case tree.Try():
                self.catchers += node.handler is not None
                node.body = self.visit_all(node.body)
                self.catchers -= node.handler is not None
                if isinstance(node.caught, tree.Name):
                    self.declare(node.caught.at, node.caught.name)
                    self.declared_so_far.add(node.caught.name)
                    node.caught = self.target(node.caught)
                node.handler = node.handler and self.visit_all(node.handler)
                node.final_body = self.inside(node, node.final_body)
            case tree.Jump() | tree.Return():
                return self.jump(node)
            case tree.Loop() | tree.DoUntil() | tree.Repeat() | tree.Switch():
                self.enclosing.append(node)
                self.visit_children(node)
                self.enclosing.pop()
            case _:
                self.visit_children(node)
        return node

    def calls_in(self, node: Node) -> list[Node]:
        """A bare `a.b` is not evaluated, unless getting to it has effects."""
        has_effects = any(isinstance(inner, (tree.Call, tree.New, tree.Increment)) for inner in node.walk())
        return [tree.Evaluate(node.at, self.visit(node))] if has_effects else []

    def visit_children(self, node: Node) -> None:
        fields = vars(node)
        for name, value in fields.items():
            if isinstance(value, Node):
                fields[name] = self.visit(value)
            elif isinstance(value, list):
                fields[name] = self.visit_all(value)

    def inside(self, statement: Node, body: list[Node]) -> list[Node]:
        self.enclosing.append(statement)
        body = self.visit_all(body)
        self.enclosing.pop()
        return body

    def jump(self, node: tree.Jump | tree.Return) -> Node:
        keyword = node.keyword if isinstance(node, tree.Jump) else "return"
        ends_at = {"break": (*_LOOPS, tree.Switch), "continue": _LOOPS, "return": ()}[keyword]
        for statement in reversed(self.enclosing):
            if isinstance(statement, ends_at):
                return node
            if isinstance(statement, tree.Try):
                self.error(node.at, f"'{keyword}' cannot leave a 'finally' block")
        if isinstance(node, tree.Return):
            self.visit_children(node)
            return node
        if keyword == "continue" and self.enclosing and isinstance(self.enclosing[-1], tree.Switch):
            return tree.Jump(node.at, "break")
        # Outside any loop, GameMaker treats these as `exit`.
        self.notice(node.at, f"'{keyword}' is outside any loop, so it acts as 'exit'")
        return tree.Return(node.at, None)

    def declaration(self, node: tree.Declaration) -> Node:
        assignments: list[Node] = []
        for declarator in node.declarators:
            at, name = declarator.at, declarator.name
            if node.keyword == "static":
                if not self.signature.is_function:
                    self.error(at, "'static' belongs inside a function")
                self.in_static = True
                declarator.value = self.visit(declarator.value or tree.Literal(at, None))
                self.in_static = False
                self.signature.statics.append(declarator)
                continue
            value = declarator.value and self.visit(declarator.value)
            self.declared_so_far.add(name)
            if value:
                assignments.append(tree.Assign(at, self.target(tree.Name(at, name)), "", value))
        return tree.Block(node.at, assignments)

    def function(self, node: tree.Function) -> Node:
        signature = self.symbols.signatures[node]
        if node.is_declaration and signature.is_top_level and self.unit.role == "script":
            return tree.Block(node.at, [])
        method = resolved.MethodValue(node.at, signature, is_bound=not self.in_static)
        if node.is_declaration:
            return tree.Assign(node.at, tree.Member(node.at, self.keyword(node.at, "self"), node.name), "", method)
        return method

    def constructor(self, node: Node) -> Node:
        if isinstance(node, tree.Name) and not self.local(node.at, node.name):
            symbols = self.symbols
            if not any(node.name in names for names in (symbols.functions, symbols.methods, symbols.assigned)):
                return self.unknown_function(node, node.name)
        return self.visit(node)

    def index_bare_alarm(self, node: Node) -> Node:
        """`alarm` with no index means `alarm[0]`, unless it is a struct's own variable."""
        if not (isinstance(node, tree.Member) and node.name == "alarm") or resolved.is_keyword(node.owner, "global"):
            return node
        if isinstance(node, resolved.InstanceVariable):
            return tree.Index(node.at, node, "", [tree.Literal(node.at, 0.0)])
        return resolved.BareAlarm(node.at, node.owner, node.name)

    def scope(self, node: Node) -> Node:
        """Resolve the left side of a dot, or the target of a `with`."""
        if isinstance(node, tree.Name) and node.name in SCOPE_WORDS:
            return self.keyword(node.at, node.name)
        return self.visit(node)

    def dotted(self, node: tree.Member, *, is_read: bool) -> Node:
        if isinstance(node.owner, tree.Name) and (failure := self.unported(node.at, node.owner.name)):
            return failure
        enum = node.owner.name if isinstance(node.owner, tree.Name) and node.owner.name in self.symbols.enums else None
        if enum is None or (node.name not in self.enums.members(enum) and self.could_be_variable(enum)):
            return self.member(node.at, self.scope(node.owner), node.name, is_read=is_read)
        try:
            return resolved.Constant(node.at, f"{enum}.{node.name}", self.enums.value(enum, node.name))
        except GameError as error:
            self.error(node.at, error.message)
            return resolved.Failure(node.at, error.message)

    def could_be_variable(self, name: str) -> bool:
        tables = (self.signature.locals, self.symbols.assigned, self.symbols.surroundings.assets)
        return any(name in table for table in tables)

    def indexed(self, node: tree.Index, *, is_read: bool) -> Node:
        node.keys = self.visit_all(node.keys)
        is_array = node.accessor in ("", "@")
        # Writing `a[0]` makes the array if need be, so `a` is not read.
        creates = is_array and not is_read
        container = node.container
        if isinstance(container, tree.Name):
            if container.name == "argument" and is_array and "argument" not in self.signature.locals:
                return resolved.Argument(node.at, node.keys[0])
            container = self.variable(container.at, container.name, is_read=not creates)
        elif isinstance(container, tree.Member):
            container = self.dotted(container, is_read=not creates)
        elif isinstance(container, tree.Index):
            container = self.indexed(container, is_read=not creates)
        else:
            container = self.visit(container)
        if is_array and isinstance(container, resolved.WorldVariable):
            if container.variable.indexed:
                return resolved.WorldVariable(container.at, container.variable, node.keys[0])
            # Games index this like the other view variables, and GameMaker ignores the index.
            if container.variable.reader.name == "view_enabled" and isinstance(node.keys[0], tree.Literal):
                return container
        node.container = container
        return node

    def target(self, node: Node) -> Node:
        """The left side of an assignment."""
        if isinstance(node, tree.Name):
            name, target = node.name, self.variable(node.at, node.name, is_read=False)
        elif isinstance(node, tree.Member):
            name, target = node.name, self.dotted(node, is_read=False)
        else:
            assert isinstance(node, tree.Index)
            name, target = "", self.indexed(node, is_read=False)
        if name == "alarm" and isinstance(target, tree.Member):
            return self.index_bare_alarm(target)
        if isinstance(target, resolved.WorldVariable) and target.variable.writer is None:
            return self.failure(node.at, f"'{target.variable.name}' is read-only", is_typo=True)
        if isinstance(target, resolved.InstanceVariable) and name in READ_ONLY:
            return self.failure(node.at, f"'{name}' is read-only", is_typo=True)
        if not isinstance(target, _WRITABLE):
            self.error(node.at, f"'{name}' is a constant, and cannot be assigned to")
        return target
