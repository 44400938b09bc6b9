"""Drawing text, and measuring it."""

from __future__ import annotations

from gmlike.assets import Font
from gmlike.engine.drawing.commands import Text, record
from gmlike.engine.drawing.text import hashes_to_line_ends, text_height, text_width
from gmlike.engine.drawing.typefaces import PlainFace, Typeface
from gmlike.engine.tables.untyped import untyped
from gmlike.engine.world import World
from gmlike.library.registry import builtin, constants
from gmlike.values import Value, to_text

constants({"fa_left": 0.0, "fa_center": 1.0, "fa_right": 2.0, "fa_top": 0.0, "fa_middle": 1.0, "fa_bottom": 2.0})
# By `fa_*` value: the fraction of the text's width or height that lies before its x or y.
_ALIGN_FRACTIONS = {1: 0.5, 2: 1.0}


def _text(world: World, value: Value) -> str:
    text = value if value.__class__ is str else to_text(value, world.profile.windows)
    return hashes_to_line_ends(text) if world.profile.dialect == "1.x" else text


@builtin(effect="isolated")
def draw_set_font(world: World, font: Value) -> None:
    """Set the font for drawing text; -1 is the default font."""
    if (number := untyped(font, Font.kind)) is not None:
        font = number
    find = world.catalog.find if isinstance(font, (Font, int, float)) else world.catalog.get
    world.canvas.font = find(Font, font)


@builtin(effect="reads")
def draw_get_font(world: World) -> Font | float:
    """The font for drawing text, or -1 for the default font."""
    return world.canvas.font or -1.0


@builtin(effect="isolated")
def draw_set_halign(world: World, halign: int) -> None:
    """Set the horizontal alignment of text: `fa_left`, `fa_center` or `fa_right`."""
    world.canvas.halign = halign


@builtin(effect="reads")
def draw_get_halign(world: World) -> int:
    """The horizontal alignment of text."""
    return world.canvas.halign


@builtin(effect="isolated")
def draw_set_valign(world: World, valign: int) -> None:
    """Set the vertical alignment of text: `fa_top`, `fa_middle` or `fa_bottom`."""
    world.canvas.valign = valign


@builtin(effect="reads")
def draw_get_valign(world: World) -> int:
    """The vertical alignment of text."""
    return world.canvas.valign


@builtin(effect="isolated")
def draw_text(world: World, x: float, y: float, string: Value) -> None:
    """Draw text."""
    draw_text_ext_transformed(world, x, y, string, -1, -1, 1, 1, 0)


@builtin(effect="isolated")
def draw_text_ext(world: World, x: float, y: float, string: Value, sep: float, w: float) -> None:
    """Draw text with lines `sep` pixels apart, wrapped to width `w`. -1 means the default spacing, or no wrapping."""
    draw_text_ext_transformed(world, x, y, string, sep, w, 1, 1, 0)


@builtin(effect="isolated")
def draw_text_transformed(
    world: World, x: float, y: float, string: Value, xscale: float, yscale: float, angle: float
) -> None:
    """Draw text scaled and rotated."""
    draw_text_ext_transformed(world, x, y, string, -1, -1, xscale, yscale, angle)


@builtin(effect="isolated")
def draw_text_ext_transformed(
    world: World, x: float, y: float, string: Value, sep: float, w: float, xscale: float, yscale: float, angle: float
) -> None:
    """Draw text with line spacing and wrapping, and then scaled and rotated."""
    canvas = world.canvas
    c = canvas.colour
    draw_text_ext_transformed_colour(world, x, y, string, sep, w, xscale, yscale, angle, c, c, c, c, canvas.alpha)


@builtin(effect="isolated")
def draw_text_colour(
    world: World, x: float, y: float, string: Value, c1: int, c2: int, c3: int, c4: int, alpha: float
) -> None:
    """Draw text with a colour for each corner, clockwise from the top left."""
    draw_text_ext_transformed_colour(world, x, y, string, -1, -1, 1, 1, 0, c1, c2, c3, c4, alpha)


@builtin(effect="isolated")
def draw_text_ext_colour(
    world: World, x: float, y: float, string: Value, sep: float, w: float,
    c1: int, c2: int, c3: int, c4: int, alpha: float,
) -> None:  # fmt: skip
    """Draw text with line spacing and wrapping, and a colour for each corner."""
    draw_text_ext_transformed_colour(world, x, y, string, sep, w, 1, 1, 0, c1, c2, c3, c4, alpha)


@builtin(effect="isolated")
def draw_text_transformed_colour(
    world: World, x: float, y: float, string: Value, xscale: float, yscale: float, angle: float,
    c1: int, c2: int, c3: int, c4: int, alpha: float,
) -> None:  # fmt: skip
    """Draw text scaled and rotated, with a colour for each corner."""
    draw_text_ext_transformed_colour(world, x, y, string, -1, -1, xscale, yscale, angle, c1, c2, c3, c4, alpha)


@builtin(effect="isolated")
def draw_text_ext_transformed_colour(
    world: World, x: float, y: float, string: Value, sep: float, w: float, xscale: float, yscale: float, angle: float,
    c1: int, c2: int, c3: int, c4: int, alpha: float,
) -> None:  # fmt: skip
    """Draw text with line spacing, wrapping, scale, rotation and a colour for each corner."""
    text, canvas = _text(world, string), world.canvas
    halign, valign = _ALIGN_FRACTIONS.get(canvas.halign, 0), _ALIGN_FRACTIONS.get(canvas.valign, 0)
    fields = canvas.face, text, x, y, (c1, c2, c3, c4), alpha, halign, valign, sep, w, xscale, yscale, angle
    canvas.add(record(Text, fields))


_measures = builtin(effect="reads", stands_in_when="the font is the default one or has no glyphs")


def _measured_face(world: World) -> Typeface:
    if isinstance(face := world.canvas.face, PlainFace):
        world.console.stand_in("the default font", "Its characters' sizes are gmlike's own.")
    return face


@_measures
def string_width(world: World, string: Value) -> float:
    """The width of a string's widest line in the current font."""
    return string_width_ext(world, string, -1, -1)


@_measures
def string_height(world: World, string: Value) -> float:
    """The height of a string in the current font."""
    return string_height_ext(world, string, -1, -1)


@_measures
def string_width_ext(world: World, string: Value, sep: float, w: float) -> float:
    """The width of a string as `draw_text_ext` would draw it."""
    return text_width(_measured_face(world), _text(world, string), w)


@_measures
def string_height_ext(world: World, string: Value, sep: float, w: float) -> float:
    """The height of a string as `draw_text_ext` would draw it."""
    return text_height(_measured_face(world), _text(world, string), sep, w)
