"""Sequence elements, and what the engine asks of their player. The player is in the library, since it plays sounds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from gmlike.assets.rooms import WHITE
from gmlike.engine.scenery.layers import Element
from gmlike.values import Value

if TYPE_CHECKING:
    from gmlike.engine.drawing.commands import Command
    from gmlike.engine.instance import Instance
    from gmlike.engine.world import World

# A sort key in the drawing order.
Rank = tuple[float, int]


@dataclass(eq=False, kw_only=True)
class LiveSequence(Element):
    """A sequence on a layer."""

    kind = "sequence"
    # What it starts with. The sequence is an asset's name or a struct.
    sequence: Value
    head_position: float = 0
    speed_scale: float = 1
    name: str = ""
    x: float = 0
    y: float = 0
    xscale: float = 1
    yscale: float = 1
    angle: float = 0
    colour: int = WHITE
    alpha: float = 1
    # The parameters, such as "position", that the game has set since the sequence was last updated.
    changed: frozenset[str] = field(default_factory=frozenset)
    # The player's state for it. None while the game is not in its room.
    playback: Any = None

    def leave(self) -> None:
        """Stop playing."""
        if self.playback is not None:
            self.playback.close()


class SequencePlayer(ABC):
    """Plays a World's sequences. A game has one, as `world.hooks.sequences`, from when its first sequence starts."""

    implementation: ClassVar[type[SequencePlayer]]

    def __init_subclass__(cls) -> None:
        SequencePlayer.implementation = cls

    def __init__(self, world: World) -> None:
        self.world = world
        # Where the instances that sequences draw come in the drawing order, as of the last `draw`.
        self.ranks: dict[Instance, Rank] = {}
        world.hooks.sequences = self

    @abstractmethod
    def start(self, element: LiveSequence) -> None:
        """Start an element of the current room, and run its Create event."""

    @abstractmethod
    def advance(self) -> None:
        """Move every playhead on by a step, and send the messages and call the moments that they pass."""

    @abstractmethod
    def run_event(self, event: str) -> None:
        """Run an event, such as "step_begin", for each sequence that is playing."""

    @abstractmethod
    def run_gamepad_events(self) -> None:
        """Run Async System for each gamepad that was connected or disconnected."""

    @abstractmethod
    def draw(self) -> list[tuple[Rank, Command]]:
        """What the sequences show besides their instances. This also updates `ranks`."""

    @abstractmethod
    def shown(self, element: LiveSequence) -> list[Command | Instance]:
        """What one element shows, bottom first. This is for a UI layer, whose sequences `draw` leaves out."""

    @abstractmethod
    def end_game(self) -> None:
        """Run the Clean Up events."""


def start_sequences(world: World) -> None:
    """Start the sequences that the current room begins with."""
    if world.game.sequences or world.hooks.sequences:
        for element in list(world.layers.elements.values()):
            if isinstance(element, LiveSequence) and element.playback is None and element in element.layer.elements:
                world.part(SequencePlayer.implementation).start(element)


def end_sequences(world: World) -> None:
    """Stop the current room's own sequences. Their elements stay, and can be started again."""
    for element in [element for element in world.scenery.sequences if not element.layer.space]:
        element.leave()
        element.playback = None
