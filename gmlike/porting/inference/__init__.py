"""Type inference over a whole game, for a port.

It is flow-insensitive, and tracks a variable by its owner: an object, a constructor or the globals. `flows` turns each
statement into a rule, which is its `evaluation` on types. `solver` applies the rules until no type grows, and `heap`
holds the cells that they fill. `library` and `models` say what built-ins do with values.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any

from gmlike.assets import Game
from gmlike.gml import kinds, resolved
from gmlike.gml.kinds import Kind
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.inference import seeds
from gmlike.porting.inference.access import Access
from gmlike.porting.inference.call_graph import CallGraph
from gmlike.porting.inference.facts import Facts
from gmlike.porting.inference.flows import Flows
from gmlike.porting.inference.heap import Heap
from gmlike.porting.inference.lattice import ANY_SCRIPT, UNKNOWN, UNSEEN, Cell, Code, Collection, ObjectOf, Owner, Type


class GameTypes:
    """The types of a game, or with no `game` of some lone scripts. `enums` are those that are IntEnums."""

    def __init__(self, symbols: Symbols, game: Game | None, enums: Container[str], *, has_python: bool) -> None:
        self.heap, self.facts = heap, facts = Heap(symbols), Facts()
        self.is_whole_game = game is not None
        self._access = access = Access(heap, facts)
        self._flows = Flows(access, enums)
        heap.on_reach = self._flows.add_function
        heap.on_escape = self._flows.add_built_in
        if game is None:
            heap.solver.add(heap.globals.computed, Type(UNSEEN))
            for owner in heap.objects.values():
                heap.solver.add(owner.computed, Type(UNSEEN))
        else:
            seeds.seed_game(access, game)
            if has_python:
                seeds.seed_python(access)
            self._solve()
            heap.settle()
        # The functions that nothing in the game calls.
        self.uncalled = {signature for signature, frame in heap.frames.items() if not frame.is_reached}
        for signature in filter(self.uncalled.__contains__, heap.frames):
            seeds.seed_unseen_caller(access, signature)
        self._solve()
        self.calls = CallGraph(self._flows.calls, sees_all=self.is_whole_game and not has_python)
        for owner in {each for copied in facts.copied for each in copied.relatives()}:
            for variable in owner.variables.values():
                facts.share(variable.type)
        self.shared, self.resized, self.shrunk, self.written, self.flat, self.with_rows = (
            {array.group for array in arrays}
            for arrays in (facts.shared, facts.resized, facts.shrunk, facts.written, facts.flat, facts.with_rows)
        )
        for untracked in (self.shared, self.resized, self.shrunk, self.written, self.flat):
            untracked.update(atom.group for atom in heap.escaped if isinstance(atom, Collection))
        self.has_rows = facts.has_rows
        self._lengths: dict[Collection, int] = {}
        for array, length in facts.lengths.items():
            self._lengths[array.group] = min(length, self._lengths.get(array.group, length))
        self._writes: defaultdict[Cell, list[Node | None]] = defaultdict(list)
        for cell, nodes in facts.stores.items():
            if isinstance(cell, Cell):
                self._writes[cell.group] += nodes
        # A built-in such as `string` may list these structs' variables.
        shown = [*facts.shown, *heap.escaped]
        for atom in [*shown, *(atom for cell in self.cells_inside(shown) for atom in cell.type.atoms)]:
            for owner in atom.lineage() if isinstance(atom, Owner) and atom.sort != "object" else ():
                owner.is_reflected = True

    def _solve(self) -> None:
        heap, facts = self.heap, self.facts
        is_solved = False
        while not is_solved:
            heap.solver.solve()
            # These look at the whole heap, so they wait until the rest is known.
            work = heap.solver.work
            heap.join_aliases()
            heap.solver.solve()
            self._read_back()
            self._flows.calls.pass_others()
            if ANY_SCRIPT in heap.escaped and any(each.calls_unknown for each in facts.activities.values()):
                heap.escape_scripts()
            heap.solver.solve()
            is_solved = heap.solver.work == work

    def _read_back(self) -> None:
        """Allow for the instances, objects and scripts that a game writes out, and may read in again."""
        heap = self.heap
        for value in self._with_contents(self.facts.serialised):
            heap.escape(self._references(value))
        for value in self._with_contents(self.facts.stringified) if heap.parsed.type.kind else ():
            found = self._references(value)
            kind = value.kind & (kinds.INSTANCE | kinds.ASSET | kinds.FUNCTION) if found.atoms else kinds.NOTHING
            heap.solver.add(heap.parsed, Type(kind | value.kind & UNKNOWN, found.atoms))

    def _with_contents(self, values: dict[Type, None]) -> list[Type]:
        inside = self.cells_inside(atom for value in values for atom in value.atoms)
        return [*values, *(cell.type for cell in inside)]

    def _references(self, value: Type) -> Type:
        """The part of a type that is written out as a name or a number."""
        scripts = self.heap.symbols.functions
        instances = [each for each in value.each(Owner) if each.sort == "object"]
        functions = [each for each in value.each(Code) if scripts.get(each.signature.name) is each.signature]
        return Type(value.kind & ANY_SCRIPT, (*instances, *value.each(ObjectOf), *functions))

    def cells_inside(self, atoms: Iterable[object]) -> Iterator[Cell]:
        """The elements and the variables of some collections and structs, however deep."""
        pending = list(atoms)
        seen = set(pending)
        for atom in pending:
            cells = [atom.element] if isinstance(atom, Collection) else []
            if isinstance(atom, Owner) and atom.sort != "object":
                cells += [cell for owner in atom.lineage() for cell in (owner.computed, *owner.variables.values())]
            yield from cells
            for inner in (each for cell in cells for each in cell.type.atoms if each not in seen):
                seen.add(inner)
                pending.append(inner)

    def type_of(self, node: Node | None) -> Type:
        """An expression's type. One that inference never saw is unknown."""
        return self.facts.types.get(node, Type(UNKNOWN)) if node else Type(UNKNOWN)

    def of(self, node: Node, signature: Signature) -> Kind:
        """An expression's kind."""
        if isinstance(node, resolved.Keyword):
            return kinds.INSTANCE if node.is_instance else self.type_of(node).plain_kind & kinds.SCOPE
        if node in self.facts.types:
            return self.facts.types[node].plain_kind
        if isinstance(node, resolved.Local):
            return self.heap.frames[signature].locals[node.name].type.plain_kind
        return kinds.of_value(node.value) if isinstance(node, tree.Literal) else kinds.ANY

    def replace(self, old: Node, new: Node) -> Node:
        """Give a node the type and the activity of the one that it stands for, and return it."""
        facts = self.facts
        tables: list[dict[Node, Any]] = [facts.types, facts.contexts, facts.activities, facts.sources, facts.visited]
        for table in tables:
            if old in table:
                table[new] = table[old]
        return new

    def self_at(self, node: Node) -> Type:
        """The type of `self` at a node."""
        return self.facts.contexts[node].self.type if node in self.facts.contexts else Type(UNKNOWN)

    def cells_of(self, node: Node) -> list[Cell]:
        """The variables that a node reads."""
        return [each for each in self.facts.sources.get(node, ()) if isinstance(each, Cell)]

    def writes_to(self, cell: Cell) -> Iterable[Node | None]:
        """The assignments and arguments that set a variable by name. None stands for the engine."""
        return self._writes.get(cell.group, ())

    def least_length(self, array: Collection) -> int:
        """The length that an array is known to have from the start, and never to fall below."""
        return 0 if array.group in self.shrunk else self._lengths.get(array.group, 0)

    def is_alarms(self, array: Collection | None) -> bool:
        """Whether an array is an instance's `alarm`."""
        return array is self._access.alarms
