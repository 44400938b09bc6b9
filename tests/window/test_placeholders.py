"""Stand-ins for missing images can be told apart."""

import itertools
import json
import subprocess
import sys

from PIL import Image

from gmlike.assets import BackgroundLayer, Game, ObjectAsset, Placement, Room, Sprite
from gmlike.painting.placeholders import PALETTE, TILE_COLOUR, Look, Palette, shape_image


def lost(name, width=16, height=16):
    return Sprite(width, height, name=name, images=(None,))


def palette_of(sprites, *rooms, layers=()):
    """Each room is given as the sprites that it places."""
    objects = tuple(ObjectAsset(name=f"o_{each.name}", sprite=each) for each in sprites)
    placed = [tuple(Placement(object=f"o_{each.name}", x=0, y=0) for each in room) for room in rooms]
    rooms = tuple(Room(name=f"r{n}", width=320, height=240, layers=layers, instances=it) for n, it in enumerate(placed))
    return Palette(sprites, Game(objects=objects, rooms=rooms))


def test_the_sprites_of_a_room_differ_however_many_the_game_has_and_whichever_is_drawn_first():
    sprites = [lost(f"s{number}") for number in range(300)]
    rooms = [sprites[first::20] for first in range(19)] + [sprites[::3]]
    palette, backwards = palette_of(sprites, *rooms), palette_of(sprites, *rooms)
    assert len({shape_image(each, palette.look(each)._replace(label=""))[0].tobytes() for each in rooms[-1]}) == 100
    assert [*map(backwards.look, sprites[::-1])] == [*map(palette.look, sprites)][::-1]


def test_no_sprite_gets_the_colour_of_its_background_or_of_one_that_has_its_own():
    sprites = [Sprite(8, 8, name=f"s{number}") for number in range(20)]
    red, green, blue, _ = PALETTE[1].to_bytes(4, "little")
    sprites.append(Sprite(8, 8, name="own", colour=(red, green + 9, blue)))
    palette = palette_of(sprites, sprites, layers=(BackgroundLayer(name="sky", colour=PALETTE[0] + 9),))
    assert {*map(palette.colour, sprites)}.isdisjoint(PALETTE[:2])


def test_backgrounds_and_overlays_let_the_game_show_through():
    sky, fog, door, floor = lost("sky"), lost("fog", 320, 200), lost("door", 90, 200), Sprite(320, 200, name="floor")
    sprites = [sky, fog, door, floor]
    palette = palette_of(sprites, sprites[1:], layers=(BackgroundLayer(name="sky", sprite=sky),))
    alphas = [shape_image(each, palette.look(each))[0].getpixel((5, each.height - 3))[3] for each in sprites]
    assert [alpha < 128 for alpha in alphas] == [True, True, False, False]


def test_a_lost_image_bears_its_name_and_tile_sets_differ():
    door, plain, grass, rock = lost("spr_dör", 40, 20), Sprite(40, 20, name="spr_box"), lost("grass"), lost("rock")
    palette = Palette([door, plain, grass, rock])
    assert (palette.look(door).label, palette.look(plain).label) == ("dör", "")
    assert [len(shape_image(each, palette.look(each))[0].getcolors()) for each in (door, plain)] == [3, 2]
    assert palette.tile_look(None) == Look(TILE_COLOUR) != palette.tile_look(grass) != palette.tile_look(rock)


def test_in_the_window_forty_scaled_sprites_differ_from_each_other_and_from_the_background(desktop, tmp_path):
    names, sky = [f"s{number}" for number in range(40)], (86, 180, 233)
    game = {
        "room": {"width": 900, "height": 300},
        "layers": [{"name": "sky", "kind": "background", "colour": "#56b4e9", "depth": 100}],
        "sprites": {name: {"width": 12, "height": 12} for name in names},
        "objects": {f"o_{name}": {"sprite": name, "events": {"create": "image_xscale = 1.5;"}} for name in names},
        "instances": [{"object": f"o_{name}", "x": 20 * number, "y": 20} for number, name in enumerate(names)],
    }
    (tmp_path / "a.json").write_text(json.dumps(game))
    command = [sys.executable, "-m", "gmlike", "run", "a.json", "--steps", "1", "--screenshot", "a.png"]
    subprocess.run(command, env=desktop, cwd=tmp_path, check=True, timeout=60)
    image = Image.open(tmp_path / "a.png")
    assert image.getpixel((10, 100)) == sky
    insides = [image.crop((20 * number + 2, 21, 20 * number + 16, 31)) for number in range(40)]
    assert all(first != second for first, second in itertools.combinations(insides, 2))
    assert sky not in {colour for inside in insides for _, colour in inside.getcolors()}
