"""Changing a sprite. Sprites are immutable, so a changed copy replaces the original wherever it is used."""

from __future__ import annotations

from dataclasses import replace

from gmlike.assets import Sprite
from gmlike.assets.images import opaque_bounds
from gmlike.assets.sprites import MaskKind
from gmlike.engine.world import World
from gmlike.errors import ArgumentError
from gmlike.library.registry import builtin, constants
from gmlike.values import Value
from gmlike.values.work import metered

PER_SECOND, PER_STEP = 0, 1
AUTOMATIC, FULL_IMAGE, MANUAL = 0, 1, 2
_KINDS: dict[int, MaskKind] = {0: "precise", 1: "rectangle", 2: "ellipse", 3: "diamond"}

constants({"bboxmode_automatic": 0.0, "bboxmode_fullimage": 1.0, "bboxmode_manual": 2.0})
constants({"bboxkind_precise": 0.0, "bboxkind_rectangular": 1.0, "bboxkind_ellipse": 2.0, "bboxkind_diamond": 3.0})


def change(world: World, sprite: Sprite, **fields: Value) -> None:
    """Replace a sprite with a changed copy, in the catalog and in the instances and layers that use it."""
    if vars(sprite) | fields == vars(sprite):
        return
    changed = world.catalog.put(replace(sprite, **fields))
    for instance in metered(world.roster.by_id.values()):
        for slot in ("sprite_index", "mask_index"):
            if getattr(instance, slot) is sprite:
                setattr(instance, slot, changed)
    world.scenery.refresh_sprites()


def box_for(sprite: Sprite, mode: int, tolerance: int) -> tuple[int, int, int, int] | None:
    """A sprite's bounding box under a `bboxmode_*` mode. None means the full image."""
    if mode not in (AUTOMATIC, FULL_IMAGE, MANUAL):
        raise ArgumentError(mode, "bboxmode_automatic, bboxmode_fullimage or bboxmode_manual")
    if mode == AUTOMATIC and sprite.image_type != "bitmap":
        raise sprite.unsupported("pixels")
    if mode == AUTOMATIC and any(sprite.images):
        return opaque_bounds(sprite.images, tolerance) or (0, 0, 0, 0)
    return None if mode == FULL_IMAGE else sprite.bbox or sprite.bounds


@builtin
def sprite_set_offset(world: World, ind: Value, xoff: int, yoff: int) -> None:
    """Move a sprite's origin."""
    change(world, world.catalog.get(Sprite, ind), origin=(xoff, yoff))


@builtin
def sprite_set_speed(world: World, index: Value, speed: float, type_: int) -> None:
    """Set a sprite's animation speed, in frames per second or frames per step."""
    if type_ not in (PER_SECOND, PER_STEP):
        raise ArgumentError(type_, "spritespeed_framespersecond or spritespeed_framespergameframe")
    fields = {"fps": speed} if type_ == PER_SECOND else {"fps": None, "frames_per_step": speed}
    change(world, world.catalog.get(Sprite, index), **fields)


@builtin
def sprite_set_bbox(world: World, ind: Value, left: int, top: int, right: int, bottom: int) -> None:
    """Set a sprite's bounding box. All four edges are inclusive."""
    box = min(left, right), min(top, bottom), max(left, right), max(top, bottom)
    change(world, world.catalog.get(Sprite, ind), bbox=box, automatic_bbox=False)


@builtin
def sprite_set_bbox_mode(world: World, ind: Value, mode: int) -> None:
    """Set whether a sprite's bounding box fits its pixels, covers the full image or is set manually."""
    sprite = world.catalog.get(Sprite, ind)
    change(world, sprite, bbox=box_for(sprite, mode, sprite.tolerance), automatic_bbox=mode == AUTOMATIC)


@builtin(effect="reads")
def sprite_get_bbox_mode(world: World, ind: Value) -> int:
    """A sprite's bounding box mode, as a `bboxmode_*` constant; -1 if there is no such sprite."""
    if (sprite := world.catalog.find(Sprite, ind)) is None:
        return -1
    return AUTOMATIC if sprite.automatic_bbox else FULL_IMAGE if sprite.bbox is None else MANUAL


@builtin
def sprite_collision_mask(
    world: World, ind: Value, sepmasks: bool, bboxmode: int,
    bbleft: int, bbtop: int, bbright: int, bbbottom: int, kind: int, tolerance: int,
) -> None:  # fmt: skip
    """Set a sprite's collision mask: its bounding box, its shape, and the alpha above which a pixel is solid."""
    sprite, tolerance = world.catalog.get(Sprite, ind), min(max(tolerance, 0), 255)
    if kind not in _KINDS:
        raise ArgumentError(kind, "bboxkind_precise, bboxkind_rectangular, bboxkind_ellipse or bboxkind_diamond")
    box = (bbleft, bbtop, bbright, bbbottom) if bboxmode == MANUAL else box_for(sprite, bboxmode, tolerance)
    mask = "precise_per_frame" if sepmasks and _KINDS[kind] == "precise" else _KINDS[kind]
    change(world, sprite, bbox=box, mask=mask, tolerance=tolerance, automatic_bbox=bboxmode == AUTOMATIC)
