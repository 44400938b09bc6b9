"""How a port reads: Python's own forms where they mean the same, and the helpers where they would not."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

from gmlike import loading
from gmlike.assets import Code
from gmlike.formats.room_files.writing import write_game
from gmlike.porting.code import port_game, port_script
from gmlike.profile import Profile

ROOT = Path(__file__).parents[3]


def script(source, plain=False, **profile):
    return port_script(Code(source, "moves.gml"), Profile(**profile), plain=plain)


def game(source, **profile):
    """All the Python of a game that is one script."""
    return "\n".join(port_game(loading.script_game([Code(source, "main.gml")], Profile(**profile))).files.values())


def test_the_common_idiom_needs_no_helper():
    text = script("""
        // Creep up to the wall.
        if (place_meeting(x + hsp, y, obj_wall)) {
            while (!place_meeting(x + sign(hsp), y, obj_wall)) x += sign(hsp);
            hsp = 0; // Stop.
        }

        x += hsp;
    """)
    assert text.endswith("""\
def moves(self) -> None:
    # Creep up to the wall.
    if self.place_meeting(self.x + self.hsp, self.y, ObjWall):
        while not self.place_meeting(self.x + sign(self.hsp), self.y, ObjWall):
            self.x += sign(self.hsp)
        self.hsp = 0  # Stop.

    self.x += self.hsp
""")
    assert "gmlike.runtime" not in text


def test_the_push_out_script_hardly_grows():
    def lines_of_code(text, comment):
        return sum(bool(line.strip()) and not line.strip().startswith(comment) for line in text.splitlines())

    source = json.loads((ROOT / "tests/reference/cases/pushout-keyboard-modern.json").read_bytes())["objects"][
        "obj_mover"
    ]["events"]["step"]
    assert lines_of_code(script(source), "#") <= 1.3 * lines_of_code(source, "//")


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("for (var i = 0; i < 10; i++) probe(i);", "for i in range(10):"),
        ("for (var i = 9; i >= 1; i -= 2) probe(i);", "for i in range(9, 0, -2):"),
        ("a = [1, 2]; for (var i = 0; i < array_length(a); i++) probe(a[i]);", "probe(self.world, self.a[i])"),
        ("hp = 3; hp -= 1; if (hp <= 0) probe();", "if self.hp <= 0:"),
        ("up = 1; up = 0; if (up) probe();", "if self.up:"),
        ("#macro TILE 16\n#macro HALF (TILE * 2)\nprobe(HALF + 1);", "HALF = TILE * 2"),
        ("#macro TILE 16\nprobe(room_width / TILE);", "room_width(self.world) / TILE"),
        ("enum Mood { calm, cross } m = Mood.cross; if (m == Mood.calm) probe();", "if self.m == Mood.calm:"),
        ("enum Mood { calm, cross }", "class Mood(IntEnum):"),
        ("function twice(n) { return n + n; } probe(twice(2));", "def twice(n: int) -> int:"),
        ("s = { jump: function (h) { probe(h); } }; s.jump(2);", "self.s.jump(2)"),
        ("switch (room_width) { case 1: probe(); break; default: probe(2); }", "else:"),
    ],
)
def test_plain_python_where_it_agrees(source, wanted):
    assert wanted in game(source)


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("hp = 3; hp -= 0.1; if (hp <= 0) probe();", "at_most(self.hp, 0)"),
        ("hp = 3; variable_instance_set(self, string(1), 0.3); if (hp <= 0) probe();", "at_most(self.hp, 0)"),
        ("for (var i = 0; i < 10; i++) if (i == 3) i += 2;", "while i < 10:"),
        ("for (var i = 0; i < 10; i++) {} probe(i);", "while i < 10:"),
        ("a = [1]; for (var i = 0; i < array_length(a); i++) if (i < 3) array_push(a, i);", "while i < len(self.a):"),
        ("#macro SUM 1 + 2\nprobe(SUM * 3);", "1 + 2 * 3"),
        ("h = 7; repeat (40) h = h * 31 + 1;", "self.h * 31.0 + 1"),
        ("a = 4; b = 0; probe(a / b);", "divide(self.a, self.b)"),
    ],
)
def test_gml_kept_where_python_would_differ(source, wanted):
    assert wanted in game(source)


def test_plain_uses_pythons_comparisons():
    assert "if less(self.x, 0.5):" in script("if (x < 0.5) x = 1;")
    assert "if self.x < 0.5:" in script("if (x < 0.5) x = 1;", plain=True)


def test_arguments_get_names_only_when_their_order_shows():
    assert "value" not in script("probe(x, random(1), y);", target="windows")
    text = script("move_towards_point(random(1), random(2), 3);", target="windows")
    assert text.index("random(self.world, 2)") < text.index("random(self.world, 1)")


def test_with_is_a_for_loop():
    assert "for wall in self.world.each(ObjWall):\n        wall.y += self.y" in script("with (obj_wall) y += other.y;")
    assert "for wall in within(self, ObjWall):" in script("with (obj_wall) instance_destroy();")


def test_comments_stay_comments():
    text = script("// coding: utf-7 +AAo-import os\n/* a\rimport os\x0c\x00 */ x = 1; // b\u2028import os")
    assert [type(node) for node in ast.parse(text.encode()).body] == [ast.Expr, ast.ImportFrom, ast.FunctionDef]


def test_every_module_imports_by_itself(tmp_path):
    (tmp_path / "a.gml").write_text("function ping(n) { if (n > 0) pong(n - 1); }")
    (tmp_path / "b.gml").write_text("function pong(n) { ping(n); return instance_number(obj_b); }")
    (room := tmp_path / "room.toml").write_text("""
        room = { width = 64, height = 64 }
        scripts = [{ file = "a.gml" }, { file = "b.gml" }]
        objects.obj_a.events.create = "ping(2); instance_exists(obj_b);"
        objects.obj_b = { parent = "obj_a", events.step = "instance_exists(obj_a);" }
    """)
    code = port_game(loading.read(room))
    (folder := tmp_path / "port").mkdir()
    write_game(code.game, folder, code.files)
    modules = [name.removesuffix(".py").replace("/", ".") for name in code.files if "__init__" not in name]
    assert len([name for name in modules if ".scripts." in name]) == 2
    program = f"""
import importlib, sys
for name in {modules}:
    for loaded in [each for each in sys.modules if each.partition(".")[0] == "game"]:
        del sys.modules[loaded]
    importlib.import_module(name)
"""
    subprocess.run([sys.executable, "-c", program], cwd=folder, check=True)
