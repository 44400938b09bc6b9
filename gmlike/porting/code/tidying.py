"""Cosmetic changes to a ported function, such as merging nested `if`s and keeping blank lines."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from gmlike.assets import Code
from gmlike.gml.lowering import Module, python
from gmlike.values.names import FUNCTION_NAMES

_BOILERPLATE = re.compile(
    r"(@DnD|Insert description here|Execute Code$|You can write your code in this editor|endregion"
    r"|Script assets have changed for v2\.3|https?://help\.yoyogames\S+ for more information|$)"
)
_LOOK_LIKE_DIGITS = ("l", "I", "O")
BLANK_LINE = "#\0"
TRAILING = "#\1"


def _suites(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """Every list of statements, inner ones first."""
    for inner in reversed(list(ast.walk(node))):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(suite := getattr(inner, field, None), list) and suite:
                yield suite


def _code(suite: list[ast.stmt]) -> list[ast.stmt]:
    return [statement for statement in suite if not python.is_comment(statement)]


def comment_text(statement: ast.stmt) -> str:
    """The text of a comment, including its `#`."""
    assert isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name)
    return statement.value.id


def with_underscores(name: str, taken: set[str]) -> str:
    """A name with as many underscores appended as it needs to be free."""
    while name in taken:
        name += "_"
    return name


def is_boilerplate(text: str) -> bool:
    """Whether a comment's text is what GameMaker's editors write by themselves."""
    return bool(_BOILERPLATE.match(text))


def without_boilerplate(suite: list[ast.stmt]) -> list[ast.stmt]:
    """Statements without such comments."""
    return [s for s in suite if not (python.is_comment(s) and is_boilerplate(comment_text(s)[2:]))]


def first_statement(definition: ast.FunctionDef) -> int:
    """Where a function's code starts, after any comments."""
    return definition.body.index(_code(definition.body)[0])


def tidy(definition: ast.FunctionDef, module: Module, code: Code) -> dict[str, str]:
    """Tidy a function in place. Returns the new names of any locals that it renamed."""
    for suite in _suites(definition):
        suite[:] = without_boilerplate(suite)
    for node in reversed(list(ast.walk(definition))):
        if isinstance(node, ast.If):
            _tidy_if(node)
    renamed = _drop_unread_locals(definition, module)
    _alias(definition, "keyboard", module, at_least=2)
    _alias(definition, "world", module, at_least=3)
    body = _code(definition.body)
    if body and isinstance(body[-1], ast.Return) and body[-1].value is None:
        definition.body.remove(body[-1])
    for suite in _suites(definition):
        suite[:] = python.suite([s for s in suite if not isinstance(s, ast.Pass)])
        _keep_layout(suite, code)
    definition.body = python.suite(definition.body)
    return renamed


def _tidy_if(node: ast.If) -> None:
    # A comment before the `if` of an `else if` would keep it from being an `elif`.
    if len(otherwise := _code(node.orelse)) == 1 and isinstance(inner := otherwise[0], ast.If):
        position = node.orelse.index(inner)
        inner.body[:0] = node.orelse[:position]
        (inner.orelse or inner.body).extend(node.orelse[position + 1 :])
        node.orelse = [inner]
    if node.orelse and all(isinstance(statement, ast.Pass) for statement in node.orelse):
        node.orelse = []
    if (
        not node.orelse
        and len(body := _code(node.body)) == 1
        and isinstance(inner := body[0], ast.If)
        and not inner.orelse
    ):
        tests = [node.test, inner.test]
        parts = [t.values if isinstance(t, ast.BoolOp) and isinstance(t.op, ast.And) else [t] for t in tests]
        position = node.body.index(inner)
        node.test = ast.BoolOp(ast.And(), parts[0] + parts[1])
        node.body[position : position + 1] = inner.body


def _alias(definition: ast.FunctionDef, name: str, module: Module, *, at_least: int) -> None:
    """Keep `self.world`, or its keyboard, in a local if a function keeps using it."""
    path = "self.world" if name == "world" else f"self.world.{name}"
    uses = {
        n for n in ast.walk(definition) if isinstance(n, ast.Attribute) and n.attr == name and ast.unparse(n) == path
    }
    if len(uses) < at_least or name in python.names_in(definition) or name in module.global_names:
        return

    class Replace(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            return python.name(name) if node in uses else self.generic_visit(node)

    Replace().visit(definition)
    module.local_names.add(name)
    definition.body.insert(
        first_statement(definition), python.assign(python.name(name), ast.parse(path, mode="eval").body)
    )


def _drop_unread_locals(definition: ast.FunctionDef, module: Module) -> dict[str, str]:
    names = [node for node in ast.walk(definition) if isinstance(node, ast.Name)]
    parameters = [node for node in ast.walk(definition.args) if isinstance(node, ast.arg)]
    updated = {
        n.target.id for n in ast.walk(definition) if isinstance(n, ast.AugAssign) and isinstance(n.target, ast.Name)
    }
    used = updated | {node.id for node in names if isinstance(node.ctx, ast.Load)} | {p.arg for p in parameters}
    taken = python.names_in(definition) | module.global_names
    for suite in _suites(definition):
        for number, statement in enumerate(suite):
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call() as call) if name not in used:
                    is_owner = module.callee_of(call) is object
                    suite[number] = (
                        ast.Pass() if is_owner else python.located(ast.Expr(call), python.info(statement).at)
                    )
    stored = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {p.arg for p in parameters}
    wanted = {name: f"_{name}" for name in stored - used if not name.startswith("_")}
    wanted |= {name: f"{name}_" for name in stored & used if name in _LOOK_LIKE_DIGITS}
    wanted |= {name: f"{name[4:]}_" for name in stored & used if name[4:] in FUNCTION_NAMES and name.startswith("gml_")}
    wanted |= {name: name[5:] for name in stored & used if name.startswith("gml___") and name[6:7].isalpha()}
    renamed = {}
    for old, new in sorted(wanted.items()):
        renamed[old] = with_underscores(new, taken)
        taken.add(renamed[old])
    module.local_names.update(renamed.values())
    for node in names:
        node.id = renamed.get(node.id, node.id)
    for parameter in parameters:
        parameter.arg = renamed.get(parameter.arg, parameter.arg)
    return renamed


def _keep_layout(suite: list[ast.stmt], code: Code) -> None:
    """Keep the GML's blank lines, and its comments at the ends of lines."""
    laid_out: list[ast.stmt] = []
    line_start = None
    for statement in suite:
        if (at := python.info(statement).at) is not None and (start := code.text.rfind("\n", 0, at)) != line_start:
            line_start = start
            if laid_out and start > 0 and not code.text[code.text.rfind("\n", 0, start) + 1 : start].strip():
                laid_out.append(ast.Expr(python.name(BLANK_LINE)))
        if python.info(statement).is_trailing_comment:
            statement = ast.Expr(python.name(TRAILING + comment_text(statement)))
        laid_out.append(statement)
    suite[:] = laid_out
