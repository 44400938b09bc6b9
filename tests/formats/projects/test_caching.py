"""A project comes from the cache only while all that reading it looked at is the same."""

import os

import pytest

from gmlike import InputError, cache
from gmlike.formats import read_game
from tests.formats.projects.conftest import FIXTURES
from tests.support import files_under, symlink

VERSIONS = sorted(path.name for path in FIXTURES.iterdir() if path.is_dir())


@pytest.fixture(autouse=True)
def cached(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.SETTING, str(tmp_path / "cache"))
    monkeypatch.setattr("gmlike.formats.projects.caching.MIN_FILES", 0)


@pytest.fixture
def copy(project):
    (copy := project("2024")).read()
    return copy


def script_of(copy):
    return next(copy.root.rglob("scripts/**/*.gml"))


def texts(game):
    return "".join(code.text for code in game.gml())


@pytest.mark.parametrize("version", VERSIONS)
def test_a_second_read_parses_nothing(project, version, monkeypatch):
    copy = project(version)
    files, first = files_under(copy.root), copy.read()
    monkeypatch.setattr("gmlike.formats.projects._read", lambda *_: pytest.fail("the project was read again"))
    assert repr(copy.read()) == repr(first) and files_under(copy.root) == files


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(copy):
    (script := script_of(copy)).write_text("a = 1;")
    before = script.stat()
    assert "a = 1;" in texts(copy.read())
    script.write_text("a = 2;")
    os.utime(script, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "a = 2;" in texts(copy.read())


def test_a_file_that_goes_and_comes_back_is_seen(copy):
    (script := script_of(copy)).unlink()
    assert any(name == script.name and "missing" in message for name, _, message in copy.problems())
    script.write_text("is_back = 1;")
    assert "is_back" in texts(copy.read())


def test_a_file_that_is_damaged_later_is_reported(copy):
    script_of(copy).write_text("<<<<<<< ours\n")
    with pytest.raises(InputError, match="merge conflict"):
        copy.read()


def test_a_warning_is_printed_again(copy, capsys):
    script_of(copy).write_bytes('a = "café";'.encode("cp1252"))
    for _ in range(2):
        copy.read()
        assert capsys.readouterr().err.count("read as Windows-1252") == 1


def test_a_link_that_comes_to_lead_outside_is_refused(copy, tmp_path):
    script = script_of(copy)
    for target in (copy.root / "inside.txt", tmp_path / "outside.txt"):
        target.write_text("linked = 1;")
        script.unlink()
        symlink(script, target)
        assert ("linked" in texts(copy.read())) == (target.name == "inside.txt")


def test_paths_stay_as_they_were_typed(copy, monkeypatch):
    monkeypatch.chdir(copy.root.parent)
    assert not any(os.path.isabs(code.file) for code in read_game(copy.root.relative_to(copy.root.parent)).gml())  # noqa: PTH117
