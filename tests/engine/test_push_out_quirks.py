"""Break each quirk of `push_out` in turn, and see that its tests notice."""

import inspect
import sys
import types

import pytest

from gmlike import push_out
from tests.engine import test_push_out as suite

SOURCE = inspect.getsource(sys.modules[push_out.__module__])
CENTRES = "other.bbox_{0} + other.sprite_{1} / 2 - (instance.bbox_{0} + instance.sprite_{1} / 2)"
X_TEST, Y_TEST = "less(abs(self.dx), self.reach_x)", "less(abs(self.dy_ahead()), self.reach_y)"
AXIS_TEST = "less(abs(self.depth_x), abs(self.depth_y))"
MUTATIONS = {
    "x is taken for the centre": ("other.x - instance.x", CENTRES.format("left", "width")),
    "y is taken for the centre": ("other.y - instance.y", CENTRES.format("top", "height")),
    "a legacy box is a pixel narrow": ("instance.bbox_right - instance.bbox_left", "abs(instance.sprite_width)"),
    "a legacy box is a pixel short": ("instance.bbox_bottom - instance.bbox_top", "abs(instance.sprite_height)"),
    "y looks ahead": ("self.dy - self.vv", "self.dy"),
    "x does not look ahead": ("less(abs(self.dx), ", "less(abs(self.dx - self.hv), "),
    "the depth does not look ahead": ("reach_y - abs(self.dy)", "reach_y - abs(self.dy - vv)"),
    "touching on x is no overlap": (X_TEST, "not less(self.reach_x, abs(self.dx))"),
    "touching on y is no overlap": (Y_TEST, "not less(self.reach_y, abs(self.dy_ahead()))"),
    "the overlap test is GML's tolerant one": (X_TEST, "abs(self.dx) < self.reach_x"),
    "the choice of axis is GML's tolerant one": (AXIS_TEST, "abs(self.depth_x) < abs(self.depth_y)"),
    "a negative depth counts by its size": ("abs(self.depth_y)):", "self.depth_y):"),
    "a tie goes to y": (AXIS_TEST, "not less(abs(self.depth_y), abs(self.depth_x))"),
    "hv is added to the push": ("self.hv - self.depth_x", "-self.depth_x"),
    "vv is added to the push": ("self.vv - self.depth_y", "-self.depth_y"),
    "sign(0) cancels a push on x": ("sign(self.dx)", "(sign(self.dx) or 1)"),
    "sign(0) cancels a push on y": ("sign(self.dy)", "(sign(self.dy) or 1)"),
    "an object is its first instance": ("members[0]", "members[-1]"),
}  # fmt: skip


def test_a_negative_depth_counts_by_its_size():
    # 2 deep on x, and 8 short of the wall on y, which only the look ahead takes for an overlap.
    mover, wall = suite.pair(130, 80, vv=10)
    assert suite.push_out(mover, wall) == suite.Push("x", -2)


def test_an_object_stands_for_its_first_instance():
    mover, _ = suite.pair(130, 120)
    mover.world.create(suite.Wall, 102, 120)
    assert suite.push_out(mover, suite.Wall) == suite.Push("x", -2)


OWN_TESTS = (test_a_negative_depth_counts_by_its_size, test_an_object_stands_for_its_first_instance)


def all_tests():
    """Each of the suite's tests that needs no fixture, with each set of its parameters."""
    for name, test in [*vars(suite).items(), *((test.__name__, test) for test in OWN_TESTS)]:
        if name.startswith("test_") and not hasattr(test, "hypothesis"):
            calls = [{}]
            for mark in getattr(test, "pytestmark", ()):
                names, rows = mark.args
                rows = [{names: row} if isinstance(names, str) else dict(zip(names, row, strict=True)) for row in rows]
                calls = [call | row for call in calls for row in rows]
            yield from ((test, call) for call in calls if call.keys() == inspect.signature(test).parameters.keys())


def first_failure(source, monkeypatch):
    monkeypatch.setitem(sys.modules, "mutant", mutant := types.ModuleType("mutant"))
    exec(source, vars(mutant))
    mutant.Push, mutant.NO_PUSH = suite.Push, suite.Push()
    monkeypatch.setattr(suite, "push_out", mutant.push_out)
    for test, arguments in all_tests():
        try:
            test(**arguments)
        except AssertionError:
            return test.__name__
    return None


def test_the_unbroken_function_passes(monkeypatch):
    assert first_failure(SOURCE, monkeypatch) is None


@pytest.mark.parametrize("quirk", MUTATIONS)
def test_breaking_a_quirk_fails_a_test(quirk, monkeypatch):
    old, new = MUTATIONS[quirk]
    assert SOURCE.count(old) == 1
    assert first_failure(SOURCE.replace(old, new), monkeypatch)
