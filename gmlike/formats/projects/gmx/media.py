"""Sprites, backgrounds, fonts, sounds, paths and included files."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from gmlike.assets import AudioGroup, Background, File, Font, PathAsset, Sound, Sprite
from gmlike.errors import InputError
from gmlike.formats.projects.common import (
    bbox_fields,
    frame_image,
    image_size,
    image_type,
    make_font,
    mask_kind,
    sound_duration,
)
from gmlike.formats.projects.files import ProjectFiles, base_name
from gmlike.formats.projects.gmx.resources import Resource
from gmlike.formats.projects.gmx.xml_tree import Node


def _size(files: ProjectFiles, node: Node, image: File | None) -> tuple[int, int]:
    """An asset's size. Early versions do not store it, so it comes from the image."""
    stored = node.size("width"), node.size("height")
    return stored if all(stored) or not image else image_size(files, image)


def read_sprite(files: ProjectFiles, resource: Resource) -> Sprite:
    """A sprite. It has no animation speed of its own: `image_speed` is in frames per step."""
    node = resource.node
    mask = mask_kind(node.integer("colkind", 1), node.flag("sepmasks"), node.child("colkind").place)
    type_ = image_type(files, node.integer("type"), mask, node.place)
    frames = sorted(node.items("frames"), key=lambda frame: frame.integer("index"))
    names = [base_name(frame.content.strip()) for frame in frames]
    images = tuple(frame_image(files, mask, type_, resource.folder, "images", name) for name in names)
    width, height = _size(files, node, next(filter(None, images), None))
    return Sprite(
        **resource.base_fields,
        width=width,
        height=height,
        origin=(node.number("xorig"), node.number("yorigin")),
        **bbox_fields(node, node.integer("bboxmode")),
        mask=mask,
        tolerance=node.integer("coltolerance"),
        frames=len(images),
        images=images,
        image_type=type_,
    )


def read_background(files: ProjectFiles, resource: Resource) -> Background:
    """A background. A blank one names an image file that does not exist."""
    node = resource.node
    name = base_name(node.text("data"))
    is_blank = not name or node.text("width") == "0"
    image = None if is_blank else files.media("image", resource.folder, "images", name)
    width, height = _size(files, node, image)
    return Background(**resource.base_fields, width=width, height=height, images=(image,))


def read_font(files: ProjectFiles, resource: Resource) -> Font:
    """A font."""
    node = resource.node
    entries = node.items("glyphs")
    atlas = base_name(node.text("image")) or f"{resource.name}.png"
    return make_font(
        node,
        entries,
        node.items("kerningPairs"),
        **resource.base_fields,
        family=node.text("name"),
        atlas=files.media("image", resource.folder, atlas) if entries else None,
    )


def read_sound(files: ProjectFiles, groups: Sequence[AudioGroup], resource: Resource) -> Sound:
    """A sound."""
    node = resource.node
    name = base_name(node.text("data"))
    file = files.media("sound", resource.folder, "audio", name) if name else None
    # Later versions keep one volume for each configuration.
    volume = node.child("volume") if node.items("volume") else node
    group = node.size("audioGroup")
    return Sound(
        **resource.base_fields,
        file=file,
        duration=sound_duration(files, file),
        volume=volume.number("volume", 1),
        group=groups[group if group < len(groups) else 0].name,
    )


def read_path(resource: Resource) -> PathAsset:
    """A path."""
    node = resource.node
    return PathAsset(
        **resource.base_fields,
        points=tuple(map(_point, node.items("points"))),
        smooth=node.integer("kind") == 1,
        closed=node.flag("closed"),
        precision=node.size("precision", 4),
    )


def _point(node: Node) -> tuple[float, float, float]:
    try:
        x, y, speed = map(float, node.content.split(","))
    except ValueError:
        x = y = speed = math.nan
    if not math.isfinite(x + y + speed):
        raise InputError(f"is damaged: a point must be x,y,speed, not '{node.content[:40]}'", node.place)
    return x, y, speed


def included_files(files: ProjectFiles, folder: Node, path: str = "") -> Iterator[tuple[str, File]]:
    """The included files in a folder of the resource tree, by their paths under `datafiles`."""
    for node in folder.children:
        if node.tag == "datafiles":
            yield from included_files(files, node, f"{path}{node.text('name')}/")
        elif node.tag == "datafile":
            name = path + base_name(node.text("name") or node.text("filename"))
            if file := files.media("included file", "datafiles", name):
                yield name, file
