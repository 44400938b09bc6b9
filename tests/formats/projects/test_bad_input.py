"""Projects as they really arrive: from Windows, half merged, incomplete or hostile."""

import zipfile

import pytest

from gmlike.assets import EVENTS
from gmlike.errors import InputError
from gmlike.formats import read_game
from tests.support import symlink

PLAYER = "objects/obj_player/obj_player.yy"
STEP = "objects/obj_player/Step_0.gml"
ROOM = "rooms/rm_cellar/rm_cellar.yy"
XML_ROOM = "rooms/rm_cellar.room.gmx"
IMAGE = "sprites/images/spr_box_0.png"
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 90\n"
CONFLICT = "<<<<<<< HEAD\nx = 1;\n=======\nx = 2;\n>>>>>>> other\n"


def code_of(game):
    events = [code.text for asset in game.objects for blocks in asset.events.values() for code in blocks]
    return [*events, *(script.code.text for script in game.scripts)]


@pytest.mark.parametrize("version", ["gmx", "2.2", "2024"])
def test_case_byte_order_marks_and_crlf_change_nothing(project, version):
    copy = project(version)
    expected = code_of(copy.read())
    for path in sorted(copy.root.rglob("*"), reverse=True):
        if path.is_file() and path.suffix != ".png":
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        path.rename(path.with_name(path.name.upper()))
    for game in (copy.read(), read_game(copy.archive())):
        assert (code_of(game), game.problems) == (expected, ())


def test_a_missing_code_file_is_an_empty_event_and_a_notice(project):
    copy = project("2.3")
    (copy.root / STEP).unlink()
    assert copy.asset("obj_player").events[EVENTS["step"]][0].text == ""
    assert copy.problems() == [("Step_0.gml", "notice", "this code file is missing, so it counts as empty")]


def test_a_code_file_that_no_event_lists_is_not_read(project):
    copy = project("2.3")
    copy.write("objects/obj_wall/Step_0.gml", CONFLICT)
    assert copy.asset("obj_wall").events == {}


def test_a_missing_image_keeps_its_frame(project):
    copy = project("gmx")
    (copy.root / IMAGE).unlink()
    assert (copy.asset("spr_box").images, copy.asset("spr_box").width) == ((None,), 16)
    assert copy.problems() == [("spr_box_0.png", "notice", "this image is missing")]


@pytest.mark.parametrize(("kind", "notices"), [(1, 1), (0, 2)])
def test_an_lfs_pointer_for_an_image_is_a_notice_with_another_for_a_precise_mask(project, kind, notices):
    copy = project("gmx")
    copy.write(IMAGE, POINTER)
    copy.replace("sprites/spr_box.sprite.gmx", "<colkind>1", f"<colkind>{kind}")
    problems = copy.problems()
    assert [problem[:2] for problem in problems] == [("spr_box_0.png", "notice")] * notices
    assert "Git LFS pointer" in problems[0][2]


def test_a_missing_object_is_an_error_and_its_instances_are_named(project):
    copy = project("2.3")
    (copy.root / "objects/obj_wall/obj_wall.yy").unlink()
    assert copy.problems() == [
        ("obj_wall.yy", "error", "the project lists this file, but it is missing"),
        ("rm_cellar.yy", "notice", "the object 'obj_wall' is not in the project, so it is left out"),
    ]


@pytest.mark.parametrize(
    ("version", "path", "content", "message"),
    [
        ("2.3", PLAYER, "", r"obj_player\.yy: is damaged: it is empty"),
        ("2.3", PLAYER, '{\n"name": "obj_pl', r"obj_player\.yy:2:9: is damaged: it is cut short"),
        ("2.3", PLAYER, '{\n"a": 1\n"b": 2}', r"obj_player\.yy:3:1: is damaged: it is not JSON"),
        ("2.3", PLAYER, "[]", r"obj_player\.yy: is damaged"),
        ("2.3", PLAYER, "{}", r"obj_player\.yy: is damaged: it does not say what kind"),
        pytest.param("2.3", PLAYER, "[" * 200_000, r"obj_player\.yy: is damaged", id="deep JSON"),
        ("2.3", PLAYER, "{\n" + CONFLICT, r"obj_player\.yy:2: holds a merge conflict marker"),
        ("2.3", STEP, CONFLICT, r"Step_0\.gml:1: holds a merge conflict marker"),
        ("2.3", STEP, POINTER, r"Step_0\.gml: is a Git LFS pointer"),
        ("2.3", "Cellar.yyp", '{"name": "x"}', "not a GameMaker project"),
        ("2.3", "Cellar.yyp", '{"resources": []}', "has no room to start in"),
        ("gmx", XML_ROOM, "<room>\n<width>", r"rm_cellar\.room\.gmx:2:8: is damaged: it is not XML"),
        ("gmx", XML_ROOM, "<sprite/>", "holds <sprite> in place of <room>"),
        ("gmx", XML_ROOM, "<room>" * 500, "nest more than 100 deep"),
        ("gmx", XML_ROOM, '<!DOCTYPE room [<!ENTITY a "aa">]><room>&a;</room>', "XML entities are refused"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(project, version, path, content, message):
    copy = project(version)
    copy.write(path, content)
    with pytest.raises(InputError, match=message):
        copy.read()


@pytest.mark.parametrize(
    ("version", "path", "old", "new", "message"),
    [
        ("2.3", ROOM, '"x": 56', '"x": "left"', 'in inst_coin: "x" must be a number, not "left"'),
        ("2.3", ROOM, '"x": 56', '"x": NaN', '"x" must be a number'),
        ("2.3", ROOM, '"Width": 160', '"Wide": 160', '"Width" is missing'),
        ("2.3", ROOM, '"SerialiseWidth": 3', '"SerialiseWidth": 4', "has 6 tiles for 4 x 2 cells"),
        ("2024", ROOM, "[-3,", "[-3000000000000,", "more tiles than its 6 cells"),
        ("2024", ROOM, '"SerialiseWidth": 3', '"SerialiseWidth": 3000000000', "has more than 67,108,864"),
        ("gmx", XML_ROOM, 'x="56"', 'x="left"', "x in <instance> must be a number, not 'left'"),
        ("gmx", "objects/obj_solid.object.gmx", "<parentName>&lt;undefined&gt;", "<parentName>obj_wall", "own parent"),
    ],
)
def test_a_value_that_makes_no_sense_is_named(project, version, path, old, new, message):
    copy = project(version)
    copy.replace(path, old, new)
    with pytest.raises(InputError, match=message):
        copy.read()


def test_an_unknown_kind_is_never_dropped_in_silence(project):
    copy = project("2.3")
    copy.add("gadgets", "gadget", "GMGadget")
    copy.replace(ROOM, "GMRTileLayer", "GMRFogLayer")
    assert copy.problems() == [
        ("gadget.yy", "notice", "gmlike does not know the kind of asset 'GMGadget', and leaves it out"),
        ("rm_cellar.yy", "notice", "the layer Tiles is of the kind 'GMRFogLayer', which gmlike does not draw"),
    ]


def test_a_conflict_that_is_commented_out_is_only_a_comment(project):
    copy = project("2.3")
    copy.write(STEP, f"/*\n{CONFLICT}*/")
    assert copy.problems() == []


@pytest.mark.parametrize("path", ["..\\secret.gml", "scripts\\..\\..\\secret.gml", "{outside}", "C:\\secret.gml"])
def test_no_path_leads_outside(project, tmp_path, path):
    (tmp_path / "secret.gml").write_text("secret")
    copy = project("gmx")
    copy.replace("Cellar.project.gmx", "scripts\\is_free.gml", path.format(outside=tmp_path / "secret.gml"))
    assert [script.code.text for script in copy.read().scripts] == [""]
    assert "leads outside the project" in copy.problems()[0][2]


def test_no_link_leads_outside(project, tmp_path):
    copy = project("gmx")
    (copy.root / "scripts").rename(tmp_path / "elsewhere")
    symlink(copy.root / "scripts", tmp_path / "elsewhere")
    assert [script.code.text for script in copy.read().scripts] == [""]
    assert ("scripts", "error", "this link leads outside the project") in copy.problems()


@pytest.mark.parametrize(
    ("member", "size", "method", "message"),
    [
        ("../out.gml", 1, zipfile.ZIP_DEFLATED, r"'\.\./out\.gml' leads outside"),
        ("/out.gml", 1, zipfile.ZIP_DEFLATED, "leads outside"),
        ("big.gml", 65 * 2**20, zipfile.ZIP_DEFLATED, "would unpack to 65 MB"),
        ("odd.gml", 1, zipfile.ZIP_BZIP2, "not packed with Deflate"),
    ],
)
def test_a_hostile_archive_is_refused(project, member, size, method, message):
    path = project("2.3").archive()
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(member, bytes(size), method)
    with pytest.raises(InputError, match=message):
        read_game(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("Old.gmz", b"7z\xbc\xaf\x27\x1c", "7-Zip archive. Unpack it"),
        ("Old.yyz", b"7z\xbc\xaf\x27\x1c", "7-Zip archive. Unpack it"),
        ("Cut.yyz", b"PK\x03\x04", "damaged or cut short"),
        ("Big.yyz", POINTER.encode(), "Git LFS pointer"),
    ],
)
def test_an_archive_that_cannot_be_read_says_why(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_game(tmp_path / name)


def test_reading_writes_nothing(project, tmp_path):
    copy = project("2024")
    archive = copy.archive()

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = contents()
    copy.read()
    assert read_game(archive).sprites[0].images[0].read().startswith(b"\x89PNG")
    assert contents() == before


@pytest.mark.parametrize(
    ("version", "path", "old", "new"),
    [
        ("2.3", ROOM, '"PhysicsWorld": false', '"PhysicsWorld": true'),
        ("gmx", XML_ROOM, "<PhysicsWorld>0", "<PhysicsWorld>-1"),
    ],
)
def test_a_physics_room_is_an_error(project, version, path, old, new):
    copy = project(version)
    copy.replace(path, old, new)
    ((_, severity, message),) = copy.problems()
    assert (severity, "physics" in message) == ("error", True)


@pytest.mark.parametrize(("folder", "kind"), [("extensions", "GMExtension"), ("objects", "GMObject")])
def test_a_missing_asset_that_no_other_refers_to_is_only_a_notice(project, folder, kind):
    copy = project("2.3")
    copy.add(folder, "paid", kind)
    (copy.root / folder / "paid/paid.yy").unlink()
    assert copy.problems() == [("paid.yy", "notice", "the project lists this file, but it is missing")]
