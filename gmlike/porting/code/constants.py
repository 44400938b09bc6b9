"""Porting macros as Python constants and enums as IntEnums, where that is safe."""

from __future__ import annotations

import ast
import itertools
import math
import operator
import re
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from gmlike.assets import Code
from gmlike.gml import kinds, resolved
from gmlike.gml.enums import Enums
from gmlike.gml.lowering import Module, python
from gmlike.gml.resolved import Signature
from gmlike.gml.symbols import Symbols
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.cursor import ParseError
from gmlike.gml.syntax.expressions import ExpressionParser
from gmlike.gml.syntax.lexer import Macro, Token, lex
from gmlike.gml.syntax.tree import Node
from gmlike.gml.units import Unit
from gmlike.library.registry import registry
from gmlike.porting.code.files import class_attribute
from gmlike.porting.code.regions import end_of_macro
from gmlike.porting.code.rewrites import built_in_name, rewrite
from gmlike.porting.inference import GameTypes
from gmlike.porting.inference.lattice import UNKNOWN
from gmlike.values import Int64, Value, python_name

_WORD = re.compile(r"\w+")
_OPERATORS: dict[str, tuple[type[ast.operator], Callable[[float, float], float]]] = {
    "+": (ast.Add, operator.add), "-": (ast.Sub, operator.sub),
    "*": (ast.Mult, operator.mul), "/": (ast.Div, operator.truediv),
}  # fmt: skip
# On Windows an enum's member is an int64. A game that uses one of these built-ins can tell that from a real.
_SEES_INT64 = re.compile(r"typeof|is_int64|is_real|json_stringify|json_encode|ds_\w+_(write|secure_save\w*)")
_ENUM_ATTRIBUTES = ("name", "value", "mro", *dir(int))


class Folded(NamedTuple):
    """A macro that is a constant expression."""

    value: Value
    expression: ast.expr
    # How many nodes its expansion has.
    size: int


class Constants:
    """A game's macros and enums."""

    def __init__(self, units: list[Unit], symbols: Symbols, module: Module) -> None:
        self.symbols, self.module = symbols, module
        self.macros: dict[str, tuple[Macro, Unit]] = {}
        for unit in units:
            for macro in lex(unit.code, symbols.profile.dialect).macros if "#macro" in unit.code.text else ():
                if macro.configuration == "Default" or (macro.configuration is None and macro.name not in self.macros):
                    self.macros[macro.name] = macro, unit
        # In dependency order: each macro comes after those that it uses.
        self.folded: dict[str, Folded] = {}
        self._tried: set[str] = set()
        for name in self.macros:
            self._macro(name)
        self.enums = Enums(symbols)
        self.enums_are_int64 = False
        # The uses of members that were made plain numbers.
        self._members: list[resolved.Constant] = []

    def restore_int64(self, types: GameTypes) -> bool:
        """Make enums' members int64s after all, if the game could tell them from reals. Returns whether it did."""
        if not (self.symbols.profile.windows and self._members):
            return False
        nodes = [node for signature in self.symbols.signatures.values() for node in signature.walk_with_statics()]

        def is_int64(node: Node) -> bool:
            # Arithmetic on two int64s gives another.
            if isinstance(node, tree.Binary) and node.operator in _OPERATORS:
                return is_int64(node.left) and is_int64(node.right)
            return bool(types.type_of(node).kind & (kinds.ENUM | kinds.INT64 | UNKNOWN))

        def truncates(node: Node) -> bool:
            is_division = isinstance(node, (tree.Binary, tree.Assign)) and node.operator == "/"
            has_member = is_division and any(types.type_of(inner).kind & kinds.ENUM for inner in node.walk())
            return has_member and all(map(is_int64, node.children()))

        shown = [each for node in nodes if _SEES_INT64.fullmatch(built_in_name(node)) for each in node.children()]
        inside = types.cells_inside(atom for node in shown for atom in types.type_of(node).atoms)
        self.enums_are_int64 = (
            any(map(is_int64, shown))
            or any(cell.type.kind & (kinds.ENUM | UNKNOWN) for cell in inside)
            or any(map(truncates, nodes))
        )
        for node in self._members if self.enums_are_int64 else ():
            node.value = Int64(int(node.value))
        return self.enums_are_int64

    def _macro(self, name: str) -> Folded | None:
        if name not in self._tried:
            self._tried.add(name)
            parser = ExpressionParser([*self.macros[name][0].tokens, Token("eof", "", 0)], "2.2")
            try:
                folded = self._fold(parser.expression())
            except (ParseError, RecursionError):
                return None
            if folded and parser.token.kind == "eof":
                self.folded[name] = folded
        return self.folded.get(name)

    def _fold(self, node: Node, *, is_operand: bool = False) -> Folded | None:
        match node:
            case tree.Literal(value=float(number)) if math.isfinite(number):
                return Folded(number, python.real(number), 1)
            case tree.Literal(value=str(text)):
                return Folded(text, python.constant(text), 1)
            case tree.Name(name=name) if name in self.macros:
                inner = self._macro(name)
                # Macros expand as tokens, so in a longer expression an unbracketed one may group differently.
                if inner is None or (is_operand and inner.size > 2 and not self._is_bracketed(name)):
                    return None
                return Folded(inner.value, self.module.bind(name, name, inner.value), inner.size)
            case tree.Name(name="true" | "false" as word):
                return Folded(word == "true", python.constant(word == "true"), 1)
            case tree.Name(name=name) if type(known := registry().constants.get(name)) is int:
                return Folded(float(known), self.module.bind(name, name, float(known)), 1)
            case tree.Unary(operator="-"):
                if (inner := self._fold(node.operand, is_operand=True)) and type(inner.value) is float:
                    return Folded(-inner.value, ast.UnaryOp(ast.USub(), inner.expression), inner.size + 1)
            case tree.Binary() if node.operator in _OPERATORS:
                return self._fold_binary(node)
        return None

    def _is_bracketed(self, name: str) -> bool:
        changes = ({"(": 1, ")": -1}.get(token.kind, 0) for token in self.macros[name][0].tokens[:-1])
        return all(depth > 0 for depth in itertools.accumulate(changes))

    def _fold_binary(self, node: tree.Binary) -> Folded | None:
        left, right = self._fold(node.left, is_operand=True), self._fold(node.right, is_operand=True)
        if not (left and right and type(left.value) is type(right.value) is float):
            return None
        kind, calculate = _OPERATORS[node.operator]
        if (kind is ast.Div and right.value == 0) or not math.isfinite(result := calculate(left.value, right.value)):
            return None
        expression: ast.expr = ast.BinOp(left.expression, kind(), right.expression)
        operands = kinds.of_operation(node.operator, kinds.of_value(left.value), kinds.of_value(right.value))
        # Inference assumes that a small whole constant is an int, so convert it to one.
        if kinds.only(kinds.of_value(result), kinds.INT) and not kinds.only(operands, kinds.INT):
            expression = self.module.call(int, expression)
        return Folded(result, expression, left.size + right.size + 1)

    def restore_names(self, signature: Signature) -> None:
        """Replace macro expansions by the macros' names, and make enums' members plain numbers."""
        code = signature.unit.code

        def change(node: Node) -> Node:
            if isinstance(node, resolved.Constant) and "." in node.name:
                if abs(node.value) < kinds.SMALL_INT_LIMIT:
                    node.value = float(node.value)
                    self._members.append(node)
                return node
            if isinstance(node, (tree.Literal, tree.Unary, tree.Binary, resolved.Constant)):
                return self._as_macro(node, code) or node
            return node

        rewrite(signature, change, outer_first=True)

    def _as_macro(self, node: Node, code: Code) -> Node | None:
        # Every node of an expansion has the offset of the macro's name.
        word = _WORD.match(code.text, node.at)
        if word is None or (folded := self.folded.get(word[0])) is None:
            return None
        parts = list(node.walk())
        if len(parts) != folded.size or any(part.at != node.at for part in parts):
            return None
        return resolved.Constant(node.at, word[0], folded.value)

    def is_int_enum(self, name: str) -> bool:
        """Whether an enum is written as an IntEnum, and not as a class of plain numbers."""
        members = self.enums.members(name)
        is_wide = self.enums_are_int64 or any(abs(number) >= kinds.SMALL_INT_LIMIT for number in members.values())
        return not is_wide and not any(member.startswith("_") or member in _ENUM_ATTRIBUTES for member in members)

    def enum_class(self, name: str) -> ast.stmt:
        """An enum's definition."""
        members = self.enums.members(name)
        body: list[ast.stmt] = []
        for member, number in members.items():
            exact = self.enums.value(name, member)
            held: ast.expr = python.constant(number if abs(number) < kinds.SMALL_INT_LIMIT else float(number))
            if isinstance(exact, Int64) and (self.enums_are_int64 or abs(number) >= kinds.SMALL_INT_LIMIT):
                held = self.module.call(Int64, python.constant(number))
            body.append(class_attribute(member, held))
        bases: list[ast.expr] = [self.module.helper(IntEnum)] if self.is_int_enum(name) else []
        return python.define_class(self.module.name_for(("enum", name), python_name(name)), bases, body)

    def declarations_in(self, units: list[Unit]) -> str:
        """As GML, the macros and enums that these units declare and other GML may still need."""
        lines = [
            "#macro " + unit.code.text[macro.at : end_of_macro(unit.code.text, macro.at)].rstrip()
            for name, (macro, unit) in self.macros.items()
            if unit in units
        ]
        for name, (_, unit) in self.symbols.enums.items():
            if unit in units:
                members = ", ".join(f"{member} = {number}" for member, number in self.enums.members(name).items())
                lines.append(f"enum {name} {{ {members} }}")
        return "".join(f"{line}\n" for line in lines)
