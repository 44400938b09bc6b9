"""A game's images, loaded into the atlas when they are first drawn."""

from __future__ import annotations

import math

from gmlike.assets import File, Sprite
from gmlike.assets.images import open_image
from gmlike.engine.drawing.render_state import Texture
from gmlike.engine.drawing.surfaces import Capture, Contents
from gmlike.engine.world import World
from gmlike.errors import InputError
from gmlike.painting.atlas import Atlas, SeparatePages
from gmlike.painting.placeholders import Look, Palette, shape_image
from gmlike.painting.quads import Region, Source


class Pictures:
    """Finds the region of the atlas for a file or for a frame of a sprite."""

    def __init__(self, world: World, atlas: Atlas | SeparatePages, palette: Palette, *, is_for_window: bool) -> None:
        self.atlas = atlas
        self.palette = palette
        # Set whenever something of gmlike's own is drawn in place of a game's image.
        self.has_invented = False
        self._console, self._is_for_window = world.console, is_for_window
        self._files: dict[tuple[File, int], Region | None] = {}
        self._shapes: dict[tuple[Sprite, int, Look], Region] = {}

    def file(self, file: File | None, spread: int = 0) -> Region | None:
        """A file's image. With a `spread`, its alpha is a distance field, which is turned into sharp edges.

        An unreadable file is only a notice, since the game must play the same without a window.
        """
        if file is None:
            return None
        if isinstance(file, Capture) and self._is_for_window:
            return self.frame(file.shown, 0)
        if (key := (file, spread)) not in self._files:
            try:
                image = open_image(file)
            except InputError as error:
                self._files[key] = None
                self._console.notice(f"{error}; a stand-in is drawn")
            else:
                if spread:
                    coverage = [min(max(round((level - 127.5) * 2 * spread + 127.5), 0), 255) for level in range(256)]
                    image.putalpha(image.getchannel("A").point(coverage))
                self._files[key] = self.atlas.add(image)
        return self._files[key]

    def image(self, sprite: Sprite, frame: float) -> Region | None:
        """A frame's image, if it has one. Frame numbers wrap around."""
        images = sprite.images
        return self.file(images[math.floor(frame) % len(images)]) if images else None

    def shape(self, sprite: Sprite, look: Look | None = None) -> Region:
        """A placeholder in the shape of a sprite's mask."""
        self.has_invented = True
        look = look or self.palette.look(sprite)
        # A changed sprite equals its original.
        key = sprite, id(sprite), look
        if key not in self._shapes:
            self._shapes[key] = self.atlas.add(*shape_image(sprite, look))
        return self._shapes[key]

    def frame(self, sprite: Sprite | Contents, frame: float) -> Region:
        """A frame's image, or the sprite's placeholder if there is none."""
        if isinstance(sprite, Contents):
            return Region(sprite, 0, 0, sprite.width, sprite.height, inset=0)
        return self.image(sprite, frame) or self.shape(sprite)

    def texture(self, texture: Texture | None) -> Source:
        """The page of a whole texture, if each image has its own. One that is missing is white."""
        region = self.file(texture) if isinstance(texture, File) else texture and self.frame(texture, 0)
        self.has_invented |= texture is not None and region is None
        return region.page if region else self.atlas.white
