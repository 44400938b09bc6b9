"""The GPU's textures for pages and for surfaces' contents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from arcade import ArcadeContext
from arcade.gl import Framebuffer, Texture2D
from pyglet import gl

from gmlike.engine.drawing.commands import Clear
from gmlike.engine.drawing.render_state import Sampling
from gmlike.engine.drawing.surfaces import Contents, history
from gmlike.engine.host.console import Console
from gmlike.painting.atlas import MAX_SIDE
from gmlike.painting.batches import Batches
from gmlike.painting.quads import Page, Source, rgba
from gmlike.window.gl_state import keeping_framebuffer
from gmlike.window.rendering.coordinates import PixelRect

# Beyond this many pixels, the contents that were used longest ago are dropped. They can always be drawn again.
_KEPT_PIXELS = 2**25

Paint = Callable[[Contents, int, int], Batches]
Draw = Callable[[Batches, PixelRect], None]


def clear(colour: int) -> None:
    """Fill the scissor box with a packed colour."""
    gl.glClearColor(*(level / 255 for level in colour.to_bytes(4, "little")))
    gl.glColorMask(True, True, True, True)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)


def _bind(framebuffer: Framebuffer, target: int = gl.GL_FRAMEBUFFER) -> None:
    # Not through Arcade, whose record of the active framebuffer must stay true.
    gl.glBindFramebuffer(target, framebuffer.glo)  # type: ignore[attr-defined]


def texture_size(contents: Contents) -> tuple[int, int]:
    """The size at which some contents are drawn."""
    return min(contents.width, MAX_SIDE), min(contents.height, MAX_SIDE)


class Textures:
    """Uploads pages, and draws contents when they are first needed, on top of those that they were made from."""

    def __init__(self, context: ArcadeContext, console: Console) -> None:
        self._context, self._console = context, console
        self._pages: WeakKeyDictionary[Page, Texture2D] = WeakKeyDictionary()
        # The most recently used are last.
        self._surfaces: WeakKeyDictionary[Contents, Framebuffer] = WeakKeyDictionary()
        # Those whose contents have gone are reused, since most surfaces are cleared in every frame.
        self._framebuffers: list[Framebuffer] = []

    def use(self, source: Source, unit: int, sampling: Sampling) -> None:
        """Bind a page, or contents that have been prepared."""
        texture = self._page(source) if isinstance(source, Page) else self._surfaces[source].color_attachments[0]
        if texture.filter[0] != (mode := gl.GL_LINEAR if sampling.filtered else gl.GL_NEAREST):
            texture.filter = mode, mode
        if texture.wrap_x != (mode := gl.GL_REPEAT if sampling.repeats else gl.GL_CLAMP_TO_EDGE):
            texture.wrap_x = texture.wrap_y = mode
        texture.use(unit)

    def _page(self, page: Page) -> Texture2D:
        if (texture := self._pages.get(page)) is None:
            texture = self._pages[page] = self._context.texture((page.width, page.height))
        for x, y, image in page.pending:
            texture.write(image.tobytes(), viewport=(x, y, *image.size))
        page.pending.clear()
        return texture

    def prepare(self, wanted: list[Contents], paint: Paint, draw: Draw) -> None:
        """Make textures of some contents. `draw` adds what `paint` gives to the framebuffer that is bound."""
        with keeping_framebuffer():
            self._prepare(wanted, Counter(), paint, draw)

    def _prepare(self, wanted: list[Contents], users: Counter[Contents], paint: Paint, draw: Draw) -> None:
        missing = history(*wanted, known=self._surfaces)
        users.update([*wanted, *(need for each in missing for need in each.needs)])
        for each in missing:
            if each not in self._surfaces:
                painted = paint(each, *texture_size(each))
                # The live room, and a sprite that was made from a surface, draw contents that `needs` does not list.
                if unlisted := [other for other in painted.surfaces() if other not in each.needs]:
                    self._prepare(unlisted, users, paint, draw)
                framebuffer = self._start(each, users)
                draw(painted, PixelRect(0, 0, *framebuffer.size, is_surface=True))
                self._surfaces[each] = framebuffer
            users.subtract(each.needs)
            self._touch(each.needs)
        self._touch(wanted)

    def _touch(self, used: Iterable[Contents]) -> None:
        for each in used:
            if framebuffer := self._surfaces.pop(each, None):
                self._surfaces[each] = framebuffer

    def _start(self, contents: Contents, users: Counter[Contents]) -> Framebuffer:
        """Bind a framebuffer that holds what the commands of some contents are drawn over."""
        under = contents.shown or contents.under
        if isinstance(under, Contents) and users[under] == 1:
            _bind(framebuffer := self._surfaces.pop(under))
            return framebuffer
        _bind(framebuffer := self._spare(contents, users))
        whole = (0, 0, *framebuffer.size)
        gl.glScissor(*whole)
        gl.glColorMask(True, True, True, True)
        if isinstance(under, Contents):
            _bind(self._surfaces[under], gl.GL_READ_FRAMEBUFFER)
            gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        elif isinstance(under, bytes) and framebuffer.size == (contents.width, contents.height):
            framebuffer.color_attachments[0].write(under)
        else:
            clear(rgba(*under) if isinstance(under, Clear) else 0)
        return framebuffer

    def _spare(self, contents: Contents, users: Counter[Contents]) -> Framebuffer:
        has_bytes = contents.shown is not None or isinstance(contents.under, bytes)
        size, dtype = texture_size(contents), "f4" if contents.holds_floats and not has_bytes else "f1"
        if size != (contents.width, contents.height):
            self._console.notice(f"a surface is shown at no more than {MAX_SIDE} pixels each way")
        pixels = sum(each.width * each.height for each in self._surfaces.values())
        for old in [each for each in self._surfaces if users[each] <= 0]:
            if pixels <= _KEPT_PIXELS:
                break
            dropped = self._surfaces.pop(old)
            pixels -= dropped.width * dropped.height
        taken = set(self._surfaces.values())
        free = [each for each in self._framebuffers if each not in taken]
        for each in free:
            if (each.size, each.color_attachments[0].dtype) == (size, dtype):
                return each
        # The oldest that is free makes way, so that a game which keeps changing its sizes does not keep them all.
        for each in free[:1]:
            self._framebuffers.remove(each)
        texture = self._context.texture(size, dtype=dtype)
        self._framebuffers.append(self._context.framebuffer(color_attachments=[texture]))
        return self._framebuffers[-1]

    def read(self, contents: Contents) -> bytes | None:
        """The RGBA bytes of contents that have been prepared; None if they were too large to draw in full."""
        if (framebuffer := self._surfaces[contents]).size != (contents.width, contents.height):
            return None
        pixels = (gl.GLubyte * (4 * contents.width * contents.height))()
        with keeping_framebuffer():
            _bind(framebuffer)
            gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 4)
            gl.glReadPixels(0, 0, *framebuffer.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return bytes(pixels)
