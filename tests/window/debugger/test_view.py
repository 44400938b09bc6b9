"""What the debugger works out and shows."""

import io
import itertools
import math
from pathlib import Path

import pytest
from PIL import Image

from gmlike import Instance, Sprite, World, load, loading, push_out
from gmlike.engine.collisions.boxes import body_of
from gmlike.window.debugger.bindings import Action, Bindings
from gmlike.window.debugger.contacts import partner_of
from gmlike.window.debugger.gestures import Gestures
from gmlike.window.debugger.ghosts import Ghosts
from gmlike.window.debugger.outlines import mask_sides
from gmlike.window.debugger.pair_overlay import push_out_of
from gmlike.window.debugger.selection import instance_at
from gmlike.window.debugger.variables import Variable
from gmlike.window.debugger.view import View
from gmlike.window.gif_writer import GifWriter
from tests.window.debugger.driving import debugger_of, go, one, texts
from tests.window.lab import edit, write_lab


class Box(Instance, sprite=Sprite(20, 10, origin=(10, 5))):
    pass


def test_the_numbers_shown_are_those_of_the_push_out():
    world = World()
    a, b = world.create(Box, 0, 0), world.create(Box, 0, 0)
    for x, y, a.hv, a.vv in itertools.product((-20, -15, 0, 12.5, 19), (-10, -5, 0, 9), (0, 2), (-3, 0)):
        a.x, a.y = x, y
        test, push = push_out_of(a, b).test, push_out(a, b)
        assert push == test.response() if test.collides() else not push


def test_the_neighbour_is_nearest_by_box_and_a_click_takes_the_smallest():
    world = World()
    a, long, small = world.create(Box, 0, 0), world.create(Box, 115, 0, image_xscale=10), world.create(Box, 40, 0)
    assert partner_of(a, None).collider.instance is long
    assert [instance_at(world, x, 0, 1) for x in (40, 100, 12.5)] == [small, long, None]


def test_a_mask_is_outlined_where_it_stands():
    class Corner(Instance, sprite=Sprite(2, 2, mask="precise", pixels=("#.", "##"))):
        pass

    sides = mask_sides(body_of(World().create(Corner, 10, 20, image_xscale=-3)), legacy=False)
    corners = [(10, 20), (7, 20), (7, 21), (4, 21), (4, 22), (10, 22), (10, 20)]
    assert {frozenset(side) for side in sides} == {frozenset(side) for side in itertools.pairwise(corners)}


def test_a_key_that_the_game_uses_is_left_to_it(tmp_path):
    write_lab(tmp_path)
    edit(tmp_path, "player.gml", "vk_right", "vk_f5) + keyboard_check(123")
    edit(tmp_path, "ball.py", "+= 1", '+= self.world.keyboard.is_down("vk_f1")')
    edit(tmp_path, "lab.toml", "events.step", 'events."key_press:vk_f9" = "x = 0;", events.step')
    bindings = Bindings(loading.read(tmp_path / "lab.toml"))
    assert not {112, 116, 120, 123} & bindings.actions.keys()
    assert set(bindings.actions.values()) == set(Action)
    assert [bindings.names[each] for each in (Action.HELP, Action.PAUSE, Action.BACK)] == ["Insert", "Home", "F6"]


def test_a_game_that_uses_every_function_key_can_still_be_paused_and_stepped(tmp_path):
    write_lab(tmp_path)
    edit(tmp_path, "player.gml", "hv =", f"keys = [{', '.join(f'vk_f{n}' for n in range(1, 13))}, vk_delete]; hv =")
    names = Bindings(loading.read(tmp_path / "lab.toml")).names
    assert [names[each] for each in (Action.PAUSE, Action.BACK, Action.FORWARD)] == ["End", "Pause", "PageUp"]
    assert (names[Action.FIND_BACK], names[Action.FIND_NEXT]) == ("", "PageDown")


def test_a_running_game_that_reads_the_mouse_keeps_it_over_the_stage(tmp_path):
    write_lab(tmp_path)
    edit(tmp_path, "player.gml", "hv =", "aim = mouse_x; hv =")
    view = View(debugger_of(tmp_path / "lab.toml"))
    texts(view)
    gestures = Gestures(view)
    assert (gestures.captures((100, 100)), gestures.captures((990, 100))) == (False, True)
    view.act(Action.PAUSE)
    assert gestures.captures((100, 100))


def test_ghosts_are_paired_by_object_whatever_their_ids_and_can_be_rewound():
    world = World()
    world.create(Box, 5, 6)
    ghosts = Ghosts([
        {"instances": [{"id": 7, "object": "Box", "vars": {"x": 5}}, {"id": 8, "object": "Score", "vars": {"n": 1}}]},
        {"instances": [{"id": 7, "vars": {"x": 5.5}}]},
        {"instances": [{"id": 7, "vars": {"x": 5}}, {"id": 9, "object": "Box", "vars": {"x": 1, "y": 1}}]},
        {"gone": [7, 9]},
    ])  # fmt: skip
    assert [[str(ghost) for ghost in ghosts.at(step, world) if ghost.has_diverged] for step in (3, 0, 2, 1, 4)] == [
        ["Box is at (5, 6), and not recorded"],
        [],
        ["the recording has one more Box"],
        ["Box is at (5, 6), recorded at (5.5, 6)"],
        [],
    ]


@pytest.mark.parametrize("number", [math.nan, math.inf, -1e300])
@pytest.mark.parametrize("name", ["x", "image_xscale", "image_angle", "hspeed", "vv"])
def test_absurd_numbers_are_shown_and_not_drawn(tmp_path, name, number):
    debugger = debugger_of(write_lab(tmp_path))
    go(debugger, 1)
    view = View(debugger)
    for instance in (one(debugger, "obj_ball"), one(debugger, "obj_player")):
        setattr(instance, name, number)
        debugger.selection.choose(instance)
        view.folded = {"Globals"}
        debugger.timeline.history.graph(Variable.root(instance).part(name))
        debugger.timeline.history.sample(1, instance.world)
        assert "Variables" in [text.text for text in texts(view, 1900, 1000)]


@pytest.mark.parametrize("size", [(240, 160), (640, 400), (3840, 2160)])
def test_text_is_legible_and_within_the_width_of_any_window(tmp_path, size):
    debugger = debugger_of(write_lab(tmp_path))
    go(debugger, 1)
    shown = texts(View(debugger), *size)
    assert {"obj_player", "step 1"} <= {text.text for text in shown}
    assert all(text.face.pixels >= 12 and 0 <= text.x <= size[0] - text.face.width(text.text) for text in shown)


def test_a_gif_gives_its_frames_back():
    frames = [Image.new("RGB", (30, 20), "navy") for _ in range(4)]
    frames[1].paste("red", (3, 4, 9, 9))
    frames[1].paste("black", (20, 10, 25, 15))
    gif = GifWriter()
    for frame in frames:
        gif.add(frame, 1 / 15)
    with Image.open(io.BytesIO(gif.content())) as image:
        shown = [image.seek(n) or (image.convert("RGB").tobytes(), image.info["duration"]) for n in range(4)]
    assert shown == list(zip([frame.tobytes() for frame in frames], (70, 60, 70, 70), strict=True))


def test_the_four_conditions_room_counts_the_conditions_that_hold():
    world = load(Path(__file__).parents[3] / "rooms/four_conditions.toml")
    counts = []
    # The gaps are 100 across and 12 down, a box moves 2 a step, and touching counts.
    for key, steps in (("vk_right", 49), ("vk_right", 1), ("W", 5), ("W", 1)):
        world.keyboard.hold(key)
        world.step(steps)
        counts.append(world.instances("obj_board")[0].held)
    assert counts == [2, 3, 3, 4]
