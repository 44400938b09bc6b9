"""How a run was started, so that it can be started again."""

from __future__ import annotations

import linecache
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from gmlike import loading
from gmlike.assets import Game
from gmlike.engine.host.dialogs import Answer, Dialogs
from gmlike.engine.host.files import Files
from gmlike.engine.host.limits import Limits
from gmlike.engine.host.saves import Saves, put_saves
from gmlike.engine.world import World
from gmlike.profile import Collision, Order, Platform, play_settings


@dataclass(frozen=True)
class LaunchConfig:
    """A loaded game, and the options that it was started with."""

    source: Path
    game: Game
    room: str | None = None
    seed: int = 0
    limits: Limits = field(default_factory=Limits)
    saves: Saves = field(default_factory=dict)
    collision: Collision | None = None
    target: Platform | None = None
    read_at_ns: int = field(default_factory=time.time_ns)
    gamemaker: str | None = None
    order: Order | None = None
    answers: tuple[Answer, ...] = ()

    def start(self, prepare: Callable[[World], None] | None = None) -> World:
        """A new World, just after Room Start, with its files in memory and its debug messages off."""

        def prepare_world(world: World) -> None:
            put_saves(world.part(Files), self.saves)
            world.part(Dialogs).supply(self.answers, 0)
            world.console.output = discard
            if prepare:
                prepare(world)

        return loading.start(self.game, room=self.room, seed=self.seed, limits=self.limits, prepare=prepare_world)

    def reloaded(self) -> LaunchConfig:
        """A copy with the game reloaded from its files."""
        linecache.clearcache()
        game = loading.read(self.source, **play_settings(vars(self)))
        return replace(self, game=game, read_at_ns=time.time_ns())


def discard(message: str) -> None:
    """Drop a debug message, for a step that is being replayed."""
