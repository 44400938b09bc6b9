"""Helpers that many tests share."""

from gmlike.assets import Code, Game, Room, Script
from gmlike.loading import start
from gmlike.profile import Profile


def run_gml(source, *, seed=0, steps=0, limits=None, **profile):
    """Run GML as a script in an empty room, and return the lines that it printed."""
    lines = []
    game = Game(
        profile=Profile(**profile),
        scripts=(Script(name="test_script", index=0, code=Code(source, "test.gml")),),
        rooms=(Room(name="room", index=0, width=640, height=480),),
    )
    world = start(game, seed=seed, limits=limits, prepare=lambda world: setattr(world.console, "output", lines.append))
    world.step(steps)
    return lines
