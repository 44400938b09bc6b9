"""Calls go as deep as their limit on any stack, and no deeper."""

import _thread
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from gmlike import GameError, Limits, load
from gmlike.cli import main
from tests.gml.games import play, write_game
from tests.support import run_gml

SCRIPTS = """
function direct(n) { return n > 0 ? 1 + direct(n - 1) : 0; }
function even(n) { return n > 0 ? 1 + odd(n - 1) : 0; }
function odd(n) { return n > 0 ? 1 + even(n - 1) : 0; }
function executed(n) { return n > 0 ? 1 + script_execute(executed, n - 1) : 0; }
function Link(n) constructor { length = n > 0 ? 1 + (new Link(n - 1)).length : 0; }
function Counter() constructor { static down = function(n) { return n > 0 ? 1 + down(n - 1) : 0; }; }
"""
# Each nests `depth` calls and a few more, and leaves `depth` in `result`.
WAYS = {
    "function": "result = direct(depth);",
    "two functions": "result = even(depth);",
    "script_execute": "result = executed(depth);",
    "constructor": "result = (new Link(depth)).length;",
    "static": "result = (new Counter()).down(depth);",
    "method": "down = function(n) { return n > 0 ? 1 + down(n - 1) : 0; }; result = down(depth);",
    "callback": "result = 0; f = function() { if (result < depth) { result++; array_foreach([1], f); } }; f();",
    "event": "result = 0; event_user(0);",
}


def deep_game(folder, depth, *ways):
    create = f"depth = {depth};" + "".join(f"{WAYS[way]} show_debug_message(result);" for way in ways)
    objects = {"obj_a": {"create": create, "user_0": "if (result < depth) { result++; event_user(0); }"}}
    return write_game(folder, objects, scripts=SCRIPTS)


def test_every_kind_of_call_goes_20000_deep_on_small_stacks_and_so_does_its_port(tmp_path):
    (tmp_path / "gml").mkdir()
    game = deep_game(tmp_path / "gml", 20_000, *WAYS)
    assert main(["port", str(deep_game(tmp_path, 9, *WAYS)), "-o", str(tmp_path / "port")]) == 0
    ported = tmp_path / "port/game/objects/obj_a.py"
    ported.write_text(ported.read_text().replace("depth = 9", "depth = 20000"))
    # 1 MB is half of what Python 3.11 has on Windows. An overflow kills the process.
    script = """if True:
        import sys, threading, gmlike
        threading.stack_size(2**20)
        threading.Thread(target=lambda: [gmlike.load(source) for source in sys.argv[1:]]).start()"""
    result = subprocess.run([sys.executable, "-c", script, game, tmp_path / "port"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.split()) == (0, ["20000"] * 2 * len(WAYS))


@pytest.mark.parametrize("way", WAYS)
def test_the_limit_counts_calls(tmp_path, way):
    assert play(deep_game(tmp_path, 195, way), limits=Limits(depth=200)) == ["195"]
    with pytest.raises(GameError, match="--depth-limit"):
        play(deep_game(tmp_path, 200, way), limits=Limits(depth=200))


def test_the_depth_can_be_raised(tmp_path):
    with pytest.raises(GameError, match="--depth-limit"):
        play(deep_game(tmp_path, 50_000, "function"))
    assert play(deep_game(tmp_path, 50_000, "function"), limits=Limits(depth=60_000)) == ["50000"]


def test_a_chosen_depth_holds_for_plain_python(tmp_path):
    source = "import gmlike\ndef down(n): return n and 1 + down(n - 1)\n"
    (tmp_path / "p.py").write_text(source + "class P(gmlike.Instance):\n def on_create(self): self.x = down(9000)\n")
    game = write_game(tmp_path, {"obj_a": {"Python": "p.py:P"}})
    assert load(game, limits=Limits(depth=10_000)).instances()[0].x == 9000
    with pytest.raises(RecursionError):
        load(game)


@pytest.mark.parametrize(
    "create",
    [
        "function f() { f(); } f();",
        "function f() { try { f(); } catch (e) {} } f();",
        "s = {f: function() { self.f(); }}; s.f();",
        "function Made() constructor { inner = new Made(); } new Made();",
        "f = function() { array_foreach([1], f); }; f();",
        "f = function() { array_sort([1, 2], f); }; f();",
        "f = function() { script_execute(f); }; f();",
        "f = function() { with (self) f(); }; f();",
        "string({toString: function() { return string(self); }});",
        "instance_create_depth(0, 0, 0, obj_a);",
        "event_perform(ev_create, 0);",
        "var a = []; repeat (20000) a = [a]; json_stringify(a);",
    ],
)
def test_endless_recursion_is_an_error_of_a_few_lines(tmp_path, create):
    limit = sys.getrecursionlimit()
    with pytest.raises(GameError, match="deep") as caught:
        play(write_game(tmp_path, {"obj_a": {"create": create}}), limits=Limits(depth=3000))
    assert "game.json:" in str(caught.value) and "obj_a" in str(caught.value)
    assert str(caught.value).count("\n") < 20
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(("wrapped", "opening", "closing"), [("[a]", "[ ", " ]"), ("{next: a}", "{ next : ", " }")])
def test_a_value_is_printed_however_deep_it_nests(wrapped, opening, closing):
    source = f"var a = 1; repeat (6000) a = {wrapped}; show_debug_message(string(a));"
    assert run_gml(source) == [opening * 6000 + "1" + closing * 6000]


def test_only_a_value_inside_itself_is_printed_as_recursive():
    source = """var a = [1], s = {a: a, b: a}; s.me = s; var b = [a, a, s, 2]; b[4] = b; show_debug_message(b);"""
    struct = '{ a : [ 1 ], b : [ 1 ], me : "Warning: Recursive struct found" }'
    assert run_gml(source) == [f'[ [ 1 ],[ 1 ],{struct},2,"Warning: Recursive array found" ]']


def test_endless_recursion_through_c_code_does_not_kill_python(tmp_path):
    (path := tmp_path / "deep.gml").write_text("f = function() { array_sort([1, 2], f); }; f();")
    command = [sys.executable, "-m", "gmlike", "exec", str(path), "--depth-limit", "20000"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "calls nest too deeply" in result.stderr


def test_a_deep_call_sees_all_of_its_stack_and_its_throw_is_caught_at_the_top():
    source = """function f(n) { if (n == 0) throw array_length(debug_get_callstack()); f(n - 1); }
        try { f(3000); } catch (count) { show_debug_message(count); }"""
    # 3,001 calls of f, the script itself, and the closing 0.
    assert run_gml(source) == ["3003"]


def test_a_freeze_at_the_bottom_of_a_deep_call_is_found():
    with pytest.raises(GameError, match=r"^test.gml:2:.*nothing in the game changes"):
        run_gml("function f(n) { if (n > 0) f(n - 1);\nwhile (true) {} } f(3000);", limits=Limits(seconds=1))


def test_ctrl_c_stops_a_deep_call_for_good(tmp_path):
    step = 'function f(n) { if (n > 0) f(n - 1); show_debug_message("bottom"); while (true) x++; } f(3000);'
    world = load(write_game(tmp_path, {"obj_a": {"step": step}}))
    world.console.output = lambda _: _thread.interrupt_main()
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        world.step()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def test_only_functions_on_a_cycle_are_marked_in_a_port(tmp_path, capsys):
    calls = {"a": "b", "b": "c", "c": "b d", "d": "e", "e": "e"}
    path = Path(tmp_path, "calls.gml")
    path.write_text("\n".join(f"function {f}() {{ {'(); '.join(to.split())}(); }}" for f, to in calls.items()))
    assert main(["port", str(path)]) == 0
    text = capsys.readouterr().out
    assert [name for name in calls if f"@recursive\ndef {name}(" in text] == ["b", "c", "e"]
