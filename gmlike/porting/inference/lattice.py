"""The types that a port's inference works with, and the variables that hold them.

A `Type` is a kind with atoms, which say more: which objects an instance may be of, or which functions a method may be.
Like a kind, it may include values that never occur, but must never omit one that does.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, TypeAlias, TypeVar

from gmlike.gml import kinds
from gmlike.gml.resolved import Signature
from gmlike.library.registry import Builtin

T = TypeVar("T")

# Bits beyond those of a kind. A value that inference has lost track of:
UNKNOWN = kinds.ANY + 1
# A value from code that is not there, such as the caller of a library's function. What it does is not our concern.
UNSEEN = UNKNOWN << 1
# A reference that may have outlived its room. It then means whichever instance now has its id.
STALE = UNKNOWN << 2
# Any script at all, found by its name.
ANY_SCRIPT = UNKNOWN << 3
# A value that was stored under a computed name, which might have been that of `speed`, say.
COMPUTED = UNKNOWN << 4
# A string other than the `Name` atoms.
ANY_TEXT = UNKNOWN << 5
# Too many functions and structs to list. They have all escaped, and so the type is unknown too.
TOO_MANY = UNKNOWN << 6
UNTRACKED = UNKNOWN | UNSEEN


class Type(NamedTuple):
    """A set of values."""

    kind: int = kinds.NOTHING
    atoms: tuple[Atom, ...] = ()

    def each(self, sort: type[T]) -> list[T]:
        """The atoms of one sort."""
        return [atom for atom in self.atoms if isinstance(atom, sort)]

    def collection(self, sort: str = "array") -> Collection | None:
        """Its array, or its data structure of this sort. Any two that meet in a type are merged into one."""
        return next((each for each in self.each(Collection) if each.sort == sort), None)

    @property
    def plain_kind(self) -> kinds.Kind:
        """The kind that lowering may rely on."""
        if self.kind & UNTRACKED or not self.kind & kinds.ANY:
            return kinds.ANY
        return self.kind & kinds.ANY | (kinds.OTHER if self.kind & STALE else 0)


class Mergeable:
    """An element of a union-find structure."""

    _merged_into: Self | None = None

    @property
    def group(self) -> Self:
        """The one element that stands for all that this one was merged with."""
        root = self
        while root._merged_into is not None:
            root = root._merged_into
        each = self
        while each._merged_into is not None:
            each._merged_into, each = root, each._merged_into
        return root

    def merge(self, other: Self) -> bool:
        """Put two elements in one group, and return whether they were in different ones."""
        if is_new := other.group is not self.group:
            other.group._merged_into = self.group
        return is_new


class Cell(Mergeable):
    """A variable, a parameter, a function's result or a collection's elements. Those in a group have one type."""

    def __init__(self, *, lasts: bool = False) -> None:
        self.type = Type()
        # Ordered sets: the cells that receive all its values, and the rules to apply again when it grows.
        self.targets: dict[Cell, None] = {}
        self.readers: dict[Callable[[], object], None] = {}
        # Whether its value may survive a change of room.
        self.lasts = lasts
        # Whether the game's own code gives it values, so that it need not take those of unseen code.
        self.is_settled = False


class Collection(Mergeable):
    """The arrays, or the `ds_*` structures of one sort, that are made at one place."""

    def __init__(self, sort: str) -> None:
        self.sort = sort
        self.element = Cell()


@dataclass(eq=False, repr=False)
class Owner:
    """Something that has variables. As an atom it also means its descendants, as a class does in an annotation."""

    sort: Literal["object", "constructor", "literal", "globals", "statics"]
    name: str = ""
    parent: Owner | None = None
    children: list[Owner] = field(default_factory=list)
    # An ordered set of owners whose code may run on this one's variables, as after `instance_change`.
    aliases: dict[Owner, None] = field(default_factory=dict)
    variables: dict[str, Cell] = field(default_factory=dict)
    # What is written under names that are worked out at run time, and all that its variables hold.
    computed: Cell = field(default_factory=Cell)
    contents: Cell | None = None
    lasts: bool = False
    # Whether a room places it or a descendant.
    is_placed: bool = False
    # Whether the game may list its variables, or reach them by a computed name.
    is_reflected: bool = False
    function: Signature | None = None

    def __post_init__(self) -> None:
        self.computed.lasts = self.lasts

    def ancestors(self) -> Iterator[Owner]:
        """Itself, then its parent and so on."""
        each: Owner | None = self
        while each is not None:
            yield each
            each = each.parent

    def descendants(self) -> list[Owner]:
        """Its children, their children and so on."""
        found = list(self.children)
        for each in found:
            found += each.children
        return found

    def lineage(self) -> list[Owner]:
        """The owners that have instances in common with it."""
        return [*self.ancestors(), *self.descendants()]

    def relatives(self) -> list[Owner]:
        """Its lineage, and that of each owner that one of its instances may have been, or may become."""
        found: dict[Owner, None] = {}
        pending, seen = [self], {self}
        for each in pending:
            for member in each.lineage():
                found[member] = None
                pending += (alias for alias in member.aliases if alias not in seen)
                seen.update(member.aliases)
        return list(found)

    def is_related_to(self, *others: Owner) -> bool:
        """Whether it may have instances in common with one of some owners."""
        return bool(others) and (ANY_OBJECT in (self, *others) or not set(others).isdisjoint(self.relatives()))

    @property
    def kind(self) -> kinds.Kind:
        """The kind of its values."""
        return kinds.INSTANCE if self.sort == "object" else kinds.STRUCT

    @property
    def type(self) -> Type:
        """The type of its values."""
        return Type(self.kind, (self,))


class ObjectOf(NamedTuple):
    """An object itself, as opposed to its instances."""

    owner: Owner


class Code(NamedTuple):
    """One of the game's functions as a value."""

    signature: Signature
    is_bound: bool = False


class Name(NamedTuple):
    """A string that names a variable, as for `variable_instance_get`. Empty stands for all that no dot names."""

    text: str


def of_kind(kind: kinds.Kind) -> Type:
    """The type of any value of a kind."""
    return Type(kind | (ANY_TEXT if kind & kinds.STRING else 0))


# A class is that of an asset or a handle, and a string is an enum's name: empty if it is not an IntEnum.
Atom: TypeAlias = Owner | ObjectOf | Code | Builtin | Name | Collection | type | str

# Only a marker: it has no variables of its own.
ANY_OBJECT = Owner("object", "Instance")
