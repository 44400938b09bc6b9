"""Files as people save them, through the real commands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gmlike import CompileError
from gmlike.cli import main
from gmlike.formats.text import decode
from tests.support import run_gml

FILES = {
    "my röom.toml": """# Çalişma odasi
room = { width = 64, height = 64 }

instances = [{ object = "o", x = 1.5, y = 0 }]
objects.o.events.step = { file = "adim one.gml" }
""",
    "adim one.gml": "// Çarpişma\n\nif (keyboard_check(vk_left)) x += 2; /* sağa */\n",
    "tuş list.json": '{\n "2": ["VK_Left", "a"]\n}\n',
}
SAVINGS = {
    "plain": str.encode,
    "mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "lone CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no-break spaces": lambda text: (
        text.replace(" = ", "\xa0=\xa0").replace("\n ", "\n\xa0").replace(" +", "\xa0+").encode()
    ),
    "Turkish comments": lambda text: b"\n".join(
        line.encode("cp1254" if line.startswith(("#", "//", "if")) else "utf-8") for line in text.split("\n")
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_game_its_input_and_its_trace_read_the_same(tmp_path, capsys, saving):
    (folder := tmp_path / "Oyun ğ é").mkdir()
    for name, text in FILES.items():
        (folder / name).write_bytes(SAVINGS[saving](text))
    room, _, keys, trace = (str(folder / name) for name in (*FILES, "iz 1.jsonl"))
    assert main(["trace", room, "--input", keys, "--steps", "3", "--watch", "o:x", "-o", trace]) == 0
    text = Path(trace).read_text(encoding="utf-8")
    assert json.loads(text.splitlines()[-1])["instances"][0]["vars"] == {"x": 5.5}
    Path(trace).write_bytes(SAVINGS[saving](text))
    assert main(["verify", trace]) == 0
    assert capsys.readouterr().err == ""


def test_a_no_break_space_in_a_string_is_kept(tmp_path, capsys):
    events = 'objects.o.events.create\xa0=\xa0"""show_debug_message(["\xa0" == chr(160)]);"""\xa0# it\'s\n'
    rest = "room\xa0= { width = 9, height = 9 }\ninstances = [{\xa0object = 'o', x = 0, y = 0 }]"
    (tmp_path / "a.toml").write_text(events + rest, encoding="utf-8")
    assert main(["trace", str(tmp_path / "a.toml"), "--steps", "0"]) == 0
    assert capsys.readouterr().err == "[ 1 ]\n"


def test_a_string_in_a_code_page_gets_a_notice(capsys):
    assert decode('// ş\r\na = "//ç";'.encode("cp1254"), "a.gml") == '// þ\na = "//ç";'
    assert "a.gml:2: the file is not UTF-8, so this string is read as Windows-1252" in capsys.readouterr().err


@pytest.mark.parametrize(
    "source", ["x = 1,5", "var a = 1,5;", "if (x > 0,5) {}", "for (var i = 0,5; i < 2; i++) {}", "s = {a: -1,5};"]
)
def test_a_decimal_comma_is_named(source):
    with pytest.raises(CompileError, match="decimal with a point") as caught:
        run_gml(source)
    assert [problem.place.column for problem in caught.value.problems] == [source.index(",") + 1]


def test_a_comma_between_arguments_is_still_one():
    assert run_gml("var a = 1,b = 5; show_debug_message(max(1,5) + a + b);") == ["11"]


def test_a_trace_whose_object_has_an_empty_name_is_compared(tmp_path):
    step = {"step": 0, "instances": [{"id": 7, "object": "", "vars": {"x": 1}}], "end": "steps"}
    for name, x in (("a", "1"), ("b", "2")):
        (tmp_path / name).write_text(
            '{"gmlike_trace": 1}\n' + json.dumps(step).replace("1}", x + "}"), encoding="utf-8"
        )
    assert [main(["diff", str(tmp_path / "a"), str(tmp_path / other)]) for other in "ab"] == [0, 1]


def test_output_is_utf8_whatever_the_default_encoding(tmp_path):
    (tmp_path / "a.gml").write_text('show_debug_message("çğ 日本");', encoding="utf-8")
    environment = os.environ | {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}
    environment.pop("PYTHONIOENCODING", None)
    python = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    output = subprocess.check_output([*python, "-m", "gmlike", "exec", str(tmp_path / "a.gml")], env=environment)
    assert output.decode().strip() == "çğ 日本"
