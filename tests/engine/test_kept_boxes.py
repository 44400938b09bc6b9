"""A box that is kept between writes is always the one that geometry gives afresh."""

import math
import random

import pytest

from gmlike import Instance, Sprite, World
from gmlike.engine.collisions.boxes import box_at
from gmlike.geometry.bodies import Outline

SPRITES = [Sprite(16, 16), Sprite(33, 7, origin=(9, 3)), Sprite(40, 6, origin=(-2, 8), mask="rotated_rectangle"), -1]
NUMBERS = [0.0, -0.0, 1.0, -1.0, 0.5, 1.5, -2.5, 0.1, 90.0, 1e17, 1e300, math.inf, math.nan]
VARIABLES = ["x", "y", "image_xscale", "image_yscale", "image_angle", "hspeed", "vspeed"]


class Thing(Instance):
    pass


def fresh_box(thing, x, y):
    sprite = thing.sprite_index if thing.mask_index == -1 else thing.mask_index
    if sprite == -1:
        return x, y, x, y
    legacy = thing.world.profile.legacy
    return Outline.of(sprite).box(x, y, thing.image_xscale, thing.image_yscale, thing.image_angle, legacy)


@pytest.mark.parametrize("collision", ["modern", "legacy"])
@pytest.mark.parametrize("target", ["html5", "windows"])
def test_a_kept_box_is_the_fresh_one(collision, target):
    chance, world = random.Random(1), World(collision=collision, target=target)
    thing = world.create(Thing, 0, 0)
    saved = world.snapshot(), thing
    for _ in range(1500):
        match chance.randrange(24):
            case 0 | 1 | 2:
                setattr(thing, chance.choice(["sprite_index", "mask_index"]), chance.choice(SPRITES))
            case 3:
                before = thing.x, thing.y
                world.step()
                assert (thing.xprevious, thing.yprevious) == pytest.approx(before, abs=0, rel=0, nan_ok=True)
            case 4:
                original, thing = thing, thing.instance_copy(False)
                original.instance_destroy()
            case 5 if chance.random() < 0.3:
                saved = world.snapshot(), thing
            case 6 if chance.random() < 0.3:
                world.restore(saved[0])
                thing = saved[1]
            case 7 | 8 | 9 | 10:
                thing.image_angle = 0
            case _:
                setattr(thing, chance.choice(VARIABLES), chance.choice(NUMBERS))
        edges = thing.bbox_left, thing.bbox_top, thing.bbox_right, thing.bbox_bottom
        assert repr(edges) == repr(fresh_box(thing, thing.x, thing.y))
        x, y = chance.choices(NUMBERS, k=2)
        assert repr(box_at(thing, x, y)) == repr(fresh_box(thing, x, y))
