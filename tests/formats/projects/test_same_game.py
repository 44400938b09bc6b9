"""One game, saved in every format, reads and plays the same."""

import json
from pathlib import Path

import pytest

from gmlike.assets import BackgroundLayer, TileLayer, View
from gmlike.cli import main
from gmlike.errors import InputError
from gmlike.formats import read_game
from gmlike.loading import load
from gmlike.profile import Profile

FIXTURES = Path(__file__).parent / "fixtures"
VERSIONS = ["gmx", "2.2", "2.3", "2024"]
OLD_RULES = {"copy_on_write": True, "legacy_other": True, "legacy_numbers": True, "legacy_json": True}


def trace(source, folder):
    output = folder / "trace.jsonl"
    options = ["--steps", "40", "--collision", "legacy", "--target", "windows", "-o", str(output)]
    assert main(["trace", str(source), *options]) == 0
    # Only the projects have a camera, which is recorded among the globals.
    return [json.loads(line) | {"globals": None} for line in output.read_text().splitlines()[1:]]


@pytest.mark.parametrize("source", [*VERSIONS, "cellar.toml"])
def test_the_player_takes_the_coin_and_stops_at_the_wall(source):
    world = load(FIXTURES / source, collision="legacy")
    world.step(40)
    (player,) = world.instances("obj_player")
    # From 24 by threes, 87 is the last place where the right edge, 7 further on, is short of the wall's 96.
    assert (player.x, player.coins, player.ticks) == (87, 5, 4)


@pytest.mark.parametrize("version", [*VERSIONS, "yyz"])
def test_every_format_gives_the_room_files_trace(version, project, tmp_path):
    source = project("2024").archive() if version == "yyz" else FIXTURES / version
    expected = trace(FIXTURES / "cellar.toml", tmp_path)
    assert len(expected) == 41
    assert trace(source, tmp_path) == expected


@pytest.mark.parametrize("version", VERSIONS)
def test_the_assets(version):
    game = read_game(FIXTURES / version)
    assert (game.name, game.speed, game.problems) == ("Cellar", 60, ())
    assert [(room.index, room.name) for room in game.rooms] == [(0, "rm_cellar"), (1, "rm_attic")]
    assert [asset.parent for asset in game.objects] == [None, "obj_solid", None, None]
    (sprite,) = game.sprites
    assert (sprite.origin, sprite.bounds, sprite.mask) == ((8, 8), (0, 0, 15, 15), "rectangle")
    assert (sprite.frames, sprite.fps, sprite.frames_per_step) == (1, None, 1)
    assert sprite.images[0].read().startswith(b"\x89PNG")
    room = game.rooms[0]
    assert [(placed.name, placed.x, placed.settings) for placed in room.instances] == [
        ("inst_player", 24, {}),
        ("inst_wall", 104, {"image_yscale": 2}),
        ("inst_coin", 56, {}),
    ]
    sizes = {"width": 80, "height": 48, "port_width": 320, "port_height": 192}
    assert room.views_enabled
    assert room.views == (View(visible=True, follows="obj_player", hborder=20, vborder=10, **sizes),)
    assert isinstance(room.layers[-1], BackgroundLayer)
    assert (room.layers[-1].colour, room.layers[-1].alpha) == (0x332211, 1)


@pytest.mark.parametrize(
    ("version", "profile"),
    [
        ("gmx", Profile("legacy", "windows", "1.x", **OLD_RULES)),
        ("2.2", Profile("legacy", "windows", "2.2", **OLD_RULES)),
        ("2.3", Profile("legacy", "windows", "2.3", **OLD_RULES, gamemaker="2.3.7")),
        ("2024", Profile("modern", "windows", "2.3", gamemaker="2024.13")),
    ],
)
def test_the_profile_comes_from_the_project(version, profile):
    assert read_game(FIXTURES / version).profile == profile


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_tiles_lose_the_editors_bit_and_keep_the_others(version):
    (layer,) = (layer for layer in read_game(FIXTURES / version).rooms[0].layers if isinstance(layer, TileLayer))
    assert (layer.columns, layer.rows, layer.cells) == (3, 2, (0, 0, 0, 1, 2 | 1 << 28, 3))
    assert (layer.tileset.columns, layer.tileset.animation) == (2, {1: (1, 2), 2: (2, 1)})


@pytest.mark.parametrize("file", ["gmx/rooms/rm_attic.room.gmx", "2.2/rooms/rm_attic/rm_attic.yy"])
def test_a_room_file_opens_its_project_at_that_room(file):
    game = read_game(FIXTURES / file)
    assert (game.chosen_room, game.rooms[0].name) == ("rm_attic", "rm_cellar")
    assert game.rooms[1].creation_code.text.strip() == "global.visited = true;"


def test_any_other_part_of_a_project_lists_the_rooms():
    with pytest.raises(InputError, match=r"not a room of Cellar\.yyp\. The rooms are: rm_cellar, rm_attic"):
        read_game(FIXTURES / "2.3/objects/obj_wall/obj_wall.yy")


def test_a_project_is_found_below_a_folder_unless_there_are_several(project, tmp_path):
    project("2.3")
    assert read_game(tmp_path).name == "Cellar"
    project("gmx")
    with pytest.raises(InputError, match=r"several projects.*2\.3/Cellar\.yyp, gmx/Cellar\.project\.gmx"):
        read_game(tmp_path)
