"""Helpers that many tests share."""

from contextlib import suppress

import pytest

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


def files_under(folder):
    """The content of every file at any depth, by its path."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def symlink(link, target):
    """Make a link, or skip the test. Windows refuses most users, and Wine reports success without making one."""
    with suppress(OSError):
        link.symlink_to(target, target_is_directory=(link.parent / target).is_dir())
    if not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")
