"""The state of lowering: the module's names, and the function being written."""

from __future__ import annotations

import ast
import functools
import keyword
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from gmlike.engine.tables.tolerance import Tolerance
from gmlike.gml.effects import Effects
from gmlike.gml.inference import Inference
from gmlike.gml.kinds import Kind
from gmlike.gml.lowering import python
from gmlike.gml.recursion import recursive_functions
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax.tree import Node
from gmlike.library.arguments import checked
from gmlike.library.registry import Builtin
from gmlike.values import Value, python_name


class Module:
    """The globals of the compiled game. None shares a name with a local of any function, so none can be hidden."""

    def __init__(self, symbols: Symbols, inference: Inference | None = None) -> None:
        self.profile = symbols.profile
        self.inference = inference
        self.effects = Effects(
            has_to_string=any("toString" in names for names in (symbols.assigned, symbols.methods, symbols.strings))
        )
        # Only a game that can change the tolerance pays for looking it up.
        self.sets_tolerance = "math_set_epsilon" in symbols.mentioned
        self.recursive = recursive_functions(symbols.signatures.values())
        self.namespace: dict[str, Value] = {}
        self.local_names = {python_name(name) for s in symbols.signatures.values() for name in s.locals}
        self.local_names |= {"self", "other", "world"}
        self.global_names: set[str] = set()
        self.names: dict[Hashable, str] = {}
        self._last_suffix: dict[str, int] = {}

    def name_for(self, key: Hashable, wanted: str) -> str:
        """The one global name for something, as near to `wanted` as is free."""
        if (name := self.names.get(key)) is None:
            name = base = python_name(wanted) if keyword.iskeyword(wanted) or wanted.startswith("__") else wanted
            while name in self.global_names or name in self.local_names:
                self._last_suffix[base] = self._last_suffix.get(base, 1) + 1
                name = f"{base}_{self._last_suffix[base]}"
            self.names[key] = name
            self.global_names.add(name)
        return name

    def refer(self, key: Hashable, wanted: str, value: Value) -> ast.Name:
        """A global that holds a value."""
        self.namespace[name := self.name_for(key, wanted)] = value
        return python.name(name)

    def helper(self, function: Value) -> ast.Name:
        """A function or class of gmlike's or Python's."""
        return self.refer(function, function.__name__, function)

    def builtin(self, entry: Builtin) -> ast.Name:
        """A built-in function, with its arguments checked."""
        return self.refer(entry, entry.name, checked(entry))

    def function(self, signature: Signature) -> ast.Name:
        """One of the game's functions."""
        unit = signature.unit
        wanted = unit.event.method if signature.is_root and unit.event else python_name(signature.name)
        return python.name(self.name_for(signature, identifier(wanted)))


def identifier(text: str) -> str:
    """Any text made safe as a Python name."""
    return re.sub(r"^(?=[0-9])|^$|[^A-Za-z0-9_]", "_", text)


def instance_name(object_name: str) -> str:
    """What to call an instance of an object: `big_wall` for `obj_big_wall` or `oBigWall`."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", object_name).lower()
    return python_name(identifier(re.sub(r"^(?:object|obj|o|par)_(?=[a-z])", "", words)))


@dataclass
class Enclosure:
    """A loop or a switch, as a place for `break` and `continue` to go."""

    # Writes what `continue` does here. A switch hands it on to the loop outside.
    write_continue: Callable[[], None]


class Writer:
    """Collects one function's statements."""

    def __init__(self, module: Module, signature: Signature) -> None:
        self.module, self.signature, self.profile = module, signature, module.profile
        self._inference = module.inference or Inference([signature])
        self.body: list[ast.stmt] = []
        # The Python names of `other` and `self`, and then of `self` in each `with` that we are in.
        self.scopes = ["other", "self"]
        self.uses_other = False
        self.enclosures: list[Enclosure] = []
        self._variables = {python_name(name) for name in signature.locals}
        self._taken = self._variables | {"self", "other"}
        self._last_suffix: dict[str, int] = {}
        self.arguments = self.fresh("arguments") if signature.has_argument_list else ""
        self.argument_count = self.fresh("argument_count") if signature.has_argument_list else ""
        self.statics = self.fresh("statics") if signature.statics else ""
        self.this_call = ""
        self.unused = self.fresh("_")
        # Where in the GML the statement being written is.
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
        """The extra argument of a comparison, in a game that needs one."""
        if not self.module.sets_tolerance:
            return []
        part = python.call(python.attribute(self.world, "part"), self.module.helper(Tolerance))
        return [python.attribute(part, "epsilon")]

    def use(self, function: Value, *arguments: ast.expr, **keywords: ast.expr) -> ast.Call:
        """A call of a helper."""
        return python.call(self.module.helper(function), *arguments, **keywords)

    def emit(self, statement: ast.stmt) -> None:
        """Add a statement."""
        if (record := python.info(statement)).at is None:
            record.at = self.at
        self.body.append(statement)

    @contextmanager
    def block(self) -> Iterator[list[ast.stmt]]:
        """Collect what is emitted meanwhile into a list of its own."""
        outer, self.body = self.body, []
        yield self.body
        self.body = outer

    def fresh(self, wanted: str) -> str:
        """A local name that is not in use."""
        name = wanted
        while name in self._taken or name in self.module.global_names:
            self._last_suffix[wanted] = self._last_suffix.get(wanted, 1) + 1
            name = f"{wanted}_{self._last_suffix[wanted]}"
        self._taken.add(name)
        self.module.local_names.add(name)
        return name

    def is_fixed(self, expression: ast.expr) -> bool:
        """Whether an expression has the same value whenever it is evaluated."""
        if isinstance(expression, ast.Name):
            return expression.id not in self._variables
        return isinstance(expression, ast.Constant)

    def hold(self, expression: ast.expr, wanted: str = "value") -> ast.expr:
        """Evaluate an expression now, and give a way to use its value later."""
        if self.is_fixed(expression):
            return expression
        self.emit(python.assign(held := python.name(self.fresh(wanted)), expression))
        return python.with_kind(held, python.kind_of(expression))


@functools.singledispatch
def translate(node: Node, out: Writer) -> ast.expr:
    """Each kind of expression registers here. Callers use `value`, which also keeps the position."""
    raise NotImplementedError(type(node).__name__)


@functools.singledispatch
def execute(node: Node, out: Writer) -> None:
    """Each kind of statement registers here. Callers use `run`."""
    raise NotImplementedError(type(node).__name__)


def value(node: Node, out: Writer) -> ast.expr:
    """Emit what must run first, and give the expression's value."""
    expression = translate(node, out)
    if (record := python.info(expression)).at is None:
        record.at = node.at
    record.kind = out.kind(node)
    return expression


def values(nodes: list[Node], out: Writer) -> list[ast.expr]:
    """Several values, evaluated in order even when a later one needs statements."""
    results: list[ast.expr] = []
    settled = 0
    for node in nodes:
        with out.block() as first:
            expression = value(node, out)
        if first:
            matters = out.module.effects.order_matters(nodes)
            results[settled:] = [
                out.hold(results[n]) if matters[n] else results[n] for n in range(settled, len(results))
            ]
            settled = len(results)
            out.body += first
        results.append(expression)
    return results


def argument_values(nodes: list[Node], out: Writer, names: Sequence[str] = ()) -> list[ast.expr]:
    """A call's arguments, which the Windows runner evaluates from right to left. `names` are the parameters'."""
    if not out.profile.windows or len(nodes) < 2 or not any(matters := out.module.effects.order_matters(nodes)):
        return values(nodes, out)
    results = []
    for number in reversed(range(len(nodes))):
        expression = value(nodes[number], out)
        if matters[number] and number != matters.index(True):
            expression = out.hold(expression, python_name(names[number]) if number < len(names) else "value")
        results.append(expression)
    return results[::-1]


def run(nodes: list[Node], out: Writer) -> None:
    """Emit statements."""
    outer = out.at
    for node in nodes:
        out.at = node.at
        execute(node, out)
    out.at = outer


def body_of(nodes: list[Node], out: Writer) -> list[ast.stmt]:
    """Statements as a list, not emitted."""
    with out.block() as body:
        run(nodes, out)
    return body
