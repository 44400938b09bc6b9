"""How a run begins: everything besides the player's input that decides what happens."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from gmlike import loading
from gmlike.assets import Game
from gmlike.engine.host.files import Files
from gmlike.engine.host.limits import Limits
from gmlike.engine.host.saves import Saves, put_saves
from gmlike.engine.world import World
from gmlike.errors import InputError
from gmlike.profile import Profile


@dataclass(frozen=True)
class Setup:
    """A game, ready to be started the same way any number of times."""

    source: Path | None = None
    # Profile settings that override the source's own.
    profile: Mapping[str, Any] = field(default_factory=dict)
    room: str | None = None
    seed: int = 0
    limits: Limits = field(default_factory=Limits)
    # The saved files that the game starts with. They are kept in memory, so a replay changes nothing on disk.
    saves: Saves = field(default_factory=dict)

    @cached_property
    def game(self) -> Game:
        """The source's assets, with its own profile."""
        if self.source is None:
            raise InputError("there is no game to play: name one with --against SOURCE")
        return loading.read(self.source)

    def chosen_profile(self) -> Profile:
        """The game's profile, with this setup's settings."""
        return replace(self.game.profile, **self.profile)

    def start(self, prepare: Callable[[World], None] | None = None, profile: Profile | None = None) -> World:
        """A new World, just after Room Start. `prepare` is called with it before any of the game's code runs."""

        def prepare_world(world: World) -> None:
            if self.saves:
                put_saves(world.part(Files), self.saves)
            if prepare:
                prepare(world)

        game = replace(self.game, profile=profile or self.chosen_profile())
        return loading.start(game, room=self.room, seed=self.seed, limits=self.limits, prepare=prepare_world)
