"""The body of a class: its declared attributes, and then its methods."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Container

from gmlike.engine.instance import Instance
from gmlike.gml import resolved
from gmlike.gml.lowering import python
from gmlike.gml.lowering.writer import Writer, lower
from gmlike.gml.resolved import Signature
from gmlike.porting.code.annotations import GAME_WORLD, GLOBALS, parse
from gmlike.porting.code.files import Origin, class_attribute
from gmlike.porting.code.translation import Translation
from gmlike.porting.inference.lattice import Code, Owner
from gmlike.values import python_name

_ON_EVERY_INSTANCE = Instance.__built_in__ | {"hv", "vv"}


class ClassBodies:
    """Writes the classes of one game."""

    def __init__(self, translation: Translation) -> None:
        self._translation, self._annotations, self._module = translation, translation.annotations, translation.module
        self._methods: defaultdict[Owner, list[Signature]] = defaultdict(list)
        for signature in translation.definitions:
            if method := translation.classes.methods.get(signature):
                self._methods[method.owner].append(signature)

    def methods(self, owner: Owner) -> list[Signature]:
        """A class's functions, in the order of the GML."""
        return self._methods[owner]

    def define(self, signature: Signature) -> list[ast.stmt]:
        """A method, with the comments above it."""
        definition = self._translation.definitions[signature]
        definition.name = self._translation.classes.methods[signature].name
        return [*self._translation.comments(signature), definition]

    def _has_class(self, owner: Owner) -> bool:
        return self._annotations.of_owner(owner) != self._annotations.value

    def declarations(self, owner: Owner, given: dict[str, ast.expr], without: Container[str] = ()) -> list[ast.stmt]:
        """A line for each variable that a class has and its bases do not. Those that are `given` get that value."""
        annotations, classes = self._annotations, self._translation.classes
        bases = [each for each in owner.ancestors() if each is not owner and self._has_class(each)]
        methods = {classes.methods[signature].name for signature in self._methods[owner]}
        body: list[ast.stmt] = []
        if annotations.has_globals and not bases:
            body.append(ast.AnnAssign(_attribute("world"), parse(annotations.name(GAME_WORLD)), None, 1))
        variables = {name: cell for name, cell in owner.variables.items() if (owner, name) not in annotations.borrowed}
        inherited = {name for base in bases for name in base.variables if (base, name) not in annotations.borrowed}
        inherited |= _ON_EVERY_INSTANCE if owner.sort == "object" else set()
        for name, cell in variables.items():
            is_class = any(code.signature in classes.constructors for code in cell.type.each(Code))
            is_declared = name in inherited or is_class or name in without or python_name(name) in methods
            if name in given or (not is_declared and name.isascii() and name.isidentifier()):
                body.append(class_attribute(name, given.get(name), parse(annotations.of_cell(cell))))
        return body

    def of_constructor(self, signature: Signature, name: str) -> ast.stmt:
        """The class for a constructor."""
        owner = self._translation.types.heap.frames[signature].owner
        writer, statics = Writer(self._module, signature), self._translation.statics[signature]
        given = {
            s.name: lower(s.value, writer) for s in statics if s.value and not isinstance(s.value, resolved.MethodValue)
        }
        body = self.declarations(owner, given) + [line for each in self._methods[owner] for line in self.define(each)]
        base = self._annotations.of_owner(owner.parent) if owner.parent else self._annotations.runtime("Struct")
        return python.define_class(name, [python.name(base)], body)

    def of_globals(self) -> list[ast.stmt]:
        """The classes that give the global variables their types."""
        annotations = self._annotations
        variables = self.declarations(self._translation.types.heap.globals, {})
        world = [
            ast.Expr(python.constant("The World, with this game's `globals`. It is only for annotations.")),
            class_attribute("globals", None, parse(annotations.name(GLOBALS))),
        ]
        return [
            python.define_class(GLOBALS.name, [parse(annotations.runtime("Struct"))], variables),
            python.define_class(GAME_WORLD.name, [parse(annotations.name(Origin("gmlike", "World")))], world),
        ]


def _attribute(name: str) -> ast.Name:
    python.info(target := ast.Name(name, ast.Store())).is_class_attribute = True
    return target
