"""A port takes `--input random` as its original does."""

import json
from pathlib import Path

import pytest

from gmlike import loading
from gmlike.cli import main
from gmlike.regression.random_play import weighted_keys

ROOM = """
room = { width = 64, height = 64, creation_code = 'global.k = keyboard_check(ord("R"));' }
objects.o.events = { step = "x += keyboard_check(vk_shift);", "key_press:J" = "y += 1;" }
objects.p.events.step = 'x += keyboard_check(ord("P"));'
instances = [{ object = "o", x = 0, y = 0, creation_code = 'key = ord("C");' }]
timelines.t.moments = { 1 = 'x = keyboard_check(ord("T"));' }
"""


def keys_pressed(source, capsys):
    capsys.readouterr()
    assert main(["trace", str(source), "--input", "random", "--steps", "1500"]) == 0
    return [json.loads(line).get("input", {}).get("keys") for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("options", [[], ["--only", "o"]])
def test_a_port_gets_the_same_keys(port, tmp_path, capsys, options):
    (room := tmp_path / "a.toml").write_text(ROOM)
    assert port(room, "-o", tmp_path / "port", *options)[0] == port(tmp_path / "port", "-o", tmp_path / "again")[0] == 0
    original = keys_pressed(room, capsys)
    assert {key for keys in original for key in keys or ()} & {*"RJPCT", "vk_shift"} == {*"RJPC", "vk_shift"}
    assert keys_pressed(tmp_path / "port", capsys) == keys_pressed(tmp_path / "again", capsys) == original


def test_python_is_not_searched_for_keys():
    released = loading.read(Path(__file__).parents[1] / "formats/released/ported")
    assert weighted_keys(released).count(39) == weighted_keys(released).count(37) == 4


def test_an_unknown_key_is_refused_at_its_line(tmp_path, capsys):
    (room := tmp_path / "a.toml").write_text('room = { width = 9, height = 9 }\nrandom_keys = ["vk_shfit"]')
    assert main(["check", str(room)]) == 2
    assert "a.toml:2:" in (said := capsys.readouterr().err) and "vk_shift" in said
