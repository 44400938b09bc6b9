"""Small games written in a test."""

import json

from gmlike import loading


def write_game(folder, objects, instances=None, **keys):
    """A JSON room file. `objects` gives each object's events, and its other keys with a capital letter."""
    definitions = {
        name: {
            "sprite": "spr_box",
            **({} if "Python" in parts else {"events": {k: code for k, code in parts.items() if k.islower()}}),
            **{key.lower(): value for key, value in parts.items() if not key.islower()},
        }
        for name, parts in objects.items()
    }
    placed = [(name, 0, 0) for name in objects] if instances is None else instances
    room = {
        "room": {"width": 320, "height": 240},
        "sprites": {"spr_box": {"width": 16, "height": 16}},
        "objects": definitions,
        "instances": [{"object": name, "x": x, "y": y} for name, x, y in placed],
        **keys,
    }
    path = folder / "game.json"
    path.write_text(json.dumps(room, indent=1), encoding="utf-8")
    return path


def play(path, *, steps=0, limits=None, **settings):
    """The lines that a game prints in so many steps."""
    lines = []
    game = loading.read(path, **settings)
    world = loading.start(game, limits=limits, prepare=lambda world: setattr(world.console, "output", lines.append))
    world.step(steps)
    return lines
