"""Propagating types until none grows.

A rule is applied again only when a cell that it read has grown, and a cell can grow only so often, because a type
with too many atoms is replaced by a coarser one. So the time grows with the size of the program.
"""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Callable, Iterable

from gmlike.library.registry import Builtin
from gmlike.porting.inference.lattice import (
    ANY_OBJECT,
    ANY_TEXT,
    STALE,
    TOO_MANY,
    UNKNOWN,
    UNSEEN,
    Atom,
    Cell,
    Code,
    Collection,
    Name,
    ObjectOf,
    Owner,
    Type,
)

_MAX_RELATED_OBJECTS = 6
_MAX_OBJECTS = 24
_MAX_ATOMS = 48


class Solver:
    """Cells, the flows between them, and the rules that fill them."""

    def __init__(self, escape: Callable[[Type], None]) -> None:
        # Told of values that can no longer be tracked.
        self._escape = escape
        self._grown: deque[Cell] = deque()
        self._rules: deque[Callable[[], object]] = deque()
        self._is_queued: set[object] = set()
        self._rule: Callable[[], object] | None = None
        self.filled: list[Cell] = []
        # How many times a rule has been applied.
        self.work = 0

    def schedule(self, rule: Callable[[], object]) -> None:
        """Apply a rule, and again whenever a cell that it reads grows."""
        if rule not in self._is_queued:
            self._is_queued.add(rule)
            self._rules.append(rule)

    def solve(self) -> None:
        """Run to a fixed point."""
        while self._grown or self._rules:
            if self._grown:
                self._is_queued.remove(cell := self._grown.popleft())
                for target in list(cell.targets):
                    self.add(target, cell.type)
                for rule in cell.readers:
                    self.schedule(rule)
            else:
                self._rule = self._rules.popleft()
                self._is_queued.remove(self._rule)
                self.work += 1
                self._rule()
                self._rule = None

    def read(self, cell: Cell) -> Type:
        """A cell's type so far."""
        if self._rule is not None:
            cell.readers[self._rule] = None
        return cell.type

    def add(self, cell: Cell, added: Type) -> None:
        """Let a cell hold more values."""
        if added == cell.type and not cell.lasts:
            return
        if cell.is_settled:
            added = Type(added.kind & ~UNSEEN, added.atoms)
        if cell.lasts:
            added = self._made_lasting(added)
        if (joined := self.join(cell.type, added)) != cell.type:
            if not cell.type.kind:
                self.filled.append(cell)
            cell.type = joined
            if cell not in self._is_queued:
                self._is_queued.add(cell)
                self._grown.append(cell)

    def connect(self, source: Cell, target: Cell) -> None:
        """Let all of one cell's values flow to another."""
        if target not in source.targets and source is not target:
            source.targets[target] = None
            self.add(target, source.type)

    def link(self, one: Cell, other: Cell) -> None:
        """Give two cells the same type."""
        if one.merge(other):
            self.connect(one, other)
            self.connect(other, one)

    def make_lasting(self, holder: Cell | Owner) -> None:
        """Note that a variable, or all of an owner's, may survive a change of room."""
        if not holder.lasts:
            holder.lasts = True
            if isinstance(holder, Cell):
                self.schedule(lambda: self.add(holder, holder.type))
            else:
                parts: list[Cell | Owner] = [holder.computed, *holder.variables.values(), *holder.children]
                for part in parts:
                    self.make_lasting(part)

    def _made_lasting(self, value: Type) -> Type:
        kind = value.kind
        for atom in value.atoms:
            if isinstance(atom, Collection):
                self.make_lasting(atom.element)
            elif isinstance(atom, Owner) and atom.sort != "object":
                self.make_lasting(atom)
            elif isinstance(atom, Owner) and (atom.is_placed or atom is ANY_OBJECT):
                kind |= STALE
        return Type(kind, value.atoms)

    def join_all(self, types: Iterable[Type]) -> Type:
        """The type of a value that has any of these."""
        joined = Type()
        for each in dict.fromkeys(types):
            joined = self.join(joined, each) if joined.kind or joined.atoms else each
        return joined

    def join(self, one: Type, other: Type) -> Type:
        """The type of a value that has either. It equals `one` if `other` adds nothing."""
        kind = one.kind | other.kind
        atoms = self._kept(one.atoms, kind & ~one.kind) if one.atoms else ()
        added = self._kept(other.atoms, kind & ~other.kind) if other.atoms else ()
        if not atoms or not added or atoms == added:
            return Type(kind, atoms or added)
        known = set(atoms)
        for atom in added:
            if atom not in known:
                atoms = self._with(atoms, atom)
        if len(atoms) > _MAX_ATOMS:
            kind |= ANY_TEXT if sum(isinstance(atom, Name) for atom in atoms) > _MAX_ATOMS / 2 else TOO_MANY | UNKNOWN
            atoms = self._kept(atoms, kind)
        return Type(kind, atoms)

    def _kept(self, atoms: tuple[Atom, ...], kind: int) -> tuple[Atom, ...]:
        """The atoms that a kind does not make needless."""
        if atoms and kind & ANY_TEXT:
            atoms = tuple(atom for atom in atoms if not isinstance(atom, Name))
        if atoms and kind & TOO_MANY and (lost := tuple(filter(_is_unbounded, atoms))):
            self._escape(Type(kind, lost))
            atoms = tuple(itertools.filterfalse(_is_unbounded, atoms))
        return atoms

    def _with(self, atoms: tuple[Atom, ...], added: Atom) -> tuple[Atom, ...]:
        if isinstance(added, Collection) and (known := Type(0, atoms).collection(added.sort)):
            if known.merge(added):
                self.link(known.element, added.element)
            return atoms
        if isinstance(added, ObjectOf) or (isinstance(added, Owner) and added.sort == "object"):
            return _with_object(atoms, added)
        is_covered = isinstance(added, Owner) and added.parent and any(each in atoms for each in added.ancestors())
        return atoms if is_covered else (*atoms, added)


def _is_unbounded(atom: Atom) -> bool:
    return isinstance(atom, (Code, Builtin)) or (isinstance(atom, Owner) and atom.sort != "object")


def _with_object(atoms: tuple[Atom, ...], added: Owner | ObjectOf) -> tuple[Atom, ...]:
    """Add an object or its instances. Many of one family become their ancestor, and many families become any object."""

    def owner_of(atom: Atom) -> Owner | None:
        if isinstance(added, ObjectOf):
            return atom.owner if isinstance(atom, ObjectOf) else None
        return atom if isinstance(atom, Owner) and atom.sort == "object" else None

    new = added.owner if isinstance(added, ObjectOf) else added
    owners, above = [owner for atom in atoms if (owner := owner_of(atom))], list(new.ancestors())
    if ANY_OBJECT in owners or any(each in owners for each in above):
        return atoms
    family = [owner for owner in owners if above[-1] in owner.ancestors()]
    if len(family) >= _MAX_RELATED_OBJECTS:
        new = next(each for each in above if all(each in member.ancestors() for member in family))
    kept = [owner for owner in owners if new not in owner.ancestors()]
    if new is ANY_OBJECT or len(kept) >= _MAX_OBJECTS:
        new, kept = ANY_OBJECT, []
    others = [atom for atom in atoms if (owner := owner_of(atom)) is None or owner in kept]
    return (*others, ObjectOf(new) if isinstance(added, ObjectOf) else new)
