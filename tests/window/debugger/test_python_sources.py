"""The debugger knows of all of a game's code, wherever it is and whatever its language."""

import pytest

from gmlike import loading
from gmlike.cli import main
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.launch import LaunchConfig
from gmlike.window.debugger.sources import SourceWatcher

ROOM = """
room = { width = 64, height = 64, creation_code = "global.k = keyboard_check(vk_f1);" }
scripts = "#macro FIT vk_f4\\nfunction slow() { return keyboard_check(119); }"
objects.o.events = { step = "x += keyboard_check(FIT);", "key_press:vk_f5" = "y += 1;", left_press = "x = 0;" }
instances = [{ object = "o", x = 0, y = 0, creation_code = "key = vk_f2;" }]
timelines.t.moments = { 1 = "x = keyboard_check(vk_f3);" }
"""


@pytest.mark.parametrize("source", ["a.toml", "port"])
def test_its_keys_and_the_mouse_are_left_to_a_game_and_to_its_port(tmp_path, source):
    (tmp_path / "a.toml").write_text(ROOM)
    assert main(["port", str(tmp_path / "a.toml"), "-o", str(tmp_path / "port")]) == 0
    bindings = Bindings(loading.read(tmp_path / source))
    moved = {action.value[0] for action in Action if bindings.names[action] != action.value[0]}
    assert moved == {"F1", "F2", "F3", "F4", "F5", "F8"} and bindings.game_uses_mouse


def test_what_python_creation_code_imports_is_read_and_watched(tmp_path):
    (tmp_path / "code/helpers").mkdir(parents=True)
    (helper := tmp_path / "code/helpers/keys.py").write_text("def back(world): return world.keyboard.is_down('f6')")
    (tmp_path / "code/start.py").write_text("import helpers.keys\ndef begin(self): pass")
    (room := tmp_path / "a.toml").write_text(
        "room = { width = 9, height = 9, creation_code.python = 'code/start.py:begin' }"
    )
    launch = LaunchConfig(room, loading.read(room))
    assert Bindings(launch.game).names[Action.BACK] != "F6"
    watcher = SourceWatcher(launch)
    assert watcher.poll(99) is None
    helper.write_text("")
    assert watcher.poll(99) == "keys.py"
