from tests.library.printing import check, check_error
from tests.support import run_gml


def test_messages_take_formats():
    source = 'show_debug_message("{0}"); show_debug_message("{0}!", 1); show_debug_message_ext("{1}", [1, 2]);'
    assert run_gml(source + "show_message(0.5);") == ["{0}", "1!", "2", "0.50"]


def test_show_error_stops_the_game_unless_caught():
    check_error('show_error("no such level", false);', "no such level")
    assert run_gml('try { show_error("a", true); } catch (error) { show_debug_message(error.message); }') == ["a"]


def test_the_call_stack_is_innermost_first_and_ends_in_zero():
    setup = "function inner() { return debug_get_callstack(2); }\nfunction outer() {\nreturn inner(); }"
    check({"outer()": '[ "inner:1","outer:3",0 ]'}, setup)


def test_the_exception_handler_is_remembered_and_said_to_be_unused(capsys):
    check(
        {"exception_unhandled_handler(crash)": "undefined", "exception_unhandled_handler(undefined) == crash": "1"},
        "function crash() {}",
    )
    assert "is not called" in capsys.readouterr().err


def test_the_overlay_is_skipped_and_says_that_it_is_closed():
    check({"is_debug_overlay_open()": "0"}, 'show_debug_overlay(true); dbg_watch(ref_create(global, "lives"));')


def test_debug_event_counts_resources_and_names_itself_a_stand_in(capsys):
    source = """
        var lists = [ds_list_create(), ds_list_create(), ds_list_create()];
        ds_list_destroy(lists[0]); ds_list_destroy(lists[2]);
        var counts = debug_event("ResourceCounts", true);
        show_debug_message([counts.listCount, counts.listMaxIndex, counts.listArrayAllocatedSize, counts.gridCount]);
        show_debug_message([counts.timeSourceCount, debug_event("DumpMemory").totalUsed, debug_event("mine")]);
    """
    assert run_gml(source, target="windows") == ["[ 1,1,3,0 ]", "[ 0,0,undefined ]"]
    assert "debug_event is a stand-in" in capsys.readouterr().err
