"""The time of a frame that has no surface, shader or particle, beside the first release's."""

import json
import sys
import tempfile
import time
from pathlib import Path

FRAMES, TURNS = 10, 30
DRAW = """
draw_self();
draw_set_colour(c_white);
draw_text(x, y - 16, "hp 3");
draw_rectangle(x, y - 2, x + 8, y - 1, false);
if (number mod 20 == 0) { gpu_set_blendmode(bm_add); draw_sprite(dot, 0, x, y); gpu_set_blendmode(bm_normal); }
"""
DRAWN = {
    "room": {"width": 640, "height": 480},
    "sprites": {"dot": {"width": 8, "height": 8}},
    "objects": {
        "o": {"sprite": "dot", "events": {"step": "if (number mod 4 == 0) x = (x + 1) mod 640;", "draw": DRAW}}
    },
    "instances": [
        {"object": "o", "x": n * 37 % 640, "y": n * 53 % 480, "variables": {"number": n}} for n in range(300)
    ],
}


def measure() -> bool:
    from tests.benchmarks.commits import RELEASE, checkout, worker
    from tests.benchmarks.crowds import path_of
    from tests.benchmarks.timing import medians, report

    met = True
    with tempfile.TemporaryDirectory() as folder, checkout(RELEASE) as old, checkout(None) as new:
        (drawn := Path(folder, "drawn.json")).write_text(json.dumps(DRAWN))
        for name, room in {"platformer": path_of("platformer"), "300 Draw events": drawn}.items():
            with worker(old, __file__, room) as release, worker(new, __file__, room) as now:

                def play_round(release=release, now=now) -> dict[str, float]:
                    before, after = release(), now()
                    return {"frame": after["frame"] / before["frame"], "both": after["both"] / before["both"]}

                figures = medians(play_round, TURNS)
            met &= report(f"{name}: a frame, over the release's", figures["frame"], "x", most=1.05)
            met &= report(f"{name}: with its step", figures["both"], "x", most=1.05)
    return met


def measure_unread() -> bool:
    """Drawing on a surface that is never read, beside the same drawing on the screen, with no window."""
    from gmlike import load
    from tests.benchmarks.timing import medians, report, side_by_side

    worlds, paint = {}, "repeat (200) draw_sprite(dot, 0, x++ mod 640, 8);"
    events = {
        "screen": paint,
        "surface": f"surface_set_target(s); {paint} surface_reset_target(); draw_surface(s, 0, 0);",
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, draw in events.items():
            objects = {"o": {"events": {"create": "s = surface_create(640, 480);", "draw": draw}}}
            room = DRAWN | {"objects": objects, "instances": [{"object": "o", "x": 0, "y": 0}]}
            (path := Path(folder, "room.json")).write_text(json.dumps(room))
            worlds[name] = load(path)
    costs = medians(lambda: side_by_side({name: (world.step, 1000) for name, world in worlds.items()}))
    return report("painting on a surface, over on the screen", costs["surface"] / costs["screen"], "x", most=1.5)


def main() -> bool:
    from tests.benchmarks.display import in_own_display

    return in_own_display(__name__) & measure_unread()


def serve(room: str) -> None:
    """This runs with either gmlike, so it uses only what both have."""
    from gmlike import load
    from gmlike.window import Session, open_window

    world = load(room)
    window = open_window(Session(world))
    window.set_visible()
    window.dispatch_events()
    view = getattr(window, "game_view", window)
    for _ in sys.stdin:
        start, frames = time.process_time(), 0
        for _ in range(FRAMES):
            world.step()
            frames -= time.process_time()
            view.on_draw()
            window.ctx.finish()
            frames += time.process_time()
        print(json.dumps({"frame": frames, "both": time.process_time() - start}), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
