"""The draw state, and the frame that Draw events fill."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from gmlike.assets import Event, Font, Shader
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import Command, PrimitiveType, Vertex
from gmlike.engine.drawing.render_state import PLAIN, Blend, RenderState, Sampling, Shading, Stage, Texture
from gmlike.engine.drawing.typefaces import Typeface, face_of
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.drawing.surfaces import Surface
    from gmlike.engine.drawing.targets import Surfaces
    from gmlike.engine.instance import Instance
    from gmlike.engine.scenery.cameras import Projection
    from gmlike.engine.scenery.room import Scenery
    from gmlike.engine.world import World


class DrawResult(NamedTuple):
    """What one run of a Draw event drew."""

    commands: list[Command]
    # The instance's sort key in the drawing order.
    rank: tuple[float, float] = (0, 0)
    # The draw alpha after the event. It also applies to later instances that have no Draw event.
    alpha: float = 1
    # Whether the event left a surface as the target, which then gets the layers and instances up to the next result.
    diverts: bool = False


class Destination(Enum):
    """What GameMaker draws a pass on."""

    WINDOW = auto()
    APPLICATION_SURFACE = auto()
    VIEW_SURFACE = auto()


@dataclass
class Pass:
    """One kind of Draw event, run for every instance and seen through one projection."""

    projection: Projection
    drawn: list[DrawResult] = field(default_factory=list)
    # Whether the room's layers, and the instances with no Draw event, are to be merged into `drawn`. The window reads
    # them from the World, so they cost nothing in a step that is not displayed.
    shows_room: bool = False
    # The draw state at the start.
    state: RenderState = PLAIN
    alpha: float = 1
    diverts: bool = False
    destination: Destination = Destination.WINDOW
    # False if it reaches the window only where the game draws its surface.
    is_shown: bool = True


class Frame(NamedTuple):
    """The draw list of one step, bottom first."""

    scenery: Scenery
    passes: list[Pass]
    # Those that were active, since a game may deactivate them and then copy the picture for its pause screen.
    instances: Sequence[Instance] = ()


class Canvas:
    """What GML's `draw_set_*` functions set, and where draw commands go."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.colour = 0 if world.profile.dialect == "1.x" else WHITE
        self.alpha = 1.0
        self.font: Font | None = None
        self._face: tuple[Font | None, Typeface] = None, face_of(None, kerned=False)
        self.halign = 0
        self.valign = 0
        self.circle_sides = 24
        self.antialias_added_fonts = True
        self.events_enabled = True
        # The primitive that has been begun and not yet ended.
        self.primitive_type: PrimitiveType | None = None
        self.primitive_texture: Value = None
        self.vertices: list[Vertex] = []
        # None until the game first uses a surface.
        self.surfaces: Surfaces | None = None
        # None while drawing goes to the running pass.
        self.target: Surface | None = None
        self._state = RenderState(sampling=Sampling(filtered=world.game.interpolate_pixels))
        # A shader keeps its uniforms while another is set.
        self._uniforms: dict[Shader, Mapping[str, tuple[float, ...]]] = {}
        # The last frame drawn, and the list that the running Draw event fills. Outside one, nothing is drawn.
        self.frame: Frame | None = None
        self.commands: list[Command] | None = None
        # While a frame is being drawn: the one before, and its own passes.
        self.previous_frame: Frame | None = None
        self.passes: list[Pass] = []
        self.frames_begun = 0
        # Those that were active in the main Draw event, once it is over.
        self.instances_drawn: list[Instance] = []
        # The Draw event that is going round, and whose turn it is. A layer script has no instance.
        self.event: Event | None = None
        self.instance: Instance | None = None
        self.rank: tuple[float, float] = (0, 0)
        # Where the running event draws, when no surface is the target. There is no projection between frames.
        self.destination = Destination.WINDOW
        self.projection: Projection | None = None

    @property
    def state(self) -> RenderState:
        """The GPU's settings."""
        return self._state

    @state.setter
    def state(self, state: RenderState) -> None:
        self._state = state
        if (commands := self.commands) is not None:
            if commands and type(commands[-1]) is RenderState:
                commands.pop()
            commands.append(state)

    @property
    def blend(self) -> Blend:
        """How what is drawn mixes with what is there. Assign one of `BLEND_MODES`, or any pair of factors."""
        return self._state.blend

    @blend.setter
    def blend(self, blend: Blend) -> None:
        self.state = self._state.changed(blend=blend, alpha_blend=blend)

    def set_shader(self, shader: Shader | None) -> None:
        """Draw with a shader, or with none."""
        textures: Mapping[Stage, Texture] = {}
        if before := self._state.shading:
            self._uniforms[before.shader] = before.uniforms
            textures = before.textures if shader and before.shader == shader else textures
        shading = Shading(shader, self._uniforms.get(shader, {}), textures) if shader else None
        self.state = self._state.changed(shading=shading)

    @property
    def face(self) -> Typeface:
        """The typeface of the current font, which the game may have replaced or deleted since it was set."""
        if (font := self.world.catalog.find(Font, self.font)) is not self._face[0]:
            self._face = font, face_of(font, kerned=self.world.profile.windows)
        return self._face[1]

    def add(self, command: Command) -> None:
        """Add a draw command. Outside a Draw event it is dropped, unless the target is a surface."""
        if self.target:
            assert self.surfaces
            self.surfaces.histories.count(self.target.add(command, self._state))
        elif self.commands is not None:
            self.commands.append(command)

    def begin_pass(self, projection: Projection, drawn: list[DrawResult], *, shows_room: bool = False) -> Pass:
        """Add a pass to the frame that is being drawn."""
        started = Pass(projection, drawn, shows_room, self._state, self.alpha, bool(self.target), self.destination)
        self.passes.append(started)
        return started
