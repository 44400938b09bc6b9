"""Playing a game without a window, as the lines of a trace."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from gmlike.engine.world import World
from gmlike.profile import Profile
from gmlike.regression.detail import Detail
from gmlike.regression.players import Player
from gmlike.regression.recording import Line, Recorder
from gmlike.regression.setups import Setup
from gmlike.regression.watching import Watch


@dataclass
class Replay:
    """A run that can be played any number of times, each time from a new World."""

    setup: Setup
    new_player: Callable[[], Player]
    steps: int
    watches: Sequence[Watch] = ()
    # Whether a watched object's children are watched too.
    children: bool = True
    # For experiments: a profile in place of the setup's, and a change to the World before the game starts.
    profile: Profile | None = None
    adjust: Callable[[World], None] | None = None
    # The steps at which values are recorded. None means every step.
    sampled: Collection[int] | None = None
    detail: Detail = Detail.FULL
    # The exception that stopped the latest call of `lines`, if any.
    error: Exception | None = field(default=None, init=False)

    def worlds(self, prepare: Callable[[World], None] | None = None) -> Iterator[World]:
        """The World after Room Start, and after each step until the last or the game's end."""

        def prepare_world(world: World) -> None:
            for action in filter(None, (self.adjust, prepare)):
                action(world)

        world, player = self.setup.start(prepare_world, self.profile), self.new_player()
        yield world
        for _ in range(self.steps):
            if world.ended:
                return
            player.feed(world)
            world.step()
            yield world

    def lines(self) -> Iterator[Line]:
        """The trace lines, from step 0. An error in the game becomes the last line; an error in loading is raised."""
        recorder: Recorder | None = None

        def attach(world: World) -> None:
            nonlocal recorder
            recorder = Recorder(
                world, self.watches, self.setup.room, children=self.children, sampled=self.sampled, detail=self.detail
            )

        self.error = None
        try:
            for world in self.worlds(attach):
                assert recorder is not None
                line = recorder.line()
                if world.ended or line["step"] == self.steps:
                    line["end"] = recorder.ending("steps")
                yield line
        except Exception as error:
            if recorder is None:
                raise
            self.error = error
            yield recorder.failed_line(error)
