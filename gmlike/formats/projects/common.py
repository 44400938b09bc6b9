"""Reading code that is shared by every version of the project format."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gmlike.assets import AudioGroup, File, Font, Glyph, Sound, View
from gmlike.assets.durations import duration
from gmlike.assets.rooms import WHITE
from gmlike.assets.sprites import IMAGE_TYPES, ImageType, MaskKind
from gmlike.errors import InputError, Place
from gmlike.formats.projects.files import ProjectFiles
from gmlike.formats.text import MAX_BYTES
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.formats.projects.gmx.xml_tree import Node
    from gmlike.formats.projects.yy.records import Record

OPAQUE_WHITE = 0xFFFFFFFF
PHYSICS_ERROR = "this room has a physics world, and gmlike has no Box2D physics"

_AUTOMATIC_BBOX, _FULL_IMAGE_BBOX = 0, 1
_MASKS: dict[int, MaskKind] = {
    0: "precise",
    1: "rectangle",
    2: "ellipse",
    3: "diamond",
    4: "precise_per_frame",
    5: "rotated_rectangle",
    # A Spine sprite's collision mesh.
    6: "precise",
}
_NOT_PLAYED = "sprite, which is not animated. The game stops if it needs the sprite's frames or a precise mask"


def mask_kind(number: int, separate: bool, place: Place) -> MaskKind:
    """The mask kind with this number. Before 2.3, "per frame" was a separate flag."""
    if number not in _MASKS:
        raise InputError(f"the collision mask is of kind {number}, which gmlike does not know", place)
    return "precise_per_frame" if number == 0 and separate else _MASKS[number]


def image_type(files: ProjectFiles, number: int, mask: MaskKind, place: Place) -> ImageType:
    """The type of sprite with this number. What gmlike cannot do with it is reported."""
    if not 0 <= number < len(IMAGE_TYPES):
        raise InputError(f"the sprite is of type {number}, which gmlike does not know", place)
    found = list(IMAGE_TYPES)[number]
    if found in ("swf", "spine"):
        files.notice(place, f"this is {IMAGE_TYPES[found]} {_NOT_PLAYED}")
    elif found == "svg" and mask.startswith("precise"):
        files.notice(place, "this is an SVG sprite, so the game stops if it needs the sprite's precise mask")
    return found


def bbox_fields(sprite: Node | Record, mode: int) -> dict[str, Any]:
    """The fields of a Sprite that describe its bounding box."""
    bbox = tuple(sprite.integer(f"bbox_{side}") for side in ("left", "top", "right", "bottom"))
    return {"bbox": None if mode == _FULL_IMAGE_BBOX else bbox, "automatic_bbox": mode == _AUTOMATIC_BBOX}


def frame_image(files: ProjectFiles, mask: MaskKind, type_: ImageType, *parts: str) -> File | None:
    """The image file of one frame of a sprite. For any type but a bitmap that is a preview, which need not exist."""
    if type_ != "bitmap":
        return files.media("image", *parts) if parts[-1].lower().endswith(".png") and files.find(*parts) else None
    image = files.media("image", *parts)
    if image is None and mask.startswith("precise"):
        files.notice(Place(files.describe(*parts)), "without this image, the game stops if it needs the precise mask")
    return image


def image_size(files: ProjectFiles, image: File | None) -> tuple[int, int]:
    """The width and height in a PNG file's header; zeros if there is none."""
    header = files.read(image, 24) if image else b""
    if len(header) < 24 or not header.startswith(b"\x89PNG"):
        return 0, 0
    width, height = struct.unpack_from(">II", header, 16)
    return width, height


def sound_duration(files: ProjectFiles, sound: File | None) -> float:
    """How long a sound file lasts, in seconds."""
    seconds = duration(files.read(sound, MAX_BYTES)) if sound else 0
    if seconds is None:
        files.notice(Place(str(sound)), "this is not a WAV, Ogg Vorbis or MP3 file, so the sound has no length")
    return seconds or 0


def audio_groups(names: Iterable[str]) -> tuple[AudioGroup, ...]:
    """The audio groups with these names, after the default group."""
    return tuple(AudioGroup(name=name, index=index) for index, name in enumerate(dict.fromkeys([Sound.group, *names])))


def make_font(
    font: Node | Record,
    entries: Iterable[Node | Record],
    pairs: Iterable[Node | Record],
    line_height: int = 0,
    **fields: Any,
) -> Font:
    """A font from its glyph entries and kerning pairs. The line height defaults to that of the tallest glyph."""
    keys = ("x", "y", "w", "h", "shift", "offset")
    glyphs = {entry.integer("character"): Glyph(*map(entry.integer, keys)) for entry in entries}
    return Font(
        size=font.number("size", default=12),
        bold=font.flag("bold"),
        italic=font.flag("italic"),
        line_height=line_height or max((glyph.height for glyph in glyphs.values()), default=0),
        glyphs=glyphs,
        kerning={(pair.integer("first"), pair.integer("second")): pair.integer("amount") for pair in pairs},
        **fields,
    )


def colour_and_alpha(packed: int) -> tuple[int, float]:
    """Split the editor's packed colour, which has the alpha in its top byte, into GML's colour and alpha."""
    return packed & WHITE, (packed >> 24 & 0xFF) / 255


def instance_settings(
    xscale: float, yscale: float, angle: float, packed_colour: int, frame: float = 0, speed: float = 1
) -> dict[str, Value]:
    """The built-in variables of a placed instance that differ from their defaults."""
    colour, alpha = colour_and_alpha(packed_colour)
    settings = (
        ("image_xscale", xscale, 1),
        ("image_yscale", yscale, 1),
        ("image_angle", angle, 0),
        ("image_blend", colour, WHITE),
        ("image_alpha", alpha, 1),
        ("image_index", frame, 0),
        ("image_speed", speed, 1),
    )
    return {name: float(value) for name, value, default in settings if value != default}


def make_view(view: Node | Record, follows: str | None) -> View:
    """A room's view. `follows` is the name of the object that it follows."""
    return View(
        visible=view.flag("visible"),
        x=view.number("xview"),
        y=view.number("yview"),
        width=view.number("wview", default=View.width),
        height=view.number("hview", default=View.height),
        port_x=view.number("xport"),
        port_y=view.number("yport"),
        port_width=view.number("wport", default=View.port_width),
        port_height=view.number("hport", default=View.port_height),
        follows=follows,
        hborder=view.number("hborder", default=View.hborder),
        vborder=view.number("vborder", default=View.vborder),
        hspeed=view.number("hspeed", default=View.hspeed),
        vspeed=view.number("vspeed", default=View.vspeed),
    )
