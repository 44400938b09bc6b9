"""Reading image files."""

import pytest
from PIL import Image

from gmlike.assets import File
from gmlike.assets.images import opaque_bounds, open_image
from gmlike.errors import InputError


def dotted(path, position, alpha):
    image = Image.new("RGBA", (8, 8))
    image.putpixel(position, (1, 2, 3, alpha))
    image.save(path)
    return File(path)


def test_any_image_opens_as_rgba(tmp_path):
    Image.new("L", (1, 1), 9).save(tmp_path / "grey.png")
    assert open_image(File(tmp_path / "grey.png")).getpixel((0, 0)) == (9, 9, 9, 255)


def test_bounds_cover_every_frame_above_the_tolerance(tmp_path):
    files = [dotted(tmp_path / "a.png", (1, 6), 200), None, dotted(tmp_path / "b.png", (5, 2), 20)]
    assert [opaque_bounds(files, tolerance) for tolerance in (19, 20, 200)] == [(1, 2, 5, 6), (1, 6, 1, 6), None]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:50], "damaged"),
        (lambda content: b"", "not a PNG"),
        (lambda content: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_an_unusable_file_is_named(tmp_path, damage, message):
    file = dotted(tmp_path / "hero.png", (0, 0), 255)
    file.path.write_bytes(damage(file.read()))
    with pytest.raises(InputError, match=f"hero.png: .*{message}"):
        open_image(file)
