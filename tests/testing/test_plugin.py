"""The plugin and its page, tested by running pytest itself."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import gmlike
from gmlike.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "regression-testing.md"
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//) (\w+\.\w+)\n")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in an empty working folder, and give its exit status and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    options = ["-p", "gmlike.testing", "-p", "no:cacheprovider", "--import-mode=importlib", "--assert=plain"]

    def run(line):
        program, *words = line.split()
        try:
            status = pytest.main([*words, *options, "--basetemp=.temporary"]) if program == "pytest" else main(words)
        finally:
            sys.modules.pop("test_hall", None)
        return status, capsys.readouterr().out

    return run


def test_the_page(run):
    commands = 0
    for language, text in BLOCKS:
        if name := FILE_NAME.match(text):
            Path(name[1]).write_text(text)
        elif language == "python":
            exec(text, {})
        else:
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$).*\n)*)", text, re.MULTILINE):
                status, output = run(line + " --seconds 300" * ("explore" in line))
                assert all(part in output for part in re.split(r"\n(?=1 failed)", shown.strip())), output
                assert status == ("failed" in shown or "difference" in shown)
                commands += 1
    assert commands == 7 and Path("paths.png").exists()


def write_test(body):
    for _, text in BLOCKS[:2]:
        Path(FILE_NAME.match(text)[1]).write_text(text)
    Path("test_hall.py").write_text(f"def test_it(gmlike_room, gmlike_golden):\n    {body}\n")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("gmlike_golden(gmlike_room('hall.toml', watch='obj_player:x,hps').step())", "Did you mean 'hsp'"),
        ("gmlike_golden(gmlike_room('hall.toml', watch='global'))", "nothing was compared"),
        ("game = gmlike_room('hall.toml'); game.world.step(); gmlike_golden(game)", "use game.step()"),
        ("gmlike_room('hal.toml')", "no such file"),
    ],
)
def test_a_golden_that_would_guard_nothing_is_not_written(run, body, message):
    write_test(body)
    status, output = run("pytest --gmlike-update")
    assert (status, message in output, Path("test_hall").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("step(3)", "step(4)"), "stops recorded, goes on now"),
        (("vk_right", "vk_left"), "input differs from the golden trace's from step 1"),
        (("x,y", "x"), "the test no longer does"),
        (("pass", "game.instance('obj_player').y += 1"), "its writer is unknown"),
        (("gmlike_golden(game)", "gmlike_golden(game); gmlike_golden(game)"), "give each its own name"),
    ],
)
def test_a_changed_test_fails_and_leaves_its_golden_alone(run, change, message):
    body = "game = gmlike_room('hall.toml', watch='obj_player:x,y'); pass; game.hold('vk_right').step(3); "
    write_test(body := body + "gmlike_golden(game)")
    assert run("pytest --gmlike-update")[0] == 0
    golden = Path("test_hall/test_it.jsonl").read_bytes()
    write_test(body.replace(*change))
    status, output = run("pytest")
    assert (status, message in output) == (1, True), output
    assert Path("test_hall/test_it.jsonl").read_bytes() == golden


def test_names_that_a_file_system_would_confuse_get_their_own_files(run):
    write_test("for name in ('a/b', 'a:b', 'a_b', 'A_b'): gmlike_golden(gmlike_room('hall.toml'), name)")
    assert run("pytest --gmlike-update")[0] == 0
    assert len({path.name.lower() for path in Path("test_hall").iterdir()}) == 4


def test_the_plugin_is_found_and_imports_no_engine(request):
    assert request.config.pluginmanager.get_plugin("gmlike").__name__ == "gmlike.testing"
    code = "import sys, gmlike.testing; print([name for name in sorted(sys.modules) if name.startswith('gmlike')])"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert output.strip() == "['gmlike', 'gmlike.testing']"


def test_every_public_name_can_be_imported():
    assert all(hasattr(gmlike, name) and name in dir(gmlike) for name in gmlike.__all__)
    assert not hasattr(gmlike, "Wrold")
