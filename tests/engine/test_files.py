import pytest

from gmlike.assets import Game, Room
from gmlike.assets.base import File
from gmlike.engine.host.files import Files
from gmlike.engine.host.limits import Limits
from gmlike.engine.tables.program import Program
from gmlike.engine.world import World
from gmlike.errors import InputError
from tests.support import symlink


def files_of(folder=None, included=None):
    game = Game(rooms=(Room(name="room", index=0, width=64, height=64),), included_files=included or {})
    files = World.for_game(game, Program(), 0, Limits()).part(Files)
    if folder:
        files.use_folder(folder)
    return files


def tree(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_saved_file_hides_an_included_one(tmp_path):
    (tmp_path / "level").write_bytes(b"shipped")
    files = files_of(included={"Data/Level.txt": File(tmp_path / "level")})
    assert not files.remove("data/level.txt")
    files.write("DATA\\level.TXT", b"saved")
    assert files.read("data/level.txt") == b"saved"
    files.remove("data")
    assert files.read("data/level.txt") == b"shipped"
    assert tree(tmp_path) == ["level"]


def test_a_save_folder_lasts_between_runs_and_ignores_case(tmp_path):
    first = files_of(tmp_path)
    first.write("Slot/Save.ini", b"one")
    first.write(first.root("temp") + "scratch", b"gone")
    second = files_of(tmp_path)
    assert second.read("slot/x/../SAVE.INI") == b"one"
    second.write("SLOT/save.ini", b"two")
    assert tree(tmp_path) == ["Slot", "Slot/Save.ini"]
    assert (tmp_path / "Slot/Save.ini").read_bytes() == b"two"
    second.remove("slot")
    assert tree(tmp_path) == []


@pytest.mark.parametrize(
    "path",
    [
        "../kept",
        "..\\kept",
        "a/../../kept",
        "/game/../kept",
        "{folder}/kept",
        "D:kept",
        "a:stream",
        "NUL",
        "a/com1.txt",
        ".. /kept",
        "a\0b",
        "<temp>/a",
        "",
        "a" * 300,
    ],
    ids=lambda path: ascii(path[:16]),
)
def test_no_path_leads_out(tmp_path, path):
    (tmp_path / "kept").write_bytes(b"kept")
    files, path = files_of(tmp_path / "saves"), path.format(folder=tmp_path)
    assert (files.read(path), files.write(path, b"x"), files.remove(path)) == (None, False, False)
    assert "cannot write" in files.world.console.notices[0]
    assert tree(tmp_path) == ["kept", "saves"]
    assert (tmp_path / "kept").read_bytes() == b"kept"


def test_links_are_not_followed(tmp_path):
    outside, saves = tmp_path / "outside", tmp_path / "saves"
    outside.mkdir()
    (outside / "kept").write_bytes(b"kept")
    (saves / "slot").mkdir(parents=True)
    symlink(saves / "slot/folder", outside)
    symlink(saves / "file", outside / "kept")
    files = files_of(saves, {"included": File(saves / "file")})
    for path in ("file", "slot/folder/kept", "slot/folder/new"):
        assert (files.read(path), files.write(path, b"x")) == (None, False)
    assert files.read("included") is None
    files.remove("slot")
    assert tree(outside) == ["kept"]
    assert (outside / "kept").read_bytes() == b"kept"


def test_a_file_is_no_save_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="save folder"):
        files_of(tmp_path / "file")
