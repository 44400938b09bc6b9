"""The real window. Only this package imports Arcade, and only once a window is opened."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from gmlike.session import Session

if TYPE_CHECKING:
    from gmlike.window.game_window import GameWindow

__all__ = ["NoWindow", "Session", "open_window"]

_LINUX_PACKAGES = "libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libglu1-mesa fontconfig"


class NoWindow(Exception):
    """This machine cannot show a window. The message says why, and what to install."""


def open_window(session: Session) -> GameWindow:
    """Open a window for a session, ready to `play`."""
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

        return GameWindow(session)
    except Exception as error:
        # The class is matched by name because importing pyglet may be what failed.
        if type(error).__name__ == "NoSuchDisplayException":
            raise NoWindow(no_display) from error
        if isinstance(error, ModuleNotFoundError):
            raise NoWindow(f"{error.name} is missing (pip install arcade)") from error
        remedy = f"on Debian or Ubuntu, install {_LINUX_PACKAGES}" if linux else "install a newer graphics driver"
        reason = " ".join(str(error).split())[:100] or type(error).__name__
        raise NoWindow(f"OpenGL 3.3 is not available: {reason} ({remedy})") from error
