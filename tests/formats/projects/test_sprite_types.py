"""Vector and Spine sprites load, and stop a game only where it needs their vectors or skeletons."""

import pytest

from gmlike import Instance
from gmlike.errors import FatalError, GmlikeError, InputError
from gmlike.formats import read_game
from gmlike.formats.room_files.writing import write_game
from gmlike.library.sprites.queries import sprite_get_info
from tests.library.scenes import Scene

SWF, SPINE, SVG = 1, 2, 3
PRECISE, RECTANGLE, MESH = 0, 1, 6
BOX = "sprites/spr_box/spr_box.yy"


class Thing(Instance):
    pass


def changed(project, type_, mask):
    copy = project("2024")
    copy.update(BOX, type=type_, collisionKind=mask)
    return copy


def meet(sprite):
    world = Scene().world
    first, _ = (world.create(Thing, 0, 0, sprite_index=world.catalog.put(sprite)) for _ in range(2))
    return first.place_meeting(1, 1, Thing)


@pytest.mark.parametrize(("type_", "named"), [(SWF, ["SWF"]), (SPINE, ["Spine"]), (SVG, [])])
def test_a_rectangle_collides_and_the_preview_is_kept_for_drawing(project, type_, named):
    copy = changed(project, type_, RECTANGLE)
    assert [(severity, message.split()[3]) for _, severity, message in copy.problems()] == [
        ("notice", n) for n in named
    ]
    assert all(copy.asset("spr_box").images)
    assert meet(copy.asset("spr_box"))


def test_a_preview_need_not_exist(project):
    copy = changed(project, SVG, RECTANGLE)
    for image in (copy.root / "sprites/spr_box").glob("*.png"):
        image.unlink()
    assert (copy.problems(), any(copy.asset("spr_box").images)) == ([], False)


@pytest.mark.parametrize(("type_", "mask"), [(SWF, PRECISE), (SVG, PRECISE), (SPINE, MESH)])
def test_a_precise_mask_stops_the_game_when_it_is_needed(project, type_, mask):
    copy = changed(project, type_, mask)
    assert [severity for _, severity, _ in copy.problems()] == ["notice"]
    with pytest.raises(FatalError, match=r"spr_box is an? \w+ sprite, so gmlike does not know its"):
        meet(copy.asset("spr_box"))


def test_the_box_of_a_collision_mesh_is_unknown(project):
    world, sprite = Scene().world, changed(project, SPINE, MESH).asset("spr_box")
    thing = world.create(Thing, 0, 0, sprite_index=world.catalog.put(sprite))
    with pytest.raises(FatalError, match="collision mesh"):
        _ = thing.bbox_left


def test_only_an_svg_sprite_can_be_described(project):
    copy, world = changed(project, SVG, RECTANGLE), Scene().world
    info = sprite_get_info(world, world.catalog.put(copy.asset("spr_box")))
    assert (info.type, "frames" in vars(info)) == (SVG, False)
    copy.update(BOX, type=SPINE)
    with pytest.raises(FatalError, match="spr_box is a Spine sprite, so gmlike does not know its frames"):
        sprite_get_info(world, world.catalog.put(copy.asset("spr_box")))


def test_an_unknown_type_is_refused(project):
    with pytest.raises(InputError, match="of type 9"):
        changed(project, 9, RECTANGLE).read()


def test_a_room_file_keeps_a_sprites_type_and_a_fonts_metrics(project, tmp_path):
    copy = changed(project, SPINE, MESH)
    copy.add("fonts", "fnt_sdf", "GMFont", ascender=16, usesSDF=True, sdfSpread=6)
    copy.add("fonts", "fnt_plain", "GMFont", usesSDF=False, sdfSpread=8)
    write_game(copy.read(), tmp_path / "written")
    game = read_game(tmp_path / "written" / "game.toml")
    assert next(sprite.image_type for sprite in game.sprites if sprite.name == "spr_box") == "spine"
    assert {font.name: (font.ascender, font.sdf_spread) for font in game.fonts} == {
        "fnt_sdf": (16, 6), "fnt_plain": (0, 0),
    }  # fmt: skip


def test_a_spine_sprite_stops_a_game_that_needs_its_animation(project):
    class Waiter(Instance):
        def on_animation_end(self):
            pass

    world = Scene().world
    sprite = world.catalog.put(changed(project, SPINE, RECTANGLE).asset("spr_box"))
    thing = world.create(Thing, 0, 0, sprite_index=sprite)
    world.step()
    assert world.console.stand_ins == ["spr_box"]
    with pytest.raises(FatalError, match="its frames"):
        _ = thing.image_number
    world.create(Waiter, 0, 0, sprite_index=sprite)
    with pytest.raises(GmlikeError, match="its frames"):
        world.step()
