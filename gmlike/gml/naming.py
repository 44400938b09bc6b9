"""Name lookup: what a name means at the place where it is used."""

from __future__ import annotations

from gmlike.assets import Room
from gmlike.engine.host.console import stand_in_message
from gmlike.engine.instance import Instance
from gmlike.errors import Problem, asset_advice, did_you_mean
from gmlike.gml import resolved
from gmlike.gml.enums import KEYWORD_VALUES
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import NUMBERED_ARGUMENT, Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.tree import Node
from gmlike.library.missing import (
    KNOWN_FUNCTIONS,
    PLATFORM_CONSTANTS,
    STAND_IN_CONSTANTS,
    STRUCT_FIELDS,
    missing_variable,
)
from gmlike.library.registry import BuiltinVariable, registry
from gmlike.library.services.native_calls import unregistered
from gmlike.values import GLOBAL, OTHER, SELF
from gmlike.values.names import FUNCTION_NAMES

SCOPE_WORDS = {"self": SELF, "other": OTHER, "global": GLOBAL}
# Past this many unknown names, they are unlikely to be typos, and finding a suggestion for each would be slow.
_MAX_HINTS = 50


def world_variables(symbols: Symbols) -> dict[str, BuiltinVariable]:
    """The built-in global variables that a game sees: those of its dialect, less any whose name it has taken."""
    dialect = symbols.profile.dialect

    def is_taken(name: str, variable: BuiltinVariable) -> bool:
        if variable.obsolete and dialect != "1.x":
            is_set = name in symbols.assigned or name in symbols.methods or name in symbols.strings
            return is_set and not _is_always_indexed(name, symbols)
        return variable.writer is None and dialect != "2.3" and name in symbols.assigned

    known = registry().variables.items()
    return {name: each for name, each in known if each.dialect in (None, dialect) and not is_taken(name, each)}


def _is_always_indexed(name: str, symbols: Symbols) -> bool:
    """Whether a name is only ever used as `name[i]`, as a built-in array is."""
    if name in symbols.surroundings.variables:
        return False
    nodes = [node for function in symbols.signatures for node in function.walk(into_functions=False)]
    indexed = {node.container for node in nodes if isinstance(node, tree.Index) and node.accessor in ("", "@")}
    uses = [node for node in nodes if isinstance(node, (tree.Name, tree.Member, tree.Field)) and node.name == name]
    return all(isinstance(node, tree.Name) and node in indexed for node in uses)


class NameResolver:
    """Resolves the names in one function. A `var` makes its name a local in all of the function, even above it."""

    def __init__(self, signature: Signature, symbols: Symbols, variables: dict[str, BuiltinVariable]) -> None:
        self.signature, self.symbols, self.unit = signature, symbols, signature.unit
        self.world_variables = variables
        self.library = registry()
        # Whether this is GML from before 2.3.
        self.is_old = symbols.profile.dialect != "2.3"
        # For the function and each enclosing `with`, whether `self` is known to be an instance.
        self.instance_scopes = [self.is_old or (signature.is_root and self.unit.role == "event")]
        self.static_names: set[str] = set()
        self.declared_so_far: set[str] = set()
        self.parameters = {parameter.name: number for number, parameter in enumerate(signature.node.parameters)}

    def error(self, at: int, message: str) -> None:
        """Record an error that stops the game from starting."""
        self.symbols.error(self.unit, at, message)

    def failure(self, at: int, message: str, *, is_typo: bool = False, can_be_caught: bool = False) -> Node:
        """Record code that cannot run, and return a node that stops the game if it is reached."""
        self.symbols.findings.append(problem := Problem(self.unit.code.place(at), message))
        if is_typo:
            self.symbols.probable_typos.append(problem)
        return resolved.Failure(at, message, can_be_caught)

    def notice(self, at: int, message: str) -> None:
        """Record a warning, which does not stop the game."""
        self.symbols.findings.append(Problem(self.unit.code.place(at), message, "notice"))

    def keyword(self, at: int, word: str) -> resolved.Keyword:
        """`self`, `other` or `global` as a scope."""
        if word == "other":
            is_instance = self.instance_scopes[-2] if len(self.instance_scopes) > 1 else self.is_old
            return resolved.Keyword(at, word, is_instance)
        return resolved.Keyword(at, word, word == "self" and self.instance_scopes[-1])

    def local(self, at: int, name: str) -> Node | None:
        """The local, parameter or static of this name."""
        if name in self.parameters and self.signature.has_argument_list:
            return resolved.Argument(at, tree.Literal(at, float(self.parameters[name])))
        if name in self.signature.locals:
            return resolved.Local(at, name)
        return resolved.Static(at, name) if name in self.static_names else None

    def variable(self, at: int, name: str, *, is_read: bool = True) -> Node:
        """A bare name that is not being called."""
        symbols = self.symbols
        if found := self.local(at, name) or self._language_name(at, name):
            return found
        if failure := self.unported(at, name):
            return failure
        if name in symbols.global_variables:
            return tree.Member(at, self.keyword(at, "global"), name)
        if self._names_asset(name):
            return resolved.Constant(at, name, symbols.surroundings.assets[name])
        if name in symbols.built_in_enums:
            # Unlike a game's own enums, these are also structs.
            members = self.library.enums[name].items()
            return tree.StructLiteral(at, [tree.Field(at, key, tree.Literal(at, float(n))) for key, n in members])
        if name in symbols.surroundings.placed:
            return resolved.Placed(at, name)
        if name in symbols.functions and is_read:
            return resolved.FunctionValue(at, symbols.functions[name])
        # A game may use as a variable a name that became a built-in after it was written.
        is_own = name in symbols.assigned_bare
        if variable := self._world_variable(at, name):
            return variable
        if name in self.library.constants and not (is_own and (self.is_old or name in PLATFORM_CONSTANTS)):
            if name in STAND_IN_CONSTANTS:
                self.notice(at, stand_in_message(name, "Its value is gmlike's own."))
            # The library's constants, which Python code imports, cannot know the game.
            if name == "GM_runtime_version":
                return tree.Literal(at, symbols.profile.runtime_version)
            if name == "GM_is_sandboxed" and not symbols.surroundings.is_sandboxed:
                return self.variable(at, "false")
            return resolved.Constant(at, name, self.library.constants[name])
        if not is_own and name not in symbols.methods:
            is_native = name in symbols.surroundings.native
            if name in self.library.functions and not is_native:
                return resolved.FunctionValue(at, self.library.functions[name])
            if (is_native or name in KNOWN_FUNCTIONS) and name not in symbols.assigned:
                return resolved.FunctionValue(at, unregistered(name))
        if is_read and (method := self._declared_method(at, name)):
            return method
        return self.member(at, self.keyword(at, "self"), name, is_read=is_read)

    def unported(self, at: int, name: str) -> Node | None:
        """The failure for a use of an enum or a macro that a port leaves out."""
        message = self.symbols.surroundings.unported.get(name)
        return self.failure(at, message) if message else None

    def _names_asset(self, name: str) -> bool:
        symbols = self.symbols
        if not isinstance(asset := symbols.surroundings.assets.get(name), Room):
            return asset is not None and name not in symbols.functions
        # A room may take its name from its file, and its author would not expect that name to shadow a variable.
        own = (symbols.functions, symbols.methods, symbols.assigned_bare, symbols.surroundings.variables)
        built_in = (Instance.__built_in__, _PREDEFINED_VARIABLES, self.library.variables, self.library.constants)
        return not any(name in table for table in (*own, *built_in))

    def _world_variable(self, at: int, name: str) -> Node | None:
        if (variable := self.world_variables.get(name)) is None:
            return None
        return resolved.WorldVariable(at, variable, tree.Literal(at, 0.0) if variable.indexed else None)

    def _language_name(self, at: int, name: str) -> Node | None:
        if name in SCOPE_WORDS:
            # Before 2.3 these were plain numbers, so a stored `self` means whichever instance reads it later.
            return resolved.Constant(at, name, SCOPE_WORDS[name]) if self.is_old else self.keyword(at, name)
        if name in KEYWORD_VALUES:
            value = KEYWORD_VALUES[name]
            return resolved.Constant(at, name, value) if type(value) is int else tree.Literal(at, value)
        if name.startswith("argument"):
            return self._argument(at, name)
        if name.startswith("_GM"):
            line, function = float(self.unit.code.place(at).line), self.signature.name
            values = {"_GMLINE_": line, "_GMFILE_": self.unit.name, "_GMFUNCTION_": function}
            return tree.Literal(at, values[name]) if name in values else None
        return None

    def _argument(self, at: int, name: str) -> Node | None:
        if name == "argument_count":
            return resolved.ArgumentCount(at)
        if not (match := NUMBERED_ARGUMENT.fullmatch("argument0" if name == "argument" else name)):
            return None
        number = int(match[1])
        if self.signature.has_argument_list:
            return resolved.Argument(at, tree.Literal(at, float(number)))
        parameters = self.signature.node.parameters
        while len(parameters) <= number:
            parameters.append(tree.Declarator(at, f"argument{len(parameters)}", None))
            self.signature.locals[parameters[-1].name] = None
        return resolved.Local(at, parameters[number].name)

    def _declared_method(self, at: int, name: str) -> Node | None:
        declarations = self.symbols.methods.get(name, [])
        if len(declarations) == 1 and name not in self.symbols.assigned:
            return resolved.DeclaredMethod(at, declarations[0])
        return None

    def member(self, at: int, owner: Node, name: str, *, is_read: bool) -> Node:
        """A variable of a scope."""
        is_global = resolved.is_keyword(owner, "global")
        # Before 2.3, `obj.score` is the one built-in `score`.
        if self.is_old and not is_global and (variable := self._world_variable(at, name)):
            return variable
        if name in Instance.__built_in__:
            if self.is_instance(owner):
                return resolved.InstanceVariable(at, owner, name)
        elif not is_global and (message := missing_variable(name)) and name not in self.library.variables:
            return self.failure(at, message)
        elif is_read and not self._may_be_set(name) and (name not in STRUCT_FIELDS or self.is_instance(owner)):
            hint = self.hint(name) + asset_advice(name)
            self.notice(at, f"the variable '{name}' is read here but set nowhere.{hint}")
        return tree.Member(at, owner, name)

    def is_instance(self, node: Node) -> bool:
        """Whether a scope is certainly an instance, and not a struct."""
        if isinstance(node, resolved.Keyword):
            return node.is_instance
        return self.is_old or resolved.is_object(node)

    def _may_be_set(self, name: str) -> bool:
        symbols = self.symbols
        tables = (symbols.assigned, symbols.strings, symbols.methods, symbols.functions, symbols.global_variables)
        return any(name in table for table in tables) or name in _PREDEFINED_VARIABLES or self.looks_computed(name)

    def looks_computed(self, name: str) -> bool:
        """Whether a name is a string that the game builds variables' names from, with a number after it."""
        stem = name.rstrip("0123456789")
        return stem != name and stem in self.symbols.name_parts

    def hint(self, name: str, *, is_call: bool = False) -> str:
        symbols = self.symbols
        symbols.hints_asked += 1
        if symbols.hints_asked > _MAX_HINTS:
            return ""
        if is_call:
            return did_you_mean(name, [*symbols.functions, *symbols.methods, *self.library.functions, *FUNCTION_NAMES])
        own = [*symbols.assigned, *self.signature.locals, *symbols.surroundings.assets]
        own += [*symbols.macros.names, *symbols.enums]
        built_in = [*Instance.__built_in__, *self.library.variables, *self.library.constants, *KEYWORD_VALUES]
        return did_you_mean(name, own + built_in)


# Every instance has the first two, every struct the third, and a caught error has the rest.
_PREDEFINED_VARIABLES = ("hv", "vv", "toString", "message", "longMessage", "script", "line", "stacktrace")
