"""What projects from Studio 2.0 on can hold."""

import copy as copying
import json

import pytest

from gmlike.assets import EVENTS, CurvePoint, Glyph, NineSlice
from gmlike.formats.projects.yy.records import parse
from gmlike.loading import load
from gmlike.rules import NEWEST_VERSION

OPTIONS = "options/main/options_main.yy"
PLAYER = "objects/obj_player/obj_player.yy"
ROOM = "rooms/rm_cellar/rm_cellar.yy"
SPRITE = "sprites/spr_box/spr_box.yy"


def test_trailing_commas_go_but_not_from_strings():
    record = parse(r'{"a": "x,]", "b": "\\", "c": "\",}", "d": [1,2, ],}', "test.yy")
    assert record.data == {"a": "x,]", "b": "\\", "c": '",}', "d": [1, 2]}


@pytest.mark.parametrize(
    ("kind", "value", "expression"),
    [
        (0, "x + 1", "x + 1"),
        (2, '"hi"', '"hi"'),
        (2, 'say "hi"\\n', r'"say \"hi\"\n"'),
        (2, "", '""'),
        (3, "True", "true"),
        (3, "0", "0"),
        (5, "", "noone"),
        (6, '"a", "b"', '["a", "b"]'),
    ],
)
def test_a_definition_becomes_an_assignment(project, kind, value, expression):
    copy = project("2024")
    copy.update(PLAYER, properties=[{"name": "pace", "varType": kind, "value": value, "multiselect": kind == 6}])
    assert copy.asset("obj_player").events[EVENTS["pre_create"]][0].text == f"pace = {expression};\n"


def test_an_override_names_its_line_in_the_room(project):
    copy = project("2.2")
    place = copy.asset("rm_cellar").instances[0].overrides.place(0)
    assert '"value": "3"' in (copy.root / ROOM).read_text().split("\n")[place.line - 1]


def test_definitions_run_from_the_parent_down_and_before_create(project):
    copy = project("2024")
    change = {"propertyId": {"name": "reach"}, "objectId": {"name": "obj_solid"}, "value": "reach * 10"}
    copy.update("objects/obj_solid/obj_solid.yy", properties=[{"name": "reach", "value": "4"}])
    own = [{"name": "pace", "value": "2"}, {"name": "far", "value": "reach + x"}]
    copy.update(PLAYER, parentObjectId={"name": "obj_solid"}, overriddenProperties=[change], properties=own)
    copy.write("objects/obj_player/Create_0.gml", "seen = [reach, far, pace];")
    world = load(copy.root)
    assert world.instances("obj_player")[0].seen == [40, 64, 3]
    assert world.instances("obj_wall")[0].reach == 4


def test_a_child_room_takes_its_code_from_its_parent(project):
    copy = project("2024")
    copy.update(ROOM, creationCodeFile="rooms/rm_old_name/RoomCreationCode.gml")
    copy.write("rooms/rm_cellar/RoomCreationCode.gml", "from_parent = 1;")
    child = copying.deepcopy(copy.json(ROOM))
    coin, wall, _ = child["layers"][0]["layers"][0]["instances"]
    coin |= {"name": "inst_heir", "inheritCode": True, "hasCreationCode": False, "x": 7}
    coin["inheritedItemId"] = {"name": "inst_coin"}
    wall["ignore"] = True
    child |= {"parentRoom": {"name": "rm_cellar"}, "inheritCode": True, "creationCodeFile": ""}
    copy.add("rooms", "rm_child", "GMRoom", **{key: child[key] for key in child if key != "name"})
    room = copy.asset("rm_child")
    assert room.creation_code.text == "from_parent = 1;"
    assert [(placed.name, placed.x) for placed in room.instances] == [("inst_player", 24), ("inst_heir", 7)]
    assert room.instances[1].creation_code.text == "worth = 5;\n"


def test_a_hidden_folder_hides_its_layers_and_keeps_their_instances(project):
    copy = project("2.3")
    layers = copy.json(ROOM)["layers"]
    layers[0]["visible"] = False
    copy.update(ROOM, layers=layers)
    room = copy.asset("rm_cellar")
    assert [layer.name for layer in room.layers if not layer.visible] == ["Actors", "Instances"]
    assert [placed.layer for placed in room.instances] == ["Instances"] * 3


def test_the_first_releases_of_2_3_list_the_room_order_plainly(project):
    copy = project("2.3")
    copy.update("Cellar.yyp", RoomOrderNodes=None, RoomOrder=[{"name": "rm_cellar"}, {"name": "rm_attic"}])
    assert [room.name for room in copy.read().rooms] == ["rm_cellar", "rm_attic"]


def test_without_a_speed_of_its_own_an_old_project_has_the_base_projects(project):
    copy = project("2.2")
    copy.replace("options/main/inherited/options_main.inherited.yy", '"option_game_speed": 60', "")
    assert copy.read().speed == 30


def test_an_old_project_keeps_its_audio_groups_among_its_options(project):
    def added(key, kind, *names):
        values = [{"id": f"id-{name}", "modelName": kind, "groupName": name} for name in names]
        additions = [{"Key": number, "Value": value} for number, value in enumerate(values, 1)]
        return f"}}←id-{key}|" + json.dumps({key: {"Additions": additions}}, indent=4)

    copy = project("2.2")
    groups = added("textureGroups", "GMTextureGroup", "Walls")[:-1] + added(
        "audioGroups", "GMAudioGroup", "SFX", "Music"
    )
    copy.replace("options/main/inherited/options_main.inherited.yy", "}", groups)
    listed = copy.json("Cellar.yyp")["resources"]
    for name, group in [("snd_tune", "id-Music"), ("snd_beep", "id-of-the-default-group")]:
        path = f"sounds/{name}/{name}.yy"
        copy.write(path, json.dumps({"id": name, "modelName": "GMSound", "name": name, "audioGroupGuid": group}))
        listed.append({"Key": name, "Value": {"resourcePath": path, "resourceType": "GMSound"}})
    copy.update("Cellar.yyp", resources=listed)
    game = copy.read()
    assert [group.name for group in game.audio_groups] == ["audiogroup_default", "SFX", "Music"]
    assert {sound.name: sound.group for sound in game.sounds} == {"snd_tune": "Music", "snd_beep": "audiogroup_default"}


@pytest.mark.parametrize(("version", "collision"), [("2.3", "legacy"), ("2024", "modern")])
def test_without_options_the_version_decides(project, version, collision):
    copy = project(version)
    (copy.root / "options/main/options_main.yy").unlink()
    assert copy.read().profile.collision == collision


@pytest.mark.parametrize(
    ("stated", "version"),
    [
        ("2.3.2.560", "2.3.2"),
        ("23.1.1.346", "2.3"),
        ("2022.0.3.85", "2022.0"),
        ("2023.11.1.129", "2023.11"),
        ("2024.1400.1.926", "2024.1400"),
        ("2026.0.0.15", "2026.0"),
    ],
)
def test_the_version_is_the_one_that_saved_the_project(project, stated, version):
    copy = project("2024")
    copy.update("Cellar.yyp", MetaData={"IDEVersion": stated})
    assert (copy.read().profile.gamemaker, copy.problems()) == (version, [])


@pytest.mark.parametrize(
    ("metadata", "file_format", "version"),
    [
        (None, "1.4", "2.3.7"),
        ({}, "1.7", "2023.11"),
        ("2023.6", "1.6", "2022.11"),
        *(({"IDEVersion": bad}, "1.5", "2022.6") for bad in ("", "soon", "0.0.0.0", "2.2.5.481", "2024", 2024.1, [])),
        ({"IDEVersion": "2024." + "9" * 5000}, "2.0", NEWEST_VERSION),
        (None, ["1.4"], NEWEST_VERSION),
    ],
)
def test_without_a_usable_version_the_files_format_decides(project, metadata, file_format, version):
    copy = project("2024")
    copy.update("Cellar.yyp", MetaData=metadata, resourceVersion=file_format)
    ((file, severity, message),) = copy.problems()
    assert (copy.read().profile.gamemaker, file, severity) == (version, "Cellar.yyp", "notice")
    assert "IDEVersion" in message and f"GameMaker {version}," in message


@pytest.mark.parametrize(
    ("stated", "collision", "legacy"),
    [
        ("23.1.1.346", "legacy", True),
        ("2022.0.1.31", "modern", True),
        ("2024.800.0.597", "modern", True),
        ("2024.11.0.179", "modern", False),
    ],
)
def test_without_options_a_beta_or_a_long_term_release_goes_by_its_age(project, stated, collision, legacy):
    copy = project("2024")
    (copy.root / OPTIONS).unlink()
    copy.update("Cellar.yyp", MetaData={"IDEVersion": stated})
    profile = copy.read().profile
    assert profile.collision == collision
    assert (profile.legacy_other, profile.legacy_numbers, profile.legacy_json) == (legacy,) * 3


@pytest.mark.parametrize(("stored", "legacy"), [(True, True), (False, False), (None, True)])
def test_legacy_json_parsing_is_on_unless_the_options_turn_it_off(project, stored, legacy):
    copy = project("2024")
    copy.update(OPTIONS, option_legacy_json_parsing=stored)
    assert copy.read().profile.legacy_json is legacy


@pytest.mark.parametrize(("version", "key"), [("2.2", "sprite_no_export"), ("2024", "spriteNoExport")])
@pytest.mark.parametrize("disabled", [False, True])
def test_a_tile_set_may_leave_its_sprite_out(project, version, key, disabled):
    copy = project(version)
    copy.update("tilesets/ts_bricks/ts_bricks.yy", **{key: disabled})
    tileset = copy.asset("ts_bricks")
    assert (tileset.sprite_is_exported, tileset.sprite.name) == (not disabled, "spr_box")


@pytest.mark.parametrize("disabled", [False, True])
def test_tiles_without_their_sprite_can_be_read_but_not_hit(project, disabled):
    copy = project("2024")
    copy.update("tilesets/ts_bricks/ts_bricks.yy", spriteNoExport=disabled)
    code = """
        var tiles = layer_tilemap_get_id("Tiles"), size = tilemap_get_tile_width(tiles);
        seen = [tilemap_get(tiles, 0, 1), position_meeting(1, size + 1, tiles), place_meeting(8, size, tiles)];
    """
    copy.write("objects/obj_player/Create_0.gml", code)
    assert load(copy.root).instances("obj_player")[0].seen == [1, not disabled, not disabled]


def test_a_sprites_animation_and_slices(project):
    copy = project("2024")
    keys = [{"Key": 3, "Length": 1}, {"Key": 0, "Length": 3}]
    sequence = {"playbackSpeed": 12, "playbackSpeedType": 0, "tracks": [{"keyframes": {"Keyframes": keys}}]}
    slices = {"enabled": True, "left": 1, "top": 2, "right": 3, "bottom": 4, "tileMode": [0, 1, 0, 1, 4]}
    copy.update(SPRITE, frames=copy.json(SPRITE)["frames"] * 2, sequence=sequence, nineSlice=slices, collisionKind=4)
    sprite = copy.asset("spr_box")
    assert (sprite.fps, sprite.frame_lengths, sprite.mask) == (12, (3, 1), "precise_per_frame")
    assert sprite.nine_slice == NineSlice(left=1, top=2, right=3, bottom=4, tile_modes=(0, 1, 0, 1, 4))


def test_the_smaller_kinds_of_asset(project):
    copy = project("2024")
    glyph = {"character": 65, "x": 1, "y": 2, "w": 3, "h": 9, "shift": 5, "offset": -1}
    pair = {"first": 65, "second": 86, "amount": -2}
    copy.add("fonts", "fnt", "GMFont", glyphs={"65": glyph}, kerningPairs=[pair])
    copy.add("sounds", "snd", "GMSound", soundFile="snd.ogg", duration=1.5, volume=0.5)
    copy.add("paths", "pth", "GMPath", kind=1, closed=True, points=[{"x": 1, "y": 2, "speed": 50}])
    copy.add("timelines", "tml", "GMTimeline", momentList=[{"moment": 30}, {"moment": 4}])
    copy.add("animcurves", "crv", "GMAnimCurve", function=1, channels=[{"name": "a", "points": [{"x": 1, "y": 7}]}])
    copy.add("shaders", "shd", "GMShader")
    copy.update("Cellar.yyp", IncludedFiles=[{"name": "Map.txt", "filePath": "datafiles/levels"}])
    copy.write("datafiles/levels/map.txt", "#")
    copy.write("timelines/tml/moment_4.gml", "four")
    game = copy.read()
    (font,), (sound,), (path,), (timeline,), (curve,) = game.fonts, game.sounds, game.paths, game.timelines, game.curves
    assert (font.glyphs, font.kerning, font.line_height) == ({65: Glyph(1, 2, 3, 9, 5, -1)}, {(65, 86): -2}, 9)
    assert (sound.duration, sound.volume) == (1.5, 0.5)
    assert (path.points, path.smooth, path.closed) == (((1, 2, 50),), True, True)
    assert [(step, code.text) for step, code in timeline.moments.items()] == [(4, "four"), (30, "")]
    assert (curve.channels[0].curve, curve.channels[0].points) == ("smooth", (CurvePoint(1, 7),))
    assert [shader.name for shader in game.shaders] == ["shd"]
    assert game.included_files["levels/Map.txt"].read() == b"#"


def test_an_extension_in_gml_runs_beside_a_native_one_that_is_not_called(project):
    copy = project("2024")
    functions = [{"name": "twice", "externalName": "inner"}, {"name": "begin_all", "externalName": "begin_all"}]
    constants = [{"name": "TEN", "value": "10"}]
    own = {"filename": "a.gml", "init": "begin_all", "functions": functions, "constants": constants}
    copy.add("extensions", "ext", "GMExtension", files=[own, {"filename": "b.dll", "functions": [{"name": "beep"}]}])
    copy.write("extensions/ext/a.gml", "#define inner\nreturn argument0 * 2;\n#define begin_all\nglobal.base = 1;")
    copy.write("objects/obj_player/Create_0.gml", "result = twice(TEN) + global.base;")
    assert copy.problems() == []
    assert load(copy.root).instances("obj_player")[0].result == 21
