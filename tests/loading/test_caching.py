"""Functions are compiled at their first call, and a game from the cache is the game that its files give now."""

import pytest

from gmlike import CompileError, GameError, cache, load, loading
from gmlike.cli import main
from gmlike.gml import caching
from gmlike.gml.compiler import Compiler
from gmlike.library.arguments import as_routine, checked
from gmlike.library.registry import Builtin, registry
from gmlike.library.services.native_calls import unregistered
from tests.gml.expectations import all_cases
from tests.gml.games import play, write_game

CREATE = "show_debug_message([first(), second(), Size.big, SPEED, spr_box + 0, bump() + bump() * 10, pair()]);"
SCRIPTS = [
    "function first() { return 1; }",
    "function second() { return 2; } function unused() { return 3; }",
    "enum Size { small, big }\n#macro SPEED 5\nglobal.n = 0;",
    "function bump() { return 1; } function pair() { return two(bump(), bump()); }",
    "function two(a, b) { return a * 10 + b; }",
]


@pytest.fixture(autouse=True)
def cached(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.SETTING, str(tmp_path / "cache"))
    monkeypatch.setattr("gmlike.loading.caching.MIN_CHARACTERS", 0)
    return tmp_path / "cache"


@pytest.fixture
def compiled(monkeypatch):
    """The GML names of the functions that are compiled from now on."""
    names, body_of = [], Compiler.body_of

    def noting(self, signature, **options):
        names.append(self.names[signature].partition("_in_")[0])
        return body_of(self, signature, **options)

    monkeypatch.setattr(Compiler, "body_of", noting)
    return names


def game(folder, *changes, **keys):
    scripts = SCRIPTS
    for old, new in changes:
        assert any(old in script for script in scripts)
        scripts = [script.replace(old, new) for script in scripts]
    return write_game(folder, {"obj_a": {"create": CREATE}}, scripts=scripts, **keys)


def without_analysis(monkeypatch):
    monkeypatch.setattr("gmlike.loading.building.analyse", lambda *_: pytest.fail("the GML was parsed again"))


def test_the_language_is_the_same_from_the_cache(monkeypatch):
    cases = all_cases()[::4]
    for case in cases:
        case.check(case.game())
    monkeypatch.setattr(caching, "_compile", lambda *_: pytest.fail("a function was compiled again"))
    for case in cases:
        case.check(case.game())


@pytest.mark.parametrize("setting", ["off", None])
def test_a_function_that_is_never_called_is_not_compiled(tmp_path, compiled, monkeypatch, setting):
    if setting:
        monkeypatch.setenv(cache.SETTING, setting)
    world = load(game(tmp_path))
    assert "second" in compiled and "unused" not in compiled
    assert [world.program.functions["unused"](world.globals) for _ in range(2)] == [3, 3]
    assert compiled.count("unused") == 1


def test_a_second_start_parses_and_compiles_nothing(tmp_path, compiled, monkeypatch):
    first = play(game(tmp_path))
    compiled.clear()
    without_analysis(monkeypatch)
    assert play(game(tmp_path)) == first == ["[ 1,2,1,5,0,11,11 ]"] and compiled == []
    world = load(game(tmp_path))
    assert world.program.functions["unused"](world.globals) == 3 and compiled == ["unused"]


def test_an_edit_compiles_only_what_it_changes(tmp_path, compiled):
    play(game(tmp_path))
    compiled.clear()
    assert play(game(tmp_path, ("{ return 2; }", '{ var fresh = "word"; return 7; }'))) == ["[ 1,7,1,5,0,11,11 ]"]
    assert compiled == ["gml_script_1 1", "second"]


@pytest.mark.parametrize(
    ("changes", "keys", "settings", "expected"),
    [
        ([("small, big", "small, middle, big")], {}, {}, "[ 1,2,2,5,0,11,11 ]"),
        ([("SPEED 5", "SPEED 6")], {}, {}, "[ 1,2,1,6,0,11,11 ]"),
        (
            [],
            {"sprites": {name: {"width": 1, "height": 1} for name in ("spr_a", "spr_box")}},
            {},
            "[ 1,2,1,5,1,11,11 ]",
        ),
        # `pair` is the same text, but on Windows its arguments must now be evaluated from the right.
        ([("bump() { return 1", "bump() { return ++global.n")], {}, {"target": "windows"}, "[ 1,2,1,5,0,43,21 ]"),
    ],
)
def test_a_change_elsewhere_reaches_the_code_that_it_affects(tmp_path, changes, keys, settings, expected):
    play(game(tmp_path), **settings)
    assert play(game(tmp_path, *changes, **keys), **settings) == [expected]


def test_each_setting_has_its_own_code(tmp_path):
    path = write_game(tmp_path, {"obj_a": {"create": "a[1] = 1; show_debug_message(a[0]);"}})
    assert [play(path, target=target) for target in ("html5", "windows") * 2] == [["undefined"], ["0"]] * 2


def test_an_error_has_its_present_place(tmp_path):
    for blank_lines in (0, 0, 3):
        (tmp_path / "a.gml").write_text("\n" * blank_lines + "function f() {\n  return missing;\n}")
        with pytest.raises(GameError) as error:
            load(write_game(tmp_path, {"obj_a": {"create": "f();"}}, scripts=[{"file": "a.gml"}]))
        (name, place), (caller, _) = error.value.stack
        assert (name, place.line, place.column, caller) == ("f", blank_lines + 2, 10, "the create event of obj_a")


def test_notices_and_errors_are_given_every_time(tmp_path, capsys):
    for _ in range(2):
        load(write_game(tmp_path, {"obj_a": {"user_0": "show_debug_mesage(1);"}}))
        assert "Did you mean 'show_debug_message'?" in capsys.readouterr().err
    for code in ("a = ;", "repeat (1) " * 25 + "a = 1;", "try { " * 25 + "a = 1;" + "} finally {}" * 25) * 2:
        path = write_game(tmp_path, {"obj_a": {"user_0": code}})
        with pytest.raises(CompileError):
            load(path)
        assert main(["check", str(path)]) == 1


def test_a_damaged_cache_changes_nothing(tmp_path, cached):
    first = play(game(tmp_path))
    for number, path in enumerate(sorted(cached.iterdir())):
        path.write_bytes(path.read_bytes()[: number * 40])
    assert play(game(tmp_path)) == first


def test_nothing_is_written_beside_the_game(tmp_path, cached):
    (folder := tmp_path / "game").mkdir()
    play(path := game(folder))
    assert list(folder.iterdir()) == [path] and list(cached.iterdir())


def test_a_host_that_adds_a_built_in_is_not_cached(tmp_path, cached, monkeypatch):
    monkeypatch.setitem(registry().functions, "mine", Builtin("mine", lambda: 1.0, {}, "host"))
    play(game(tmp_path))
    assert not cached.exists()


def test_two_builds_from_the_cache_share_nothing(tmp_path):
    path = write_game(tmp_path, {"obj_a": {"step": "obj_a.x += 1; kind = obj_a;"}})
    worlds = [loading.load(path) for _ in range(3)]
    for steps, world in enumerate(worlds, 1):
        world.step(steps)
    assert [(it.x, it.kind is type(it)) for world in worlds for it in world.instances()] == [
        (n, True) for n in (1, 2, 3)
    ]


def test_every_built_in_is_found_again():
    variables = list(registry().variables.values())
    accessors = [entry for each in variables for entry in (each.reader, each.writer) if entry]
    entries = [*registry().functions.values(), *accessors, unregistered("steam_anything")]
    values = [*entries, *variables, *(entry.function for entry in entries[:-1])]
    values += [wrap(entry) for entry in [*entries[::20], entries[-1]] for wrap in (checked, as_routine)]
    again = caching._Unpickler(caching._pickled(values), {}).load()
    assert all(first is second for first, second in zip(values, again, strict=True))
