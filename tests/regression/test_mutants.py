"""Planting mistakes in GML, and whether traces catch them."""

import json
import pickle
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from gmlike import loading
from gmlike.assets import Code
from gmlike.engine.host.watchdog import SECOND, Watchdog
from gmlike.profile import Profile
from gmlike.regression.mutants import choose_mutants, is_caught
from gmlike.regression.reader import read_trace
from gmlike.regression.setups import Setup
from tests.formats.projects.test_gmx import PLAYER, action, ask, code
from tests.regression.games import BOX, record, write_game

PROJECTS = Path(__file__).parents[1] / "formats/projects/fixtures"
SPRITES = {"spr_box": BOX, "spr_ball": BOX}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def game_of(create, **more):
    return loading.read(write_game(events={"create": create}, **{"sprites": SPRITES, **more}))


def every_mutant(game, **options):
    return sorted(choose_mutants(game, 10_000, 0, **options), key=lambda mutant: (mutant.index, mutant.offset))


def changes(mutants):
    return [f"{mutant.before}:{mutant.after}" for mutant in mutants]


def player(game):
    return loading.start(game).instances("obj_player")[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x = x + y - x; x += y; x -= y; x++; --x;", "+:- -:+ +=:-= -=:+= ++:-- --:++"),
        ("x = -y; x = x++ - -y; x = (y) - x;", "-: ++:-- -:+ -: -:+"),
        ("x = x < y; x = x > y; x = x <= y; x = x >= y; x = x << y;", "<:> >:< <=:>= >=:<="),
        (
            "x = [0, 9, 1_000, 0.25, .1, 3.14, 2.0, 1e-3];",
            "0:1 9:10 1_000:1001 0.25:0.5 .1:0.2 3.14:4.14 2.0:3 1e-3:0.002",
        ),
        ("x = [$ff, 0b11, #010000, 1e30, 0xffffffffffffffff];", "$ff:0x100 0b11:0x4 #010000:0x2"),
        ("x = 1-2;", "1:2 -:+ 2:3"),
        ("x = true; y = false;", "true:false false:true"),
        ("x = !y; x = not y; x = x != y; x = x <> y; x = x == y;", "!: not: !=:== <>:=="),
        ("sprite_index = spr_box;", "spr_box:spr_ball"),
        ("a = {spr_box: x}; a.spr_box = a.not; enum E {spr_ball}", ""),
        ("function f(spr_box) { return spr_box; }", ""),
        ('// x = -1\n/* !true */ a = "x + 1"; a = @"spr_box";\n#region 1 + 1\n#endregion', ""),
        ('a = $"1 + {x + y} 2";', "+:-"),
        ("#macro FALL -3\n#macro Debug:FALL 9\nx = FALL; y = FALL;", "-: 3:4"),
        ("enum E {a = 6 div (2 - 1)}", "6:7 2:3 -:+"),
    ],
)
def test_each_site_gives_one_mutant_that_compiles(text, expected):
    game = game_of(text)
    mutants = every_mutant(game)
    assert changes(mutants) == expected.split()
    for mutant in mutants:
        loading.build(mutant.apply(game))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a = x+-y;", [200, 200]),
        ("function f() { return-x; } a = f();", [100]),
        ("a = x; if!visible a = y * y;", [10_000]),
    ],
)
def test_a_change_does_not_join_two_tokens(text, values):
    game = game_of(text)
    assert [player(mutant.apply(game)).a for mutant in every_mutant(game)] == values


def test_every_kind_of_code_is_changed_and_the_original_is_not():
    game = game_of(
        "a = 10;",
        scripts="global.a = 20;",
        room={"width": 64, "height": 64, "creation_code": "global.b = 30;"},
        instances=[{"object": "obj_wall", "x": 0, "y": 0, "creation_code": "a = 40;"}],
        timelines={"tl": {"moments": {"1": "a = 50;"}}},
    )
    on_disk, texts = Path("game.json").read_bytes(), [each.text for each in game.gml()]
    mutants = every_mutant(game)
    assert sorted(changes(mutants)) == ["10:11", "20:21", "30:31", "40:41", "50:51"]
    for mutant in mutants:
        expected = [text.replace(mutant.before, f" {mutant.after} ") for text in texts]
        assert [each.text for each in pickle.loads(pickle.dumps(mutant)).apply(game).gml()] == expected
    assert [each.text for each in game.gml()] == texts
    assert Path("game.json").read_bytes() == on_disk
    assert changes(m for m in mutants if m.in_event) == changes(every_mutant(game, events_only=True)) == ["10:11"]
    with pytest.raises(ValueError, match="another game"):
        mutants[0].apply(game_of("a = x;"))


def test_a_file_that_two_objects_share_is_one_site():
    Path("both.gml").write_text("\n  a = 7;\n")
    game = game_of({"file": "both.gml"}, objects={"obj_twin": {"events": {"create": {"file": "both.gml"}}}})
    (mutant,) = every_mutant(game)
    assert str(mutant).endswith("both.gml:2:7: changed constant, '7' to '8', in: a = 7;")
    assert [each.text.split() for each in mutant.apply(game).gml()] == [["a", "=", "8", ";"]] * 2


def test_all_scripts_of_an_old_file_are_searched():
    text = "".join(f"#define f{number}\nreturn -x\n" for number in range(30))
    game = loading.script_game([Code(text, "f.gml"), Code("")], Profile(dialect="1.x"))
    assert changes(every_mutant(game)) == ["-:"] * 30


def test_the_choice_follows_the_seed_and_favours_no_site():
    game = game_of("a = [10, 20, 30];", scripts="global.a = 40;")
    # Random(0).random() gives 0.84, 0.76, 0.42, 0.26, 0.51. Every other one picks from what is left of 40, 10, 20, 30.
    assert [mutant.before for mutant in choose_mutants(game, 3, 0)] == ["30", "10", "20"]
    counts = Counter(choose_mutants(game, 1, seed)[0].before for seed in range(400))
    assert all(70 < counts[number] < 130 for number in ("10", "20", "30", "40"))
    assert choose_mutants(game, 0, 0) == []


def test_actions_offer_only_what_the_user_chose():
    root = shutil.copytree(PROJECTS / "gmx", Path("gmx"))
    (sprite,) = loading.read(root).sprites
    actions = [
        ask("x > 5", isnot=-1, whoName="obj_solid"),
        action(6, "", "hp", "7", relative=-1),
        action(0, "action_move_to", "x", "-y", relative=-1),
        action(0, "action_sprite_set", (5, "sprite", sprite.name), "x", "x"),
        action(0, "action_sprite_set", (5, "sprite", "<undefined>"), "x", "x"),
        action(0, "action_message", (1, "string", 'say "hi"')),
        code("a = a <\n9"),
    ]
    event = f'<events><event eventtype="7" enumb="25">{"".join(actions)}</event>'
    (root / PLAYER).write_text((root / PLAYER).read_text(encoding="utf-8").replace("<events>", event), encoding="utf-8")
    game = replace(loading.read(root), sprites=(sprite, replace(sprite, name="spr_twin", index=1)))
    index = next(index for index, each in enumerate(game.gml()) if "action_message" in each.text)
    mutants = [mutant for mutant in every_mutant(game, events_only=True) if mutant.index == index]
    assert changes(mutants) == ["!:", ">:<", "5:6", "+=:-=", "7:8", "-:", f"{sprite.name}:spr_twin", "<:>", "9:10"]
    assert [mutant.place.line - mutants[0].place.line for mutant in mutants] == [0, 0, 0, 1, 1, 2, 3, 6, 7]
    # Later code keeps its place.
    changed = [*mutants[0].apply(game).gml()][index]
    assert str(changed.place(changed.text.index("7"))) == str(mutants[4].place)


@pytest.mark.parametrize("version", ["gmx", "2.2", "2024"])
def test_a_projects_mutants_compile_and_renumber_nothing(version):
    game = loading.read(PROJECTS / version)
    numbers = [(asset.name, asset.index) for asset in loading.build(game).game.assets()]
    mutants = choose_mutants(game, 8, 1)
    assert len(set(mutants)) == 8
    for mutant in mutants:
        assert [(asset.name, asset.index) for asset in loading.build(mutant.apply(game)).game.assets()] == numbers


def caught(*traces):
    """The changes that these traces of game.json catch."""
    setup = Setup(Path("game.json"))
    read = [read_trace(Path(trace)) for trace in traces]
    return changes(mutant for mutant in every_mutant(setup.game) if is_caught(mutant, read, setup))


def test_only_a_mistake_that_shows_is_caught_and_nothing_is_printed(capsys):
    write_game(events={"step": 'x += 2; var unused = 30; if (y == x * x) y = 40; show_debug_message("hello");'})
    trace = record()
    capsys.readouterr()
    assert caught(trace) == ["+=:-=", "2:3"]
    assert capsys.readouterr() == ("", "")
    assert caught() == []


def test_each_trace_has_its_own_seed_room_and_saves_and_the_mutant_compiles_once(monkeypatch):
    create = 'a = random(x); if (room == second) b = 10; if (file_exists("save.txt")) c = 20; var unused = 30;'
    Path("second.json").write_text(
        json.dumps({"room": {"width": 64, "height": 64}, "instances": [{"object": "obj_player", "x": 9, "y": 9}]})
    )
    Path("first.json").write_text(Path("second.json").read_text())
    game = {"objects": {"obj_player": {"events": {"create": create}}}, "rooms": ["first.json", "second.json"]}
    Path("game.json").write_text(json.dumps(game))
    Path("saves").mkdir()
    Path("saves/save.txt").write_text("")
    traces = [
        record("--seed", "5", to="a.jsonl"),
        record("--seed", "6", "--room", "second", to="b.jsonl"),
        record("--seed", "7", "--save-folder", "saves", to="c.jsonl"),
    ]
    builds, build = [], loading.build
    monkeypatch.setattr(loading, "build", lambda game, counters: builds.append(game) or build(game, counters))
    assert caught(*traces) == ["10:11", "20:21"]
    # The original, and three mutants.
    assert len(builds) == 4


def test_an_unchanged_game_is_never_caught():
    write_game(events={"step": "x += random(2) * keyboard_check(vk_anykey); if (x < 0) x = 0;"})
    setup, traces = Setup(Path("game.json")), [read_trace(Path(record("--input", "random", steps=60)))]
    mutants = every_mutant(setup.game)
    assert any(is_caught(mutant, traces, setup) for mutant in mutants)
    assert not any(is_caught(replace(mutant, after=mutant.before), traces, setup) for mutant in mutants)


def test_a_trace_that_the_original_fails_too_catches_nothing():
    write_game(events={"step": "x = y * y; var unused = 1;"})
    trace = record()
    write_game(events={"step": "x = y; var unused = 1;"})
    assert caught(trace) == []


def test_an_error_is_caught_unless_it_was_recorded(gmlike):
    write_game(
        events={"step": "var list = [x]; var item = list[0]; var unused = 7; x *= x; if (x == power(y, 4)) oops();"}
    )
    gmlike("trace game.json --steps 5 -o t.jsonl", 1)
    assert caught(next(Path().glob("t.jsonl*"))) == ["0:1", "4:5"]


@pytest.mark.parametrize(
    "step",
    [
        "for (var i = x; i != y * y; i++) {}",
        "var stuck = false; while (stuck) {}",
        "var f = function(f, again) { if (again) f(f, again); }; f(f, false);",
    ],
)
def test_an_endless_mutant_is_caught_long_before_the_time_limit(step, monkeypatch):
    write_game(events={"step": step})
    trace, work, spend = record(steps=1), [], Watchdog.spend
    monkeypatch.setattr(Watchdog, "spend", lambda self, amount: work.append(amount) or spend(self, amount))
    assert caught(trace) == (["++:--"] if "++" in step else ["false:true"])
    assert sum(work) < 2 * SECOND


def test_a_slow_game_is_not_mistaken_for_an_endless_one(monkeypatch):
    monkeypatch.setattr("gmlike.regression.mutants._FIRST_TIME_LIMIT", 0.001)
    write_game(events={"step": "for (var i = x; i != y * y * 20; i++) {} a = 7;"})
    assert caught(record(steps=2)) == ["++:--", "7:8"]
