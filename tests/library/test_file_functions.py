import io
import zipfile

import pytest

from gmlike.engine.host.files import Files
from gmlike.errors import GameError
from tests.library.built_ins import BuiltIns


@pytest.fixture
def g():
    return BuiltIns("windows")


def test_text_is_appended_and_read_by_lines(g):
    g.world.part(Files).write("log.txt", b"\xef\xbb\xbfone\n\n")
    file = g.file_text_open_append("log.txt")
    g.file_text_write_real(file, -1.5)
    g.file_text_write_real(file, 2)
    g.file_text_close(file)
    file = g.file_text_open_read(g.working_directory + "LOG.txt")
    assert [g.file_text_read_string(file), g.file_text_readln(file), g.file_text_readln(file)] == ["one", "\n", "\n"]
    assert [g.file_text_read_real(file), g.file_text_read_real(file)] == [-1.5, 2]
    with pytest.raises(GameError, match="opened for writing"):
        g.file_text_writeln(file)
    assert g.file_text_open_read("missing.txt") == -1


def test_windows_keeps_what_is_written_to_a_file_left_open(g):
    file = g.file_bin_open("a.bin", 2)
    g.file_bin_seek(file, 1)
    g.file_bin_write_byte(file, 258)
    g.world.step()
    assert g.world.part(Files).read("a.bin") == b"\0\2"


@pytest.mark.parametrize(("target", "text"), [("html5", "0.1234567"), ("windows", "0.123457")])
def test_an_ini_file_is_saved_when_closed(target, text):
    g = BuiltIns(target)
    g.ini_open("a.ini")
    g.ini_write_real("s", "k", 0.1234567)
    assert not g.file_exists("a.ini")
    assert g.ini_close() == f'[s]\r\nk="{text}"\r\n'
    g.ini_open("a.ini")
    assert (g.ini_read_real("s", "k", 0), g.ini_read_real("s", "other", 7)) == (float(text), 7)


def test_ini_syntax(g):
    g.ini_open_from_string('; a=0\n[s]\n a = b c ; note\nquoted="x;y" # note\npath="C:\\dir\\"\nempty=\n')
    assert [g.ini_read_string("s", key, "?") for key in ("a", "quoted", "path", "empty")] == [
        "b c",
        "x;y",
        "C:\\dir\\",
        "",
    ]


def test_finding_and_renaming(g):
    for name in ("d/B.txt", "d/a.txt", "d/sub/c.txt"):
        g.world.part(Files).write(name, name.encode())
    assert [g.file_find_first("d\\*.*", 0), g.file_find_next(), g.file_find_next()] == ["a.txt", "B.txt", ""]
    assert g.file_find_first("d/s*", g.fa_directory) == "sub"
    for refused in ("d/b.txt", "../a.txt", "d/sub"):
        assert not g.file_rename("d/a.txt", refused)
    assert g.file_rename("d/a.txt", "e.txt")
    assert (g.world.part(Files).read("e.txt"), g.file_exists("d/a.txt")) == (b"d/a.txt", False)


def test_file_names(g):
    path = "D:\\a.b/c"
    assert [g.filename_drive(path), g.filename_dir(path), g.filename_name(path), g.filename_ext(path)] == [
        "D:",
        "D:\\a.b",
        "c",
        "",
    ]
    assert g.filename_change_ext("a.tar.gz", ".zip") == "a.tar.zip"


def test_csv(g):
    g.world.part(Files).write("t.csv", b'"a,""b""\nc",1\r\n2,\n3\n')
    grid = g.load_csv("t.csv")
    assert [g.ds_grid_get(grid, x, y) for y in range(3) for x in range(2)] == ['a,"b"\nc', "1", "2", "", "3", 0]
    assert g.ds_grid_height(grid) == 3


def test_zip_round_trip(g):
    g.world.part(Files).write("a", b"text")
    archive = g.zip_create()
    g.zip_add_file(archive, "in/b", "a")
    g.zip_save(archive, "z.zip")
    assert (g.zip_unzip("z.zip", "out"), g.zip_unzip("a", "out")) == (1, -1)
    assert g.world.part(Files).read("out/in/b") == b"text"


def test_an_archive_has_the_same_bytes_on_windows(g, monkeypatch):
    files = g.world.part(Files)
    files.write("a", b"text")
    archive = g.zip_create()
    g.zip_add_file(archive, "in\\b", "a")
    for platform, separator in (("linux", "/"), ("win32", "\\")):
        with monkeypatch.context() as patch:
            patch.setattr("sys.platform", platform)
            patch.setattr("os.sep", separator)
            g.zip_save(archive, platform)
    assert files.read("linux") == files.read("win32") is not None


def test_an_archive_cannot_unpack_outside_the_save_folder(g, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("../../escaped", "x")
    g.world.part(Files).use_folder(tmp_path / "saves")
    g.world.part(Files).write("z.zip", packed.getvalue())
    assert g.zip_unzip("z.zip", "out") == 0
    assert [path.name for path in tmp_path.iterdir()] == ["saves"]
