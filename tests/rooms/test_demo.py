"""What the demo says of its numbers."""

from pathlib import Path

import pytest

from gmlike import load
from gmlike.cli.run import EXAMPLES
from gmlike.engine.drawing import current_frame
from gmlike.engine.drawing.commands import Text
from tests.rooms.test_examples import ARROWS, mash, play

ROOMS = Path(__file__).parents[2] / "rooms"


def lines(world):
    commands = (command for each in current_frame(world).passes for drawn in each.drawn for command in drawn.commands)
    return [command for command in commands if isinstance(command, Text)]


def words(world):
    return [" ".join(line.text.split()) for line in lines(world)]


@pytest.fixture
def demo():
    return load(ROOMS / "demo.toml")


def test_it_says_why_the_box_rests_inside_and_that_separate_does_not(demo):
    play(demo, 40, "vk_right")
    # The box is 32 wide and the wall 96. It rests 3 inside, and has moved 3 more when it is tested.
    assert words(demo)[1:] == [
        "x: half sizes 64 - centre distance 58 = overlap 6 < least: chosen",
        "y: half sizes 64 - centre distance 0 = overlap 64",
        "push_out moves x by -6 to undo the overlap, then adds hv: +3.",
        "Adding hv again is why the box rests 3 px inside the wall.",
    ]
    play(demo, 2, "vk_right", "S")
    assert demo.instances("obj_player")[0].bbox_right == 224
    assert words(demo)[3:] == [
        "separate moves x by the overlap and no more: -3.",
        "So the box stops flush with the wall.",
    ]


def test_it_says_when_the_look_ahead_pulls_the_box_in(demo):
    # Its bottom starts at 208, and the wall below it at 272, so step 21 leaves a gap of 1.
    play(demo, 21, "vk_down")
    assert demo.instances("obj_player")[0].bbox_bottom == 272 + 3
    assert words(demo)[3:] == [
        "push_out tests y a step ahead, so it closes the gap and adds vv: +3.",
        "Adding vv again is why the box rests 3 px inside the wall.",
    ]


def test_every_line_fits_the_room(demo):
    seen = set()
    for _ in mash(demo, 3, 1500, (*ARROWS, "S")):
        assert all(line.x + line.face.width(line.text) <= 640 for line in lines(demo))
        seen.add(words(demo)[3].split()[0])
    assert seen >= {"The", "push_out", "separate"}


def test_the_tour_has_every_example_but_the_demo_s_twin():
    assert {*EXAMPLES, "push_out"} == {path.stem for path in ROOMS.glob("*.toml")}
