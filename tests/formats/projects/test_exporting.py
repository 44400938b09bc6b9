"""What GameMaker's compiler does to a project's rooms, and how room files and ports carry the results."""

import json
import tomllib

import pytest

from gmlike import load
from gmlike.cli import main
from gmlike.engine.drawing.order import draw_rank
from gmlike.errors import InputError
from gmlike.loading import read, start
from gmlike.regression.input_files import read_input

# The 32-bit numbers nearest to 31.666668 and 0.1.
SCALE, ANGLE = 16602454 / 2**19, 13421773 / 2**27
STATE = "number = real(id); here = real(room); far = real(rm_a);"
ROOM_ORDER = """
var added = room_add();
global.numbers = [real(rm_a), real(rm_z), real(added), real(asset_get_ids(asset_room)[0])];
global.order = [room, room_first, room_last, room_next(room), room_previous(rm_a)];
global.ends = [room_previous(room), room_next(rm_a), room_next(added)];
"""


def instance(name, **fields):
    return {"name": name, "objectId": {"name": "obj_thing"}, "x": 0, "y": 0, **fields}


def layer(name, depth, *instances):
    return {"resourceType": "GMRInstanceLayer", "name": name, "depth": depth, "instances": instances}


@pytest.fixture
def game(project):
    """A project of 2024.14 that lists rm_a before rm_z, and starts in rm_z."""
    copy = project("2024")
    kept = [entry for entry in copy.json("Cellar.yyp")["resources"] if entry["id"]["name"] == "spr_box"]
    order = [{"roomId": {"name": name}} for name in ("rm_z", "rm_a")]
    copy.update("Cellar.yyp", resources=kept, RoomOrderNodes=order, MetaData={"IDEVersion": "2024.14.3.217"})
    copy.add("objects", "obj_thing", "GMObject", visible=True, eventList=[{"eventType": kind} for kind in (0, 8)])
    copy.write("objects/obj_thing/Create_0.gml", STATE)
    copy.write("objects/obj_thing/Draw_0.gml", "show_debug_message(number);")
    size = {"Width": 64, "Height": 64}
    far = layer("Only", 0, instance("far_one"), instance("unused_last", ignore=True))
    copy.add("rooms", "rm_a", "GMRoom", roomSettings=size, layers=[far])
    odd = {"x": 176.5, "y": -334.9, "scaleX": 31.666668, "rotation": 0.1}
    decor = {"resourceType": "GMRSpriteGraphic", "spriteId": {"name": "spr_box"}, **odd}
    layers = [
        layer("Front", 0, instance("under", **odd), instance("unused", ignore=True), instance("over")),
        layer("Back", 100, instance("behind")),
        {"resourceType": "GMRAssetLayer", "name": "Decor", "depth": 200, "assets": [decor]},
    ]
    created = [{"name": name} for name in ("over", "behind", "unused", "under")]
    copy.add("rooms", "rm_z", "GMRoom", roomSettings=size, layers=layers, instanceCreationOrder=created)
    return copy


def run_at_start(game, code):
    game.update("rooms/rm_z/rm_z.yy", creationCodeFile="RoomCreationCode.gml")
    game.write("rooms/rm_z/RoomCreationCode.gml", code)


def ids(world):
    return [each.id for each in world.instances()]


def drawn(world):
    """The ids that the next step's Draw events print."""
    world.console.output = (printed := []).append
    world.step()
    return [int(text) for text in printed]


@pytest.mark.parametrize(("version", "scale", "angle"), [("2022.9", 31.666668, 0.1), ("2022.11", SCALE, ANGLE)])
def test_positions_are_cut_and_later_versions_round_scale_and_angle(game, version, scale, angle):
    world = load(game.root, target="html5", gamemaker=version)
    placed, (decor,) = world.instances()[2], world.layers.find("Decor").elements
    assert (placed.x, placed.y, placed.image_xscale, placed.image_angle) == (176, -334, scale, angle)
    assert (decor.x, decor.y, decor.xscale, decor.angle) == (176, -334, scale, angle)


@pytest.mark.parametrize(
    ("version", "first_room", "second_room", "made"),
    [("2024.13", [100002, 100003, 100000], [100004], 100005), (None, [100004, 100005, 100002], [100000], 100006)],
)
def test_ids_follow_room_numbers_and_layers_and_skip_ignored_instances(game, version, first_room, second_room, made):
    world = load(game.root, gamemaker=version)
    assert ids(world) == first_room
    assert [each.__id__ for each in world.instances()] == [100001, 100002, 100003]
    assert world.create("obj_thing", 0, 0).id == made
    world.rooms.goto("rm_a")
    world.step()
    assert ids(world) == second_room


def test_a_project_of_1_x_numbers_its_instances_in_creation_order(project):
    assert ids(load(project("gmx").root)) == [100000, 100001, 100002]


@pytest.mark.parametrize(("version", "numbers"), [("2024.13", [1, 0, 2, 0]), ("2024.14", [0, 1, 2, 0])])
def test_the_room_order_is_the_editors_however_rooms_are_numbered(game, version, numbers):
    run_at_start(game, ROOM_ORDER)
    world = load(game.root, gamemaker=version)
    assert (world.globals.numbers, world.globals.ends) == (numbers, [-1] * 3)
    assert [room.name for room in world.globals.order] == ["rm_z", "rm_z", "rm_a", "rm_a", "rm_z"]


def test_a_traces_version_decides_when_it_is_replayed(game, tmp_path):
    trace = tmp_path / "older.jsonl"
    assert main(["trace", str(game.root), "--gamemaker", "2022.9", "--steps", "1", "-o", str(trace)]) == 0
    world = read_input(trace).setup.start()
    assert (ids(world), world.instances()[0].here) == ([100002, 100003, 100000], 0)


@pytest.mark.parametrize(
    ("version", "expected"), [("2024.13", [100003, 100005, 100000, 100002]), ("1.4", [100003, 100000, 100002, 100005])]
)
def test_placed_instances_are_drawn_in_their_layers_order(game, version, expected):
    run_at_start(game, 'instance_create_layer(0, 0, "Front", obj_thing);')
    world = load(game.root, gamemaker=version)
    assert drawn(world) == expected
    # The window sorts the instances that have no Draw event by this key.
    assert [each.id for each in sorted(world.instances(), key=draw_rank(world))] == expected


def test_a_persistent_instance_is_drawn_under_the_next_rooms_own(game):
    run_at_start(game, "over.persistent = true; room_goto_next();")
    world = load(game.root)
    world.step()
    assert drawn(world) == [100004, 100000]


def test_a_copy_of_a_room_has_new_ids_in_the_same_order(game):
    run_at_start(game, "if (room == rm_z) room_goto(room_duplicate(room));")
    world = load(game.root)
    world.step()
    assert ids(world) == [100007, 100008, 100006]
    assert drawn(world) == [100008, 100006, 100007]


@pytest.mark.parametrize(
    ("options", "settings", "numbers"),
    [
        ([], {"gamemaker": "2024.14", "room_numbering": ["rm_a", "rm_z"]}, [100004, 100005, 100002]),
        (
            ["--gamemaker=2023.6", "--order=oldest"],
            {"gamemaker": "2023.6", "order": "oldest"},
            [100002, 100003, 100000],
        ),
    ],
)
def test_a_port_carries_the_results(game, tmp_path, options, settings, numbers):
    port = tmp_path / "port"
    assert main(["port", str(game.root), "-o", str(port), "--target=html5", "--verify", "--steps=2", *options]) == 0
    written = tomllib.loads((port / "game.toml").read_text())
    assert {key: written[key] for key in ("gamemaker", "order", "room_numbering") if key in written} == settings
    world = load(port)
    over, behind, under = numbers
    assert (ids(world), drawn(world)) == (numbers, [behind, under, over])
    assert (world.instances()[2].x, world.instances()[2].image_xscale) == (176, SCALE)


@pytest.mark.parametrize(("source", "version"), [("gmx", "1.4"), ("2.2", "2.2")])
def test_a_port_states_a_version_that_its_original_only_implies(project, tmp_path, source, version):
    assert main(["port", str(project(source).root), "-o", str(tmp_path / "port")]) == 0
    assert tomllib.loads((tmp_path / "port/game.toml").read_text())["gamemaker"] == version


def room_files(folder, instances, **keys):
    rooms = {"first": instances, "second": [], "third": []}
    for name, listed in rooms.items():
        placed = [{"object": "obj_thing", "x": 0, "y": 0, **fields} for fields in listed]
        (folder / f"{name}.json").write_text(json.dumps({"instances": placed}))
    top = {"room": {"width": 9, "height": 9}, "objects": {"obj_thing": {}}, "rooms": [f"{name}.json" for name in rooms]}
    (folder / "game.json").write_text(json.dumps(top | keys))
    return folder / "game.json"


def test_a_room_file_is_played_as_it_is_written(tmp_path):
    (placed,) = load(room_files(tmp_path, [{"x": 176.5, "image_xscale": 31.666668}])).instances()
    assert (placed.id, placed.x, placed.image_xscale) == (100001, 176.5, 31.666668)


def test_what_a_room_file_does_not_number_comes_last(tmp_path):
    game = read(room_files(tmp_path, [{}, {"id": 100007}, {"id": 100000}], room_numbering=["third"]))
    assert [(room.name, room.index) for room in game.rooms] == [("first", 1), ("second", 2), ("third", 0)]
    world = start(game)
    assert (ids(world), world.create("obj_thing", 0, 0).id) == ([100008, 100007, 100000], 100009)


@pytest.mark.parametrize(
    ("instances", "numbering", "message"),
    [
        ([{"id": 100003}, {"id": 100003}], [], "another instance has the id 100003"),
        ([{"id": 3}], [], "a whole number from 100,000"),
        ([], ["first", "first"], "first is listed twice"),
        ([], ["fourth"], "room 'fourth'"),
        ([], "first", "a list of the rooms' names"),
    ],
)
def test_bad_numbers_in_a_room_file_are_refused(tmp_path, instances, numbering, message):
    with pytest.raises(InputError, match=message):
        read(room_files(tmp_path, instances, room_numbering=numbering))
