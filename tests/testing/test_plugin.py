"""The plugin, tested by running pytest itself."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import ROOT, blocks, run

__all__ = ["run"]


def write_test(body):
    for block in blocks(ROOT / "docs" / "regression-testing.md")[:2]:
        block.save()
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
        (("step(3)", "step(4)"), "the recorded run stops here, but this run continues"),
        (("vk_right", "vk_left"), "input differs from the golden trace's from step 1"),
        (("x,y", "x"), "the test no longer does"),
        (("pass", "game.instance('obj_player').y += 1"), "what wrote it is unknown"),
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


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("gmlike_room('hal.toml')", "Did you mean 'hall.toml'"),
        ("gmlike_room('hall.toml').instance('player')", "Did you mean 'obj_player'"),
        ("open('move.gml', 'a').write('x += hps;'); gmlike_room('hall.toml').step()", "move.gml:8:6: error"),
        ("gmlike_golden(gmlike_room('hall.toml').world)", "takes what gmlike_room gave, not a World"),
    ],
)
def test_a_slip_is_shown_at_the_tests_line_without_the_engines(run, body, message):
    write_test(body)
    status, output = run("pytest")
    assert (status, message in output, "test_hall.py:2" in output) == (1, True, True), output
    assert not re.search(r"gmlike[/\\][\w/\\]+\.py:\d", output), output


def test_the_room_is_known_by_name(gmlike_room, tmp_path):
    (tmp_path / "game.toml").write_text('rooms = ["a.toml", "b.toml"]\nroom = { width = 8, height = 8 }')
    (tmp_path / "a.toml").write_text(
        'objects.o.events.step = "room_goto(b);"\ninstances = [{ object = "o", x = 0, y = 0 }]'
    )
    (tmp_path / "b.toml").write_text('about = "The end."')
    game = gmlike_room(tmp_path)
    assert (game.room, game.step().room) == ("a", "b")
