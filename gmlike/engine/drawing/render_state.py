"""The GPU's settings, as one record that never changes. In a list of commands, it holds for those that follow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from gmlike.assets import File, Shader, Sprite
from gmlike.engine.host.display import Area

if TYPE_CHECKING:
    from gmlike.engine.drawing.surfaces import Contents

# 16 numbers, in GML's order.
Matrix: TypeAlias = tuple[float, ...]
# An image, a sprite that has none, or a surface's contents.
Texture: TypeAlias = "File | Sprite | Contents"
# A sampler's name in the shader, or the number of its stage. Stage 0 is the texture that is being drawn.
Stage: TypeAlias = str | int

IDENTITY: Matrix = tuple(float(row == column) for row in range(4) for column in range(4))
# A camera's distance from the room, and its near and far clipping planes.
CAMERA_DISTANCE, Z_NEAR, Z_FAR = 16000, 1, 32000
ALL_CHANNELS = (True,) * 4


class Factor(IntEnum):
    """The values of GML's blend factor constants, such as `bm_zero`."""

    ZERO = 1
    ONE = 2
    SRC_COLOUR = 3
    INV_SRC_COLOUR = 4
    SRC_ALPHA = 5
    INV_SRC_ALPHA = 6
    DEST_ALPHA = 7
    INV_DEST_ALPHA = 8
    DEST_COLOUR = 9
    INV_DEST_COLOUR = 10
    SRC_ALPHA_SAT = 11


class Equation(IntEnum):
    """The values of GML's `bm_eq_*` constants. SUBTRACT takes the drawn colour from the old one."""

    ADD = 1
    MAX = 2
    SUBTRACT = 3
    MIN = 4
    REVERSE_SUBTRACT = 5


class Blend(NamedTuple):
    """A pixel is made from the drawn colour times `source`, and its old colour times `destination`."""

    source: int
    destination: int
    equation: int = Equation.ADD


NORMAL = Blend(Factor.SRC_ALPHA, Factor.INV_SRC_ALPHA)
OVERWRITE = Blend(Factor.ONE, Factor.ZERO)
# By the number of GML's `bm_normal`, `bm_add`, `bm_max`, `bm_subtract`, `bm_min` and `bm_reverse_subtract`.
BLEND_MODES = {
    0: NORMAL,
    1: Blend(Factor.SRC_ALPHA, Factor.ONE),
    2: Blend(Factor.SRC_ALPHA, Factor.INV_SRC_COLOUR),
    3: Blend(Factor.ZERO, Factor.INV_SRC_COLOUR),
    4: Blend(Factor.ONE, Factor.ONE, Equation.MIN),
    5: Blend(Factor.SRC_ALPHA, Factor.ONE, Equation.REVERSE_SUBTRACT),
}


class Sampling(NamedTuple):
    """How a texture is read between its texels, and beyond its edges."""

    filtered: bool = False
    repeats: bool = False


class Fog(NamedTuple):
    """Fog between two distances from the camera. 2D games use it to draw a sprite in one colour."""

    colour: int
    start: float
    end: float

    @property
    def amount(self) -> float:
        """How much of its colour a pixel of the room gets, from 0 to 1."""
        if self.end == self.start:
            return float(self.start < CAMERA_DISTANCE)
        return max(0.0, min((CAMERA_DISTANCE - self.start) / (self.end - self.start), 1.0))


class Viewpoint(NamedTuple):
    """A camera that replaces the target's own."""

    area: Area
    angle: float = 0
    # In the target's pixels. None keeps the port as it is.
    port: Area | None = None
    # The view and projection matrices, if the game gave them.
    matrices: tuple[Matrix, Matrix] | None = None
    # The camera that `camera_apply` was given.
    camera: object = None
    # The kind of camera that the game asked for, if `area` and `angle` could not follow it.
    skipped: str = ""


class Shading(NamedTuple):
    """A shader with the values that it has been given."""

    shader: Shader
    uniforms: Mapping[str, tuple[float, ...]]
    textures: Mapping[Stage, Texture]


class RenderState(NamedTuple):
    """All that decides which pixels a command changes, and how."""

    blend: Blend = NORMAL
    alpha_blend: Blend = NORMAL
    is_blending: bool = True
    # Whether red, green, blue and alpha are written.
    channels: tuple[bool, ...] = ALL_CHANNELS
    # A pixel is drawn only if its alpha, from 0 to 255, is above this.
    alpha_test: float = -1
    fog: Fog | None = None
    sampling: Sampling = Sampling()
    # The stages whose sampling was set by itself.
    stage_sampling: Mapping[Stage, Sampling] = {}
    # In the target's pixels.
    scissor: Area | None = None
    viewpoint: Viewpoint | None = None
    world: Matrix | None = None
    shading: Shading | None = None
    # A setting that is on, would change the pixels, and is not drawn.
    skipped: str = ""

    def changed(self, **fields: object) -> RenderState:
        """Like `_replace`, in half the time. Some games change the state for each thing that they draw."""
        values: list[object] = list(self)
        for name in fields:
            values[_POSITIONS[name]] = fields[name]
        return tuple.__new__(RenderState, values)

    @property
    def blends(self) -> tuple[Blend, Blend]:
        """The blends in effect, for colour and for alpha."""
        return (self.blend, self.alpha_blend) if self.is_blending else (OVERWRITE, OVERWRITE)

    def sampling_of(self, *stages: Stage) -> Sampling:
        """The sampling of a stage, which may go by more than one name."""
        for stage in stages:
            if stage in self.stage_sampling:
                return self.stage_sampling[stage]
        return self.sampling

    def textures(self) -> Iterator[Texture]:
        """The textures that a shader has been given."""
        if self.shading:
            yield from self.shading.textures.values()


_POSITIONS = {name: position for position, name in enumerate(RenderState._fields)}
PLAIN = RenderState()
COPYING = RenderState(is_blending=False)
