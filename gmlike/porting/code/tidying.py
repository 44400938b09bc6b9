"""Cosmetic changes to a ported function, such as merging nested `if`s and keeping blank lines."""

from __future__ import annotations

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from gmlike.assets import Code
from gmlike.gml.lowering import Module, python
from gmlike.gml.lowering.writer import instance_name
from gmlike.gml.runtime import scopes
from gmlike.library.registry import Builtin
from gmlike.values.names import FUNCTION_NAMES

_BOILERPLATE = re.compile(
    r"# (@DnD|Insert description here|Execute Code$|You can write your code in this editor|endregion"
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


def without_boilerplate(suite: list[ast.stmt]) -> list[ast.stmt]:
    """Statements without the comments that GameMaker's editors write by themselves."""
    return [s for s in suite if not (python.is_comment(s) and _BOILERPLATE.match(comment_text(s)))]


def tidy(definition: ast.FunctionDef, module: Module, code: Code) -> None:
    """Tidy a function in place."""
    for suite in _suites(definition):
        suite[:] = without_boilerplate(suite)
        _look_up_once(suite, module, definition)
    for node in reversed(list(ast.walk(definition))):
        if isinstance(node, ast.If):
            _tidy_if(node)
    _drop_unread_locals(definition, module)
    _alias_world(definition)
    body = _code(definition.body)
    if body and isinstance(body[-1], ast.Return) and body[-1].value is None:
        definition.body.remove(body[-1])
    for suite in _suites(definition):
        suite[:] = python.suite([s for s in suite if not isinstance(s, ast.Pass)])
        _keep_layout(suite, code)
    definition.body = python.suite(definition.body)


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


def _alias_world(definition: ast.FunctionDef) -> None:
    """No GML variable is called `world`, so a function that keeps passing it can have it as a local."""
    calls = [node for node in ast.walk(definition) if isinstance(node, ast.Call) and node.args]
    passing = [call for call in calls if isinstance(call.args[0], ast.Attribute) and call.args[0].attr == "world"]
    if len(passing) > 2:
        first = definition.body.index(_code(definition.body)[0])
        definition.body.insert(first, python.assign(python.name("world"), passing[0].args[0]))
        for call in passing:
            call.args[0] = python.name("world")


def _drop_unread_locals(definition: ast.FunctionDef, module: Module) -> None:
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
                    suite[number] = python.located(ast.Expr(call), python.info(statement).at)
    stored = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {p.arg for p in parameters}
    wanted = {name: f"_{name}" for name in stored - used if not name.startswith("_")}
    wanted |= {name: f"{name}_" for name in stored & used if name in _LOOK_LIKE_DIGITS}
    wanted |= {name: f"{name[4:]}_" for name in stored & used if name[4:] in FUNCTION_NAMES and name.startswith("gml_")}
    renamed = {old: with_underscores(new, taken) for old, new in wanted.items()}
    module.local_names.update(renamed.values())
    for node in names:
        node.id = renamed.get(node.id, node.id)
    for parameter in parameters:
        parameter.arg = renamed.get(parameter.arg, parameter.arg)


def _look_up_once(suite: list[ast.stmt], module: Module, definition: ast.FunctionDef) -> None:
    """In a run of simple assignments, store an instance in a local if three or more dots look it up."""
    pure = {name for key, name in module.names.items() if isinstance(key, Builtin) and key.is_pure}

    def is_plain(statement: ast.stmt) -> bool:
        if python.is_comment(statement):
            return True
        if not (isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)):
            return False
        parts = list(ast.walk(statement))
        calls = [part for part in parts if isinstance(part, ast.Call)]
        is_straight = not any(isinstance(part, (ast.IfExp, ast.BoolOp)) for part in parts)
        return is_straight and all(_is_lookup(call, module) or getattr(call.func, "id", "") in pure for call in calls)

    for is_run, group in itertools.groupby(list(suite), is_plain):
        if is_run:
            _name_lookups(list(group), suite, module, definition)


def _is_lookup(node: ast.AST, module: Module) -> bool:
    return module.callee_of(node) is scopes.one


def _name_lookups(run: list[ast.stmt], suite: list[ast.stmt], module: Module, definition: ast.FunctionDef) -> None:
    dots = [(s, n) for s in run for n in ast.walk(s) if isinstance(n, ast.Attribute) and _is_lookup(n.value, module)]
    assigned = python.assigned_names(*run)
    texts = [ast.unparse(dot.value) for _, dot in dots]
    for text, count in Counter(texts).items():
        same = [pair for pair, its_text in zip(dots, texts, strict=True) if its_text == text]
        first, lookup = same[0][0], same[0][1].value
        assert isinstance(lookup, ast.Call)
        target = lookup.args[1]
        if count < 3 or not re.fullmatch(r"[\w.]+", ast.unparse(target)) or assigned & set(re.findall(r"\w+", text)):
            continue
        wanted = target.attr if isinstance(target, ast.Attribute) else instance_name(ast.unparse(target))
        name = with_underscores(wanted, module.global_names | python.names_in(definition))
        module.local_names.add(name)
        suite.insert(suite.index(first), python.assign(python.name(name), lookup))
        for _, dot in same:
            dot.value = python.name(name)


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
