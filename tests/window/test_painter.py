"""The cost of a frame, counted in quads and batches."""

from functools import partial
from inspect import signature
from itertools import pairwise

import pytest
from PIL import Image

from gmlike import Instance, Limits, Sprite, World
from gmlike.assets import File, Game, Room, TileLayer, TileSet, View
from gmlike.engine.tables.program import Program
from gmlike.painting import sprite_batch_cache
from gmlike.painting.atlas import PAGE_SIDE, Atlas
from gmlike.painting.frame_cache import FrameCache
from gmlike.painting.quads import QUAD_BYTES, changed_spans, translated
from gmlike.window.compositor import Compositor
from tests.window.absurd import NUMBERS, Vandal, absurd_world


class Ball(Instance, sprite=Sprite(8, 8, mask="ellipse")):
    pass


def test_many_instances_are_one_batch_and_only_what_moved_is_built_again(monkeypatch):
    world = World()
    balls = [world.create(Ball, x, 0) for x in range(500)]
    compositor = Compositor(world)
    compositor.compose(640, 520)
    firsts = [batch.first for batch in compositor.painter.painted.batches]
    assert 500 in [b - a for a, b in pairwise(firsts)]
    built, before = [], compositor.painter.painted.quads
    monkeypatch.setattr(
        sprite_batch_cache, "translated", lambda quads, x, y: built.append((x, y)) or translated(quads, x, y)
    )
    balls[7].y = 50
    compositor.compose(640, 520)
    assert built == [(7, 50)]
    ((start, end),) = changed_spans(before, compositor.painter.painted.quads)
    assert end - start <= 128 * QUAD_BYTES
    assert (
        before[:start] + compositor.painter.painted.quads[start:end] + before[end:] == compositor.painter.painted.quads
    )


@pytest.mark.parametrize("name", [name for name in dir(Instance) if name.endswith(("_ext", "_general"))])
def test_a_method_takes_a_colour_that_is_a_float_as_gml_s_constants_are(name):
    sprite, frames = Sprite(8, 8), []
    for colour in (0xFFFFFF, 255, 255.0):
        given = {"sprite": sprite, "subimg": 0, **dict.fromkeys(("colour", "c1", "c2", "c3", "c4"), colour)}
        arguments = [given.get(each, 4) for each in list(signature(getattr(Instance, name)).parameters)[1:]]

        class Tinted(Instance):
            def on_draw(self, arguments=arguments):
                getattr(self, name)(*arguments)

        world = World(64, 64)
        world.create(Tinted, 0, 0)
        world.step()
        (compositor := Compositor(world)).compose(64, 100)
        frames.append(compositor.painter.painted.quads)
    assert frames[0] != frames[1] == frames[2]


def test_a_kept_frame_equals_a_fresh_one_after_any_change(tmp_path):
    for number, colour in enumerate(("red", "blue")):
        Image.new("RGBA", (4, 4), colour).save(tmp_path / f"{number}.png")
    blinking = Sprite(4, 4, frames=2, images=(File(tmp_path / "0.png"), File(tmp_path / "1.png")))
    world = World()
    balls = [world.create(Ball, 10 * x, 0) for x in range(6)]
    kept, start = Compositor(world), world.snapshot()
    assignments = {
        "x": 3, "y": 4, "depth": -5, "image_xscale": 2, "image_yscale": 3, "image_angle": 30, "image_blend": 255,
        "image_alpha": 0.5, "sprite_index": blinking, "image_index": 1, "layer": world.layers.get("Instances").handle,
    }  # fmt: skip
    changes = [partial(setattr, balls[2], name, value) for name, value in assignments.items()]
    changes += [world.step, balls[0].instance_destroy, world.step, partial(world.create, Ball, 1, 2)]
    changes += [partial(setattr, each, "visible", False) for each in (balls[4], world.layers.get("Instances"))]
    kept.compose(640, 520)
    for change in [*changes, partial(world.restore, start)]:
        before = kept.painter.painted.quads
        change()
        fresh = Compositor(world)
        fresh.painter.pictures, fresh.painter._text_layouts = kept.painter.pictures, kept.painter._text_layouts
        fresh.painter.sprite_cache = sprite_batch_cache.SpriteBatchCache(world, kept.painter.pictures)
        for compositor in (kept, fresh):
            compositor.compose(640, 520)
        size = kept.painter.painted.batches[-3].first * QUAD_BYTES
        assert kept.painter.painted.quads[:size] == fresh.painter.painted.quads[:size], change
        assert kept.painter.painted.quads != before, change


def test_only_the_tiles_near_the_view_are_drawn_and_a_changed_one_shows():
    tiles = TileLayer(name="t", tileset=TileSet(tile_width=8, tile_height=8), columns=256, rows=256, cells=(1,) * 65536)
    view = View(visible=True, x=1024, y=1024, width=128, height=128, port_width=128, port_height=128)
    room = Room(name="room", index=0, width=2048, height=2048, layers=(tiles,), views=(view,), views_enabled=True)
    world = World.for_game(Game(rooms=(room,)), Program(), 0, Limits())
    compositor = Compositor(world)

    def quads():
        compositor.compose(640, 520)
        return len(compositor.painter.painted.quads) // QUAD_BYTES

    layer = world.layers.get("t")
    with_tiles = quads()
    layer.elements[0].cells[130 * 256 + 130] = 0
    layer.elements[0].revision += 1
    assert quads() == with_tiles - 1
    layer.visible = False
    assert quads() == with_tiles - 16 * 16


def test_a_frame_cache_keeps_what_every_frame_uses_and_forgets_the_rest():
    built = []
    cache = FrameCache(lambda key: built.append(key) or [], slack=10)
    for frame in range(200):
        assert cache["still"] == cache[frame] == []
        cache.end_frame()
    assert built.count("still") == 1
    assert len(cache) < 20


def test_pictures_never_overlap_in_the_atlas():
    atlas = Atlas()
    regions = [atlas.add(Image.new("RGBA", (side, 1000 - side // 3))) for side in (900, 1, 700, 1000, 3000) * 3]
    for number, a in enumerate(regions):
        assert a.right <= a.page.width and a.bottom <= a.page.height
        for b in regions[:number]:
            assert a.page != b.page or a.left > b.right or b.left > a.right or a.top > b.bottom or b.top > a.bottom
    assert sum(page.width == PAGE_SIDE for page in {region.page for region in regions}) > 1


@pytest.mark.parametrize("number", NUMBERS)
def test_absurd_numbers_are_refused_or_not_drawn_and_the_rest_still_is(number):
    world = absurd_world(number)
    compositor = Compositor(world)
    for room in world.game.rooms:
        world.rooms.goto(room)
        world.step(2)
        compositor.compose(200, 200)
        assert len(compositor.painter.painted.quads) // QUAD_BYTES > 100
        for batch in compositor.painter.painted.batches:
            area, port, _ = batch.placement.projection
            assert all(abs(each) < 1e12 for each in (*batch.offset, *area, *port))
    assert world.instances(Vandal)[0].calls > 500
