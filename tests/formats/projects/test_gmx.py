"""Studio 1.x: GML inside XML, lists of actions, and scenery."""

from xml.sax.saxutils import escape

import pytest

from gmlike.assets import EVENTS
from gmlike.loading import load

PLAYER = "objects/obj_player.object.gmx"
ROOM = "rooms/rm_cellar.room.gmx"


def action(kind=0, function="", *arguments, **tags):
    """An action's XML. An argument is an expression, or its kind, tag and text."""
    triples = [(0, "string", entry) if isinstance(entry, str) else entry for entry in arguments]
    listed = "".join(f"<argument><kind>{k}</kind><{tag}>{escape(v)}</{tag}></argument>" for k, tag, v in triples)
    fields = "".join(
        f"<{tag}>{value}</{tag}>" for tag, value in {"kind": kind, "functionname": function, **tags}.items()
    )
    return f"<action>{fields}<arguments>{listed}</arguments></action>\n"


def code(text, **tags):
    return action(7, "", (1, "string", text), **tags)


def ask(expression, **tags):
    return action(0, "action_if", expression, isquestion=-1, **tags)


def log(letter):
    return code(f"log += '{letter}'")


BEGIN, END, ELSE, EXIT = (action(kind) for kind in (1, 2, 3, 4))


def player_after(copy, actions):
    """The player, once these actions have run as its Room Start event."""
    event = f"""<event eventtype="7" enumb="4">{code("log = ''")}{"".join(actions)}</event>"""
    copy.replace(PLAYER, "<events>", "<events>" + event)
    return load(copy.root).instances("obj_player")[0]


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([ask("0"), log("a"), log("b")], "b"),
        ([ask("0", isnot=-1), log("a"), ELSE, log("b")], "a"),
        ([ask("0"), BEGIN, log("a"), log("b"), END, ELSE, BEGIN, log("c"), log("d"), END, log("e")], "cde"),
        ([ask("1"), ask("0"), log("a"), ELSE, log("b")], "b"),
        ([ask("0"), ask("0"), log("a"), ELSE, log("b")], ""),
        ([action(5, "", "3"), BEGIN, log("a"), log("b"), END, log("c")], "abababc"),
        ([log("a"), ask("1"), EXIT, log("b")], "a"),
        ([code("log += 'a' exit"), log("b")], "a"),
        ([code("var n = 'v'"), code("log += n")], "v"),
        ([code("log += 'a' /* left open"), code("log += 'b' // to the end"), log("c")], "abc"),
        ([END, ELSE, log("a"), ask("1"), BEGIN, log("b")], "ab"),
        ([ask("0"), action(0, "", (1, "string", "a comment"), exetype=0), log("a")], "a"),
        ([ask("x = 104", whoName="obj_solid"), log("a")], "a"),
        ([ask("x = 24", whoName="obj_solid"), log("a")], ""),
        ([code("other.log += string(x)", whoName="obj_coin")], "56"),
        ([action(6, "", (1, "string", "log"), "'a';", relative=-1)] * 2, "aa"),
        ([action(0, "", (2, "string", 'it\'s "so"'), exetype=2, codestring="log = argument0")], 'it\'s "so"'),
        ([action(0, "", (2, "string", "'a' + 'b'"), exetype=2, codestring="log = argument0")], "ab"),
    ],
)
def test_the_flow_of_actions(project, actions, expected):
    assert player_after(project("gmx"), actions).log == expected


def test_relative_holds_for_one_action(project):
    actions = [action(0, "action_move_to", "5", "-5", relative=-1), action(0, "action_set_hspeed", "2")] * 2
    player = player_after(project("gmx"), actions)
    assert (player.x, player.y, player.hspeed) == (34, 30, 2)


def test_a_script_is_given_only_the_arguments_that_were_filled_in(project):
    copy = project("gmx")
    copy.write("scripts/is_free.gml", "return 1\n#define count\nlog = string(argument_count)")
    call = action(0, "action_execute_script", (9, "script", "count"), "7", "0", "", "", "")
    assert player_after(copy, [call]).log == "2"


def test_a_configurations_constants_replace_the_projects(project):
    copy = project("gmx")
    general = '<constants><constant name="A">1</constant><constant name="B">A + 1</constant></constants>'
    own = '<ConfigConstants><constants><constant name="A">5</constant></constants></ConfigConstants>'
    copy.replace("Cellar.project.gmx", "</assets>", general + "</assets>")
    copy.replace("Configs/Default.config.gmx", "<ConfigConstants/>", own)
    assert player_after(copy, [code("log = B")]).log == 6


def text_at(copy, path, place):
    return (copy.root / path).read_text(encoding="utf-8").split("\n")[place.line - 1][place.column - 1 :]


@pytest.mark.parametrize("word", ["room_width", "is_free", "x += pace"])
def test_code_in_an_element_knows_its_line_and_column(project, word):
    copy = project("gmx")
    copy.replace(PLAYER, "<string>if", "<string>/* é */ if")
    (step,) = copy.asset("obj_player").events[EVENTS["step"]]
    assert "if (x < room_width && is_free" in step.text
    assert text_at(copy, PLAYER, step.place(step.text.index(word))).startswith(word)


def test_code_in_an_attribute_keeps_its_line_ends(project):
    copy = project("gmx")
    creation = copy.asset("rm_cellar").instances[0].creation_code
    assert creation.text == "// Faster than usual\npace = 3;"
    assert text_at(copy, ROOM, creation.place(creation.text.index("pace"))).startswith("pace = 3;")


def test_backgrounds_and_tiles_become_layers(project):
    tiles, background, colour = project("gmx").asset("rm_cellar").layers
    (tile,) = tiles.tiles
    assert (tile.sprite.name, tile.x, tile.y, tile.left, tile.width, tile.id) == ("bg_bricks", 32, 80, 8, 8, 10000001)
    assert (background.slot, background.sprite, background.htiled, background.hspeed) == (0, tile.sprite, True, 2)
    assert tiles.depth == 1000000 < background.depth < colour.depth


def test_early_versions_leave_the_size_to_the_picture_and_write_decimal_commas(project):
    copy = project("gmx")
    copy.replace("sprites/spr_box.sprite.gmx", "<width>16</width>", "")
    copy.replace(ROOM, 'scaleY="2"', 'scaleY="2,5"')
    assert copy.asset("spr_box").width == 16
    assert copy.asset("rm_cellar").instances[1].settings == {"image_yscale": 2.5}
