"""What a game can set and read of a layer's filter."""

import pytest

from gmlike.errors import FatalError, InputError
from gmlike.loading import load
from tests.library.built_ins import BuiltIns

ROOM = """
room = { width = 8, height = 8 }
sprites.mask = { width = 2, height = 2 }
[[layers]]
name = "all"
kind = "effect"
effect = "_filter_underwater"
effect_parameters = { g_TintCol = "#ff3300", g_Distort1Scale = [4, 5], g_DistortTexture = "mask" }
[[layers]]
name = "own"
effect = "_filter_clouds"
effect_parameters = [["g_CloudScale", 28]]
effect_enabled = false
"""


def start(tmp_path, text=ROOM):
    (tmp_path / "room.toml").write_text(text)
    return BuiltIns(world=load(tmp_path / "room.toml"))


def test_a_rooms_parameters_replace_the_defaults(tmp_path):
    g = start(tmp_path)
    effect = g.layer_get_fx("all")
    found = g.fx_get_parameters(effect)
    assert (found.g_TintCol, found.g_Distort1Scale, found.g_Distort2Scale) == ([1, 0.2, 0, 1], [4, 5], [100, 10])
    assert found.g_DistortTexture.name == "mask"
    assert g.layer_get_fx("all") is effect
    assert g.world.console.stand_ins == []


def test_only_an_effect_layer_applies_to_those_below(tmp_path):
    g = start(tmp_path)
    assert [g.fx_get_single_layer(g.layer_get_fx(name)) for name in ("all", "own")] == [False, True]
    assert [g.layer_fx_is_enabled(name) for name in ("all", "own")] == [True, False]


def test_a_filter_that_is_not_drawn_is_named_once(tmp_path):
    g = start(tmp_path)
    for name in ("_filter_clouds", "_filter_outline", "_filter_dots", "_filter_dots"):
        g.fx_create(name)
    assert g.world.console.notices == [f"the layer filter _filter_{name} is not drawn" for name in ("clouds", "dots")]
    assert g.fx_get_parameter_names(g.layer_get_fx("own")) == ["g_CloudScale"]
    assert g.world.console.stand_ins == ["fx_get_parameter_names"]


def test_a_new_filter_has_defaults_of_its_own():
    g = BuiltIns()
    first, second = g.fx_create("_filter_colourise"), g.fx_create("_filter_colourise")
    g.fx_get_parameter(first, "g_TintCol")[0] = 0
    g.fx_set_parameter(second, "g_Intensity", None)
    g.fx_set_parameter(second, "g_Other", 1)
    assert g.fx_get_parameter_names(second) == ["g_Intensity", "g_TintCol"]
    read = [g.fx_get_parameter(second, name) for name in ("g_Intensity", "g_TintCol", "g_Other")]
    assert read == [1, [1, 0.5, 0.2, 1], None]


@pytest.mark.parametrize(
    ("name", "parameter"), [("_filter_posterise", "g_ColourLevels"), ("_filter_large_blur", "g_NoiseTexture")]
)
def test_a_default_that_is_not_known_is_not_made_up(name, parameter):
    g = BuiltIns()
    with pytest.raises(FatalError, match=parameter):
        g.fx_get_parameter(effect := g.fx_create(name), parameter)
    assert parameter not in vars(g.fx_get_parameters(effect))
    assert g.world.console.stand_ins == ["fx_get_parameters"]


def test_rewinding_puts_the_settings_back(tmp_path):
    g = start(tmp_path)
    effect = g.layer_get_fx("all")
    saved = g.world.snapshot()
    g.fx_set_parameter(effect, "g_Distort1Scale", 7, 8)
    g.fx_set_single_layer(effect, True)
    assert (g.fx_get_parameter(effect, "g_Distort1Scale"), g.fx_get_single_layer(effect)) == ([7, 8], True)
    g.world.restore(saved)
    assert (g.fx_get_parameter(effect, "g_Distort1Scale"), g.fx_get_single_layer(effect)) == ([4, 5], False)


def test_a_bad_colour_is_an_error(tmp_path):
    with pytest.raises(InputError, match='g_TintCol must be "#rrggbb"'):
        start(tmp_path, ROOM.replace("#ff3300", "#f30"))
