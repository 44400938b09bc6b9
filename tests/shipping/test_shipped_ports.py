"""A port as a program: `python -m game`, its saves, its README, and what a build holds."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import gmlike
from gmlike import window
from gmlike.cli import main
from gmlike.shipping import bundle_of, launch, launching
from gmlike.shipping.hooks import hook_folders
from tests.support import files_under
from tests.window.conftest import desktop  # noqa: F401
from tests.window.remote import PATIENCE

ROOM = 'room = { width = 320, height = 240 }\ninstances = [{ object = "o", x = 0, y = 0 }]\n'
COUNTS_RUNS = """
name = "Night Shift"
about = "A line of help."
[objects.o.events]
create = 'ini_open("a.ini"); runs = ini_read_real("a", "runs", 0) + 1; ini_close(); keys = "";'
step = '''
if (keyboard_check_pressed(vk_escape)) keys += " escape";
if (keyboard_check_pressed(vk_f2)) keys += " f2";
if (keyboard_check_pressed(ord("Q"))) game_end();
'''
game_end = 'ini_open("a.ini"); ini_write_real("a", "runs", runs); ini_close(); show_debug_message($"{runs}{keys}");'
"""


def ported(folder, text, **files):
    (source := folder / "original").mkdir(parents=True)
    for name, content in {"a.toml": ROOM + text, **files}.items():
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(content, encoding="utf-8")
    assert main(["port", str(source / "a.toml"), "-o", str(folder / "port"), "--seconds", "0.05"]) == 0
    return folder / "port"


def saves_of(port):
    return re.search(r'^SAVES = "(.*)"$', (port / "game/__main__.py").read_text(), re.MULTILINE)[1]


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    return ported(tmp_path_factory.mktemp("shipped"), COUNTS_RUNS)


@pytest.fixture
def closed_at_once(monkeypatch, tmp_path):
    """In place of a window, the player closes the game after one step. The user's folders are temporary."""

    class Window:
        def __init__(self, session, bare):
            self.play, self.close = session.step, lambda: None

    monkeypatch.setattr(window, "open_window", Window)
    monkeypatch.setattr(sys, "argv", ["game"])
    for kind in ("data", "cache"):
        monkeypatch.setattr(launching.platformdirs, f"user_{kind}_path", lambda name, k=kind, **_: tmp_path / k / name)


def test_the_window_and_every_key_are_the_games(port, desktop, tmp_path):  # noqa: F811
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=desktop, capture_output=True, text=True).stdout

    (saves := tmp_path / saves_of(port)).mkdir()
    (saves / "a.ini").write_text('[a]\nruns="4"\n')
    environment = desktop | {"XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-m", "game"], cwd=port, env=environment, stderr=subprocess.PIPE) as game:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (found := xdotool("search", "--onlyvisible", "--name", "^Night Shift$").strip()):
                assert game.poll() is None and time.monotonic() < deadline
            size = re.search(r"Geometry: (\d+)x(\d+)", xdotool("getwindowgeometry", found))
            xdotool("windowfocus", "--sync", found, "key", "Escape", "F2", "q")
            said = game.communicate(timeout=PATIENCE)[1].decode()
        finally:
            game.kill()
    # Twice the room's size fits the screen, with no strip for help below it.
    assert size.groups() == ("640", "480")
    assert (game.returncode, said) == (0, "5 escape f2\n")


def test_closing_the_window_ends_the_game_and_its_saves_last(port, closed_at_once, tmp_path, capsys):
    assert [launch(port, saves=name) for name in ("one", "one", "other")] == [0, 0, 0]
    assert capsys.readouterr().err.split() == ["1", "2", "1"]
    assert (tmp_path / "data/one/a.ini").is_file()
    with pytest.raises(ValueError, match="plain folder name"):
        launch(port, saves="../one")


def test_a_world_that_is_played_can_go_on(port, closed_at_once):
    window.play(world := gmlike.load(port))
    assert (world.clock.step, world.ended) == (1, False)


def test_numbers_differ_between_runs_only_after_randomise(closed_at_once, tmp_path, capsys):
    code = "show_debug_message(irandom(999999)); randomise(); show_debug_message(random_get_seed());"
    (tmp_path / "game.toml").write_text(f"{ROOM}objects.o.events.create = '{code}'")
    gmlike.load(tmp_path)
    window.play(tmp_path)
    window.play(tmp_path)
    numbers = capsys.readouterr().err.split()
    assert len({*numbers[::2]}) == 1 and len({*numbers[1::2]}) == 3


def test_an_error_is_reported_with_or_without_a_console(closed_at_once, tmp_path, capsys, monkeypatch):
    (tmp_path / "game.toml").write_text(f"{ROOM}objects.o.events.step = 'show_error(\"no floor\", true);'")
    assert launch(tmp_path, saves="a") == 1
    said = capsys.readouterr().err
    assert "game.toml:3" in said and "no floor" in said and "Traceback" not in said
    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="no floor"):
        patch.setattr(sys, "stderr", None)
        launch(tmp_path, saves="a")
    assert "no floor" in (tmp_path / "cache/a/log.txt").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="only on Linux can the display be taken away")
def test_a_port_with_no_gml_starts_even_with_a_module_called_game(tmp_path):
    hero = "import gmlike\nclass Hero(gmlike.Instance):\n    def on_create(self):\n        print('created')\n"
    port = ported(tmp_path, 'objects.o.python = "game.py:Hero"', **{"game.py": hero})
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment["XDG_DATA_HOME"] = str(tmp_path)
    result = subprocess.run([sys.executable, "-m", "game"], cwd=port, env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "created\n")
    assert result.stderr.startswith("the game cannot open its window: there is no display")


def test_games_of_one_name_have_their_own_saves_wherever_they_are(port, tmp_path):
    assert saves_of(ported(tmp_path / "moved", COUNTS_RUNS.replace("\n", "\r\n"))) == saves_of(port)
    assert saves_of(ported(tmp_path / "other", COUNTS_RUNS.replace("+ 1", "+ 2"))) != saves_of(port)


def test_a_name_is_only_text(tmp_path):
    port = ported(tmp_path, 'name = "../\\"\\"\\"\\n<b>[a](b) {x} \\u001b_é_"\nobjects.o = {}')
    assert re.fullmatch(r"b_a_b_x-[0-9a-f]{8}", saves_of(port))
    assert 'NAME = "b_a_b_x"\n' in (port / "game.spec").read_text()
    title = (port / "README.md").read_text(encoding="utf-8").splitlines()[0]
    assert title == r'# ../""" \<b\>\[a\](b) {x} \_é\_'


def test_the_readme_s_steps_add_an_object(port, tmp_path):
    port = shutil.copytree(port, tmp_path / "port")
    readme = (port / "README.md").read_text()
    steps = re.findall(r"^\d\. [^`]*`(\S+)`.*\n\n   ```\w+\n((?:.*\n)+?)   ```", readme, re.MULTILINE)
    assert len(steps) == 3
    for name, text in steps:
        with (port / name).open("a") as file:
            file.write(re.sub(r"(?m)^   ", "", text))
    placement, room = re.search(r"`(\{ object.*?\})`", readme)[1], next(port.glob("rooms/*.toml"))
    room.write_text(room.read_text().replace("instances = [", f"instances = [{placement}, "))
    (world := gmlike.load(port)).step(3)
    assert [(spark.x, spark.age) for spark in world.instances("obj_spark")] == [(32, 3)]


def test_a_build_holds_what_the_game_needs_and_nothing_else(tmp_path):
    hero = "import gmlike, tools\nclass Hero(gmlike.Instance):\n    def on_create(self):\n        self.hp = tools.HP\n"
    text = 'objects.o.python = "hero.py:Hero"\nincluded_files."a.txt" = "a.txt"\nscripts = "function f() {}"'
    port = ported(tmp_path, text, **{"hero.py": hero, "tools.py": "HP = 7\n", "a.txt": "words"})
    (port / "notes.txt").write_text("mine")
    bundle, everything = bundle_of(port), files_under(port).keys()
    for file, folder in bundle.datas:
        (tmp_path / "built" / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(file, tmp_path / "built" / folder)
    shutil.rmtree(port)
    left_out = {name.partition("/")[0] for name in everything - files_under(tmp_path / "built").keys()}
    assert left_out == {
        ".gmlike-port.json",
        "README.md",
        "game.spec",
        "notes.txt",
        "ruff.toml",
        "test_port.py",
        "traces",
    }
    assert {"hero", "tools", "game.objects"} <= {*bundle.hiddenimports}
    assert gmlike.load(tmp_path / "built").instances("o")[0].hp == 7


def test_a_build_refuses_a_file_outside_the_folder(tmp_path):
    (tmp_path / "a.txt").touch()
    (folder := tmp_path / "game").mkdir()
    (folder / "game.toml").write_text(f'{ROOM}objects.o = {{}}\nincluded_files.a = "../a.txt"')
    with pytest.raises(gmlike.InputError, match=r"a\.txt: is outside the game's folder"):
        bundle_of(folder)


def test_the_hook_names_every_data_file_and_every_module_of_the_library(port):
    hook = runpy.run_path(str(Path(*hook_folders(), "hook-gmlike.py")))
    held = {f"{folder}/{Path(file).name}" for file, folder in hook["datas"]}
    package = files_under(Path(gmlike.__file__).parent)
    assert held == {f"gmlike/{name}" for name in package if not name.endswith((".py", ".pyc"))}
    assert "gmlike/values/function_names.txt" in held
    gmlike.load(port)
    assert {name for name in sys.modules if name.startswith("gmlike.library")} == {*hook["hiddenimports"]}
