"""Extensions: their options, their native functions, and supplements that supply those."""

import json
from pathlib import Path

import pytest

from gmlike import GameError, load
from gmlike.cli import main
from gmlike.formats import read_game

WINDOWS, HTML5, ANDROID = 64, 32, 8
CREATE = "objects/obj_player/Create_0.gml"


def native(filename, *functions, **fields):
    declared = [{"name": name.lstrip("$"), "returnType": 1 if name[0] == "$" else 2} for name in functions]
    return {"filename": filename, "functions": declared, **fields}


@pytest.fixture
def game(project, tmp_path, monkeypatch):
    """A project with a DLL, whose player runs some code and keeps `result`."""
    monkeypatch.chdir(tmp_path)
    copy = project("2024")
    copy.add("extensions", "Dice", "GMExtension", files=[native("dice.dll", "dice_roll", "$dice_name")])
    copy.result = lambda source=copy.root, **settings: load(source, **settings).instances("obj_player")[0].result
    return copy


def test_a_native_function_stops_the_game_only_where_it_is_called(game, capsys):
    game.write(CREATE, "result = is_callable(dice_roll);")
    assert game.result() is True and main(["check", "2024"]) == 0
    game.write(CREATE, "try { result = dice_roll(6); } catch (e) { result = 0; }")
    with pytest.raises(GameError, match=r"dice_roll is a native function of the extension Dice \(dice.dll\)"):
        game.result()
    assert main(["check", "2024"]) == 1 and "of the extension Dice" in capsys.readouterr().out


def test_a_native_call_whose_result_is_not_used_is_skipped_and_named(game, capsys):
    game.write(CREATE, "result = 0; dice_roll(result++, window_handle());")
    assert game.result() == 1 and "dice_roll is a stand-in" in capsys.readouterr().err
    assert main(["check", "2024"]) == 0 and "extension Dice (dice.dll), and is skipped" in capsys.readouterr().out


def test_a_native_function_may_give_its_result_through_a_buffer(game):
    for call in ("var p = buffer_get_address(b); dice_roll(p);", "dice_roll(buffer_get_address(b));"):
        game.write(CREATE, f"var b = buffer_create(8, buffer_fixed, 1); {call}")
        with pytest.raises(GameError, match="dice_roll is a native function"):
            game.result()
    assert main(["check", "2024"]) == 1


def test_a_supplied_function_runs_where_its_result_is_not_used(game):
    game.write(CREATE, "result = 0; dice_roll(5);")
    source = supplement('python_functions.dice_roll = "dice.py:roll"')
    Path("dice.py").write_text("def roll(self, sides):\n    self.result = sides\n")
    assert game.result(source) == 5


def test_the_functions_of_a_missing_gml_file_do_nothing(game, capsys):
    game.add("extensions", "Frame", "GMExtension", files=[native("autogen.gml", "frame_width", "$frame_title")])
    game.write(CREATE, "result = [frame_width(), frame_title()];")
    assert game.result() == [0, ""]
    assert "autogen.gml: this code file is missing" in (printed := capsys.readouterr().err)
    assert "frame_width is a stand-in" in printed


@pytest.mark.parametrize(("stored", "sandboxed"), [(None, True), ("false", True), ("true", False)])
def test_the_sandbox_option_is_told_to_the_game_and_lets_it_read_nothing(game, tmp_path, stored, sandboxed):
    if stored:
        game.write("options/windows/options_windows.yy", f'{{"option_windows_disable_sandbox": {stored},}}')
    (tmp_path / "outside.txt").write_text("text")
    game.write(CREATE, f'result = [GM_is_sandboxed, file_exists("{(tmp_path / "outside.txt").as_posix()}")];')
    assert game.result() == [sandboxed, False]


def test_steam_and_discord_answer_as_when_absent(game):
    steam = native("Steamworks.ext", "steam_initialised", "$steam_music_is_playing", "steam_get_persona_name")
    game.add("extensions", "Services", "GMExtension", files=[steam, native("p.dll", "np_initdiscord", "switch_on")])
    game.write(
        CREATE, "result = [steam_initialised(), steam_music_is_playing(), steam_get_persona_name(), np_initdiscord()]"
    )
    assert game.result() == [0, 0, "", 0]
    game.write(CREATE, "result = switch_on();")
    with pytest.raises(GameError, match="native function"):
        game.result()


def test_a_function_with_no_code_for_the_target_does_nothing(game):
    files = [
        native("Ads.ext", "ads_show_banner", "$ads_id", ProxyFiles=[{"name": "ads.jar"}]),
        native("phone.dll", "phone_buzz", copyToTargets=ANDROID + 2**62),
        native("Pay.ext", "pay", ProxyFiles=[{"name": "pay_x64.dll"}], copyToTargets=WINDOWS + 2**62),
        native("page.js", "page_title"),
    ]
    game.add("extensions", "Mobile", "GMExtension", files=files)
    game.write(CREATE, "result = [ads_show_banner(), ads_id(), phone_buzz(), page_title()];")
    assert game.result() == [0, "", 0, 0]
    with pytest.raises(GameError, match="page_title is a native function"):
        game.result(target="html5")
    game.write(CREATE, "result = pay();")
    assert game.result(target="html5") == 0
    with pytest.raises(GameError, match="pay is a native function"):
        game.result()


def test_of_two_gml_files_with_one_function_that_for_windows_counts(game):
    files = [native("web.gml", "where", copyToTargets=HTML5), native("pc.gml", "where", copyToTargets=WINDOWS)]
    files.append(native("phone.gml", "where", "buzz", copyToTargets=ANDROID))
    game.add("extensions", "Where", "GMExtension", files=files)
    for name in ("web", "pc"):
        game.write(f"extensions/Where/{name}.gml", f'#define where\nreturn "{name}";')
    game.write(CREATE, "result = [where(), buzz()];")
    assert game.result() == ["pc", 0]


def test_an_extension_starts_without_its_native_code(game):
    files = [
        native("frame.dll", "frame_setup", "frame_draw"),
        native("frame.gml", "frame_init", "inner", init="frame_init"),
    ]
    game.add("extensions", "Frame", "GMExtension", files=files)
    game.write("extensions/Frame/frame.gml", "#define frame_init\ninner();\n#define inner\nglobal.ok = frame_setup();")
    game.write(CREATE, "result = global.ok;")
    assert game.result() == 0
    game.write(CREATE, "result = frame_draw();")
    with pytest.raises(GameError, match="frame_draw is a native function"):
        game.result()


def test_options_and_version(game):
    kinds = {"fast": (0, "True"), "sides": (1, "6"), "title": (2, "Dice"), "heading": (5, "OPTIONS")}
    options = [
        {"name": name, "guid": name, "optType": kind, "defaultValue": text} for name, (kind, text) in kinds.items()
    ]
    game.add("extensions", "Bag", "GMExtension", extensionVersion="1.2.3", options=options)
    chosen = {"configurables": {"fast": None, "sides": {"Default": {"value": "20"}, "Demo": {"value": "4"}}}}
    game.write("options/extensions/Bag.json", json.dumps(chosen))
    game.write(CREATE, """result = [
        extension_get_version("Bag"), extension_get_option_names("Bag"), extension_get_option_count("Bag"),
        extension_get_option_value("Bag", "sides"), extension_get_options("Bag").fast, extension_get_options("Box"),
    ];""")  # fmt: skip
    assert game.result() == ["1.2.3", ["fast", "sides", "title"], 3, 20, True, None]


def supplement(text):
    Path("dice.py").write_text("def roll(self, sides):\n    return self.x + sides\n")
    Path("play.toml").write_text(f'project = "2024"\n{text}')
    return "play.toml"


def test_a_supplement_gives_results_and_python_functions(game):
    game.write(CREATE, """
        x = 10;
        var stored = dice_roll, beep = external_define("b.dll", "beep", dll_cdecl, ty_real, 0);
        result = [dice_roll(6), stored(2), dice_name(), external_call(beep)];
        array_push(result, os_get_language(), physics_particle_count());
    """)  # fmt: skip
    source = supplement("""
        python_functions.dice_roll = "dice.py:roll"
        native_results = { Dice = "any", beep = true, os_get_language = "tr", physics_particle_count = 3 }
    """)
    assert game.result(source) == [16, 12, "any", True, "tr", 3]
    assert main(["trace", source, "--steps", "2", "-o", "run.jsonl"]) == 0 and main(["verify", "run.jsonl"]) == 0
    assert main(["port", source, "-o", "port", "--verify"]) == 0
    assert game.result("port") == [16, 12, "any", True, "tr", 3]
    assert read_game(Path("port")).extension_details == game.read().extension_details


def test_a_port_can_be_given_a_result_later(game):
    game.write(CREATE, "result = dice_roll(6);")
    main(["port", "2024", "-o", "port"])
    assert "dice_roll is a native function" in Path("port/UNPORTED.md").read_text()
    with Path("port/game.toml").open("a") as file:
        file.write("\n[native_results]\ndice_roll = 4\n")
    assert game.result("port") == 4


def test_a_port_of_a_supplement_stays_out_of_the_project(game, capsys):
    assert main(["port", supplement(""), "-o", "2024/port"]) == 2
    assert "cannot go into the original" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ("native_results.dice_rol = 1", 0, "nothing calls dice_rol. Did you mean 'dice_roll'?"),
        ("native_results.dice_roll = [1]", 2, "a number, a string, true or false"),
        ("native_result.dice_roll = 1", 2, "Did you mean 'native_results'?"),
        ('native_results.dice_roll = 1\npython_functions.dice_roll = "dice.py:roll"', 2, "has both"),
    ],
)
def test_a_mistake_in_a_supplement_is_named(game, capsys, text, status, message):
    assert main(["check", supplement(text)]) == status
    assert message in "".join(capsys.readouterr())


@pytest.mark.parametrize(("name", "message"), [("play.toml", "must be a GameMaker project"), ("Gone.yyp", "Gone.yyp")])
def test_a_supplement_needs_a_project(game, capsys, name, message):
    Path("play.toml").write_text(f'project = "{name}"')
    assert main(["check", "play.toml"]) == 2 and message in capsys.readouterr().err


def test_a_supplied_function_with_the_wrong_parameters_is_named(game, capsys):
    game.write(CREATE, "result = dice_roll(6, 2);")
    source = supplement('python_functions.dice_roll = "dice.py:roll"')
    with pytest.raises(GameError, match="the Python function for dice_roll cannot take `self` and 2 more"):
        game.result(source)
    assert main(["check", str(source)]) == 1


def test_a_supplied_result_that_cannot_apply_is_named(game, capsys):
    game.write(CREATE, "result = current_time;")
    game.result(supplement("native_results.current_time = 5"))
    assert "current_time is the game's own function or a variable" in capsys.readouterr().err
