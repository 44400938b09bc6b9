"""Esc belongs to a game that reads it, and quits any other."""

import json

import pytest

from gmlike import World, loading
from gmlike.builtins import keyboard_check, keyboard_check_pressed, keyboard_check_released
from gmlike.cli import main
from gmlike.window.debugger.input_use import InputUse
from tests.window.remote import remote

READ = [
    "x = keyboard_check(vk_escape);",
    "x = keyboard_check_released(27);",
    "x = keyboard_check_direct($1B);",
    "key = 27; x = keyboard_check(key);",
    "keys = [37, 27, 39]; x = keyboard_check(keys[y]);",
    "bindings = { pause: vk_escape };",
    "x = keyboard_key == 27;",
    "binding = keyboard_lastkey;",
    "switch (keyboard_key) { case 27: x = 1; }",
    "keyboard_set_map(27, vk_space);",
    'site = "http://a"; x = keyboard_check(vk_escape);',
]
UNREAD = [
    "x = keyboard_check_pressed(vk_anykey);",
    "y = 27; x = keyboard_check(vk_left) + keyboard_check(ord(\"A\")) + keyboard_check(127);",
    "key = vk_left; x = y + 27 * keyboard_check(key) + 127 + 0.27 + 27.5;",
    "x = keyboard_key == vk_left; keyboard_lastkey = vk_nokey;",
    "x = 1; // keyboard_check(vk_escape)\n/* keyboard_key\nvk_escape */",
]  # fmt: skip


def write_game(folder, code, event="step", more=""):
    (room := folder / "a.toml").write_text(
        f"room = {{ width = 200, height = 100 }}\ninstances = [{{ object = 'o', x = 0, y = 0 }}]\n{more}\n"
        f"objects.o.events.{json.dumps(event)} = {json.dumps(code)}"
    )
    return room


@pytest.mark.parametrize("code", READ + UNREAD)
def test_the_scan_of_gml(tmp_path, code):
    assert InputUse(loading.read(write_game(tmp_path, code))).escape == (code in READ)


@pytest.mark.parametrize(
    ("code", "event", "reads"),
    [
        ("x = 1;", "key_press:vk_escape", True),
        (READ[3], "step", True),
        (READ[6], "step", True),
        (f"{UNREAD[1]} {UNREAD[3]} {UNREAD[4]}", "key_press:vk_anykey", False),
    ],
)
def test_a_port_is_treated_as_its_original(tmp_path, code, event, reads):
    room = write_game(tmp_path, code, event)
    assert main(["port", str(room), "-o", str(tmp_path / "port")]) == 0
    assert [InputUse(loading.read(source)).escape for source in (room, tmp_path / "port")] == [reads] * 2


@pytest.mark.parametrize(
    ("line", "reads"),
    [
        ("self.world.keyboard.was_pressed('Escape')", True),
        ("27 in self.world.keyboard.down", True),
        ("self.world.keyboard.last_key", True),
        ("self.x // 2 + self.world.keyboard.is_down('vk_escape')", True),
        ("39 in self.world.keyboard.down  # not vk_escape, 27", False),
    ],
)
def test_the_scan_of_python(tmp_path, line, reads):
    (tmp_path / "p.py").write_text(f"import gmlike\nclass P(gmlike.Instance):\n    def on_step(self): return {line}")
    room = write_game(tmp_path, "x = 1;", more="objects.p.python = 'p.py:P'")
    assert InputUse(loading.read(room)).escape == reads


@pytest.mark.parametrize(("settings", "reads"), [("[keys]\npause=27\n", True), ("[keys]\npause=80\n", False)])
def test_bindings_in_an_included_file(tmp_path, settings, reads):
    (tmp_path / "keys.ini").write_text(settings)
    code = 'ini_open("keys.ini"); x = keyboard_check(ini_read_real("keys", "pause", 0)); ini_close();'
    room = write_game(tmp_path, code, more='included_files = { "keys.ini" = "keys.ini" }')
    assert InputUse(loading.read(room)).escape == reads


@pytest.mark.parametrize(
    "ask", [keyboard_check, keyboard_check_pressed, keyboard_check_released, lambda it, key: it.keyboard.is_down(key)]
)
def test_a_query_while_the_game_runs_is_noted(ask):
    world = World()
    ask(world, 1)
    assert not world.keyboard.was_asked_for_escape
    ask(world, 27)
    assert world.keyboard.was_asked_for_escape


def test_a_game_that_reads_it_only_later_gets_the_first_press_and_the_recording_holds_it(desktop, tmp_path):
    code = "x += keyboard_check_pressed(vk_anykey); if (x > 1) y += keyboard_check_pressed(vk_escape);"
    write_game(tmp_path, code)
    with remote(desktop, tmp_path, "a.toml", "--record", "run.jsonl") as window:
        window.has(help="F1 lists the keys.   Close the window to quit.")
        for position in ((1, 0), (2, 1)):
            window.do("key", "Escape")
            window.finds("o", *position)
            window.waits(3)
        window.do("key", "F1")
        window.reads("Esc Goes to the game. Close the window to quit")
        assert window.close() == 0
    recording = (tmp_path / "run.jsonl").read_text()
    assert recording.count('"keys": ["vk_escape"]') == 2 and '"end": "closed"' in recording
    assert main(["verify", str(tmp_path / "run.jsonl")]) == 0


def test_a_key_that_is_worked_out_is_the_game_s_from_its_first_query(desktop, tmp_path):
    write_game(tmp_path, "x += keyboard_check_pressed(vk_space); if (x) y += keyboard_check_pressed(x + 26);")
    with remote(desktop, tmp_path, "a.toml") as window:
        window.has(help="F1 lists the keys.   Esc quits.")
        window.do("key", "space")
        window.has(help="F1 lists the keys.   Close the window to quit.")
        window.do("key", "Escape")
        window.finds("o", 1, 1)


def test_it_quits_while_a_script_plays_since_the_game_cannot_get_it(desktop, tmp_path):
    write_game(tmp_path, READ[0])
    with remote(desktop, tmp_path, "a.toml", "--input", "random") as window:
        window.has(help="F1 lists the keys.   Esc quits.")
        assert window.quit() == 0
