import copy

import pytest

from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.engine.world import World

TARGETS = ("html5", "windows")


def generator(target, seed=0, gamemaker=None):
    return World(target=target, seed=seed, gamemaker=gamemaker).part(RandomGenerator)


def draws_made(target, action):
    used, fresh = generator(target), generator(target)
    action(used)
    return [fresh.word() for _ in range(5)].index(used.word())


@pytest.mark.parametrize(("target", "first"), [("html5", 0.607433), ("windows", 0.808783)])
def test_seed_0_starts_as_in_gamemaker(target, first):
    assert generator(target).random() == pytest.approx(first, abs=5e-7)


@pytest.mark.parametrize(
    ("version", "seed", "first", "within"),
    [
        # Printed by Studio 1.4.9999.
        ("1.4", 12345, [0.399504934903234, 0.125807473435998, 0.507937133545056], 1e-15),
        ("1.4", 0, [3451936207 / 2**32], 0),
        ("1.4", 1, [392972662 / 2**32], 0),
        ("1.4", -1, [0.590345776872709], 1e-15),
        # Derived from published descriptions of later runners.
        ("2.3", 12345, [0.621797310188], 5e-13),
        ("2.3", 0, [0.808782573], 5e-10),
        ("2024.14", 1, [0.679862738], 5e-10),
        ("2026.0", -1, [0.004537803], 5e-10),
    ],
)
def test_the_first_reals_on_windows(version, seed, first, within):
    numbers = generator("windows", gamemaker=version)
    numbers.set_seed(seed)
    assert [numbers.random() for _ in first] == pytest.approx(first, rel=0, abs=within)


@pytest.mark.parametrize(
    ("version", "whole", "real"), [("1.4", [40, 82, 57], 13.99504935), ("2.3", [43, 63, 36], 16.21797310)]
)
def test_seed_12345_in_a_range_on_windows(version, whole, real):
    numbers = generator("windows", 12345, version)
    assert [numbers.irandom(100) for _ in whole] == whole
    assert generator("windows", 12345, version).random_range(10, 20) == pytest.approx(real, rel=0, abs=5e-9)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("low", "high"), [(-2_000_000_000, 2_000_000_000), (0, 2**32 - 1), (2**40, 2**41)])
def test_a_range_past_31_bits_does_not_overflow(target, low, high):
    numbers = generator(target)
    assert {(numbers.irandom_range(low, high) - low) * 4 // (high - low + 1) for _ in range(60)} == {0, 1, 2, 3}


def test_the_html5_sequence_stays_with_the_official_runtime():
    numbers = generator("html5", 12345)
    assert [numbers.random() for _ in range(100)][-1] == 0.016900018331082546


@pytest.mark.parametrize(
    ("action", "html5", "windows"),
    [
        (lambda numbers: numbers.random(5), 1, 1),
        (lambda numbers: numbers.irandom(5), 2, 2),
        (lambda numbers: numbers.random_range(1, 5), 2, 1),
        (lambda numbers: numbers.random_range(5, 5), 0, 0),
        (lambda numbers: numbers.irandom_range(1, 5), 1, 2),
        (lambda numbers: numbers.below_without_draw(5), 0, 0),
    ],
)
def test_each_function_draws_as_often_as_its_runner(action, html5, windows):
    assert [draws_made(target, action) for target in TARGETS] == [html5, windows]


def test_irandom_scales_a_draw_on_html5_and_joins_two_on_windows():
    assert generator("html5").irandom(99) == 60
    words = generator("windows")
    low, high = words.word(), words.word()
    assert generator("windows").irandom(99) == (high % 2**31 * 2**32 + low) % 100


@pytest.mark.parametrize("target", TARGETS)
def test_whole_ranges_include_both_ends_in_either_order(target):
    numbers = generator(target)
    assert {numbers.irandom(-2) for _ in range(100)} == {-2, -1, 0}
    assert {numbers.irandom_range(1, -1) for _ in range(100)} == {-1, 0, 1}
    assert {numbers.below_without_draw(3) for _ in range(100)} == {0, 1, 2}


@pytest.mark.parametrize("target", TARGETS)
def test_randomise_follows_from_the_worlds_seed(target):
    def seeds(seed):
        numbers = generator(target, seed)
        return [numbers.randomise() for _ in range(20)]

    assert seeds(1) == seeds(1)
    assert len({*seeds(1), *seeds(2)}) == 40


def test_a_copy_goes_on_alike_and_alone():
    numbers = generator("html5")
    numbers.word()
    twin = copy.deepcopy(numbers)
    assert [numbers.word() for _ in range(20)] == [twin.word() for _ in range(20)]
