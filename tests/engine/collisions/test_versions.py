"""Collisions by version and target. The values are recorded, reported, or arithmetic from a published rule."""

import pytest

from gmlike import NOONE, Instance, Sprite, World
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


def hit_at_4(target, collision, x, pixels, **variables):
    world = World(target=target, collision=collision)
    world.create(Thing, x, 0, sprite_index=Sprite(len(pixels), 1, mask="precise", pixels=(pixels,)), **variables)
    return world.create(Dot, 0, 50).place_meeting(4, 0, Thing)


@both_targets
@pytest.mark.parametrize(("collision", "scale"), [("legacy", 4), ("modern", 4.25)])
def test_a_scaled_mask_keeps_its_fraction_on_windows(target, collision, scale):
    # The pixel at 4 is read at 4 in legacy mode and at 4.5 in modern: within the solid part only if that starts at 0.4.
    assert hit_at_4(target, collision, 0.4, "#.", image_xscale=scale) == (target == "windows")


@both_targets
def test_a_rotated_mask_keeps_its_fraction_on_windows(target):
    # Turned a half about x = 7.4, the solid pixel covers 4.15 to 5.15; about 7, it ends at 4.75. It is read at 5.
    world = World(target=target, collision="legacy")
    sprite = Sprite(5, 4, origin=(-0.25, 2), mask="precise", pixels=("..#..",) * 4)
    world.create(Thing, 7.4, 0, sprite_index=sprite, image_angle=180)
    assert world.create(Dot, 0, 50).place_meeting(5, 0, Thing) == (target == "windows")


@both_targets
@pytest.mark.parametrize("collision", ["modern", "legacy"])
def test_a_plain_pair_rounds_to_even(target, collision):
    hits = [hit_at_4(target, collision, x, ".#.") for x in (2.5, 2.51, 3.49, 3.5)]
    assert hits == [False, True, True, False]


@both_targets
def test_a_thin_mask_hits_only_when_slanted(target):
    def hits(y=172, **variables):
        world = World(target=target, collision="legacy", gamemaker="2022.0")
        slash = Sprite(50, 3, origin=(25, 2), bbox=(0, 1, 49, 1), mask="precise", pixels=("#" * 50,) * 3)
        world.create(Dot, 320, y, sprite_index=slash, image_xscale=2, **variables)
        return world.create(Thing, 0, 0).place_meeting(312, 164, Dot)

    assert [hits(image_yscale=tenths / 10) for tenths in range(1, 11)] == [False] * 9 + [True]
    assert [hits(image_yscale=0.1, image_angle=angle) for angle in (30, 45, 60, 90, 135)] == [1, 1, 1, 0, 1]
    assert not any(hits(172 + twentieths / 20, image_yscale=0.1) for twentieths in range(20))


@both_targets
def test_the_far_edge_is_outside(target):
    thing = World(target=target).create(Thing, 0, 0)
    assert [thing.position_meeting(at, at, Thing) for at in (15.99, 16)] == [True, False]
    assert [thing.collision_rectangle(at, 0, 30, 9, Thing, False, False) is thing for at in (15, 16)] == [True, False]


@both_targets
@pytest.mark.parametrize(("version", "x"), [("2022.1", 0), ("2024.4", 0), ("2024.6", 3)])
def test_speeds_were_applied_again_after_a_solid(target, version, x):
    class Mover(Thing):
        def on_collision_Dot(self, other):
            self.x += 3

    world = World(target=target, gamemaker=version)
    world.create(Dot, 20, 0, solid=True)
    mover = world.create(Mover, 0, 0, hspeed=8)
    world.step()
    assert mover.x == x


@both_targets
@pytest.mark.parametrize("mask", ["ellipse", "diamond"])
@pytest.mark.parametrize(("version", "beyond"), [("2024.4", False), ("2024.6", True)])
def test_masks_ended_at_their_image(target, mask, version, beyond):
    world = World(target=target, gamemaker=version)
    world.create(Thing, 0, 0, sprite_index=Sprite(8, 8, bbox=(-12, -12, 19, 19), mask=mask))
    dot = world.create(Dot, 50, 50)
    for query in (dot.place_meeting, dot.position_meeting):
        places = (0, 0), (7, 7), (8, 4), (4, 8), (-1, 4), (4, -1)
        assert [query(x, y, Thing) for x, y in places] == [True, True, *[beyond] * 4]


@both_targets
@pytest.mark.parametrize(
    ("version", "mask", "hit"), [("2024.4", "ellipse", 0), ("2024.6", "ellipse", 1), ("2024.4", "rectangle", 1)]
)
def test_the_reported_mask_beyond_its_image(target, version, mask, hit):
    world = World(target=target, gamemaker=version)
    world.create(Thing, 0, 0, sprite_index=Sprite(8, 8, bbox=(0, 0, 31, 31), mask=mask))
    assert world.create(Dot, 50, 50, sprite_index=Sprite(2, 2)).place_meeting(15, 15, Thing) == hit


@pytest.mark.parametrize(
    ("target", "version", "hit"),
    [("windows", "2024.14", True), ("windows", "2026.0", False), ("html5", "2024.14", True)],
)
def test_circles_were_rounded(target, version, hit):
    dot = World(target=target, gamemaker=version).create(Dot, 0, 0)
    assert dot.collision_circle(1.8, 1.8, 1, dot, False, False) == NOONE
    dot.x = dot.y = 0.5
    assert (dot.collision_circle(2.3, 2.3, 1, dot, False, False) is dot) == hit


@both_targets
def test_circles_are_still_rounded_in_legacy_mode(target):
    thing = World(target=target, collision="legacy").create(Thing, 100, 0)
    assert [thing.collision_circle(x, 8, 2, Thing, False, False) is thing for x in (97.4, 97.6)] == [False, True]


@pytest.mark.parametrize(("version", "hit"), [("2023.6", False), ("2023.8", True)])
def test_position_meeting_cut_its_point_in_older_exports(version, hit):
    thing = World(gamemaker=version).create(Thing, 10.5, 0)
    assert thing.position_meeting(10.75, 5, thing) is hit
    assert not thing.position_empty(10.75, 5)


@pytest.mark.parametrize(("version", "hit"), [("2024.4", True), ("2024.6", False)])
def test_a_diagonal_line_through_a_precise_mask_on_html5(version, hit):
    thing = World(gamemaker=version).create(Thing, 0, 0, sprite_index=Sprite(16, 16, mask="ellipse"))
    assert (thing.collision_line(4, 4, 12, 12, thing, True, False) is thing) is hit
