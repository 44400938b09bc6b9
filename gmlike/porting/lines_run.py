"""Statement coverage of a port's Python files."""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from types import CodeType, FrameType
from typing import Any


class _Statements:
    """The statements inside one file's functions, each identified by its first line."""

    def __init__(self, path: Path) -> None:
        tree = ast.parse(path.read_bytes(), path)
        with_code = set(_lines(compile(tree, path, "exec"), nested=True))
        self.by_line: dict[int, int] = {}
        self.ran: set[int] = set()
        inside = (node for top in ast.walk(tree) if isinstance(top, ast.FunctionDef) for node in _inner(top))
        # Outer ones first, so that a compound statement keeps only the lines outside its inner statements.
        for node in sorted(set(inside), key=lambda node: node.lineno):
            span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
            self.by_line.update((line, node.lineno) for line in span if line in with_code)


def _inner(function: ast.FunctionDef) -> Iterator[ast.stmt]:
    return (node for statement in function.body for node in ast.walk(statement) if isinstance(node, ast.stmt))


def _lines(code: CodeType, *, nested: bool = False) -> Iterator[int]:
    yield from (line for _, _, line in code.co_lines() if line)
    for constant in code.co_consts if nested else ():
        if isinstance(constant, CodeType):
            yield from _lines(constant, nested=True)


class LinesRun:
    """Watches only the given files, and each function only until all of it has run."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._files = {path: _Statements(path) for path in paths}
        self._by_real_path = {path.resolve(): file for path, file in self._files.items()}
        self._by_name: dict[str, _Statements | None] = {}
        # By file and first line as well, since code objects that are equal may lie in different files.
        self._wanted: dict[tuple[str, int, str], set[int]] = {}
        self._newly_run: list[tuple[_Statements, int]] = []

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Record what runs in this block. If it raises, discard that record, since a failed step is not compared."""
        outer, self._newly_run = sys.gettrace(), []
        sys.settrace(self._on_call)
        try:
            yield
        except Exception:
            for file, line in self._newly_run:
                file.ran.remove(line)
            raise
        finally:
            sys.settrace(outer)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        code = frame.f_code
        try:
            file = self._by_name[code.co_filename]
        except KeyError:
            is_python = code.co_filename.endswith(".py")
            file = self._by_real_path.get(Path(code.co_filename).resolve()) if is_python else None
            self._by_name[code.co_filename] = file
        if file is None:
            return None
        key = code.co_filename, code.co_firstlineno, code.co_name
        if key not in self._wanted:
            self._wanted[key] = {file.by_line[line] for line in _lines(code) if line in file.by_line}
        return None if self._wanted[key] <= file.ran else self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Callable[..., Any]:
        file = self._by_name[frame.f_code.co_filename]
        if event == "line" and file and (line := file.by_line.get(frame.f_lineno)) and line not in file.ran:
            file.ran.add(line)
            self._newly_run.append((file, line))
        return self._on_line

    def counts(self) -> tuple[int, int]:
        """How many statements have run, and how many there are."""
        files = self._files.values()
        return sum(len(file.ran) for file in files), sum(len(set(file.by_line.values())) for file in files)

    def never_run(self) -> dict[Path, list[tuple[int, int]]]:
        """By file, each range of statements that never ran, as the starting lines of its first and last statements."""
        gaps: dict[Path, list[tuple[int, int]]] = {}
        for path, file in self._files.items():
            for ran, stretch in groupby(sorted(set(file.by_line.values())), file.ran.__contains__):
                if not ran:
                    lines = list(stretch)
                    gaps.setdefault(path, []).append((lines[0], lines[-1]))
        return gaps
