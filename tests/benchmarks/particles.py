"""5,000 particles, stepped with no window and in one."""

from gmlike.assets import Code
from gmlike.loading import script_game, start
from gmlike.profile import Profile
from gmlike.window import Session, open_window
from tests.benchmarks.display import in_own_display
from tests.benchmarks.timing import medians, report, seconds_of

STEPS = 60
# Two fountains of 25 particles a step that live for 100, with every property changing. One is additive.
FOUNTAINS = """
global.system = part_system_create();
for (var side = 0; side < 2; side++) {
    var kind = part_type_create(), emitter = part_emitter_create(global.system);
    part_type_shape(kind, side ? pt_shape_flare : pt_shape_star);
    part_type_blend(kind, side);
    part_type_size(kind, 0.1, 0.2, -0.0005, 0.02);
    part_type_speed(kind, 4, 8, -0.01, 0.5);
    part_type_direction(kind, 60, 120, 0.1, 5);
    part_type_orientation(kind, 0, 360, 2, 5, true);
    part_type_gravity(kind, 0.1, 270);
    part_type_colour3(kind, c_white, c_yellow, c_red);
    part_type_alpha2(kind, 1, 0);
    part_emitter_region(global.system, emitter, 200 + side * 200, 240 + side * 200, 400, 440, 1, ps_distr_gaussian);
    part_emitter_stream(global.system, emitter, kind, 25);
}
"""


def measure() -> bool:
    from gmlike.builtins import part_particles_count

    world = start(script_game([Code(FOUNTAINS, "fountains.gml")], Profile()))
    window = open_window(Session(world))
    window.set_visible()
    window.dispatch_events()
    world.step(100)
    assert part_particles_count(world, world.globals.system) == 5000

    def frame():
        world.step()
        window.game_view.on_draw()
        window.ctx.finish()

    frame()
    figures = medians(lambda: {"step": seconds_of(world.step, STEPS), "frame": seconds_of(frame, STEPS)})
    print(f" {window.width} x {window.height} on {window.ctx.info.RENDERER}")
    window.close()
    report("a step with no window", 1000 * figures["step"] / STEPS, "ms")
    return report("a step and its frame, over a sixtieth of a second", 60 * figures["frame"] / STEPS, "x", most=1)


def main() -> bool:
    return in_own_display(__name__)
