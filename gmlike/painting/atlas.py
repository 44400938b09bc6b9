"""The texture atlas: many images packed into a few large pages, so that they can be drawn in one batch."""

from __future__ import annotations

from PIL import Image

from gmlike.painting.quads import Page, Region

PAGE_SIDE = 2048
# Every OpenGL 3.3 GPU supports a texture of this size. A larger image is scaled down.
MAX_SIDE = 8192
_WHITE = Image.new("RGBA", (2, 2), "white")
# The pixels that an image's border, and the white beside it, add to the side of a page.
_MARGIN = 2 + _WHITE.width


def _bordered(image: Image.Image) -> Image.Image:
    """An image with its edges repeated one pixel outward, so that filtering never reads its neighbours."""
    framed = Image.new("RGBA", (image.width + 2, image.height + 2))
    for corner in ((0, 0), (2, 0), (0, 2), (2, 2), (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)):
        framed.paste(image, corner)
    return framed


def _fitted(image: Image.Image, density: float) -> tuple[Image.Image, float]:
    if (shrink := (MAX_SIDE - _MARGIN) / max(*image.size, 1)) >= 1:
        return image, density
    return image.resize((max(int(image.width * shrink), 1), max(int(image.height * shrink), 1))), density * shrink


class _Shelves:
    """Fills a page by shelf packing from the top."""

    def __init__(self, width: int, height: int) -> None:
        self.page = Page(width, height, has_white=True)
        self._top = self._height = self._used_width = 0
        self.place(_WHITE)

    def place(self, image: Image.Image) -> tuple[int, int] | None:
        """Add an image and return its top-left corner, or None if it does not fit."""
        x, y, height = self._used_width, self._top, self._height
        if x + image.width > self.page.width:
            x, y, height = 0, y + height, 0
        if x + image.width > self.page.width or y + image.height > self.page.height:
            return None
        self._used_width, self._top, self._height = x + image.width, y, max(height, image.height)
        self.page.pending.append((x, y, image))
        return x, y


class Atlas:
    """Places images on pages. It holds no GPU state: the renderer uploads the pages."""

    def __init__(self) -> None:
        self._shared = _Shelves(PAGE_SIDE, PAGE_SIDE)
        # The page for shapes that follow an image whose page has no white.
        self.white = self._shared.page
        self.pixels = PAGE_SIDE * PAGE_SIDE

    def add(self, image: Image.Image, density: float = 1) -> Region:
        """Add an image that has `density` texels per game pixel."""
        image, density = _fitted(image, density)
        shelves, framed = self._shared, _bordered(image)
        if max(image.size) > PAGE_SIDE // 2:
            shelves = self._new_page(image.width + _MARGIN, image.height + _MARGIN)
        if (corner := shelves.place(framed)) is None:
            shelves = self._shared = self._new_page(PAGE_SIDE, PAGE_SIDE)
            corner = shelves.place(framed)
        assert corner is not None
        left, top = corner[0] + 1, corner[1] + 1
        return Region(shelves.page, left, top, left + image.width, top + image.height, density)

    def _new_page(self, width: int, height: int) -> _Shelves:
        self.pixels += width * height
        return _Shelves(width, height)


class SeparatePages:
    """Gives each image a page of its own, since a shader or a mesh takes an image to run from 0 to 1."""

    def __init__(self) -> None:
        self.white = Page(*_WHITE.size, has_white=True, pending=[(0, 0, _WHITE)])
        self.pixels = 0

    def add(self, image: Image.Image, density: float = 1) -> Region:
        """Add an image that has `density` texels per game pixel."""
        image, density = _fitted(image, density)
        self.pixels += image.width * image.height
        return Region(Page(*image.size, pending=[(0, 0, image)]), 0, 0, *image.size, density, inset=0)
