"""Parsing expressions."""

from __future__ import annotations

from gmlike.gml.syntax import tree
from gmlike.gml.syntax.cursor import Cursor, ParseError
from gmlike.gml.syntax.lexer import KEYWORDS, Token
from gmlike.gml.syntax.tree import Node
from gmlike.profile import Dialect

# Lowest precedence first. Unlike in C, the bitwise operators share one level, above the comparisons.
_LEVELS = (
    ("??",), ("||",), ("&&",), ("^^",), ("==", "=", ":=", "!=", "<", "<=", ">", ">="), ("&", "|", "^"), ("<<", ">>"),
    ("+", "-"), ("*", "/", "%", "div"),
)  # fmt: skip
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS, 1) for operator in operators}
# How many keys each kind of bracket takes.
_KEY_COUNTS = {"[": (1, 2), "[@": (1, 2), "[|": (1,), "[?": (1,), "[$": (1,), "[#": (2,)}
ASSIGNABLE = (tree.Name, tree.Member, tree.Index)
_CALLABLE = (*ASSIGNABLE, tree.Call, tree.Function, tree.Conditional)


class ExpressionParser(Cursor):
    """The half of the parser that reads expressions."""

    def __init__(self, tokens: list[Token], dialect: Dialect) -> None:
        super().__init__(tokens)
        self.dialect = dialect
        self.has_functions = dialect == "2.3"

    def braced_block(self) -> list[Node]:
        """Statements between braces."""
        raise NotImplementedError

    def at_word(self, word: str) -> bool:
        """Whether the current token is this keyword of 2.3."""
        return self.has_functions and self.token.kind == "name" and self.token.value == word

    def at_function(self) -> bool:
        """Whether a function starts here, and not a variable called `function`."""
        return self.at_word("function") and self.peek(2 if self.peek().kind == "name" else 1).kind == "("

    def expression(self) -> Node:
        """Any expression."""
        self.descend()
        node = self._binary(1)
        if self.token.kind == "?":
            at = self.advance().at
            if_true = self.expression()
            self.expect(":", "':' and the value for when the condition is false")
            node = tree.Conditional(at, node, if_true, self.expression())
        self.depth -= 1
        return node

    def _binary(self, min_level: int) -> Node:
        depth = self.depth
        node = self.unary()
        while (level := _PRECEDENCE.get(self.token.kind, 0)) >= min_level:
            self.descend()
            kind, _, at, _ = self.advance()
            node = tree.Binary(at, node, "==" if kind in ("=", ":=") else kind, self._binary(level + 1))
        self.depth = depth
        return node

    def unary(self) -> Node:
        """An operand with its prefixes and suffixes."""
        kind, _, at, _ = self.token
        if kind not in ("!", "-", "+", "~", "++", "--"):
            return self._suffixes(self._primary())
        self.advance()
        self.descend()
        operand = self.unary()
        self.depth -= 1
        if kind not in ("++", "--"):
            return operand if kind == "+" else tree.Unary(at, kind, operand)
        if not isinstance(operand, ASSIGNABLE):
            raise ParseError(at, f"'{kind}' needs a variable")
        return tree.Increment(at, operand, kind[0], gives_old_value=False)

    def _suffixes(self, node: Node, *, calls: bool = True) -> Node:
        depth = self.depth
        while True:
            kind, _, at, starts_line = self.token
            if kind == ".":
                self.advance()
                name = self._member_name()
                node = tree.Member(name.at, node, name.value)
            elif kind == "(" and calls and self._can_call(node):
                node = tree.Call(node.at, node, self.arguments())
            elif kind in _KEY_COUNTS:
                node = self._index(node)
            else:
                break
            self.descend()
        self.depth = depth
        # In `if (a) ++b`, and on a new line, the operator begins the next statement.
        if kind in ("++", "--") and isinstance(node, ASSIGNABLE) and not starts_line and self.peek(-1).kind != ")":
            self.advance()
            return tree.Increment(at, node, kind[0], gives_old_value=True)
        return node

    def _can_call(self, node: Node) -> bool:
        if not self.has_functions:
            return isinstance(node, tree.Name) and self.peek(-1).kind == "name"
        return isinstance(node, _CALLABLE) or (isinstance(node, tree.Binary) and node.operator == "??")

    def _member_name(self) -> Token:
        token = self.token
        # Even a keyword names a member, as in `range.end`.
        is_word = token.kind != "string" and not token.kind.startswith("template") and str(token.value).isidentifier()
        if token.kind == "name" or (is_word and token.kind != "number" and not token.starts_line):
            return self.advance()
        raise self.unexpected("a variable's name")

    def _index(self, container: Node) -> Node:
        bracket, _, at, _ = self.advance()
        if bracket == "[" and self.token.kind in ("|", "?"):
            bracket += self.advance().kind
        is_empty_index = self.dialect == "1.x" and bracket == "[" and self.token.kind == "]"
        keys = [tree.Literal(at, 0.0) if is_empty_index else self.expression()]
        while self.accept(","):
            keys.append(self.expression())
        self.expect("]")
        if len(keys) not in _KEY_COUNTS[bracket]:
            wanted = " or ".join(map(str, _KEY_COUNTS[bracket]))
            raise ParseError(at, f"{bracket} ] takes {wanted} between its brackets, not {len(keys)}")
        return tree.Index(at, container, bracket[1:], keys)

    def arguments(self) -> list[Node]:
        """A bracketed list of arguments. One that is left out between commas is undefined."""
        self.expect("(")
        return self._items(")")

    def _items(self, closing: str) -> list[Node]:
        items: list[Node] = []
        while not self.accept(closing):
            items.append(tree.Literal(self.token.at, None) if self.token.kind == "," else self.expression())
            if self.token.kind != closing:
                self.expect(",", f"',' or '{closing}'")
        return items

    def _primary(self) -> Node:
        kind, value, at, _ = self.token
        if kind == "name":
            if value == "function" and self.at_function():
                return self.function()
            if value == "new" and self.at_new():
                return self._new()
            self.advance()
            return tree.Name(at, value)
        if kind not in ("number", "string", "(", "[", "{", "template"):
            raise self.unexpected("a value")
        self.advance()
        if kind == "(":
            inner = self.expression()
            self.expect(")")
            return inner
        if kind == "[":
            return tree.ArrayLiteral(at, self._items("]"))
        if kind == "{":
            return self._struct(at)
        return self._template(at) if kind == "template" else tree.Literal(at, value)

    def at_new(self) -> bool:
        """Whether `new` starts here, and not a variable of that name."""
        following = self.peek()
        return self.at_word("new") and following.kind in ("name", "(") and not following.starts_line

    def _new(self) -> Node:
        at = self.advance().at
        self.descend()
        callee = self._suffixes(self._primary(), calls=False)
        self.depth -= 1
        return tree.New(at, callee, self.arguments() if self.token.kind == "(" else [])

    def _struct(self, at: int) -> Node:
        fields = []
        # `end` is also a closing brace, and `mod` and the like are operators.
        while (is_word := self.peek().kind == ":" and str(self.token.value).isidentifier()) or not self.accept("}"):
            is_key = is_word or self.token.kind in ("name", "string", *KEYWORDS)
            key = self.advance() if is_key else self._member_name()
            if key.kind == "name" and self.token.kind in (",", "}"):
                value: Node = tree.Name(key.at, key.value)
            else:
                self.expect(":", f"':' and a value for {key.value}")
                value = self.expression()
            fields.append(tree.Field(key.at, key.value, value))
            if self.token.kind != "}":
                self.expect(",", "',' or '}'")
        return tree.StructLiteral(at, fields)

    def _template(self, at: int) -> Node:
        parts: list[Node] = []
        while True:
            if self.token.kind not in ("template_text", "template_end"):
                raise self.unexpected("'}' to end the template's expression")
            text = self.advance()
            if text.value:
                parts.append(tree.Literal(text.at, text.value))
            if text.kind == "template_end":
                return tree.Template(at, parts)
            parts.append(self.expression())

    def declarator(self, wanted: str) -> tree.Declarator:
        """A name, and its value if `=` follows."""
        name = self.expect("name", wanted)
        value = self.expression() if self.accept("=") or self.accept(":=") else None
        return tree.Declarator(name.at, name.value, value)

    def function(self) -> tree.Function:
        """A function, named or not."""
        at = self.advance().at
        name = self.advance().value if self.token.kind == "name" else ""
        self.expect("(")
        parameters = []
        while not self.accept(")"):
            parameters.append(self.declarator("a parameter's name"))
            if self.token.kind != ")":
                self.expect(",", "',' or ')'")
        parent = None
        if self.accept(":"):
            callee = self._suffixes(tree.Name(self.token.at, self.expect("name", "a constructor").value), calls=False)
            parent = tree.Call(callee.at, callee, [] if self.at_word("constructor") else self.arguments())
        if is_constructor := self.at_word("constructor"):
            self.advance()
        elif parent:
            raise self.unexpected("'constructor', since only a constructor can inherit")
        return tree.Function(at, name, parameters, parent, self.braced_block(), is_constructor)
