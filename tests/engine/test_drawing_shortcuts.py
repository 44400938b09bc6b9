"""The caches and fast paths of drawing, each against the plain computation."""

import random
from dataclasses import replace
from itertools import groupby

import pytest

from gmlike import Instance, Sprite, World
from gmlike.assets import Font
from gmlike.engine.drawing import current_frame, histories
from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.commands import Fill, Primitive, PrimitiveType, Rectangle, Vertex, WholeSprite
from gmlike.engine.drawing.render_state import BLEND_MODES, COPYING, PLAIN, RenderState
from gmlike.engine.drawing.room import PlainInstances
from gmlike.engine.drawing.surfaces import Surface
from gmlike.engine.drawing.targets import RGBA8, Surfaces
from gmlike.engine.drawing.typefaces import PlainFace
from gmlike.engine.host.display import Display
from gmlike.painting import shapes

BOX = Sprite(8, 8)


class Plain(Instance, sprite=BOX):
    pass


class Artist(Instance, sprite=BOX):
    def on_draw(self):
        self.draw_self()


def xs_drawn(world, cls):
    if cls is Plain:
        return [it.x for it in PlainInstances(world, world.layers, world.roster.active).run(0, 10**6, 1)]
    return [command.x for each in current_frame(world).passes for it in each.drawn for command in it.commands]


@pytest.mark.parametrize("cls", [Plain, Artist])
def test_the_order_follows_every_change_and_rewind_in_each_of_two_worlds(cls):
    dice, worlds = random.Random(0), [World(), World()]
    snapshots = {world: world.snapshot() for world in worlds}
    # x rises with each instance that is created, and a new instance goes under the others of its depth.
    for x in range(600):
        world, action = dice.choice(worlds), dice.randrange(8)
        alive = world.instances()
        if action in (0, 1) and alive:
            dice.choice(alive).instance_destroy()
        if action in (1, 2, 3):
            world.create(cls, x, 0, depth=dice.randrange(2))
        elif action == 4 and alive:
            dice.choice(alive).depth = dice.randrange(2)
        elif action == 5:
            snapshots[world] = world.snapshot()
        elif action == 6:
            world.restore(snapshots[world])
        world.step()
        assert xs_drawn(world, cls) == [it.x for it in sorted(world.instances(), key=lambda it: (-it.depth, -it.x))]


def test_an_instance_that_an_earlier_draw_event_moves_is_ranked_at_its_new_depth():
    class Mover(Instance):
        def on_draw(self):
            moved.depth = 7
            self.draw_sprite(BOX, 0, 0, 0)

    world = World()
    world.create(Mover, 0, 0, depth=5)
    moved = world.create(Artist, 0, 0, depth=1)
    world.step()
    assert [it.rank[0] for it in current_frame(world).passes[0].drawn] == [-5, -7]


def test_commands_added_in_runs_are_kept_weighed_and_cut_as_if_added_one_by_one(monkeypatch):
    monkeypatch.setattr(histories, "MAX_WEIGHT", 20)
    dice = random.Random(0)
    kinds = [
        lambda n: (n, 0, 1, 1, 1, 0, 0, 1),
        lambda n: WholeSprite(BOX, 0, n, 0, 1, 1, 0, 0, 1),
        lambda n: Rectangle(n, 0, 1, 1, (0,) * 4, 1, False),
        lambda n: Fill(n, 1 if n % 5 == 0 else 0.5),
    ]
    (bulk, in_runs), (single, one_by_one) = (
        (surfaces.histories, surfaces.table.get(surfaces.table.add(Surface((8, 8), RGBA8))))
        for surfaces in (World().part(Surfaces), World().part(Surfaces))
    )
    cuts = 0
    for _ in range(400):
        kind, state = dice.choices(kinds, (9, 9, 9, 1))[0], dice.choice((PLAIN, COPYING))
        commands = [kind(dice.randrange(99)) for _ in range(dice.randrange(1, 30))]
        bulk.draw(in_runs, commands, state)
        for command in commands:
            single.count(one_by_one.add(command, state))
        if dice.random() < 0.5:
            got, expected = in_runs.contents, one_by_one.contents
            assert (got.runs, got.weight, got.lacks) == (expected.runs, expected.weight, expected.lacks)
            cuts += got.lacks == histories.FORGOTTEN
    assert cuts


def test_a_copy_of_the_room_keeps_each_command_under_its_own_state():
    dice = random.Random(0)

    class Painter(Instance):
        def on_draw(self):
            canvas, x = self.world.part(Canvas), self.x
            if dice.random() < 0.5:
                canvas.blend = BLEND_MODES[dice.randrange(3)]
            canvas.add(dice.choice(((x, 0, 0, 0, 1, 0, 0, 1), Rectangle(x, 0, 0, 0, (0,) * 4, 1, False))))
            expected.append((canvas.blend, x))
            if dice.random() < 0.5:
                canvas.blend = BLEND_MODES[dice.randrange(3)]

    world, expected = World(), []
    for x in range(100):
        world.create(Painter, x, 0)
    world.step()
    runs = [(state.blend, [it[0] for it in run]) for state, run in world.part(Surfaces).get(0).contents.runs]
    assert runs == [(blend, [x for _, x in run]) for blend, run in groupby(expected, lambda it: it[0])]


def test_a_line_is_painted_as_a_primitive_of_two_vertices_is():
    dice = random.Random(0)
    for _ in range(200):
        x1, y1, x2, y2, width = (dice.choice((0.0, 3.0, dice.uniform(-50, 50))) for _ in range(5))
        first, last, alpha = dice.randrange(2**24), dice.randrange(2**24), dice.random()
        ends = Vertex(x1, y1, first, alpha), Vertex(x2, y2, last, alpha)
        expected = shapes.primitive(Primitive(PrimitiveType.LINELIST, ends, width))
        assert shapes.line((x1, y1, x2, y2, width, first, last, alpha)) == expected


def test_changing_a_render_state_is_the_same_as_replacing_its_fields():
    dice, state = random.Random(0), PLAIN
    for _ in range(50):
        fields = {name: dice.random() for name in dice.sample(RenderState._fields, dice.randrange(4))}
        expected, state = state._replace(**fields), state.changed(**fields)
        assert (type(state), state) == (RenderState, expected)


def test_the_typeface_follows_a_font_that_is_replaced_or_deleted():
    world = World()
    canvas = world.part(Canvas)
    canvas.font = font = world.catalog.put(Font(name="font", size=20))
    faces = [canvas.face]
    world.catalog.put(replace(font, size=30))
    faces.append(canvas.face)
    world.catalog.remove(font)
    assert [*faces, canvas.face] == [PlainFace(20), PlainFace(30), PlainFace()]


def test_ports_follow_every_change_to_the_views_and_the_window():
    dice, world = random.Random(0), World(target="windows")
    views, display = world.scenery.views, world.part(Display)
    views.enabled = True
    left, right = views.slots[:2]
    for _ in range(200):
        display.windowed_size = display.surface_size = width, height = dice.choice(((400, 200), (800, 200)))
        left.visible, right.visible = True, dice.random() < 0.5
        left.port_x = left.port_y = right.port_y = 0
        left.port_height = right.port_height = 50
        left.port_width = right.port_x = 100
        right.port_width = dice.choice((100, 300))
        share = 100 / (100 + right.port_width * right.visible)
        assert views.projection(0).port == (0, 0, width * share, height)


def test_only_an_empty_draw_event_that_is_in_its_place_leaves_no_record():
    class Idle(Instance):
        def on_draw(self):
            if self is first and self.x:
                second.depth = 9

    world = World()
    first, second = world.create(Idle, 0, 0, depth=5), world.create(Idle, 0, 0, depth=1)
    for first.x, ranks in ((0, []), (1, [-9])):
        world.step()
        assert [it.rank[0] for it in current_frame(world).passes[0].drawn] == ranks
