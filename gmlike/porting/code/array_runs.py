"""Turning `a[0] = 2; a[1] = 3.5` into `a = [2, 3.5]`.

The two differ if `a` may hold an array already: that may be longer, or another variable may hold it too. So a run is
rewritten only if the variable is new there, or if nothing in the game makes its array longer or shares it.
"""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from gmlike.assets import EventType
from gmlike.engine.instance import Instance
from gmlike.gml import resolved
from gmlike.gml.effects import Effect, Effects
from gmlike.gml.inference import written_array
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin, registry
from gmlike.porting.code.loops import counting_loop
from gmlike.porting.code.rewrites import (
    CALLS,
    arguments_of,
    built_in_name,
    in_sequence,
    inside_with,
    suites_of,
    targets_in,
    variable_name,
    walk_all,
)
from gmlike.porting.inference.facts import CREATING, IndexInRange, NextIndex, constant_index
from gmlike.values import Value

# With these, a Create event may run on an instance that has its variables already.
_CREATES_AGAIN = ("ev_create", "instance_change", "instance_copy", "action_change_object", "position_change")
# How many entries of a literal may be gaps.
_MAX_GAPS = 8

Path = tuple[int, ...]


class _Entry(NamedTuple):
    """The target of `variable[i][j] = value`."""

    variable: Node
    keys: list[Node]

    @property
    def path(self) -> Path | None:
        """Its indices, if they are all constants."""
        indices = [index for key in self.keys if (index := constant_index(key)) is not None]
        return tuple(indices) if len(indices) == len(self.keys) else None


def _entry(target: Node) -> _Entry | None:
    keys: list[Node] = []
    while isinstance(target, tree.Index) and target.accessor == "" and len(target.keys) == 1:
        keys, target = [*target.keys, *keys], target.container
    match target:
        case resolved.InstanceVariable() | tree.Member(name="alarm"):
            return None
        case resolved.Local() | tree.Member(owner=resolved.Keyword(word="self" | "global")) if keys:
            return _Entry(target, keys)
    return None


def _stored(node: Node) -> _Entry | None:
    return _entry(node.target) if isinstance(node, tree.Assign) and not node.operator else None


def _mentions(nodes: Iterable[Node], name: str) -> bool:
    return any(variable_name(inner) == name for inner in walk_all(nodes))


def _retarget(node: tree.Assign, sort: type[tree.Index]) -> None:
    target = node.target
    assert isinstance(target, tree.Index)
    node.target = sort(target.at, target.container, target.accessor, target.keys)


class ArrayRuns:
    """Rewrites a game's runs. `outside` are the variables that rooms set; None if any code is not visible."""

    def __init__(self, symbols: Symbols, effects: Effects, outside: set[str] | None) -> None:
        self._symbols, self._effects, self._outside = symbols, effects, outside
        # By name: each write and its function; and the functions that may share or resize its array.
        self._writes: defaultdict[str, list[tuple[Node, Signature]]] = defaultdict(list)
        self._sharers: defaultdict[str, set[Signature]] = defaultdict(set)
        # How many indices each name is used with. With fewer than it has, an inner array may be shared.
        self._depths: defaultdict[str, set[int]] = defaultdict(set)
        # Whether any instance is made with a struct, whose variables it then has before its Create event.
        self._has_presets = False
        for signature in symbols.signatures.values():
            for node in signature.walk_with_statics():
                self._note(node, signature)

    def _note(self, node: Node, signature: Signature) -> None:
        if isinstance(node, (tree.Assign, tree.Increment)):
            self._writes[variable_name(written_array(node.target) or node.target)].append((node.target, signature))
        elif isinstance(node, (tree.Field, tree.Declarator)):
            self._writes[node.name].append((node, signature))
        self._has_presets |= built_in_name(node).startswith("instance_create_") and len(arguments_of(node)) > 4
        if not built_in_name(node).startswith("array_length"):
            container = node.container if isinstance(node, tree.Index) else None
            for child in (child for child in node.children() if child is not container):
                self._sharers[variable_name(child)].add(signature)
                depth = 0
                while isinstance(child, tree.Index):
                    child, depth = child.container, depth + 1
                self._depths[variable_name(child)].add(depth)

    def rewrite(self, signature: Signature) -> None:
        """Change a function in place."""
        for node in list(signature.node.walk()):
            self._mark_appends(node)
            for suite in suites_of(node):
                for run in self._runs(suite):
                    self._rewrite_run(run, suite, signature)

    @staticmethod
    def _mark_appends(node: Node) -> None:
        """`a[i] = v` in every turn of a loop that counts up from 0 leaves no gap."""
        if not (loop := counting_loop(node)) or loop.step != 1 or constant_index(loop.start) != 0:
            return
        inner = walk_all(loop.body)
        assigned = set(map(variable_name, targets_in(inner)))
        skips = any(isinstance(each, tree.Jump) and each.keyword == "continue" for each in inner)
        for statement in () if skips or loop.counter.name in assigned else in_sequence(loop.body):
            if not (isinstance(statement, tree.Assign) and (entry := _stored(statement)) and len(entry.keys) == 1):
                continue
            is_counter = isinstance(entry.keys[0], resolved.Local) and entry.keys[0].name == loop.counter.name
            if is_counter and variable_name(entry.variable) not in assigned:
                _retarget(statement, NextIndex)

    def _runs(self, suite: list[Node]) -> list[list[tree.Assign]]:
        """For each variable, its writes at constant indices with nothing between them that could see the array."""
        found: list[list[tree.Assign]] = []
        current: dict[tuple[str, str], list[tree.Assign]] = {}
        for node in suite:
            if not isinstance(node, tree.Assign) or not self._is_simple(node.value):
                current = current if isinstance(node, tree.Comment) else {}
                continue
            entry = _stored(node)
            # With copy-on-write, each inner array has an owner too.
            is_write = bool(entry and entry.path and (len(entry.keys) == 1 or not self._symbols.profile.copy_on_write))
            others = [node.value] if is_write else [node]
            current = {key: run for key, run in current.items() if not _mentions(others, key[1])}
            if not is_write and not self._is_simple(node.target):
                current = {}
            elif entry and is_write and not _mentions(others, name := variable_name(entry.variable)):
                scope = entry.variable.owner if isinstance(entry.variable, tree.Member) else None
                if (key := (scope.word if isinstance(scope, resolved.Keyword) else "", name)) not in current:
                    found.append(current.setdefault(key, []))
                current[key].append(node)
        return found

    def _is_simple(self, node: Node) -> bool:
        calls_script = any(isinstance(each, resolved.DirectCall) and not built_in_name(each) for each in node.walk())
        return not calls_script and self._effects.of([node]) <= Effect.DRAWS_RANDOM

    def _rewrite_run(self, run: list[tree.Assign], suite: list[Node], signature: Signature) -> None:
        entries = [entry for node in run if (entry := _stored(node))]
        paths, variable = [entry.path or () for entry in entries], entries[0].variable
        if len({len(path) for path in paths}) > 1:
            return
        gaps = _count_gaps(set(paths))
        others = {target for target, _ in self._writes[variable_name(variable)]} - {node.target for node in run}
        overwritten = [] if gaps else paths
        is_private = self._is_private(variable_name(variable)) and all(
            _is_among(target, overwritten) for target in others
        )
        is_safe = gaps <= _MAX_GAPS and (is_private or self._is_new(run[0], variable, overwritten, signature))
        if not is_safe:
            for position, node in enumerate(run):
                if paths[: position + 1] == [(index,) for index in range(position + 1)]:
                    _retarget(node, NextIndex)
            return
        start, at = suite.index(run[0]), run[0].at
        gap = 0.0 if self._symbols.profile.windows else None
        is_literal = (
            suite[start : start + len(run)] == run
            and paths == sorted(set(paths))
            and all(isinstance(key, tree.Literal) for entry in entries for key in entry.keys)
            and self._effects.of(node.value for node in run) <= Effect.READS
        )
        if is_literal:
            values: dict[Path, Node | None] = dict(zip(paths, (node.value for node in run), strict=True))
            suite[start : start + len(run)] = [tree.Assign(at, variable, "", _array(at, values, gap))]
            return
        # Named indices and comments say what each entry is for, so the writes stay, into an array made in advance.
        filler = gap if gaps else _empty(run[0].value)
        suite.insert(start, tree.Assign(at, _copy(variable), "", _array(at, dict.fromkeys(paths), filler)))
        for node in run:
            _retarget(node, IndexInRange)

    def _is_visible(self, name: str) -> bool:
        return self._outside is not None and name not in self._outside and name not in self._symbols.strings

    def _is_private(self, name: str) -> bool:
        """Whether only writes by index make a variable's array, and nothing else ever holds it."""
        # A copy of an instance shares its arrays, and parsed JSON has any.
        has_others = not self._symbols.mentioned.isdisjoint(("instance_copy", "json_parse"))
        return self._is_visible(name) and not self._sharers[name] and len(self._depths[name]) < 2 and not has_others

    def _is_new(self, first: Node, variable: Node, overwritten: list[Path], signature: Signature) -> bool:
        """Whether a variable has no array at this write, or one whose entries are all about to be overwritten."""
        name, before = variable_name(variable), _run_before(first, signature.node.body)
        if before is None or _mentions(before, name):
            return False
        if not isinstance(variable, tree.Member):
            return all(parameter.name != name for parameter in signature.node.parameters)
        event, owner = signature.event, signature.unit.owner
        if not (event and owner and event.type == EventType.CREATE and resolved.is_keyword(variable.owner, "self")):
            return False
        if not self._is_visible(name) or not self._symbols.mentioned.isdisjoint(_CREATES_AGAIN):
            return False
        runs_code = any(_may_run_code(node) for node in walk_all(before))
        return all(
            self._is_harmless(target, writer, owner, overwritten, runs_code=runs_code)
            for target, writer in self._writes[name]
            if writer is not signature
        )

    def _is_harmless(
        self, target: Node, writer: Signature, owner: type[Instance], overwritten: list[Path], *, runs_code: bool
    ) -> bool:
        """Whether a write elsewhere leaves no trace after a run in an object's Create event.

        `runs_code` says whether that event may run other code before it gets to the run.
        """
        holder = written_array(target) or target
        scope = holder.owner if isinstance(holder, tree.Member) else None
        if isinstance(holder, resolved.Local) or (scope and resolved.is_keyword(scope, "global")):
            return True
        is_own = scope is not None and resolved.is_keyword(scope, "self")
        if is_own and writer.event and (other := writer.unit.owner) and not inside_with(writer):
            if not (issubclass(other, owner) or issubclass(owner, other)):
                return True
        elif self._has_presets:
            return False
        elif is_own and writer.node.is_constructor and not inside_with(writer):
            return True
        if _is_later(writer) and not runs_code:
            return True
        is_unshared = all(map(_is_later, self._sharers[variable_name(holder)]))
        return is_unshared and _is_among(target, overwritten)


def _is_later(signature: Signature) -> bool:
    return signature.event is not None and signature.event.type not in CREATING


def _may_run_code(node: Node) -> bool:
    if isinstance(node, resolved.DirectCall) and isinstance(node.function, Builtin):
        return node.function.effect in ("changes", "stands in") and node.function.context == "self"
    return isinstance(node, CALLS)


def _run_before(statement: Node, suite: list[Node]) -> list[Node] | None:
    """The code that may run before a statement; None if it is in a loop, or is not in this suite."""
    for position, node in enumerate(suite):
        if node is statement:
            return suite[:position]
        branches: list[tuple[list[Node], list[Node]]] = []
        if isinstance(node, (tree.Block, tree.If)):
            branches = [([node.condition] if isinstance(node, tree.If) else [], each) for each in suites_of(node)]
        elif isinstance(node, tree.Switch):
            fallen: list[Node] = []
            for case in node.cases:
                branches.append(([node.value, *fallen], case.body))
                leaves = any(isinstance(each, (tree.Jump, tree.Return)) for each in in_sequence(case.body))
                fallen = [] if leaves else [*fallen, case]
        for earlier, branch in branches:
            if (inner := _run_before(statement, branch)) is not None:
                return [*suite[:position], *earlier, *inner]
    return None


def _is_among(target: Node, paths: list[Path]) -> bool:
    keys: list[int | None] = []
    while isinstance(target, tree.Index) and len(target.keys) == 1:
        keys, target = [constant_index(target.keys[0]), *keys], target.container
    return tuple(keys) in paths and not isinstance(target, tree.Index)


def _count_gaps(paths: set[Path]) -> int:
    rows: defaultdict[Path, set[int]] = defaultdict(set)
    for path in paths:
        for depth, index in enumerate(path):
            rows[path[:depth]].add(index)
    return sum(max(indices) + 1 - len(indices) for indices in rows.values())


def _array(at: int, values: dict[Path, Node | None], gap: Value) -> Node:
    """An array that has these entries. One with no value is left to be written."""
    rows: defaultdict[int, dict[Path, Node | None]] = defaultdict(dict)
    for path, value in values.items():
        rows[path[0]][path[1:]] = value
    if all(row == {(): None} for row in rows.values()):
        size = tree.Literal(at, float(max(rows) + 1))
        return resolved.DirectCall(at, registry().functions["array_create"], [size, tree.Literal(at, gap)])
    items = (rows.get(index, {(): None}) for index in range(max(rows) + 1))
    entries = [(row[()] or tree.Literal(at, gap)) if () in row else _array(at, row, gap) for row in items]
    return tree.ArrayLiteral(at, entries)


def _empty(like: Node) -> Value:
    value = "" if isinstance(like, tree.Template) else like.value if isinstance(like, tree.Literal) else 0.0
    return {bool: False, str: ""}.get(type(value), 0.0)


def _copy(variable: Node) -> Node:
    if isinstance(variable, tree.Member):
        return tree.Member(variable.at, copy.copy(variable.owner), variable.name)
    return resolved.Local(variable.at, variable_name(variable))
