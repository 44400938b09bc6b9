"""How a run begins: everything besides the player's input that decides what happens."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmlike import loading
from gmlike.assets import Game
from gmlike.engine.host.dialogs import Answer, Dialogs
from gmlike.engine.host.files import Files
from gmlike.engine.host.limits import Limits
from gmlike.engine.host.saves import Saves, put_saves
from gmlike.engine.world import World
from gmlike.errors import InputError
from gmlike.exact_maths import Maths, current_maths
from gmlike.loading.game_assets import reading_with
from gmlike.profile import Profile

if TYPE_CHECKING:
    from gmlike.gml.counters import Counters


class Loader:
    """Reads each source once, and compiles it once for each profile. Setups that share one start quickly."""

    def __init__(self, games: Mapping[Path | None, Game] | None = None) -> None:
        self._games = dict(games or {})
        self._builds: dict[tuple[Path | None, Profile, Maths, Counters | None], loading.Build] = {}

    def __reduce__(self) -> tuple[type[Loader], tuple[()]]:
        # Compiled code cannot be pickled, so another process loads the game for itself.
        return Loader, ()

    def game(self, source: Path | None) -> Game:
        """A source's assets, with its own profile."""
        if source not in self._games:
            if source is None:
                raise InputError("there is no game to play: name one with --against SOURCE")
            self._games[source] = loading.read(source)
        return self._games[source]

    def build(self, source: Path | None, profile: Profile, counters: Counters | None = None) -> loading.Build:
        """A source, compiled. Given `counters`, its GML records in them what runs."""
        # Compiling works out constants, which may depend on the maths library.
        key = source, profile, current_maths(), counters
        with reading_with(self.game):
            build = self._builds.get(key) or loading.build(replace(self.game(source), profile=profile), counters)
        # Python may keep state in its classes and modules, which only importing them again resets.
        if build.program.is_all_gml:
            self._builds[key] = build
        return build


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
    loader: Loader = field(default_factory=Loader, compare=False, repr=False)
    # The answers to the dialogs that the game shows as it starts.
    answers: tuple[Answer, ...] = ()

    @property
    def game(self) -> Game:
        """The source's assets, with its own profile."""
        return self.loader.game(self.source)

    def with_game(self, game: Game) -> Setup:
        """This setup for a game that has been read already."""
        return replace(self, loader=Loader({self.source: game}))

    def chosen_profile(self) -> Profile:
        """The game's profile, with this setup's settings."""
        return replace(self.game.profile, **self.profile)

    def start(
        self,
        prepare: Callable[[World], None] | None = None,
        profile: Profile | None = None,
        build: loading.Build | None = None,
    ) -> World:
        """A new World, just after Room Start. `prepare` is called with it before any of the game's code runs."""

        def prepare_world(world: World) -> None:
            if self.saves:
                put_saves(world.part(Files), self.saves)
            world.part(Dialogs).supply(self.answers, 0)
            if prepare:
                prepare(world)

        build = build or self.loader.build(self.source, profile or self.chosen_profile())
        return build.start(room=self.room, seed=self.seed, limits=self.limits, prepare=prepare_world)
