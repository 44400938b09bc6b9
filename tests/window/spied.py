"""`gmlike`, with each frame's text and the places of things in it written to frame.json for a test to read."""

import json
import sys
from pathlib import Path

from gmlike.cli import main
from gmlike.engine.drawing.commands import Text
from gmlike.painting.projections import to_port
from gmlike.window.debugger.hotspots import Track
from gmlike.window.game_window import GameWindow


def describe(window):
    view, session = window.debug_view, window.session
    frame = {"open": view is not None, "step": session.played, "size": window.get_size(), "text": [], "settled": True}
    frame["instances"] = {each.__asset_name__: (each.x, each.y) for each in session.world.roster.active}
    frame["help"], frame["room"] = window.compositor.help, session.world.rooms.current.name
    frame["location"] = window.get_location()
    frame["corners"] = [to_port(window.compositor.view, n, n) for n in (0, 1)]
    if view or window.debugger:
        pens = window.game_view._debug.view.pens
        texts = [each for pen in pens for each in (*pen.commands, *pen.on_top) if isinstance(each, Text)]
        frame["text"] = [(each.text, each.x, each.y, each.face.pixels, each.face.width(each.text)) for each in texts]
    if view:
        frame["track"] = next((area.y + area.height / 2, *it) for area, it in view.hotspots if isinstance(it, Track))
        frame["settled"] = view.debugger.goal is None and not view.debugger.progress
        frame["prompt"] = view.commands.prompt is not None
        frame["paused"] = view.debugger.paused
    return frame


def flip(window, flip=GameWindow.flip):
    flip(window)
    if hasattr(window, "game_view"):
        Path("frame.new").write_text(json.dumps(describe(window)))
        Path("frame.new").replace("frame.json")


if __name__ == "__main__":
    GameWindow.flip = flip
    sys.exit(main())
