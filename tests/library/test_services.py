"""Steam, consoles and HTTP, as on a PC that is offline."""

import pytest

from gmlike.library.missing import KNOWN_FUNCTIONS
from gmlike.library.registry import registry
from tests.gml.games import play, write_game
from tests.library.printing import check, check_error
from tests.support import run_gml


def test_services_give_nothing():
    check({
        "[steam_get_achievement(1), steam_get_persona_name(), steam_upload_score(1, 2)]": '[ 0,"",-1 ]',
        "[steam_initialised(), xboxlive_user_is_signed_in(), psn_default_user()]": "[ 0,0,0 ]",
    })  # fmt: skip


@pytest.mark.parametrize(("version", "printed"), [("2.3.7", "0"), ("2023.1", "absent")])
def test_a_probe_for_steam_fails_once_steam_is_an_extension(version, printed):
    probe = 'try { show_debug_message(steam_get_app_id()); } catch (e) { show_debug_message("absent"); }'
    assert run_gml(probe, gamemaker=version) == [printed]


def test_a_request_fails_at_the_end_of_its_step(tmp_path, capsys):
    events = {
        "create": 'first = http_get("http://a.test/"); second = http_post_string("http://b.test/", "x=1");',
        "event_7_62": 'm = async_load; show_debug_message([m[? "id"] == second, m[? "status"] < 0, m[? "url"]]);',
    }
    printed = play(write_game(tmp_path, {"obj_a": events}), steps=2)
    assert printed == ['[ 0,1,"http://a.test/" ]', '[ 1,1,"http://b.test/" ]']
    assert "http_get is a stand-in" in capsys.readouterr().err


def test_no_name_can_be_looked_up(tmp_path, capsys):
    events = {"create": 'show_debug_message([network_resolve("a.test")]);'}
    assert play(write_game(tmp_path, {"obj_a": events})) == ['[ "" ]']
    assert "network_resolve is a stand-in" in capsys.readouterr().err


def test_http_settings_read_back():
    check(
        {"[before, http_get_connect_timeout()]": "[ 60000,5 ]"},
        "var before = http_get_connect_timeout(); http_set_connect_timeout(5);",
    )


def test_a_function_of_a_dll_is_named_when_it_is_called():
    define = 'var beep = external_define("sound.dll", "beep", dll_cdecl, ty_real, 1, ty_real);'
    assert run_gml(f"{define} external_free(beep);") == []
    check_error(f"{define} external_call(beep, 1);", "beep is a native function of sound.dll")


def test_every_function_of_gamemaker_can_be_stored_without_being_called():
    names = sorted(KNOWN_FUNCTIONS - registry().functions.keys() - {"nameof"})
    assert len(names) > 500
    script = f"show_debug_message(array_length(array_filter([{', '.join(names)}], is_callable)));"
    assert run_gml(script) == [str(len(names))]
