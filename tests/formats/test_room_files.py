import io
import json

import pytest
from PIL import Image

from gmlike.assets import EVENTS
from gmlike.errors import InputError
from gmlike.formats import read_game

ROOM = "room = { width = 9, height = 9 }\n"
BOX = "[sprites.box]\nwidth = 8\nheight = 8\norigin = [4, 2]\n[objects.wall]\nsprite = 'box'\n"
WALL = "[[instances]]\nobject = 'wall'\nx = 1\ny = 2\n"


def read(folder, text, name="a.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return read_game(folder / name)


def test_a_map_places_corners_row_by_row_before_the_listed_instances(tmp_path):
    text = BOX + "[map]\ncell = 10\nlegend = { '#' = 'wall' }\nrows = ['  #', '#']\n" + WALL
    (room,) = read(tmp_path, text).rooms
    assert (room.name, room.width, room.height) == ("a", 30, 20)
    assert [(placed.x, placed.y) for placed in room.instances] == [(24, 2), (4, 12), (1, 2)]


def test_a_python_object_without_a_sprite_is_placed_by_its_corner(tmp_path):
    (tmp_path / "p.py").touch()
    game = read(tmp_path, "objects.p.python = 'p.py:P'\nmap = { cell = 4, legend.P = 'p', rows = [' P'] }")
    assert (game.objects[0].python.file, game.objects[0].python.name) == (tmp_path / "p.py", "P")
    assert [(placed.x, placed.by_corner) for placed in game.rooms[0].instances] == [(4, True)]


def test_a_strip_is_cut_into_frames(tmp_path):
    strip = Image.new("RGBA", (6, 2))
    strip.putpixel((4, 1), (1, 2, 3, 255))
    strip.save(tmp_path / "run_strip2.png")
    (sprite,) = read(tmp_path, ROOM + "sprites.run.image = 'run_strip2.png'").sprites
    assert (sprite.width, sprite.height, sprite.frames) == (3, 2, 2)
    assert Image.open(io.BytesIO(sprite.images[1].read())).getpixel((1, 1)) == (1, 2, 3, 255)


def test_a_game_folder_shares_definitions_and_any_of_its_rooms_opens(tmp_path):
    (tmp_path / "game.toml").write_text("rooms = ['one.toml', 'two.toml']\n" + ROOM + BOX)
    (tmp_path / "one.toml").write_text(WALL)
    (tmp_path / "two.toml").write_text("name = 'cave'\nroom.speed = 30")
    assert [(room.name, room.width, room.speed) for room in read_game(tmp_path).rooms] == [
        ("one", 9, 60),
        ("cave", 9, 30),
    ]
    assert read_game(tmp_path / "two.toml").chosen_room == "cave"


@pytest.mark.parametrize(
    ("name", "literal"),
    [
        ("a.toml", "'a \\ @'"),
        ("a.toml", r'"a\n\"\u00e9\U0001F600\r\n\t@"'),
        ("a.toml", "'''\na\\n\n  @'''"),
        ("a.toml", '"""\na "b" \\\n   c\\t\n @""""'),
        ("a.json", json.dumps('a\r\n"\U0001f600é\\\n @')),
    ],
)
def test_inline_gml_knows_its_place_in_the_file(tmp_path, name, literal):
    text = f"{ROOM}# [x]\n[objects.'o']\nevents . step = {literal}\n"
    if name == "a.json":
        text = '{"room": {"width": 9, "height": 9},\n"objects": {"o": {"events": {"step": ' + literal + "}}}}"
    (code,) = read(tmp_path, text, name).objects[0].events[EVENTS["step"]]
    place = code.place(code.text.index("@"))
    assert text.split("\n")[place.line - 1][place.column - 1] == "@"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("colision = 'legacy'", "1:1: unknown key 'colision'.*'collision'"),
        ("collision = 'legacey'", "1:13: .*Did you mean 'legacy'"),
        ("name = \u201ca\u201d", "1:8: .*curly"),
        ("name = 'a'\nname = 'b'", "2:1: 'name' is given twice"),
        ("```toml\n", "1:1: .*Markdown fence"),
        ("\n", "the file is empty"),
        ("[room]\n[room]", "2:2: 'room' is given twice"),
        ("[room]\nwidth = nan", "2:9: .*whole number"),
        ("[room]\nwidth = 1e99", "2:9: .*whole number"),
        ("[room]\nwidth = 1,5", "2:10: .*not a comma"),
        ("[room]\nwidth = 5", "1:2: room needs 'height'"),
        (BOX + "mask = 'bax'", "7:8: unknown sprite 'bax'.*'box'"),
        (BOX + "parent = 'wall'", "7:10: .*wall -> wall"),
        (BOX + "events.stpe = ''", "7:8: unknown event.*'step'"),
        (BOX + "events.'key:vk_lfet' = ''", "7:8: unknown key.*'vk_left'"),
        (BOX + "events.'collision:wal' = ''", "7:8: unknown object.*'wall'"),
        (BOX + "events.step = { file = 'no.gml' }", "7:24: .*no such file"),
        (BOX + "[map]\ncell = 1\nlegend.P = 'wall'\nrows = ['P p']", "10:12: 'p' is not in the legend.*'P'"),
        (ROOM + BOX + WALL + WALL + "variables.bbox_left = 1", "16:11: 'bbox_left' is read-only"),
        (ROOM + BOX + WALL + "image_xscal = 1", "12:1: .*'image_xscale'"),
        (ROOM + BOX + WALL + "layer = 'Instance'", "12:9: unknown layer.*'Instances'"),
        (ROOM + "[[layers]]\nkind = 'tile'", "3:8: .*Did you mean 'tiles'"),
        (ROOM + "[[layers]]\ndepth = 1", "2:1: layers.0. needs 'name'"),
        (ROOM + "layers = [{ name = 'a', kind = 'tiles', rows = [[1, -1]] }]", "2:53: .*whole number"),
        (ROOM + "layers = [{ name = 'a', kind = 'tiles', rows = [[1, 1]], columns = 1 }]", "2:49: .*has 1 columns"),
        (ROOM + "views = [{ follows = 'nobody' }]", "2:22: unknown object 'nobody'"),
        (ROOM + "timelines.t.moments.first = ''", "2:21: .*a step's number"),
        (ROOM + "fonts.f.glyphs = [[65, 1]]", "2:19: .*code point, x, y"),
        (ROOM + "sounds.s = 3", "2:12: sounds.s must be a table"),
        (ROOM + "sprites.s = 3", "2:13: sprites.s must be a table"),
        (ROOM + "sprites.s = { width = 0, height = 1 }", "2:23: .*at least 1"),
        (ROOM + "sprites.s = { width = 4, height = 4, bbox = [2, 0, 1, 1] }", "2:45: .*inside out"),
        (ROOM + "sprites.s = { width = 4, height = 4, images = [''], frames = 2 }", "2:47: .*lists 1"),
        (ROOM + "python_functions.go = 'go.py:go'", "2:23: .*no such file"),
        (ROOM + "chosen_room = 'b'", "2:15: unknown room 'b'"),
        ('{"room": {"width": 1,\n "width": 2}}', "2:2: 'width' is given twice"),
        ('{"room": {"width": "1"}}', '1:20: room.width must be .*the string "1"'),
        ('{"room": {},}', "1:1[23]: not valid JSON"),
        ('{"name": ' + "[" * 100_000, "nest too deeply"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_fault_is_reported_at_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, "a.json" if text.startswith("{") else "a.toml")
