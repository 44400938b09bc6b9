"""A box or a body that is kept between writes is always the one that geometry gives afresh."""

import math
import random

import pytest
from PIL import Image

from gmlike import Instance, Sprite, World
from gmlike.assets import File
from gmlike.engine.collisions.boxes import body_at, body_of, box_at
from gmlike.geometry.bodies import Outline

SPRITES = [
    Sprite(16, 16),
    Sprite(8, 8, mask="ellipse"),
    Sprite(33, 7, origin=(9, 3)),
    Sprite(40, 6, origin=(-2, 8), mask="rotated_rectangle"),
    -1,
]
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
        if body := body_of(thing, exact := chance.random() < 0.7):
            state = edges, thing.x, thing.y, thing.image_xscale, thing.image_yscale, thing.image_angle
            assert repr((body.box, body.x, body.y, body.xscale, body.yscale, body.angle)) == repr(state)
            assert (body.mask is not None) == (exact and body.outline.sprite.mask == "ellipse")
        x, y = chance.choices(NUMBERS, k=2)
        if body and chance.random() < 0.2:
            assert body_at(thing, body.outline, box_at(thing, x, y), x, y).x is x
        assert repr(box_at(thing, x, y)) == repr(fresh_box(thing, x, y))


def test_a_body_with_a_mask_for_each_frame_follows_the_frame(tmp_path):
    images = [tmp_path / "blank.png", tmp_path / "solid.png"]
    for image, alpha in zip(images, (0, 255), strict=True):
        Image.new("RGBA", (2, 2), (0, 0, 0, alpha)).save(image)
    sprite = Sprite(2, 2, frames=2, images=tuple(map(File, images)), mask="precise_per_frame")
    thing = World().create(Thing, 0, 0, sprite_index=sprite)
    for frame in (0, 1, 0):
        thing.image_index = frame
        assert thing.position_meeting(0, 0, thing) == bool(frame)
