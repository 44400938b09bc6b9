"""Loading, copying, merging, saving and deleting sprites at run time."""

from __future__ import annotations

import io
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from gmlike.assets import File, Sprite
from gmlike.assets.images import MAX_PIXELS, opaque_bounds, open_image
from gmlike.engine.host.files import Files
from gmlike.engine.world import World
from gmlike.errors import ArgumentError, FatalError, InputError
from gmlike.library.registry import builtin
from gmlike.library.shared import MemoryFile
from gmlike.library.sprites.changes import change
from gmlike.values import Value
from gmlike.values.work import SCAN, spend

if TYPE_CHECKING:
    from PIL.Image import Image

S = TypeVar("S", bound=Sprite)


def png_bytes(image: Image, compression: int = -1) -> bytes:
    """An image as a PNG file's content. `compression` is zlib's level."""
    spend(image.width * image.height, 2 * SCAN)
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=compression)
    return stream.getvalue()


def image_file(image: Image) -> MemoryFile:
    """An image as a file in memory. The game never sees its bytes, so they are packed in the fastest way."""
    return MemoryFile(Path("a picture that the game made"), content=png_bytes(image, 1))


def check_size(width: int, height: int) -> None:
    """Refuse a size that no image can have."""
    if min(width, height) <= 0 or width * height > MAX_PIXELS:
        raise ArgumentError(min(width, height), f"a size above 0, of at most {MAX_PIXELS:,} pixels in all")


def sprite_of(kind: type[S], pictures: list[Image]) -> S:
    """A sprite with these frames, and an automatic bounding box."""
    return sprite_with(kind, pictures[0].size, tuple(map(image_file, pictures)))


def sprite_with(kind: type[S], size: tuple[int, int], images: tuple[File, ...]) -> S:
    """Like `sprite_of`, for frames that are files already."""
    return kind(*size, bbox=opaque_bounds(images), automatic_bbox=True, frames=len(images), images=images)


def _pictures(sprite: Sprite) -> list[Image]:
    if sprite.image_type != "bitmap":
        raise sprite.unsupported("pixels")
    files = [file for file in sprite.images if file]
    if not files or len(files) < len(sprite.images):
        raise ArgumentError(sprite, "a sprite that has all its images")
    return [open_image(file) for file in files]


def without_background(image: Image) -> Image:
    """Make every pixel with the bottom-left pixel's colour transparent, and the rest opaque."""
    colours = image.convert("RGB").tobytes()
    corner = 3 * image.width * (image.height - 1)
    alpha = bytes(255 * (colours[at : at + 3] != colours[corner : corner + 3]) for at in range(0, len(colours), 3))
    pixels = bytearray(image.tobytes())
    pixels[3::4] = alpha
    image.frombytes(bytes(pixels))
    return image


def _content(world: World, fname: str) -> bytes | None:
    if fname.startswith(("http://", "https://")):
        raise FatalError("gmlike does not load pictures from the web: networking is out of its scope")
    if not fname.startswith("data:"):
        content = world.part(Files).read(fname)
        if content is not None and fname.lower().endswith(".json"):
            raise FatalError(f"{fname} would be loaded as a Spine sprite, and Spine is out of gmlike's scope")
        return content
    import base64

    try:
        return base64.b64decode(fname.partition(",")[2])
    except ValueError:
        return None


def load(world: World, kind: type[S], fname: str, frames: int, removeback: bool) -> S | None:
    """A sprite cut from a strip of frames; None if the file is missing or is not an image."""
    file = MemoryFile(Path(fname[:80]), content=_content(world, fname) or b"")
    try:
        strip = open_image(file)
    except InputError:
        return None
    frames = min(max(frames, 1), strip.width)
    width = strip.width // frames
    pictures = [strip.crop((frame * width, 0, (frame + 1) * width, strip.height)) for frame in range(frames)]
    return sprite_of(kind, [without_background(picture) if removeback else picture for picture in pictures])


def filled(kind: type[S], width: int, height: int, colour: int) -> S:
    """A sprite of one colour."""
    import PIL.Image

    check_size(width, height)
    picture = PIL.Image.new("RGBA", (width, height), (*(colour & 0xFFFFFF).to_bytes(3, "little"), 255))
    return kind(width, height, images=(image_file(picture),))


def add(world: World, sprite: Sprite) -> Sprite:
    """Add a sprite to the catalog, with a new index and a name based on that index."""
    sprite = world.catalog.put(replace(sprite, name="", index=None, tags=()))
    return world.catalog.put(replace(sprite, name=f"__new{sprite.kind}{sprite.index}"))


def assign(world: World, target: Sprite, source: Sprite) -> None:
    """Copy everything from `source` to `target` except the name, index and tags."""
    change(world, target, **{key: v for key, v in vars(source).items() if key not in ("name", "index", "tags")})


def save(world: World, sprite: Sprite, frame: int, fname: str) -> None:
    """Write a frame as a PNG file."""
    pictures = _pictures(sprite)
    world.part(Files).write(fname, png_bytes(pictures[frame % len(pictures)]))


@builtin
def sprite_add(
    world: World, fname: str, imgnumb: int, removeback: bool, smooth: bool, xorig: int, yorig: int
) -> Sprite | float:
    """Load a strip of frames as a new sprite; -1 if that fails. Edges are not smoothed."""
    sprite = load(world, Sprite, fname, imgnumb, removeback)
    return add(world, replace(sprite, origin=(xorig, yorig), transparent=removeback, smooth=smooth)) if sprite else -1.0


@builtin
def sprite_replace(
    world: World, ind: Value, fname: str, imgnumb: int, removeback: bool, smooth: bool, xorig: int, yorig: int
) -> Sprite | float:
    """Replace a sprite with a strip of frames loaded from a file; -1 if that fails."""
    target = world.catalog.get(Sprite, ind)
    if (sprite := load(world, Sprite, fname, imgnumb, removeback)) is None:
        return -1.0
    assign(world, target, replace(sprite, origin=(xorig, yorig), transparent=removeback, smooth=smooth))
    return world.catalog.get(Sprite, target)


@builtin
def sprite_duplicate(world: World, index: Value) -> Sprite | float:
    """Make a copy of a sprite; -1 if there is no such sprite."""
    return add(world, sprite) if (sprite := world.catalog.find(Sprite, index)) else -1.0


@builtin
def sprite_assign(world: World, index: Value, sprite: Value) -> None:
    """Make one sprite a copy of another."""
    assign(world, world.catalog.get(Sprite, index), world.catalog.get(Sprite, sprite))


@builtin
def sprite_delete(world: World, index: Value) -> bool:
    """Delete a sprite. Returns whether it existed."""
    if sprite := world.catalog.find(Sprite, index):
        world.catalog.remove(sprite)
        world.scenery.refresh_sprites()
    return sprite is not None


@builtin
def sprite_merge(world: World, ind1: Value, ind2: Value) -> None:
    """Append the second sprite's frames to the first sprite, stretched to the first's size."""
    first, second = world.catalog.get(Sprite, ind1), world.catalog.get(Sprite, ind2)
    for sprite in (first, second):
        if sprite.image_type != "bitmap":
            raise ArgumentError(sprite, "a bitmap sprite")
    added, size = second.images, (first.width, first.height)
    if (second.width, second.height) != size and all(size):
        added = tuple(file and image_file(open_image(file).resize(size)) for file in added)
    change(world, first, frames=first.frames + second.frames, images=first.images + added, frame_lengths=())


@builtin
def sprite_set_alpha_from_sprite(world: World, ind: Value, spr: Value) -> None:
    """Multiply a sprite's alpha by the brightness of another."""
    import PIL.ImageChops

    sprite, shading = world.catalog.get(Sprite, ind), world.catalog.get(Sprite, spr)
    pictures, shades = _pictures(sprite), _pictures(shading)
    for frame, picture in enumerate(pictures):
        brightness = shades[frame % len(shades)].resize(picture.size).convert("RGB").convert("HSV").getchannel("V")
        picture.putalpha(PIL.ImageChops.multiply(picture.getchannel("A"), brightness))
    change(world, sprite, images=tuple(map(image_file, pictures)))


@builtin
def sprite_save(world: World, ind: Value, subimg: int, fname: str) -> None:
    """Write one frame of a sprite as a PNG file."""
    save(world, world.catalog.get(Sprite, ind), subimg, fname)


@builtin
def sprite_save_strip(world: World, ind: Value, filename: str) -> None:
    """Write all frames of a sprite side by side as a PNG file."""
    sprite = world.catalog.get(Sprite, ind)
    pictures = _pictures(sprite)
    width, height = pictures[0].size
    strip = pictures[0].crop((0, 0, width * len(pictures), height))
    for frame, picture in enumerate(pictures):
        strip.paste(picture, (frame * width, 0))
    world.part(Files).write(filename, png_bytes(strip))
