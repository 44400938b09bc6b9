"""The state of lowering (the module's globals and the current function), and its entry points for nodes."""

from __future__ import annotations

import ast
import functools
import keyword
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from gmlike.engine.tables.tolerance import Tolerance
from gmlike.gml.effects import Effects
from gmlike.gml.inference import Inference, KindSource
from gmlike.gml.kinds import Kind
from gmlike.gml.lowering import python
from gmlike.gml.recursion import recursive_functions
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax.tree import Node
from gmlike.library.arguments import checked
from gmlike.library.registry import Builtin
from gmlike.profile import Profile
from gmlike.values import Value, python_name


class GameTraits(NamedTuple):
    """What lowering a function needs to know about the whole game."""

    profile: Profile
    has_to_string: bool
    # Only a game that can change the tolerance pays for looking it up.
    sets_tolerance: bool
    has_python: bool

    @classmethod
    def of(cls, symbols: Symbols) -> GameTraits:
        """The traits of an analysed game."""
        has_to_string = any("toString" in names for names in (symbols.assigned, symbols.methods, symbols.strings))
        return cls(
            symbols.profile, has_to_string, "math_set_epsilon" in symbols.mentioned, symbols.surroundings.has_python
        )


class Module:
    """The globals of lowered code. No global shares its name with any of `local_names`, so none is shadowed."""

    def __init__(self, traits: GameTraits, effects: Effects, recursive: set[Signature]) -> None:
        self.profile, self.sets_tolerance, self.has_python = traits.profile, traits.sets_tolerance, traits.has_python
        self.effects, self.recursive = effects, recursive
        self.inference: KindSource | None = None
        self.namespace: dict[str, Value] = {}
        self.local_names = {"self", "other", "world"}
        self.global_names: set[str] = set()
        self.names: dict[Hashable, str] = {}
        self._last_suffix: dict[str, int] = {}

    @classmethod
    def of(cls, symbols: Symbols) -> Module:
        """One module for all of a game's functions."""
        traits, signatures = GameTraits.of(symbols), symbols.signatures.values()
        module = cls(traits, Effects(has_to_string=traits.has_to_string), recursive_functions(signatures))
        module.local_names |= {python_name(name) for signature in signatures for name in signature.locals}
        return module

    def name_for(self, key: Hashable, wanted: str) -> str:
        """The unique global name for `key`: `wanted`, with a numeric suffix if that is taken."""
        if (name := self.names.get(key)) is None:
            name = base = python_name(wanted) if keyword.iskeyword(wanted) or wanted.startswith("__") else wanted
            while name in self.global_names or name in self.local_names:
                self._last_suffix[base] = self._last_suffix.get(base, 1) + 1
                name = f"{base}_{self._last_suffix[base]}"
            self.names[key] = name
            self.global_names.add(name)
        return name

    def bind(self, key: Hashable, wanted: str, value: Value) -> ast.Name:
        """Store a value in the global for `key`, and return that global's name."""
        self.namespace[name := self.name_for(key, wanted)] = value
        return python.name(name)

    def helper(self, function: Value) -> ast.Name:
        """The global for a helper: a function or class from gmlike or Python."""
        return self.bind(function, function.__name__, function)

    def call(self, function: Value, *arguments: ast.expr, **keywords: ast.expr) -> ast.Call:
        """A call of a helper."""
        return python.call(self.helper(function), *arguments, **keywords)

    def value_of(self, node: ast.AST) -> Value:
        """The value of a global's name; None for any other node."""
        return self.namespace.get(node.id) if isinstance(node, ast.Name) else None

    def callee_of(self, node: ast.AST) -> Value:
        """The helper or built-in that a node calls; None for any other node."""
        return self.value_of(node.func) if isinstance(node, ast.Call) else None

    def keys_by_name(self) -> dict[str, Hashable]:
        """The inverse of `names`."""
        return {name: key for key, name in self.names.items()}

    def builtin(self, entry: Builtin) -> ast.Name:
        """The global for a built-in function, wrapped so that its arguments are checked."""
        return self.bind(entry, entry.name, checked(entry))

    def function(self, signature: Signature) -> ast.Name:
        """The global for one of the game's functions."""
        wanted = signature.event.method if signature.event else python_name(signature.name)
        return python.name(self.name_for(signature, identifier(wanted)))


def identifier(text: str) -> str:
    """Any text made safe as a Python name."""
    return re.sub(r"^(?=[0-9])|^$|[^A-Za-z0-9_]", "_", text)


def instance_name(object_name: str) -> str:
    """What to call an instance of an object: `big_wall` for `obj_big_wall` or `oBigWall`."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", object_name).lower()
    return python_name(identifier(re.sub(r"^(?:object|obj|o|par)_(?=[a-z])", "", words)))


class Writer:
    """Collects one function's statements."""

    def __init__(self, module: Module, signature: Signature) -> None:
        self.module, self.signature, self.profile = module, signature, module.profile
        self.call = module.call
        self._inference = module.inference or Inference(signature)
        self.body: list[ast.stmt] = []
        # The Python names of `other` and `self`, and then of `self` in each enclosing `with`.
        self.scopes = ["other", "self"]
        self.uses_other = False
        # For each enclosing loop or switch, what emits a `continue` there. A switch passes it on to the outer loop.
        self.continue_emitters: list[Callable[[], None]] = []
        self._variables = {python_name(name) for name in signature.locals}
        self._taken = self._variables | {"self", "other"}
        self._last_suffix: dict[str, int] = {}
        self.arguments = self.fresh_name("arguments") if signature.has_argument_list else ""
        self.argument_count = self.fresh_name("argument_count") if signature.has_argument_list else ""
        self.statics = self.fresh_name("statics") if signature.statics else ""
        self.this_call = ""
        self.unused = self.fresh_name("_")
        # The GML offset of the statement being lowered.
        self.at = signature.node.at

    @property
    def self_(self) -> ast.Name:
        """GML's `self` at this point."""
        return python.name(self.scopes[-1])

    @property
    def world(self) -> ast.expr:
        """The World."""
        return python.attribute(python.name("self"), "world")

    def kind(self, node: Node) -> Kind:
        """The types that an expression may have."""
        return self._inference.of(node, self.signature)

    def tolerance(self) -> list[ast.expr]:
        """The epsilon argument of a comparison, unless it is always the default."""
        if self.profile.rules.comparisons_are_exact:
            return [python.constant(0)]
        if not self.module.sets_tolerance:
            return []
        part = python.call(python.attribute(self.world, "part"), self.module.helper(Tolerance))
        return [python.attribute(part, "epsilon")]

    def emit(self, statement: ast.stmt) -> None:
        """Add a statement."""
        if (record := python.info(statement)).at is None:
            record.at = self.at
        self.body.append(statement)

    @contextmanager
    def block(self) -> Iterator[list[ast.stmt]]:
        """Redirect emitted statements to a new list for the duration of the `with`."""
        outer, self.body = self.body, []
        yield self.body
        self.body = outer

    def fresh_name(self, wanted: str) -> str:
        """A local name that is not in use."""
        name = wanted
        while name in self._taken or name in self.module.global_names:
            self._last_suffix[wanted] = self._last_suffix.get(wanted, 1) + 1
            name = f"{wanted}_{self._last_suffix[wanted]}"
        self._taken.add(name)
        self.module.local_names.add(name)
        return name

    def is_invariant(self, expression: ast.expr) -> bool:
        """Whether an expression has the same value whenever it is evaluated."""
        if isinstance(expression, ast.Name):
            return expression.id not in self._variables
        return isinstance(expression, ast.Constant)

    def spill(self, expression: ast.expr, wanted: str = "value") -> ast.expr:
        """Evaluate an expression now, into a temporary, and return what reads its value later."""
        if self.is_invariant(expression):
            return expression
        self.emit(python.assign(temporary := python.name(self.fresh_name(wanted)), expression))
        python.info(temporary).source = python.info(expression).source
        return python.with_kind(temporary, python.kind_of(expression))


@functools.singledispatch
def expression_rules(node: Node, out: Writer) -> ast.expr:
    """Each class of expression registers its lowering here. Callers use `lower`, which also sets position and kind."""
    raise NotImplementedError(type(node).__name__)


@functools.singledispatch
def statement_rules(node: Node, out: Writer) -> None:
    """Each class of statement registers its lowering here. Callers use `emit_statements`."""
    raise NotImplementedError(type(node).__name__)


def lower(node: Node, out: Writer) -> ast.expr:
    """Emit an expression's setup statements, and return its value."""
    expression = expression_rules(node, out)
    if (record := python.info(expression)).at is None:
        record.at = node.at
    record.kind, record.source = out.kind(node), node
    return expression


def lower_all(nodes: list[Node], out: Writer) -> list[ast.expr]:
    """Lower several expressions. They are evaluated left to right, even if a later one has setup statements."""
    results: list[ast.expr] = []
    spilled_count = 0
    for node in nodes:
        with out.block() as setup:
            expression = lower(node, out)
        if setup:
            matters = out.module.effects.order_matters(nodes)
            for n in range(spilled_count, len(results)):
                results[n] = out.spill(results[n]) if matters[n] else results[n]
            spilled_count = len(results)
            out.body += setup
        results.append(expression)
    return results


def lower_arguments(nodes: list[Node], out: Writer, names: Sequence[str] = ()) -> list[ast.expr]:
    """Lower a call's arguments, which the Windows runner evaluates right to left. `names` name any temporaries."""
    if not out.profile.windows or len(nodes) < 2 or not any(matters := out.module.effects.order_matters(nodes)):
        return lower_all(nodes, out)
    results = []
    for number in reversed(range(len(nodes))):
        expression = lower(nodes[number], out)
        if matters[number] and number != matters.index(True):
            expression = out.spill(expression, python_name(names[number]) if number < len(names) else "value")
        results.append(expression)
    return results[::-1]


def emit_statements(nodes: list[Node], out: Writer) -> None:
    """Lower statements into the current block."""
    outer = out.at
    for node in nodes:
        out.at, start = node.at, len(out.body)
        statement_rules(node, out)
        if len(out.body) > start and not python.is_comment(out.body[start]):
            record = python.info(out.body[start])
            record.statement = record.statement or node
    out.at = outer


def lower_block(nodes: list[Node], out: Writer) -> list[ast.stmt]:
    """Lower statements into a new list, and return it."""
    with out.block() as body:
        emit_statements(nodes, out)
    return body
