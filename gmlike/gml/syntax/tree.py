"""The syntax tree. `at` is an offset in the source: the place that an error in the node should point to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from gmlike.values import Value


@dataclass(eq=False)
class Node:
    at: int

    def children(self) -> list[Node]:
        """The nodes directly inside this one, in source order."""
        found = []
        for value in self.__dict__.values():
            if value.__class__ is list:
                found += [item for item in value if isinstance(item, Node)]
            elif isinstance(value, Node):
                found.append(value)
        return found

    def walk(self, *, into_functions: bool = True) -> Iterator[Node]:
        """This node and all inside it, in source order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            kind = node.__class__
            if kind is not Name and kind is not Literal and (into_functions or kind is not Function or node is self):
                pending += node.children()[::-1]


# Expressions


@dataclass(eq=False)
class Literal(Node):
    value: Value


@dataclass(eq=False)
class Name(Node):
    name: str


@dataclass(eq=False)
class Template(Node):
    parts: list[Node]


@dataclass(eq=False)
class ArrayLiteral(Node):
    items: list[Node]


@dataclass(eq=False)
class Field(Node):
    name: str
    value: Node


@dataclass(eq=False)
class StructLiteral(Node):
    fields: list[Field]


@dataclass(eq=False)
class Member(Node):
    owner: Node
    name: str


@dataclass(eq=False)
class Index(Node):
    """`accessor` is the mark after the bracket, or empty for a plain array."""

    container: Node
    accessor: str
    keys: list[Node]


@dataclass(eq=False)
class Call(Node):
    callee: Node
    arguments: list[Node]


@dataclass(eq=False)
class New(Node):
    callee: Node
    arguments: list[Node]


@dataclass(eq=False)
class Unary(Node):
    operator: str
    operand: Node


@dataclass(eq=False)
class Binary(Node):
    left: Node
    operator: str
    right: Node


@dataclass(eq=False)
class Conditional(Node):
    condition: Node
    if_true: Node
    if_false: Node


@dataclass(eq=False)
class Increment(Node):
    """`++` or `--`; `operator` is "+" or "-"."""

    target: Node
    operator: str
    gives_old_value: bool


@dataclass(eq=False)
class Declarator(Node):
    """A name with an optional value: a parameter, an enum's member, or one variable of a declaration."""

    name: str
    value: Node | None


@dataclass(eq=False)
class Function(Node):
    """A function, declared or as a literal. A whole event is one too."""

    name: str
    parameters: list[Declarator]
    parent: Call | None
    body: list[Node]
    is_constructor: bool = False
    is_declaration: bool = False


# Statements


@dataclass(eq=False)
class Comment(Node):
    text: str
    own_line: bool


@dataclass(eq=False)
class Block(Node):
    body: list[Node]


@dataclass(eq=False)
class Declaration(Node):
    """`keyword` is "var", "static" or "globalvar"."""

    keyword: str
    declarators: list[Declarator]


@dataclass(eq=False)
class Enum(Node):
    name: str
    members: list[Declarator]


@dataclass(eq=False)
class Assign(Node):
    """`operator` is empty for `=`, and "+" for `+=`."""

    target: Node
    operator: str
    value: Node


@dataclass(eq=False)
class Evaluate(Node):
    value: Node


@dataclass(eq=False)
class If(Node):
    condition: Node
    body: list[Node]
    otherwise: list[Node]


@dataclass(eq=False)
class Loop(Node):
    """`while`, or `for` after its first statement."""

    condition: Node
    body: list[Node]
    advance: list[Node] = field(default_factory=list)


@dataclass(eq=False)
class DoUntil(Node):
    body: list[Node]
    condition: Node


@dataclass(eq=False)
class Repeat(Node):
    count: Node
    body: list[Node]


@dataclass(eq=False)
class With(Node):
    target: Node
    body: list[Node]


@dataclass(eq=False)
class Case(Node):
    """`label` is None for `default`."""

    label: Node | None
    body: list[Node]


@dataclass(eq=False)
class Switch(Node):
    value: Node
    cases: list[Case]


@dataclass(eq=False)
class Jump(Node):
    """`keyword` is "break" or "continue"."""

    keyword: str


@dataclass(eq=False)
class Return(Node):
    value: Node | None


@dataclass(eq=False)
class Throw(Node):
    value: Node


@dataclass(eq=False)
class Try(Node):
    body: list[Node]
    caught: Node | None
    handler: list[Node] | None
    final_body: list[Node]
