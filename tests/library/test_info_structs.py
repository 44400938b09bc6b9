"""What `sprite_get_info` and `font_get_info` say, and that the texture functions agree."""

import base64
import io
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from gmlike.assets import Font, Glyph
from gmlike.library.shared import MemoryFile
from tests.library.scenes import BOX, Scene

FONT = Font(name="fnt", ascender=16, ascender_offset=2, sdf_spread=8, glyphs={65: Glyph(30, 2, 10, 14, 9)})


def png(width, height):
    stream = io.BytesIO()
    Image.new("RGBA", (width, height)).save(stream, "PNG")
    return MemoryFile(Path("atlas.png"), content=stream.getvalue())


def texels(scene, texture):
    return 1 / scene.texture_get_texel_width(texture), 1 / scene.texture_get_texel_height(texture)


def test_each_frame_is_a_whole_texture_of_its_own():
    scene = Scene()
    frames = scene.sprite_get_info(BOX).frames
    assert len({frame.texture for frame in frames}) == 4
    assert vars(frames[2]) == {
        "x": 0, "y": 0, "w": 16, "h": 8, "texture": frames[2].texture, "original_width": 16, "original_height": 8,
        "crop_width": 16, "crop_height": 8, "x_offset": 0, "y_offset": 0,
    }  # fmt: skip
    pointer = scene.sprite_get_texture(BOX, 2)
    assert scene.sprite_get_texture(BOX, 6) == pointer != scene.sprite_get_texture(BOX, 1)
    assert texels(scene, frames[2].texture) == texels(scene, pointer) == (16, 8)
    assert scene.sprite_get_uvs(BOX, 2) == scene.texture_get_uvs(pointer) == [0, 0, 1, 1, 0, 0, 1, 1]
    assert scene.texture_get_uvs(scene.surface_get_texture(scene.surface_create(4, 4))) == [0, 0, 1, 1]


def test_only_a_sprite_with_stretched_frames_has_frame_info():
    scene = Scene()
    assert scene.sprite_get_info(BOX).frame_info is None
    scene.world.catalog.put(replace(BOX, frame_lengths=(1, 3, 1, 2), messages=((4, "step"),)))
    info = scene.sprite_get_info(BOX)
    timings = [(each.frame, each.duration, each.image_index) for each in info.frame_info]
    assert timings == [(0, 1, 0), (1, 3, 1), (4, 1, 2), (5, 2, 3)]
    assert [vars(each) for each in info.messages] == [{"frame": 4, "message": "step"}]


def test_a_sprite_has_nine_slice_data_once_it_is_given_a_struct():
    scene = Scene()
    assert scene.sprite_get_info(BOX).nineslice is None
    scene.sprite_set_nineslice(BOX, slices := scene.sprite_nineslice_create())
    assert scene.sprite_get_info(BOX).nineslice is slices


@pytest.mark.parametrize(("removeback", "smooth"), [(True, False), (False, True)])
def test_a_loaded_sprite_remembers_how_it_was_loaded(removeback, smooth):
    scene = Scene()
    url = "data:image/png;base64," + base64.b64encode(png(2, 2).content).decode()
    info = scene.sprite_get_info(scene.sprite_add(url, 1, removeback, smooth, 0, 0))
    assert (info.transparent, info.smooth) == (removeback, smooth)


@pytest.mark.parametrize(("atlas", "size"), [(png(128, 64), (128, 64)), (None, (40, 16))])
def test_a_fonts_texture_is_its_atlas_or_else_just_holds_its_glyphs(atlas, size):
    scene = Scene()
    font = scene.world.catalog.put(replace(FONT, atlas=atlas))
    info = scene.font_get_info(font)
    assert texels(scene, info.texture) == texels(scene, scene.font_get_texture(font)) == size
    assert (info.ascender, info.ascenderOffset, info.sdfEnabled, info.sdfSpread) == (16, 2, True, 8)
    assert (info.effectsEnabled, info.effectParams.glowEnd, info.spriteIndex) == (False, 32, -1)
    assert (scene.font_get_sdf_enabled(font), scene.font_get_sdf_spread(font)) == (True, 8)
    assert vars(scene.font_cache_glyph(font, 65)) == {"x": 30, "y": 2}
    assert scene.world.console.stand_ins == []


def test_a_sprite_font_has_no_texture():
    scene = Scene()
    info = scene.font_get_info(scene.font_add_sprite_ext(BOX, "ab", False, 0))
    assert (info.texture, info.spriteIndex, info.sdfEnabled, vars(info.glyphs.b)) == (-1, BOX, False, {"char": 1})
    assert vars(info.glyphs)[" "].char == BOX.frames


def test_a_font_with_no_rendering_is_said_to_lack_its_glyphs():
    scene = Scene()
    assert vars(scene.font_get_info(scene.world.catalog.put(Font(name="plain"))).glyphs) == {}
    assert scene.world.console.stand_ins == ["font_get_info"]


def test_effects_and_sdf_settings_are_read_back():
    scene = Scene(target="windows")
    font = scene.font_add("Arial", 12, False, False, 32, 127)
    scene.font_enable_sdf(font, True)
    assert scene.font_get_sdf_spread(font) == 8
    scene.font_sdf_spread(font, 99)
    scene.font_enable_effects(font, True, scene.json_parse('{"outlineEnable": 1, "glowColor": 255}'))
    info = scene.font_get_info(font)
    assert (info.sdfSpread, info.effectsEnabled) == (32, True)
    assert (info.effectParams.outlineEnable, info.effectParams.glowColour, info.effectParams.glowEnd) == (True, 255, 32)
