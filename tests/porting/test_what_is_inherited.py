"""What a port keeps of the original's problems, views and caught errors."""

import shutil

import pytest

from gmlike import loading
from tests.porting.test_port_command import FIXTURES

ROOM = 'room = { width = 64, height = 64 }\ninstances = [{ object = "o", x = 0, y = 0, creation_code = "hp = 1;" }]\n'
QUICK = ("--seconds", 0.05)


def test_only_errors_are_repeated_and_the_readme_has_what_is_still_missing(port, tmp_path, capsys):
    project, out = shutil.copytree(FIXTURES / "2024", tmp_path / "project"), tmp_path / "out"
    (image := next(project.glob("sprites/*/*.png"))).unlink()
    sorted(project.glob("objects/*/Step_0.gml"))[0].unlink()
    said = port(project, "-o", out, *QUICK)[1]
    assert "this image is missing" in said and "this code file is missing" in said
    loading.load(out)
    assert "is missing" not in capsys.readouterr().err + (out / "game.toml").read_text()
    readme = (out / "README.md").read_text()
    assert f"- {image.relative_to(project).as_posix()}: this image is missing" in readme and ".gml:" not in readme


def test_an_error_is_still_reported_at_the_start(port, tmp_path, capsys):
    problem = 'problems = [{ file = "a.yy", message = "no physics", deferred = true }]'
    (room := tmp_path / "a.toml").write_text(f"{ROOM}objects.o = {{}}\n{problem}")
    assert port(room, "-o", tmp_path / "out", *QUICK)[0] == 0
    loading.load(tmp_path / "out")
    assert "a.yy: no physics" in capsys.readouterr().err


def test_unused_views_are_written_once_and_read_the_same(port, tmp_path):
    wide, narrow, shown = "{ width = 1366 }", "{ width = 640 }", "{ visible = true }"
    views = {"a": [shown, *[wide] * 7], "b": [wide] * 8, "c": [narrow] * 8, "d": [wide], "e": [wide] * 7 + [shown]}
    (source := tmp_path / "source").mkdir()
    (source / "game.toml").write_text(f"rooms = {[f'{name}.toml' for name in views]}\nroom = {{width=9, height=9}}")
    for name, listed in views.items():
        (source / f"{name}.toml").write_text(f"views = [{', '.join(listed)}]")
    out = tmp_path / "out"
    assert port(source, "-o", out, *QUICK)[0] == 0
    widths = [[view.width for view in room.views] for room in loading.read(out).rooms]
    assert widths == [[1024, *[1366] * 7], [1366] * 8, [640] * 8, [1366], [*[1366] * 7, 1024]]
    assert (out / "game.toml").read_text().count("1366") == 1
    assert not any("1366" in (out / f"rooms/{name}.toml").read_text() for name in "abc")
    assert (out / "rooms/c.toml").read_text().count("640") == 1


def catching(tmp_path, field):
    step = f'try {{ var v = never_set; }} catch (e) {{ last = "got " + string(e.{field}); }}'
    (room := tmp_path / "a.toml").write_text(f"{ROOM}objects.o.events.step = '{step}'")
    return room


@pytest.mark.parametrize("field", ["message", "longMessage"])
def test_a_caught_error_s_text_is_the_same_in_a_port_until_the_error_changes(port, tmp_path, gmlike_verify, field):
    status, said = port(catching(tmp_path, field), "-o", out := tmp_path / "out", "--verify", "--steps", 2, *QUICK)
    assert status == 0 and "No difference" in said
    (trace,) = out.glob("traces/*.jsonl")
    gmlike_verify(trace, against=out)
    (file := out / "game/objects/o.py").write_text(file.read_text().replace("never_set", "nor_this"))
    with pytest.raises((AssertionError, pytest.fail.Exception), match="first difference at step 1"):
        gmlike_verify(trace, against=out)


def test_a_caught_error_s_line_differs_and_the_report_says_why(port, tmp_path):
    status, said = port(catching(tmp_path, "line"), "-o", tmp_path / "out", "--verify", *QUICK)
    assert status == 1 and "reads a caught error's line, which differs in a port" in said
