"""Run `pytest` in this folder."""

from gmlike.testing import LoadRoom


def test_the_wall_stops_the_player(gmlike_room: LoadRoom) -> None:
    game = gmlike_room(".")
    game.hold("vk_left").step(60)
    assert game.instance("obj_player").bbox_left == 32


def test_a_jump_clears_the_block(gmlike_room: LoadRoom) -> None:
    game = gmlike_room(".")
    game.hold("vk_right").step(30)
    game.hold("vk_right", "vk_space").step(120)
    assert game.instance("obj_player").bbox_right == 480
    # To guard every step of the run, take the `gmlike_golden` fixture too,
    # call `gmlike_golden(game)` here, and run `pytest --gmlike-update` once.
