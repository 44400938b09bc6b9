"""The draw phase and the draw list, with no window."""

import pytest

from gmlike import Instance, Sprite, World
from gmlike.assets import Code, Game, Layer, ObjectAsset, Placement, Room, View, parse_event
from gmlike.builtins import surface_create, surface_reset_target, surface_set_target
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import WholeSprite
from gmlike.engine.drawing.render_state import BLEND_MODES, NORMAL
from gmlike.library.drawing.shapes import draw_point
from gmlike.loading import start
from gmlike.profile import Profile

BOX = Sprite(8, 8, frames=4)
SAY_X = "show_debug_message(x);"


def play(events, placements, *, dialect="2.3", steps=1, **room):
    """The lines that some instances of one object print."""
    lines = []
    code = {parse_event(name): (Code(text),) for name, text in events.items()}
    game = Game(
        profile=Profile(dialect=dialect),
        objects=(ObjectAsset(name="thing", index=0, events=code),),
        rooms=(Room(name="room", index=0, width=100, height=100, instances=tuple(placements), **room),),
    )
    start(game, prepare=lambda world: setattr(world.console, "output", lines.append)).step(steps)
    return lines


def thing(x, layer=None, **variables):
    return Placement(object="thing", x=x, y=0, layer=layer, variables=variables)


def drawn(world):
    return [command for shot in current_frame(world).passes for each in shot.drawn for command in each.commands]


def test_draw_events_run_in_order_and_once_for_each_view():
    names = ["pre_draw", "draw_begin", "draw", "draw_end", "post_draw", "draw_gui_begin", "draw_gui", "draw_gui_end"]
    events = {name: f'show_debug_message("{name}");' for name in sorted([*names, "end_step"])}
    views = (View(visible=True), View(), View(visible=True))
    lines = play(events, [thing(0)], views=views, views_enabled=True)
    assert lines == ["end_step", names[0], *names[1:4], *names[1:4], *names[4:]]


@pytest.mark.parametrize("event", ["draw", "draw_gui", "draw_begin"])
def test_the_deepest_instance_draws_first(event):
    assert play({event: SAY_X}, [thing(1, depth=-5), thing(2, depth=10), thing(3), thing(4)]) == ["2", "3", "4", "1"]


@pytest.mark.parametrize(("dialect", "order"), [("2.3", ["4", "3", "1", "2"]), ("1.x", ["1", "2", "3", "4"])])
def test_where_a_new_instance_goes_among_those_of_its_depth(dialect, order):
    create = "instance_create({}, 0, thing);" if dialect == "1.x" else "instance_create_depth({}, 0, depth, thing);"
    events = {"room_start": f"if (x == 1) {{ {create.format(3)} {create.format(4)} }}", "draw": SAY_X}
    assert play(events, [thing(1), thing(2)], dialect=dialect) == order


def test_only_visible_instances_on_visible_layers_draw():
    layers = (Layer(name="shown"), Layer(name="hidden", visible=False))
    placements = [thing(1, "shown"), thing(2, "hidden"), thing(3, "shown", visible=False)]
    assert play({"draw": SAY_X}, placements, layers=layers) == ["1"]


def test_an_instance_that_is_destroyed_or_hidden_before_its_turn_does_not_draw():
    draw = SAY_X + "with (thing) { if (x == 2) instance_destroy(); if (x == 3) visible = false; }"
    assert play({"draw": draw}, [thing(1), thing(2), thing(3), thing(4)]) == ["1", "4"]


def test_draw_events_can_be_turned_off():
    events = {"step": "x += 1; draw_enable_drawevent(x != 2);", "draw": SAY_X}
    assert play(events, [thing(0)], steps=3) == ["1", "3"]


def test_a_subimage_of_minus_one_is_the_instances_own_and_each_step_starts_a_new_list():
    class Artist(Instance, sprite=BOX):
        def on_draw(self):
            self.draw_sprite(BOX, -1, 5, 6)

    world = World()
    world.create(Artist, 0, 0)
    world.step(2)
    assert drawn(world) == [WholeSprite(BOX, 2, 5, 6, 1, 1, 0, 0xFFFFFF, 1)]


def test_nothing_is_drawn_outside_draw_events_or_on_a_surface_but_the_blend_mode_holds():
    class Artist(Instance):
        def on_step(self):
            draw_point(self.world, 1, 0)

        def on_draw(self):
            canvas = self.world.part(Canvas)
            surface_set_target(self.world, surface_create(self.world, 8, 8))
            canvas.blend = BLEND_MODES[1]
            draw_point(self.world, 2, 0)
            surface_reset_target(self.world)
            draw_point(self.world, 3, 0)

    world = World()
    world.create(Artist, 0, 0)
    world.step()
    state, point = drawn(world)
    assert (current_frame(world).passes[0].state.blend, state.blend, point.vertices[0].x) == (NORMAL, BLEND_MODES[1], 3)
    world.step()
    assert current_frame(world).passes[0].state.blend == BLEND_MODES[1]


def test_instances_with_no_draw_event_add_nothing_to_a_step():
    class Wall(Instance, sprite=BOX):
        pass

    world = World()
    world.create(Wall, 0, 0)
    world.step()
    assert world.part(Canvas).frame is None
    assert [shot.shows_room for shot in current_frame(world).passes] == [True]
