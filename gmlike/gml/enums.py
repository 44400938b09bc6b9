"""The values of enum members, which are evaluated at compile time."""

from __future__ import annotations

import operator
from collections.abc import Callable

from gmlike.errors import GameError, did_you_mean
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.lexer import MAX_PROBLEMS
from gmlike.library.arguments import arity_problem, checked
from gmlike.library.registry import registry
from gmlike.values import ALL, NOONE, Int64, Value, arithmetic, at_least, at_most, equal, greater, less, to_int, truthy

_BINARY: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add, "-": operator.sub, "*": arithmetic.multiply, "/": arithmetic.divide, "%": arithmetic.mod,
    "div": arithmetic.div, "&": arithmetic.bit_and, "|": arithmetic.bit_or, "^": arithmetic.bit_xor,
    "<<": arithmetic.shift_left, ">>": arithmetic.shift_right,
    "==": equal, "!=": lambda a, b: not equal(a, b), "<": less, "<=": at_most, ">": greater, ">=": at_least,
    "&&": lambda a, b: truthy(a) and truthy(b), "||": lambda a, b: truthy(a) or truthy(b),
    "^^": lambda a, b: truthy(a) != truthy(b),
}  # fmt: skip
_UNARY: dict[str, Callable[[Value], Value]] = {"-": operator.neg, "~": arithmetic.bit_not, "!": lambda v: not truthy(v)}
KEYWORD_VALUES: dict[str, Value] = {"true": True, "false": False, "undefined": None, "all": ALL, "noone": NOONE}


class Enums:
    """Each enum is evaluated when first needed, so that one may use another from any file."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self._members: dict[str, dict[str, int]] = {}
        for name in symbols.enums:
            self.members(name)

    def value(self, enum: str, member: str) -> Value:
        """A member's value: an int64 on Windows, and in the HTML5 runner a real."""
        members = self.members(enum)
        if member not in members:
            # Each hint searches all the members.
            hint = did_you_mean(member, members) if len(self.symbols.errors) < MAX_PROBLEMS else ""
            raise GameError(f"the enum {enum} has no member '{member}'.{hint}")
        number = members[member]
        return Int64(number) if self.symbols.profile.windows or abs(number) > arithmetic.EXACT_LIMIT else float(number)

    def members(self, name: str) -> dict[str, int]:
        """An enum's members and their numbers."""
        if name not in self._members:
            members = self._members[name] = {}
            node, unit = self.symbols.enums[name]
            number = 0
            for member in node.members:
                try:
                    number = number if member.value is None else to_int(self._fold(member.value))
                except (GameError, TypeError, RecursionError) as error:
                    reason = f": {error.message}" if type(error) is GameError else ""
                    self.symbols.error(unit, member.at, f"{name}.{member.name} needs a constant whole number{reason}")
                if member.name in members:
                    self.symbols.error(unit, member.at, f"the enum {name} has two members called {member.name}")
                members[member.name], number = number, number + 1
        return self._members[name]

    def _fold(self, node: tree.Node) -> Value:
        match node:
            case tree.Literal(value=value):
                return value
            case tree.Name(name=name):
                for table in (KEYWORD_VALUES, self.symbols.surroundings.assets, registry().constants):
                    if name in table:
                        return table[name]
            case tree.Member(owner=tree.Name(name=enum), name=member) if enum in self.symbols.enums:
                return self.value(enum, member)
            case tree.Unary():
                return _UNARY[node.operator](self._fold(node.operand))
            case tree.Binary() if node.operator in _BINARY:
                return _BINARY[node.operator](self._fold(node.left), self._fold(node.right))
            case tree.Conditional():
                return self._fold(node.if_true if truthy(self._fold(node.condition)) else node.if_false)
            case tree.Call(callee=tree.Name(name=name)) if entry := registry().functions.get(name):
                if entry.context is None and not arity_problem(entry, len(node.arguments)):
                    return checked(entry)(*map(self._fold, node.arguments))
        raise GameError("this cannot be worked out before the game runs")
