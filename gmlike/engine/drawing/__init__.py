"""Draw events, and the list of draw commands that they fill."""

from __future__ import annotations

from gmlike.engine.drawing import sprites
from gmlike.engine.drawing.phase import current_frame, draw_room

__all__ = ["DrawMethods", "current_frame", "draw_room"]


class DrawMethods:
    """GML's drawing functions that need an instance, as methods of Instance."""

    draw_self = sprites.draw_self
    draw_sprite = sprites.draw_sprite
    draw_sprite_ext = sprites.draw_sprite_ext
    draw_sprite_general = sprites.draw_sprite_general
    draw_sprite_part = sprites.draw_sprite_part
    draw_sprite_part_ext = sprites.draw_sprite_part_ext
    draw_sprite_pos = sprites.draw_sprite_pos
    draw_sprite_stretched = sprites.draw_sprite_stretched
    draw_sprite_stretched_ext = sprites.draw_sprite_stretched_ext
    draw_sprite_tiled = sprites.draw_sprite_tiled
    draw_sprite_tiled_ext = sprites.draw_sprite_tiled_ext
