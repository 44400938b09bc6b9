"""GML calls the Python that it is given, and sees public variables. It can reach nothing else."""

import pytest

from gmlike import GameError
from tests.gml.games import play, write_game
from tests.support import run_gml

HOLDER = """
import math
from gmlike import Instance

class Thing:
    _secret = 7
    def _hidden(self, *arguments): print("REACHED")
    def __getitem__(self, key): print("REACHED")

class Holder(Instance):
    def on_create(self):
        self.module, self.thing, self.kind, self.table = math, Thing(), Thing, {"secret": 7}
        self.callback, self.game = lambda: 1, self.world
        self.toString = lambda: print("REACHED")

    def helper(self):
        return 2

    def on_alarm_0(self):
        print("REACHED")
"""
HIDDEN = ["world", "__class__", "__dict__", "__init__", "__id__", "__statics__", "__callee__", "on_create", "code"]
HIDDEN += ["_secret", "_hidden", "__func__", "__self__", "__globals__", "__plain__", "mro"]
USES = [
    "held.secret", "held.pi", "held.secret = 1", "held.__class__", "held()", "held[0]", 'held[$ "secret"]',
    'held[? "secret"]', "new held()", "with (held) a = secret", "script_execute(held)", "method(self, held)()",
    "method_call(held, [])", "array_foreach([1], held)", "array_sort([1, 2], held)", "static_get(held).secret",
    'variable_instance_get(held, "secret")', "struct_get_names(held)[0]", "instance_create_depth(0, 0, 0, held)",
    "method(held, function() { return secret; })()", "var s = {}; static_set(s, held); a = s.secret",
]  # fmt: skip


@pytest.fixture
def beside_python(tmp_path):
    (tmp_path / "holder.py").write_text(HOLDER)

    def run(code):
        path = write_game(tmp_path, {"obj_holder": {"Python": "holder.py:Holder"}, "obj_gml": {"step": code}})
        return play(path, steps=1)

    return run


@pytest.mark.parametrize("variable", ["module", "table", "game"])
def test_any_other_python_value_cannot_be_called_or_looked_into(beside_python, capsys, variable):
    statements = [use if " = " in use else f"if (is_undefined({use})) throw 0" for use in USES]
    tries = [
        f"try {{ {each}; show_debug_message({number}); }} catch (e) {{}}" for number, each in enumerate(statements)
    ]
    start = f"var held = undefined; try {{ held = obj_holder.{variable}; }} catch (e) {{}}\n"
    worked = beside_python(start + "\n".join(tries) + '\nshow_debug_message("end");')
    assert [statements[int(number)] for number in worked[:-1]] == [] and worked[-1] == "end"
    assert "REACHED" not in capsys.readouterr().out


@pytest.mark.parametrize("call", ["on_alarm_0()", "thing._hidden()", "helper.__func__()", "game.step()"])
def test_events_and_private_methods_cannot_be_called(beside_python, capsys, call):
    with pytest.raises(GameError) as caught:
        beside_python(f"obj_holder.{call}")
    assert "gmlike itself" not in str(caught.value) and "REACHED" not in capsys.readouterr().out


def test_printing_a_python_object_shows_nothing_private(beside_python, capsys):
    code = "show_debug_message([obj_holder.module, obj_holder.thing, obj_holder.table]); string(obj_holder.id);"
    assert beside_python(code) == ["[ unknown,{  },unknown ]"]
    assert "REACHED" not in capsys.readouterr().out


@pytest.mark.parametrize("scope", ["id", "obj_holder", "global", "{}", "function() {}", "static_get(sign)"])
def test_the_engines_attributes_are_not_variables(beside_python, scope):
    dots = [f'try {{ a = held.{name}; show_debug_message("{name}"); }} catch (e) {{}}' for name in HIDDEN]
    asks = [f'show_debug_message(variable_instance_get(held, "{name}"));' for name in HIDDEN]
    assert beside_python("\n".join([f"var held = {scope};", *dots, *asks])) == ["undefined"] * len(HIDDEN)


@pytest.mark.parametrize("variable", ["thing", "kind", "callback", "helper"])
def test_what_gml_is_given_leads_no_further(beside_python, variable):
    uses = [use for name in HIDDEN for use in (f"held.{name}", f'held[$ "{name}"]')]
    tries = [
        f"try {{ if (!is_undefined({use})) show_debug_message({n}); }} catch (e) {{}}" for n, use in enumerate(uses)
    ]
    worked = beside_python("\n".join([f"var held = obj_holder.{variable};", *tries, 'show_debug_message("end");']))
    assert [uses[int(number)] for number in worked[:-1]] == [] and worked[-1] == "end"


@pytest.mark.parametrize("name", ["__import__", "eval", "exec", "getattr", "open", "print", "setattr"])
def test_pythons_functions_are_unknown(name):
    with pytest.raises(GameError, match=f"unknown function '{name}'"):
        run_gml(f'{name}("1");')


@pytest.mark.parametrize("name", ["__builtins__", "__source_map__", "turns_left", "Exception", "item", "__name__"])
def test_the_compiled_modules_names_are_unknown(name):
    with pytest.raises(GameError, match="read before it is set"):
        run_gml(f"function f() {{ var {name}; try {{ a = [1][0]; }} catch (e) {{}} return {name}; }} f();")


def test_a_key_that_python_would_fold_into_a_dunder_is_only_a_key():
    key = "_\uff3fclass_\uff3f"
    source = f's = {{"{key}": 1, me: self}}; s[$ "{key}"]++; show_debug_message([s[$ "{key}"], is_struct(s)]);'
    assert run_gml(source) == ["[ 2,1 ]"]
