"""A built-in means the same whatever module it is written in."""

import inspect
import re

import pytest

from gmlike import GameError, Instance, World
from gmlike.library.maths import median
from gmlike.library.registry import builtin, registry
from tests.generate import ROOT, source_of
from tests.support import run_gml


@pytest.fixture
def paste(monkeypatch):
    """Runs source as a new module. What it registers is gone after the test."""
    known = registry()
    monkeypatch.setattr(known, "functions", dict(known.functions))
    return lambda source: exec(compile(source, "pasted.py", "exec", dont_inherit=True), {"__name__": "pasted"})


def example(function):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    (block,) = (block for block in re.findall(r"```py\n(.*?)```", page, re.DOTALL) if f"def {function}" in block)
    return block


def test_the_manuals_example_of_state_counts_for_each_world(paste):
    paste(example("room_area") + example("counter_next"))
    for _ in range(2):
        assert run_gml("show_debug_message([counter_next(), counter_next()]);") == ["[ 1,2 ]"]


@pytest.mark.parametrize("first_line", ["", "from __future__ import annotations\n"])
def test_the_manuals_example_checks_its_arguments(paste, first_line):
    paste(first_line + example("room_area"))
    assert run_gml("room_width = 10; room_height = 3; show_debug_message([room_area(), room_area(true + 1)]);") == [
        "[ 30,60 ]"
    ]
    with pytest.raises(GameError, match=r"room_area: argument 1 \(scale\) must be a number, not an array"):
        run_gml("room_area([1]);")


@pytest.mark.parametrize("first_line", ["", "from __future__ import annotations\n"])
@pytest.mark.parametrize("annotation", ["int | None", "None | int", "Optional[int]", "Count | None", "'int | None'"])
def test_every_spelling_of_an_annotation_converts(paste, first_line, annotation):
    imports = "from typing import Optional\nfrom gmlike.library.registry import builtin\nCount = int\n"
    paste(f"{first_line}{imports}@builtin\ndef twice(n: {annotation}) -> int:\n    return 2 * (n or 0)\n")
    assert run_gml("show_debug_message([twice(2.75), twice(undefined)]);") == ["[ 4,0 ]"]


@pytest.mark.parametrize("traits", [{"effect": "read"}, {"efect": "reads"}])
def test_a_misspelt_trait_is_refused(paste, traits):
    def room_area(world: World) -> float:
        return 0

    with pytest.raises(ValueError, match="room_area declares something unknown"):
        builtin(**traits)(room_area)


def test_the_tuple_of_a_variadic_parameter_is_not_reported_as_a_wrong_number():
    class Sorter(Instance):
        def on_step(self):
            median(1, "a")

    world = World()
    world.create(Sorter, 0, 0)
    with pytest.raises(TypeError, match="'<' not supported"):
        world.step()


def test_every_method_of_instance_is_registered():
    methods = {name for name, _ in inspect.getmembers(Instance, inspect.isfunction) if not name.startswith("_")}
    assert methods == {name for name, entry in registry().functions.items() if entry.is_method}


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("place_meeting", "engine/collisions/places.py"),
        ("point_in_circle", "library/collisions.py"),
        ("camera_get_view_x", "library/cameras.py"),
        ("part_type_size", "library/particles/types.py"),
    ],
)
def test_the_reference_page_links_to_the_code(name, file):
    assert source_of(registry().functions[name]).endswith(f"(../gmlike/{file})")
