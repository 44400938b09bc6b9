import math

import pytest

from gmlike.errors import GameError
from gmlike.library.encodings.text import exact_number
from gmlike.values import Int64, own_variables
from tests.library.built_ins import BuiltIns
from tests.support import run_gml


@pytest.mark.parametrize(
    ("target", "pretty", "expected"),
    [
        ("html5", False, '{"2":null,"a":[1,0.5,true]}'),
        ("windows", False, '{"a":[1.0,0.5,true],"2":null}'),
        ("html5", True, '{\n  "2": null,\n  "a": [\n    1,\n    0.5,\n    true\n  ]\n}'),
    ],
)
def test_json_layout(target, pretty, expected):
    g = BuiltIns(target)
    assert g.json_stringify(g.json_parse('{"a": [1, 0.5, true,], "2": null, }'), pretty) == expected


TRAILING_TEXT = """
var text = @' {"a": [7,]} and, } "more';
try { show_debug_message(json_parse(text).a[0]); } catch (error) { show_debug_message("refused"); }
var map = json_decode(text);
show_debug_message(map == -1 ? "refused" : map[? "a"][| 0]);
show_debug_message(json_decode(@'{"a": 7') == -1 ? "refused" : "read");
"""


@pytest.mark.parametrize(
    ("target", "legacy", "read"), [("windows", True, "7"), ("windows", False, "refused"), ("html5", True, "refused")]
)
def test_legacy_parsing_ignores_what_follows_a_whole_value(target, legacy, read):
    assert run_gml(TRAILING_TEXT, target=target, legacy_json=legacy) == [read, read, "refused"]


def test_values_that_json_lacks_come_back():
    g = BuiltIns()
    values = [math.inf, -math.inf, Int64(2**62 + 1), Int64(-(2**62) - 1), g.ds_list_create(), 'a,]"']
    assert g.json_parse(g.json_stringify(values)) == values
    assert g.json_parse('"@@nan$$"', None, True) == "@@nan$$"


def test_json_keys_cannot_reach_python():
    g = BuiltIns()
    struct = g.json_parse('{"world": 1, "__class__": 2}')
    assert own_variables(struct) == {"world": 1, "__class__": 2}
    assert struct.world is g.world


def test_filters_see_every_value_and_the_root():
    g, keys = BuiltIns(), []
    double = g.function(lambda key, value: keys.append(key) or (value * 2 if isinstance(value, float) else value))
    assert g.json_stringify(g.json_parse('{"a": [3]}', double), False, double) == '{"a":[12]}'
    assert keys == [0, "a", "", "", "a", 0]


@pytest.mark.parametrize("text", ["", "{", "NaN", "[" * 129 + "]" * 129, "[" * 100_000], ids=len)
def test_bad_json(text):
    g = BuiltIns()
    with pytest.raises(GameError, match="JSON"):
        g.json_parse(text)
    assert g.json_decode(text) == -1


def test_maps_and_lists():
    g = BuiltIns("windows")
    assert g.json_encode(g.json_decode('[1, {"a": "b"}]')) == '{ "default": [ 1.0, { "a": "b" } ] }'


def test_an_array_that_holds_itself_is_null_inside():
    array = [1.0]
    array.append(array)
    assert BuiltIns().json_stringify(array) == "[1,null]"


def test_numbers_are_laid_out_as_in_javascript():
    assert [exact_number(n) for n in (-0.0, 1e-6, 1e-7, 1e20, 1e21)] == [
        "0",
        "0.000001",
        "1e-7",
        "1" + "0" * 20,
        "1e+21",
    ]


def test_the_standards_own_examples():
    g = BuiltIns()
    assert g.base64_encode("fooba") == "Zm9vYmE="
    assert g.base64_decode("Zm9v\r\nYmE") == "fooba"
    assert g.md5_string_utf8("abc") == "900150983cd24fb0d6963f7d28e17f72"
    assert g.sha1_string_utf8("abc") == "a9993e364706816aba3e25717850c26c9cd0d89d"
    assert g.md5_string_unicode("abc") == g.md5_string_utf8("a\0b\0c\0")


def test_a_raw_byte_in_a_string_is_encoded_as_that_byte():
    g = BuiltIns("windows")
    assert g.base64_encode(g.ansi_char(0xFF)) == "/w=="


def test_json_may_hold_comments_on_windows_only():
    text = """@'/* why */ {"a": 1, // because\n"b": "/* not // one */", /**/ }'"""
    script = f"show_debug_message(json_parse({text}));"
    assert run_gml(script, target="windows") == ['{ a : 1, b : "/* not // one */" }']
    with pytest.raises(GameError, match="invalid JSON"):
        run_gml(script, target="html5")
