"""Shows one room after each of some pieces of GML, which it takes as JSON: `python filtered.py FOLDER`."""

import json
import sys
from pathlib import Path

from PIL import Image

from gmlike import load

WIDTH, HEIGHT = 80, 60
BACK, THING, TOP = (40, 80, 120), (200, 100, 0), (0, 255, 0)
# The layers, from the bottom up, are `back`, `things`, `fx` and `top`.
HELPERS = """
function put(layer_name, name, parameters = {}, single = false) {
    var fx = fx_create(name);
    fx_set_parameters(fx, parameters);
    fx_set_single_layer(fx, single);
    layer_set_fx(layer_name, fx);
}
function below(name, parameters = {}) { put("fx", name, parameters); }
function alone(name, parameters = {}) { put("things", name, parameters, true); }
"""


def room(folder, cases):
    """A square of 10 pixels is at (20, 10) on `things`, a half transparent one at (50, 40), and one on `top`."""
    for name, colour in (("thing", THING), ("top", TOP)):
        Image.new("RGB", (10, 10), colour).save(folder / f"{name}.png")
    branches = "\n".join(f"case {number}: {code}; break;" for number, code in enumerate(cases))
    events = {"create": "global.number = -1; gui = undefined", "draw_gui": "if (gui != undefined) gui()"}
    source = {
        "room": {"width": WIDTH, "height": HEIGHT},
        "scripts": [{"name": "helpers", "code": HELPERS}],
        "sprites": {f"spr_{name}": {"image": f"{name}.png"} for name in ("thing", "top")},
        "objects": {"o": {"events": events | {"step": f"switch (global.number) {{ {branches} }}"}}, "box": {}},
        "layers": [
            {"name": "top", "kind": "assets", "depth": 0, "sprites": [{"sprite": "spr_top", "x": 0, "y": 50}]},
            {"name": "fx", "kind": "effect", "depth": 10},
            {"name": "things", "depth": 20},
            {"name": "back", "kind": "background", "depth": 30, "colour": "#" + bytes(BACK).hex()},
        ],
        "instances": [
            {"object": "o", "x": 0, "y": 0, "layer": "things"},
            {"object": "box", "x": 20, "y": 10, "layer": "things"},
            {"object": "box", "x": 50, "y": 40, "layer": "things", "image_alpha": 0.5},
        ],
    }
    source["objects"]["box"]["sprite"] = "spr_thing"
    (folder / "room.json").write_text(json.dumps(source))
    return load(folder / "room.json")


if __name__ == "__main__":
    import arcade

    from gmlike.window import WorldView

    folder, cases = Path(sys.argv[1]), json.load(sys.stdin)
    world = room(folder, cases)
    # Twice the game's size, with bars at the sides.
    arcade.Window(2 * WIDTH + 20, 2 * HEIGHT).show_view(view := WorldView(world))
    start = world.snapshot()
    for number in range(len(cases)):
        world.restore(start)
        world.globals.number = number
        world.step()
        view.on_draw()
        arcade.get_image().convert("RGB").save(folder / f"{number}.png")
