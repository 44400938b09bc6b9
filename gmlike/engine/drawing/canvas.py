"""The draw state, and the frame that Draw events fill."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gmlike.assets import Event, Font
from gmlike.assets.rooms import WHITE
from gmlike.engine.drawing.commands import NORMAL, Blend, Command, PrimitiveType, Vertex
from gmlike.engine.drawing.typefaces import Typeface, face_of

if TYPE_CHECKING:
    from gmlike.engine.drawing.surfaces import Surface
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


@dataclass
class Pass:
    """One kind of Draw event, run for every instance and seen through one projection."""

    projection: Projection
    drawn: list[DrawResult] = field(default_factory=list)
    # Whether the room's layers, and the instances with no Draw event, are to be merged into `drawn`. The window reads
    # them from the World, so they cost nothing in a step that is not displayed.
    shows_room: bool = False
    # The draw state at the start.
    blend: Blend = NORMAL
    alpha: float = 1


class Frame(NamedTuple):
    """The draw list of one step, bottom first."""

    scenery: Scenery
    passes: list[Pass]


class Target(Protocol):
    """A surface that is being drawn on."""

    surface: Surface

    def add(self, command: Command) -> None:
        """Draw on it, with the present GPU settings."""

    def leave_out(self, what: str) -> None:
        """Note that something which would change its pixels is skipped."""


class Canvas:
    """What GML's `draw_set_*` functions set, and where draw commands go. Get it with `world.part(Canvas)`."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.colour = 0 if world.profile.dialect == "1.x" else WHITE
        self.alpha = 1.0
        self.font: Font | None = None
        self.halign = 0
        self.valign = 0
        self.circle_sides = 24
        self.antialias_added_fonts = True
        self.events_enabled = True
        # The primitive that has been begun and not yet ended.
        self.primitive_type: PrimitiveType | None = None
        self.vertices: list[Vertex] = []
        # None while drawing goes to the screen or the application surface.
        self.target: Target | None = None
        self._blend = NORMAL
        # The factors for alpha, which only a surface keeps. Setting `blend` sets these too.
        self.alpha_blend = NORMAL
        # The last frame drawn, and the list that the running Draw event fills. Outside one, nothing is drawn.
        self.frame: Frame | None = None
        self.commands: list[Command] | None = None
        # The passes of the frame that is being drawn.
        self.passes: list[Pass] = []
        self.frames_drawn = 0
        # The Draw event that is going round, and whose turn it is. A layer script has no instance.
        self.event: Event | None = None
        self.instance: Instance | None = None

    @property
    def blend(self) -> Blend:
        """How what is drawn mixes with what is there. Assign one of `BLEND_MODES`, or any pair of factors."""
        return self._blend

    @blend.setter
    def blend(self, blend: Blend) -> None:
        self._blend = self.alpha_blend = blend
        if self.commands is not None:
            self.commands.append(blend)

    @property
    def face(self) -> Typeface:
        """The typeface of the current font, which the game may have replaced or deleted since it was set."""
        return face_of(self.world.catalog.find(Font, self.font), kerned=self.world.profile.windows)

    def add(self, command: Command) -> None:
        """Add a draw command. Outside a Draw event it is dropped, unless the target is a surface."""
        if self.target:
            self.target.add(command)
        elif self.commands is not None:
            self.commands.append(command)

    def leave_out(self, what: str) -> None:
        """Note that something is skipped, so that reading the target's pixels can say so."""
        if self.target:
            self.target.leave_out(what)
