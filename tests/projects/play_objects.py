"""Play each of a project's test objects by itself, for a library whose tests are objects to put in a room.

example: python tests/projects/play_objects.py Scribble.yyp 'obj_(test|example)_.*'

An object passes if it raises no error. The placed instances whose names match are removed first.
"""

import argparse
import re
import sys
from pathlib import Path

from gmlike import GmlikeError, loading
from gmlike.regression.random_play import RandomPlayer


def play_objects(source, pattern, steps):
    """Yield the name of each object that matches, with its error or None."""
    world = loading.start(loading.read(source), prepare=lambda world: setattr(world.console, "output", lambda _: None))
    for instance in world.instances():
        if re.fullmatch(pattern, instance.__asset_name__):
            instance.instance_destroy()
    start = world.snapshot()
    for name in (asset.name for asset in world.game.objects if re.fullmatch(pattern, asset.name)):
        world.restore(start)
        player = RandomPlayer(0)
        try:
            world.create(name, 0, 0)
            while player.step < steps and not world.ended:
                player.feed(world)
                world.step()
        except GmlikeError as error:
            yield name, " ".join(str(error).split())[:400]
        else:
            yield name, None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("pattern", help="a regular expression for the objects' whole names")
    parser.add_argument("--steps", type=int, default=30, help="steps of random input for each (default: 30)")
    args = parser.parse_args()
    errors = []
    for name, error in play_objects(args.project, args.pattern, args.steps):
        errors.append(error)
        if error:
            print(f"{name}: {error}", flush=True)
    print(f"{errors.count(None)} of {len(errors)} ran without an error")
    return int(not errors or any(errors))


if __name__ == "__main__":
    sys.exit(main())
