"""Layer filters in a real window, in the room of filtered.py. Each colour is worked out from the definition."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from gmlike.engine.scenery.filter_types import DEFAULTS
from tests.window.filtered import BACK, THING, TOP

ON_THING, ON_BACK, ON_GLASS, ON_TOP = (25, 15), (5, 30), (55, 45), (5, 55)
BLACK, RED, BLUE = (0, 0, 0), (255, 0, 0), (0, 0, 255)
# Rec. 601's weights.
THING_GREY, BACK_GREY = 118.5, 72.6
TINT = '"_filter_tintfilter", {g_TintCol: [.5, 1, 0, 1]}'
SHADOW = 'alone("_filter_hard_drop_shadow", {g_DisplacementX: 4, g_DisplacementY: 12})'
SHADOWED = {ON_THING: THING, (24, 22): (20, 40, 60), (33, 31): (20, 40, 60), (23, 22): BACK, (33, 32): BACK}
SHOW_SURFACE = "application_surface_draw_enable(false); gui = function() { draw_surface(SURFACE, 0, 0); }"
GRADIENT = 'below("_filter_gradient", {g_GradientPosition1: [.5, .5], g_GradientPosition2: [.75, .75], g_GradientMode: '


def mixed(one, other, share=0.5):
    return tuple(a + (b - a) * share for a, b in zip(one, other, strict=True))


# The GML of each case, with the colours at some points.
COLOURS = {
    f"below({TINT})": {ON_THING: (100, 100, 0), ON_BACK: (20, 80, 0), ON_TOP: TOP},
    f"alone({TINT})": {ON_THING: (100, 100, 0), ON_BACK: BACK, ON_GLASS: mixed(BACK, (100, 100, 0))},
    f'put("things", {TINT})': {ON_THING: (100, 100, 0), ON_BACK: (20, 80, 0)},
    f"alone({TINT}); below({TINT})": {ON_THING: (50, 100, 0), ON_BACK: (20, 80, 0)},
    f'below({TINT}); layer_enable_fx("fx", false)': {ON_THING: THING},
    f'below({TINT}); layer_set_visible("fx", false)': {ON_THING: THING},
    f"below({TINT}); gui = function() {{ draw_sprite(spr_thing, 0, 0, 25); }}": {ON_BACK: THING},
    'alone("_filter_tintfilter", {g_TintCol: [1, 1, 1, .5]})': {ON_THING: mixed(BACK, THING)},
    'below("_filter_tintfilter", {g_TintCol: [NaN, "a"]})': {ON_THING: THING},
    'alone("_filter_clouds")': {ON_THING: THING, ON_BACK: BACK},
    'below("_filter_greyscale")': {ON_THING: (THING_GREY,) * 3},
    'alone("_filter_greyscale", {g_Intensity: .5})': {ON_GLASS: mixed(BACK, mixed(THING, (THING_GREY,) * 3))},
    'below("_filter_colourise", {g_TintCol: [0, 1, 0, 1]})': {ON_BACK: (0, BACK_GREY / 0.587, 0)},
    'below("_filter_contrast", {g_ContrastIntensity: .5, g_ContrastBrightness: 1.2})': {ON_THING: (196.5, 136.5, 76.5)},
    'below("_filter_hue")': {ON_BACK: tuple(2 * BACK_GREY - level for level in BACK)},
    'below("_filter_hue", {g_HueShift: 1, g_HueSaturation: 0})': {ON_BACK: (BACK_GREY,) * 3},
    'below("_filter_posterise", {g_ColourLevels: 3})': {ON_THING: (170, 85, 0), ON_BACK: (0, 85, 85)},
    'below("_filter_vignette")': {(40, 30): BACK, (79, 0): BLACK, ON_BACK: mixed(BACK, BLACK, 0.369 / 0.7)},
    'below("_filter_gradient", {g_GradientPosition2: [0, .5]})': {(9, 0): RED, (9, 10): (168, 0, 87), (9, 40): BLUE},
    GRADIENT + "1})": {(20, 29): mixed(RED, BLUE, 0.7), (0, 0): BLUE},
    GRADIENT + "2})": {(30, 26): mixed(RED, BLUE, 9.75 / 20)},
    'below("_filter_pixelate", {g_CellSize: 16})': {(16, 16): BACK, (16, 0): BACK, (48, 32): mixed(BACK, THING)},
    'below("_filter_edgedetect")': {ON_THING: BLACK, (19, 15): (160, 20, 120), (25, 9): (160, 20, 120)},
    'alone("_filter_outline", {g_OutlineColour: [1, 0, 0, 1], g_OutlineRadius: 1, g_OutlinePixelScale: 3})': {
        (20, 15): THING, (17, 15): RED, (16, 15): BACK, (25, 22): RED, (25, 23): BACK, (17, 7): BACK,
    },
    SHADOW: SHADOWED,
    f"{SHADOW}; {SHOW_SURFACE.replace('SURFACE', 'application_surface')}": SHADOWED,
    f"{SHADOW}; s = surface_create(80, 60); view_surface_id[0] = s; view_enabled = true; view_visible[0] = true;"
    "view_wport[0] = 80; view_hport[0] = 60; view_camera[0] = camera_create_view(0, 0, 80, 60);"
    f"{SHOW_SURFACE.replace('SURFACE', 's')}": SHADOWED,
    'below("_filter_linear_blur", {g_LinearBlurVector: [12, 0]})': {
        (17, 15): mixed(BACK, THING, 3.25 / 12), (25, 9): BACK,
    },
    'below("_filter_zoom_blur", {g_ZoomBlurCenter: [.25, .25], g_ZoomBlurFocusRadius: 8})': {(20, 15): THING},
    'below("_filter_underwater", {g_GlintCol: [0, 0, 0, 1]})': {ON_BACK: (20, 89.5, 171)},
    'below("_effect_glow", {g_GlowRadius: 2})': {ON_BACK: (60, 120, 180)},
    'alone("_effect_blend")': {ON_THING: (240, 180, 120), ON_GLASS: (140, 130, 120)},
    'put("back", "_effect_blend", {}, true); layer_depth("back", 15);'
    "gui = function() { surface_getpixel(application_surface, 0, 0); draw_surface(application_surface, 0, 0); }": {
        ON_THING: (240, 180, 120),
    },
}  # fmt: skip
BLURS = [
    'below("_filter_large_blur", {g_Radius: 4})',
    'alone("_effect_gaussian_blur", {g_numDownsamples: 1, g_numPasses: 1})',
    'below("_effect_recursive_blur", {g_RecursiveBlurRadius: 4})',
]
MOVES = [
    'alone("_filter_screenshake")',
    'alone("_filter_heathaze")',
    'alone("_filter_zoom_blur", {g_ZoomBlurIntensity: .2})',
]
CASES = [*COLOURS, *BLURS, *MOVES]


@pytest.fixture(scope="module")
def colour(desktop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("filtered")
    command = [sys.executable, Path(__file__).with_name("filtered.py"), folder]
    done = subprocess.run(command, input=json.dumps(CASES), env=desktop, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert done.stderr.splitlines() == [
        "gmlike: the layer filter _filter_clouds is not drawn",
        "gmlike: reading pixels is a stand-in. The picture lacks what a layer filter does.",
    ]
    images = {case: Image.open(folder / f"{number}.png") for number, case in enumerate(CASES)}
    assert {(image.size, image.getpixel((9, 60))) for image in images.values()} == {((180, 120), BLACK)}
    return lambda case, x, y: images[case].getpixel((10 + 2 * x, 2 * y))


def test_every_filter_has_a_case():
    assert [name for name in DEFAULTS if f'"{name}"' not in "".join(CASES)] == []


@pytest.mark.parametrize("case", COLOURS)
def test_a_filter_gives_its_colours(colour, case):
    for point, expected in COLOURS[case].items():
        assert colour(case, *point) == pytest.approx(expected, abs=2.5), point


@pytest.mark.parametrize("case", BLURS)
def test_a_blur_spreads_an_edge_and_keeps_the_total(colour, case):
    reds = [colour(case, x, 15)[0] for x in range(10, 40)]
    assert reds[0] == pytest.approx(BACK[0], abs=1)
    assert reds[0] < reds[8] < reds[10] < reds[12] < reds[15]
    assert sum(red - BACK[0] for red in reds) == pytest.approx(10 * (THING[0] - BACK[0]), rel=0.05)


@pytest.mark.parametrize("case", MOVES)
def test_a_filter_moves_only_its_own_layer(colour, case):
    square = [colour(case, x, y) for x in range(20, 30) for y in range(10, 20)]
    assert 0 < square.count(THING) < 100
    assert (colour(case, 75, 5), colour(case, 0, 50), colour(case, 9, 59)) == (BACK, TOP, TOP)
