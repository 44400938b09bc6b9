"""The commands say what a source runs and reads, and print its text as text."""

import json
import re
import shutil
from pathlib import Path

import pytest

from gmlike import GameError
from tests.gml.games import write_game
from tests.support import run_gml, symlink

PYTHON = "import sys, gmlike\nprint('it ran', file=sys.stderr)\nclass P(gmlike.Instance): pass\n"
ROOM = 'room = { width = 64, height = 64 }\ninstances = [{ object = "o", x = 0, y = 0 }]\n'
# A title, a cleared screen, the one-byte form of an escape, a bell, and a return that would write over the line.
HOSTILE = "\x1b]0;T\x07\x1b[2J\x9b31m\rover"
SHOWN = r"\x1b]0;T\x07\x1b[2J\x9b31m\x0dover"
IN_GML = '"' + "".join(f"\\u{ord(character):04x}" for character in HOSTILE) + '"'


def write_folder(keys):
    Path("game").mkdir()
    Path("game/p.py").write_text(PYTHON)
    Path("game/game.toml").write_text(ROOM + keys)


@pytest.mark.parametrize(
    "line",
    ["check game", "check game --json", "verify t.jsonl", "diff t.jsonl t.jsonl --plot p.png", "port game -o port"],
)
def test_python_is_named_before_it_runs(gmlike, line):
    write_folder('objects.o.python = "p.py:P"')
    assert "runs Python" not in gmlike("trace game --steps 1 -o t.jsonl")
    output = gmlike(line)
    assert re.search(r"runs Python: \S*p\.py\n", output.partition("it ran")[0])


@pytest.mark.parametrize("line", ["check game", "trace game --steps 1", "port game -o port"])
def test_a_game_file_that_hides_a_project_is_named(gmlike, line):
    write_folder('objects.o.python = "p.py:P"')
    Path("game/Mine.yyp").write_text("{}")
    assert re.search(r"game.toml: .*in place of the GameMaker project Mine.yyp, and runs Python: \S*p.py", gmlike(line))


@pytest.mark.parametrize("line", ["check game", "check game --json", "trace game --steps 1", "port game -o port"])
@pytest.mark.parametrize(
    "keys",
    [
        'objects.o = {}\nincluded_files."a.txt" = "../secret.gml"',
        'objects.o.events.create.file = "../secret.gml"',
        'objects.o = {}\nscripts.file = "link.gml"',
    ],
)
def test_a_file_outside_the_folder_is_named_once(gmlike, line, keys):
    Path("secret.gml").write_text("a = 1;")
    write_folder(keys)
    if "link" in keys:
        symlink(Path("game/link.gml"), Path("secret.gml").resolve())
    assert gmlike(line).count("secret.gml, which is outside the game's folder") == 1
    if "port" in line:
        assert "outside" not in gmlike("check port")


def test_a_plot_names_a_file_outside_the_folder(gmlike):
    Path("secret.gml").write_text("a = 1;")
    write_folder('objects.o.events.create.file = "../secret.gml"')
    gmlike("trace game --steps 1 -o t.jsonl")
    assert gmlike("diff t.jsonl t.jsonl --plot p.png").count("secret.gml, which is outside the game's folder") == 1


@pytest.mark.parametrize(("second", "games"), [("game", 1), ("copy", 2)])
def test_a_plot_gives_the_notices_of_each_game_that_it_tries_once(gmlike, second, games):
    Path("secret.gml").write_text("a = 1;")
    write_folder('objects.o.events.create.file = "../secret.gml"')
    shutil.copytree("game", "copy")
    gmlike("trace game --steps 1 -o a.jsonl")
    gmlike(f"trace {second} --steps 1 -o elsewhere/b.jsonl")
    Path("secret.gml").write_text("a = missing;")
    output = gmlike("diff a.jsonl elsewhere/b.jsonl --plot p.png")
    assert "the plot shows no room" in output
    assert output.count("secret.gml, which is outside the game's folder") == games


def test_a_room_may_reach_up_within_its_game(gmlike):
    Path("game/rooms").mkdir(parents=True)
    Path("game/game.toml").write_text('rooms = ["rooms/a.toml"]')
    Path("game/rooms/a.toml").write_text(ROOM + 'objects.o.events.create.file = "../own.gml"')
    Path("game/own.gml").write_text("a = 1;")
    assert "0 notices" in gmlike("check game/rooms/a.toml")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("exec say.gml", 0),
        ("exec throw.gml", 1),
        ("check game.json", 0),
        ("trace game.json --steps 1", 0),
        ("port game.json -o port", 0),
        ("check key.json", 2),
        ("trace python.toml --steps 1", 1),
    ],
)
def test_escape_codes_are_shown_as_text(gmlike, line, status):
    Path("say.gml").write_text(f"show_debug_message({IN_GML});")
    Path("throw.gml").write_text(f"throw {IN_GML};")
    problem = {"file": HOSTILE, "severity": "notice", "message": HOSTILE}
    write_game(Path(), {"obj_a": {"create": f"show_debug_message({IN_GML});"}}, problems=[problem])
    Path("key.json").write_text(json.dumps({HOSTILE: 1}))
    Path("p.py").write_text(f"raise ValueError({HOSTILE!a})")
    Path("python.toml").write_text(ROOM + 'objects.o.python = "p.py:P"')
    output = gmlike(line, status)
    assert SHOWN in output and output.replace("\n", "").isprintable()


def test_the_game_keeps_its_own_text_and_an_uncaught_error_is_safe_to_print():
    caught = f"try {{ show_error({IN_GML}, true); }} catch (e) {{ show_debug_message(e.longMessage); }}"
    assert HOSTILE in run_gml(caught)[0]
    with pytest.raises(GameError) as error:
        run_gml(f"throw {IN_GML};")
    assert SHOWN in str(error.value)


def test_tabs_and_line_ends_stay(gmlike):
    Path("say.gml").write_text(r'show_debug_message("a\tb\r\nc\nğ");', encoding="utf-8")
    assert gmlike("exec say.gml") == "a\tb\r\nc\nğ\n"
