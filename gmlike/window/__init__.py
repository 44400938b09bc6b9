"""The real window, and the bridge to Arcade. Only this package imports Arcade, and only once it is needed."""

from __future__ import annotations

import importlib
import os
import secrets
import sys
from contextlib import AbstractContextManager, closing
from typing import TYPE_CHECKING

from gmlike import loading
from gmlike.engine.host.dialogs import Answer, Dialog, NobodyThere
from gmlike.engine.host.files import Files
from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.engine.world import World
from gmlike.session import Session

if TYPE_CHECKING:
    from gmlike.window.game_window import GameWindow
    from gmlike.window.physics.engine import PhysicsEngine
    from gmlike.window.world_view import WorldView

__all__ = ["NoWindow", "PhysicsEngine", "Session", "WorldView", "open_window", "play"]

# These import Arcade, which is slow, so they are loaded on first use.
_LAZY = {"PhysicsEngine": "gmlike.window.physics.engine", "WorldView": "gmlike.window.world_view"}
_LINUX_PACKAGES = "libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libglu1-mesa fontconfig"


if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LAZY[name]), name)


class NoWindow(Exception):
    """This machine cannot show a window. The message says why, and what to install."""


def play(game: World | str | os.PathLike[str], *, save_folder: str | os.PathLike[str] | None = None) -> None:
    """Play a World or a source in a window that is all the game's, until the game ends or the window is closed.

    Closing the window runs the Game End events, unless a World was given: that is left as it is, to be stepped on.
    """
    if not isinstance(game, (World, str, os.PathLike)):
        raise TypeError(f"play needs a World or the path of a source, not {game!r}")
    if isinstance(game, World) and save_folder is not None:
        raise ValueError("save_folder needs a source, since a World has already started with files of its own")
    world = game if isinstance(game, World) else _start_for_player(game, save_folder)
    with closing(open_window(Session(world, keeps_input=False), bare=True)) as window:
        window.play()
    if world is not game and not world.ended:
        with world.playing:
            world.watchdog.begin_step()
            world.rooms.end_game()
            world.rooms.apply_request()


def _start_for_player(source: str | os.PathLike[str], save_folder: str | os.PathLike[str] | None) -> World:
    def prepare(world: World) -> None:
        # A game has the same numbers in every run until it calls `randomise`, which takes them from the World's seed.
        world.part(RandomGenerator).set_seed(0)
        if save_folder is not None:
            world.part(Files).use_folder(save_folder)
        dialogs.attach(world)

    loading.print_assumptions(game := loading.read(source))
    with StartUpDialogs() as dialogs:
        return loading.start(game, seed=secrets.randbits(31), prepare=prepare)


class StartUpDialogs(AbstractContextManager["StartUpDialogs"]):
    """Shows the dialogs of a game that is starting, and so has no window yet, in a window of their own."""

    def __init__(self) -> None:
        self._world: World | None = None
        self._window: GameWindow | None = None

    def attach(self, world: World) -> None:
        """Ask for this World until the `with` block ends."""
        self._world, world.console.ask = world, self._ask

    def _ask(self, dialog: Dialog) -> Answer:
        try:
            self._window = self._window or open_window(Session(World()), bare=True)
        except NoWindow:
            raise NobodyThere from None
        return self._window.ask(dialog)

    def __exit__(self, *exception: object) -> None:
        if self._world:
            self._world.console.ask = None
        if self._window:
            self._window.close()


def open_window(session: Session, *, bare: bool = False) -> GameWindow:
    """Open a window for a session, ready to `play`. A `bare` one has no help line, and gives Esc to the game."""
    linux = sys.platform.startswith("linux")
    no_display = "there is no display (use a desktop, or install xvfb and run under xvfb-run)"
    if os.environ.get("ARCADE_HEADLESS"):
        if session.limit is None:
            raise NoWindow("ARCADE_HEADLESS is set, so nobody could close the window (give --steps)")
    elif linux and not os.environ.get("DISPLAY"):
        raise NoWindow(no_display)
    # Drivers and missing libraries fail in too many ways to list, some as early as the import.
    try:
        from gmlike.window.game_window import GameWindow

        return GameWindow(session, bare=bare)
    except Exception as error:
        # The class is matched by name because importing pyglet may be what failed.
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoWindow(no_display) from error
        if isinstance(error, ModuleNotFoundError):
            raise NoWindow(f"{error.name} is missing (pip install arcade)") from error
        remedy = f"on Debian or Ubuntu, install {_LINUX_PACKAGES}" if linux else "install a newer graphics driver"
        reason = " ".join(str(error).split())[:100] or type(error).__name__
        raise NoWindow(f"OpenGL 3.3 is not available: {reason} ({remedy})") from error
