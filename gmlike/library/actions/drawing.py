"""The actions that draw."""

from __future__ import annotations

from gmlike.assets import Sprite
from gmlike.engine.instance import Instance
from gmlike.engine.tables.program import Scope
from gmlike.errors import ArgumentError
from gmlike.library.actions.common import call_builtin, read_global, relative_point
from gmlike.library.registry import builtin
from gmlike.values import Value, to_text

# The colours in the menus of Draw Health, from black to aqua.
_PALETTE = (
    0x000000, 0x808080, 0xC0C0C0, 0xFFFFFF, 0x000080, 0x008000, 0x008080, 0x800000,
    0x800080, 0x808000, 0x0000FF, 0x00FF00, 0x00FFFF, 0xFF0000, 0xFF00FF, 0xFFFF00,
)  # fmt: skip
# The bar's colours when empty and when full. The first two menu entries are gradients: red to green, black to white.
_BARS = ((0x0000FF, 0x00FF00), (0x000000, 0xFFFFFF), *((colour, colour) for colour in _PALETTE))
# More than any screen can show.
_MAX_LIVES_DRAWN = 1000


def _corners(self: Instance, x1: float, y1: float, x2: float, y2: float) -> tuple[float, ...]:
    return *relative_point(self, x1, y1), *relative_point(self, x2, y2)


@builtin
def action_colour(self: Scope, colour: float) -> None:
    """Set the colour for drawing."""
    call_builtin(self, "draw_set_colour", colour)


@builtin
def action_font(self: Scope, font: Value, align: float) -> None:
    """Set the font and the horizontal alignment: 0 left, 1 centre, 2 right."""
    call_builtin(self, "draw_set_font", font)
    call_builtin(self, "draw_set_halign", align)


@builtin(effect="isolated")
def action_draw_sprite(self: Instance, sprite: Value, x: float, y: float, subimage: float) -> None:
    """Draw a frame of a sprite. A negative subimage means the instance's `image_index`."""
    if self.world.catalog.find(Sprite, sprite):
        frame = self.image_index if subimage < 0 else subimage
        call_builtin(self, "draw_sprite", sprite, frame, *relative_point(self, x, y))


@builtin(effect="isolated")
def action_draw_background(self: Instance, background: Value, x: float, y: float, tiled: bool) -> None:
    """Draw a background, either once or tiled across the room."""
    if background != -1:
        name = "draw_background_tiled" if tiled else "draw_background"
        call_builtin(self, name, background, *relative_point(self, x, y))


@builtin("action_draw_variable", effect="isolated")
def action_draw_text(self: Instance, text: Value, x: float, y: float) -> None:
    """Draw text, or a value as text."""
    call_builtin(self, "draw_text", *relative_point(self, x, y), text)


@builtin
def action_draw_text_transformed(
    self: Instance, text: Value, x: float, y: float, xscale: float, yscale: float, angle: float
) -> None:
    """Draw scaled and rotated text."""
    call_builtin(self, "draw_text_transformed", *relative_point(self, x, y), text, xscale, yscale, angle)


@builtin
def action_draw_rectangle(self: Instance, x1: float, y1: float, x2: float, y2: float, outline: bool) -> None:
    """Draw a rectangle."""
    call_builtin(self, "draw_rectangle", *_corners(self, x1, y1, x2, y2), outline)


@builtin
def action_draw_gradient_hor(
    self: Instance, x1: float, y1: float, x2: float, y2: float, left: float, right: float
) -> None:
    """Draw a rectangle that fades from left to right."""
    call_builtin(self, "draw_rectangle_colour", *_corners(self, x1, y1, x2, y2), left, right, right, left, False)


@builtin
def action_draw_gradient_vert(
    self: Instance, x1: float, y1: float, x2: float, y2: float, top: float, bottom: float
) -> None:
    """Draw a rectangle that fades from top to bottom."""
    call_builtin(self, "draw_rectangle_colour", *_corners(self, x1, y1, x2, y2), top, top, bottom, bottom, False)


@builtin
def action_draw_ellipse(self: Instance, x1: float, y1: float, x2: float, y2: float, outline: bool) -> None:
    """Draw an ellipse."""
    call_builtin(self, "draw_ellipse", *_corners(self, x1, y1, x2, y2), outline)


@builtin
def action_draw_ellipse_gradient(
    self: Instance, x1: float, y1: float, x2: float, y2: float, centre: float, edge: float
) -> None:
    """Draw an ellipse that fades from its centre to its edge."""
    call_builtin(self, "draw_ellipse_colour", *_corners(self, x1, y1, x2, y2), centre, edge, False)


@builtin
def action_draw_line(self: Instance, x1: float, y1: float, x2: float, y2: float) -> None:
    """Draw a line."""
    call_builtin(self, "draw_line", *_corners(self, x1, y1, x2, y2))


@builtin
def action_draw_arrow(self: Instance, x1: float, y1: float, x2: float, y2: float, size: float) -> None:
    """Draw an arrow."""
    call_builtin(self, "draw_arrow", *_corners(self, x1, y1, x2, y2), size)


@builtin(effect="isolated")
def action_draw_score(self: Instance, x: float, y: float, caption: str) -> None:
    """Draw the score after a caption."""
    action_draw_text(self, caption + to_text(read_global(self.world, "score")), x, y)


@builtin(effect="isolated")
def action_draw_life(self: Instance, x: float, y: float, caption: str) -> None:
    """Draw the number of lives after a caption."""
    action_draw_text(self, caption + to_text(read_global(self.world, "lives")), x, y)


@builtin(effect="isolated")
def action_draw_life_images(self: Instance, x: float, y: float, sprite: Value) -> None:
    """Draw a sprite once for each life, in a row."""
    if found := self.world.catalog.find(Sprite, sprite):
        lives, drawn = min(read_global(self.world, "lives"), _MAX_LIVES_DRAWN), 0
        while drawn < lives:
            action_draw_sprite(self, found, x + drawn * found.width, y, 0.0)
            drawn += 1


@builtin(effect="isolated")
def action_draw_health(self: Instance, x1: float, y1: float, x2: float, y2: float, back: int, bar: int) -> None:
    """Draw the health bar. `back` and `bar` are indices in the action's colour menus; `back` 0 is no background."""
    if not 0 <= back <= len(_PALETTE):
        raise ArgumentError(back, f"a number from 0 to {len(_PALETTE)}")
    if not 0 <= bar < len(_BARS):
        raise ArgumentError(bar, f"a number from 0 to {len(_BARS) - 1}")
    health, corners = read_global(self.world, "health"), _corners(self, x1, y1, x2, y2)
    call_builtin(self, "draw_healthbar", *corners, health, _PALETTE[back - 1], *_BARS[bar], 0.0, back > 0, True)
