"""Sprite properties. The numeric getters return -1 for a sprite that does not exist."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from gmlike.assets import Sprite
from gmlike.assets.sprites import IMAGE_TYPES
from gmlike.engine.world import World
from gmlike.library.accessors import define, struct_of
from gmlike.library.registry import builtin, constants
from gmlike.library.sprites.changes import PER_SECOND, PER_STEP
from gmlike.library.sprites.nine_slices import has_nine_slice, sprite_get_nineslice
from gmlike.library.textures import texture_id
from gmlike.values import Struct, Value
from gmlike.values.work import PROCESS, spend

constants({"spritespeed_framespersecond": float(PER_SECOND), "spritespeed_framespergameframe": float(PER_STEP)})

_PROPERTIES: dict[str, tuple[str, Callable[[Sprite], float]]] = {
    "width": ("width", lambda sprite: sprite.width),
    "height": ("height", lambda sprite: sprite.height),
    "xoffset": ("origin's x", lambda sprite: sprite.origin[0]),
    "yoffset": ("origin's y", lambda sprite: sprite.origin[1]),
    "number": ("number of frames", lambda sprite: sprite.known_frames),
    "bbox_left": ("mask's leftmost pixel", lambda sprite: sprite.known_bounds[0]),
    "bbox_top": ("mask's top pixel", lambda sprite: sprite.known_bounds[1]),
    "bbox_right": ("mask's rightmost pixel", lambda sprite: sprite.known_bounds[2]),
    "bbox_bottom": ("mask's bottom pixel", lambda sprite: sprite.known_bounds[3]),
    "speed": ("animation speed", lambda sprite: sprite.frames_per_step if sprite.fps is None else sprite.fps),
    "speed_type": ("animation speed's unit", lambda sprite: PER_STEP if sprite.fps is None else PER_SECOND),
}
_WHOLE = _PROPERTIES.keys() - {"xoffset", "yoffset", "speed"}


def _register(name: str, description: str, getter: Callable[[Sprite], float]) -> None:
    def read(world: World, index: Value) -> float:
        sprite = world.catalog.find(Sprite, index)
        return -1.0 if sprite is None else float(getter(sprite))

    define(f"sprite_get_{name}", read, "index", f"A sprite's {description}.", effect="reads", whole=name in _WHOLE)


for _name, (_description, _getter) in _PROPERTIES.items():
    _register(_name, _description, _getter)


@builtin(effect="reads")
def sprite_exists(world: World, index: Value) -> bool:
    """Whether a value is a sprite."""
    return world.catalog.find(Sprite, index) is not None


@builtin(effect="reads")
def sprite_get_name(world: World, index: Value) -> str:
    """A sprite's name; for anything else, "" in HTML5 and "<undefined>" on Windows."""
    if (sprite := world.catalog.find(Sprite, index)) is None:
        return "<undefined>" if world.profile.windows else ""
    return sprite.name


def _frames(world: World, sprite: Sprite) -> list[Struct]:
    width, height = sprite.width, sprite.height
    shared = struct_of(
        world, x=0, y=0, w=width, h=height, texture=0, original_width=width,
        original_height=height, crop_width=width, crop_height=height, x_offset=0, y_offset=0,
    )  # fmt: skip
    frames = [Struct(world) for _ in range(sprite.frames)]
    for number, frame in enumerate(frames):
        vars(frame).update(vars(shared), texture=float(texture_id(world, sprite, number)))
    return frames


@builtin(cost=20)
def sprite_get_info(world: World, index: Value) -> Value:
    """A struct that describes a sprite; undefined if there is no such sprite."""
    if (sprite := world.catalog.find(Sprite, index)) is None:
        return None
    properties = {name: float(getter(sprite)) for name, (_, getter) in _PROPERTIES.items()}
    for name, field in (("number", "num_subimages"), ("speed", "frame_speed"), ("speed_type", "frame_type")):
        properties[field] = properties.pop(name)
    uses_mask = sprite.mask not in ("rectangle", "rotated_rectangle")
    starts = accumulate(sprite.frame_lengths, initial=0.0)
    timings = [
        struct_of(world, frame=start, duration=length, image_index=frame)
        for frame, (start, length) in enumerate(zip(starts, sprite.frame_lengths, strict=False))
    ]
    info = struct_of(
        world, **properties, name=sprite.name, type=list(IMAGE_TYPES).index(sprite.image_type),
        transparent=sprite.transparent, smooth=sprite.smooth, use_mask=uses_mask,
        num_masks=sprite.frames if sprite.mask == "precise_per_frame" else int(uses_mask),
        rotated_bounds=sprite.mask == "rotated_rectangle",
        nineslice=sprite_get_nineslice(world, sprite) if has_nine_slice(world, sprite) else None,
        messages=[struct_of(world, frame=frame, message=message) for frame, message in sprite.messages],
        frame_info=timings or None,
    )  # fmt: skip
    if sprite.image_type == "bitmap":
        spend(sprite.frames, 10 * PROCESS)
        info.frames = _frames(world, sprite)
    return info
