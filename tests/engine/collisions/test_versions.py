"""Collisions by version and target. The values are recorded, reported, or arithmetic from a published rule."""

import pytest

from gmlike import Instance, Sprite, World
from gmlike.assets.sprites import NineSlice
from gmlike.engine.collisions.boxes import box_of

PANEL = Sprite(6, 6, origin=(3, 3), nine_slice=NineSlice(left=2, top=2, right=2, bottom=2))
both_targets = pytest.mark.parametrize("target", ["html5", "windows"])


class Thing(Instance, sprite=Sprite(16, 16)):
    pass


class Dot(Instance, sprite=Sprite(1, 1)):
    pass


@pytest.mark.parametrize(
    ("target", "collision", "variables", "box"),
    [
        ("html5", "modern", {}, (61, 248, 66, 253)),
        ("windows", "modern", {}, (61, 248, 67, 254)),
        ("html5", "modern", {"image_xscale": -2, "image_yscale": 3}, (58, 242, 69, 259)),
        ("html5", "modern", {"image_angle": 90}, (61, 249, 66, 254)),
        ("html5", "modern", {"image_angle": 180, "image_xscale": -1}, (62, 249, 67, 254)),
        ("html5", "legacy", {}, (61, 248, 66, 253)),
        ("html5", "legacy", {"image_xscale": 1.25}, (60.25, 248, 66.75, 253)),
        ("windows", "legacy", {"image_xscale": 1.25}, (60, 248, 67, 253)),
        ("html5", "legacy", {"image_angle": 90}, (61, 248, 66, 253)),
    ],
)
def test_a_nine_sliced_box_is_short_on_html5(target, collision, variables, box):
    panel = World(target=target, collision=collision).create(Thing, 64, 251, sprite_index=PANEL, **variables)
    assert box_of(panel) == pytest.approx(box, abs=1e-6)


@pytest.mark.parametrize(("target", "hit"), [("html5", False), ("windows", True)])
def test_a_short_box_misses_its_last_pixel(target, hit):
    world = World(target=target)
    world.create(Thing, 64, 251, sprite_index=PANEL)
    dot = world.create(Dot, 0, 0)
    assert [dot.place_meeting(x, 250, Thing) for x in (60, 61, 65, 66)] == [False, True, True, hit]


@pytest.mark.parametrize(
    ("target", "version", "xs"),
    [("html5", "2023.6", [0, 48]), ("html5", "2023.8", [48, 0]), ("windows", "2024.14", [0, 48])],
)
def test_when_an_unordered_list_is_sorted(target, version, xs):
    world, found = World(target=target, gamemaker=version), []
    first, _ = (world.create(Thing, x, 0) for x in (0, 48))
    first.collision_rectangle_list(0, 0, 100, 8, Thing, False, False, found, False)
    first.collision_rectangle_list(0, 0, 100, 8, Thing, False, False, found, True)
    assert [thing.x for thing in found] == [*xs, 48, 0]
