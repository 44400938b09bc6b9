"""Small scenes, each played for two steps and saved as a screenshot: `python gallery.py FOLDER`."""

import math
import sys
from pathlib import Path

from PIL import Image

from gmlike import Instance, Limits, World
from gmlike.assets import (
    AssetLayer,
    BackgroundLayer,
    File,
    Font,
    FreeTile,
    Game,
    Glyph,
    NineSlice,
    Room,
    Sprite,
    SpriteElement,
    TileLayer,
    TileSet,
    View,
)
from gmlike.engine.drawing.targets import APPLICATION, Surfaces
from gmlike.engine.tables.program import Program
from gmlike.library import fonts
from gmlike.library.display.screen import display_set_gui_size
from gmlike.library.drawing import figures, shapes, state, text
from gmlike.library.surfaces.pixels import read
from gmlike.window import Session, open_window

# On the tests' screen, a picture of this size is shown three times as large.
WIDTH, HEIGHT, SCALE = 300, 200, 3
RED, GREEN, BLUE, WHITE, BLACK = 0x0000FF, 0x00FF00, 0xFF0000, 0xFFFFFF, 0
MIRROR, FLIP, ROTATE = 1 << 28, 1 << 29, 1 << 30
NIGHT = BackgroundLayer(name="night", depth=1000, colour=BLACK)


def picture(folder, name, rows, cell):
    """A file in which each letter of `rows` is a square of red, green, blue, white or nothing."""
    colours = {"r": "#f00", "g": "#0f0", "b": "#00f", "w": "#fff", ".": "#0000"}
    image = Image.new("RGBA", (len(rows[0]) * cell, len(rows) * cell))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            image.paste(colours[letter], (x * cell, y * cell, (x + 1) * cell, (y + 1) * cell))
    image.save(folder / f"{name}.source.png")
    return File(folder / f"{name}.source.png")


def quarters(folder, **settings):
    return Sprite(8, 8, images=(picture(folder, "quarters", ["rg", "bw"], 4),), **settings)


def stage(layers=(), size=(WIDTH, HEIGHT), **settings):
    room = Room(name="room", index=0, width=size[0], height=size[1], layers=(NIGHT, *layers), **settings)
    world = World.for_game(Game(rooms=(room,)), Program(), 0, Limits())
    world.start()
    return world


class Thing(Instance):
    pass


class Artist(Instance):
    def on_draw(self):
        self.paint(self)


def sprites(folder):
    world, sprite = stage(), quarters(folder)
    world.create(Thing, 10, 10, sprite_index=sprite)
    world.create(Thing, 40, 10, sprite_index=sprite, image_xscale=-2, image_yscale=2)
    world.create(Thing, 50, 20, sprite_index=sprite, image_angle=90)
    world.create(Thing, 70, 10, sprite_index=sprite, image_blend=GREEN, image_alpha=0.5)
    world.create(Thing, 90, 10, sprite_index=sprite, visible=False)
    frames = tuple(picture(folder, letter, [letter], 8) for letter in "rgb")
    world.create(Thing, 110, 10, sprite_index=Sprite(8, 8, frames=3, images=frames), image_index=1.9, image_speed=0)
    (folder / "damaged").write_text("not a picture")
    world.create(Thing, 130, 10, sprite_index=Sprite(8, 8, images=(File(folder / "damaged"),), colour=(0, 0, 255)))
    panel = (picture(folder, "panel", ["rggr", "gbwg", "gbwg", "rggr"], 2),)
    for x, mode in ((10, 0), (50, 1), (90, 2), (130, 4)):
        slices = NineSlice(left=2, top=2, right=2, bottom=2, tile_modes=(0, 0, 0, 0, mode))
        world.create(Thing, x, 40, sprite_index=Sprite(8, 8, images=panel, nine_slice=slices), image_xscale=3)
    for x, mask in ((10, "rectangle"), (50, "ellipse"), (90, "diamond")):
        world.create(Thing, x, 70, sprite_index=Sprite(21, 21, mask=mask, colour=(200, 100, 0)))
    stairs = Sprite(6, 6, mask="precise", pixels=("###...",) * 3 + ("######",) * 3, colour=(200, 100, 0))
    world.create(Thing, 130, 70, sprite_index=stairs)
    world.create(Thing, 10, 100, sprite_index=Sprite(8, 8, colour=(200, 100, 0)), image_xscale=10)

    def paint(self):
        self.draw_sprite_part(sprite, 0, 4, 0, 20, 4, 10, 130)
        self.draw_sprite_stretched(quarters(folder, origin=(4, 4)), 0, 30, 130, 20, 10)
        self.draw_sprite_pos(sprite, 0, 80, 130, 60, 130, 60, 150, 80, 150, 1)
        for x in (math.nan, math.inf, 1e300):
            self.draw_sprite_ext(sprite, x, x, 0, 1, 1, x, WHITE, x)

    world.create(Artist, 0, 0, paint=paint)
    return world


def scenery(folder):
    sprite = quarters(folder)
    sheet = Sprite(24, 8, images=(picture(folder, "sheet", ["wwrggg", "wwbwgg"], 4),))
    tileset = TileSet(tile_width=8, tile_height=8, sprite=sheet, columns=3, count=3)
    animated = TileSet(tile_width=8, tile_height=8, sprite=sheet, columns=3, animation={1: (1, 1, 2, 1)}, fps=60)
    cells = (0, 1, 1 | MIRROR, 1 | FLIP, 1 | ROTATE, 1 | MIRROR | ROTATE)
    bare = TileSet(tile_width=8, tile_height=8)
    scattered = AssetLayer(
        name="assets", depth=50, x=100,
        sprites=(SpriteElement(sprite=sprite, x=0, y=40, xscale=2),),
        tiles=(FreeTile(sprite=sprite, x=30, y=40, left=0, top=4, width=4, height=4),),
    )  # fmt: skip
    world = stage(
        (
            TileLayer(name="tiles", tileset=tileset, columns=6, rows=1, cells=cells),
            TileLayer(name="moving", y=10, tileset=animated, columns=1, rows=1, cells=(1,)),
            TileLayer(name="bare", y=20, tileset=bare, columns=2, rows=1, cells=(0, 5)),
            BackgroundLayer(name="belt", depth=100, y=100, hspeed=1, sprite=sprite, htiled=True),
            BackgroundLayer(name="hidden", depth=-100, colour=RED, visible=False),
            scattered,
        )
    )
    world.create(Thing, 20, 96, sprite_index=Sprite(16, 16, colour=(9, 9, 99)), depth=101)
    world.create(Thing, 60, 96, sprite_index=Sprite(16, 16, colour=(9, 9, 99)), depth=99)
    world.create(Artist, 0, 0, depth=100.5, paint=lambda self: shapes.draw_rectangle(world, 24, 90, 30, 120, False))
    return world


def drawings(folder):
    world = stage()
    glyphs = {32: Glyph(0, 0, 0, 0, 3), 65: Glyph(0, 0, 4, 4, 6), 66: Glyph(4, 0, 4, 4, 6, 1)}
    atlas = picture(folder, "font", ["rg"], 4)
    font = world.catalog.put(Font(name="blocks", line_height=10, glyphs=glyphs, atlas=atlas))
    digits = Sprite(8, 4, frames=2, images=(picture(folder, "0", [".b"], 4), picture(folder, "1", ["ww"], 4)))
    sprite_font = fonts.font_add_sprite_ext(world, digits, "01", True, 2)

    def paint(self):
        state.draw_set_colour(world, RED)
        shapes.draw_rectangle(world, 10, 10, 19, 19, False)
        shapes.draw_rectangle(world, 30, 10, 39, 19, True)
        shapes.draw_circle(world, 60, 15, 10, False)
        shapes.draw_circle(world, 90, 15, 10, True)
        shapes.draw_line(world, 110, 10, 120, 10)
        shapes.draw_triangle(world, 130, 10, 150, 10, 130, 30, False)
        shapes.draw_roundrect_ext(world, 160, 10, 190, 40, 20, 20, False)
        figures.draw_healthbar(world, 200, 10, 240, 19, 25, BLUE, GREEN, GREEN, 1, True, False)
        shapes.draw_rectangle(world, 10, 40, 29, 49, False)
        state.draw_set_blend_mode(world, 1)
        shapes.draw_rectangle_colour(world, 20, 40, 39, 49, *[GREEN] * 4, False)
        state.draw_set_blend_mode(world, 0)
        shapes.draw_rectangle_colour(world, 10, 45, 14, 49, *[BLUE] * 4, False)
        state.draw_set_colour(world, WHITE)
        text.draw_set_font(world, font)
        text.draw_text(world, 10, 60, "AB\nB")
        text.draw_text_transformed(world, 60, 80, "AB", 2, 2, 90)
        text.draw_set_halign(world, 2)
        text.draw_set_valign(world, 2)
        text.draw_text_ext(world, 120, 80, "A B", -1, 10)
        text.draw_set_halign(world, 0)
        text.draw_set_valign(world, 0)
        text.draw_set_font(world, sprite_font)
        text.draw_text(world, 140, 60, "01")
        text.draw_set_font(world, -1)
        text.draw_text(world, 10, 120, "Hello, world")

    world.create(Artist, 0, 0, paint=paint)
    return world


def views(folder):
    class Overlay(Instance):
        def on_draw_gui(self):
            shapes.draw_rectangle(self.world, 0, 90, 9, 99, False)

    left = View(visible=True, x=500, y=500, width=75, height=100, port_width=150, port_height=200)
    right = View(visible=True, x=0, y=0, width=150, height=200, port_x=150, port_width=150, port_height=200)
    world = stage(size=(1000, 1000), views=(left, right), views_enabled=True)
    world.scenery.views.camera(1).angle = 90
    display_set_gui_size(world, 150, 100)
    world.create(Thing, 510, 510, sprite_index=quarters(folder))
    world.create(Thing, 570, 550, sprite_index=Sprite(50, 10, colour=(200, 100, 0)))
    world.create(Thing, 115, 95, sprite_index=Sprite(10, 10, colour=(0, 100, 200)))
    world.create(Overlay, 0, 0)
    return world


if __name__ == "__main__":
    for scene in (sprites, scenery, drawings, views):
        session = Session(scene(Path(sys.argv[1])), limit=2)
        window = open_window(session)
        window.play()
        window.screenshot().save(Path(sys.argv[1], f"{scene.__name__}.png"))
        size = session.world.part(Surfaces).table.get(APPLICATION).size = WIDTH * SCALE, HEIGHT * SCALE
        pixels = Image.frombytes("RGBA", size, read(session.world, APPLICATION)[1])
        pixels.convert("RGB").save(Path(sys.argv[1], f"{scene.__name__}.read.png"))
        window.close()
