import copy

import pytest

from gmlike.engine.tables.random_numbers import RandomGenerator
from gmlike.engine.world import World

TARGETS = ("html5", "windows")


def generator(target, seed=0):
    return World(target=target, seed=seed).part(RandomGenerator)


def draws_made(target, action):
    used, fresh = generator(target), generator(target)
    action(used)
    return [fresh.word() for _ in range(5)].index(used.word())


@pytest.mark.parametrize(("target", "first"), [("html5", 0.607433), ("windows", 0.617565)])
def test_seed_0_starts_as_in_gamemaker(target, first):
    assert generator(target).random() == pytest.approx(first, abs=5e-7)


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
