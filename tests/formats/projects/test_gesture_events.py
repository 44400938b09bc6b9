"""A project's gesture events run."""

import pytest

from gmlike import load

CODE = 'tapped = event_data[? "rawposX"];'
ACTION = (
    f"<action><id>603</id><kind>7</kind><arguments><argument><string>{CODE}</string></argument></arguments></action>"
)


@pytest.mark.parametrize("version", ["gmx", "2024"])
def test_a_global_tap(project, version):
    copy = project(version)
    if version == "gmx":
        event = f'<event eventtype="13" enumb="64">{ACTION}</event>'
        copy.replace("objects/obj_player.object.gmx", "<events>", f"<events>{event}")
    else:
        events = copy.json(path := "objects/obj_player/obj_player.yy")["eventList"]
        copy.update(path, eventList=[*events, {"eventType": 13, "eventNum": 64}])
        copy.write("objects/obj_player/Gesture_64.gml", CODE)
    world = load(copy.root)
    world.mouse.move(30, 20)
    world.mouse.press("mb_left")
    world.mouse.release("mb_left")
    world.step(2)
    assert world.instances("obj_player")[0].tapped == 30
