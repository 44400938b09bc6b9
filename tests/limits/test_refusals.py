"""Past a limit, a command says which, under a memory cap of 2 GB."""

import io
import json
import shutil
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image

from gmlike import GameError, InputError, Limits
from gmlike.assets import File
from gmlike.assets.images import opaque_bounds
from tests.gml.games import play, write_game
from tests.support import run_gml

ROOT = Path(__file__).parents[2]
PROJECTS = ROOT / "tests/formats/projects/fixtures"
STRING, ARRAY = "characters is past the limit of 33,554,432", "entries is past the limit of 16,777,216"
SHARED = "var a = []; repeat (60) a = [a, a];"

GML = {
    "local +=": ('var s = "ab"; while (true) s += s;', STRING),
    "variable +=": ('s = "ab"; while (true) s += s;', STRING),
    "sum": ('function f(s) { return s + string(s); } s = "ab"; while (true) s = f(s);', STRING),
    "entry +=": ('a = ["ab"]; while (true) a[0] += a[0];', STRING),
    "template": ('s = "ab"; while (true) s = $"{s}{s}";', STRING),
    "product": ('var s = "ab"; while (true) s = 2 * s;', STRING),
    "string_repeat": ('s = "ab"; while (true) s = string_repeat(s, 2);', STRING),
    "string_concat": ('s = "ab"; while (true) s = string_concat(s, s);', STRING),
    "string_join_ext": ('string_join_ext("", array_create(100000, string_repeat("a", 1000000)));', STRING),
    "string_insert": ('s = "ab"; while (true) s = string_insert(s, s, 1);', STRING),
    "string_replace": ('s = "ab"; while (true) s = string_replace(s, "a", s);', STRING),
    "format": ('s = "ab"; while (true) s = string("{0}{0}", s);', STRING),
    "string of an array": ('s = "ab"; while (true) s = string([s, s]);', STRING),
    "json": ('s = string_repeat("a", 9000000); while (true) s = json_stringify([s, s]);', STRING),
    "base64": ('s = "ab"; while (true) s = base64_encode(s);', STRING),
    "ds_list_write": ("l = ds_list_create(); while (true) l[| 0] = ds_list_write(l);", STRING),
    "ds_grid_add": ('g = ds_grid_create(1, 1); g[# 0, 0] = "a"; while (true) ds_grid_add(g, 0, 0, g[# 0, 0]);', STRING),
    "array_concat": ("a = [1]; while (true) a = array_concat(a, a);", ARRAY),
    "array_copy": ("a = array_create(16777000); while (true) array_copy(a, array_length(a), a, 0, 1000);", ARRAY),
    "array_create": ("array_create(100000000);", ARRAY),
    "shared arrays as text": (SHARED + "string(a);", "limit of 500,000 arrays and structs"),
    "shared arrays as JSON": (SHARED + "json_stringify(a);", "limit of 500,000 arrays and structs"),
    "grid": ("ds_grid_create(100000, 100000);", "past the limit of 67,108,864"),
    "buffer": ("buffer_create(2000000000, buffer_grow, 1);", "past the limit of 536,870,912"),
    "file": ('file_bin_seek(file_bin_open("a", 2), 2000000000);', "past the limit of 536,870,912"),
    "file written": (
        'f = file_bin_open("a", 2); file_bin_seek(f, 1 << 29); file_bin_write_byte(f, 1);',
        "limit of 536,870,912",
    ),
    "enums in a chain": ("".join(f"enum e{n} {{ a = e{n + 1}.a }}\n" for n in range(3000)), "needs a constant"),
    "mp_grid": ("mp_grid_create(0, 0, 100000, 100000, 1, 1);", "over the limit of 16777216"),
    "tile map": ("layer_tilemap_create(layer_create(0), 0, 0, -1, 100000, 100000);", "the limit is 33,554,432"),
    "brackets": ("a = " + "(" * 100_000, "more than 400 deep"),
    "macros": ("".join(f"#macro M{n} M{n + 1} M{n + 1}\n" for n in range(60)) + "M0", "macros grow past the limit"),
    "tokens": ("\n" * 3_000_000 + "a = 1", "past the limit of 1,000,000 tokens"),
}


def room(folder, text):
    (folder / "room.toml").write_text("room = { width = 9, height = 9 }\n" + text, encoding="utf-8")
    return ["trace", str(folder / "room.toml"), "--steps", "30", "--watch", "global:a", "--time-limit", "100"]


def project(folder, version, name, old, new):
    file = shutil.copytree(PROJECTS / version, folder / version) / name
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    return ["check", str(folder / version)]


def sparse(path, size):
    with path.open("wb") as stream:
        stream.truncate(size)
    return str(path)


def png_that_claims(width, height):
    Image.new("1", (1, 1)).save(saved := io.BytesIO(), "PNG")
    content = bytearray(saved.getvalue())
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = zlib.crc32(content[12:29]).to_bytes(4)
    return content


def huge_image(folder):
    (folder / "a.png").write_bytes(png_that_claims(50_000, 50_000))
    return room(folder, 'sprites.s = { image = "a.png" }')


def huge_media(folder):
    sparse(folder / "a.png", 2**29 + 1)
    return room(folder, 'sprites.s = { image = "a.png" }')


def archive_bomb(folder):
    with zipfile.ZipFile(folder / "a.yyz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.yyp", bytes(2**26 + 1))
    return ["check", str(folder / "a.yyz")]


def many_ancestors(folder):
    root = shutil.copytree(PROJECTS / "gmx", folder / "gmx")
    for n in range(300):
        (root / f"objects/o{n}.object.gmx").write_text(f"<object><parentName>o{n + 1}</parentName></object>")
    listed = "".join(f"<object>objects\\o{n}</object>" for n in range(300))
    file = root / "Cellar.project.gmx"
    file.write_bytes(file.read_bytes().replace(b"</assets>", f"{listed}</assets>".encode()))
    return ["check", str(root)]


TILES = '[[layers]]\nname = "t"\nkind = "tiles"\ncolumns = {}\nrows = [[]]\n'
ENTITY = '<!DOCTYPE assets [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><assets'
FILES = {
    "text file": (lambda folder: ["exec", sparse(folder / "a.gml", 2**26 + 1)], "limit of 64 MB"),
    "trace": (lambda folder: ["verify", sparse(folder / "a.jsonl", 2**28 + 1)], "limit of 256 MB"),
    "media": (huge_media, "limit of 512 MB"),
    "image": (huge_image, "67,108,864 pixels"),
    "archive": (archive_bomb, "would unpack to 64 MB"),
    "nested lists": (lambda folder: room(folder, "about = " + "[" * 100_000), "nest too deeply"),
    "tile data": (
        lambda folder: project(
            folder, "2024", "rooms/rm_cellar/rm_cellar.yy", '"SerialiseWidth": ', '"SerialiseWidth": 99999999'
        ),
        "more than 67,108,864",
    ),
    "map": (
        lambda folder: room(
            folder, f'objects.o = {{}}\nmap = {{ cell = 1, legend.o = "o", rows = "{"o" * 250_001}" }}'
        ),
        "250,000 instances",
    ),
    "tile layers": (lambda folder: room(folder, TILES.format(10) + TILES.format(2**26)), "limit of 67,108,864 tiles"),
    "parent cycle": (lambda folder: room(folder, 'objects = { a.parent = "b", b.parent = "a" }'), "a -> b -> a"),
    "game that lists itself": (lambda folder: room(folder, 'rooms = ["room.toml"]'), "'rooms'"),
    "ancestors": (many_ancestors, "limit of 200 ancestors"),
    "entities": (
        lambda folder: project(folder, "gmx", "Cellar.project.gmx", "<assets", ENTITY),
        "entities are refused",
    ),
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    commands = {name: make(tmp_path_factory.mktemp("limit")) for name, (make, _) in FILES.items()}
    for name, (source, _) in GML.items():
        (path := tmp_path_factory.mktemp("limit") / "a.gml").write_text(source, encoding="utf-8")
        commands[name] = ["exec", str(path), "--time-limit", "100"]
    command = [sys.executable, "-m", "tests.limits.capped"]
    output = subprocess.check_output(command, input=json.dumps(commands), text=True, cwd=ROOT, timeout=600)
    return json.loads(output)


@pytest.mark.parametrize("name", [*GML, *FILES])
def test_the_refusal_names_the_limit(reports, name):
    status, report = reports[name]
    assert status in (1, 2) and (GML | FILES)[name][1] in report
    assert "Traceback" not in report and "itself failed" not in report


def test_instances_that_make_more_for_ever_are_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("gmlike.engine.population.roster.MAX_INSTANCES", 1000)
    events = {"step": "try { instance_create_depth(0, 0, 0, obj_a); } catch (e) {}"}
    with pytest.raises(GameError, match="past the limit of 1,000 instances"):
        play(write_game(tmp_path, {"obj_a": events}), steps=12)


def test_comparing_shared_arrays_does_not_freeze():
    with pytest.raises(GameError, match="looks endless"):
        run_gml(SHARED + "array_equals(a, a);", limits=Limits(seconds=0.05))


def test_values_up_to_their_limits_are_whole():
    source = (
        'var s = "a"; repeat (25) s += s; show_debug_message([string_length(s), array_length(array_create(1 << 24))]);'
    )
    assert run_gml(source) == ["[ 33554432,16777216 ]"]


def test_an_image_is_measured_before_it_is_unpacked(tmp_path):
    (tmp_path / "a.png").write_bytes(png_that_claims(9000, 9000))
    with pytest.raises(InputError, match="the limit is 67,108,864 pixels"):
        opaque_bounds([File(tmp_path / "a.png")])


def test_frames_that_are_only_huge_together_are_refused(tmp_path):
    files = [File(tmp_path / "wide.png"), File(tmp_path / "high.png")]
    for file, size in zip(files, [(60_000, 1), (1, 60_000)], strict=True):
        Image.new("RGBA", size).save(file.path)
    with pytest.raises(InputError, match="too large an image"):
        opaque_bounds(files)
