"""What a game can ask about the parts of a project that are not drawn."""

import pytest

from gmlike.errors import FatalError
from gmlike.loading import load
from tests.library.built_ins import BuiltIns

ROOM = "rooms/rm_cellar/rm_cellar.yy"
SPRITE = "sprites/spr_box/spr_box.yy"


def test_text_particles_and_effect_parameters_come_from_the_room(project):
    copy = project("2024")
    items = [
        {"resourceType": "GMRTextItem", "name": "title", "text": "Hi", "x": 3, "alignment": 0x201},
        {"resourceType": "GMRParticleSystem", "name": "smoke", "scaleX": 2},
    ]
    numbers = [{"name": name, "value": value} for name, value in (("size", "60"), ("at", "1"), ("at", "-0.5"))]
    layer = {"resourceType": "GMRAssetLayer", "name": "Signs", "assets": items, "effectType": "_blur"}
    copy.update(ROOM, layers=[*copy.json(ROOM)["layers"], layer | {"properties": numbers}])
    g = BuiltIns(world=load(copy.root, room="rm_cellar"))
    text, smoke = g.layer_text_get_id("Signs", "title"), g.layer_particle_get_id("Signs", "smoke")
    assert (g.layer_text_get_text(text), g.layer_text_get_halign(text), g.layer_text_get_valign(text)) == ("Hi", 1, 2)
    assert (g.layer_particle_get_xscale(smoke), g.layer_text_get_id("Signs", "smoke")) == (2, -1)
    assert g.part_system_exists(g.layer_particle_get_instance(smoke))
    effect = g.layer_get_fx("Signs")
    assert (g.fx_get_parameter(effect, "size"), g.fx_get_parameter(effect, "at")) == (60, [1, -0.5])
    with pytest.raises(FatalError, match="fx_get_parameter"):
        g.fx_get_parameter(effect, "tint")


@pytest.mark.parametrize("mode", [0, 1, 2])
def test_a_sprite_keeps_its_box_mode_and_texture_group(project, mode):
    copy = project("2024")
    copy.update(SPRITE, bboxMode=mode, textureGroupId={"name": "Boxes"})
    copy.update(next(copy.root.glob("*.yyp")).name, TextureGroups=[{"name": "Boxes"}, {"name": "Empty"}])
    g = BuiltIns(world=load(copy.root))
    (box,) = g.texturegroup_get_sprites("Boxes")
    assert (box.name, g.sprite_get_bbox_mode(box), g.texturegroup_exists("Empty")) == ("spr_box", mode, False)
    g.sprite_set_bbox_mode(box, 2)
    assert g.sprite_get_bbox_mode(box) == 2
