"""Endless loops, and values that are too large to compile or make."""

import pytest

from gmlike import CompileError, GameError, Limits
from tests.gml.games import play, write_game
from tests.support import run_gml

SHORT = Limits(seconds=0.02)


def test_the_classic_freeze_is_stopped_with_its_line_and_its_instance(tmp_path):
    (tmp_path / "step.gml").write_text(
        "hsp = 0;\nwhile (!place_meeting(x + sign(hsp), y, obj_wall))\n  x += sign(hsp);"
    )
    objects = {"obj_wall": {}, "obj_player": {"step": {"file": "step.gml"}}}
    game = write_game(tmp_path, objects, [("obj_wall", 64, 0), ("obj_player", 0, 0)])
    with pytest.raises(GameError, match=r"(?s)step.gml:2:1: .*loop looks endless.*obj_player \(instance 100002\)"):
        play(game, steps=1, limits=SHORT)


@pytest.mark.parametrize(
    "source",
    [
        "\nfor (;;) {}",
        "\ndo {} until (false);",
        "\nrepeat (infinity) {}",
        "for (var i = 0; i < 9; i++)\nfor (var j = 0; j < 9; i++) repeat (9) {}",
        "\nwhile (true) { try { continue; } catch (e) {} }",
        "\nwhile (true) { try { a = unset; } catch (e) {} }",
        "try {\nwhile (true) {} } catch (e) {}",
        "repeat (2)\nwhile (true) {}",
        "\nwhile (true)\nrepeat (50) {}",
        "function busy() { repeat (50) {} }\nwhile (true)\nbusy();",
        "\nwhile (true)\nswitch (1) { case 1: a = 1; case 2: continue; }",
    ],
)
def test_the_loop_that_never_ends_is_the_one_blamed(source):
    with pytest.raises(GameError, match=r"^test.gml:2:.*loop looks endless"):
        run_gml(source, limits=SHORT)


def test_recursion_that_is_wide_and_not_deep_is_stopped():
    with pytest.raises(GameError, match="looks endless"):
        run_gml("function f(n) { if (n < 90) { f(n + 1); f(n + 1); } } f(0);", limits=SHORT)


def test_an_absurd_index_is_refused_and_not_allocated():
    with pytest.raises(GameError, match="past the limit"):
        run_gml("try { a[1000000000000] = 1; } catch (e) {}")


def test_macros_that_double_each_other_are_refused(monkeypatch):
    monkeypatch.setattr("gmlike.gml.syntax.macros.MAX_EXPANDED_TOKENS", 10_000)
    doubling = "".join(f"#macro M{n} M{n + 1} + M{n + 1}\n" for n in range(60))
    with pytest.raises(CompileError, match="macros grow past the limit"):
        run_gml(doubling + "a = M0;")
