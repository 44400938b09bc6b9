"""A small game to port, and the command to do it with."""

import pytest

from gmlike.cli import main

GAME = """\
rooms = ["hall.toml", "yard.toml"]
room = { width = 320, height = 64 }
scripts = { file = "moves.gml" }

[sprites.spr_box]
width = 8
height = 8

[objects.obj_wall]
sprite = "spr_box"

[objects.obj_actor]
sprite = "spr_box"
events.create = "bag = { coins: [0] }; global.turns = 0; enum Mood { calm, cross } mood = Mood.calm;"
events.draw = "draw_text(x, y, 7001);"

[objects.obj_player]
sprite = "spr_box"
parent = "obj_actor"
events.step = '''
walk(keyboard_check(ord("K")) * PACE);
bag.coins[0] += 7002;
global.turns += 7003;
alarm[3] = 7004;
image_alpha = 7005;
probe(7006);
show_debug_message(7007);
if (x < -50) {
    x = 0;
    y = 0;
}
'''
events."collision:obj_guard" = "other.mood = Mood.cross;"

[objects.obj_guard]
sprite = "spr_box"
parent = "obj_actor"
events.step = "if (mood == Mood.calm) walk(-PACE); with (obj_player) seen_at = other.x;"
"""
MOVES = "#macro PACE 2\nfunction walk(by) {\n    if (!place_meeting(x + by, y, obj_wall)) x += by;\n}\n"
MAP = 'map = {{ cell = 8, legend = {{ "#" = "obj_wall", P = "obj_player", G = "obj_guard" }}, rows = ["{}"] }}\n'


@pytest.fixture
def source(tmp_path):
    (folder := tmp_path / "original").mkdir()
    files = {"game.toml": GAME, "moves.gml": MOVES, "hall.toml": MAP.format("#P  G#"), "yard.toml": MAP.format("P  #")}
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def port(capsys):
    """Run `gmlike port`, and return its exit status and all that it printed."""

    def run(*words):
        status = main(["port", *map(str, words)])
        return status, "".join(capsys.readouterr())

    return run
