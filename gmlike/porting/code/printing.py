"""Printing a Python tree as text, and formatting it with ruff."""

from __future__ import annotations

import ast
import json
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from gmlike.errors import GmlikeError
from gmlike.porting.code.tidying import BLANK_LINE, TRAILING

RUFF_FILE = "ruff.toml"
_WIDTH = 88
_TARGET = "py311"
# By exact code, since both ruff's defaults and what a prefix covers change with its version.
_RULES = (
    "F401", "F811", "F821", "F841", "FURB136", "I001", "PIE790", "PIE808", "PLR1711", "PLR1730", "PLR2044", "RET501",
    "SIM102", "SIM103", "SIM114",
)  # fmt: skip
# The comments that ruff and mypy obey.
_DIRECTIVE = re.compile(r"(#\s*)((?:type|mypy|ruff|flake8|fmt|yapf|isort)(?=\s*:)|(?i:noqa))")


def _as_text(comment: str) -> str:
    """A comment that is one line, and that no tool takes for an instruction."""
    printable = "".join(character if character.isprintable() else " " for character in comment)
    return _DIRECTIVE.sub(r'\1"\2"', printable)


def unparse(statements: list[ast.stmt]) -> str:
    """Statements as text, with their comments and blank lines."""
    lines: list[str] = []
    for line in ast.unparse(ast.Module(statements, [])).split("\n"):
        text = line.lstrip()
        indent = line[: len(line) - len(text)]
        if text == BLANK_LINE:
            lines.append("")
        elif text.startswith(TRAILING):
            _add_trailing(lines, indent, _as_text(text.removeprefix(TRAILING)))
        elif line or not (lines and lines[-1].lstrip().startswith("#")):
            # `ast.unparse` puts an empty line before each definition, which would part it from its comments.
            lines.append(_as_text(line) if text.startswith("#") else line)
    return "\n".join(lines) + "\n"


def _add_trailing(lines: list[str], indent: str, comment: str) -> None:
    """Put a comment at the end of the line before, or above that line if it would not fit."""
    last = lines[-1] if lines else ""
    is_sibling = last.startswith(indent) and not last[len(indent) :].startswith((" ", "#")) and last.strip()
    opens_block = last.endswith(":") and not last.lstrip().startswith("#")
    if (is_sibling or opens_block) and "#" not in last and len(last) + len(comment) + 2 <= _WIDTH:
        lines[-1] = f"{last}  {comment}"
    else:
        lines.insert(len(lines) - bool(is_sibling), indent + comment)


def ruff_settings(excluded: Sequence[str]) -> str:
    """The text of a ruff.toml under which the output of `run_ruff` passes `ruff check`."""
    settings = {"target-version": _TARGET, "extend-exclude": excluded, "lint.select": _RULES}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())


def _ruff(folder: Path, *words: str) -> int:
    command = [find_ruff_bin(), *words, "--isolated", "--no-cache", "--quiet", "--target-version", _TARGET, "."]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if result.returncode > 1:
        raise GmlikeError(f"ruff could not format the port: {result.stderr.strip()}")
    return result.returncode


def run_ruff(files: Mapping[str, str]) -> dict[str, str]:
    """Format files and apply ruff's safe fixes. Any remaining violation gets a `noqa` comment."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        check = ("check", "--select", ",".join(_RULES))
        _ruff(folder, "format")
        if _ruff(folder, *check, "--fix"):
            _ruff(folder, "format")
            _ruff(folder, *check, "--add-noqa")
        _ruff(folder, "format")
        return {name: (folder / name).read_text(encoding="utf-8") for name in files}
