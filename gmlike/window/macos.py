"""Makes macOS's Quit close the window, as its close button does.

Cmd-Q, the Dock's Quit and pyglet's handlers of SIGINT and SIGTERM all send `terminate:` to the application, which calls
C's `exit` from inside the event loop. No `finally` runs, so a recording would be left unfinished and a screenshot
unsaved. The application first calls its delegate's `applicationShouldTerminate:`. pyglet's delegate lacks that method,
so it is added here.
"""

from __future__ import annotations

from functools import cache
from importlib import import_module

import pyglet

# NSApplicationTerminateReply
_CANCEL, _NOW = 0, 1


def _should_terminate(delegate: int, selector: int, sender: int) -> int:
    if not pyglet.app.event_loop.is_running:
        return _NOW
    for window in list(pyglet.app.windows):
        window.dispatch_event("on_close")
    return _CANCEL


@cache
def close_windows_on_quit() -> object:
    """Add the delegate method, once. The cache keeps the ctypes callback alive."""
    runtime = import_module("pyglet.libs.darwin.cocoapy.runtime")
    delegate = runtime.get_class("_AppDelegate")
    return runtime.add_method(delegate, "applicationShouldTerminate:", _should_terminate, b"Q@:@")
