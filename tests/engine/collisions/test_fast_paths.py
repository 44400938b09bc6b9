"""The fast paths between shapes give the answers of the plain computation, for the same work."""

import math
import random
from collections import Counter
from itertools import product

import pytest

from gmlike.assets import Sprite
from gmlike.geometry import boxes, precise, sampling, upright
from gmlike.geometry.bodies import Body, Outline
from gmlike.geometry.boxes import CollisionOptions
from gmlike.geometry.masks import cropped_mask, ellipse_mask


def coordinate(chance, far):
    """Mostly at or near a half or a whole pixel, where rounding decides."""
    fraction = chance.choice([0, 0, 0.5, 0.25, 0.5 - 1e-15, 0.5 + 1e-13, 1e-16, -1e-16, 0.499, chance.random()])
    return far + chance.randint(-3, 3) + fraction


def body(chance, far, *, is_precise):
    width, height = chance.randint(1, 9), chance.randint(1, 9)
    across, down = (sorted(chance.randint(-1, side) for _ in range(2)) for side in (width, height))
    sprite = Sprite(
        width, height, origin=(chance.randint(-1, width), chance.randint(-1, height)),
        bbox=(across[0], down[0], across[1], down[1]) if chance.random() < 0.3 else None,
    )  # fmt: skip
    density = chance.choice([0.05, 0.3])
    image = [bytes(chance.random() < density for _ in range(width)) for _ in range(height)]
    x, y, outline = coordinate(chance, far), coordinate(chance, far), Outline.of(sprite)
    xscale, yscale = chance.choices([1.0, -1.0, 2.0, 0.5], [12, 8, 1, 1], k=2)
    mask = cropped_mask(sprite.bounds, image) if is_precise else None
    return Body(outline, mask, outline.box(x, y, xscale, yscale, 0, False), x, y, xscale, yscale, 0.0)


def read_in_full(monkeypatch, work):
    """Turn off the fast paths of `share_solid_pixel`, and note all the work that is counted."""
    for name in ("mask_meets_box", "upright_bodies_meet"):
        monkeypatch.setattr(precise, name, lambda *_: None)
    for module in (precise, sampling, upright):
        monkeypatch.setattr(module, "spend", lambda count, each: work.append(count * each))


@pytest.mark.parametrize("keeps_fraction", [False, True])
def test_a_mask_against_a_box_equals_a_full_reading(monkeypatch, keeps_fraction):
    chance, options = random.Random(1), CollisionOptions(False, False, False, keeps_fraction, True)
    fast_path, answers, work = precise.mask_meets_box, Counter(), []
    read_in_full(monkeypatch, work)
    for _ in range(8000):
        far = chance.choice([0, 0, 0, -700, 2**29, 2**52])
        pair = chance.sample([body(chance, far, is_precise=True), body(chance, far, is_precise=False)], 2)
        work.clear()
        answers[answer := fast_path(*pair, options)] += 1
        if answer is not None:
            fast_work = work.copy()
            work.clear()
            assert (answer, fast_work) == (precise.share_solid_pixel(*pair, options), work), pair
    assert min(answers[True], answers[False], answers[None]) > 300


def scaled_body(chance, far):
    made = body(chance, far, is_precise=chance.random() < 0.8)
    bounds = made.outline.sprite.bounds
    mask = ellipse_mask(bounds, bounds) if made.mask and chance.random() < 0.5 else made.mask
    scales = [1.0, 1.0, 0.5, 2.0, 0.4, 1 / 3, 10 / 3, 1.25, 5.0, chance.uniform(0.2, 4)]
    xscale, yscale = (
        chance.choice([1, -1]) * chance.choice([1e-9, 300.0] if chance.random() < 0.01 else scales) for _ in range(2)
    )
    box = made.outline.box(made.x, made.y, xscale, yscale, 0, False)
    return Body(made.outline, mask, box, made.x, made.y, xscale, yscale, 0.0)


@pytest.mark.parametrize("keeps_fraction", [False, True])
def test_scaled_bodies_equal_a_full_reading(monkeypatch, keeps_fraction):
    chance, options = random.Random(1), CollisionOptions(False, False, False, keeps_fraction, True)
    answers, work = Counter(), []
    read_in_full(monkeypatch, work)
    for _ in range(8000):
        far = chance.choice([0, 0, 0, -700, 2**17, 2**52])
        pair = scaled_body(chance, far), scaled_body(chance, far)
        work.clear()
        answers[answer := upright.upright_bodies_meet(*(precise._upright(each, options) for each in pair))] += 1
        fast_work = work.copy()
        work.clear()
        expected = (None, []) if answer is None else (precise.share_solid_pixel(*pair, options), work)
        assert (answer, fast_work) == expected, pair
    assert min(answers[True], answers[False], answers[None]) > 300


def test_a_sample_on_a_pixels_edge_falls_where_added_steps_put_it(monkeypatch):
    options, sprite = CollisionOptions(False, False, False, True, True), Sprite(48, 1)
    read_in_full(monkeypatch, [])
    outline = Outline.of(sprite)
    for scale, column, width in product([0.3, 0.6, 0.7, 0.9, 1 / 3, 5 / 12, 5 / 7, 5 / 6], range(24), range(1, 40, 2)):
        mask = cropped_mask(sprite.bounds, [bytes(u == column for u in range(48))])
        masked = Body(outline, mask, outline.box(0.5, 0, scale, 1, 0, False), 0.5, 0, scale, 1, 0)
        plain = Body(outline, None, (0, 0, width, 1), 0, 0, 1, 1, 0)
        answer = upright.upright_bodies_meet(precise._upright(masked, options), precise._upright(plain, options))
        assert answer == precise.share_solid_pixel(masked, plain, options)


def test_a_rotated_body_is_read_as_if_sample_by_sample():
    chance, solid = random.Random(1), 0
    for _ in range(500):
        made = scaled_body(chance, 0)
        cosine, sine = rotation = boxes.cosine_and_sine(chance.choice([90, 180, 45, chance.uniform(0, 360)]))
        left, top, right, bottom = window = precise._mask_window(made)
        xs, ys = (sampling.steps(start, start + chance.randint(1, 9)) for start in chance.choices([-6.5, -3, 0.5], k=2))
        strips = sampling.BodyReader(made, made.x, made.y, window, rotation).read(xs, ys)
        for x, strip in zip(xs, strips, strict=True):
            for row, y in enumerate(ys):
                dx, dy, origin = x - made.x, y - made.y, made.outline.sprite.origin
                u = (cosine * dx + sine * dy) * (1 / made.xscale) + origin[0]
                v = (cosine * dy - sine * dx) * (1 / made.yscale) + origin[1]
                is_inside = left <= u < right and top <= v < bottom
                expected = is_inside and (made.mask is None or made.mask.solid(int(u), int(v)))
                assert bool(strip and strip[row]) == expected
                solid += expected
    assert solid > 300


def test_box_arithmetic_equals_that_with_min_and_max():
    chance = random.Random(1)
    numbers = [0.0, -0.0, 0.49, 0.5, 1.4, 1.5, 2.49, 2.5, -1.5, 7.0, 2.0**52 + 1, 2.0**52 + 3, math.inf, math.nan]
    for _ in range(5000):
        a, b = chance.choices(numbers, k=4), chance.choices(numbers, k=4)
        left, top, right, bottom = overlap = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
        assert repr(boxes.intersection(a, b)) == repr(overlap)
        across, down = max(0.0, a[0] - b[2], b[0] - a[2]), max(0.0, a[1] - b[3], b[1] - a[3])
        assert boxes.gap(a, b) == math.sqrt(across * across + down * down)
        if all(map(math.isfinite, a + b)):
            expected = all(math.floor(p + 0.5) != math.floor(q + 0.5) for p, q in ((left, right), (top, bottom)))
            assert boxes.share_pixel_centre(a, b) == expected


def test_step_count_counts_steps():
    for start in (-2.5, -0.5, 0.5, 700.5):
        for whole in range(5):
            for stop in (start + whole, start + whole - 0.5, *(math.nextafter(start + whole, to) for to in (-9, 999))):
                assert sampling.step_count(start, stop) == len(sampling.steps(start, stop))
