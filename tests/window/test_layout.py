import pytest

from gmlike import Sprite
from gmlike.engine.host.display import Area
from gmlike.engine.scenery.cameras import Projection
from gmlike.painting.placeholders import PALETTE, Palette
from gmlike.painting.projections import crop
from gmlike.window.layout import fit, leaves_bars, opening_size


@pytest.mark.parametrize(
    ("picture", "opened"),
    [((320, 180), (1280, 720)), ((1366, 768), (1366, 768)), ((3456, 1000), (1728, 500)), ((1, 800), (240, 800))],
)
def test_a_picture_opens_enlarged_as_it_is_or_shrunk(picture, opened):
    assert opening_size(picture, (1920, 1080)) == opened


@pytest.mark.parametrize(
    ("window", "place"),
    [((320, 400), (10, 125, 300, 150)), ((180, 400), (0, 155, 180, 90)), ((400, 25), (175, 0, 50, 25))],
)
def test_a_picture_is_centred_at_a_whole_scale_unless_that_wastes_much(window, place):
    assert fit((100, 50), *window) == place


@pytest.mark.parametrize(("angle", "area"), [(0, (0, 0, 50, 20)), (180, (50, 30, 50, 20))])
def test_cropping_a_port_leaves_the_room_where_it_was(angle, area):
    whole = Projection(Area(0, 0, 100, 50), Area(10, 10, 200, 100), angle)
    cropped = crop(whole, Area(0, 0, 110, 50))
    assert (cropped.area, cropped.port) == (pytest.approx(area), (10, 10, 100, 40))
    assert crop(whole, Area(0, 0, 500, 500)) == whole
    assert crop(whole, Area(0, 0, 10, 500)) is None


def test_sprites_get_different_colours_while_there_are_enough():
    sprites = [Sprite(8, 8, name=f"spr_{number}") for number in range(len(PALETTE))]
    palette = Palette(sprites)
    assert sorted(map(palette.colour, sprites)) == sorted(PALETTE)
    assert palette.colour(Sprite(8, 8, colour=(1, 2, 3))) == 0x030201


@pytest.mark.parametrize(
    ("screen", "density", "opened"), [((1920, 1080), 1.5, (1280, 720)), ((3840, 2160), 2, (2560, 1440))]
)
def test_a_scaled_display_enlarges_a_room_as_far_as_its_real_pixels_allow(screen, density, opened):
    assert opening_size((640, 360), screen, density) == opened


@pytest.mark.parametrize(
    ("ports", "expected"),
    [
        ([], True),
        ([(0, 0, 100, 80)], False),
        ([(0, 60, 100, 20), (0, 0, 100, 60), (0, 10, 100, 5)], False),
        ([(0, 0, 100, 60), (0, 61, 100, 19)], True),
        ([(0, 0, 100, 79)], True),
        ([(0, 1, 100, 80)], True),
        ([(1, 0, 100, 80)], True),
        ([(0, 0, 99, 60), (0, 60, 100, 20)], True),
    ],
)
def test_bars_show_wherever_the_ports_leave_a_pixel(ports, expected):
    assert leaves_bars([Area(*port) for port in ports], 100, 80) == expected
