"""Parsing statements. Semicolons and the brackets round a condition are optional throughout."""

from __future__ import annotations

from collections.abc import Callable

from gmlike.assets import Code
from gmlike.errors import Problem, did_you_mean
from gmlike.gml.syntax import tree
from gmlike.gml.syntax.cursor import ParseError, describe
from gmlike.gml.syntax.expressions import ASSIGNABLE, ExpressionParser
from gmlike.gml.syntax.lexer import KEYWORDS, MAX_PROBLEMS, Lexed, Token
from gmlike.gml.syntax.tree import Node
from gmlike.profile import Dialect

_ASSIGNMENTS = {"=": "", ":=": ""} | {f"{op}=": op for op in ("+", "-", "*", "/", "%", "&", "|", "^", "??", "<<", ">>")}
_SOFT_KEYWORDS = ("static", "try", "throw", "delete")


class _Parser(ExpressionParser):
    def __init__(self, code: Code, tokens: list[Token], lexed: Lexed, dialect: Dialect) -> None:
        super().__init__(tokens, dialect)
        self.code = code
        self.problems = lexed.problems
        # A second error on a line is usually caused by the first, so it is not reported.
        self.error_lines = {problem.place.line for problem in lexed.problems}
        self.comments = lexed.comments[::-1]

    def program(self) -> list[Node]:
        body = self.statements()
        while self.token.kind != "eof":
            if not self.problems:
                self.report(ParseError(self.token.at, f"{describe(self.token)} closes nothing"))
            self.advance()
            body += self.statements()
        return body

    def report(self, error: ParseError) -> None:
        place = self.code.place(error.at)
        if place.line not in self.error_lines or not self.problems or self.code.anchors[1:]:
            self.problems.append(Problem(place, str(error)))
        self.error_lines.add(place.line)
        if len(self.problems) >= MAX_PROBLEMS:
            self.index = len(self.tokens) - 1
            self.token = self.tokens[-1]

    def statements(self, closers: tuple[str, ...] = ("}", "eof")) -> list[Node]:
        body: list[Node] = []
        while True:
            while self.comments and (self.comments[-1].at < self.token.at or self.token.kind == "eof"):
                comment = self.comments.pop()
                body.append(tree.Comment(comment.at, comment.value, comment.starts_line))
            if self.token.kind in closers:
                return body
            start, depth = self.index, self.depth
            try:
                body += self.statement()
            except ParseError as error:
                self.report(error)
                self.depth = depth
                self.skip_statement(start)

    def skip_statement(self, start: int) -> None:
        """Move to where the next statement seems to begin, past any braces that the broken one opened."""
        braces = sum({"{": 1, "}": -1}.get(token.kind, 0) for token in self.tokens[start : self.index])
        if self.index == start:
            self.advance()
        while (kind := self.token.kind) != "eof":
            at_boundary = kind == "}" or self.token.starts_line or self.peek(-1).kind == ";"
            if braces <= 0 and at_boundary and kind not in ("else", "until", "{"):
                return
            braces += {"{": 1, "}": -1}.get(self.advance().kind, 0)

    def braced_block(self) -> list[Node]:
        opening = self.expect("{")
        body = self.statements()
        if not self.accept("}") and not self.problems:
            raise ParseError(opening.at, f"this '{opening.value}' is never closed")
        return body

    def statement(self) -> list[Node]:
        """One statement and its semicolons. A block gives its contents, since it makes no scope."""
        self.descend()
        body = self.bare_statement()
        while self.accept(";"):
            pass
        self.depth -= 1
        return body

    def bare_statement(self) -> list[Node]:
        kind, value, at, _ = self.token
        if kind == ";":
            return []
        if kind == "{":
            return self.braced_block()
        if self.at_function() and self.peek().kind == "name":
            function = self.function()
            function.is_declaration = True
            return [function]
        if kind == "name" and value in _SOFT_KEYWORDS and self.at_soft_keyword():
            kind = value
        if kind not in _STATEMENTS:
            return [self.simple()]
        self.advance()
        return [_STATEMENTS[kind](self, at)]

    def at_soft_keyword(self) -> bool:
        following = self.peek().kind
        used_as_name = following in _ASSIGNMENTS or following in (".", "++", "--")
        return self.has_functions and not used_as_name and (self.token.value == "throw" or following[0] != "[")

    def simple(self) -> Node:
        """An assignment, a call or an increment."""
        first = self.token
        if first.kind not in ("name", "(", "++", "--", "["):
            message = f"a statement cannot start with {describe(first)}"
            raise self.decimal_comma(self.index) or ParseError(first.at, message)
        if first.value == "gml_pragma":
            self.check_pragma()
        target = self.unary()
        kind, _, at, starts_line = self.token
        if kind in _ASSIGNMENTS:
            if not isinstance(target, ASSIGNABLE):
                raise ParseError(at, "only a variable can be assigned to")
            self.advance()
            return tree.Assign(target.at, target, _ASSIGNMENTS[kind], self.expression())
        if isinstance(target, (tree.Call, tree.New, tree.Increment, tree.Function)):
            return tree.Evaluate(first.at, target)
        if isinstance(target, ASSIGNABLE) and (starts_line or kind in (";", "}", ")", "eof")):
            return tree.Evaluate(first.at, target)
        if kind == "==":
            raise ParseError(at, "'==' only compares: use '=' to assign")
        hint = did_you_mean(first.value, [*KEYWORDS, *_SOFT_KEYWORDS, "function"]) if kind in ("name", "number") else ""
        message = f"expected an assignment or a call, but found {describe(self.token)}.{hint}"
        raise ParseError(first.at if hint else at, message)

    def check_pragma(self) -> None:
        """Start-up code is found before macros are expanded, so it must be a string literal, or it would be lost."""
        command, code = self.peek(2), self.peek(4)
        is_literal = self.token.at < command.at < code.at and self.code.text.startswith(('"', "'", "@"), code.at)
        if command.value == "global" and not (is_literal and self.peek(5).kind == ")"):
            raise ParseError(code.at, 'gmlike needs the code of gml_pragma("global", ...) written out as one string')

    def if_statement(self, at: int) -> Node:
        condition = self.expression()
        self.accept("then")
        body = self.statement()
        return tree.If(at, condition, body, self.statement() if self.accept("else") else [])

    def loop_body(self) -> list[Node]:
        """The body of a `while` or a `with`, which in old GML may start with `do`."""
        if self.token.kind != "do" or self.token.starts_line:
            return self.statement()
        at = self.advance().at
        body = self.statement()
        return [tree.DoUntil(at, body, self.expression())] if self.accept("until") else body

    def do_statement(self, at: int) -> Node:
        body = self.statement()
        self.expect("until", "'until' to end the 'do' loop")
        return tree.DoUntil(at, body, self.expression())

    def for_statement(self, at: int) -> Node:
        self.expect("(")
        first = self.bare_statement()
        self.accept(";")
        condition = tree.Literal(at, True) if self.token.kind == ";" else self.expression()
        self.accept(";")
        advance = [] if self.token.kind == ")" else self.statement()
        self.expect(")")
        body = self.statement()
        if any(isinstance(inner, tree.Jump) for node in advance for inner in node.walk(into_functions=False)):
            return tree.Block(at, [*first, *self.loop_that_advances_first(at, condition, body, advance)])
        return tree.Block(at, [*first, tree.Loop(at, condition, body, advance)])

    def loop_that_advances_first(self, at: int, condition: Node, body: list[Node], advance: list[Node]) -> list[Node]:
        """A `for` whose last part may `break`. Macros use one to run code after the statement that follows them."""
        flag = f"loop_{self.index}_has_run"
        start = tree.Declaration(at, "var", [tree.Declarator(at, flag, tree.Literal(at, False))])
        opening: list[Node] = [
            tree.If(at, tree.Name(at, flag), advance, []),
            tree.Assign(at, tree.Name(at, flag), "", tree.Literal(at, True)),
            tree.If(at, tree.Unary(at, "!", condition), [tree.Jump(at, "break")], []),
        ]
        return [start, tree.Loop(at, tree.Literal(at, True), [*opening, *body])]

    def switch_statement(self, at: int) -> Node:
        value = self.expression()
        self.expect("{")
        while self.accept(";"):
            pass
        cases: list[tree.Case] = []
        while self.token.kind in ("case", "default"):
            keyword = self.advance()
            if keyword.kind == "default" and any(case.label is None for case in cases):
                raise ParseError(keyword.at, "this switch already has a default")
            label = self.expression() if keyword.kind == "case" else None
            self.expect(":")
            cases.append(tree.Case(keyword.at, label, self.statements(("case", "default", "}", "eof"))))
        self.expect("}", "'case', 'default' or '}'")
        return tree.Switch(at, value, cases)

    def return_statement(self, at: int) -> Node:
        is_bare = self.token.kind in (";", "}", "eof") or self.token.kind in KEYWORDS
        return tree.Return(at, None if is_bare else self.expression())

    def declaration(self, at: int) -> Node:
        keyword = self.peek(-1).value
        # GameMaker accepts a `var` with no names, as in `var;` and `var var a`.
        if self.token.kind in (";", "}", "(", "eof", *KEYWORDS) and self.peek().kind not in (*_ASSIGNMENTS, ","):
            return tree.Block(at, [])
        declarators = [self.declarator("a variable's name")]
        # A spare comma may end the list, so that a call can follow it.
        while (self.accept(",") or self.lacks_comma()) and self.token.kind == "name" and self.peek().kind != "(":
            declarators.append(self.declarator("a variable's name"))
        if mistake := self.decimal_comma(self.index - 1):
            raise mistake
        return tree.Declaration(at, keyword, declarators)

    def lacks_comma(self) -> bool:
        """Old GML reads `var a b, c` as three names."""
        return not self.has_functions and not self.token.starts_line and self.peek().kind in (",", ";", "name")

    def enum_statement(self, at: int) -> Node:
        name = self.expect("name", "the enum's name").value
        self.expect("{")
        members = []
        while not self.accept("}"):
            members.append(self.declarator("a member's name"))
            if self.token.kind != "}":
                self.expect(",", "',' or '}'")
        return tree.Enum(at, name, members)

    def try_statement(self, at: int) -> Node:
        statement = tree.Try(at, self.statement(), None, None, [])
        if self.at_word("catch"):
            self.advance()
            if self.accept("("):
                name = self.expect("name", "a name for the exception")
                statement.caught = tree.Name(name.at, name.value)
                self.expect(")")
            statement.handler = self.statement()
        if self.at_word("finally"):
            self.advance()
            statement.final_body = self.statement()
        elif statement.handler is None:
            # A `try` by itself is only a block.
            return tree.Block(at, statement.body)
        return statement

    def delete_statement(self, at: int) -> Node:
        if not isinstance(target := self.unary(), ASSIGNABLE):
            raise ParseError(at, "'delete' needs a variable")
        return tree.Assign(at, target, "", tree.Literal(at, None))


# Each function starts parsing just after its keyword.
_STATEMENTS: dict[str, Callable[[_Parser, int], Node]] = {
    "if": _Parser.if_statement,
    "while": lambda parser, at: tree.Loop(at, parser.expression(), parser.loop_body()),
    "do": _Parser.do_statement,
    "for": _Parser.for_statement,
    "repeat": lambda parser, at: tree.Repeat(at, parser.expression(), parser.statement()),
    "with": lambda parser, at: tree.With(at, parser.expression(), parser.loop_body()),
    "switch": _Parser.switch_statement,
    "break": lambda _, at: tree.Jump(at, "break"),
    "continue": lambda _, at: tree.Jump(at, "continue"),
    "exit": lambda _, at: tree.Return(at, None),
    "return": _Parser.return_statement,
    "var": _Parser.declaration,
    "globalvar": _Parser.declaration,
    "static": _Parser.declaration,
    "enum": _Parser.enum_statement,
    "try": _Parser.try_statement,
    "throw": lambda parser, at: tree.Throw(at, parser.expression()),
    "delete": _Parser.delete_statement,
}


def parse(code: Code, tokens: list[Token], lexed: Lexed, dialect: Dialect) -> list[Node]:
    """The statements of a text, from its tokens after macro expansion. Errors are added to `lexed.problems`."""
    return _Parser(code, tokens, lexed, dialect).program()
