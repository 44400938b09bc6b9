"""Writing inferred types as annotations that a type checker accepts.

An annotation is text here, in which each name is a global of the lowered module. A value that may be of unrelated
types, such as a string or a number, is a `Value`: a union would make every use of it an error.
"""

from __future__ import annotations

import ast
from collections.abc import Callable

from gmlike.assets import Asset
from gmlike.gml import kinds, resolved
from gmlike.gml.lowering import Module
from gmlike.gml.lowering.expressions import constant_name
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.porting.code.classes import Classes
from gmlike.porting.code.files import Origin
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import ANY_OBJECT, UNTRACKED, Cell, Collection, ObjectOf, Owner, Type
from gmlike.values import Handle, python_name

GLOBALS, GAME_WORLD = Origin(("state",), "Globals"), Origin(("state",), "GameWorld")
_MAX_MEMBERS = 6
_MAX_NESTING = 3
# A value of one of these kinds has uses that no other kind has.
_EXCLUSIVE = (kinds.STRING, kinds.ARRAY, kinds.METHOD, kinds.FUNCTION)


def parse(annotation: str) -> ast.expr:
    """An annotation as a tree."""
    return ast.parse(annotation, mode="eval").body


class Annotations:
    """The annotations of one game. `has_class` says whether the port has a class for an object."""

    def __init__(self, types: GameTypes, classes: Classes, module: Module, has_class: Callable[[str], bool]) -> None:
        self._types, self._classes, self.module, self._has_class = types, classes, module, has_class
        self.value, self.boolean, self.number = self.runtime("Value"), self._python(bool), self._python(float)
        # The variables that an owner has only because another class's method may be bound to it.
        self.borrowed = self._find_borrowed()
        # Variables of several owners that one dot reads, and whose types do not go together.
        self._mixed: set[Cell] = set()
        for node in types.facts.sources:
            cells = types.cells_of(node) if isinstance(node, tree.Member) else []
            if len(cells) > 1 and self.of(types.heap.solver.join_all(cell.type for cell in cells)) == self.value:
                self._mixed.update(cell.group for cell in cells)

    def _find_borrowed(self) -> set[tuple[Owner, str]]:
        used: dict[bool, set[tuple[Owner, str]]] = {False: set(), True: set()}
        for node, context in self._types.facts.contexts.items():
            if isinstance(node, tree.Member):
                scope, home = self._types.type_of(node.owner), self._classes.methods.get(context.signature)
                is_own = (
                    resolved.is_keyword(node.owner, "self")
                    and context.self is self._types.heap.frames[context.signature].self
                )
                for owner in (*scope.each(Owner), *(each.owner for each in scope.each(ObjectOf))):
                    used[bool(is_own and home and not owner.is_related_to(home.owner))].add((owner, node.name))
        return used[True] - used[False]

    def name(self, origin: Origin) -> str:
        """The global for a name that is imported."""
        return self.module.name_for(origin, origin.name)

    def runtime(self, name: str) -> str:
        """The global for a name of `gmlike.runtime`."""
        return self.name(Origin("gmlike.runtime", name))

    def _python(self, cls: type) -> str:
        return self.module.helper(cls).id

    def or_undefined(self, annotation: str) -> str:
        """An annotation that allows None too."""
        allows = annotation == self.value or annotation.endswith((self.runtime("Undefined"), self.runtime("Noone")))
        return annotation if allows else f"{annotation} | {self.runtime('Undefined')}"

    def of_node(self, node: Node | None) -> str:
        """The annotation of an expression."""
        return self.of(self._types.type_of(node))

    def of_cell(self, cell: Cell) -> str:
        """The annotation of a variable."""
        return self.value if cell.group in self._mixed else self.of(cell.type)

    def of(self, type_: Type, depth: int = 0) -> str:
        """The annotation of a type."""
        kind = type_.kind & kinds.ANY
        present = kind & ~(kinds.UNDEFINED | kinds.NO_INSTANCE)
        if type_.kind & (UNTRACKED | kinds.OTHER) or not present:
            return self.value
        if any(present & each and present != each for each in _EXCLUSIVE):
            return self.value
        members = [*(self._atom(atom, depth) for atom in type_.atoms), self._scalar(present, type_)]
        names = sorted({name for name in members if name != ""}, key=lambda name: (name.islower(), name))
        if self.value in names or not 0 < len(names) <= _MAX_MEMBERS:
            return self.value
        absent = {"Noone": kinds.NO_INSTANCE, "Undefined": kinds.UNDEFINED}
        return " | ".join(names + [self.runtime(name) for name, bit in absent.items() if kind & bit])

    def _scalar(self, kind: kinds.Kind, type_: Type) -> str:
        if kind in (kinds.STRING, kinds.FUNCTION):
            return self._python(str) if kind == kinds.STRING else self.runtime("Function")
        if kind == kinds.METHOD:
            return f"{self.name(Origin('collections.abc', 'Callable'))}[..., {self.value}]"
        if not (numbers := kind & kinds.NUMERIC):
            return ""
        if numbers == kinds.ENUM and len(enums := type_.each(str)) == 1 and enums[0]:
            return self.module.name_for(("enum", enums[0]), python_name(enums[0]))
        return self._python(bool if numbers == kinds.BOOL else int if kinds.only(numbers, kinds.INT) else float)

    def _atom(self, atom: object, depth: int) -> str:
        match atom:
            case Owner():
                return self.of_owner(atom)
            case ObjectOf():
                name = self.of_owner(atom.owner)
                return name if name == self.value else f"{self._python(type)}[{name}]"
            case Collection(sort="array" | "dict"):
                return self._collection(atom, depth)
            case Collection():
                return self.runtime(Handle.__name__)
            case type() if issubclass(atom, (Asset, Handle)):
                return self.runtime(atom.__name__)
        return ""

    def _collection(self, collection: Collection, depth: int) -> str:
        element = self.of(collection.element.type, depth + 1) if depth < _MAX_NESTING else self.value
        if collection.sort == "dict":
            return f"{self._python(dict)}[{self._python(str)}, {element}]"
        if collection.group in self._types.with_rows:
            has_only_rows = collection.group not in self._types.flat and not collection.element.type.collection()
            element = f"{self._python(list)}[{element}]" if has_only_rows else self.value
        return f"{self._python(list)}[{element}]"

    def of_owner(self, owner: Owner) -> str:
        """The annotation of an owner's instances or structs."""
        if owner.sort == "object":
            if owner is ANY_OBJECT or not self._has_class(owner.name):
                return self.value
            cls = self._types.heap.symbols.surroundings.assets[owner.name]
            return self.module.bind(owner.name, constant_name(owner.name, cls), cls).id
        if owner.sort == "globals" and self.has_globals:
            return self.name(GLOBALS)
        if owner.function and owner.function in self._classes.constructors:
            return self.module.function(owner.function).id
        return self.runtime("PlainStruct")

    @property
    def has_globals(self) -> bool:
        """Whether the port declares its global variables."""
        return self._types.is_whole_game
