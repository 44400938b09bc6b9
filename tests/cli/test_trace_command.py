import json

import pytest

from gmlike.cli import main

ROOM = "room = { width = 9, height = 9 }\nobjects.o.python = 'o.py:O'\ninstances = [{ object = 'o', x = 0, y = 0 }]"


def trace_python(folder, statement):
    (folder / "o.py").write_text(f"import gmlike\nclass O(gmlike.Instance):\n  def on_step(self): {statement}\n")
    (folder / "a.toml").write_text(ROOM)
    return main(["trace", str(folder / "a.toml"), "--steps", "1"])


def test_print_stays_out_of_the_trace(tmp_path, capsys):
    assert trace_python(tmp_path, "print('hello')") == 0
    output = capsys.readouterr()
    assert [json.loads(line).get("step") for line in output.out.splitlines()] == [None, 0, 1]
    assert output.err == "hello\n"


def test_the_users_own_python_shows_its_traceback(tmp_path, capsys):
    assert trace_python(tmp_path, "1 / 0") == 1
    output = capsys.readouterr()
    assert 'o.py", line 3' in output.err
    assert json.loads(output.out.splitlines()[-1])["end"] == "error"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trce", "Did you mean 'trace'"),
        ("trace no.toml", "--steps"),
        ("trace no.toml --steps -1", "whole number"),
        ("trace no.toml --steps 1", "no such file"),
        ("trace no.toml --steps 1 --watch o:x.y", "--watch takes"),
    ],
)
def test_an_unusable_command_exits_2(line, message, capsys):
    assert main(line.split()) == 2
    assert message in capsys.readouterr().err
