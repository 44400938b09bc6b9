"""Bounding boxes. The values are the recorded ones, or arithmetic."""

import math

import pytest

from gmlike.assets import Sprite
from gmlike.assets.sprites import NineSlice
from gmlike.engine.collisions.boxes import box_of
from gmlike.engine.instance import Instance
from gmlike.engine.world import World


class Box(Instance, sprite=Sprite(16, 16)):
    pass


@pytest.mark.parametrize(
    ("collision", "x", "scale", "edges"),
    [
        ("modern", 100.5, 1, (100.5, 116.5)),
        ("modern", 100, -2, (68, 100)),
        ("legacy", 100.5, 1, (100, 115)),
        ("legacy", 101.5, 1, (102, 117)),
        ("legacy", -2.5, 1, (-2, 13)),
        ("legacy", 100, -2, (68, 99)),
    ],
)
def test_edges(collision, x, scale, edges):
    box = World(collision=collision).create(Box, x, x, image_xscale=scale, image_yscale=scale)
    assert (box.bbox_left, box.bbox_right) == (box.bbox_top, box.bbox_bottom) == edges


def test_a_turned_box_grows():
    box = World().create(Box, 0, 0, image_angle=45)
    diagonal = 16 * math.sqrt(2)
    assert box_of(box) == pytest.approx((0, -diagonal / 2, diagonal, diagonal / 2))


def test_the_box_follows_every_change():
    box = World().create(Box, 0, 0)
    assert box_of(box) == (0, 0, 16, 16)
    box.x = 10
    assert box_of(box) == (10, 0, 26, 16)
    box.mask_index = Sprite(8, 8, origin=(4, 4), bbox=(1, 2, 5, 6))
    assert box_of(box) == (7, -2, 12, 3)
    box.mask_index = box.sprite_index = -1
    assert box_of(box) == (10, 0, 10, 0)


def test_sprite_measures_are_scaled_and_ignore_the_mask():
    box = World().create(Box, 0, 0, sprite_index=Sprite(10, 20, origin=(3, 4)), image_xscale=-2, image_yscale=3)
    box.mask_index = Sprite(1, 1)
    assert (box.sprite_width, box.sprite_height, box.sprite_xoffset, box.sprite_yoffset) == (-20, 60, -6, 12)
    box.sprite_index = -1
    assert box.sprite_width == box.sprite_yoffset == 0


def test_nine_slice_margins_do_not_stretch():
    sprite = Sprite(16, 16, bbox=(2, 8, 13, 15), nine_slice=NineSlice(left=4, top=4, right=4, bottom=4))
    panel = World(target="windows").create(Box, 0, 0, sprite_index=sprite, image_xscale=4, image_yscale=2)
    assert box_of(panel) == (2, 16, 62, 32)


def test_the_box_is_read_only():
    with pytest.raises(AttributeError):
        World().create(Box, 0, 0).bbox_left = 3
