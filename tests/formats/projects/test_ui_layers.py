"""A project's UI layers, added to the fixture game."""

import pytest

from gmlike import InputError, load
from gmlike.assets.ui_layers import Fit, UiLayer


def item(kind, name, *children, **fields):
    return {"resourceType": kind, "name": name, "children": list(children), **fields}


def coin(name, **fields):
    return item("GMRInstance", name, objectId={"name": "obj_coin"}, x=3, y=4, **fields)


def with_ui(project, *layers, **fields):
    cellar = project("2024")
    cellar.add("roomui", "RoomUI", "GMRoomUI", children=list(layers), **fields)
    return cellar


def test_empty_layers_of_both_kinds(project):
    cellar = with_ui(project, item("GMRUILayer", "Menu", visible=False), viewspaceChildren=[item("GMRUILayer", "Hud")])
    assert cellar.read().ui_layers == (UiLayer(name="Menu", visible=False), UiLayer(name="Hud", space="viewports"))
    assert load(cellar.root).layers.find("Hud").space == 1


def test_a_hidden_folder_hides_its_layers(project):
    assert not with_ui(project, item("GMRUILayer", "Menu"), visible=False).read().ui_layers[0].visible


def test_styles_and_elements(project):
    flex = {"anchor": 5, "stretchWidth": True, "keepAspect": True}
    panel = item(
        "GMRFlexPanel", "Panel", coin("inst_a", flexProperties=flex), coin("inst_off", ignore=True),
        item("GMRTextItem", "label", text="Hi", alignment=258, origin=4),
        flexDirection=2, positionType=2, gapRow=6.0, clipContent=True, width={"unit": 2, "value": 50.0},
        height={"unit": 3, "value": 64.0}, positionTop={"unit": 1, "value": 7.0}, minWidth={"unit": 0, "value": 9.0},
    )  # fmt: skip
    (read,) = with_ui(project, item("GMRUILayer", "Menu", panel)).read().ui_layers[0].children
    style = {"flexDirection": "row", "positionType": "absolute", "gapRow": 6, "width": "50%", "top": 7}
    assert (read.name, read.style, read.clip) == ("Panel", style, True)
    instance, label = read.children
    assert (instance.content, instance.fit) == (
        "inst_a",
        Fit(anchor="middle_right", stretch_width=True, keep_aspect=True),
    )
    assert (label.content.text, label.content.halign, label.content.valign, label.content.origin) == ("Hi", 2, 1, 4)


def test_the_first_room_creates_the_instances_in_its_own_order(project):
    cellar = with_ui(project, item("GMRUILayer", "Menu", coin("inst_a", hasCreationCode=True), coin("inst_b")))
    cellar.write("roomui/RoomUI/InstanceCreationCode_inst_a.gml", "global.found = inst_b.on_ui_layer;")
    name = cellar.read().rooms[0].name
    path = f"rooms/{name}/{name}.yy"
    cellar.update(path, instanceCreationOrder=[{"name": "inst_b"}, *cellar.json(path)["instanceCreationOrder"]])
    names = [placed.name for placed in cellar.read().rooms[0].instances]
    assert (names[0], names[-1], load(cellar.root).globals.found) == ("inst_b", "inst_a", True)


def test_a_value_out_of_range_is_named(project):
    with pytest.raises(InputError, match='in Menu: "flexDirection" must be from 0 to 3, not 9'):
        with_ui(project, item("GMRUILayer", "Menu", flexDirection=9)).read()
