import pytest

from gmlike.values import gml_name, python_name

KEPT = ["hp", "x", "_hidden", "online", "gml", "list", "match"]
PREFIXED = ["in", "None", "world", "place_meeting", "physics_world_create", "on_step", "__dict__", "gml_hp"]


def test_the_naming_rule():
    assert [python_name(name) for name in KEPT] == KEPT
    assert [python_name(name) for name in PREFIXED] == [f"gml_{name}" for name in PREFIXED]


@pytest.mark.parametrize("name", [*KEPT, *PREFIXED, "gml_in", "gml_gml_in", "gml_", ""])
def test_a_name_comes_back_from_its_attribute(name):
    assert gml_name(python_name(name)) == name


@pytest.mark.parametrize("attribute", ["world", "on_step", "__dict__", "place_meeting", "gml_hp"])
def test_an_attribute_that_no_name_leads_to_has_no_gml_name(attribute):
    assert gml_name(attribute) is None
