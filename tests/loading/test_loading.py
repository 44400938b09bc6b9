"""From files to a World: Python classes beside GML, and what keeps a game from starting."""

import subprocess
import sys

import pytest

from gmlike import CompileError, GameError, InputError, load

ROOM = """
room = { width = 64, height = 64 }
sprites.spr_box = { width = 8, height = 8 }
objects.obj_base.events.create = "hp = 3;"
objects.obj_hero = { parent = "obj_base", sprite = "spr_box", python = "hero.py:Hero" }
objects.obj_judge.events.end_step = "seen = obj_hero.hp * 100 + obj_hero.count;"
instances = [{ object = "obj_hero", x = 0, y = 0 }, { object = "obj_judge", x = 0, y = 0 }]
"""
HERO = """
from gmlike import Instance
import tally

class Hero(Instance):
    def on_step(self):
        tally.steps += 1
        self.count = tally.steps
        self.hp += 1
"""


@pytest.fixture
def room(tmp_path):
    for name, text in {"room.toml": ROOM, "hero.py": HERO, "tally.py": "steps = 0"}.items():
        (tmp_path / name).write_text(text)
    return tmp_path / "room.toml"


def test_a_python_class_inherits_gml_events_and_gml_sees_it(room):
    world = load(room)
    world.step(2)
    assert world.instances("obj_judge")[0].seen == 502
    assert world.instances("obj_base") == world.instances("Hero")


def test_worlds_share_no_module(room):
    first, second = load(room), load(room)
    first.step(3)
    second.step()
    assert second.instances("obj_hero")[0].count == 1
    assert "tally" not in sys.modules


def test_a_misspelt_class_names_the_nearest(room):
    room.write_text(ROOM.replace(":Hero", ":Herro"))
    with pytest.raises(InputError, match=r"room.toml:5.*Did you mean 'Hero'"):
        load(room)


def test_a_room_does_not_hide_a_variable_of_its_name(tmp_path):
    (room := tmp_path / "gravity.toml").write_text("""
        room = { width = 64, height = 64 }
        objects.obj_ball.events.create = "gravity = 2;"
        instances = [{ object = "obj_ball", x = 0, y = 0 }]
    """)
    world = load(room)
    world.step()
    assert world.instances()[0].y == 2


def test_a_physics_room_stops_the_game_only_when_entered(tmp_path):
    (tmp_path / "game.toml").write_text("""
        rooms = ["menu.toml", "pinball.toml"]
        room = { width = 64, height = 64 }
        problems = [{ file = "pinball.yy", severity = "error", message = "physics", deferred = true }]
    """)
    (tmp_path / "menu.toml").write_text("about = 'A menu.'")
    (tmp_path / "pinball.toml").write_text("room.physics = true")
    load(tmp_path).step()
    with pytest.raises(GameError, match="pinball has a physics world"):
        load(tmp_path, room="pinball")


def test_any_other_error_of_a_project_keeps_it_from_starting(tmp_path):
    (room := tmp_path / "room.toml").write_text("""
        room = { width = 64, height = 64 }
        problems = [{ file = "hero.yy", severity = "error", message = "this is a Spine sprite" }]
    """)
    with pytest.raises(CompileError, match="Spine"):
        load(room)


def test_an_event_that_never_runs_is_named(tmp_path):
    (room := tmp_path / "room.toml").write_text("""
        room = { width = 64, height = 64 }
        objects.obj_button.events.event_11_0 = "game_end();"
    """)
    (notice,) = load(room).console.notices
    assert notice.endswith("room.toml:3:49: Trigger events never run")


def test_playing_without_a_window_does_not_import_arcade(room):
    program = f"import gmlike, sys; gmlike.load({str(room)!r}).step(); sys.exit('arcade' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("place_meeting(0, 0, all);", "obj_ghost asks what it meets, but with no sprite or mask it meets nothing"),
        ("layer_tilemap_get_id('Instance');", "no layer 'Instance', so it gives -1. Did you mean 'Instances'?"),
    ],
)
def test_a_query_that_can_never_hit_says_why(tmp_path, code, told):
    (room := tmp_path / "room.toml").write_text(f"""
        room = {{ width = 64, height = 64 }}
        objects.obj_ghost.events.create = "{code}"
        instances = [{{ object = "obj_ghost", x = 0, y = 0 }}]
    """)
    (notice,) = load(room).console.notices
    assert notice.endswith(told)
