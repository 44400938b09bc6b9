"""`verify --rename` and `--ignore`, which carry traces across a refactoring."""

import re
from pathlib import Path

import pytest

from tests.regression.games import read_lines, record, write_game, write_lines

FILES = {
    "game.toml": """
rooms = ["rm_a.toml", "rm_b.toml"]
sprites.spr_a = { width = 8, height = 8 }
sprites.spr_b = { width = 8, height = 8 }
sounds.snd_hit = {}
objects.obj_actor.events.create = "hp = 3; mana = 0; ticks = 0;"
objects.obj_actor.events.step = "ticks += 1; mana += 2;"
objects.obj_foe = { parent = "obj_actor", sprite = "spr_b" }
[objects.obj_hero]
parent = "obj_actor"
sprite = "spr_a"
events.create = '''event_inherited(); global.coins = 1; label = "h" + "p"; bag = [{ weight: 2, icon: spr_b }];
    heal = function() {}; target = obj_foe; home = rm_a; list = ds_list_create(); ds_list_add(list, spr_b, bag[0]);'''
events.end_step = "probe(bag); if (ticks == 2) audio_play_sound(snd_hit, 0, false);"
events.draw = "draw_self(); repeat (30) draw_sprite(spr_b, 0, 1, 2); draw_text(0, 0, label);"
""",
    "rm_a.toml": 'room = { width = 64, height = 64 }\ninstances = [{ object = "obj_hero", x = 0, y = 0 }]',
    "rm_b.toml": """room = { width = 64, height = 64 }
instances = [{ object = "obj_hero", x = 0, y = 0 }, { object = "obj_foe", x = 9, y = 0 }]""",
    "keys.json": """{"2": {"scene": [{"set": "obj_hero", "vars": {"hp": 9}}, {"set": "global", "vars": {"coins": 5}},
    {"create": "obj_foe", "vars": {"mana": 7}}, {"destroy": "obj_foe"}]}, "4": {"scene": [{"room": "rm_a"}]}}""",
}
WATCHES = ["", "--watch obj_actor:hp,mana,bag,heal,target,home,label,sprite_index --watch obj_foe --watch global:coins"]


def write(renames=""):
    """The game and its input, with names replaced all at once."""
    names = dict(pair.split("=") for pair in renames.split())
    for name, text in FILES.items():
        name, text = (re.sub(r"\w+", lambda word: names.get(word[0], word[0]), each) for each in (name, text))
        Path(name).write_text(text)


def trace(watch="", to="t.jsonl", room="rm_b"):
    return record("--input", "keys.json", "--room", room, *watch.split(), source="game.toml", steps=6, to=to)


def edit(old, new):
    text = Path("game.toml").read_text()
    assert old in text
    Path("game.toml").write_text(text.replace(old, new))


@pytest.mark.parametrize("watch", WATCHES)
def test_a_renamed_trace_is_the_one_that_the_renamed_game_records(gmlike, watch):
    renames = "hp=mana mana=hp coins=gold weight=mass obj_foe=obj_bat obj_hero=obj_you rm_a=rm_b rm_b=rm_a"
    renames += " spr_a=spr_b spr_b=spr_a" + (" heal=cure obj_actor=obj_being" if watch else " snd_hit=snd_ow")
    options = " ".join(f"--rename {rename}" for rename in renames.split())
    write()
    before = Path(trace(watch)).read_bytes()
    write(renames)
    assert "renamed: hp=mana, mana=hp" in gmlike(f"verify t.jsonl {options}")
    assert Path("t.jsonl").read_bytes() == before
    assert "nothing else changed" in gmlike(f"verify t.jsonl {options} --update")
    names = dict(pair.split("=") for pair in renames.split())
    fresh = trace(re.sub(r"\w+", lambda word: names.get(word[0], word[0]), watch), "fresh.jsonl", "rm_a")
    assert read_lines("t.jsonl") == read_lines(fresh)


def test_a_rename_hides_no_other_change(gmlike):
    write()
    trace()
    write("mana=magic")
    edit("magic += 2", "magic += 3")
    assert "magic: 2 recorded, 3 now" in gmlike("verify t.jsonl --rename mana=magic", status=1)
    assert "obj_hero: magic (from step 1)" in gmlike("verify t.jsonl --rename mana=magic --update")


def family(hero="hp", foe="hp"):
    objects = {"obj_actor": {}, "obj_foe": {"parent": "obj_actor", "events": {"create": f"{foe} = 1;"}}}
    player = {"parent": "obj_actor", "events": {"create": f"{hero} = 2; global.hp = 3;"}}
    write_game(player=player, objects=objects, instances=[{"object": "obj_foe", "x": 0, "y": 0}])


@pytest.mark.parametrize("watch", ["all", "all:hp", "obj_actor:hp"])
@pytest.mark.parametrize("option", ["obj_player:hp=life", "obj_player:hp=obj_player:life"])
def test_one_objects_variable_is_renamed_and_stays_compared(gmlike, watch, option):
    family()
    record("--watch", watch, "--watch", "global")
    family(hero="life")
    assert "--rename obj_player:hp=life" in gmlike("verify t.jsonl", status=1)
    gmlike("verify t.jsonl --rename hp=life", status=1)
    gmlike(f"verify t.jsonl --rename {option} --update")
    family(hero="life = 5; other_name")
    assert "life: 2 recorded, 5 now" in gmlike("verify t.jsonl", status=1)


def test_a_parents_name_covers_its_children_but_not_the_globals(gmlike):
    family()
    record("--watch", "all", "--watch", "global")
    family("life", "life")
    gmlike("verify t.jsonl --rename obj_actor:hp=life")
    gmlike("verify t.jsonl --rename all:hp=life")
    gmlike("verify t.jsonl --ignore obj_actor:hp")
    gmlike("verify t.jsonl --ignore obj_player:hp --ignore global:hp", status=1)


@pytest.mark.parametrize("watch", ["all", "obj_player:a,b"])
def test_the_hint_tells_apart_variables_that_start_equal(gmlike, watch):
    write_game(events={"create": "a = 0; b = 0;", "step": "a += 1; b += 2;"})
    record("--watch", watch)
    write_game(events={"create": "a2 = 0; b2 = 0;", "step": "b2 += 1; a2 += 2;"})
    assert "--rename a=b2 --rename b=a2" in gmlike("verify t.jsonl", status=1)
    write_game(events={"create": "a2 = 1;"})
    assert "--rename" not in gmlike("verify t.jsonl", status=1)


def test_the_hint_names_a_renamed_object(gmlike):
    write()
    trace()
    write("obj_foe=obj_bat")
    assert "--rename obj_foe=obj_bat" in gmlike("verify t.jsonl", status=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--rename manna=x2", "Did you mean 'mana'"),
        ("--rename magic=mana", "the old name comes first"),
        ("--rename obj_her:hp=x2", "Did you mean 'obj_hero'"),
        ("--rename global:hp=x2", "no trace has 'hp' as a variable of global"),
        ("--rename hp", "takes OLD=NEW"),
        ("--rename hp=hp", "the same"),
        ("--rename hp=a --rename hp=b", "another name"),
        ("--rename hp=mana", "both hp and mana"),
        ("--rename obj_foe=obj_hero", "both obj_hero and obj_foe"),
        ("--rename obj_foe=global", "keywords"),
        ("--rename obj_foe:hp=obj_hero:x2", "cannot move"),
        ("--ignore obj_hero:hp,manna", "Did you mean 'mana'"),
        ("--ignore obj_her:hp", "Did you mean 'obj_hero'"),
        ("--ignore mana", "use --ignore all:mana"),
        ("--ignore obj_hero:", "takes OBJ:VAR"),
    ],
)
def test_a_bad_name_is_an_error(gmlike, options, message):
    write()
    trace()
    assert message in gmlike(f"verify t.jsonl {options}", status=2)


def test_a_name_need_be_in_only_one_trace(gmlike):
    write()
    trace("--watch obj_hero:x", "a.jsonl")
    trace("--watch obj_hero:ticks", "b.jsonl")
    write("ticks=age")
    assert "1 of 2 traces updated" in gmlike("verify a.jsonl b.jsonl --rename ticks=age --update")


def test_another_tools_trace_is_renamed_too(gmlike):
    write_game(events={"create": "life = 2;", "step": "life += 1;"})
    first = {"step": 0, "instances": [{"id": 1, "object": "obj_you", "vars": {"hp": 2, "x": 7}}]}
    second = {"step": 1, "instances": [{"id": 1, "vars": {"hp": 3}}], "end": "steps"}
    write_lines("t.jsonl", {"gmlike_trace": 1, "source": "game.json"}, first, second)
    options = "--rename obj_you=obj_player --rename obj_you:hp=obj_player:life --ignore obj_player:x"
    assert "(2 values compared)" in gmlike(f"verify t.jsonl {options}")


def test_an_ignored_variable_is_not_compared_but_is_recorded_again(gmlike):
    write_game(events={"create": "timer = 0; hp = 1;", "step": "timer += 1;"})
    record()
    write_game(events={"create": "timer = 0; hp = 2;", "step": "timer += 2;"})
    gmlike("verify t.jsonl --ignore obj_player:timer", status=1)
    assert "ignored, so not compared: all:timer, all:hp" in gmlike("verify t.jsonl --ignore all:timer,hp")
    assert "only what is ignored" in gmlike("verify t.jsonl --ignore all:timer,hp --update")
    gmlike("verify t.jsonl")


@pytest.mark.parametrize(
    ("watch", "ignore"), [("obj_player:x,y", "obj_player:x,y"), ("all", "all"), ("obj_player", "obj_player")]
)
def test_ignoring_everything_is_no_pass(gmlike, watch, ignore):
    write_game()
    record("--watch", watch)
    assert "nothing was compared" in gmlike(f"verify t.jsonl --ignore {ignore}", status=2)


def test_drawing_and_sounds_are_summarised_and_can_be_ignored(gmlike):
    write()
    trace()
    edit("draw_text(0, 0", "draw_text(5, 0")
    edit("ticks == 2", "ticks == 3")
    gmlike("verify t.jsonl --ignore obj_hero:@drawing", status=1)
    gmlike("verify t.jsonl --ignore global:@sounds", status=1)
    gmlike("verify t.jsonl --ignore obj_actor:@drawing --ignore global:@sounds")
    output = gmlike("verify t.jsonl --update")
    assert "obj_hero: @drawing (from step 1)" in output and "the run: the sounds (from step 2)" in output


def test_alarms_and_built_in_variables_can_be_ignored(gmlike):
    write_game(events={"create": "alarm[0] = 9; depth = 2;", "alarm_0": "x = 0;"})
    record()
    write_game(events={"create": "alarm[0] = 8; depth = 3;", "alarm_0": "x = 0;"})
    gmlike("verify t.jsonl --ignore all:alarm", status=1)
    gmlike("verify t.jsonl --ignore all:depth", status=1)
    gmlike("verify t.jsonl --ignore all:depth,alarm")


def sparks(count, hp=1):
    create = f"repeat ({count}) instance_create_depth(0, 0, 0, obj_spark); instance_create_depth(0, 0, 0, obj_egg);"
    egg = {"create": f"hp = {hp};", "step": "instance_change(obj_chick, false);"}
    objects = {"obj_spark": {"events": {"step": "instance_destroy();"}}, "obj_egg": {"events": egg}, "obj_chick": {}}
    write_game(events={"create": create}, objects=objects)


def test_a_whole_object_is_ignored_until_it_changes_into_another(gmlike):
    sparks(2)
    record()
    sparks(5)
    gmlike("verify t.jsonl", status=1)
    for other in ("", "--ignore obj_egg", "--ignore obj_chick"):
        gmlike(f"verify t.jsonl --ignore obj_spark {other}")
    sparks(2, hp=4)
    for ignored in ("obj_egg", "obj_egg:hp"):
        assert "first difference at step 1" in gmlike(f"verify t.jsonl --ignore {ignored}", status=1)


def test_a_deleted_object_leaves_the_watch_list_when_ignored(gmlike):
    sparks(2)
    record("--watch", "obj_player", "--watch", "obj_spark")
    write_game()
    gmlike("verify t.jsonl --update", status=2)
    assert "no longer watches obj_spark" in gmlike("verify t.jsonl --update --ignore obj_spark")
    gmlike("verify t.jsonl")


def test_an_object_or_a_sound_that_was_added_can_be_ignored(gmlike):
    write_game()
    record()
    create = "instance_create_depth(0, 0, 0, obj_spark); audio_play_sound(snd_a, 1, false);"
    write_game(events={"create": create}, objects={"obj_spark": {}}, sounds={"snd_a": {}})
    gmlike("verify t.jsonl --ignore obj_spark", status=1)
    gmlike("verify t.jsonl --ignore global:@sounds", status=1)
    gmlike("verify t.jsonl --ignore obj_spark --ignore global:@sounds")
    assert "no trace has an object 'obj_sprak'" in gmlike("verify t.jsonl --ignore obj_sprak", status=2)
