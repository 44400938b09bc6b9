"""Helpers that many tests share."""

from gmlike.assets import Code
from gmlike.loading import script_game, start
from gmlike.profile import Profile


def run_gml(source, *, seed=0, steps=0, limits=None, **profile):
    """Run GML as a script in an empty room, and return the lines that it printed."""
    lines = []
    game = script_game([Code(source, "test.gml")], Profile(**profile))
    world = start(game, seed=seed, limits=limits, prepare=lambda world: setattr(world.console, "output", lines.append))
    world.step(steps)
    return lines
