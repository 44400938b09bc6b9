"""Masks that are not plain boxes. The values are arithmetic on small pictures."""

import pytest
from PIL import Image

from gmlike.assets import File, Sprite
from gmlike.engine.instance import Instance
from gmlike.engine.world import World
from gmlike.errors import FatalError
from gmlike.geometry import sampling
from gmlike.values import NOONE

STAIRS = Sprite(4, 4, mask="precise", pixels=("#...", "##..", "###.", "####"))
both_modes = pytest.mark.parametrize("collision", ["modern", "legacy"])


class Thing(Instance):
    pass


class Dot(Instance, sprite=Sprite(1, 1)):
    pass


def picture(sprite, collision="modern", size=None, **variables):
    """What a dot, a point and a small rectangle each find of a thing at the origin; they must agree."""
    world = World(collision=collision)
    world.create(Thing, variables.pop("x", 0), 0, sprite_index=sprite, **variables)
    dot = world.create(Dot, -50, -50)
    tests = (
        lambda x, y: dot.place_meeting(x, y, Thing),
        lambda x, y: dot.position_meeting(x, y, Thing),
        lambda x, y: dot.collision_rectangle(x, y, x + 0.25, y + 0.25, Thing, True, True) != NOONE,
    )
    span = range(size or sprite.width)
    (rows,) = {tuple("".join("#" if test(x, y) else "." for x in span) for y in span) for test in tests}
    return rows


@both_modes
def test_precise(collision):
    assert picture(STAIRS, collision) == STAIRS.pixels


def test_flipped_and_scaled():
    assert picture(STAIRS, x=4, image_xscale=-1) == ("...#", "..##", ".###", "####")
    assert picture(STAIRS, image_xscale=2, image_yscale=2) == ("##..", "##..", "####", "####")


def test_the_box_crops_the_mask():
    sprite = Sprite(4, 4, mask="precise", pixels=STAIRS.pixels, bbox=(1, -2, 9, 2))
    assert picture(sprite, size=5) == (".....", ".#...", ".##..", ".....", ".....")


@both_modes
def test_ellipse_and_diamond(collision):
    assert picture(Sprite(5, 5, mask="ellipse"), collision) == (".###.", "#####", "#####", "#####", ".###.")
    assert picture(Sprite(5, 5, mask="diamond"), collision) == ("..#..", ".###.", "#####", ".###.", "..#..")


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_an_ellipse_may_exceed_its_image(target):
    world = World(target=target)
    world.create(Thing, 0, 0, sprite_index=Sprite(8, 8, bbox=(0, 0, 31, 31), mask="ellipse"))
    dot = world.create(Dot, 15, 15, sprite_index=Sprite(2, 2))
    assert dot.place_meeting(15, 15, Thing)
    assert not dot.place_meeting(30, 30, Thing)


def test_masks_from_alpha(tmp_path):
    files = []
    for number, alphas in enumerate([(255, 10, 0, 0), (0, 0, 0, 11)]):
        image = Image.new("RGBA", (2, 2))
        image.putalpha(Image.frombytes("L", (2, 2), bytes(alphas)))
        image.save(tmp_path / f"{number}.png")
        files.append(File(tmp_path / f"{number}.png"))
    settings = {"images": tuple(files), "frames": 2, "tolerance": 10}
    assert picture(Sprite(2, 2, mask="precise", **settings)) == ("#.", ".#")
    per_frame = Sprite(2, 2, mask="precise_per_frame", **settings)
    assert [picture(per_frame, image_index=index) for index in (0.9, 1, 2)] == [
        ("#.", ".."),
        ("..", ".#"),
        ("#.", ".."),
    ]


def test_a_precise_mask_needs_its_image():
    with pytest.raises(FatalError, match=r"spr_rock has a precise mask.*missing"):
        picture(Sprite(2, 2, mask="precise", images=(None,), name="spr_rock"))


@both_modes
@pytest.mark.parametrize(("mask", "corner"), [("rectangle", True), ("rotated_rectangle", False)])
def test_only_a_rotated_rectangle_turns(collision, mask, corner):
    world = World(collision=collision)
    world.create(Thing, 0, 0, sprite_index=Sprite(20, 20, origin=(10, 10), mask=mask), image_angle=45)
    dot = world.create(Dot, 50, 50)
    for x, y, hit in ((11, 0, True), (11, 11, corner)):
        assert dot.place_meeting(x, y, Thing) == dot.position_meeting(x, y, Thing) == hit
        assert (dot.collision_line(x, y, x + 5, y + 1, Thing, True, True) != NOONE) == hit
        assert (dot.collision_circle(x, y, 1, Thing, True, True) != NOONE) == hit


def test_a_query_that_is_not_precise_takes_the_box():
    thing = World().create(Thing, 0, 0, sprite_index=STAIRS)
    assert [thing.collision_point(3, 0, Thing, prec, False) for prec in (False, True)] == [thing, NOONE]


def test_windows_follows_a_slanting_line_through_a_mask():
    thing = World(target="windows").create(Thing, 0, 0, sprite_index=STAIRS)
    assert thing.collision_line(0, 3, 3, 0, Thing, True, False) is thing
    assert thing.collision_line(1, 0, 3, 2, Thing, True, False) == NOONE


def test_an_endless_search_stops_with_an_error(monkeypatch):
    monkeypatch.setattr(sampling, "MAX_SIDE", 64)
    thing = World().create(Thing, 0, 0, sprite_index=STAIRS, image_xscale=1e9, image_yscale=1e9)
    assert thing.collision_rectangle(0, 0, 4e9, 4e9, Thing, True, False) is thing
    with pytest.raises(FatalError, match="too large to test pixel by pixel"):
        thing.collision_rectangle(2e9, 0, 4e9, 1e8, Thing, True, False)
