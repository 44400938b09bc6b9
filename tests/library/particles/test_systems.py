"""Systems in rooms and sequences, their assets, and effects."""

import pytest

from gmlike import Instance, builtins, load
from gmlike.cli import main
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.render_state import BLEND_MODES
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.errors import GameError, InputError
from gmlike.formats import read_game
from gmlike.library.accessors import struct_of
from gmlike.painting.painter import Painter
from tests.library.built_ins import BuiltIns
from tests.library.particles.stage import Stage, drawn, quads_of
from tests.library.scenes import SECOND, constant

GAME = """
room = { width = 320, height = 240 }
sprites.spr_dot = { width = 4, height = 4, origin = [2, 2] }

[particle_systems.ps_fire]
origin = [3, 4]

[[particle_systems.ps_fire.emitters]]
name = "flame"
number = 1
region = [10, 10, 0, 0]
interval = [2, 2]
particle = { shape = "square", speed = [1, 1], life = [9, 9], colours = ["#ff0000"], additive = true }

[[particle_systems.ps_fire.emitters]]
name = "puff"
mode = "burst"
number = 2
particle = { sprite = "spr_dot", life = [3, 3], death_number = 1, death_type = { shape = "none", life = [2, 2] } }

[sequences.seq]
length = 6
playback = "loop"
tracks = [{ kind = "particlesystem", keys = [{ length = 6, asset = "ps_fire" }] }]

[objects.obj_counter]
events.create = 'ps = part_system_create(ps_fire); part_system_automatic_draw(ps, false); n = 0;'
events.step = 'n = part_particles_count(ps);'

[[layers]]
name = "Fx"
kind = "assets"
"""
PLACED = 'particles = [{ name = "it", system = "ps_fire", x = 100, y = 50, xscale = 2, angle = 90, alpha = 0.2 }]\n'
COUNTER = '[[instances]]\nobject = "obj_counter"\nx = 0\ny = 0\n'


@pytest.fixture
def play(tmp_path):
    def start(text=GAME):
        (tmp_path / "fire.toml").write_text(text)
        game = BuiltIns(world=load(tmp_path / "fire.toml"))
        return game, game.asset_get_index("ps_fire")

    return start


@pytest.mark.parametrize(("is_global", "centres"), [(False, [(100, 38), (100, 39)]), (True, [(12, 0), (100, 39)])])
def test_position_angle_and_global_space(stage, is_global, centres):
    stage.part_system_global_space(stage.ps, is_global)
    stage.make(1, 10, 0, speed=(1, 1, 0, 0))
    stage.world.step()
    stage.part_system_position(stage.ps, 100, 50)
    stage.part_system_angle(stage.ps, 90)
    stage.make(1, 10, 0)
    assert stage.follow(stage.centres, 1) == [centres]


def test_a_system_s_colour_multiplies(stage):
    stage.make(colour1=(0xFF80FF,), alpha1=(0.5,))
    stage.part_system_colour(stage.ps, 0x00FF40, 0.4)
    assert stage.drawn()[0][1:3] == (0x008040, 51)


def test_updating_and_drawing_by_hand(stage):
    stage.make(speed=(1, 1, 0, 0))
    stage.part_system_automatic_update(stage.ps, False)
    stage.world.step(3)
    stage.part_system_update(stage.ps)
    assert stage.centres() == [(1, 0)]
    stage.part_system_automatic_draw(stage.ps, False)
    assert (stage.centres(), stage.count()) == ([], 1)
    stage.part_system_clear(stage.ps)
    stage.make()
    assert stage.follow(stage.centres, 1) == [[(1, 0)]]


def test_a_pixel_read_sees_particles_as_they_were_drawn_and_is_a_stand_in(stage):
    stage.make(1, 3, 2, shape=(constant("pt_shape_pixel"),), colour1=(0x123456,), speed=(1, 1, 0, 0))
    stage.surface_set_target(surface := stage.surface_create(8, 4))
    stage.part_system_drawit(stage.ps)
    stage.surface_reset_target()
    stage.world.step()
    assert [stage.surface_getpixel(surface, x, 1) for x in (1, 2, 3)] == [0, 0x123456, 0]
    assert stage.world.console.stand_ins == ["reading pixels"]


def test_each_run_of_one_blend_mode_is_one_batch(stage):
    star, light = stage.new_type(shape=(constant("pt_shape_star"),)), stage.new_type(blend=(True,))
    for kind in (stage.pt, star, stage.pt, light, light, star):
        stage.part_particles_create(stage.ps, 0, 0, kind, 10)
    painter, area = Painter(stage.world), Area(0, 0, 100, 100)
    painter.paint(Projection(area, area), [command for _, command in stage.world.hooks.particles.drawn_in_room()])
    spans = [(batch.state.blend, count) for batch, count in painter.painted.spans()]
    assert spans == [(BLEND_MODES[0], 30), (BLEND_MODES[1], 20), (BLEND_MODES[0], 10)]


def test_a_system_on_a_ui_layer_is_drawn_with_that_layer(play):
    game, fire = play(GAME + '[[ui_layers]]\nname = "Hud"\n')
    game.part_system_create_layer("Hud", True, fire)
    game.world.step()
    commands = [it for each in current_frame(game.world).passes for result in each.drawn for it in result.commands]
    assert (len(quads_of(game.world, commands)), drawn(game.world)) == (2, [])


def test_a_layer_gives_depth_and_visibility(stage):
    stage.make(1, 1, 0)
    stage.part_particles_create(layered := stage.part_system_create_layer("Things", False), 2, 0, stage.pt, 1)
    assert stage.centres() == [(2, 0), (1, 0)]
    stage.part_system_depth(stage.ps, 101)
    assert stage.centres() == [(1, 0), (2, 0)]
    stage.layer_set_visible("Things", False)
    assert stage.centres() == [(1, 0)]
    assert [stage.part_system_get_layer(it) for it in (stage.ps, layered)] == [0, stage.layer_get_id("Things")]


def test_only_persistent_systems_go_to_the_next_room_and_take_their_layer(stage):
    kept, lost = (stage.part_system_create_layer("Things", persistent) for persistent in (True, False))
    for x, system in enumerate((stage.ps, kept, lost)):
        stage.part_particles_create(system, x, 0, stage.pt, 1)
    stage.effect_create_above(constant("ef_star"), 3, 0, 0, 0)
    stage.effect_create_depth(0, constant("ef_star"), 4, 0, 0, 0)
    stage.room_goto(SECOND)
    stage.world.step()
    assert [stage.part_system_exists(it) for it in (stage.ps, kept, lost)] == [True, True, False]
    assert stage.centres() == [(1, 0), (0, 0), (3, 0)]
    layer = stage.part_system_get_layer(kept)
    assert (stage.layer_get_name(layer), stage.layer_get_depth(layer)) == ("Things", 100)


def test_a_system_from_an_asset_bursts_at_once_and_streams(play):
    game, fire = play()
    system = game.part_system_create(fire)
    counts = [game.part_particles_count(system)]
    counts += [game.world.step() or game.part_particles_count(system) for _ in range(4)]
    # Two puffs, whose unseen children last until the fourth step, and a flame in every second step.
    assert counts == [2, 2, 3, 3, 2]


def test_bursting_an_asset_draws_its_first_emitter_on_top(play):
    game, fire = play()
    game.part_particles_burst(game.part_system_create(), 5, 6, fire)
    assert [(it.centre, it.size[0]) for it in drawn(game.world)] == [((5, 6), 4), ((5, 6), 4), ((15, 6), 64)]


def test_a_placed_system_follows_its_element(play):
    game, _ = play(GAME + PLACED)
    game.world.step(5)
    assert [(it.centre, it.alpha) for it in drawn(game.world)] == [((100, 24), 51), ((100, 28), 51)]
    game.layer_particle_x(element := game.layer_particle_get_id("Fx", "it"), 7)
    game.part_system_position(game.layer_particle_get_instance(element), 1, 0)
    assert drawn(game.world)[0].centre == (8, 24)
    game.room_restart()
    game.world.step()
    assert [it.centre for it in drawn(game.world)] == [(100, 50)] * 2


def test_loading_a_game_from_another_visit_starts_its_placed_systems_again(play):
    game, _ = play(GAME + PLACED)
    game.game_save("slot")
    game.room_restart()
    game.world.step(6)
    game.game_load("slot")
    game.world.step(2)
    assert [it.centre for it in drawn(game.world)] == [(100, 50)] * 2


def test_a_sequence_s_track_plays_and_bursts_again_on_each_lap(play):
    game, _ = play()
    element = game.layer_sequence_create("Fx", 30, 40, game.asset_get_index("seq"))

    def step():
        game.world.step()
        commands = [it for each in current_frame(game.world).passes for result in each.drawn for it in result.commands]
        return [it.centre for it in quads_of(game.world, commands)]

    shown = [step() for _ in range(6)]
    assert shown[0] == [(30, 40)] * 2
    assert shown[4] == [(42, 40), (40, 40)]
    assert shown[5] == [(30, 40), (30, 40), (43, 40), (41, 40)]
    game.layer_sequence_pause(element)
    assert step() == shown[5]


def test_info_describes_an_asset_and_makes_a_copy_of_it(play):
    game, fire = play()
    info = game.particle_get_info(fire)
    flame, puff = info.emitters
    assert (info.name, info.xorigin, info.oldtonew, flame.name, puff.mode) == ("ps_fire", 3, True, "flame", 1)
    assert (flame.xmax, flame.interval_min, flame.interval_unit, puff.parttype.sprite.name) == (10, 2, 1, "spr_dot")
    assert (flame.parttype.speed_max, flame.parttype.color1, flame.parttype.shape) == (1, 255, game.pt_shape_square)
    assert game.part_type_exists(puff.parttype.death_type) and flame.parttype.death_type == -1
    flame.number, flame.parttype.life_max = 4.0, 20.0
    copy = game.particle_add(info)
    live = game.part_system_get_info(system := game.part_system_create(copy))
    own = live.emitters[0].parttype
    assert ([it.number for it in live.emitters], own.life_max, game.part_particles_count(system)) == ([4, 2], 20, 2)
    game.particle_delete(copy)
    assert (game.particle_exists(copy), game.part_type_exists(own.ind)) == (False, False)
    assert game.part_type_exists(flame.parttype.ind)


def test_an_asset_s_type_is_shared_by_its_systems(play):
    game, fire = play()
    game.part_system_create(fire)
    game.part_type_scale(game.particle_get_info(fire).emitters[1].parttype.ind, 3, 3)
    assert drawn(game.world)[0].size == (12, 12)


def test_particle_add_names_a_bad_entry(stage):
    emitter = struct_of(stage.world, parttype=struct_of(stage.world, life_min="long"))
    with pytest.raises(GameError, match="needs a number for a particle type's life_min"):
        stage.particle_add(struct_of(stage.world, emitters=[emitter]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"square"', '"sqare"', "square"),
        ("speed = [1, 1]", "speed = [1]", r"\[min, max\]"),
        ('["#ff0000"]', "[]", "one to three colours"),
        ('{ shape = "none", life = [2, 2] }', "{ step_type = " * 6 + "{}" + " }" * 6, "nested 6 deep"),
    ],
)
def test_a_bad_room_file(play, old, new, message):
    with pytest.raises(InputError, match=message):
        play(GAME.replace(old, new))


def test_a_port_keeps_particle_systems_and_their_counts(play, tmp_path):
    game, _ = play(GAME + PLACED + COUNTER)
    source, port = tmp_path / "fire.toml", tmp_path / "port"
    assert main(["port", str(source), "-o", str(port)]) == 0
    original, ported = (read_game(it).particle_systems[0] for it in (source, port))
    assert (ported.emitters, ported.origin) == (original.emitters, (3, 4))
    for world in (game.world, load(port)):
        world.step(4)
        assert (world.instances("obj_counter")[0].n, len(drawn(world))) == (3, 2)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("explosion", [21] * 3), ("firework", [75, 150, 250]), ("smoke", [6, 11, 16]), ("smokeup", [6, 11, 16]),
        ("rain", [2, 5, 9]), ("snow", [1, 3, 7]),
        *((name, [1] * 3) for name in ("ring", "ellipse", "star", "spark", "flare", "cloud")),
    ],
)  # fmt: skip
def test_each_effect_in_each_size(stage, name, counts):
    for size, count in enumerate(counts):
        stage.effect_clear()
        stage.effect_create_layer("Things", constant(f"ef_{name}"), 0, 0, size, 255)
        colours = [it.colour for it in stage.drawn()]
        assert (len(colours), colours[0]) == (count, 255)


@pytest.mark.parametrize(("speed", "steps"), [(15, 4), (30, 4), (60, 8)])
def test_an_effect_keeps_its_pace_above_30_steps_a_second_and_then_ends(stage, speed, steps):
    stage.world.clock.speed = speed
    stage.effect_create_depth(7, constant("ef_ellipse"), 0, 0, 0, 255)
    stage.world.step(steps)
    # It grows by 0.2 in each thirtieth of a second, and lasts 12 at most.
    assert stage.drawn()[0].size == pytest.approx((0.8 * 64, 0.4 * 64))
    stage.world.step(2 * steps)
    assert stage.drawn() == [] and not stage.world.hooks.particles.effects


@pytest.mark.parametrize(("dialect", "order"), [("1.x", [1, 0, 2]), ("2.3", [0, 1, 2])])
def test_below_is_lower_in_1_x(dialect, order):
    stage = Stage(dialect=dialect)
    stage.part_system_depth(stage.ps, 60)
    stage.make()
    stage.effect_create_above(constant("ef_star"), 2, 0, 0, 0)
    stage.effect_create_below(constant("ef_star"), 1, 0, 0, 0)
    assert [x for x, _ in stage.centres()] == order


def test_the_actions(stage):
    stage.action_partsyst_create(5)
    stage.action_parttype_create(3, constant("pt_shape_disk"), -1, 1, 1, 0.5)
    stage.action_parttype_colour(3, 1, 200, 0, 1, 0.2)
    stage.action_parttype_life(3, 2, 2)
    stage.action_parttype_speed(3, 5, 5, 0, 0, 1)
    stage.action_parttype_gravity(3, 2, 270)
    stage.action_parttype_create_old(4, constant("pt_shape_disk"), 0.25, 0.25, 9, 9)
    stage.action_parttype_secondary(3, 0, 0, 4, 2)
    stage.action_partemit_create(1, 0, 10, 10, 20, 20)
    stage.action_partemit_burst(1, 3, 1)
    stage.world.step()
    assert [(it.centre, it.size, it.colour, it.alpha) for it in stage.drawn()] == [((14, 22), (96, 96), 100, 153)]
    stage.action_partemit_stream(1, 4, 1)
    assert stage.follow(stage.centres, 1) == [[(14, 22), (14, 22), (10, 20)]]
    stage.action_partemit_destroy(1)
    stage.action_partsyst_clear()
    assert stage.follow(stage.centres, 1) == [[]]


def test_the_effect_action_is_relative_and_an_older_port_may_leave_out_self(stage):
    class Rocket(Instance):
        def on_create(self):
            builtins.action_effect(builtins.ef_star, 1, 2, 0, 255, 0)
            builtins.action_set_relative(self.world, True)
            builtins.action_effect(self, builtins.ef_star, 1, 2, 0, 255, 1)

    stage.world.create(Rocket, 100, 50)
    assert stage.centres() == [(101, 52), (1, 2)]
