"""UI layers. The GUI layer is 400 x 200, the box 20 x 10, and a character of the default font 9 x 20."""

import json

import pytest

from gmlike import GameError, InputError, load, loading
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.commands import RepeatedSprite, Text, WholeSprite
from gmlike.engine.drawing.room import contents
from gmlike.engine.host.display import Area
from gmlike.engine.population import ui_layout
from gmlike.formats.room_files.writing import write_game
from gmlike.regression import aiming
from gmlike.regression.random_play import Dice, RandomPlayer
from gmlike.window.compositor import Compositor
from gmlike.window.debugger.selection import instance_at

CENTRED = {"alignItems": "center", "justifyContent": "center"}
BUTTON = {"object": "button", "x": 0, "y": 0, "name": "play"}
# A camera that shows a quarter of the window's area, from (1000, 500).
VIEW = {"visible": True, "x": 1000, "y": 500, "width": 200, "height": 100, "port_width": 400, "port_height": 200}


def panel(*children, name="", clip=False, **style):
    return {"name": name, "clip": clip, "style": style, "children": list(children)}


def layer(*children, name="Menu", **keys):
    return {"name": name, "style": CENTRED, "children": list(children)} | keys


def sprite(**keys):
    return {"sprite": {"sprite": "box", "x": 0, "y": 0} | keys}


def text(string, **keys):
    return {"text": {"text": string, "x": 0, "y": 0, "name": "label"} | keys}


MENU = layer(panel({"instance": "play"}, name="slot"))


@pytest.fixture
def write(tmp_path):
    def write(*layers, button=None, host=None, first=None, second=None, placed=(BUTTON,), **keys):
        room = {"width": 400, "height": 200}
        instances = [*placed, {"object": "host", "x": 0, "y": 0}]
        files = {
            "first": {"room": room, "instances": instances} | (first or {}),
            "second": {"room": room | (second or {})},
        }
        for name, content in files.items():
            (tmp_path / f"{name}.json").write_text(json.dumps(content))
        events = {"button": button, "host": host}
        game = {
            "target": "windows", "rooms": ["first.json", "second.json"], "ui_layers": list(layers),
            "sprites": {"box": {"width": 20, "height": 10}},
            "objects": {name: {"sprite": "box", "events": each or {}} for name, each in events.items()},
        } | keys  # fmt: skip
        (tmp_path / "game.json").write_text(json.dumps(game))
        return tmp_path / "game.json"

    return write


@pytest.fixture
def game(write):
    return lambda *layers, **keys: load(write(*layers, **keys))


def viewed():
    return {"room": {"width": 2000, "height": 1000, "views_enabled": True}, "views": [VIEW]}


def drawn(world, kind=object):
    world.step()
    commands = [c for each in current_frame(world).passes for result in each.drawn for c in result.commands]
    return [command for command in commands if isinstance(command, kind)]


def place(instance):
    return instance.x, instance.y, instance.image_xscale, instance.image_yscale


def test_an_instance_is_in_place_for_its_create_event_and_is_put_back_for_each_draw(game):
    world = game(MENU, button={"create": "seen = [x, y, on_ui_layer, collision_space];", "step": "x += 7;"})
    world.step(2)
    (button,) = world.instances("button")
    assert (button.seen, place(button)) == ([190, 95, True, 2], (190, 95, 1, 1))


@pytest.mark.parametrize(
    ("fit", "expected"),
    [
        ({}, (153, 74, 1, 1)),
        ({"anchor": "middle_centre"}, (203, 104, 1, 1)),
        ({"anchor": "bottom_right"}, (252, 133, 1, 1)),
        ({"stretch_width": True}, (153, 74, 5, 1)),
        ({"stretch_width": True, "stretch_height": True}, (153, 74, 5, 6)),
        ({"stretch_width": True, "stretch_height": True, "keep_aspect": True}, (153, 74, 5, 5)),
        ({"stretch_height": True, "keep_aspect": True}, (153, 74, 6, 6)),
    ],
)
def test_anchors_and_stretching(game, fit, expected):
    children = {"instance": "play"} | fit, sprite(x=3, y=4) | fit
    world = game(layer(panel(*children, width=100, height=60)), placed=[BUTTON | {"x": 3, "y": 4}])
    assert [command[2:6] for command in drawn(world, WholeSprite)] == [expected] * 2


def test_html5_stretches_an_instance_one_pixel_short(game):
    world = game(layer(panel({"instance": "play", "stretch_width": True}, width=101)), target="html5")
    assert world.instances("button")[0].image_xscale == 5


def test_the_layout_follows_text_styles_the_gui_size_and_the_layer_s_offset(game):
    steps = [
        "",
        'layer_text_text(layer_text_get_id("Menu", "label"), "a\\nb");',
        'flexpanel_node_style_set_width(flexpanel_node_get_child(layer_get_flexpanel_node("Menu"), "slot"), 40, 1);',
        "display_set_gui_size(800, 200);",
        'layer_y("Menu", 5);',
    ]
    code = "".join(f"if (n == {n}) {{ {step} }}" for n, step in enumerate(steps))
    menu = layer(panel(text("a")), panel({"instance": "play"}, name="slot"))
    world, seen = game(menu, host={"create": "n = 0;", "step": code + "n++;"}), []
    for _ in steps:
        world.step()
        seen.append(place(world.instances("button")[0])[:2])
    assert seen == [(190, 105), (190, 115), (180, 115), (380, 115), (380, 120)]


def test_what_has_left_a_panel_is_neither_measured_nor_placed(game):
    leave = 'layer_text_destroy(layer_text_get_id("Menu", "label")); play.layer = "Instances"; play.x = 7;'
    world = game(layer(panel(text("a")), panel({"instance": "play"}), panel(sprite())), host={"step": leave})
    assert [command[2:4] for command in drawn(world)] == [(190, 95)]
    assert (world.instances("button")[0].x, world.instances("button")[0].on_ui_layer) == (7, False)


def test_a_saved_game_keeps_the_layers(game):
    delete = 'flexpanel_delete_node(flexpanel_node_get_child(layer_get_flexpanel_node("Menu"), "slot"));'
    world = game(MENU, host={"create": 'game_save("s");', "key_press:A": delete, "key_press:B": 'game_load("s");'})
    counts = []
    for key in "AB":
        world.keyboard.press(key)
        world.step()
        counts.append(len(drawn(world)))
    assert counts == [0, 1]


def test_an_unchanged_layer_is_not_calculated_again(game, monkeypatch):
    world = game(layer(panel(text("a") | {"stretch_width": True}), panel({"instance": "play"})))
    monkeypatch.setattr(ui_layout, "calculate_layout", lambda *_: pytest.fail("calculated"))
    assert len(drawn(world) + drawn(world)) == 4


def test_hiding_deactivates_and_showing_activates(game):
    world = game(
        MENU | {"visible": False},
        button={"create": "global.steps = 0;", "step": "global.steps++;"},
        host={"create": "n = 0;", "begin_step": 'n++; layer_set_visible("Menu", n == 2); instance_activate_all();'},
    )
    assert [len(drawn(world)) for _ in range(3)] == [0, 1, 0]
    assert (world.globals.steps, world.instances("button")) == (1, [])


@pytest.mark.parametrize("visible", [True, False])
@pytest.mark.parametrize("persistent", [True, False])
def test_a_layer_and_all_on_it_outlast_the_rooms(game, visible, persistent):
    world = game(
        layer({"instance": "play"}, text("a"), visible=visible),
        button={"create": "global.log = [1];", "cleanup": "array_push(global.log, 2);"},
        second={"persistent": persistent},
    )
    menu = world.layers.find("Menu")
    (label,), button = menu.elements, world.roster.by_id[world.rooms.ids.named["play"]]
    for room in ("second", "first", "second", "first"):
        world.rooms.goto(room)
        world.step()
        assert (world.layers.find(menu.handle), world.layers.elements[label.handle.number]) == (menu, label)
        assert button in (world.roster.active if visible else world.roster.deactivated)
    assert (world.globals.log, len(world.roster.by_id)) == ([1], 2)


def test_a_sequence_plays_on_across_rooms_and_is_drawn_with_its_layer(game):
    track = {"kind": "graphic", "keys": [{"stretch": True, "asset": "box"}]}
    element = {"sequence": {"sequence": "seq", "x": 5, "y": 0}, "width": 20, "height": 10}
    world = game(layer(panel(element)), placed=[], sequences={"seq": {"length": 60, "tracks": [track]}})
    world.step(3)
    world.rooms.goto("second")
    world.step()
    assert [command[2:4] for command in drawn(world)] == [(195, 95)]
    assert world.scenery.sequences[0].playback.struct.headPosition == 4


def test_restarting_rebuilds_the_layers_and_a_snapshot_brings_back_the_old_ones(game):
    change = 'layer_set_visible("Menu", false); flexpanel_node_remove_all_children(layer_get_flexpanel_node("Menu"));'
    world = game(MENU, host={"key_press:A": change + "game_restart();"})
    (old,), snapshot = world.instances("button"), world.snapshot()
    world.keyboard.press("A")
    world.step()
    (new,) = world.instances("button")
    assert (new is old, place(new), len(drawn(world))) == (False, (190, 95, 1, 1), 1)
    world.restore(snapshot)
    assert (len(drawn(world)), world.instances("button")[0] is old) == (1, True)


def test_instances_meet_only_in_their_own_space(game):
    ask = "met = [place_meeting(190, 95, all), position_meeting(195, 99, button), position_meeting(195, 99, host)];"
    world = game(
        MENU, button={"step": ask, "collision:host": "hit = 1;"}, host={"create": "x = 190; y = 95;", "step": ask}
    )
    world.step()
    (button,), (host,) = world.instances("button"), world.instances("host")
    assert (button.met, host.met, "hit" in vars(button)) == ([False, True, False], [False, False, True], False)


@pytest.mark.parametrize(
    ("argument", "left"),
    [("", ["button"]), (", colspace.ui_display", ["host"]), (", colspace.ui_view", ["button", "host"]), (", 3", [])],
)
def test_deactivating_keeps_to_a_space(game, argument, left):
    world = game(MENU, host={"create": f"instance_deactivate_all(false{argument});"})
    assert [each.__asset_name__ for each in world.instances()] == left


@pytest.mark.parametrize(("space", "pointer"), [("display", [200, 100]), ("viewports", [100, 50])])
def test_the_mouse_is_in_the_layer_s_coordinates(game, space, pointer):
    see = "seen = [mouse_x, mouse_y];"
    world = game(MENU | {"space": space}, first=viewed(), button={"left_press": see}, host={"step": see})
    (button,) = world.instances("button")
    dice = Dice(0)
    assert {aiming.on_instance(world, [button], dice) for _ in range(20)} == {(200, 100)}
    world.mouse.move(200, 100)
    world.mouse.press("mb_left")
    world.step()
    assert (button.seen, world.instances("host")[0].seen) == (pointer, [1100, 550])


def test_with_takes_the_mouse_to_the_visited_instance_s_space(game):
    step = "with (button) seen = mouse_x; seen = mouse_x;"
    world = game(MENU, first=viewed(), host={"step": step}, button={"end_step": "with (host) also = mouse_x;"})
    world.mouse.move(200, 100)
    world.step()
    (button,), (host,) = world.instances("button"), world.instances("host")
    assert (button.seen, host.seen, host.also) == (200, 1100, 1100)


@pytest.mark.parametrize(("version", "x", "left"), [("2024.13", 0, []), ("2024.14", 190, ["button"])])
def test_the_first_version_with_ui_layers(game, version, x, left):
    hidden = game(MENU | {"visible": False}, button={"create": "global.seen = x;"}, gamemaker=version)
    world = game(MENU, host={"create": "instance_deactivate_all(false);"}, gamemaker=version)
    assert (hidden.globals.seen, [each.__asset_name__ for each in world.instances()]) == (x, left)


def test_a_room_s_info_leaves_out_ui_instances(game):
    world = game(MENU, host={"create": "seen = room_get_info(room).instances;"})
    assert [each.object_index for each in world.instances("host")[0].seen] == ["host"]


def test_random_play_points_at_a_button(game):
    world, player = game(MENU, first=viewed()), RandomPlayer(0)
    points = [player.choose(world).mouse for player.step in range(1, 900)]
    # The button is a 400th of the window.
    assert sum(190 <= x < 210 and 95 <= y < 105 for x, y in points) > 200


def test_the_order_of_drawing(game):
    events = ("draw", "draw_end", "draw_gui_begin", "draw_gui")
    host = {"create": "global.log = [];"} | {name: f'array_push(global.log, "{name}");' for name in events}
    names = ("top", "under", "bottom", "view")
    world = game(
        layer(panel({"instance": "top"}), {"instance": "under"}),
        layer({"instance": "bottom"}, name="Back"),
        layer({"instance": "view"}, name="Hud", space="viewports"),
        placed=[BUTTON | {"name": name, "variables": {"tag": name}} for name in names],
        button={"draw": "array_push(global.log, tag);", "draw_gui": "array_push(global.log, 0);"},
        host=host,
        first=viewed(),
    )
    world.step()
    assert world.globals.log == ["draw", "view", "draw_end", "draw_gui_begin", "bottom", "under", "top", "draw_gui"]


def test_clipping_tiling_and_display_none(game):
    clipped = panel(sprite(x=-5), clip=True, width=100, height=20)
    tiled = panel(sprite() | {"tile_horizontal": True}, width=50, height=20)
    world = game(layer(clipped, tiled, panel(sprite(), display="none")), placed=[])
    assert [type(command) for command in drawn(world)] == [RepeatedSprite, WholeSprite]
    areas = [each.projection.area for each in current_frame(world).passes if each.drawn]
    assert areas == [Area(175, 0, 50, 200), Area(150, 80, 100, 20)]


def test_the_room_s_picture_and_the_debugger_leave_out_ui_instances(game):
    world = game(MENU)
    world.step()
    compositor = Compositor(world)
    compositor.compose(400, 240)
    assert len(compositor.painter.sprite_cache.ranks) == 1
    assert instance_at(world, 195, 99, 0) is None


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ({"halign": 1, "frame_width": 100}, [("abc def", 10, 20), ("g", 37, 40)]),
        ({"origin": 8, "line_spacing": 4}, [("abc def", -53, -24), ("g", -53, 0)]),
        (
            {"wrap": True, "frame_width": 40, "frame_height": 100, "halign": 2, "valign": 2, "xscale": 2},
            [("abc", 36, 60), ("def", 36, 80), ("g", 72, 100)],
        ),
    ],
)
def test_text_on_an_asset_layer(game, keys, lines):
    texts = [{"text": "abc def\ng", "x": 10, "y": 20} | keys]
    world = game(placed=[], first={"layers": [{"name": "Signs", "kind": "assets", "texts": texts}]})
    commands = contents(world, current_frame(world).passes[0], world.layers, Compositor(world).painter.sprite_cache)
    assert [command[1:4] for command in commands if isinstance(command, Text)] == lines


def test_a_node_is_copied_through_its_struct_and_deleted_with_its_elements(game):
    copy = """
        root = layer_get_flexpanel_node(layer_get_id("Menu"));
        var struct = flexpanel_node_get_struct(flexpanel_node_get_child(root, "slot"));
        var first = struct.layerElements[0];
        seen = [first.instanceId == play, first.instanceVariables.cost, layer_get_type("Menu")];
        seen[2] = seen[2] == layer_type_ui_display;
        layer_text_text(struct.layerElements[1].elementId, "b");
        node = flexpanel_create_node(struct);
        flexpanel_node_insert_child(root, node, 1);
    """
    world = game(
        layer(panel({"instance": "play"}, text("a", colour="#ff0000"), name="slot")),
        placed=[BUTTON | {"overrides": "cost = 3;", "image_xscale": 2}],
        button={"destroy": "global.gone = cost;"},
        host={"create": copy, "key_press:A": "flexpanel_delete_node(node);"},
    )
    assert world.instances("host")[0].seen == [True, 3, True]
    assert [place(each) for each in world.instances("button")] == [(180, 80, 2, 1), (180, 100, 2, 1)]
    assert [(each.text, each.y, each.colours[0]) for each in drawn(world, Text)] == [("b", 80, 255), ("a", 100, 255)]
    world.keyboard.press("A")
    assert (len(drawn(world)), world.globals.gone) == (2, 3)


def test_what_code_creates_on_a_layer_keeps_its_position_and_is_on_top(game):
    create = 'made = instance_create_layer(1, 2, "Menu", button); layer_sprite_create("Menu", 3, 4, box);'
    world = game(MENU, host={"create": create})
    world.rooms.goto("second")
    world.step()
    assert [command[2:4] for command in drawn(world)] == [(190, 95), (3, 4), (1, 2)]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('flexpanel_delete_node(layer_get_flexpanel_node("Menu"));', "cannot be deleted"),
        ('flexpanel_create_node({layerElements: [{type: "Box"}]});', "Instance, Sprite, Sequence, Text"),
        ('flexpanel_create_node({layerElements: [{type: "Text", flexAnchor: 4}]});', "an anchor: TopLeft"),
    ],
)
def test_bad_calls(game, code, message):
    with pytest.raises(GameError, match=message):
        game(MENU, host={"create": code})


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (layer({"instance": "plya"}), "unknown first room's instance 'plya'"),
        (layer({"instance": "play"}, {"instance": "play"}), "already in a panel"),
        (layer({"instance": "play"} | sprite()), "is one thing"),
        (layer(panel(width="wide")), "a percentage"),
        (layer(panel(widht=3)), "unknown key 'widht'"),
        (layer(sprite() | {"anchor": "centre"}), "top_left"),
    ],
)
def test_bad_room_files(write, bad, message):
    with pytest.raises(InputError, match=message):
        loading.read(write(bad))


def test_layers_are_written_as_they_were_read(write, tmp_path):
    inner = panel({"instance": "play", "anchor": "top_right"}, text("a", origin=4), sprite(), clip=True, width="12.5%")
    original = loading.read(write(layer(inner, space="viewports", visible=False)))
    write_game(original, tmp_path / "copy")
    assert loading.read(tmp_path / "copy").ui_layers == original.ui_layers != ()


@pytest.mark.parametrize(
    ("target", "has_views", "in_gui"), [("windows", True, 7), ("windows", False, 0), ("html5", True, 0)]
)
def test_view_current_in_the_gui(game, target, has_views, in_gui):
    host = {"draw": "seen = [view_current];", "draw_gui": "seen[1] = view_current;", "step": "between = view_current;"}
    world = game(MENU, host=host, first=viewed() if has_views else {}, target=target)
    world.step(2)
    assert (world.instances("host")[0].seen, world.instances("host")[0].between) == ([0, in_gui], 0)
