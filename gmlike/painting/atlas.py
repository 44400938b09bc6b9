"""The texture atlas: many images packed into a few large pages, so that they can be drawn in one batch."""

from __future__ import annotations

from dataclasses import dataclass, field

from PIL import Image

from gmlike.painting.quads import Region

PAGE_SIDE = 2048
# Every OpenGL 3.3 GPU supports a texture of this size. A larger image is scaled down.
MAX_SIDE = 8192
_WHITE_SIDE = 2
_GAP = 1


@dataclass
class Page:
    """One texture, filled by shelf packing from the top. `pending` holds the images not yet uploaded to the GPU."""

    width: int
    height: int
    pending: list[tuple[int, int, Image.Image]] = field(default_factory=list)
    shelf_top: int = 0
    shelf_height: int = 0
    used_width: int = 0

    def __post_init__(self) -> None:
        self.place(Image.new("RGBA", (_WHITE_SIDE, _WHITE_SIDE), "white"))

    def place(self, image: Image.Image) -> tuple[int, int] | None:
        """Add an image and return its top-left corner, or None if it does not fit."""
        x, y, shelf_height = self.used_width, self.shelf_top, self.shelf_height
        if x + image.width > self.width:
            x, y, shelf_height = 0, y + shelf_height, 0
        if x + image.width > self.width or y + image.height > self.height:
            return None
        self.used_width, self.shelf_top = x + image.width + _GAP, y
        self.shelf_height = max(shelf_height, image.height + _GAP)
        self.pending.append((x, y, image))
        return x, y


class Atlas:
    """The list of pages. It holds no GPU state: the renderer uploads the pages."""

    def __init__(self) -> None:
        self.pages = [Page(PAGE_SIDE, PAGE_SIDE)]
        self._shared = 0

    def add(self, image: Image.Image, density: float = 1) -> Region:
        """Add an image that has `density` texels per game pixel."""
        margin = _WHITE_SIDE + _GAP
        if (shrink := (MAX_SIDE - margin) / max(*image.size, 1)) < 1:
            image = image.resize((max(int(image.width * shrink), 1), max(int(image.height * shrink), 1)))
            density *= shrink
        number = self._shared
        if max(image.size) > PAGE_SIDE // 2:
            number = len(self.pages)
            self.pages.append(Page(image.width + margin, image.height + margin))
        if (corner := self.pages[number].place(image)) is None:
            number = self._shared = len(self.pages)
            self.pages.append(Page(PAGE_SIDE, PAGE_SIDE))
            corner = self.pages[number].place(image)
        assert corner is not None
        return Region(number, *corner, corner[0] + image.width, corner[1] + image.height, density)
