"""What tracks do to instances, and what they draw."""

import pytest

from gmlike import builtins
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.commands import SkewedSprite, Text, WholeSprite
from gmlike.engine.drawing.order import UNDRAWN, draw_rank
from gmlike.window.compositor import Compositor


def track(kind, asset="", *inner, keys=None, more=""):
    keys = keys or (f"{{ stretch = true, asset = '{asset}' }}" if asset else "")
    return f"{{ kind = '{kind}', keys = [{keys}], tracks = [{', '.join(inner)}]{more} }}"


def parameter(name, keys, more=""):
    """`keys` are by frame: a list of values, or the text of a key's other fields."""
    fields = {frame: it if isinstance(it, str) else f"values = {it}" for frame, it in keys.items()}
    listed = ", ".join(f"{{ frame = {frame}, {text} }}" for frame, text in fields.items())
    return track("colour" if "blend" in name else "real", keys=listed, more=f", name = '{name}'{more}")


def sequence(*tracks, name="seq", more="length = 8"):
    return f"sequences.{name} = {{ {more}, tracks = [{', '.join(tracks)}] }}\n"


def drawn(game):
    return [command for each in current_frame(game.world).passes for it in each.drawn for command in it.commands]


SLIDE = parameter("position", {0: [0, 0], 8: [80, -16]})
TENT = "[{ name = 'x', points = [[0, 0], [0.5, 40], [1, 0]] }]"


@pytest.mark.parametrize(
    ("keys", "more", "offsets"),
    [
        ({2: [10, 0], 6: [30, 0]}, "", [10, 10, 15, 20, 25, 30, 30]),
        ({2: [10, 0], 6: [30, 0]}, ", interpolate = false", [10, 10, 10, 10, 10, 30, 30]),
        ({0: "length = 4, values = [10, 0]", 6: [30, 0]}, "", [10, 10, 10, 10, 20, 30]),
        ({0: "stretch = true, values = [10, 0]", 3: [30, 0]}, "", [10, 10, 30]),
        ({1: f"length = 4, values = [{TENT}]", 7: [8, 0]}, "", [0, 20, 40, 20, 0, 4, 8]),
        ({0: "length = 8, values = ['tent']"}, "", [10, 20, 30, 40, 30]),
        ({0: [10, 0]}, ", enabled = false", [-100, -100]),
    ],
)
def test_a_parameter_between_its_keys(show, keys, more, offsets):
    toml = sequence(track("instance", "obj_a", parameter("position", keys, more))) + f"curves.tent.channels = {TENT}"
    game = show(toml)
    assert game.follow(lambda: game.only("obj_a").x - 100, len(offsets)) == offsets


def test_an_instance_goes_through_its_group_the_origin_and_the_element(show):
    inner = track("instance", "obj_a", parameter("position", {0: [10, 0]}), parameter("rotation", {0: [30]}))
    group = track("group", "", inner, parameter("scale", {0: [2, 2]}), parameter("position", {0: [5, 1]}))
    game = show(sequence(group, more="length = 8, origin = [1, 3]"), "layer_sequence_angle(global.it, 90);")
    game.world.step()
    it = game.only("obj_a")
    # It is at (24, -2) from the origin, and a quarter turn takes that to (-2, -24).
    assert (it.x, it.y, it.image_angle, it.image_xscale) == pytest.approx((98, 26, 120, 2), abs=1e-4)


def test_positions_have_32_bits_and_a_mirror_keeps_its_angle(show):
    game = show(
        sequence(track("instance", "obj_a", parameter("position", {0: [0.1, 0]}), parameter("scale", {0: [-1, 2]})))
    )
    game.world.step()
    it = game.only("obj_a")
    assert (it.x, it.image_xscale, it.image_yscale) == (100.09999847412109375, -1, 2)


def test_a_parameter_that_was_never_animated_is_applied_once(show):
    toml = sequence(track("instance", "obj_run", parameter("position", {0: [1, 0]}, ", initial = true")))
    game = show(toml + "objects.obj_run.events.step = 'x += 2'")
    assert game.follow(lambda: game.only("obj_run").x, 3) == [103, 105, 107]


def test_colours_multiply_and_an_image_speed_adds_up(show):
    fade = parameter("blend_multiply", {0: "colour = '#ff0000'", 4: "colour = '#ff00ff', alpha = 0"})
    inner = track("instance", "obj_film", fade, parameter("image_speed", {0: [0], 4: [4]}))
    toml = sequence(track("group", "", inner, parameter("blend_multiply", {0: "colour = '#33ffff'"})))
    game = show(toml + "objects.obj_film.sprite = 'spr_film'")
    game.world.step(2)
    it = game.only("obj_film")
    # The area under the speed is 2 of the sequence's frames, which is 1 of the sprite's.
    assert (it.image_blend, it.image_alpha, it.image_speed, it.image_index) == (0x7F0033, 127 / 255, 2, 1)


def test_an_instance_lives_as_long_as_its_sequence_and_shows_within_its_key(show):
    events = "objects.obj_say.events = { create = 'say([x, in_sequence])', destroy = 'say(in_sequence)' }"
    game = show(
        sequence(track("instance", keys="{ frame = 2, length = 2, asset = 'obj_say' }"), more="length = 5") + events
    )
    assert game.world.instances() == []
    states = game.follow(lambda: (game.only("obj_say").visible, game.only("obj_say").sequence_instance), 5)
    assert states == [(visible, game.struct) for visible in (False, True, True, False)] + [(False, None)]
    builtins.layer_sequence_destroy(game.world, game.world.globals.it)
    assert (game.lines, game.world.instances()) == (["[ 0,1 ]", "0"], [])


OVERRIDE = "sequence_instance_override_object(layer_sequence_get_instance(global.it), obj_a, {});"


def test_an_object_in_place_of_another(show):
    game = show(sequence(*[track("instance", "obj_a", SLIDE)] * 2), OVERRIDE.format("obj_b"))
    game.world.step()
    assert [(each.object_index.__name__, each.x) for each in game.world.instances()] == [("obj_b", 110)] * 2


@pytest.mark.parametrize(("target", "x"), [("windows", 110), ("html5", 107)])
def test_an_instance_in_place_of_an_object_outlives_the_sequence(show, target, x):
    tracks = track("instance", "obj_a", parameter("position", {0: [7, 0]})), track("instance", "obj_a", SLIDE)
    game = show(sequence(*tracks), OVERRIDE.format("instance_create_depth(0, 0, 9, obj_b)"), target=target)
    game.world.step()
    (it,) = game.world.instances()
    assert (it.x, it.depth, it.in_sequence, it.drawn_by_sequence) == (x, 9, True, True)
    assert not it.instance_copy(False).in_sequence
    builtins.layer_sequence_destroy(game.world, game.world.globals.it)
    assert (it.instance_exists(it), it.in_sequence) == (True, False)


def test_a_nested_sequence_has_its_own_speed_origin_and_loop(show):
    inner = sequence(
        track("instance", "obj_a", SLIDE),
        name="inner",
        more="length = 4, speed = 120, playback = 'loop', origin = [3, 0]",
    )
    key = "{ frame = 1, length = 7, asset = 'inner' }"
    outer = track(
        "sequence", "", parameter("position", {0: [1000, 0]}), keys=key, more=", children_ignore_origin = true"
    )
    game = show(sequence(outer) + inner)
    assert game.follow(lambda: game.only("obj_a").x, 4) == [1097, 1117, 1097, 1117]


def test_moving_a_paused_sequence_moves_its_instances_before_they_are_drawn(show):
    game = show(sequence(track("instance", "obj_a", SLIDE)), "layer_sequence_pause(global.it);")
    world = game.world
    world.step()
    builtins.layer_sequence_x(world, world.globals.it, 0)
    builtins.layer_sequence_headpos(world, world.globals.it, 4)
    assert game.follow(lambda: (game.only("obj_a").x, game.only("obj_a").y), 2) == [(40, 42)] * 2


def test_sprites_and_text_are_drawn_in_their_tracks_order(show):
    words = "{ length = 8, text = 'Hi', halign = 1, valign = 2, wrap = true }"
    toml = sequence(
        track("text", "", parameter("frameSize", {0: [60, 20]}), keys=words),
        track("instance", "obj_draw"),
        track("graphic", "spr_box", SLIDE, parameter("scale", {0: [2, 3]}), parameter("origin", {0: [1, 0]})),
        track("graphic", "spr_box", more=", visible = false"),
        track("graphic", "spr_film"),
    )
    game = show(toml + "objects.obj_draw.events = { create = 'depth = 99', draw = 'draw_text(0, 0, 1)' }")
    game.world.step(4)
    film, box, own, text = drawn(game)
    assert (film.sprite.name, film.frame, own.text) == ("spr_film", 2, "1")
    assert box == WholeSprite(box.sprite, 0, 138, 42, 2, 3, 0, 0xFFFFFF, 1)
    assert (type(text), text.x, text.y, text.halign, text.valign, text.width) == (Text, 130, 70, 0.5, 1, 60)
    game.only("obj_draw").drawn_by_sequence = False
    game.world.step()
    assert drawn(game)[0].text == "1"


def test_a_turned_sprite_in_a_stretched_group_is_skewed(show):
    turned = track("graphic", "spr_film", parameter("rotation", {0: [45]}))
    game = show(sequence(track("group", "", turned, parameter("scale", {0: [2, 1]}))))
    game.world.step()
    (command,) = drawn(game)
    assert (type(command), command.corners[1]) == (SkewedSprite, pytest.approx((100 + 8 * 2**0.5, 50 - 4 * 2**0.5)))


def test_an_instance_on_a_hidden_track_has_no_draw_event(show):
    toml = sequence(track("instance", "obj_draw", more=", visible = false"))
    game = show(toml + """objects.obj_draw.events = { draw = 'say("draw")', draw_gui = 'say("gui")' }""")
    game.world.step()
    assert (game.lines, draw_rank(game.world)(game.only("obj_draw"))) == (["gui"], UNDRAWN)


def test_an_instance_on_a_hidden_track_is_not_drawn_by_the_window(show):
    game = show(sequence(track("instance", "obj_plain", more=", visible = false")) + "objects.obj_plain = {}")
    game.world.step()
    compositor = Compositor(game.world)
    compositor.compose(64, 64)
    assert draw_rank(game.world)(game.only("obj_plain")) == UNDRAWN
    assert UNDRAWN not in compositor.painter.sprite_cache.ranks


def test_what_is_skipped_is_said(show, capsys):
    parts = (
        track(f"clipmask_{part}", "", track("graphic", it))
        for part, it in (("mask", "spr_box"), ("subject", "spr_film"))
    )
    game = show(sequence(track("clipmask", "", *parts)))
    game.world.step()
    assert "clipping masks" in capsys.readouterr().err
    assert [command.sprite.name for command in drawn(game)] == ["spr_film"]


def test_a_game_may_move_an_active_track(show):
    game = show(sequence(track("graphic", "spr_box")))
    game.world.step()
    game.struct.activeTracks[0].posx = 7
    game.world.step()
    assert (drawn(game)[0].x, game.struct.activeTracks[0].matrix[12]) == (107, 3)


PLACED = """
[[layers]]
name = "Show"
kind = "assets"
sequences = [{ sequence = "seq", x = 5, y = 0, head_position = 2, speed_scale = 0.5 }]
"""


def test_a_snapshot_rewinds_a_placed_sequence(show):
    game = show(sequence(track("instance", "obj_a", SLIDE)) + PLACED, creates=False)
    for expected in ([30, 35], [40, 45]):
        snapshot = game.world.snapshot()
        assert game.follow(lambda: game.only("obj_a").x, 2) == expected
        game.world.restore(snapshot)
        assert game.follow(lambda: game.only("obj_a").x, 2) == expected


@pytest.mark.parametrize(("persistent", "x"), [(True, 1025), (False, 30)])
def test_a_sequence_starts_afresh_on_each_visit_and_a_persistent_room_keeps_its_element(show, persistent, x):
    game = show(sequence(track("instance", "obj_a", SLIDE)) + PLACED, creates=False)
    world = game.world
    first, other = world.rooms.current, builtins.room_add(world)
    world.rooms.persistent = persistent
    builtins.layer_sequence_x(world, game.struct.elementID, 1000)
    world.step(2)
    for room in (other, first):
        world.rooms.goto(room)
        world.step()
        world.step(3 if room is other else 1)
        assert len(world.instances()) == (room is first)
    assert game.only("obj_a").x == x


def test_a_sequence_put_in_another_room_starts_with_that_room(show):
    start = """global.to = room_add(); layer_set_target_room(global.to);
    layer_sequence_create(layer_create(0), 1, 0, seq); layer_reset_target_room();"""
    game = show(sequence(track("instance", "obj_a", SLIDE)), start, creates=False)
    assert game.follow(game.world.instances, 1) == [[]]
    game.world.rooms.goto(game.world.globals.to)
    game.world.step(2)
    assert game.only("obj_a").x == 11
