"""The source of shaders and the settings of layer filters, from projects and room files."""

import pytest

from gmlike.assets import EffectLayer
from gmlike.errors import InputError
from gmlike.formats import read_game
from gmlike.formats.room_files.writing import write_game

MARKER = "//######################_==_YOYO_SHADER_MARKER_==_######################@~"


def with_shader(project, vertex, fragment, **fields):
    copy = project("2024")
    copy.add("shaders", "shd", "GMShader", **fields)
    for suffix, content in (("vsh", vertex), ("fsh", fragment)):
        if content is not None:
            copy.write(f"shaders/shd/shd.{suffix}", content)
    return copy


@pytest.mark.parametrize(("number", "language"), [(1, "GLSL ES"), (2, "GLSL"), (3, "HLSL"), (4, "HLSL")])
def test_a_project_has_a_file_for_each_stage(project, number, language):
    shader = with_shader(project, "\ufeffa\r\nb", "c".encode("utf-16"), type=number).asset("shd")
    assert (shader.language, shader.vertex.text, shader.fragment.text) == (language, "a\nb", "c")
    assert shader.fragment.file.endswith("shd.fsh")


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [(None, "is missing"), (bytes(range(31)) * 9, "holds binary data"), ("<<<<<<< HEAD\n", "holds a merge conflict")],
)
def test_a_bad_file_does_not_stop_the_load(project, fragment, cause):
    copy = with_shader(project, "a", fragment)
    assert copy.asset("shd").unreadable.startswith(f"shd.fsh {cause}")
    assert "error" not in [severity for _, severity, _ in copy.problems()]


def test_studio_1_has_both_stages_in_one_file(project):
    copy = project("gmx")
    entries = '<shader type="GLSLES">shaders\\a.shader</shader><shader type="HLSL9">shaders\\b.shader</shader>'
    copy.replace("Cellar.project.gmx", "</assets>", f"<shaders>{entries}</shaders></assets>")
    copy.write("shaders/a.shader", f"one\r\ntwo\r\n{MARKER}three\r\nfour")
    copy.write("shaders/b.shader", "one")
    first, second = copy.read().shaders
    assert (first.vertex.text, first.fragment.text) == ("one\ntwo\n", "three\nfour")
    assert first.fragment.place(len("three\n")).line == 4
    assert (second.language, second.unreadable) == ("HLSL", "b.shader lacks the line that separates its two stages")


def test_a_written_game_keeps_the_stages_as_files(project, tmp_path):
    write_game(with_shader(project, "a // é\n", "b\n", type=2).read(), out := tmp_path / "out")
    assert [(out / f"shaders/shd.{suffix}").read_text("utf-8") for suffix in ("vsh", "fsh")] == ["a // é\n", "b\n"]
    (shader,) = read_game(out).shaders
    assert (shader.language, shader.vertex.text, shader.fragment.text) == ("GLSL", "a // é\n", "b\n")


def test_a_room_file_may_have_a_stage_inline(tmp_path):
    file = tmp_path / "room.toml"
    file.write_text('room = { width = 9, height = 9 }\n[shaders.shd]\nfragment = """\na\nb"""\n')
    (shader,) = read_game(file).shaders
    assert (shader.vertex, shader.fragment.text, shader.fragment.place(2).line) == (None, "a\nb", 5)
    file.write_text('room = { width = 9, height = 9 }\n[shaders.shd]\nfragment = "shd.fsh"\n')
    with pytest.raises(InputError, match=r'write \{ file = "shd.fsh" \}'):
        read_game(file)


def test_a_filter_keeps_every_parameter_and_its_kind_of_layer(project, tmp_path):
    copy, room = project("2024"), "rooms/rm_cellar/rm_cellar.yy"
    written = [("tint", 1, "#33FF6600"), ("at", 0, "1"), ("at", 0, "-0.5"), ("noise", 2, "spr_box")]
    layer = {"resourceType": "GMREffectLayer", "name": "Fx", "effectType": "_filter_a", "effectEnabled": False}
    properties = [dict(zip(("name", "type", "value"), each, strict=True)) for each in written]
    copy.update(room, layers=[*copy.json(room)["layers"], layer | {"properties": properties}])
    write_game(copy.read(), tmp_path / "out")
    parameters = (*(("tint", part) for part in (0, 0.4, 1, 0.2)), ("at", 1), ("at", -0.5), ("noise", "spr_box"))
    expected = EffectLayer(name="Fx", effect="_filter_a", effect_parameters=parameters, effect_enabled=False)
    for game in (copy.read(), read_game(tmp_path / "out")):
        assert next(each for each in game.rooms if each.name == "rm_cellar").layers[-1] == expected
