"""What a port must write for ruff and mypy to read it rightly."""

from pathlib import Path

from gmlike import loading
from gmlike.assets import Code
from gmlike.porting.code import port_game, port_script
from gmlike.profile import Profile


def test_a_comment_is_never_an_instruction_to_a_tool():
    code = Code("// fmt: off\nx = 1; // type: 0 is slow\ny = 2; // NOQA\n", "move.gml")
    text = port_script(code, Profile.of_dialect("2.3"))
    assert [line.partition("# ")[2] for line in text.splitlines() if "#" in line] == [
        '"fmt": off',
        '"type": 0 is slow',
        '"NOQA"',
    ]


def test_a_parent_that_is_still_gml_may_have_any_variable():
    files = port_game(loading.read(Path(__file__).parents[1] / "cases/methods.toml"), only=["obj_hero"]).files
    assert "ObjActor: runtime.Value = " in files["game/assets.py"]
    assert 'class ObjHero(ObjActor, Instance, name="obj_hero"):' in files["game/objects/obj_hero.py"]
