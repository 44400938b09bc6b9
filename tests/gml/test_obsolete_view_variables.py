"""`view_xview` and its kin, in games from after Studio 1.x."""

import pytest

from tests.gml.games import play, write_game
from tests.support import run_gml

VIEWS = [{"visible": True, "x": 5, "width": 160, "height": 120, "port_width": 320, "port_height": 240}]


@pytest.mark.parametrize("target", ["html5", "windows"])
def test_they_start_as_the_rooms_views_and_are_cut_off_from_the_camera(tmp_path, target):
    write = "camera_set_view_size(view_camera[0], 50, 50); view_xview[0] += 2;"
    read = 'show_debug_message($"{view_xview[0]} {view_wview[0]} {view_hview} {camera_get_view_x(view_camera[0])}");'
    room = {"width": 320, "height": 240, "views_enabled": True}
    game = write_game(tmp_path, {"obj_a": {"create": write}, "obj_b": {"step": read}}, views=VIEWS, room=room)
    assert play(game, steps=2, target=target) == ["7 160 120 5"] * 2


@pytest.mark.parametrize(
    "source",
    [
        "view_angle = 3; with ({}) view_angle = 4; show_debug_message(view_angle);",
        "view_object[2] = 0; show_debug_message(array_length(view_object));",
        "with ({view_wview: 3}) show_debug_message(view_wview);",
        "with ({view_wview: [3]}) show_debug_message(view_wview[0]);",
        "self.view_hview = [3]; show_debug_message(view_hview[0]);",
        'variable_struct_set(self, "view_hspeed", 3); show_debug_message(view_hspeed);',
        "function Eye() constructor { static view_angle = 3; show_debug_message(view_angle); } new Eye();",
        "function view_xview() { return 3; } show_debug_message(view_xview());",
        "#macro view_yview 3\nshow_debug_message(view_yview);",
    ],
)
def test_a_game_may_have_its_own_variable_of_such_a_name(source):
    assert run_gml(source) == ["3"]
