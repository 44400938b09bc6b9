"""Quads, in runs that can each be drawn with one call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from gmlike.engine.drawing.commands import FilterCommand, Mesh, Point
from gmlike.engine.drawing.render_state import RenderState, Stage
from gmlike.engine.drawing.surfaces import Contents
from gmlike.engine.host.display import Area, map_area, overlap
from gmlike.engine.scenery.cameras import Projection
from gmlike.painting.quads import QUAD_BYTES, Chunk, Page, Source


class Placement(NamedTuple):
    """How a pass lies in the framebuffer that it is drawn on."""

    # The projection's port is in the framebuffer's pixels.
    projection: Projection
    # Nothing is drawn outside this.
    clip: Area
    # From the pixels of what GameMaker draws the pass on. With None, the game's own cameras and scissors are ignored.
    pixels: Projection | None = None

    def under(self, state: RenderState) -> Placement:
        """The same, with a state's camera and scissor."""
        projection, clip, pixels = self
        if clip == projection.port and not (state.viewpoint or state.scissor):
            return self
        if pixels and (viewpoint := state.viewpoint):
            port = map_area(viewpoint.port, pixels.area, pixels.port) if viewpoint.port else projection.port
            projection = Projection(viewpoint.area, port, viewpoint.angle)
        if pixels and state.scissor:
            clip = overlap(clip, map_area(state.scissor, pixels.area, pixels.port))
        return Placement(projection, overlap(clip, projection.port), pixels)


class Batch(NamedTuple):
    """How to draw the quads from `first` up to the next batch."""

    first: int
    placement: Placement
    page: Source
    state: RenderState
    # Added to every position, so that quads which only scroll are built once.
    offset: Point = (0, 0)
    # The pages of the textures that a shader has been given.
    stages: Mapping[Stage, Source] = MappingProxyType({})
    # A packed colour to clear with first, which is far cheaper than drawing a quad of that size.
    clear: int | None = None
    # For a shader, which needs all of a vertex's attributes.
    mesh: Mesh | None = None
    layer_filter: FilterCommand | None = None


class Batches:
    """All that is drawn on one framebuffer."""

    def __init__(self, any_white: Page) -> None:
        self.quads = bytearray()
        self.batches: list[Batch] = []
        # The page for quads that have none. With None they stay on the current page, if that has white.
        self.white: Page | None = None
        self._any_white = any_white

    def spans(self) -> Iterator[tuple[Batch, int]]:
        """Each batch, with the number of its quads."""
        ends = [batch.first for batch in self.batches[1:]] + [len(self.quads) // QUAD_BYTES]
        return ((batch, end - batch.first) for batch, end in zip(self.batches, ends, strict=False))

    def surfaces(self) -> list[Contents]:
        """The contents that the batches draw."""
        pages = (page for batch in self.batches for page in (batch.page, *batch.stages.values()))
        return list({page: None for page in pages if isinstance(page, Contents)})

    def start(self, batch: Batch) -> None:
        """Draw the quads that follow as this batch says. Its `first` is ignored."""
        first, batches = len(self.quads) // QUAD_BYTES, self.batches
        if batches and batches[-1].first == first:
            batches.pop()
        # A setting that was changed and put back must not cost a draw call.
        if not batches or batches[-1][1:] != batch[1:]:
            batches.append(batch._replace(first=first))

    def switch(self, **changes: Any) -> None:
        """Change some of the fields for the quads that follow."""
        if (batch := self.batches[-1]._replace(**changes)) != self.batches[-1]:
            self.start(batch)

    def insert(self, **changes: Any) -> None:
        """Add a batch that has no quads, and then go on as before."""
        batch = self.batches[-1]._replace(first=len(self.quads) // QUAD_BYTES)
        self.batches += [batch._replace(**changes), batch]

    def add(self, chunks: Iterable[Chunk]) -> None:
        """Add quads."""
        current = self.batches[-1].page
        for page, data in chunks:
            if page is not current and data:
                if page is None:
                    page = self.white or current
                    if not (type(page) is Page and page.has_white):
                        page = self._any_white
                if page is not current:
                    self.switch(page=page)
                    current = page
            self.quads += data
