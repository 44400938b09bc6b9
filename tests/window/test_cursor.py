"""`cursor_sprite`."""

import math

import pytest
from PIL import Image

from gmlike import Sprite, World, builtins
from gmlike.engine.drawing.cursor import Cursor
from gmlike.engine.host.display import Display
from tests.window.remote import remote

RED, GREEN, WHITE = (255, 0, 0), (0, 255, 0), (255, 255, 255)
# Neither the view, nor the GUI's size, nor the draw state that is left behind affects it.
ROOM = """
room = { width = 900, height = 900, views_enabled = true }
views = [{ visible = true, x = 300, y = 300, width = 100, height = 50, port_width = 200, port_height = 100 }]
sprites.hand = { image = "hand.png", frames = 2, origin = [4, 4] }
instances = [{ object = "o", x = 0, y = 0 }]
[objects.o.events]
create = "display_set_gui_size(50, 25);"
step = "cursor_sprite = mouse_check_button(mb_left) ? -1 : hand;"
draw_gui_end = '''
gpu_set_blendmode(bm_normal); draw_set_alpha(1); draw_rectangle(0, 0, 50, 25, false);
gpu_set_blendmode(bm_add); draw_set_alpha(0.5);
'''
"""


def frames(world, steps):
    shown = []
    for _ in range(steps):
        world.step()
        shown += [each.drawn[0].commands[0].frame for each in world.part(Cursor).passes()]
    return shown


def test_it_shows_one_frame_a_step_whatever_the_sprite_s_speed():
    world, sprite = World(), Sprite(8, 8, frames=3, fps=1)
    assert frames(world, 2) == []
    builtins.action_set_cursor(world, sprite, False)
    assert frames(world, 4) == [0, 1, 2, 0] and world.part(Display).cursor == builtins.cr_none
    builtins.set_cursor_sprite(world, sprite)
    assert frames(world, 2) == [1, 2]


@pytest.mark.parametrize("value", [-1, -4, 99, None, "text", math.nan, math.inf])
def test_what_is_not_a_sprite_draws_nothing(value):
    builtins.set_cursor_sprite(world := World(), value)
    assert frames(world, 1) == []


def test_it_follows_the_real_pointer_on_top_of_the_gui(desktop, tmp_path):
    strip = Image.new("RGB", (16, 8), RED)
    strip.paste(GREEN, (8, 0, 16, 8))
    strip.save(tmp_path / "hand.png")
    (tmp_path / "a.toml").write_text(ROOM)
    with remote(desktop, tmp_path, "a.toml") as window:
        window.do("mousemove", *window.at(360.1, 320.1))
        # Its 8 pixels of the window are 4 of the room.
        for colour in (RED, GREEN):
            window.until(lambda colour=colour: window.colours(358, 318, 362, 322) == {colour})
        assert window.colours(362, 310, 370, 330) == window.colours(350, 310, 370, 318) == {WHITE}
        window.do("mousedown", 1)
        try:
            window.until(lambda: window.colours(350, 310, 370, 330) == {WHITE})
        finally:
            window.do("mouseup", 1)
