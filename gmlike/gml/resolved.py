"""The nodes that replace names and calls once they are resolved. A variable of `self` becomes a Member."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, TypeGuard

from gmlike.assets import Event
from gmlike.engine.tables.program import Routine
from gmlike.gml.syntax.tree import Declarator, Function, Member, Node
from gmlike.gml.units import Unit
from gmlike.library.registry import Builtin, BuiltinVariable
from gmlike.values import Value


@dataclass(eq=False)
class Signature:
    """A function, with what resolving it found. It is not a Node, so a walk does not follow a call into it."""

    node: Function
    unit: Unit
    # Its declared name, or for a function literal the name of the variable that it is assigned to.
    name: str
    locals: dict[str, None] = field(default_factory=dict)
    statics: list[Declarator] = field(default_factory=list)
    # The game's functions that it calls by name, as an ordered set.
    callees: dict[Signature, None] = field(default_factory=dict)
    # Whether it uses `argument[n]` or `argument_count`, so that its arguments must be kept in a list.
    has_argument_list: bool = False
    # Whether it is declared in its unit's own code, and not inside another function.
    is_top_level: bool = False
    # How deep its loops, switches and `try` statements nest.
    nesting: int = 0

    @property
    def is_root(self) -> bool:
        """Whether it is its unit's whole text."""
        return self.node is self.unit.root

    @property
    def is_function(self) -> bool:
        """Whether GML can call it, unlike an event, creation code or the top level of a script."""
        return not self.is_root or self.unit.role == "function"

    @property
    def event(self) -> Event | None:
        """The event that it handles. A function declared inside an event handles none."""
        return self.unit.event if self.is_root else None

    def walk_with_statics(self) -> list[Node]:
        """Every node of the function, then of its statics' initialisers, which resolving takes out of the body."""
        return [node for top in (self.node, *self.statics) for node in top.walk()]


class PythonFunction(NamedTuple):
    """A script function that is written in Python."""

    name: str
    routine: Routine


Callee = Signature | PythonFunction | Builtin


@dataclass(eq=False)
class Local(Node):
    name: str


@dataclass(eq=False)
class Static(Node):
    name: str


@dataclass(eq=False)
class Argument(Node):
    """An entry of the function's list of arguments."""

    index: Node


@dataclass(eq=False)
class ArgumentCount(Node):
    pass


@dataclass(eq=False)
class Keyword(Node):
    """`self`, `other` or `global`."""

    word: str
    is_instance: bool = False


@dataclass(eq=False)
class InstanceVariable(Member):
    """A built-in variable of something known to be an instance."""


@dataclass(eq=False)
class BareAlarm(Member):
    """`alarm` with no index, of something that may be an instance or a struct."""


@dataclass(eq=False)
class WorldVariable(Node):
    variable: BuiltinVariable
    index: Node | None


@dataclass(eq=False)
class Constant(Node):
    """A built-in constant, an enum's member, an asset or an object."""

    name: str
    value: Value


@dataclass(eq=False)
class Placed(Node):
    """An instance by the name that the room editor gave it."""

    name: str


@dataclass(eq=False)
class FunctionValue(Node):
    function: Callee


@dataclass(eq=False)
class MethodValue(Node):
    """A function literal, which is bound to the scope that evaluates it."""

    function: Signature
    is_bound: bool


@dataclass(eq=False)
class DeclaredMethod(Node):
    """A function declared by name in an event or a function: `self`'s variable if it has it, else the function."""

    function: Signature


@dataclass(eq=False)
class DirectCall(Node):
    function: Callee
    arguments: list[Node]


@dataclass(eq=False)
class Inherit(Node):
    """`event_inherited()`, written in the event itself."""


@dataclass(eq=False)
class Failure(Node):
    """Something that cannot run. It stops the game only when it is reached, as it would in GameMaker."""

    message: str
    can_be_caught: bool = False


def is_keyword(node: Node, word: str) -> bool:
    """Whether a node is this one of `self`, `other` and `global`."""
    return isinstance(node, Keyword) and node.word == word


def is_object(node: Node) -> TypeGuard[Constant]:
    """Whether a node is the name of an object."""
    return isinstance(node, Constant) and isinstance(node.value, type)
