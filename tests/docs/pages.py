"""The manual's code blocks, and a shell to try them in."""

import argparse
import importlib
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from gmlike.cli import main
from gmlike.window import NoWindow

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
NO_WINDOW = "this shell opens no window"
_FILE_NAME = re.compile(r"(?:#|//) ([\w/]+\.\w+)\n")
_PYTEST_OPTIONS = ["-p", "gmlike.testing", "-p", "no:cacheprovider", "--import-mode=importlib", "--assert=plain"]


class Block(NamedTuple):
    language: str
    text: str

    @property
    def file(self):
        """The file that a comment on the first line says this is, if any."""
        return Path(name[1]) if (name := _FILE_NAME.match(self.text)) else None

    def save(self):
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(self.text, encoding="utf-8")


def blocks(page):
    return [Block(*found) for found in FENCE.findall(page.read_text(encoding="utf-8"))]


def parser_of(command):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    importlib.import_module(f"gmlike.cli.{command}").add_arguments(parser)
    return parser


def shortened(line, *, same_runs=False):
    """A command line that plays less, and that a slow machine does not cut short. Its own options still win."""
    words = shlex.split(line, comments=True)
    if words[:2] == ["gmlike", "explore"]:
        words[2:2] = ["--runs=1", "--jobs=1", "--seconds=300", *([] if same_runs else ["--steps=30"])]
    if words[:2] == ["gmlike", "cover"]:
        words[2:2] = ["--steps=2000", "--jobs=1"]
    if words[:2] == ["gmlike", "port"] and "--verify" in words:
        words[2:2] = ["--steps=30"]
    return shlex.join(words)


def _refuse_window(*_, **__):
    raise NoWindow(NO_WINDOW)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a `gmlike` or `pytest` line in an empty working folder, and give its exit status and all its output."""
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    monkeypatch.setattr("gmlike.cli.run.open_window", _refuse_window)

    def run(line):
        program, *words = shlex.split(line, comments=True)
        assert program in ("gmlike", "pytest"), line
        *words, _, target = words if ">" in words else [*words, None, None]
        if program == "gmlike":
            status = main(words)
        else:
            before = set(sys.modules)
            status = pytest.main([*words, *_PYTEST_OPTIONS, "--basetemp=.temporary"])
            for name in set(sys.modules) - before:
                if name.rpartition(".")[2].startswith("test_"):
                    del sys.modules[name]
        output, errors = capsys.readouterr()
        if target:
            Path(target).write_text(output, encoding="utf-8")
        return status, output + errors

    return run
