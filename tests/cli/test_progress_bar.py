import io
import re
from pathlib import Path

import pytest

from gmlike.cli import main

PROJECT = str(Path(__file__).parents[1] / "formats/projects/fixtures/2024")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def shown(monkeypatch):
    def check(stream, quiet_seconds=0, **environment):
        for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
            monkeypatch.delenv(name, raising=False)
        for name, value in {"TERM": "xterm-256color", **environment}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("gmlike.cli.progress_bar.DELAY_SECONDS", quiet_seconds)
        monkeypatch.setattr("gmlike.cli.progress_bar.SECONDS_BETWEEN_REDRAWS", 0)
        monkeypatch.setattr("sys.stderr", stream)
        assert main(["check", PROJECT]) == 0
        return stream.getvalue()

    return check


def has_colour(text):
    return re.search(r"\x1b\[[\d;]*m", text) is not None


def test_a_terminal_shows_each_stage_of_a_slow_load(shown):
    text = shown(Terminal())
    assert "Reading the project" in text and "Compiling GML" in text and has_colour(text)


def test_no_color_is_respected(shown):
    text = shown(Terminal(), NO_COLOR="1")
    assert "Compiling GML" in text and not has_colour(text)


def test_a_quick_load_shows_nothing(shown):
    assert shown(Terminal(), quiet_seconds=10**6) == ""


def test_a_pipe_gets_no_bar(shown):
    assert shown(io.StringIO(), FORCE_COLOR="1") == ""
