"""Plays small games in one real window, and gives each one's picture. Run as a program, it takes them as JSON."""

import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

WIDTH, HEIGHT, SCALE = 8, 4, 2
# The picture is put away from the framebuffer's corner, as a WorldView's may be.
MARGIN = 3
COLOURS = {
    "r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255), "w": (255, 255, 255), ".": (0, 0, 0), "y": (255, 255, 0),
    "c": (0, 255, 255), "m": (255, 0, 255), "h": (128, 0, 0), "e": (128, 128, 128),
}  # fmt: skip
HELPERS = """
function dot(x, y, colour) { draw_rectangle_colour(x, y, x, y, colour, colour, colour, colour, false); }
function on(surface) { surface_set_target(surface); return surface; }
function off() { surface_reset_target(); }
"""


def scene(create="", *, shaders=None, play="step(1)", settings=None, **events):
    """A black room with one instance. The sprite `quad` is red and green above blue and a transparent pixel.

    `play` is Python, with `step(n)`, `show()`, `world`, `it` and `notes`. A frame is shown after it in any case.
    """
    source = {
        "target": "windows", "room": {"width": WIDTH, "height": HEIGHT},
        "layers": [{"name": "Top", "depth": -5}, {"name": "Instances", "depth": 0},
                   {"name": "Back", "kind": "background", "colour": "#000000", "depth": 100}],
        "scripts": [{"name": "helpers", "code": HELPERS}],
        "sprites": {"quad": {"image": "quad.png"}, "pair": {"image": "pair.png"}},
        "shaders": shaders or {},
        "objects": {"o": {"events": {"create": create} | events}, "plain": {"sprite": "quad"}},
        "instances": [{"object": "o", "x": 0, "y": 0, "layer": "Instances"}],
    }  # fmt: skip
    return {"source": source | (settings or {}), "play": play}


def letters(pixels):
    """Rows of letters, for colours that are within a GPU's rounding of those above."""
    near = lambda pixel, colour: all(abs(a - b) <= 2 for a, b in zip(pixel, colour, strict=False))  # noqa: E731
    text = "".join(next((name for name, it in COLOURS.items() if near(pixel, it)), "?") for pixel in pixels)
    return " ".join(text[at : at + WIDTH] for at in range(0, len(text), WIDTH))


def play_all(scenes, folder, environment):
    """By name: `shown` and `read` pixels, `notices`, `notes` and `calls` of the last frame; or else an `error`."""
    for name, colours in {"quad": "rgb ", "pair": ".w"}.items():
        image = Image.new("RGBA", (2, len(colours) // 2))
        image.putdata([(*COLOURS[letter], 255) if letter != " " else (0, 0, 0, 0) for letter in colours])
        image.save(folder / f"{name}.png")
    # One pixel outside a shape and one inside, for a spread of 2.
    Image.frombytes("RGBA", (2, 1), bytes([255, 255, 255, 64, 255, 255, 255, 191])).save(folder / "field.png")
    options = {"cwd": folder, "env": environment, "capture_output": True, "text": True, "timeout": 300}
    done = subprocess.run([sys.executable, __file__], input=json.dumps(scenes), **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def _play(window, source, play):
    import arcade
    from pyglet import gl

    from gmlike import load
    from gmlike.engine.drawing.targets import APPLICATION
    from gmlike.library.surfaces.pixels import read
    from gmlike.window import WorldView

    Path("game.json").write_text(json.dumps(source))
    world, notes = load("game.json"), []
    size = WIDTH * SCALE, HEIGHT * SCALE
    view = WorldView(world, window, viewport=arcade.LBWH(MARGIN, MARGIN, *size), gamepads=False)
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture((size[0] + 9, size[1] + 9))])

    def show():
        with target.activate():
            view.on_draw()
            image = Image.frombytes("RGBA", size, target.read(viewport=(MARGIN, MARGIN, *size), components=4))
        assert gl.glGetError() == gl.GL_NO_ERROR
        assert image.getchannel("A").getextrema() == (255, 255), "the window is not opaque"
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return [image.getpixel((x * SCALE, y * SCALE))[:3] for y in range(HEIGHT) for x in range(WIDTH)]

    names = {"step": world.step, "show": lambda: letters(show()), "world": world, "notes": notes, "view": view}
    exec(play, names | {"it": world.instances("o")[0]})
    result = {"shown": show(), "notices": list(world.console.notices), "notes": notes}
    result["calls"] = sum(bool(count or batch.mesh) for batch, count in view._compositor.painter.painted.spans())
    pixels = read(world, APPLICATION)[1]
    return result | {"read": [list(pixels[at : at + 3]) for at in range(0, len(pixels), 4)]}


if __name__ == "__main__":
    import traceback

    import arcade

    window, results = arcade.Window(64, 64, visible=False, antialiasing=False), {}
    for name, each in json.load(sys.stdin).items():
        try:
            results[name] = _play(window, **each)
        except Exception:
            results[name] = {"error": traceback.format_exc()}
    json.dump(results, sys.stdout)
