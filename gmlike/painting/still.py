"""A step's picture, in a form that can still be painted after the World has moved on to another room."""

from __future__ import annotations

import copy
from collections.abc import Iterator

from gmlike.assets import BackgroundLayer
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.canvas import Pass
from gmlike.engine.drawing.commands import Command
from gmlike.engine.drawing.cursor import Cursor
from gmlike.engine.drawing.render_state import RenderState
from gmlike.engine.drawing.room import contents
from gmlike.engine.host.display import Display
from gmlike.engine.world import World
from gmlike.painting.sprite_batch_cache import QuadRun, SpriteBatchCache


def is_drawn(world: World) -> bool:
    """Whether the last step drew the room that the World is in. One that leaves its room or ends the game does not."""
    return world.scenery.drawn_in_step == world.clock.step


class Still:
    """What the World shows now. Nothing in it depends on the real window's size."""

    def __init__(self, world: World, sprite_cache: SpriteBatchCache) -> None:
        frame = current_frame(world)
        sprite_cache.refresh(events_ran=frame is world.canvas.frame)
        self.step = world.clock.step
        self.display = copy.copy(world.part(Display))
        self.has_background = any(isinstance(layer, BackgroundLayer) for layer in world.rooms.current.layers)
        self.passes = frame.passes + world.part(Cursor).passes()
        # All that each pass draws, by the pass's `id`.
        self.contents = {id(each): list(_fixed_contents(world, each, sprite_cache)) for each in self.passes}


def _fixed_contents(world: World, draw_pass: Pass, sprite_cache: SpriteBatchCache) -> Iterator[Command | QuadRun]:
    is_shaded = draw_pass.state.shading is not None
    for item in contents(world, draw_pass, world.layers, sprite_cache):
        if type(item) is RenderState:
            is_shaded = item.shading is not None
        if is_shaded and type(item) is QuadRun:
            yield from item.commands()
        else:
            yield item
