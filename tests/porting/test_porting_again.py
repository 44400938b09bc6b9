"""Porting into a folder that holds files: an earlier port's are replaced, and no other is lost."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gmlike.cli import main
from gmlike.porting.manifests import MANIFEST, hash_of
from tests.porting.test_port_command import FIXTURES, tool
from tests.support import files_under, symlink

RELEASED = Path(__file__).parents[1] / "formats/released/ported"
MINE = dict.fromkeys(("notes.txt", "game/mine.py", "rooms/mine.toml", "traces/mine.txt", "sprites/a"), b"# mine\n")
EDITED = b"this is an edit, and no Python\n"


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def split(folder):
    """The files in place, and those in backups."""
    files = files_under(folder)
    kept = {name: files.pop(name) for name in list(files) if name.startswith(".gmlike-backup-")}
    return files, kept


@pytest.fixture
def out(port, source, tmp_path):
    """A port of the game as it was, with a room and an object that it has since lost."""
    game = (source / "game.toml").read_text()
    shutil.copy(source / "hall.toml", source / "attic.toml")
    (source / "game.toml").write_text(game.replace('"yard.toml"', '"attic.toml"') + "[objects.obj_ghost]\n")
    assert port(source, "-o", tmp_path / "out")[0] == 0
    (source / "game.toml").write_text(game)
    return tmp_path / "out"


@pytest.fixture
def fresh(port, source, tmp_path):
    assert port(source, "-o", tmp_path / "fresh")[0] == 0
    return files_under(tmp_path / "fresh")


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_unchanged_files_are_replaced_or_removed_and_the_users_stay(port, source, out, fresh, line_end):
    put(out, {name: content.replace(b"\n", line_end) for name, content in files_under(out).items()} | MINE)
    assert {"traces/scene-attic.jsonl", "game/objects/obj_ghost.py"} <= files_under(out).keys() - fresh.keys()
    status, said = port(source, "-o", out, "--force")
    assert (status, files_under(out)) == (0, fresh | MINE) and ".gmlike-backup" not in said


def test_edits_go_to_a_new_backup_that_is_named_and_that_tools_skip(port, source, out, fresh):
    first = dict.fromkeys(["game/objects/obj_guard.py", "game/objects/obj_ghost.py", "test_port.py"], EDITED)
    first |= {"rooms/yard.toml": b"in the way", "ruff.toml": b"line-length = 99\n"}
    expected = {}
    for number, edits in enumerate([first, {"test_port.py": EDITED * 2}], 1):
        put(out, edits)
        status, said = port(source, "-o", out, "--force")
        expected |= {f".gmlike-backup-{number}/{name}": content for name, content in edits.items()}
        assert (status, split(out)) == (0, (fresh, expected))
        assert f"kept in {out / f'.gmlike-backup-{number}'}: " in said and "test_port.py" in said
    for words in (["ruff", "check", "--no-cache"], ["ruff", "format", "--check", "--no-cache"], ["pytest", "--co"]):
        status, said = tool(out, *words)
        assert status == 0 and ".gmlike-backup" not in said, said


def test_a_port_with_no_manifest_goes_to_the_backup(port, source, tmp_path, fresh):
    out = shutil.copytree(RELEASED, tmp_path / "released", ignore=shutil.ignore_patterns("__pycache__", ".*"))
    before = files_under(out)
    put(out, MINE)
    assert port(source, "-o", out, "--force")[0] == 0
    differing = {f".gmlike-backup-1/{name}": text for name, text in before.items() if fresh.get(name) != text}
    assert split(out) == (fresh | MINE, differing) and ".gmlike-backup-1/traces/rm_first.jsonl" in differing


def test_only_what_is_in_the_way_leaves_a_folder_that_is_no_port(port, source, tmp_path, fresh):
    in_the_way = {"game.toml": b'rooms = ["rooms/mine.toml"]', "traces": b"a file", "ruff.toml/inner": b"a folder"}
    stay = {name: content for name, content in MINE.items() if not name.startswith("traces")}
    put(out := tmp_path / "mine", in_the_way | stay)
    assert port(source, "-o", out, "--force")[0] == 0
    assert split(out) == (fresh | stay, {f".gmlike-backup-1/{name}": text for name, text in in_the_way.items()})


@pytest.mark.parametrize(
    "text",
    ["", "{", "[" * 10**5, '{"gmlike_port": 1, "files": [1]}', '{"gmlike_port": 2, "files": {"notes.txt": "HASH"}}'],
    ids=["empty", "cut", "deep", "list", "newer"],
)
def test_a_manifest_that_cannot_be_read_vouches_for_nothing(port, source, out, fresh, text):
    put(out, MINE)
    (out / MANIFEST).write_text(text.replace("HASH", hash_of(out / "notes.txt")))
    before = files_under(out)
    assert port(source, "-o", out, "--force")[0] == 0
    assert split(out)[0] == fresh | MINE and {*before.values()} <= {*files_under(out).values()}


def test_no_path_in_a_manifest_and_no_link_leads_outside(port, source, out, tmp_path):
    outside = tmp_path / "outside"
    shutil.move(out / "rooms", outside)
    symlink(out / "rooms", outside)
    symlink(out / "other", outside)
    symlink(out / "linked.toml", outside / "hall.toml")
    before, document = files_under(outside), json.loads((out / MANIFEST).read_text())
    names = ["../outside/hall.toml", "game/../../outside/hall.toml", str(outside / "hall.toml"), "other/hall.toml"]
    document["files"] |= dict.fromkeys([*names, "linked.toml", "", ".", "game", "a\0"], hash_of(outside / "hall.toml"))
    (out / MANIFEST).write_text(json.dumps(document))
    assert port(source, "-o", out, "--force")[0] == 0
    assert files_under(outside) == before and (out / "rooms/yard.toml").is_file()
    assert all((out / name).is_symlink() for name in ("other", "linked.toml", ".gmlike-backup-1/rooms"))


@pytest.mark.parametrize("version", ["gmx", "2024"])
@pytest.mark.parametrize("output", ["a/b/c", "a/b/c/rooms", "a/b/c/new/port", "a/b/c/new/..", "a/b", "a"])
def test_another_project_is_refused(port, source, tmp_path, version, output):
    shutil.copytree(FIXTURES / version, tmp_path / "a/b/c")
    before = files_under(tmp_path)
    status, said = port(source, "-o", tmp_path / output, "--force")
    assert (status, files_under(tmp_path)) == (2, before) and "GameMaker project" in said and "Cellar." in said


def test_a_stray_project_file_or_an_export_refuses_nothing(port, source, tmp_path):
    put(tmp_path, {"Stray.yyp": b"{}", "out/Game.yyz": b"PK"})
    assert port(source, "-o", tmp_path / "out", "--force")[0] == 0


def test_what_a_killed_release_left_neither_blocks_nor_is_lost(port, source, tmp_path, fresh):
    put(tmp_path / "out/.unfinished-port-x1", {"new/game.toml": b"half", "old/game/mine.py": b"mine"})
    status, said = port(source, "-o", tmp_path / "out")
    assert (status, split(tmp_path / "out")) == (0, (fresh, {".gmlike-backup-1/game/mine.py": b"mine"}))
    assert ".gmlike-backup-1" in said


def kill(event, number, folder, *words):
    script = Path(__file__).with_name("killed.py")
    result = subprocess.run([sys.executable, script, event, str(number), folder.resolve(), *words], capture_output=True)
    assert result.returncode == (-9 if os.name == "posix" else 15), result.stderr
    assert list(folder.glob(".unfinished-*"))


@pytest.mark.parametrize("moment", [("open", 3), ("os.rename", 6), ("shutil.rmtree", 2)])
def test_a_killed_first_port_does_not_block_the_next(port, source, tmp_path, fresh, moment):
    out = tmp_path / "out"
    kill(*moment, out, "port", source, "-o", out)
    (out / "notes.txt").write_text("mine")
    assert port(source, "-o", out)[0] == 2
    (out / "notes.txt").unlink()
    assert (port(source, "-o", out)[0], files_under(out)) == (0, fresh)
    assert not list(out.glob(".unfinished-*"))


@pytest.mark.parametrize("has_manifest", [True, False])
@pytest.mark.parametrize("moves", [2, 12, 25])
def test_a_killed_port_loses_no_file(port, source, out, fresh, has_manifest, moves):
    edits = {name: name.encode() for name in ("game/objects/obj_ghost.py", "game/objects/obj_guard.py", "test_port.py")}
    put(out, MINE | edits)
    if not has_manifest:
        (out / MANIFEST).unlink()
    kill("os.rename", moves, out, "port", source, "-o", out, "--force")
    status, said = port(source, "-o", out, "--force")
    in_place, kept = split(out)
    assert (status, in_place) == (0, fresh | MINE) and {*edits.values()} <= {*kept.values()}
    assert all(name.partition("/")[0] in said for name in kept)


@pytest.mark.parametrize("moment", [("open", 2), ("os.rename", 3)])
def test_a_killed_new_does_not_block_the_next(tmp_path, moment):
    kill(*moment, tmp_path / "a", "new", tmp_path / "a")
    assert main(["new", str(tmp_path / "a")]) == main(["new", str(tmp_path / "b")]) == 0
    assert files_under(tmp_path / "a") == files_under(tmp_path / "b")
    assert main(["new", str(tmp_path / "a")]) == 2
