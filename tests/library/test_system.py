"""The fixed answers, skipped decoration, and odd arguments to all the scenery families."""

import contextlib
import math
import random

import pytest

from gmlike.engine.drawing.canvas import Canvas
from gmlike.engine.drawing.render_state import BLEND_MODES
from gmlike.engine.host.display import Display
from gmlike.engine.instance import Instance
from gmlike.errors import GameError
from gmlike.library.registry import registry
from gmlike.values import Struct
from tests.generate import family_of
from tests.library.scenes import BEEP, BOX, CURVE, Scene, constant
from tests.support import run_gml


@pytest.mark.parametrize(("target", "line"), [("html5", "1 0"), ("windows", "1 1")])
def test_the_system_depends_only_on_the_target(target, line):
    source = 'show_debug_message($"{real(os_type == os_windows)} {real(os_browser == browser_not_a_browser)}");'
    assert run_gml(source, target=target) == [line]


def test_the_machines_environment_is_not_seen(monkeypatch):
    monkeypatch.setenv("PLAYER", "Ada")
    assert Scene().environment_get_variable("PLAYER") == ""


def test_no_old_joystick_is_attached():
    scene = Scene(dialect="1.x")
    assert (scene.joystick_exists(1), scene.joystick_xpos(1)) == (False, 0)
    assert scene.joystick_direction(1) == constant("vk_numpad5")


def test_the_browser_is_the_window_and_a_cursor_sprite_is_kept():
    scene = Scene()
    scene["cursor_sprite"] = BOX
    assert (scene["browser_width"], scene["browser_height"], scene["cursor_sprite"]) == (400, 200, BOX)


def test_dialogs_take_their_defaults():
    scene = Scene()

    class Asker(Instance):
        def on_async_dialog(self):
            self.answer = [scene.ds_map_find_value(scene["async_load"], key) for key in ("id", "status", "result")]

    asker, request = scene.world.create(Asker, 0, 0), scene.get_string_async("Name?", "Ada")
    scene.world.step()
    assert asker.answer == [request, 1, "Ada"]
    assert (scene.get_integer("Age?", 7), scene.show_question("Sure?")) == (7, True)
    assert scene.printed == ["Name?", "Age?", "Sure?"]
    assert scene.world.console.stand_ins == ["get_string_async", "get_integer", "show_question"]


def test_highscores_keep_the_older_of_two_equals_first():
    scene = Scene()
    for name, score in (("a", 5), ("b", 9), ("c", 5)):
        scene.highscore_add(name, score)
    assert [scene.highscore_name(place) for place in (1, 2, 3, 4)] == ["b", "a", "c", "Unknown"]


def test_surfaces_have_a_size_and_can_be_the_target():
    scene = Scene()
    surface, canvas = scene.surface_create(30, 20), scene.world.part(Canvas)
    scene.surface_set_target(surface)
    assert (scene.surface_get_target(), scene.surface_get_height(surface), bool(canvas.target)) == (surface, 20, True)
    scene.surface_reset_target()
    scene.surface_free(surface)
    assert (scene.surface_exists(surface), canvas.target) == (False, None)
    scene.surface_resize(scene["application_surface"], 320, 180)
    assert scene.world.part(Display).surface_size == (320, 180)


def test_the_gpu_state_is_saved_and_restored():
    scene = Scene()
    scene.gpu_set_blendmode(constant("bm_add"))
    scene.gpu_push_state()
    scene.gpu_set_blendmode_ext(constant("bm_one"), constant("bm_zero"))
    scene.gpu_set_ztestenable(True)
    scene.gpu_pop_state()
    assert scene.world.part(Canvas).blend == BLEND_MODES[1]
    assert (scene.gpu_get_blendmode(), scene.gpu_get_ztestenable()) == (constant("bm_add"), False)


FAMILIES = (
    "layers", "cameras", "legacy_scenery", "sprites", "audio", "decoration", "system", "dialogs", "highscores",
    "particles",
)  # fmt: skip
NUMBERS = (0.0, 0.0, 0.0, 1.0, 1.0, 2.0, -1.0, 1e300, math.inf, -math.inf, math.nan)


@pytest.mark.parametrize("target", ["html5", "windows"])
@pytest.mark.parametrize("family", [*FAMILIES, "asset_queries", "curves"])
def test_odd_arguments_give_a_value_or_a_game_error(family, target):
    chance, scene = random.Random(1), Scene(target=target)
    others = (None, "Things", "", [], [math.nan] * 16, Struct(scene.world), BOX, BEEP, CURVE)
    entries = [entry for entry in registry().functions.values() if family_of(entry) == family]
    assert entries
    for entry in entries:
        promised = {float: float, int: float, bool: bool, str: str}.get(entry.returns, object)
        for _ in range(12):
            pools = [NUMBERS if p.annotation in (float, int, bool) else NUMBERS + others for p in entry.parameters]
            with contextlib.suppress(GameError):
                assert isinstance(getattr(scene, entry.name)(*map(chance.choice, pools)), promised), entry.name
        with contextlib.suppress(GameError):
            scene.world.step()
