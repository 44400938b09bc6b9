"""A room that calls every drawing, font and display function with absurd numbers."""

import math
from contextlib import suppress

from gmlike import GameError, Instance, Limits, Sprite, World
from gmlike.assets import Background, Game, PathAsset, Room, TileLayer, TileSet, View
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.render_state import PLAIN
from gmlike.engine.tables.program import Program
from gmlike.library.arguments import as_routine
from gmlike.library.registry import registry
from tests.generate import family_of

NUMBERS = (math.nan, math.inf, -1e300, 1e-300, -1.0, 0.0)
FAMILIES = ("drawing", "fonts", "display")
# What these parameters hold while another is absurd. The rest hold 3.
ORDINARY = {
    "string": "a b\0\ud800\U0001f600",
    **dict.fromkeys(("sprite", "spr", "back", "tileset", "path", "font", "ind"), 0.0),
    "tilemap_element_id": 2.0,
}


class Vandal(Instance):
    calls = 0

    def on_draw(self):
        for entry in registry().functions.values():
            if family_of(entry) in FAMILIES and entry.name != "draw_enable_drawevent":
                usual = [ORDINARY.get(parameter.name, 3.0) for parameter in entry.parameters]
                for place in range(len(usual) + 1):
                    with suppress(GameError):
                        as_routine(entry)(self, *usual[:place], self.number, *usual[place + 1 :])
                        self.calls += 1
                    # A setting may rightly hide all that follows, so draw one thing with it and then undo it.
                    if (canvas := self.world.part(Canvas)).state != PLAIN:
                        self.draw_sprite(0, 0, 3, 3)
                        canvas.state = PLAIN


def absurd_world(number):
    tileset = TileSet(index=0, tile_width=8, tile_height=8)
    tiles = TileLayer(name="tiles", x=number, tileset=tileset, columns=1, rows=1, cells=(1,))
    views = View(visible=True), View(visible=True, x=number, height=number), View(visible=True, port_width=1e9)
    first = Room(name="first", index=0, width=64, height=64, layers=(tiles,))
    game = Game(
        sprites=(Sprite(8, 8, index=0, mask="ellipse"),),
        backgrounds=(Background(0, 0, index=0),),
        tilesets=(tileset,),
        paths=(PathAsset(index=0),),
        rooms=(first, Room(name="second", index=1, width=64, height=64, views=views, views_enabled=True)),
    )
    world = World.for_game(game, Program(), 0, Limits())
    world.create(Vandal, 0, 0, number=number, persistent=True)
    return world
