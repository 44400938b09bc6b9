"""The cells of a game's objects, structs and functions, and what happens to values that cannot be tracked."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable

from gmlike.engine.population.blueprints import ancestry
from gmlike.gml import kinds, resolved
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.library.registry import Builtin
from gmlike.porting.inference.lattice import (
    ANY_OBJECT,
    ANY_SCRIPT,
    UNKNOWN,
    Cell,
    Code,
    Collection,
    ObjectOf,
    Owner,
    Type,
)
from gmlike.porting.inference.solver import Solver

# Built-in variables that hold whole numbers until the game, or its motion, gives them a fraction.
TRACKED_BUILT_INS = (
    "x", "y", "xstart", "ystart", "xprevious", "yprevious", "hspeed", "vspeed", "speed", "direction",
    "image_xscale", "image_yscale", "image_angle", "image_alpha", "image_speed",
)  # fmt: skip


class Frame:
    """The cells of one function."""

    def __init__(self, signature: Signature) -> None:
        self.self, self.other, self.result = Cell(), Cell(), Cell()
        self.locals: defaultdict[str, Cell] = defaultdict(Cell)
        # What callers pass for each parameter; and all arguments, for a function that keeps them in a list.
        self.passed = [Cell() for _ in signature.node.parameters]
        self.arguments = Cell()
        is_constructor = signature.node.is_constructor
        # Its statics. A constructor's are not told from the variables of its structs.
        self.owner = Owner(
            "constructor" if is_constructor else "statics", signature.name, lasts=not is_constructor, function=signature
        )
        self.argument_counts: set[int] = set()
        # The parameters, by number, for which a caller may pass undefined.
        self.passed_undefined: set[int] = set()
        self.has_escaped = False
        self.is_reached = False


class Heap:
    """Makes cells as they are needed, and connects those that may be the same variable."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.has_ui_layers = False
        self.solver = Solver(self.escape)
        self.frames = {signature: Frame(signature) for signature in symbols.signatures.values()}
        self.globals = Owner("globals", "Globals", lasts=True)
        self.escaped: dict[object, None] = {}
        # Makes a function's rules, when it is first reached.
        self.on_reach: Callable[[Signature], None] = lambda _: None
        # Allows for any call of a built-in, when it escapes as a value.
        self.on_escape: Callable[[Builtin], None] = lambda _: None
        self.has_settled = False
        # The objects of the instances that rooms have names for.
        self.placed: defaultdict[str, list[Owner]] = defaultdict(list)
        # Written through a value that is not tracked: under a computed name, and as the `self` of a method.
        self.computed, self.rebound = Cell(), Cell()
        # It has a type once such a value is read under a computed name.
        self.read_computed = Cell()
        self._computed_in_objects = Cell()
        # What `json_parse` gives.
        self.parsed = Cell()
        self._literals: dict[frozenset[str], Owner] = {}
        self._named: defaultdict[str, list[tuple[Owner, Cell]]] = defaultdict(list)
        self._by_name: defaultdict[str, dict[tuple[bool, bool], Cell]] = defaultdict(dict)
        self._scripts = [each for each in symbols.functions.values() if isinstance(each, Signature)]
        self._escaping: set[Cell] = set()
        self._aliased: dict[Owner, None] = {}
        classes = {name: cls for name, cls in symbols.surroundings.assets.items() if isinstance(cls, type)}
        self.objects = {name: Owner("object", name) for name in classes}
        for name, cls in classes.items():
            bases = (base.__asset_name__ for base in ancestry(cls))
            _adopt(self.objects[name], next((self.objects[b] for b in bases if b != name and b in classes), None))
            self.solver.connect(self.objects[name].computed, self._computed_in_objects)
        for signature, frame in self.frames.items():
            match signature.node.parent and signature.node.parent.callee:
                case resolved.FunctionValue(function=Signature() as base) | resolved.DeclaredMethod(function=base):
                    if base.node.is_constructor and frame.owner not in self.frames[base].owner.ancestors():
                        _adopt(frame.owner, self.frames[base].owner)

    def reach(self, signature: Signature) -> Frame:
        """Note that a function may run. Until then its code has no say in any type."""
        if not (frame := self.frames[signature]).is_reached:
            frame.is_reached = True
            self.on_reach(signature)
        return frame

    def literal(self, names: Iterable[str]) -> Owner:
        """The owner of all struct literals that have these variables."""
        key = frozenset(names)
        return self._literals.get(key) or self._literals.setdefault(key, Owner("literal"))

    def variable(self, owner: Owner, name: str) -> Cell:
        """An owner's variable. It has the same type as that of any owner with which it shares instances."""
        if (cell := owner.variables.get(name)) is not None:
            return cell
        solver, cell = self.solver, Cell(lasts=owner.lasts)
        owner.variables[name] = cell
        self._named[name].append((owner, cell))
        for relative in owner.lineage():
            solver.connect(relative.computed, cell)
            if relative.contents:
                solver.connect(cell, relative.contents)
            if name in relative.variables:
                solver.link(relative.variables[name], cell)
        for (is_written, any_owner), shared in self._by_name[name].items():
            if any_owner or owner.sort == "object":
                solver.connect(*((shared, cell) if is_written else (cell, shared)))
        if owner.sort == "object" and name in (*TRACKED_BUILT_INS, "hv", "vv"):
            solver.add(cell, Type(kinds.WHOLE))
        if owner is self.globals and isinstance(function := self.symbols.functions.get(name), Signature):
            solver.add(cell, Type(kinds.FUNCTION, (Code(function),)))
        return cell

    def alias(self, one: Owner, other: Owner) -> None:
        """Note that the code of each may run on the other's variables. `join_aliases` acts on it."""
        for first, second in itertools.pairwise([*self.concrete(one), *self.concrete(other)]):
            first.aliases[second] = second.aliases[first] = None
            self._aliased[first] = None

    def join_aliases(self) -> None:
        """Give one type to each variable of the owners that aliases connect, however indirectly."""
        done: set[Owner] = set()
        for owner in self._aliased:
            if owner not in done:
                self._join(group := owner.relatives())
                done.update(each for each in group if each.aliases)

    def _join(self, group: list[Owner]) -> None:
        solver, shared = self.solver, dict[str, Cell]()
        for member in group:
            solver.link(group[0].computed, member.computed)
            for name, cell in member.variables.items():
                solver.link(shared.setdefault(name, cell), cell)
        if contents := [member.contents for member in group if member.contents]:
            for member in group:
                member.is_reflected = True
            for cell in contents:
                solver.link(contents[0], cell)
            for cell in shared.values():
                solver.connect(cell, contents[0])

    def concrete(self, owner: Owner) -> list[Owner]:
        """An owner, or for `ANY_OBJECT` every object that has no parent."""
        return [each for each in self.objects.values() if not each.parent] if owner is ANY_OBJECT else [owner]

    def by_name(self, name: str, *, is_written: bool, any_owner: bool) -> Cell:
        """A cell that writes to, or reads from, the variables of this name in all objects, or in all owners."""
        if (shared := self._by_name[name].get((is_written, any_owner))) is None:
            shared = self._by_name[name][is_written, any_owner] = Cell()
            if not is_written:
                self.solver.connect(self._computed_in_objects, shared)
            for owner, cell in self._named[name]:
                if any_owner or owner.sort == "object":
                    self.solver.connect(*((shared, cell) if is_written else (cell, shared)))
            for (is_source, _), other in self._by_name[name].items():
                if is_source != is_written:
                    self.solver.connect(*((shared, other) if is_written else (other, shared)))
        return shared

    def contents(self, owner: Owner) -> Cell:
        """All that an owner's variables hold."""
        if owner.contents is None:
            owner.contents = Cell()
            for relative in owner.lineage():
                relative.is_reflected = True
                for cell in (relative.computed, *relative.variables.values()):
                    self.solver.connect(cell, owner.contents)
            if owner.sort == "object":
                # Its built-in variables.
                self.solver.add(owner.contents, Type(UNKNOWN))
            if owner is self.globals:
                self.solver.add(owner.contents, Type(kinds.FUNCTION | ANY_SCRIPT))
        return owner.contents

    def watch(self, cell: Cell, react: Callable[[Type], None]) -> None:
        """Call a function with a cell's type, whenever that grows."""
        self.solver.schedule(lambda: react(self.solver.read(cell)))

    def escape_from(self, cell: Cell) -> None:
        """Let whatever a cell holds escape."""
        if cell not in self._escaping:
            self._escaping.add(cell)
            self.watch(cell, self.escape)

    def escape(self, value: Type) -> None:
        """Note that code which is not tracked gets a value, and may call it or change its elements."""
        if value.kind & ANY_SCRIPT:
            self.escaped[ANY_SCRIPT] = None
        for atom in value.atoms:
            if atom in self.escaped:
                continue
            self.escaped[atom] = None
            if isinstance(atom, Collection):
                self.solver.add(atom.element, Type(UNKNOWN))
                self.escape_from(atom.element)
            elif isinstance(atom, (Owner, ObjectOf)):
                for owner in self.concrete(atom if isinstance(atom, Owner) else atom.owner):
                    self._escape_owner(owner)
            elif isinstance(atom, Builtin):
                self.on_escape(atom)
            elif isinstance(atom, Code):
                frame = self.reach(atom.signature)
                frame.has_escaped = True
                for cell in (*frame.passed, frame.arguments, frame.other, *(() if atom.is_bound else [frame.self])):
                    self.solver.add(cell, Type(UNKNOWN))
                self.solver.connect(self.rebound, frame.self)
                self.escape_from(frame.result)
                if "method_get_self" in self.symbols.mentioned:
                    self.escape_from(frame.self)
                if atom.signature.node.is_constructor:
                    self.solver.add(frame.self, frame.owner.type)
                    self.escape(frame.owner.type)

    def escape_structures(self, value: Type) -> None:
        """Note that a data structure is used as a number, which cannot be tracked."""
        self.escape(Type(0, tuple(each for each in value.each(Collection) if each.sort != "array")))

    def escape_to(self, untracked: int, value: Type) -> None:
        """Give a value to unknown code; or to unseen code, which has no say over what the game itself uses."""
        atoms = (
            value.atoms if untracked & UNKNOWN else tuple(atom for atom in value.atoms if not self._is_settled(atom))
        )
        self.escape(Type(value.kind, atoms))

    def _is_settled(self, atom: object) -> bool:
        if isinstance(atom, Code):
            return self.frames[atom.signature].self.is_settled
        return atom.element.is_settled if isinstance(atom, Collection) else self.has_settled

    def settle(self) -> None:
        """Note that the game's own code has had its say."""
        self.has_settled = True
        for cell in self.solver.filled:
            cell.is_settled = True

    def _escape_owner(self, owner: Owner) -> None:
        self.solver.connect(self.computed, owner.computed)
        self.watch(self.read_computed, lambda read: self.escape_from(self.contents(owner)) if read.kind else None)

    def escape_scripts(self) -> None:
        """Let every script function escape."""
        scripts, self._scripts = self._scripts, []
        self.escape(Type(kinds.FUNCTION, tuple(map(Code, scripts))))

    def expose(self, owner: Owner) -> None:
        """Note that code which is not tracked may read and write any of an owner's variables."""
        for each in self.concrete(owner):
            self.solver.add(each.computed, Type(UNKNOWN))
            self.escape_from(self.contents(each))


def _adopt(child: Owner, parent: Owner | None) -> None:
    if parent:
        child.parent = parent
        parent.children.append(child)
