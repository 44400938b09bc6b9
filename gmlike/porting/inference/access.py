"""The types that go through a dot or an index."""

from __future__ import annotations

from gmlike.assets import Sprite
from gmlike.gml import kinds
from gmlike.gml.resolved import Constant, DirectCall
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax.tree import Node
from gmlike.library.registry import Builtin
from gmlike.porting.inference.facts import Context, Facts
from gmlike.porting.inference.heap import TRACKED_BUILT_INS, Heap
from gmlike.porting.inference.lattice import (
    ANY_OBJECT,
    COMPUTED,
    UNKNOWN,
    UNSEEN,
    UNTRACKED,
    Cell,
    Code,
    Collection,
    ObjectOf,
    Owner,
    Type,
)
from gmlike.values import Handle

# Numbers that may be the index of an object or of a data structure, an id, or a keyword such as `all`.
ANY_NUMBER = kinds.NUMERIC & ~(kinds.MINUS_ONE | kinds.NO_INSTANCE)
# The key, in `Facts.sources`, of all elements that are not tracked.
_ELSEWHERE = "[]"
_POSITION = {"x": ("x", "xprevious"), "y": ("y", "yprevious")}
_MOTION = ("x", "y", "xprevious", "yprevious", "hspeed", "vspeed", "speed", "direction")
# For a built-in variable: the others that take its values, and those that it may give any fraction.
_CONSEQUENCES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    **{name: (pair, ()) for pair in _POSITION.values() for name in pair},
    "hspeed": (_POSITION["x"], ("speed", "direction")),
    "vspeed": (_POSITION["y"], ("speed", "direction")),
    **dict.fromkeys(("speed", "direction"), ((), _MOTION[:-2])),
    **dict.fromkeys(("gravity", "friction", "path_index", "path_position", "path_speed"), ((), _MOTION)),
}


def _stores_other(symbols: Symbols) -> bool:
    """Whether a variable may hold `other` from before 2.3: a number for whoever is `other` when it is used."""
    nodes = (node for signature in symbols.signatures.values() for node in signature.node.walk())
    users = (node for node in nodes if not (isinstance(node, DirectCall) and isinstance(node.function, Builtin)))
    return any(isinstance(inner, Constant) and inner.name == "other" for node in users for inner in node.children())


class Access:
    """Reads and writes variables and elements, and notes in `facts` which."""

    def __init__(self, heap: Heap, facts: Facts) -> None:
        self.heap, self.facts, self.solver = heap, facts, heap.solver
        self.profile = heap.symbols.profile
        self._collections: dict[tuple[Node, int], Collection] = {}
        self._stores_other = _stores_other(heap.symbols)
        self.alarms = Collection("array")
        self.solver.add(self.alarms.element, Type(kinds.WHOLE if self.profile.windows else kinds.FLOAT))

    def get(self, cell: Cell, node: Node) -> Type:
        """The type of a cell that a node reads."""
        self.facts.sources[node][cell] = None
        return self.solver.read(cell)

    def put(self, cell: Cell, value: Type, node: Node | None) -> None:
        """Store the value of a node in a cell."""
        self.facts.stores[cell][node] = None
        self.solver.add(cell, value)

    def made_at(self, node: Node, sort: str = "array", depth: int = 0) -> Collection:
        """The collection that a node makes."""
        return self._collections.get((node, depth)) or self._collections.setdefault((node, depth), Collection(sort))

    def owners(self, value: Type, node: Node, context: Context) -> tuple[list[Owner], int]:
        """What a dot or a `with` on a value may reach, and the bits for any part of that which is not tracked."""
        found, untracked = value.each(Owner), value.kind & UNTRACKED
        # A number beside a struct, as in parsed JSON or an array's unused entries, is data and not an id.
        is_id = value.kind & ANY_NUMBER and not value.kind & kinds.STRUCT
        found += [each.owner for each in value.each(ObjectOf)] + ([ANY_OBJECT] if is_id else [])
        for code in value.each(Code):
            self.facts.dotted.add(code.signature)
            found.append(self.heap.frames[code.signature].owner)
        if value.kind & kinds.MINUS_ONE:
            caller = self.solver.read(context.self)
            found, untracked = found + caller.each(Owner), untracked | caller.kind & UNTRACKED
        if self._stores_other and (is_id or untracked & UNKNOWN):
            self.facts.activities[node].reads_other = True
        return found, untracked

    def scopes(self, value: Type, node: Node, context: Context) -> Type:
        """`owners` as a type."""
        found, untracked = self.owners(value, node, context)
        return self.solver.join_all([Type(untracked), *(owner.type for owner in found)])

    def _cell(self, owner: Owner, name: str, *, is_written: bool) -> Cell:
        if owner is ANY_OBJECT:
            return self.heap.by_name(name, is_written=is_written, any_owner=False)
        return self.heap.variable(owner, name)

    def read(self, owners: list[Owner], untracked: int, name: str, node: Node) -> Type:
        """The type of a variable."""
        parts = [Type(untracked)]
        for owner in owners:
            if owner.sort == "object" and kinds.of_instance_variable(name) is not None:
                parts.append(self._built_in(owner, name))
            else:
                parts.append(self.get(self._cell(owner, name, is_written=False), node))
        if untracked:
            self.facts.sources[node][name] = None
        if untracked & UNKNOWN:
            self.heap.escape_from(shared := self.heap.by_name(name, is_written=False, any_owner=True))
            self.facts.sources[node][shared] = None
        return self.solver.join_all(parts)

    def _built_in(self, owner: Owner, name: str) -> Type:
        if name in TRACKED_BUILT_INS and owner is not ANY_OBJECT:
            held = self.solver.read(self.heap.variable(owner, name)).kind
            return Type(kinds.WHOLE | held & kinds.DYADIC if kinds.only(held, kinds.ON_GRID) else kinds.FLOAT)
        match name:
            case "id":
                return owner.type
            case "object_index":
                return Type(kinds.ASSET, (ObjectOf(owner),))
            case "alarm":
                return Type(kinds.ARRAY, (self.alarms,))
            case "sprite_index" | "mask_index":
                return Type(kinds.ASSET | kinds.MINUS_ONE, (Sprite,))
            case "layer":
                return Type(kinds.ASSET | kinds.MINUS_ONE, (Handle,))
            case "image_number" | "sprite_xoffset" | "sprite_yoffset":
                return Type(kinds.WHOLE if name == "image_number" else kinds.FLOAT)
        if name.startswith("bbox_") and self.profile.collision == "legacy" and owner is not ANY_OBJECT:
            # An instance with no mask has its position for a box.
            position = self._built_in(owner, "x").kind | self._built_in(owner, "y").kind
            return Type(position)
        kind = kinds.of_instance_variable(name)
        return Type(UNKNOWN if kind in (None, kinds.ANY) else kind or UNKNOWN)

    def write(self, owners: list[Owner], untracked: int, name: str, value: Type, node: Node | None) -> None:
        """Give a variable the value of a node."""
        is_built_in = kinds.of_instance_variable(name) is not None
        for owner in owners:
            if owner.sort == "object" and is_built_in:
                self._write_built_in(owner, name, value)
            else:
                self.put(self._cell(owner, name, is_written=True), value, node)
        if untracked:
            self.facts.stores[name][node] = None
            self.heap.escape_to(untracked, value)
        if untracked & UNKNOWN:
            self.put(self.heap.by_name(name, is_written=True, any_owner=True), value, node)
            if is_built_in:
                self._write_built_in(ANY_OBJECT, name, value)

    def _write_built_in(self, owner: Owner, name: str, value: Type) -> None:
        copies, fractional = _CONSEQUENCES.get(name, ((), ()))
        # Unseen code may call a function that is not tracked, with any number.
        number = Type(value.kind & ~UNSEEN | (kinds.FLOAT if value.kind & UNSEEN else 0))
        for each in (name, *copies):
            if each in TRACKED_BUILT_INS:
                self.solver.add(self._cell(owner, each, is_written=True), number)
        self.disturb(owner, fractional)
        if name == "persistent":
            for lasting in self.heap.concrete(owner):
                self.solver.make_lasting(lasting)

    def disturb(self, owner: Owner, names: tuple[str, ...] = TRACKED_BUILT_INS) -> None:
        """Note that the engine may give any fraction to some of an object's built-in variables."""
        for name in names:
            self.solver.add(self._cell(owner, name, is_written=True), Type(kinds.FLOAT))

    def place(self, owner: Owner, x: Type, y: Type) -> None:
        """Note where an instance is created."""
        for name, value in (("x", x), ("xstart", x), ("y", y), ("ystart", y)):
            self._write_built_in(owner, name, value)

    def read_computed(self, owners: list[Owner], untracked: int, node: Node) -> Type:
        """The type of a variable whose name is worked out at run time."""
        if untracked & UNKNOWN:
            self.solver.add(self.heap.read_computed, Type(UNKNOWN))
        self._note_untracked(untracked, node)
        cells = [self.heap.contents(each) for owner in owners for each in self.heap.concrete(owner)]
        escaped = UNKNOWN if any(owner in self.heap.escaped for owner in owners) else 0
        return self.solver.join_all([Type(untracked | escaped), *(self.get(cell, node) for cell in cells)])

    def write_computed(self, owners: list[Owner], untracked: int, value: Type, node: Node | None) -> None:
        """Give the value of a node to a variable whose name is worked out at run time."""
        marked = Type(value.kind | COMPUTED, value.atoms)
        for owner in owners:
            for each in self.heap.concrete(owner):
                self.put(each.computed, marked, node)
        if untracked:
            self._store_untracked(untracked, value, node)
        if untracked & UNKNOWN:
            self.put(self.heap.computed, marked, node)

    def _note_untracked(self, untracked: int, node: Node) -> None:
        if untracked:
            self.facts.sources[node][_ELSEWHERE] = None

    def _store_untracked(self, untracked: int, value: Type, node: Node | None) -> None:
        self.facts.stores[_ELSEWHERE][node] = None
        self.heap.escape_to(untracked, value)

    @staticmethod
    def _untracked_in(container: Type, sort: str) -> int:
        is_foreign = sort != "array" and (Handle in container.atoms or container.kind & ANY_NUMBER)
        return container.kind & UNTRACKED | (UNKNOWN if is_foreign else 0)

    def element(self, container: Type, node: Node, sort: str = "array") -> Type:
        """The type of what an array or a data structure holds."""
        self._note_untracked(untracked := self._untracked_in(container, sort), node)
        held = container.collection(sort)
        return self.solver.join(Type(untracked), self.get(held.element, node) if held else Type())

    def add_element(self, container: Type, value: Type, node: Node | None, sort: str = "array") -> None:
        """Put the value of a node in an array or a data structure."""
        if (held := container.collection(sort)) and held is not self.alarms:
            self.put(held.element, value, node)
        if untracked := self._untracked_in(container, sort):
            self._store_untracked(untracked, value, node)
