def test_left_alone(gmlike_room, gmlike_golden):
    game = gmlike_room("wave.toml", watch="obj_bob:vv")
    gmlike_golden(game.step(310))


def test_changed_between_steps(gmlike_room, gmlike_golden):
    game = gmlike_room("wave.toml", watch="obj_bob:vv").step(2)
    game.instance("obj_bob").t = 290
    gmlike_golden(game.step(10), "late")
