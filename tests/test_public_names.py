"""The names, commands and options that users and ported games rely on. Names may be added here, but none taken away."""

import importlib

import pytest

from gmlike.cli import COMMANDS
from tests.docs.pages import parser_of

NAMES = {
    "gmlike": """
        ALL NOONE CompileError GameError GmlikeError InputError Instance Limits PathAsset Push Sprite World
        four_conditions inverse_conditions load push_out separate
    """,
    "gmlike.runtime": """
        ALL GLOBAL NOONE OTHER SELF Catchable EventFunction GameAssets Int64 Tolerance argument_at array_in as_array
        Function PlainStruct
        as_real as_value at_least at_most begin_constructor bit_and bit_and_64 bit_not bit_not_64 bit_or bit_or_64
        bit_xor bit_xor_64 built_in call call_member call_parent case_number caught construct constructor declared div
        div_html5 divide equal every fail greater id_of inherit is_first_call is_nullish item item_2d less make_struct
        AnimationCurve Asset AudioGroup Background Font Handle Noone ParticleSystem PathAsset Room SequenceAsset Shader
        Sound Sprite TileSet Timeline Undefined Value
        first_alarm Struct struct
        method_of mod multiply named new not_an_array one owned placed recursive row_in row_in_2d set_entry set_item
        shift_left shift_left_64 shift_right shift_right_64 shift_right_html5 statics_of template thrown times
        times_rounded_up to_supply truthy unbound within
    """,
    "gmlike.shipping": "Bundle bundle_of launch",
    "gmlike.window": "NoWindow PhysicsEngine Session WorldView open_window play",
    "gmlike.testing": "CheckGolden LoadRoom Playthrough VerifyTrace",
}
PLAYING = """
    --room --steps --seed --collision --target --gamemaker --order --input --time-limit --depth-limit --memory-limit
    --save-folder
"""
OPTIONS = {
    "run": f"--debug --screenshot --record --profile {PLAYING}",
    "trace": f"--watch -o --output --profile {PLAYING}",
    "verify": f"--against --tolerance --plot --update --rename --ignore {PLAYING}",
    "diff": "--tolerance --plot --time-limit --depth-limit --memory-limit",
    "cover": """
        -o --output --input --steps --seconds --mutants --json --jobs --room --seed --collision --target --gamemaker
        --order --time-limit --depth-limit --memory-limit
    """,
    "explore": f"--object --solid -o --output --runs --seconds --jobs {PLAYING}",
    "measure": f"--object --solid --against --plot --json --strict -o --output {PLAYING}",
    "recorder": "",
    "port": """
        -o --output --only --plain --force --dialect --collision --target --verify --input --room --steps --seed
        --time-limit --depth-limit --memory-limit --gamemaker --order --seconds
    """,
    "check": "--json",
    "exec": f"--dialect --copy-on-write {PLAYING}",
    "new": "--from",
}


@pytest.mark.parametrize("name", NAMES)
def test_a_modules_names(name):
    module = importlib.import_module(name)
    assert {*module.__all__} == {*NAMES[name].split()}
    assert [public for public in module.__all__ if not hasattr(module, public)] == []
    assert not hasattr(module, "Wrold")


def test_the_packages_names_are_offered_for_completion():
    assert {*NAMES["gmlike"].split()} <= {*dir(importlib.import_module("gmlike"))}


def test_the_commands():
    assert COMMANDS.keys() == OPTIONS.keys()


@pytest.mark.parametrize("command", OPTIONS)
def test_a_commands_options(command):
    options = {option for action in parser_of(command)._actions for option in action.option_strings}
    assert options == {"-h", "--help", *OPTIONS[command].split()}
