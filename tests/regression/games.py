"""Small games for the tests of traces."""

import json
from pathlib import Path

from gmlike.cli import main

BOX = {"width": 32, "height": 32, "origin": [16, 16]}


def write_game(name="game.json", *, events=None, player=None, objects=None, instances=(), **more):
    """A room with obj_player at (100, 100), in the working folder."""
    game = {
        "room": {"width": 320, "height": 240},
        "sprites": {"spr_box": BOX},
        "objects": {
            "obj_wall": {"sprite": "spr_box", "solid": True},
            "obj_player": {"sprite": "spr_box", **(player or {"events": events or {}})},
            **(objects or {}),
        },
        "instances": [*instances, {"object": "obj_player", "x": 100, "y": 100}],
        **more,
    }
    Path(name).write_text(json.dumps(game, indent=1))
    return name


def wall(x, y, xscale=1, yscale=1):
    return {"object": "obj_wall", "x": x, "y": y, "image_xscale": xscale, "image_yscale": yscale}


def write_lines(name, *lines):
    Path(name).write_text("".join(json.dumps(line) + "\n" for line in lines))
    return name


def read_lines(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def record(*options, source="game.json", steps=5, to="t.jsonl"):
    assert main(["trace", source, "--steps", str(steps), "-o", to, *options]) == 0
    return to
