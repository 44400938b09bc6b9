"""Layer elements: backgrounds, sprites, 1.x tiles, text and particle systems. Each is offset by its layer's x and y."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import TypeVar

from gmlike.assets import AssetLayer, BackgroundLayer, FreeTile, Layer, Sprite, SpriteElement, TileLayer, TileSet
from gmlike.assets.rooms import WHITE, PlacedElement
from gmlike.engine.scenery.frame_times import frame_times
from gmlike.engine.scenery.layers import Element
from gmlike.engine.scenery.sequences import LiveSequence
from gmlike.engine.scenery.tilemaps import Tilemap


@dataclass(eq=False, kw_only=True)
class Picture(Element):
    """An element that shows a sprite."""

    sprite: Sprite | None = None
    visible: bool = True
    xscale: float = 1
    yscale: float = 1
    colour: int = WHITE
    alpha: float = 1


@dataclass(eq=False, kw_only=True)
class Animated(Picture):
    """A picture that plays its sprite's animation."""

    image_index: float = 0
    image_speed: float = 1
    # These override the sprite's own animation speed. At most one is set.
    fps: float | None = None
    frames_per_step: float | None = None

    def animate(self, steps_per_second: float) -> None:
        """Advance the animation by one step."""
        sprite = self.sprite
        if sprite is None or sprite.frames < 2:
            return
        rate = sprite if self.fps is None and self.frames_per_step is None else self
        frames = (rate.frames_per_step or 0) if rate.fps is None else rate.fps / steps_per_second
        self._advance(sprite, frames * self.image_speed)

    def _advance(self, sprite: Sprite, frames: float) -> None:
        self.image_index = (self.image_index + frames) % sprite.frames


@dataclass(eq=False, kw_only=True)
class LiveBackground(Animated):
    """A sprite that may repeat or stretch over the room. With no sprite, the colour fills the view."""

    kind = "background"
    htiled: bool = False
    vtiled: bool = False
    stretch: bool = False
    foreground: bool = False
    # Which of a 1.x room's eight backgrounds this is. Such a background draws nothing if it has no sprite.
    slot: int | None = None


@dataclass(eq=False, kw_only=True)
class LiveSprite(Animated):
    """A sprite with no instance."""

    kind = "sprite"
    name: str = ""
    x: float = 0
    y: float = 0
    angle: float = 0

    def _advance(self, sprite: Sprite, frames: float) -> None:
        if not sprite.frame_lengths:
            super()._advance(sprite, frames)
            return
        times = frame_times(sprite.frames, sprite.frame_lengths, ())
        self.image_index = times.index_at((times.time_at(self.image_index) + frames) % times.duration)


@dataclass(eq=False, kw_only=True)
class LiveTile(Picture):
    """A 1.x tile: the rectangle at `left` and `top` of a sprite, drawn at `x` and `y`."""

    kind = "tile"
    name: str = ""
    # If it was given a tile set: `sprite` is then that set's picture.
    tileset: TileSet | None = None
    # The number that the room editor gave the tile.
    id: int | None = None
    x: float = 0
    y: float = 0
    left: float = 0
    top: float = 0
    width: float = 0
    height: float = 0


@dataclass(eq=False, kw_only=True)
class LiveText(Element):
    """A piece of text with no instance."""

    kind = "text"
    name: str = ""
    text: str = ""
    font_name: str = ""
    x: float = 0
    y: float = 0
    xscale: float = 1
    yscale: float = 1
    angle: float = 0
    colour: int = WHITE
    alpha: float = 1
    halign: int = 0
    valign: int = 0
    origin: int = 0
    xorigin: float = 0
    yorigin: float = 0
    frame_width: float = 0
    frame_height: float = 0
    character_spacing: float = 0
    line_spacing: float = 0
    paragraph_spacing: float = 0
    wrap: bool = False
    wrap_mode: int = 0


@dataclass(eq=False, kw_only=True)
class LiveParticles(Element):
    """A particle system that a room placed."""

    kind = "particlesystem"
    name: str
    # The name of its asset.
    system: str
    x: float
    y: float
    xscale: float
    yscale: float
    angle: float
    colour: int
    alpha: float


P = TypeVar("P", LiveBackground, LiveSprite, LiveTile, LiveText, LiveParticles, LiveSequence)


def from_asset(kind: type[P], record: BackgroundLayer | SpriteElement | FreeTile | PlacedElement) -> P:
    """A new element with the settings in an asset's record."""
    # A background's record is also its layer's, and `visible` there is the layer's.
    shared = [field.name for field in fields(kind) if hasattr(record, field.name) and field.name != "visible"]
    return kind(**{name: getattr(record, name) for name in shared})


def starting_elements(layer: Layer) -> list[Element]:
    """The elements on a layer when its room starts, bottom first."""
    if isinstance(layer, TileLayer):
        return [Tilemap(layer.tileset, layer.columns, layer.rows, list(layer.cells))]
    if isinstance(layer, BackgroundLayer):
        return [from_asset(LiveBackground, layer)]
    if isinstance(layer, AssetLayer):
        sprites = [from_asset(LiveSprite, sprite) for sprite in layer.sprites]
        tiles = [from_asset(LiveTile, tile) for tile in layer.tiles]
        particles = [from_asset(LiveParticles, system) for system in layer.particles]
        sequences = [from_asset(LiveSequence, sequence) for sequence in layer.sequences]
        return [*sprites, *tiles, *sequences, *particles, *(from_asset(LiveText, text) for text in layer.texts)]
    return []
