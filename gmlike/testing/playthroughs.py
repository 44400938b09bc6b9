"""A game that a test plays."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from gmlike.engine.host.limits import Limits
from gmlike.engine.instance import Instance
from gmlike.engine.world import World, step_range
from gmlike.errors import GameError
from gmlike.profile import Collision, Order, Platform, overrides
from gmlike.regression.headers import header_of, relative
from gmlike.regression.output import as_text
from gmlike.regression.recording import Line, Recorder
from gmlike.regression.setups import Setup
from gmlike.regression.watching import parse_watch


class Playthrough:
    """A game, just after Room Start, whose steps are recorded. Use `world` for the mouse, gamepads and the rest."""

    def __init__(
        self,
        source: str | PathLike[str],
        *,
        watch: str | Sequence[str] = (),
        room: str | None = None,
        seed: int = 0,
        collision: Collision | None = None,
        target: Platform | None = None,
        gamemaker: str | None = None,
        order: Order | None = None,
        limits: Limits | None = None,
        folders: Sequence[Path] = (Path(),),
    ) -> None:
        paths = [folder / source for folder in folders]
        self._source = next((path for path in paths if path.exists()), paths[0])
        self._watches = [parse_watch(text) for text in ([watch] if isinstance(watch, str) else watch)]
        profile = overrides({"collision": collision, "target": target, "gamemaker": gamemaker, "order": order})
        self._setup = Setup(self._source, profile, room, seed, limits or Limits())
        self.world = self._setup.start(self._attach)
        self._lines: list[Line] = []
        self._record()

    def _attach(self, world: World) -> None:
        self._recorder = Recorder(world, self._watches, self._setup.room)
        self._header = header_of(world, None, self._watches, self._setup.room)

    def _record(self) -> None:
        self._lines.append(self._recorder.line())
        # A test may look ahead and then restore a snapshot, which must leave no drawing or sound in the trace.
        self.world.console.on_call = None

    @property
    def room(self) -> str:
        """The name of the room that the game is in."""
        return self.world.rooms.current.name

    def hold(self, *keys: int | str) -> Playthrough:
        """Hold exactly these keys from now on, such as "vk_left" or "A"."""
        self.world.keyboard.hold(*keys)
        return self

    def step(self, count: int = 1) -> Playthrough:
        """Play `count` steps, or until the game ends."""
        self._require_all_steps_recorded()
        for _ in step_range(count):
            if self.world.ended:
                break
            self._recorder.watcher.listen()
            self.world.step()
            self._record()
        return self

    def instance(self, name: str) -> Instance:
        """The oldest active instance of an object."""
        if not (instances := self.world.instances(name)):
            raise GameError(f"there is no instance of {name}")
        return instances[0]

    def trace(self, folder: Path) -> str:
        """The steps so far, as the text of a trace that is kept in this folder."""
        self._require_all_steps_recorded()
        if message := next(self._recorder.watcher.probable_typos(), None):
            raise GameError(message)
        *lines, last = self._lines
        header = self._header | {"source": relative(self._source, folder)}
        return as_text([header, *lines, last | {"end": self._recorder.ending("steps")}])

    def _require_all_steps_recorded(self) -> None:
        if self.world.clock.step != len(self._lines) - 1:
            raise GameError("the World has steps that were not recorded: use game.step(), not game.world.step()")
