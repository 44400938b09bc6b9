"""A game's symbol table. GML has one global scope, so all declarations are gathered before any name is resolved."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from gmlike.engine.tables.program import Routine
from gmlike.errors import Place, Problem
from gmlike.gml.resolved import PythonFunction, Signature
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.macros import Macros
from gmlike.gml.units import Unit
from gmlike.library.registry import registry
from gmlike.library.services.native_calls import Answer
from gmlike.profile import Profile
from gmlike.values import Value
from gmlike.values.names import FUNCTION_NAMES

_SETS_BY_NAME = ("struct_set", "variable_struct_set", "variable_instance_set", "struct_set_from_hash")
NUMBERED_ARGUMENT = re.compile(r"argument(1[0-5]|[0-9])")


@dataclass(frozen=True)
class Surroundings:
    """The profile, and the names that are defined outside the GML."""

    profile: Profile = field(default_factory=Profile)
    # Assets and objects' classes, by name.
    assets: Mapping[str, Value] = field(default_factory=dict)
    # The room editor's names for instances.
    placed: frozenset[str] = frozenset()
    # Script functions that are written in Python.
    functions: Mapping[str, Routine] = field(default_factory=dict)
    # Variables that a room file sets.
    variables: frozenset[str] = frozenset()
    # The enums and macros that a port leaves out, each with the message for a use of it.
    unported: Mapping[str, str] = field(default_factory=dict)
    # The native functions of extensions, and the functions whose result the user supplies.
    native: Mapping[str, Answer] = field(default_factory=dict)
    is_sandboxed: bool = True
    has_python: bool = False


class Symbols:
    """A game's declarations, and the problems found so far."""

    def __init__(self, units: list[Unit], surroundings: Surroundings, macros: Macros) -> None:
        self.units, self.surroundings = units, surroundings
        self.profile = surroundings.profile
        self.macros = macros
        # Errors stop the game from starting. Findings stop it only when their code is reached, or not at all.
        self.errors: list[Problem] = []
        self.findings: list[Problem] = []
        # The findings that are most likely typos, and so are reported before the game is played.
        self.probable_typos: list[Problem] = []
        self.hints_asked = 0
        # The first call of each name that nothing defines.
        self.unknown_functions: dict[str, Place] = {}
        # The functions that take an earlier one's name, each with its entry in `errors`.
        self.redefined: dict[Signature, Problem] = {}
        self.signatures: dict[tree.Function, Signature] = {}
        self.functions: dict[str, Signature | PythonFunction] = {
            name: PythonFunction(name, routine) for name, routine in surroundings.functions.items()
        }
        # Functions declared by name anywhere but at the top of a script.
        self.methods: dict[str, list[Signature]] = {}
        self.enums: dict[str, tuple[tree.Enum, Unit]] = {}
        # The built-in enums that the game names, each with the first unit that does.
        self._wanted_enums: dict[str, Unit] = {}
        self.built_in_enums: set[str] = set()
        self.global_variables: set[str] = set()
        # The names of locals, parameters and so on.
        self._declared: set[str] = set()
        # All names that are assigned anywhere, and those that are assigned without a dot before them.
        self.assigned = set(surroundings.variables)
        self.assigned_bare: set[str] = set()
        # Strings may name variables through reflection or JSON.
        self.strings: set[str] = set()
        self.mentioned: set[str] = set()
        self.called: set[str] = set()
        # The strings from which the game computes the names of variables that it sets. "" stands for any.
        self.name_parts: set[str] = set()
        for unit in units:
            self._gather(unit)
        declared_functions = {node.name for node in self.signatures if node.is_declaration}
        own_names = (
            self.enums, self.assigned_bare, self._declared, declared_functions, self.functions,
            surroundings.variables, surroundings.assets,
        )  # fmt: skip
        for name, unit in self._wanted_enums.items():
            # A game that is older than the enum may use its name for something else.
            if not any(name in own for own in own_names):
                values = registry().enums[name].items()
                members = [tree.Declarator(0, member, tree.Literal(0, float(value))) for member, value in values]
                self.enums[name] = tree.Enum(0, name, members), unit
                self.built_in_enums.add(name)
        for unit in units:
            self._decide_role(unit)
        for node, signature in self.signatures.items():
            if node.is_declaration and signature.is_top_level and signature.unit.role == "script":
                self._declare(node.name, node, signature.unit)
            elif node.is_declaration:
                self.methods.setdefault(node.name, []).append(signature)

    def error(self, unit: Unit, at: int, message: str) -> None:
        """Record an error that stops the game from starting."""
        self.errors.append(Problem(unit.code.place(at), message))

    def _gather(self, unit: Unit) -> None:
        given_names: dict[tree.Node | None, str] = {}
        built_in_enums = registry().enums
        for node in unit.root.walk():
            if isinstance(node, tree.Name):
                self.mentioned.add(node.name)
                if node.name in built_in_enums:
                    self._wanted_enums.setdefault(node.name, unit)
            elif isinstance(node, tree.Literal):
                if isinstance(node.value, str):
                    self.strings.add(node.value)
            elif isinstance(node, tree.Call):
                if isinstance(node.callee, tree.Name):
                    self.called.add(node.callee.name)
                    if node.callee.name in _SETS_BY_NAME and len(node.arguments) == 3:
                        self._note_computed_name(node.arguments[1])
            elif isinstance(node, tree.Assign):
                self._note_assignment(node.target)
                if isinstance(node.target, (tree.Name, tree.Member)):
                    given_names[node.value] = node.target.name
            elif isinstance(node, tree.Declarator):
                self._declared.add(node.name)
                given_names[node.value] = node.name
            elif isinstance(node, tree.Field):
                self.assigned.add(node.name)
                given_names[node.value] = node.name
            elif isinstance(node, tree.Function):
                self.signatures[node] = Signature(node, unit, node.name or given_names.get(node, "anon"))
            elif isinstance(node, tree.Declaration) and node.keyword != "var":
                names = self.global_variables if node.keyword == "globalvar" else self.assigned
                names.update(declarator.name for declarator in node.declarators)
            elif isinstance(node, tree.Enum):
                if node.name in self.enums:
                    self.error(unit, node.at, f"the enum {node.name} is defined twice")
                self.enums[node.name] = node, unit

    def _note_assignment(self, target: tree.Node) -> None:
        while isinstance(target, tree.Index):
            if target.accessor == "$":
                self._note_computed_name(target.keys[0])
            target = target.container
        if isinstance(target, (tree.Name, tree.Member)):
            self.assigned.add(target.name)
        if isinstance(target, tree.Name):
            self.assigned_bare.add(target.name)

    def _note_computed_name(self, name: tree.Node) -> None:
        if not isinstance(name, tree.Literal):
            literals = (node.value for node in name.walk() if isinstance(node, tree.Literal))
            self.name_parts.update(["", *(value for value in literals if isinstance(value, str))])

    def _decide_role(self, unit: Unit) -> None:
        top_level = list(unit.root.walk(into_functions=False))[1:]
        if unit.role == "script" and self._is_old_script(unit, top_level):
            unit.role = "function"
        elif unit.role == "script" and self._is_called_by_name(unit):
            top_level = self._wrap_top_level_code(unit, top_level)
        if unit.role == "function":
            self._declare(unit.name, unit.root, unit)
        for node in top_level:
            if isinstance(node, tree.Function):
                self.signatures[node].is_top_level = True

    def _is_old_script(self, unit: Unit, top_level: list[tree.Node]) -> bool:
        """Whether a file from before 2.3 has been put in a newer game: it reads arguments, or is called by name."""
        if any(isinstance(node, tree.Function) and node.is_declaration for node in top_level):
            return False
        names = [node.name for node in top_level if isinstance(node, tree.Name)]
        if any(name in ("argument", "argument_count") or NUMBERED_ARGUMENT.fullmatch(name) for name in names):
            return True
        return self._is_called_by_name(unit)

    def _is_called_by_name(self, unit: Unit) -> bool:
        if unit.name not in self.called or unit.name in self.assigned or unit.name in FUNCTION_NAMES:
            return False
        return not any(node.is_declaration and node.name == unit.name for node in self.signatures)

    def _wrap_top_level_code(self, unit: Unit, top_level: list[tree.Node]) -> list[tree.Node]:
        """Calling a script runs its top-level code, so wrap that code in a function, which start-up also calls."""
        root = unit.root
        declarations: list[tree.Node] = [n for n in top_level if isinstance(n, tree.Function) and n.is_declaration]
        if not {*declarations} <= {*root.body}:
            return top_level
        body = [node for node in root.body if node not in declarations]
        opening = tree.Function(0, unit.name, [], None, body, is_declaration=True)
        if all(isinstance(node, (tree.Comment, tree.Enum)) for node in body):
            message = f"{unit.name} is called, which does nothing: this script has no function of that name"
            self.findings.append(Problem(unit.code.place(0), message, "notice"))
        self.signatures[opening] = Signature(opening, unit, unit.name)
        root.body = [opening, *declarations, tree.Evaluate(0, tree.Call(0, tree.Name(0, unit.name), []))]
        return root.body

    def _declare(self, name: str, node: tree.Function, unit: Unit) -> None:
        if earlier := self.functions.get(name):
            where = f"at {earlier.unit.code.place(earlier.node.at)}" if isinstance(earlier, Signature) else "in Python"
            self.error(unit, node.at, f"the function {name} is already defined, {where}")
            self.redefined[self.signatures[node]] = self.errors[-1]
        self.functions[name] = self.signatures[node]
