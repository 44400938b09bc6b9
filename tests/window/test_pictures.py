"""What the scenes of gallery.py look like in a real window."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops

SCALE = 3
LETTERS = {(255, 0, 0): "r", (0, 255, 0): "g", (0, 0, 255): "b", (255, 255, 255): "w", (0, 0, 0): "."}
LETTERS |= {(255, 255, 0): "y", (200, 100, 0): "o", (110, 55, 0): "e", (9, 9, 99): "n", (0, 100, 200): "s"}


class Screenshot:
    """Reads the game's pixels, each as a letter for its colour. `e` is the edge of an `o`."""

    def __init__(self, path):
        self.image = Image.open(path)
        self.read_back = Image.open(path.with_suffix(".read.png"))

    def colour(self, x, y):
        return self.image.getpixel((x * SCALE + 1, y * SCALE + 1))

    def at(self, *points):
        return "".join(LETTERS.get(self.colour(x, y), "?") for x, y in points)

    def row(self, x, y, length):
        return self.at(*((x + step, y) for step in range(length)))

    def corners(self, x, y, width=8, height=8):
        """Top left, top right, bottom left, bottom right."""
        return self.at(*((a, b) for b in (y, y + height - 1) for a in (x, x + width - 1)))


@pytest.fixture(scope="module")
def gallery(desktop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    command = [sys.executable, Path(__file__).with_name("gallery.py"), folder]
    done = subprocess.run(command, env=desktop, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("a stand-in is drawn") == 1
    return {name: Screenshot(folder / f"{name}.png") for name in ("sprites", "scenery", "drawings", "views")}


def test_a_small_room_opens_enlarged_with_sharp_pixels_and_the_help_below_it(gallery):
    image = gallery["sprites"].image
    assert image.width == 900
    assert sorted(image.crop((30, 30, 54, 54)).getcolors()) == sorted((144, c) for c in list(LETTERS)[:4])
    assert image.crop((0, 500, 900, 600)).getcolors() == [(90000, (0, 0, 0))]
    assert image.crop((0, 600, 900, image.height)).convert("L").getextrema()[1] > 150


@pytest.mark.parametrize("scene", ["sprites", "scenery", "drawings", "views"])
def test_reading_pixels_gives_the_window_s_picture(gallery, scene):
    # The bottom rows hold the GUI layer, which is not on the application surface.
    box = 0, 0, 900, 540
    gap = ImageChops.difference(gallery[scene].image.convert("RGB").crop(box), gallery[scene].read_back.crop(box))
    # A GPU rounds a blend its own way, and may put a pixel's centre on the other side of a slanted edge.
    assert sum(count for count, levels in gap.getcolors(2**24) if max(levels) > 2) <= 20


def test_sprites_are_scaled_flipped_turned_and_animated(gallery):
    shot = gallery["sprites"]
    assert shot.row(9, 10, 10) == ".rrrrgggg."
    assert shot.corners(10, 10) == "rgbw"
    assert shot.corners(24, 10, 16, 16) == "grwb"
    assert shot.corners(50, 12) == "gwrb"
    assert shot.corners(110, 10) == "gggg"


def test_sprites_are_tinted_faded_and_hidden(gallery):
    shot = gallery["sprites"]
    assert shot.colour(77, 17) == pytest.approx((0, 128, 0), abs=1)
    assert shot.at((70, 10)) == "."
    assert shot.corners(90, 10) == "...."


def test_part_of_a_sprite_and_stretched_and_skewed_sprites(gallery):
    shot = gallery["sprites"]
    assert shot.row(9, 130, 7) == ".gggg.."
    assert shot.corners(30, 130, 20, 10) == "rgbw"
    assert shot.corners(60, 130, 20, 20) == "grwb"


@pytest.mark.parametrize(
    ("x", "middle"), [(10, "b" * 10 + "w" * 10), (50, "bbww" * 5), (90, "bbwwwwbb" * 2 + "bbww"), (130, "." * 20)]
)
def test_nine_slices_keep_their_margins_and_stretch_repeat_mirror_or_hide_the_middle(gallery, x, middle):
    assert gallery["sprites"].row(x, 40, 24) == "rr" + "g" * 20 + "rr"
    assert gallery["sprites"].row(x, 43, 24) == f"gg{middle}gg"


def test_a_sprite_with_no_image_is_the_shape_of_its_mask_with_an_edge(gallery):
    shot = gallery["sprites"]
    for x, corner, near_corner in ((10, "e", "o"), (50, ".", "o"), (90, ".", ".")):
        assert shot.row(x - 1, 80, 23) == ".e" + "o" * 19 + "e."
        assert shot.at((x, 70), (x + 4, 74)) == corner + near_corner
    assert shot.row(130, 71, 6) + shot.row(130, 74, 6) == "eoe..." + "eooooe"
    assert shot.row(9, 104, 82) == ".e" + "o" * 78 + "e."


def test_a_damaged_image_is_drawn_as_a_shape(gallery):
    assert gallery["sprites"].at((134, 14)) == "b"


def test_tiles_are_mirrored_and_flipped_and_then_turned_clockwise(gallery):
    seen = [gallery["scenery"].corners(8 * column, 0) for column in range(6)]
    assert seen == ["....", "rgbw", "grwb", "bwrg", "brwg", "wgbr"]


def test_tiles_animate_and_a_tile_set_with_no_sprite_shows_boxes(gallery):
    shot = gallery["scenery"]
    assert shot.corners(0, 10) == "gggg"
    assert shot.colour(4, 24) == (0, 0, 0) != shot.colour(12, 24) != shot.colour(8, 24)


def test_a_background_scrolls_and_repeats_only_as_asked(gallery):
    shot = gallery["scenery"]
    assert shot.row(0, 100, 10) == "ggrrrrgggg"
    assert shot.at((299, 100), (200, 99), (200, 108)) == "r.."


def test_sprite_elements_and_free_tiles_move_with_their_layer(gallery):
    assert gallery["scenery"].corners(100, 40, 16, 8) == "rgbw"
    assert gallery["scenery"].row(129, 40, 6) == ".bbbb."


def test_layers_plain_instances_and_draw_events_share_one_order_of_depth(gallery):
    assert gallery["scenery"].at((22, 98), (26, 98), (26, 100), (66, 100)) == "nwrn"


def test_shapes_take_in_the_pixels_at_both_ends(gallery):
    shot = gallery["drawings"]
    assert shot.row(9, 15, 12) == "." + "r" * 10 + "."
    assert shot.row(29, 15, 12) == ".r........r."
    assert shot.row(49, 15, 23) == "." + "r" * 21 + "."
    assert shot.row(79, 15, 23) == ".r" + "." * 19 + "r."
    assert shot.row(109, 10, 13) == "." + "r" * 11 + "."
    assert shot.at((51, 6), (135, 15), (145, 25), (161, 11), (175, 10), (165, 15)) == ".r..rr"
    assert shot.row(200, 15, 41) == "b" * 30 + "g" * 11


def test_adding_lasts_until_the_blend_mode_is_set_back(gallery):
    assert gallery["drawings"].at((15, 42), (25, 42), (35, 42), (12, 47)) == "rygb"


def test_text_is_spaced_aligned_wrapped_and_transformed(gallery):
    shot = gallery["drawings"]
    assert shot.row(10, 60, 12) + shot.row(10, 70, 6) == "rrrr...gggg." + ".gggg."
    assert shot.row(114, 60, 6) + shot.row(114, 70, 6) == "rrrr.." + ".gggg."
    assert shot.corners(60, 72) + shot.corners(60, 58) == "rrrrgggg"
    assert shot.row(140, 60, 15) == "bbbb..wwwwwwww."


def test_the_default_font_fills_the_cells_that_it_measures(gallery):
    cells = [round(edge / SCALE) for edge in gallery["drawings"].image.crop((0, 300, 900, 600)).getbbox()]
    assert (cells[0], cells[2]) == pytest.approx((10, 10 + 9 * len("Hello, world")), abs=2)
    assert 20 <= cells[1] < cells[3] <= 40


def test_views_zoom_turn_and_stay_within_their_ports_under_the_gui(gallery):
    shot = gallery["views"]
    assert shot.corners(20, 20, 16, 16) == "rgbw"
    assert shot.row(147, 110, 6) == "ooo..."
    assert shot.at((225, 55), (270, 100)) == "s."
    assert shot.corners(0, 180, 20, 20) + shot.at((20, 190)) == "wwww."
